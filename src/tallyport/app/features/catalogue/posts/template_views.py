"""Settings: the templates of posts, with a preview that follows the typing."""

from __future__ import annotations

from decimal import Decimal
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tallyport.app.actions.managing import fingerprint
from tallyport.app.features.catalogue.agency import load_agency
from tallyport.app.features.catalogue.posts import templating
from tallyport.app.features.catalogue.posts.decisions import save_template
from tallyport.app.features.catalogue.posts.kinds import NETWORKS, Kind, length_of, tidy
from tallyport.app.features.catalogue.posts.occasions import bookable
from tallyport.app.features.catalogue.posts.placeholders import MEANINGS, values_for
from tallyport.app.features.catalogue.posts.templating import Slot
from tallyport.app.features.catalogue.posts.words import WORDS
from tallyport.app.store.models import Listing
from tallyport.app.web.manage.shared import managing
from tallyport.app.web.pages import Request
from tallyport.core.errors import UsageError
from tallyport.core.problems import RefusedError


@managing("GET", "POST")
def template(request: Request) -> HttpResponse:
    slot, refusal = _slot(request), ""
    text = stored = templating.load_templates()[slot]
    built_in = templating.built_in_templates()[slot]
    if request.method == "POST":
        text = built_in if "reset" in request.POST else tidy(request.POST.get("text", ""))
        try:
            save_template(slot, text, seen=request.POST.get("seen", ""), work=request.work)
        except (UsageError, RefusedError) as error:
            refusal = str(error)
        else:
            messages.success(request, _("Saved. Drafts that nobody has edited will follow it."))
            return redirect(request.get_full_path())
    facts = _previewed(text, slot) | {
        "text": text,
        "seen": fingerprint(stored),
        "refusal": refusal,
        "is_own": stored != built_in,
        "kinds": list(reversed(Kind)),
        "networks": NETWORKS,
        "languages": settings.LANGUAGES,
        "language_in_use": load_agency().language,
        "meanings": MEANINGS,
    }
    return render(request, "posts/template.html", facts)


@managing("POST")
def preview(request: Request) -> HttpResponse:
    facts = _previewed(tidy(request.POST.get("text", "")), _slot(request))
    return render(request, "posts/preview.html", facts)


def _slot(request: Request) -> Slot:
    usual = Slot(Kind.NEW, next(iter(NETWORKS)), load_agency().language)
    asked = Slot(*(request.GET.get(name) or str(value) for name, value in usual._asdict().items()))
    return asked if asked in templating.built_in_templates() else usual


def _previewed(text: str, slot: Slot) -> dict[str, Any]:
    network, mistakes = NETWORKS[slot.network], list(templating.mistakes_in(text, slot))
    facts: dict[str, Any] = {"slot": slot, "network": network, "mistakes": mistakes}
    if mistakes:
        return facts
    newest = Listing.objects.exclude(fingerprint="").order_by("-pk")[:20]
    offers = (one for one in newest.values_list("offer", flat=True) if one and one["price_from"])
    offer = next((one for one in offers if bookable(one) or slot.kind != Kind.DEPARTURE), None)
    offer = offer or WORDS["sample"]
    examples: dict[Kind, dict[str, Any]] = {
        Kind.NEW: {},
        Kind.PRICE_DROP: {"before": round(Decimal(offer["price_from"]) * Decimal("1.1"))},
        Kind.DEPARTURE: {"start": next(iter(bookable(offer)), "")},
    }
    agency = load_agency()
    values = values_for(offer, examples[Kind(slot.kind)], agency=agency, language=slot.language)
    filled = templating.fill(text, values)
    return facts | {"filled": filled, "length": length_of(filled)}
