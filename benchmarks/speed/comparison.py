"""What `talegraph compare` costs, and how far it can be trusted.

    comparison.py study DATA -o LIBRARY    the gender study of the 17 labelled novels
    comparison.py scale LIBRARY [-o FOLDER]  time and memory for 1,000 copies of its novels
    comparison.py coverage LIBRARY         how often intervals and stars mislead

DATA is the folder that holds pdnc and pdnc-more.
"""

import argparse
import ast
import csv
import random
import shutil
import sqlite3
import sys
import tempfile
from collections import Counter
from contextlib import closing
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from statistics import fmean

from measure import run

import talegraph
from talegraph.comparison.comparing import compare
from talegraph.comparison.groups import Grouping
from talegraph.records.corpus.comparison import Tallies
from talegraph.store.parts import unpack
from talegraph.store.rows.tables import document_tables, quoted

NOVELS = Path(__file__).with_name("labelled_novels.csv")
TRIALS = 100


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def gold_share(folder):
    """Women's share of the words that the labels give to women and men."""
    genders = {}
    for row in rows_of(folder / "character_info.csv"):
        genders = dict.fromkeys(ast.literal_eval(row["Aliases"]), row["Gender"]) | genders
        genders[row["Main Name"]] = row["Gender"]
    words = Counter()
    for row in rows_of(folder / "quotation_info.csv"):
        words[genders.get(row["speaker"])] += len(row["quoteText"].replace("--", " ").split())
    return words["F"] / (words["F"] + words["M"]), 1 - (words["F"] + words["M"]) / words.total()


def study(options):
    folders = {f"{text.parent.name}.txt": text.parent for text in options.path.glob("pdnc*/*/novel_text.txt")}
    with tempfile.TemporaryDirectory() as texts:
        for name, folder in folders.items():
            shutil.copyfile(folder / "novel_text.txt", Path(texts, name))
        library = talegraph.build(texts, options.output, metadata=NOVELS, page=False, workers=options.workers)
    found = library.compare("author_gender", "pronouns")
    print("| Novel | talegraph | Labels | Difference | Labelled, without a gender |\n|---|--:|--:|--:|--:|")
    gaps = []
    for book in found.books:
        if (book.measure, book.characters) == ("speech", "she"):
            gold, unknown = gold_share(folders[book.document])
            gaps.append(abs(book.value - gold))
            figures = f"{100 * book.value:.1f} | {100 * gold:.1f} | {100 * (book.value - gold):+.1f}"
            print(f"| {book.document} | {figures} | {100 * unknown:.1f} |")
    print(f"Within 3 points: {sum(gap <= 0.03 for gap in gaps)} of {len(gaps)}, mean {100 * fmean(gaps):.1f}")


def multiply(path, books):
    """Copy every row of the library's documents, under new ids, until it has that many."""
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("PRAGMA journal_mode = OFF")
        originals = db.execute("SELECT id, document_key FROM documents").fetchall()
        tables = {"documents": "id"} | {name: table.key[0] for name, table in document_tables().items()}
        first = max(key for _, key in originals) + 1
        for key, (old_id, old_key) in zip(range(first, first + books - len(originals)), cycle(originals)):
            for table, owner in tables.items():
                new = {"id" if table == "documents" else "document": ":id", "document_key": ":key"}
                columns = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
                values = ", ".join(new.get(column) or quoted([column]) for column in columns)
                old = old_key if owner == "document_key" else old_id
                statement = f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {owner} = :old"
                db.execute(statement, {"id": f"{key}.txt", "key": key, "old": old})
        return sum(db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in tables)


def scale(options):
    with tempfile.TemporaryDirectory() as scratch:
        path, table = Path(scratch, "many.tale"), Path(scratch, "many.csv")
        shutil.copyfile(options.path, path)
        rows, chance = multiply(path, options.books), random.Random(0)
        with table.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(
                [("id", "writer", "side", "date")]
                + [
                    (
                        id_,
                        f"Writer {chance.randrange(200)}",
                        chance.choice("ab"),
                        chance.randrange(1780, 1930),
                    )
                    for id_ in talegraph.open(path).document_ids()
                ]
            )
        print(f"{options.books:,} documents, {rows:,} rows, {path.stat().st_size / 1e6:,.0f} MB")
        print("| Command | Wall s | CPU s | Peak MB |\n|---|--:|--:|--:|")
        out = options.output or Path(scratch)
        for command, *arguments in (
            ["build", "--metadata", table, "--no-page", "--json"],
            ["compare"],
            ["compare", "--by", "side", "--by", "pronouns", "-o", out / "tables", "-o", out / "groups.pdf"],
            ["compare", "--by", "date", "--by", "pronouns", "-o", out / "trends", "-o", out / "trends.png"],
            ["compare", "--by", "writer", "--by", "pronouns", "-o", out / "writers"],
        ):
            cost = run([sys.executable, "-m", "talegraph", command, path, *arguments])
            shown = " ".join(getattr(each, "name", each) for each in (command, *arguments))
            print(f"| `{shown}` | {cost.wall:.1f} | {cost.cpu:.1f} | {cost.megabytes:.0f} |", flush=True)


def coverage(options):
    """Two groups are drawn from the library's books, so the truth is known and no difference is real."""
    saved = talegraph.open(options.path).store.rows("SELECT data FROM tallies ORDER BY document")
    books, chance = [unpack(data, Tallies) for (data,) in saved], random.Random(0)

    def compared(groups, by_pronouns=False):
        tallies = {f"{name} {n}": book for name, own in groups.items() for n, book in enumerate(own)}
        grouping = Grouping(
            {name: [id_ for id_ in tallies if id_.split()[0] == name] for name in groups}, {}, []
        )
        return compare(tallies, grouping, "group", by_pronouns=by_pronouns, network="contacts", top=10)

    def shuffled_genders(book):
        names = dict(zip(("she", "he"), chance.sample(("she", "he"), 2)))
        vocabulary = {
            kind: {names.get(p, p): w for p, w in own.items()} for kind, own in book.vocabulary.items()
        }
        return replace(book, vocabulary=vocabulary)

    truth = {(each.measure, each.characters): each.mean for each in compared({"all": books}).estimates}
    print("| Books | Means covered | Differences covered | Lists with a false star |\n|--:|--:|--:|--:|")
    for size in (3, 5, 10, 30):
        means, gaps, stars = [], [], []
        for _ in range(TRIALS):
            found = compared(
                {name: list(map(shuffled_genders, chance.choices(books, k=size))) for name in "ab"}, True
            )
            means += [
                e.low <= truth[e.measure, e.characters] <= e.high
                for e in found.estimates
                if e.low is not None
            ]
            gaps += [
                d.low <= 0 <= d.high for d in found.differences if d.against == "b" and d.low is not None
            ]
            lists = {}
            for word in found.words:
                key = word.kind, word.group if word.characters != "all" else ""
                lists[key] = lists.get(key) or word.is_sure
            stars += lists.values()
        print(f"| {size} | {fmean(means):.3f} | {fmean(gaps):.3f} | {fmean(stars):.3f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["study", "scale", "coverage"])
    parser.add_argument("path", type=Path)
    parser.add_argument("--output", "-o", type=Path)
    parser.add_argument("--books", type=int, default=1_000)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    if options.what == "study" and not options.output:
        parser.error("study needs -o")
    {"study": study, "scale": scale, "coverage": coverage}[options.what](options)


if __name__ == "__main__":
    main()
