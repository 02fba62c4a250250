"""What speaks for each entity as "her mother" or "the old man", there and in the whole book."""

from dataclasses import dataclass

import numpy as np

from talegraph.cast.discourse.beliefs import Beliefs
from talegraph.cast.discourse.columns import Totals, running_count
from talegraph.cast.discourse.mentions import Kind, MentionTable
from talegraph.cast.discourse.people import People
from talegraph.cast.prose import Prose
from talegraph.cast.resolved_names import NOBODY
from talegraph.english.people import descriptions
from talegraph.english.people.nouns import KIN, STYLES, VAGUE_NOUNS
from talegraph.english.people.titles import TITLES
from talegraph.records.tagsets import PENN_TAGS

_TIES = "parent", "child", "sibling", "spouse"
_WORD_CLASSES = {
    "young": descriptions.YOUNG,
    "old": descriptions.OLD,
    "definite": descriptions.DEFINITE,
    "demonstrative": descriptions.DEMONSTRATIVE,
    "indefinite": descriptions.INDEFINITE,
    "contrasting": descriptions.CONTRASTING,
}
_NOUN_CLASSES = {"kin": KIN.keys(), "vague": VAGUE_NOUNS, "style": STYLES} | {
    tie: {word for word, kin in KIN.items() if kin.tie == tie} for tie in _TIES
}


@dataclass(frozen=True, eq=False)
class Nominals:
    """Columns by mention. Equal words have equal numbers, and -1 stands for none."""

    noun: np.ndarray  # "mother" for "mamma", also in a name such as "Aunt Sybil"
    phrase: np.ndarray  # the noun with its adjective
    echo: np.ndarray  # the mention just before the last use of its adjective or noun: "Jo had red hair"
    in_names: Totals  # by noun and person: "the doctor" is in "Dr. Amory"
    features: dict[str, np.ndarray]


def tabulate_nominals(prose: Prose, mentions: MentionTable, people: People) -> Nominals:
    tokens, head = prose.tokens, mentions.head
    described = np.isin(mentions.kind, [Kind.DESCRIPTION, Kind.PREDICATE])
    relative = (mentions.kind == Kind.NAME) & prose.among(KIN)[mentions.start]
    word = np.where(relative, mentions.start, head)
    numbers: dict[str, int] = {}
    noun = np.full(len(mentions), -1)
    noun[described | relative] = [
        numbers.setdefault(_plain(tokens.lower[token]), len(numbers))
        for token in word[described | relative].tolist()
    ]
    named = np.array(
        [(numbers.get(_plain(w), -1), p) for p, words in enumerate(people.words) for w in words], int
    )
    adjective = tokens.dependants("amod", "compound")[head]
    modifier = np.where(adjective >= 0, tokens.lemma[adjective] + 1, 0)
    phrase = np.unique(noun * (len(tokens.strings) + 1) + modifier, return_inverse=True)[1]
    features = {f"description: {name}": prose.among(words)[head] for name, words in _NOUN_CLASSES.items()}
    for name, words in _WORD_CLASSES.items():
        features[f"description: {name}"] = described & (
            running_count(prose.among(words), mentions.start, head + 1) > 0
        )
    features |= {
        "description: bare": mentions.start == head,
        "description: with an adjective": adjective >= 0,
        "description: with a phrase after it": tokens.dependants("nmod", "acl", "acl:relcl")[head] >= 0,
        "description: after is": tokens.dependants("cop")[head] >= 0,
        "description: proper noun": tokens.tag[head] == PENN_TAGS.index("NNP"),
        "description: uses of the phrase": np.log(np.bincount(phrase)[phrase]),
    }
    earlier = _last_uses(tokens.lemma, np.where(adjective >= 0, adjective, head))
    return Nominals(
        noun,
        np.where(described, phrase, -1),
        np.where(earlier >= 0, np.searchsorted(head, earlier) - 1, -1),
        Totals(named.ravel()[::2], named.ravel()[1::2], np.ones(len(named))),
        {name: column.astype(np.float32) for name, column in features.items()},
    )


def _plain(word: str) -> str:
    return KIN[word].relation if word in KIN else TITLES[word].name if word in TITLES else word


def _last_uses(keys: np.ndarray, places: np.ndarray) -> np.ndarray:
    """For each place, the last one before it with the same key, or -1."""
    order = np.argsort(keys, kind="stable")
    previous = np.full(len(keys), -1)
    previous[order[1:]] = np.where(keys[order[1:]] == keys[order[:-1]], order[:-1], -1)
    return previous[places]


