"""Utterances gathered into turns, each with its clues to who speaks and who is spoken to."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from talegraph.cast.dialogue import Utterance, is_vocative, subject_of
from talegraph.cast.discourse import Glossary, Referents
from talegraph.cast.names import Naming
from talegraph.cast.narrators import is_signature
from talegraph.cast.prose import NARRATION
from talegraph.cast.stage import NOBODY, Stage
from talegraph.cast.statements import introduces_self
from talegraph.lexicon.people import KIN, NOUN_GENDERS, PRONOUNS, STYLES, VAGUE_NOUNS
from talegraph.records.reading import Tokens

_SCENE_BREAK = 250  # tokens of narration
_PAUSE = 60
_TALE = 400  # tokens of speech
_GOES_ON = frozenset("add continue resume pursue proceed go conclude".split())
_ANSWERS = frozenset("reply answer return retort rejoin respond interrupt".split())

# How many times likelier a clue makes the person whom it points at.
CERTAIN = 1e6
_VOCATIVE = 100.0
_HEARER = 10.0
_BEAT_BEFORE = 6.0
_BEAT_AFTER = 3.0
_LEAD_IN = 1.5
_LEAD_OUT = 1.5


class Gap(IntEnum):
    """What lies between a turn and the one before."""

    NOTHING = 0
    SAME_PARAGRAPH = 1
    PAUSE = 2
    LONG_PAUSE = 3
    SCENE = 4
    GOES_ON = 5  # "she added"
    ANSWER = 6  # "she replied"
    ASIDE = 7  # narration in the paragraph of either
    TALE = 8  # a short break in a story that a character is telling


@dataclass(eq=False)
class Turn:
    utterances: list[int]
    start: int
    end: int
    gap: Gap
    tag: int | None
    speaking: dict[int, float] = field(default_factory=dict)  # a factor for each person whom a clue concerns
    hearing: dict[int, float] = field(default_factory=dict)
    speaker_gender: str = ""
    hearer_gender: str = ""
    feminine: float = 1.0  # how much likelier a pronoun nearby makes a woman than a man as the speaker
    votes: dict[int, float] = field(default_factory=dict)  # the reader's probabilities
    reason: str = ""

    @property
    def certain(self) -> list[int]:
        """The speaker, if a tag, a heading or a correction leaves no doubt."""
        return [person for person, factor in self.speaking.items() if factor >= CERTAIN]


def find_turns(stage: Stage, referents: Referents, glossary: Glossary) -> list[Turn]:
    turns = _gather(stage)
    _mark_tales(turns)
    namings = defaultdict(list)
    for naming, person in stage.namings:
        namings[stage.prose.voice[naming.head]].append((naming, person))
    nouns = defaultdict(list)
    for token in stage.prose.tokens_among(NOUN_GENDERS):
        nouns[stage.prose.voice[token]].append(token)
    for turn in turns:
        for index in turn.utterances:
            _read_names(stage, turn, namings[index])
            _read_nouns(stage, turn, nouns[index], glossary)
        _read_tag(stage, referents, glossary, turn)
        if turn.tag is None:
            _read_beats(stage, referents, turn)
    _read_votes(stage, referents, turns)
    return turns


def _scale(factors: dict[int, float], person: int, factor: float) -> None:
    person = max(person, NOBODY)
    factors[person] = factors.get(person, 1.0) * factor


def _gather(stage: Stage) -> list[Turn]:
    """Quotations with only a speech tag between them are one turn, as is a speech of several paragraphs."""
    tokens, turns = stage.prose.tokens, list[Turn]()
    for index, utterance in enumerate(stage.prose.utterances):
        last = turns[-1] if turns else None
        if last and not utterance.heading and index not in stage.fixed_speakers:
            together = tokens.paragraph_of[last.end - 1] == tokens.paragraph_of[utterance.start]
            sentences = tokens.sentence_of[utterance.start] - tokens.sentence_of[last.end - 1]
            one_tag = utterance.tag in (None, last.tag) or (last.tag is None and utterance.continues)
            tag_between = last.tag is not None and last.tag >= last.end
            joined = utterance.continues or (
                together and sentences <= 1 + (tag_between and _ends_tag(stage, last))
            )
            if joined and one_tag and last.utterances[-1] not in stage.fixed_speakers:
                last.utterances.append(index)
                last.end, last.tag = utterance.end, utterance.tag if last.tag is None else last.tag
                continue
        turns.append(
            Turn([index], utterance.start, utterance.end, _gap(stage, last, utterance), utterance.tag)
        )
    return turns


def _ends_tag(stage: Stage, turn: Turn) -> bool:
    sentence_of = stage.prose.tokens.sentence_of
    return turn.tag is not None and sentence_of[turn.tag] > sentence_of[turn.end - 1]


def _gap(stage: Stage, last: Turn | None, utterance: Utterance) -> Gap:
    tokens, chapters = stage.prose.tokens, stage.prose.chapter_starts
    if last is None or bisect_right(chapters, last.start) != bisect_right(chapters, utterance.start):
        return Gap.SCENE
    paragraphs = tokens.paragraph_of[utterance.start] - tokens.paragraph_of[last.end - 1]
    distance = utterance.start - last.end
    if distance > _SCENE_BREAK:
        return Gap.SCENE
    if utterance.tag is not None:
        verb = tokens.lemmas[tokens.heads[utterance.tag]]
        if verb in _ANSWERS or (verb in _GOES_ON and (paragraphs != 1 or distance > 15)):
            return Gap.ANSWER if verb in _ANSWERS else Gap.GOES_ON
    if paragraphs == 0:
        return Gap.SAME_PARAGRAPH
    if paragraphs == 1:
        return Gap.NOTHING if distance < 25 else Gap.ASIDE
    return Gap.PAUSE if distance < _PAUSE else Gap.LONG_PAUSE


def _mark_tales(turns: Sequence[Turn]) -> None:
    """A very long untagged speech close after another is the same story going on, even in a new chapter."""
    told = 0  # the end of the last long speech
    for turn in turns:
        if turn.end - turn.start > _TALE:
            if told and turn.start - told < _SCENE_BREAK and turn.tag is None and turn.utterances[1:]:
                turn.gap = Gap.TALE
            told = turn.end
        elif turn.tag is not None or turn.end - turn.start < _PAUSE:
            told = 0


def _read_names(stage: Stage, turn: Turn, namings: list[tuple[Naming, int]]) -> None:
    """People address others by name, and seldom name themselves or their hearer otherwise."""
    for naming, person in namings:
        if introduces_self(stage.prose.tokens, naming):
            _scale(turn.speaking, person, _HEARER)
        elif turn.utterances[1:] and naming.start - turn.start > 60 and is_signature(stage.prose, naming):
            turn.speaking[person], turn.reason = CERTAIN, "signature"
        elif naming.vocative:
            for namesake in stage.namesakes.get(naming.name, ()):
                turn.hearing[namesake] = _VOCATIVE / 5
            turn.hearing[person], turn.speaking[person] = _VOCATIVE, 1 / _VOCATIVE
        else:
            turn.speaking.setdefault(person, 0.05)
            turn.hearing.setdefault(person, 0.1)


def _read_nouns(stage: Stage, turn: Turn, nouns: list[int], glossary: Glossary) -> None:
    """ "Sir" and "mamma" tell the hearer's gender."""
    tokens = stage.prose.tokens
    for token in nouns:
        if token not in stage.named and is_vocative(tokens, token, token + 1, token):
            turn.hearer_gender = NOUN_GENDERS[tokens.lower[token]]
            if kin := KIN.get(tokens.lower[token]):
                for (owner, relation), person in glossary.items():
                    if relation == kin.relation:
                        turn.hearing[person] = max(turn.hearing.get(person, 1.0), 5.0)
                        turn.speaking.setdefault(owner, 2.0)
                        turn.speaking.setdefault(person, 0.2)


