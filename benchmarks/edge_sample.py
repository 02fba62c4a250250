"""Draw asserted edges of a library at random, to be read against their evidence.

    python benchmarks/edge_sample.py LIBRARY [--size 100] [--seed 0]

Each edge is printed with the text before it, and its verb in [brackets]. An edge is right when it has the
right two people, direction and verb, and the text says that it happens. Its label, in brackets, is right
when the sentence could be retold with it.
"""

import argparse
import random
from pathlib import Path

import talegraph
from talegraph.labels.triples import candidate_triples
from talegraph.records.analysis import Analysis
from talegraph.records.events import ASSERTED


def print_sample(analysis: Analysis, size: int, seed: int, context: int) -> None:
    text, tokens = analysis.document.text, analysis.reading.tokens
    names = {character.id: character.name for character in analysis.cast.characters}
    asserted = [relation for relation in analysis.relations if relation.asserted]
    words = sum(len(text[start:end].split()) for start, end in analysis.document.paragraphs)
    density = 1000 * len(asserted) / words
    print(f"{analysis.document.id}: {len(asserted)} asserted edges, {density:.1f} per 1,000 words")
    candidates = candidate_triples(tokens, analysis.cast, analysis.events)
    kept = len(asserted) / sum(triple.use.event.status == ASSERTED for triple in candidates)
    print(f"That is {kept:.0%} of those there would be if nothing were doubted.")
    drawn = random.Random(seed).sample(asserted, min(size, len(asserted)))
    for number, relation in enumerate(sorted(drawn, key=lambda relation: relation.start), start=1):
        verb = analysis.events[relation.event].token
        start, end = tokens.span(verb, verb + 1)
        passage = (
            f"{text[max(start - context, 0) : start]}[{text[start:end]}]{text[end : end + context // 3]}"
        )
        label = "" if relation.label == relation.phrase else f" ({relation.label})"
        print(f"{number}. {names[relation.source]} | {relation.phrase}{label} | {names[relation.target]}")
        print("  ", *passage.split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("library", type=Path)
    parser.add_argument("--size", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--context", type=int, default=270, help="characters before the verb")
    options = parser.parse_args()
    for analysis in talegraph.open(options.library).analyses():
        print_sample(analysis, options.size, options.seed, options.context)


if __name__ == "__main__":
    main()
