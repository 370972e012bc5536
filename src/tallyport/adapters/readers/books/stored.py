"""A book as bytes, to cross from the reading process and to be kept."""

from __future__ import annotations

import io
import json
import zipfile

import numpy as np
import polars as pl

from tallyport.adapters.readers.books.about import ABOUT
from tallyport.tables.book import Book, Sheet


def dump_book(book: Book) -> bytes:
    about = {
        "format": book.format,
        "from_1904": book.from_1904,
        "hidden_rows": book.hidden_rows,
        "ends_abruptly": book.ends_abruptly,
        "sheets": [
            {
                "name": s.name,
                "shape": s.cells.shape,
                "merges": s.merges,
                "hidden": s.hidden,
                "furniture": s.furniture,
            }
            for s in book.sheets
        ],
    }
    # Column by column, where neighbours are alike and pack well.
    parts = [np.zeros(0, np.int32), *(sheet.cells.T.ravel() for sheet in book.sheets)]
    cells = pl.concat(map(pl.Series, parts), rechunk=False)
    frames = {
        "texts": pl.DataFrame({"text": book.values, "native": book.native}),
        "cells": pl.DataFrame({"code": cells}),
        **({} if book.spots is None else {"spots": book.spots}),
    }
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as package:
        package.writestr(ABOUT, json.dumps(about))
        for name, frame in frames.items():
            packed = frame.write_ipc(None, compression="zstd")
            package.writestr(f"{name}.arrow", packed.getvalue())
    return content.getvalue()


def load_book(content: bytes) -> Book:
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        about = json.loads(package.read(ABOUT))
        texts, cells = (pl.read_ipc(package.read(f"{name}.arrow")) for name in ("texts", "cells"))
        if "spots.arrow" in package.namelist():
            about["spots"] = pl.read_ipc(package.read("spots.arrow"))
    codes, sheets = cells["code"].to_numpy(), []
    for sheet in about["sheets"]:
        height, width = sheet["shape"]
        own, codes = codes[: height * width].reshape(width, height).T, codes[height * width :]
        merges = [tuple(merge) for merge in sheet["merges"]]
        furniture = tuple(sheet.get("furniture", ()))
        sheets.append(Sheet(sheet["name"], own, merges, sheet["hidden"], furniture=furniture))
    native = texts["native"].to_numpy()
    return Book(**about | {"sheets": sheets}, values=texts["text"], native=native)
