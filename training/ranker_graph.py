"""Write the cross-encoder's ONNX graph: six BERT layers in int8, with the names of weights but none of them.

python -m training.ranker_graph

`talegraph.questions.cross_encoder` supplies the weights from the model's own safetensors file.
"""

import onnx
from onnx import TensorProto, helper

from talegraph.questions.cross_encoder import GRAPH, WIDTH

LAYERS, HEADS = 6, 12


def build_graph() -> onnx.ModelProto:
    nodes, weights = [], []

    def add(operator: str, *inputs: str, domain: str = "", **attributes: object) -> str:
        nodes.append(helper.make_node(operator, inputs, [f"v{len(nodes)}"], domain=domain, **attributes))
        return nodes[-1].output[0]

    def weight(name: str, *shape: int, kind: int = TensorProto.FLOAT) -> str:
        tensor = TensorProto(name=name, dims=shape, data_type=kind, data_location=TensorProto.EXTERNAL)
        tensor.external_data.add(key="location", value="supplied")
        weights.append(tensor)
        return name

    def dense(value: str, name: str, inputs: int = WIDTH, outputs: int = WIDTH) -> str:
        matrix = weight(f"{name}.weight", inputs, outputs, kind=TensorProto.INT8)
        scale, bias = weight(f"{name}.weight.scale", outputs), weight(f"{name}.bias", outputs)
        return add("DynamicQuantizeMatMul", value, matrix, scale, "", bias, domain="com.microsoft")

    def normalise(value: str, name: str) -> str:
        gain, bias = weight(f"{name}.LayerNorm.weight", WIDTH), weight(f"{name}.LayerNorm.bias", WIDTH)
        return add("LayerNormalization", value, gain, bias, epsilon=1e-12)

    state = normalise("embeddings", "bert.embeddings")
    for layer in range(LAYERS):
        name = f"bert.encoder.layer.{layer}"
        keys, values = (dense(state, f"{name}.attention.self.{part}") for part in ("key", "value"))
        if layer == LAYERS - 1:  # only [CLS] is read
            state = add("Gather", state, add("Constant", value_ints=[0]), axis=1)
        queries = dense(state, f"{name}.attention.self.query")
        heard = add("MultiHeadAttention", queries, keys, values, domain="com.microsoft", num_heads=HEADS)
        heard = dense(heard, f"{name}.attention.output.dense")
        state = normalise(add("Add", heard, state), f"{name}.attention.output")
        wide = add(
            "Gelu", dense(state, f"{name}.intermediate.dense", outputs=4 * WIDTH), domain="com.microsoft"
        )
        state = normalise(add("Add", dense(wide, f"{name}.output.dense", 4 * WIDTH), state), f"{name}.output")
    given = helper.make_tensor_value_info("embeddings", TensorProto.FLOAT, [1, "pieces", WIDTH])
    first = helper.make_tensor_value_info(state, TensorProto.FLOAT, [1, 1, WIDTH])
    return helper.make_model(
        helper.make_graph(nodes, "cross-encoder", [given], [first], weights),
        opset_imports=[helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)],
        ir_version=9,
    )


if __name__ == "__main__":
    GRAPH.write_bytes(build_graph().SerializeToString())
