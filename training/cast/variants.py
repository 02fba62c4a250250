"""More labelled text from what we have: stories with their speech set otherwise, and novels with tags masked."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from talegraph.cast.prose import index_prose
from talegraph.english.people.given_names import GIVEN_NAME_GENDERS
from talegraph.english.people.titles import TITLES
from talegraph.records.tagsets import MENTION_FORMS
from training.books import Shelf
from training.cast.corpora import Labelled, Labels, Spoken, fold_of
from training.cast.markup import Story

_OPENING, _CLOSING = "\"“‘'", "\"”’'"
_UNSEEN = "\u200b"  # takes a mark's place, so that no label moves
_EXCERPT = 120  # utterances


def restyled(story: Story) -> Story | None:
    """For one story in a few: its speech without marks, or in asterisks or italics."""
    chance = random.Random(story.id)
    if chance.random() > (0.25 if len(story.text) > 3000 else 0.6):
        return None
    mark, text = chance.choice([_UNSEEN] * 3 + ["*", "_"]), list(story.text)
    for start, end, *_ in story.speeches:
        if text[start] in _OPENING and text[end - 1] in _CLOSING:
            text[start] = text[end - 1] = mark
    return replace(story, text="".join(text)) if "".join(text) != story.text else None


def masked_excerpts(shelf: Shelf) -> Iterator[Labelled]:
    """From each novel, its densest talk. A name in a speech tag is a sure label, so half become pronouns."""
    for file in sorted((shelf.data / "novels").glob("*.xz")):
        path = f"novels/{file.name}"
        prose = index_prose(*shelf.book(path))
        tokens, mentions, text = prose.tokens, prose.reading.mentions, prose.document.text
        starts = np.array([utterance.start for utterance in prose.utterances])
        if len(starts) <= _EXCERPT:
            continue
        first = int((starts[_EXCERPT:] - starts[:-_EXCERPT]).argmin())
        proper = np.flatnonzero(mentions.form == MENTION_FORMS.index("PROP"))
        names = {
            mentions.head_token[m]: tokens.span(mentions.start_token[m], mentions.end_token[m])
            for m in proper
        }
        opening = max(0, np.searchsorted(tokens.paragraph_starts, starts[first] - 600) - 1)
        done, chance, labels, excerpt = (
            tokens.start[tokens.paragraph_starts[opening]],
            random.Random(path),
            Labels(),
            "",
        )
        for utterance in prose.utterances[first : first + _EXCERPT]:
            start, end = tokens.span(utterance.start, utterance.end)
            place = len(excerpt) + start - done
            if utterance.tag not in names or names[utterance.tag][0] < end:
                continue
            name_start, name_end = names[utterance.tag]
            name = " ".join(text[name_start:name_end].split())
            labels.names[name] = {name}
            labels.speeches.append(Spoken(place, place + 1, name, None))
            if (pronoun := _pronoun(name)) and chance.random() < 0.5:
                excerpt, done = excerpt + text[done:name_start] + pronoun, name_end
                labels.mentions[len(excerpt)] = (name,)
        excerpt += text[done : tokens.start[starts[first + _EXCERPT]]]
        if labels.mentions:
            yield Labelled("masked", path, fold_of(path), shelf.story(file.stem, excerpt), labels)


def _pronoun(name: str) -> str:
    word = re.split(r"\W", name.lower())[0]
    return TITLES[word].gender if word in TITLES else GIVEN_NAME_GENDERS.get(word, "")
