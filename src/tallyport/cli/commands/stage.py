"""The front for the stages' management commands."""

from __future__ import annotations

from argparse import Namespace

from django.core.management import CommandError, call_command

from tallyport.app.reports.selection import select_files
from tallyport.cli.progress import settle_the_rest
from tallyport.core.errors import UsageError
from tallyport.core.problems import RefusedError


def stage(arguments: Namespace) -> int:
    options = {name: getattr(arguments, name) for name in ("pack", "partner", "alone", "json")}
    try:
        call_command(arguments.stage, "--", *arguments.ids, **options)
    except CommandError as error:
        if isinstance(error.__cause__, UsageError):
            raise error.__cause__ from None
        raise RefusedError("stage_failed", str(error)) from error
    if not arguments.alone:
        files = select_files(arguments.ids, pack=arguments.pack, partner=arguments.partner)
        settle_the_rest({file.delivery.partner.slug for file in files if file.table_id})
    return 0
