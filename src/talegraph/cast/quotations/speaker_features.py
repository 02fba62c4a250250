"""What a turn and the narration beside it say about who speaks and who is spoken to."""

from collections import defaultdict
from collections.abc import Sequence

from talegraph.cast.aliases.statements import introduces_self
from talegraph.cast.coreference.discourse import Glossary, Referents
from talegraph.cast.coreference.narrators import is_signature
from talegraph.cast.names.mentions import NameMention
from talegraph.cast.prose import NARRATION
from talegraph.cast.quotations.dialogue import is_vocative, subject_of
from talegraph.cast.quotations.turns import CERTAIN, Factors, Turn
from talegraph.cast.resolved_names import NOBODY, ResolvedNames
from talegraph.english.people.nouns import KIN, NOUN_GENDERS, PRONOUNS, STYLES, VAGUE_NOUNS
from talegraph.records.reading import Tokens

# How many times likelier a clue makes the person whom it points at.
_VOCATIVE = 100.0
_DESCRIBED = 50.0
_STRONG = 10.0
_BEAT_BEFORE = 6.0
_BEAT_AFTER = 3.0
_NEXT_PARAGRAPH = 1.5

_LEAST_VOTE = 0.02
_NEARBY = 60  # tokens
_SHORTEST_LETTER = 60


def read_clues(stage: ResolvedNames, referents: Referents, glossary: Glossary, turns: Sequence[Turn]) -> None:
    """Fill in each turn's factors, genders and votes."""
    voice, namings, nouns = stage.prose.voice, defaultdict(list), defaultdict(list)
    for naming, person in stage.namings:
        namings[voice[naming.head]].append((naming, person))
    for token in stage.prose.tokens_among(NOUN_GENDERS):
        nouns[voice[token]].append(token)
    for turn in turns:
        for index in turn.utterances:
            _read_names(stage, turn, namings[index])
            _read_nouns(stage, turn, nouns[index], glossary)
            if (hearer := stage.prose.utterances[index].hearer) in referents.who:
                turn.hearing.scale(referents.who[hearer], _STRONG)
        if turn.utterances[0] in stage.fixed_speakers:
            turn.speaking = Factors({stage.fixed_speakers[turn.utterances[0]]: CERTAIN**3})
        elif turn.tag is not None:
            _read_tag(stage, referents, glossary, turn, turn.tag)
        else:
            _read_beat(stage, referents, turn, turn.start - 1)
            _read_beat(stage, referents, turn, turn.end)
    if len(stage.prose.reading.mentions):
        _read_votes(stage, referents, turns)


def _read_names(stage: ResolvedNames, turn: Turn, namings: Sequence[tuple[NameMention, int]]) -> None:
    """People address others by name, and seldom name themselves or their hearer otherwise."""
    for naming, person in namings:
        if introduces_self(stage.prose.tokens, naming):
            turn.speaking.scale(person, _STRONG)
        elif _signs(stage, turn, naming):
            turn.speaking[person], turn.reason = CERTAIN, "signature"
        elif naming.vocative:
            turn.hearing.update(dict.fromkeys(stage.namesakes.get(naming.name, ()), _VOCATIVE / 5))
            turn.hearing[person], turn.speaking[person] = _VOCATIVE, 1 / _VOCATIVE
        else:
            turn.speaking.setdefault(person, 0.05)
            turn.hearing.setdefault(person, 0.1)


def _signs(stage: ResolvedNames, turn: Turn, naming: NameMention) -> bool:
    """Whether the turn is a letter of several paragraphs, and the name its signature."""
    long = len(turn.utterances) > 1 and naming.start - turn.start > _SHORTEST_LETTER
    return long and is_signature(stage.prose, naming)


def _read_nouns(stage: ResolvedNames, turn: Turn, nouns: Sequence[int], glossary: Glossary) -> None:
    """ "Sir" tells the hearer's gender, and "mamma" that a child is speaking to a mother."""
    tokens = stage.prose.tokens
    for token in nouns:
        if token in stage.named or not is_vocative(tokens, token, token + 1, token):
            continue
        turn.hearer_gender, kin = NOUN_GENDERS[tokens.lower[token]], KIN.get(tokens.lower[token])
        if kin is None:
            continue
        for (owner, relation), (person, _) in glossary.items():
            if relation == kin.relation:
                turn.hearing[person] = max(turn.hearing.get(person, 1.0), 5.0)
                turn.speaking.setdefault(owner, 2.0)
                turn.speaking.setdefault(person, 0.2)


def _read_tag(stage: ResolvedNames, referents: Referents, glossary: Glossary, turn: Turn, tag: int) -> None:
    word = stage.prose.tokens.lower[tag]
    if tag in stage.named or word in ("i", "my"):
        turn.speaking[referents.who.get(tag, NOBODY)], turn.reason = CERTAIN, "speech tag"
        return
    turn.reason = "pronoun in the speech tag" if word in PRONOUNS else "description in the speech tag"
    turn.speaker_gender = PRONOUNS[word].gender if word in PRONOUNS else NOUN_GENDERS.get(word, "")
    if stage.writers[tag] != NOBODY:
        turn.speaking.scale(stage.writers[tag], 1 / CERTAIN)
    if word == "it":
        for person in {referents.who.get(token, NOBODY) for token in range(tag - _NEARBY, tag)}:
            if person > NOBODY and stage.roll.people[person].gender == "it":
                turn.speaking.scale(person, _STRONG)
    elif word in PRONOUNS or word in STYLES or not _read_description(stage, referents, glossary, turn, tag):
        for person, share in referents.odds.get(tag, {}).items():
            if person > NOBODY:
                turn.speaking.scale(person, 1 + 6 * share)


