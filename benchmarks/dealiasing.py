"""Compare our aliases with those of the edge-labelling paper's de-aliasing, on the novels of PDNC.

    python benchmarks/dealiasing.py PDNC_FOLDER [NOVEL ...]

The paper runs DBSCAN (eps 0.3, one sample) on 1 - partial_ratio / 100, within names of the same first letter.
It is given the gold aliases, so that only its grouping is judged, while ours must also find them. The score
is B-cubed F1 over the aliases of major and intermediate characters that occur at least twice.
"""

import argparse
import ast
import csv
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from itertools import combinations
from pathlib import Path
from statistics import mean

import networkx as nx
from rapidfuzz.fuzz import partial_ratio

from talegraph.cast import find_cast
from talegraph.reader import read
from talegraph.sources.formats.plain import parse_text

EPS = 0.3


def paper_groups(names: Sequence[str]) -> dict[str, int]:
    """With one sample every name is a core point, so DBSCAN's clusters are the connected components."""
    graph = nx.empty_graph(names)
    graph.add_edges_from(
        (a, b) for a, b in combinations(names, 2) if a[0] == b[0] and 1 - partial_ratio(a, b) / 100 <= EPS
    )
    return {name: number for number, group in enumerate(nx.connected_components(graph)) for name in group}


def our_groups(text: str, uses: Mapping[str, Sequence[int]]) -> dict[str, Hashable]:
    """The character whom most uses of each alias refer to."""
    document = parse_text(text, id="novel")
    reading = read(document, workers=2)
    owners = {}
    for reference in sorted(
        find_cast(document, reading).references, key=lambda r: r.start_token - r.end_token
    ):
        span = reading.tokens.span(reference.start_token, reference.end_token)
        owners.update(dict.fromkeys(range(*span), reference.characters))
    return {
        alias: Counter(map(owners.get, ends)).most_common(1)[0][0] or alias for alias, ends in uses.items()
    }


def gold_aliases(folder: Path, text: str) -> tuple[dict[str, str], dict[str, list[int]]]:
    """Each alias that is scored, with its bearer and the position of the last letter of each use."""
    with (folder / "character_info.csv").open(encoding="utf-8", newline="") as file:
        people = list(csv.DictReader(file))
    bearers = defaultdict(set)
    for person in people:
        for alias in {person["Main Name"], *ast.literal_eval(person["Aliases"])}:
            bearers[alias.casefold()].add(person["Main Name"])
    gold = {alias: min(names) for alias, names in bearers.items() if len(names) == 1}
    choices = (r"\s+".join(map(re.escape, alias.split())) for alias in sorted(gold, key=len, reverse=True))
    uses = defaultdict(list)
    for match in re.finditer(rf"(?<![^\W_])(?:{'|'.join(choices)})(?![^\W_])", text, re.IGNORECASE):
        if match[0].split()[-1][0].isupper():
            uses[" ".join(match[0].casefold().split())].append(match.end() - 1)
    minor = {person["Main Name"] for person in people if person["Category"] == "minor"}
    scored = {alias: ends for alias, ends in uses.items() if ends[1:] and gold[alias] not in minor}
    return {alias: gold[alias] for alias in scored}, scored


def b_cubed(gold: Mapping[str, str], found: Mapping[str, Hashable]) -> float:
    both = Counter((gold[alias], found[alias]) for alias in gold)
    precision, recall = (
        mean(both[gold[alias], found[alias]] / Counter(groups.values())[groups[alias]] for alias in gold)
        for groups in (found, gold)
    )
    return 2 * precision * recall / (precision + recall)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pdnc", type=Path)
    parser.add_argument("novels", nargs="*")
    options = parser.parse_args()
    folders = [options.pdnc / name for name in options.novels] or sorted(
        filter(Path.is_dir, options.pdnc.iterdir())
    )
    rows = []
    print(f"{'':32} paper talegraph")
    for folder in folders:
        text = (folder / "novel_text.txt").read_text(encoding="utf-8")
        gold, uses = gold_aliases(folder, text)
        rows.append((b_cubed(gold, paper_groups(list(gold))), b_cubed(gold, our_groups(text, uses))))
        print(f"{folder.name:32} {rows[-1][0]:.3f} {rows[-1][1]:.3f}")
    print(f"{'mean':32}", *(f"{mean(column):.3f}" for column in zip(*rows)))


if __name__ == "__main__":
    main()
