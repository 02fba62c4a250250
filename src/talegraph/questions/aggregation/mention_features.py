"""What speaks for each mention as the answer, within its own sentence."""

import numpy as np

from talegraph.english import dates
from talegraph.english.grammar import prepositions
from talegraph.english.speech import SPEECH_VERBS
from talegraph.english.verbs import meanings
from talegraph.questions.aggregation.excerpt import Excerpt, greatest
from talegraph.questions.aggregation.mentions import CALENDAR, Mentions, is_mention_of
from talegraph.questions.answering.word_features import broader_senses
from talegraph.questions.retrieval.first_pass import Features
from talegraph.records.events import ROLES
from talegraph.search.index.people import FORMS
from talegraph.search.index.words import STATUSES

_NAMING = ("flat", "compound", "appos", "nmod:desc")
_OWNING = ("nmod:poss", "nmod")
_CONTESTED = ("the verb: open role", "the verb: stated", "equated with: focus")
_WORDS_AWAY = 6  # so many words away, a match counts half


def term_groups(excerpt: Excerpt) -> dict[str, np.ndarray]:
    """Weights over the question's terms, by the part that they play in it. They sum to 1, or to 0."""
    question, terms = excerpt.question, excerpt.terms
    asked, event = question.tokens, question.event
    at, rarity = np.array([term.token for term in terms]), np.array([term.weight for term in terms])
    is_person = np.array([term.person for term in terms])
    arguments = [each for each in (event.arguments if event else ()) if each.token != question.focus]
    is_verb, is_focus = at == (event.token if event else -1), at == question.focus
    is_agent = np.isin(at, [each.token for each in arguments if each.role == "agent"])
    is_object = np.isin(at, [each.token for each in arguments if each.role != "agent"])
    is_owner = (asked.head[at] == question.focus) & asked.with_deprel(*_OWNING)[at]
    groups = {
        "words": rarity * ~is_person,
        "rarest": (rarity * ~is_person == rarity[~is_person].max(initial=-1)),
        "people": is_person,
        "verb": is_verb,
        "focus": is_focus,
        "agent": is_agent,
        "object": is_object * rarity,
        "owner": is_owner,
        "rest": rarity * ~(is_verb | is_focus | is_agent | is_object | is_owner),
    }
    return {name: weights / (weights.sum() or 1) for name, weights in groups.items()}


def _surprise(excerpt: Excerpt) -> np.ndarray:
    """For each term, how unlikely it is to be in a sentence by chance, in tens of nats."""
    size = max(excerpt.columns.sentence[-1], *(len(term.sentences) for term in excerpt.terms))
    return np.log([(size + 2) / (len(term.sentences) + 1) for term in excerpt.terms]) / 10


def mention_features(excerpt: Excerpt, mentions: Mentions, groups: dict[str, np.ndarray]) -> Features:
    """A row a mention. A speaker has only the features of the sentence and of the speech."""
    of_tokens = _in_events(excerpt, groups) | _in_noun_phrases(excerpt, groups) | _of_words(excerpt)
    taken = {f"someone has {name}": excerpt.in_sentence(of_tokens[name]) for name in _CONTESTED}
    own = _nearness(excerpt, mentions.token, groups) | {
        name: column[mentions.token] for name, column in of_tokens.items()
    }
    sentence = excerpt.sentence[mentions.token]
    for name in "near in the parse: words", "near in the parse: surprise":
        rivals = greatest(own[name] * ~mentions.is_speaker, sentence, len(excerpt.sentences))
        own[f"{name}, behind others"] = rivals[sentence] - own[name]
    shared = {
        name: column[mentions.token] for name, column in (_of_sentences(excerpt, groups) | taken).items()
    }
    is_speech_asked = excerpt.question.verb in SPEECH_VERBS
    spoken = {
        "speaker: at all": mentions.is_speaker,
        "speaker: as asked": mentions.is_speaker * is_speech_asked,
    }
    return {name: column * ~mentions.is_speaker for name, column in own.items()} | shared | spoken


def _of_sentences(excerpt: Excerpt, groups: dict[str, np.ndarray]) -> Features:
    columns, tokens, best = excerpt.columns, excerpt.tokens, excerpt.in_sentence(excerpt.matches)
    verb, surprise = groups["verb"] @ excerpt.matches, _surprise(excerpt)
    met = surprise @ best**2
    return {f"in the sentence: {name}": weights @ best for name, weights in groups.items()} | {
        "in the sentence: surprise": met,
        "in the sentence: surprise lacking": surprise.sum() - met,
        "in the sentence: surprise behind others": met.max() - met,
        "in the sentence: the very focus": groups["focus"] @ (best == 1),
        "in the sentence: people by name": groups["people"]
        @ excerpt.in_sentence(excerpt.matches * excerpt.words.with_pos("PROPN")),
        "in the sentence: every word": best.min(0),
        "in the sentence: the very words": groups["words"] @ (best == 1),
        "in the sentence: the very verb": groups["verb"] @ (best == 1),
        "in the sentence: verb as fact": excerpt.in_sentence(verb * _is_possible(excerpt)),
        "speech: within": columns.is_quoted[tokens],
        "speech: by someone named": groups["people"] @ excerpt.named[:, columns.speaker[tokens]],
        "speech: to someone named": groups["people"] @ excerpt.named[:, columns.addressee[tokens]],
    }


