"""Every mention of a person as one row, in text order. A row number of -1 means none."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from talegraph.cast.prose import NARRATION, Prose
from talegraph.cast.quotations.tags import is_vocative
from talegraph.cast.resolved_names import NOBODY, ResolvedNames
from talegraph.english.people.descriptions import REFLEXIVES
from talegraph.english.people.nouns import NOUN_GENDERS
from talegraph.english.people.pronouns import PRONOUNS, forms_of
from talegraph.records.reading import Tokens
from talegraph.records.tagsets import MENTION_FORMS, MENTION_TYPES, SUPERSENSES, UPOS

_FEMININE = forms_of("she") | {noun for noun, gender in NOUN_GENDERS.items() if gender == "she"}
_MASCULINE = forms_of("he") | {noun for noun, gender in NOUN_GENDERS.items() if gender == "he"}
_CLAUSES_UP = 3


class Kind(IntEnum):
    NAME = 0
    DESCRIPTION = 1
    THIRD = 2  # he, she
    FIRST = 3
    SECOND = 4
    WE = 5
    THEY = 6
    PREDICATE = 7  # "she was a nurse" tells of her, and does not refer to her again


_PRONOUN_KINDS = {"he": Kind.THIRD, "she": Kind.THIRD, "i": Kind.FIRST, "you": Kind.SECOND}
_PRONOUN_KINDS |= {"we": Kind.WE, "they": Kind.THEY}


@dataclass(frozen=True, eq=False)
class MentionTable:
    head: np.ndarray  # tokens
    start: np.ndarray
    kind: np.ndarray
    gender: np.ndarray  # 1 for a feminine word, -1 for a masculine one
    person: np.ndarray  # of a name, and of "I" and "you" in narration
    voice: np.ndarray  # the utterance that it is in, or NARRATION
    sentence: np.ndarray
    paragraph: np.ndarray
    governor: np.ndarray  # the lemma of the word that it hangs on
    subject: np.ndarray  # bool, as are the next five
    main: np.ndarray  # the subject of its sentence, or its owner, as in "her eyes closed"
    object: np.ndarray
    possessive: np.ndarray
    vocative: np.ndarray
    reflexive: np.ndarray
    owner: np.ndarray  # rows, as are the next five
    clause_subject: np.ndarray
    higher_subject: np.ndarray  # of the clause that governs its own
    clause_object: np.ndarray  # of the verb whose subject it is
    apposed: np.ndarray
    first_conjunct: np.ndarray  # of the list of people that it is in
    links: np.ndarray  # (mentions, 8): the reader's antecedents, the best first
    odds: np.ndarray  # of each, against "somebody new"
    to_list: np.ndarray  # bool: the antecedent is a whole list, "Ivo and Petra"
    row_at: np.ndarray  # for each token, the mention that it heads or names; -1 at the end

    def __len__(self) -> int:
        return len(self.head)

    @cached_property
    def spoken(self) -> np.ndarray:
        return self.voice != NARRATION

    def rows_of(self, *kinds: Kind) -> np.ndarray:
        return np.flatnonzero((self.kind == np.array(kinds)[:, None]).any(0))


def tabulate_mentions(names: ResolvedNames) -> MentionTable:
    prose, tokens = names.prose, names.prose.tokens
    kinds, starts, people = _kinds(names)
    head = np.flatnonzero(kinds >= 0)
    row_at = np.full(len(tokens) + 1, -1)
    row_at[head] = np.arange(len(head))
    vocative = np.zeros(len(tokens), bool)
    for mention, _ in names.namings:
        row_at[mention.start : mention.end] = row_at[mention.head]
        vocative[mention.head] = mention.vocative
    for token in np.flatnonzero((kinds == Kind.DESCRIPTION) & (prose.voices != NARRATION)).tolist():
        vocative[token] = is_vocative(tokens, int(starts[token]), token + 1, token)

    def other(found: np.ndarray) -> np.ndarray:
        return np.where(row_at[found] == row_at[head], -1, row_at[found])

    kind, governor, subjects = kinds[head], tokens.head[head], _subjects(tokens)
    own_subject = other(tokens.dependants("nsubj")[head])
    predicate = (kind == Kind.DESCRIPTION) & (tokens.dependants("cop")[head] >= 0) & (own_subject >= 0)
    subject, possessive = (tokens.with_deprel(*d) for d in (("nsubj", "nsubj:pass"), ("nmod:poss",)))
    main = subject & tokens.with_deprel("root", "parataxis")[tokens.head]
    main |= possessive & (main & (kinds < 0))[tokens.head]
    verb = np.where(possessive[head], tokens.head[governor], governor)
    joined = tokens.with_deprel("appos", "compound", "nmod:desc", "flat")[head] & (other(governor) >= 0)
    return MentionTable(
        head=head,
        start=starts[head],
        kind=np.where(predicate, Kind.PREDICATE, kind),
        gender=(prose.among(_FEMININE)[head] * 1 - prose.among(_MASCULINE)[head]) * (kind != Kind.NAME),
        person=people[head],
        voice=prose.voices[head],
        sentence=np.searchsorted(tokens.sentence_starts, head, "right"),
        paragraph=np.searchsorted(tokens.paragraph_starts, head, "right"),
        governor=tokens.lemma[governor],
        subject=subject[head],
        main=main[head],
        object=tokens.with_deprel("obj", "iobj", "obl:agent")[head],
        possessive=possessive[head],
        vocative=vocative[head],
        reflexive=prose.among(REFLEXIVES)[head],
        owner=other(tokens.dependants("nmod:poss")[head]),
        clause_subject=np.where(predicate, own_subject, other(subjects[verb])),
        higher_subject=other(subjects[tokens.head[verb]]),
        clause_object=np.where(subject[head], other(tokens.dependants("obj", "iobj")[governor]), -1),
        apposed=other(np.where(joined, governor, tokens.dependants("appos", "flat")[head])),
        first_conjunct=_first_conjuncts(tokens, head, row_at),
        **_links(prose, row_at, len(head)),
        row_at=row_at,
    )


def _kinds(names: ResolvedNames) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """By token: the kind of mention that it heads or -1, where that starts, and whom it surely means."""
    prose, tokens, found = names.prose, names.prose.tokens, names.prose.reading.mentions
    kinds, starts = np.full(len(tokens), -1), np.arange(len(tokens))
    described = (found.type == MENTION_TYPES.index("PER")) & (found.form != MENTION_FORMS.index("PRON"))
    determiner = tokens.dependants("det", "nmod:poss")
    nouns = (tokens.supersense == SUPERSENSES.index("noun.person")) | prose.among(NOUN_GENDERS)
    nouns[[utterance.tag for utterance in prose.utterances if utterance.tag is not None]] = True
    nouns &= (determiner >= 0) & (determiner < starts)
    starts[nouns] = determiner[nouns]
    starts[found.head_token[described]] = found.start_token[described]
    nouns[found.head_token[described]] = True
    kinds[nouns & tokens.with_tag("NN", "NNP", "JJ", "JJR", "JJS")] = Kind.DESCRIPTION
    for pronoun, kind in _PRONOUN_KINDS.items():
        forms = prose.among(forms_of(pronoun))
        kinds[forms & (tokens.upos == UPOS.index("PRON")) if kind == Kind.FIRST else forms] = kind
    starts[prose.among(PRONOUNS)] = np.flatnonzero(prose.among(PRONOUNS))
    people = np.full(len(tokens), NOBODY)
    for kind, holders in (Kind.FIRST, names.writers), (Kind.SECOND, names.readers):
        narrated = np.flatnonzero((kinds == kind) & (prose.voices == NARRATION))
        people[narrated] = [holders[token] for token in narrated.tolist()]
    kinds[list(names.dropped)] = -1  # no description of somebody else
    for mention, person in names.namings:
        kinds[mention.start : mention.end] = -1
        kinds[mention.head], starts[mention.head], people[mention.head] = Kind.NAME, mention.start, person
    return kinds, starts, people


def _subjects(tokens: Tokens) -> np.ndarray:
    """For each predicate, its own subject or the one that it shares, as in "she rose and kissed her"."""
    subjects = tokens.dependants("nsubj", "nsubj:pass")
    objects = tokens.dependants("obj", "iobj")[tokens.head]
    subjects = np.where((subjects < 0) & tokens.with_deprel("xcomp"), objects, subjects)
    shares = tokens.with_deprel("conj", "advcl", "xcomp", "obl", "obj", "nmod")
    for _ in range(_CLAUSES_UP):
        subjects = np.where((subjects < 0) & shares, subjects[tokens.head], subjects)
    return subjects


def _first_conjuncts(tokens: Tokens, head: np.ndarray, row_at: np.ndarray) -> np.ndarray:
    first = np.where(tokens.with_deprel("conj")[head], row_at[tokens.head[head]], -1)
    first[first[first >= 0]] = np.where(
        first[first[first >= 0]] >= 0, first[first[first >= 0]], first[first >= 0]
    )
    return np.where(first >= 0, first[first], -1)


def _links(prose: Prose, row_at: np.ndarray, count: int) -> dict[str, np.ndarray]:
    """Of the reader's mentions with one head, the shortest comes last and so is the one that counts."""
    found, tokens = prose.reading.mentions, prose.tokens
    rows, width = row_at[found.head_token], found.antecedents.shape[1]
    conjunct = tokens.dependants("conj")[found.head_token]
    is_list = (conjunct >= 0) & (conjunct < found.end_token)
    links, odds = np.full((count + 1, width), -1), np.zeros((count + 1, width), np.float32)
    to_list = np.zeros((count + 1, width), bool)
    links[rows] = np.append(rows, [-1])[found.antecedents]
    odds[rows] = np.exp(found.antecedent_odds.astype(np.float32).clip(-30, 30)) * (found.antecedents >= 0)
    to_list[rows] = np.append(is_list, [False])[found.antecedents]
    links[links >= np.arange(count + 1)[:, None]] = -1
    return {"links": links[:-1], "odds": odds[:-1], "to_list": to_list[:-1]}
