"""One case's records, held against its label."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any

from tallyport.core.printable import is_empty, show_value
from tallyport.core.schema import Schema
from tallyport.evals.cases import Case, Truth
from tallyport.evals.matching import Matcher
from tallyport.evals.results import CaseResult, Mistake, Outcome
from tallyport.library.records import Record

_MOST_MISTAKES = 25
_MOST_CHARACTERS = 400
_PERSONAL = "(personal)"


def score_case(
    case: Case, records: Sequence[Record], *, schema: Schema, is_table: bool, failure: str = ""
) -> CaseResult:
    """`failure` says why the files gave no records, if they could not be read."""
    card = _Card(case, records, Matcher(schema, is_table))
    mistakes = sorted(card.mistakes(), key=lambda mistake: not mistake.wrongly_published)
    wrong: dict[int, list[str]] = defaultdict(list)
    for mistake in mistakes:
        if mistake.wrongly_published:
            wrong[mistake.record].append(mistake.field)
    outcome: Outcome = "failed" if failure else _outcome(records)
    is_right = not any(not one.field or schema.is_vital(one.field) for one in mistakes)
    codes = dict.fromkeys(problem.code for record in records for problem in record.problems)
    return CaseResult(
        name=case.name,
        partner=case.partner,
        outcome=outcome,
        could_pass=case.could_pass(schema),
        hands_off=case.could_pass(schema) and outcome == "published" and is_right,
        scores={name: fmean(card.scores[name]) for name in schema.fields if name in card.scores},
        wrongly_published=wrong,
        mistakes=mistakes[:_MOST_MISTAKES],
        mistake_count=len(mistakes),
        problems=[failure] if failure else list(codes),
    )


def _outcome(records: Sequence[Record]) -> Outcome:
    if not records:
        return "no_records"
    return "published" if all(record.passed for record in records) else "needs_review"


class _Card:
    def __init__(self, case: Case, records: Sequence[Record], matcher: Matcher) -> None:
        self._case, self._records, self._matcher = case, records, matcher
        self._schema = matcher.schema
        self.scores: dict[str, list[float]] = defaultdict(list)

    def mistakes(self) -> Iterator[Mistake]:
        truths, records = self._case.records, self._records
        pairs = self._matcher.pair(truths, [record.values for record in records])
        # A table that goes out short of a row gives wrong totals.
        is_short = self._matcher.is_table and _outcome(records) == "published"
        for at, truth in enumerate(truths):
            record = records[pairs[at]] if at in pairs else None
            in_fields = list(self._compare(at + 1, truth, record))
            if record is None:
                yield _of_record(at + 1, self._describe(truth.values), "no record", is_short)
                continue
            yield from in_fields
            if record.passed and self._case.must_review:
                yield _of_record(at + 1, "held for a person", "published", True)
        taken = set(pairs.values())
        extras = (record for at, record in enumerate(records) if at not in taken)
        for number, record in enumerate(extras, len(truths) + 1):
            yield _of_record(number, "no record", self._describe(record.values), record.passed)

    def _compare(self, number: int, truth: Truth, record: Record | None) -> Iterator[Mistake]:
        for name, expected in truth.values.items():
            read = record.values.get(name) if record else None
            score = None if name in truth.unsure else self._matcher.score(name, expected, read)
            if score is None:
                continue
            self.scores[name].append(score)
            if score < 1 and record:
                if isinstance(expected, list) and read:
                    expected, read = self._unshared(name, expected, read)
                yield Mistake(
                    record=number,
                    field=name,
                    expected=self._show(name, expected),
                    read=self._show(name, read),
                    wrongly_published=record.passed and self._schema.is_vital(name),
                )

    def _unshared(self, name: str, truth: list[Any], read: list[Any]) -> tuple[Any, Any]:
        """Two long lists are easier to compare without the items that agree."""
        score = self._matcher.score
        missed = [item for item in truth if not score(name, [item], read)]
        added = [item for item in read if not score(name, truth, [item])]
        return (missed, added) if missed or added else (truth, read)

    def _show(self, name: str, value: Any) -> str:
        if self._schema.fields[name].personal and not is_empty(value):
            return _PERSONAL
        text = show_value(value)
        return text if len(text) <= _MOST_CHARACTERS else f"{text[:_MOST_CHARACTERS]}…"

    def _describe(self, values: dict[str, Any]) -> str:
        schema = self._schema
        names = schema.key or schema.required
        shown = [self._show(n, values[n]) for n in names if not is_empty(values.get(n))]
        return ", ".join(shown) or "a record"


def _of_record(number: int, expected: str, read: str, is_out: bool) -> Mistake:
    return Mistake(record=number, field="", expected=expected, read=read, wrongly_published=is_out)
