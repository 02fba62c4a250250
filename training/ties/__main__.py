"""Refit the scorers of ties and tones, and report on books that each fit has not seen.

Casts and plots are kept in the cache's folder `casts`. Empty it when they change.
"""

from talegraph.story.ties.deciding import decide_bonds
from talegraph.story.ties.scoring import FOLDER
from talegraph.story.tone.tones import STRETCH_SCORER
from training.books import Shelf, shelf_options
from training.fitting import save_scorer
from training.ties import report
from training.ties.corpus import HELD_OUT, novel, novel_paths, short_examples
from training.ties.judged import judged_books
from training.ties.rounds import fit_by_folds


def main() -> None:
    parser = shelf_options(__doc__)
    parser.add_argument("--show", action="append", default=[], metavar="BOOK", help="list its leads' ties")
    options = parser.parse_args()
    shelf, kept = Shelf(options.data, options.cache), options.cache / "casts"
    paths = dict.fromkeys([*novel_paths(), *judged_books(options.data)])
    examples = [*(novel(shelf, kept, path) for path in paths), *short_examples(shelf, kept)]
    scorers = fit_by_folds(examples)
    for name, scorer in scorers[HELD_OUT].items():
        save_scorer(scorer, STRETCH_SCORER if name == "stretches" else FOLDER / f"{name}.scorer.json")
    bonds = {each: decide_bonds([each.evidence], scorers[each.fold])[0] for each in examples}
    report.against_judges(options.data, bonds)
    report.against_labels(bonds)
    report.over_time(examples, scorers)
    for example in examples:
        if any(book in example.name for book in options.show):
            report.listing(example, bonds[example])


if __name__ == "__main__":
    main()
