"""The library's router: trained on first need, and again only when the n-grams or their classes change."""

from hashlib import sha256

from talegraph.mining.routing.router import Router, train_router
from talegraph.search.index.ngram_tables import divide, load_table
from talegraph.store import Store, derived
from talegraph.store.packing import pack_arrays, unpack_arrays

N = 5


def load_router(store: Store, optimiser: str, progress: derived.Progress = None) -> Router:
    name = f"router-{optimiser}/2"

    def renew() -> bytes:
        table = load_table(store, N)
        classes = divide(store, table.documents, "classes")
        labels = classes.of(table.document, table.chapter)

        def train() -> bytes:
            named = [classes.names[number] for number in labels]
            router = train_router(table.spelled(), named, optimiser=optimiser, progress=progress)
            return pack_arrays(router.weights, [router.classes, router.vocabulary], compress=False)

        examples = pack_arrays({"ngrams": table.ngrams, "labels": labels}, [table.concepts, classes.names])
        holder = next(iter(table.documents), None)
        return derived.for_content(store, holder, name, sha256(examples).hexdigest(), train)

    weights, (classes, vocabulary) = unpack_arrays(store.derived(name, renew))
    return Router(tuple(classes), tuple(vocabulary), weights)
