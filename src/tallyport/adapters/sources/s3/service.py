"""Boto's S3 client, cut off from the machine's own AWS set-up and from private addresses."""

from __future__ import annotations

import io
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import Any

import boto3
import botocore.session
import httpx2
from botocore import UNSIGNED
from botocore.awsrequest import AWSPreparedRequest, AWSResponse
from botocore.config import Config
from botocore.loaders import Loader

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.network import open_client, remote_errors, shown_host
from tallyport.adapters.readers.limits import MB
from tallyport.adapters.sources.s3.settings import S3Settings
from tallyport.adapters.sources.server_failures import silence

ATTEMPTS = 2
_LONGEST_ANSWER = 16 * MB
# Shared, because reading the description of the service takes most of the time to connect.
_LOADER = Loader()

silence("boto3", "botocore")


@contextmanager
def open_s3(settings: S3Settings, *, allowed_hosts: frozenset[str]) -> Iterator[Any]:
    keys = settings.secrets()
    config = Config(
        signature_version="s3v4" if keys else UNSIGNED,
        # Other services seldom have a host name for each bucket.
        s3={"addressing_style": "path" if settings.endpoint else "auto"},
        retries={"mode": "standard", "total_max_attempts": ATTEMPTS},
        ignore_configured_endpoint_urls=True,
        proxies={},
    )
    s3 = boto3.Session(botocore_session=_bare_session()).client(
        "s3",
        region_name=settings.region,
        endpoint_url=settings.endpoint or None,
        aws_access_key_id=keys.get("access_key_id"),
        aws_secret_access_key=keys.get("secret_access_key"),
        config=config,
    )
    headers = {"Accept-Encoding": "identity"}
    with closing(s3), open_client(allowed_hosts=allowed_hosts, headers=headers) as http:
        # Boto writes and signs each request. The guarded client sends it.
        s3.meta.events.register("before-send.s3", partial(_send, http))
        yield s3


def _bare_session() -> botocore.session.Session:
    """Every setting at its default, whatever the environment and ~/.aws say."""
    session = botocore.session.Session()
    defaults = {name: ways[2] for name, ways in session.SESSION_VARIABLES.items()}
    store = session.get_component("config_store")
    no_files = {"config_file": os.devnull, "credentials_file": os.devnull}
    for name, value in (defaults | no_files).items():
        store.set_config_variable(name, value)
    session.register_component("data_loader", _LOADER)
    return session


def _send(http: httpx2.Client, request: AWSPreparedRequest, **_: Any) -> AWSResponse:
    with remote_errors(request.url):
        sent = http.build_request(request.method, request.url, headers=dict(request.headers))
        answer = http.send(sent, stream=True)
    # Boto would ask for the bucket's region, be redirected again, and so on without end.
    if answer.status_code in (301, 302, 307) and not answer.headers.get("x-amz-bucket-region"):
        answer.close()
        raise RemoteError(
            f"The server {shown_host(request.url)} points elsewhere. "
            "Check the region and the endpoint."
        )
    return AWSResponse(request.url, answer.status_code, answer.headers, _Body(answer))


class _Body(io.RawIOBase):
    """What Boto expects of an answer's body."""

    def __init__(self, answer: httpx2.Response) -> None:
        self._answer, self._chunks, self._rest = answer, answer.iter_raw(), b""

    def readinto(self, buffer: Any) -> int:
        with remote_errors(self._answer.url):
            self._rest = self._rest or next(self._chunks, b"")
        count = min(len(buffer), len(self._rest))
        buffer[:count], self._rest = self._rest[:count], self._rest[count:]
        return count

    def stream(self) -> Iterator[bytes]:
        """For a page of a listing or an error, which Boto keeps in memory."""
        while chunk := self.read(64 * 1024):
            if self._answer.num_bytes_downloaded > _LONGEST_ANSWER:
                raise not_s3(shown_host(self._answer.url))
            yield chunk

    def close(self) -> None:
        self._answer.close()
        super().close()


def not_s3(host: str) -> RemoteError:
    return RemoteError(f"The server {host} does not answer as S3 does. Check the endpoint.")
