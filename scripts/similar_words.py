"""Write the table of similar words, by which a question about a novel finds sentences in other words.

python scripts/similar_words.py

Each word is read alone by all-MiniLM-L6-v2, which is downloaded if need be. The words are WordNet's verbs,
and those of its nouns and adjectives that its concordances or the reader's vocabulary have.
"""

import gzip
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from talegraph.english.grammar.function_words import STOP_WORDS
from talegraph.english.wordnet import synsets as wordnet
from talegraph.models import sbert
from talegraph.reader.network import SHIPPED_MODEL
from talegraph.search.index.terms import SIMILAR_WORDS, stems

MOST, LEAST_COSINE = 12, 0.55


def words_by_stem() -> dict[str, list[str]]:
    known = set((SHIPPED_MODEL / "vocab.txt").read_text("utf-8").split())
    found = defaultdict(list)
    for pos in "verb", "noun", "adj":
        for word in wordnet.lemmas(pos):
            if word.isalpha() and len(word) > 2 and word not in STOP_WORDS:
                senses = () if pos == "adj" else wordnet.senses(word, pos)
                if pos == "verb" or word in known or any(sense.uses for sense in senses):
                    found[stems(word)[0]].append(word)
    return dict(sorted(found.items()))


def lines() -> Iterator[str]:
    """A stem, and then each neighbour's line with its cosine in hundredths."""
    words = words_by_stem()
    vectors = sbert.load().sentence_vectors([min(each, key=len) for each in words.values()])
    for row, stem in enumerate(words):
        cosines = vectors @ vectors[row]
        cosines[row] = 0
        nearest = np.argsort(-cosines)[:MOST]
        yield " ".join(
            [stem, *(f"{n} {100 * cosines[n]:.0f}" for n in nearest if cosines[n] >= LEAST_COSINE)]
        )


if __name__ == "__main__":
    SIMILAR_WORDS.write_bytes(gzip.compress("\n".join(lines()).encode(), mtime=0))
