"""The posts that await a person."""

from __future__ import annotations

from django.db.models import Case, Exists, OuterRef, QuerySet, When

from tallyport.app.features.catalogue.posts.kinds import Kind
from tallyport.app.store.models import Post
from tallyport.core.states import VersionState


def waiting_posts() -> QuerySet[Post]:
    is_up = {"listing__record__published__state": VersionState.PUBLISHED}
    return Post.objects.filter(state=Post.State.DRAFT, **is_up)


def one_an_occasion(posts: QuerySet[Post]) -> QuerySet[Post]:
    """One stands for its fellows for the other networks. The most pressing come first."""
    fellows = posts.filter(listing=OuterRef("listing"), occasion=OuterRef("occasion"))
    pressing = Case(*(When(kind=kind, then=rank) for rank, kind in enumerate(Kind)))
    firsts = posts.filter(~Exists(fellows.filter(pk__lt=OuterRef("pk"))))
    return firsts.order_by(pressing, "-drafted_on", "id")
