"""What speaks for each entity as the answer, over the whole book. Each column has a row an entity."""

from collections.abc import Sequence

import numpy as np

from talegraph.english import questions
from talegraph.english.people.pronouns import PRONOUNS
from talegraph.english.people.roles import ROLES, converse
from talegraph.english.verbs import meanings
from talegraph.questions.aggregation.excerpt import Excerpt
from talegraph.questions.retrieval.first_pass import Features, smoothed
from talegraph.questions.story.facts import Fact
from talegraph.records.arrays import runs
from talegraph.records.story.plot import MUTUAL_KINDS

_SCENE = 10  # so many sentences away, a sentence counts half
_REACHES = {"in": 0, "near": 2, "in the scene of": _SCENE}
_SUPERSENSES = ("motion", "stative", "communication", "social", "contact", "possession")
_OF_THE_STORY = (
    *("fact", "event as asked", "event turned round", "event with others", "any event", "love event"),
    *("event nearby", "tie as asked", "role as asked", "tie turned round", "any tie", "love tie"),
    "family tie",
)
_SLIGHT = 0.005  # a probability
_ROMANTIC_EVENTS = ("love", "propose", "refuse", "marry", "elope")
_ROMANTIC_TIES = ("spouse", "betrothed", "lover", "suitor", "courted by")


def question_features(excerpt: Excerpt, groups: dict[str, np.ndarray]) -> dict[str, float]:
    """The same for every answer, so they tell how to weigh the rest, and when to give none."""
    question, terms = excerpt.question, excerpt.terms
    events, ties = _asked_for(excerpt)
    supersense = question.event and question.tokens.supersenses[question.event.token]
    return (
        {
            f"question: {kind}": question.kind == kind
            for kind in ("person", "place", "time", "number", "thing")
        }
        | {f"question: of {name}": supersense == f"verb.{name}" for name in _SUPERSENSES}
        | {f"question: has {name}": bool(weights.any()) for name, weights in groups.items()}
        | {
            "question: for an agent": "agent" in question.open_roles,
            "question: with a preposition": bool(question.preposition),
            "question: of being": question.verb in ("be", ""),
            "question: qualified": "amod" in question.tokens.deprels,
            "question: of two events": len(question.events) > 1,
            "question: symmetric": question.verb in meanings.SYMMETRIC,
            "question: of the plot": bool(events),
            "question: of a tie": bool(ties),
            "question: of love": not {*events, *ties}.isdisjoint(_ROMANTIC_EVENTS + _ROMANTIC_TIES),
            "question: terms": np.log(len(terms)),
            "question: rarest word": np.log1p(min(len(term.sentences) for term in terms)) / 2,
            "question: unknown words": sum(term.weight for term in terms if not len(term.sentences)),
            "book: length": np.log1p(excerpt.columns.sentence[-1]) / 3,
        }
    )


def company_features(excerpt: Excerpt, entities: np.ndarray, heat: dict[str, np.ndarray]) -> Features:
    """How often each is mentioned in or near some sentences. `heat` has a weight for each of the book's."""
    nominals, entities = excerpt.columns.nominals, entities.astype(np.int32)
    rows, own = runs(nominals.entity.searchsorted(entities), nominals.entity.searchsorted(entities, "right"))
    sentences, is_named = nominals.sentence[own].astype(np.intp), ~nominals.is_pronoun[own]
    count, proper, place, after_preposition = nominals.totals[:, entities]
    count, strings, focus = count + 1, excerpt.words.strings, excerpt.question.focus_noun
    is_focus = nominals.lemma[own] == (strings.index(focus) if focus and focus in strings else -1)
    described = np.bincount(rows[is_focus], minlength=len(entities))
    features = {
        "entity: mentions": np.log(count) / 3,
        "entity: share": count / count.max(),
        "entity: proper": proper / count,
        "entity: place": place / count,
        "entity: after a preposition": after_preposition / count,
        "entity: described as asked": np.log1p(described),
        "entity: most described as asked": described / (described.sum() + 1),
    }
    everyone, by_name = (rows, sentences), (rows[is_named], sentences[is_named])
    spreads = {reach: _spread(np.array([*heat.values()]), half_life) for reach, half_life in _REACHES.items()}
    for row, name in enumerate(heat):
        for reach, half_life in _REACHES.items():
            spread, (whose, where) = spreads[reach][row], by_name if half_life else everyone
            found = np.bincount(whose, spread[where], len(entities))
            features[f"company: {reach} {name}"] = found / (found.max() + 1e-9)
            features[f"lift: {reach} {name}"] = np.log1p(found / ((count + 3) * spread.mean() + 1e-9)) / 2
    return features


def _spread(weights: np.ndarray, half_life: int) -> np.ndarray:
    reach = 3 * half_life
    kernel = 0.5 ** (np.abs(np.arange(-reach, reach + 1)) / max(half_life, 1))
    return smoothed(weights, kernel)


