"""Corrections that are laid over finished casts."""

from collections.abc import Sequence
from dataclasses import replace

from talegraph.cast.corrections.who import Who, in_force, quote_number, tokens_of
from talegraph.cast.names.mentions import parse_name
from talegraph.english.people.pronouns import PRONOUN_SETS, PRONOUNS, forms_of
from talegraph.records.cast import Cast, Correction, Doubt, Quote, Reference
from talegraph.records.document import Document
from talegraph.records.reading import Reading, Tokens

_SPOKEN_TO = "the corrected addressee"


def amend_casts(
    books: Sequence[tuple[Document, Reading]], casts: Sequence[Cast], corrections: Sequence[Correction]
) -> list[Cast]:
    """Those of one document, or of a whole series."""
    if not corrections:
        return list(casts)
    who = Who(character for cast in casts for character in cast.characters)
    characters = dict(who.by_id)
    for each in in_force(corrections, "pronouns"):
        if one := who(each.names[0]):
            characters[one.id] = replace(
                characters[one.id],
                pronouns=each.value,
                pronoun_confidence=each.confidence,
                pronoun_reason=each.reason,
            )
    dismissals = in_force(corrections, "dismiss")
    amended = []
    for (document, reading), cast in zip(books, casts):
        cast = _with_words(cast, document, reading.tokens, who, corrections)
        doubts = tuple(d for d in cast.doubts if not any(dismisses(each, d, who) for each in dismissals))
        own = tuple(characters[each.id] for each in cast.characters)
        amended.append(replace(cast, characters=own, doubts=doubts))
    return amended


def dismisses(correction: Correction, doubt: Doubt, who: Who) -> bool:
    if doubt.action != correction.value:
        return False
    if doubt.action == "merge":
        return set(map(who, doubt.names)) == set(map(who, correction.names))
    return set(map(parse_name, doubt.names)) == set(map(parse_name, correction.names))


def _with_words(
    cast: Cast, document: Document, tokens: Tokens, who: Who, corrections: Sequence[Correction]
) -> Cast:
    """With the speakers, addressees and mentions that were set."""
    quotes, references = list(cast.quotes), dict[int, Reference]()
    for each in in_force(corrections, "speaker", "speech", "addressee", "mention", document=document.id):
        if (ids := who.ids(each.names)) is None:
            continue
        ids = tuple(dict.fromkeys(ids))
        if each.action == "mention":
            if span := tokens_of(tokens, each):
                reference = _reference(tokens, span, ids, each)
                references[reference.head_token] = reference
        elif (number := quote_number(quotes, tokens, each.position)) is not None:
            quotes[number] = quote = _corrected_quote(quotes[number], ids, each)
            if each.action == "addressee":
                said = range(quote.start_token, quote.end_token)
                for token in (token for token in said if tokens.lower[token] in forms_of("you")):
                    you = Reference(token, token + 1, token, ids, "pronoun", each.confidence, _SPOKEN_TO)
                    if token not in references or references[token].reason == _SPOKEN_TO:
                        references[token] = you
    if references:
        spans = {(each.start_token, each.end_token) for each in references.values()}
        kept = [
            each
            for each in cast.references
            if each.head_token not in references and (each.start_token, each.end_token) not in spans
        ]
        kept += [each for each in references.values() if each.characters]
        cast = replace(cast, references=tuple(sorted(kept, key=lambda r: (r.start_token, -r.end_token))))
    wanted = {id_ for each in references.values() for id_ in each.characters}
    wanted.update(id_ for quote in quotes for id_ in (quote.speaker, *quote.addressees) if id_)
    from_other_books = wanted.difference(character.id for character in cast.characters)
    characters = cast.characters + tuple(who.by_id[id_] for id_ in sorted(from_other_books))
    return replace(cast, characters=characters, quotes=tuple(quotes))


def _corrected_quote(quote: Quote, ids: tuple[str, ...], correction: Correction) -> Quote:
    if correction.action == "addressee":
        return replace(quote, addressees=ids)
    if correction.action == "speech" and not ids:
        return quote
    return replace(
        quote, speaker=ids[0] if ids else None, reason=correction.reason, confidence=correction.confidence
    )


def _reference(tokens: Tokens, span: range, ids: tuple[str, ...], correction: Correction) -> Reference:
    outer = [token for token in span if tokens.heads[token] == token or tokens.heads[token] not in span]
    head = min(outer or span, key=lambda token: tokens.pos[token] not in ("PROPN", "NOUN", "PRON"))
    if tokens.lower[head] in PRONOUNS or tokens.lower[head] in PRONOUN_SETS["it"]:
        form = "pronoun"
    else:
        form = "name" if tokens.pos[head] == "PROPN" else "description"
    return Reference(span.start, span.stop, head, ids, form, correction.confidence, correction.reason)
