"""The records of documents, some of which may be pages of one another."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from tallyport.adapters.lazy_gazetteer import LazyGazetteer
from tallyport.adapters.readers.pool import Readers
from tallyport.core.draft import Draft
from tallyport.core.pack import Pack, Part, Sender
from tallyport.core.pages import group_pages
from tallyport.core.verdict import judge
from tallyport.library.records import Record


def document_records(
    files: Sequence[tuple[str, Path]], *, pack: Pack, sender: Sender, readers: Readers
) -> list[Record]:
    parts = [Part(name, readers.read(file), partial(readers.reread, file)) for name, file in files]
    found = _drafts(parts, pack=pack, sender=sender)
    records = []
    for names, draft in found:
        traits = frozenset().union(*(other.traits for _, other in found if other is not draft))
        verdict = judge(draft, pack=pack, partner_traits=traits)
        checked = verdict.draft
        records.append(
            Record(names, checked.values, checked.evidence, checked.proofs, verdict.problems)
        )
    return records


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
