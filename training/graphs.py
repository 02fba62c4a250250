"""Write an ONNX graph one operator at a time."""

from collections.abc import Sequence

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

_FUSED = "com.microsoft"  # the domain of ONNX Runtime's own operators


class Graph:
    """Values go by name: each method returns the name of the value that it makes."""

    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._weights: list[TensorProto] = []

    def add(self, operator: str, *inputs: str | np.ndarray, fused: bool = False, **attributes: object) -> str:
        """An array among the inputs is stored in the graph."""
        names = [each if isinstance(each, str) else self._stored(each) for each in inputs]
        output, domain = f"value{len(self._nodes)}", _FUSED if fused else ""
        node = helper.make_node(operator, names, [output], f"node{output}", domain=domain, **attributes)
        self._nodes.append(node)
        return output

    def supplied(self, name: str, *shape: int, kind: int = TensorProto.FLOAT) -> str:
        """A weight that is not stored, but given when the graph is loaded."""
        tensor = TensorProto(name=name, dims=shape, data_type=kind, data_location=TensorProto.EXTERNAL)
        tensor.external_data.add(key="location", value="supplied")
        self._weights.append(tensor)
        return name

    def model(
        self, name: str, inputs: Sequence[onnx.ValueInfoProto], output: onnx.ValueInfoProto
    ) -> onnx.ModelProto:
        return helper.make_model(
            helper.make_graph(self._nodes, name, inputs, [output], self._weights),
            opset_imports=[helper.make_opsetid("", 18), helper.make_opsetid(_FUSED, 1)],
            ir_version=9,
        )

    def _stored(self, array: np.ndarray) -> str:
        name = f"weight{len(self._weights)}"
        self._weights.append(numpy_helper.from_array(np.ascontiguousarray(array), name))
        return name
