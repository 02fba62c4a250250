"""What a language model's review gains, on novels whose names have all been replaced.

    python -m benchmarks.review ask DATA FOLDER
    python -m benchmarks.review save DATA FOLDER [--tokeniser tokenizer.json]
    python -m benchmarks.review score DATA FOLDER

`ask` renames and builds the novels of events.tsv, which is model-labelled. It writes each novel's request, as
`review --llm` would send it, to FOLDER/requests/NAME.txt. Put the model's reply in FOLDER/replies/NAME.json,
and `save` keeps the corrections that the replies make in ./run, in place of the last run's. `score` measures
the plots and ties without and with those.
"""

import argparse
import shutil
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import mean

import msgspec

import talegraph
from benchmarks.review.renaming import document_of, kept_names, rename
from talegraph.pipeline.corrections.saving import correct
from talegraph.records.cast import Correction
from talegraph.review.requests import Request, pack
from talegraph.story.plot.candidates import claim_of
from training.books import read_rows
from training.plot.labels import Names
from training.ties.judged import judgements

RUN, EVENTS = Path(__file__).with_name("run"), read_rows(Path(__file__).with_name("events.tsv"))
TITLES = list(dict.fromkeys(row["title"] for row in EVENTS))
MODEL = "model"
IDLE = "read", "unsure"  # corrections that change nothing
CONTEXT = 64_000  # tokens, so that a novel is one request
JUDGEMENTS = "relations/character_relation_annotations.tsv"


def write_rows(path: Path, rows: list[dict[str, str]]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join("\t".join(row) + "\n" for row in [rows[0], *map(dict.values, rows)]), "utf-8")


def build_renamed(data: Path, folder: Path) -> talegraph.Library:
    """The labels are renamed too, and written to the folder."""
    paths = {row["title"]: data / row["text_path"] for row in read_rows(data / "relations/books.tsv")}
    names = {title: kept_names(RUN / f"names-{n}.json", paths[title], n) for n, title in enumerate(TITLES)}
    for file, rows, columns in (
        ("events.tsv", EVENTS, ("source", "target")),
        (JUDGEMENTS, read_rows(data / JUDGEMENTS), ("character_1", "character_2")),
    ):
        own = (row for row in rows if row["title"] in names)
        write_rows(folder / file, [r | {c: rename(r[c], names[r["title"]]) for c in columns} for r in own])
    novels = [folder / f"novel-{number}.txt" for number in range(len(TITLES))]
    for novel, title in zip(novels, TITLES):
        novel.write_text(rename(document_of(paths[title]).text, names[title]), "utf-8")
    return talegraph.build(novels, folder / "before.tale", page=False)


def requests_of(library: talegraph.Library) -> dict[str, Request]:
    return {
        f"{Path(id_).stem}-{number}": request
        for id_ in library.document_ids()
        for number, request in enumerate(pack(library.review(id_, context=CONTEXT), CONTEXT))
    }


def ask(data: Path, folder: Path) -> None:
    for name in "requests", "replies":
        (folder / name).mkdir(parents=True, exist_ok=True)
    requests = requests_of(build_renamed(data, folder))
    (folder / "requests.json").write_bytes(msgspec.json.encode(requests))
    for name, request in requests.items():
        (folder / "requests" / f"{name}.txt").write_text(
            f"{request.instructions}\n\n{request.prompt}\n", "utf-8"
        )


def save(folder: Path, tokeniser: Path | None) -> None:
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
    (RUN / "answers.jsonl").write_bytes(msgspec.json.Encoder().encode_lines(rows))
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


def measure(library: talegraph.Library, folder: Path) -> str:
    """As in training/plot/report.py and training/ties/report.py."""
    verdicts, events = defaultdict(list), read_rows(folder / "events.tsv")
    for title, book in zip(TITLES, library.analyses(), strict=True):
        names, shown = Names(book), {claim_of(each.kind, each.source, each.target) for each in book.plot}
        shown |= {claim_of("die", each.target, None) for each in book.plot if each.kind == "kill"}
        for row in (row for row in events if row["title"] == title):
            verdicts["found" if row["happens"] == "yes" else "fooled"].append(bool(shown & names.claims(row)))
        for judgement in (each for each in judgements(folder, title, book) if each.kinds):
            kind = (bond := judgement.main_bond(book.ties)) and bond.kind
            verdicts["ties right"].append(kind in judgement.kinds)
            verdicts["of those given a tie"] += [kind in judgement.kinds] if kind else []
    return ", ".join(
        f"{name} {mean(each):.2f} ({sum(each)} of {len(each)})" for name, each in verdicts.items()
    )


def score(data: Path, folder: Path) -> None:
    print("before:", measure(build_renamed(data, folder), folder))
    library = talegraph.open(shutil.copy(folder / "before.tale", folder / "after.tale"))
    rows = msgspec.json.Decoder().decode_lines((RUN / "answers.jsonl").read_bytes())
    made = [Correction(action, tuple(names), *rest, by=MODEL) for action, names, *rest in rows]
    report = correct(library.store, made, None, skip_faulty=True, asked=True)
    print("after:", measure(library, folder))
    print(f"{len(made)} corrections, of which {len(report.refused)} do not fit today's cast")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("step", choices=["ask", "save", "score"])
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tokeniser", type=Path, help="a tokenizer.json, to count the tokens with")
    options = parser.parse_args()
    if options.step == "save":
        save(options.folder, options.tokeniser)
    else:
        {"ask": ask, "score": score}[options.step](options.data, options.folder)
