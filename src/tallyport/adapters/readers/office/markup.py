"""Small questions to ask of Office XML."""

from __future__ import annotations

from typing import Any, cast

from lxml import etree

from tallyport.adapters.readers.lines import clipped
from tallyport.adapters.readers.office.content import Picture
from tallyport.core.geometry import Box

Element = Any

_OFFICE = "http://schemas.openxmlformats.org"
_NAMESPACES = {
    "a": f"{_OFFICE}/drawingml/2006/main",
    "p": f"{_OFFICE}/presentationml/2006/main",
    "r": f"{_OFFICE}/officeDocument/2006/relationships",
    "w": f"{_OFFICE}/wordprocessingml/2006/main",
    "wp": f"{_OFFICE}/drawingml/2006/wordprocessingDrawing",
    "mc": f"{_OFFICE}/markup-compatibility/2006",
    "v": "urn:schemas-microsoft-com:vml",
}
_WHOLE = 100_000


def every(element: Element, path: str) -> list[Any]:
    # The libraries' own element classes each know only some of the namespaces.
    return cast(list[Any], etree._Element.xpath(element, path, namespaces=_NAMESPACES))


def first(elements: list[Element], path: str) -> Any:
    """The first match in the first element that has one, as a setting is inherited."""
    return next((found for element in elements for found in every(element, path)), None)


def number(elements: list[Element], path: str, default: float = 0.0) -> float:
    try:
        return float(first(elements, path))
    except (TypeError, ValueError):
        return default


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def picture_in(element: Element, part: Any, width: float, height: float) -> Picture | None:
    """The picture that an element shows, unless it is only linked to."""
    link = part.rels.get(first([element], ".//a:blip/@r:embed | .//v:imagedata/@r:id"))
    if link is None or link.is_external:
        return None
    left, top, right, bottom = (number([element], f".//a:srcRect/@{e}") / _WHOLE for e in "ltrb")
    shown = clipped(Box(left, top, 1 - right, 1 - bottom))
    visible = shown.width > 0 and shown.height > 0
    return Picture(link.target_part.blob, width, height, shown) if visible else None
