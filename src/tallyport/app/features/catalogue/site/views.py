"""The list of tours, and a tour's page."""

from __future__ import annotations

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tallyport.app.features.catalogue.site import cards, choices, structured
from tallyport.app.features.catalogue.site.choices import Choice
from tallyport.app.features.catalogue.site.query import TAGS, Query
from tallyport.app.features.catalogue.site.serving import Visit, for_visitors
from tallyport.app.features.catalogue.site.shelf import Entry, Shelf, offers_of
from tallyport.app.store.models import Listing

_PAGE_SIZE, _SIMILAR = 24, 3


@for_visitors()
def tours(visit: Visit) -> HttpResponse:
    query = Query(visit.request.GET, visit.shelf(), visit.agency)
    pages = Paginator(query.in_order(), _PAGE_SIZE)
    if query.page > pages.num_pages:
        return visit.nothing()
    page, given = pages.page(query.page), query.given
    offers, chosen = offers_of(list(page)), choices.chosen(query)
    # One destination or category is a page worth finding; their mixtures are without end.
    is_landing = len(given) == 1 and bool(given.keys() & {"to", "category"}) and bool(offers)

    def link(number: int) -> str:
        return query.link(page=number > 1 and number)

    numbers = pages.get_elided_page_range(page.number, on_each_side=1, on_ends=1)
    context = {
        "heading": chosen[0].name if is_landing else "",
        "canonical": visit.address + link(page.number),
        "unlisted": bool(given) and not is_landing,
        "structured": structured.of_list(offers, visit),
        "preview": next((offer["photo"] for offer in offers if offer["photo"]), None),
        "cards": [cards.card(offer, visit.agency) for offer in offers],
        "count": pages.count,
        "is_bare": not query.shelf.entries,
        "is_front": not given and page.number == 1,
        "given": given,
        "kept_by_search": _kept(given, "category", "days", "min", "max", "sort"),
        "kept_by_price": _kept(given, "q", *TAGS, "sort"),
        "currency": query.currency,
        "not_compared": query.not_compared(),
        "destinations": choices.destinations(query),
        "filters": choices.filters(query),
        "chosen": chosen,
        "orders": choices.orders(query),
        "previous": page.has_previous() and link(page.number - 1),
        "next": page.has_next() and link(page.number + 1),
        "pages": [
            Choice(str(n), link(n) if isinstance(n, int) else "", n == page.number) for n in numbers
        ],
    }
    return visit.show("tours", context)


@for_visitors()
def tour(visit: Visit, record_id: str) -> HttpResponse:
    record = int(record_id)
    shelf = visit.shelf(first=record)
    entry = shelf.entries.get(record)
    offers = offers_of([record, *_similar(entry, shelf)]) if entry else []
    if not (entry and offers and offers[0]["path"] == entry.path):
        was_out = Listing.objects.filter(record=record, missing_rate="").exclude(changed_at=None)
        return visit.nothing(status=410 if not entry and was_out.exists() else 404)
    if visit.request.path != entry.path:
        return redirect(entry.path, permanent=True)
    offer, address, trail = offers[0], visit.address + entry.path, _trail(entry, shelf, visit)
    context = {
        **cards.card(offer, visit.agency),
        **cards.particulars(offer, visit.agency, address),
        "canonical": address,
        "summary": cards.summary(offer),
        "preview": offer["photo"],
        "structured": structured.of_tour(offer, trail, visit),
        "trail": trail,
        "similar": [cards.card(other, visit.agency) for other in offers[1:]],
    }
    return visit.show("tour", context)


@for_visitors()
def nowhere(visit: Visit) -> HttpResponse:
    return visit.nothing()


def _kept(given: dict[str, str], *keys: str) -> list[tuple[str, str]]:
    return [(key, given[key]) for key in keys if key in given]


def _trail(entry: Entry, shelf: Shelf, visit: Visit) -> list[Choice]:
    """Down to the country, as far as the tour is in only one."""
    everything = Query({}, shelf, visit.agency)
    trail = [Choice(_("All tours"), everything.link())]
    for depth in (0, 1):
        paths = [path for path in entry.tags["to"] if path.count("/") == depth]
        if len(paths) == 1:
            trail.append(
                Choice(choices.name_of("to", paths[0], shelf), everything.link(to=paths[0]))
            )
    return trail


def _similar(entry: Entry, shelf: Shelf) -> list[int]:
    """Those that can be booked, nearest first."""
    found: list[int] = []
    for path in sorted(entry.tags["to"], key=lambda path: -path.count("/")):
        others = shelf.having("to", path) - {entry.record, *found}
        found += [pk for pk in sorted(others, reverse=True) if shelf.entries[pk].price_each]
        if len(found) >= _SIMILAR:
            break
    return found[:_SIMILAR]
