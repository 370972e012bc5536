"""The checks on one draft, after people have had their say."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from tallyport.core.corrections import Correction, lay_corrections
from tallyport.core.draft import Draft, Values
from tallyport.core.pack import Pack
from tallyport.core.problems import Kind, Problem


@dataclass(frozen=True, slots=True)
class Waiver:
    """A problem that a person accepted, on a version that read the same values."""

    code: str
    field: str | None
    message: str
    value: Any
    """The field's value when it was accepted."""
    same_source: bool

    def covers(self, problem: Problem, draft: Draft) -> bool:
        # On another issue, the same code with other words may be about other text.
        same_problem = self.message == problem.message or (
            self.same_source and problem.kind is Kind.DOUBT
        )
        return (
            problem.kind is not Kind.MISSING
            and (self.code, self.field) == (problem.code, problem.field)
            and self.value == draft.values.get(problem.field or "")
            and same_problem
        )


@dataclass(frozen=True, slots=True)
class Verdict:
    draft: Draft
    """With corrections laid over it and derived values worked out."""
    problems: list[Problem]
    accepted: list[Problem]


def judge(
    draft: Draft,
    *,
    pack: Pack,
    partner_traits: frozenset[str] = frozenset(),
    corrections: Sequence[Correction] = (),
    waivers: Sequence[Waiver] = (),
    as_reissue: Callable[[Values], list[Problem]] = lambda values: [],
) -> Verdict:
    """`as_reissue` checks the finished values against those that they would replace."""
    corrected = lay_corrections(draft, corrections, pack=pack)
    corrected.values = pack.schema.load(pack.derive(corrected.values))
    verdict = Verdict(corrected, problems=[], accepted=[])
    problems = pack.check(corrected, partner_traits=partner_traits)
    for problem in [*as_reissue(corrected.values), *problems]:
        waived = any(waiver.covers(problem, corrected) for waiver in waivers)
        (verdict.accepted if waived else verdict.problems).append(problem)
    return verdict


def is_held(draft: Draft, pack: Pack) -> bool:
    """By what the document itself says. The partner's other files may come before it or after."""
    return bool(judge(draft, pack=pack).problems)


def needs_a_second_reader(drafts: Sequence[Draft], pack: Pack) -> bool:
    """Whether the rules found nothing in a document, or could not pass all that they found."""
    return not drafts or any(is_held(draft, pack) for draft in drafts)
