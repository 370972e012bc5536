"""How a post stands against its tour as that is now."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum, auto

from django.utils.translation import gettext as _

from tallyport.app.features.catalogue.agency import Agency
from tallyport.app.features.catalogue.posts.figures import figures_in, unfounded
from tallyport.app.features.catalogue.posts.kinds import LINK, NETWORKS
from tallyport.app.features.catalogue.posts.occasions import still_holds
from tallyport.app.features.catalogue.posts.placeholders import Values, values_for
from tallyport.app.store.models import Post
from tallyport.core.plain import Json
from tallyport.core.states import VersionState

_ON_THE_PICTURE = ("title", "price", "fees", "date")


class Truth(StrEnum):
    CURRENT = auto()
    OUT_OF_DATE = auto()
    """The tour changed after a person edited or approved the text."""
    UNCONFIRMED = auto()
    OVER = auto()
    """The tour is up, but the price or the date that the post announces is gone."""
    DOWN = auto()


@dataclass(frozen=True, slots=True)
class Flag:
    key: str
    """The same in every language."""
    words: str


@dataclass(frozen=True, slots=True)
class Standing:
    truth: Truth
    values: Values = field(default_factory=dict)
    """Empty if the post has nothing left to announce."""
    changed: list[tuple[str, str]] = field(default_factory=list)
    """Each value as it was and as it is."""
    flags: list[Flag] = field(default_factory=list)
    """A person may approve in spite of these."""

    @property
    def obstacle(self) -> str:
        """Why the post can be neither approved nor copied, whatever its text."""
        return {
            Truth.DOWN: _("This tour is no longer on offer, so the post cannot be used."),
            Truth.OVER: _("The price or the date that this post announces is no longer on offer."),
            Truth.UNCONFIRMED: _("This tour is being confirmed. The post can be used after that."),
        }.get(self.truth, "")


def standing_of(post: Post, agency: Agency, *, text: str | None = None) -> Standing:
    """`text` is one that is being typed in place of the stored one."""
    listing, text = post.listing, post.text if text is None else text
    offer, published = listing.offer, listing.record.published
    if not (offer and published and published.state == VersionState.PUBLISHED):
        return Standing(Truth.DOWN)
    if not still_holds(post.kind, post.facts, offer):
        return Standing(Truth.OVER)
    values = values_for(offer, post.facts, agency=agency, language=post.language)
    changed = [
        (old, values[name])
        for name, old in post.values.items()
        if old != values[name] and (name in _ON_THE_PICTURE or (old and old in text))
    ]
    flags = _flags(text, offer, values, network=post.network)
    is_newly_flagged = any(flag.key not in post.accepted for flag in flags)
    is_approved = post.state == Post.State.APPROVED
    is_as_approved, truth = is_approved and text == post.text, Truth.CURRENT
    if offer["is_being_confirmed"] or listing.version_id != published.pk:
        truth = Truth.UNCONFIRMED
    elif (changed and (is_approved or post.edited_by)) or (is_as_approved and is_newly_flagged):
        truth = Truth.OUT_OF_DATE
    return Standing(truth, values, changed, flags)


def _flags(text: str, offer: Json, values: Values, *, network: str) -> list[Flag]:
    flags = [
        Flag(figure, _("“%(figure)s” matches nothing in this tour's offer.") % {"figure": figure})
        for figure in unfounded(text, offer, given=list(values.values()))
    ]
    if any(figure.is_money for figure in figures_in(text.replace(values["title"], ""))):
        said = text.casefold()
        lacks = {
            "fees": _("The compulsory fees are missing: %(words)s"),
            "basis": _("The price does not say whom it is for: %(words)s"),
        }
        flags += [
            Flag(f"{name} {values[name]}", sentence % {"words": values[name]})
            for name, sentence in lacks.items()
            if values[name].casefold() not in said
        ]
    if not NETWORKS[network].has_links and LINK.search(text):
        words = _("A link cannot be opened from a post on %(network)s.")
        flags.append(Flag("link", words % {"network": NETWORKS[network].name}))
    return flags
