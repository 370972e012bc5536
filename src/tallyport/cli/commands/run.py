"""`run` and `retry`: files go down the line, and the command returns when they have settled."""

from __future__ import annotations

import sys
from argparse import Namespace
from datetime import datetime

from django.utils import timezone

from tallyport.adapters.pack_loader import load_pack
from tallyport.app.actions.gather import gather, list_files
from tallyport.app.actions.receive import receive
from tallyport.app.actions.retry import retry as retry_file
from tallyport.app.features.indicators.tapes import PACK, find_tape
from tallyport.app.queue.teaching import teach
from tallyport.app.reports.outcomes import file_outcome, receipt_outcome, run_report
from tallyport.app.reports.selection import select_pack, select_stopped
from tallyport.app.stages.second_reader.postponed import hurry, postponed_files, unanswered
from tallyport.app.store.at_hand import rows_at_hand
from tallyport.app.store.models import File
from tallyport.app.store.transitions import ERASED
from tallyport.cli.options import optional_date
from tallyport.cli.person import person_at_work
from tallyport.cli.progress import progress_bar, settle_the_rest, settle_with_progress
from tallyport.cli.proposals import get_proposals
from tallyport.cli.terminal import counted, print_json
from tallyport.cli.views import print_outcomes
from tallyport.core.errors import TransitionError
from tallyport.core.plain import Json
from tallyport.core.printable import printable
from tallyport.core.senders import parse_country, parse_slug
from tallyport.core.states import STOPPED


@rows_at_hand()
def run(arguments: Namespace) -> int:
    started, pack = timezone.now(), select_pack(arguments.pack)
    load_pack(pack)
    partner = parse_slug(arguments.partner)
    country = None if arguments.country is None else parse_country(arguments.country)
    as_of = optional_date(arguments.as_of, where="--as-of")
    paths = list_files(arguments.paths)
    with progress_bar() as bar:
        stored = bar.track(paths, description="Storing")
        arrivals = [one for path in stored for one in gather(path, partner=partner)]
    # A lesson that a stopped command left must not come too late for these files.
    teach([partner])
    receipts = receive(
        arrivals, partner=partner, country=country, pack=pack, as_of=as_of, work=person_at_work()
    )
    sent = {receipt.duplicate_of or receipt.file for receipt in receipts}
    own = postponed_files().filter(delivery__partner__slug=partner, delivery__pack=pack.name)
    settle_with_progress(sent.union(hurry(own, now=started)), readers=arguments.readers)
    if receipts and not File.objects.filter(pk=receipts[0].file.pk).exists():
        raise TransitionError(ERASED)
    settle_the_rest([partner])
    _tell_of_waiting(unanswered(own.only("id")))
    get_proposals(receipt.file.pk for receipt in receipts)
    # While the table libraries are loaded anyway.
    if pack.name == PACK and (tape := find_tape(partner, as_of, {})):
        tape.figures()
    return _report(list(map(receipt_outcome, receipts)), started, as_json=arguments.json)


def retry(arguments: Namespace) -> int:
    started, files = timezone.now(), select_stopped(arguments.ids)
    for file in files:
        retry_file(file, work=person_at_work())
    settle_with_progress(files)
    settle_the_rest({file.delivery.partner.slug for file in files})
    return _report([file_outcome(file.pk) for file in files], started, as_json=arguments.json)


def _tell_of_waiting(causes: dict[int, str]) -> None:
    if causes:
        print(
            f"tallyport: {counted(len(causes), 'file')} could not be shown to a model. "
            f"{printable(causes[max(causes)])} "
            "The next run or nightly, or a running server, will ask again.",
            file=sys.stderr,
        )


def _report(outcomes: list[Json], started: datetime, *, as_json: bool) -> int:
    if as_json:
        print_json(run_report(outcomes, since=started))
    else:
        print_outcomes(outcomes)
    return int(any(outcome["state"] in STOPPED for outcome in outcomes))
