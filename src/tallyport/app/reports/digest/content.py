"""Gathering a digest, and cutting it to what one reader may see."""

from __future__ import annotations

from collections import Counter
from dataclasses import asdict, dataclass
from decimal import Decimal
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from tallyport.app.features.catalogue import digest_sections as catalogue
from tallyport.app.reports.digest import line_sections as line
from tallyport.app.reports.digest.list_changes import LIST_CHANGES
from tallyport.app.reports.digest.model_spend import MODEL_SPEND
from tallyport.app.reports.digest.shapes import Line, Scope, Section, Spending
from tallyport.app.reports.digest.spot_checks import SPOT_CHECKS, UNDER_REVIEW
from tallyport.app.store.models import Digest
from tallyport.app.wording.formats import day, dollars, number
from tallyport.core.access import Access
from tallyport.core.plain import Json

SECTIONS: tuple[Section[Any] | Spending, ...] = (
    line.ALERTS,
    line.STOPPED_FILES,
    catalogue.CHANGES,
    catalogue.CORRECTIONS,
    LIST_CHANGES,
    line.HELD_RECORDS,
    line.HELD_TABLES,
    UNDER_REVIEW,
    SPOT_CHECKS,
    catalogue.UNCONFIRMED,
    line.CARDS,
    catalogue.POSTS,
    MODEL_SPEND,
)
"""In the order in which they are shown."""
LINES_SHOWN = 10
_LONGEST_TEXT = 300


@dataclass(frozen=True, slots=True)
class Shown:
    section: Section[Any] | Spending
    count: int
    lines: list[Line]
    spent: Decimal

    @property
    def figure(self) -> str:
        return dollars(self.spent) if isinstance(self.section, Spending) else number(self.count)

    @property
    def tally(self) -> str:
        if isinstance(self.section, Spending):
            return self.section.tally(self.spent)
        return self.section.tally(self.count)

    @property
    def more(self) -> int:
        return self.count - len(self.lines)


def gather(scope: Scope) -> Json:
    return {
        section.key: _add_up(section, scope)
        if isinstance(section, Spending)
        else _gather(section, scope)
        for section in SECTIONS
    }


def _add_up(section: Spending, scope: Scope) -> Json:
    lines = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            expenses = list(section.expenses(scope))
            lines[language] = [[one.partner, _plain(one.line)] for one in expenses]
    return {
        "counts": [[one.partner, 1] for one in expenses],
        "spent": [[one.partner, f"{one.dollars:.8f}"] for one in expenses],
        "lines": lines,
    }


def _gather(section: Section[Any], scope: Scope) -> Json:
    """Each partner's first lines are kept, so that a reader of one partner has a full list."""
    rows, counts, kept = section.rows(scope), Counter[int | None](), {}
    for pk, partner in rows.values_list("pk", section.partner):
        counts[partner] += 1
        if counts[partner] <= LINES_SHOWN:
            kept[pk] = partner
    first, lines = list(rows.filter(pk__in=kept)), {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            worded = zip(first, section.lines(first, scope), strict=True)
            lines[language] = [[kept[row.pk], _plain(one)] for row, one in worded]
    return {"counts": list(counts.items()), "lines": lines}


def _plain(one: Line) -> dict[str, str]:
    """On one line each, so that a file's words cannot pass for a part of the text mail."""
    texts = {name: " ".join(str(text).split()) for name, text in asdict(one).items()}
    return {
        name: text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 1] + "…"
        for name, text in texts.items()
    }


def shown_to(access: Access, digest: Digest) -> list[Shown]:
    """In the active language. Sections with nothing for this reader are left out."""

    def reaches(partner: int | None) -> bool:
        # What belongs to no partner, such as a destination's failure, may name any of them.
        return access.partners is None or partner in access.partners

    shown = []
    for section in SECTIONS:
        stored = digest.content.get(section.key)
        if stored and access.allows(section.right):
            count = sum(count for partner, count in stored["counts"] if reaches(partner))
            worded = stored["lines"].get(translation.get_language()) or stored["lines"]["en"]
            lines = [Line(**one) for partner, one in worded if reaches(partner)]
            if count:
                own = (Decimal(one) for partner, one in stored.get("spent", []) if reaches(partner))
                shown.append(Shown(section, count, lines[:LINES_SHOWN], sum(own, Decimal(0))))
    return shown


def heading(digest: Digest) -> str:
    return f"{digest.team_name or _('Daily digest')}, {day(digest.day)}"


def gist(shown: list[Shown]) -> str:
    return ", ".join(part.tally for part in shown) or _("Nothing to report")
