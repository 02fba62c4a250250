"""A story to correct, and ways to ask about it by its words."""

import re
import textwrap

import talegraph
from talegraph import Correction

QUAY = """Chapter 1

Anna Reed lived by the harbour. Anna helped Tom Baker with the nets. Tom thanked Anna, and he
gave her a herring. Miss Reed took it home. Her brother Peter cooked it badly.

"The boat is late again this morning," said Anna.

"It will come when the tide turns," said Tom.

"Oho!" says he, "is that so?"

"Yes."

Chapter 2

Clara kissed Tom behind the old lighthouse. Anna scolded Clara for it, and Clara wept all the
afternoon. The usher watched from the steps. Go home at once, somebody called from a window.

"Will you forgive me before the winter?" asked Clara.

"Yes."

Chapter 3

I saw the wedding myself, and I threw rice with the rest. Tom married Anna in October. Peter
thanked Clara for the flowers. Tom Baker never mended another net.
"""


def at(words, text=QUAY):
    return text.index(words)


def about(words, action, *names, **fields):
    """A correction at some words, which for a mention or speech are its span."""
    end = at(words) + len(words) if action in ("mention", "speech") else None
    return Correction(action, names, at(words), end=end, **fields)


def _holding(library, records, position):
    tokens = library.analysis().reading.tokens
    spans = {each: tokens.span(each.start_token, each.end_token) for each in records}
    return next((each for each, (start, end) in reversed(spans.items()) if start <= position < end), None)


def quote_at(library, place):
    position = at(place, library.text()) if isinstance(place, str) else place
    return _holding(library, library.analysis().cast.quotes, position)


def reference_at(library, place):
    position = at(place, library.text()) if isinstance(place, str) else place
    return _holding(library, library.analysis().cast.references, position)


def redraft(library, text):
    path = library.path.with_suffix(".txt")
    path.write_text(text, encoding="utf-8")
    return talegraph.build(path, library.path, workers=1, page=False).report


def rewrapped(text, width):
    paragraphs = (" ".join(paragraph.split()) for paragraph in re.split(r"\n\s*\n", text))
    return (
        "\n\n".join(
            textwrap.fill(each, width, break_long_words=False, break_on_hyphens=False) for each in paragraphs
        )
        + "\n"
    )


def curled(text):
    text = re.sub(r'(^|(?<=[\s(_-]))"(?=\S)', "“", text, flags=re.MULTILINE).replace('"', "”")
    return re.sub(r"(?<=\w)'", "’", text)
