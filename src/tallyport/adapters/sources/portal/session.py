"""Requests to a portal: paced, and with credentials for its own origin alone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from time import monotonic, sleep

import httpx2

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.network import (
    open_client,
    remote_errors,
    retry_after,
    shown_host,
    status_error,
)
from tallyport.adapters.sources.portal.settings import PortalSettings

_CHEAP_SHARE = 1 / 20
_LONGEST_WAIT = 30
_WAITS_PER_VISIT = 5
_SILENCES_IN_A_ROW = 3


class PortalError(RemoteError):
    """The portal as a whole is at fault: asking it for the next file would be rude or useless."""


@contextmanager
def open_session(settings: PortalSettings, allowed_hosts: frozenset[str]) -> Iterator[Session]:
    account = settings.username, settings.password.get_secret_value()
    auth = account if settings.login == "basic" else None
    with ExitStack() as stack:
        # Two jars, because cookies alone tell neither ports nor schemes apart.
        own = stack.enter_context(open_client(allowed_hosts=allowed_hosts, auth=auth))
        others = stack.enter_context(open_client(allowed_hosts=allowed_hosts))
        yield Session(settings, own, others)


class Session:
    def __init__(self, settings: PortalSettings, own: httpx2.Client, others: httpx2.Client) -> None:
        with remote_errors(settings.url):
            self.start = httpx2.URL(settings.url).copy_with(fragment=None)
            self.login_url = httpx2.URL(settings.login_url) if settings.login_url else None
        self._own, self._others = own, others
        self._pause = settings.pause_seconds
        self._quiet_until = 0.0
        self._waits = 0
        self._silences: Counter[str] = Counter()

    def is_own(self, url: httpx2.URL) -> bool:
        start = self.start
        is_secured = url.scheme == "https" and url.port is start.port is None
        return url.origin == start.origin or (is_secured and url.host == start.host)

    @contextmanager
    def ask(
        self,
        url: httpx2.URL,
        *,
        headers: dict[str, str] | None = None,
        form: dict[str, str] | None = None,
    ) -> Iterator[httpx2.Response]:
        """The last answer after any redirects, with its body still unread."""
        with remote_errors(url):
            for _ in range(self._own.max_redirects):
                with closing(self._patiently(url, headers or {}, form)) as response:
                    if not (following := response.next_request):
                        yield response
                        return
                url = following.url.copy_with(userinfo=b"")
                form = form if following.method == "POST" else None
            raise httpx2.TooManyRedirects("")

    def forget(self) -> None:
        self._own.cookies.clear()

    def rest(self) -> None:
        """After a download, which costs the portal more than a page or a question does."""
        self._quiet_until = monotonic() + self._pause

    def _patiently(
        self, url: httpx2.URL, headers: dict[str, str], form: dict[str, str] | None
    ) -> httpx2.Response:
        while (response := self._send(url, headers, form)).status_code in (429, 503):
            response.close()
            wait = retry_after(response)
            if wait is None or wait > _LONGEST_WAIT or self._waits >= _WAITS_PER_VISIT:
                self._silences[shown_host(url)] = _SILENCES_IN_A_ROW
                kind = PortalError if self.is_own(url) else RemoteError
                raise kind(str(status_error(response)), retry_after=wait)
            self._waits += 1
            self._quiet_until = monotonic() + wait
        return response

    def _send(
        self, url: httpx2.URL, headers: dict[str, str], form: dict[str, str] | None
    ) -> httpx2.Response:
        host, is_own = shown_host(url), self.is_own(url)
        if form is not None and not is_own:
            raise PortalError(
                f"The login form would send the password to another site, {host}, so it was not "
                "sent. If the portal has moved there, change its address."
            )
        if self._silences[host] >= _SILENCES_IN_A_ROW:
            kind = PortalError if is_own else RemoteError
            raise kind(f"The server {host} has stopped answering. Try again later.")
        if (wait := self._quiet_until - monotonic()) > 0:
            sleep(wait)
        self._quiet_until = monotonic() + self._pause * _CHEAP_SHARE
        client = self._own if is_own else self._others
        request = client.build_request("POST" if form else "GET", url, headers=headers, data=form)
        with remote_errors(url):
            try:
                response = client.send(request, stream=True)
            except httpx2.TransportError:
                self._silences[host] += 1
                raise
        self._silences[host] = 0
        return response
