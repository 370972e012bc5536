"""Writes the flyers, and beside them the truth of what each one says."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .brochure import cover, details
from .canvas import Canvas
from .posters import cards, office_hours, poster
from .tour import TOURS, Tour

_SAMPLES = Path(__file__).parents[2] / "src/tallyport/packs/tours/samples"


@dataclass(frozen=True)
class Sample:
    file: str
    pages: Sequence[Canvas]
    tours: Sequence[Tour]
    state: str = "published"
    problem: str | None = None
    same_document_as: str | None = None

    def label(self) -> dict[str, Any]:
        return {
            "state": self.state,
            "problem": self.problem,
            "same_document_as": self.same_document_as,
            "tours": [tour.truth() for tour in self.tours],
        }

    def save(self, folder: Path) -> None:
        first, *rest = (page.finish() for page in self.pages)
        options: dict[str, Any] = {"quality": 86, "optimize": True}
        if self.file.endswith(".pdf"):
            # Without dates, the same drawing gives the same bytes.
            options |= {"creationDate": None, "modDate": None, "title": None, "resolution": 150}
            options |= {"save_all": True, "append_images": rest}
        first.save(folder / self.file, **options)


def samples() -> Iterator[Sample]:
    japan, turkiye, swiss = TOURS["japan"], TOURS["turkiye"], TOURS["switzerland"]
    el_nido, peru, vietnam = TOURS["el_nido"], TOURS["peru"], TOURS["vietnam"]
    islands = [TOURS["boracay"], TOURS["bohol"], TOURS["batanes"]]

    yield Sample("japan-in-bloom.pdf", [cover(japan), details(japan)], [japan])
    yield Sample("el-nido-escape.jpg", [poster(el_nido)], [el_nido])
    first_page = "turkish-skies-1.jpg"
    yield Sample(first_page, [cover(turkiye)], [turkiye])
    yield Sample("turkish-skies-2.jpg", [details(turkiye)], [], same_document_as=first_page)
    yield Sample("peru-magico.jpg", [poster(peru)], [peru])
    three_cards = cards("Island getaways", "Three ways to spend a long weekend", islands)
    yield Sample("island-getaways.jpg", [three_cards], islands)

    two_prices = [cover(swiss), details(swiss.model_copy(update={"price": 2_988}))]
    yield Sample("swiss-alps-by-rail.pdf", two_prices, [swiss], "needs_review", "rival_price")
    yield Sample(
        "ha-long-sunsets.jpg",
        [poster(vietnam)],
        [vietnam],
        "needs_review",
        "dates_contradict_duration",
    )
    yield Sample("office-hours.jpg", [office_hours()], [], "no_records")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.draw_samples", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=_SAMPLES)
    folder = parser.parse_args().folder
    (folder / "flyers").mkdir(parents=True, exist_ok=True)
    labels = {}
    for sample in samples():
        sample.save(folder / "flyers")
        labels[sample.file] = sample.label()
    text = json.dumps(labels, indent=1, ensure_ascii=False)
    (folder / "labels.json").write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    main()
