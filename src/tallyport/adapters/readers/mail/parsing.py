"""Parsing mail as it is really written."""

from __future__ import annotations

from email import policy
from email.headerregistry import BaseHeader, HeaderRegistry
from email.message import EmailMessage
from email.parser import BytesParser
from typing import Any

from tallyport.adapters.readers import limits
from tallyport.adapters.readers.formats import as_sent
from tallyport.core.printable import one_line
from tallyport.core.problems import RefusedError

LONGEST_HEADER = 4000
"""The library's parser takes more than linear time on a long header."""
_AS_TEXT = HeaderRegistry(use_default_map=False)


class _TolerantHeaders(HeaderRegistry):
    def __call__(self, name: str, value: str) -> BaseHeader:
        try:
            return super().__call__(name, value[:LONGEST_HEADER])
        except Exception:
            # Malformed headers make it raise anything from IndexError to RecursionError.
            return _AS_TEXT(name, value[:LONGEST_HEADER].encode("ascii", "replace").decode())


class _Part(EmailMessage):
    """The parser holds each line against the boundary of every part around it."""

    depth = 0

    def attach(self, payload: Any) -> None:
        payload.depth = self.depth + 1
        check_depth(payload.depth // 3)  # A forwarded mail is a part with parts of parts.
        super().attach(payload)


POLICY = policy.default.clone(header_factory=_TolerantHeaders(), message_factory=_Part)


def check_depth(depth: int) -> None:
    if depth > limits.MAX_MAIL_DEPTH:
        raise RefusedError(
            "too_deep",
            f"Mails are nested too deep: the limit is {limits.MAX_MAIL_DEPTH} levels. "
            "Save its files and upload them.",
        )


def parse_mail(content: bytes) -> EmailMessage:
    return BytesParser(policy=POLICY).parsebytes(as_sent(content))


def subject_of(message: EmailMessage) -> str:
    return one_line(" ".join(str(message.get("subject", "")).split()))
