import io
import zipfile

import docx
import pptx
import pytest
import xlsxwriter
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from tallyport.adapters.readers import limits
from tallyport.core.problems import RefusedError
from tests.adapters.readers.drawing import card, encoded, zipped


def pdf_of(pages, **options):
    canvas = Canvas(io.BytesIO(), **options)
    for _ in range(pages):
        canvas.showPage()
    return canvas.getpdfdata()


def saved(document):
    stream = io.BytesIO()
    document.save(stream)
    return stream.getvalue()


def workbook():
    stream = io.BytesIO()
    xlsxwriter.Workbook(stream).close()
    return stream.getvalue()


def legacy_office(stream_name):
    return b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504) + stream_name.encode("utf-16-le")


def word_with_body(body):
    with zipfile.ZipFile(io.BytesIO(saved(docx.Document()))) as package:
        parts = {name: package.read(name) for name in package.namelist()}
    return zipped({**parts, "word/document.xml": body})


def half(content):
    return content[: len(content) // 2]


def long_tiff():
    dot = Image.new("1", (1, 1))
    return encoded(dot, "TIFF", save_all=True, append_images=[dot] * limits.MAX_PAGES)


CASES = {
    "no bytes": (bytes, "empty", "empty"),
    "no slides": (lambda: saved(pptx.Presentation()), "empty", "no pages"),
    "half a JPEG": (lambda: half(encoded(card(), "JPEG")), "truncated", "JPEG"),
    "half a PNG": (lambda: half(encoded(card())), "truncated", "PNG"),
    "half a WebP": (lambda: half(encoded(card(), "WEBP")), "truncated", "WEBP"),
    "half a TIFF": (lambda: half(encoded(card(), "TIFF")), "truncated", "TIFF"),
    "a HEIC's header": (lambda: b"\0\0\0\x18ftypheic" + bytes(40), "truncated", "HEIC"),
    "half a PDF": (lambda: half(pdf_of(2)), "truncated", "PDF"),
    "a PDF cut in an update": (lambda: pdf_of(1) + b"9 0 obj\n<< /Ty", "truncated", "PDF"),
    "a hollow PDF": (lambda: b"%PDF-1.7\nstartxref\n0\n%%EOF", "truncated", "PDF"),
    "half a DOCX": (lambda: half(saved(docx.Document())), "truncated", "Office"),
    "broken XML": (lambda: word_with_body("<w:document"), "truncated", "Word"),
    "a locked PDF": (lambda: pdf_of(1, encrypt="secret"), "encrypted", "password"),
    "a locked DOCX": (lambda: legacy_office("EncryptedPackage"), "encrypted", "password"),
    "a legacy document": (lambda: legacy_office("WordDocument"), "unsupported", "legacy Word"),
    "half a workbook": (lambda: half(workbook()), "truncated", "Office"),
    "a long tape": (lambda: b"C-1,2026-09-15,100\n" * 50_001, "too_many_rows", "right pack"),
    "a long text": (lambda: b"word " * 100_001, "too_large", "500,005 characters"),
    "a long web page": (lambda: b"<p>" * 500_001, "too_large", "500,001 tags"),
    "a deep web page": (lambda: b"<div>" * 1500 + b"Bali", "too_deep", "nested"),
    "noise": (lambda: bytes(range(256)), "unsupported", "unknown"),
    "a long PDF": (lambda: pdf_of(limits.MAX_PAGES + 1), "too_many_pages", "201"),
    "a long TIFF": (long_tiff, "too_many_pages", "201"),
    "a vast picture": (
        lambda: encoded(Image.new("1", (12000, 12000))),
        "too_many_pixels",
        "12,000",
    ),
}


@pytest.mark.parametrize(("make", "code", "cause"), CASES.values(), ids=CASES)
def test_a_bad_file_is_refused_with_its_cause(readers, tmp_path, make, code, cause):
    path = tmp_path / "flyer.jpg"
    path.write_bytes(make())
    with pytest.raises(RefusedError, match=cause) as refusal:
        readers.read(path)
    assert refusal.value.code == code


def test_an_oversized_file_is_refused_unread(readers, tmp_path):
    path = tmp_path / "flyer.pdf"
    with path.open("wb") as stream:
        stream.truncate(limits.MAX_FILE_BYTES + limits.MB)
    with pytest.raises(RefusedError, match="201 MB") as refusal:
        readers.read(path)
    assert refusal.value.code == "too_large"
