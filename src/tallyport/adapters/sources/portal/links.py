"""Which links are files, what each is known by from night to night, and which lead on."""

from __future__ import annotations

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable
from fnmatch import fnmatchcase, translate
from urllib.parse import unquote

import httpx2

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.sources.portal.pages import Link, Page
from tallyport.adapters.sources.portal.words import WORDS

_FILE = re.compile(
    r"\.(pdf|jpe?g|png|webp|tiff?|avif|heic|gif|bmp|docx?|pptx?|xls[xmb]?|ods|csv|tsv|txt|zip)$",
    re.I,
)
_SESSION_IN_PATH = re.compile(r";(jsessionid|phpsessid|sid)=[^/]*|/\(S\(\w+\)\)", re.I)
_OF_THE_VISIT = re.compile("|".join(map(translate, WORDS["visit_parameters"])), re.I)
_DOUBTFUL = re.compile("|".join(map(translate, WORDS["doubtful_parameters"])), re.I)
_LIKE_A_SECRET = re.compile(r"[\w+/=~.%-]{20,}")
_LONGEST_KEY = 400


def is_file(link: Link, patterns: str) -> bool:
    if link.url is None:
        return False
    if patterns:
        return _matches(link.url, patterns)
    return link.is_download or bool(file_name(link.url))


def file_name(url: httpx2.URL) -> str:
    """In its path or a parameter. Empty if the address names no file."""
    names = (text.rpartition("/")[2] for text in (_path(url), *url.params.values()))
    return next(filter(_FILE.search, names), "")


def last_part(url: httpx2.URL) -> str:
    return _path(url).rstrip("/").rpartition("/")[2]


def keyed(links: Iterable[tuple[httpx2.URL, str]]) -> dict[str, tuple[httpx2.URL, str]]:
    """Each address and its words, under a key without signatures and session ids."""
    alike: dict[str, dict[str, tuple[httpx2.URL, str]]] = defaultdict(dict)
    for url, text in links:
        alike[key_of(url, sparing=True)].setdefault(key_of(url), (url, text))
    return {
        short if len(group) == 1 else full: found
        for short, group in alike.items()
        for full, found in group.items()
    }


def key_of(url: httpx2.URL, *, sparing: bool = False) -> str:
    pairs = sorted(pair for pair in url.params.multi_items() if not _OF_THE_VISIT.match(pair[0]))
    sure = [pair for pair in pairs if not _DOUBTFUL.match(pair[0])]
    if sparing and (sure or file_name(url)):
        pairs = sure
    query = httpx2.QueryParams([(_hidden(name), _hidden(value, name)) for name, value in pairs])
    path = _SESSION_IN_PATH.sub("", url.raw_path.decode("ascii").partition("?")[0])
    key = f"{url.scheme}://{url.netloc.decode('ascii')}{path}{'?' if query else ''}{query}"
    return key if len(key) <= _LONGEST_KEY else key[: _LONGEST_KEY - 20] + _digest(key)


def next_pages(page: Page, links: list[Link], *, number: int, chosen: str) -> list[httpx2.URL]:
    """Every match of a pattern; otherwise at most one link, by the surest sign."""
    if "*" in chosen:
        return [link.url for link in links if link.url and _matches(link.url, chosen)]
    words = {chosen.lower()} if chosen else set(WORDS["next"])
    named = [link for link in links if link.labels & words]
    found = named
    if not chosen:
        numbered = [link for link in links if _is_page_number(link, number + 1)]
        signed = [link for sign in WORDS["next_signs"] for link in links if link.text == sign]
        found = named + numbered + signed
    urls = [link.url for link in found if link.url]
    if not urls and any(link.is_script for link in named):
        raise RemoteError(
            "The portal turns its pages with a script, which cannot be followed. "
            "Give the address of a page that lists every file."
        )
    return [url for url in urls[:1] if url != page.url]


def leads_back(page: Page) -> bool:
    return any(link.url and link.labels & set(WORDS["previous"]) for link in page.links)


def _is_page_number(link: Link, number: int) -> bool:
    return link.text == str(number) and link.url is not None and bool(link.url.raw_path[1:])


def _matches(url: httpx2.URL, patterns: str) -> bool:
    path, query = _path(url), unquote(url.query.decode("ascii"))
    forms = {path, last_part(url), file_name(url), f"{url.scheme}://{url.host}{path}"} - {""}
    forms |= {f"{form}?{query}" for form in forms if query}
    wanted = patterns.lower().replace(", ", " ").split()
    return any(fnmatchcase(form.lower(), pattern) for pattern in wanted for form in forms)


def _path(url: httpx2.URL) -> str:
    return _SESSION_IN_PATH.sub("", url.path)


def _hidden(text: str, parameter: str = "") -> str:
    """Keys are stored and shown, so what may be a credential only leaves its digest."""
    is_secret = _DOUBTFUL.match(parameter) or _LIKE_A_SECRET.fullmatch(text)
    return _digest(text) if is_secret and not _FILE.search(text) else text


def _digest(text: str) -> str:
    return "~" + hashlib.sha256(text.encode()).hexdigest()[:16]
