"""What the whole book says for and against two names being one person."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt

from talegraph.cast.aliases.statements import introduces_self, stated_aliases
from talegraph.cast.names.mentions import Name, NameMention, by_token
from talegraph.cast.names.usage import NARRATOR
from talegraph.cast.prose import NARRATION, Prose
from talegraph.cast.quotations.tags import subject_of
from talegraph.records.reading import Tokens

_NEAR = 120  # tokens
_MOST_NEIGHBOURS = 12  # names
_LEAST_BELIEF = 0.2  # in a link of the reader's
_ARGUMENTS = frozenset("nsubj nsubj:pass obj iobj obl obl:agent".split())
_WEDDING_WORDS = frozenset(
    "marry married marries marrying marriage wedding wedded bride wife husband".split()
)


@dataclass(slots=True)
class Tally:
    """Counts for one pair of names."""

    near: float = 0  # one follows the other closely
    linked: float = 0  # and the reader takes them for one person
    together: float = 0  # one voice uses both in one sentence
    opposed: float = 0  # "A and B", "A saw B", or A speaks of B or to B
    answered: float = 0  # someone is addressed as A and answers as B
    stated: float = 0  # "A, whom everyone called B"
    wedded: float = 0  # a sentence about a marriage names both

    def add(self, other: "Tally") -> None:
        for field in self.__slots__:
            setattr(self, field, getattr(self, field) + getattr(other, field))

    @property
    def weight(self) -> float:
        """Roughly the log odds of one person. Repeats are not independent, so they are damped."""
        damping = sqrt(1 + self.near / 30)
        exclusive = min(3.5, (0.12 * self.near - 1.2 * self.together - 2.5 * self.opposed) / damping)
        return exclusive + 0.6 * self.answered / damping + min(self.linked, 1.5) + 6 * min(self.stated, 1)


class Evidence:
    """A Tally for each pair of names that ever meet."""

    def __init__(self) -> None:
        self.pairs: dict[Name, dict[Name, Tally]] = defaultdict(dict)

    def of(self, one: Name, other: Name) -> Tally:
        tally = self.pairs[one].get(other)
        if tally is None:
            tally = self.pairs[one][other] = self.pairs[other][one] = Tally()
        return tally

    def between(self, some: Iterable[Name], others: Sequence[Name]) -> Tally:
        total = Tally()
        for name in some:
            for other in others:
                if other != name and (tally := self.pairs[name].get(other)):
                    total.add(tally)
        return total


def gather_evidence(books: Iterable[tuple[Prose, Sequence[NameMention]]]) -> Evidence:
    evidence = Evidence()
    for prose, namings in books:
        names = {token: naming.name for token, naming in by_token(namings).items()}
        _count_neighbours(evidence, prose, namings)
        _count_links(evidence, prose, names)
        _count_weddings(evidence, prose, names)
        _count_spouses(evidence, prose, names)
        _count_dialogue(evidence, prose, namings, names)
    return evidence


def _count_neighbours(evidence: Evidence, prose: Prose, namings: Sequence[NameMention]) -> None:
    tokens, voice, sentence_of = prose.tokens, prose.voice, prose.tokens.sentence_of
    weddings = {sentence_of[token] for token in prose.tokens_among(_WEDDING_WORDS)}
    stated = set(stated_aliases(prose, namings))
    for bearer, naming in sorted(stated):
        evidence.of(bearer.name, naming.name).stated += 1
    for index, naming in enumerate(namings):
        seen = {naming.name}
        for earlier in reversed(namings[max(0, index - _MOST_NEIGHBOURS) : index]):
            if naming.start - earlier.end > _NEAR:
                break
            if earlier.name in seen:
                continue
            seen.add(earlier.name)
            tally = evidence.of(naming.name, earlier.name)
            tally.near += 1
            first, second = earlier.head, naming.head
            if sentence_of[first] != sentence_of[second] or voice[first] != voice[second]:
                continue
            tally.wedded += sentence_of[second] in weddings
            if (earlier, naming) in stated:
                continue
            if _are_opposed(tokens, first, second):
                tally.opposed += 1
            else:
                tally.together += 1


def _are_opposed(tokens: Tokens, first: int, second: int) -> bool:
    heads, deprels = tokens.heads, tokens.deprels
    if deprels[second] == "conj":
        return heads[second] == first or (deprels[first] == "conj" and heads[first] == heads[second])
    return heads[first] == heads[second] and deprels[first] in _ARGUMENTS and deprels[second] in _ARGUMENTS


def _count_links(evidence: Evidence, prose: Prose, names: Mapping[int, Name]) -> None:
    """Credit the reader's links, which reach a name directly or through one pronoun or noun.

    It links any two names that share a word, so those links say nothing that the names do not.
    """
    links = prose.links
    for token, name in names.items():
        beliefs: dict[Name, float] = {}
        for antecedent, belief in links.get(token, ()):
            if antecedent not in names and links.get(antecedent):
                antecedent, share = links[antecedent][0]
                belief *= share
            other = names.get(antecedent, name)
            unlike = other != name and set(other.parts).isdisjoint(name.parts)
            if unlike and belief > beliefs.get(other, _LEAST_BELIEF):
                beliefs[other] = belief
        for other, belief in beliefs.items():
            evidence.of(name, other).linked += belief


def _count_weddings(evidence: Evidence, prose: Prose, names: Mapping[int, Name]) -> None:
    """ "She married Mr. Vane" counts double, and reaches a name through its pronouns."""
    tokens = prose.tokens
    for verb in prose.tokens_among({"married", "marries", "wedded"}):
        partners = [c for c in tokens.children[verb] if c > verb and tokens.deprels[c] in ("obj", "obl")]
        couple = [_name_behind(prose, names, token) for token in (subject_of(tokens, verb), *partners[:1])]
        if len(couple) == 2 and couple[0] and couple[1] and couple[0] != couple[1]:
            evidence.of(couple[0], couple[1]).wedded += 2


def _count_spouses(evidence: Evidence, prose: Prose, names: Mapping[int, Name]) -> None:
    """When Mr. Holloway has "his wife Susan", Susan is Mrs. Holloway."""
    tokens = prose.tokens
    for noun in prose.tokens_among({"wife", "husband"}):
        roles = {tokens.deprels[child]: child for child in tokens.children[noun]}
        owner = _name_behind(prose, names, roles.get("nmod:poss"))
        spouse = names.get(noun + 1) or names.get(roles.get("appos", -1))
        title, other = ("mrs", "mr") if tokens.lower[noun] == "wife" else ("mr", "mrs")
        has_surname = owner is not None and bool(owner.parts) and (owner.title == other or owner.parts[1:])
        if owner and has_surname and spouse and not spouse.title:
            evidence.of(spouse, Name(title, owner.parts[-1:])).stated += 1


def _name_behind(prose: Prose, names: Mapping[int, Name], token: int | None) -> Name | None:
    for _ in range(4):
        if token is None or token in names or not prose.links.get(token):
            break
        token = prose.links[token][0][0]
    return None if token is None else names.get(token)


def _count_dialogue(
    evidence: Evidence, prose: Prose, namings: Sequence[NameMention], names: Mapping[int, Name]
) -> None:
    """Neighbouring speakers are two people, and so are a speaker and whoever they name."""
    paragraph_of = prose.tokens.paragraph_of
    speakers = dict(_tagged_paragraphs(prose, names))
    for paragraph, speaker in speakers.items():
        if speakers.get(paragraph + 1, speaker) != speaker:
            evidence.of(speaker, speakers[paragraph + 1]).opposed += 1
    speakers = _alternating(prose, speakers)
    for naming in namings:
        if prose.voice[naming.head] == NARRATION:
            if introduces_self(prose.tokens, naming):
                evidence.of(NARRATOR, naming.name).stated += 1
            continue
        paragraph = paragraph_of[naming.head]
        if (speaker := speakers.get(paragraph, naming.name)) != naming.name:
            if introduces_self(prose.tokens, naming):
                evidence.of(speaker, naming.name).stated += 0.75
            else:
                evidence.of(speaker, naming.name).opposed += 1 if naming.vocative else 0.5
        if naming.vocative:
            for neighbour in (paragraph - 1, paragraph + 1):
                if speakers.get(neighbour, speaker) not in (speaker, naming.name):
                    evidence.of(speakers[neighbour], naming.name).answered += 1


def _alternating(prose: Prose, tagged: Mapping[int, Name]) -> dict[int, Name]:
    """Carry each tagged speaker two paragraphs on, through a run of speeches without tags."""
    paragraph_of = prose.tokens.paragraph_of
    spoken = dict.fromkeys(paragraph_of[utterance.start] for utterance in prose.utterances)
    claimed = {paragraph_of[u.start] for u in prose.utterances if u.tag is not None or u.continues}
    speakers = dict(tagged)
    for paragraph in spoken:
        if paragraph not in claimed and paragraph - 1 in spoken and paragraph - 2 in tagged:
            speakers[paragraph] = tagged[paragraph - 2]
    return speakers


def _tagged_paragraphs(prose: Prose, names: Mapping[int, Name]) -> Iterator[tuple[int, Name]]:
    for utterance in prose.utterances:
        if utterance.tag is not None:
            name = NARRATOR if prose.tokens.lower[utterance.tag] == "i" else names.get(utterance.tag)
            if name:
                yield prose.tokens.paragraph_of[utterance.start], name
