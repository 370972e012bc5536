"""Telling whether the rules ask what a person has already answered."""

from __future__ import annotations

import re

from tallyport.core.draft import Draft
from tallyport.core.evidence import Evidence
from tallyport.core.problems import Problem
from tallyport.documents.learning.design import Habit, Spot
from tallyport.documents.learning.sheet import Sheet

Lessons = list[Habit | str]
"""What was learnt, and a sentence for what could not be."""


def question(doubt: Problem, *, about: str = "") -> str:
    """Its words, without the value that it is about. One code can have several causes."""
    words = re.sub(r"^Page \d+: ", "", doubt.message)
    return (words.replace(f'"{about}"', "") if about else words).lower()


def question_at_its_place(doubt: Problem) -> str:
    return question(doubt, about=doubt.place.text if doubt.place else "")


def settle(draft: Draft, doubt: Problem, habit: Habit) -> None:
    draft.doubts.remove(doubt)
    draft.prove(habit.field, habit.sentence)


def misfit(draft: Draft, name: str, what: str) -> None:
    message = f"the {what} is not where the learnt layout has it. Check it."
    draft.doubt("layout_misfit", name, message, draft.place_of(name))


def spot_of(sheet: Sheet, place: Evidence | None) -> Spot | None:
    """On a flyer, only words that are close are a label."""
    if not (span := sheet.span_at(place)):
        return None
    return sheet.spot(span, reach=6)
