"""Read stories with inline labels, as training/data/README.md describes them. Run it to check files."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

MARK = re.compile(
    r"\\(?P<escaped>.)|(?P<open>\[)|(?P<close>\])?\^(?P<ids>[a-z0]+(?:\+[a-z0]+)*)"
    r"|\{(?P<speaker>[a-z0]+)(?:>(?P<addressees>[a-z0+]+)|~):|(?P<end>\})|(?P<stray>[\]{^])"
)
LAST_WORD = re.compile(r"[^\W_](?:[\w.-]*\w)?$")
FIRST_PERSON = re.compile(r"(?<![^\W_])(?:I|i|[Mm]e|[Mm]y|[Mm]ine|[Mm]yself)(?![^\W_])")
SECOND_PERSON = re.compile(r"(?<![^\W_])(?:you|your|yours|yourself)(?![^\W_])", re.IGNORECASE)
THIRD_PERSON = re.compile(r"(?<![^\W_])(?:he|him|his|himself|she|her|hers|herself)(?![^\W_])", re.IGNORECASE)


class Person(NamedTuple):
    pronouns: str
    names: tuple[str, ...]


class Mention(NamedTuple):
    start: int
    end: int
    people: tuple[str, ...]


class Speech(NamedTuple):
    start: int
    end: int
    speaker: str | None
    addressees: tuple[str, ...]
    thought: bool = False


class Telling(NamedTuple):
    """A paragraph that speaks of a plot event."""

    start: int
    end: int
    kind: str
    source: str
    target: str | None
    status: str


@dataclass
class Story:
    id: str
    text: str = ""
    people: dict[str, Person] = field(default_factory=dict)
    mentions: list[Mention] = field(default_factory=list)
    speeches: list[Speech] = field(default_factory=list)
    narrators: list[tuple[int, str | None]] = field(default_factory=list)  # from each position on
    readers: list[tuple[int, str | None]] = field(default_factory=list)
    ties: list[tuple[str, ...]] = field(default_factory=list)  # source, target, kind, tone
    tellings: list[Telling] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


def read_stories(path: Path) -> Iterator[Story]:
    for source in re.split(r"^%story ", path.read_text("utf-8"), flags=re.MULTILINE)[1:]:
        name, *lines = source.rstrip().split("\n")
        story = Story(name.strip())
        for line in lines:
            if line.startswith("%"):
                _read_directive(story, line)
            else:
                _read_line(story, line)
        mark_names(story)
        _mark_pronouns(story)
        story.mentions.sort()
        yield story


def _people(story: Story, ids: str) -> tuple[str, ...]:
    people = [person for person in ids.split("+") if person not in ("0", "-", "")]
    story.faults += [f"{person} is not in the cast" for person in people if person not in story.people]
    return tuple(people)


def _person(story: Story, person: str) -> str | None:
    return next(iter(_people(story, person)), None)


def _read_directive(story: Story, line: str) -> None:
    match line.split():
        case ["%cast", *_] if line.count("|") == 2:
            person, pronouns, names = (part.strip() for part in line.removeprefix("%cast").split("|"))
            story.people[person] = Person(pronouns, tuple(n.strip() for n in names.split(";") if n.strip()))
        case ["%narrator", person]:
            story.narrators.append((len(story.text), _person(story, person)))
        case ["%reader", person]:
            story.readers.append((len(story.text), _person(story, person)))
        case ["%tie", source, target, kind, tone]:
            story.ties.append((*_people(story, f"{source}+{target}"), kind, tone))
        case ["%event", kind, source, target, "scene" | "told" | "untrue" as status]:
            before = story.text.rstrip()
            span = len(before) - len(before.rpartition("\n\n")[2]), len(before)
            _people(story, source)
            story.tellings.append(Telling(*span, kind, source, _person(story, target), status))
        case _:
            story.faults.append(f"not understood: {line}")


def _read_line(story: Story, line: str) -> None:
    brackets, speeches, done = [], [], 0
    for mark in MARK.finditer(line):
        story.text += line[done : mark.start()]
        done, here = mark.end(), len(story.text)
        if mark["escaped"]:
            story.text += mark["escaped"]
        elif mark["open"]:
            brackets.append(here)
        elif mark["ids"] and mark["close"] and brackets:
            story.mentions.append(Mention(brackets.pop(), here, _people(story, mark["ids"])))
        elif mark["ids"] and not mark["close"] and (word := LAST_WORD.search(story.text[-40:])):
            story.mentions.append(Mention(here - len(word[0]), here, _people(story, mark["ids"])))
        elif mark["speaker"]:
            speeches.append((here, mark["speaker"], mark["addressees"] or ""))
        elif mark["end"] and speeches:
            start, speaker, addressees = speeches.pop()
            parties = _person(story, speaker), _people(story, addressees)
            story.speeches.append(Speech(start, here, *parties, thought=not addressees))
        else:
            story.faults.append(f"stray mark: {line[max(0, mark.start() - 40) : mark.end() + 10]}")
    story.text += line[done:] + "\n"
    if brackets or speeches:
        story.faults.append(f"left open: {line[:60]}")


def _unmarked(story: Story, pattern: re.Pattern[str]) -> list[re.Match[str]]:
    ends = {mention.end for mention in story.mentions}
    return [match for match in pattern.finditer(story.text) if match.end() not in ends]


def _wants_mark(story: Story, match: re.Match[str]) -> None:
    before, after = story.text[max(0, match.start() - 40) : match.start()], story.text[match.end() :][:20]
    story.faults.append(f"needs a mark: {before}<{match[0]}>{after}".replace("\n", " "))


def mark_names(story: Story) -> None:
    bearers = defaultdict(set)
    for person, (_, names) in story.people.items():
        for name in names:
            bearers[name].add(person)
            bearers[name.upper()].add(person)
    if not bearers:
        return
    choices = "|".join(map(re.escape, sorted(bearers, key=len, reverse=True)))
    for match in _unmarked(story, re.compile(rf"(?<![^\W_])(?:{choices})(?![^\W_]|['’]t\b)")):
        if len(bearers[match[0]]) == 1:
            story.mentions.append(Mention(*match.span(), tuple(bearers[match[0]])))
        else:
            _wants_mark(story, match)


def holder_at(changes: list[tuple[int, str | None]], position: int) -> str | None:
    """The narrator, or the reader, at a position."""
    return next((person for start, person in reversed(changes) if start <= position), None)


def _mark_pronouns(story: Story) -> None:
    def speech_at(position: int) -> Speech | None:
        return next((speech for speech in story.speeches if speech.start <= position < speech.end), None)

    for match in _unmarked(story, FIRST_PERSON):
        speech = speech_at(match.start())
        if person := speech.speaker if speech else holder_at(story.narrators, match.start()):
            story.mentions.append(Mention(*match.span(), (person,)))
    for match in _unmarked(story, SECOND_PERSON):
        speech, reader = speech_at(match.start()), holder_at(story.readers, match.start())
        if speech or reader:
            story.mentions.append(Mention(*match.span(), speech.addressees if speech else (reader,)))
    for match in _unmarked(story, THIRD_PERSON):
        _wants_mark(story, match)


def main() -> None:
    words = faults = 0
    for path in sys.argv[1:]:
        for story in read_stories(Path(path)):
            words += len(story.text.split())
            faults += len(story.faults)
            for fault in dict.fromkeys(story.faults):
                print(f"{path}: {story.id}: {fault}")
    print(f"{words} words, {faults} faults")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
