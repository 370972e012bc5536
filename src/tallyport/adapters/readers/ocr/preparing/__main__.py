"""Writes the rewritten networks to standard output, as an archive of arrays."""

from __future__ import annotations

import io
import sys
from importlib.resources import files

import numpy as np

from tallyport.adapters.readers.ocr.preparing.graph import Graph
from tallyport.adapters.readers.ocr.preparing.integers import keep_only_product, multiply_in_bytes
from tallyport.adapters.readers.ocr.preparing.rewrites import (
    convolve_before_doubling,
    enlarge_last,
    fold_biases,
    gate_once,
    keep_stem_in_blocks,
)
from tallyport.adapters.readers.pixels import Pixels

DETECTOR = str(files("rapidocr") / "models" / "PP-OCRv6_det_small.onnx")
RECOGNISER = str(files("rapidocr") / "models" / "PP-OCRv6_rec_small.onnx")
_END_OF_LATIN = "\u0180"


def _detector() -> dict[str, Pixels]:
    graph = Graph(DETECTOR)
    rewrites = fold_biases, keep_stem_in_blocks, gate_once, convolve_before_doubling, enlarge_last
    for rewrite in rewrites:
        rewrite(graph)
    return {"detector": _stored(graph)}


def _recogniser() -> dict[str, Pixels]:
    """It ends before its last layer, which is the alphabet's."""
    graph = Graph(RECOGNISER)
    *graph.nodes, product, addition, _softmax = graph.nodes
    fold_biases(graph)
    keep_stem_in_blocks(graph)
    exact = _stored(graph)
    multiply_in_bytes(graph)
    weights, biases = (graph.constants[node.input[1]] for node in (product, addition))
    return {"exact": exact, "quick": _stored(graph), **_alphabet(graph, weights, biases)}


def _alphabet(graph: Graph, weights: Pixels, biases: Pixels) -> dict[str, Pixels]:
    characters = ["", *graph.notes["character"].split("\n"), " "]
    # Full-width twins of ASCII would only take a share of its certainty.
    twins = np.array(["！" <= character <= "～" for character in characters])
    keep_only_product(graph, weights, np.where(twins, np.float32(-1e4), biases))
    common = np.flatnonzero([character < _END_OF_LATIN for character in characters])
    return {
        "characters": np.array(characters),
        "all": np.frombuffer(graph.serialised(["columns", len(weights)]), np.uint8),
        "latin": common,
        "weights": np.ascontiguousarray(weights[:, common]),
        "biases": biases[common],
    }


def _stored(graph: Graph) -> Pixels:
    return np.frombuffer(graph.serialised(), np.uint8)


if __name__ == "__main__":
    archive = io.BytesIO()
    np.savez(archive, allow_pickle=False, **_detector(), **_recogniser())
    sys.stdout.buffer.write(archive.getbuffer())
