"""What the page needs to find the events that `talegraph events` finds: who takes part, and words' forms."""

from collections import defaultdict

from talegraph.english.grammar.tags import NAMING_DEPRELS
from talegraph.explorer.columns import Table, coded, numbers
from talegraph.records.analysis import Analysis
from talegraph.records.cast import SURE
from talegraph.records.tagsets import DEPRELS


def participants(analysis: Analysis) -> Table:
    """A row for each character in each role of an event. Events count as the graphs' predicates do."""
    meant = _meant(analysis)
    events = () if analysis.document.parses else analysis.events  # graphs that were given have their own
    rows = [
        (number, role, character)
        for number, event in enumerate(events)
        for role, token, _ in event.arguments
        for character in meant.get(token, ())
    ]
    return {
        "event": numbers(row[0] for row in rows),
        "role": coded(row[1] for row in rows),
        "character": coded(row[2] for row in rows),
    }


def word_forms(analysis: Analysis) -> dict[str, list[str]]:
    """The lemmas of each inflected form that the document has."""
    tokens, forms = analysis.reading.tokens, defaultdict(set)
    inflected = tokens.word != tokens.lemma
    for word, lemma in set(zip(tokens.word[inflected].tolist(), tokens.lemma[inflected].tolist())):
        if (form := tokens.strings[word].lower()) != (bare := tokens.strings[lemma].lower()):
            forms[form].add(bare)
    return {form: sorted(forms[form]) for form in sorted(forms)}


def _meant(analysis: Analysis) -> dict[int, list[str]]:
    """Whom each word surely stands for, by itself or by a name beside it, as in "her cousin Ada"."""
    tokens = analysis.reading.tokens
    references = {reference.head_token: reference for reference in analysis.cast.references}
    places = list(references)
    meant: dict[int, list[str]] = defaultdict(list)
    for token, head, deprel in zip(places, tokens.head[places].tolist(), tokens.deprel[places].tolist()):
        if references[token].confidence >= SURE:
            for word in (token, head) if DEPRELS[deprel] in NAMING_DEPRELS else (token,):
                meant[word] += references[token].characters
    return meant
