"""Nouns that stand for a verb when they have an owner and a preposition: "her hatred of him"."""

from talegraph.english.lists import words


def _by_noun(listings: dict[str, str]) -> dict[tuple[str, ...], str]:
    return {tuple(entry.split()): verb for verb, listing in listings.items() for entry in words(listing)}


# By noun and preposition: the verb, with the preposition that it takes.
NOMINALS = _by_noun(
    {
        "love": "love_for love_of passion_for affection_for devotion_to",
        "admire": "admiration_for admiration_of",
        "respect": "respect_for regard_for esteem_for",
        "hate": "hatred_for hatred_of hate_for loathing_for",
        "despise": "contempt_for scorn_for",
        "dislike": "dislike_of dislike_for dislike_to aversion_to aversion_for",
        "fear": "fear_of dread_of",
        "trust": "trust_in confidence_in faith_in",
        "distrust": "distrust_of mistrust_of",
        "pity": "pity_for compassion_for",
        "envy": "envy_of jealousy_of",
        "praise": "praise_of",
        "promise": "promise_to",
        "write to": "letter_to note_to",
        "talk with": "talk_with conversation_with chat_with interview_with",
        "meet": "meeting_with encounter_with",
        "quarrel with": "quarrel_with argument_with row_with",
        "fight with": "fight_with battle_with duel_with",
        "attack": "attack_on attack_upon assault_on",
        "murder": "murder_of",
        "betray": "betrayal_of",
        "desert": "desertion_of",
        "reject": "rejection_of",
        "rescue": "rescue_of",
        "apologize to": "apology_to",
    }
)
# These are as often only planned, and are taken to have happened in "after her marriage to him".
PROSPECTIVE_NOMINALS = _by_noun(
    {"marry": "marriage_to marriage_with", "visit": "visit_to", "divorce": "divorce_from"}
)
LOOKING_BACK = words("after since during from")
UNREALISED = words(
    "supposed alleged pretended imaginary intended proposed planned future next coming approaching"
)
