"""Attitudes and ties that English tells with "be": "was fond of her", "is married to him"."""


def _by_phrase(groups: dict[str, str]) -> dict[str, str]:
    return {f"be {phrase.strip()}": name for name, phrases in groups.items() for phrase in phrases.split(",")}


# A verb says the same, so the two can share a label.
AS_VERBS = _by_phrase(
    {
        "love.v.03": "in love with",
        "love.v.01": "fond of, attached to, devoted to",
        "like.v.03": "partial to, pleased with, delighted with, charmed with, taken with",
        "dislike.v.01": "displeased with, disgusted with, tired of, sick of",
        "fear.v.02": "afraid of, frightened of, scared of, terrified of",
        "marry.v.01": "married to, wedded to",
        "envy.v.01": "jealous of, envious of",
        "know.v.04": "acquainted with, intimate with",
        "meet.v.01": "introduced to",
        "feel_for.v.01": "sorry for, grieved for",
        "accompany.v.02": "with",
        "distrust.v.01": "suspicious of",
        "worry.v.01": "anxious about, anxious for, worried about, concerned for, afraid for",
    }
)
AS_ADJECTIVES = _by_phrase(
    {
        "be angry with": "angry with, angry at, furious with, cross with, vexed with, annoyed with",
        "be kind to": "kind to, good to, nice to, civil to, polite to, attentive to, friendly with",
        "be unkind to": "unkind to, cruel to, rude to, unjust to, unfair to, harsh with, hard on, severe on",
        "be grateful to": "grateful to, thankful to, obliged to, indebted to",
        "be engaged to": "engaged to, betrothed to",
        "be faithful to": "faithful to, loyal to, true to",
        "be proud of": "proud of",
        "be ashamed of": "ashamed of, disappointed in",
    }
)
