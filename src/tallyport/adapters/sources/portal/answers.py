"""What an answer says of a file: its name, its version, and whether it is a file at all."""

from __future__ import annotations

import json
import mimetypes
import re
from contextlib import suppress
from email.message import Message
from email.utils import collapse_rfc2231_value
from urllib.parse import unquote

import httpx2

from tallyport.adapters.network.failures import http_date
from tallyport.adapters.sources.portal.links import file_name
from tallyport.core.printable import one_line

_QUESTIONS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}
_TEXT = re.compile(rb"[^\x00-\x08\x0e-\x19]*")
_MARKUP = re.compile(rb"(\xef\xbb\xbf)?\s*<")
_PAGE_NAME = re.compile(r"\.html?$", re.I)
_TEXT_NAME = re.compile(r"\.(txt|csv|tsv)$", re.I)
_LONGEST_NAME = 200

Version = dict[str, str]


def version_of(response: httpx2.Response) -> Version:
    found = {name: response.headers.get(name, "") for name in _QUESTIONS}
    modified, now = http_date(found["last-modified"]), http_date(response.headers.get("date", ""))
    # The file could change again within this second; and scripts give the time of asking.
    if not modified or (now and modified >= now):
        del found["last-modified"]
    return {name: value for name, value in found.items() if re.fullmatch("[ -~]{1,200}", value)}


def read_stamp(stamp: str) -> Version:
    with suppress(ValueError):
        if isinstance(version := json.loads(stamp), dict):
            return version
    return {}


def questions(known: Version) -> dict[str, str]:
    return {header: known[name] for name, header in _QUESTIONS.items() if name in known}


def is_unchanged(response: httpx2.Response, known: Version) -> bool:
    now = version_of(response)
    if response.status_code != 304:
        # Some servers send a tag, but do not look at the question.
        return response.is_success and "etag" in now and now["etag"] == known.get("etag")
    if "etag" in known or not questions(known):
        return "etag" in known
    # A file put back from an older copy is "not modified since", too.
    return now.get("last-modified") in (None, known["last-modified"])


def given_name(response: httpx2.Response) -> str:
    message = Message()
    message["Content-Disposition"] = response.headers.get("content-disposition", "")
    try:
        pairs = message.get_params([], header="Content-Disposition")
        names = [value for parameter, value in pairs if parameter == "filename"]
        # The encoded form, which is a tuple, wins over its plain stand-in.
        encoded = [collapse_rfc2231_value(name) for name in names if isinstance(name, tuple)]
    except (TypeError, ValueError):
        return ""
    return safe_name(next(iter(encoded or map(unquote, names)), ""))


def name_for(response: httpx2.Response, listed: str) -> str:
    """The server's name for it; else the link's, with the ending of its type if it lacks one."""
    if name := given_name(response):
        return name
    if "." in listed and mimetypes.guess_type(listed)[0]:
        return listed
    kind = response.headers.get("content-type", "").partition(";")[0].strip()
    says_nothing = kind in ("text/html", "text/plain", "application/octet-stream")
    ending = "" if says_nothing else mimetypes.guess_extension(kind) or ""
    return safe_name(file_name(response.url)) or listed + ending


def safe_name(name: str) -> str:
    return one_line(re.split(r"[/\\]", name)[-1]).strip(" .")[-_LONGEST_NAME:]


def is_page_name(name: str) -> bool:
    return bool(_PAGE_NAME.search(name))


def is_stand_in(head: bytes, name: str, response: httpx2.Response) -> bool:
    """Whether these are words about the file, sent in its place."""
    if b"%PDF-" in head or not _TEXT.fullmatch(head):
        return False
    if not head.strip():
        return True
    if name.lower().endswith(".xls"):
        # Many a system's spreadsheet is a web page inside, but it is not served as one.
        return not given_name(response) and "html" in response.headers.get("content-type", "")
    return not (is_page_name(name) or (_TEXT_NAME.search(name) and not _MARKUP.match(head)))
