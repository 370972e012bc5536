"""Notices for the test pack, as text PDFs and as pictures."""

from PIL import Image, ImageDraw, ImageFont
from reportlab.pdfgen.canvas import Canvas


def write_pdf(path, *lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    canvas = Canvas(str(path), invariant=True)
    canvas.setFont("Helvetica", 16)
    for number, line in enumerate(lines):
        canvas.drawString(60, 780 - 40 * number, line)
    canvas.save()
    return path


def write_picture(path, *lines):
    picture = Image.new("RGB", (420, 40 + 60 * len(lines)), "white")
    font = ImageFont.load_default(32)
    for number, line in enumerate(lines):
        ImageDraw.Draw(picture).text((20, 25 + 60 * number), line, fill="black", font=font)
    picture.save(path)
    return path
