"""What a reader says that a passage tells: an event or a tie, in words from closed lists."""

import re
from collections.abc import Sequence

from talegraph.english.people.roles import converse
from talegraph.english.story.plot_cues import CUE_WORDS
from talegraph.english.story.plot_themes import THEME_OF_KIND, THEMES
from talegraph.english.story.plot_wording import PLOT_PHRASES
from talegraph.errors import TalegraphError
from talegraph.records.cast import Correction
from talegraph.records.story.plot import PLOT_KINDS
from talegraph.story.corrections import kind_of
from talegraph.story.lookup import Lookup
from talegraph.story.ties.kinds import KINDS

TIES = tuple(dict.fromkeys(word for kind in KINDS for word in (kind, converse(kind))))
_WORDS = {word: word for word in (*PLOT_KINDS, *TIES)} | {words: kind for kind, words in PLOT_PHRASES.items()}


def read_statement(text: str, people: Sequence[str]) -> Correction:
    """
    >>> said = read_statement("ada takes in Ben", ["Ada", "Ben"])
    >>> said.action, said.names, said.value
    ('plot', ('Ada', 'Ben'), 'adopt')
    """
    names = {name.lower(): name for name in people}
    person, word = ("|".join(map(re.escape, each)) for each in (names, _WORDS))
    if not (
        match := re.fullmatch(rf"({person}) ({word})(?: ({person}))?\.?", " ".join(text.lower().split()))
    ):
        raise TalegraphError(
            f"{text.strip()[:80]!r} is not one of the people, a kind of event or tie, and another"
        )
    kind, parties = _WORDS[match[2]], tuple(names[name] for name in match.group(1, 3) if name)
    if len(parties) != (1 if kind == "die" else 2):
        raise TalegraphError(f"{text.strip()!r}: die takes one person, and all else two")
    return Correction("plot" if kind in PLOT_KINDS else "tie", parties, value=kind)


def word_for(lookup: Lookup, places: Sequence[int], kind: str) -> int:
    """The first of some tokens that tells this kind of event or tie, or belongs to its theme, or else any."""
    tokens, theme = lookup.tokens, THEMES.get(THEME_OF_KIND.get(kind, ""), frozenset())

    def promise(token: int) -> tuple[bool, bool]:
        lemma = tokens.lemmas[token].lower()
        cues = CUE_WORDS.get(lemma, {}).get(tokens.pos[token], ())
        is_cue = any(cue.frame.kind == kind and not cue.needs for cue in cues)
        return is_cue or kind_of(lemma) in (kind, converse(kind)), lemma in theme

    return max(places, key=promise)
