"""Parses written by hand, so that tests of the later stages do not depend on the reader's weights.

A line is a sentence and an empty line starts a paragraph. A word is `text/TAG/deprel`, and hangs from the
sentence's root unless `>head` follows: the nearest word so spelt, or a position counted from 1.
Punctuation can stand bare, and `/supersense` can come last.

    Mrs./NNP/nmod:desc>Ashby Ashby/NNP/nsubj scolded/VBD/root/verb.communication Tom/NNP/obj .
"""

from typing import NamedTuple

import numpy as np

from talegraph.english.wordnet.lemmas import lemmatise
from talegraph.records.document import Document
from talegraph.records.reading import Mentions, Quotations, Reading, Tokens
from talegraph.records.tagsets import DEPRELS, PENN_TAGS, SUPERSENSES, UPOS, VERB_SUPERSENSES

UPOS_OF_TAG = {
    tag: upos
    for upos, *tags in map(
        str.split,
        """PROPN NNP NNPS; NOUN NN NNS; VERB VB VBD VBG VBN VBP VBZ; AUX MD; ADJ JJ JJR JJS; NUM CD; CCONJ CC;
        ADV RB RBR RBS WRB; PRON PRP PRP$ WP WP$ WDT EX; DET DT PDT; ADP IN RP; PART TO POS; INTJ UH;
        PUNCT . , : `` '' HYPH""".split(";"),
    )
    for tag in tags
}


class Word(NamedTuple):
    text: str
    tag: str
    deprel: str
    head: str
    supersense: str

    @property
    def upos(self):
        if self.deprel in ("aux", "aux:pass", "cop"):
            return "AUX"
        return "SCONJ" if (self.tag, self.deprel) == ("IN", "mark") else UPOS_OF_TAG[self.tag]


def _word(item):
    if "/" not in item:
        return Word(item, "." if item in ".?!" else "," if item == "," else ":", "punct", "", "")
    text, tag, arc, *supersense = item.split("/")
    deprel, _, head = arc.partition(">")
    return Word(text, tag, deprel, head, "".join(supersense))


def _head(sentence, position):
    head = sentence[position].head
    if head.isdigit():
        return int(head) - 1
    if not head:
        return [word.deprel for word in sentence].index("root")
    spelt = [other for other, word in enumerate(sentence) if word.text == head and other != position]
    return min(spelt, key=lambda other: (abs(other - position), -other))


def _paragraphs(source):
    blocks = "\n".join(line.strip() for line in source.strip().splitlines()).split("\n\n")
    return [[list(map(_word, line.split())) for line in block.splitlines()] for block in blocks]


def document(source, id="story.txt"):
    """The document whose text is the words, with a space between each two."""
    texts = [" ".join(word.text for line in block for word in line) for block in _paragraphs(source)]
    starts = np.cumsum([0] + [len(text) + 2 for text in texts]).tolist()
    paragraphs = tuple((start, start + len(text)) for start, text in zip(starts, texts))
    return Document(id, id, id, "\n\n".join(texts), paragraphs)


def tokens(source, realis=128):
    """The tokens of `document(source)`. Each has the same `realis`, which by default says nothing."""
    words, heads, sentence_starts, paragraph_starts, starts, offset = [], [], [], [], [], 0
    for paragraph in _paragraphs(source):
        paragraph_starts.append(len(words))
        for sentence in paragraph:
            sentence_starts.append(len(words))
            heads += [len(words) + _head(sentence, position) for position in range(len(sentence))]
            for word in sentence:
                words.append(word)
                starts.append(offset)
                offset += len(word.text) + 1
        offset += 1
    lemmas = [lemmatise(word.text, word.tag) for word in words]
    strings = tuple(dict.fromkeys([word.text for word in words] + lemmas))

    def codes(names, values, dtype=np.uint8):
        return np.array([names.index(value) for value in values], dtype)

    scores = [[255 * (word.supersense == name) for name in VERB_SUPERSENSES] for word in words]
    return Tokens(
        strings=strings,
        start=np.array(starts, np.int32),
        end=np.array([start + len(word.text) for start, word in zip(starts, words)], np.int32),
        word=codes(strings, (word.text for word in words), np.int32),
        lemma=codes(strings, lemmas, np.int32),
        upos=codes(UPOS, (word.upos for word in words)),
        tag=codes(PENN_TAGS, (word.tag for word in words)),
        head=np.array(heads, np.int32),
        deprel=codes(DEPRELS, (word.deprel for word in words)),
        supersense=codes(SUPERSENSES, (word.supersense for word in words)),
        verb_scores=np.array(scores, np.uint8).reshape(-1, len(VERB_SUPERSENSES)),
        realis=np.full(len(words), realis, np.uint8),
        sentence_starts=np.array(sentence_starts, np.int32),
        paragraph_starts=np.array(paragraph_starts, np.int32),
    )


def reading(source):
    """A reading with those tokens, and no mentions or quotations."""

    def empty(dtype, *width):
        return np.zeros((0, *width), dtype)

    spans = empty(np.int32), empty(np.int32)
    candidates = empty(np.int32, 8), empty(np.float16, 8)
    return Reading(
        tokens(source),
        Mentions(*spans, empty(np.int32), empty(np.uint8), empty(np.uint8), *candidates),
        Quotations(*spans, empty(bool), *candidates, empty(np.int32, 4), empty(np.float16, 4)),
    )
