"""A commentary with its placeholders filled in and its typed figures checked."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from babel.numbers import get_decimal_symbol
from django.utils import translation

from tallyport.app.features.indicators.report.bindings import Binding, bindings_of
from tallyport.app.wording.formats import current_locale
from tallyport.core.plain import Json
from tallyport.packs.receivables.balances import AGEING
from tallyport.packs.receivables.typed_figures import typed_figures

_PLACEHOLDER = re.compile(r"(\{[^{}]*\}|[{}])")
_KINDS = {"# ": "heading", "- ": "point"}


@dataclass(frozen=True)
class Commentary:
    blocks: list[Json]
    """Each is a heading, point or paragraph, made of spans of text."""

    @property
    def unmatched(self) -> list[str]:
        return self._texts("unmatched")

    @property
    def broken(self) -> list[str]:
        """Placeholders that stand for nothing in this tape."""
        return self._texts("broken")

    def _texts(self, kind: str) -> list[str]:
        spans = (span for block in self.blocks for span in block["spans"])
        return list(dict.fromkeys(span["text"] for span in spans if span["kind"] == kind))


def commentaries(texts: Mapping[str, str], facts: Json) -> dict[str, Commentary]:
    return {language: _commentary(text, facts, language) for language, text in texts.items()}


def _commentary(text: str, facts: Json, language: str) -> Commentary:
    with translation.override(language):
        bindings, mark = bindings_of(facts), get_decimal_symbol(current_locale())
    blocks = []
    for line in filter(None, map(str.strip, text.splitlines())):
        kind = _KINDS.get(line[:2])
        spans = _spans(line[2:] if kind else line, bindings, facts, mark)
        blocks.append({"kind": kind or "paragraph", "spans": [s for s in spans if s["text"]]})
    return Commentary(blocks)


def _spans(line: str, bindings: dict[str, Binding], facts: Json, mark: str) -> Iterator[Json]:
    for position, piece in enumerate(_PLACEHOLDER.split(line)):
        if position % 2 == 0:
            yield from _typed_spans(piece, bindings, facts, mark)
        elif binding := bindings.get(piece[1:-1].strip()):
            yield _span("bound", binding.text, binding)
        else:
            yield _span("broken", piece)


def _typed_spans(text: str, bindings: dict[str, Binding], facts: Json, mark: str) -> Iterator[Json]:
    names = [facts["client"], *(one["project"] for one in facts["projects"] if one["project"])]
    limits = [days + more for days in AGEING.values() if days is not None for more in (0, 1)]
    limits += [int(facts["settings"][name]) for name in ("npl_days", "transfer_days_late")]
    end = 0
    for typed in typed_figures(text, decimal_mark=mark, names=names, day_limits=limits):
        fitting = (b for b in bindings.values() if any(typed.is_rounded(*v) for v in b.values))
        match = next(fitting, None)
        yield _span("plain", text[end : typed.start])
        yield _span("matched" if match else "unmatched", text[typed.start : typed.end], match)
        end = typed.end
    yield _span("plain", text[end:])


def _span(kind: str, text: str, binding: Binding | None = None) -> Json:
    about = f"{binding.group}: {binding.label}" if binding else ""
    return {"kind": kind, "text": text, "about": about}
