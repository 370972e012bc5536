"""Reading one file into checked records, keeping nothing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime
from os import PathLike, environ
from pathlib import Path
from tempfile import TemporaryDirectory

from tallyport.adapters.layout_files import holds_designs, read_designs, read_layout
from tallyport.adapters.models import models_from
from tallyport.adapters.pack_loader import find_pack, load_pack
from tallyport.adapters.readers.archive import is_archive, members
from tallyport.adapters.readers.formats import TABLE_FORMATS, identify
from tallyport.adapters.readers.printed import printed_tables
from tallyport.adapters.readers.sharing import Sharing
from tallyport.core.asking import ModelKind, Models
from tallyport.core.errors import UsageError
from tallyport.core.layouts import TableLayout
from tallyport.core.pack import Sender
from tallyport.core.problems import RefusedError
from tallyport.core.schema import Schema
from tallyport.core.senders import parse_country
from tallyport.core.typed_input import parse_date
from tallyport.documents.learning import Design
from tallyport.library.documents import document_records
from tallyport.library.records import Record

# A script that calls in a loop would otherwise load the models again for each file.
_LINGER_SECONDS = 10
_sharing = Sharing()


def extract(
    path: str | PathLike[str],
    pack: str | Path = "tours",
    *,
    country: str | None = None,
    partner: str = "",
    layout: str | PathLike[str] | Design | Sequence[Design] | None = None,
    as_of: date | str | None = None,
    models: Models | bool = True,
    always: bool = False,
) -> list[Record]:
    """The records in a document or a spreadsheet, or in a ZIP of them, in the order printed.

    The models that the environment sets read the documents that rules could not pass or, with
    `always`, every one. `models` may be False, or others to use in their place.

    Raises RefusedError for a file that cannot be taken, UsageError for a wrong call, and
    ModelError when models fail on a document that no rules can read.
    """
    rules = load_pack(find_pack(pack))
    asked = _models(models)
    if always and not asked:
        raise UsageError(
            "always needs a model. Set TALLYPORT_TEXT_MODEL or TALLYPORT_VISION_MODEL."
        )
    sender = Sender(partner, parse_country(country) if country else None, datetime.now(UTC).date())
    if rules.schema.reads == "documents" and as_of:
        raise UsageError(f'as_of is for tables, which "{rules.name}" does not read.')
    layouts, designs = _layouts(layout, rules.schema)
    if isinstance(as_of, datetime):
        as_of = as_of.date()
    day = None if as_of is None else parse_date(str(as_of), where="as_of")
    if not Path(path).is_file():
        raise UsageError(f"There is no file at {path}.")
    with (
        TemporaryDirectory(prefix="tallyport-") as scratch,
        _sharing.use(linger=_LINGER_SECONDS) as readers,
    ):
        documents: list[tuple[str, Path]] = []
        books = []
        for name, file in _files(Path(path), scratch=Path(scratch)):
            if identify(file, reads=rules.schema.reads) in TABLE_FORMATS:
                books.append((name, readers.read_book(file)))
            elif rules.schema.reads == "both" and (book := printed_tables(file, rules, readers)):
                books.append((name, book))
            else:
                documents.append((name, file))
        records = document_records(
            documents,
            pack=rules,
            sender=sender,
            readers=readers,
            models=asked,
            always=always,
            designs=designs,
        )
    if books:
        # On demand: documents need none of the table engine.
        from tallyport.library.tables import table_records

        records += table_records(
            books, pack=rules, country=sender.country, as_of=day, layouts=layouts
        )
    return records


def _layouts(
    given: str | PathLike[str] | Design | Sequence[Design] | None, schema: Schema
) -> tuple[list[TableLayout], list[Design]]:
    if not given:
        return [], []
    if isinstance(given, str | PathLike):
        if schema.reads != "documents" and not holds_designs(Path(given)):
            table = read_layout(Path(given))
            table.require_fit(schema)
            return [table], []
        given = read_designs(Path(given))
    designs = [given] if isinstance(given, Design) else list(given)
    if other := next((one.pack for one in designs if one.pack != schema.name), None):
        raise UsageError(f'The layout is for the pack "{other}", not "{schema.name}".')
    return [], designs


def _models(given: Models | bool) -> Models | None:
    models = models_from(environ) if given is True else given
    return models if models and any(map(models.model, ModelKind)) else None


def _files(path: Path, *, scratch: Path) -> Iterator[tuple[str, Path]]:
    if not is_archive(path):
        yield path.name, path
        return
    for number, member in enumerate(members(path)):
        if member.refusal:
            raise RefusedError(member.refusal.code, f"{member.name}: {member.refusal}")
        copy = scratch / str(number)
        copy.write_bytes(member.content)
        yield member.name, copy
