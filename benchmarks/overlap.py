"""Time the whole line with no model, then with a slow one: `python -m benchmarks.overlap`.

The model is a stand-in on loopback that reads every flyer rightly, so its answers are weighed in
full. The last flyer's calls cannot overlap any reading, so a small count gives a large ratio.
"""

from __future__ import annotations

import argparse
import io
import json
import os
import resource
import subprocess
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import timedelta
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from scripts.draw_samples.posters import poster
from scripts.draw_samples.tour import TOURS, Tour
from tallyport.adapters.models.settings import VARIABLES
from tallyport.core.asking import ModelKind, Question
from tests.servers.providers import StandIn

TARGET = 1.2
_FIRST = "Amber Blue Coral Dusky Early Fair Green Hazy Ivory Jade Kind Lazy Misty Noble Opal Pale"
_SECOND = "Bays Caves Dunes Falls Gulfs Hills Isles Lakes Moors Peaks Reefs Sands Tides Vales Woods"
_TITLES = [" ".join(words) for words in product(_FIRST.split(), _SECOND.split())]
# A patch of colour in the corner tells the stand-in which flyer it is shown.
_PATCH, _STEP, _LEVELS = 64, 32, 8


def tour_number(number: int) -> Tour:
    base, later = TOURS["el_nido"], timedelta(days=number)
    departures = [
        one.model_copy(update={"start": one.start + later, "end": one.end + later})
        for one in base.departures
    ]
    price = base.price + 100 * number
    # A title that names no place is held, as about one real flyer in five is.
    title = _TITLES[number] + " Palawan" * bool(number % 5)
    return base.model_copy(update={"title": title, "price": price, "departures": departures})


def draw(tour: Tour, number: int, path: Path) -> None:
    picture = poster(tour).finish()
    colour = tuple(number // _LEVELS**place % _LEVELS * _STEP + _STEP // 2 for place in range(3))
    picture.paste(colour, (0, 0, _PATCH, _PATCH))
    picture.save(path, quality=86, resolution=150)


def answer(question: Question, tours: Sequence[Tour]) -> object:
    if question.kind is ModelKind.TEXT and "records" not in str(question.schema):
        return {name: [] for name in (question.schema or {})["properties"]}
    if question.kind is ModelKind.TEXT:
        return {"records": [_record(tour) for tour in tours if tour.title in question.text]}
    picture = Image.open(io.BytesIO(question.pictures[0]))
    picture.draft("RGB", (1, 1))
    colour = picture.crop((2, 2, 3, 3)).convert("RGB").tobytes()
    tour = tours[sum(level // _STEP * _LEVELS**place for place, level in enumerate(colour))]
    dates = [f"{tour.dates(one)} {tour.money(tour.price + one.extra)}" for one in tour.departures]
    return "\n\n".join([f"# {tour.title}", tour.duration, tour.money(tour.price), *dates])


def _record(tour: Tour) -> dict[str, object]:
    truth = tour.truth()
    departures = [one | {"price": int(one["price"])} for one in truth["departures"]]
    same = {name: truth[name] for name in ("title", "days", "nights", "currency", "inclusions")}
    return same | {"price_from": tour.price, "departures": departures}


def timed_run(name: str, flyers: Path, *, home: Path, models: Mapping[str, str]) -> float:
    environment = {key: value for key, value in os.environ.items() if key not in VARIABLES}
    environment |= {"TALLYPORT_HOME": str(home), "DATABASE_URL": "", **models}

    def tallyport(*arguments: str) -> bytes:
        command = ["tallyport", *arguments, "--partner", "sampleway"]
        return subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE).stdout

    tallyport("models", "policy", "always")
    start, used = time.perf_counter(), _processor_seconds()
    report = json.loads(
        tallyport("run", str(flyers), "--pack", "tours", "--country", "PH", "--json")
    )
    seconds = time.perf_counter() - start
    states = Counter(file["state"] for file in report["files"])
    # Weighing reads doubtful spots again, which is work and cannot overlap anything.
    looks = sum(one.stem != "whole" for one in home.glob("blobs/readings/**/*.json"))
    print(
        f"{name}: {seconds:.1f} s, {_processor_seconds() - used:.1f} s of processor time, "
        f"{report['model_calls']} calls, {looks} second looks, {dict(states)}"
    )
    return seconds


def _processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.overlap", description=__doc__)
    parser.add_argument("--count", type=int, default=200, help=f"at most {len(_TITLES)}")
    parser.add_argument("--delay", type=float, default=10, help="seconds for each call")
    parser.add_argument("--format", choices=("jpg", "pdf"), default="jpg")
    options = parser.parse_args()
    if not 0 < options.count <= len(_TITLES):
        parser.error(f"--count must be from 1 to {len(_TITLES)}")
    tours = [tour_number(number) for number in range(options.count)]
    with TemporaryDirectory() as scratch:
        folder, flyers = Path(scratch), Path(scratch, "flyers")
        flyers.mkdir()
        for number, tour in enumerate(tours):
            draw(tour, number, flyers / f"{number:03}.{options.format}")
        alone = timed_run("No model", flyers, home=folder / "alone", models={})
        model = StandIn("anthropic", lambda asked: answer(asked, tours), options.delay)
        model.poll_seconds = 0.5
        with model:
            always = timed_run("Always", flyers, home=folder / "always", models=model.environment)
    print(f"At most {model.most_at_once} calls at once.")
    print(f"{always / alone:.2f} times as long; the target for 200 flyers is at most {TARGET}.")
    return int(always / alone > TARGET)


if __name__ == "__main__":
    raise SystemExit(main())
