"""`lesson`, `layout show` and `review checks`: what was learnt, and how well it does."""

from __future__ import annotations

import re
from argparse import Namespace

from tallyport.app.actions.lessons import undo_lesson
from tallyport.app.reports.lessons import design_row, error_rates, lesson_row, lessons
from tallyport.app.reports.rows import rows_to_check
from tallyport.app.reports.selection import select_pack
from tallyport.app.store.layouts import DOCUMENTS, latest_layouts
from tallyport.app.store.lookups import find_partner
from tallyport.app.store.models import Lesson, Partner
from tallyport.cli.lesson_views import print_error_rates, what_it_taught
from tallyport.cli.partners import partner_filter
from tallyport.cli.person import person_at_work
from tallyport.cli.progress import settle_the_rest
from tallyport.cli.terminal import counted, print_json, print_table, say
from tallyport.core.errors import UsageError
from tallyport.core.lessons import LessonState


def list_lessons(arguments: Namespace) -> int:
    partner, pack = find_partner(arguments.partner), select_pack(arguments.pack).name
    rows = list(map(lesson_row, lessons().filter(partner=partner, pack=pack)))
    if arguments.json:
        print_json({"lessons": rows})
    elif rows:
        print_table(
            ["Id", "Example", "By", "Outcome"],
            (
                [r["id"], f"{r['file']}\n{r['record']}", r["person"], what_it_taught(r)]
                for r in rows
            ),
        )
    else:
        say("No record has been approved yet. See: tallyport review list")
    return 0


def undo(arguments: Namespace) -> int:
    parsed = re.fullmatch(rf"{Lesson.prefix}_([0-9]{{1,18}})", arguments.id.strip())
    own = lessons().filter(pk=int(parsed[1]) if parsed else 0)
    if not (lesson := own.first()):
        raise UsageError(f'There is no lesson "{arguments.id}". See: tallyport lesson list')
    undo_lesson(lesson, work=person_at_work(arguments.by))
    settle_the_rest([lesson.partner.slug])
    row = lesson_row(own.get())
    if arguments.json:
        print_json(row)
    else:
        say(f"{row['id']}: {what_it_taught(row)}")
    return int(row["state"] == LessonState.ADOPTED)


def show_layouts(arguments: Namespace) -> int:
    partner, pack = find_partner(arguments.partner), select_pack(arguments.pack).name
    standing = latest_layouts(partner.pk, pack, reads=DOCUMENTS)[::-1]
    rows = [design_row(one) for one in standing if arguments.number in (None, one.number)]
    if not rows and arguments.number is not None:
        raise UsageError("No such layout of documents is in use. See: tallyport layout list")
    if arguments.json:
        print_json({"layouts": rows})
        return 0
    for row in rows:
        say(f"Layout {row['number']}, version {row['version']}", "bold")
        for sentence in row["sentences"]:
            say(f"  {sentence}")
        own = lessons().filter(partner=partner, pack=pack, number=row["number"])
        for lesson in (one for one in own.exclude(layout=None) if one.ref in row["taught_by"]):
            say(f"  Taught by {lesson.ref}: {lesson.version.document.first_file.name}", "dim")
    if not rows:
        say("No layout has been learnt from documents yet. Approving a record teaches one.")
    return 0


def list_checks(arguments: Namespace) -> int:
    pack = select_pack(arguments.pack).name if arguments.pack else None
    slug = partner_filter(arguments.partner)
    partners = Partner.objects.filter(**{"slug": slug} if slug else {}).order_by("slug")
    rates = [rate for one in partners for rate in error_rates(one) if pack in (None, rate["pack"])]
    rows = list(rows_to_check(pack=pack, partner=slug))
    if arguments.json:
        print_json({"records": rows, "error_rates": rates})
        return 0
    print_error_rates(rates)
    if rows:
        print_table(
            ["Id", "Partner", "File", "Published as"],
            ([r["id"], r["partner"], r["file"], r["summary"]] for r in rows),
        )
        say(
            f"{counted(len(rows), 'record')} to check. "
            f"Next: tallyport review approve {rows[0]['id']}, with --set for a wrong value."
        )
    else:
        say("Nothing is offered for a spot check.")
    return 0
