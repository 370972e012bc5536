"""What each word of a choice column stands for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from tallyport.core.layouts import Rulings, TableLayout
from tallyport.core.problems import Problem
from tallyport.core.text import fold
from tallyport.tables.items import single_values
from tallyport.tables.mapping.decide import Mapped
from tallyport.tables.mapping.scores import Scorer
from tallyport.tables.texts import Kind

_MOST_WORDS = 2000


@dataclass(frozen=True, slots=True)
class Words:
    choices: dict[str, dict[str, str]]
    """For each field, word to choice. A word that is left out is unreadable."""
    problems: list[Problem]


def map_words(
    mapped: Mapped, scorer: Scorer, *, layout: TableLayout | None, rulings: Rulings
) -> Words:
    words = Words({}, [])
    for name, choices in scorer.choices.items():
        if name not in mapped.columns:
            continue
        column = single_values(mapped.columns[name], scorer.schema.mappable[name])
        told = _folded(layout.values.get(name, {}) if layout else {})
        told |= _folded(rulings.values.get(name, {}))
        codes = column.distinct[column.texts.kinds[column.distinct] > Kind.ERROR][:_MOST_WORDS]
        known: dict[str, str] = {}
        guessed: dict[str, str] = {}
        unknown = {}
        for word in (column.texts[code] for code in codes.tolist()):
            if fold(word) in told:
                known[word] = told[fold(word)]
            elif meaning := choices.meaning(word):
                (known if meaning.sure else guessed)[word] = meaning.choice
            else:
                unknown[word] = choices.by_initial(word)
        if unknown:
            taken = {*known.values(), *guessed.values()}
            free = {word: initial - taken or initial for word, initial in unknown.items()}
            guessed |= scorer.rules.guess_choices(name, free, mapped.picked)
        words.choices[name] = known | guessed
        if guessed and name in scorer.schema.fields:
            listed = ", ".join(f'"{word}" as {choice}' for word, choice in [*guessed.items()][:20])
            message = (
                f'Some words of "{column.name}" are new, and were taken thus: {listed}. '
                "Confirm that, or say what they stand for."
            )
            words.problems.append(Problem("guessed_words", name, message))
    return words


def _folded(words: Mapping[str, str]) -> dict[str, str]:
    return {fold(word): choice for word, choice in words.items()}
