"""Whether someone is "she", "he", "they" or "it", from their names and the pronouns around them."""

from collections.abc import Mapping

import numpy as np

from talegraph.cast.discourse.columns import Columns
from talegraph.cast.names.mentions import Name
from talegraph.cast.names.personhood import last_word
from talegraph.cast.names.usage import NameTable, shares
from talegraph.english.people.given_names import FEMININE_ENDINGS, GIVEN_NAME_GENDERS, MASCULINE_ENDINGS
from talegraph.english.people.nouns import NOUN_GENDERS
from talegraph.english.people.pronouns import PRONOUN_SETS
from talegraph.english.people.titles import TITLES

GENDERS = tuple(PRONOUN_SETS)
VOTES = ("linked", "bound", "next subject", "next")

_SIGNS = {
    "title": "their title",
    "role": "their title",
    "given": "the name's usual gender",
    "ending": "the name's usual gender",
}


def gender_signs(table: NameTable) -> Columns:
    """Counts by name, beside the table's own, of what the words of the name suggest."""
    signs = [_signs(name) for name in table.names]
    return {
        f"{gender} {sign}": np.array([each[sign] == gender for each in signs], bool) * table.counts["uses"]
        for gender in ("she", "he")
        for sign in _SIGNS
    }


def _signs(name: Name) -> dict[str, str]:
    title = TITLES[name.title].gender if name.title else ""
    given = name.parts[0] if name.parts and not title and (name.parts[1:] or not name.title) else ""
    unlisted = given if given not in GIVEN_NAME_GENDERS else ""
    endings = {"she": FEMININE_ENDINGS, "he": MASCULINE_ENDINGS}
    return {
        "title": title,
        "role": "" if title else NOUN_GENDERS.get(last_word(name), ""),
        "given": GIVEN_NAME_GENDERS.get(given, ""),
        "ending": next((gender for gender, each in endings.items() if unlisted.endswith(each)), ""),
    }


def describe_genders(counts: Mapping[str, np.ndarray]) -> Columns:
    """For the summed counts and signs of each person's names."""
    features: Columns = {}
    for sign, reason in _SIGNS.items():
        total = counts[f"she {sign}"] + counts[f"he {sign}"] + 1e-6
        features |= {f"{reason}: {g} by {sign}": counts[f"{g} {sign}"] / total for g in ("she", "he")}
    for vote in VOTES:
        total = sum(counts[f"{gender} {vote}"] for gender in GENDERS) + 0.5
        for gender in GENDERS:
            features[f"pronouns in the text: {gender} {vote}"] = np.log1p(
                counts[f"{gender} {vote}"].clip(0, 20)
            )
            features[f"pronouns in the text: share of {gender} {vote}"] = counts[f"{gender} {vote}"] / total
    features |= {f"nouns in the text: {g}": np.log1p(counts[f"{g} noun"]) for g in ("she", "he")}
    usage = shares(counts, ("after the", "an animal's noun", "a person", "subject", "addressed"))
    features |= {f"how the name is used: {kind}": column for kind, column in usage.items()}
    features["how the name is used: uses"] = np.log1p(counts["uses"].clip(0, 100))
    return features
