"""Who is meant by "he" or "she": the person on whom the reader's links and recent mentions agree best."""

from collections.abc import Sequence

from talegraph.cast.coreference.discourse import SUBJECTS, Choice, Discourse, Parties
from talegraph.cast.prose import NARRATION
from talegraph.cast.resolved_names import NOBODY

# Weights against the reader's links, which share 1 between them.
_SALIENCE = 0.3
_SALIENCE_IN_SPEECH = 1.0
_SAME_SUBJECT = 0.4
_ENOUGH = 0.6  # for the links alone to decide

# Discounts. Most who seem unnamed are members of the cast whom a description did not reach.
_STRANGER = 0.3
_STRANGER_IN_SPEECH = 0.05
_UNGENDERED = 0.3

_SURE_PARTY = 0.6  # the chance at which a speaker or hearer cannot be "he" or "she"
_GUESS_LASTS = 200  # tokens
_SUBJECT_LASTS = 30


def resolve_pronoun(discourse: Discourse, token: int, gender: str, parties: Parties) -> Choice:
    if speaker := discourse.tagged_speaker(token, gender):
        return speaker
    while discourse.guesses and token - discourse.guesses[0][0] > _GUESS_LASTS:
        discourse.genders[discourse.guesses.popleft()[1]] = ""
    barred = [person for person, chance in parties if chance > _SURE_PARTY]
    subject = discourse.subject_beside(token)
    if not discourse.tokens.lower[token].endswith("self"):
        barred.append(subject[0])
    elif subject[0] not in barred and discourse.fits(subject[0], gender):
        return subject
    if (earlier := _same_subject_again(discourse, token)) is not None:
        return discourse.meaning(earlier)
    scores = discourse.linked(token, gender, barred)
    if (named := _named_subject_before(discourse, token)) not in barred and discourse.fits(named, gender):
        scores[named] = scores.get(named, 0.0) + _SAME_SUBJECT
    best = max(scores, key=scores.__getitem__, default=NOBODY)
    if token in discourse.tags:
        discourse.referents.odds[token] = scores
    elif best > NOBODY and discourse.genders[best] and scores[best] * discourse.fame[best] > _ENOUGH:
        total = sum(scores.values())
        return best, scores[best] / max(total, (1 + 2 * total) / 3)
    _add_salience(discourse, scores, token, gender, barred)
    return _choose(discourse, scores, token, gender) if scores else discourse.stranger(token, gender)


def _same_subject_again(discourse: Discourse, token: int) -> int | None:
    """The first "she" of "she advised him, and she lent him a stamp", given the second."""
    tokens, verb = discourse.tokens, discourse.tokens.heads[token]
    if tokens.deprels[token] != "nsubj" or tokens.deprels[verb] != "conj":
        return None
    first = next((c for c in tokens.children[tokens.heads[verb]] if tokens.deprels[c] in SUBJECTS), token)
    same = tokens.lower[first] == tokens.lower[token] and discourse.voice[first] == discourse.voice[token]
    return first if first < token and same and first in discourse.who else None


def _named_subject_before(discourse: Discourse, token: int) -> int:
    """A subject pronoun tends to carry on from a subject that was named just before."""
    tokens, subject, voice = discourse.tokens, discourse.last_subject, discourse.voice
    if (
        tokens.deprels[token] != "nsubj"
        or token - subject >= _SUBJECT_LASTS
        or voice[token] != voice[subject]
    ):
        return NOBODY
    same_paragraph = tokens.paragraph_of[token] == tokens.paragraph_of[subject]
    return discourse.stage.named.get(subject, NOBODY) if same_paragraph else NOBODY


def _add_salience(
    discourse: Discourse, scores: dict[int, float], token: int, gender: str, barred: Sequence[int]
) -> None:
    spoken = discourse.voice[token] != NARRATION
    weights = discourse.salience.of(token, gender, discourse.genders, barred, spoken=spoken)
    scale = (_SALIENCE_IN_SPEECH if spoken else _SALIENCE) / (0.05 + sum(weights.values()))
    for person, weight in weights.items():
        scores[person] = scores.get(person, 0.0) + weight * scale


def _choose(discourse: Discourse, scores: dict[int, float], token: int, gender: str) -> Choice:
    stranger = _STRANGER if discourse.voice[token] == NARRATION else _STRANGER_IN_SPEECH
    genders, fame = discourse.genders, discourse.fame
    best = max(
        scores,
        key=lambda p: scores[p] * (stranger if p < 0 else fame[p] * (1 if genders[p] else _UNGENDERED)),
    )
    if not genders[best]:
        genders[best] = gender
        discourse.guesses.append((token, best))
    rivals = sum(score * (1 if genders[p] else _UNGENDERED) for p, score in scores.items() if p != best)
    return best, scores[best] / (0.03 + scores[best] + rivals)
