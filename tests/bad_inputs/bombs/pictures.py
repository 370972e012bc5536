"""Pictures and PDFs."""

import io
import struct
import zlib

import pillow_heif
from PIL import Image

from tests.bad_inputs.bombs.archives import mail_with, slides, word
from tests.bad_inputs.bombs.case import NOTHING, Case
from tests.bad_inputs.bombs.packing import MB, deflated, with_part

SIDE = 60_000


def small(kind, mode="RGB", size=(64, 64), **options):
    stream = io.BytesIO()
    Image.new(mode, size).save(stream, kind, **options)
    return stream.getvalue()


def overwritten(content, mark, offset, new):
    at = content.index(mark) + offset
    return content[:at] + new + content[at + len(new) :]


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def png(width=SIDE, height=SIDE, extra=b""):
    head = chunk(b"IHDR", struct.pack(">II", width, height) + b"\x08\x02\0\0\0")
    return small("PNG")[:8] + head + extra + small("PNG")[33:]


def jpeg():
    return overwritten(small("JPEG"), b"\xff\xc0", 5, struct.pack(">HH", SIDE, SIDE))


def webp():
    sides = struct.pack("<I", 16_382 | 16_382 << 14)
    return overwritten(small("WEBP", lossless=True), b"VP8L", 9, sides)


def heic():
    stream = io.BytesIO()
    pillow_heif.from_pillow(Image.new("RGB", (64, 64))).save(stream)
    return overwritten(stream.getvalue(), b"ispe", 8, struct.pack(">II", 20_000, 20_000))


def tiff(frames, *, side=1, is_thumbnail=False):
    tags = {254: is_thumbnail, 256: side, 257: side, 262: 1, 273: 0, 278: side, 279: 1}
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    frame = struct.pack("<H", len(tags)) + entries
    nexts = [*(8 + n * (len(frame) + 4) for n in range(1, frames)), 0]
    return b"II*\0\x08\0\0\0" + b"".join(frame + struct.pack("<I", at) for at in nexts)


def stream(content, keys=b""):
    return b"<<%s/Length %d>>stream\n%s\nendstream" % (keys, len(content), content)


def flate(head, unit, megabytes, keys=b""):
    content = deflated(head, unit, megabytes=megabytes).content
    return stream(b"\x78\x9c" + content, keys + b"/Filter/FlateDecode")


def pdf(content=None, *, pages=1, size=(600, 800), shown=b"null"):
    """`shown` is the picture or form that the content may draw as /X."""
    page = (
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 %d %d]/Contents 3 0 R/Resources<</XObject<</X 4 0"
        b" R>>/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>" % size
    )
    kids = b" ".join(b"%d 0 R" % (5 + n) for n in range(pages))
    tree = b"<</Type/Pages/Count %d/Kids[%s]>>" % (pages, kids)
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", tree, content or stream(b""), shown]
    file, table = bytearray(b"%PDF-1.7\n"), [b"0000000000 65535 f \n"]
    for number, one in enumerate([*objects, *[page] * pages], 1):
        table.append(b"%010d 00000 n \n" % len(file))
        file += b"%d 0 obj\n%s\nendobj\n" % (number, one)
    end = b"trailer<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF" % (len(table), len(file))
    return bytes(file) + b"xref\n0 %d\n" % len(table) + b"".join(table) + end


def pdf_with_picture():
    keys = b"/Subtype/Image/Width 40000/Height 40000/ColorSpace/DeviceGray/BitsPerComponent 1"
    return pdf(stream(b"600 0 0 800 0 0 cm /X Do"), shown=flate(b"", b"\xff", 191, keys))


def pdf_of_words(count):
    show = b"1 0 0 1 %d %d Tm(P%d,800)Tj "
    words = b"".join(show % (n % 100 * 50, n // 100 * 10, n % 89 + 10) for n in range(count))
    return pdf(stream(b"BT/F 6 Tf " + words + b"ET"), size=(5000, count // 10))


def holding(document, name):
    return with_part(document(small("PNG")), name, lambda _: png())


_PIXELS = "too_many_pixels"
CASES = {
    "png": Case(png, _PIXELS),
    "png of one endless row": Case(lambda: small("PNG", "1", (100_000_000, 1)), _PIXELS),
    "png of packed text": Case(
        lambda: png(64, 64, chunk(b"zTXt", b"a\0\0" + zlib.compress(bytes(MB - 1))) * 500),
        "truncated",
    ),
    "jpeg": Case(jpeg, _PIXELS),
    "gif": Case(lambda: overwritten(small("GIF"), b"GIF", 6, b"\xff" * 4), _PIXELS),
    "gif with a frame beyond its edges": Case(
        lambda: overwritten(small("GIF", disposal=2), b",\0\0\0\0", 5, b"\xff" * 4), _PIXELS
    ),
    "bmp": Case(
        lambda: overwritten(small("BMP"), b"BM", 18, struct.pack("<II", SIDE, SIDE)), _PIXELS
    ),
    "webp": Case(webp, _PIXELS),
    "heic": Case(heic, _PIXELS),
    "tiff": Case(lambda: tiff(1, side=SIDE), _PIXELS),
    "tiff of 50,000 frames": Case(lambda: tiff(50_000), "too_many_pages"),
    "tiff of 50,000 thumbnails": Case(lambda: tiff(50_000, is_thumbnail=True), "too_many_pages"),
    "png in a docx": Case(lambda: holding(word, "word/media/image1.png"), _PIXELS),
    "png in a pptx": Case(lambda: holding(slides, "ppt/media/image1.png"), _PIXELS),
    "png in a mail": Case(lambda: mail_with(png()), _PIXELS),
    "webp in a mail": Case(lambda: mail_with(webp()), _PIXELS),
    "picture in a pdf": Case(pdf_with_picture, NOTHING),
    "pdf of 10,000 pages": Case(lambda: pdf(pages=10_000), "too_many_pages"),
    "pdf with a vast page": Case(lambda: pdf(size=(10**9, 10**9)), NOTHING),
    "pdf with a thread of a page": Case(lambda: pdf(size=(10**9, 1)), NOTHING),
    "pdf of spaces": Case(lambda: pdf(flate(b"", b" ", 1000)), "too_large"),
    "pdf of strokes": Case(lambda: pdf(flate(b"", b"0 0 m 9 9 l S\n", 150)), "too_large"),
    "pdf of one endless line": Case(
        lambda: pdf(stream(b"BT/F 6 Tf 9 9 Td(%s)Tj ET" % (b"word " * 600)), size=(9000, 30)),
        "too_large",
    ),
    "pdf of 20,000 prices": Case(lambda: pdf_of_words(20_000), "too_large"),
}
