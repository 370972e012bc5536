"""Finding a piece of text in a document, whatever its case, spaces and line breaks."""

from __future__ import annotations

import re
import sys
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from rapidfuzz import fuzz

from tallyport.core.text import fold
from tallyport.documents.fields.printed import Found
from tallyport.documents.layout import Layout
from tallyport.documents.lines import Span, TextLine

# Punctuation counts only between digits, where it tells 1.5 from 15.
_KEPT = re.compile(r"[^\W_]|(?<=\d)[.,/:-](?=\d)")
_NEARLY = 80
_LONGEST_LINE = 400
_FEWEST_TO_BE_NEAR = 4


def key_of(text: str) -> str:
    return "".join(_KEPT.findall(fold(text)))


class Phrases:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._keys: dict[TextLine, str] = {}
        self._positions: dict[TextLine, list[int]] = {}
        self._starts: dict[str, list[tuple[TextLine, int]]] = defaultdict(list)
        """Where each word starts, under the rest of its line."""
        for line in layout.lines:
            positions = self._positions[line] = [m.start() for m in _KEPT.finditer(line.folded)]
            key = self._keys[line] = "".join(line.folded[at] for at in positions)
            for at in range(len(key)):
                if self._is_edge(line, at):
                    self._starts[key[at:]].append((line, at))
        self._endings = sorted(self._starts)
        self._order = {line: at for at, line in enumerate(layout.lines)}
        self._runs: dict[str, dict[TextLine, list[tuple[Span, ...]]]] = {}

    def exact(self, text: str, among: Collection[TextLine]) -> Iterator[tuple[Span, ...]]:
        """As whole words that start on one of those lines, in the order printed."""
        runs = self._runs_of(key_of(text))
        if len(among) < len(runs):
            lines = sorted((line for line in among if line in runs), key=self._order.__getitem__)
            return (spans for line in lines for spans in runs[line])
        return (spans for line in runs if line in among for spans in runs[line])

    def _runs_of(self, key: str) -> dict[TextLine, list[tuple[Span, ...]]]:
        if key and key not in self._runs:
            first, last = (
                bisect_left(self._endings, key + end) for end in ("", chr(sys.maxunicode))
            )
            shorter = (key[:size] for size in range(1, min(len(key), _LONGEST_LINE)))
            starts = (
                at for e in (*self._endings[first:last], *shorter) for at in self._starts.get(e, [])
            )
            runs = filter(None, (self._run(key, line, at) for line, at in starts))
            self._runs[key] = {}
            for spans in sorted(runs, key=lambda spans: self._order[spans[0].line]):
                self._runs[key].setdefault(spans[0].line, []).append(spans)
        return self._runs.get(key, {})

    def near(self, text: str, lines: Sequence[TextLine]) -> list[Found]:
        """Likeliest first, each with the text that was read there."""
        key, scored = key_of(text), []
        for line in lines if len(key) >= _FEWEST_TO_BE_NEAR else []:
            if len(own := self._keys[line]) < 0.7 * len(key):
                continue
            if match := fuzz.partial_ratio_alignment(key, own, score_cutoff=_NEARLY):
                start, end = match.dest_start, match.dest_end
                while not self._is_edge(line, start):
                    start -= 1
                while not self._is_edge(line, end):
                    end += 1
                scored.append((match.score, self._span(line, start, end)))
        scored.sort(key=lambda pair: -pair[0])
        return [Found(span.text, (span,)) for _, span in scored]

    def _run(self, key: str, line: TextLine, at: int, depth: int = 0) -> tuple[Span, ...]:
        rest = self._keys[line][at:]
        if rest.startswith(key):
            end = at + len(key)
            return (self._span(line, at, end),) if self._is_edge(line, end) else ()
        if rest and key.startswith(rest) and depth < 200:
            for following in self._following(line):
                if spans := self._run(key[len(rest) :], following, 0, depth + 1):
                    return self._span(line, at, at + len(rest)), *spans
        return ()

    def _following(self, line: TextLine) -> Iterator[TextLine]:
        yield from filter(None, [self._layout.right_of(line, reach=3)])
        yield from filter(None, [self._layout.below(line, reach=1.5)])

    def _is_edge(self, line: TextLine, at: int) -> bool:
        positions = self._positions[line]
        return at in (0, len(positions)) or positions[at] - positions[at - 1] > 1

    def _span(self, line: TextLine, start: int, end: int) -> Span:
        return line.span(self._positions[line][start], self._positions[line][end - 1] + 1)
