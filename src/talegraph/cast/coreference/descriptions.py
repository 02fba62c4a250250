"""Who is meant by "her mother" or "the old man". Where the text does not settle it, nobody in the cast is."""

from talegraph.cast.coreference.discourse import Choice, Discourse, Parties
from talegraph.cast.prose import NARRATION
from talegraph.cast.quotations.dialogue import is_vocative
from talegraph.cast.resolved_names import NOBODY
from talegraph.english.people.bystanders import OATHS
from talegraph.english.people.nouns import KIN, NOUN_GENDERS, STYLES

_DEFINITE = frozenset({"the", "this", "that"})


def resolve_description(discourse: Discourse, start: int, token: int, parties: Parties) -> Choice:
    """The person behind the phrase that runs from `start` to its head noun, `token`."""
    tokens = discourse.tokens
    gender = NOUN_GENDERS.get(tokens.lower[token], "")
    roles = {tokens.deprels[child]: child for child in tokens.children[token]}
    if "cop" in roles:  # "he was a farmer" describes him, and does not refer to him again
        subject = discourse.meaning(roles.get("nsubj", -1))
        return discourse.stranger(token, gender) if subject[0] == NOBODY else subject
    owner = None
    if "nmod:poss" in roles:
        owner = discourse.meaning(roles["nmod:poss"])
    elif start == token and tokens.lower[token] in KIN:  # a bare "mother" is the speaker's
        owner = parties[0]
    _note_phrase(discourse, start, token, owner)
    choice = _by_grammar(discourse, start, token, owner, parties)
    choice = choice or _by_context(discourse, start, token, owner, parties)
    if choice is None or not discourse.fits(choice[0], ""):
        return discourse.stranger(token, gender)
    discourse.referents.descriptions[token] = min(start, token)
    return choice


def note_relative(discourse: Discourse, start: int, head: int) -> None:
    """The name in "her aunt Sybil" holds the kin noun, and says who "her aunt" is."""
    kin = KIN.get(discourse.tokens.words[start])
    if kin is None or discourse.tokens.tags[start - 1] != "PRP$":
        return
    if (owner := discourse.who.get(start - 1, NOBODY)) > NOBODY:
        discourse.referents.phrases[head] = owner, kin.relation


def _note_phrase(discourse: Discourse, start: int, token: int, owner: Choice | None) -> None:
    lower = discourse.tokens.lower
    if owner and owner[0] > NOBODY and lower[token] in KIN:
        discourse.referents.phrases[token] = owner[0], KIN[lower[token]].relation
    elif not owner and lower[start] == "the":
        discourse.referents.phrases[token] = NOBODY, " ".join(lower[start : token + 1])


def _by_grammar(
    discourse: Discourse, start: int, token: int, owner: Choice | None, parties: Parties
) -> Choice | None:
    """ "Her ladyship", "her brother Owen", "Owen, her brother" and "come here, child"."""
    tokens, named = discourse.tokens, discourse.stage.named
    if owner and tokens.lower[token] in STYLES:
        return owner
    if tokens.heads[token] in named and tokens.deprels[token] in ("appos", "compound", "nmod:desc"):
        return named[tokens.heads[token]], 1.0
    for child in tokens.children[token]:
        if child in named and child > token and tokens.deprels[child] in ("appos", "flat"):
            return named[child], 1.0
    if discourse.voice[token] != NARRATION and is_vocative(tokens, start, token + 1, token):
        fits = discourse.fits(parties[1][0], NOUN_GENDERS.get(tokens.lower[token], ""))
        return parties[1] if fits and tokens.lower[token] not in OATHS else (NOBODY, 1.0)
    return None


def _by_context(
    discourse: Discourse, start: int, token: int, owner: Choice | None, parties: Parties
) -> Choice | None:
    tokens, noun = discourse.tokens, discourse.tokens.lower[token]
    gender, (possessor, possessed) = NOUN_GENDERS.get(noun, ""), owner or (NOBODY, 1.0)
    usual = discourse.glossary.get(discourse.referents.phrases.get(token, (NOBODY, "")))
    if usual is not None and owner:
        return usual[0], usual[1] * possessed
    if (speaker := discourse.tagged_speaker(token, gender)) and speaker[0] != possessor:
        return speaker
    if not (owner or noun in KIN or tokens.lower[start] in _DEFINITE or tokens.tags[token] == "NNP"):
        return None
    barred = possessor, parties[0][0], parties[1][0], discourse.subject_beside(token)[0]
    scores = discourse.linked(token, gender, barred)
    if token in discourse.tags:
        discourse.referents.odds[token] = scores
    person = max(scores, key=scores.__getitem__, default=NOBODY)
    if usual is not None and (person <= NOBODY or scores[person] < 0.8 or person == usual[0]):
        return usual
    return (person, (0.6 if owner else 0.7) * scores[person]) if scores.get(person, 0) > 0.5 else None
