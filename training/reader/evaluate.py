"""Measure an exported reader on the development sets, with their own tokens, against its floors."""

import argparse
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment

from talegraph.reader.network import SHIPPED_MODEL, Network
from talegraph.reader.passages import Given
from talegraph.reader.reading import link_passage, read_words
from talegraph.records.reading import Mentions, Quotations, Reading
from talegraph.records.tagsets import DEPRELS, VERB_SUPERSENSES
from training.reader import corpora
from training.reader.corpora import Example

FLOORS = {
    "upos": 96.5,
    "las": 88.5,
    "sentences": 95,
    "mentions": 89,
    "events": 79,
    "verb supersenses": 73,
    "coreference, gold mentions": 80.5,
    "coreference, predicted mentions": 72,
    "speakers": 80,
}


class Tally:
    """Sums for precision and recall over many documents."""

    def __init__(self) -> None:
        self.sums = np.zeros(4)

    def add(self, precise: float, found: float, recalled: float, wanted: float) -> None:
        self.sums += precise, found, recalled, wanted

    def compare(self, found: Iterable, wanted: Iterable) -> None:
        found, wanted = set(found), set(wanted)
        self.add(len(found & wanted), len(found), len(found & wanted), len(wanted))

    @property
    def f1(self) -> float:
        precision, recall = self.sums[::2] / np.maximum(self.sums[1::2], 1)
        return 200 * precision * recall / max(precision + recall, 1e-9)


def cluster_mentions(mentions: Mentions) -> list[int]:
    """Each mention joins the cluster whose members are together likelier than a new entity."""
    clusters: list[int] = []
    for mention, (earlier, odds) in enumerate(
        zip(mentions.antecedents, mentions.antecedent_odds.astype(float))
    ):
        votes = Counter({mention: 1.0})
        for antecedent, weight in zip(earlier[earlier >= 0], np.exp(odds)):
            votes[clusters[antecedent]] += weight
        clusters.append(votes.most_common(1)[0][0])
    return clusters


def speaker_votes(quotations: Quotations, clusters: Iterable[int]) -> list[Counter]:
    """Each quotation's probabilities, summed by cluster and through earlier quotations."""
    clusters, votes = list(clusters), []
    for q in range(len(quotations)):
        mine = Counter({-1: 0.0})
        for mention, share in zip(
            quotations.speaker_mentions[q], quotations.mention_probabilities[q].tolist()
        ):
            if mention >= 0:
                mine[clusters[mention]] += share
        for earlier, share in zip(
            quotations.speaker_quotations[q], quotations.quotation_probabilities[q].tolist()
        ):
            if earlier >= 0:
                mine.update({cluster: share * p for cluster, p in votes[earlier].most_common(4)})
        votes.append(mine)
    return votes


def _groups(spans: Iterable[tuple], clusters: Iterable[int]) -> list[set]:
    groups = defaultdict(set)
    for span, cluster in zip(spans, clusters):
        groups[cluster].add(span)
    return list(groups.values())


def score_clusters(found: list[set], wanted: list[set], muc: Tally, b_cubed: Tally, ceaf: Tally) -> None:
    shared = np.array([[len(a & b) for b in wanted] for a in found]).reshape(len(found), len(wanted))
    mine, theirs = (np.array([len(group) for group in groups]) for groups in (found, wanted))
    links = np.maximum(shared - 1, 0).sum()
    muc.add(links, (mine - 1).sum(), links, (theirs - 1).sum())
    b_cubed.add((shared**2 / mine[:, None]).sum(), mine.sum(), (shared**2 / theirs).sum(), theirs.sum())
    likeness = 2 * shared / (mine[:, None] + theirs)
    matched = likeness[linear_sum_assignment(likeness, maximize=True)].sum()
    ceaf.add(matched, len(found), matched, len(wanted))


def _read(network: Network, example: Example, given: Given) -> Reading:
    passage = read_words(network, example.words, example.quoted, given)
    return link_passage(network, example.words, example.quoted, passage)


