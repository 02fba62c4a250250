import numpy as np
import pytest

from talegraph import TalegraphError
from talegraph.records.edges import EdgeFilter


@pytest.mark.parametrize(
    ("chapters", "covered"), [(3, [3]), (np.int64(3), [3]), (range(1, 4), [1, 2, 3]), ([2, 4], [2, 3, 4])]
)
def test_chapters_are_a_number_a_range_or_the_first_and_last(chapters, covered):
    assert [n for n in range(1, 9) if EdgeFilter(chapters=chapters).covers(n - 1)] == covered


@pytest.mark.parametrize("chapters", ["1-3", "13", (5, 2), (1, 2, 3), range(1, 4, 2), range(3, 3)])
def test_chapters_that_are_no_run_are_refused(chapters):
    with pytest.raises(TalegraphError, match="first and last"):
        EdgeFilter(chapters=chapters)
