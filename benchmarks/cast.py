"""Measure the cast against people's labels: the novels of PDNC, and later prose.

    python -m benchmarks.cast DATA [NOVEL ...] [--booknlp FOLDER]

docs/accuracy/cast.md defines the figures. The shipped scorers were fitted on PDNC, so for fair figures on its
novels run `python -m training.cast.fit DATA --leave-out FOLD`, which prints these for the fold.
"""

import json
import re
from ast import literal_eval
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import chain, combinations
from pathlib import Path
from statistics import harmonic_mean, mean
from typing import NamedTuple

import networkx as nx
from rapidfuzz.fuzz import partial_ratio

from talegraph.cast import find_cast
from training.books import Book, Shelf, read_rows, shelf_options
from training.cast.corpora import PLACEHOLDERS, pdnc_novels

PRONOUNS = {"you", "your", "he", "him", "his", "she", "her"}
LEADS = 15
PAPER_EPS = 0.3

Claim = tuple[int, int, str | None]  # a span of the text, and a character


class Found(NamedTuple):
    """A system's cast. The first two are by position in the text."""

    meant: dict[int, str | None]
    speaker: dict[int, str | None]
    ranking: list[str]  # the most mentioned first
    narrator: str | None

    @classmethod
    def of(cls, mentions: Sequence[Claim], quotes: Sequence[Claim], narrator: str | None) -> "Found":
        def by_position(claims: Iterable[Claim]) -> dict[int, str | None]:
            return {position: who for start, end, who in claims for position in range(start, end)}

        inner_last = sorted(mentions, key=lambda claim: claim[0] - claim[1])
        ranking = [who for who, _ in Counter(who for _, _, who in mentions).most_common()]
        return cls(by_position(inner_last), by_position(reversed(quotes)), ranking, narrator)


def ours(book: Book) -> Found:
    cast, span = find_cast(*book), book[1].tokens.span
    return Found.of(
        [(*span(r.start_token, r.end_token), *r.characters) for r in cast.references if not r.characters[1:]],
        [(*span(q.start_token, q.end_token), q.speaker) for q in cast.quotes],
        next((each.id for each in cast.characters if each.narrator), None),
    )


def booknlp(stem: Path) -> Found:
    tokens, entities, quotes = (
        read_rows(Path(f"{stem}.{kind}")) for kind in ("tokens", "entities", "quotes")
    )

    def claim(first: str, last: str, who: str) -> Claim:
        return int(tokens[int(first)]["byte_onset"]), int(tokens[int(last)]["byte_offset"]), who

    return Found.of(
        [
            claim(row["start_token"], row["end_token"], row["COREF"])
            for row in entities
            if row["cat"] == "PER"
        ],
        [claim(row["quote_start"], row["quote_end"], row["char_id"]) for row in quotes],
        "0",
    )


def commonest(items: Iterable[Hashable]) -> Hashable:
    return Counter(items).most_common(1)[0][0]


def b_cubed(gold: Mapping[str, Hashable], found: Mapping[str, Hashable]) -> float:
    def purity(of: Mapping[str, Hashable], by: Mapping[str, Hashable]) -> float:
        return mean(mean(by[a] == by[b] for b in gold if of[a] == of[b]) for a in gold)

    return harmonic_mean([purity(found, gold), purity(gold, found)])


def paper_groups(aliases: Sequence[str]) -> dict[str, int]:
    """The edge-labelling paper's DBSCAN, among names with one initial. With its minimum of one sample, the
    clusters are the connected components."""
    graph = nx.empty_graph(aliases)
    pairs = (pair for pair in combinations(aliases, 2) if pair[0][0] == pair[1][0])
    graph.add_edges_from(pair for pair in pairs if 1 - partial_ratio(*pair) / 100 <= PAPER_EPS)
    return {alias: number for number, group in enumerate(nx.connected_components(graph)) for alias in group}


def bearers_of(people: Sequence[Mapping[str, str]]) -> dict[str, str]:
    """By folded name. An alias that two people share is left out."""
    pairs = {(alias.casefold(), row["Main Name"]) for row in people for alias in literal_eval(row["Aliases"])}
    shares = Counter(alias for alias, _ in pairs)
    main_names = {row["Main Name"].casefold(): row["Main Name"] for row in people}
    return {alias: person for alias, person in pairs if shares[alias] == 1} | main_names


def uses_of(aliases: Iterable[str], text: str) -> dict[str, list[int]]:
    """Where the last letter of each use stands. Its last word must have a capital."""
    spaced = (r"\s+".join(map(re.escape, alias.split())) for alias in sorted(aliases, key=len, reverse=True))
    uses = defaultdict(list)
    for match in re.finditer(rf"(?<![^\W_])(?:{'|'.join(spaced)})(?![^\W_])", text, re.IGNORECASE):
        if (words := match[0].split())[-1][0].isupper():
            uses[" ".join(words).casefold()].append(match.end() - 1)
    return uses


