"""The digest's section on lists that were published."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from tallyport.app.reports.digest.shapes import Line, Scope, Section
from tallyport.app.reports.row_changes import Reissue, list_packs, publications
from tallyport.app.store.models import LoggedEvent
from tallyport.app.wording.formats import number
from tallyport.app.wording.labels import label


def gist_of(reissue: Reissue) -> str:
    if not reissue.counts:
        return _("The first list")
    each = (f"{label(kind)}: {number(count)}" for kind, count in reissue.counts.items() if count)
    return " · ".join(each) or _("No row changed")


def _published(scope: Scope) -> QuerySet[LoggedEvent]:
    return scope.own(scope.fresh(publications(list_packs())), "edition__dataset")


def _lines(events: Iterable[LoggedEvent], scope: Scope) -> Iterator[Line]:
    for event in events:
        assert event.edition
        reissue, partner = Reissue(event.edition), event.edition.dataset.partner
        yield Line(reissue.name, partner.title, gist_of(reissue), f"/lists/{event.edition_id}/")


LIST_CHANGES = Section(
    "lists",
    gettext_lazy("New lists"),
    lambda n: ngettext("%(n)s new list", "%(n)s new lists", n) % {"n": n},
    "/lists/",
    _published,
    "edition__dataset__partner",
    _lines,
)
