"""What the rules make of a document when a model stands by."""

from __future__ import annotations

from collections.abc import Sequence

from tallyport.core.draft import Draft
from tallyport.core.pack import Pack, Part, Sender
from tallyport.core.ports import Gazetteer
from tallyport.documents.claims.wording import doubt_wording
from tallyport.documents.learning import Design, design_of, read_document


def read_before_a_model(
    parts: Sequence[Part],
    *,
    pack: Pack,
    sender: Sender,
    gazetteer: Gazetteer,
    designs: Sequence[Design] = (),
) -> list[Draft]:
    """Labels alone are no rival to a model's reading: their doubts would outlast its proof."""
    if not (pack.has_reading_rules or designs):
        return []
    drafts = read_document(parts, pack=pack, sender=sender, gazetteer=gazetteer, designs=designs)
    is_guess = not (pack.has_reading_rules or any(map(design_of, drafts)))
    return [] if is_guess else doubt_wording(parts, drafts)
