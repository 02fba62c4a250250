"""Corrections that are laid over finished casts. Doing so twice changes nothing, so saved casts will do."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from talegraph.cast.characters import new_id
from talegraph.cast.corrections.who import Who, in_force, new_names, quote_number, tokens_of
from talegraph.cast.names.mentions import parse_name
from talegraph.english.folding import fold
from talegraph.english.people.pronouns import PRONOUN_SETS, PRONOUNS, forms_of
from talegraph.records.cast import Cast, Character, Correction, Doubt, Quote, Reference
from talegraph.records.document import Document
from talegraph.records.reading import Reading, Tokens

_SPOKEN_TO = "the corrected addressee"


def amend_casts(
    books: Sequence[tuple[Document, Reading]], casts: Sequence[Cast], corrections: Sequence[Correction]
) -> list[Cast]:
    """Those of one document, or of a whole series."""
    if not corrections:
        return list(casts)
    who = Who((character for cast in casts for character in cast.characters), corrections)
    characters = _named(who, corrections)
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
        amended.append(_recast(replace(cast, doubts=doubts), characters))
    return amended


def dismisses(correction: Correction, doubt: Doubt, who: Who) -> bool:
    if doubt.action != correction.value:
        return False
    if doubt.action == "merge":
        return set(map(who, doubt.names)) == set(map(who, correction.names))
    return set(map(parse_name, doubt.names)) == set(map(parse_name, correction.names))


def _named(who: Who, corrections: Sequence[Correction]) -> dict[str, Character]:
    """Everyone by their old id. A name that is another's too would take their place, so it is not given."""
    wanted = {one.id: name for alias, name in new_names(corrections) if (one := who(alias))}
    wanted = {
        id_: name
        for id_, name in wanted.items()
        if not is_anothers(name, who.by_id[id_], who, renamed=wanted)
    }
    wanted = dict({fold(name): (id_, name) for id_, name in reversed(wanted.items())}.values())
    characters, taken = dict(who.by_id), who.by_id.keys() - wanted.keys()
    for id_, name in sorted(wanted.items(), key=lambda pair: pair[1]):
        characters[id_] = replace(characters[id_], id=new_id(name, taken), name=name)
    return characters


def is_anothers(name: str, character: Character, who: Who, renamed: Mapping[str, str] = {}) -> bool:
    """Whether someone else goes by the name. Those who are `renamed` keep only their aliases."""
    return any(
        fold(name) in map(fold, other.aliases if other.id in renamed else (other.name, *other.aliases))
        for other in who.by_id.values()
        if other.id != character.id
    )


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


def _recast(cast: Cast, characters: Mapping[str, Character]) -> Cast:
    """With these characters in place of those whose ids they are kept under."""
    changed = [old for old in cast.characters if characters[old.id].name != old.name]
    cast = replace(cast, characters=tuple(characters[old.id] for old in cast.characters))
    if not changed:
        return cast
    ids = {old.id: characters[old.id].id for old in changed}
    names = {old.name: characters[old.id].name for old in changed}

    def now(old: Sequence[str]) -> tuple[str, ...]:
        return tuple(ids.get(id_, id_) for id_ in old)

    def reworded(doubt: Doubt) -> Doubt:
        if doubt.action == "merge":
            return replace(doubt, names=tuple(names.get(name, name) for name in doubt.names))
        old, colon, why = doubt.reason.removeprefix("taken for ").partition(":")
        return replace(doubt, reason=f"taken for {names[old]}{colon}{why}") if old in names else doubt

    return Cast(
        cast.characters,
        tuple(
            each if ids.keys().isdisjoint(each.characters) else replace(each, characters=now(each.characters))
            for each in cast.references
        ),
        tuple(
            replace(each, speaker=ids.get(each.speaker or "", each.speaker), addressees=now(each.addressees))
            for each in cast.quotes
        ),
        tuple(map(reworded, cast.doubts)),
    )
