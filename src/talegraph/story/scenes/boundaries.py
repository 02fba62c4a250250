"""Where one scene ends and the next begins without a mark: features of each gap between paragraphs."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain

import numpy as np

from talegraph.english.story.scene_cues import OPENERS
from talegraph.models.scorers import Features
from talegraph.story.scenes.columns import Columns, log_count, may_be_places

_OPENING = 10  # tokens
_NEAR, _FAR = 120, 400  # tokens on either side of a gap
_FOLLOWED = 40  # characters; the less mentioned count as one
_OPENER_OF = {word: number for number, group in enumerate(OPENERS) for word in group}

Zones = dict[str, tuple[np.ndarray, np.ndarray]]  # for each gap, the first token and the one after the last
Named = Iterator[tuple[str, np.ndarray]]

_GROUPS = {
    "time": (
        *("day", "while", "instant", "later", "when", "meal", "sleep", "habit"),
        *("time phrase", "date", "fronted date"),
    ),
    "place": ("arriving", "leaving", "going", "way", "door", "motion", "setting", "new setting", "move"),
    "company": ("name", "named subject", "pronoun", "we", "newcomer", "last seen", "entrance", "exit"),
    "narration": ("pointing back", "knowing", "speech", "posture", "happening", "earlier", "being"),
}


class _Series:
    """Tokens, each with a key: the character meant, or the lemma."""

    def __init__(self, tokens: np.ndarray, keys: np.ndarray) -> None:
        self.tokens, self.keys = tokens, keys
        keys, tokens = np.divmod(np.sort(keys.astype(np.int64) << 32 | tokens), 1 << 32)
        same = keys[1:] == keys[:-1]
        # Each token that has a later one of the same key, and the nearest such.
        self.earlier, self.later = tokens[:-1][same], tokens[1:][same]

    def lonely(self, book: Columns) -> tuple[np.ndarray, np.ndarray]:
        """The tokens whose key has not been seen lately, and those whose key is not seen again soon."""
        first, last = book.marking(self.tokens), book.marking(self.tokens)
        close = self.later - self.earlier <= _FAR
        first[self.later[close]] = last[self.earlier[close]] = False
        return first, last


class _Gaps:
    """The stretches of tokens around the start of each paragraph."""

    def __init__(self, book: Columns, breaks: Collection[int]) -> None:
        self.at = at = book.paragraphs
        marked = np.append(at[list(breaks)], [book.size])
        self.lowest = marked[np.maximum(marked.searchsorted(at) - 1, 0)]
        self.highest = marked[marked.searchsorted(at, "right")]
        self.next = np.append(at[1:], [book.size])
        self._before = np.zeros(book.size + 2, np.int32)  # for each token, how many gaps are before it
        self._before[1:-1] = np.arange(1, len(at) + 1, dtype=np.int32).repeat(self.next - at)
        self._before[-1] = len(at)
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

    def crossing(self, series: _Series, reach: int) -> np.ndarray:
        """How many keys stand within reach on both sides of each gap."""
        near = series.later - series.earlier <= 2 * reach
        earlier, later = series.earlier[near], series.later[near]
        lows = np.maximum(earlier + 1, later - reach)
        highs = np.maximum(np.minimum(later, earlier + reach) + 1, lows)
        entering, leaving = (np.bincount(self._before[x], minlength=len(self.at) + 1) for x in (lows, highs))
        return (entering - leaving).cumsum()[:-1]

    def in_zones(self, flags: Iterable[np.ndarray]) -> Named:
        """For each zone, its count of each flag: (flags, gaps)."""
        found, size = [flag.nonzero()[0] for flag in flags], len(self.at)
        tokens = np.concatenate(found)
        firsts = (np.arange(len(found)) * size).repeat([len(each) for each in found])
        own = self._before[tokens + 1].astype(np.intp) - 1
        for zone, (low, high) in self.zones.items():
            gap = np.minimum(own + 1, size - 1) if zone == "sentence before" else own
            cells = (firsts + gap)[(low[gap] <= tokens) & (tokens < high[gap])]
            yield zone, np.bincount(cells, minlength=len(found) * size).reshape(-1, size)


def _counts(flag: np.ndarray, zones: Zones) -> Named:
    found = np.flatnonzero(flag)
    return ((zone, found.searchsorted(high) - found.searchsorted(low)) for zone, (low, high) in zones.items())


def boundary_features(book: Columns, breaks: Collection[int]) -> Features:
    gaps, lemma = _Gaps(book, breaks), book.tokens.lemma
    parties = np.concatenate([book.speaker, book.addressee])
    talk = _Series(np.tile(book.speech, 2)[parties >= 0], parties[parties >= 0])
    told = book.narrated[book.head] & (book.who >= 0)
    company = _Series(np.append(book.head[told], talk.tokens), np.append(book.who[told], talk.keys))
    places = book.mentions.head_token[may_be_places(book.mentions)]
    places, nouns = places[book.narrated[places]], np.flatnonzero(book.tokens.with_pos("NOUN"))
    settings = _Series(places, lemma[places])
    flags = _flags(book, company, settings)
    lasting = {
        "company: staying": company,
        "company: still talking": talk,
        "place: staying": settings,
        "place: same things": _Series(nouns, lemma[nouns]),
    }
    groups = _words(book, gaps, flags), _changes(book, gaps, flags, lasting), _conversation(book, gaps)
    return dict(chain(*groups, _turnover(gaps.at, company), _cohesion(book, gaps)))


def _flags(book: Columns, company: _Series, places: _Series) -> dict[str, np.ndarray]:
    """For each cue of `_GROUPS`, the tokens that are one."""
    tokens, cues, parent = book.tokens, book.cues, book.tokens.head.astype(np.intp)
    now = (book.happens > 0.5) & ~book.earlier
    moves = now & (tokens.with_supersense("verb.motion") | cues["arriving"] | cues["leaving"])
    is_fixed = book.has_child(
        cues["later"] | cues["pointing back"] | cues["when"] | tokens.with_deprel("nummod")
    )
    is_fixed |= cues["later"][parent] | book.prepositions["in"] | book.prepositions["on"]
    dated = (cues["day"] | cues["meal"] | cues["while"]) & is_fixed  # "next morning", "at noon", "days later"
    fronted = np.arange(book.size) < parent
    names, settings = book.marking(book.head[book.by_name]), book.marking(places.tokens)
    under_now, under_move = now[parent], moves[parent]
    newcomers, leavers = company.lonely(book)
    return cues | {
        "time phrase": tokens.with_supersense("noun.time")
        & tokens.with_deprel("obl", "obl:unmarked", "nsubj", "root"),
        "date": dated & ~(book.earlier | book.modal)[parent] & (fronted | under_now),
        "fronted date": dated & fronted,
        "motion": now & tokens.with_supersense("verb.motion"),
        "setting": settings,
        "new setting": places.lonely(book)[0],
        "move": settings & under_move,
        "name": names,
        "named subject": names & tokens.with_deprel("nsubj", "nsubj:pass"),
        "pronoun": tokens.with_tag("PRP", "PRP$") & ~cues["I"] & ~cues["we"],
        "newcomer": newcomers,
        "last seen": leavers,
        "entrance": newcomers & under_now & tokens.with_deprel("nsubj", "obj"),
        "exit": leavers & under_move,
        "happening": book.happens > 0.5,
        "earlier": book.earlier,
        "being": tokens.with_deprel("cop", "expl"),
    }


def _words(book: Columns, gaps: _Gaps, flags: dict[str, np.ndarray]) -> Named:
    """What stands right at the gap."""
    for group, cues in _GROUPS.items():
        for zone, counts in gaps.in_zones(flags[cue] & book.narrated for cue in cues):
            yield from zip([f"{group}: {cue}, {zone}" for cue in cues], log_count(counts.clip(None, 2)))
    for cue in "farewell", "greeting", "going":
        for zone, count in _counts(flags[cue] & book.quoted, gaps.sides(_NEAR // 2)):
            yield f"company: {cue} spoken, {zone}", log_count(count)
    for zone, count in _counts(book.narrated, gaps.zones):
        yield f"narration: length, {zone}", log_count(count)
    at, tokens = gaps.at, book.tokens
    openers = np.array([_OPENER_OF.get(tokens.lower_strings[word], -1) for word in tokens.word[at].tolist()])
    yield from ((f"narration: opens with {group[0]}", openers == n) for n, group in enumerate(OPENERS))
    yield "narration: opens with speech", book.quoted[at]
    yield "narration: after speech", book.quoted[at - 1]
    yield "narration: opens with a preposition", tokens.with_deprel("case", "mark")[at]
    yield "narration: opens with a pronoun", flags["pronoun"][at]
    yield "narration: led up to", np.array([tokens.strings[w][-1:] in ":,-" for w in tokens.word[at - 1]])
    yield "narration: since a break", log_count(np.minimum(at - gaps.lowest, _FAR))
    yield "narration: until a break", log_count(np.minimum(gaps.highest - at, _FAR))


def _changes(book: Columns, gaps: _Gaps, flags: dict[str, np.ndarray], lasting: dict[str, _Series]) -> Named:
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
            yield f"{name}, {reach}", log_count(gaps.crossing(series, reach))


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


def _turnover(at: np.ndarray, company: _Series) -> Named:
    """How far those who are mentioned or talk on one side are those on the other."""
    order = company.tokens.argsort()
    tokens, keys = company.tokens[order], np.minimum(company.keys[order], _FOLLOWED)
    so_far = np.zeros((keys.max(initial=0) + 1, len(order) + 1), np.uint16)  # differences survive overflow
    so_far[keys, np.arange(1, len(order) + 1)] = 1
    so_far = so_far.cumsum(1, np.uint16)
    here = so_far.take(tokens.searchsorted(at), 1)
    for reach in _NEAR // 3, _FAR // 2, 2 * _FAR:
        low, high = (so_far.take(tokens.searchsorted(at + step), 1) for step in (-reach, reach))
        earlier, later = here - low, high - here
        before, after = np.sqrt(earlier, dtype=np.float32), np.sqrt(later, dtype=np.float32)
        sizes = np.sqrt(earlier.sum(0) * later.sum(0))
        yield f"company: alike, {reach}", (before * after).sum(0) / (sizes + 0.5)
        yield f"company: gone, {reach}", (before * (later == 0)).sum(0) / (before.sum(0) + 1)
        yield f"company: come, {reach}", (after * (earlier == 0)).sum(0) / (after.sum(0) + 1)


def _cohesion(book: Columns, gaps: _Gaps) -> Named:
    """How many nouns and names cross the gap, and whether fewer do than at the gaps around it."""
    nouns = np.flatnonzero(book.tokens.with_pos("NOUN", "PROPN"))
    series = _Series(nouns, book.tokens.lemma[nouns])
    near, middle, far = (log_count(gaps.crossing(series, reach)) for reach in (50, 250, 1000))
    yield from (("place: same words, near", near), ("place: same words, far", far))
    yield "place: same words, dip", middle - np.convolve(np.pad(middle, 3, "edge"), np.ones(7) / 7, "valid")
