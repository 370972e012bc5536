"""A portal as a source: only asking for a file tells whether it has changed."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO

import httpx2

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.network import status_error
from tallyport.adapters.sources.copies import check_item_size, whole_copy
from tallyport.adapters.sources.port import Download, Item, ItemError
from tallyport.adapters.sources.portal import answers
from tallyport.adapters.sources.portal.browsing import MAX_PAGE_BYTES, Browser
from tallyport.adapters.sources.portal.links import file_name, last_part
from tallyport.adapters.sources.portal.listing import list_links
from tallyport.adapters.sources.portal.pages import Page
from tallyport.adapters.sources.portal.session import PortalError, Session, open_session
from tallyport.adapters.sources.portal.settings import PortalSettings


class _LoggedOutError(ItemError):
    pass


@contextmanager
def connect(settings: PortalSettings, *, allowed_hosts: frozenset[str]) -> Iterator[PortalClient]:
    with open_session(settings, allowed_hosts) as session:
        yield PortalClient(settings, session)


class PortalClient:
    is_catalogue = True

    def __init__(self, settings: PortalSettings, session: Session) -> None:
        self._settings, self._session = settings, session
        self._browser = Browser(settings, session)
        self._links: dict[str, tuple[httpx2.URL, str]] = {}

    def listing(self) -> list[Item]:
        self._links = list_links(self._browser, self._session.start, self._settings)
        return [Item(key, _listed_name(*link)) for key, link in self._links.items()]

    def download(self, item: Item, *, stamp: str) -> Iterator[Download]:
        if not self._links:
            self.listing()
        if item.key not in self._links:
            raise ItemError(f'The file "{item.name}" is no longer listed.')
        with ExitStack() as stack:
            try:
                download = self._fetch_logged_in(item, answers.read_stamp(stamp), stack)
            except (ItemError, PortalError):
                raise
            except RemoteError as error:
                message = f'The file "{item.name}" could not be fetched. {error}'
                raise ItemError(message, retry_after=error.retry_after) from None
            if download and download.stamp != stamp:
                yield download

    def _fetch_logged_in(
        self, item: Item, known: answers.Version, stack: ExitStack
    ) -> Download | None:
        try:
            return self._fetch(item, known, stack)
        except _LoggedOutError:
            if not self._browser.can_log_in():
                raise
        self._browser.log_in()
        # The links may have been made for the session that ended.
        self._links |= list_links(self._browser, self._session.start, self._settings)
        return self._fetch(item, known, stack)

    def _fetch(self, item: Item, known: answers.Version, stack: ExitStack) -> Download | None:
        url, _ = self._links[item.key]
        with self._session.ask(url, headers=answers.questions(known)) as response:
            if response.status_code == 304:
                # Read to its end, so that the connection is kept.
                response.read()
            if answers.is_unchanged(response, known):
                return None
            if response.status_code == 200:
                return self._take(item, url, response, stack)
            if response.status_code == 401 and self._browser.can_log_in():
                raise _logged_out(item.name)
            if response.status_code != 304 or not known:
                raise status_error(response)
        return self._fetch(item, {}, stack)

    def _take(
        self, item: Item, url: httpx2.URL, response: httpx2.Response, stack: ExitStack
    ) -> Download:
        name, length = answers.name_for(response, item.name), response.headers.get("content-length")
        try:
            check_item_size(name, int(length) if length and length.isdecimal() else None)
            content = stack.enter_context(whole_copy(name, response.iter_bytes()))
        finally:
            self._session.rest()
        _check_is_the_file(content, name, response, asked=url)
        content.seek(0)
        version = answers.version_of(response) or {"sha256": _sha256(content)}
        return Download(name, content, json.dumps(version))


def _check_is_the_file(
    content: IO[bytes], name: str, response: httpx2.Response, *, asked: httpx2.URL
) -> None:
    is_stand_in = answers.is_stand_in(content.read(1024), name, response)
    if not (is_stand_in or answers.is_page_name(name)):
        return
    content.seek(0)
    page = Page(content.read(MAX_PAGE_BYTES), response, asked=asked)
    if page.is_login_page() or (is_stand_in and page.login_form):
        raise _logged_out(name)
    was_turned_away = last_part(page.url) != last_part(asked) and not answers.given_name(response)
    if is_stand_in or was_turned_away or page.is_headed("closed"):
        raise ItemError(f'The portal shows a notice instead of "{name}". Try again later.')


def _logged_out(name: str) -> ItemError:
    return _LoggedOutError(f'The portal asks for a login instead of "{name}". Check its login.')


def _listed_name(url: httpx2.URL, words: str) -> str:
    in_path = last_part(url)
    named = file_name(url) or (in_path if answers.is_page_name(in_path) else "")
    return answers.safe_name(named or words.replace("/", "-") or in_path) or "unnamed"


def _sha256(content: IO[bytes]) -> str:
    digest = hashlib.sha256()
    while chunk := content.read(1 << 20):
        digest.update(chunk)
    content.seek(0)
    return digest.hexdigest()
