"""Opens a spreadsheet with the reader for its format. Runs only in the child process."""

from __future__ import annotations

from pathlib import Path

from tallyport.adapters.readers.formats import identify
from tallyport.tables.book import Book


def read_book(path: Path) -> Book:
    # Each library is imported only for the files that need it.
    match format := identify(path, reads="tables"):
        case "csv":
            from tallyport.adapters.readers.books.delimited import read_delimited

            return read_delimited(path)
        case "html":
            from tallyport.adapters.readers.books.markup import read_markup

            return read_markup(path)
    from tallyport.adapters.readers.books.workbook import read_workbook

    return read_workbook(path, format)
