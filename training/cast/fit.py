"""Refit the cast's scorers and write them into the package.

    python -m training.cast.fit DATA [--leave-out FOLD]

With --leave-out, the fit leaves out a third of the authors and stories, and reports how well it does on them.
Its scorers are then kept in the cache, and the package's stay as they are.
"""

import shutil
from collections.abc import Iterator, Mapping
from itertools import chain

import torch

from benchmarks.cast import report_novels
from talegraph.cast import scorers
from talegraph.cast.resolution import resolve
from talegraph.models.scorers import Scorer, load_scorer
from training.books import Shelf, shelf_options
from training.cast import corpora
from training.cast.corpora import Labelled
from training.cast.examples import make_example
from training.cast.names.fit import fit_names
from training.cast.resolution import Tally, fit_resolution
from training.cast.utterances import fit_utterances, label_segments
from training.cast.variants import restyled
from training.fitting import save_scorer

STEPS = "utterances", "names", "resolution"  # each is fitted on what the ones before it find


def labelled_texts(shelf: Shelf) -> Iterator[Labelled]:
    yield from corpora.read_pdnc(shelf)
    for story in corpora.all_stories():
        yield corpora.label_story(shelf, story)
        if other := restyled(story):
            yield corpora.label_story(shelf, other)._replace(corpus="restyled")


def save(fitted: Mapping[str, Scorer]) -> None:
    for name, scorer in fitted.items():
        save_scorer(scorer, scorers.path_of(name))
    load_scorer.cache_clear()


def main() -> None:
    parser = shelf_options(__doc__)
    parser.add_argument("--leave-out", type=int, choices=range(corpora.FOLDS), metavar="FOLD")
    parser.add_argument("--steps", nargs="+", choices=STEPS, default=STEPS)
    options = parser.parse_args()
    shelf, unseen = Shelf(options.data, options.cache), (-1, options.leave_out)
    torch.set_num_threads(1)  # the networks are too small to gain from more
    if options.leave_out is not None:
        kept, code = options.cache / f"without-{options.leave_out}", shutil.ignore_patterns("__*")
        scorers.FOLDER = shutil.copytree(scorers.FOLDER, kept, ignore=code, dirs_exist_ok=True)
    if "utterances" in options.steps:
        texts = (text for text in labelled_texts(shelf) if text.fold not in unseen)
        save({"utterances": fit_utterances(map(label_segments, texts))})
    if "names" in options.steps:
        save(fit_names(shelf, options.leave_out))
    if "resolution" in options.steps:
        examples = list(map(make_example, chain(labelled_texts(shelf), corpora.read_passages(shelf))))
        save(fit_resolution([example for example in examples if example.fold not in unseen]))
        tally = Tally()
        for example in examples:
            if example.fold in unseen:
                tally.add(example, resolve(example.discourse))
        print(tally)
    if options.leave_out is not None:
        report_novels(
            shelf, (p for p in corpora.pdnc_novels(shelf) if corpora.fold_of(p) == options.leave_out)
        )


if __name__ == "__main__":
    main()
