"""The members of "they" and "we", where the text lists them."""

from typing import NamedTuple

from talegraph.cast.coreference.discourse import Referents
from talegraph.cast.prose import NARRATION
from talegraph.cast.resolved_names import NOBODY, ResolvedNames
from talegraph.english.people.nouns import PRONOUNS

_REACH = 3  # sentences
_MOST_TOKENS_BACK = 60
_OF_THINGS = ("verb.stative", "verb.change", "verb.weather")  # verbs whose subject need not be alive


class Group(NamedTuple):
    members: tuple[int, ...]
    confidence: float


def find_groups(stage: ResolvedNames, referents: Referents) -> dict[int, Group]:
    """The people behind each plural pronoun that can be traced to a list such as "Ralph and Imogen"."""
    prose, tokens = stage.prose, stage.prose.tokens
    groups: dict[int, Group] = {}
    for token in prose.tokens_among({word for word, pronoun in PRONOUNS.items() if pronoun.plural}):
        first_person = PRONOUNS[tokens.lower[token]].person == 1
        antecedent, share = (prose.links.get(token) or [(token, 0.0)])[0]
        if antecedent in groups:
            group = groups[antecedent]._replace(confidence=round(0.9 * groups[antecedent].confidence, 2))
        else:
            group = Group(_listed(stage, referents, antecedent), 0.8)
        others = share > 0.5 and (tokens.tags[antecedent] in ("NNS", "NNPS") or _is_they(stage, antecedent))
        if not group.members and not first_person and not others:
            group = _just_mentioned(stage, referents, token)
        speaker = prose.voice[token] == prose.voice[antecedent]
        if group.members and group.confidence > 0.3 and (speaker or not first_person):
            groups[token] = group
    return groups


def _is_they(stage: ResolvedNames, token: int) -> bool:
    return stage.prose.tokens.lower[token] in ("they", "them", "their")


def _listed(stage: ResolvedNames, referents: Referents, token: int) -> tuple[int, ...]:
    """The people of the list that the token is in, if there are several and "or" does not join them."""
    tokens = stage.prose.tokens
    while (
        tokens.deprels[token] == "conj"
        and token > tokens.heads[token]
        and tokens.heads[token] in referents.who
    ):
        token = tokens.heads[token]
    conjuncts = [child for child in tokens.children[token] if tokens.deprels[child] == "conj"]
    if not conjuncts:
        return ()
    conjuncts += [
        c for conjunct in conjuncts for c in tokens.children[conjunct] if tokens.deprels[c] == "conj"
    ]
    if any(
        tokens.lower[child] in ("or", "nor") for conjunct in conjuncts for child in tokens.children[conjunct]
    ):
        return ()
    people = dict.fromkeys(referents.who.get(member, NOBODY) for member in (token, *conjuncts))
    members = tuple(person for person in people if person > NOBODY)
    return members if len(members) > 1 else ()


def _just_mentioned(stage: ResolvedNames, referents: Referents, token: int) -> Group:
    """The nearest list of people, or else the only two people about, unless a plural noun is nearer."""
    tokens, voice = stage.prose.tokens, stage.prose.voice
    sentence = tokens.sentence_of[token]
    verb = tokens.supersenses[tokens.heads[token]]
    acts = tokens.deprels[token] == "nsubj" and verb.startswith("verb") and verb not in _OF_THINGS
    people: dict[int, None] = {}
    first = max(tokens.sentences[max(0, sentence - _REACH)][0], token - _MOST_TOKENS_BACK)
    for earlier in reversed(range(first, token)):
        if voice[earlier] != voice[token]:
            continue
        if tokens.tags[earlier] in ("NNS", "NNPS") and earlier not in referents.who:
            alive = tokens.supersenses[earlier] in ("noun.person", "noun.animal", "noun.group")
            if alive or (not acts and tokens.deprels[earlier] in ("nsubj", "obj")):
                return Group((), 0)
        if earlier in referents.who:
            if members := _listed(stage, referents, earlier):
                return Group(members, 0.75)
            if tokens.sentence_of[earlier] < sentence:
                people[referents.who[earlier]] = None
    plain = voice[token] == NARRATION and tokens.deprels[token] == "nsubj"
    return Group(tuple(reversed(people)) if plain and len(people) == 2 and min(people) > NOBODY else (), 0.5)
