"""The verbs of speech tags, each with the words that lead from it to the hearer."""

from talegraph.english.lists import words


def _phrases(listings: dict[str, str]) -> dict[str, str]:
    return {verb: f"{verb} {link}".strip() for link, listing in listings.items() for verb in words(listing)}


# These answer what was said just before.
ANSWERING = _phrases(
    {
        "": "answer interrupt correct contradict reassure",
        "to": "reply retort respond rejoin assent object",
        "with": "agree remonstrate expostulate argue",
    }
)
# These are done to somebody.
ADDRESSING = ANSWERING | _phrases(
    {
        "": """ask question query beg implore entreat urge warn caution advise order command instruct remind
            assure promise tease scold chide taunt challenge prompt coax soothe greet accuse""",
        "to": """whisper explain suggest admit confess confide complain protest apologize apologise announce
            remark observe call call_out""",
        "at": "shout yell snap growl snarl roar bellow bark hiss sneer jeer",
        "of": "inquire enquire demand",
        "with": "plead",
    }
)
# These need no hearer.
UTTERING = _phrases({"to": "say cry exclaim murmur mutter declare repeat", "at": "scream shriek"}) | (
    dict.fromkeys(words("add begin continue go_on insist persist pursue return resume"), "say to")
)

TAG_VERBS = frozenset(verb.split()[0] for verb in ADDRESSING | UTTERING)
