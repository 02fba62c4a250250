"""In a series, a given name alone joins nobody across books."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from talegraph.cast.names.mentions import Name, NameMention
from talegraph.english.people.given_names import GIVEN_NAME_GENDERS
from talegraph.english.people.titles import GIVEN_NAME_TITLES


def part_given_names(books: Sequence[list[NameMention]]) -> list[list[NameMention]]:
    """The mentions, with a name of its own for each book's "Tom".

    An earlier book's Tom stays the same if no surname tells the two apart and most of the names recur.
    Otherwise the two are joined only if their other names are.
    """
    counts = [Counter(mention.name for mention in mentions) for mentions in books]
    surnames: list[dict[str, set[str]]] = [defaultdict(set) for _ in books]
    for names, found in zip(counts, surnames):
        for name in names:
            if name.words[1:]:
                found[name.words[0]].add(name.words[-1])
    given = GIVEN_NAME_GENDERS.keys() | {word for found in surnames for word in found}
    renamed: list[dict[Name, Name]] = []
    for number, names in enumerate(counts):
        renamed.append({})
        for name in names:
            if (
                len(name.parts) != 1
                or name.parts[0] not in given
                or name.title not in {"", *GIVEN_NAME_TITLES}
            ):
                continue
            earlier = [book for book in range(number) if name in counts[book]]
            ours = surnames[number].get(name.parts[0])
            for book in earlier:
                theirs = surnames[book].get(name.parts[0])
                if bool(ours & theirs) if ours and theirs else _same_company(name, names, counts[book]):
                    renamed[number][name] = renamed[book].get(name, name)
                    break
            else:
                renamed[number][name] = name._replace(book=number + 1) if earlier else name
    return [
        [
            mention._replace(name=names[mention.name]) if mention.name in names else mention
            for mention in mentions
        ]
        for mentions, names in zip(books, renamed)
    ]


def _same_company(name: Name, one: Counter[Name], other: Counter[Name]) -> bool:
    shared = sum(count for each, count in one.items() if each in other) - one[name]
    return 2 * shared > one.total() - one[name]
