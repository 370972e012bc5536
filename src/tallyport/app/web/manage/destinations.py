"""Where published records are sent."""

from __future__ import annotations

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from tallyport.adapters.destinations import DESTINATIONS
from tallyport.app.reports.connections import statuses
from tallyport.app.store.models import Destination
from tallyport.app.web.manage.connections import edit, press
from tallyport.app.web.manage.shared import managing
from tallyport.app.web.pages import Request


@managing()
def destinations(request: Request) -> HttpResponse:
    facts = {"statuses": statuses(Destination.objects.all()), "kinds": DESTINATIONS.extras}
    return render(request, "manage/destinations.html", facts)


@managing("GET", "POST")
def new_destination(request: Request) -> HttpResponse:
    if (kind := request.GET.get("kind", "")) not in DESTINATIONS.extras:
        return redirect("manage_destinations")
    return edit(request, Destination(kind=kind), "manage/destination.html")


@managing("GET", "POST")
def destination(request: Request, destination_id: int) -> HttpResponse:
    row = get_object_or_404(Destination, pk=destination_id)
    return edit(request, row, "manage/destination.html", destination=row)


@managing("POST")
def act(request: Request, destination_id: int) -> HttpResponse:
    row = get_object_or_404(Destination, pk=destination_id)
    return press(request, row, after_removal=reverse("manage_destinations"))
