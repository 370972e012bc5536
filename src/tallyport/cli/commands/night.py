"""`fetch`, `nightly` and `worker`: the work that nobody presses a button for."""

from __future__ import annotations

from argparse import Namespace
from collections import Counter
from datetime import datetime

from tallyport.app.actions.fetch import Fetched, active_sources, trouble
from tallyport.app.models.ledger import calls_since
from tallyport.app.queue.fetchers import Fetchers
from tallyport.app.queue.teaching import teach
from tallyport.app.reports.outcomes import receipt_outcome
from tallyport.app.stages.leavers import withdraw_leavers
from tallyport.app.stages.second_reader.postponed import hurry, postponed_files
from tallyport.app.store.lookups import find_partner
from tallyport.app.store.models import Alert, Change, File
from tallyport.cli.person import person_at_work
from tallyport.cli.progress import settle_with_progress
from tallyport.cli.terminal import counted, print_json, print_table, say
from tallyport.cli.views import print_outcomes
from tallyport.core.errors import UsageError
from tallyport.core.plain import Json
from tallyport.core.states import IN_PROGRESS, STOPPED


def fetch(arguments: Namespace) -> int:
    sources = list(active_sources())
    if arguments.partner:
        partner = find_partner(arguments.partner)
        sources = [source for source in sources if source.partner == partner]
    if unknown := set(arguments.ids) - {source.ref for source in sources}:
        raise UsageError(f'There is no active source "{min(unknown)}". See: tallyport source list')
    work = person_at_work()
    chosen = [source for source in sources if source.ref in arguments.ids] or sources
    fetched = Fetchers(work.actor).fetch_all(chosen)
    _settle()
    withdraw_leavers(work)
    _settle()
    return _report(fetched, {}, work.started, as_json=arguments.json)


def nightly(arguments: Namespace) -> int:
    from tallyport.app.queue.rounds import finish_the_night

    work = person_at_work("schedule")
    fetched = Fetchers().fetch_all(active_sources())
    if postponed := hurry(postponed_files(), now=work.clock()):
        settle_with_progress(postponed)
    _settle()
    withdraw_leavers(work)
    _settle()
    finish_the_night()
    kinds = Change.objects.filter(at__gte=work.started).values_list("kind", flat=True)
    alerts = list(Alert.objects.filter(cleared_at=None).values("about", "title", "message"))
    night = {"changes": dict(Counter(kinds)), "alerts": alerts}
    return _report(fetched, night, work.started, as_json=arguments.json)


def worker(arguments: Namespace) -> int:
    from tallyport.adapters.allocator import give_memory_back
    from tallyport.app.queue.rounds import service
    from tallyport.cli.staying import stay

    give_memory_back()
    greeting = "The worker and the schedule are running. Stop them with Ctrl-C."
    stay(service(), started=lambda: say(greeting))


def _settle() -> None:
    """Whatever an earlier run left unfinished, too."""
    moving = File.objects.filter(state__in=IN_PROGRESS).select_related("delivery")
    while True:
        teach()
        if not (files := list(moving.defer("page_draft"))):
            return
        settle_with_progress(files)


def _report(fetched: list[Fetched], night: Json, started: datetime, *, as_json: bool) -> int:
    sources = list(map(_source_outcome, fetched))
    files = [receipt_outcome(receipt) for one in fetched for receipt in one.receipts]
    if as_json:
        # Every call: the night also finishes earlier files, and words posts.
        calls = calls_since(started)
        print_json({"sources": sources, "files": files, "model_calls": calls, **night})
    else:
        _print(sources, files, night)
    has_failed = any(source["problem"] for source in sources) or night.get("alerts")
    return int(bool(has_failed) or any(file["state"] in STOPPED for file in files))


def _source_outcome(fetched: Fetched) -> Json:
    source, visit = fetched.source, fetched.visit
    return {
        "id": source.ref,
        "partner": source.partner.slug,
        "name": source.name,
        "listed": None if visit.listed is None else len(visit.listed),
        "downloaded": sum(bool(taken.arrivals) for taken in visit.taken),
        "not_ready": visit.unready,
        "problem": trouble(fetched) or None,
    }


def _print(sources: list[Json], files: list[Json], night: Json) -> None:
    if not sources:
        say("There is no source to fetch. Add one with: tallyport source add")
    print_table(
        ["Id", "Partner", "Source", "Listed", "Downloaded", "Not ready", "Problem"],
        (["" if value is None else value for value in source.values()] for source in sources),
    )
    if files:
        print_outcomes(files)
    elif sources and not any(source["problem"] for source in sources):
        say("Nothing new came in.")
    if changes := night.get("changes"):
        tally = ", ".join(f"{count} {kind.replace('_', ' ')}" for kind, count in changes.items())
        say(f"{counted(sum(changes.values()), 'change')}: {tally}.", "bold")
    for alert in night.get("alerts", []):
        say(f"{alert['title']}: {alert['message']}", "red")
