"""Make the table of word vectors that the scorers of ties read. They must be refitted after it.

Each common lemma's SBERT vector is weighted by its rarity, and cut down to the directions in which one
passage of a novel differs most from another. More numbers say how warm or hostile the word is. No label of
a book is used.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from talegraph.english.story.warmth import SENTIMENTS
from talegraph.models import sbert
from talegraph.records.reading import Tokens
from talegraph.story.ties.evidence.vocabulary import SCALE, WARMTH, WORD_VECTORS
from training.books import Shelf, shelf_options
from training.cast.corpora import all_stories
from training.ties.corpus import HELD_OUT, fold_of, novel_paths

_LEAST_NOVELS, _LEAST_STORIES = 14, 3  # that have a word; our stories bring the present-day ones
_COMMON, _TOO_COMMON = 3e-4, 4e-3  # shares of all words
_PASSAGE = 600  # words
_UNLISTED = 0.05  # the weight of a word that the list of warmth lacks, as an example of none


def common_words(tokens: Tokens) -> list[str]:
    """The lemmas of what is written in lower case, which no name is."""
    return [lemma for word, lemma in zip(tokens.words, tokens.lemmas) if word.islower() and lemma.isalpha()]


def _in_at_least(least: int, texts: Iterable[list[str]]) -> set[str]:
    return {word for word, found in Counter(w for text in texts for w in set(text)).items() if found >= least}


def warmth_columns(words: Sequence[str], vectors: np.ndarray) -> np.ndarray:
    """The listed warmth, and a ridge regression that extends it to all words. Each sign has its columns."""
    listed = np.array([np.mean([s.warmth for s in SENTIMENTS.get(w, {}).values()] or 0) for w in words])
    table = np.column_stack([vectors, np.ones(len(words))])
    weighted = table.T * np.where(listed == 0, _UNLISTED, 1)
    guessed = table @ np.linalg.solve(weighted @ table + np.eye(len(weighted)), weighted @ listed)
    guessed -= np.median(guessed)
    columns = (
        guessed.clip(0) ** 2,
        -(guessed.clip(None, 0) ** 2),
        guessed,
        listed.clip(0),
        listed.clip(None, 0),
    )
    return np.column_stack([column / abs(column).max() for column in columns])


def main() -> None:
    options = shelf_options(__doc__).parse_args()
    shelf = Shelf(options.data, options.cache)
    novels = [common_words(shelf.book(path)[1].tokens) for path in novel_paths() if fold_of(path) != HELD_OUT]
    stories = [common_words(shelf.story(s.id, s.text)[1].tokens) for s in all_stories() if s.ties]
    counts = Counter(word for novel in novels for word in novel)
    total = counts.total()
    known = _in_at_least(_LEAST_NOVELS, novels) | _in_at_least(_LEAST_STORIES, stories)
    words = sorted(word for word in known if counts[word] < _TOO_COMMON * total)
    weights = np.array([_COMMON / (_COMMON + counts[word] / total) for word in words]) ** 0.7
    vectors = sbert.load().sentence_vectors(words)
    vectors -= vectors.mean(0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    warmth = warmth_columns(words, vectors) * weights[:, None]
    vectors *= weights[:, None]

    row_of, passages = {word: row for row, word in enumerate(words)}, []
    for novel in novels:
        rows = np.array([row_of[word] for word in novel if word in row_of])
        sums = np.array([vectors[part].mean(0) for part in np.array_split(rows, len(rows) // _PASSAGE)])
        passages.append(sums - sums.mean(0))
    table = np.concatenate(passages)
    reduced = vectors @ np.linalg.eigh(table.T @ table)[1][:, ::-1][:, : WARMTH.start]
    stored = np.column_stack([reduced / abs(reduced).max(), warmth, weights]) * SCALE
    spelt = np.frombuffer(" ".join(words).encode(), np.uint8)
    np.savez_compressed(WORD_VECTORS, words=spelt, vectors=stored.round().astype(np.int8))
    print(f"{len(words)} words")


if __name__ == "__main__":
    main()
