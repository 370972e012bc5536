"""Other ways to work out the very same numbers, which the runtime does in less time and memory."""

from __future__ import annotations

import numpy as np

from tallyport.adapters.readers.ocr.preparing.graph import Graph, Node, attributes_of

_BLOCK = 16
"""The runtime keeps channels in blocks of up to so many, and unpacks any that do not fill them."""


def fold_biases(graph: Graph) -> None:
    """Each layer's biases become its own third input. The other rewrites expect that."""
    for operator in ("Conv", "ConvTranspose"):
        for layer, addition in graph.chains(operator, "Add"):
            if (biases := graph.constants.get(addition.input[1])) is not None:
                folded = graph.node(operator, *layer.input, biases.ravel(), **attributes_of(layer))
                graph.replace([layer, addition], [folded])


def keep_stem_in_blocks(graph: Graph) -> None:
    """The first layers see the most pixels, so copying their output costs the most.

    Their two branches are no longer joined, and blank channels fill up their blocks.
    """
    join, layer = next(graph.chains("Concat", "Conv"))
    for node in graph.nodes[: graph.nodes.index(join)]:
        if node.op_type == "Conv":
            _fill_blocks(graph, node)
    (left, right), attributes = join.input, attributes_of(layer)
    for_left, for_right = np.split(graph.constants[layer.input[1]], 2, axis=1)
    halves = [
        graph.node("Conv", left, for_left, layer.input[2], **attributes),
        graph.node("Conv", right, for_right, np.zeros(len(for_right), np.float32), **attributes),
    ]
    for half in halves:
        _fill_blocks(graph, half, outputs=False)
    graph.replace([join, layer], [*halves, graph.node("Add", *halves)])


def enlarge_last(graph: Graph) -> None:
    """Two layers each double the map. Instead, the 4 x 4 pixels are channels until the end."""
    (old,) = graph.chains("ConvTranspose", "Relu", "ConvTranspose", "Sigmoid")
    (first, first_biases), (second, second_biases) = (
        [graph.constants[name] for name in layer.input[1:]] for layer in old[::2]
    )
    quarters = first.transpose(2, 3, 1, 0).reshape(-1, len(first), 1, 1)
    same = np.eye(2, dtype=np.float32)
    sixteenths = np.einsum("ai,bj,ckl->akblijc", same, same, second[:, 0]).reshape(16, -1, 1, 1)
    new = [graph.node("Conv", old[0].input[0], quarters, np.tile(first_biases, 4))]
    new.append(graph.node("Relu", new[-1]))
    new.append(graph.node("Conv", new[-1], sixteenths, np.tile(second_biases, 16)))
    new.append(graph.node("Sigmoid", new[-1]))
    graph.replace(old, [*new, graph.node("DepthToSpace", new[-1], blocksize=4)])


def gate_once(graph: Graph) -> None:
    """`x + x * gate` goes over the map twice, and `x * (1 + gate)` once."""
    for gate, product, total in graph.chains("HardSigmoid", "Mul", "Add"):
        if set(total.input) == {product.input[0], product.output[0]}:
            more = graph.node("Add", gate, np.ones((), np.float32))
            graph.replace([product, total], [more, graph.node("Mul", product.input[0], more)])


def convolve_before_doubling(graph: Graph) -> None:
    """Three of the four maps under the last 3 x 3 layer are enlarged, so its sums repeat.

    Each 2 x 2 of their pixels at half size gives the four outputs around its centre.
    """
    join, layer = list(graph.chains("Concat", "Conv"))[-1]
    enlargements = [node for node in graph.nodes if node.output[0] in join.input[:-1]]
    halved = [
        graph.node("Resize", *node.input[:2], scales, **attributes_of(node))
        for node in enlargements
        for scales in [graph.constants[node.input[2]] / np.array([1, 1, 2, 2], np.float32)]
    ]
    weights = graph.constants[layer.input[1]]
    coarse, fine = np.split(weights, [3 * weights.shape[1] // 4], axis=1)
    # For each of the two outputs, and of the two pixels: which of the three taps fall on it.
    taps = np.array([[[1, 1, 0], [0, 0, 1]], [[1, 0, 0], [0, 1, 1]]], np.float32)
    phases = np.einsum("aik,bjl,ockl->abocij", taps, taps, coarse).reshape(
        -1, coarse.shape[1], 2, 2
    )
    new = [*halved, graph.node("Concat", *halved, axis=1)]
    new.append(graph.node("Conv", new[-1], phases, pads=[1] * 4))
    new.append(graph.node("DepthToSpace", new[-1], blocksize=2))
    new.append(graph.node("Slice", new[-1], *np.array([[1, 1], [-1, -1], [2, 3]], np.int64)))
    new.append(graph.node("Conv", join.input[-1], fine, layer.input[2], **attributes_of(layer)))
    graph.replace([*enlargements, join, layer], [*new, graph.node("Add", *new[-2:])])


def _fill_blocks(graph: Graph, layer: Node, *, outputs: bool = True) -> None:
    _, weights, biases = layer.input
    gives, takes = graph.constants[weights].shape[:2]
    more_out = (0, -gives % _BLOCK if outputs else 0)
    more_in = (0, 0 if layer is graph.nodes[0] else -takes % _BLOCK)
    graph.constants[weights] = np.pad(graph.constants[weights], (more_out, more_in, (0, 0), (0, 0)))
    graph.constants[biases] = np.pad(graph.constants[biases], more_out)
