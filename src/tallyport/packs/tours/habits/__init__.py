"""What a design of flyer teaches, laid over the rules' draft."""

from __future__ import annotations

from collections.abc import Sequence

from tallyport.core.draft import Draft, Values
from tallyport.documents.learning.design import Habit
from tallyport.documents.learning.tutors import Case
from tallyport.packs.tours.habits.answers import apply_answers, learn_answers
from tallyport.packs.tours.habits.dates import apply_dates, learn_dates
from tallyport.packs.tours.habits.price import apply_price, learn_price
from tallyport.packs.tours.habits.title import apply_title, learn_title


class ToursTutor:
    def learn(self, case: Case, approved: Values) -> tuple[list[Habit], list[str]]:
        lessons = learn_price(case, approved)
        # The other questions are about the price that stands after that.
        draft = self.apply(case, [one for one in lessons if isinstance(one, Habit)])
        lessons += learn_title(case.sheet, draft, approved)
        lessons += learn_answers(case.sheet, draft, approved)
        lessons += learn_dates(case.sheet, draft, approved)
        habits = [one for one in lessons if isinstance(one, Habit)]
        return habits, [one for one in lessons if isinstance(one, str)]

    def apply(self, case: Case, habits: Sequence[Habit]) -> Draft:
        draft = case.draft.copy()
        apply_price(case, draft, habits)
        for apply in (apply_title, apply_answers, apply_dates):
            apply(case.sheet, draft, habits)
        return draft
