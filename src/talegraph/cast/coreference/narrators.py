"""Who "I" is outside quotation marks: the narrator, or the writer of a journal, a letter or a framed tale."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from talegraph.cast.aliases.grouping import AliasClusters, Decision, Person
from talegraph.cast.names.mentions import Name, NameMention, ends_phrase, parse_name
from talegraph.cast.names.usage import NARRATOR, SHORT_TEXT, has_near
from talegraph.cast.prose import NARRATION, Prose
from talegraph.english.people.nouns import genders_clash

_NAME = r"[A-Z][\w'’.-]*?(?: (?:van |von |de )?[A-Z][\w'’.-]*?){0,3}"
_WRITING = r"(?i:journal|diary|narrative|story|tale|log|letter|memorandum|statement|account|note|telegram)"
_HEADINGS = (
    re.compile(rf"(?P<writer>{_NAME})['’][sS]? {_WRITING}\b"),
    re.compile(
        rf"\b{_WRITING}(?i:,| from| of| (?:continued |resumed |told |written )?by) "
        rf"(?i:the )?(?P<writer>{_NAME})"
        rf"(?:(?:, [^,]+,)? (?i:to) (?P<reader>{_NAME}))?(?=$|[,:;(]|\.$| [a-z])"
    ),
)
_LONGEST_HEADING = 120  # characters
_LONGEST_LETTER = 2500  # tokens
_GREETINGS = frozenset({"dear", "dearest", "my"})
_SELF = frozenset({"i", "me", "my"})
_PRESENCE = 200  # tokens from an "I" within which the narrator is taken to be there


class Section(NamedTuple):
    """A stretch of text with an "I" of its own, and perhaps a "you"."""

    start: int
    end: int
    writer: Name
    reader: Name | None = None


def find_sections(prose: Prose, namings: Sequence[NameMention], known: set[Name]) -> list[Section]:
    """Journals and the like, known by their headings, then the signed letters that may lie inside them."""
    if prose.document.speeches:
        return []
    headed = [heading for heading in _headings(prose) if heading.writer in known]
    ends = [*(heading.start for heading in headed[1:]), len(prose.tokens)]
    if len(headed) < 4:  # in a book not made of such documents, one ends with its chapter
        chapters = [*prose.chapter_starts, len(prose.tokens)]
        ends = [min(end, chapters[bisect_left(chapters, h.start + 1)]) for h, end in zip(headed, ends)]
    sections = [heading._replace(end=end) for heading, end in zip(headed, ends)]
    return sections + [letter for letter in _letters(prose, namings) if letter.writer in known]


def _headings(prose: Prose) -> Iterator[Section]:
    """A heading is a short paragraph, or one of the last two lines that were skipped before a paragraph."""
    text, previous = prose.document.text, 0
    for start, end in prose.document.paragraphs:
        lines = [line for line in text[previous:start].split("\n") if line.strip()][-2:]
        if end - start < _LONGEST_HEADING and text[start] not in "\"“‘'":
            lines.append(text[start:end])
        previous = end
        for line in lines:
            line = " ".join(line.replace("_", "").split())
            match = next(filter(None, (pattern.search(line) for pattern in _HEADINGS)), None)
            if match and len(line) < _LONGEST_HEADING and _is_heading(line, match):
                token = int(np.searchsorted(prose.tokens.start, start))
                reader = parse_name(match["reader"]) if match.groupdict().get("reader") else None
                if token < len(prose.tokens):
                    yield Section(token, token, parse_name(match["writer"]), reader)


def _is_heading(line: str, match: re.Match[str]) -> bool:
    """A heading has little but the match in it, and is not a sentence that happens to mention a letter."""
    after = re.sub(r"\(.*", "", line[match.end() :]).split()
    rest = line[: match.start()].split() + after if match.start() else after[:2]
    return not any(word.islower() and "continued" not in word for word in rest)


def _letters(prose: Prose, namings: Sequence[NameMention]) -> Iterator[Section]:
    """From a paragraph that opens "Dear X," to a short one that ends in a name."""
    tokens = prose.tokens
    starts = [*tokens.paragraph_starts.tolist(), len(tokens)]
    greeting: NameMention | None = None
    for naming in namings:
        paragraph = tokens.paragraph_of[naming.start]
        start, end = starts[paragraph : paragraph + 2]
        if naming.start - start > 8:
            continue
        before = {word for word in tokens.lower[start : naming.start] if word[:1].isalpha()}
        if before - {"my"} and before <= _GREETINGS and ends_phrase(tokens, naming):
            greeting = naming
        elif greeting and naming.start - greeting.start < _LONGEST_LETTER and is_signature(prose, naming):
            if prose.voice[greeting.start] == NARRATION:
                yield Section(starts[tokens.paragraph_of[greeting.start]], end, naming.name, greeting.name)
            greeting = None


def is_signature(prose: Prose, naming: NameMention) -> bool:
    """Whether the name ends a paragraph that holds nothing else, or only a closing formula."""
    tokens = prose.tokens
    paragraph = tokens.paragraph_of[naming.start]
    start = int(tokens.paragraph_starts[paragraph])
    after = [
        t for t in range(naming.end, min(len(tokens), naming.end + 3)) if tokens.paragraph_of[t] == paragraph
    ]
    if len(after) > 2 or any(tokens.words[t] not in (".", '"', "'") for t in after):
        return False
    before = [
        word for word in tokens.lower[max(start, naming.start - 8) : naming.start] if word[:1].isalpha()
    ]
    return not before or "yours" in before or (before[0] == "your" and naming.start - start < 8)


def has_narrator(prose: Prose, sections: Sequence[Section]) -> bool:
    """Whether an "I" takes part in the story. An author's "I think" and "I must tell you" do not count."""
    tokens = prose.tokens
    narrated = prose.voices == NARRATION
    for section in sections:
        narrated[section.start : section.end] = False
    own = [token for token in prose.tokens_among(_SELF) if narrated[token]]
    if len(tokens) < SHORT_TEXT:
        return len(own) > narrated.sum() / 400
    acts = sum(tokens.lower[t] == "i" and tokens.tags[tokens.heads[t]] == "VBD" for t in own)
    tags = sum(u.tag is not None and tokens.lower[u.tag] == "i" for u in prose.utterances)
    return bool(acts + 10 * tags > max(5, narrated.sum() / 600))


