"""S3's errors in words. Its own messages are never quoted: they repeat the access key."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager

import httpx2
from botocore.exceptions import BotoCoreError, ClientError
from botocore.parsers import ResponseParserError

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.network import shown_host, status_error
from tallyport.adapters.sources.port import Item, ItemError
from tallyport.adapters.sources.s3.service import not_s3
from tallyport.adapters.sources.s3.settings import S3Settings
from tallyport.adapters.sources.server_failures import connection_error
from tallyport.core.printable import one_line

_BAD_KEYS = re.compile(r"InvalidAccessKeyId|SignatureDoesNotMatch|InvalidToken|ExpiredToken")
_BAD_REGION = re.compile(
    r"PermanentRedirect|AuthorizationHeaderMalformed|IllegalLocationConstraint\w*|InvalidRegion\w*"
)


@contextmanager
def s3_errors(settings: S3Settings, *, url: str, item: Item | None = None) -> Iterator[None]:
    try:
        yield
    except ClientError as error:
        code = str(error.response.get("Error", {}).get("Code"))
        facts = error.response["ResponseMetadata"]
        answer = httpx2.Response(
            facts["HTTPStatusCode"],
            headers={"retry-after": facts["HTTPHeaders"].get("retry-after", "").encode()},
            request=httpx2.Request("GET", url),
        )
        raise (
            _of_the_bucket(code, settings)
            or (_of_the_file(code, answer.status_code, item) if item else None)
            or _of_access(answer.status_code, settings)
            or status_error(answer)
        ) from None
    except (ResponseParserError, ValueError):
        raise not_s3(shown_host(url)) from None
    except BotoCoreError as error:
        raise connection_error(error, host=shown_host(url)) from None


def _of_the_bucket(code: str, settings: S3Settings) -> RemoteError | None:
    if _BAD_KEYS.fullmatch(code):
        return RemoteError("The server refused the keys. Check them, and enter both again.")
    if code in ("NoSuchBucket", "InvalidBucketName"):
        return RemoteError(f'There is no bucket "{settings.bucket}". Check its name.')
    if _BAD_REGION.fullmatch(code):
        return RemoteError(
            f'The bucket "{settings.bucket}" is not in the region "{settings.region}". '
            "Check the region."
        )
    if code == "RequestTimeTooSkewed":
        return RemoteError("This machine's clock is too far from the server's. Set it right.")
    return None


def _of_the_file(code: str, status: int, item: Item) -> ItemError | None:
    if code == "InvalidObjectState":
        return ItemError(
            f'The file "{one_line(item.key)}" is in archive storage. Restore it, or move it away.'
        )
    if status in (400, 403, 404):
        return ItemError(
            f'The file "{one_line(item.key)}" cannot be opened on the server. '
            "Check that it is there and may be read."
        )
    return None


def _of_access(status: int, settings: S3Settings) -> RemoteError | None:
    if status in (400, 401, 403) and not settings.secrets():
        return RemoteError(f'The bucket "{settings.bucket}" is not public. Enter its keys.')
    if status in (401, 403):
        return RemoteError(
            f'The keys may not list the bucket "{settings.bucket}". Ask its owner for that right.'
        )
    return None
