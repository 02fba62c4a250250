"""Features of the words around a pronoun."""

import numpy as np

from talegraph.cast.discourse.columns import running_count
from talegraph.cast.discourse.mentions import MentionTable
from talegraph.cast.prose import NARRATION, Prose
from talegraph.english.people.conversation import AFTER_YOU, BEFORE_YOU, JOINTLY
from talegraph.records.tagsets import PENN_TAGS, SUPERSENSES

_OF_MINDS = np.isin(SUPERSENSES, ["verb.cognition", "verb.emotion", "verb.perception"])
_OF_THINGS = np.isin(SUPERSENSES, ["", "verb.stative", "verb.change"])
_LATELY = 40  # tokens


def pronoun_wording(prose: Prose, mentions: MentionTable) -> dict[str, np.ndarray]:
    tokens, head = prose.tokens, mentions.head
    verb, following = tokens.head[head], np.minimum(head + 1, len(tokens) - 1)
    plural = np.isin(PENN_TAGS, ["NNS", "NNPS"])[tokens.tag]
    crowd = plural & np.isin(SUPERSENSES, ["noun.person", "noun.group", "noun.animal"])[tokens.supersense]
    features = {
        "wording: in a quotation within speech": _nested(prose)[head],
        "wording: verb of the mind": _OF_MINDS[tokens.supersense[verb]],
        "wording: verb for things too": _OF_THINGS[tokens.supersense[verb]],
        "wording: both": running_count(prose.among(JOINTLY), head - 2, head + 5) > 0,
        "wording: past tense": np.isin(PENN_TAGS, ["VBD", "VBN"])[tokens.tag[verb]],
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
