"""`source` and `destination`, which take the same commands."""

from __future__ import annotations

import re
from argparse import Namespace
from dataclasses import asdict

from django.db.models import QuerySet

from tallyport.adapters.connection_fields import fields_of
from tallyport.adapters.destinations import DESTINATIONS
from tallyport.adapters.sources import SOURCES
from tallyport.app.actions import connections
from tallyport.app.actions.connection_settings import fields_for, stored_secrets
from tallyport.app.reports.connections import all_sources, statuses
from tallyport.app.reports.selection import select_pack
from tallyport.app.store.lookups import find_partner
from tallyport.app.store.models import Connection, Destination, Source
from tallyport.cli.connection_views import print_connection, print_kind, print_statuses, print_trial
from tallyport.cli.given_settings import given_settings
from tallyport.cli.person import person_at_work
from tallyport.cli.terminal import print_json, say
from tallyport.core.errors import UsageError
from tallyport.core.problems import RefusedError
from tallyport.core.senders import parse_country, parse_slug

_KINDS = {"source": SOURCES, "destination": DESTINATIONS}


def kinds(arguments: Namespace) -> int:
    known = _KINDS[arguments.noun]
    names = [arguments.kind] if arguments.kind else known.extras
    found = {name: list(fields_of(known.settings(name)).values()) for name in names}
    if arguments.json:
        print_json({"kinds": {name: list(map(asdict, fields)) for name, fields in found.items()}})
    else:
        for name, fields in found.items():
            print_kind(name, fields)
    return 0


def add(arguments: Namespace) -> int:
    kind, name, work = arguments.kind, arguments.name, person_at_work()
    fields = fields_of(_KINDS[arguments.noun].settings(kind))
    added: Connection
    if arguments.noun == "source":
        partner, pack = parse_slug(arguments.partner), select_pack(arguments.pack)
        country = None if arguments.country is None else parse_country(arguments.country)
        given = given_settings(arguments, fields)
        added = connections.add_source(
            kind, given, partner=partner, country=country, pack=pack, name=name, work=work
        )
    else:
        given = given_settings(arguments, fields)
        added = connections.add_destination(kind, given, name=name, work=work)
    arguments.id = added.ref
    return _done(arguments, f"Added {added.ref}. Next: tallyport {arguments.noun} test {added.ref}")


def list_all(arguments: Namespace) -> int:
    rows = _rows(arguments.noun)
    if arguments.partner:
        rows = all_sources().filter(partner=find_partner(arguments.partner))
    found = [status.as_json() for status in statuses(rows)]
    if arguments.json:
        print_json({f"{arguments.noun}s": found})
    elif found:
        print_statuses(found)
    else:
        say(f"There is none yet. Add one with: tallyport {arguments.noun} add")
    return 0


def show(arguments: Namespace) -> int:
    connection = _find(arguments)
    secrets = stored_secrets(connection)
    facts = statuses([connection])[0].as_json() | {
        "settings": connection.settings,
        "credentials": None if secrets is None else sorted(secrets),
    }
    (print_json if arguments.json else print_connection)(facts)
    return 0


def test(arguments: Namespace) -> int:
    from tallyport.app.actions.trials import try_connection

    trial = try_connection(_find(arguments), work=person_at_work())
    if arguments.json:
        print_json(asdict(trial))
    else:
        print_trial(trial)
    return int(not trial.works)


def change(arguments: Namespace) -> int:
    connection = _find(arguments)
    pack = select_pack(arguments.pack) if arguments.pack else None
    given = given_settings(arguments, fields_for(connection))
    if not (given or pack or arguments.name):
        raise UsageError("Say what to change, with --set, --secret or --name.")
    connections.change(connection, given, name=arguments.name, pack=pack, work=person_at_work())
    return _done(arguments, f"Changed {connection.ref}.")


def pause(arguments: Namespace) -> int:
    connections.pause(connection := _find(arguments), work=person_at_work())
    return _done(arguments, f"{connection.ref} is paused.")


def resume(arguments: Namespace) -> int:
    connections.resume(connection := _find(arguments), work=person_at_work())
    return _done(arguments, f"{connection.ref} is in use again.")


def remove(arguments: Namespace) -> int:
    connections.remove(connection := _find(arguments), work=person_at_work())
    say(f"Removed {connection.ref}. Nothing was withdrawn.")
    return 0


def accept(arguments: Namespace) -> int:
    from tallyport.app.actions.fetch import accept_shorter_listing

    source = _find(arguments)
    if not (isinstance(source, Source) and source.missing):
        raise RefusedError("none_missing", f"Nothing is missing from the listing of {source.ref}.")
    accept_shorter_listing(source, work=person_at_work())
    return _done(arguments, "Accepted. The next run withdraws what came from the missing files.")


def _rows(noun: str) -> QuerySet[Source] | QuerySet[Destination]:
    return all_sources() if noun == "source" else Destination.objects.all()


def _find(arguments: Namespace) -> Connection:
    noun, rows = arguments.noun, _rows(arguments.noun)
    parsed = re.fullmatch(rf"(?:{rows.model.prefix}_)?([0-9]{{1,18}})", arguments.id.strip())
    if parsed and (found := rows.filter(pk=int(parsed[1])).first()):
        return found
    raise UsageError(f'There is no {noun} "{arguments.id}". See: tallyport {noun} list')


def _done(arguments: Namespace, message: str) -> int:
    if arguments.json:
        return show(arguments)
    say(message)
    return 0