def _read_description(
    stage: ResolvedNames, referents: Referents, glossary: Glossary, turn: Turn, tag: int
) -> bool:
    """Read "said her mother" or "said a waiter", and tell whether that says more than the reader's links."""
    tokens, phrase = stage.prose.tokens, referents.phrases.get(tag, (NOBODY, ""))
    person = glossary[phrase][0] if phrase in glossary else referents.who.get(tag, NOBODY)
    for child in tokens.children[tag]:
        if tokens.deprels[child] == "nmod:poss" and referents.who.get(child, NOBODY) not in (person, NOBODY):
            turn.speaking.scale(referents.who[child], 0.01)
    if person > NOBODY:
        if phrase not in glossary and person in referents.odds.get(tag, ()):
            return False
        turn.speaking.scale(person, _DESCRIBED)
        return True
    indefinite = not {"a", "an", "another"}.isdisjoint(tokens.lower[max(0, tag - 3) : tag])
    anyone = (tokens.lower[tag] in KIN or tokens.lower[tag] in VAGUE_NOUNS) and not indefinite
    turn.speaking.scale(NOBODY, 3.0 if anyone else 2 * _DESCRIBED)
    return True


def _read_beat(stage: ResolvedNames, referents: Referents, turn: Turn, token: int) -> None:
    """Whoever acts in the sentence beside an untagged speech is probably the one who makes it."""
    tokens, before = stage.prose.tokens, token < turn.start
    if not 0 <= token < len(tokens) or (actor := _actor(stage, referents, token)) is None:
        return
    person, pronoun = referents.who[actor], PRONOUNS.get(tokens.lower[actor])
    factors, weight = turn.speaking, _NEXT_PARAGRAPH
    if tokens.paragraph_of[token] == tokens.paragraph_of[turn.start if before else turn.end - 1]:
        weight = _BEAT_BEFORE if before else _BEAT_AFTER
        turn.reason = turn.reason or "action in the same paragraph"
    elif not before or _is_silent(tokens, tokens.sentence_of[token]):
        factors = turn.hearing
    if pronoun and pronoun.gender and factors is turn.speaking:  # its gender is surer than its referent
        turn.feminine *= weight ** (0.7 if pronoun.gender == "she" else -0.7)
        weight **= 0.5 * referents.confidence.get(actor, 1.0)
    if person > NOBODY:
        factors.scale(person, weight)


def _is_silent(tokens: Tokens, sentence: int) -> bool:
    """ "He made no answer", after which the same speaker goes on."""
    words = set(tokens.lemmas[slice(*tokens.sentences[sentence])])
    return "silent" in words or bool(
        words & {"no", "not", "nothing"} and words & {"answer", "reply", "say", "speak"}
    )


def _actor(stage: ResolvedNames, referents: Referents, token: int) -> int | None:
    """The subject of the narration at a token, or the owner of a subject such as "her eyes"."""
    tokens, voice = stage.prose.tokens, stage.prose.voice
    if voice[token] != NARRATION:
        return None
    subject = subject_of(tokens, tokens.deprels.index("root", *tokens.sentences[tokens.sentence_of[token]]))
    if subject is None or voice[subject] != NARRATION:
        return None
    owners = (child for child in tokens.children[subject] if tokens.deprels[child] == "nmod:poss")
    return next((each for each in (subject, *owners) if each in referents.who), None)


def _read_votes(stage: ResolvedNames, referents: Referents, turns: Sequence[Turn]) -> None:
    """The reader spreads each speaker over nearby mentions and over earlier quotations."""
    reading, utterances = stage.prose.reading, stage.prose.utterances
    quotations = reading.quotations
    heads = reading.mentions.head_token[quotations.speaker_mentions].tolist()
    shares = (quotations.mention_probabilities * (quotations.speaker_mentions >= 0)).tolist()
    earlier = quotations.speaker_quotations.tolist()
    earlier_shares = quotations.quotation_probabilities.tolist()
    known: dict[int, dict[int, float]] = {}
    for turn in turns:
        row, votes = utterances[turn.utterances[0]].quotation, turn.votes
        for head, share in zip(heads[row], shares[row]):
            if share > _LEAST_VOTE:
                person = max(referents.who.get(head, NOBODY), NOBODY)
                votes[person] = votes.get(person, 0.0) + share * (0.3 if person == NOBODY else 1)
        for other, share in zip(earlier[row], earlier_shares[row]):
            for person, vote in known.get(other, {}).items() if share > _LEAST_VOTE else ():
                if share * vote > _LEAST_VOTE:
                    votes[person] = votes.get(person, 0.0) + share * vote
        settled = dict.fromkeys(turn.certain, 1.0) or votes
        known.update((utterances[index].quotation, settled) for index in turn.utterances)
