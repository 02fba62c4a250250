"""How a book uses each name, and which names are therefore those of characters."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from talegraph.cast.names import Name, Naming, name_at, parse_name
from talegraph.cast.prose import NARRATION, Prose
from talegraph.cast.statements import introduces_self, stated_aliases
from talegraph.lexicon.bystanders import CALENDAR, CELEBRITIES, FORMS_OF_ADDRESS, OATHS
from talegraph.lexicon.given_names import GIVEN_NAME_GENDERS
from talegraph.lexicon.people import KIN, NOUN_GENDERS, PRONOUNS, VAGUE_NOUNS
from talegraph.lexicon.titles import COMMON_TITLES, TITLES
from talegraph.records.reading import Tokens

NARRATOR = Name("", ("narrator",))
SHORT_TEXT = 5000  # tokens: in a text this short, one use of a name is all the evidence that there will be

_MINDFUL = frozenset(f"verb.{kind}" for kind in "cognition communication emotion perception social".split())
_SAID_OF_PLACES = frozenset(
    "be have lie stand seem look appear become remain boast grow stretch sprawl".split()
)
_REGNAL = re.compile("[ivx]+|first|second|third|fourth|fifth|sixth|seventh|eighth|great")  # "Charles II"
_PLACE_PREPOSITIONS = frozenset("in at near into from".split())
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
    positions: list[float] = field(default_factory=list)  # in tokens, through all the books
    nicknames: list[Name] = field(default_factory=list)  # the names that the text gives this one for
    spellings: Counter[str] = field(default_factory=Counter)

    @property
    def is_role(self) -> bool:
        return 2 * self.articles > self.count - self.addressed


def count_usage(books: Iterable[tuple[Prose, Sequence[Naming]]]) -> dict[Name, Usage]:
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
        _count_genders(usages, prose, {t: n.name for n in namings for t in range(n.start, n.end)})
        offset += len(prose.tokens)
    for name, usage in usages.items():
        if name.parts[1:] and not name.title and (given := usages.get(Name("", name.parts[:1]))):
            share = 3 / max(3, given.she + given.he)
            usage.she, usage.he = usage.she + share * given.she, usage.he + share * given.he
    return dict(usages)


def _count(usage: Usage, prose: Prose, naming: Naming) -> None:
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


def _is_bare_place(tokens: Tokens, naming: Naming) -> bool:
    """One looks at a person, but arrives at a place."""
    verb = tokens.heads[naming.head]
    aimed = tokens.supersenses[verb] in _MINDFUL or tokens.lemmas[verb] in ("look", "smile", "laugh", "nod")
    return not aimed and tokens.deprels[naming.head] != "nmod:poss"


def _is_quoted_title(prose: Prose, naming: Naming) -> bool:
    words, voice = prose.tokens.words, prose.voice
    start = naming.start - 1 - (words[naming.start - 1] == "The")
    if start < 1 or words[start] not in ('"', "'") or voice[start] != voice[start - 1]:
        return False
    return words[start] in words[naming.end : naming.end + 2]


def _is_called_it(tokens: Tokens, naming: Naming) -> bool:
    end = min(tokens.sentences[tokens.sentence_of[naming.head]][1], naming.end + 12)
    return not {"its", "itself"}.isdisjoint(tokens.lower[naming.end : end])


def _described_as(tokens: Tokens, naming: Naming) -> str:
    """The noun in "her brother Owen" or "Owen, a tall man"."""
    if tokens.deprels[naming.head] == "appos":
        return tokens.lower[tokens.heads[naming.head]]
    return next((tokens.lower[c] for c in tokens.children[naming.head] if tokens.deprels[c] == "appos"), "")


def _vote(usage: Usage, gender: str, weight: float) -> None:
    if gender == "she":
        usage.she += weight
    else:
        usage.he += weight


def _count_genders(usages: Mapping[Name, Usage], prose: Prose, names: Mapping[int, Name]) -> None:
    lower = prose.tokens.lower
    for token in prose.tokens_among({word for word, pronoun in PRONOUNS.items() if pronoun.gender}):
        for antecedent, share in prose.links.get(token, ())[:2]:
            if antecedent in names:
                _vote(usages[names[antecedent]], PRONOUNS[lower[token]].gender, share)


def gender_of(name: Name, usage: Usage) -> str:
    """The gender that the title gives, else the one that pronouns and the given name agree on."""
    if name.title and TITLES[name.title].gender:
        return TITLES[name.title].gender
    lean = usage.she - usage.he + gender_hint(name)
    if usage.it > 0.4 * abs(lean) and not gender_hint(name):
        return "it"
    if abs(lean) < max(
        1.5, 0.3 * (usage.she + usage.he), 0.15 * usage.articles, min(2.5, 0.05 * usage.count)
    ):
        return ""
    return "she" if lean > 0 else "he"


def gender_hint(name: Name) -> float:
    """What the words alone suggest: above zero for a woman."""
    if not name.parts:
        return 0.0
    gender = GIVEN_NAME_GENDERS.get(name.parts[0]) or NOUN_GENDERS.get(name.parts[-1], "")
    return {"she": 3.0, "he": -3.0, "": 0.0}[gender]


def personal_names(usages: Mapping[Name, Usage], size: int) -> set[Name]:
    """The names of people and of creatures that act like people, in a text of `size` tokens."""
    surnames = {
        name.parts[-1]
        for name, usage in usages.items()
        if name.parts and (name.title or (name.parts[1:] and usage.as_person > usage.as_place))
    }
    names = {name for name in usages if _is_personal(name, usages, surnames, size)}
    names |= {name for name, usage in usages.items() if not names.isdisjoint(usage.nicknames)}
    parts = {part for name in names if name.title or name.parts[1:] for part in name.parts}
    for name, usage in usages.items():
        if not name.title and len(name.parts) == 1 and name.parts[0] in parts:
            if (
                max(usage.as_place, 3 * usage.located) <= usage.as_person
                and not usage.is_role
                and usage.as_adjective < usage.count
            ):
                if name.parts[0] not in OATHS and (usage.as_person or size < SHORT_TEXT):
                    names.add(name)
    return names


def _is_personal(name: Name, usages: Mapping[Name, Usage], surnames: set[str], size: int) -> bool:
    usage = usages[name]
    last = name.parts[-1] if name.parts else name.title
    if name.title in COMMON_TITLES and not name.parts:
        return usage.spoken >= 5
    if usage.spoken >= 2 + usage.count / 50:
        return True
    if name.parts[1:] and _REGNAL.fullmatch(last):
        return False
    if _is_plural(last, usage, surnames, usages) or len(last) == 1 or usage.as_title == usage.count:
        return False
    if (
        not usage.core
        and any(spelling.startswith(("St.", "St ", "Saint ", "San ")) for spelling in usage.spellings)
        and not name.title
        and not name.parts[1:]
    ):
        return False
    if name.title and name.parts:
        return 2 * usage.as_place <= usage.count and last not in OATHS
    if usage.spoken > usage.count / 10:
        return True
    if (
        last in OATHS
        or last in CALENDAR
        or last in FORMS_OF_ADDRESS
        or (last in CELEBRITIES and usage.acted + usage.addressed < 3)
    ):
        return last in GIVEN_NAME_GENDERS and not usage.articles
    if name.title:
        return True
    if usage.is_role and name.parts[0] in GIVEN_NAME_GENDERS and name.parts[1:] and not usage.acted:
        return False  # "the Mary Rose" is a ship
    if usage.is_role and size < SHORT_TEXT:
        return usage.acted > 0 or (2 * usage.as_person > usage.count and usage.core > 0)
    if usage.is_role:
        return usage.acted >= 2 + usage.count / 10 or (usage.spoken > 0 and usage.acted > 1)
    if size < SHORT_TEXT and usage.did >= max(1, usage.located, usage.as_place / 3):
        return True
    if _is_place(usage) or 2 * usage.as_adjective > usage.count:
        return False
    if (name.parts[0] in GIVEN_NAME_GENDERS or name.parts[-1] in surnames) and 2 * usage.core >= usage.count:
        return True

    return 3 * (usage.as_person + usage.acted) >= usage.count


def _is_plural(last: str, usage: Usage, surnames: set[str], usages: Mapping[Name, Usage]) -> bool:
    """A family or a nation: "the Bennets", "Russians". Jones and Collins are neither."""
    stems = (
        [last[:-1], last[:-2]] if last.endswith("s") else [last[:-2] + "an"] if last.endswith("men") else []
    )
    single = last in surnames or usage.spoken or usage.addressed or usage.she + usage.he > 1
    if any(stem in surnames or Name("", (stem,)) in usages for stem in stems):
        return (
            usage.is_role or 2 * usage.as_plural > usage.count or not (single or last in GIVEN_NAME_GENDERS)
        )
    return 2 * usage.as_plural > usage.count and (usage.is_role or not (single or usage.acted))


def _is_place(usage: Usage) -> bool:
    alive = usage.acted + usage.addressed + usage.spoken
    return usage.as_place > usage.as_person + alive or usage.located > max(2 * alive, usage.count / 5)


def is_place_here(tokens: Tokens, naming: Naming, usage: Usage) -> bool:
    """Whether a name that is both a person's and a place's means the place: "born in Florence"."""
    if naming.name.title or naming.kind in ("PER", ""):
        return False
    return 5 * usage.as_place > usage.count and tokens.lower[naming.start - 1] in _PLACE_PREPOSITIONS


def find_roles(prose: Prose, namings: Sequence[Naming]) -> list[Naming]:
    """Uses of the common nouns that stand in for a speaker's name: "the stranger", "the fox", "my mother"."""
    tokens = prose.tokens
    named = {token for naming in namings for token in range(naming.start, naming.end)}
    short = len(tokens) < SHORT_TEXT
    speakers: Counter[str] = Counter()
    for tag in {utterance.tag for utterance in prose.utterances}:
        if tag is not None and tag not in named and (role := _role(prose, tag, short)):
            speakers[role] += not any(tokens.deprels[c] == "appos" for c in tokens.children[tag])
    roles = {
        role for role, count in speakers.items() if count and (short or (count > 3 and _is_one(prose, role)))
    }
    found = []
    for token in prose.tokens_among({role.split()[-1] for role in roles}):
        if token not in named and (role := _role(prose, token, short)) in roles:
            naming = name_at(prose, token + 1 - len(role.split()), token + 1)
            found.append(
                naming._replace(
                    name=parse_name(role), spelling=role, article=True, vocative=False, kind="PER"
                )
            )
    return found


