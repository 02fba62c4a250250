"""The library's router: trained on first need, and saved with the library."""

from talegraph.mining.routing.router import Router, train_router
from talegraph.search.index.ngram_tables import divide, load_table
from talegraph.store import Store
from talegraph.store.derived import Progress
from talegraph.store.packing import pack_arrays, unpack_arrays

N = 5


def load_router(store: Store, optimiser: str, progress: Progress = None) -> Router:
    def train() -> bytes:
        table = load_table(store, N, progress)
        classes = divide(store, table.documents, "classes")
        labels = [classes.names[number] for number in classes.of(table.document, table.chapter)]
        router = train_router(table.spelled(), labels, optimiser=optimiser, progress=progress)
        return pack_arrays(router.weights, [router.classes, router.vocabulary], compress=False)

    weights, (classes, vocabulary) = unpack_arrays(store.derived(f"router-{optimiser}/2", train))
    return Router(tuple(classes), tuple(vocabulary), weights)
