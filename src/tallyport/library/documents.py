"""The records of documents, some of which may be pages of one another."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from tallyport.adapters.lazy_gazetteer import LazyGazetteer
from tallyport.adapters.readers.pool import Readers
from tallyport.core.asking import ModelError, ModelKind, Models
from tallyport.core.draft import Draft
from tallyport.core.pack import Pack, Part, Sender
from tallyport.core.pages import group_pages
from tallyport.core.problems import Kind, Problem
from tallyport.core.verdict import judge, needs_a_second_reader
from tallyport.documents.learning import Design, read_document
from tallyport.library.records import Record


@dataclass(slots=True)
class _Document:
    parts: list[Part]
    drafts: list[Draft]
    warnings: list[Problem] = field(default_factory=list)


def document_records(
    files: Sequence[tuple[str, Path]],
    *,
    pack: Pack,
    sender: Sender,
    readers: Readers,
    models: Models | None = None,
    always: bool = False,
    designs: Sequence[Design] = (),
) -> list[Record]:
    """`models` read the documents that rules could not pass or, with `always`, every one.

    When they fail, the rules' records stand, with a warning. Where neither rules nor a layout
    read the document, ModelError is raised.
    """
    parts = [
        Part(
            name,
            readers.read(file),
            partial(readers.reread, file),
            partial(readers.draw_for_model, file),
        )
        for name, file in files
    ]
    if not (models and any(map(models.model, ModelKind))):
        return _records(_documents(parts, read_document, pack, sender, designs), pack)
    # On demand, here and below: with no model set, none of this is loaded.
    from tallyport.documents.claims.first_reading import read_before_a_model

    documents = _documents(parts, read_before_a_model, pack, sender, designs)
    shown = [one for one in documents if always or needs_a_second_reader(one.drafts, pack)]
    _consult(shown, pack=pack, sender=sender, models=models)
    return _records(documents, pack)


def _records(documents: Sequence[_Document], pack: Pack) -> list[Record]:
    seen = Counter(name for one in documents for draft in one.drafts for name in draft.traits)

    def record(draft: Draft, document: _Document) -> Record:
        traits = frozenset(seen - Counter(draft.traits))
        verdict = judge(draft, pack=pack, partner_traits=traits)
        checked = verdict.draft
        return Record(
            tuple(part.name for part in document.parts),
            checked.values,
            checked.evidence,
            checked.proofs,
            verdict.problems,
            list(document.warnings),
            candidates=checked.candidates,
        )

    return [record(draft, document) for document in documents for draft in document.drafts]


def _consult(documents: Sequence[_Document], *, pack: Pack, sender: Sender, models: Models) -> None:
    from concurrent.futures import ThreadPoolExecutor

    from tallyport.documents.claims.second_reading import read_again

    read = partial(read_again, pack=pack, sender=sender, gazetteer=LazyGazetteer(), models=models)
    threads = ThreadPoolExecutor(4)
    try:
        readings = [threads.submit(read, one.parts, one.drafts) for one in documents]
        for one, reading in zip(documents, readings, strict=True):
            try:
                one.drafts = reading.result().drafts
            except ModelError as error:
                if not (pack.has_reading_rules or one.drafts):
                    raise
                one.warnings.append(Problem("model_failed", None, str(error), Kind.WARNING))
    finally:
        threads.shutdown(cancel_futures=True)


def _documents(
    parts: Sequence[Part],
    reader: Callable[..., list[Draft]],
    pack: Pack,
    sender: Sender,
    designs: Sequence[Design],
) -> list[_Document]:
    read = partial(reader, pack=pack, sender=sender, gazetteer=LazyGazetteer(), designs=designs)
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
        _Document([parts[number] for number in numbers], documents[numbers])
        for numbers in sorted(documents, key=min)
    ]
