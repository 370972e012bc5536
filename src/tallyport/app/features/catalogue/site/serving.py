"""What the public views share."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.cache import get_conditional_response, set_response_etag
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tallyport.app.address import site_address
from tallyport.app.features.catalogue.agency import Agency, load_agency
from tallyport.app.features.catalogue.site.shelf import Shelf, current_shelf
from tallyport.app.web.pages import View, public


@dataclass(frozen=True, slots=True)
class Visit:
    request: HttpRequest
    agency: Agency
    now: datetime

    @property
    def address(self) -> str:
        return site_address(self.request.build_absolute_uri("/").rstrip("/"))

    @property
    def site_name(self) -> str:
        return self.agency.name or _("Tours")

    def shelf(self, first: int | None = None) -> Shelf:
        return current_shelf(self.agency, now=self.now, first=first)

    def show(self, template: str, context: dict[str, Any], *, status: int = 200) -> HttpResponse:
        """Made without the request, so that nothing of a signed-in person can get into it."""
        frame = {
            "agency": self.agency,
            "site_name": self.site_name,
            "address": self.address,
            "contacts": self.agency.enquiry_links(),
            "year": self.agency.today(self.now).year,
        }
        page = render_to_string(f"catalogue/site/{template}.html", frame | context)
        return HttpResponse(page, status=status)

    def nothing(self, *, status: int = 404) -> HttpResponse:
        return self.show("gone", {"is_gone": status == 410, "unlisted": True}, status=status)


def for_visitors(*, even_offline: bool = False) -> Callable[[Callable[..., HttpResponse]], View]:
    """In the agency's language. A cache may keep an answer, but must ask before each use."""

    def decorate(view: Callable[..., HttpResponse]) -> View:
        @require_safe
        @wraps(view)
        def served(request: HttpRequest, **parts: Any) -> HttpResponseBase:
            visit = Visit(request, load_agency(), timezone.now())
            with translation.override(visit.agency.language):
                is_open = even_offline or visit.agency.is_online
                response = view(visit, **parts) if is_open else visit.nothing()
            response["Content-Language"] = visit.agency.language
            response.setdefault("Cache-Control", "no-cache")
            if response.status_code != 200:
                return response
            set_response_etag(response)
            etag = response.get("ETag")
            return get_conditional_response(request, etag=etag, response=response) or response

        return public(served)

    return decorate
