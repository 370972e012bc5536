"""A network's graph, in a form that is easy to rewrite."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, TypeAlias

import numpy as np
import onnx

from tallyport.adapters.readers.pixels import Pixels

Node: TypeAlias = onnx.NodeProto

RUNTIME_OPERATORS = "com.microsoft"
_FILE_FORMAT = 10


class Graph:
    """Nodes in running order, each with one output, and the constants that they name."""

    def __init__(self, path: str) -> None:
        model = onnx.load(path)
        self.notes = {entry.key: entry.value for entry in model.metadata_props}
        self.constants: dict[str, Pixels] = {
            tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in model.graph.initializer
        }
        self.nodes: list[Node] = []
        self._version = model.opset_import[0].version
        self._numbers = count()
        same: dict[str, str] = {}
        for node in model.graph.node:
            node.input[:] = [same.get(name, name) for name in node.input]
            if node.op_type == "Identity":
                same[node.output[0]] = node.input[0]
            else:  # A copy, or it would keep the whole file in memory.
                self.nodes.append(onnx.NodeProto.FromString(node.SerializeToString()))

    def chains(self, *operators: str) -> Iterator[list[Node]]:
        """Each run of such nodes, of which each feeds the next. They may be replaced meanwhile."""
        users = defaultdict(list)
        for node in self.nodes:
            for name in node.input:
                users[name].append(node)
        for first in [node for node in self.nodes if node.op_type == operators[0]]:
            chain = [first]
            for operator in operators[1:]:
                chain += [n for n in users[chain[-1].output[0]] if n.op_type == operator][:1]
            if tuple(node.op_type for node in chain) == operators:
                yield chain

    def node(self, operator: str, *inputs: str | Node | Pixels, **attributes: Any) -> Node:
        """A new node, which is no part of the graph until it replaces others."""
        names = [self._name_of(one) for one in inputs]
        return onnx.helper.make_node(operator, names, [self._new_name()], **attributes)

    def replace(self, old: Sequence[Node], new: Sequence[Node]) -> None:
        """The last new node gives what the last old one gave."""
        new[-1].output[0] = old[-1].output[0]
        gone = set(map(id, old))
        self.nodes = [
            one
            for node in self.nodes
            for one in (new if node is old[-1] else [] if id(node) in gone else [node])
        ]

    def serialised(self, shape: Sequence[int | str] = (1, 3, "height", "width")) -> bytes:
        """A model that takes `x`, by default a picture, and gives what the last node gives."""
        used = dict.fromkeys(name for node in self.nodes for name in node.input)
        helper, real = onnx.helper, onnx.TensorProto.FLOAT
        graph = helper.make_graph(
            self.nodes,
            "network",
            [helper.make_tensor_value_info("x", real, shape)],
            [helper.make_tensor_value_info(self.nodes[-1].output[0], real, None)],
            [
                onnx.numpy_helper.from_array(self.constants[name], name)
                for name in used
                if name in self.constants
            ],
        )
        versions = [
            helper.make_opsetid("", self._version),
            helper.make_opsetid(RUNTIME_OPERATORS, 1),
        ]
        model = helper.make_model(graph, opset_imports=versions, ir_version=_FILE_FORMAT)
        return bytes(model.SerializeToString())

    def _name_of(self, source: str | Node | Pixels) -> str:
        if isinstance(source, np.ndarray):
            self.constants[name := self._new_name()] = source
            return name
        return source if isinstance(source, str) else source.output[0]

    def _new_name(self) -> str:
        return f"rewritten.{next(self._numbers)}"


def attributes_of(node: Node) -> dict[str, Any]:
    return {one.name: onnx.helper.get_attribute_value(one) for one in node.attribute}