def measure_litbank(network: Network, examples: Iterable[Example]) -> dict[str, float]:
    tallies: dict[str, Tally] = defaultdict(Tally)
    coreference = {kind: (Tally(), Tally(), Tally()) for kind in ("gold", "predicted")}
    for example in examples:
        gold, size = example.mentions, len(example.words)
        own, helped = _read(network, example, Given()), _read(network, example, Given(spans=gold[:, :2]))
        starts = example.sentence_starts.tolist()
        tallies["sentences"].compare(own.tokens.sentences, zip(starts, [*starts[1:], size]))
        found = zip(own.mentions.start_token, own.mentions.end_token, own.mentions.type)
        tallies["mentions"].compare(found, map(tuple, gold[:, :3]))
        tallies["events"].compare(
            np.flatnonzero(own.tokens.realis > 127), np.flatnonzero(example.tokens["event"])
        )
        for kind, mentions in ("gold", helped.mentions), ("predicted", own.mentions):
            groups = _groups(zip(mentions.start_token, mentions.end_token), cluster_mentions(mentions))
            score_clusters(groups, _groups(map(tuple, gold[:, :2]), gold[:, 4]), *coreference[kind])
        cluster_at = {(start, end): cluster for start, end, _, _, cluster in gold}
        clusters = map(cluster_at.get, zip(helped.mentions.start_token, helped.mentions.end_token))
        speakers = [votes.most_common(1)[0][0] for votes in speaker_votes(helped.quotations, clusters)]
        tallies["speakers"].compare(enumerate(speakers), enumerate(example.speakers))
    return {name: tally.f1 for name, tally in tallies.items()} | {
        f"coreference, {kind} mentions": np.mean([tally.f1 for tally in three])
        for kind, three in coreference.items()
    }


def measure_ewt(network: Network, examples: Iterable[Example]) -> dict[str, float]:
    relation = np.array([name.split(":")[0] for name in DEPRELS])
    tags, arcs = [], []
    for example in examples:
        tagged = read_words(network, example.words, example.quoted, Given(example.sentence_starts)).tagged
        gold = example.tokens
        tags += list(tagged.upos == gold["upos"])
        arcs += list((tagged.head == gold["head"]) & (relation[tagged.deprel] == relation[gold["deprel"]]))
    return {"upos": 100 * np.mean(tags), "las": 100 * np.mean(arcs)}


def _verb_spans(senses: np.ndarray) -> Iterator[tuple[int, int, int]]:
    for start in np.flatnonzero((senses % 2 == 1) & (senses > 0) & (senses <= 2 * len(VERB_SUPERSENSES))):
        end = start + 1
        while end < len(senses) and senses[end] == senses[start] + 1:
            end += 1
        yield start, end, senses[start]


def measure_semcor(network: Network, examples: Iterable[Example]) -> dict[str, float]:
    tally = Tally()
    for example in examples:
        tagged = read_words(network, example.words, example.quoted, Given()).tagged
        tally.compare(_verb_spans(tagged.sense.astype(int)), _verb_spans(example.tokens["sense"]))
    return {"verb supersenses": tally.f1}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, default=SHIPPED_MODEL)
    parser.add_argument("--litbank", type=Path, required=True, help="LitBank's development part")
    parser.add_argument("--ewt", type=Path, required=True)
    parser.add_argument("--semcor", type=Path, required=True)
    options = parser.parse_args()
    network = Network(options.model)
    figures = (
        measure_ewt(network, corpora.read_ewt(options.ewt, "dev"))
        | measure_litbank(network, corpora.read_litbank(options.litbank))
        | measure_semcor(network, corpora.read_semcor(options.semcor, held_out=True))
    )
    for name, floor in FLOORS.items():
        print(
            f"{name:32} {figures[name]:6.2f}   floor {floor}{'' if figures[name] >= floor else '   MISSED'}"
        )
    sys.exit(any(figures[name] < floor for name, floor in FLOORS.items()))


if __name__ == "__main__":
    main()
