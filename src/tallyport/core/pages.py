"""Which page images make one document."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cmp_to_key

from tallyport.core.draft import Draft
from tallyport.core.pack import Pack


def group_pages(
    new: Sequence[int],
    *,
    drafts: Mapping[int, Draft],
    pack: Pack,
    earlier: Sequence[Sequence[int]] = (),
) -> list[list[int]]:
    """The documents that hold the new pages, each in page order. Pages are numbered as sent.

    A page joins a document only if it has a place against every page in it, so two issues of
    one flyer stay two documents. Pages sent together pair up before they join an earlier one.
    """

    def take_match(pages: Sequence[int], documents: list[list[int]]) -> list[int]:
        for index in reversed(range(len(documents))):
            if all(pack.page_order(drafts[a], drafts[b]) for a in documents[index] for b in pages):
                return documents.pop(index)
        return []

    together: list[list[int]] = []
    for page in sorted(new):
        together.append([*take_match([page], together), page])
    unclaimed = sorted((list(document) for document in earlier), key=max)
    in_order = cmp_to_key(pack.page_order)
    return [
        sorted([*take_match(pages, unclaimed), *pages], key=lambda page: in_order(drafts[page]))
        for pages in sorted(together, key=min)
    ]
