"""Noticing texts that are not in English, on which the reader would give confident nonsense."""

import re

from talegraph.english.publishing.prose import COMMONEST_WORDS
from talegraph.sources.items import Refusal

SHORTEST_REFUSED = 2_000  # characters; language identifiers are often wrong on less
SAMPLES, SAMPLE_LENGTH = 10, 600
COMMONEST_SHARE = 0.06  # of words: with more the text is English, so the identifier is seldom loaded
KNOWN_SHARE = 0.6  # of words, names apart: if WordNet knows as many, the text is English too

_WORD = re.compile(r"[^\W\d_]{3,}")


def check_english(text: str) -> str:
    """Refuse a long text in another language, and give a warning for a short one."""
    language = foreign_language(text)
    if language and len(text) >= SHORTEST_REFUSED:
        raise Refusal(f"the text is not in English (it looks like '{language}'), and only English is read")
    return (
        language
        and f"the text may not be in English (it looks like '{language}'), and only English is understood"
    )


def foreign_language(text: str) -> str:
    """The code of the text's language, or "" for English."""
    step = max(len(text) // SAMPLES, SAMPLE_LENGTH)
    sample = " ".join(text[start : start + SAMPLE_LENGTH] for start in range(0, len(text), step))
    words = sample.lower().split()
    if sum(word in COMMONEST_WORDS for word in words) > COMMONEST_SHARE * len(words):
        return ""
    if _has_english_words(sample):
        return ""
    from py3langid import classify

    language, _ = classify(sample.lower())
    return "" if language == "en" else language


def _has_english_words(text: str) -> bool:
    words = [word for word in _WORD.findall(text) if not word[0].isupper()]
    return sum(map(_is_known, words)) >= KNOWN_SHARE * len(words)


def _is_known(word: str) -> bool:
    from talegraph.english.wordnet.lemmas import lemmatise
    from talegraph.english.wordnet.synsets import is_lemma

    if word in COMMONEST_WORDS or any(is_lemma(word, pos) for pos in ("noun", "verb", "adj", "adv")):
        return True
    forms = (("VBD", "verb"), ("VBG", "verb"), ("VBZ", "verb"), ("NNS", "noun"))
    return any(is_lemma(lemmatise(word, tag), pos) for tag, pos in forms)
