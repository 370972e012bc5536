"""HTTP to addresses that users and partners choose, which must not lead inside the network."""

from __future__ import annotations

import logging
from http.cookiejar import Cookie, CookieJar, DefaultCookiePolicy
from typing import Any

import httpx2

from tallyport.adapters.network.failures import (
    remote_errors,
    retry_after,
    shown_host,
    status_error,
)
from tallyport.adapters.network.transport import GuardedTransport, RefusedAddressError

__all__ = [
    "RefusedAddressError",
    "open_client",
    "remote_errors",
    "retry_after",
    "shown_host",
    "status_error",
]

_DEFAULTS = {"timeout": httpx2.Timeout(30, connect=10), "max_redirects": 10}
_WAYS_ROUND = frozenset({"transport", "mounts", "proxy", "trust_env"})


def open_client(*, allowed_hosts: frozenset[str], **httpx_options: Any) -> httpx2.Client:
    """A client that raises `RefusedAddressError` rather than connect to a private address.

    Wrap its calls in `remote_errors`. Proxies named in the environment are not used, because a
    proxy would look the name up again.
    """
    if refused := _WAYS_ROUND & httpx_options.keys():
        raise TypeError(f"open_client() takes no {', '.join(sorted(refused))}")
    options: dict[str, Any] = _DEFAULTS | httpx_options
    options.setdefault("cookies", CookieJar(_SendableCookies()))
    transport = GuardedTransport(allowed_hosts=allowed_hosts, verify=options.pop("verify", True))
    headers = httpx2.Headers({"User-Agent": "Tallyport"})
    headers.update(options.pop("headers", None))
    return httpx2.Client(transport=transport, trust_env=False, headers=headers, **options)


class _SendableCookies(DefaultCookiePolicy):
    """httpx would keep a cookie with accents, and then fail on every later request."""

    def set_ok(self, cookie: Cookie, request: Any) -> bool:
        return f"{cookie.name}{cookie.value}".isascii() and super().set_ok(cookie, request)


def _hide_addresses(record: logging.LogRecord) -> bool:
    if isinstance(record.args, tuple):
        record.args = tuple(shown_host(a) if isinstance(a, httpx2.URL) else a for a in record.args)
    return True


# httpx logs each request's whole address, and httpcore each answer's cookies and redirects.
logging.getLogger("httpx2").addFilter(_hide_addresses)
logging.getLogger("httpcore2").setLevel(logging.INFO)
