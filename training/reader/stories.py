"""Our labelled stories and passages as examples for the reader.

The labels say only who is meant and who speaks. Tags, trees and spans come from a reader that is shown the
text with familiar names, on which it errs least.
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import cycle, pairwise
from pathlib import Path

import numpy as np

from talegraph import sources
from talegraph.english.people.titles import TITLES
from talegraph.reader.candidates import FIRST_PERSON
from talegraph.reader.network import load_network
from talegraph.reader.passages import Given
from talegraph.reader.quotations import find_quotations
from talegraph.reader.reading import read_words
from talegraph.reader.tokenising.words import Words, split_words
from talegraph.records.document import Span
from training.books import LABELS
from training.cast.corpora import NARRATOR, all_stories, fold_of, story_fold
from training.cast.markup import Story
from training.reader.corpora import UNKNOWN, Example
from training.reader.disguises import PERSON, PROPER

People = tuple[str, ...]

_CHARACTERS = 7000  # of an example cut from a story
_FAMILIAR = {
    "she": "Mary Alice Helen Margaret Anne Lucy Emma Jane Sarah Catherine Laura Ellen".split(),
    "he": "John Henry Robert Edward Peter George Thomas William Arthur David Richard Philip".split(),
}


def read_labelled(data: Path) -> Iterator[Example]:
    """Less those that are held back from every fit."""
    for story in all_stories():
        if story_fold(story) >= 0:
            yield from _story_examples(story)
    path, document = None, None
    for passage in map(json.loads, (LABELS / "passages.jsonl").read_text("utf-8").splitlines()):
        if fold_of(passage["book"]) >= 0:
            if document is None or passage["book"] != path:
                path = passage["book"]
                (document,) = sources.load(sources.find([data / path])[0])
            spans = [(a, b) for a, b in document.paragraphs if passage["start"] < b and a < passage["end"]]
            yield _passage_example(passage, split_words(document.text, spans))


def _story_examples(story: Story) -> Iterator[Example]:
    familiar, stand_ins = {gender: cycle(names) for gender, names in _FAMILIAR.items()}, {}
    for pronouns, names in story.people.values():
        for word in " ".join(names).replace("-", " ").split():
            if word.lower().rstrip(".") not in TITLES and (not word.islower() or word in names):
                stand_ins.setdefault(word, next(familiar["she" if pronouns == "she" else "he"]))
    named = {p for m in story.mentions if m.people for p in range(m.start, m.end)}
    breaks = [0, *(p for p in range(len(story.text)) if story.text[p] == "\n")]
    parts = round(len(story.text) / _CHARACTERS) or 1
    for lines in np.array_split(np.array(list(pairwise(breaks))), parts):
        words = split_words(story.text, lines.tolist())
        swaps = {
            token: stand_ins[words.strings[word]]
            for token, (word, start) in enumerate(zip(words.word.tolist(), words.start.tolist()))
            if words.strings[word] in stand_ins and start in named
        }
        meant = {m.end: m.people for m in sorted(story.mentions, key=lambda m: m.start - m.end)}
        speeches = [((speech.start, speech.end), speech.speaker) for speech in story.speeches]
        yield _example(words, _respelt(words, swaps), meant, speeches, {})


def _passage_example(passage: dict, words: Words) -> Example:
    meant = {end: tuple(people) for end, people in passage["mentions"]}
    speeches = [((start, start + 1), speaker) for start, speaker, _ in passage["speeches"]]
    bearers = {name.lower(): person for person, names in passage["people"].items() for name in names}
    return _example(words, words, meant, speeches, bearers)


def _example(
    words: Words,
    shown: Words,
    meant: Mapping[int, People],
    speeches: list[tuple[Span, str | None]],
    bearers: Mapping[str, str],
) -> Example:
    """`meant` is by where a mention or its head ends, and `bearers` stands in for labels on names and "I"."""
    quoted = find_quotations(words)
    tagged, spans, entities = read_words(load_network(), shown, quoted, Given())
    speakers = [
        next((speaker for (start, end), speaker in speeches if start < last and first < end), None)
        for first, last in zip(words.start[quoted.start].tolist(), words.end[quoted.end - 1].tolist())
    ]
    clusters: dict[People, int] = {}
    rows = []
    for start, end, head, kind, quotation, type_, form in zip(
        spans.start, spans.end, entities.head_token, spans.kind, spans.quotation, entities.type, entities.form
    ):
        people = meant.get(words.end[head], meant.get(words.end[end - 1]) if form == PROPER else None)
        if people is None and bearers:
            speaker = speakers[quotation] if quotation >= 0 else bearers.get(NARRATOR.lower())
            person = speaker if kind == FIRST_PERSON else bearers.get(" ".join(words.lower[start:end]))
            people = (person,) if person else None
        cluster = clusters.setdefault(tuple(sorted(people)), len(clusters)) if people else UNKNOWN
        rows.append((start, end, PERSON if people else type_, form, cluster))
    columns = {name: getattr(tagged, name).astype(np.int64) for name in ("upos", "tag", "head", "deprel")}
    return Example(
        words,
        tagged.sentence_starts,
        columns | {"event": tagged.realis.astype(np.float32) / 255},
        np.array(rows, np.int64).reshape(-1, 5),
        quoted,
        np.array([clusters.setdefault((s,), len(clusters)) if s else -1 for s in speakers], np.int64),
    )


def _respelt(words: Words, swaps: Mapping[int, str]) -> Words:
    numbers = {string: number for number, string in enumerate(words.strings)}
    word = words.word.copy()
    for token, string in swaps.items():
        word[token] = numbers.setdefault(string, len(numbers))
    return replace(words, strings=tuple(numbers), word=word)
