import io
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from tallyport.adapters.readers.ocr import prepared
from tallyport.adapters.readers.ocr.models import Model
from tallyport.adapters.readers.ocr.networks import Networks
from tallyport.adapters.readers.ocr.preparing.__main__ import DETECTOR, RECOGNISER
from tallyport.adapters.readers.ocr.preparing.graph import Graph
from tallyport.adapters.readers.ocr.preparing.integers import multiply_in_bytes
from tallyport.adapters.readers.ocr.preparing.rewrites import fold_biases
from tallyport.adapters.readers.ocr.recogniser import Glyph, _is_headline, _least_certainty
from tallyport.adapters.readers.ocr.strips import Strip
from tests.adapters.readers.drawing import picture

CORE = threading.Semaphore(1)
TEXT = "5 days in May"
WHOLE = Strip(120, 24, 240, 48, 0)


@pytest.fixture(scope="module")
def networks():
    return Networks(workers=1)


@pytest.fixture
def recogniser(networks):
    return networks._recogniser


@pytest.fixture
def line():
    return np.asarray(picture([(TEXT, 8, 8, 28)], (240, 48)))


def test_the_rewritten_detector_gives_the_makers_numbers(networks):
    page = np.asarray(picture([(TEXT, 8, 30, 24)], (224, 96)))
    expected = Model(Path(DETECTOR).read_bytes(), CORE).run(page)
    assert expected.max() > 0.9
    assert np.abs(networks.detect.__self__._model.run(page) - expected).max() < 0.001


def test_the_rewritten_recogniser_gives_the_makers_numbers_or_nearly(recogniser, line):
    expected = Model(Path(RECOGNISER).read_bytes(), CORE).run(line)
    exact, quick = recogniser._exact.run(line), recogniser._quick.run(line)
    chosen, certainty, _ = recogniser._alphabet.choose(exact)
    assert chosen.tolist() == expected.argmax(axis=1).tolist()
    assert certainty == pytest.approx(expected.max(axis=1), abs=0.02)
    assert 0 < np.linalg.norm(quick - exact) / np.linalg.norm(exact) < 0.12


def test_only_a_doubtful_line_is_read_exactly(recogniser, line, monkeypatch):
    asked, run = [], recogniser._exact.run
    monkeypatch.setattr(recogniser._exact, "run", lambda crop: asked.append(crop) or run(crop))
    assert (recogniser.read(line, WHOLE).text, len(asked)) == (TEXT, 0)
    recogniser.read(np.ascontiguousarray(line[::-1]), WHOLE)
    assert len(asked) == 1


@pytest.mark.parametrize(
    ("text", "doubtful", "counts"),
    [
        ("ROME · PISA", "·", False),
        ("ROME · PISA", "S", True),
        ("4,380", ",", True),
        ("MAY 3 - MAY 9", "-", True),
        ("$ only", "$", True),
    ],
)
def test_doubt_about_a_separator_counts_only_beside_a_digit(text, doubtful, counts):
    glyphs = [Glyph(one, 0, 0.4 if one == doubtful else 1, 0) for one in text]
    assert _least_certainty(glyphs) == (0.4 if counts else 1)


def test_no_pair_of_products_overflows_sixteen_bits():
    graph = Graph(RECOGNISER)
    fold_biases(graph)
    multiply_in_bytes(graph)
    layers = [graph.constants[n.input[1]] for (n,) in graph.chains("DynamicQuantizeMatMul")]
    assert len(layers) == 26
    for weights in layers:
        assert 255 * np.abs(weights[::2].astype(int) + weights[1::2]).max() < 2**15


def test_one_core_runs_one_network_at_a_time(recogniser, line, monkeypatch):
    running, seen = [], []

    def run(*_):
        running.append(None)
        time.sleep(0.005)
        seen.append(len(running))
        return [[running.pop()]]

    models = [recogniser._quick, recogniser._exact]
    for model in models:
        monkeypatch.setattr(model, "_session", SimpleNamespace(run=run))
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda model: model.run(line), models * 4))
    assert seen == [1] * 8


def test_prepared_networks_are_kept_if_possible_and_made_again_if_damaged(tmp_path, monkeypatch):
    archive, made = io.BytesIO(), []
    np.savez(archive, quick=np.frombuffer(b"network", np.uint8))
    monkeypatch.setattr(prepared, "_prepare", lambda: made.append(1) or archive.getvalue())

    def load(folder):
        return prepared.prepared_networks(folder)["quick"].tobytes(), len(made)

    assert load(tmp_path) == load(tmp_path) == (b"network", 1)
    (kept,) = tmp_path.iterdir()
    kept.write_bytes(kept.read_bytes().replace(b"network", b"netvvor"))
    assert load(tmp_path) == (b"network", 2)
    kept.write_bytes(b"")
    assert load(tmp_path) == (b"network", 3)
    assert load(kept / "no folder") == (b"network", 4)


@pytest.mark.parametrize(
    ("text", "side", "is_headline"),
    [("JAPAN 2027", 1000, True), ("JAPAN 2027", 3000, False), ("MAY 12 - 16", 1000, False)],
)
def test_large_words_are_a_headline_but_figures_are_not(text, side, is_headline):
    glyphs = [Glyph(character, 0, 1, 0) for character in text.replace(" ", "")]
    assert _is_headline(WHOLE, np.empty((side, side, 0)), glyphs) is is_headline