def _read_tag(stage: Stage, referents: Referents, glossary: Glossary, turn: Turn) -> None:
    first, tag = turn.utterances[0], turn.tag
    if first in stage.fixed_speakers:
        turn.speaking = {stage.fixed_speakers[first]: CERTAIN**2}
        return
    for index in turn.utterances:
        hearer = stage.prose.utterances[index].hearer
        if hearer is not None and hearer in referents.who:
            _scale(turn.hearing, referents.who[hearer], _HEARER)
    if tag is None:
        return
    word = stage.prose.tokens.lower[tag]
    if tag in stage.named or word in ("i", "my"):
        turn.speaking[referents.who.get(tag, NOBODY)], turn.reason = CERTAIN, "speech tag"
        return
    turn.reason = "pronoun in the speech tag" if word in PRONOUNS else "description in the speech tag"
    turn.speaker_gender = PRONOUNS[word].gender if word in PRONOUNS else NOUN_GENDERS.get(word, "")
    if stage.writers[tag] != NOBODY:
        _scale(turn.speaking, stage.writers[tag], 1 / CERTAIN)
    person = glossary.get(referents.phrases.get(tag, (NOBODY, "")), referents.who.get(tag, NOBODY))
    if word == "it":
        for person in {referents.who.get(token, NOBODY) for token in range(tag - _PAUSE, tag)}:
            if person > NOBODY and stage.roll.people[person].gender == "it":
                _scale(turn.speaking, person, _HEARER)
    elif word not in PRONOUNS and word not in STYLES:
        for child in stage.prose.tokens.children[tag]:
            if stage.prose.tokens.deprels[child] == "nmod:poss" and referents.who.get(child, NOBODY) not in (
                person,
                NOBODY,
            ):
                _scale(turn.speaking, referents.who[child], 0.01)
        if (
            person <= NOBODY
            or person not in referents.odds.get(tag, ())
            or referents.phrases.get(tag) in glossary
        ):
            indefinite = any(
                stage.prose.tokens.lower[t] in ("a", "an", "another") for t in range(tag - 3, tag)
            )
            familiar = (word in KIN or word in VAGUE_NOUNS) and not indefinite
            _scale(turn.speaking, person, 50.0 if person > NOBODY else 3.0 if familiar else 100.0)
            return
    for person, share in referents.odds.get(tag, {}).items():
        if person > NOBODY:
            _scale(turn.speaking, person, 1 + 6 * share)


