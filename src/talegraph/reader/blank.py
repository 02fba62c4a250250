"""The reading of a text without words, which the network cannot be given."""

import numpy as np

from talegraph.reader.links import MENTIONS_KEPT, QUOTATIONS_KEPT
from talegraph.records.reading import Mentions, Quotations, Reading, Tokens
from talegraph.records.tagsets import VERB_SUPERSENSES


def blank_reading() -> Reading:
    """Its columns have no rows, but the types and widths of any other reading's."""
    numbers, codes = np.zeros(0, np.int32), np.zeros(0, np.uint8)
    tokens = Tokens(
        strings=(),
        **dict.fromkeys(("start", "end", "word", "lemma", "head"), numbers),
        **dict.fromkeys(("upos", "tag", "deprel", "supersense", "realis"), codes),
        verb_scores=np.zeros((0, len(VERB_SUPERSENSES)), np.uint8),
        sentence_starts=numbers,
        paragraph_starts=numbers,
    )
    spans = numbers, numbers
    return Reading(
        tokens,
        Mentions(*spans, numbers, codes, codes, *_no_links(MENTIONS_KEPT)),
        Quotations(*spans, np.zeros(0, bool), *_no_links(MENTIONS_KEPT), *_no_links(QUOTATIONS_KEPT)),
    )


def _no_links(width: int) -> tuple[np.ndarray, np.ndarray]:
    return np.zeros((0, width), np.int32), np.zeros((0, width), np.float16)
