"""Google's client, signed in, with its failures put into words."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPException
from typing import Any

import httplib2
from google.auth.exceptions import GoogleAuthError, RefreshError
from google.oauth2.service_account import Credentials
from google_auth_httplib2 import AuthorizedHttp
from googleapiclient.discovery import build
from googleapiclient.errors import HttpError

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.sources.drive.settings import DriveSettings

API = "https://www.googleapis.com/drive/v3/"
TOKEN_URI = "https://oauth2.googleapis.com/token"
RETRIES = 3

_READ_ONLY = "https://www.googleapis.com/auth/drive.readonly"
_TOO_FAST = {"rateLimitExceeded", "userRateLimitExceeded", "dailyLimitExceeded"}


class NoAccessError(RemoteError):
    """To one file or folder, while the key itself works."""

    def __init__(self, reasons: set[str]) -> None:
        super().__init__("Google Drive refused access to a file. Check how it is shared.")
        self.reasons = reasons


class Drive:
    def __init__(self, files: Any, api_key: str) -> None:
        self._files, self._api_key = files, api_key

    def request(self, method: str, about: dict[str, Any], **parameters: Any) -> Any:
        request = getattr(self._files, method)(**parameters)
        if self._api_key:
            # In a header, because the client logs addresses whenever it retries.
            request.headers["X-Goog-Api-Key"] = self._api_key
        if key := about.get("resourceKey"):
            request.headers["X-Goog-Drive-Resource-Keys"] = f"{about['id']}/{key}"
        return request

    def call(self, method: str, about: dict[str, Any], **parameters: Any) -> dict[str, Any]:
        request = self.request(method, about, supportsAllDrives=True, **parameters)
        with drive_errors():
            answer = request.execute(num_retries=RETRIES)
        if not isinstance(answer, dict):
            raise unreachable()
        return answer


@contextmanager
def open_drive(settings: DriveSettings) -> Iterator[Drive]:
    http, api_key = httplib2.Http(timeout=60), settings.api_key.get_secret_value()
    if settings.service_account_key.get_secret_value():
        http, api_key = AuthorizedHttp(_credentials(settings), http), ""
    with closing(http):
        options = {"api_endpoint": API}
        service = build("drive", "v3", http=http, static_discovery=True, client_options=options)
        yield Drive(service.files(), api_key)


@contextmanager
def drive_errors() -> Iterator[None]:
    """Nothing is chained or quoted: the client's messages hold whole requests."""
    try:
        yield
    except HttpError as error:
        raise _refusal(error) from None
    except RefreshError as error:
        raise (unreachable() if error.retryable else _bad_key()) from None
    except (GoogleAuthError, httplib2.HttpLib2Error, HTTPException, OSError, ValueError):
        raise unreachable() from None


def unreachable() -> RemoteError:
    return RemoteError("Google Drive cannot be reached, or is out of order. Try again later.")


def _credentials(settings: DriveSettings) -> Any:
    account = settings.account() | {"token_uri": TOKEN_URI}
    try:
        return Credentials.from_service_account_info(  # type: ignore[no-untyped-call]
            account, scopes=[_READ_ONLY]
        )
    except (ValueError, TypeError, GoogleAuthError):
        raise RemoteError(
            "The service account key is damaged. Paste the whole JSON file again."
        ) from None


def _refusal(error: HttpError) -> RemoteError:
    status, reasons = error.status_code, _reasons(error.content)
    if status == 429 or reasons & _TOO_FAST:
        asked = error.resp.get("retry-after", "")
        message = "Google Drive asks for fewer requests. Try again later."
        return RemoteError(message, retry_after=float(asked[:5]) if asked.isdecimal() else None)
    if reasons & {"accessNotConfigured", "SERVICE_DISABLED"}:
        return RemoteError("The Drive API is off for this key. Enable it in Google Cloud.")
    if status == 401 or any(reason.startswith(("API_KEY_", "keyInvalid")) for reason in reasons):
        return _bad_key()
    return NoAccessError(reasons) if status in (403, 404) else unreachable()


def _bad_key() -> RemoteError:
    return RemoteError(
        "Google did not accept the key. Check that it is still active, and this machine's clock."
    )


def _reasons(content: bytes) -> set[str]:
    try:
        error = json.loads(content)["error"]
        details = [*error.get("errors", []), *error.get("details", [])]
        return {str(detail.get("reason")) for detail in details}
    except (ValueError, LookupError, TypeError, AttributeError):
        return set()
