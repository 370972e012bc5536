"""What a person does with a post, and with the templates."""

from __future__ import annotations

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from tallyport.app.actions.managing import require_manager, require_unchanged
from tallyport.app.features.catalogue.agency import load_agency
from tallyport.app.features.catalogue.offers import outdated, update_offers
from tallyport.app.features.catalogue.posts import templating
from tallyport.app.features.catalogue.posts.kinds import NETWORKS, tidy
from tallyport.app.features.catalogue.posts.rewording import Rewording, is_passing
from tallyport.app.features.catalogue.posts.standing import Standing, Truth, standing_of
from tallyport.app.features.catalogue.posts.writer import Writer, change
from tallyport.app.store.models import Post, PostTemplate
from tallyport.app.store.transitions import Work
from tallyport.app.wording.sentences import translate_sentence
from tallyport.core.access import Right
from tallyport.core.errors import UsageError

State = Post.State
LONGEST_TEXT = max(network.characters for network in NETWORKS.values())


def with_tours(posts: QuerySet[Post]) -> QuerySet[Post]:
    heavy = ("data", "draft", "evidence", "proofs")
    whole = posts.select_related("listing__record__published", "listing__record__partner")
    return whole.defer(*(f"listing__record__published__{name}" for name in heavy))


def as_of_now(post: Post, now: datetime) -> Post:
    """The tour may have changed a moment ago, or nothing may be running that would notice."""
    update_offers(outdated(load_agency(), now=now) & {post.listing.record_id}, now=now)
    stored = with_tours(Post.objects.filter(pk=post.pk))
    Writer(now).refresh(stored.get())
    return stored.get()


def edit(post: Post, text: str, *, revision: int, work: Work) -> None:
    """An approved post becomes a draft again."""
    post = _as_shown(post, revision, work)
    if (text := _usable(text)) != post.text:
        _store(post, text=text, edited_by=work.actor, state=State.DRAFT, accepted=[])


def approve(post: Post, text: str, *, revision: int, seen: list[str], work: Work) -> None:
    """`seen` are the keys of the flags in spite of which the person approves."""
    post, text = _as_shown(post, revision, work), _usable(text)
    standing = _open_standing(post, text)
    if excesses := NETWORKS[post.network].excesses(text):
        raise UsageError(excesses[0])
    if any(flag.key not in seen for flag in standing.flags):
        raise UsageError(_("Put right what is flagged, or tick that you have checked it."))
    _store(
        post,
        text=text,
        edited_by=work.actor if text != post.text else post.edited_by,
        values=standing.values,
        title=standing.values["title"],
        accepted=[flag.key for flag in standing.flags],
        **_decided(State.APPROVED, work),
    )


def rewrite(post: Post, *, revision: int, work: Work) -> None:
    """From the template and the tour as they are now, in place of whatever it said."""
    post, writer = _as_shown(post, revision, work), Writer(work.clock())
    _open_standing(post, post.text)
    fresh = {"state": State.DRAFT, "edited_by": "", "accepted": [], "drafted_on": writer.today}
    if post.wording:
        post.wording = writer.plain_wording(post)
    _store(post, **writer.written(post), **fresh)


def reword(post: Post, text: str, *, revision: int, work: Work) -> None:
    """By the text model. `text` is what stands on the person's page."""
    post = _as_shown(post, revision, work)
    _open_standing(post, post.text)
    if post.edited_by or post.state != State.DRAFT or tidy(text) != post.text:
        raise UsageError(_("Only a draft that nobody has edited is reworded."))
    turn = Rewording(post, Writer(work.clock()), work.clock)
    if is_passing(outcome := turn.ask(variation=revision + 1)):
        raise UsageError(translate_sentence(str(outcome)))
    if not turn.keep(outcome):
        raise _changed_meanwhile()


def discard(post: Post, *, revision: int, work: Work) -> None:
    _store(_as_shown(post, revision, work), **_decided(State.DISCARDED, work))


def discard_untouched(posts: QuerySet[Post], *, work: Work) -> None:
    """Those of them that nobody has edited or approved."""
    work.access.require(Right.REVIEW)
    posts = posts.filter(state=State.DRAFT, edited_by="")
    for partner_id in set(posts.values_list("listing__record__partner", flat=True)):
        work.access.require(Right.REVIEW, partner_id)
    posts.update(revision=F("revision") + 1, **_decided(State.DISCARDED, work))


def release(post: Post, *, work: Work) -> Post:
    """The post, if it may be copied at this moment."""
    work.access.require(Right.REVIEW, post.listing.record.partner_id)
    post = as_of_now(post, work.clock())
    if _open_standing(post, post.text).truth is Truth.OUT_OF_DATE:
        raise UsageError(_("The tour has changed. Check the post and approve it again."))
    if post.state != State.APPROVED:
        raise UsageError(_("Approve the post first."))
    return post


def save_template(slot: templating.Slot, text: str, *, seen: str, work: Work) -> None:
    require_manager(work.access)
    text = tidy(text)
    if mistake := next(templating.mistakes_in(text, slot), None):
        raise UsageError(mistake)
    with transaction.atomic():
        require_unchanged(templating.load_templates()[slot], seen=seen)
        if text == templating.built_in_templates()[slot]:
            PostTemplate.objects.filter(**slot._asdict()).delete()
        else:
            PostTemplate.objects.update_or_create(**slot._asdict(), defaults={"text": text})


def _as_shown(post: Post, revision: int, work: Work) -> Post:
    work.access.require(Right.REVIEW, post.listing.record.partner_id)
    post = as_of_now(post, work.clock())
    if post.revision != revision:
        raise _changed_meanwhile()
    return post


def _open_standing(post: Post, text: str) -> Standing:
    standing = standing_of(post, load_agency(), text=text)
    if standing.obstacle:
        raise UsageError(standing.obstacle)
    return standing


def _usable(text: str) -> str:
    if len(text) > LONGEST_TEXT or not (text := tidy(text)):
        raise UsageError(_("A post has from 1 to %(most)s characters.") % {"most": LONGEST_TEXT})
    return text


def _decided(state: str, work: Work) -> dict[str, Any]:
    return {"state": state, "decided_by": work.actor, "decided_at": work.clock()}


def _store(post: Post, **columns: Any) -> None:
    if not change(post, **columns):
        raise _changed_meanwhile()


def _changed_meanwhile() -> UsageError:
    return UsageError(_("The post or its tour has just changed. Look at it again."))
