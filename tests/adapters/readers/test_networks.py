import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest

from tallyport.adapters.readers.ocr.detector import Detector
from tallyport.adapters.readers.ocr.graph import Graph
from tallyport.adapters.readers.ocr.integers import multiply_in_bytes
from tallyport.adapters.readers.ocr.models import DETECTOR, RECOGNISER, Model, model_path
from tallyport.adapters.readers.ocr.recogniser import Recogniser
from tallyport.adapters.readers.ocr.rewrites import fold_biases
from tallyport.adapters.readers.ocr.strips import Strip
from tests.adapters.readers.drawing import picture

CORE = threading.Semaphore(1)
TEXT = "5 days in May"
WHOLE = Strip(120, 24, 240, 48, 0)


@pytest.fixture(scope="module")
def recogniser():
    return Recogniser(CORE)


@pytest.fixture
def line():
    return np.asarray(picture([(TEXT, 8, 8, 28)], (240, 48)))


def test_the_rewritten_detector_gives_the_makers_numbers():
    page = np.asarray(picture([(TEXT, 8, 30, 24)], (224, 96)))
    expected = Model(model_path(DETECTOR), CORE).run(page)
    assert expected.max() > 0.9
    assert np.abs(Detector(CORE)._model.run(page) - expected).max() < 0.001


def test_the_rewritten_recogniser_gives_the_makers_numbers_or_nearly(recogniser, line):
    expected = Model(model_path(RECOGNISER), CORE).run(line)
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


def test_no_pair_of_products_overflows_sixteen_bits():
    graph = Graph(model_path(RECOGNISER))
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
