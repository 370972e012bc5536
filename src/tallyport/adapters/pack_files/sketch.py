"""The fields that a sample suggests."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from tallyport.core.text import words_of
from tallyport.tables.dates import read_stamp
from tallyport.tables.numbers import CURRENCY
from tallyport.tables.plain_table import PlainTable
from tallyport.tables.printed.pieces import Piece, Strip
from tallyport.tables.vocabulary import Vocabulary

_SAMPLED, _EXAMPLES, _FEW_CHOICES = 5000, 3, 6
_MOST_LABEL_WORDS = 4
_ENDS_IN_A_FIGURE = re.compile(rf"(\D+?) ((?:{CURRENCY} )?\S*\d[.,/-]\d\d\S*)")
_NAMING = {"code", "number", "reference", "phone", "postcode", "account"}


@dataclass(slots=True)
class Sketch:
    name: str
    type: str
    label: str
    examples: list[str]
    is_full: bool = True
    could_be_key: bool = False
    choices: list[str] = field(default_factory=list)
    """The few words that fill it, if there are only a few."""
    fields: list[Sketch] = field(default_factory=list)


class Sketcher:
    def __init__(self) -> None:
        self._vocabulary = Vocabulary()
        self._prices = set(self._vocabulary.listed("price_words")) | {"amount", "total", "money"}
        self._payable = set(self._vocabulary.listed("payable_words"))
        self._codes = set(self._vocabulary.listed("code_words")) | _NAMING

    def of_table(self, table: PlainTable) -> list[Sketch]:
        sketches: list[Sketch] = []
        for header, kind, cells in zip(table.header, table.types, table.cells, strict=True):
            values = cells.drop_nulls().head(_SAMPLED).to_list()
            if not (header and values):
                continue
            distinct, type_ = list(dict.fromkeys(values)), self._type_of(header, kind, values)
            one = Sketch(_name(header, sketches), type_, header, distinct[:_EXAMPLES])
            one.is_full = not cells.has_nulls()
            is_a_code = self._is_about(header, self._codes) and cells.n_unique() == len(cells)
            one.could_be_key = type_ == "text" and one.is_full and is_a_code and len(cells) > 1
            if type_ == "text" and 1 < len(distinct) <= min(_FEW_CHOICES, len(values) / 4):
                one.choices = distinct
            sketches.append(one)
        return sketches

    def of_labels(self, strips: Sequence[Strip]) -> list[Sketch]:
        sketches: list[Sketch] = []
        for label, value in _pairs(strips):
            if all(one.label != label for one in sketches):
                type_ = self._type_of(label, _kind_of(value), [value])
                sketches.append(Sketch(_name(label, sketches), type_, label, [value]))
        return sketches

    def is_total(self, sketch: Sketch) -> bool:
        return sketch.type == "money" and self._is_about(sketch.label, self._payable)

    def _is_about(self, label: str, concepts: Collection[str]) -> bool:
        tokens = self._vocabulary.tokens(label)
        return any({token.text, *token.concepts}.intersection(concepts) for token in tokens)

    def _type_of(self, label: str, kind: str, values: Sequence[str]) -> str:
        is_a_price = self._is_about(label, self._prices)
        is_a_code = self._is_about(label, self._codes) and not is_a_price
        if is_a_code and not self._is_about(label, {"date"}):
            return "text"
        if kind == "date":
            return kind
        if kind == "text":
            yes_or_no = {*self._vocabulary.listed("yes"), *self._vocabulary.listed("no")}
            said = {" ".join(words_of(value)) for value in values}
            return "boolean" if len(said) > 1 and said <= yes_or_no else kind
        is_whole = all(re.fullmatch(r"-?\d+", value) for value in values)
        is_measured = self._is_about(label, {"quantity", "percent"})
        has_cents = all(re.search(rf"{CURRENCY}|[.,]\d\d$", value) for value in values)
        if not is_measured and (has_cents or is_a_price):
            return "money"
        return "integer" if is_whole else "decimal"


def _name(label: str, others: Sequence[Sketch]) -> str:
    bare = re.sub(r"\(.*?\)", " ", label.replace("#", " number "))
    words = [word for word in words_of(bare) or words_of(label) if word.isascii()]
    stem = "_".join(words[:5]) or "field"
    stem = f"field_{stem}" if stem[0].isdigit() else stem
    names = (stem if number == 1 else f"{stem}_{number}" for number in range(1, len(others) + 2))
    return next(name for name in names if all(name != other.name for other in others))


def _pairs(strips: Sequence[Strip]) -> Iterator[tuple[str, str]]:
    """Label and value: in one piece, side by side, or in a row of labels over one of values."""
    for strip, below in zip(strips, [*strips[1:], None], strict=True):
        pieces = strip.pieces
        for at, piece in enumerate(pieces):
            label, colon, value = piece.text.partition(":")
            beside = pieces[at + 1] if at + 1 < len(pieces) else None
            ending = None if colon or piece.is_figure else _ENDS_IN_A_FIGURE.fullmatch(piece.text)
            if ending and _kind_of(ending[2]) != "text":
                label, value = ending.groups()
            if not value.strip() and beside and (colon or _ends_a_pair(pieces, at)):
                value = beside.text
            elif not value.strip() and below and (colon or _heads_a_pair(strip, below)):
                under = (p for p in below.pieces if p.left < piece.right and p.right > piece.left)
                value = next((one.text for one in under if ":" not in one.text), "")
            label = re.sub(r"[ (@]*[\d.,]+ ?%\)?", "", label).strip(" .")
            is_short = 0 < len(label.split()) <= _MOST_LABEL_WORDS
            if is_short and value.strip() and not re.search(r"\d|^http|^[^a-zA-Z]*$", label):
                yield label, value.strip()


def _ends_a_pair(pieces: Sequence[Piece], at: int) -> bool:
    is_last = at + 2 == len(pieces) and not any(piece.is_value for piece in pieces[:at])
    return is_last and pieces[at + 1].is_value


def _heads_a_pair(strip: Strip, below: Strip) -> bool:
    is_plain = not any(piece.is_value or ":" in piece.text for piece in strip.pieces)
    is_near = strip.page == below.page and below.y - strip.y < 2.2 * strip.size
    values = sum(piece.is_value for piece in below.pieces)
    return is_plain and is_near and len(strip.pieces) == len(below.pieces) < 2 * values > 2


def _kind_of(value: str) -> str:
    if re.fullmatch(rf"-?(?:{CURRENCY}|RM)? ?-?\d[\d.,]* ?(?:{CURRENCY})?", value):
        is_dotted_date = re.fullmatch(r"\d\d?\.\d\d?\.\d{4}", value)
        return "date" if is_dotted_date else "text" if re.match(r"0\d", value) else "number"
    return "date" if read_stamp(value) else "text"
