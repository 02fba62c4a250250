"""Where one scene ends and the next begins without a mark: features of each gap between paragraphs."""

from collections.abc import Collection, Iterator
from itertools import chain

import numpy as np

from talegraph.english.story.scene_cues import OPENERS
from talegraph.models.scorers import Features
from talegraph.records.tagsets import MENTION_TYPES
from talegraph.story.scenes.columns import Columns, is_among, log_count

_OPENING = 10  # tokens
_NEAR, _FAR = 120, 400  # tokens on either side of a gap
_FOLLOWED = 40  # characters; the less mentioned count as one

Zones = dict[str, tuple[np.ndarray, np.ndarray]]  # for each gap, the first token and the one after the last
Series = tuple[np.ndarray, np.ndarray]  # tokens, each with a key: the character meant, or the lemma
Named = Iterator[tuple[str, np.ndarray]]

_GROUPS = {
    "time": (
        "day",
        "while",
        "instant",
        "later",
        "when",
        "meal",
        "sleep",
        "habit",
        "time phrase",
        "date",
        "fronted date",
    ),
    "place": ("arriving", "leaving", "going", "way", "door", "motion", "setting", "new setting", "move"),
    "company": ("name", "named subject", "pronoun", "we", "newcomer", "last seen", "entrance", "exit"),
    "narration": ("pointing back", "knowing", "speech", "posture", "happening", "earlier", "being"),
}


class _Gaps:
    """The stretches of tokens around the start of each paragraph."""

    def __init__(self, book: Columns, breaks: Collection[int]) -> None:
        self.at = at = book.paragraphs
        marked = np.append(at[list(breaks)], [book.size])
        self.lowest = marked[np.maximum(marked.searchsorted(at) - 1, 0)]
        self.highest = marked[marked.searchsorted(at, "right")]
        self.next = np.append(at[1:], [book.size])
        sentences = np.append(book.tokens.sentence_starts, [book.size])
        number = sentences.searchsorted(at)
        self.zones: Zones = {
            "opening": (at, np.minimum(at + _OPENING, self.next)),
            "first sentence": (at, sentences[number + 1]),
            "paragraph": (at, self.next),
            "sentence before": (sentences[np.maximum(number - 1, 0)], at),
        }

    def sides(self, reach: int) -> Zones:
        """They stop at a marked break."""
        return {
            f"{reach} before": (np.maximum(self.at - reach, self.lowest), self.at),
            f"{reach} after": (self.at, np.minimum(self.at + reach, self.highest)),
        }

    def crossing(self, tokens: np.ndarray, keys: np.ndarray, reach: int) -> np.ndarray:
        """How many keys stand within reach on both sides of each gap."""
        earlier, later = _successions(tokens, keys)
        lows = np.maximum(earlier + 1, later - reach)
        highs = np.maximum(np.minimum(later, earlier + reach) + 1, lows)
        size = len(self.at) + 1
        entering, leaving = (np.bincount(self.at.searchsorted(x), minlength=size) for x in (lows, highs))
        return (entering - leaving).cumsum()[:-1]


