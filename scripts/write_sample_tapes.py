"""Writes the demo's tapes, and beside them what each one should come to.

Run it from the repository's root: python -m scripts.write_sample_tapes
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from tests.portfolios.layouts import Layout, write_tape
from tests.portfolios.oracle import indicators
from tests.portfolios.portfolio import FIELDS, make_portfolio, next_month

_SAMPLES = Path(__file__).parents[1] / "src/tallyport/packs/receivables/samples"
_SEPTEMBER, _OCTOBER, _NOVEMBER = date(2026, 9, 30), date(2026, 10, 31), date(2026, 11, 30)


@dataclass(frozen=True)
class Developer:
    partner: str
    stem: str
    months: tuple[date, ...]
    layout: Layout


_DEVELOPERS = (
    Developer(
        "faz-de-conta",
        "carteira",
        (_SEPTEMBER, _OCTOBER, _NOVEMBER),
        Layout(seed=1, file_type="xlsx", titles=True, grand_total=True),
    ),
    Developer(
        "construtora-exemplar",
        "extrato",
        (_OCTOBER, _NOVEMBER),
        Layout(
            seed=2,
            encoding="cp1252",
            ragged=True,
            shape="contract_banners",
            project_in="banner",
            columns=("contract", *(field for field in FIELDS if field != "contract")),
            titles=True,
            phrases={"company": "Construtora Exemplar S.A.", "as_of": "Data-base"},
        ),
    ),
    Developer(
        "desarrolladora-ejemplo",
        "cartera",
        (_NOVEMBER,),
        Layout(seed=3, country="MX", file_type="xlsx", titles=True, grand_total=True, cut_rows=30),
    ),
)


def write_developer(developer: Developer, folder: Path) -> Iterator[dict[str, Any]]:
    layout, first = developer.layout, developer.months[0]
    (folder / developer.partner).mkdir(parents=True, exist_ok=True)
    rows = make_portfolio(layout.seed, contracts=38, as_of=first, country=layout.country)
    for as_of in developer.months:
        if as_of != first:
            rows = next_month(rows, seed=layout.seed, as_of=as_of, country=layout.country)
        stem = folder / developer.partner / f"{developer.stem}-{as_of:%Y-%m}"
        tape = write_tape(rows, layout, stem, as_of)
        # For a tape that was cut off, the figures are those of the tape as it should have been.
        yield {
            "file": tape.path.relative_to(folder).as_posix(),
            "partner": developer.partner,
            "as_of": as_of.isoformat(),
            "country": layout.country,
            "state": "needs_review" if layout.cut_rows else "published",
            "indicators": indicators(tape.truth, as_of, tape.fields),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=_SAMPLES)
    folder = parser.parse_args().folder
    labels = [label for developer in _DEVELOPERS for label in write_developer(developer, folder)]
    (folder / "labels.json").write_text(json.dumps(labels, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
