"""`replay`: what reading stored files again would change, and then changing it."""

from __future__ import annotations

import shlex
from argparse import Namespace

from django.utils import timezone

from tallyport.app.features.indicators.tapes import PACK, Tape
from tallyport.app.models.ledger import calls_since
from tallyport.app.replay.rehearsal import Replay, read_again, rehearse
from tallyport.app.reports.selection import select_files, select_pack
from tallyport.app.store.models import Edition, File
from tallyport.cli.progress import settle_with_progress
from tallyport.cli.replay_views import print_changes
from tallyport.cli.terminal import counted, err, plain, print_json, say
from tallyport.core.plain import Json
from tallyport.core.problems import RefusedError
from tallyport.core.states import HAS_READING, IN_PROGRESS


def replay(arguments: Namespace) -> int:
    files, started = _files(arguments), timezone.now()
    with err.status(f"Replaying {counted(len(files), 'file')}"):
        shown = rehearse(files, pay=arguments.pay, figures=_figures, clock=timezone.now)
    if shown.unanswered and not (arguments.pay or arguments.cached_only):
        raise RefusedError(
            "would_pay",
            f"This replay would make paid calls: models would read "
            f"{counted(len(shown.unanswered), 'document')} whose answers are not cached. "
            "Add --pay to ask them, within the daily cap, or --cached-only to do without.",
        )
    result = _apply(shown, files, code=arguments.apply) if arguments.apply else shown
    calls = calls_since(started, [file.ref for file in files])
    if arguments.json:
        print_json(
            {
                "replayed": len(files),
                "code": result.code,
                "applied": bool(arguments.apply),
                **result.changes,
                "errors": result.errors,
                "unanswered": result.unanswered,
                "model_calls": calls,
            }
        )
    else:
        print_changes(result.changes)
        _conclude(result, arguments, files=len(files), calls=calls)
    if result.code != shown.code:
        message = "Something else changed these files meanwhile. What is listed is what happened."
        raise RefusedError("changed", message)
    return int(bool(result.errors or (arguments.pay and result.unanswered)))


def _files(arguments: Namespace) -> list[File]:
    if arguments.ids or arguments.pack or arguments.partner:
        named = select_files(arguments.ids, pack=arguments.pack, partner=arguments.partner)
    else:
        named = list(File.objects.defer("page_draft").order_by("id"))
    files = [file for file in named if file.state in HAS_READING]
    text = select_pack(arguments.pack).text if arguments.pack else ""
    if text and any(file.delivery.pack_text != text for file in files):
        note = (
            f"Files keep the pack file that they were sent with, and {arguments.pack} differs. "
            "To try it: tallyport eval --against pack=FILE. To use it: tallyport run."
        )
        err.print(plain(note, "yellow"), soft_wrap=True)
    return files


def _figures(edition: Edition) -> Json:
    return Tape(edition).figures() if edition.dataset.pack == PACK else {}


def _apply(shown: Replay, files: list[File], *, code: str) -> Replay:
    if trouble := shown.errors | shown.unanswered:
        ref, why = next(iter(trouble.items()))
        way_out = "" if shown.errors else " Applying would ask the models. See it first with --pay."
        raise RefusedError("incomplete", f"Nothing was applied. {ref}: {why}{way_out}")
    if shown.code != code:
        raise RefusedError(
            "changed",
            f"Nothing was applied: these are no longer the changes that had the code {code}. "
            "Run the replay again without --apply.",
        )
    partners = {file.delivery.partner_id for file in files}
    moving = File.objects.filter(state__in=IN_PROGRESS, delivery__partner__in=partners)

    def settle() -> None:
        while unsettled := list(moving.all()):
            settle_with_progress(unsettled)

    return read_again(files, settle=settle, figures=_figures, clock=timezone.now)


def _conclude(result: Replay, arguments: Namespace, *, files: int, calls: int) -> None:
    for ref, error in result.errors.items():
        say(f"{ref}: {error}", "red")
    for ref, why in result.unanswered.items():
        say(f"{ref} is shown without a model's reading: {why}", "yellow")
    paid = f", with {counted(calls, 'call')} to models" if calls else ""
    done = f"{counted(files, 'file')}{paid}"
    if arguments.apply:
        say(f"Applied to {done}.", "green")
    elif result.code is None:
        say(f"Replayed {done}. Nothing would change.")
    else:
        say(f"Replayed {done}. Nothing has been changed.")
        if not (result.errors or result.unanswered):
            options = [(f"--{name}", getattr(arguments, name)) for name in ("pack", "partner")]
            scope = [*arguments.ids, *(word for pair in options if pair[1] for word in pair)]
            say(f"To apply: {shlex.join(['tallyport', 'replay', *scope, '--apply', result.code])}")
