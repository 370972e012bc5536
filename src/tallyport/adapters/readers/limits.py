"""How much a file may ask of the readers. Each limit is far above what partners send."""

from __future__ import annotations

from tallyport.core.problems import RefusedError

MB = 1024 * 1024

MAX_FILE_BYTES = 200 * MB
MAX_PAGES = 200
MAX_PIXELS = 120_000_000
MAX_SIDE = 100_000
MAX_UPLOADED_PIXELS = 60_000_000
"""Of a logo or a photo, which is shown and not read."""

MAX_SHEETS = 500
MAX_ROWS = 3_000_000
MAX_COLUMNS = 4000
MAX_CELLS = 60_000_000
MAX_CELL_CHARACTERS = 100_000
MAX_ROW_BYTES = 2 * MB
MAX_TABLE_TAGS = 8_000_000
"""Of a web page that is read as a table."""

MAX_RECORD_ROWS = 50_000
MAX_RECORD_CELLS = 2_000_000
"""Of a spreadsheet for a pack that reads documents, where each row may become a record."""
MAX_TEXT_CHARACTERS = 500_000
MAX_TAGS = 500_000
MAX_OFFICE_CHARACTERS = 2_000_000
MAX_OFFICE_TAGS = 2_000_000
MAX_PAGE_CHARACTERS = 50_000
MAX_PAGE_LINES = 5000
MAX_LINE_CHARACTERS = 2000
"""The rules that read a line may take the square of its length."""
MAX_PDF_STREAM_BYTES = 32 * MB
"""Of one that is no picture, and is packed beyond `MAX_COMPRESSION_RATIO`."""

MAX_UNPACKED_BYTES = 2048 * MB
MAX_ARCHIVE_MEMBERS = 2000
MAX_ARCHIVE_DEPTH = 3
MAX_COMPRESSION_RATIO = 200
"""Of an archive that unpacks to more than one file may hold. Pictures and PDFs reach about 2."""

MAX_MAIL_LINES = 4_000_000
MAX_MAIL_DEPTH = 20

MAX_SECONDS_PER_PAGE = 180
MAX_MEMORY_BYTES = 2048 * MB


def check_size(size: int) -> None:
    if size == 0:
        raise RefusedError("empty", "The file is empty (0 bytes). Ask for it again.")
    if size > MAX_FILE_BYTES:
        raise RefusedError(
            "too_large",
            f"The file is too large: {size / MB:,.0f} MB, and the limit is "
            f"{MAX_FILE_BYTES // MB} MB. Ask for a smaller copy, or for it in parts.",
        )


def too_much_memory() -> RefusedError:
    return RefusedError(
        "too_large",
        f"The file is too large: reading it takes more than {MAX_MEMORY_BYTES // MB:,} MB of "
        "memory. Ask for a smaller copy, or for it in parts.",
    )


def check_pages(pages: int) -> None:
    if pages > MAX_PAGES:
        raise RefusedError(
            "too_many_pages",
            f"The file has too many pages: at least {pages:,}, and the limit is {MAX_PAGES}. "
            "Split it and send the parts.",
        )


def check_sheets(count: int) -> None:
    if count > MAX_SHEETS:
        raise RefusedError(
            "too_many_sheets",
            f"The workbook has too many sheets: {count:,}, and the limit is {MAX_SHEETS}. "
            "Split it and send the parts.",
        )


def fits(rows: int, columns: int, *, cells_before: int = 0) -> bool:
    return (
        rows <= MAX_ROWS and columns <= MAX_COLUMNS and cells_before + rows * columns <= MAX_CELLS
    )


def too_many_cells() -> RefusedError:
    """For where the table's shape is not known."""
    return RefusedError(
        "too_many_cells",
        f"The table is too large: the limits are {MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns and "
        f"{MAX_CELLS:,} cells in a file. Delete any stray cell far from the table, or send it in "
        "parts.",
    )


def check_sheet(rows: int, columns: int, *, cells_before: int) -> None:
    if not fits(rows, columns, cells_before=cells_before):
        raise RefusedError(
            "too_many_cells",
            f"The table is too large: at least {rows:,} rows by {columns:,} columns, and the "
            f"limits are {MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells in a "
            "file. Delete any stray cell far from the table, or send it in parts.",
        )


def check_cell(characters: int) -> None:
    if characters > MAX_CELL_CHARACTERS:
        raise RefusedError(
            "too_large",
            f"A cell is too long: {characters:,} characters, and the limit is "
            f"{MAX_CELL_CHARACTERS:,}. Ask for the file again.",
        )


def check_records(rows: int, *, cells: int) -> None:
    if rows > MAX_RECORD_ROWS or cells > MAX_RECORD_CELLS:
        raise RefusedError(
            "too_many_rows",
            f"The file is too large for this pack: it has {rows:,} rows, and the limits are "
            f"{MAX_RECORD_ROWS:,} rows and {MAX_RECORD_CELLS:,} cells. "
            "Check that it was sent to the right pack, or send it in parts.",
        )


def check_text(characters: int, *, most: int = MAX_TEXT_CHARACTERS) -> None:
    if characters > most:
        raise RefusedError(
            "too_large",
            f"The text is too long: {characters:,} characters, and the limit is {most:,}. "
            "Split it and send the parts.",
        )


def check_lines(count: int) -> None:
    if count > MAX_PAGE_LINES:
        raise RefusedError(
            "too_large",
            f"A page is too crowded: {count:,} lines and cells, and the limit is "
            f"{MAX_PAGE_LINES:,}. Send it as a spreadsheet.",
        )


def check_tags(count: int, *, most: int = MAX_TAGS) -> None:
    if count > most:
        raise RefusedError(
            "too_large",
            f"The file is too long: {count:,} tags, and the limit is {most:,}. "
            "Send it as a spreadsheet or a PDF.",
        )


def check_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise RefusedError(
            "too_many_pixels",
            f"The picture is too large: {width:,} x {height:,} pixels, and the limit is "
            f"{MAX_PIXELS // 1_000_000} million. Ask for a smaller copy.",
        )
    if max(width, height) > MAX_SIDE:
        raise RefusedError(
            "too_many_pixels",
            f"The page is too long: {width:,} x {height:,} pixels, and the limit is "
            f"{MAX_SIDE:,} a side. Split it and send the parts.",
        )