def _read_beats(stage: Stage, referents: Referents, turn: Turn) -> None:
    """Whoever acts in the same paragraph as an untagged speech is probably the one who makes it."""
    tokens, voice = stage.prose.tokens, stage.prose.voice
    for token, edge, weight in (
        (turn.start - 1, turn.start, _BEAT_BEFORE),
        (turn.end, turn.end - 1, _BEAT_AFTER),
    ):
        if not 0 <= token < len(tokens) or voice[token] != NARRATION:
            continue
        actor = _actor(stage, referents, tokens.sentence_of[token])
        if actor is None:
            continue
        factors = turn.speaking
        if tokens.paragraph_of[token] == tokens.paragraph_of[edge]:
            turn.reason = turn.reason or "action in the same paragraph"
        elif token < turn.start and not _is_silent(tokens, tokens.sentence_of[token]):
            weight = _LEAD_IN
        else:
            factors, weight = turn.hearing, _LEAD_OUT
        person, pronoun = referents.who[actor], PRONOUNS.get(tokens.lower[actor])
        if pronoun and pronoun.gender and factors is turn.speaking:
            turn.feminine *= weight ** (0.7 if pronoun.gender == "she" else -0.7)
            weight **= 0.5 * referents.confidence[actor]
        if person > NOBODY:
            _scale(factors, person, weight)


def _is_silent(tokens: Tokens, sentence: int) -> bool:
    """ "He made no answer", after which the same speaker goes on."""
    words = set(tokens.lemmas[slice(*tokens.sentences[sentence])])
    denied = not words.isdisjoint(("no", "not", "nothing")) and not words.isdisjoint(
        ("answer", "reply", "say", "speak")
    )
    return denied or "silent" in words


def _actor(stage: Stage, referents: Referents, sentence: int) -> int | None:
    """The subject of a sentence of narration, or the owner of a subject such as "her eyes"."""
    tokens = stage.prose.tokens
    start, end = tokens.sentences[sentence]
    subject = subject_of(tokens, tokens.deprels.index("root", start, end))
    if subject is None or stage.prose.voice[subject] != NARRATION:
        return None
    owners = (child for child in tokens.children[subject] if tokens.deprels[child] == "nmod:poss")
    return next((token for token in (subject, *owners) if token in referents.who), None)


def _read_votes(stage: Stage, referents: Referents, turns: list[Turn]) -> None:
    """The reader spreads each speaker over nearby mentions and over earlier quotations."""
    reading, utterances = stage.prose.reading, stage.prose.utterances
    if not len(reading.mentions):
        return
    quotations = reading.quotations
    heads = reading.mentions.head_token[quotations.speaker_mentions].tolist()
    shares = (quotations.mention_probabilities * (quotations.speaker_mentions >= 0)).tolist()
    earlier = quotations.speaker_quotations.tolist()
    earlier_shares = quotations.quotation_probabilities.tolist()
    known: dict[int, dict[int, float]] = {}
    for turn in turns:
        row = utterances[turn.utterances[0]].quotation
        votes = turn.votes
        for head, share in zip(heads[row], shares[row]):
            if share > 0.02:
                person = max(referents.who.get(head, NOBODY), NOBODY)
                votes[person] = votes.get(person, 0.0) + share * (0.3 if person == NOBODY else 1)
        for other, share in zip(earlier[row], earlier_shares[row]):
            if share > 0.02:
                for person, vote in known.get(other, {}).items():
                    if share * vote > 0.02:
                        votes[person] = votes.get(person, 0.0) + share * vote
        certain = dict.fromkeys(turn.certain, 1.0)
        known.update((utterances[index].quotation, certain or votes) for index in turn.utterances)
