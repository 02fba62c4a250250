"""Measure the roles of events against the English Universal Proposition Bank, from raw text.

    python -m benchmarks.roles DATA/up-ewt [--half first|second] [--faults ROLE]

An argument is right when PropBank gives the same head word, under the same predicate, one of the labels
that `MATCHES` lists for its role. talegraph calls every active subject an agent, so where PropBank has no
ARG0 and makes the subject ARG1 ("the story comes", "it is toxic"), that ARG1 is counted as SUBJECT.
Predicates are verbs and copulas, not nouns or auxiliaries. The halves take alternate documents.
"""

import argparse
import lzma
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from talegraph.events import find_events
from talegraph.reader import read
from talegraph.records.document import Document

MATCHES = {
    "agent": {"ARG0", "SUBJECT"},
    "patient": {"ARG1"},
    "recipient": {"ARG2", "ARGM-GOL"},
    "attribute": {"ARG2", "ARGM-PRD", "C-ARG1"},
    "content": {"ARG1", "ARG2", "C-ARG1"},
    "companion": {"ARGM-COM", "ARG1", "ARG2"},
    "place": {"ARGM-LOC", "ARGM-DIR", "ARGM-GOL", "ARG2", "ARG3", "ARG4"},
    "time": {"ARGM-TMP"},
    "manner": {"ARGM-MNR"},
    "oblique": {"ARG1", "ARG2", "ARG3", "ARG4", "ARGM-PRP", "ARGM-CAU", "ARGM-MNR", "ARGM-ADV", "ARGM-GOL"},
}
RECALLED = ("ARG0", "SUBJECT", "ARG1", "ARG2", "ARGM-TMP", "ARGM-LOC", "ARGM-MNR")


class Word(NamedTuple):
    text: str
    upos: str
    tag: str
    head: int
    deprel: str
    space: str
    labels: list[str]  # one for each predicate of the sentence
    roleset: str


def documents(folder: Path) -> Iterator[list[list[Word]]]:
    text = lzma.decompress(next(folder.glob("*.conllu.xz")).read_bytes()).decode()
    for document in text.split("# newdoc")[1:]:
        blocks = (
            [line.split("\t") for line in block.splitlines()] for block in document.strip().split("\n\n")
        )
        yield [[_word(row) for row in block if row[0].isdigit()] for block in blocks]


def _word(row: list[str]) -> Word:
    space = "" if "SpaceAfter=No" in row[9] else " "
    return Word(row[1], row[3], row[4], int(row[6]) - 1, row[7], space, row[11:], "".join(row[10:11]))


def propositions(words: list[Word]) -> Iterator[tuple[int, dict[int, str]]]:
    """Each verb or copula, with the label of each of its arguments."""
    for column, verb in enumerate(i for i, word in enumerate(words) if word.roleset not in ("_", "")):
        light = words[verb].roleset.endswith(".LV")  # the noun in "take a walk" has the roles
        if light or (words[verb].upos != "VERB" and words[verb].deprel != "cop"):
            continue
        labels = {
            i: word.labels[column] for i, word in enumerate(words) if word.labels[column] not in ("_", "V")
        }
        if "ARG0" not in labels.values() and not is_passive(words, verb):
            labels |= {i: "SUBJECT" for i in labels if labels[i] == "ARG1" and is_subject(words, i, verb)}
        if words[verb].deprel != "amod":
            yield verb, labels


def is_passive(words: list[Word], verb: int) -> bool:
    auxiliaries = {word.deprel for word in words if word.head == verb}
    participle = words[verb].tag == "VBN" and words[verb].upos == "VERB"
    return participle and ("aux:pass" in auxiliaries or "aux" not in auxiliaries)


def is_subject(words: list[Word], index: int, verb: int) -> bool:
    if words[index].head == verb:
        return words[index].deprel == "nsubj"
    return index < verb or words[verb].deprel == "cop"


def phrase_head(words: list[Word], index: int, labels: dict[int, str]) -> int:
    """PropBank labels one word of a name and the first of several conjuncts."""
    head = index
    while head not in labels and words[head].deprel in ("flat", "compound", "conj", "appos"):
        head = words[head].head
    return head if head in labels else index


def compare(sentences: list[list[Word]]) -> Iterator[tuple[str, str, str]]:
    """For each argument that either side gives: our role, PropBank's label, and the place."""
    texts = ["".join(word.text + word.space for word in words).rstrip() for words in sentences]
    starts = list(accumulate((len(text) + 2 for text in texts), initial=0))
    spans = tuple((start, start + len(text)) for start, text in zip(starts, texts))
    tokens = read(Document("up", "up", "up", "\n\n".join(texts), spans)).tokens
    events = {int(tokens.start[event.token]): event for event in find_events(tokens)}
    for words, start, text in zip(sentences, starts, texts):
        offsets = list(accumulate((len(word.text + word.space) for word in words), initial=start))
        word_at = {at: i for i in range(len(words)) for at in range(offsets[i], offsets[i + 1])}
        for verb, labels in propositions(words):
            event = events.get(offsets[verb])
            roles: dict[int, str] = {}
            for argument in event.arguments if event else ():
                roles.setdefault(
                    phrase_head(words, word_at[tokens.start[argument.token]], labels), argument.role
                )
            for i in sorted(roles.keys() | labels.keys()):
                place = f"{words[verb].text} -> {words[i].text} ({words[i].deprel}): {text}"
                yield roles.get(i, "-"), labels.get(i, "-"), place


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--half", choices=("first", "second"))
    parser.add_argument("--faults", metavar="ROLE", help="list the faults of a role or a PropBank label")
    options = parser.parse_args()
    chosen = list(documents(options.folder))
    if options.half:
        chosen = chosen[options.half == "second" :: 2]
    seen: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for role, label, place in compare([words for document in chosen for words in document]):
        seen.update((role, label))
        if label in MATCHES.get(role, ()):
            right.update((role, label))
        elif options.faults in (role, label):
            print(role, label, place)
    for title, names in ("precision", tuple(MATCHES)), ("recall", RECALLED):
        for name in names:
            print(f"{title:10}{name:10}{right[name] / max(seen[name], 1):7.3f} of {seen[name]}")
        total = sum(seen[name] for name in names)
        print(f"{title:10}{'all':10}{sum(right[name] for name in names) / total:7.3f} of {total}")


if __name__ == "__main__":
    main()
