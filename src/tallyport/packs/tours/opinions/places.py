"""Which of the gazetteer's places a name means, where the tour's other names do not settle it."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from tallyport.core.asking import Question
from tallyport.core.draft import Draft
from tallyport.core.evidence import Evidence
from tallyport.core.ports import Gazetteer, Place
from tallyport.documents.questions import listing, one_of, text_question
from tallyport.packs.tours.details.categories import REACHES, reach_of
from tallyport.packs.tours.place_names import STOP_KINDS

_MOST_NAMES, _MOST_CANDIDATES = 40, 6


class PlaceChoice:
    def __init__(self, draft: Draft, gazetteer: Gazetteer, *, home: str | None) -> None:
        self._draft, self._home = draft, home
        self._rows = draft.values.get("places") or []
        self._meanings = {
            row["name"]: _one_a_country(row["name"], gazetteer) for row in self._rows[:_MOST_NAMES]
        }
        settled = {next(iter(one)) for one in self._meanings.values() if len(one) == 1}
        settled |= {
            place.country
            for evidence in draft.evidence.get("countries", [])
            for place in gazetteer.lookup(evidence.text)
            if place.kind == "country" and place.country
        }
        self._open = {
            name: meanings
            for name, meanings in self._meanings.items()
            if len(meanings) > 1 and len(settled & meanings.keys()) != 1
        }

    def question(self) -> Question | None:
        if not self._open:
            return None
        shown = {
            "title": self._draft.values.get("title"),
            "names": list(self._meanings),
            "ambiguous": {
                name: [
                    {"country": code, "name": p.name, "kind": p.kind, "region": p.region}
                    for code, p in meanings.items()
                ]
                for name, meanings in self._open.items()
            },
        }
        codes = sorted({code for meanings in self._open.values() for code in meanings})
        schema = listing(places={"name": one_of(self._open), "country": one_of([*codes, "none"])})
        return text_question("tallyport.packs.tours", "places", shown, schema)

    def take(self, data: Any, *, by: str) -> None:
        said = {one["name"]: one["country"] for one in data["places"]}
        moves = []
        for position, row in enumerate(self._rows):
            meanings = self._open.get(row["name"], {})
            if (code := said.get(row["name"], "")) in meanings:
                rule = f"{by} chose {code} among {', '.join(meanings)}"
                moves.append((row.get("country"), code, self._place(position, code, rule)))
        for before, code, evidence in moves:
            if code != before:
                self._move_country(before, code, evidence)

    def _place(self, position: int, code: str, rule: str) -> Evidence:
        draft, row = self._draft, self._rows[position]
        self._rows[position] = row | {"country": code}
        evidence = draft.evidence.setdefault("places", [])
        own = (at for at, e in enumerate(evidence) if e.text.casefold() == row["name"].casefold())
        if (at := next(own, None)) is None:
            evidence.append(Evidence(row["name"]))
            at = -1
        evidence[at] = replace(evidence[at], rule=rule)
        draft.prove("places", f"{row['name']}: {rule}")
        return evidence[at]

    def _move_country(self, before: str | None, code: str, evidence: Evidence) -> None:
        """The old country goes only if this name was all that spoke for it."""
        draft = self._draft
        codes, places = draft.values.get("countries") or [], draft.evidence.get("countries", [])
        grounds = dict(zip(codes, [*places, *[evidence] * len(codes)], strict=False))
        is_needed = any(row.get("country") == before for row in self._rows)
        if before in grounds and not is_needed and grounds[before].text == evidence.text:
            del grounds[before]
        grounds.setdefault(code, evidence)
        draft.put("countries", list(grounds), grounds.values())
        categories = draft.values.get("categories") or []
        if self._home and categories and categories[0] in REACHES:
            categories[0] = reach_of(list(grounds), self._home)


def _one_a_country(name: str, gazetteer: Gazetteer) -> dict[str, Place]:
    """A tour keeps only a place's country, so namesakes within one are the same to it."""
    found: dict[str, Place] = {}
    for place in gazetteer.lookup(name):
        if place.country and place.kind in STOP_KINDS and len(found) < _MOST_CANDIDATES:
            found.setdefault(place.country, place)
    return found
