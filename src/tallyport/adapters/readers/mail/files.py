"""The files in one mail: attachments, pictures, its text, and those of forwarded mail."""

from __future__ import annotations

import binascii
import mimetypes
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from email import errors
from email.message import EmailMessage
from itertools import islice
from pathlib import PurePosixPath

from tallyport.adapters.readers import limits, refusals
from tallyport.adapters.readers.mail.body import (
    content_of,
    has_words,
    page_of,
    parse_page,
    plain_text_of,
)
from tallyport.adapters.readers.mail.parsing import check_depth, parse_mail, subject_of
from tallyport.adapters.readers.mail.pictures import Placing, is_decoration, placings
from tallyport.adapters.readers.messages import MailFile
from tallyport.core.printable import one_line
from tallyport.core.problems import RefusedError

MAX_FILES_PER_MAIL = 500
_MAX_DIVIDERS = 10_000
_SEALED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_CUT = (errors.CloseBoundaryNotFoundDefect, errors.StartBoundaryNotFoundDefect)
_MAIL_TYPES = ("message/rfc822", "message/global")
_PLUMBING_TYPES = re.compile(
    r"text/(x-)?(v?calendar|vcard|rfc822-headers|amp-html|watch-html)|message/.*"
    r"|application/(ics|applefile|pgp-keys|(x-)?(pkcs7|pgp)-signature)"
)
_PLUMBING_ENDINGS = (".ics", ".vcs", ".vcf", ".p7s")
_LONGEST_NAME = 150


@dataclass(slots=True)
class _Parts:
    texts: list[EmailMessage] = field(default_factory=list)
    others: list[EmailMessage] = field(default_factory=list)


def files_in_mail(content: bytes) -> list[MailFile]:
    """The body comes first, named after the subject. Runs only in the child process."""
    if (lines := max(content.count(b"\n"), content.count(b"\r"))) > limits.MAX_MAIL_LINES:
        raise RefusedError(
            "too_large",
            f"The mail is too long: {lines:,} lines, and the limit is {limits.MAX_MAIL_LINES:,}. "
            "Save its files and upload them.",
        )
    try:
        # Each part starts with such a line, and counting them is far quicker than parsing.
        if content.count(b"\n--") + content.count(b"\r--") <= _MAX_DIVIDERS:
            files = list(islice(_distinct_files(parse_mail(content)), MAX_FILES_PER_MAIL + 1))
            if len(files) <= MAX_FILES_PER_MAIL:
                return files
    except (errors.MessageError, RecursionError, ValueError, LookupError) as error:
        raise refusals.truncated("mail") from error
    raise RefusedError(
        "too_many_members",
        f"The mail holds more than {MAX_FILES_PER_MAIL} files. Save its files and upload them.",
    )


def _distinct_files(message: EmailMessage) -> Iterator[MailFile]:
    """Each content once, and each under a name of its own."""
    contents, names = set(), Counter[str]()
    for file in _files(message, subject=""):
        if file.content in contents:
            continue
        contents.add(file.content)
        names[file.name.lower()] += 1
        if (number := names[file.name.lower()]) > 1:
            name = PurePosixPath(file.name)
            yield replace(file, name=f"{name.stem} ({number}){name.suffix}")
        else:
            yield file


def _files(message: EmailMessage, *, subject: str, depth: int = 0) -> Iterator[MailFile]:
    check_depth(depth)
    subject = subject_of(message) or subject
    stem, parts = _safe(subject)[:_LONGEST_NAME].strip() or "mail", _sort(message)
    body, shown = _body(parts.texts, subject=subject, stem=stem)
    by_source = defaultdict(list)
    for placing in shown:
        by_source[placing.content_id or placing.source].append(placing)
    if body:
        yield body
    for part in parts.others:
        name, kind = _name(part), part.get_content_type()
        if kind in _MAIL_TYPES or name.lower().endswith(".eml"):
            yield from _files(_forwarded(part), subject=subject, depth=depth + 1)
        elif not (_PLUMBING_TYPES.fullmatch(kind) or name.lower().endswith(_PLUMBING_ENDINGS)):
            # Some programs mark every attached picture as inline, so only the text can tell.
            where = by_source.get(str(part.get("content-id", "")).strip(" <>") or "-", [])
            if not is_decoration(content := content_of(part), where):
                yield MailFile(name or stem + _ending(kind), content)
    for where in by_source.values():
        if (embedded := where[0].embedded()) and not is_decoration(embedded[1], where):
            yield MailFile(stem + _ending(embedded[0]), embedded[1])


def _sort(part: EmailMessage) -> _Parts:
    if part.get_content_type() in _SEALED:
        raise refusals.encrypted("mail")
    if any(isinstance(defect, _CUT) for defect in part.defects):
        raise refusals.truncated("mail")
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        is_text = part.get_content_type() in ("text/plain", "text/html")
        is_body = is_text and not (part.get_content_disposition() == "attachment" or _name(part))
        return _Parts(texts=[part]) if is_body else _Parts(others=[part])
    children = [_sort(child) for child in _children(part)]
    texts = [child.texts for child in children if child.texts]
    if part.get_content_subtype() == "alternative":
        # They say the same, and the richest comes last.
        texts = [one for one in texts if any(content_of(text).strip() for text in one)][-1:]
    return _Parts(
        [text for one in texts for text in one],
        [other for child in children for other in child.others],
    )


def _body(
    texts: list[EmailMessage], *, subject: str, stem: str
) -> tuple[MailFile | None, list[Placing]]:
    if not any(text.get_content_subtype() == "html" for text in texts):
        plain = plain_text_of(texts, subject=subject)
        return (MailFile(f"{stem}.txt", plain.encode(), is_body=True) if plain else None), []
    page = page_of(texts, subject=subject)
    limits.check_tags(page.count("<"))
    tree = parse_page(page)
    body = MailFile(f"{stem}.html", page.encode(), is_body=True) if has_words(tree) else None
    return body, list(placings(tree))


def _forwarded(part: EmailMessage) -> EmailMessage:
    if not part.is_multipart():
        return parse_mail(content_of(part))
    inner = _children(part)[0]
    if str(part.get("content-transfer-encoding", "")).strip().lower() == "base64":
        # The standard forbids it, so the parser has taken the code for a mail with no headers.
        return parse_mail(binascii.a2b_base64(content_of(inner) + b"=="))
    return inner


def _children(part: EmailMessage) -> list[EmailMessage]:
    return [child for child in part.get_payload() if isinstance(child, EmailMessage)]


def _name(part: EmailMessage) -> str:
    name = _safe(re.split(r"[/\\]", part.get_filename(""))[-1])
    if len(name) <= _LONGEST_NAME:
        return name
    return name[:_LONGEST_NAME] + PurePosixPath(name).suffix[:10]


def _ending(content_type: str) -> str:
    return mimetypes.guess_extension(content_type) or ""


def _safe(name: str) -> str:
    return " ".join(re.sub(r'[/\\:*?"<>|]', " ", one_line(name)).split()).strip(". ")