def measure_novel(folder: Path, text: str, found: Found) -> dict[str, float]:
    """A character is the person whose aliases they are most often given."""
    people = read_rows(folder / "character_info.csv")
    bearer, main = bearers_of(people), {row["Main Name"] for row in people if row["Category"] != "minor"}
    given = {alias: list(map(found.meant.get, ends)) for alias, ends in uses_of(bearer, text).items()}
    named = defaultdict(list)
    for alias, characters in given.items():
        for character in filter(None, characters):
            named[character].append(bearer[alias])
    person = {found.narrator: bearer.get("_narr")} if found.narrator else {}
    person |= {character: commonest(each) for character, each in named.items()}

    def verdicts(labels: Iterable[tuple[int, str]], answers: Mapping[int, str | None]) -> list[bool]:
        wanted = ((position, bearer.get(name.casefold())) for position, name in labels)
        return [person.get(answers.get(at)) == who for at, who in wanted if who and who not in PLACEHOLDERS]

    speakers, pronouns = [], []
    for row in read_rows(folder / "quotation_info.csv"):
        speakers.append((sum(literal_eval(row["quoteByteSpans"])[0]) // 2, row["speaker"]))
        spans, meant = (chain(*literal_eval(row[key])) for key in ("mentionSpansList", "mentionEntitiesList"))
        for (start, end), names in zip(spans, meant):
            if len(names) == 1 and text[start:end].lower() in PRONOUNS:
                pronouns.append((start, *names))
    gold = {alias: bearer[alias] for alias in given if given[alias][1:] and bearer[alias] in main}
    leads = min(LEADS, len(main))
    return {
        "aliases": b_cubed(gold, {alias: commonest(given[alias]) or (alias,) for alias in gold}),
        "top cast": len(set(filter(None, map(person.get, found.ranking[:leads])))) / leads,
        "speakers": mean(verdicts(speakers, found.speaker)),
        "pronouns": mean(verdicts(pronouns, found.meant)),
        "paper's aliases": b_cubed(gold, paper_groups(list(gold))),
    }


def report_novels(shelf: Shelf, paths: Iterable[str], files: Path | None = None) -> None:
    def show(title: str, figures: Mapping[str, float]) -> None:
        print(f"{title:30}", *(f"{name} {value:.3f} " for name, value in figures.items()), flush=True)

    rows = []
    for path in paths:
        folder = (shelf.data / path).parent
        found = booknlp(files / folder.name) if files else ours(shelf.book(path))
        rows.append(measure_novel(folder, (shelf.data / path).read_text("utf-8"), found))
        show(folder.name, rows[-1])
    show(f"Mean of {len(rows)}", {name: mean(row[name] for row in rows) for name in rows[0]})


def agreeing(labels: Iterable[tuple[int, str]], answers: Mapping[int, str | None]) -> int:
    """People and characters are paired off, the closest first, since these labels have no lists of names."""
    pairs, right = Counter((who, answers[at]) for at, who in labels if answers.get(at)), 0
    while pairs:
        (who, character), count = pairs.most_common(1)[0]
        pairs = Counter({pair: n for pair, n in pairs.items() if pair[0] != who and pair[1] != character})
        right += count
    return right


def report_later_prose(shelf: Shelf) -> None:
    right, labelled = Counter[str](), Counter[str]()
    for passage in map(json.loads, (shelf.data / "later/published.jsonl").read_bytes().splitlines()):
        found = ours(shelf.story(passage["id"], passage["text"]))
        for task, answers in ("pronouns", found.meant), ("speakers", found.speaker):
            right[task] += agreeing(passage.get(task, ()), answers)
            labelled[task] += len(passage.get(task, ()))
    print(f"{'Later prose':30}", *(f"{task} {right[task] / n:.3f} of {n} " for task, n in labelled.items()))


def main() -> None:
    parser = shelf_options(__doc__)
    parser.add_argument("novels", nargs="*", help="only these, by the names of their folders")
    parser.add_argument("--booknlp", type=Path, help="score BookNLP's files, NOVEL.tokens and the rest")
    options = parser.parse_args()
    shelf = Shelf(options.data, options.cache)
    paths = [p for p in pdnc_novels(shelf) if not options.novels or Path(p).parent.name in options.novels]
    report_novels(shelf, paths, options.booknlp)
    if not options.novels and not options.booknlp:
        report_later_prose(shelf)


if __name__ == "__main__":
    main()
