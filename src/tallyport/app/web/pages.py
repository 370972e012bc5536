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
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme

from tallyport.app.store.models import Submission, User
from tallyport.app.store.transitions import Work
from tallyport.app.web.sentences import translate_sentence
from tallyport.core.access import Access, ForbiddenError, Right
from tallyport.core.errors import TransitionError, UsageError
from tallyport.core.problems import RefusedError

View = Callable[..., HttpResponseBase]
M = TypeVar("M", bound=models.Model)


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
            except (UsageError, RefusedError, TransitionError) as error:
                return _refused(request, translate_sentence(str(error)))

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
    """Only those of the person's partners. `partner` is the path from a row to its partner."""
    allowed = request.access.partners
    return rows if allowed is None else rows.filter(**{f"{partner}__in": allowed})


def get_visible(
    request: Request, rows: models.QuerySet[M], partner: str = "partner", **lookup: Any
) -> M:
    return get_object_or_404(visible(request, rows, partner), **lookup)


def is_partial(request: HttpRequest) -> bool:
    """Whether htmx asks for a part of a page."""
    return "HX-Request" in request.headers and "HX-History-Restore-Request" not in request.headers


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


def _once(request: Request, respond: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    """A form that comes again with the same `once` key is not acted on again."""
    key = request.POST.get("once", "")[:40]
    if not key:
        return respond()
    sent, is_new = Submission.objects.get_or_create(
        key=f"{request.user.pk}:{key}", defaults={"at": timezone.now()}
    )
    if not is_new:
        if sent.location:
            return redirect(sent.location)
        return HttpResponse(status=204) if is_partial(request) else back(request)
    try:
        response = respond()
    except BaseException:
        sent.delete()
        raise
    Submission.objects.filter(pk=sent.pk).update(location=response.get("Location", ""))
    return response
