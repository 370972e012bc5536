"""The private hosts that sources and destinations may contact."""

from __future__ import annotations

from django.http import HttpResponse
from django.shortcuts import render

from tallyport.app.actions.hosts import allow_hosts, remove_hosts
from tallyport.app.store.credentials import allowed_hosts
from tallyport.app.web.manage.shared import managing, saved
from tallyport.app.web.pages import Request


@managing("GET", "POST")
def hosts(request: Request) -> HttpResponse:
    """What is refused is not shown again: a pasted address may hold a password."""
    if request.method != "POST":
        return render(request, "manage/hosts.html", {"hosts": sorted(allowed_hosts())})
    if "remove" in request.POST:
        remove_hosts([request.POST["remove"]], work=request.work)
    else:
        allow_hosts([request.POST.get("host", "")], work=request.work)
    return saved(request)
