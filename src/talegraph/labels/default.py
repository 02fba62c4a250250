"""The default labelling: the paper's two levels, held to what reads true.

The supersense is that of the verb's sense in context. The label is the plainer phrase that
`english.verbs.retellings` gives, if the sense is sure; otherwise the edge keeps its own phrase.
WordNet's hypernyms cannot do this: they make "deceive" a kind of "inform", and "envy" a kind of "admire".
"""

from collections.abc import Sequence

from talegraph.english.verbs.retellings import retellings
from talegraph.english.wordnet.synsets import synset_named
from talegraph.labels.senses import Odds, choose_meanings
from talegraph.labels.uses import Label, Meaning, Use
from talegraph.records.cast import SURE
from talegraph.records.reading import Tokens

# In these the verb alone carries the sense. In the others, its noun, adjective or quotation settles it.
_OPEN = frozenset({"object", "preposition", "two objects", "mutual"})


def label_in_context(
    tokens: Tokens, uses: Sequence[Use], known: dict[Use, Odds] | None = None
) -> list[Label]:
    chosen = choose_meanings(tokens, uses, {} if known is None else known)
    return [_label(use, *choice) for use, choice in zip(uses, chosen)]


def _label(use: Use, meaning: Meaning, chance: float) -> Label:
    """`chance` is that of the meaning's supersense."""
    is_open = use.construction in _OPEN and meaning.synset is not None
    word, name = retellings().get(use.phrase, (use.phrase, ""))
    if name:
        synset = synset_named(name)
        if not is_open or (synset.supersense == meaning.supersense and chance >= SURE):
            return Label(synset.supersense, word, name)
        word = use.phrase
    is_listed = is_open or " " in meaning.entry  # a sense of "take" is no sense of "take to task"
    return Label(meaning.supersense, word, meaning.synset.name if meaning.synset and is_listed else "")
