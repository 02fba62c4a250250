"""Where in the book each character is mentioned, speaks and acts, and with whom."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, compress, permutations
from math import exp
from operator import attrgetter

import numpy as np

from talegraph.english.people.naming import SPOUSES
from talegraph.english.people.nouns import KIN
from talegraph.english.people.titles import TITLES
from talegraph.english.story.plot_themes import PITYING, THEMES
from talegraph.records.events import ASSERTED
from talegraph.story.columns import WordLists
from talegraph.story.groundwork import Groundwork
from talegraph.story.lookup import Lookup

Pair = tuple[str, str]
EARLIER = "mentioned earlier"
_REACH = 120  # tokens within which a party that goes unsaid is looked for
_LAST_SCENE = 600  # tokens around someone's exit
_RUNNER_UP = 0.15  # the least share of a word's antecedents that makes someone a candidate
_THEMES = WordLists(THEMES)


def find_themes(text: Groundwork) -> dict[str, np.ndarray]:
    return _THEMES.find(text.tokens)


class Presence:
    """Positions are tokens, and every list of them is sorted."""

    def __init__(self, lookup: Lookup) -> None:
        self.lookup, cast = lookup, lookup.analysis.cast
        self.length = len(lookup.tokens)
        self.pronouns = {character.id: character.pronouns for character in cast.characters}
        self.mentions: dict[str, list[int]] = defaultdict(list)
        self.names: dict[str, list[int]] = defaultdict(list)
        self.as_maiden: dict[str, list[int]] = defaultdict(list)  # called "Miss"
        self.wives: dict[str, list[tuple[int, str]]] = defaultdict(list)  # by surname: who is "Mrs." it
        self.surnames: dict[str, Counter[str]] = defaultdict(Counter)  # from titled or full names
        self.name_ends: dict[int, int] = {}  # the last token of a name that has several, by its first
        self.spellings: dict[str, Counter[str]] = defaultdict(Counter)
        self.spelt: dict[int, str] = {}  # each name, by its first token
        self.pitied: dict[str, list[int]] = defaultdict(list)  # "poor Ada", "the late Ben"
        self._relatives: dict[Pair, Counter[str]] = defaultdict(Counter)  # by owner and relation
        self.narrators = {character.id for character in cast.characters if character.narrator}
        self.only_relatives = {each.id for each in cast.characters if each.name.split()[-1].lower() in KIN}
        self.kin: Counter[Pair] = Counter()
        self.lineal: Counter[Pair] = Counter()  # called parent or child
        self.spouses: dict[Pair, list[int]] = defaultdict(list)
        columns = lookup.columns
        rows = np.flatnonzero(columns.together == 1)
        rows = rows[columns.head[rows].argsort(kind="stable")]
        self._places = columns.head[rows].tolist()  # of the references to one character, and who is meant
        self._meant = np.array(columns.ids, object)[columns.who[rows]].tolist()
        self.as_two: dict[Pair, list[int]] = defaultdict(list)  # "they" or "we", for these two alone
        self._read_references()
        self.most_mentions = max(map(len, self.mentions.values()), default=1)

        self.speeches: dict[str, list[int]] = defaultdict(list)
        self.talks: dict[Pair, list[int]] = defaultdict(list)
        self.quoted = columns.quoted
        self._read_quotes()
        self.deeds = self._deeds()
        self.on_stage: dict[str, list[int]] = defaultdict(
            list, {id_: sorted(self.speeches[id_] + self.deeds[id_]) for id_ in self.pronouns}
        )
        # Where each leaves the story. A few stray speeches are misattributed.
        self.exits = {id_: seen[len(seen) * 19 // 20] for id_, seen in self.on_stage.items() if seen}
        self._leavers = np.array(list(self.exits), object), np.array(list(self.exits.values()))
        self._theme_arrays = lookup.groundwork.once(find_themes)
        self.themes = {theme: found.tolist() for theme, found in self._theme_arrays.items()}

        self.together: dict[str, Counter[str]] = defaultdict(Counter)  # sentences that mention both
        self.romance: dict[str, Counter[str]] = defaultdict(Counter)  # those of them that speak of love
        self.sharing: dict[Pair, list[int]] = defaultdict(list)  # where those sentences start
        self._read_sentences()
        self._partners: dict[str, list[str]] = {}
        self._antecedents: dict[int, dict[str, float]] = {}
        self._mention_heads = heads = lookup.analysis.reading.mentions.head_token
        self._mention_at = np.full(self.length, -1, np.int32)
        self._mention_at[heads] = np.arange(len(heads))
        people = heads[lookup.tokens.with_supersense("noun.person")[heads]].tolist()
        # People outside the cast, who may be the owners of its pronouns.
        self.strangers = np.sort([head for head in people if head not in lookup.people])
        self.names_by_sex: dict[str, list[int]] = defaultdict(list)
        for id_, pronouns in self.pronouns.items():
            self.names_by_sex[pronouns] += self.names[id_]
        for starts in self.names_by_sex.values():
            starts.sort()
        self._men: dict[str, list[str]] = defaultdict(list)
        for id_, pronouns in self.pronouns.items():
            if pronouns == "he":
                self._men[self.surname(id_)].append(id_)

    def _read_references(self) -> None:
        lookup, tokens = self.lookup, self.lookup.tokens
        for token, character in zip(self._places, self._meant):
            self.mentions[character].append(token)
        for reference in lookup.analysis.cast.references:
            if len(reference.characters) == 2:
                one, other = reference.characters
                self.as_two[one, other].append(reference.head_token)
                self.as_two[other, one].append(reference.head_token)
            if reference.form == "pronoun" or len(reference.characters) != 1:
                continue
            token, (character,) = reference.head_token, reference.characters
            if reference.form == "name":
                self._read_name(character, reference.start_token, reference.end_token)
            elif (noun := tokens.lemmas[token]) in KIN and (owner := lookup.owner(token)):
                self._relatives[owner, KIN[noun].relation][character] += 1
                for pair in (owner, character), (character, owner):
                    if noun in SPOUSES:
                        self.spouses[pair].append(token)
                    elif KIN[noun].tie not in ("cousin", "spouse", "betrothed"):
                        self.kin[pair] += 1
                        self.lineal[pair] += KIN[noun].tie in ("parent", "child")

    def _read_name(self, character: str, start: int, end: int) -> None:
        lower = self.lookup.tokens.lower
        self.names[character].append(start)
        self.spelt[start] = " ".join(lower[start:end])
        self.spellings[character][self.spelt[start]] += 1
        if lower[start] in PITYING or lower[start - 1] in PITYING:
            self.pitied[character].append(start)
        if end - start > 1:
            self.name_ends[start] = end - 1
            self.surnames[character][lower[end - 1]] += 1
            title = TITLES.get(lower[start].rstrip("."))
            if title and title.gender == "she" and title.kind == "courtesy":
                if title.name == "miss":
                    self.as_maiden[character].append(start)
                else:
                    self.wives[lower[end - 1]].append((start, character))

    def _read_quotes(self) -> None:
        for quote in self.lookup.analysis.cast.quotes:
            if quote.speaker:
                self.speeches[quote.speaker].append(quote.start_token)
                for addressee in quote.addressees:
                    self.talks[quote.speaker, addressee].append(quote.start_token)
                    self.talks[addressee, quote.speaker].append(quote.start_token)

    def _deeds(self) -> dict[str, list[int]]:
        """Where the narration has someone, by name, do something then and there."""
        tokens, clauses = self.lookup.tokens, self.lookup.clauses
        ids = [id_ for id_, starts in self.names.items() for _ in starts]
        starts, is_subject = np.fromiter(chain(*self.names.values()), int), tokens.with_deprel("nsubj")
        subjects = np.where(is_subject[starts], starts, tokens.head[starts])
        verbs = tokens.head[subjects]
        acts = is_subject[subjects] & tokens.with_tag("VBD", "VBZ")[verbs] & (tokens.realis[verbs] > 127)
        deeds: dict[str, list[int]] = defaultdict(list)
        for id_, start, verb in compress(
            zip(ids, starts.tolist(), verbs.tolist()), acts & ~self.quoted[starts]
        ):
            if verb in clauses and clauses[verb].status == ASSERTED:
                deeds[id_].append(start)
        return deeds

    def _read_sentences(self) -> None:
        sentences, sentence_of = self.lookup.tokens.sentences, self.lookup.tokens.sentence_of
        loving = {sentence_of[t] for t in self.themes["romance"] + self.themes["courtship"]}
        people = defaultdict(list)
        for token, character in zip(self._places, self._meant):
            people[sentence_of[token]].append(character)
        for sentence, characters in people.items():
            for one, other in permutations(dict.fromkeys(characters), 2) if len(characters) > 1 else ():
                self.sharing[one, other].append(sentences[sentence][0])
                if sentence in loving:
                    self.romance[one][other] += 1
        for (one, other), shared in self.sharing.items():
            self.together[one][other] = len(shared)

    def around(self, token: int) -> list[tuple[str, str]]:
        """The likeliest characters to be meant at a token, each after the reason."""
        index, first = bisect_left(self._places, token), bisect_right(self._places, token - _REACH)
        recent = dict.fromkeys(reversed(self._meant[max(first, index - 16) : index]))
        found = dict(zip(recent, ("last mentioned", "mentioned before", EARLIER, EARLIER, EARLIER)))
        if quote := self.lookup.quote(token):
            found |= dict.fromkeys(quote.addressees[:1], "addressee")
            found |= {quote.speaker: "speaker"} if quote.speaker else {}
        for place, character in zip(self._places[index : index + 2], self._meant[index : index + 2]):
            if place - token < _REACH / 6:
                found.setdefault(character, "mentioned next")
        return [(how, character) for character, how in found.items()]

    def antecedents(self, token: int) -> dict[str, float]:
        """How the reader's links from a word are shared among the characters, whatever the cast decided."""
        if token not in self._antecedents:
            shares: dict[str, float] = defaultdict(float)
            if (mention := self._mention_at.item(token)) >= 0:
                mentions = self.lookup.analysis.reading.mentions
                links = zip(
                    mentions.antecedents[mention].tolist(), mentions.antecedent_odds[mention].tolist()
                )
                weights = {self._mention_heads.item(row): exp(odds) for row, odds in links if row >= 0}
                total = 1 + sum(weights.values())
                for head, weight in weights.items():
                    for character in self.lookup.people.get(head, ()):
                        shares[character] += weight / total
            self._antecedents[token] = dict(shares)
        return self._antecedents[token]

    def runners_up(self, token: int) -> list[str]:
        return [character for character, share in self.antecedents(token).items() if share >= _RUNNER_UP]

    def relatives(self, token: int) -> list[str]:
        """Who "her mother" most often is elsewhere."""
        kin, owner = KIN.get(self.lookup.tokens.lemmas[token]), self.lookup.owner(token)
        return (
            [id_ for id_, _ in self._relatives[owner, kin.relation].most_common(1)] if kin and owner else []
        )

    def leaving(self, token: int) -> list[str]:
        """The two most mentioned of those who leave the story around a token."""
        ids, places = self._leavers
        return ids[abs(places - token) < _LAST_SCENE][:2].tolist()

    def near_theme(self, positions: Sequence[int], theme: str, reach: int) -> np.ndarray:
        """Those of the positions that have a word of the theme within so many tokens."""
        places, words = np.array(positions, int), self._theme_arrays[theme]
        return (
            places[words.searchsorted(places + reach) > words.searchsorted(places - reach)]
            if positions
            else places
        )

    def men_named(self, surname: str) -> list[str]:
        """The three most mentioned."""
        return self._men[surname][:3]

    def is_answered_no(self, token: int) -> bool:
        """Whether the next quotation by another speaker opens with a denial."""
        quotes = self.lookup.analysis.cast.quotes
        index = bisect_right(quotes, token, key=attrgetter("start_token"))
        for reply in quotes[index : index + 3]:
            if reply.speaker != quotes[index - 1].speaker:
                opening = self.lookup.tokens.lemmas[
                    reply.start_token : min(reply.end_token, reply.start_token + 12)
                ]
                return not THEMES["denial"].isdisjoint(opening)
        return False

    def partners(self, character: str) -> list[str]:
        """With whom a character is most often named in talk of love, kin aside: the first of all, and the
        first two with other pronouns."""
        if character not in self._partners:
            loved = self.romance[character].most_common(8)
            dearest = [other for other, _ in loved if not self.are_kin(character, other)]
            unlike = [other for other in dearest if self.pronouns.get(other) != self.pronouns.get(character)]
            self._partners[character] = list(dict.fromkeys(dearest[:1] + unlike[:2]))
        return self._partners[character]

    def are_kin(self, one: str, other: str) -> bool:
        """Too near to marry. Once or twice may be a mistaken reference."""
        return self.kin[one, other] >= 3

    def surname(self, character: str) -> str:
        surnames = self.surnames[character]
        return max(surnames, key=surnames.__getitem__, default="")


def count_after(positions: Sequence[int], token: int) -> int:
    return len(positions) - bisect_left(positions, token)


def count_within(positions: Sequence[int], start: int, end: int) -> int:
    return bisect_left(positions, end) - bisect_left(positions, start)
