"""ZIPs, mails, and Word and PowerPoint files."""

import base64
import io

import docx
import pptx

from tests.bad_inputs.bombs.case import NOTHING, Case
from tests.bad_inputs.bombs.packing import (
    MB,
    archive,
    deflated,
    in_bzip2,
    replacing,
    swollen,
    understated,
    with_entities,
    with_part,
)

BODY, SLIDE = "word/document.xml", "ppt/slides/slide1.xml"
MAIL = b"From: a@example.com\nSubject: Offers\nMIME-Version: 1.0\n"


def saved(document):
    stream = io.BytesIO()
    document.save(stream)
    return stream.getvalue()


def word(picture=None):
    document = docx.Document()
    document.add_paragraph("Hello")
    document.add_table(1, 1).cell(0, 0).text = "Cell"
    if picture:
        document.add_picture(io.BytesIO(picture))
    return saved(document)


def slides(picture=None):
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[0])
    slide.shapes.title.text = "Hello"
    if picture:
        slide.shapes.add_picture(io.BytesIO(picture), 0, 0)
    return saved(deck)


def nested(levels, width):
    content = archive({"zeros": deflated(megabytes=1)})
    for _ in range(levels):
        content = archive(dict.fromkeys(map(str, range(width)), deflated(content)))
    return content


def mail_of_parts(depth, last):
    opening = b"Content-Type: multipart/mixed; boundary=b%d\n\n--b%d\n"
    heads = b"".join(opening % (n, n) for n in range(depth))
    return MAIL + heads + last + b"".join(b"\n--b%d--" % n for n in reversed(range(depth)))


def forwarded(depth, text):
    return (MAIL + b"Content-Type: application/octet-stream; name=a.eml\n\n") * depth + text


def mail_with(content):
    head = b"Content-Type: application/octet-stream; name=a\nContent-Transfer-Encoding: base64\n\n"
    return mail_of_parts(1, head + base64.encodebytes(content))


def zeros():
    return archive({"zeros": deflated(megabytes=300)})


CASES = {
    "zip of zeros": Case(zeros, "too_large"),
    "zip of zips": Case(lambda: nested(5, 4), "too_deep"),
    "zip of overlapping members": Case(
        lambda: archive({"a": deflated(b"Hello", b" ", megabytes=1)}, listed=150), "truncated"
    ),
    "zip that understates": Case(
        lambda: archive({"a": understated(b"Hello", megabytes=300)}), "truncated"
    ),
    "zip of a million names": Case(lambda: archive({"a": b"a"}, listed=10**6), "too_many_members"),
    "ods with its type in bzip2": Case(
        lambda: archive({"mimetype": in_bzip2(), "META-INF/manifest.xml": b"<a/>"}), "unsupported"
    ),
    "docx of zeros": Case(
        lambda: with_part(word(), BODY, lambda _: deflated(megabytes=300)), "too_large"
    ),
    "docx that understates": Case(
        lambda: with_part(word(), BODY, lambda part: understated(part, megabytes=300)), "truncated"
    ),
    "docx in bzip2": Case(lambda: with_part(word(), BODY, lambda _: in_bzip2()), "unsupported"),
    "docx of empty paragraphs": Case(
        lambda: swollen(word(), BODY, b"<w:p>", b"<w:p/>", megabytes=150), "too_large"
    ),
    "docx of one endless paragraph": Case(
        lambda: swollen(word(), BODY, b"Hello", b"word ", megabytes=9), "too_large"
    ),
    "docx of entities": Case(lambda: with_entities(word(), BODY, b"Hello"), "truncated"),
    "docx with a vast span": Case(
        lambda: replacing(word(), BODY, b"<w:tcPr>", b'<w:tcPr><w:gridSpan w:val="2000000000"/>'),
        NOTHING,
    ),
    "docx with a page of no height": Case(
        lambda: replacing(word(), BODY, b'w:h="15840"', b'w:h="0"'), NOTHING
    ),
    "pptx of empty paragraphs": Case(
        lambda: swollen(slides(), SLIDE, b"<a:p>", b"<a:p/>", megabytes=150), "too_large"
    ),
    "pptx of entities": Case(lambda: with_entities(slides(), SLIDE, b"Hello"), "truncated"),
    "mail with a zip of zeros": Case(lambda: mail_with(zeros()), "too_large"),
    "mail of empty lines": Case(lambda: MAIL + b"\n" * (30 * MB), "too_large"),
    "mail of headers": Case(lambda: MAIL + b"X: y\n" * 5_000_000 + b"\nHello", "too_large"),
    "mail of tags": Case(
        lambda: MAIL + b"Content-Type: text/html\n\n" + b"<p>a" * 5_000_000, "too_large"
    ),
    "mail of parts within parts": Case(lambda: mail_of_parts(300, b"\n" * 500_000), "too_deep"),
    "mail forwarded 300 times": Case(lambda: forwarded(300, b"Hello\n" * 200_000), "too_deep"),
}
