"""Sentences that say what else someone is called, or whom they marry. Each gives a kind and two mentions."""

from collections.abc import Iterator

from talegraph.cast.names.usage import NamedBook
from talegraph.english.people import naming
from talegraph.english.people.pronouns import GENDERED_PRONOUNS

_REACH = 10  # tokens before a name in which it can be announced
_FARTHEST_BEARER = 50


def stated_aliases(book: NamedBook) -> list[tuple[str, int, int]]:
    tokens, found = book.prose.tokens, []
    lower, introduced = tokens.lower, book.uses["introduces self"].tolist()
    for row, (previous, mention) in enumerate(zip(book.mentions, book.mentions[1:]), 1):
        if mention.start - previous.end > _FARTHEST_BEARER or previous.name == mention.name:
            continue
        if tokens.tags[mention.end : mention.end + 1] in (["POS"], ["NN"]):
            continue
        if introduced[row]:  # "Ada Finch, but call me Sparrow"
            if (
                not previous.vocative
                and book.prose.voice[previous.head] >= 0
                and not book.uses["speaks"][row - 1]
            ):
                same = tokens.paragraph_of[previous.head] == tokens.paragraph_of[mention.head]
                found += [("stated" if introduced[row - 1] else "hinted", row - 1, row)] * same
            continue
        first = max(previous.end, mention.start - _REACH)
        before = " ".join(lower[first : mention.start])
        aside = before in naming.ASIDES
        if naming.OTHER_NAME.search(before) or (
            aside and naming.OTHER_NAME_AFTER.match(" ".join(lower[mention.end : mention.end + _REACH]))
        ):
            found.append(("stated", _bearer(book, first, row), row))
        elif naming.PERHAPS_OTHER_NAME.search(before):
            found.append(("hinted", _bearer(book, first, row), row))
    return found


def _bearer(book: NamedBook, first: int, row: int) -> int:
    """Whom the last pronoun before a mention means, or else the mention before it."""
    for token in reversed(range(first, book.mentions[row].start)):
        if book.prose.tokens.lower[token] in GENDERED_PRONOUNS and book.behind[token] >= 0:
            return int(book.behind[token])
    return row - 1


def marriages(book: NamedBook) -> Iterator[tuple[str, int, int]]:
    """ "She married Mr. Vane", and "his wife Susan"."""
    tokens, behind = book.prose.tokens, book.behind
    for word in book.prose.tokens_among(naming.MARRYING | naming.SPOUSES):
        around = range(max(0, word - 4 * _REACH), min(len(tokens), word + _REACH))
        roles = {tokens.deprels[t]: t for t in reversed(around) if tokens.heads[t] == word}
        if tokens.lower[word] in naming.MARRYING:
            shared = (
                t for t in around if tokens.heads[t] == tokens.heads[word] and tokens.deprels[t] == "nsubj"
            )
            one = roles.get("nsubj", roles.get("nsubj:pass", next(shared, -1)))
            other = roles.get("obj", roles.get("obl", -1))
        else:
            apposed = tokens.heads[word] if tokens.deprels[word] == "appos" else word + 1
            one, other = roles.get("nmod:poss", -1), roles.get("appos", roles.get("nsubj", apposed))
        if behind[one] >= 0 and behind[other] >= 0:
            yield "married", int(behind[one]), int(behind[other])
