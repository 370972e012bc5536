"""What was timed, and the table of it."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")

COMMAND, PYTHON, REST, PAGES = OURS = ("Command line", "Python API", "REST API", "Pages")


@dataclass(frozen=True, slots=True)
class Work:
    name: str
    count: int
    unit: str


@dataclass(frozen=True, slots=True)
class Timing:
    work: Work
    through: str
    """One of our interfaces, or a peer."""
    seconds: float

    def __str__(self) -> str:
        work = self.work
        return f"{work.name}, {work.count:,} {work.unit}, {self.through}: {self.seconds:.2f} s"


def timed(do: Callable[..., T], *arguments: object) -> tuple[float, T]:
    start = time.perf_counter()
    result = do(*arguments)
    return time.perf_counter() - start, result


def markdown(timings: Sequence[Timing]) -> str:
    rows: dict[str, dict[str, list[Timing]]] = {}
    for timing in timings:
        rows.setdefault(timing.work.name, {}).setdefault(timing.through, []).append(timing)
    lines = [
        "| Work | Through | Small, s | Ten times, s | Growth | Fastest peer ÷ this |",
        "|---|---|--:|--:|--:|--:|",
    ]
    for name, ways in rows.items():
        sizes = [timing.work for timing in next(iter(ways.values()))]
        title = f"{name}: {' and '.join(f'{size.count:,}' for size in sizes)} {sizes[0].unit}"
        peers = [own[-1].seconds for through, own in ways.items() if through not in OURS]
        for through, (small, *large) in ways.items():
            cells = [title, through if through in OURS else f"*{through}*", f"{small.seconds:.2f}"]
            for one in large:
                cells += [f"{one.seconds:.2f}", f"{one.seconds / small.seconds:.1f}"]
                cells += [f"{min(peers) / one.seconds:.2f}"] if peers and through in OURS else []
            lines.append(f"| {' | '.join(cells + [''] * (6 - len(cells)))} |")
            title = ""
    return "\n".join(lines)
