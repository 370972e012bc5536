"""What went wrong with a request, in words that hold no credential."""

from __future__ import annotations

import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import httpx2

from tallyport.adapters.connections import RemoteError

LONGEST_PAUSE = 24 * 3600.0


@contextmanager
def remote_errors(url: str | httpx2.URL) -> Iterator[None]:
    """Turns httpx's errors, those of `raise_for_status` included, into a `RemoteError`."""
    try:
        yield
    except httpx2.HTTPStatusError as error:
        raise status_error(error.response) from None
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        # Not chained: httpx's own messages quote whole addresses and headers.
        raise RemoteError(_failure(error, shown_host(url))) from None


def status_error(response: httpx2.Response) -> RemoteError:
    host, status = shown_host(response.url), response.status_code
    if status in (401, 403):
        message = f"The server {host} refused access (HTTP {status}). Check the credentials."
    elif status in (404, 410):
        message = f"The server {host} has nothing there (HTTP {status}). Check the address."
    elif status == 429:
        message = f"The server {host} asks for fewer requests (HTTP {status}). Try again later."
    elif status >= 500 or status == 408:
        message = f"The server {host} is out of order (HTTP {status}). Try again later."
    elif 300 <= status < 400:
        message = f"The server {host} points elsewhere (HTTP {status}). Use the final address."
    else:
        message = f"The server {host} refused the request (HTTP {status}). Check the settings."
    return RemoteError(message, retry_after=retry_after(response))


def retry_after(response: httpx2.Response) -> float | None:
    """Seconds, from either form of the header."""
    asked = response.headers.get("retry-after", "").strip()
    if asked.isascii() and asked.isdigit():
        return min(float(asked), LONGEST_PAUSE)
    if not (until := http_date(asked)):
        return None
    now = http_date(response.headers.get("date", "")) or datetime.now(UTC)
    return min(max((until - now).total_seconds(), 0.0), LONGEST_PAUSE)


def http_date(text: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def shown_host(url: str | httpx2.URL) -> str:
    """Host and port alone: the path of a webhook is as secret as a query."""
    try:
        return httpx2.URL(url).netloc.decode("ascii")[:260] or "?"
    except httpx2.InvalidURL:
        return "?"


def _failure(error: Exception, host: str) -> str:
    if isinstance(error, httpx2.InvalidURL | httpx2.UnsupportedProtocol):
        return "The address is not a web address. It must start with http:// or https://."
    if isinstance(error, httpx2.TimeoutException):
        return f"The server {host} did not answer in time. Try again later."
    if isinstance(error, httpx2.TooManyRedirects):
        return f"The server {host} redirects without end. Check the address."
    if isinstance(error, httpx2.LocalProtocolError):
        return f"The request to {host} holds characters that cannot be sent. Check the settings."
    if not isinstance(error, httpx2.ConnectError):
        return f"The answer from {host} was cut short or damaged. Try again later."
    if _is_caused_by(error, socket.gaierror):
        return f"The host {host} was not found. Check the address."
    if _is_caused_by(error, ssl.SSLCertVerificationError):
        return f"The certificate of {host} is not trusted. Ask its owner to renew or complete it."
    if _is_caused_by(error, ssl.SSLError):
        return f"No secure connection to {host} could be made. Check the address."
    return f"The server {host} cannot be reached. Check the address, or try again later."


def _is_caused_by(error: BaseException | None, kind: type[BaseException]) -> bool:
    return error is not None and (
        isinstance(error, kind) or _is_caused_by(error.__cause__ or error.__context__, kind)
    )
