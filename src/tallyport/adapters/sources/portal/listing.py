"""Going through a portal's pages. Whatever may be only a part of the list is an error."""

from __future__ import annotations

from collections import deque

import httpx2

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.sources.portal.browsing import Browser
from tallyport.adapters.sources.portal.links import is_file, key_of, keyed, leads_back, next_pages
from tallyport.adapters.sources.portal.pages import Page
from tallyport.adapters.sources.portal.settings import PortalSettings

MAX_PAGES = 200
MAX_LINKS = 10_000

_FOOTER_FILES = 2
"""A page that is no list may still link to a few files, such as the terms of use."""


def list_links(
    browser: Browser, start: httpx2.URL, settings: PortalSettings
) -> dict[str, tuple[httpx2.URL, str]]:
    """Each file's address and words, by its key."""
    found: list[tuple[httpx2.URL, str]] = []
    waiting, queued = deque([start]), {key_of(start)}
    contents: list[frozenset[str]] = []
    is_chain = "*" not in settings.next_page
    while waiting:
        if len(contents) == MAX_PAGES:
            raise RemoteError(
                f"The list has more than {MAX_PAGES} pages. Give the address of a shorter one."
            )
        page, number = browser.open(waiting.popleft()), len(contents) + 1
        # A wide pattern also matches the pager, whose links name no file of their own.
        others = [link for link in page.links if not is_file(link, "")]
        onward = next_pages(page, others, number=number, chosen=settings.next_page)
        files = [
            (link.url, link.text)
            for link in page.links
            if link.url and is_file(link, settings.link_pattern) and link.url not in onward
        ]
        _check_is_a_list(page, number, files=len(files), leads_on=bool(onward))
        content = frozenset(keyed(files))
        if is_chain and content and [content] == contents[-1:]:
            # Past its end, many a portal shows the last page again.
            break
        is_repeat = (content and content in contents) or any(key_of(u) in queued for u in onward)
        if is_chain and is_repeat:
            raise RemoteError(
                f"The pages of the list go round in a circle at page {number}. "
                "Check the link to the next page."
            )
        contents.append(content)
        found += files
        if len(found) > MAX_LINKS:
            raise RemoteError(f"The list has more than {MAX_LINKS:,} links. Narrow the pattern.")
        for url in onward:
            if key_of(url) not in queued:
                queued.add(key_of(url))
                waiting.append(url)
    if not found:
        raise _no_files(1)
    return keyed(found)


def _check_is_a_list(page: Page, number: int, *, files: int, leads_on: bool) -> None:
    has_few = files <= _FOOTER_FILES
    if (has_few and page.is_login_page()) or (page.login_form and not files and not leads_on):
        raise RemoteError("The portal shows a login page instead of the list. Set up its login.")
    if has_few and page.is_headed("closed"):
        raise RemoteError("The portal shows a notice instead of the list. Try again later.")
    if not (files or leads_on or leads_back(page)):
        raise _no_files(number)


def _no_files(number: int) -> RemoteError:
    return RemoteError(
        f"No link to a file was found on page {number} of the list. "
        "Check the address and the link pattern, and that the portal is working."
    )
