"""Tables and documents as files for the browser to save."""

from __future__ import annotations

import io

import polars as pl
from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from tallyport.adapters.exports.frames import write_frame

_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "pdf": "application/pdf",
}


def download(content: bytes, name: str, format: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{slugify(name)}.{format}")
    return HttpResponse(content, _TYPES[format], headers={"Content-Disposition": disposition})


def download_table(table: pl.DataFrame, name: str, format: str) -> HttpResponse:
    if format not in ("csv", "xlsx"):
        raise Http404
    stream = io.BytesIO()
    if format == "csv":
        # Without this mark Excel reads accents wrongly.
        stream.write("\ufeff".encode())
    write_frame(table, format=format, name="Tallyport", stream=stream)
    return download(stream.getvalue(), name, format)
