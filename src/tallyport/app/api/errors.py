"""Every failure as JSON of one shape."""

from __future__ import annotations

from typing import Any

import structlog
from django.core.exceptions import SuspiciousOperation
from django.http import Http404, HttpRequest, JsonResponse
from django.http.multipartparser import MultiPartParserError
from ninja.errors import AuthenticationError, HttpError, ValidationError

from tallyport.app.actions import review, review_tables
from tallyport.app.store.outages import outage_in
from tallyport.core.access import ForbiddenError
from tallyport.core.errors import TransitionError, UsageError
from tallyport.core.plain import dump_problem
from tallyport.core.problems import RefusedError

log = structlog.get_logger(__name__)


class NotFoundError(Http404):
    """With words for the caller. Those of Django's own name its models."""


def failure(status: int, code: str, message: str, **more: Any) -> JsonResponse:
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    return JsonResponse({"code": code, "message": message, **more}, status=status, headers=headers)


def respond_to(request: HttpRequest, error: object) -> JsonResponse:
    match error:
        case AuthenticationError():
            return failure(401, "no_token", "Send a valid token as: Authorization: Bearer TOKEN")
        case ForbiddenError():
            return failure(403, "forbidden", "Your role does not allow this.")
        case NotFoundError():
            return failure(404, "not_found", str(error))
        case Http404():
            return failure(404, "not_found", "There is no such thing, or it is not yours to see.")
        case ValidationError():
            mistakes = (f"{'.'.join(map(str, one['loc']))}: {one['msg']}." for one in error.errors)
            return failure(422, "invalid", " ".join(mistakes))
        case UsageError():
            return failure(422, "invalid", str(error))
        case HttpError() | SuspiciousOperation() | MultiPartParserError():
            return failure(400, "unreadable", "The request's body cannot be read, or is too large.")
        case review.ApprovalRefusedError() | review_tables.StillHeldError():
            problems = list(map(dump_problem, error.problems))
            message = "It was not approved. Correct these problems, or waive the conflicts."
            return failure(409, error.code, message, problems=problems)
        case RefusedError():
            return failure(409, error.code, error.message.partition(" See: tallyport")[0])
        case Exception() if outage := outage_in(error):
            return failure(503, "unavailable", outage)
        case TransitionError():
            return failure(409, "changed", str(error))
    log.exception("the API failed", path=request.path)
    return failure(500, "failed", "Something went wrong on the server. Its log says what.")
