"""Which column holds what, as the table engine matches headers and values."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from tallyport.core.headers import LEVELS, SHEET
from tallyport.core.text import fold
from tallyport.documents.currencies import CURRENCY
from tallyport.documents.date_tokens import ANY_MONTH
from tallyport.documents.vocabulary import LANGUAGE
from tallyport.packs.tours.sheets.vocabulary import NO, RULES, VOCABULARY, YES, as_mark, is_sold_out
from tallyport.packs.tours.vocabulary import WORDS, first_kind
from tallyport.tables.finding.legends import Legend
from tallyport.tables.mapping.profile import Profile
from tallyport.tables.mapping.proposal import propose
from tallyport.tables.mapping.scores import SURE, Scorer
from tallyport.tables.rules import Picked
from tallyport.tables.table import Column, Table

AVAILABILITY = ("status", "sold_out", "available")
"""The columns that say whether a row is on sale."""
_DECISIVE = ("title", "price", "start", "end", *AVAILABILITY)
"""A guess at one of these is kept and asked about. Any other guess is dropped."""
_ONLY_IN_ROWS = ("start", "end", *AVAILABILITY, "notes")
DATED = re.compile(
    rf"\d.{{0,4}}{ANY_MONTH}|{ANY_MONTH}.{{0,2}}\d|(?<![\d.,])\d\d?/\d\d?|\d[.-]\d\d?[.-]\d"
)
_PRICED = re.compile(rf"{CURRENCY}\W{{0,2}}\d|\d\s?{CURRENCY}|^\D{{0,12}}\d[\d.,]+\D{{0,16}}$")
_TRAVEL = frozenset(VOCABULARY.listed("travel"))
NEW_PRICE = re.compile(VOCABULARY.pattern("new_prices"))
_SAMPLED = 60
_WEEKDAY = LANGUAGE.pattern("weekdays")


@dataclass(frozen=True, slots=True)
class Columns:
    at: dict[str, int]
    """For each field that is a column of the table, which one, from 1."""
    labelled: dict[str, Column]
    """The fields that stand over the rows, as in "Tour: Andes Explorer"."""
    unsure: dict[str, Profile | None]
    """Guesses, each with its rival if it has one."""
    spare: dict[int, Profile]
    is_about_travel: bool
    ticked: set[str]
    """The fields whose column has nothing but a yes, so that a blank is a no."""

    @property
    def list_tours(self) -> bool:
        """Whether each row has a name, and a length or dates of its own."""
        return "title" in self.at and not self.at.keys().isdisjoint(
            ("start", "days", "nights", "duration")
        )

    def has(self, *names: str) -> bool:
        return any(name in self.at or name in self.labelled for name in names)


class _LooseScorer(Scorer):
    """People write "from $499" among prices, and ranges or lists among dates."""

    def named(self, field: str, profile: Profile) -> float:
        score = super().named(field, profile)
        # The upper row of a header often only groups the columns.
        upper, _, own = profile.name.rpartition(LEVELS)
        if upper and profile.column.is_tabular and not WORDS.has("other_date", fold(upper)):
            score = max(
                score, 0.9 * super().named(field, Profile(replace(profile.column, name=own)))
            )
        return 0.0 if field == "price" and (role_of(profile) or self._is_promo(profile)) else score

    def _is_promo(self, profile: Profile) -> bool:
        """Beside a plain price, it holds only the prices that replace struck ones."""
        return bool(NEW_PRICE.search(fold(profile.name))) and any(
            not NEW_PRICE.search(fold(other.name)) and self.named("price", other) >= SURE
            for other in self.profiles
        )

    def fits(self, field: str, profile: Profile, picked: Picked) -> bool:
        if not self.named(field, profile) or profile.name == SHEET:
            return False
        if not profile.column.is_tabular and field in _ONLY_IN_ROWS:
            return False
        if not profile.filled.any():
            return field != "title"
        texts = [fold(text) for text in profile.words[:_SAMPLED]]
        match field:
            case "price":
                is_named = self.named(field, profile) >= SURE and _names_a_price(profile)
                return is_priced(profile) or (is_named and _dated(profile) < 0.5)
            case "start" | "end":
                return _dated(profile) > 0.25 or any(WORDS.has("period", text) for text in texts)
            case "days" | "nights" | "duration" | "group_size" | "year":
                return not profile.is_plainly_dates and any(re.search(r"\d", t) for t in texts)
            case "available":
                return profile.number_share > 0.3 or not (YES | NO).isdisjoint(map(as_mark, texts))
            case "status":
                return profile.number_share <= 0.3 and not (YES | NO).issuperset(
                    map(as_mark, texts)
                )
            case "title" | "airport" | "destination" | "hotels" | "basis" | "occupancy":
                return profile.number_share < 0.5 and _dated(profile) < 0.5
        return True


def match_columns(table: Table, hidden: set[int]) -> Columns | None:
    """None unless it has enough of a tour's columns to be a table of tours or of departures."""
    scorer = _LooseScorer(table, RULES, Legend())
    scorer.profiles = [one for one in scorer.profiles if _position(one) not in hidden]
    fields = RULES.schema.fields
    proposal = propose(scorer, fields=fields, settled={}, free=scorer.profiles, required=())
    picked = {
        name: profile
        for name, profile in proposal.picked.fields.items()
        if scorer.named(name, profile) >= SURE or (name in _DECISIVE and profile.column.is_tabular)
    }
    unsure = {n: rival for n, rival in proposal.unsure.items() if n in picked and n in _DECISIVE}
    if "title" not in picked and (names := _column_of_names(scorer.profiles, picked)):
        picked["title"] = names
        unsure |= {} if names is picked.get("destination") else {"title": None}
    at = {name: n for name, profile in picked.items() if (n := _position(profile))}
    if not at:
        return None
    spare = {n: p for p in scorer.profiles if (n := _position(p)) and n not in at.values()}
    words = [token for p in picked.values() for token in VOCABULARY.tokens(p.column.label)]
    columns = Columns(
        at,
        {name: profile.column for name, profile in picked.items() if name not in at},
        {name: rival for name, rival in unsure.items() if name in at},
        spare,
        any(token.certainty == 1 and token.concepts & _TRAVEL for token in words),
        {name for name in at if YES >= {as_mark(fold(w)) for w in picked[name].words[:9]} != set()},
    )
    has_length, has_figures = (
        columns.has("days", "nights", "duration"),
        any(map(is_priced, spare.values())),
    )
    has_terms = columns.has("price", "start") or (
        has_length and (has_figures or columns.is_about_travel)
    )
    is_named = columns.has("title", "code")
    if is_named:
        return columns if has_terms or (columns.is_about_travel and has_figures) else None
    return columns if "start" in at and (columns.has("price", "end") or has_figures) else None