def name_narrator(roll: AliasClusters, books: Sequence[tuple[Prose, Sequence[NameMention]]]) -> None:
    """Join the narrator with whoever is often spoken to in the narrator's presence but is never narrated."""
    greeted: Counter[Person] = Counter()
    for prose, namings in books:
        present = [t for t in prose.tokens_among(_SELF) if prose.voice[t] == NARRATION]
        for naming in namings:
            if naming.vocative and naming.name in roll.owners:
                greeted[roll.owners[naming.name]] += has_near(present, naming.start, _PRESENCE)
    for name, tally in roll.evidence.pairs[NARRATOR].items():
        if tally.stated and name in roll.owners:
            greeted[roll.owners[name]] += 3
    enough = 1 if sum(len(prose.tokens) for prose, _ in books) < SHORT_TEXT else 3
    first = True
    for person, greetings in greeted.most_common():
        narrator = roll.owners[NARRATOR]
        if genders_clash(person.gender, narrator.gender):
            continue
        score = _narrator_score(roll, person, greetings, enough, first=first)
        reason = "what the narrator is called"
        if score > -1:
            roll.decisions.append(Decision(roll.main_name(person), NARRATOR, score, reason))
        if score > 0:
            roll.merge(narrator, person, reason)
            first = False


def _narrator_score(
    roll: AliasClusters, person: Person, greetings: int, enough: int, *, first: bool
) -> float:
    """Rough log odds. A narrator's first name needs only greetings; a further one must be answered to."""
    tally = roll.tally(roll.owners[NARRATOR], person)
    usages = [roll.usages[name] for name in person.names]
    narrated = sum(usage.narrated for usage in usages) - tally.stated
    spoken = sum(usage.spoken for usage in usages)
    if narrated > 0.3 * person.count or spoken > person.count / 30 or not any(n.parts for n in person.names):
        return -9.0
    if tally.stated >= 1 or (first and greetings >= enough):
        return greetings - tally.opposed
    return min(tally.answered - 3 * tally.opposed - narrated / 2 - 2.5, greetings - 0.4 * person.count)
