"""Verbs that are newer than WordNet, and the words that stand on each side of a verb."""

from talegraph.english.lists import words

# Made from the name of a product, and often still written with its capital.
_FROM_NAMES = words(
    """airdrop bcc cc cashapp dm doordash facebook facetime fedex google hoover im instagram mace messenger
    paypal photoshop pm rickroll skype slack snapchat superglue taser tase tiktok uber velcro venmo wechat
    whatsapp xerox youtube zelle zoom"""
)


def _past_forms(verb: str) -> tuple[str, ...]:
    return f"{verb.removesuffix('e')}ed", f"{verb}{verb[-1]}ed"


COINED_PASTS = {form: verb for verb in sorted(_FROM_NAMES) for form in _past_forms(verb)}
VERB_ENDINGS = ("ed", "s")

BEFORE_VERB = words("he she we they who had has never just then also and")
AFTER_VERB = words("me him her us them you")
