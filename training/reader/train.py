"""Train the reader, or a larger teacher, and save a checkpoint for `export`.

With --frozen only the heads learn, from the vectors of the int8 encoder that they will run on.
"""

import argparse
import os
import random
import shutil
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from statistics import mean

import numpy as np
import torch
from torch import Tensor
from transformers import BertModel

from talegraph.reader.network import SHIPPED_MODEL, Network
from talegraph.reader.tokenising.pieces import Pieces, Vocabulary, split_pieces
from talegraph.reader.tokenising.windows import Window, cut_passages
from training.reader import corpora
from training.reader.corpora import Example
from training.reader.disguises import disguised
from training.reader.encoder import export_encoder, load_encoder
from training.reader.heads import Heads
from training.reader.losses import WEIGHTS, link_losses, word_losses
from training.reader.stories import read_labelled

Vectors = Callable[[Example], Tensor]
TASKS = {"words": word_losses, "links": link_losses}


def frozen_vectors(network: Network, cache: Path, device: str) -> Vectors:
    """Each example is encoded once and kept on disk, in a folder named for the encoder."""
    cache /= sha256((network.folder / "encoder.onnx").read_bytes()).hexdigest()[:16]
    cache.mkdir(parents=True, exist_ok=True)

    def vectors(example: Example) -> Tensor:
        pieces = split_pieces(example.words, network.vocabulary)
        path = cache / f"{sha256(pieces.ids.tobytes() + pieces.shapes.tobytes()).hexdigest()[:24]}.npy"
        if not path.exists():
            encoded = network.encode(pieces, windows_of(example, pieces)).astype(np.float16)
            np.save(unfinished := cache / f"{os.getpid()}.npy", encoded)
            unfinished.replace(path)
        return torch.from_numpy(np.load(path)).to(device).float()

    return vectors


def windows_of(example: Example, pieces: Pieces) -> list[Window]:
    return [window for passage in cut_passages(example.words, pieces) for window in passage]


def live_vectors(encoder: BertModel, vocabulary: Vocabulary, device: str) -> Vectors:
    def vectors(example: Example) -> Tensor:
        pieces = split_pieces(example.words, vocabulary)
        windows = [pieces.window(*window) for window in windows_of(example, pieces)]
        ids, shapes = (
            torch.nn.utils.rnn.pad_sequence([torch.from_numpy(w[part][0]) for w in windows], True).to(device)
            for part in (0, 1)
        )
        with torch.autocast(device, torch.bfloat16):
            states = encoder(ids, attention_mask=ids > 0, token_type_ids=shapes).last_hidden_state
        return torch.cat([state[first] for state, (_, _, first) in zip(states, windows)]).float()

    return vectors


def endlessly(examples: Sequence[Example]) -> Iterator[Example]:
    while True:
        yield from random.sample(examples, len(examples))


def batches(options: argparse.Namespace) -> Iterator[list[Example]]:
    """One passage of fiction and six of our own short texts; for the word tasks, EWT and SemCor too."""
    fiction, shares, others = [], [], []
    if options.litbank:
        fiction.append(endlessly(list(corpora.read_litbank(options.litbank))))
        shares.append(options.gold)
    if options.silver:
        fiction.append(endlessly(list(corpora.read_silver(options.silver))))
        shares.append(1 - options.gold)
    if options.labelled:
        others += 6 * [endlessly(list(read_labelled(options.labelled)))]
    if options.ewt and "words" in options.tasks:
        others += 3 * [endlessly(list(corpora.read_ewt(options.ewt, "train")))]
    if options.semcor and "words" in options.tasks:
        others.append(endlessly(list(corpora.read_semcor(options.semcor, held_out=False))))
    if not fiction + others:
        raise SystemExit("no corpus was given for these tasks")
    while True:
        yield [next(source) for source in (random.choices(fiction, shares) if fiction else []) + others]


def train(options: argparse.Namespace) -> None:
    random.seed(options.seed)
    torch.manual_seed(options.seed)
    torch.set_flush_denormal(True)
    options.output.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(SHIPPED_MODEL / "vocab.txt", options.output / "vocab.txt")
    encoder, network = load_encoder(options.encoder, options.layers), Network(options.output)
    heads = Heads(encoder.config.hidden_size).to(options.device)
    if options.heads:
        heads.load_state_dict(torch.load(options.heads))
    groups = [{"params": heads.parameters(), "lr": options.rate}]
    if options.frozen:
        export_encoder(encoder, options.output / "encoder.onnx")
        vectors = frozen_vectors(network, options.cache or options.output / "vectors", options.device)
    else:
        vectors = live_vectors(encoder.to(options.device).train(), network.vocabulary, options.device)
        encoder.embeddings.word_embeddings.requires_grad_(False)  # their dense gradient is slow
        groups.append({"params": encoder.parameters(), "lr": options.encoder_rate})
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=options.decay, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (0.06 * options.steps), 1 - step / options.steps)
    )
    recent, started = defaultdict(list), time.monotonic()
    for step, batch in zip(range(1, options.steps + 1), batches(options)):
        for example in batch:
            example = example if options.frozen else disguised(example)
            read = vectors(example)
            losses = {k: v for task in options.tasks for k, v in TASKS[task](heads, example, read).items()}
            share = min(1.0, len(read) / 1000) ** 0.5
            if losses:
                (share * sum(WEIGHTS[name] * loss for name, loss in losses.items())).backward()
            for name, loss in losses.items():
                recent[name].append(loss.item())
        torch.nn.utils.clip_grad_norm_([p for group in optimiser.param_groups for p in group["params"]], 2)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        if step % 50 == 0:
            figures = " ".join(f"{name} {mean(values):.3f}" for name, values in sorted(recent.items()))
            print(f"step {step}, {time.monotonic() - started:.0f} s: {figures}", flush=True)
            recent.clear()
        if step % 200 == 0 or step == options.steps:
            encoder.save_pretrained(options.output)
            torch.save({k: v.cpu() for k, v in heads.state_dict().items()}, options.output / "heads.pt")


def parse_options(arguments: Sequence[str] | None = None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="folder for the checkpoint")
    parser.add_argument("--encoder", required=True, help="a checkpoint, or a hub name of an uncased BERT")
    parser.add_argument("--layers", type=int, help="keep only the encoder's first layers")
    parser.add_argument("--heads", type=Path, help="a heads.pt to go on from")
    parser.add_argument("--litbank", type=Path, help="LitBank's training part")
    parser.add_argument("--ewt", type=Path)
    parser.add_argument("--semcor", type=Path)
    parser.add_argument("--silver", type=Path, help="model-labelled passages; a teacher has none")
    parser.add_argument("--labelled", type=Path, help="the data folder, to learn from training/data too")
    parser.add_argument("--gold", type=float, default=0.1, help="LitBank's share of the passages")
    parser.add_argument("--tasks", nargs="+", choices=TASKS, default=list(TASKS))
    parser.add_argument("--frozen", action="store_true")
    parser.add_argument("--cache", type=Path, help="where --frozen keeps word vectors (3.5 GB)")
    parser.add_argument("--steps", type=int, default=6000)
    parser.add_argument("--rate", type=float, default=2e-3)
    parser.add_argument("--decay", type=float, default=0.02, help="weight decay")
    parser.add_argument("--encoder-rate", type=float, default=1e-4)
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    parser.add_argument("--seed", type=int, default=0)
    return parser.parse_args(arguments)


if __name__ == "__main__":
    train(parse_options())
