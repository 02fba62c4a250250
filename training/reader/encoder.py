"""The BERT encoder: loaded for training, and written as a fused int8 ONNX graph."""

import tempfile
from pathlib import Path

import onnx
import torch
from onnx import TensorProto, helper
from onnxruntime.quantization import quantize_dynamic
from transformers import BertModel

from talegraph.reader.tokenising.pieces import SHAPES
from talegraph.reader.tokenising.windows import WINDOW_PIECES
from training.graphs import Graph


def load_encoder(name: str, layers: int | None = None) -> BertModel:
    """Any BERT with the uncased vocabulary, by folder or hub name. Its token types become our shapes."""
    depth = {"num_hidden_layers": layers} if layers else {}
    encoder = BertModel.from_pretrained(
        name, add_pooling_layer=False, attention_probs_dropout_prob=0.0, **depth
    ).float()
    old = encoder.embeddings.token_type_embeddings.weight
    if len(old) != SHAPES:
        rows = old[:1].detach().repeat(SHAPES, 1)
        encoder.embeddings.token_type_embeddings = torch.nn.Embedding.from_pretrained(rows, freeze=False)
        encoder.config.type_vocab_size = SHAPES
    return encoder


def save_quantised(model: onnx.ModelProto, path: Path, operators: list[str]) -> None:
    """Weights keep 7 bits, since 8 would overflow on processors without VNNI."""
    with tempfile.TemporaryDirectory() as scratch:
        onnx.save(model, source := Path(scratch) / "float.onnx")
        options = {"DefaultTensorType": TensorProto.FLOAT}
        quantize_dynamic(source, path, operators, per_channel=True, reduce_range=True, extra_options=options)


class _Graph(Graph):
    """Takes tensors for arrays."""

    def add(self, operator: str, *inputs: str | torch.Tensor, **options: object) -> str:
        arrays = (each if isinstance(each, str) else each.numpy(force=True) for each in inputs)
        return super().add(operator, *arrays, **options)


def export_encoder(encoder: BertModel, path: Path) -> None:
    """Inputs: ids and shapes (1, pieces), and each word's first piece. Output: vectors (words, width)."""
    graph, config, tables = _Graph(), encoder.config, encoder.embeddings

    def normalise(value: str, norm: torch.nn.LayerNorm) -> str:
        return graph.add("LayerNormalization", value, norm.weight, norm.bias, epsilon=config.layer_norm_eps)

    def add_and_norm(value: str, skipped: str, output: torch.nn.Module) -> str:
        dense = graph.add("Add", graph.add("MatMul", value, output.dense.weight.T), output.dense.bias)
        return normalise(graph.add("Add", dense, skipped), output.LayerNorm)

    scales = tables.word_embeddings.weight.abs().amax(1, keepdim=True) / 127
    rows = graph.add("Gather", (tables.word_embeddings.weight / scales).round().to(torch.int8), "ids")
    state = graph.add(
        "Mul", graph.add("Cast", rows, to=TensorProto.FLOAT), graph.add("Gather", scales, "ids")
    )
    length = graph.add("Shape", "ids", start=1)
    positions = graph.add(
        "Slice", tables.position_embeddings.weight[: WINDOW_PIECES + 2], torch.tensor([0]), length
    )
    state = graph.add("Add", state, graph.add("Gather", tables.token_type_embeddings.weight, "shapes"))
    state = normalise(graph.add("Add", state, positions), tables.LayerNorm)
    for layer in encoder.encoder.layer:
        own, inner = layer.attention.self, layer.intermediate.dense
        parts = own.query, own.key, own.value
        weights, biases = torch.cat([p.weight for p in parts]).T, torch.cat([p.bias for p in parts])
        attended = graph.add(
            "Attention", state, weights, biases, fused=True, num_heads=config.num_attention_heads
        )
        state = add_and_norm(attended, state, layer.attention.output)
        if layer is encoder.encoder.layer[-1]:  # from here on, later pieces affect nothing
            state = graph.add("Gather", state, "first", axis=1)
        inflow = graph.add("Add", graph.add("MatMul", state, inner.weight.T), inner.bias)
        wide = graph.add("Gelu", inflow, fused=True)
        state = add_and_norm(wide, state, layer.output)
    vectors = graph.add("Squeeze", state, torch.tensor([0]))
    shapes = {"ids": [1, "pieces"], "shapes": [1, "pieces"], "first": ["words"]}
    inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, shape) for name, shape in shapes.items()]
    output = helper.make_tensor_value_info(vectors, TensorProto.FLOAT, ["words", config.hidden_size])
    save_quantised(graph.model("encoder", inputs, output), path, ["MatMul", "Attention"])