def _nearness(excerpt: Excerpt, at: np.ndarray, groups: dict[str, np.ndarray]) -> Features:
    """To the question's words, in the parse and along the sentence."""
    places = np.arange(len(excerpt.tokens)) + excerpt.sentence * 100 * _WORDS_AWAY
    halvings = np.log2(excerpt.matches + 1e-9)
    away = places / _WORDS_AWAY
    before = np.maximum.accumulate(halvings + away, axis=1) - away
    after = np.maximum.accumulate((halvings - away)[:, ::-1], axis=1)[:, ::-1] + away
    tables = {
        "near in the parse": excerpt.near_in_parse[:, at],
        "just after": np.exp2(before[:, at]),
        "just before": np.exp2(after[:, at]),
    }
    weighings = groups | {"surprise": _surprise(excerpt)}
    return {
        f"{kind}: {name}": weights @ table
        for kind, table in tables.items()
        for name, weights in weighings.items()
    } | {"near in the parse: every word": np.sqrt(tables["near in the parse"].min(0))}


def _is_possible(excerpt: Excerpt) -> np.ndarray:
    """Whether the token is an event whose status suits the question."""
    question = excerpt.question
    statuses = question.statuses - {"asserted"} if question.denied else question.statuses
    return np.array([each in statuses for each in STATUSES])[excerpt.columns.status[excerpt.tokens]]


def _in_events(excerpt: Excerpt, groups: dict[str, np.ndarray]) -> Features:
    """The token's events, each compared with the question's. The columns here have a row an argument."""
    question, size, (predicate, token, role) = excerpt.question, len(excerpt.tokens), excerpt.arguments
    is_symmetric, is_agent = question.verb in meanings.SYMMETRIC, role == ROLES.index("agent")
    holds = np.maximum(excerpt.matches, excerpt.from_children(excerpt.matches, *_NAMING))
    concerns = np.maximum(holds, excerpt.from_children(holds, *_OWNING, "amod", "conj"))

    def of_event(table: np.ndarray) -> np.ndarray:
        return greatest(table, predicate, size)[..., predicate]

    as_agent, as_object = of_event(holds[:, token] * is_agent), of_event(holds[:, token] * ~is_agent)
    given = (groups["agent"] > 0).sum() + (groups["object"] > 0).sum()
    straight = (groups["agent"] > 0) @ as_agent + (groups["object"] > 0) @ as_object
    turned = (groups["agent"] > 0) @ as_object + (groups["object"] > 0) @ as_agent
    if is_symmetric:
        straight, turned = np.maximum(straight, turned), 0 * turned
    agreeing = straight / given if given else np.ones(len(token))
    is_other = (concerns[:, token].max(0) == 0) & (
        (excerpt.character >= 0) | excerpt.words.with_pos("NOUN", "PROPN")
    )[token]
    clash = (1 - agreeing) * np.maximum(
        groups["agent"].any() * of_event(is_other & is_agent),
        groups["object"].any() * of_event(is_other & (role == ROLES.index("patient"))),
    )
    is_open = np.array([each in question.open_roles for each in ROLES])[role]
    is_open |= is_symmetric and question.kind == "person"
    is_open |= excerpt.has_preposition([question.preposition])[token]
    verb = (groups["verb"] @ excerpt.matches)[predicate]
    possible, concerned = _is_possible(excerpt)[predicate], of_event(concerns[:, token])
    alike = excerpt.words.with_supersense(
        (question.event and question.tokens.supersenses[question.event.token]) or "?"
    )
    realis = np.round(excerpt.book.analysis.reading.tokens.realis[excerpt.tokens[predicate]] / 255, 1)
    filling = verb * is_open
    features = {
        "the verb: any role": verb,
        "the verb: open role": filling,
        "the verb: other role": verb * ~is_open,
        "the verb: others agree": filling * agreeing,
        "the verb: as fact": filling * possible,
        "the verb: stated": filling * agreeing * possible,
        "the verb: stated in the very words": (filling * agreeing * possible) ** 4,
        "the verb: happens": filling * realis,
        "the verb: no fact": verb * ~possible,
        "the verb: turned round": verb * turned,
        "the verb: of others": verb * clash,
        "any verb: open role": is_open,
        "any verb: others agree": is_open * agreeing * bool(given),
        "any verb: of that sort": is_open * agreeing * alike[predicate],
        "any verb: turned round": turned,
        "any verb: with the words": is_open * (groups["words"] @ concerned),
        "any verb: with the people": is_open * (groups["people"] @ concerned),
        "any verb: as fact": is_open * possible,
        "any verb: happens": is_open * realis,
        "any verb: only speaks": is_agent * excerpt.is_lemma(SPEECH_VERBS)[predicate],
    }
    table = greatest(np.array([*features.values()], float), token, size)
    return dict(zip(features, np.maximum(table, excerpt.from_head(table, "appos"))))


