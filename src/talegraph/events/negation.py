"""Whether a clause denies itself: "did not go", "never went", "nobody went", "by no means went"."""

from talegraph.english import negation
from talegraph.english.grammar import tags
from talegraph.events.clauses import Clause
from talegraph.events.context import is_inverted
from talegraph.records.reading import Tokens


def is_negated(tokens: Tokens, clause: Clause) -> bool:
    dependants = clause.dependants
    if tokens.lower[clause.head - 1] == "t":  # "don t go", in a text that has lost its apostrophes
        return True
    for adverb in dependants.get("advmod", ()):
        if _negates(tokens, adverb, clause):
            return True
    for token in dependants.get("subject", ()) + dependants.get("obj", ()):
        if _is_negative(tokens, token):
            return True
    for phrase in dependants.get("obl", ()):
        if _denies(tokens, phrase, clause):
            return True
    if clause.predicate != clause.head and any(tokens.lower[word] == "no" for word in clause.get("det")):
        return True
    if "cc:preconj" in dependants and tokens.lower[dependants["cc:preconj"][0]] == "neither":
        return True
    return "cc" in dependants and _continues_denial(tokens, clause)


def _negates(tokens: Tokens, adverb: int, clause: Clause) -> bool:
    lower = tokens.lower
    word = lower[adverb]
    if word in negation.CARRYING_NEGATION:
        return lower[adverb - 1] in negation.NEGATORS
    if word == "little":  # "little did she know"
        return adverb + 1 == clause.first_verb and is_inverted(clause)
    if word not in negation.NEGATIVE_ADVERBS:
        return False
    if adverb + 1 != clause.head and not negation.UNDOING_NEGATION.isdisjoint(lower[adverb + 1 : adverb + 2]):
        return False
    if not negation.DELAYING.isdisjoint(lower[adverb + 1 : adverb + 2]) and adverb < clause.first_verb:
        return False
    if word in negation.ALMOST:
        return clause.predicate == clause.head and adverb < clause.head
    if word in negation.BARELY:  # "had hardly greeted her when..."
        return lower[clause.first_verb] != "had"
    return True


def _denies(tokens: Tokens, phrase: int, clause: Clause) -> bool:
    """As "by no means" does, and any negative phrase that turns the clause round: "On no night did he"."""
    if not _is_negative(tokens, phrase):
        return False
    if phrase < clause.first_verb and is_inverted(clause):
        return negation.DELAYING.isdisjoint(tokens.lower[child] for child in tokens.children[phrase])
    wording = " ".join(tokens.lower[phrase - 2 : phrase + 1])
    return tokens.lemmas[phrase] in negation.DENYING_NOUNS and wording not in negation.QUICKLY


def _is_negative(tokens: Tokens, token: int) -> bool:
    """As are "nobody", "no notice" and "neither Amelia nor Vincent"."""
    lower = tokens.lower
    if lower[token] in negation.NEGATIVE_PRONOUNS:
        return True
    for child in tokens.children[token]:
        if child < token and lower[child] in negation.NEGATIVE_DETERMINERS:
            return lower[child + 1] not in negation.UNDOING_NEGATION
    return False


def _continues_denial(tokens: Tokens, clause: Clause) -> bool:
    conjunction, governor = tokens.lower[clause.dependants["cc"][0]], clause.governor
    if conjunction in negation.NEGATIVE_CONJUNCTIONS:
        return True
    shares_subject = clause.relation == "conj" and "subject" not in clause.dependants
    if governor is None or not governor.negated or not shares_subject:
        return False
    return conjunction == "or" or (
        conjunction == "and" and tokens.tags[clause.first_verb] in tags.AFTER_AUXILIARY
    )