def _is_one(prose: Prose, role: str) -> bool:
    """Whether the noun keeps to one person. A book with many "an officer" and "officers" has many of them."""
    tokens, noun = prose.tokens, role.split()[-1]
    uses = prose.tokens_among({noun, f"{noun}s"})
    others = sum(tokens.lower[t] != noun or not {"a", "an"}.isdisjoint(tokens.lower[t - 2 : t]) for t in uses)
    groups = sum(tokens.supersenses[token] == "noun.group" for token in uses)
    return role.count(" ") > 1 or (
        max(others, groups) < len(uses) / 4 and (noun not in KIN or role.startswith("my"))
    )


def _role(prose: Prose, token: int, short: bool) -> str:
    tokens = prose.tokens
    noun = tokens.lower[token]
    if tokens.tags[token] != "NN" or token < 1:
        return ""
    if tokens.lower[token - 1] == "my":
        return f"my {noun}" if noun in KIN and prose.voice[token] == NARRATION else ""
    if tokens.lower[token - 1] == "the":
        vague = noun in VAGUE_NOUNS and not (short and noun in NOUN_GENDERS)
        return "" if vague else f"the {noun}"
    if token > 1 and tokens.lower[token - 2] == "the" and tokens.heads[token - 1] == token:
        return f"the {tokens.lower[token - 1]} {noun}" if short or noun not in VAGUE_NOUNS else ""
    return ""


def heading_name(heading: str, usages: Mapping[Name, Usage]) -> Name:
    """The name behind a play's speaker heading, which may be cut short: "Merc." for Mercutio."""
    name = parse_name(heading)
    if name in usages or name.title or len(name.parts) != 1:
        return name
    longer = [n for n in usages if not n.title and len(n.parts) == 1 and n.parts[0].startswith(name.parts[0])]
    return max(longer, key=lambda n: usages[n].as_person, default=name)
