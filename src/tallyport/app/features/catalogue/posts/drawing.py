"""Drawing a post's picture: a photo beside or above a panel of words."""

from __future__ import annotations

import io
from dataclasses import dataclass

from PIL import Image, ImageColor, ImageDraw, ImageOps

from tallyport.app.features.catalogue.posts.lettering import Block, fitted, font
from tallyport.app.features.catalogue.posts.scenery import Colour, mixed, scenery

_WHITE, _INK, _GOLD = (255, 255, 255), (23, 36, 43), (255, 200, 87)
Row = tuple[Block, Colour, int]
"""Words, their colour, and the space under them."""


@dataclass(frozen=True, slots=True)
class Card:
    size: tuple[int, int]
    colour: str
    agency: str
    label: str
    title: str
    facts: str
    lead: str
    """Above the amount, such as "From"."""
    amount: str
    basis: str
    fees: str
    fees_in_short: str
    """For when the fees cannot be given in full."""


def draw(card: Card, *, photo: bytes | None, logo: bytes | None) -> bytes:
    width, height = card.size
    red, green, blue = ImageColor.getrgb(card.colour)[:3]
    panel = mixed((red, green, blue), (0, 0, 0), 0.35)
    picture = Image.new("RGB", card.size, panel)
    is_wide = width > height
    margin, scale = (48, 0.7) if is_wide else (72, 1.0)
    rows = _rows(card, (width // 2 if is_wide else width) - 2 * margin, scale, panel)
    tall = sum(block.height + space for block, _, space in rows)
    top = (height - tall) // 2 if is_wide else height - tall - margin
    left, bottom = (width // 2, height) if is_wide else (0, top - margin + 12)
    area = (width - left, bottom)
    if photo:
        view = ImageOps.fit(_opened(photo, "RGB"), area, Image.Resampling.LANCZOS)
    else:
        view = scenery(area, (red, green, blue), seed=card.title)
    picture.paste(view, (left, 0))
    pen = ImageDraw.Draw(picture)
    for block, colour, space in rows:
        for line in block.lines:
            pen.text((margin, top), line, colour, font(block.size, block.is_bold))
            top += block.leading
        top += space
    inset = round(48 * scale)
    _sign(picture, card.agency, logo, corner=(width - inset, inset), room=area[0] - 2 * inset)
    content = io.BytesIO()
    picture.save(content, "JPEG", quality=90, subsampling=0)
    return content.getvalue()


def _rows(card: Card, width: int, scale: float, panel: Colour) -> list[Row]:
    def block(text: str, largest: int, smallest: int, lines: int, is_bold: bool = False) -> Block:
        sizes = (round(largest * scale), round(smallest * scale))
        return fitted(text, width=width, sizes=sizes, lines=lines, is_bold=is_bold)

    soft, fees = mixed(_WHITE, panel, 0.16), block(card.fees, 30, 24, 3)
    title = block(card.title, 84, 66, 2, True)
    rows = [
        (block(card.label.upper(), 32, 26, 1, True), _GOLD, 16),
        (block(card.title, 64, 46, 3, True) if title.is_cut else title, _WHITE, 16),
        (block(card.facts, 36, 28, 2), soft, 40),
        (block(card.lead, 34, 26, 1), soft, 0),
        (block(card.amount, 108, 50, 1, True), _GOLD, 6),
        (block(card.basis, 34, 26, 2), _WHITE, 6),
        (block(card.fees_in_short, 30, 24, 2) if fees.is_cut else fees, soft, 0),
    ]
    return [(words, colour, round(space * scale)) for words, colour, space in rows if words.lines]


def _sign(
    picture: Image.Image, name: str, logo: bytes | None, *, corner: tuple[int, int], room: int
) -> None:
    """The agency's logo and name, on a white plate whose top right corner is given."""
    (right, top), height = corner, corner[1] * 3 // 2
    pad, size = height // 3, height * 4 // 9
    mark = ImageOps.contain(_opened(logo, "RGBA"), (2 * height, height - pad)) if logo else None
    taken = mark.width + pad // 2 if mark else 0
    sizes = (size, size * 2 // 3)
    words = fitted(name, width=room - taken - 2 * pad, sizes=sizes, lines=1, is_bold=True)
    text, face = "".join(words.lines), font(words.size, True)
    if not (text or mark):
        return
    left = right - 2 * pad - taken - round(face.getlength(text))
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((left, top, right, top + height), height // 4, _WHITE)
    if mark:
        picture.paste(mark, (left + pad, top + (height - mark.height) // 2), mark)
    pen.text((left + pad + taken, top + height / 2), text, _INK, face, anchor="lm")


def _opened(content: bytes, mode: str) -> Image.Image:
    return Image.open(io.BytesIO(content)).convert(mode)
