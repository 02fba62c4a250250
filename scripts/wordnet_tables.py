"""Write the tables that `talegraph.english.wordnet.synsets` reads, from the files of WordNet 3.0.

    python scripts/wordnet_tables.py /usr/share/wordnet

Debian has the files in `wordnet-base` and `wordnet-sense-index`. The tables are gzipped lines of
tab-separated fields, and leave out glosses and nouns of several words:

    {noun,verb}-synsets     name, lexicographer file, rows of hypernyms, rows of antonyms, a verb's plain word
    {noun,verb}-senses      lemma, then for each sense: its row, its count, its lexical id, its frames
    {adj,adv}-senses        lemma
    *-exceptions            inflected form, then its lemmas

All but the synset tables are sorted.
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from talegraph.english.wordnet.sorted_tables import write_table

Keys = dict[tuple[str, int], tuple[int, int]]  # from a lemma and a sense number to its count and lexical id


@dataclass(frozen=True)
class Entry:
    """A line of a data file."""

    row: int
    file: int
    words: list[str]
    pointers: list[tuple[str, str]]  # symbol and offset
    frames: list[tuple[int, int]]  # frame, and the word it applies to (0 for all)


def fields(path: Path) -> Iterator[list[str]]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):  # the licence
            yield line.partition("|")[0].split()


def parse_entry(row: int, line: list[str]) -> Entry:
    words_end = 4 + 2 * int(line[3], 16)
    pointers_end = words_end + 1 + 4 * int(line[words_end])
    pointers, frames = line[words_end + 1 : pointers_end], line[pointers_end + 1 :]
    return Entry(
        row=row,
        file=int(line[1]),
        words=[word.lower() for word in line[4:words_end:2]],
        pointers=list(zip(pointers[::4], pointers[1::4])),
        frames=[(int(frame), int(word, 16)) for frame, word in zip(frames[1::3], frames[2::3])],
    )


def read_index(path: Path) -> dict[str, list[str]]:
    return {line[0]: line[-int(line[2]) :] for line in fields(path)}


def plain_word(offset: str, entry: Entry, index: dict[str, list[str]], keys: Keys) -> str:
    """The lemma that is both common in this sense and seldom used in another: "criticize", not "knock"."""

    def plainness(word: str) -> float:
        uses = [keys[word, number][0] + 0.5 / number for number in range(1, len(index[word]) + 1)]
        return uses[index[word].index(offset)] ** 2 / sum(uses) * (0.4 if "_" in word else 1)

    return max(entry.words, key=plainness)


def synset_lines(
    entries: dict[str, Entry], index: dict[str, list[str]], keys: Keys, letter: str
) -> Iterator[str]:
    def rows(entry: Entry, *symbols: str) -> str:
        found = {entries[offset].row for symbol, offset in entry.pointers if symbol in symbols}
        return " ".join(map(str, sorted(found)))

    for offset, entry in entries.items():
        name = f"{entry.words[0]}.{letter}.{index[entry.words[0]].index(offset) + 1:02}"
        word = plain_word(offset, entry, index, keys) if letter == "v" else ""
        yield f"{name}\t{entry.file}\t{rows(entry, '@', '@i')}\t{rows(entry, '!')}\t{word}"


def sense_lines(entries: dict[str, Entry], index: dict[str, list[str]], keys: Keys) -> Iterator[str]:
    def sense(lemma: str, number: int, entry: Entry) -> str:
        frames = sorted({frame for frame, word in entry.frames if not word or entry.words[word - 1] == lemma})
        return " ".join(map(str, [entry.row, *keys[lemma, number], *frames]))

    for lemma, offsets in index.items():
        yield "\t".join([lemma, *(sense(lemma, n, entries[offset]) for n, offset in enumerate(offsets, 1))])


def read_keys(path: Path, part: str) -> Keys:
    keys = {}
    for key, _, number, count in fields(path):
        lemma, _, position = key.partition("%")
        if position[0] == part:
            keys[lemma, int(number)] = int(count), int(position.split(":")[2])
    return keys


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("wordnet", type=Path)
    folder = parser.parse_args().wordnet
    for part, pos in ("1", "noun"), ("2", "verb"):
        index = read_index(folder / f"index.{pos}")
        entries = {line[0]: parse_entry(row, line) for row, line in enumerate(fields(folder / f"data.{pos}"))}
        keys = read_keys(folder / "index.sense", part)
        write_table(f"{pos}-synsets", synset_lines(entries, index, keys, pos[0]))
        kept = {lemma: offsets for lemma, offsets in index.items() if pos == "verb" or "_" not in lemma}
        write_table(f"{pos}-senses", sorted(sense_lines(entries, kept, keys)))
    for pos in "adj", "adv":
        write_table(f"{pos}-senses", sorted(w for w in read_index(folder / f"index.{pos}") if "_" not in w))
    for pos in "noun", "verb", "adj", "adv":
        write_table(f"{pos}-exceptions", sorted("\t".join(line) for line in fields(folder / f"{pos}.exc")))


if __name__ == "__main__":
    main()
