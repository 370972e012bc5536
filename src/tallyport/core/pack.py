"""The interface between the line and one kind of data."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from tallyport.core.asking import Models
from tallyport.core.changes import Difference
from tallyport.core.claims import Claims
from tallyport.core.draft import Draft, Values
from tallyport.core.likeness import Likeness, Sent
from tallyport.core.ports import Gazetteer, Rereader
from tallyport.core.printable import is_empty
from tallyport.core.problems import Kind, Problem, RefusedError
from tallyport.core.reading import Reading
from tallyport.core.schema import Schema
from tallyport.core.settings import Settings


@dataclass(frozen=True, slots=True)
class Part:
    """One file of a document."""

    name: str
    reading: Reading
    reread: Rereader
    draw: Callable[[int], bytes | None] | None = None
    """A page as a JPEG, for a vision model. Never asked of a format that is set as text."""


@dataclass(frozen=True, slots=True)
class Sender:
    name: str = ""
    country: str | None = None
    sent_on: date | None = None
    """Only ever the ground for a guess that a person is asked to confirm."""


class Pack:
    """A schema and the rules around it. A pack with Python overrides what it needs."""

    version = 1
    """Raise it when a rule changes, so that stored files are normalized again."""

    place_fields: frozenset[str] = frozenset()
    """Those that an alias of a place may change. Decisions on a record outlive such a change."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema

    @property
    def name(self) -> str:
        return self.schema.name

    def read(self, parts: Sequence[Part], *, sender: Sender, gazetteer: Gazetteer) -> list[Draft]:
        """The records in one document, in the order printed."""
        raise RefusedError(
            "unsupported",
            f'The pack "{self.name}" has no rules for reading documents. Send it as a spreadsheet.',
        )

    @property
    def has_reading_rules(self) -> bool:
        """Without them, its documents are read by their labels, learnt layouts or a model."""
        return type(self).read is not Pack.read

    def weigh_claims(
        self,
        parts: Sequence[Part],
        drafts: Sequence[Draft],
        claims: Claims,
        *,
        sender: Sender,
        gazetteer: Gazetteer,
    ) -> list[Draft] | None:
        """What replaces the rules' `drafts`, which stay unchanged. None for the general check."""
        return None

    def refine(
        self, drafts: Sequence[Draft], *, sender: Sender, gazetteer: Gazetteer, models: Models
    ) -> None:
        """Let a model choose among what the rules offer, once its claims have been weighed.

        It is first called on copies of the rules' drafts, with models that fail, so that its
        questions can be sent early.
        """

    def table_rules(self) -> object | None:
        """A `tables.rules.TableRules` of its own, where the pack file cannot say it all."""
        return None

    def tutor(self) -> object | None:
        """A `documents.learning.tutors.Tutor`, by which a pack with rules learns from approvals."""
        return None

    def places_named(self, values: Values) -> list[tuple[str, str | None]]:
        """Names, which may be empty, with their countries: the context of an uncertain name."""
        return []

    def page_order(self, one: Draft, other: Draft) -> int:
        """For drafts of two page images: 0 if unrelated, else -1 if `one` is the earlier page."""
        return 0

    def as_meant(self, changes: Values, *, current: Values) -> Values:
        """A person's changes, such that `derive` will not undo them."""
        return changes

    def derive(self, values: Values) -> Values:
        """Work out again the values that follow from others, after a correction."""
        return values

    def underive(self, values: Values) -> Values:
        """Without the cells of rows that `derive` fills, so that a person's own edits show."""
        return values

    def carry_over(self, values: Values, *, read: Values) -> Values:
        """A last word on a reissue over whose lists a person's edits have been laid."""
        return values

    def check(self, draft: Draft, *, partner_traits: frozenset[str]) -> list[Problem]:
        """Every reason to hold the draft, given the traits of the partner's other documents."""
        missing = [
            Problem(
                f"missing_{name}",
                name,
                f"No {name.replace('_', ' ')} was found. Supply it, or reject the record.",
                Kind.MISSING,
            )
            for name in self.schema.required
            if is_empty(draft.values.get(name))
        ]
        failed = [
            Problem(check.code, check.field, check.sentence(), Kind.CONFLICT)
            for check in self.schema.checks
            if not check.warn and check.fails(draft.values)
        ]
        return [*missing, *failed, *draft.doubts]

    def is_same_record(self, new: Values, old: Values) -> bool:
        """Whether `new` is another version of the partner's record that holds `old`."""
        return False

    def likeness(self, new: Values, old: Values, *, sent: Sent, today: date) -> Likeness:
        """For a pack that has more to say than `is_same_record` can."""
        return Likeness.SAME if self.is_same_record(new, old) else Likeness.OTHER

    def identity_keys(self, values: Values) -> list[str]:
        """Records that share a key are compared. Any but the first may be too common to use."""
        rules = (type(self).is_same_record, type(self).likeness)
        return [] if rules == (Pack.is_same_record, Pack.likeness) else [""]

    def reads_the_same(self, old: Values, new: Values, *, today: date) -> bool:
        """Whether two values that are alike differ by no more than slips of reading."""
        return old == new

    def differences(self, old: Values, new: Values, *, today: date) -> list[Difference]:
        """What to report when `new` is published in place of `old`."""
        return []

    def check_reissue(
        self, old: Values, new: Values, *, settings: Settings, today: date
    ) -> list[Problem]:
        """Every reason not to let `new` take the place of `old`, which was published, unasked."""
        return []

    def last_day(self, values: Values) -> date | None:
        """The day after which a record expires."""
        return None

    def is_expired(self, values: Values, *, today: date) -> bool:
        return (self.last_day(values) or today) < today

    def describe(self, values: Values) -> str:
        """One line that tells a person which record this is."""
        single = [value for value in values.values() if not isinstance(value, list | dict)]
        return ", ".join(str(value) for value in single[:3] if value)
