"""How the network's measures and layout grow with the cast: python benchmarks/large_casts.py"""

import time
import warnings

import networkx as nx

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


def main() -> None:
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
    main()