def story_features(
    excerpt: Excerpt, entities: np.ndarray, facts: Sequence[Fact], likely: np.ndarray
) -> Features:
    """What the cast, the plot and the ties say of the characters. `likely` weighs the book's sentences."""
    analysis, question = excerpt.book.analysis, excerpt.question
    characters = analysis.cast.characters
    number = {character.id: row for row, character in enumerate(characters)}
    asked = [each for each, flag in zip(characters, excerpt.is_asked) if flag]
    ids, (events, ties) = {each.id for each in asked}, _asked_for(excerpt)
    found = {name: np.zeros(len(characters) + 1) for name in _OF_THE_STORY}

    def note(name: str, id_: str | None, value: float) -> None:
        if id_ in number:
            found[name][number[id_]] = max(found[name][number[id_]], value)

    for fact in facts:
        note("fact", fact.character, fact.confidence)
    acts, tokens, nearby = "agent" in question.open_roles, analysis.reading.tokens, _spread(likely, _SCENE)
    starts = tokens.start[tokens.sentence_starts]
    for event in analysis.plot:
        wanted, other = (event.source, event.target) if acts else (event.target, event.source)
        if event.kind in events:
            note(
                "event as asked" if other in ids or not ids else "event with others", wanted, event.confidence
            )
            is_mutual = event.kind in MUTUAL_KINDS
            note(
                "event as asked" if is_mutual else "event turned round",
                other,
                event.confidence * (wanted in ids),
            )
        for one, two in (wanted, other), (other, wanted):
            if two in ids:
                note("love event" if event.kind in _ROMANTIC_EVENTS else "any event", one, event.confidence)
        note(
            "event nearby",
            wanted,
            event.confidence * nearby[starts.searchsorted(np.int32(event.start), "right") - 1],
        )
    role = ROLES.get(question.focus_noun or "")
    for tie in analysis.ties:
        if tie.kind and (tie.source in ids or tie.target in ids):
            forward = tie.target in ids
            holder, kind, word = (
                (tie.source, tie.kind, tie.role)
                if forward
                else (tie.target, converse(tie.kind), tie.converse)
            )
            if not (role or acts):  # "Whom does Hugh work for?"
                kind = converse(kind)
            note("tie as asked", holder, tie.confidence * (kind in ties))
            note("tie turned round", holder, tie.confidence * (kind not in ties and converse(kind) in ties))
            note("role as asked", holder, tie.confidence * (role is not None and role.name == word))
            sort = "love" if kind in _ROMANTIC_TIES else "family" if tie.category == "family" else "any"
            note(f"{sort} tie", holder, tie.confidence)

    rows = np.minimum(entities, len(characters))
    own = [characters[row] if row < len(characters) else None for row in rows.tolist()]
    gender = np.array([each.pronouns if each and each.pronouns in ("he", "she") else "" for each in own])
    surnames, genders = {each.name.split()[-1] for each in asked}, {each.pronouns for each in asked}
    meant = [PRONOUNS[word].gender for word in question.tokens.lower if word in PRONOUNS]
    return {f"story: {name}": column[rows] for name, column in found.items()} | {
        "story: best fact": np.full(len(rows), found["fact"].max()),
        "character: at all": rows < len(characters),
        "character: rank": (rows < len(characters)) / (rows + 1),
        "character: narrator": np.array([bool(each and each.narrator) for each in own]),
        "character: other gender than asked": (gender != "")
        & (gender != question.gender)
        & bool(question.gender),
        "character: gender of those named": (gender != "") & np.isin(gender, [*genders]),
        "character: surname of those named": np.array(
            [bool(each and each.name.split()[-1] in surnames) for each in own]
        ),
        "character: gender of a pronoun": (gender != "") & np.isin(gender, meant),
        "character: nameless": np.array([bool(each and each.name[0].islower()) for each in own]),
        "character: named by a word": excerpt.named[:, rows].sum(0) > 0,
    }


def scene_features(excerpt: Excerpt, entities: np.ndarray, likely: np.ndarray) -> Features:
    """The share of the likely sentences whose scene has the entity as its place, or in its company."""
    analysis = excerpt.book.analysis
    tokens, number = analysis.reading.tokens, {id_: row for row, id_ in enumerate(excerpt.book.characters)}
    openings = tokens.start[tokens.sentence_starts].searchsorted([scene.start for scene in analysis.scenes])
    weights = np.diff(np.append([0], likely.cumsum())[[*openings, len(likely)]])
    places = {place.id: place for place in analysis.places}
    found = {name: np.zeros(len(number) + len(tokens.strings)) for name in ("present", "mentioned", "place")}
    for at in np.flatnonzero(weights > _SLIGHT):
        scene = analysis.scenes[at]
        found["present"][[number[id_] for id_ in scene.characters]] += weights[at]
        found["mentioned"][[number[id_] for id_ in scene.mentioned]] += weights[at]
        if scene.place in places and (spans := places[scene.place].mentions):
            named = excerpt.columns.entity[
                tokens.end.searchsorted(np.array([end for _, end in spans], np.int32))
            ]
            found["place"][named[named >= 0]] += weights[at]
    return {f"scene: {name}": column[entities] for name, column in found.items()}


def _asked_for(excerpt: Excerpt) -> tuple[set[str], set[str]]:
    """The kinds of plot event and of tie that the question has words for, whatever else it says."""
    question = excerpt.question
    text = f" {' '.join(question.tokens.lemmas).lower()} "
    events, ties = (
        {kind for phrase, kind in table.items() if f" {' '.join(phrase)} " in text}
        for table in (questions.PLOT_OF_PHRASE, questions.TIE_OF_PHRASE)
    )
    role = ROLES.get(question.focus_noun or "")
    return events, ties | ({role.tie} if role else set())