def _successions(tokens: np.ndarray, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each token that has a later one of the same key, and the nearest such."""
    order = np.lexsort((tokens, keys))
    same = keys[order[1:]] == keys[order[:-1]]
    return tokens[order[:-1]][same], tokens[order[1:]][same]


def _lonely(size: int, tokens: np.ndarray, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The tokens whose key has not been seen lately, and those whose key is not seen again soon."""
    earlier, later = _successions(tokens, keys)
    first, last = np.zeros(size, bool), np.zeros(size, bool)
    first[tokens] = last[tokens] = True
    close = later - earlier <= _FAR
    first[later[close]] = last[earlier[close]] = False
    return first, last


def _counts(flag: np.ndarray, zones: Zones) -> Named:
    found = np.flatnonzero(flag)
    return ((zone, found.searchsorted(high) - found.searchsorted(low)) for zone, (low, high) in zones.items())


def boundary_features(book: Columns, breaks: Collection[int]) -> Features:
    gaps, lemma = _Gaps(book, breaks), book.tokens.lemma
    parties = np.concatenate([book.speaker, book.addressee])
    talk = np.tile(book.speech, 2)[parties >= 0], parties[parties >= 0]
    told = book.narrated[book.head] & (book.who >= 0)
    company = np.append(book.head[told], talk[0]), np.append(book.who[told], talk[1])
    places = book.mentions.head_token[~is_among(book.mentions.type, MENTION_TYPES, ["PER", "ORG"])]
    places, nouns = places[book.narrated[places]], np.flatnonzero(book.has_pos("NOUN"))
    flags = _flags(book, company, (places, lemma[places]))
    lasting = {
        "company: staying": company,
        "company: still talking": talk,
        "place: staying": (places, lemma[places]),
        "place: same things": (nouns, lemma[nouns]),
    }
    groups = _words(book, gaps, flags), _changes(book, gaps, flags, lasting), _conversation(book, gaps)
    return dict(chain(*groups, _turnover(gaps.at, company), _cohesion(book, gaps)))


def _flags(book: Columns, company: Series, places: Series) -> dict[str, np.ndarray]:
    """For each cue of `_GROUPS`, the tokens that are one."""
    cues, parent = book.cues, book.tokens.head
    now = (book.happens > 0.5) & ~book.earlier
    moves = now & (book.has_sense("verb.motion") | cues["arriving"] | cues["leaving"])
    is_fixed = book.has_child(cues["later"] | cues["pointing back"] | cues["when"] | book.has_role("nummod"))
    is_fixed |= cues["later"][parent] | book.prepositions["in"] | book.prepositions["on"]
    dated = (cues["day"] | cues["meal"] | cues["while"]) & is_fixed  # "next morning", "at noon", "days later"
    fronted = np.arange(book.size) < parent
    names, settings = book.marking(book.head[book.form == "name"]), book.marking(places[0])
    newcomers, leavers = _lonely(book.size, *company)
    return cues | {
        "time phrase": book.has_sense("noun.time") & book.has_role("obl", "obl:unmarked", "nsubj", "root"),
        "date": dated & ~(book.earlier | book.modal)[parent] & (fronted | now[parent]),
        "fronted date": dated & fronted,
        "motion": now & book.has_sense("verb.motion"),
        "setting": settings,
        "new setting": _lonely(book.size, *places)[0],
        "move": settings & moves[parent],
        "name": names,
        "named subject": names & book.has_role("nsubj", "nsubj:pass"),
        "pronoun": book.has_tag("PRP", "PRP$") & ~cues["I"] & ~cues["we"],
        "newcomer": newcomers,
        "last seen": leavers,
        "entrance": newcomers & now[parent] & book.has_role("nsubj", "obj"),
        "exit": leavers & moves[parent],
        "happening": book.happens > 0.5,
        "earlier": book.earlier,
        "being": book.has_role("cop", "expl"),
    }


def _words(book: Columns, gaps: _Gaps, flags: dict[str, np.ndarray]) -> Named:
    """What stands right at the gap."""
    for group, cues in _GROUPS.items():
        for cue in cues:
            for zone, count in _counts(flags[cue] & book.narrated, gaps.zones):
                yield f"{group}: {cue}, {zone}", log_count(np.minimum(count, 2))
    for cue in "farewell", "greeting", "going":
        for zone, count in _counts(flags[cue] & book.quoted, gaps.sides(_NEAR // 2)):
            yield f"company: {cue} spoken, {zone}", log_count(count)
    for zone, count in _counts(book.narrated, gaps.zones):
        yield f"narration: length, {zone}", log_count(count)
    at, tokens = gaps.at, book.tokens
    openers = np.array([tokens.strings[word].lower() for word in tokens.word[at].tolist()])
    yield from ((f"narration: opens with {group[0]}", np.isin(openers, group)) for group in OPENERS)
    yield "narration: opens with speech", book.quoted[at]
    yield "narration: after speech", book.quoted[at - 1]
    yield "narration: opens with a preposition", book.has_role("case", "mark")[at]
    yield "narration: opens with a pronoun", flags["pronoun"][at]
    yield "narration: led up to", np.array([tokens.strings[w][-1:] in ":,-" for w in tokens.word[at - 1]])
    yield "narration: since a break", log_count(np.minimum(at - gaps.lowest, _FAR))
    yield "narration: until a break", log_count(np.minimum(gaps.highest - at, _FAR))


def _changes(book: Columns, gaps: _Gaps, flags: dict[str, np.ndarray], lasting: dict[str, Series]) -> Named:
    """How the text on one side differs from that on the other."""
    densities = {"speech": (book.quoted, 1), "happenings": (flags["happening"] & book.narrated, 10)}
    for reach in _NEAR, _FAR:
        sides = gaps.sides(reach)
        for name, (flag, scale) in densities.items():
            before, after = (
                scale * count / np.maximum(sides[side][1] - sides[side][0], 1)
                for side, count in _counts(flag, sides)
            )
            yield f"narration: {name}, {reach} before", before
            yield f"narration: {name}, {reach} after", after
            yield f"narration: change of {name}, {reach}", abs(after - before)
        for cue in "newcomer", "last seen":
            for side, count in _counts(flags[cue], sides):
                yield f"company: {cue}, {side}", log_count(count)
        for name, series in lasting.items():
            yield f"{name}, {reach}", log_count(gaps.crossing(*series, reach))


def _conversation(book: Columns, gaps: _Gaps) -> Named:
    """How long the talk pauses at the gap, and whether the same two go on with it."""
    ends = np.append([-2 * _FAR], np.flatnonzero(book.quoted))
    starts = np.concatenate([[-1], book.speech, [book.size + 2 * _FAR]])
    following = starts.searchsorted(gaps.at)
    since, until = gaps.at - ends[ends.searchsorted(gaps.at) - 1], starts[following] - gaps.at
    for name, pause in ("since speech", since), ("until speech", until), ("without speech", since + until):
        yield f"narration: {name}", log_count(np.minimum(pause, 2 * _FAR))
    yield "narration: has speech", starts[following] < gaps.next
    parties = np.pad([book.speaker, book.addressee], ((0, 0), (1, 1)), constant_values=-1)
    before, after = parties[:, None, following - 1], parties[None, :, following]
    yield "company: talking on", ((before == after) & (before >= 0)).sum((0, 1))


def _turnover(at: np.ndarray, company: Series) -> Named:
    """How far those who are mentioned or talk on one side are those on the other."""
    order = company[0].argsort()
    tokens, so_far = company[0][order], np.zeros((len(order) + 1, _FOLLOWED + 1), np.int32)
    so_far[np.arange(1, len(so_far)), np.minimum(company[1][order], _FOLLOWED)] = 1
    so_far.cumsum(0, out=so_far)
    for reach in _NEAR // 3, _FAR // 2, 2 * _FAR:
        low, here, high = (so_far[tokens.searchsorted(at + step)] for step in (-reach, 0, reach))
        before, after = np.sqrt(here - low), np.sqrt(high - here)
        sizes = np.sqrt((here - low).sum(1) * (high - here).sum(1))
        yield f"company: alike, {reach}", (before * after).sum(1) / (sizes + 0.5)
        yield f"company: gone, {reach}", (before * (after == 0)).sum(1) / (before.sum(1) + 1)
        yield f"company: come, {reach}", (after * (before == 0)).sum(1) / (after.sum(1) + 1)


def _cohesion(book: Columns, gaps: _Gaps) -> Named:
    """How many nouns and names cross the gap, and whether fewer do than at the gaps around it."""
    nouns = np.flatnonzero(book.has_pos("NOUN", "PROPN"))
    near, middle, far = (
        log_count(gaps.crossing(nouns, book.tokens.lemma[nouns], n)) for n in (50, 250, 1000)
    )
    yield from (("place: same words, near", near), ("place: same words, far", far))
    yield "place: same words, dip", middle - np.convolve(np.pad(middle, 3, "edge"), np.ones(7) / 7, "valid")
