"""Files that a reader takes easily, and that are out to exhaust a pack's rules."""

import io

import xlsxwriter

from tests.bad_inputs.bombs.case import HELD, Case
from tests.bad_inputs.bombs.pictures import pdf, stream
from tests.bad_inputs.bombs.sheets import table
from tests.tables.driver import TAPE


def price(n):
    return f"P{20_000 + 7 * n:,}"


def day(n):
    return f"Mar {n % 28 + 1}"


def word(n):
    return "".join("bcdfghklmnprstv"[n // 15**k % 15] + "aeiou"[(n + k) % 5] for k in range(4))


def listed(n):
    return [f"Korea {word(n)} Tour", "5D4N", f"From {price(n)}"][n % 3]


def grid(cell, *, columns, rows, pages=1):
    width, height = 110 * columns + 100, 11 * rows + 700
    text = b"BT/F 20 Tf 20 %d Td(Korea Autumn Tour 5D4N)Tj/F 6 Tf " % (height - 200)
    for n in range(columns * rows):
        x, y = 20 + n % columns * 110, height - 230 - n // columns * 11
        text += b"1 0 0 1 %d %d Tm(%s)Tj " % (x, y, cell(n).encode())
    return pdf(stream(text + b"ET"), pages=pages, size=(width, height))


def widened(columns):
    header, *rows = TAPE.strip().splitlines()
    header += "".join(f";{word(n)}" for n in range(columns))
    return "\n".join([header, *(row + ";x" * columns for row in rows)]).encode()


def tables(count, *, columns):
    """No two have the same headers."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        for one in range(count):
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, [word(one * columns + n) for n in range(columns)])
            for row in range(1, 4):
                sheet.write_row(row, 0, [row + 0.5] * columns)
    return file.getvalue()


_LARGE = "too_large"
CASES = {
    "crowd of 1,900 prices": Case(lambda: grid(price, columns=10, rows=190), HELD),
    "crowd of 2,100 prices": Case(lambda: grid(price, columns=14, rows=150), _LARGE),
    "crowd of 2,100 dates": Case(lambda: grid(day, columns=14, rows=150), _LARGE),
    "crowd of prices in one column": Case(lambda: grid(price, columns=1, rows=1000), _LARGE),
    "crowd of prices on 20 pages": Case(
        lambda: grid(price, columns=8, rows=60, pages=20), HELD, is_heavy=True
    ),
    "crowd of 1,000 tours": Case(
        lambda: grid(listed, columns=3, rows=50, pages=20), HELD, is_heavy=True
    ),
    "crowd of 3,900 columns": table(lambda: widened(3900), HELD, is_heavy=True),
    "crowd of 12,000 headers": table(lambda: tables(12, columns=1000), _LARGE),
    "crowd of columns to compare": table(lambda: tables(2, columns=3900), _LARGE),
}
