"""Write a checkpoint as the folder of ONNX graphs that `talegraph.reader` runs."""

import argparse
import io
import shutil
from collections.abc import Callable
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from talegraph.records.tagsets import VERB_SUPERSENSES
from training.reader.encoder import export_encoder, load_encoder, save_quantised
from training.reader.heads import ARC, ENTITY, LABEL, SPAN, Heads

WIDE_GRAPHS = {"tokens", "mentions", "quotations"}  # the others are too narrow to gain from int8


class Decided(nn.Module):
    """A head followed by the decisions that need nothing but its scores."""

    def __init__(self, head: nn.Module, decide: Callable[..., tuple[Tensor, ...] | Tensor]) -> None:
        super().__init__()
        self.head, self.decide = head, decide

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...] | Tensor:
        scores = self.head(*inputs)
        return self.decide(*scores) if isinstance(scores, tuple) else self.decide(scores)


def _decide_tokens(
    upos: Tensor, tag: Tensor, sense: Tensor, event: Tensor, *others: Tensor
) -> tuple[Tensor, ...]:
    verbs = sense[:, 1 : 1 + 2 * len(VERB_SUPERSENSES)].softmax(-1)
    verb_scores, realis = (
        (255 * share).round().to(torch.uint8) for share in (verbs[:, ::2] + verbs[:, 1::2], event.sigmoid())
    )
    return *(scores.argmax(-1).to(torch.uint8) for scores in (upos, tag, sense)), verb_scores, realis, *others


def export(checkpoint: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(checkpoint / "vocab.txt", folder / "vocab.txt")
    encoder = load_encoder(str(checkpoint))
    export_encoder(encoder, folder / "encoder.onnx")
    heads = Heads(encoder.config.hidden_size).eval()
    heads.load_state_dict(torch.load(checkpoint / "heads.pt"))
    vectors, entities = torch.zeros(9, encoder.config.hidden_size), torch.zeros(3, ENTITY)

    def ones(*shape: int) -> Tensor:
        return torch.ones(shape, dtype=torch.long)

    graphs = {
        "tokens": (Decided(heads.tokens, _decide_tokens), vectors),
        "sentences": (heads.sentences, torch.zeros(9, 2 * ARC), torch.zeros(9, 2 * SPAN), ones(2, 4)),
        "labels": (heads.labels, torch.zeros(9, 2 * LABEL), ones(9)),
        "mentions": (heads.mentions, vectors, *(ones(3) for _ in range(4))),
        "quotations": (heads.quotations, vectors, ones(3), ones(3)),
        "speakers": (heads.speakers, entities, entities.clone(), ones(3, 7), ones(3, 7, 3)),
        "antecedents": (heads.antecedents, entities, entities.clone(), ones(3, 7), ones(3, 7, 5)),
    }
    for name, (module, *inputs) in graphs.items():
        model = _traced(module, inputs)
        if name in WIDE_GRAPHS:
            save_quantised(model, folder / f"{name}.onnx", ["MatMul", "Gemm"])
        else:
            onnx.save(model, folder / f"{name}.onnx")


def _traced(module: nn.Module, inputs: list[Tensor]) -> onnx.ModelProto:
    """Every axis is free, except the width of vectors."""
    axes = {
        f"input{n}": {axis: f"input{n}_{axis}" for axis in range(each.dim() - each.is_floating_point())}
        for n, each in enumerate(inputs)
    }
    buffer = io.BytesIO()
    torch.onnx.export(
        module,
        tuple(inputs),
        buffer,
        input_names=list(axes),
        dynamic_axes=axes,
        opset_version=18,
        dynamo=False,
    )
    return onnx.load_from_string(buffer.getvalue())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("folder", type=Path)
    export(**vars(parser.parse_args()))
