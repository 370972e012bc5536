"""What load balancers and Prometheus ask. They call by any host name, and have no session."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial
from hmac import compare_digest

from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.utils import timezone

from tallyport.app.actions.tokens import owner_of
from tallyport.app.monitoring.checks import run_checks
from tallyport.app.web.middleware import Handler

_NO_TOKEN = "Send TALLYPORT_METRICS_TOKEN or an admin's API token as: Authorization: Bearer TOKEN"


def answer_probes(get_response: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponseBase:
        if not (probe := _PROBES.get(request.path.removesuffix("/"))):
            return get_response(request)
        try:
            response = probe(request)
        except Error:
            response = _text("down", 503)
        response["Cache-Control"] = "no-store"
        return response

    return handle


def _health(request: HttpRequest) -> HttpResponse:
    return _text("ok", 200) if all(run_checks().values()) else _text("down", 503)


def _details() -> HttpResponse:
    from tallyport.app.monitoring.health import health_details
    from tallyport.app.queue.night import lacking

    details = health_details(timezone.now())
    if details["checks"]["database"]:
        details["night_lacks"] = lacking(timezone.now())
    return JsonResponse(details, status=200 if details["ok"] else 503)


def _metrics() -> HttpResponse:
    from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

    from tallyport.app.monitoring.metrics import metrics_text

    return HttpResponse(metrics_text(timezone.now()), content_type=CONTENT_TYPE_PLAIN_0_0_4)


def _with_token(respond: Callable[[], HttpResponse], request: HttpRequest) -> HttpResponse:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer" and token and _may_monitor(token):
        return respond()
    refusal = _text(_NO_TOKEN, 401)
    refusal["WWW-Authenticate"] = "Bearer"
    return refusal


def _may_monitor(token: str) -> bool:
    own = os.environ.get("TALLYPORT_METRICS_TOKEN", "").strip()
    if own and compare_digest(token.encode(), os.fsencode(own)):
        return True
    user = owner_of(token, now=timezone.now())
    return user is not None and user.access.manages_everything


def _text(words: str, status: int) -> HttpResponse:
    return HttpResponse(f"{words}\n", content_type="text/plain", status=status)


_PROBES: dict[str, Callable[[HttpRequest], HttpResponse]] = {
    "/healthz": _health,
    "/healthz/details": partial(_with_token, _details),
    "/metrics": partial(_with_token, _metrics),
}
