"""Tying pronouns and descriptions to the cast.

Mentions are resolved in text order, each to a person and never to another mention. A link of the reader's
only ever labels the later of its two ends, so a bad one cannot fuse two people.
"""

from collections.abc import Sequence

import numpy as np

from talegraph.cast.coreference.descriptions import note_relative, resolve_description
from talegraph.cast.coreference.discourse import SUBJECTS, Attribution, Discourse, Glossary, Referents
from talegraph.cast.coreference.pronouns import resolve_pronoun
from talegraph.cast.prose import NARRATION, Prose
from talegraph.cast.resolved_names import NOBODY, ResolvedNames
from talegraph.english.people.nouns import PRONOUNS
from talegraph.records.tagsets import DEPRELS, MENTION_FORMS, MENTION_TYPES

_SINGULAR = frozenset(word for word, pronoun in PRONOUNS.items() if not pronoun.plural)
_PROMINENCE = dict.fromkeys(DEPRELS, 0.6) | {"nsubj": 1.0, "nsubj:pass": 1.0, "vocative": 0.0, "nmod": 0.3}
_PASSING = 400  # tokens


def resolve(
    stage: ResolvedNames, attributions: Sequence[Attribution] | None = None, glossary: Glossary | None = None
) -> Referents:
    """Resolve singular mentions. Until the parties to each utterance are known, only the narration can be."""
    prose, discourse = stage.prose, Discourse(stage, attributions or (), glossary or {})
    starts = _noun_phrases(prose)
    heads = {naming.head: naming.start for naming, _ in stage.namings}
    mentions = sorted({*prose.tokens_among(_SINGULAR), *starts.keys() - stage.named.keys(), *heads})
    if attributions is None:
        mentions = [token for token in mentions if prose.voice[token] == NARRATION]
    voice = NARRATION
    for token in mentions:
        if voice not in (prose.voice[token], NARRATION):
            _notice_parties(discourse, voice, token)
        voice = prose.voice[token]
        if token in heads:
            discourse.last_named[stage.named[token]] = token
            note_relative(discourse, heads[token], token)
            _notice(discourse, token)
        else:
            _resolve_mention(discourse, starts.get(token, token), token)
    return discourse.referents


def _noun_phrases(prose: Prose) -> dict[int, int]:
    """The first token of each of the reader's mentions of a person that is no pronoun, by its head."""
    mentions = prose.reading.mentions
    people = mentions.type == MENTION_TYPES.index("PER")
    rows = np.flatnonzero(people & (mentions.form != MENTION_FORMS.index("PRON")))
    return dict(zip(mentions.head_token[rows].tolist(), mentions.start_token[rows].tolist()))


def _resolve_mention(discourse: Discourse, start: int, token: int) -> None:
    tokens, parties = discourse.tokens, discourse.parties(token)
    pronoun = PRONOUNS.get(tokens.lower[token])
    if pronoun and pronoun.person < 3:
        if tokens.pos[token] == "PRON" and not pronoun.plural:
            discourse.who[token], discourse.confidence[token] = parties[pronoun.person - 1]
        return
    if pronoun and pronoun.gender:
        choice = resolve_pronoun(discourse, token, pronoun.gender, parties)
    elif not pronoun and tokens.tags[token] in ("NN", "NNP"):
        choice = resolve_description(discourse, start, token, parties)
    else:
        return
    if _has_passed(discourse, choice[0], token):
        choice = discourse.stranger(token, discourse.genders[choice[0]])
    discourse.who[token], discourse.confidence[token] = choice
    _notice(discourse, token)


def _has_passed(discourse: Discourse, person: int, token: int) -> bool:
    """Someone who is named a few times in a long book cannot hold a chain of pronouns for pages."""
    rare = person > NOBODY and discourse.fame[person] < 0.35 and discourse.stage.roll.people[person].count < 8
    return rare and token - discourse.last_named.get(person, token) > _PASSING


def _notice(discourse: Discourse, token: int) -> None:
    deprel, spoken = discourse.tokens.deprels[token], discourse.voice[token] != NARRATION
    if deprel in SUBJECTS:
        discourse.last_subject = token
    weight = _PROMINENCE[deprel]
    if token in discourse.confidence:  # not a name
        weight *= discourse.confidence[token] * (0.5 if spoken else 1.0)
    if weight:
        discourse.salience.notice(discourse.who[token], token, weight, spoken=spoken)


def _notice_parties(discourse: Discourse, utterance: int, token: int) -> None:
    """Whoever has just spoken, or been spoken to, is on the narrator's mind."""
    speaker, addressee, speaks, hears, _ = discourse.attributions[utterance]
    for person, weight in ((addressee, 0.7 * hears), (speaker, speaks)):
        if person != NOBODY:
            discourse.salience.notice(person, token, weight, spoken=False)
