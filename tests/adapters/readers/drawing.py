"""Small files drawn for the readers' tests, and ways to look into what was read."""

import io
import zipfile
from contextlib import contextmanager
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFont
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

FONT = str(files("reportlab") / "fonts" / "Vera.ttf")
CARD = ["Seoul Autumn Escape", "5 days from USD 1,288", "Departs 14 October"]
pdfmetrics.registerFont(TTFont("Vera", FONT))


def font(size):
    return ImageFont.truetype(FONT, size)


def picture(texts, size=(480, 240), *, mode="RGB", paper="white", ink="black"):
    """Each text is (words, left, middle, type size), in pixels."""
    image = Image.new(mode, size, paper)
    for words, x, y, height in texts:
        ImageDraw.Draw(image).text((x, y), words, font=font(height), fill=ink, anchor="lm")
    return image


def card(**options):
    return picture([(text, 30, 50 + 60 * row, 28) for row, text in enumerate(CARD)], **options)


def encoded(image, kind="PNG", **options):
    stream = io.BytesIO()
    image.save(stream, kind, **options)
    return stream.getvalue()


def zipped(entries, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return stream.getvalue()


@contextmanager
def pdf(path, size=(400, 400), **options):
    canvas = Canvas(str(path), size, initialFontName="Vera", initialFontSize=14, **options)
    yield canvas
    canvas.save()


def write_card(canvas):
    for row, text in enumerate(CARD):
        canvas.drawString(40, 340 - 30 * row, text)


def texts(lines):
    return [line.text for line in lines]


def line_with(page, text):
    (line,) = (line for line in page.lines if text in line.text)
    return line


def struck(lines):
    return [word.text for line in lines for word in line.words if word.struck]
