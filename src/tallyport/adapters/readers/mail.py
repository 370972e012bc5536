"""A saved mail as the files in it: its body, and its attachments."""

from __future__ import annotations

import mimetypes
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from email import errors, message_from_bytes, policy
from email.message import EmailMessage
from typing import IO, cast

from tallyport.adapters.readers import refusals
from tallyport.core.problems import RefusedError

_BODIES = {"text/html": ".html", "text/plain": ".txt"}
_SEALED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_CUT = (errors.CloseBoundaryNotFoundDefect, errors.StartBoundaryNotFoundDefect)
_LARGEST_LOGO = 15_000
"""In bytes. A smaller picture within the body is a logo or an icon, never a flyer."""


def files_in_mail(stream: IO[bytes]) -> list[tuple[str, bytes]]:
    """The body comes first, named after the subject. Of its two forms, HTML is taken."""
    try:
        mail = message_from_bytes(stream.read().removeprefix(BOM_UTF8), policy=policy.default)
        subject = re.sub(r"[/\\]", " ", str(mail["subject"] or "")).strip()[:120] or "mail"
        bodies: dict[str, list[str]] = {}
        files = []
        for part in _leaves(mail):
            kind, name = part.get_content_type(), part.get_filename()
            if kind in _BODIES and not (name or part.is_attachment()):
                bodies.setdefault(_BODIES[kind], []).append(_text_of(part))
            elif not _is_trimming(part, content := _content_of(part)):
                files.append((name or f"{subject}{mimetypes.guess_extension(kind) or ''}", content))
    except (errors.MessageError, RecursionError, ValueError, IndexError) as error:
        raise refusals.truncated("mail") from error
    texts = {ending: "\n".join(parts) for ending, parts in bodies.items()}
    files[:0] = [(subject + end, text.encode()) for end, text in texts.items() if text.strip()]
    if not files:
        raise RefusedError("empty", "The mail has no text and no attachment. Ask for it again.")
    return files


def _leaves(part: EmailMessage) -> Iterator[EmailMessage]:
    kind = part.get_content_type()
    if kind in _SEALED:
        raise refusals.encrypted("mail")
    if any(isinstance(defect, _CUT) for defect in part.defects):
        raise refusals.truncated("mail")
    if part.get_content_maintype() != "multipart":
        yield part
        return
    inner = [list(_leaves(cast(EmailMessage, one))) for one in part.iter_parts()]
    if kind == "multipart/alternative":
        # Alternatives stand from the plainest to the richest.
        readable = [form for form in inner if any(p.get_content_type() in _BODIES for p in form)]
        inner = readable[-1:] or inner
    for leaves in inner:
        yield from leaves


def _content_of(part: EmailMessage) -> bytes:
    if part.is_multipart():  # An attached mail.
        return b"".join(cast(EmailMessage, one).as_bytes() for one in part.get_payload())
    return cast(bytes, part.get_payload(decode=True))


def _text_of(part: EmailMessage) -> str:
    content = _content_of(part)
    try:
        text = content.decode(part.get_content_charset() or "utf-8")
    except (LookupError, UnicodeError):
        text = content.decode("cp1252", "replace")
    if str(part.get_param("format", "")).lower() == "flowed":
        return re.sub(r"(?<!^--) \r?\n(?![>\r\n])", " ", text, flags=re.MULTILINE)
    return text


def _is_trimming(part: EmailMessage, content: bytes) -> bool:
    is_inline = part.get_content_maintype() == "image" and not part.is_attachment()
    is_logo = is_inline and "content-id" in part and len(content) < _LARGEST_LOGO
    return is_logo or part.get_content_subtype().endswith("-signature")
