"""What a language model's review gains, on novels whose names have all been replaced.

    python -m benchmarks.review ask DATA FOLDER [--novels long]
    python -m benchmarks.review save DATA FOLDER [--novels long] [--tokeniser tokenizer.json]
    python -m benchmarks.review score DATA FOLDER [--novels long]

`ask` renames five novels of DATA/plots.tsv, with their labels, and builds them: the five shortest, or the
next five. It writes each novel's request, as `review --llm` would send it, to FOLDER/requests/NAME.txt.
Put the model's reply in FOLDER/replies/NAME.json, and `save` keeps the corrections that the replies make
beside this file, in place of the last run's. `score` runs the score.py beside DATA, without and with those.
"""

import argparse
import csv
import json
import lzma
import runpy
import shutil
from dataclasses import replace
from pathlib import Path

import msgspec

import talegraph
from benchmarks.review.renaming import document_of, kept_names, rename
from talegraph.pipeline.corrections.saving import correct
from talegraph.records.cast import Correction
from talegraph.review.requests import Request, pack

NOVELS, SETS = 5, ("short", "long")
MODEL = "model"
IDLE = "read", "unsure"  # corrections that change nothing
CONTEXT = 64_000  # tokens, so that a novel is one request
JUDGEMENTS = "relations/character_relation_annotations.tsv"
Table = list[dict[str, str]]


def read_table(path: Path) -> Table:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def write_table(path: Path, rows: Table) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join("\t".join(row) + "\n" for row in [rows[0], *map(dict.values, rows)]), "utf-8")


def rename_novels(data: Path, folder: Path, run: Path) -> None:
    def size(book: str) -> int:
        content = (data / book).read_bytes()
        return len((lzma.decompress(content) if book.endswith(".xz") else content).split())

    events, judgements = read_table(data / "plots.tsv"), read_table(data / JUDGEMENTS)
    titles = {row["text_path"]: row["title"] for row in read_table(data / "relations/books.tsv")}
    tables: dict[str, Table] = {"plots.tsv": [], JUDGEMENTS: [], "relations/books.tsv": []}
    books = sorted({row["book"] for row in events}, key=size)[NOVELS * SETS.index(run.name) :]
    for seed, book in enumerate(books[:NOVELS]):
        names, file = kept_names(run / f"names-{seed}.json", data / book, seed), f"novel-{seed}.txt"
        (folder / file).write_text(rename(document_of(data / book).text, names), "utf-8")
        tables["relations/books.tsv"].append({"title": titles[book], "text_path": file})
        for row in (row for row in events if row["book"] == book):
            renamed = {side: rename(row[side], names) for side in ("source", "target")}
            tables["plots.tsv"].append(row | renamed | {"book": file})
        for row in (row for row in judgements if row["title"] == titles[book]):
            renamed = {side: rename(row[side], names) for side in ("character_1", "character_2")}
            tables[JUDGEMENTS].append(row | renamed)
    for name, rows in tables.items():
        write_table(folder / name, rows)


def requests_of(library: talegraph.Library) -> dict[str, Request]:
    return {
        f"{Path(id_).stem}-{number}": request
        for id_ in library.document_ids()
        for number, request in enumerate(pack(library.review(id_, context=CONTEXT), CONTEXT))
    }


def ask(data: Path, folder: Path, run: Path) -> None:
    for name in "requests", "replies":
        (folder / name).mkdir(parents=True, exist_ok=True)
    if not (folder / "plots.tsv").exists():
        rename_novels(data, folder, run)
    library = talegraph.build(sorted(folder.glob("novel-*.txt")), folder / "before.tale", page=False)
    requests = requests_of(library)
    (folder / "requests.json").write_bytes(msgspec.json.encode(requests))
    for name, request in requests.items():
        (folder / "requests" / f"{name}.txt").write_text(
            f"{request.instructions}\n\n{request.prompt}\n", "utf-8"
        )


def save(folder: Path, run: Path, tokeniser: Path | None) -> None:
    library = talegraph.open(shutil.copy(folder / "before.tale", folder / "after.tale"))
    requests = msgspec.json.decode((folder / "requests.json").read_bytes(), type=dict[str, Request])
    replies = {name: (folder / "replies" / f"{name}.json").read_text("utf-8") for name in requests}
    answers = [answer for name, request in requests.items() for answer in request.read(replies[name])]
    report = library.answer_review(answers, by=MODEL)
    print(f"{len(answers)} answers, {len(report.dropped)} dropped")
    for answer, why in report.dropped:
        print(f"  {answer.choice}: {why}")
    made = (replace(saved.correction, document=saved.document) for saved in library.corrections())
    rows = ([c.action, c.names, c.position, c.document, c.value] for c in made if c.action not in IDLE)
    (run / "answers.jsonl").write_bytes(msgspec.json.Encoder().encode_lines(rows))
    per_100k = 100_000 / sum(info.words for info in library.documents())
    print(
        f"tokens for 100,000 words, as estimated: {sum(r.tokens for r in requests.values()) * per_100k:,.0f}"
    )
    if tokeniser:
        from tokenizers import Tokenizer

        encode = Tokenizer.from_file(str(tokeniser)).encode
        sent = sum(len(encode(each.instructions + each.prompt)) for each in requests.values())
        received = sum(len(encode(reply)) for reply in replies.values())
        print(f"as counted: {sent * per_100k:,.0f} sent and {received * per_100k:,.0f} received")


def score(data: Path, folder: Path, run: Path, verbose: bool) -> None:
    library = talegraph.open(shutil.copy(folder / "before.tale", folder / "after.tale"))
    rows = msgspec.json.Decoder().decode_lines((run / "answers.jsonl").read_bytes())
    made = [Correction(action, tuple(names), *rest, by=MODEL) for action, names, *rest in rows]
    report = correct(library.store, made, None, skip_faulty=True, asked=True)
    print(f"{len(made)} corrections, of which {len(report.refused)} do not fit today's cast")
    scorers = runpy.run_path(str(data.parent / "score.py"))
    for name in "before", "after":
        scorers["score_plots"].__globals__["build"] = lambda *_, name=name: folder / f"{name}.tale"
        for scorer, path in ("score_plots", "plots.tsv"), ("score_ties", "relations"):
            figures = scorers[scorer](argparse.Namespace(path=folder / path, verbose=verbose))
            print(name, json.dumps({key: round(value, 3) for key, value in figures.items()}))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("step", choices=["ask", "save", "score"])
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--novels", choices=SETS, default=SETS[0])
    parser.add_argument("--tokeniser", type=Path, help="a tokenizer.json, to count the tokens with")
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    run = Path(__file__).with_name(options.novels)
    if options.step == "ask":
        ask(options.data, options.folder, run)
    elif options.step == "save":
        save(options.folder, run, options.tokeniser)
    else:
        score(options.data, options.folder, run, options.verbose)
