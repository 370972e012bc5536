"""What every response gets: the content policy, and the person's language."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from urllib.parse import unquote
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone, translation

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)
Handler = Callable[[HttpRequest], HttpResponseBase]


def protect(get_response: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponseBase:
        if language := getattr(request.user, "language", ""):
            translation.activate(language)
        timezone.deactivate()
        with suppress(ZoneInfoNotFoundError, ValueError, OSError):
            timezone.activate(ZoneInfo(unquote(request.COOKIES.get("tallyport_zone", "UTC"))))
        response = get_response(request)
        response["Content-Security-Policy"] = POLICY
        response.setdefault("Cache-Control", "no-store")
        return response

    return handle
