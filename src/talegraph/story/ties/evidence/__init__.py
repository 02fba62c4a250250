"""All that one document holds for deciding ties, and the pairs that are worth judging."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from talegraph.english.people.nouns import genders_clash
from talegraph.english.people.roles import ROLES
from talegraph.records.cast import Character
from talegraph.story.interactions import Interactions, Pair, pair_of
from talegraph.story.lookup import Lookup
from talegraph.story.ties.evidence.bystanders import Bystanders, find_bystanders
from talegraph.story.ties.evidence.claims import Claim, find_claims
from talegraph.story.ties.evidence.cues import Cues, find_cues
from talegraph.story.ties.evidence.surnames import Naming, naming_of
from talegraph.story.ties.evidence.vocabulary import Sums, sum_words

_LEADS = 20  # every pair of the most mentioned is judged, since a tie may follow from others
_LEAST_CONTACT = 3  # for any other pair, unless a claim or a surname joins them
_LARGEST_FAMILY = 30  # more bearers of one surname than this are not compared


@dataclass(frozen=True, eq=False)
class Evidence:
    book: Interactions
    lookup: Lookup
    namings: dict[str, Naming]
    claims: tuple[Claim, ...]
    cues: Cues
    bystanders: Bystanders
    words: dict[str, Sums]  # by channel
    length: int  # in tokens


def gather_evidence(book: Interactions, lookup: Lookup) -> Evidence:
    genders = {character.id: character.pronouns for character in book.characters}
    namings = {character.id: naming_of(character) for character in book.characters}
    claims = tuple(_fitted_to_gender(claim, genders) for claim in find_claims(lookup))
    bystanders, cues = find_bystanders(lookup, claims, genders), find_cues(lookup, namings)
    words = sum_words(lookup, cues)
    return Evidence(book, lookup, namings, claims, cues, bystanders, words, len(lookup.tokens))


def _fitted_to_gender(claim: Claim, genders: Mapping[str, str]) -> Claim:
    """A man is nobody's sister, but the text has still spoken of one."""
    is_wrong = genders_clash(ROLES[claim.role].gender, genders.get(claim.source, ""))
    return claim._replace(source="") if is_wrong else claim


def candidate_pairs(books: Sequence[Evidence], cast: Mapping[str, Character]) -> list[Pair]:
    """`cast` has the most mentioned first."""
    contacts: Counter[Pair] = Counter()
    pairs = {pair_of(*leads) for leads in combinations(list(cast)[:_LEADS], 2)}
    families = defaultdict(set)
    for each in books:
        for contact in each.book.meetings + each.book.speeches:
            contacts[pair_of(contact.source, contact.target)] += contact.times
        contacts.update(pair_of(relation.source, relation.target) for relation in each.book.relations)
        pairs.update(pair_of(claim.source, claim.target) for claim in each.claims)
        pairs.update(pair_of(event.source, event.target or "") for event in each.lookup.analysis.plot)
        for person, naming in each.namings.items():
            for surname in naming.surnames:
                families[surname].add(person)
    pairs.update(pair for pair, times in contacts.items() if times >= _LEAST_CONTACT)
    for family in families.values():
        if len(family) <= _LARGEST_FAMILY:
            pairs.update(combinations(sorted(family), 2))
    return sorted(pair for pair in pairs if pair[0] != pair[1] and pair[0] in cast and pair[1] in cast)
