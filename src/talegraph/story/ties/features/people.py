"""What describes a character: who they are, and how they treat and are treated by everyone."""

import numpy as np

from talegraph.english.people.titles import TITLES
from talegraph.story.ties.evidence.cues import CHANNELS, NAME_FORMS
from talegraph.story.ties.features.table import Columns, Pairs, swapped

OCCASIONS = 4  # added to a channel's count, so that a rate from a few occasions stays small
_TITLES = "mr", "mrs", "miss", "master", "dr", "noble", "office", "kin"
_HABITS = "sir", "child", *NAME_FORMS
_MANNERS = "does: harm", "does: hate", "does: order", "with: hatred", "with: service", "with: school"


def people_features(pairs: Pairs, directed: Columns) -> Columns:
    counts, own = pairs.counts
    cast, namings = pairs.cast.values(), pairs.namings
    mentions = np.zeros(len(cast))
    for each in pairs.books:
        for presence in each.book.presence:
            if presence.character in pairs.person:
                mentions[pairs.person[presence.character]] += presence.mentions
    titles = [{*naming.titles, *(TITLES[title].kind for title in naming.titles)} for naming in namings]
    people = {
        "she": np.array([character.pronouns == "she" for character in cast], float),
        "he": np.array([character.pronouns == "he" for character in cast], float),
        "narrator": np.array([character.narrator for character in cast]),
        "given name": np.array([naming.has_given_name for naming in namings]),
        "surname": np.array([bool(naming.surnames) for naming in namings]),
        "nameless": np.array([not (naming.has_given_name or naming.surnames) for naming in namings]),
        "titles": np.log1p([len(naming.titles) for naming in namings]),
        "surnames": np.log1p([len(naming.surnames) for naming in namings]),
        "sure": own["is: all"] / (mentions + 1),
        "mentions": np.log1p(mentions),
        "lead": np.sqrt(mentions / (mentions.max() + 1)),
        "dies": own["plot: die"],
    }
    people |= {f"titled {title}": np.array([title in each for each in titles]) for title in _TITLES}
    for sort in CHANNELS["is"][1:]:
        people[f"is {sort}"] = 4 * np.sqrt(own[f"is: {sort}"] / (mentions + OCCASIONS))
    named = sum(own[f"named: {form}"] for form in (*NAME_FORMS, "in speech")) + OCCASIONS
    people |= {f"named {form}": own[f"named: {form}"] / named for form in (*NAME_FORMS, "in speech")}
    people["speaks"] = 2 * np.sqrt(pairs.per_person(counts["says: all"]) / (mentions + OCCASIONS))
    for label, turn in ("calls others", np.asarray), ("is called", swapped):
        calls = pairs.per_person(turn(counts["calls: all"])) + OCCASIONS
        for habit in _HABITS:
            people[f"{label} {habit}"] = np.sqrt(pairs.per_person(turn(counts[f"calls: {habit}"])) / calls)
    occasions = pairs.per_person(counts["with: all"]) + OCCASIONS
    for name in _MANNERS:
        people[name.replace(":", "")] = 3 * np.sqrt(pairs.per_person(counts[name]) / occasions)
    warm, hostile = np.expm1(directed["feels: warm"]), np.expm1(directed["feels: hostile"])
    for label, turn in ("likes others", np.asarray), ("is liked", swapped):
        people[label] = pairs.per_person(turn(warm - hostile)) / (pairs.per_person(turn(warm + hostile)) + 1)
    return people
