"""Lemmas, from WordNet's lists and suffix rules and the word's Penn tag.

>>> lemmatise("Saw", "VBD"), lemmatise("saws", "NNS"), lemmatise("n't", "RB"), lemmatise("Nora", "NNP")
('see', 'saw', 'not', 'Nora')
"""

import re
from functools import lru_cache

from talegraph.english.verbs.coinages import COINED_PASTS
from talegraph.english.wordnet import synsets as wordnet

_PLURAL = (
    ("s", ""),
    ("ses", "s"),
    ("xes", "x"),
    ("zes", "z"),
    ("ches", "ch"),
    ("shes", "sh"),
    ("oes", "o"),
    ("ies", "y"),
)
_PAST = (("ed", "e"), ("ed", ""), ("ied", "y"), ("'d", "e"), ("'d", ""), ("edst", "e"), ("edst", ""))
_ARCHAIC = (("eth", "e"), ("eth", ""), ("est", "e"), ("est", ""), ("'st", "e"), ("'st", ""))

# For each inflected tag: the part of speech, and the endings to swap, the likeliest first.
_RULES = {
    "NNS": ("noun", (*_PLURAL, ("men", "man"))),
    "VBZ": ("verb", (*_PLURAL, *_ARCHAIC)),
    "VBD": ("verb", _PAST),
    "VBN": ("verb", _PAST),
    "VBG": ("verb", (("ing", "e"), ("ing", ""), ("in'", "e"), ("in'", ""), ("in", "e"), ("in", ""))),
    "JJR": ("adj", (("er", "e"), ("er", ""), ("ier", "y"))),
    "JJS": ("adj", (("est", "e"), ("est", ""), ("iest", "y"))),
    "RBR": ("adv", (("er", ""), ("er", "e"))),
    "RBS": ("adv", (("est", ""), ("est", "e"))),
}
_ANY_VERB_FORM = (*_PAST, *_PLURAL, *_ARCHAIC, *_RULES["VBG"][1])


def _forms(listing: str) -> dict[str, str]:
    """Read "lemma form form, lemma form" as a map from forms to lemmas."""
    return {form: lemma for lemma, *forms in map(str.split, listing.split(",")) for form in forms}


_VERBS = _forms(
    """be 's 'm 're s m am is are was were art wast wert ai, have 've 'd ve has hath hast hadst,
    do doth dost didst, say saith, go gon, want wan, show shew shewed shewn shews shewing,
    choose chuse chusing, stay staid, bid bade, bear born borne, sing singing, swing swinging, die dying,
    entreat intreat intreats intreated intreating, tease teaze teazes teazed teazing, love beloved"""
)
_MODALS = _forms("will 'll ll wo wilt, would 'd d wouldst, can ca canst, shall sha shalt, could couldst")
_PRONOUNS = _forms("i me, he him, she her, we us 's, they them 'em, thou thee, it 't")
_OTHERS = _forms("not n't nt, a an, this these, that those")
_UNCHANGED = frozenset(
    """people clothes thanks trousers scissors spectacles series species news means politics physics economics
    mathematics data media goods headquarters whereabouts surroundings remains more most less least
    further""".split()
)


@lru_cache(maxsize=1 << 16)
def lemmatise(word: str, penn_tag: str) -> str:
    """The dictionary form, in lower case except for proper nouns."""
    if penn_tag in ("NNP", "NNPS"):
        return word
    word = word.lower().replace("’", "'")
    if penn_tag.startswith("VB"):
        return _VERBS.get(word) or COINED_PASTS.get(word) or _verb(word, penn_tag)
    if penn_tag in _RULES and word not in _UNCHANGED:
        return _uninflected(word, *_RULES[penn_tag]) or _guess(word, penn_tag)
    return {"MD": _MODALS, "PRP": _PRONOUNS}.get(penn_tag, _OTHERS).get(word, word)


def _verb(word: str, tag: str) -> str:
    """The tag tells "found a school" from "found a penny", but is not trusted where it cannot be right."""
    prefix, hyphen, last = word.rpartition("-")
    if prefix and last:
        return prefix + hyphen + _verb(last, tag)
    if tag in _RULES and (lemma := _uninflected(word, *_RULES[tag])):
        return lemma
    if wordnet.is_lemma(word, "verb"):
        return word
    return _uninflected(word, "verb", _ANY_VERB_FORM) or _guess(word, tag)


def _uninflected(word: str, pos: str, endings: tuple[tuple[str, str], ...]) -> str | None:
    irregular = wordnet.irregular_lemmas(word, pos)
    stems = [word.removesuffix(old) + new for old, new in endings if word.endswith(old)]
    known = [lemma for lemma in dict.fromkeys(irregular + stems) if wordnet.is_lemma(lemma, pos)]
    if len(known) > 1 and pos in ("noun", "verb"):  # "bases" is of "base" more often than of "basis"
        return max(known, key=lambda lemma: sum(sense.uses for sense in wordnet.senses(lemma, pos)))
    return next(iter(known + irregular), None)


def _guess(word: str, tag: str) -> str:
    """Strip a regular ending from a word that WordNet lacks."""
    if tag in ("NNS", "VBZ"):
        return re.sub(r"(?<=[sxz])es$|(?<=[cs]h)es$|(?<=\w[^s])s$", "", re.sub(r"(?<=..)ies$", "y", word))
    if tag in ("VBD", "VBN", "VBG") and (match := re.fullmatch(r"(.{3,})(?:ed|ing)", word)):
        stem = re.sub(r"([bdgmnprt])\1$", r"\1", re.sub("i$", "y", match[1]))
        lost_e = re.search(r"(?:[cuv]|[^z]z|[^s]s|[^aeioulr]l|[^aeiou]at|dg)$", match[1])
        return f"{stem}e" if lost_e else stem
    return word
