"""The questions about novels and short tales that the scorers for fiction learn from."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.novel_answers import Labelled, library_of, questions_by_text
from talegraph.models.scorers import log_softmax
from talegraph.questions.aggregation.choosing import Tables
from talegraph.questions.aggregation.evidence import gather_evidence
from talegraph.questions.retrieval.candidates import Candidates, gather
from talegraph.questions.retrieval.query import read_question
from talegraph.questions.retrieval.ranking import Ranked, Weighed, weigh
from talegraph.questions.story.answers import answer_from_story
from talegraph.search.index.catalogue import Catalogue
from training.cast.markup import read_stories
from training.plot.labels import TALES
from training.ranking.fitting import FOLDS, Weights

PARTS = ("development", "training")  # only the first lists evidence
TALE = "tale-"  # how the name of each of our own short tales begins


class Asked(NamedTuple):
    labelled: Labelled
    text: str  # the book's path, or the tale's name
    fold: int
    candidates: Candidates


class Example(NamedTuple):
    labelled: Labelled
    text: str
    fold: int
    scores: np.ndarray  # of each candidate, after the first pass
    supports: np.ndarray  # whether it is listed as evidence
    read: np.ndarray  # the candidates whose mentions are weighed
    tables: Tables
    wordings: Sequence[str]  # of each mention
    right: np.ndarray
    told: str | None  # the answer that the plot and the ties give


def asked_in(parts: Sequence[str], data: Path, libraries: Path) -> Iterator[Asked]:
    """Book by book. A book has the same fold in both parts."""
    by_part = {part: questions_by_text(part) for part in PARTS}
    tales = {story.id: story.text for story in read_stories(TALES)}
    libraries.mkdir(exist_ok=True)
    for number, text in enumerate(dict.fromkeys(text for texts in by_part.values() for text in texts)):
        if rows := [row for part in parts for row in by_part[part].get(text, ())]:
            path = libraries / f"{text}.txt" if text in tales else data / text
            if text in tales:
                path.write_text(tales[text], "utf-8")
            catalogue = Catalogue(library_of(path, libraries))
            vars(catalogue.index)["is_fiction"] = True  # a tale can be too short to show it
            for row in rows:
                if candidates := gather(catalogue, read_question(row.question), None, "adam"):
                    yield Asked(row, text, number % FOLDS, candidates)


def supports(asked: Asked) -> np.ndarray:
    catalogue, sentences = asked.candidates.catalogue, asked.candidates.sentences
    index, text = catalogue.index, catalogue.document(catalogue.index.documents[0]).text
    passages = (text[index.start[each] : index.end[each]] for each in sentences)
    return np.array([*map(asked.labelled.is_supported_by, passages)])


def example_of(asked: Asked, first_pass: Weights) -> Example | None:
    scores = log_softmax(weigh(asked.candidates.features, first_pass))
    evidence = gather_evidence(asked.candidates, scores)
    if evidence is None:
        return None
    wordings = [*map(evidence.wording, range(len(evidence.tables.entity)))]
    is_right = {each: asked.labelled.is_answered_by(each) for each in set(wordings)}
    right = np.array([is_right[each] for each in wordings])
    sentences = asked.candidates.sentences[evidence.read].tolist()
    ranked = [
        Ranked(n, 0, Weighed(asked.candidates.match(each))) for n, each in zip(sentences, evidence.read)
    ]
    told = answer_from_story(asked.candidates, ranked)
    found = evidence.read, evidence.tables, wordings, right, told.text if told else None
    return Example(*asked[:3], scores, supports(asked), *found)
