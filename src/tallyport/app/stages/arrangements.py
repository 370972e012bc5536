"""Page images that a person put together, put in order or set apart."""

from __future__ import annotations

from collections.abc import Sequence

from django.db.models import Exists, OuterRef

from tallyport.app.store.models import File, Ruling, RulingKind
from tallyport.app.store.rulings import add_ruling
from tallyport.app.store.transitions import Work


def is_arranged() -> Exists:
    """A condition on files. The pack has no say in where these belong."""
    return Exists(Ruling.objects.filter(file=OuterRef("pk"), kind=RulingKind.PAGES))


def arrangement_of(file_id: int) -> list[int]:
    """The files of its document, in order; empty if no person has said."""
    ruling = Ruling.objects.filter(file=file_id, kind=RulingKind.PAGES).last()
    return list(ruling.content["files"]) if ruling else []


def keep_arrangement(files: Sequence[File], *, work: Work) -> None:
    content = {"files": [file.pk for file in files]}
    for file in files:
        add_ruling(file, RulingKind.PAGES, content, reason="", work=work)
