"""Parses in and out as CoNLL-U. The roles of a conceptual graph go out in the MISC column."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

import conllu
import numpy as np

from talegraph.english.grammar.conceptual import TAG_OF_UPOS
from talegraph.english.wordnet.lemmas import lemmatise
from talegraph.events import find_events
from talegraph.mining.graphs.conceptual import ConceptualGraph, conceptual_graphs
from talegraph.records.analysis import Analysis
from talegraph.records.reading import Tokens
from talegraph.records.tagsets import DEPRELS, PENN_TAGS, UPOS, VERB_SUPERSENSES


def graph_from_conllu(block: str) -> ConceptualGraph:
    """The graph of one sentence, by the same rules as for the reader's parses."""
    tokens = tokens_from_conllu(conllu.parse(block)[0])
    return next(conceptual_graphs(tokens, find_events(tokens), {}))


def tokens_from_conllu(sentence: conllu.TokenList) -> Tokens:
    """A sentence's words, placed as if a space stood between each two."""
    rows = [row for row in sentence if isinstance(row["id"], int)]
    words = [row["form"] for row in rows]
    tags = [row["xpos"] if row["xpos"] in PENN_TAGS else TAG_OF_UPOS.get(row["upos"], "XX") for row in rows]
    lemmas = [
        lemmatise(word, tag) if row["lemma"] in (None, "_") else row["lemma"]
        for row, word, tag in zip(rows, words, tags)
    ]
    starts = np.array([0, *accumulate(len(word) + 1 for word in words)], np.int32)
    positions, first = np.arange(len(rows), dtype=np.int32), np.zeros(1, np.int32)
    return Tokens(
        strings=(*words, *lemmas),
        start=starts[:-1],
        end=starts[1:] - 1,
        word=positions,
        lemma=positions + len(rows),
        upos=np.array([_code(UPOS, row["upos"], "X") for row in rows], np.uint8),
        tag=np.array([PENN_TAGS.index(tag) for tag in tags], np.uint8),
        head=np.array([(row["head"] or row["id"]) - 1 for row in rows], np.int32),
        deprel=np.array([_code(DEPRELS, row["deprel"], "dep") for row in rows], np.uint8),
        supersense=np.zeros(len(rows), np.uint8),
        verb_scores=np.zeros((len(rows), len(VERB_SUPERSENSES)), np.uint8),
        realis=np.full(len(rows), 128, np.uint8),
        sentence_starts=first,
        paragraph_starts=first,
    )


def _code(names: tuple[str, ...], name: str | None, otherwise: str) -> int:
    """A subtype that we lack, such as obl:tmod, counts as its type."""
    return names.index(next(n for n in (name, (name or "").partition(":")[0], otherwise) if n in names))


def to_conllu(analysis: Analysis) -> Iterator[str]:
    """A block a sentence. `Event=asserted` marks a predicate, and `Roles=3:agent` an argument of word 3."""
    tokens, document = analysis.reading.tokens, analysis.document
    notes: dict[int, dict[str, str]] = defaultdict(dict)
    for event in analysis.events:
        notes[event.token]["Event"] = event.status
        predicate = event.token - tokens.sentences[event.sentence][0] + 1
        for role, token, _ in event.arguments:
            notes[token]["Roles"] = f"{notes[token].get('Roles', '')},{predicate}:{role}".lstrip(",")
    for token in np.flatnonzero(tokens.end[:-1] == tokens.start[1:]).tolist():
        notes[token]["SpaceAfter"] = "No"
    name, spans = " ".join(document.id.split()), list(zip(tokens.start.tolist(), tokens.end.tolist()))
    for number, (first, last) in enumerate(tokens.sentences, 1):
        rows, text = [], ""
        for token in range(first, last):
            form, own = " ".join(document.text[slice(*spans[token])].split()), notes.get(token, {})
            rows.append(_row(tokens, token, first, form, own))
            text += form + " " * ("SpaceAfter" not in own)
        opening = f"# newdoc id = {name}\n" * (number == 1)
        about = f"# sent_id = {name.replace(' ', '_')}-{number}\n# text = {text.rstrip()}\n"
        yield "".join([opening, about, *rows, "\n"])


def _row(tokens: Tokens, token: int, first: int, form: str, notes: dict[str, str]) -> str:
    """The `conllu` package is slower at writing one."""
    head = 0 if tokens.heads[token] == token else tokens.heads[token] - first + 1
    misc = "|".join(map("=".join, notes.items()))
    cells = form, " ".join(tokens.lemmas[token].split()), tokens.pos[token], tokens.tags[token]
    return (
        "\t".join([str(token - first + 1), *cells, "_", str(head), tokens.deprels[token], "_", misc or "_"])
        + "\n"
    )
