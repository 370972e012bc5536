"""Finding one's way among the XML parts of an Excel workbook."""

from __future__ import annotations

import posixpath
import zipfile
from collections.abc import Iterator
from typing import Any

from lxml import etree

WORKBOOK = "xl/workbook.xml"


def sheet_parts(package: zipfile.ZipFile) -> dict[str, str]:
    """By the name of each sheet, the name of the part that holds it."""
    links = related(package, WORKBOOK)
    return {
        sheet.get("name"): links[value][1]
        for sheet in each(package, WORKBOOK, "sheet")
        for key, value in sheet.items()
        if key.endswith("}id")
    }


def related(package: zipfile.ZipFile, part: str) -> dict[str, tuple[str, str]]:
    """By id, the kind and name of each part that this one refers to."""
    folder, name = posixpath.split(part)
    return {
        link.get("Id"): (
            link.get("Type").rpartition("/")[2],
            posixpath.normpath(posixpath.join(folder, link.get("Target"))).lstrip("/"),
        )
        for link in each(package, f"{folder}/_rels/{name}.rels", "Relationship")
    }


def each(package: zipfile.ZipFile, part: str | None, *tags: str) -> Iterator[Any]:
    """One element at a time: a sheet may be formatted down to its millionth row."""
    if part not in package.namelist():
        return
    with package.open(part) as stream:
        wanted = [f"{{*}}{tag}" for tag in tags]
        for _, element in etree.iterparse(stream, tag=wanted, resolve_entities=False):
            yield element
            element.clear()
