"""People who are only alluded to."""

import pytest
import tales

from talegraph import sources
from talegraph.pipeline.recipe import Recipe
from talegraph.pipeline.stages import analyse
from talegraph.story import outsiders
from talegraph.story.lookup import Lookup
from talegraph.story.observing import observe
from talegraph.story.plot.doubts import doubtful_events
from talegraph.story.telling import tell
from talegraph.story.ties.doubts import doubtful_ties
from talegraph.story.ties.evidence import gather_evidence


@pytest.mark.parametrize("are_outside", [False, True])
def test_outsiders_get_no_event_tie_or_doubt_but_a_short_text_has_none(monkeypatch, are_outside):
    monkeypatch.setattr(outsiders, "LEAST_CHANCE", 0)
    if are_outside:
        monkeypatch.setattr(outsiders, "SHORTEST", 0)
    [(book, _)] = tell([tales.analysis(tales.acts("Ben loved Ada", "Ada married Ben"))])
    evidence = gather_evidence(observe(book), Lookup(book))
    found = book.plot, book.ties, doubtful_events(Lookup(book)), doubtful_ties([evidence])
    assert [not each for each in found] == [are_outside] * 4


def test_a_play_that_was_not_fitted_on_keeps_its_own_deaths(shared):
    [document] = sources.load(*sources.find([shared / "data/books/tei/hamlet.dracor.xml"]))
    book = analyse(document, Recipe()).analysis
    assert "alexander" in outsiders.find_outsiders(Lookup(book))
    parties = {party for event in book.plot for party in (event.source, event.target)}
    assert "polonius" in " ".join(filter(None, parties)) and "alexander" not in parties
