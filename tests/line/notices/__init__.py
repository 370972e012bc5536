"""A tiny pack for testing the line. A notice is lines of `Label: value`, starting with `Item`.

A price followed by `?` is doubtful, and `Was` below `Price` is a conflict. A picture that says
`Side: front` or `Side: back` is one page of a notice with two.
"""

import os
import time
from pathlib import Path

from tallyport.core.draft import Draft
from tallyport.core.evidence import Candidate, Evidence
from tallyport.core.pack import Pack
from tallyport.core.problems import Kind, Problem

SIDES = ("front", "back")
TWO_SIDED = "two_sided"


class NoticesPack(Pack):
    def read(self, parts, *, sender, gazetteer):
        drafts = {}
        for part in parts:
            draft = None
            for page in part.reading.pages:
                for line in page.lines:
                    label, _, text = (word.strip() for word in line.text.partition(":"))
                    if label == "Item":
                        _wait_at_gate(text)
                        draft = drafts.setdefault(text, Draft())
                    if label == "Checked":
                        text = part.reread(page.number, [line.box.padded(x=0.02, y=0.02)])[0][
                            0
                        ].text
                        label = "Note"
                    if draft is not None:
                        place = Evidence(line.text, part.name, page.number, line.box)
                        self._take(draft, label.lower(), text, place)
        for draft in drafts.values():
            draft.values = self.schema.load(draft.values)
            if draft.traits >= set(SIDES):
                draft.traits = {TWO_SIDED}
        return list(drafts.values())

    def _take(self, draft, field, text, place):
        if field == "side":
            draft.traits.add(text)
        elif field in self.schema.fields:
            draft.values[field] = text.rstrip("?")
            draft.evidence[field] = [place]
            draft.candidates.append(Candidate(field, text, "labelled", True, place))
            if text.endswith("?"):
                draft.doubts.append(Problem("unproven", field, f"{text} is unproven.", place=place))
            else:
                draft.proofs[field] = ["it has a label"]

    def page_order(self, one, other):
        if one.values["item"] != other.values["item"]:
            return 0
        return {("front", "back"): -1, ("back", "front"): 1}.get((*one.traits, *other.traits), 0)

    def derive(self, values):
        known = values["was"] is not None and values["price"] is not None
        return {**values, "saving": values["was"] - values["price"] if known else None}

    def check(self, draft, *, partner_traits):
        problems = super().check(draft, partner_traits=partner_traits)
        if (draft.values["saving"] or 0) < 0:
            problems.append(Problem("dearer", "was", "The old price is lower.", Kind.CONFLICT))
        if "front" in draft.traits and TWO_SIDED in partner_traits:
            problems.append(Problem("lone_front", None, "The back of this notice is missing."))
        return problems

    def is_same_record(self, new, old):
        return new["item"] == old["item"]

    def last_day(self, values):
        return values["until"]


def _wait_at_gate(item):
    """Lets a test in another process stop the line at a known point."""
    if item.startswith("Slow") and (gate := os.environ.get("NOTICES_GATE")):
        Path(gate, "reached").touch()
        while not Path(gate, "open").exists():
            time.sleep(0.02)
