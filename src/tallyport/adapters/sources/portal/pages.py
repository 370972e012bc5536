"""What a portal's page holds: links, a heading, perhaps a login form."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import httpx2
import lxml.etree
import lxml.html

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.sources.portal.words import WORDS

_PASSWORDS = './/input[translate(@type, "PASWORD", "pasword") = "password"]'
_CHARSET = re.compile(r"""charset=["']?([\w-]+)""", re.I)
_NAME_BOXES = ("text", "email", "tel", "number")


@dataclass(frozen=True, slots=True)
class Link:
    url: httpx2.URL | None
    """None if it leads to no other web address."""
    text: str
    labels: frozenset[str]
    """Whatever says what it is for, in lower case: its words, title and relation."""
    is_download: bool
    is_script: bool


@dataclass(frozen=True, slots=True)
class LoginForm:
    action: httpx2.URL
    values: dict[str, str]
    name_field: str | None
    password_field: str

    def filled(self, username: str, password: str) -> dict[str, str]:
        name = {self.name_field: username} if self.name_field else {}
        return self.values | name | {self.password_field: password}


class Page:
    def __init__(self, content: bytes, response: httpx2.Response, *, asked: httpx2.URL) -> None:
        self.url = url = response.url
        self.was_diverted = url.path.rstrip("/") != asked.path.rstrip("/")
        self._tree = _parse(_as_utf8(content, response.headers.get("content-type", "")))
        self._base = _joined(url, self._tree.xpath("string(//base/@href)")) or url
        anchors = self._tree.xpath("//a[@href] | //area[@href] | //link[@rel='next'][@href]")
        self.links = [self._link(anchor) for anchor in anchors]
        self.login_form = next(filter(None, map(self._login_form, self._tree.iter("form"))), None)

    def is_headed(self, kind: str) -> bool:
        heading = self._tree.xpath("normalize-space(concat(//title, ' | ', //h1))").lower()
        return any(words in heading for words in WORDS[kind])

    def is_login_page(self) -> bool:
        """Rather than a page of its own with a login box at the side."""
        return bool(self.login_form) and (self.was_diverted or self.is_headed("login"))

    def _link(self, anchor: Any) -> Link:
        href, text = anchor.get("href").strip(), " ".join(anchor.text_content().split())
        labels = {text, re.sub(r"[\W_]+", " ", text), anchor.get("title"), anchor.get("aria-label")}
        labels |= set(anchor.get("rel", "").split())
        return Link(
            url=None if href.startswith("#") else _joined(self._base, href),
            text=text,
            labels=frozenset(label.strip().lower() for label in labels if label),
            is_download="download" in anchor.attrib,
            is_script=bool(re.match(r"javascript:\s*(?!void)\w", href, re.I)),
        )

    def _login_form(self, form: Any) -> LoginForm | None:
        passwords = [box for box in form.xpath(_PASSWORDS) if box.get("name")]
        # Two boxes, or a new password, are for signing up or for changing it.
        if len(passwords) != 1 or passwords[0].get("autocomplete") == "new-password":
            return None
        before = passwords[0].xpath("preceding::input[@name]")
        own = set(form.iter("input"))
        names = [box.get("name") for box in before if box in own and box.type in _NAME_BOXES]
        buttons = form.xpath(".//button[not(@type) or @type='submit'] | .//input[@type='submit']")
        values = {name: value or "" for name, value in form.form_values()}
        values |= {b.get("name"): b.get("value", "") for b in buttons[:1] if b.get("name")}
        action = form.get("action", "").strip()
        target = (_joined(self._base, action) if action else None) or self.url
        return LoginForm(target, values, names[-1] if names else None, passwords[0].get("name"))


def _parse(content: bytes) -> Any:
    parser: Any = lxml.html.HTMLParser(encoding="utf-8", huge_tree=True)
    try:
        tree = lxml.html.document_fromstring(content, parser=parser)
    except lxml.etree.LxmlError:
        return lxml.html.document_fromstring("<html></html>")
    # The parser gives up in silence, which would pass for a shorter list.
    if parser.error_log.filter_from_fatals():
        raise RemoteError("A page of the portal cannot be read to its end. Tell its owner.")
    return tree


def _as_utf8(content: bytes, content_type: str) -> bytes:
    in_the_page = _CHARSET.findall(content[:2048].decode("latin1"))
    for candidate in (*_CHARSET.findall(content_type)[:1], "utf-8-sig", *in_the_page[:1]):
        with suppress(LookupError, ValueError):
            return content.decode(candidate).encode()
    return content.decode("cp1252", "replace").encode()


def _joined(base: httpx2.URL, href: str) -> httpx2.URL | None:
    try:
        given = httpx2.URL(re.sub(r"[\t\r\n]", "", href))
        url = base.join(given)
        if given.scheme in ("", "http", "https") and url.host and "%" not in url.host:
            return url.copy_with(fragment=None, userinfo=b"")
    except (httpx2.InvalidURL, ValueError):
        pass
    return None
