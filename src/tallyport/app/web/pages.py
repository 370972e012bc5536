"""What all views share: the right that each needs, and what happens when an action is refused."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import models
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotAllowed
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from tallyport.app.store.models import Submission, User
from tallyport.app.store.outages import outage_in
from tallyport.app.store.reach import within_reach
from tallyport.app.store.transitions import Work
from tallyport.app.wording.sentences import translate_sentence
from tallyport.core.access import Access, ForbiddenError, Right
from tallyport.core.errors import TransitionError, UsageError
from tallyport.core.problems import RefusedError

View = Callable[..., HttpResponseBase]
M = TypeVar("M", bound=models.Model)

_forms_under_way: list[str] = []


class Request(HttpRequest):
    """Of a person who is signed in."""

    user: User
    access: Access
    work: Work


def page(right: Right, *methods: str) -> Callable[[View], View]:
    """For GET, unless other methods are named. Actions check the right again, with the partner."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: Request, **parts: Any) -> HttpResponseBase:
            if not request.user.is_authenticated:
                return _to_sign_in(request)
            request.access = request.user.access
            request.work = Work(request.user.name, clock=timezone.now, access=request.access)
            try:
                request.access.require(right)
                if request.method not in (methods or ("GET", "HEAD")):
                    return HttpResponseNotAllowed(methods or ["GET"])
                return _once(request, lambda: view(request, **parts))
            except ForbiddenError:
                return render(request, "403.html", status=403)
            except Exception as error:
                if outage := outage_in(error):
                    return _unavailable(request, translate_sentence(outage))
                if isinstance(error, UsageError | RefusedError | TransitionError):
                    return _refused(request, translate_sentence(str(error)))
                raise

        guarded.right = right  # type: ignore[attr-defined]
        return guarded

    return decorate


def public(view: View) -> View:
    """Marks a view that anyone may call, so that none is left open by oversight."""
    view.right = None  # type: ignore[attr-defined]
    return view


def visible(
    request: Request, rows: models.QuerySet[M], partner: str = "partner"
) -> models.QuerySet[M]:
    return within_reach(request.access, rows, partner)


def get_visible(
    request: Request, rows: models.QuerySet[M], partner: str = "partner", **lookup: Any
) -> M:
    return get_object_or_404(visible(request, rows, partner), **lookup)


def is_partial(request: HttpRequest) -> bool:
    """Whether htmx asks for a part of a page."""
    return "HX-Request" in request.headers and "HX-History-Restore-Request" not in request.headers


def go_to(request: HttpRequest, address: str) -> HttpResponse:
    """A whole new page, even where htmx asked for a part."""
    if is_partial(request):
        return HttpResponse(status=204, headers={"HX-Redirect": address})
    return redirect(address)


def back(request: HttpRequest) -> HttpResponse:
    referrer = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(referrer, {request.get_host()})
    return redirect(referrer if is_ours else "/")


def _to_sign_in(request: HttpRequest) -> HttpResponse:
    if is_partial(request):
        return HttpResponse(status=401, headers={"HX-Refresh": "true"})
    return redirect_to_login(request.get_full_path())


def _refused(request: HttpRequest, message: str) -> HttpResponse:
    if is_partial(request):
        return HttpResponse(message, status=409, content_type="text/plain; charset=utf-8")
    if request.method == "GET":
        return render(request, "400.html", {"cause": message}, status=400)
    messages.error(request, message)
    return back(request)


def _unavailable(request: HttpRequest, message: str) -> HttpResponse:
    if is_partial(request):
        return _refused(request, message)
    # Without the request, since what a whole page shows of it comes from the database.
    return HttpResponse(render_to_string("400.html", {"cause": message}), status=503)


def _once(request: Request, respond: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    """A form that comes again with the same `once` key is not acted on again."""
    key = request.POST.get("once", "")[:40]
    if not key:
        return respond()
    key = f"{request.user.pk}:{key}"
    _forms_under_way.append(key)
    is_under_way = _forms_under_way.count(key) > 1
    try:
        unfinished = {"at": timezone.now(), "is_finished": False}
        sent, is_new = Submission.objects.get_or_create(key=key, defaults=unfinished)
        if is_new:
            return _act_on(sent, respond)
    finally:
        _forms_under_way.remove(key)
    if not (sent.is_finished or is_under_way or key in _forms_under_way):
        raise UsageError(
            _("This was sent before, but may not have been done. Reload the page, and check.")
        )
    if sent.location:
        return redirect(sent.location)
    return HttpResponse(status=204) if is_partial(request) else back(request)


def _act_on(sent: Submission, respond: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    try:
        response = respond()
    except BaseException:
        sent.delete()
        raise
    location = response.get("Location", "")
    Submission.objects.filter(pk=sent.pk).update(location=location, is_finished=True)
    return response
