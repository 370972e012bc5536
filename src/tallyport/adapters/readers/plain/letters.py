"""What in a mail is not its message: earlier mails that it quotes, and the signature."""

from __future__ import annotations

import re

from tallyport.adapters.readers.plain.passages import Passage
from tallyport.core.text import fold
from tallyport.documents.vocabulary import LANGUAGE

_FORWARDED = re.compile(rf"\W*{LANGUAGE.regex('mail.forwarded')}\W*")
_ORIGINAL = re.compile(rf"\W*{LANGUAGE.regex('mail.original')}\W*")
_WROTE = re.compile(rf"{LANGUAGE.regex('mail.wrote')}[^:]{{0,120}}:$")
_SENDER = re.compile(rf"\W*{LANGUAGE.regex('mail.sender')}\W?:")
_SUBJECT = re.compile(rf"\W*{LANGUAGE.regex('mail.subject')}\W?:")
_HEADER = re.compile(rf"\W*{LANGUAGE.regex('mail.sender', 'mail.subject', 'mail.headers')}\W?:")
_SIGN_OFF = re.compile(rf"--|{LANGUAGE.regex('mail.sign_offs')}\W*")
_MOST_HEADERS, _LONGEST_SIGNATURE = 7, 8
_SMALL_PRINT = 0.8


def trim_letter(passages: list[Passage]) -> None:
    """A forwarded mail is what the sender means to send, and stays. A quoted one is dropped."""
    texts = [fold(passage.text) for passage in passages]
    is_forwarded = False
    at = 0
    while at < len(passages):
        if _FORWARDED.fullmatch(texts[at]) and not any(one.quoted for one in passages[:at][-1:]):
            end = at + 1
            while end < min(len(texts), at + 1 + _MOST_HEADERS) and _HEADER.match(texts[end]):
                end += 1
                if end < len(texts) and passages[end].opens:
                    break
            is_forwarded = True
        elif _opens_an_earlier_mail(texts, at):
            # Where the quotation is marked, the sender may write on below it.
            is_marked = not is_forwarded and any(one.quoted for one in passages[at : at + 2])
            end = at + 1 if is_marked else len(passages)
        elif passages[at].quoted and not is_forwarded:
            end = at + 1
        else:
            at += 1
            continue
        for passage in passages[at:end]:
            passage.drop()
        at = end
    _shrink_signature([passage for passage in passages if passage.text])


def _opens_an_earlier_mail(texts: list[str], at: int) -> bool:
    text = texts[at]
    if _SENDER.match(text):
        # "From: Manila" opens no mail, unless a subject follows.
        return any(map(_SUBJECT.match, texts[at + 1 : at + _MOST_HEADERS]))
    # A long attribution is wrapped onto a second line.
    both = " ".join(texts[at : at + 2]) if re.search(r"\d:\d\d", text) else text
    is_dated = re.search(r"\d{4}|\d:\d\d|@", text)
    return bool(_ORIGINAL.fullmatch(text) or (is_dated and any(map(_WROTE.search, (text, both)))))


def _shrink_signature(passages: list[Passage]) -> None:
    """In small print, the sender's name and town are not taken for a headline."""
    for at, passage in enumerate(passages):
        if at and _SIGN_OFF.fullmatch(fold(passage.text)):
            signature = passages[at : at + _LONGEST_SIGNATURE]
            if len(passages) - at <= 2 * _LONGEST_SIGNATURE:
                for line in signature:
                    line.resize(_SMALL_PRINT * min(line.size, passage.size or line.size))
                return
