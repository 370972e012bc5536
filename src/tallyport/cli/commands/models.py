"""`models`: the cap, partners' policies and the log of calls."""

from __future__ import annotations

import re
import sys
from argparse import Namespace
from decimal import Decimal

from django.utils import timezone

from tallyport.app.actions import model_limits
from tallyport.app.models.policy import Policy, policy_of
from tallyport.app.reports import model_calls as reports
from tallyport.app.store.lookups import find_partner
from tallyport.app.store.models import ModelCall
from tallyport.cli.options import optional_date
from tallyport.cli.partners import partner_filter
from tallyport.cli.person import person_at_work
from tallyport.cli.terminal import counted, print_json, print_table, say, to_the_minute
from tallyport.core.access import EVERYTHING
from tallyport.core.asking import Trouble
from tallyport.core.errors import UsageError
from tallyport.core.printable import printable
from tallyport.core.senders import parse_slug

_OUTCOMES = (ModelCall.ANSWERED, ModelCall.OPEN, *Trouble)


def status(arguments: Namespace) -> int:
    found = reports.model_status(timezone.now())
    if arguments.json:
        print_json(found)
        return 0
    for kind, model in found["models"].items():
        say(f"{kind.capitalize()} model: {model['name'] if model else 'none is set'}")
    say(
        f"Spent on {found['day']} ({found['zone']}): {Decimal(found['spent']):.4f} "
        f"of {found['daily_cap']} US dollars, in {counted(found['calls'], 'call')}."
    )
    say(f"Where no price is known, a million tokens count as {found['assumed_price']}.")
    for notice in found["notices"]:
        say(f"{notice['title']}: {notice['message']}", "yellow")
    return 0


def cap(arguments: Namespace) -> int:
    daily_cap, price = _dollars(arguments.dollars), _dollars(arguments.assumed_price)
    if daily_cap is not None or price is not None:
        model_limits.set_budget(daily_cap=daily_cap, assumed_price=price, work=person_at_work())
    return status(arguments)


def policy(arguments: Namespace) -> int:
    slug = parse_slug(arguments.partner)
    if arguments.policy:
        chosen = Policy(arguments.policy)
        is_new = model_limits.set_policy_by_slug(slug, chosen, work=person_at_work())
        if is_new:
            print(f'tallyport: There was no partner "{slug}", so it was added.', file=sys.stderr)
    current = policy_of(find_partner(slug))
    if arguments.json:
        print_json({"partner": slug, "policy": current})
    else:
        say(f"{slug}: {current}")
    return 0


def calls(arguments: Namespace) -> int:
    found = _filter(arguments).narrow(reports.calls_for(EVERYTHING))
    if not 0 <= arguments.limit <= 1_000_000:
        raise UsageError("--limit must be from 0 to 1000000.")
    rows, days = list(map(reports.call_row, found[: arguments.limit])), reports.day_rows(found)
    if arguments.json:
        print_json({"calls": rows, "days": days})
        return 0
    if not days:
        say("No call to a model matches.")
    shown = ("partner", "subject", "purpose", "outcome", "counted")
    print_table(
        ["Id", "Time (UTC)", "Partner", "Subject", "Purpose", "Outcome", "US$"],
        ([r["id"], to_the_minute(r["at"]), *(r[k] or "" for k in shown)] for r in rows),
    )
    print_table(
        ["Day", "Calls", "Failed", "Tokens in", "Tokens out", "US$", "Of it assumed"],
        (day.values() for day in days),
        figures=True,
    )
    return 0


def show(arguments: Namespace) -> int:
    call = _find(arguments.id)
    facts = reports.call_with_reply(call)
    if arguments.json:
        print_json(facts)
        return 0
    for name, value in reports.call_row(call).items():
        if value is not None:
            say(f"{name.replace('_', ' ').capitalize()}: {value}")
    say(f"\n{facts['reply']}")
    return 0


def forget(arguments: Namespace) -> int:
    model_limits.forget_answer(_find(arguments.id), work=person_at_work())
    say("The model will be asked again the next time it is needed.")
    return 0


def dismiss(arguments: Namespace) -> int:
    say(f"{counted(model_limits.dismiss_versions(work=person_at_work()), 'notice')} dismissed.")
    return 0


def _filter(arguments: Namespace) -> reports.CallFilter:
    if arguments.outcome and arguments.outcome not in _OUTCOMES:
        raise UsageError(f"--outcome must be one of: {', '.join(_OUTCOMES)}.")
    return reports.CallFilter(
        partner=partner_filter(arguments.partner) or "",
        subject=printable(arguments.subject),
        purpose=printable(arguments.purpose),
        model=printable(arguments.model),
        outcome=arguments.outcome,
        since=optional_date(arguments.since, where="--since"),
        until=optional_date(arguments.until, where="--until"),
    )


def _find(ref: str) -> ModelCall:
    number = re.fullmatch(rf"{ModelCall.prefix}_([0-9]{{1,18}})", ref)
    if number and (call := ModelCall.objects.filter(pk=int(number[1])).first()):
        return call
    raise UsageError(f'There is no call "{ref}". See: tallyport models calls')


def _dollars(text: str | None) -> Decimal | None:
    if text is not None and not re.fullmatch(r"[0-9]+(\.[0-9]+)?", text):
        raise UsageError(f'"{text}" is not an amount of US dollars. Write one such as 5 or 2.50.')
    return None if text is None else Decimal(text)
