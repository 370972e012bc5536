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


def _fill_blocks(graph: Graph, layer: Node, *, outputs: bool = True) -> None:
    _, weights, biases = layer.input
    gives, takes = graph.constants[weights].shape[:2]
    more_out = (0, -gives % _BLOCK if outputs else 0)
    more_in = (0, 0 if layer is graph.nodes[0] else -takes % _BLOCK)
    graph.constants[weights] = np.pad(graph.constants[weights], (more_out, more_in, (0, 0), (0, 0)))
    graph.constants[biases] = np.pad(graph.constants[biases], more_out)
