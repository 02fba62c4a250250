"""The whole phrases that describe each character: what they are, how they look and what they are like."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from talegraph.english.grammar.function_words import ARTICLES, UNTELLING_ADJECTIVES
from talegraph.english.people import looks
from talegraph.english.people.nouns import VAGUE_NOUNS
from talegraph.english.verbs import syntax
from talegraph.english.wordnet.synsets import ancestors, senses
from talegraph.records.cast import SURE, Reference
from talegraph.records.events import ASSERTED, Event
from talegraph.story.lookup import Lookup

ROLE, LOOKS, QUALITY = "role", "looks", "quality"

_LONGEST = 14  # tokens; what follows the head of a longer phrase is left off
_HABIT = 3  # uses, after which an expression is part of someone's looks
_BEFORE = frozenset({"amod", "advmod", "compound", "nummod", "nmod:poss", "nmod:desc", "obl:unmarked", "det"})
_AFTER = frozenset({"nmod", "obl", "conj", "amod"})
_CLAUSES = frozenset({"acl", "acl:relcl", "advcl", "ccomp", "xcomp", "parataxis", "nsubj", "cop"})
_EMPTY = looks.NOT_DESCRIBING | UNTELLING_ADJECTIVES


class Phrase(NamedTuple):
    kind: str  # ROLE, LOOKS or QUALITY
    words: str
    head: str  # as it is written
    weight: int  # how many phrases agree with it; more for hair or eyes, and less for "girl" or "man"
    speaker: str | None  # inside a quotation: their id, or "" if that is not sure
    chapter: int | None
    start: int  # of its sentence
    end: int


Found = Iterator[tuple[str, str, int]]  # a kind, the words and their head


def phrases_by_character(lookup: Lookup) -> dict[str, list[Phrase]]:
    """Only sure references to one character count, and only what is asserted."""
    describer = _Describer(lookup)
    found: dict[str, list[tuple[str, str, int]]] = defaultdict(list)
    for reference in describer.sure.values():
        found[reference.characters[0]] += describer.phrases(reference)
    return {
        character: list(_weighed(lookup, [*dict.fromkeys(own)])) for character, own in found.items() if own
    }


def _weighed(lookup: Lookup, found: list[tuple[str, str, int]]) -> Iterator[Phrase]:
    """Phrases agree if they share a head and a modifier, as "red hair" and "glossy red hair" do."""
    tokens = lookup.tokens

    def claims(kind: str, head: int) -> list[tuple[str, str]]:
        modifiers = (tokens.lemmas[each] for each in tokens.children[head] if tokens.deprels[each] == "amod")
        alone = kind != LOOKS or tokens.lemmas[head] in looks.MARKS
        return [(tokens.lemmas[head], modifier) for modifier in (*modifiers, *[""] * alone)]

    uses = Counter(claim for kind, _, head in found for claim in claims(kind, head))
    for kind, words, head in found:
        weight = max((uses[claim] for claim in claims(kind, head)), default=1)
        if kind == LOOKS and weight < _HABIT and _passes(tokens.lemmas[head], words):
            continue
        weight += 2 * (tokens.lemmas[head] in looks.LASTING) - 2 * (tokens.lemmas[head] in VAGUE_NOUNS)
        quote = lookup.quote(head)
        speaker = None if quote is None else (quote.speaker or "") * (quote.confidence >= SURE)
        yield Phrase(kind, words, tokens.words[head], weight, speaker, *lookup.place(head))


def _passes(noun: str, words: str) -> bool:
    """ "Frightened eyes" do; "grey eyes", "freckles" and "a smart coat" do not."""
    is_physical = not looks.PHYSICAL.isdisjoint(re.split(r"\W+", words.lower()))
    return noun in looks.FEATURES and noun not in looks.MARKS and not is_physical


@cache
def _is_of_looks(noun: str) -> bool:
    above = (synset.name for sense in senses(noun, "noun")[:1] for synset in ancestors(sense.synset))
    return noun in looks.FEATURES or noun in looks.MARKS or not looks.KINDS_OF_LOOKS.isdisjoint(above)


class _Describer:
    def __init__(self, lookup: Lookup) -> None:
        self.lookup, self.tokens, cast = lookup, lookup.tokens, lookup.analysis.cast
        self.sure = {
            r.head_token: r for r in cast.references if len(r.characters) == 1 and r.confidence >= SURE
        }
        self.names = {character.id: character.name for character in cast.characters}

    def phrases(self, reference: Reference) -> Found:
        tokens, head = self.tokens, reference.head_token
        role, parent, who = tokens.deprels[head], tokens.heads[head], reference.characters[0]
        if role == "nsubj" and (event := self._asserted(parent)):
            yield from self._said_of(event, who)
        elif role == "nmod:poss" and self._is_looks(parent):
            yield from self._owned(parent)
        if reference.form == "description" and role not in ("vocative", "appos"):
            yield from self._role(head, who, needs_more=True)
        if reference.form == "name":
            if role == "appos":  # "my best friend, Ada"
                yield from self._role(parent, who)
            for child in tokens.children[head]:
                if tokens.deprels[child] in ("appos", "nmod:desc"):
                    yield from self._role(child, who)
                elif tokens.deprels[child] == "amod" and role != "vocative":
                    yield from self._quality(child)

    def _asserted(self, predicate: int) -> Event | None:
        event = self.lookup.clauses.get(predicate)
        return event if event and event.status == ASSERTED else None

    def _attributes(self, event: Event) -> list[int]:
        linked = event.arguments if event.verb in syntax.LINKING_A_NOUN else ()
        return [each.token for each in linked if each.role == "attribute" and not each.preposition]

    def _said_of(self, event: Event, who: str) -> Found:
        """ "Was a clever sailor", "was tall and thin", "had green braids"."""
        for token in self._attributes(event):
            yield from self._role(token, who)
            if self.tokens.deprels[token] != "conj" and not self._is_for_now(token):
                yield from self._quality(token)  # a conjunct is in the phrase of the first
        for role, token, preposition in event.arguments if event.verb in looks.WEARING else ():
            if role == "patient" and not preposition and self._is_looks(token):
                yield from self._looks(token, self._last(token))

    def _is_for_now(self, predicate: int) -> bool:
        """ "She was gay again", "when he came she was gay", "because she was gay"."""
        tokens = self.tokens
        return (
            any(
                tokens.lower[child] in looks.FOR_NOW or tokens.deprels[child] in ("advcl", "obl:unmarked")
                for child in tokens.children[predicate]
            )
            or tokens.deprels[predicate] == "advcl"
        )

    def _owned(self, noun: int) -> Found:
        """ "Her green braids", "her hair was red"."""
        tokens = self.tokens
        yield from self._looks(noun, noun)
        is_lasting = tokens.lemmas[noun] in looks.LASTING
        if is_lasting and tokens.deprels[noun] == "nsubj" and (event := self._asserted(tokens.heads[noun])):
            for token in self._attributes(event)[:1]:
                last = self._last(token)
                if any(self._quality(token)) and noun < token and last - noun < _LONGEST // 2:
                    yield LOOKS, self._text(self._first(noun, "nmod:poss"), last), noun

    def _looks(self, noun: int, last: int) -> Found:
        tokens = self.tokens
        modifiers = (child for child in tokens.children[noun] if child < noun)
        if tokens.lemmas[noun] in looks.MARKS or any(map(self._is_telling, modifiers)):
            yield LOOKS, self._text(self._first(noun, "nmod:poss"), last), noun

    def _role(self, noun: int, who: str, *, needs_more: bool = False) -> Found:
        """A word that fits anyone needs a modifier, and so does one that only refers: "the sailor"."""
        tokens = self.tokens
        if tokens.tags[noun] != "NN" or tokens.supersenses[noun] not in ("noun.person", "noun.animal"):
            return
        if self.lookup.named(noun) or (noun in self.sure and self.sure[noun].characters[0] != who):
            return
        first, last, owner = (
            self._first(noun, "nmod:poss"),
            self._last(noun),
            self.lookup.child(noun, "nmod:poss"),
        )
        modifiers = [child for child in tokens.children[noun] if first <= child <= last]
        says_more = last > noun or any(
            tokens.deprels[c] == "compound" or self._is_telling(c) for c in modifiers
        )
        is_vague = tokens.lemmas[noun] in VAGUE_NOUNS and owner is None
        is_another = (
            bool(after := tokens.pos[noun + 1 : last + 1]) and after[-1] == "PRON"
        )  # "a friend of his"
        is_another |= any(tokens.lower[child] in looks.CONTRASTING for child in modifiers)
        if is_another or any(self.lookup.named(token) == who for token in range(first, last + 1)):
            return
        if says_more or not (needs_more or is_vague):
            yield ROLE, self._whose(owner, who) + self._text(first, last), noun

    def _whose(self, owner: int | None, who: str) -> str:
        """A name stands for "my" or "her", since the phrase is read without its sentence."""
        if owner is None:
            return ""
        if owner in self.sure and (id_ := self.sure[owner].characters[0]) != who:
            return f"{self.names[id_]}'s "
        return "" if self.tokens.pos[owner] == "PRON" else f"{self._text(*self._extent(owner))} "

    def _quality(self, adjective: int) -> Found:
        """Not what passes: "too excited", "glad to go", "wild with joy"."""
        tokens, word = self.tokens, self.tokens.lower[adjective]
        first, last = self._first(adjective), self._last(adjective)
        words = range(first, last + 1)
        passes = (
            any(tokens.deprels[child] in ("ccomp", "xcomp") for child in tokens.children[adjective])
            or any(tokens.lower[token] in looks.PASSING for token in words)
            or (word.endswith(looks.PARTICIPLE_ENDING) and "-" not in self._text(first, adjective))
        )
        is_of_others = any(token in self.lookup.people or tokens.pos[token] == "PRON" for token in words)
        is_bare = first == last and word in looks.EPITHETS
        if (
            tokens.tags[adjective] == "JJ"
            and self._is_telling(adjective)
            and not (passes or is_of_others or is_bare)
        ):
            yield QUALITY, self._text(first, last), adjective

    def _is_telling(self, token: int) -> bool:
        """Of an adjective, or of a participle such as "freckled"; "trembling" soon passes."""
        tokens = self.tokens
        is_adjective = tokens.pos[token] == "ADJ" or (tokens.tags[token], tokens.deprels[token]) == (
            "VBN",
            "amod",
        )
        return is_adjective and tokens.lower[token] not in _EMPTY

    def _is_looks(self, token: int) -> bool:
        return self.tokens.pos[token] == "NOUN" and _is_of_looks(self.tokens.lemmas[token])

    def _has_clause(self, token: int) -> bool:
        return any(self.tokens.deprels[child] in _CLAUSES for child in self.tokens.children[token])

    def _extent(self, token: int) -> tuple[int, int]:
        """The first and last token of all that hangs from one, without clauses or punctuation at the ends."""
        tokens = self.tokens
        parts = [
            self._extent(child)
            for child in tokens.children[token]
            if tokens.deprels[child] not in _CLAUSES and tokens.deprels[child] != "punct"
            if tokens.deprels[child] != "conj" or not self._has_clause(child)
        ]
        return min([token, *(first for first, _ in parts)]), max([token, *(last for _, last in parts)])

    def _first(self, head: int, without: str = "") -> int:
        """Where the unbroken run of modifiers before a head begins. Articles belong to it, but not "that"."""
        tokens, first = self.tokens, head
        for child in reversed([child for child in tokens.children[head] if child < head]):
            role = tokens.deprels[child]
            if role == "punct":
                continue
            if (
                role not in _BEFORE
                or role == without
                or (role == "det" and tokens.lower[child] not in ARTICLES)
            ):
                break
            first = self._extent(child)[0]
        return first

    def _last(self, head: int) -> int:
        tokens, last = self.tokens, head
        for child in (
            child for child in tokens.children[head] if child > head and tokens.deprels[child] != "punct"
        ):
            role, end = tokens.deprels[child], self._extent(child)[1]
            is_joined = role != "conj" or tokens.pos[child] == tokens.pos[head] == "ADJ"
            is_joined &= tokens.pos[end] != "ADP" and (role != "obl" or tokens.pos[head] == "ADJ")
            if role not in _AFTER or not is_joined or self._has_clause(child) or end - head > _LONGEST:
                break
            last = end
        return last

    def _text(self, first: int, last: int) -> str:
        start, end = self.tokens.span(first, last + 1)
        text = " ".join(
            self.lookup.analysis.document.text[start:end].replace("_", "").replace("*", "").split()
        )
        return (
            text
            if self.tokens.pos[first] == "PROPN" or not self._opens(first)
            else text[:1].lower() + text[1:]
        )

    def _opens(self, token: int) -> bool:
        return not token or self.tokens.pos[token - 1] == "PUNCT"
