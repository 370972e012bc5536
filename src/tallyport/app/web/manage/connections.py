"""What the pages of a source and of a destination share: the form, its test, and the buttons."""

from __future__ import annotations

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from tallyport.app.actions import connections
from tallyport.app.actions.connection_settings import SettingsError, stored_secrets
from tallyport.app.actions.hosts import allow_hosts
from tallyport.app.actions.trials import Trial, host_to_allow, try_connection
from tallyport.app.reports.connections import statuses
from tallyport.app.store.models import Connection, Source
from tallyport.app.web.manage.connection_form import ConnectionForm
from tallyport.app.web.manage.connection_words import words_for
from tallyport.app.web.manage.shared import sent
from tallyport.app.web.pages import Request, go_to, is_partial
from tallyport.core.errors import UsageError


def edit(request: Request, connection: Connection, template: str, **facts: Any) -> HttpResponse:
    """The page of one that is stored, or of a new one."""
    connection.name = connection.name or str(words_for(connection.kind).title)
    form, trial = ConnectionForm(sent(request), connection), None
    if form.is_valid():
        try:
            if "save" in request.POST:
                stored = _save(request, form)
                messages.success(request, _("Saved."))
                return go_to(request, path_of(stored))
            trial = _test(request, form)
        except SettingsError as error:
            form.show(error)
        except UsageError as error:
            form.add_error(None, str(error))
    facts |= {"connection": connection, "form": form, "trial": trial}
    if is_partial(request) and form.is_bound:
        return render(request, "manage/connection_form.html", facts)
    if connection.pk:
        status = statuses([connection])[0]
        facts |= {
            "status": status,
            "is_due": not connection.due_at or connection.due_at <= request.work.clock(),
            "host_to_allow": host_to_allow(connection, status.problem),
            "key_is_lost": stored_secrets(connection) is None,
        }
    return render(request, template, facts)


def press(request: Request, connection: Connection, *, after_removal: str) -> HttpResponse:
    """The buttons that both have."""
    if "remove" in request.POST:
        connections.remove(connection, work=request.work)
        messages.success(request, _("Removed. Nothing was withdrawn."))
        return redirect(after_removal)
    if "pause" in request.POST:
        connections.pause(connection, work=request.work)
    elif "resume" in request.POST:
        connections.resume(connection, work=request.work)
    elif host := request.POST.get("allow"):
        allow_hosts([host], work=request.work)
        messages.success(request, _("The host is allowed."))
    return redirect(path_of(connection))


def path_of(connection: Connection) -> str:
    name = "manage_source" if isinstance(connection, Source) else "manage_destination"
    return reverse(name, args=[connection.pk])


def _test(request: Request, form: ConnectionForm) -> Trial:
    unsaved = connections.with_settings(form.connection, form.given())
    if host := request.POST.get("allow"):
        allow_hosts([host], work=request.work)
    return try_connection(unsaved, work=request.work)


def _save(request: Request, form: ConnectionForm) -> Connection:
    row, given, pack, work = form.connection, form.given(), form.chosen_pack(), request.work
    name, seen = form.cleaned_data["name"], form.cleaned_data["seen"]
    if row.pk:
        return connections.change(row, given, name=name, pack=pack, seen=seen, work=work)
    if isinstance(row, Source) and pack:
        partner = row.partner.slug
        return connections.add_source(
            row.kind, given, partner=partner, pack=pack, name=name, work=work
        )
    return connections.add_destination(row.kind, given, name=name, work=work)
