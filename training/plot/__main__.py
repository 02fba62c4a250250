"""Refit the plot's scorers, and report by folds of authors.

    python -m training.plot DATA [--cache READINGS]

The scorers of claims and citations learn from the tellings' chances in books that were left out of their fit.
"""

from training.books import Shelf, shelf_options
from training.plot.examples import read_examples
from training.plot.refitting import refit, save
from training.plot.report import report

options = shelf_options(__doc__).parse_args()
fitted = refit(list(read_examples(Shelf(options.data, options.cache))))
print(*report(fitted.results), sep="\n")
save(fitted)
