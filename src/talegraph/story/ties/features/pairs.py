"""What describes a pair, whichever tie is in question."""

from collections import Counter, defaultdict

import numpy as np

from talegraph.story.ties.evidence.cues import CUES, OF_ONE
from talegraph.story.ties.features.people import OCCASIONS, people_features
from talegraph.story.ties.features.table import Columns, Pairs, other_rows, taken
from talegraph.story.ties.features.timing import timing_features

_OF_PAIRS = [name for name in CUES if name.partition(": ")[0] not in OF_ONE]
_COUNTED = [
    name
    for name in _OF_PAIRS
    if name.startswith(("does", "plot", "tells of"))
    or name.endswith((": all", "their parent", "their child"))
]
_RATED = [name for name in _OF_PAIRS if name not in _COUNTED]
_OUT_OF = [f"{name.partition(': ')[0]}: all" for name in _RATED]


def pair_features(pairs: Pairs) -> Columns:
    timed, timed_people = timing_features(pairs)
    directed = _cue_features(pairs.counts[0]) | _feelings(pairs) | _closeness(pairs) | _names(pairs)
    directed |= timed
    people = people_features(pairs, directed) | timed_people
    mentions = sum(presence.mentions for each in pairs.books for presence in each.book.presence)
    one_way = {name: values for name, values in directed.items() if not name.startswith(("with:", "both:"))}
    features = directed | taken(one_way, other_rows(len(pairs.row)), "{} (back)")
    features |= taken(people, pairs.source, "source: {}") | taken(people, pairs.target, "target: {}")
    features["both: may be one"] = _doubted(pairs)
    features["book: length"] = np.full(len(pairs.row), np.log1p(mentions))
    features["book: cast"] = np.full(len(pairs.row), np.log1p(len(pairs.cast)))
    gender = people["she"] - people["he"]
    features["gender: same"] = gender[pairs.source] * gender[pairs.target] > 0
    features["gender: opposite"] = gender[pairs.source] * gender[pairs.target] < 0
    return features


def _doubted(pairs: Pairs) -> np.ndarray:
    """Whether the cast wondered if the two are one person."""
    doubted, id_of = np.zeros(len(pairs.row)), {c.name: id_ for id_, c in pairs.cast.items()}
    for each in pairs.books:
        for doubt in each.lookup.analysis.cast.doubts:
            ids = [id_of.get(name, "") for name in doubt.names]
            if doubt.action == "merge" and (row := pairs.row.get((ids[0], ids[-1]))) is not None:
                doubted[[row, row ^ 1]] = 1
    return doubted


def _cue_features(counts: Columns) -> Columns:
    """Deeds are counted. Words are taken as a rate, since a long talk has some of every kind."""
    counted, rated, occasions = (
        np.array([counts[name] for name in names]) for names in (_COUNTED, _RATED, _OUT_OF)
    )
    return dict(zip(_COUNTED, np.log1p(counted))) | dict(
        zip(_RATED, 2 * np.sqrt(rated / (occasions + OCCASIONS)))
    )


def _closeness(pairs: Pairs) -> Columns:
    """How much of the source's life is the target."""
    counts, _ = pairs.counts
    features = {"both: together": np.log1p(pairs.together)}
    shared = {"together": pairs.together}
    shared |= {name: counts[name] for name in ("says: all", "with: they", "with: and")}
    shared["love"] = counts["with: love"] + counts["with: touch"] + counts["with: wooing"]
    shared["marriage"] = counts["with: marriage"]
    for name, values in shared.items():
        features[f"share: {name}"] = np.sqrt(values / (pairs.per_person(values)[pairs.source] + 1))
    features["both: love"] = np.log1p(shared["love"])
    features["share: love against the best"] = pairs.against_best(shared["love"], 2)
    features["share: with the family"] = _with_the_family(pairs, counts["with: all"])
    return features


def _with_the_family(pairs: Pairs, contact: np.ndarray) -> np.ndarray:
    """The share of the source's time that is spent with the other bearers of the target's surname."""
    surnames = [sorted(naming.surnames) for naming in pairs.namings]
    rows = list(zip(pairs.source.tolist(), pairs.target.tolist(), contact.tolist()))
    time: dict[tuple[int, str], float] = defaultdict(float)
    for source, target, amount in rows:
        for surname in surnames[target]:
            time[source, surname] += amount
    spent = [max((time[one, name] - own for name in surnames[other]), default=0) for one, other, own in rows]
    return np.sqrt(np.maximum(spent, 0) / (pairs.per_person(contact)[pairs.source] + 1))


def _feelings(pairs: Pairs) -> Columns:
    warm, hostile = np.zeros((2, len(pairs.row)))
    for each in pairs.books:
        for feeling in each.book.feelings:
            if (row := pairs.row.get((feeling.source, feeling.target))) is not None:
                (warm if feeling.warmth > 0 else hostile)[row] += abs(feeling.warmth)
    balance = (warm - hostile) / (warm + hostile + 1)
    return {"feels: warm": np.log1p(warm), "feels: hostile": np.log1p(hostile), "feels: balance": balance}


def _names(pairs: Pairs) -> Columns:
    namings = pairs.namings
    bearers = Counter(surname for naming in namings for surname in naming.surnames)
    husbands = Counter(words for naming in namings for words in naming.as_husband)
    flags = np.zeros((7, len(pairs.row)))
    for row, (source, target) in enumerate(zip(pairs.source.tolist(), pairs.target.tolist())):
        one, other = namings[source], namings[target]
        if shared := one.surnames & other.surnames:
            couple = max((1 / husbands[words] for words in one.as_wife & other.as_husband), default=0)
            few = 1 / (min(bearers[surname] for surname in shared) - 1)
            changed = bool(one.born - shared) and bool(shared & {words[-1] for words in other.as_husband})
            born, married = bool(one.born & other.born), bool(one.married & other.born)
            flags[:6, row] = 1, few, born, married, couple, changed
        else:
            flags[6, row] = bool(one.born and other.born)
    names = "both: surname", "both: rare surname", "both: born to it", "name: married into", "name: his Mrs."
    return dict(zip((*names, "name: changed to his", "both: other surnames"), flags))
