from django.http import Http404, HttpRequest, JsonResponse
from django.urls import path, re_path
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from tallyport.app.api import (
    changes,
    datasets,
    indicators,
    lessons,
    records,
    review_records,
    review_tables,
    sources,
    status,
)
from tallyport.app.api.errors import failure, respond_to
from tallyport.app.web.pages import public

# No page of documentation: the usual ones load scripts from other sites.
api = NinjaAPI(title="Tallyport", version="1", urls_namespace="api", docs_url=None)
for router in (status.router, records.router, datasets.router, indicators.router, sources.router):
    api.add_router("", router)
api.add_router("", changes.router)
api.add_router("/review", lessons.router)
api.add_router("/review/records", review_records.router)
api.add_router("/review/tables", review_tables.router)
for kind in (Exception, Http404, HttpError, ValidationError, AuthenticationError):
    api.add_exception_handler(kind, respond_to)


@public
@csrf_exempt
def no_route(request: HttpRequest) -> JsonResponse:
    return failure(404, "not_found", "There is no such route. /api/openapi.json lists them.")


urlpatterns = [path("", no_route), path("", api.urls), re_path(r"^.+$", no_route)]
