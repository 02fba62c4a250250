"""A book as the NumPy columns that the features of scenes and places are counted from."""

import numpy as np

from talegraph.english.speech import SPEECH_VERBS
from talegraph.english.story.scene_cues import CUES
from talegraph.english.story.settings import PREPOSITIONS
from talegraph.records.cast import SURE
from talegraph.records.reading import Mentions
from talegraph.records.tagsets import MENTION_TYPES
from talegraph.story.columns import NOBODY, WordLists
from talegraph.story.lookup import Lookup

_CUES, _PREPOSITIONS = WordLists(CUES | {"speech": SPEECH_VERBS}), WordLists(PREPOSITIONS)


class Columns:
    """Arrays over tokens, but for those of references (a row for each character meant) and of speeches."""

    def __init__(self, lookup: Lookup) -> None:
        self.document, self.cast, cast = lookup.analysis.document, lookup.analysis.cast, lookup.columns
        self.tokens, self.mentions = lookup.tokens, lookup.analysis.reading.mentions
        self.groundwork = lookup.groundwork
        self.size = len(self.tokens)
        self.paragraphs = self.tokens.paragraph_starts.astype(np.int64)
        self.numbers = {character.id: number for number, character in enumerate(self.cast.characters)}
        self.quoted, self.narrated = cast.quoted, ~cast.quoted

        self.cues = {name: self.marking(found) for name, found in _CUES.find(self.tokens).items()}
        case = self.tokens.with_deprel("case")
        self.prepositions = {
            name: self.has_child(found[case[found]])
            for name, found in _PREPOSITIONS.find(self.tokens).items()
        }
        self.happens = self.tokens.realis / np.float32(255)
        auxiliary = self.tokens.with_deprel("aux")
        self.earlier = self.has_child(auxiliary & self.tokens.with_tag("VBD")) & self.tokens.with_tag(
            "VBN"
        )  # "had gone"
        self.modal = self.has_child(self.tokens.with_tag("MD"))

        self.head, self.by_name, self.by_pronoun = cast.head, cast.by_name, cast.by_pronoun
        self.sure, self.alone = cast.confidence >= SURE, cast.together == 1
        self.speech, self.speech_chance = cast.speech, cast.speech_chance
        addressee = np.full(len(cast.speech), NOBODY)
        addressee[cast.heard[::-1]] = cast.hearer[::-1]  # the first of each
        self.who, self.speaker, self.addressee = (
            np.where(each < len(self.numbers), each, NOBODY) for each in (cast.who, cast.speaker, addressee)
        )

    def has_child(self, children: np.ndarray) -> np.ndarray:
        return self.marking(self.tokens.head[children])

    def marking(self, tokens: np.ndarray) -> np.ndarray:
        found = np.zeros(self.size, bool)
        found[tokens] = True
        return found


def log_count(counts: np.ndarray) -> np.ndarray:
    return np.log1p(counts, dtype=np.float32)


def may_be_places(mentions: Mentions) -> np.ndarray:
    return (mentions.type != MENTION_TYPES.index("PER")) & (mentions.type != MENTION_TYPES.index("ORG"))
