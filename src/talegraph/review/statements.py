"""What a reader says that a passage tells: an event, a tie or who is who, in words from closed lists."""

import re
from collections.abc import Mapping, Sequence
from itertools import chain

from talegraph.english.people.roles import converse
from talegraph.english.story.plot_cues import CUE_WORDS
from talegraph.english.story.plot_themes import THEME_OF_KIND, THEMES
from talegraph.english.story.plot_wording import PLOT_PHRASES
from talegraph.errors import TalegraphError
from talegraph.records.cast import Correction
from talegraph.records.review import SOMEONE_ELSE
from talegraph.records.story.plot import PLOT_KINDS
from talegraph.story.corrections import kind_of
from talegraph.story.lookup import Lookup
from talegraph.story.ties.kinds import KINDS

TIES = tuple(dict.fromkeys(word for kind in KINDS for word in (kind, converse(kind))))
IS = "is"
PREDICATES = *PLOT_KINDS, *TIES, IS
_WORDS = {word: word for word in PREDICATES} | {words: kind for kind, words in PLOT_PHRASES.items()}


def read_statement(text: str, people: Mapping[str, Sequence[str]]) -> list[Correction]:
    """`people` has each one's other names, which a statement may use too.

    >>> people = {"Ada": ["Mrs. Roe"], "Ben": []}
    >>> [(each.action, each.names, each.value) for each in read_statement("ada takes in Ben", people)]
    [('plot', ('Ada', 'Ben'), 'adopt')]
    >>> [(each.action, each.names) for each in read_statement("Mrs. Roe is Ben", people)]
    [('split', ('Mrs. Roe',)), ('merge', ('Ben', 'Mrs. Roe'))]
    """
    names = {name.lower(): name for name in (*chain(*people.values()), *people)}
    person, word = ("|".join(map(re.escape, each)) for each in (names, _WORDS))
    pattern = rf"({person}) ({word})(?: ({person}|(?<={IS} ){SOMEONE_ELSE}))?\.?"
    if not (match := re.fullmatch(pattern, " ".join(text.lower().split()))):
        raise TalegraphError(
            f"{text.strip()[:80]!r} is not one of the people, a kind of event or tie, and another"
        )
    kind, parties = _WORDS[match[2]], tuple(names.get(name, name) for name in match.group(1, 3) if name)
    if len(parties) != (1 if kind == "die" else 2):
        raise TalegraphError(f"{text.strip()!r}: die takes one person, and all else two")
    if kind == IS:
        return _identify(parties[0], parties[1], people)
    return [Correction("plot" if kind in PLOT_KINDS else "tie", parties, value=kind)]


def _identify(name: str, other: str, people: Mapping[str, Sequence[str]]) -> list[Correction]:
    """A name that is shown stands for its whole character, and any other for itself alone."""
    split, merge = Correction("split", (name,)), Correction("merge", (other, name))
    if other == SOMEONE_ELSE:
        return [split]
    return [merge] if name in people else [] if name in people.get(other, ()) else [split, merge]


def word_for(lookup: Lookup, places: Sequence[int], kind: str) -> int:
    """The first of some tokens that tells this kind of event or tie, or belongs to its theme, or else any."""
    tokens, theme = lookup.tokens, THEMES.get(THEME_OF_KIND.get(kind, ""), frozenset())

    def promise(token: int) -> tuple[bool, bool]:
        lemma = tokens.lemmas[token].lower()
        cues = CUE_WORDS.get(lemma, {}).get(tokens.pos[token], ())
        is_cue = any(cue.frame.kind == kind and not cue.needs for cue in cues)
        return is_cue or kind_of(lemma) in (kind, converse(kind)), lemma in theme

    return max(places, key=promise)
