"""Common nouns that may stand in for a name: "the stranger", "the fox", "my mother"."""

from collections import Counter
from collections.abc import Sequence

from talegraph.cast.names.mentions import NameMention, mention_at, parse_name
from talegraph.cast.prose import NARRATION, Prose
from talegraph.english.people.nouns import KIN


def find_roles(prose: Prose, names: Sequence[NameMention]) -> list[NameMention]:
    """Every use of the narrator's kin, and of each phrase that recurs and is in a speech tag."""
    named = {token for mention in names for token in range(mention.start, mention.end)}
    speakers = {_phrase(prose, u.tag) for u in prose.utterances if u.tag is not None and u.tag not in named}
    nouns = prose.tokens_among(KIN.keys() | {phrase.split()[-1] for phrase in speakers if phrase})
    phrases = {
        token: _phrase(prose, token) for token in nouns if named.isdisjoint(range(token - 1, token + 2))
    }
    uses, found = Counter(phrases.values()), []
    for token, phrase in phrases.items():
        if phrase.startswith("my ") or (phrase and phrase in speakers and uses[phrase] > 1):
            mention = mention_at(prose, token - phrase.count(" "), token + 1)
            found.append(NameMention(*mention[:3], parse_name(phrase), phrase, role=True))
    return found


def _phrase(prose: Prose, token: int) -> str:
    tokens = prose.tokens
    noun = tokens.lower[token]
    if tokens.tags[token] != "NN" or token < 1 or tokens.words[token + 1 : token + 2] == ["-"]:
        return ""
    if tokens.lower[token - 1] == "my":
        return f"my {noun}" if noun in KIN and prose.voice[token] == NARRATION else ""
    if tokens.lower[token - 1] == "the":
        return f"the {noun}"
    if token > 1 and tokens.lower[token - 2] == "the" and tokens.heads[token - 1] == token:
        return f"the {tokens.lower[token - 1]} {noun}"
    return ""
