"""A post's picture, made when it is first asked for. It never shows the flyer."""

from __future__ import annotations

import re

from django.core.files.storage import default_storage
from django.utils import translation
from django.utils.translation import gettext as _

from tallyport.app.actions.managing import fingerprint
from tallyport.app.features.catalogue import wording
from tallyport.app.features.catalogue.agency import Agency
from tallyport.app.features.catalogue.posts.drawing import Card, draw
from tallyport.app.features.catalogue.posts.kinds import NETWORKS, Kind
from tallyport.app.features.catalogue.posts.lettering import can_draw, drawable
from tallyport.app.features.catalogue.posts.occasions import bookable
from tallyport.app.features.catalogue.posts.placeholders import Values
from tallyport.app.store.blobs import content_of, derived_once
from tallyport.app.store.models import Post
from tallyport.core.plain import Json

_DESIGN = 1
"""Raise it when the drawing changes, so that stored pictures are made again."""
_COLOURS = {
    "teal": "#0b7068",
    "blue": "#1560b8",
    "green": "#2c7434",
    "orange": "#bd4c0c",
    "red": "#b92338",
    "purple": "#6b3fb0",
}
"""As in the public catalogue's style sheet."""


def picture_of(post: Post, values: Values, agency: Agency) -> bytes:
    """A JPEG. `values` are the present ones of a post whose occasion holds."""
    with translation.override(post.language):
        card = _card(post, values, agency)
    photo, logo = (_if_stored(name) for name in (post.listing.photo, agency.logo))
    return derived_once(
        f"posts/{fingerprint([_DESIGN, card, photo, logo])}.jpg",
        lambda: draw(
            card,
            photo=content_of(photo) if photo else None,
            logo=content_of(logo) if logo else None,
        ),
    )


def _if_stored(name: str) -> str:
    return name if name and default_storage.exists(name) else ""


def _card(post: Post, values: Values, agency: Agency) -> Card:
    offer: Json = post.listing.offer or {}
    departure = bookable(offer).get(post.facts.get("start") or "")
    price = departure["price"] if departure else offer["price_from"]
    lead = [
        values["old_price"] and _("Was %(amount)s") % {"amount": values["old_price"]},
        "" if departure else _("Now from") if values["old_price"] else _("Starting at"),
    ]
    codes = {offer["currency"], *(fee["currency"] for fee in offer["fees"])}
    is_legible = any(map(str.isalpha, drawable(values["title"])))
    return Card(
        size=NETWORKS[post.network].picture,
        colour=_COLOURS.get(agency.colour, _COLOURS["teal"]),
        agency=agency.name,
        label=Kind(post.kind).words,
        title=values["title"] if is_legible else values["places"],
        facts=" · ".join(filter(None, (values["date"], values["length"]))),
        lead=_spelt(" · ".join(filter(None, lead)), codes),
        amount=_spelt(wording.amount(price, offer["currency"]), codes),
        basis=values["basis"],
        fees=_spelt(values["fees"], codes),
        fees_in_short=_("Plus compulsory fees, as listed in the post"),
    )


def _spelt(text: str, codes: set[str]) -> str:
    """With a currency's code in place of a sign that the font lacks, such as the peso's."""
    for code in sorted(codes):
        with translation.override("en"):
            sign = re.sub(r"[\d\s]", "", wording.amount("1", code))
        if not all(map(can_draw, sign)):
            text = re.sub(rf"{re.escape(sign)}\s?", f"{code}\xa0", text)
    return text
