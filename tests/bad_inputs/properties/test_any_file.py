"""Whatever a sheet, a text, a web page or a mail holds, it is read or refused."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import example, given
from hypothesis import strategies as st

from tallyport.adapters.readers.archive import is_archive, members
from tallyport.adapters.readers.mail.files import files_in_mail
from tallyport.core.errors import UsageError
from tallyport.core.problems import RefusedError
from tallyport.tables.plain_table import main_table
from tests.adapters.readers.drawing import zipped
from tests.bad_inputs.properties.searching import FIGURES, ODD, scraps, strung, tries
from tests.packs.tours.plain import tours_in
from tests.tables import files
from tests.tables.driver import RECEIVABLES, SPENDING, TAPE, book_of, read

HEADERS = [
    *files.cells(TAPE)[0],
    "Date",
    "Supplier",
    "Amount",
    "Total",
    "Parcela",
    "jan/26",
    "#N/A",
]
CELLS = st.sampled_from(["", *HEADERS]) | strung(FIGURES, most=3)
SPOTS = st.integers(0, 9)
OFFER = ["Korea 5D4N", "P34,800 per person", "Travel dates", "Oct 5-9, 2045", "Inclusions:", *ODD]
MARKDOWN = scraps('# > - * ** ~ ~~ | --- === ` [ ]( ) <!-- --> &#0; , ; " \t \n \n\n \r')
TAGS = scraps("table tr td th p div li s h1 pre style")
HTML = [
    *(f"<{end}{tag}>" for tag in TAGS for end in ("", "/")),
    *[
        "<br>",
        "<td colspan=3>",
        "<td rowspan=0>",
        "<td rowspan=²>",
        "<font size=",
        "<b style='",
        ">",
    ],
    *[
        "'>",
        "font-size:",
        "color:",
        "opacity:",
        "#f00",
        "rgb(",
        "0",
        "-1",
        "1e999px",
        "9em",
        "%",
        ";",
    ],
    *["p{", "}", ":not(", "@media", "display:none", "<blockquote type=cite>", "&#xD800;", "&nbsp;"],
]
MAIL = [
    *[
        "\nContent-Type: ",
        "multipart/mixed; boundary=b",
        "message/rfc822",
        "text/html",
        "image/png",
    ],
    *["\nContent-Transfer-Encoding: ", "base64", "quoted-printable", "x-uuencode", "; charset="],
    *[
        "\nContent-Disposition: attachment",
        "; filename=",
        "; filename*=",
        "utf-16",
        "idna",
        "''%00",
    ],
    *["\nSubject: ", "=?utf-8?b?", "=?x?q?=FF", "?=", "\n--b", "\n--b--", "\n\n", "../", "a.eml"],
    *["<img src='data:image/png;base64,", "iVBORw0KGgo", "'>", "\0", *ODD],
]


@st.composite
def sheets(draw):
    """A sound tape with cells changed, and rows and columns added or lost."""
    rows = files.cells(TAPE)
    for at, row in draw(st.lists(st.tuples(SPOTS, st.lists(CELLS, max_size=8)), max_size=3)):
        rows.insert(at, row)
    for down, across, cell in draw(st.lists(st.tuples(SPOTS, SPOTS, CELLS), max_size=5)):
        rows[down % len(rows)][across : across + 1] = [cell]
    for across, cell in draw(st.lists(st.tuples(SPOTS, CELLS), max_size=1)):
        for row in rows[1:]:
            row[across : across + 1] = [cell]
    return rows[draw(st.sampled_from([0, 0, 0, 1])) : draw(st.sampled_from([99, 99, 3, 2, 1]))]


def as_csv(rows):
    return "\n".join(map(";".join, rows))


def in_a_file(content, use):
    with TemporaryDirectory() as folder, suppress(RefusedError):
        Path(folder, "file").write_bytes(content)
        return use(Path(folder, "file"))
    return []


@tries(5)
@given(sheets(), st.sampled_from([as_csv, files.html]), st.sampled_from([RECEIVABLES, SPENDING]))
def test_every_row_of_any_sheet_is_accounted_for(rows, write, pack):
    with suppress(RefusedError):
        tape = read(write(rows), pack)  # Which checks the account.
        assert tape is None or tape.held or len(tape.snapshot.rows)
        with suppress(UsageError):
            assert len(main_table(book_of(write(rows))).cells) <= len(rows)


@tries(15)
@example("<!doctype html></a")
@given(
    strung(OFFER + MARKDOWN, most=30, gaps=("", " ", "\n"))
    | strung(OFFER + HTML, most=40).map("<html>{}".format)
)
def test_no_tour_in_any_text_or_web_page_passes_without_proof(text):
    for tour in in_a_file(text.encode(), tours_in):
        assert tour.problems or "price_from" in tour.draft.proofs


@tries(40)
@given(strung(MAIL, most=25, gaps=("",)))
def test_the_files_in_any_mail_have_bare_names(text):
    with suppress(RefusedError):
        for file in files_in_mail(f"From: a@example.com\nMIME-Version: 1.0{text}".encode()):
            assert file.name.strip(".") and set(file.name).isdisjoint("/\\:\0\n")


SOUND_ZIP = zipped({"a.txt": b"a" * 50, "b.zip": zipped({"é.txt": b"b"})})


@tries(40)
@given(st.dictionaries(st.integers(4, len(SOUND_ZIP) - 1), st.integers(0, 255), max_size=4))
def test_a_damaged_zip_never_gives_other_content(damage):
    content = bytes(damage.get(at, byte) for at, byte in enumerate(SOUND_ZIP))
    for member in in_a_file(content, lambda path: is_archive(path) and list(members(path))):
        assert member.refusal or member.content in (b"a" * 50, b"b")
