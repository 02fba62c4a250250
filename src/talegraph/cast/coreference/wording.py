"""Features of the words around a pronoun."""

import numpy as np

from talegraph.cast.discourse.columns import running_count
from talegraph.cast.discourse.mentions import MentionTable
from talegraph.cast.prose import NARRATION, Prose
from talegraph.english.people.conversation import AFTER_YOU, BEFORE_YOU, JOINTLY

_OF_MINDS = "verb.cognition", "verb.emotion", "verb.perception"
_OF_THINGS = "", "verb.stative", "verb.change"
_LATELY = 40  # tokens


def pronoun_wording(prose: Prose, mentions: MentionTable) -> dict[str, np.ndarray]:
    tokens, head = prose.tokens, mentions.head
    verb, following = tokens.head[head], np.minimum(head + 1, len(tokens) - 1)
    plural = tokens.with_tag("NNS", "NNPS")
    crowd = plural & tokens.with_supersense("noun.person", "noun.group", "noun.animal")
    features = {
        "wording: in a quotation within speech": _nested(prose)[head],
        "wording: verb of the mind": tokens.with_supersense(*_OF_MINDS)[verb],
        "wording: verb for things too": tokens.with_supersense(*_OF_THINGS)[verb],
        "wording: both": running_count(prose.among(JOINTLY), head - 2, head + 5) > 0,
        "wording: past tense": tokens.with_tag("VBD", "VBN")[verb],
    }
    for name, marked in ("plural noun", plural), ("plural noun for people", crowd):
        last = np.maximum.accumulate(np.where(marked, np.arange(len(tokens)), -len(tokens) - _LATELY))
        features[f"wording: {name} lately"] = np.maximum(0, 1 - (head - last[head]) / _LATELY)
    features |= {f"wording: after {name}": prose.among(words)[head - 1] for name, words in BEFORE_YOU.items()}
    features |= {
        f"wording: before {name}": prose.among(words)[following] for name, words in AFTER_YOU.items()
    }
    return {name: column.astype(np.float32) for name, column in features.items()}


def _nested(prose: Prose) -> np.ndarray:
    """The tokens of quotations inside speech, where "I" and "you" are other people."""
    nested = np.zeros(len(prose.tokens), bool)
    opening = None
    for mark in prose.tokens_among(("'", '"')):
        if prose.voice[mark] == NARRATION or prose.utterances[prose.voice[mark]].start == mark:
            opening = None
        elif prose.tokens.tags[mark] == "``":
            opening = mark
        elif prose.tokens.tags[mark] == "''" and opening is not None:
            nested[opening:mark] = True
            opening = None
    return nested
