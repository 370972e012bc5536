"""The catalogue's part of the digest: what changed, and the posts that await a person."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from django.db.models import Case, QuerySet, When
from django.utils.translation import gettext_lazy, ngettext

from tallyport.app.features.catalogue.change_words import particulars_of
from tallyport.app.features.catalogue.offers import PACK
from tallyport.app.features.catalogue.posts.kinds import Kind
from tallyport.app.features.catalogue.posts.waiting import one_an_occasion, waiting_posts
from tallyport.app.reports.digest.shapes import Line, Scope, Section
from tallyport.app.reports.rows import name_of
from tallyport.app.store.confirming import awaiting_reconfirmation
from tallyport.app.store.models import Change, Post, Record, Version
from tallyport.app.wording.labels import label
from tallyport.core.access import Right
from tallyport.core.changes import Cause, ChangeKind
from tallyport.core.states import VersionState

_TONES: dict[str, str] = {
    ChangeKind.NEW: "good",
    ChangeKind.RETURNED: "good",
    ChangeKind.PRICE_DOWN: "good",
    ChangeKind.PRICE_UP: "warn",
    ChangeKind.SOLD_OUT: "warn",
    ChangeKind.WITHDRAWN: "bad",
}


def _changes(scope: Scope) -> QuerySet[Change]:
    """New records last, so that a large import does not push a price change off the list."""
    changes = scope.own(scope.fresh(Change.objects.all()), "record")
    whole = changes.select_related("record__partner", "version__document__first_file__delivery")
    order = Case(When(kind=ChangeKind.NEW, then=1), default=0)
    return whole.defer("version__draft", "version__evidence").order_by(order, "id")


def _change_lines(changes: Iterable[Change], scope: Scope) -> Iterator[Line]:
    for change in changes:
        record, (title, rest) = change.record, _named(change.version)
        yield Line(
            title,
            record.partner.title,
            particulars_of(change) or rest,
            f"/tours/{record.pk}/" if record.pack == PACK else CHANGES.path,
            label(change.kind),
            _TONES.get(change.kind, ""),
        )


def _named(version: Version) -> tuple[str, str]:
    """One wording is stored for all readers, so it holds nothing personal."""
    name = name_of(version, personal=False)
    return (
        (name["title"], name["detail"])
        if name["title"]
        else (name["detail"] or Record(pk=version.record_id).ref, "")
    )


def _unconfirmed(scope: Scope) -> QuerySet[Record]:
    records = scope.own(awaiting_reconfirmation(scope.now)).order_by("confirm_by", "id")
    up = records.filter(published__state=VersionState.PUBLISHED)
    return up.select_related("partner", "published__document__first_file__delivery")


def _unconfirmed_lines(records: Iterable[Record], scope: Scope) -> Iterator[Line]:
    for record in records:
        assert record.published
        title, rest = _named(record.published)
        yield Line(title, record.partner.title, rest, f"/tours/{record.pk}/")


def _posts(scope: Scope) -> QuerySet[Post]:
    posts = one_an_occasion(scope.own(waiting_posts(), "listing__record"))
    return posts.select_related("listing__record__partner")


def _post_lines(posts: Iterable[Post], scope: Scope) -> Iterator[Line]:
    for post in posts:
        gist = " · ".join(filter(None, (post.values["date"], post.values["price"])))
        partner = post.listing.record.partner.title
        yield Line(post.title, partner, gist, f"/posts/{post.pk}/", Kind(post.kind).words, "info")


CHANGES = Section(
    "changes",
    gettext_lazy("Changes"),
    lambda n: ngettext("%(n)s change", "%(n)s changes", n) % {"n": n},
    "/changes/",
    lambda scope: _changes(scope).exclude(cause=Cause.CORRECTION),
    "record__partner",
    _change_lines,
)
CORRECTIONS = Section(
    "corrections",
    gettext_lazy("Corrections"),
    lambda n: ngettext("%(n)s correction", "%(n)s corrections", n) % {"n": n},
    "/changes/",
    lambda scope: _changes(scope).filter(cause=Cause.CORRECTION),
    "record__partner",
    _change_lines,
    note=gettext_lazy("These had been misread. The partner changed nothing."),
)
UNCONFIRMED = Section(
    "unconfirmed",
    gettext_lazy("Undated tours to confirm"),
    lambda n: ngettext("%(n)s tour to confirm", "%(n)s tours to confirm", n) % {"n": n},
    "/review/",
    _unconfirmed,
    "partner",
    _unconfirmed_lines,
    Right.REVIEW,
)
POSTS = Section(
    "posts",
    gettext_lazy("Posts waiting for approval"),
    lambda n: ngettext("%(n)s post to approve", "%(n)s posts to approve", n) % {"n": n},
    "/posts/",
    _posts,
    "listing__record__partner",
    _post_lines,
    Right.REVIEW,
)
