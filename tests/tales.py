"""Analyses of hand-written parses with a hand-written cast, for tests of what follows from them.

A name in `cast` is a character, and so is any word marked `word=Name`. A line that starts `Ada>Ben:` is said
by Ada to Ben. A line `#` starts a chapter. The rest is as in `parses`.
"""

import re
from dataclasses import replace

import parses

from talegraph.events import find_events
from talegraph.labels import label_relations
from talegraph.records.analysis import Analysis
from talegraph.records.cast import Cast, Character, Quote, Reference
from talegraph.records.document import Chapter
from talegraph.story.telling import tell

CAST = {"Ada": "she", "Ben": "he", "Cora": "she", "Dan": "he"}


def analysis(source, cast=CAST, id="story.txt", names=()):
    """`cast` gives each word's pronouns, and `names` the full names of any who have them."""
    references, quotes, chapter_tokens, lines, token = [], [], [], [], 0
    for line in map(str.strip, source.strip().splitlines()):
        if line == "#":
            chapter_tokens.append(token)
            lines += [""] * bool(lines and lines[-1])
            continue
        speech = re.match(r"(\w+)>(\w+): ", line)
        items = line[speech.end() if speech else 0 :].split()
        if speech:
            quotes.append(Quote(token, token + len(items), speech[1].lower(), (speech[2].lower(),)))
        for position, item in enumerate(items, token):
            word, _, meant = item.split("/")[0].partition("=")
            if meant or word in cast:
                form = "name" if not meant else "pronoun" if "/PRP" in item else "description"
                references.append(
                    Reference(position, position + 1, position, ((meant or word).lower(),), form)
                )
        lines.append(" ".join(re.sub(r"=\w+", "", item) for item in items))
        token += len(items)
    bare = "\n".join(lines)
    document, reading = parses.document(bare, id), parses.reading(bare)
    starts = [int(reading.tokens.start[first]) for first in chapter_tokens]
    bounds = enumerate(zip(starts, [*starts[1:], len(document.text)]), 1)
    document = replace(document, chapters=tuple(Chapter(f"Chapter {n}", *span) for n, span in bounds))
    full = dict(names)
    characters = (Character(w.lower(), full.get(w, w), (full.get(w, w), w), p) for w, p in cast.items())
    found, events = Cast(tuple(characters), tuple(references), tuple(quotes)), find_events(reading.tokens)
    return Analysis(document, reading, found, events, label_relations(document, reading, found, events))


def told(source, **options):
    """The analysis with its plot and ties."""
    return tell([analysis(source, **options)])[0].analysis


def books(source, **options):
    return [each.interactions for each in tell([analysis(source, **options)])]


def acts(*sentences):
    """Parses of sentences such as "Ada scolded Ben", one a paragraph. "#" starts a chapter."""
    pattern = r"\1/NNP/nsubj \2/VBD/root \3/NNP/obj .\n"
    return "\n".join(re.sub(r"(\w+) (\w+) (\w+)", pattern, sentence) for sentence in sentences)
