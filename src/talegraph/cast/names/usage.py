"""How a book uses each name."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from talegraph.cast.aliases.statements import introduces_self, stated_aliases
from talegraph.cast.names.mentions import Name, NameMention, by_token, parse_name
from talegraph.cast.prose import NARRATION, Prose
from talegraph.english.people.given_names import GIVEN_NAME_GENDERS
from talegraph.english.people.nouns import GENDERED_PRONOUNS, NOUN_GENDERS, PRONOUNS
from talegraph.english.people.titles import TITLES
from talegraph.records.reading import Tokens

NARRATOR = Name("", ("narrator",))
SHORT_TEXT = 5000  # tokens: in a text this short, one use of a name is all the evidence that there will be

_MINDFUL = frozenset(f"verb.{kind}" for kind in "cognition communication emotion perception social".split())
_SAID_OF_PLACES = frozenset(
    "be have lie stand seem look appear become remain boast grow stretch sprawl".split()
)
_CORE = frozenset("nsubj nsubj:pass obj iobj obl:agent vocative appos root".split())


@dataclass(slots=True)
class Usage:
    """Counts of the uses of one name."""

    count: int = 0
    narrated: int = 0  # outside speech
    spoken: int = 0  # in a speech tag, or as a play's speaker
    addressed: int = 0
    acted: int = 0  # as the subject of thinking, feeling, saying and the like
    did: int = 0  # as the subject of any verb of doing
    core: int = 0  # as a subject or an object of anything
    articles: int = 0
    as_person: int = 0  # by the reader's mention types
    as_place: int = 0
    located: int = 0  # after "at" or "in"
    as_plural: int = 0
    as_adjective: int = 0
    as_title: int = 0  # alone between quotation marks, like the title of a book
    she: float = 0.0  # the pronouns and nouns that point back at it
    he: float = 0.0
    it: float = 0.0
    positions: list[int] = field(default_factory=list)  # in tokens, through all the books
    nicknames: list[Name] = field(default_factory=list)  # the names that the text gives this one for
    spellings: Counter[str] = field(default_factory=Counter)

    @property
    def is_role(self) -> bool:
        return 2 * self.articles > self.count - self.addressed


def has_near(positions: Sequence[int], position: int, reach: int) -> bool:
    """Whether any of the sorted positions is within reach of this one."""
    return bisect_left(positions, position - reach) < bisect_left(positions, position + reach)


def count_usage(books: Iterable[tuple[Prose, Sequence[NameMention]]]) -> dict[Name, Usage]:
    usages: dict[Name, Usage] = defaultdict(Usage)
    offset = 0
    for prose, namings in books:
        tags = {utterance.tag for utterance in prose.utterances}
        for naming in namings:
            usage = usages[naming.name]
            _count(usage, prose, naming)
            usage.spoken += not tags.isdisjoint(range(naming.start, naming.end))
            usage.positions.append(offset + naming.start)
        for bearer, naming in stated_aliases(prose, namings):
            usages[naming.name].nicknames.append(bearer.name)
        _count_genders(usages, prose, by_token(namings))
        offset += len(prose.tokens)
    _share_genders(usages)
    return dict(usages)


def _share_genders(usages: Mapping[Name, Usage]) -> None:
    """A full name gets up to three votes from its given name, which most of the pronouns point at."""
    for name, usage in usages.items():
        if name.parts[1:] and not name.title and (given := usages.get(Name("", name.parts[:1]))):
            share = 3 / max(3, given.she + given.he)
            usage.she, usage.he = usage.she + share * given.she, usage.he + share * given.he


def _count(usage: Usage, prose: Prose, naming: NameMention) -> None:
    tokens, head = prose.tokens, naming.head
    role = tokens.heads[head] if tokens.deprels[head] == "conj" else head
    usage.count += 1
    usage.spellings[naming.spelling] += 1
    usage.narrated += prose.voice[head] == NARRATION
    usage.addressed += naming.vocative
    usage.articles += naming.article
    usage.core += tokens.deprels[role] in _CORE
    usage.acted += tokens.deprels[role] == "nsubj" and tokens.supersenses[tokens.heads[role]] in _MINDFUL
    usage.did += tokens.deprels[role] == "nsubj" and _is_deed(tokens, tokens.heads[role])
    kind = "PER" if naming.kind != "PER" and introduces_self(tokens, naming) else naming.kind
    usage.as_person += kind == "PER"
    usage.as_place += kind not in ("PER", "")
    usage.located += tokens.lower[naming.start - 1] in ("at", "in") and _is_bare_place(tokens, naming)
    usage.it += naming.article and tokens.deprels[head] == "nsubj" and _is_called_it(tokens, naming)
    usage.as_plural += tokens.tags[naming.end - 1] in ("NNPS", "NNS")
    usage.as_title += _is_quoted_title(prose, naming)
    usage.as_adjective += tokens.pos[naming.end - 1] == "ADJ"
    if gender := NOUN_GENDERS.get(_described_as(tokens, naming)):
        _vote(usage, gender, 2.0)


def _is_deed(tokens: Tokens, verb: int) -> bool:
    return (
        tokens.tags[verb] in ("VBD", "VBN", "VBZ")
        and tokens.pos[verb - 1] != "AUX"
        and tokens.lemmas[verb] not in _SAID_OF_PLACES
    )


def _is_bare_place(tokens: Tokens, naming: NameMention) -> bool:
    """One looks at a person, but arrives at a place."""
    verb = tokens.heads[naming.head]
    aimed = tokens.supersenses[verb] in _MINDFUL or tokens.lemmas[verb] in ("look", "smile", "laugh", "nod")
    return not aimed and tokens.deprels[naming.head] != "nmod:poss"


def _is_quoted_title(prose: Prose, naming: NameMention) -> bool:
    words, voice = prose.tokens.words, prose.voice
    start = naming.start - 1 - (words[naming.start - 1] == "The")
    if start < 1 or words[start] not in ('"', "'") or voice[start] != voice[start - 1]:
        return False
    return words[start] in words[naming.end : naming.end + 2]


def _is_called_it(tokens: Tokens, naming: NameMention) -> bool:
    end = min(tokens.sentences[tokens.sentence_of[naming.head]][1], naming.end + 12)
    return not {"its", "itself"}.isdisjoint(tokens.lower[naming.end : end])


def _described_as(tokens: Tokens, naming: NameMention) -> str:
    """The noun in "her brother Owen" or "Owen, a tall man"."""
    if tokens.deprels[naming.head] == "appos":
        return tokens.lower[tokens.heads[naming.head]]
    return next((tokens.lower[c] for c in tokens.children[naming.head] if tokens.deprels[c] == "appos"), "")


def _vote(usage: Usage, gender: str, weight: float) -> None:
    if gender == "she":
        usage.she += weight
    else:
        usage.he += weight


def _count_genders(usages: Mapping[Name, Usage], prose: Prose, at: Mapping[int, NameMention]) -> None:
    lower = prose.tokens.lower
    for token in prose.tokens_among(GENDERED_PRONOUNS):
        for antecedent, share in prose.links.get(token, ())[:2]:
            if antecedent in at:
                _vote(usages[at[antecedent].name], PRONOUNS[lower[token]].gender, share)


def gender_of(name: Name, usage: Usage) -> str:
    """The gender that the title gives, else the one that pronouns and the given name agree on."""
    if name.title and TITLES[name.title].gender:
        return TITLES[name.title].gender
    lean = usage.she - usage.he + gender_hint(name)
    if usage.it > 0.4 * abs(lean) and abs(gender_hint(name)) < 3:
        return "it"
    noise = max(1.5, 0.3 * (usage.she + usage.he), 0.15 * usage.articles, min(2.5, 0.05 * usage.count))
    if abs(lean) < noise:
        return ""
    return "she" if lean > 0 else "he"


def gender_hint(name: Name) -> float:
    """What the words alone suggest: above zero for a woman."""
    if not name.parts:
        return 0.0
    gender = GIVEN_NAME_GENDERS.get(name.parts[0]) or NOUN_GENDERS.get(name.parts[-1], "")
    if not gender:
        return 1.0 if name.parts[0].endswith(("a", "ah", "ine", "ette", "elle")) else 0.0
    return 3.0 if gender == "she" else -3.0


def heading_name(heading: str, usages: Mapping[Name, Usage]) -> Name:
    """The name behind a play's speaker heading, which may be cut short: "Merc." for Mercutio."""
    name = parse_name(heading)
    if name in usages or name.title or len(name.parts) != 1:
        return name
    longer = [n for n in usages if not n.title and len(n.parts) == 1 and n.parts[0].startswith(name.parts[0])]
    return max(longer, key=lambda n: usages[n].as_person, default=name)
