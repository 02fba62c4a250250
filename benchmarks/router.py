"""Redo the conceptual n-gram paper's experiments, and plot them.

python -m benchmarks.router DATA LIBRARIES --plot docs/accuracy/router.svg

On SQuAD the router learns the topics' paragraphs and is asked the questions. On kaggle-tdc it learns four
fifths of each class's documents and is asked single sentences of the rest. Times are CPU seconds.
"""

import argparse
import random
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

import talegraph
from benchmarks.squad import squad_questions, squad_store
from talegraph.mining.graphs.conceptual import ConceptualGraph, conceptual_graphs
from talegraph.mining.graphs.documents import graphs_of
from talegraph.mining.ngrams import SIZES, Ngram, conceptual_ngrams, window_ngrams
from talegraph.mining.routing.optimisers import OPTIMISERS
from talegraph.mining.routing.router import router_input, train_router
from talegraph.questions.retrieval.query import read_question
from talegraph.questions.retrieval.routing import plain_words
from talegraph.records.analysis import Analysis
from talegraph.store import Store

KINDS = ("strict", "conceptual", "window")
COLOURS = dict(zip(KINDS, ("#999999", "#0072b2", "#d55e00")))


class Text(NamedTuple):
    class_name: str
    graphs: list[ConceptualGraph]
    words: list[str]


class Result(NamedTuple):
    data: str
    kind: str
    n: int
    optimiser: str
    ngrams: int
    accuracy: float
    f1: float
    seconds: float


def sentences_of(analyses: Iterable[Analysis]) -> Iterator[Text]:
    for analysis in analyses:
        tokens = analysis.reading.tokens
        for graph, (start, end) in zip(graphs_of(analysis), tokens.sentences):
            words = plain_words(tokens.lemmas[start:end], tokens.pos[start:end])
            yield Text(analysis.document.class_name, [graph], words)


def squad(data: Path, libraries: Path) -> tuple[list[Text], list[Text]]:
    asked = []
    for each in squad_questions(data / "squad"):
        question = read_question(each.text)
        graphs = list(conceptual_graphs(question.tokens, question.events, {}))
        asked.append(Text(each.topic, graphs, plain_words(question.tokens.lemmas, question.tokens.pos)))
    return list(sentences_of(squad_store(data / "squad", libraries / "squad.tale").analyses())), asked


def kaggle(data: Path, libraries: Path) -> tuple[list[Text], list[Text]]:
    """Documents that have the same text count once, and a sentence seen in training is not asked."""
    library = libraries / "kaggle-tdc.tale"
    if not library.exists():
        talegraph.build(data / "kaggle-tdc", library)
    store = Store(library)
    ids = list({store.text(id_): id_ for id_ in store.ids()}.values())
    learnt = list(sentences_of(store.analyses(id_ for number, id_ in enumerate(ids) if number % 5)))
    seen = {tuple(text.words) for text in learnt}
    asked = [
        t for t in sentences_of(store.analyses(ids[::5])) if len(t.words) >= 5 and tuple(t.words) not in seen
    ]
    return learnt, random.Random(0).sample(asked, min(3000, len(asked)))


def ngrams_of(text: Text, kind: str, n: int) -> list[Ngram]:
    if kind == "window":
        return window_ngrams(text.words, n)
    return [ngram for graph in text.graphs for ngram in conceptual_ngrams(graph, n, strict=kind == "strict")]


def macro_f1(truth: Sequence[str], guesses: Sequence[str]) -> float:
    right, wanted, given = (
        Counter(t for t, g in zip(truth, guesses) if t == g),
        Counter(truth),
        Counter(guesses),
    )
    return float(np.mean([2 * right[name] / (wanted[name] + given[name]) for name in wanted]))


def trial(data: str, learnt: list[Text], asked: list[Text], kind: str, n: int, optimiser: str) -> Result:
    examples = [(ngram, text.class_name) for text in learnt for ngram in ngrams_of(text, kind, n)]
    started = time.process_time()
    router = train_router(*zip(*examples), optimiser=optimiser)
    seconds = time.process_time() - started
    inputs = (router_input(ngrams_of(text, kind, n), text.words, n) for text in asked)
    guesses = [router.classes[router.probabilities(ngrams).argmax()] for ngrams in inputs]
    truth = [text.class_name for text in asked]
    accuracy = float(np.mean([one == other for one, other in zip(truth, guesses)]))
    return Result(data, kind, n, optimiser, len(examples), accuracy, macro_f1(truth, guesses), seconds)


def plot(results: Sequence[Result], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(11, 5.6), layout="constrained")
    for data, row in zip(dict.fromkeys(result.data for result in results), figure.subplots(2, 4)):
        own = [result for result in results if result.data == data]
        for axes, measure, title in zip(
            row, ("accuracy", "ngrams", "seconds"), ("accuracy", "n-grams", "training, s")
        ):
            for kind in KINDS:
                values = [getattr(r, measure) for r in own if (r.kind, r.optimiser) == (kind, "adam")]
                axes.plot(SIZES, values, "o-", label=kind, color=COLOURS[kind])
            axes.set(
                title=f"{data}: {title}",
                xlabel="n",
                xticks=SIZES,
                ylim=(0, 1 if measure == "accuracy" else None),
            )
        chosen = [result for result in own if (result.kind, result.n) == ("conceptual", 5)]
        bars = row[3].bar(
            [r.optimiser for r in chosen], [r.accuracy for r in chosen], color=COLOURS["conceptual"]
        )
        row[3].bar_label(bars, fmt="%.2f")
        row[3].set(title=f"{data}: optimisers", ylim=(0, 1))
    figure.axes[0].legend(loc="lower right", frameon=False)
    figure.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds squad and kaggle-tdc")
    parser.add_argument("libraries", type=Path, help="a folder; missing libraries are built there")
    parser.add_argument("--plot", type=Path)
    options = parser.parse_args()
    options.libraries.mkdir(exist_ok=True)
    grid = [(kind, n, "adam") for kind in KINDS for n in SIZES]
    grid += [("conceptual", 5, optimiser) for optimiser in OPTIMISERS if optimiser != "adam"]
    results = []
    for data, load in (("SQuAD", squad), ("kaggle-tdc", kaggle)):
        learnt, asked = load(options.data, options.libraries)
        print(f"{data}: {len(learnt):,} sentences learnt, {len(asked):,} asked")
        for setting in grid:
            results.append(trial(data, learnt, asked, *setting))
            print("| {} | {} | {} | {:,} | {:.3f} | {:.3f} | {:.1f} |".format(*results[-1][1:]), flush=True)
    if options.plot:
        plot(results, options.plot)


if __name__ == "__main__":
    main()
