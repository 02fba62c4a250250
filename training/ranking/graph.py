"""Write the cross-encoder's ONNX graph: six BERT layers in int8, with the names of weights but none of them.

python -m training.ranking.graph

`talegraph.questions.retrieval.cross_encoder` supplies the weights from the model's own safetensors file.
"""

import onnx
from onnx import TensorProto, helper

from talegraph.questions.retrieval.cross_encoder import GRAPH
from training.graphs import Graph

LAYERS, HEADS, WIDTH = 6, 12, 384


def build_graph() -> onnx.ModelProto:
    graph = Graph()

    def dense(value: str, name: str, inputs: int = WIDTH, outputs: int = WIDTH) -> str:
        matrix = graph.supplied(f"{name}.weight", inputs, outputs, kind=TensorProto.INT8)
        scale, bias = (graph.supplied(f"{name}.{part}", outputs) for part in ("weight.scale", "bias"))
        return graph.add("DynamicQuantizeMatMul", value, matrix, scale, "", bias, fused=True)

    def normalise(value: str, name: str) -> str:
        gain, bias = (graph.supplied(f"{name}.LayerNorm.{part}", WIDTH) for part in ("weight", "bias"))
        return graph.add("LayerNormalization", value, gain, bias, epsilon=1e-12)

    state = normalise("embeddings", "bert.embeddings")
    for layer in range(LAYERS):
        name = f"bert.encoder.layer.{layer}"
        keys, values = (dense(state, f"{name}.attention.self.{part}") for part in ("key", "value"))
        if layer == LAYERS - 1:  # only [CLS] is read
            state = graph.add("Gather", state, graph.add("Constant", value_ints=[0]), axis=1)
        queries = dense(state, f"{name}.attention.self.query")
        heard = graph.add("MultiHeadAttention", queries, keys, values, fused=True, num_heads=HEADS)
        heard = dense(heard, f"{name}.attention.output.dense")
        state = normalise(graph.add("Add", heard, state), f"{name}.attention.output")
        wide = graph.add("Gelu", dense(state, f"{name}.intermediate.dense", outputs=4 * WIDTH), fused=True)
        state = normalise(
            graph.add("Add", dense(wide, f"{name}.output.dense", 4 * WIDTH), state), f"{name}.output"
        )
    score = dense(graph.add("Tanh", dense(state, "bert.pooler.dense")), "classifier", outputs=1)
    given = helper.make_tensor_value_info("embeddings", TensorProto.FLOAT, [1, "pieces", WIDTH])
    return graph.model(
        "cross-encoder", [given], helper.make_tensor_value_info(score, TensorProto.FLOAT, [1, 1, 1])
    )


if __name__ == "__main__":
    GRAPH.write_bytes(build_graph().SerializeToString())
