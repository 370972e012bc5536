"""Reading one file into checked records, keeping nothing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from tallyport.adapters.lazy_gazetteer import LazyGazetteer
from tallyport.adapters.pack_loader import find_pack, load_pack, require_reader
from tallyport.adapters.readers.archive import is_archive, members
from tallyport.adapters.readers.pool import Readers
from tallyport.core.draft import Draft, Values
from tallyport.core.errors import UsageError
from tallyport.core.evidence import Evidence
from tallyport.core.pack import Pack, Part, Sender
from tallyport.core.pages import group_pages
from tallyport.core.problems import Problem, RefusedError
from tallyport.core.senders import parse_country
from tallyport.core.verdict import judge


@dataclass(frozen=True, slots=True)
class Record:
    files: tuple[str, ...]
    values: Values
    evidence: dict[str, list[Evidence]]
    proofs: dict[str, list[str]]
    problems: list[Problem]

    @property
    def passed(self) -> bool:
        """Whether it would be published with nobody asked."""
        return not self.problems


def extract(
    path: str | PathLike[str],
    pack: str | Path = "tours",
    *,
    country: str | None = None,
    partner: str = "",
) -> list[Record]:
    """The records in a document, or in a ZIP of documents, in the order printed.

    Raises RefusedError for a file that cannot be taken, and UsageError for a wrong call.
    """
    rules = load_pack(find_pack(pack))
    require_reader(rules)
    sender = Sender(partner, parse_country(country) if country else None, datetime.now(UTC).date())
    if not Path(path).is_file():
        raise UsageError(f"There is no file at {path}.")
    with TemporaryDirectory(prefix="tallyport-") as scratch, Readers() as readers:
        parts = [
            Part(name, readers.read(file), partial(readers.reread, file))
            for name, file in _files(Path(path), scratch=Path(scratch))
        ]
        found = _drafts(parts, pack=rules, sender=sender)
    records = []
    for names, draft in found:
        traits = frozenset().union(*(other.traits for _, other in found if other is not draft))
        verdict = judge(draft, pack=rules, partner_traits=traits)
        checked = verdict.draft
        records.append(
            Record(names, checked.values, checked.evidence, checked.proofs, verdict.problems)
        )
    return records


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


def _drafts(
    parts: Sequence[Part], *, pack: Pack, sender: Sender
) -> list[tuple[tuple[str, ...], Draft]]:
    read = partial(pack.read, sender=sender, gazetteer=LazyGazetteer())
    documents: dict[tuple[int, ...], list[Draft]] = {
        (number,): read([part]) for number, part in enumerate(parts)
    }
    pages = {
        number: drafts[0]
        for (number,), drafts in documents.items()
        if parts[number].reading.is_page_image and len(drafts) == 1
    }
    for group in group_pages(list(pages), drafts=pages, pack=pack):
        if len(group) > 1:
            for number in group:
                del documents[number,]
            documents[tuple(group)] = read([parts[number] for number in group])
    return [
        (tuple(parts[number].name for number in numbers), draft)
        for numbers in sorted(documents, key=min)
        for draft in documents[numbers]
    ]
