"""The catalogue's part of the digest: what changed, and the posts that await a person."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from django.db.models import Case, QuerySet, When
from django.utils.translation import gettext_lazy, ngettext

from tallyport.app.features.catalogue.change_words import particulars_of
from tallyport.app.features.catalogue.posts.kinds import Kind
from tallyport.app.features.catalogue.posts.waiting import one_an_occasion, waiting_posts
from tallyport.app.reports.digest.shapes import Line, Scope, Section
from tallyport.app.reports.rows import summary
from tallyport.app.store.models import Change, Post
from tallyport.app.web.labels import label
from tallyport.core.access import Right
from tallyport.core.changes import Cause, ChangeKind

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
        record, title = change.record, change.version.data.get("title")
        yield Line(
            title if isinstance(title, str) else summary(change.version),
            record.partner.title,
            particulars_of(change),
            f"/tours/{record.pk}/" if record.pack == "tours" else CHANGES.path,
            label(change.kind),
            _TONES.get(change.kind, ""),
        )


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
