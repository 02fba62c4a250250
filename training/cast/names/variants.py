"""More stories from those that we have: with other names, and cut down to a few paragraphs."""

import random
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from talegraph.cast.names.mentions import Name
from talegraph.cast.names.usage import NamedBook
from talegraph.english.people.given_names import GIVEN_NAME_GENDERS
from talegraph.english.people.titles import TITLES
from training.books import LABELS
from training.cast.markup import Mention, Person, Story, holder_at

_CROPS = 4
_LONGEST_SKETCH = 3000  # characters


def variants(story: Story) -> Iterator[Story]:
    chance = random.Random(story.id)
    if len(story.text) < _LONGEST_SKETCH:
        yield _renamed(story, chance)
    else:
        for number in range(_CROPS):
            cropped = _cropped(story, chance)
            yield _renamed(cropped, chance) if number % 2 else cropped


def spare_names() -> dict[str, list[str]]:
    lines = (LABELS / "names-to-swap.txt").read_text("utf-8").split("%")[1:]
    return {kind: names for kind, *names in map(str.split, lines)}


def _renamed(story: Story, chance: random.Random) -> Story:
    """Those who have a nickname keep their names, since it would no longer fit."""
    spare, swaps = spare_names(), {}
    for _, names in story.people.values():
        words = [[w for w in name.split() if w.lower().rstrip(".") not in TITLES] for name in names]
        fullest = max(words, key=len, default=[])
        plain = all(word.isalpha() and word.istitle() and word in fullest for each in words for word in each)
        if plain and len(fullest) <= 2 and chance.random() < 0.7:
            alone = (
                ["handles"]
                if len(names) == 1 and " " not in names[0] and chance.random() < 0.2
                else ["given"]
            )
            titled = all(len(each) < len(name.split()) for each, name in zip(words, names))
            kinds = ["given", "surnames"] if fullest[1:] else ["surnames"] if titled else alone
            for word, kind in zip(fullest, kinds):
                swaps.setdefault(word, spare[kind].pop(chance.randrange(len(spare[kind]))))
    swaps |= {old.upper(): new.upper() for old, new in swaps.items()}
    pattern = re.compile(rf"\b(?:{'|'.join(swaps) or '(?!)'})\b")
    named = {p for m in story.mentions if m.people for p in range(m.start, m.end)}
    found = [match for match in pattern.finditer(story.text) if match.start() in named]
    ends, shifts = [m.end() for m in found], [0, *accumulate(len(swaps[m[0]]) - len(m[0]) for m in found)]

    def moved(position: int) -> int:
        return position + shifts[bisect_right(ends, position)]

    return replace(
        story,
        text=pattern.sub(lambda m: swaps[m[0]] if m.start() in named else m[0], story.text),
        people={
            id_: Person(pronouns, tuple(pattern.sub(lambda m: swaps[m[0]], name) for name in names))
            for id_, (pronouns, names) in story.people.items()
        },
        mentions=[Mention(moved(start), moved(end), people) for start, end, people in story.mentions],
        narrators=[(moved(start), person) for start, person in story.narrators],
        readers=[(moved(start), person) for start, person in story.readers],
    )


def _cropped(story: Story, chance: random.Random) -> Story:
    starts = [0, *(match.end() for match in re.finditer("\n\n", story.text)), len(story.text)]
    first = chance.randrange(max(1, len(starts) - 4))
    start = starts[first]
    end = starts[min(len(starts) - 1, bisect_right(starts, start + chance.randrange(300, 1800)))]

    def changes(all_of_them: list[tuple[int, str | None]]) -> list[tuple[int, str | None]]:
        later = [(place - start, person) for place, person in all_of_them if start < place < end]
        return [(0, holder_at(all_of_them, start)), *later]

    return replace(
        story,
        text=story.text[start:end],
        mentions=[
            Mention(m.start - start, m.end - start, m.people)
            for m in story.mentions
            if start <= m.start < end
        ],
        narrators=changes(story.narrators),
        readers=changes(story.readers),
    )


def with_pet_names(book: NamedBook, seed: str) -> NamedBook:
    """The book as if some people were called by a clipping of their given name in speech."""
    chance, pets = random.Random(seed), {}
    for name, count in Counter(mention.name for mention in book.mentions).items():
        if (
            count > 3
            and not name.title
            and len(name.parts) == 1
            and len(name.parts[0]) > 4
            and chance.random() < 0.4
        ):
            pets[name] = name.parts[0][: chance.choice((3, 4))] + chance.choice(("", "", "y", "ie"))
    mentions = [
        m._replace(name=Name("", (pets[m.name],)), spelling=pets[m.name].title())
        if m.name in pets and book.prose.voice[m.head] >= 0 and chance.random() < 0.7
        else m
        for m in book.mentions
    ]
    return NamedBook(book.prose, mentions)


def with_namesakes(book: NamedBook, seed: str) -> NamedBook | None:
    """The book as if two people who have full names shared a given name, if there are two."""
    names = dict.fromkeys(mention.name for mention in book.mentions)
    given = sorted({n.parts[0] for n in names if len(n.parts) == 2 and Name("", n.parts[:1]) in names})
    random.Random(seed).shuffle(given)
    given.sort(key=lambda word: GIVEN_NAME_GENDERS.get(word, ""))
    if not given[1:]:
        return None
    shared = {given[0]: given[1]}
    mentions = [
        m._replace(name=m.name._replace(parts=tuple(shared.get(part, part) for part in m.name.parts)))
        for m in book.mentions
    ]
    return NamedBook(book.prose, mentions)
