"""The parts of a phrase: the verb, and the words that make an idiom with it."""

from talegraph.english.grammar import adverbs, prepositions
from talegraph.english.grammar.function_words import COUNTING_ONE, GOOD_WISHES, with_article
from talegraph.english.verbs import meanings
from talegraph.english.wordnet.synsets import is_lemma
from talegraph.events.kinds import adverb_role, preposition_of
from talegraph.records.events import Event
from talegraph.records.reading import Tokens

_ABSTRACT = frozenset(
    f"noun.{kind}" for kind in "act communication feeling event cognition state attribute relation".split()
)
_GOODS = frozenset({"", "noun.artifact", "noun.plant", "noun.food", "noun.substance", "noun.possession"})
_NEAR = 3  # tokens from the verb to an adverb that belongs to it


def join(*words: str) -> str:
    return " ".join(filter(None, words))


def verb_of(tokens: Tokens, event: Event) -> str:
    """With its particle, or an adverb that serves as one: "bring up", "run away"."""
    if event.particle:
        return join(event.verb, event.particle)
    for child in tokens.children[event.token]:
        is_near = event.token < child <= event.token + _NEAR and tokens.deprels[child] == "advmod"
        if is_near and tokens.lower[child] in adverbs.OF_DIRECTION and event.verb not in meanings.NOTICING:
            return join(event.verb, tokens.lower[child])
    return event.verb


def adjective_of(tokens: Tokens, token: int | None) -> str:
    return tokens.lower[token] if token is not None and tokens.tags[token].startswith("JJ") else ""


def caused_deed(tokens: Tokens, verb: int) -> str:
    """What somebody is made to do: "laugh", "sit down" or "drink something"."""
    below = {tokens.deprels[child]: tokens.lower[child] for child in tokens.children[verb]}
    if tokens.pos[verb] != "VERB" or "mark" in below or "xcomp" in below:
        return ""
    has_object = "obj" in below or "ccomp" in below
    return join(tokens.lower[verb], below.get("compound:prt", ""), "something" if has_object else "")


def noun_phrase(tokens: Tokens, noun: int) -> str:
    """The noun with the kind of determiner that it has: "a visit", "one's eyes"."""
    word = tokens.lower[noun]
    if word in GOOD_WISHES and tokens.lower[noun - 1] in ("good", "-"):
        return f"good {word}"
    if any(tokens.deprels[child] == "nmod:poss" for child in tokens.children[noun]):
        return f"one's {word}"
    if any(tokens.lower[child] in COUNTING_ONE for child in tokens.children[noun]):
        return with_article(word)
    return f"the {word}" if tokens.lower[noun - 1] == "the" else word


def is_part_of_verb(tokens: Tokens, event: Event, noun: int) -> bool:
    """Whether the verb would mean something else without this object: "keep an eye", "take it out"."""
    if tokens.pos[noun] != "NOUN":
        return tokens.lower[noun] == "it" and bool(event.particle) and event.verb in meanings.IDIOMATIC
    if noun == event.token + 1 and is_lemma(f"{event.verb}_{tokens.lower[noun]}", "verb"):
        return True
    supersense = tokens.supersenses[noun]
    is_bare = noun == event.token + 1 and supersense not in _GOODS  # "made friends", but not "made tea"
    is_figurative = supersense in _ABSTRACT or is_bare or tokens.lower[noun] in GOOD_WISHES | {"way"}
    return supersense == "noun.body" or (event.verb in meanings.IDIOMATIC and is_figurative)


def idiom_between(tokens: Tokens, event: Event, target: int) -> str:
    """What stands between the verb and the target's preposition in "fell in love with" or "got even with"."""
    start = event.token + 1
    end = min(tokens.children[target], default=target)
    between = [token for token in range(start, end) if not tokens.lower[token].endswith("ly")]
    if len(between) == 2 and _is_bare_phrase(tokens, *between):
        return join(*(tokens.lower[token] for token in between))
    if len(between) == 1 and event.verb in meanings.IDIOMATIC | meanings.NEEDING_DIRECTION:
        word, pos = tokens.lower[between[0]], tokens.pos[between[0]]
        is_free = adverb_role(word) or word in prepositions.NEARNESS or word in verb_of(tokens, event).split()
        return word if (pos in ("ADJ", "ADV") or word == "it") and not is_free else ""
    return ""


def idiom_after(tokens: Tokens, event: Event, target: int) -> str:
    """What follows the object in "put her to bed" or "took her into his confidence"."""
    if event.verb not in meanings.IDIOMATIC or event.particle:
        return ""
    for _, noun, preposition in event.arguments:
        if (preposition, tokens.lower[noun], noun) == ("to", "it", target + 2):
            return "to it"
        if not preposition or not target < noun <= target + 4 or tokens.pos[noun] != "NOUN":
            continue
        is_own = tokens.tags[noun - 1] == "PRP$" and tokens.supersenses[noun] in _ABSTRACT
        if is_own or _is_bare_phrase(tokens, noun - 1, noun) or tokens.supersenses[noun] == "noun.body":
            return join(preposition_of(tokens, noun), noun_phrase(tokens, noun))
        if (event.verb, preposition, tokens.supersenses[noun]) == ("take", "for", "noun.person"):
            return "for someone else"
    return ""


def _is_bare_phrase(tokens: Tokens, preposition: int, noun: int) -> bool:
    is_abstract = tokens.supersenses[noun] not in ("noun.time", "noun.location", "noun.food", "noun.group")
    return tokens.pos[preposition] == "ADP" and tokens.pos[noun] == "NOUN" and is_abstract