def _column_of_names(profiles: list[Profile], picked: dict[str, Profile]) -> Profile | None:
    """Rows that differ in a name must not pass for the departures of one tour."""
    start = _position(picked["start"]) if "start" in picked else None
    spare = [
        profile
        for profile in profiles
        if profile not in picked.values()
        if RULES.wording.other(profile.column) < SURE or (_position(profile) or 0) < (start or 0)
    ]
    for profile in (
        *(picked.get(name) for name in ("destination", "itinerary", "country")),
        *spare,
    ):
        if profile and _position(profile) and len(profile.words) > 1:
            is_worded = profile.share_matching(r"^\D{0,4}\pL{4}.{0,80}$") > 0.8
            is_other = _dated(profile) > 0.25 or any(
                is_sold_out(fold(w)) for w in profile.words[:9]
            )
            if is_worded and not is_other and not _WEEKDAY.fullmatch(fold(profile.words[0])):
                return profile
    return None


def is_priced(profile: Profile) -> bool:
    if profile.is_plainly_dates or profile.share_matching("%") > 0.5:
        return False
    texts = [fold(text) for text in profile.words[:_SAMPLED]]
    priced = [text for text in texts if _PRICED.search(text) and not DATED.search(text)]
    return profile.number_share > 0.3 or len(priced) > 0.3 * len(texts)


def role_of(profile: Profile) -> str | None:
    """What else than the price the header says that its amounts are, such as a deposit."""
    if RULES.wording.score("price", profile.column) >= SURE:
        return None
    return first_kind("roles", fold(profile.column.label.replace("_", " ")))


def _names_a_price(profile: Profile) -> bool:
    return any("price" in token.concepts for token in VOCABULARY.tokens(profile.column.label))


def _dated(profile: Profile) -> float:
    texts = profile.words[:_SAMPLED]
    worded = sum(bool(DATED.search(fold(text))) for text in texts) / max(1, len(texts))
    return max(worded, profile.date_share)


def _position(profile: Profile) -> int | None:
    places = profile.column.places
    return places + 1 if isinstance(places, int) and profile.column.is_tabular else None
