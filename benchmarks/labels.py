"""Measure both labelling methods on SemCor documents that the reader was not trained on.

    python benchmarks/labels.py ../shared/data/semcor [--novel BOOK.txt ...]

Each document is read from raw text and labelled by itself, every verb in it. A label's synset is true when it
is the gold sense or one of that sense's hypernyms. "Be" gives no edges of its own and is left out.
With `--novel`, labels and verbs are also counted on the edges of whole books.
"""

import argparse
import json
import lzma
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from talegraph import sources
from talegraph.cast import find_cast
from talegraph.english.wordnet.synsets import Synset, ancestors, senses
from talegraph.events import find_events
from talegraph.labels import label_relations
from talegraph.labels.methods import label_verbs
from talegraph.labels.uses import Label, Use
from talegraph.reader import read
from talegraph.records.document import Document
from talegraph.records.events import LABELLINGS
from talegraph.records.tagsets import VERB_SUPERSENSES

HELD_OUT = """br-a14 br-d04 br-e27 br-f15 br-f25 br-h17 br-j07 br-j17 br-j33 br-j55 br-k04 br-k14 br-k24
br-l12 br-n09 br-p07 br-r09""".split()
FIRST_VERB_FILE = 29  # of WordNet's lexicographer files


def gold_sense(lemma: str, position: str) -> Synset | None:
    """The synset of the sense key `lemma%position`, if it is a verb's and WordNet 3.0 has it."""
    part, file, lexical_id = position.split(":")[:3]
    if part != "2":
        return None
    wanted = VERB_SUPERSENSES[int(file) - FIRST_VERB_FILE], int(lexical_id)
    return next(
        (s.synset for s in senses(lemma, "verb") if (s.synset.supersense, s.lexical_id) == wanted), None
    )


def as_document(name: str, sentences: list[dict]) -> tuple[Document, dict[int, Synset]]:
    """The text, a sentence a paragraph, and the gold sense at the offset of each tagged verb."""
    text, paragraphs, gold = "", [], {}
    for sentence in sentences:
        start, offsets = len(text), []
        for token in sentence["tokens"]:
            offsets.append(len(text))
            text += token.replace("_", " ").replace("``", "“").replace("''", "”") + " "
        paragraphs.append((start, len(text) - 1))
        for index, lemma, _, position in sentence["tags"]:
            if lemma != "be" and (synset := gold_sense(lemma, position)):
                gold[offsets[index]] = synset
    return Document(name, name, name, text, tuple(paragraphs)), gold


def labelled(document: Document, gold: dict[int, Synset]) -> Iterator[tuple[str, str, Label, Synset]]:
    """Each method's label for each tagged verb that the reader takes for a verb."""
    tokens = read(document).tokens
    uses = [Use(event, event.verb) for event in find_events(tokens) if event.verb != "be"]
    for method in LABELLINGS:
        for use, label in zip(uses, label_verbs(document, tokens, uses, method=method)):
            if synset := gold.get(int(tokens.start[use.event.token])):
                yield method, use.event.verb, label, synset


def semcor(folder: Path, *, held_out: bool) -> list[tuple[Document, dict[int, Synset]]]:
    sentences = defaultdict(list)
    with lzma.open(folder / "semcor.jsonl.xz", "rt", encoding="utf-8") as lines:
        for sentence in map(json.loads, lines):
            if (sentence["doc"] in HELD_OUT) == held_out:
                sentences[sentence["doc"]].append(sentence)
    return [as_document(*item) for item in sentences.items()]


def measure_semcor(folder: Path) -> None:
    rows, tagged = defaultdict(list), 0
    for document, gold in semcor(folder, held_out=True):
        tagged += len(gold)
        for method, *row in labelled(document, gold):
            rows[method].append(row)
    print(f"{len(rows['default'])} of {tagged} tagged verbs were found as events")
    print("method   true supersenses  true synsets  no synset  labels  verbs")
    for method, found in rows.items():
        supersenses = mean(label.supersense == synset.supersense for _, label, synset in found)
        true = mean(label.synset in {above.name for above in ancestors(synset)} for _, label, synset in found)
        outliers = mean(not label.synset for _, label, _ in found)
        words, verbs = len({label.word for _, label, _ in found}), len({verb for verb, _, _ in found})
        print(f"{method:8} {supersenses:16.3f} {true:13.3f} {outliers:10.3f} {words:7} {verbs:6}")


def measure_novel(path: Path) -> None:
    (document,) = (document for item in sources.find([path]) for document in sources.load(item))
    reading = read(document)
    cast, events = find_cast(document, reading), find_events(reading.tokens)
    for method in LABELLINGS:
        relations = label_relations(document, reading, cast, events, method=method)
        words, verbs = len({each.label for each in relations}), len({each.verb for each in relations})
        print(f"{path} {method}: {len(relations)} edges, {words} labels, {verbs} verbs ({words / verbs:.2f})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("semcor", type=Path)
    parser.add_argument("--novel", type=Path, nargs="+", default=[])
    options = parser.parse_args()
    measure_semcor(options.semcor)
    for path in options.novel:
        measure_novel(path)


if __name__ == "__main__":
    main()
