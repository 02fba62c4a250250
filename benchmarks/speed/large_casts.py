"""How commands, and the network's measures and layout, grow with the cast."""

import sys
import tempfile
import time
import warnings
from itertools import islice, product
from pathlib import Path

import networkx as nx
from measure import run

from talegraph.network.centrality import centralities
from talegraph.network.communities import communities
from talegraph.network.layout import layout

SHAPES = {
    "strangers": nx.empty_graph,
    "couples": lambda size: nx.Graph((n, n + 1) for n in range(0, size, 2)),
    "star": lambda size: nx.star_graph(size - 1),
    "chain": nx.path_graph,
    "society": lambda size: nx.barabasi_albert_graph(size, 2, seed=0),
}


def invented(count: int, *syllables: str) -> list[str]:
    return ["".join(parts).title() for parts in islice(product(*map(str.split, syllables)), count)]


def text_of(size: int, one_surname: bool) -> str:
    """Each name is in one short paragraph."""
    vowels, middles = "a e i o u", "b d f g k l m n p r s t v z th"
    given = invented(size, vowels, "l m n r s", vowels, middles, "an ic")
    surnames = invented(size, middles, vowels, "br cr dr gr", vowels, "ton ley ford")
    names = (f"{first} {'Thornley' if one_surname else last}" for first, last in zip(given, surnames))
    return "\n\n".join(f"“Good morning,” said {name}, and walked down to the harbour." for name in names)


def time_commands(folder: Path) -> None:
    print("surnames\tnames\tbuild (CPU s)\tMB\tstats (CPU s)\tMB")
    for one_surname, size in product((False, True), (300, 3_000)):
        book = folder / f"{one_surname}-{size}.txt"
        book.write_text(text_of(size, one_surname), "utf-8")
        command, library = [sys.executable, "-m", "talegraph"], book.with_suffix(".tale")
        costs = run([*command, "build", book, "-o", library]), run([*command, "stats", library])
        cells = (f"{cost.cpu:.1f}\t{cost.megabytes:.0f}" for cost in costs)
        print("one" if one_surname else "many", size, *cells, sep="\t", flush=True)


def time_shapes() -> None:
    warnings.filterwarnings("ignore", ".*estimates")
    print("shape\tcharacters\tmeasures (CPU s)\tlayout (CPU s)")
    for name, shape in SHAPES.items():
        for size in (300, 1_000, 3_000):
            graph = nx.relabel_nodes(shape(size), str)
            nx.set_edge_attributes(graph, 1, "weight")
            weights = dict.fromkeys(graph.edges, 1)
            start = time.process_time()
            groups = communities(graph, weights)
            centralities(graph)
            measured = time.process_time()
            layout(dict.fromkeys(graph, (110, 50)), weights, groups)
            print(f"{name}\t{size}\t{measured - start:.2f}\t{time.process_time() - measured:.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        time_commands(Path(scratch))
    time_shapes()