def _in_noun_phrases(excerpt: Excerpt, groups: dict[str, np.ndarray]) -> Features:
    """ "Her brother, Tom" and "Tom was her brother" equate two words, and "Tom's proposal" names an agent."""

    def equated(table: np.ndarray) -> np.ndarray:
        of_copula = table * (excerpt.from_children(np.ones(len(excerpt.tokens)), "cop") > 0)
        return np.maximum.reduce(
            [
                excerpt.from_children(table, *_NAMING),
                excerpt.from_head(table, *_NAMING),
                excerpt.from_head(of_copula, "nsubj"),
                excerpt.from_children(table, "nsubj") * excerpt.words.with_pos("PROPN", "PRON", "NOUN"),
            ]
        )

    verb, focus, words, owner = (
        groups[name] @ excerpt.matches for name in ("verb", "focus", "words", "owner")
    )
    owned = focus * excerpt.from_children(owner, *_OWNING, "compound")
    anothers = (
        focus
        * excerpt.from_children((excerpt.character >= 0) & (owner == 0), *_OWNING)
        * groups["owner"].any()
    )
    features: Features = {}
    for name, column in {
        "focus": focus,
        "owned focus": owned,
        "another's focus": anothers,
        "words": words,
    }.items():
        features |= {f"is: {name}": column, f"equated with: {name}": equated(column)}
    for name, column in {"verb": verb, "focus": focus, "words": words}.items():
        features[f"owns: {name}"] = excerpt.from_head(column, "nmod:poss")
        features[f"modifies: {name}"] = excerpt.from_head(column, "nmod", "obl")
    return features | {
        "named after: people": excerpt.from_children(groups["people"] @ excerpt.matches, "compound"),
        "modifies: people": excerpt.from_head(groups["people"] @ excerpt.matches, "nmod", "appos"),
        "joined with: people": excerpt.from_head(groups["people"] @ excerpt.matches, "conj"),
        "owned by: people": excerpt.from_children(groups["people"] @ excerpt.matches, *_OWNING),
    }


def _of_words(excerpt: Excerpt) -> Features:
    """Whether the token is the kind of thing that is asked for, whatever stands round it."""
    question, columns, tokens = excerpt.question, excerpt.columns, excerpt.tokens
    lemmas, which = excerpt.lemmas
    wanted = question.focus_senses
    sorts = [bool(wanted) and pos == "NOUN" and not wanted.isdisjoint(broader_senses(w)) for w, pos in lemmas]
    deprels = "nsubj obj nmod:poss vocative appos conj nmod obl".split()
    return (
        {f"form: {form}": columns.form[tokens] == code for code, form in enumerate(FORMS) if form}
        | {f"part: {deprel}": excerpt.words.with_deprel(deprel) for deprel in deprels}
        | {
            "form: doubt": (excerpt.character >= 0) * (1 - columns.confidence[tokens]),
            "form: proper": excerpt.words.with_pos("PROPN"),
            "form: named": excerpt.from_children(
                excerpt.words.with_pos("PROPN"), "compound", "nmod", "nmod:poss"
            ),
            "form: counted": np.maximum(
                excerpt.words.with_pos("NUM"), excerpt.from_children(excerpt.words.with_pos("NUM"), "nummod")
            ),
            "preposition: as asked": excerpt.has_preposition([question.preposition]),
            "preposition: locating": excerpt.has_preposition(prepositions.LOCATING),
            "preposition: of place": excerpt.has_preposition(prepositions.OF_PLACE),
            "preposition: towards": excerpt.has_preposition(prepositions.OF_GOAL),
            "preposition: from": excerpt.has_preposition(prepositions.OF_SOURCE),
            "kind: person": is_mention_of(excerpt, "PER"),
            "kind: town or land": is_mention_of(excerpt, "GPE"),
            "kind: building or spot": is_mention_of(excerpt, "FAC", "LOC"),
            "kind: calendar": excerpt.is_lemma(CALENDAR),
            "kind: counted from": np.roll(excerpt.is_lemma(dates.COUNTING_FROM), -1),
            "kind: sort of the focus": np.array(sorts, bool)[which],
        }
    )
