"""Who is about when the text speaks of someone's sister, whoever the cast took her for.

Someone who is often named nearby may be the sister. Someone who says it, or to whom it is said, is not.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from talegraph.english.people.nouns import genders_clash
from talegraph.english.people.roles import ROLES
from talegraph.story.lookup import Lookup
from talegraph.story.ties.evidence.claims import Claim

STANCES = "nearby", "in the sentence", "in the talk"
_REACH = 2  # sentences on each side

Bystanders = dict[tuple[str, str, str, str], float]  # by stance, source, target and kind


def find_bystanders(lookup: Lookup, claims: Sequence[Claim], genders: Mapping[str, str]) -> Bystanders:
    """Those who are nearby share one occasion among them."""
    named: dict[int, list[str]] = defaultdict(list)
    cast = lookup.columns
    for token, who in zip(cast.head[cast.by_name].tolist(), cast.who[cast.by_name].tolist()):
        named[lookup.tokens.sentence_of[token]].append(cast.ids[who])
    found: Bystanders = defaultdict(float)
    for token, owner, word, basis in dict.fromkeys((c.token, c.target, c.role, c.basis) for c in claims):
        role = ROLES[word]
        for stance, people in _around(lookup, named, token, is_bare=basis == "reference"):
            fitting = [
                p for p in sorted(people - {owner}) if not genders_clash(role.gender, genders.get(p, ""))
            ]
            for person in fitting:
                found[stance, person, owner, role.tie] += 1 / len(fitting) if stance == "nearby" else 1
    return dict(found)


def _around(
    lookup: Lookup, named: Mapping[int, list[str]], token: int, *, is_bare: bool
) -> Iterator[tuple[str, set[str]]]:
    """`is_bare` if the sentence does not itself say who is meant."""
    here = lookup.tokens.sentence_of[token]
    yield "nearby", {id_ for near in range(here - _REACH, here + _REACH + 1) for id_ in named.get(near, ())}
    if is_bare:
        yield "in the sentence", set(named.get(here, ()))
        if (quote := lookup.quote(token)) and quote.speaker:
            yield "in the talk", {quote.speaker, *quote.addressees}
