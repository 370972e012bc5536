"""Dates that read otherwise in the light of the list that they stand in."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise

from tallyport.documents.dates import LineDates, Mention
from tallyport.documents.layout import Layout
from tallyport.documents.lines import TextLine

Dated = dict[TextLine, LineDates]


def mend_lists(by_line: Dated, layout: Layout, lengths: Collection[int]) -> None:
    """`lengths` are the numbers of days that the document leads one to expect of a range."""
    mentions = [mention for found in by_line.values() for mention in found.mentions]
    usual = {
        mention.length for mention in mentions if mention.length and mention.lasts_about(lengths)
    }
    lists_by_dashes = not usual and any(
        not (first.end or second.end) and _between(first, second).strip() == "-"
        for found in by_line.values()
        for first, second in pairwise(found.mentions)
    )
    for line, found in by_line.items():
        _restore_dashes(found, usual)
        if lists_by_dashes:
            found.mentions = [part for one in found.mentions for part in _as_a_list(one, lengths)]
        if found.unread and (below := layout.below(line, reach=1)) in by_line:
            _join_over_the_break(found, by_line[below], lengths)


def _between(first: Mention, second: Mention) -> str:
    return first.span.line.folded[first.span.end : second.span.start]


def _joined(first: Mention, second: Mention) -> Mention:
    return replace(first, span=replace(first.span, end=second.span.end), end=second.start)


def _restore_dashes(found: LineDates, usual: set[int]) -> None:
    """Among ranges of five days, "OCT 19 23" has lost its dash."""
    mended: list[Mention] = []
    for mention in found.mentions:
        last = mended[-1] if mended else None
        adjoins = last and not (last.end or mention.end or _between(last, mention).strip(" ."))
        if last and adjoins and _joined(last, mention).length in usual:
            mended[-1] = _joined(last, mention)
        else:
            mended.append(mention)
    found.mentions = mended


def _as_a_list(mention: Mention, lengths: Collection[int]) -> list[Mention]:
    """Beside "5 - 12 - 19 May", "2 - 16 June" is two dates, if a range would be another length."""
    if not (mention.end and lengths and re.search("[-–—]", mention.span.text)):
        return [mention]
    if mention.end.month != mention.start.month and not mention.numeric:
        return [mention]
    start = mention.start._replace(year=mention.year)
    return [replace(mention, start=start, end=None), replace(mention, start=mention.end, end=None)]


def _join_over_the_break(upper: LineDates, lower: LineDates, lengths: Collection[int]) -> None:
    if not (upper.mentions and lower.mentions):
        return
    first, second, dash = upper.mentions[-1], lower.mentions[0], upper.unread[-1]
    breaks_off = dash.start >= first.span.end and not re.search(r"\d", dash.text)
    if first.end or second.end or second.span.start or not breaks_off:
        return
    # It stands where it ends, since that is where its price will follow.
    whole = replace(second, start=first.start, end=second.start)
    if whole.lasts_about(lengths):
        upper.continued.append(replace(upper.mentions.pop().span, end=upper.unread.pop().end))
        lower.mentions[0] = whole
