"""Harder casts from those that we have, with the same people doing the same things under other names.

Books seldom show the cases that cost most: two leads who share a surname, and a lead whose given name never
stands beside the surname. Any book can be made to.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from talegraph.cast.names.mentions import Name, NameMention
from talegraph.cast.names.usage import NamedBook, tabulate_names
from talegraph.english.people.titles import GIVEN_NAME_TITLES
from training.cast.names.labels import UNKNOWN, UNSURE, Text

_FAMILIES = 10  # the most mentioned, which are joined in pairs
_SPARE_NAMES = {"she": ("edith", "clara", "agnes", "julia"), "he": ("george", "walter", "edgar", "hugh")}

Renaming = Callable[[Name, str], Name]  # of a name and its bearer


def recast(text: Text, book: NamedBook) -> Iterator[tuple[Text, NamedBook]]:
    chance, table = random.Random(text.name), tabulate_names([book])
    bearers = dict(zip(table.names, text.bearers(book, table)))
    uses = Counter(mention.name for mention in book.mentions)
    named = [(name, bearers[name]) for name, _ in uses.most_common() if bearers[name] not in UNKNOWN]
    for renaming in _as_relatives(named, text.genders, chance), _never_in_full(named, chance):
        new = {name: renaming(name, bearer) for name, bearer in bearers.items()}
        labels: dict[Name, str] = {}
        for name, _ in uses.most_common():
            first = labels.setdefault(new[name], bearers[name])
            if first != bearers[name] and bearers[name] not in UNKNOWN:
                labels[new[name]] = UNSURE
        mentions = [_renamed(mention, new[mention.name]) for mention in book.mentions]
        yield replace(text, recast=labels), NamedBook(book.prose, mentions)


def _renamed(mention: NameMention, name: Name) -> NameMention:
    spelling = " ".join([name.title, *name.parts]).strip().title()
    return mention if name == mention.name else mention._replace(name=name, spelling=spelling)


def _surname(name: Name) -> str:
    formal = name.parts and name.title and name.title not in GIVEN_NAME_TITLES
    return name.parts[-1] if formal or (name.parts[1:] and name.parts[0] != "my") else ""


def _as_relatives(
    named: Sequence[tuple[Name, str]], genders: dict[str, str], chance: random.Random
) -> Renaming:
    """Where two would then have one name, the newcomer's gains a given name, as an author would see to."""
    surnames = list(dict.fromkeys(filter(None, (_surname(name) for name, _ in named))))[:_FAMILIES]
    chance.shuffle(surnames)
    taken, adopted = {name for name, _ in named}, dict(zip(surnames[::2], surnames[1::2]))
    given = defaultdict(str, {who: name.parts[0] for name, who in reversed(named) if name.parts[1:]})

    def renaming(name: Name, bearer: str) -> Name:
        if not name.parts or name.parts[-1] not in adopted:
            return name
        new = name._replace(parts=(*name.parts[:-1], adopted[name.parts[-1]]))
        if new in taken and not name.parts[1:]:
            spare = _SPARE_NAMES.get("he" if name.title == "mrs" else genders.get(bearer, ""), ("kim",))
            given[bearer] = given[bearer] or chance.choice(spare)
            return new._replace(parts=(given[bearer], *new.parts))
        return new

    return renaming


def _never_in_full(named: Sequence[tuple[Name, str]], chance: random.Random) -> Renaming:
    """Half of the people lose their full names, for the part that they more often go by."""
    short = defaultdict(list)
    for name, bearer in named:
        short[bearer] += [name] * (len(name.parts) == 1)
    chosen = {bearer: names[0] for bearer, names in short.items() if names and chance.random() < 0.5}
    return lambda name, bearer: chosen.get(bearer, name) if name.parts[1:] else name
