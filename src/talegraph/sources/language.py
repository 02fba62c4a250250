"""Refusing long texts that are not in English, on which the reader would give confident nonsense."""

from talegraph.sources.items import Refusal

SHORTEST_CHECKED = 2_000  # characters; language identifiers are often wrong on less
SAMPLES, SAMPLE_LENGTH = 10, 600
ENGLISH_WORDS = frozenset("the and of to that with she you it his they this have not from".split())
ENGLISH_SHARE = 0.06  # a fifth of English prose is those words, so the identifier is seldom loaded


def check_english(text: str) -> None:
    if len(text) < SHORTEST_CHECKED:
        return
    step = max(len(text) // SAMPLES, SAMPLE_LENGTH)
    sample = " ".join(text[start : start + SAMPLE_LENGTH] for start in range(0, len(text), step))
    words = sample.lower().split()
    if sum(word in ENGLISH_WORDS for word in words) > ENGLISH_SHARE * len(words):
        return
    from py3langid import classify

    language, _ = classify(sample.lower())
    if language != "en":
        raise Refusal(f"the text is not in English (it looks like '{language}'), and only English is read")
