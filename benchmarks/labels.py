"""Measure both labelling methods on SemCor documents that the reader was not trained on.

    python -m benchmarks.labels DATA/semcor

Each document is read from raw text and labelled by itself, every verb in it. A label's synset is true when it
is the gold sense or one of that sense's hypernyms. "Be" gives no edges of its own and is left out.
"""

import argparse
import json
import lzma
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from talegraph.english.wordnet.synsets import Synset, ancestors, senses
from talegraph.events import find_events
from talegraph.labels.methods import label_verbs
from talegraph.labels.uses import Label, Use
from talegraph.reader import read
from talegraph.records.document import Document
from talegraph.records.events import LABELLINGS
from talegraph.records.tagsets import VERB_SUPERSENSES
from training.reader.corpora import HELD_OUT_SEMCOR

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
            if (sentence["doc"] in HELD_OUT_SEMCOR) == held_out:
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("semcor", type=Path)
    measure_semcor(parser.parse_args().semcor)


if __name__ == "__main__":
    main()
