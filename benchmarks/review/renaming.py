"""A novel with every name replaced, so that a language model cannot look it up in its memory by them.

A given name becomes another of the same gender, and a nickname a nickname of the new name. Any other name,
of a family, a place or a ship, is made up.
"""

import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import talegraph
from talegraph import sources
from talegraph.english.dates import FEASTS, MONTHS_AND_WEEKDAYS
from talegraph.english.people.given_names import GIVEN_NAME_GENDERS, is_familiar_form, nicknames_of
from talegraph.english.people.roles import ROLES
from talegraph.english.people.titles import EPITHETS, TITLES
from talegraph.records.analysis import Analysis
from talegraph.records.document import Document

_WORD = re.compile(r"[^\W\d_]+(?:['’][nm]\b)?")  # "Cap'n" is one
_NO_NAMES = {
    "cap'n",
    "cap’n",
    *TITLES,
    *MONTHS_AND_WEEKDAYS,
    *FEASTS,
    *EPITHETS,
    "god",
    "heaven",
    "providence",
    "the",
    "st",
}
_BEGINNINGS = (
    "Ash Bal Cran Dun Ell Far Gar Hal Ing Kes Lam Mor Nor Orm Pem Rad Sel Tar Ux Ven Wex Yar".split()
)
_MIDDLES = "", "", "er", "ing", "el", "en", "is"
_ENDINGS = "by cott dale field ford ham holt ley low mere ridge ton wick worth".split()


def kept_names(file: Path, novel: Path, seed: int = 0) -> dict[str, str]:
    """They depend on the cast that is found, so they are drawn once and kept in the file."""
    if not file.exists():
        with TemporaryDirectory() as folder:
            book = talegraph.build(novel, Path(folder, "original.tale"), page=False).analysis()
        file.write_text(json.dumps(_new_names(book, seed)) + "\n")
    return json.loads(file.read_text())


def document_of(novel: Path) -> Document:
    return next(sources.load(sources.find([novel])[0]))


def _new_names(book: Analysis, seed: int) -> dict[str, str]:
    """For each capitalised word that is a name."""
    chance, words = random.Random(seed), {word.lower() for word in _WORD.findall(book.document.text)}
    old, new = _names(book), dict[str, str]()
    free = sorted(GIVEN_NAME_GENDERS.keys() - words)
    chance.shuffle(free)
    made_up, genders = _made_up(chance), _genders(book) | GIVEN_NAME_GENDERS
    for name in sorted(old, key=lambda name: (-len(name), name)):
        if name in new or (name.endswith("s") and old[name] < old[name[:-1]]):
            continue
        short = [n for n in old if n not in new and n != name and _is_short_for(n, name)]
        if gender := next(filter(None, map(genders.get, (name, *short))), ""):
            taken = words.union(new.values())
            forms = {n: sorted(nicknames_of(n) - taken) for n in free if GIVEN_NAME_GENDERS[n] == gender}
            fitting = [n for n in forms if n not in taken]
            new[name] = next((n for n in fitting if len(forms[n]) >= len(short)), fitting[0])
            new |= zip(short, forms[new[name]])
        else:
            new[name] = next(made_up)
            new |= {each: new[name][:5] + "y" * (each[-1] in "ey") for each in short}
    return {name: new.get(name) or new[name[:-1]] + "s" for name in old}


def rename(text: str, names: dict[str, str]) -> str:
    def replaced(word: re.Match[str]) -> str:
        if not word[0][0].isupper() or not (name := names.get(word[0].lower())):
            return word[0]
        return name.upper() if word[0].isupper() else name.title()

    return _WORD.sub(replaced, text)


def _names(book: Analysis) -> Counter[str]:
    """The words that are mostly proper nouns, and those of the cast's names that are so with a capital."""
    tokens = book.reading.tokens
    uses, capitals, proper = Counter[str](), Counter[str](), Counter[str]()
    for word, pos in zip(tokens.words, tokens.pos):
        for part in _WORD.findall(word):
            uses[part.lower()] += 1
            capitals[part.lower()] += part[0].isupper()
            proper[part.lower()] += pos == "PROPN" and part[0].isupper()
    aliases = (alias for each in book.cast.characters for alias in each.aliases)
    of_people = {word.lower() for alias in aliases for word in _WORD.findall(alias)} - ROLES.keys()
    found = (word for word, n in proper.items() if 2 * n > (capitals if word in of_people else uses)[word])
    return Counter({word: proper[word] for word in found if len(word) > 1 and word not in _NO_NAMES})


def _genders(book: Analysis) -> dict[str, str]:
    """Those of the first words of full names."""
    people = (each for each in book.cast.characters if each.pronouns in ("she", "he"))
    full = ((alias.lower().split(), each.pronouns) for each in people for alias in each.aliases)
    return {words[0]: gender for words, gender in full if words[1:]}


def _is_short_for(short: str, name: str) -> bool:
    is_clipped = len(short) > 3 and name[:-2].startswith(short) and short not in GIVEN_NAME_GENDERS
    return is_familiar_form(short, name) or is_clipped


def _made_up(chance: random.Random) -> Iterator[str]:
    names = sorted({(a + b + c).lower() for a in _BEGINNINGS for b in _MIDDLES for c in _ENDINGS})
    return iter(chance.sample(names, len(names)))
