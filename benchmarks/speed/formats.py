"""Build one book from several files, and compare the chapters and the leading characters.

    python benchmarks/speed/formats.py BOOK.txt BOOK.epub [...]

Two characters are the same when one's name is among the other's aliases. With one file, its cast is listed.
"""

import argparse
import tempfile
from pathlib import Path

import talegraph
from talegraph.english.folding import fold
from talegraph.records.listings import Member

LEADING = 15


def is_same(first: Member, second: Member) -> bool:
    return any(fold(a.name) in map(fold, (b.name, *b.aliases)) for a, b in ((first, second), (second, first)))


def count_shared(first: list[Member], second: list[Member]) -> int:
    """Each character is matched at most once."""
    unmatched = list(second)
    for member in first:
        if match := next((other for other in unmatched if is_same(member, other)), None):
            unmatched.remove(match)
    return len(second) - len(unmatched)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    casts = []
    for path in parser.parse_args().files:
        with tempfile.TemporaryDirectory() as scratch:
            library = talegraph.build(path, Path(scratch, "book.tale"))
            casts.append(library.cast()[:LEADING])
            print(f"{path.name}: {len(library.chapters())} chapters")
        print(" ", ", ".join(member.name for member in casts[-1]))
        if len(casts) > 1:
            print(f"  {count_shared(casts[0], casts[-1])} of the first file's {len(casts[0])} leads")


if __name__ == "__main__":
    main()
