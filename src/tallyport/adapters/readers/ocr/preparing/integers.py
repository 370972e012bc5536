"""Most of the recogniser's work is in pairs of pointwise layers, which run far faster on bytes.

Only their products are rounded. Each input is scaled by its own range as it comes, so nothing is
calibrated, and a line reads the same whatever was read before it.
"""

from __future__ import annotations

import math

import numpy as np

from tallyport.adapters.readers.ocr.preparing.graph import RUNTIME_OPERATORS, Graph, Node
from tallyport.adapters.readers.pixels import Pixels

_GELU = ("Div", "Erf", "Add", "Mul", "Mul")
_LARGEST = 127


def multiply_in_bytes(graph: Graph) -> None:
    for block in graph.chains("Conv", *_GELU, "Conv"):
        source = block[0].input[0]
        (widen, shift), narrowing = _layer(graph, block[0]), _layer(graph, block[-1])
        rows = graph.node("Transpose", source, perm=[0, 2, 3, 1])
        wide = _product(graph, rows, widen, shift, usual=np.zeros(len(widen), np.float32))
        bent = graph.node("Gelu", wide, domain=RUNTIME_OPERATORS)
        new = [rows, wide, bent, _product(graph, bent, *narrowing, usual=_gelu(shift))]
        # A shortcut around the block is added before the channels are turned back.
        if shortcut := [n for n in graph.nodes if set(n.input) == {source, block[-1].output[0]}]:
            new.append(graph.node("Add", rows, new[-1]))
        new.append(graph.node("Transpose", new[-1], perm=[0, 3, 1, 2]))
        graph.replace(block + shortcut, new)


def keep_only_product(graph: Graph, weights: Pixels, biases: Pixels) -> None:
    """The graph becomes that one layer."""
    graph.nodes = [_product(graph, "x", weights, biases, usual=np.zeros(len(weights), np.float32))]


def _layer(graph: Graph, convolution: Node) -> tuple[Pixels, Pixels]:
    """Its weights, with a row for each input, and its biases."""
    weights, biases = (graph.constants[name] for name in convolution.input[1:])
    return weights.squeeze(axis=(2, 3)).T, biases


def _product(
    graph: Graph, rows: Node | str, weights: Pixels, biases: Pixels, *, usual: Pixels
) -> Node:
    """What rounding takes away from the usual input is given back in the biases."""
    # An x86 processor without VNNI adds neighbouring products in 16 bits, so each pair of weights
    # must fit a byte too. Then no processor overflows.
    reach = np.abs(np.vstack([weights, weights[::2] + weights[1::2]])).max(axis=0)
    steps = np.maximum(reach, 1e-12) / _LARGEST
    rounded = np.round(weights / steps)
    biases = biases + usual @ (weights - rounded * steps)
    inputs = rows, rounded.astype(np.int8), steps, "", biases
    return graph.node("DynamicQuantizeMatMul", *inputs, domain=RUNTIME_OPERATORS)


def _gelu(values: Pixels) -> Pixels:
    return np.array([v * (1 + math.erf(v / math.sqrt(2))) / 2 for v in values], np.float32)
