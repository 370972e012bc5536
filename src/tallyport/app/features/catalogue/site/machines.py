"""What programs fetch: the feed, the sitemap, robots.txt and pictures."""

from __future__ import annotations

from math import ceil
from xml.sax.saxutils import escape

from django.core.files.storage import default_storage
from django.core.paginator import InvalidPage, Paginator
from django.http import HttpResponse, JsonResponse

from tallyport.app.features.catalogue.offers import photo_path
from tallyport.app.features.catalogue.photos import small_name
from tallyport.app.features.catalogue.site.query import Query
from tallyport.app.features.catalogue.site.serving import Visit, for_visitors
from tallyport.app.features.catalogue.site.shelf import offers_of
from tallyport.app.store.blobs import content_of
from tallyport.app.store.models import Listing
from tallyport.core.states import VersionState

_FEED, _FEED_PAGE = "/catalogue/feed.json", 100
_SITEMAP, _SITEMAP_PAGE = "/catalogue/sitemap.xml", 50_000
_KEEP = {"Cache-Control": "public, max-age=86400"}


@for_visitors()
def feed(visit: Visit) -> HttpResponse:
    """By id, unless sorted, so that a new tour does not shift the pages."""
    query = Query(visit.request.GET, visit.shelf(), visit.agency)
    records = query.in_order() if "sort" in query.given else sorted(query.matching())
    pages, address = Paginator(records, _FEED_PAGE), visit.address
    offers = offers_of(list(pages.page(query.page))) if query.page <= pages.num_pages else []
    following = address + query.link(_FEED, page=query.page + 1)
    content = {
        "agency": visit.agency.name,
        "count": pages.count,
        "next": following if query.page < pages.num_pages else None,
        "tours": [
            offer
            | {"url": address + offer["path"], "photo": offer["photo"] and address + offer["photo"]}
            for offer in offers
        ],
    }
    return JsonResponse(content, headers={"Access-Control-Allow-Origin": "*"})


@for_visitors()
def sitemap(visit: Visit) -> HttpResponse:
    try:
        page = Paginator(_sitemap_rows(visit), _SITEMAP_PAGE).page(visit.request.GET.get("page", 1))
    except InvalidPage:
        return visit.nothing()
    rows = "".join(page)
    return HttpResponse(
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{rows}</urlset>\n',
        content_type="application/xml",
    )


@for_visitors(even_offline=True)
def robots(visit: Visit) -> HttpResponse:
    lines = ["User-agent: *", "Disallow: /"]
    if visit.agency.is_online:
        count = ceil(len(_sitemap_rows(visit)) / _SITEMAP_PAGE)
        maps = [_SITEMAP, *(f"{_SITEMAP}?page={number}" for number in range(2, count + 1))]
        lines[1:1] = ["Disallow: /catalogue/?*&", "Allow: /catalogue/", "Allow: /static/"]
        lines += [f"Sitemap: {visit.address}{path}" for path in maps]
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain; charset=utf-8")


@for_visitors(even_offline=True)
def photo(visit: Visit, record_id: str) -> HttpResponse:
    """Other destinations link to these, so they stay when the catalogue is switched off."""
    shown = Listing.objects.filter(record__published__state=VersionState.PUBLISHED)
    listings = shown.filter(record=int(record_id)).exclude(fingerprint="")
    name = listings.values_list("photo", flat=True).first()
    if not name or photo_path(int(record_id), name) != visit.request.path:
        return visit.nothing()
    is_small = visit.request.GET.get("size") == "small"
    return _picture(visit, small_name(name) if is_small else name, "image/jpeg")


@for_visitors(even_offline=True)
def logo(visit: Visit) -> HttpResponse:
    if visit.agency.logo_path != visit.request.path:
        return visit.nothing()
    return _picture(visit, visit.agency.logo, "image/png")


def _picture(visit: Visit, name: str, kind: str) -> HttpResponse:
    if not default_storage.exists(name):
        return visit.nothing()
    return HttpResponse(content_of(name), content_type=kind, headers=_KEEP)


def _sitemap_rows(visit: Visit) -> list[str]:
    shelf, address = visit.shelf(), escape(visit.address)
    everything = Query({}, shelf, visit.agency)
    landings = [
        everything.link(**{kind: value})
        for kind in ("to", "category")
        for value in sorted(shelf.tagged.get(kind, {}))
    ]
    rows = [f"<url><loc>{address}{path}</loc></url>\n" for path in (everything.link(), *landings)]
    for entry in map(shelf.entries.__getitem__, sorted(shelf.entries)):
        day = entry.changed_at.date()
        rows.append(f"<url><loc>{address}{entry.path}</loc><lastmod>{day}</lastmod></url>\n")
    return rows
