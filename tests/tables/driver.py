"""Takes a file from bytes to checked rows, with no database and no second process."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory

from tallyport.adapters.pack_loader import PackSource, load_pack
from tallyport.adapters.readers.books.files import read_book
from tallyport.adapters.readers.books.stored import dump_book, load_book
from tallyport.core.layouts import Rulings
from tallyport.core.settings import settings_from
from tallyport.packs.receivables.balances import contracts_of
from tallyport.packs.receivables.indicators import indicators
from tallyport.tables.book import unpack
from tallyport.tables.checks import find_faults
from tallyport.tables.dataset_problems import problems_of
from tallyport.tables.findings import AT
from tallyport.tables.parts import Part, assemble
from tallyport.tables.reading import Background, read_table
from tallyport.tables.rules import rules_of

AS_OF = date(2026, 3, 31)
RECEIVABLES = PackSource("receivables")
SPENDING = PackSource(
    "payments",
    """
    name = "payments"
    reads = "tables"
    fields.date = { type = "date", required = true }
    fields.supplier = { type = "text", required = true }
    fields.amount = { type = "money", required = true }
    fields.department = { type = "text" }
    """,
)

HEADER = "Contrato;Cliente;Vencimento;Valor;Data Pagamento;Valor Pago"
LINES = [
    "C-01;Ana Lima;15/01/2026;1.000,10;14/01/2026;1.000,10",
    "C-01;Ana Lima;15/02/2026;1.000,20;16/02/2026;1.000,20",
    "C-01;Ana Lima;15/04/2026;1.000,30;;",
    "C-02;João Sá;20/01/2026;2.500,00;20/01/2026;2.500,00",
    "C-02;João Sá;20/02/2026;2.500,50;;",
    "C-02;João Sá;20/04/2026;2.500,75;;",
]
AMOUNTS = ["1000.10", "1000.20", "1000.30", "2500.00", "2500.50", "2500.75"]
CONTRACTS = ["C-01"] * 3 + ["C-02"] * 3


def text(*lines):
    return "".join(f"{line}\n" for line in lines)


TAPE = text(HEADER, *LINES)


def book_of(content):
    if isinstance(content, Path):
        return load_book(dump_book(read_book(content)))
    with TemporaryDirectory() as folder:
        path = Path(folder, "file")
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return book_of(path)


@dataclass
class Read:
    summary: object
    snapshot: object
    problems: list
    skipped: dict
    """Row number to reason, on all the sheets together."""
    settings: object

    def __getitem__(self, field):
        """Its values, with amounts and dates as text."""
        values = self.snapshot.rows[field].to_list()
        return [str(v) if isinstance(v, Decimal | date) else v for v in values]

    @property
    def held(self):
        return {problem.code for problem in self.problems if problem.kind != "warning"}

    @property
    def warned(self):
        return {problem.code for problem in self.problems if problem.kind == "warning"}

    def message(self, code):
        return next(problem.message for problem in self.problems if problem.code == code)

    @property
    def contracts(self):
        return contracts_of(self.snapshot)

    @property
    def figures(self):
        return indicators(self.contracts, fields=self.snapshot.fields, settings=self.settings)


def read(
    content, pack=RECEIVABLES, *, country="BR", as_of=AS_OF, after=None, settings=None, **said
):
    """`after` is the partner's last, published reading. `said` is what a person ruled."""
    book, rules = book_of(content), rules_of(load_pack(pack))
    layouts = [after.summary.layout] if after else []
    draft = read_table(book, rules, Background(country, as_of, None, layouts, Rulings(**said)))
    if draft is None:
        return None
    _check_the_account(book, draft)
    parts = [Part("file", 1, draft.summary, draft.rows)]
    assembled = assemble(parts, rules.schema)
    chosen = settings_from(rules.schema.settings, settings or {})
    previous = after.snapshot if after and rules.schema.dated else None
    faults = find_faults(assembled, rules, previous=previous, settings=chosen)
    skipped = {unpack(place)[1]: reason for place, reason in draft.skipped.rows()}
    return Read(draft.summary, assembled.snapshot, problems_of(parts, faults), skipped, chosen)


def _check_the_account(book, draft):
    """Every row of every file that a test reads is a record or is skipped, exactly once."""
    told = sorted(unpack(place)[:2] for place in (*set(draft.rows[AT]), *draft.skipped[AT]))
    rows = [(at, n + 1) for at, sheet in enumerate(book.sheets) for n in range(len(sheet.cells))]
    assert told == rows
