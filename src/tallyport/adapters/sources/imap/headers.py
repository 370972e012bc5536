"""Parsing mail as it is really written, and telling who sent it."""

from __future__ import annotations

import re
from collections.abc import Collection
from email import policy
from email.headerregistry import BaseHeader, HeaderRegistry
from email.message import EmailMessage
from email.parser import BytesParser

from tallyport.adapters.sources.server_fields import ascii_name
from tallyport.core.printable import one_line

# The library's parser takes more than linear time on a long header.
_LONGEST_HEADER = 4000
_IN_ANGLES = re.compile(r"<([^<>\s]+@[^<>\s]+)>")
_AS_TEXT = HeaderRegistry(use_default_map=False)


class _TolerantHeaders(HeaderRegistry):
    def __call__(self, name: str, value: str) -> BaseHeader:
        try:
            return super().__call__(name, value[:_LONGEST_HEADER])
        except Exception:
            # Malformed headers make it raise anything from IndexError to RecursionError.
            return _AS_TEXT(name, value[:_LONGEST_HEADER].encode("ascii", "replace").decode())


_POLICY = policy.default.clone(header_factory=_TolerantHeaders())


def parse_mail(content: bytes) -> EmailMessage:
    return BytesParser(policy=_POLICY).parsebytes(content)


def subject_of(message: EmailMessage) -> str:
    return one_line(" ".join(str(message.get("subject", "")).split()))


def is_from(message: EmailMessage, senders: Collection[str]) -> bool:
    """Whether each of its authors is one of the addresses, or at one of the domains."""
    lines = [value for name, value in message.raw_items() if name.lower() == "from"]
    return len(lines) == 1 and _are_among(_authors(lines[0]), senders)


def _are_among(addresses: list[str], senders: Collection[str]) -> bool:
    parts = [address.lower().rpartition("@") for address in addresses]
    return bool(parts) and all(
        mailbox and (ascii_name(domain) in senders or f"{mailbox}@{ascii_name(domain)}" in senders)
        for mailbox, _, domain in parts
    )


def _authors(line: str) -> list[str]:
    header = _POLICY.header_fetch_parse("from", line)
    if hasattr(header, "addresses") and not header.defects:
        return [address.addr_spec for address in header.addresses]
    # In `a@one.example <b@two.example>` the parser takes the display name for the address.
    if "<" in line:
        bare = re.sub(r'"[^"]*"|\([^()]*\)', "", line[:_LONGEST_HEADER]).strip()
        return _IN_ANGLES.findall(bare) if bare.endswith(">") else []
    return [address.addr_spec for address in getattr(header, "addresses", ())]
