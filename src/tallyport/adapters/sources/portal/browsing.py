"""Opening a portal's pages, and logging in when it asks."""

from __future__ import annotations

import httpx2

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.network import shown_host, status_error
from tallyport.adapters.readers.limits import MB
from tallyport.adapters.sources.portal.pages import Page
from tallyport.adapters.sources.portal.session import PortalError, Session
from tallyport.adapters.sources.portal.settings import PortalSettings

MAX_PAGE_BYTES = 10 * MB
_LOGINS_PER_VISIT = 3


class Browser:
    def __init__(self, settings: PortalSettings, session: Session) -> None:
        self._settings, self._session = settings, session
        self._logins = 0

    def open(self, url: httpx2.URL) -> Page:
        """As someone who has logged in sees it."""
        if self._settings.login != "form":
            return self._page(url)
        if self._logins and not (page := self._page(url)).login_form:
            return page
        self.log_in()
        if (page := self._page(url)).login_form:
            raise _refused_login()
        return page

    def can_log_in(self) -> bool:
        return self._settings.login == "form" and self._logins < _LOGINS_PER_VISIT

    def log_in(self) -> None:
        if not self.can_log_in():
            raise PortalError("The portal keeps asking for a login. Try again later.")
        self._logins += 1
        self._session.forget()
        page = self._page(self._session.login_url or self._session.start)
        if not (form := page.login_form):
            raise PortalError("No login form was found. Give the address of the page that has it.")
        values = form.filled(self._settings.username, self._settings.password.get_secret_value())
        # Frameworks check these two against forged requests.
        origin = f"{page.url.scheme}://{shown_host(page.url)}"
        headers = {"Origin": origin, "Referer": origin + page.url.raw_path.decode("ascii")}
        with self._session.ask(form.action, headers=headers, form=values) as response:
            if response.is_server_error:
                raise status_error(response)
            # Where a good login leads is of no matter, even if nothing is there.
            is_refused = response.is_client_error and response.status_code != 404
            if is_refused or _read(response, form.action).login_form:
                raise _refused_login()

    def _page(self, url: httpx2.URL) -> Page:
        with self._session.ask(url) as response:
            if response.is_success:
                return _read(response, url)
            asks_for_login = self._settings.login == "form" and response.status_code in (401, 403)
            if asks_for_login and (page := _read(response, url)).login_form:
                return page
            raise status_error(response)


def _read(response: httpx2.Response, asked: httpx2.URL) -> Page:
    content = bytearray()
    for chunk in response.iter_bytes():
        content += chunk
        if len(content) > MAX_PAGE_BYTES:
            raise RemoteError(
                f"A page of the portal is larger than {MAX_PAGE_BYTES // MB} MB. Check the address."
            )
    return Page(bytes(content), response, asked=asked)


def _refused_login() -> PortalError:
    return PortalError("The portal did not accept the login. Check the user name and password.")
