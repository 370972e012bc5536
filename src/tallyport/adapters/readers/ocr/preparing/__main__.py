"""Writes the rewritten networks to standard output, as an archive of arrays."""

from __future__ import annotations

import io
import sys
from importlib.resources import files

import numpy as np

from tallyport.adapters.readers.ocr.preparing.graph import Graph
from tallyport.adapters.readers.ocr.preparing.integers import multiply_in_bytes
from tallyport.adapters.readers.ocr.preparing.rewrites import (
    enlarge_last,
    fold_biases,
    keep_stem_in_blocks,
)
from tallyport.adapters.readers.pixels import Pixels

DETECTOR = str(files("rapidocr") / "models" / "PP-OCRv6_det_small.onnx")
RECOGNISER = str(files("rapidocr") / "models" / "PP-OCRv6_rec_small.onnx")


def _detector() -> dict[str, Pixels]:
    graph = Graph(DETECTOR)
    for rewrite in (fold_biases, keep_stem_in_blocks, enlarge_last):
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
    return {
        "exact": exact,
        "quick": _stored(graph),
        "characters": np.array(["", *graph.notes["character"].split("\n"), " "]),
        "weights": graph.constants[product.input[1]],
        "biases": graph.constants[addition.input[1]],
    }


def _stored(graph: Graph) -> Pixels:
    return np.frombuffer(graph.serialised(), np.uint8)


if __name__ == "__main__":
    archive = io.BytesIO()
    np.savez(archive, allow_pickle=False, **_detector(), **_recogniser())
    sys.stdout.buffer.write(archive.getbuffer())
