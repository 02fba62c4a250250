import parses
import pytest

from talegraph.events import find_events
from talegraph.labels import label_relations
from talegraph.records.analysis import Analysis
from talegraph.records.cast import Cast, Reference


@pytest.fixture
def analyse():
    """Analyse a parse whose proper nouns are characters. `pronouns` maps words to (name, confidence)."""

    def analysis_of(source, *, pronouns=None, quotes=(), method="default", document=None):
        reading = parses.reading(source)
        references = []
        for token, (word, tag) in enumerate(zip(reading.tokens.words, reading.tokens.tags)):
            if tag == "NNP":
                references.append(Reference(token, token + 1, token, (word,), "name"))
            elif word in (pronouns or {}):
                name, confidence = pronouns[word]
                references.append(Reference(token, token + 1, token, (name,), "pronoun", confidence))
        document = document or parses.document(source)
        cast, events = Cast((), tuple(references), quotes), find_events(reading.tokens)
        relations = label_relations(document, reading, cast, events, method=method)
        return Analysis(document, reading, cast, events, relations)

    return analysis_of


@pytest.fixture
def needs_sbert():
    from talegraph.models import sbert

    if sbert.cached_copy(sbert.REPOSITORY) is None:
        pytest.skip("needs the SBERT model in the Hugging Face cache")
