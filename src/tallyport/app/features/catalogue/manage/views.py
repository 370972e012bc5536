"""The settings of the website and of each partner's markup, and a tour's photo."""

from __future__ import annotations

from decimal import Decimal

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from tallyport.app.features.catalogue import presenting, wording
from tallyport.app.features.catalogue.agency import load_agency
from tallyport.app.features.catalogue.manage.forms import (
    PICTURES,
    RatesForm,
    TermsForm,
    WebsiteForm,
)
from tallyport.app.features.catalogue.offers import PACK, outdated, update_offers
from tallyport.app.features.catalogue.site.cards import card
from tallyport.app.features.catalogue.site.shelf import keeper
from tallyport.app.features.catalogue.terms import markup_from, terms_by_partner
from tallyport.app.store.models import Listing, Partner, Record
from tallyport.app.web.manage.shared import full_address, managing, saved, sent, succeeds
from tallyport.app.web.pages import Request, get_visible, page
from tallyport.app.wording.formats import percent
from tallyport.core.access import Right
from tallyport.core.errors import UsageError
from tallyport.documents.currencies import home_currency
from tallyport.packs.tours.offers.markup import Markup

_PARTNERS_A_PAGE, _EXAMPLES = 100, 6


@managing("GET", "POST")
def website(request: Request) -> HttpResponse:
    agency, stored = load_agency(), presenting.the_website().settings
    in_use = {
        *keeper.shelf().currencies,
        *Listing.objects.exclude(missing_rate="").values_list("missing_rate", flat=True),
        *(terms.markup.currency for terms in terms_by_partner(agency).values()),
    } - {""}
    data = sent(request, "website")
    form = WebsiteForm(data, request.FILES if data else None, agency=agency, stored=stored)
    rates = RatesForm(sent(request, "rates"), agency=agency, in_use=in_use, stored=stored)

    def save() -> None:
        given = form.cleaned_data
        logo = {"logo": given["logo"], "keep_logo": not given["drop_logo"]}
        presenting.change_website(form.settings(), **logo, seen=given["seen"], work=request.work)

    def save_rates() -> None:
        presenting.set_rates(rates.rates(), seen=rates.cleaned_data["seen"], work=request.work)

    if succeeds(form, save) or succeeds(rates, save_rates):
        return saved(request)
    address = full_address(request, "/catalogue/")
    context = {"form": form, "rates": rates, "agency": agency, "address": address}
    return render(request, "catalogue/manage/website.html", context)


@managing()
def markups(request: Request) -> HttpResponse:
    on_sale = Count("records", filter=Q(records__pack=PACK, records__published__state="published"))
    partners = Partner.objects.annotate(tours=on_sale).order_by("-tours", "slug")
    sheet = Paginator(partners, _PARTNERS_A_PAGE).get_page(request.GET.get("page"))
    terms = terms_by_partner(load_agency())
    rows = [(partner, _in_words(terms[partner.pk].markup)) for partner in sheet]
    return render(request, "catalogue/manage/markups.html", {"rows": rows, "sheet": sheet})


@managing("GET", "POST")
def markup(request: Request, partner_id: int) -> HttpResponse:
    partner = get_object_or_404(Partner, pk=partner_id)
    usual = load_agency().currency or home_currency(partner.country) or ""
    form = TermsForm(sent(request), stored=presenting.stored_terms(partner), usual_currency=usual)

    def save() -> None:
        names, seen = form.other_names(), form.cleaned_data["seen"]
        presenting.set_terms(partner, form.markup(), names=names, seen=seen, work=request.work)

    if succeeds(form, save):
        return saved(request)
    own = Listing.objects.filter(record__partner=partner).select_related("version")
    listed = own.exclude(fingerprint="", missing_rate="").order_by("-missing_rate", "-id")
    examples = [
        {"listing": one, "net": _net_price(one), "public": one.offer and wording.price(one.offer)}
        for one in listed[:_EXAMPLES]
    ]
    context = {"partner": partner, "form": form, "examples": examples}
    return render(request, "catalogue/manage/markup.html", context)


@page(Right.SEE)
def photo_panel(request: Request, record_id: int) -> HttpResponse:
    record = get_visible(request, Record.objects.filter(pack=PACK), pk=record_id)
    agency, now = load_agency(), request.work.clock()
    update_offers(outdated(agency, now=now) & {record.pk}, now=now)
    listing = Listing.objects.filter(record=record).first()
    offer = listing and listing.offer
    context = {
        "record": record,
        "listing": listing,
        "card": offer and card(offer, agency),
        "is_online": agency.is_online,
        "markup": _in_words(markup_from(presenting.stored_terms(record.partner))),
        "pictures": PICTURES,
    }
    return render(request, "catalogue/manage/photo.html", context)


@page(Right.REVIEW, "POST")
def change_photo(request: Request, record_id: int) -> HttpResponse:
    record = get_visible(request, Record.objects.filter(pack=PACK), pk=record_id)
    match request.POST.get("use"):
        case "crop":
            presenting.use_crop(record, work=request.work)
        case "none":
            presenting.use_no_photo(record, work=request.work)
        case _ if picture := request.FILES.get("photo"):
            presenting.upload_photo(record, picture, work=request.work)
        case _:
            raise UsageError(_("Choose a picture first."))
    messages.success(request, _("Saved."))
    return redirect("tour", record_id)


def _in_words(markup: Markup) -> str:
    if markup.fixed:
        amount = wording.amount(markup.fixed, markup.currency)
        return _("%(amount)s for each traveller") % {"amount": amount}
    places = max(0, -int(markup.percent.normalize().as_tuple().exponent))
    return percent(markup.percent / 100, places) if markup.percent else ""


def _net_price(listing: Listing) -> str:
    """That of the date which gives the public's lowest price."""
    tour = listing.version.data if listing.version else {}
    dates = listing.offer["departures"] if listing.offer else []
    bookable = {row["start"] for row in dates if not row["sold_out"]}
    prices = [
        row["price"]
        for row in tour["departures"]
        if row["start"] in bookable and not row["sold_out"]
    ]
    return wording.amount(min(prices, key=Decimal, default=tour["price_from"]), tour["currency"])
