"""A labelled text as the cast sees it, with its labels moved onto rows, turns and entities."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from talegraph.cast.aliases.clustering import cluster_names
from talegraph.cast.discourse.book import Discourse, tabulate
from talegraph.cast.discourse.mentions import Kind
from talegraph.cast.discourse.people import STRANGER
from talegraph.cast.prose import index_prose
from talegraph.cast.resolved_names import ResolvedNames
from talegraph.english.folding import fold
from training.cast.corpora import NARRATOR, Labelled, Labels

People = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Example:
    corpus: str
    name: str
    fold: int
    discourse: Discourse
    meant: dict[int, People]  # by mention
    speakers: dict[int, People]  # by turn
    addressees: dict[int, People]
    identities: list[set[str]]  # of the named

    def who_is(self, entity: int) -> set[str] | None:
        """None for an unnamed entity whose first mention has no label."""
        if entity < len(self.identities):
            return self.identities[entity] if entity >= 0 else set()
        people = self.meant.get(entity - len(self.identities))
        return None if people is None else set(people)

    def right(self, candidates: list[int], people: People) -> list[bool]:
        """Someone's name is the right answer if it is offered, else their description, else a stranger."""
        known, count = [self.who_is(entity) for entity in candidates], len(self.identities)
        same = [bool(identity and identity.intersection(people)) for identity in known]
        named = [is_same and entity < count for is_same, entity in zip(same, candidates)]
        if any(same):
            return named if any(named) else same
        unlisted = self.corpus == "pdnc" and not people  # its lists leave out minor characters
        return [
            entity == STRANGER
            or (
                entity >= 0
                and (identity is None or (not identity and not people and (unlisted or entity >= count)))
            )
            for entity, identity in zip(candidates, known)
        ]


def make_example(text: Labelled) -> Example:
    (names,) = cluster_names([index_prose(*text.book)], ()).resolve()
    discourse, tokens, labels = tabulate(names), names.prose.tokens, text.labels
    mentions, turns = discourse.mentions, discourse.turns
    complete, meant = np.zeros(len(names.prose.document.text) + 1, bool), {}
    for start, end in labels.complete:
        complete[start:end] = True
    ends = {mention.head: int(tokens.end[mention.end - 1]) for mention, _ in names.namings}
    for row, (start, head) in enumerate(zip(tokens.start[mentions.start].tolist(), mentions.head.tolist())):
        end = ends.get(head, int(tokens.end[head]))
        span_end, people = labels.spans.get(start, (0, ()))
        if end in labels.mentions:
            meant[row] = labels.mentions[end]
        elif span_end > end and mentions.kind[row] <= Kind.DESCRIPTION:
            meant[row] = people
        elif complete[start] and not (
            text.corpus == "pdnc" and mentions.kind[row] in (Kind.DESCRIPTION, Kind.FIRST)
        ):
            meant[row] = ()
    speakers, addressees = {}, {}
    starts, stops = tokens.start[turns.start], tokens.end[turns.end - 1]
    for speech in labels.speeches:
        for turn in range(np.searchsorted(stops, speech.start, "right"), np.searchsorted(starts, speech.end)):
            speakers[turn] = (speech.speaker,) if speech.speaker else ()
            if speech.tagged and speech.speaker and turns.tag[turn] >= 0:
                meant.setdefault(int(turns.tag[turn]), speakers[turn])
            if speech.addressees is not None:
                addressees[turn] = speech.addressees
    identities = _identities(names, discourse, labels, meant, by_spelling=text.corpus in ("passages", "pdnc"))
    return Example(text.corpus, text.name, text.fold, discourse, meant, speakers, addressees, identities)


def _identities(
    names: ResolvedNames, discourse: Discourse, labels: Labels, meant: dict[int, People], *, by_spelling: bool
) -> list[set[str]]:
    """Who each named entity is. Each passage has its own people, so an entity is one of them in each."""
    votes: list[Counter[str]] = [Counter() for _ in range(discourse.people.count)]
    if not by_spelling:
        for row, people in meant.items():
            if discourse.mentions.person[row] >= 0:
                votes[discourse.mentions.person[row]].update(people)
        return [{person for person, _ in counts.most_common(1)} for counts in votes]
    bearers = defaultdict(list)
    for person, spellings in labels.names.items():
        for spelling in spellings:
            bearers[_plain(spelling)].append(person)
    for mention, entity in names.namings:
        votes[entity].update(bearers[_plain(mention.spelling)])
    for entity, count in Counter(discourse.writers.tolist()).most_common(1):
        if entity >= 0:
            votes[entity].update(bearers[_plain(NARRATOR)] * count)
    identities = []
    for counts in votes:
        best = {
            person.rstrip("abcdefghijklmnopqrstuvwxyz") if person[0].isdigit() else "": person
            for person, _ in reversed(counts.most_common())
        }
        identities.append(set(best.values()))
    return identities


def _plain(spelling: str) -> str:
    return fold(spelling).removeprefix("the ")
