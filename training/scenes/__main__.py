"""Fit the scorers of scenes and places, and report on them by folds that leave out whole authors."""

from talegraph.models.scorers import Scorer
from talegraph.story.scenes import FOLDER, find_boundaries, shipped, stage_scenes
from training.books import Shelf, shelf_options
from training.fitting import save_scorer
from training.scenes.fitting import SETTINGS, boundary_rows, fit, place_rows, scene_rows
from training.scenes.labels import FOLDS, Labelled, read_labelled
from training.scenes.report import Counts, count_all, print_counts


def refit(texts: list[Labelled], folds: bool) -> None:
    rows = {"boundaries": list(map(boundary_rows, texts)), "places": list(map(place_rows, texts))}
    scorers = {name: fit(name, each) for name, each in rows.items()}
    rows["presence"], rows["settings"] = map(list, zip(*(scene_rows(text, scorers) for text in texts)))
    for name, each in rows.items():
        save_scorer(scorers.get(name) or fit(name, each), FOLDER / f"{name}.scorer.json")
    counts = Counts()
    for fold in range(FOLDS * folds):
        kept = {
            n: fit(n, [r for r, text in zip(each, texts) if text.fold != fold]) for n, each in rows.items()
        }
        for text in texts:
            counts += count_all(text, kept) if text.fold == fold else Counts()
    if folds:
        print_counts("By folds", counts)


def report_held_out(texts: list[Labelled]) -> None:
    scorers: dict[str, Scorer] = {name: shipped(name) for name in SETTINGS}
    counts = [count_all(text, scorers) for text in texts]
    for text, own in zip(texts, counts):
        print_counts(text.path[:40], own)
        _, places = stage_scenes(text.book, find_boundaries(text.book, shipped), shipped)
        print("  top ten places:", "; ".join(place.name for place in places[:10]))
    print_counts("Held out", sum(counts, Counts()))


def main() -> None:
    parser = shelf_options(__doc__)
    parser.add_argument("--folds", action="store_true", help="report by folds, after fitting")
    parser.add_argument("--held-out", action="store_true", help="only report, on the held-out chapters")
    options = parser.parse_args()
    shelf = Shelf(options.data, options.cache)
    if options.held_out:
        report_held_out(list(read_labelled(shelf, "held-out.txt")))
    else:
        refit(list(read_labelled(shelf, "fitted.txt")), options.folds)


main()