class Glossary:
    """Whom each noun and phrase is believed to mean elsewhere in the book."""

    def __init__(
        self, nominals: Nominals, mentions: MentionTable, people: People, beliefs: Beliefs, selves: np.ndarray
    ) -> None:
        """`selves` says who "I" is at each mention: a bare "Mother" is theirs."""
        self._nominals, self._mentions, self._people, self._beliefs = nominals, mentions, people, beliefs
        noun, who, chance = nominals.noun, beliefs.who[:-1], beliefs.chance[:-1]
        bare_kin = (nominals.features["description: kin"] > 0) & (mentions.start == mentions.head)
        self._owner = np.where(
            mentions.owner >= 0, beliefs.who[mentions.owner], np.where(bare_kin, selves, NOBODY)
        )
        owned = (self._owner >= 0) & (noun >= 0)
        pairs = np.unique((self._owner * (noun.max(initial=0) + 1) + noun) * owned, return_inverse=True)[1]
        self._keys = {
            "noun": noun,
            "phrase": np.where(owned, -1, nominals.phrase),
            "owner and noun": np.where(owned, pairs, -1),
            "owner": np.where(owned, self._owner, -1),
        }
        stated = (mentions.kind != Kind.DESCRIPTION) | (beliefs.who[mentions.apposed] == who)
        self._weights = {"meant": chance, "stated": chance * stated}
        self._totals = {
            (key, way): Totals(keys, who, weights)
            for key, keys in self._keys.items()
            for way, weights in self._weights.items()
        }
        every = np.arange(len(mentions))
        self._previous = {key: np.where(k >= 0, _last_uses(k, every), -1) for key, k in self._keys.items()}
        self._ages = {
            age: np.bincount(
                who[who >= 0], (chance * nominals.features[f"description: {age}"])[who >= 0], len(people.she)
            )
            for age in ("young", "old")
        }
        named = np.arange(people.count)
        self._families = Totals(
            people.surname[named] - 1, named, people.features["prior: uses of the name"][named]
        )

    def pool(self, rows: np.ndarray) -> np.ndarray:
        """Entities worth a place among the candidates, however long ago they were mentioned."""
        who, kin = self._beliefs.who, self._nominals.features["description: kin"][rows] > 0
        family = np.where(kin, self._people.surname[self._owner[rows]].astype(int) - 1, -1)
        return np.column_stack(
            [
                self._totals["owner and noun", "meant"].leaders(self._keys["owner and noun"][rows], 2),
                self._totals["phrase", "meant"].leaders(self._keys["phrase"][rows], 1),
                self._totals["noun", "stated"].leaders(self._keys["noun"][rows], 1),
                self._nominals.in_names.leaders(self._keys["noun"][rows], 1),
                who[self._previous["noun"][rows]],
                self._families.leaders(family, 4),
            ]
        )

    def features(self, candidates: np.ndarray, rows: np.ndarray) -> dict[str, np.ndarray]:
        nominals, people, beliefs, head = self._nominals, self._people, self._beliefs, self._mentions.head
        owner, own = self._owner[rows, None], candidates == beliefs.who[rows, None]
        features = {name: column[rows, None] for name, column in nominals.features.items()}
        for (key, way), totals in self._totals.items():
            others = totals(self._keys[key][rows, None], candidates) - own * self._weights[way][rows, None]
            features[f"other uses of the words: {key}, {way}"] = np.log1p(others := others.clip(0))
            features[f"other uses of the words: {key}, {way}, share"] = others / (
                0.5 + others.sum(1, keepdims=True)
            )
        for key, previous in (*self._previous.items(), ("word", nominals.echo)):
            last = beliefs.means(candidates, previous[rows])
            features[f"other uses of the words: last {key}"] = last
            features[f"other uses of the words: last {key}, near"] = last / (
                1 + (head[rows] - head[previous[rows]]).clip(0)[:, None] / 200
            )
        for age, counts in self._ages.items():
            mine = own * (beliefs.chance[rows] * nominals.features[f"description: {age}"][rows])[:, None]
            features[f"age: called {age}"] = np.log1p((counts[candidates] - mine).clip(0))
        surname = people.surname[candidates]
        return features | {
            "title: the noun is in the name": nominals.in_names(nominals.noun[rows, None], candidates).clip(
                0, 1
            ),
            "family: the owner": candidates == owner,
            "family: has an owner": owner >= 0,
            "family: the owner's surname": (surname > 0) & (surname == people.surname[owner]),
            "family: the owner is titled": people.features["prior: mostly titled"][owner],
            "family: owns the owner": np.log1p(self._totals["owner", "meant"](candidates, owner)),
        }
