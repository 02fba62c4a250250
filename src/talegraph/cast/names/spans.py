"""Where a text uses a name, of a person or not: one scorer picks the words, and another joins them."""

import re
from collections.abc import Container, Iterator
from functools import lru_cache

import numpy as np

from talegraph.cast.discourse.columns import Columns
from talegraph.cast.names.mentions import NameMention, mention_at, parse_name
from talegraph.cast.prose import NARRATION, Prose
from talegraph.cast.scorers import Scorers
from talegraph.english.people.bystanders import CALENDAR, PLACE_WORDS, STAGE_WORDS
from talegraph.english.people.conversation import MESSAGE_FIELDS
from talegraph.english.people.given_names import GIVEN_NAME_GENDERS
from talegraph.english.people.pronouns import forms_of
from talegraph.english.people.titles import EPITHETS, GENERATIONS, PARTICLES, SUFFIXES, TITLES
from talegraph.english.wordnet.synsets import is_lemma
from talegraph.records.reading import Tokens
from talegraph.records.tagsets import MENTION_FORMS

_OPENERS = ('"', "'", "--", ":", "(", "[", "«", "!", "?", ".", "*")
_LINKS = {"": "nothing", "-": "a hyphen", ".": "a full stop", "of": "of", "of the": "of", "the": "the"}
_LINKS |= dict.fromkeys("\"'", "a quotation mark") | {",": "a comma"}
_LISTS: dict[str, Container[str]] = {
    "a title": TITLES,
    "a given name": GIVEN_NAME_GENDERS,
    "a particle": PARTICLES,
    "an epithet": EPITHETS,
    "a suffix": SUFFIXES.union(GENERATIONS),
    "of the calendar": CALENDAR,
    "a place's word": PLACE_WORDS,
    "a form's field": MESSAGE_FIELDS | STAGE_WORDS,
}
_SHAPES = {
    "capitalised": re.compile(r"(?![a-z])[^\W\d]"),
    "in capitals": re.compile(r"[A-Z]{3,}$"),
    "initials": re.compile(r"([A-Z]\.?){1,2}$"),
    "a number": re.compile(r"\d+$"),
    "letters and digits": re.compile(r"(?=.*\d)(?!\d+(st|nd|rd|th|s|am|pm)$).*[A-Za-z]"),
    "a capital within": re.compile(r".*[a-z]'?[A-Z]"),
    "inflected": re.compile(r".*(ed|ing|ly)$"),
}
_SPELLING = (*_LISTS, *_SHAPES, "in the dictionary")


def find_names(prose: Prose, scorers: Scorers) -> list[NameMention]:
    if not len(prose.tokens):
        return []
    words, compounds = name_words(prose, scorers)
    pairs, features = describe_joins(prose, words)
    joined = np.zeros(len(words) + 1, bool)  # to the word before
    joined[pairs + 1] = scorers("name-joins")(features)[:, 0] > 0
    quoted = pairs[features["between: a quotation mark"]]
    nicknames = quoted[np.isin(quoted + 1, quoted)] + 1  # as in: Ida "Sparks" Kroll
    joined[nicknames] = joined[nicknames + 1] = True
    joined[:-1] |= compounds
    spans = zip(words[~joined[:-1]].tolist(), (words[~joined[1:]] + 1).tolist())
    return list(_with_couples(prose.tokens, [mention_at(prose, *span) for span in spans]))


def name_words(prose: Prose, scorers: Scorers) -> tuple[np.ndarray, np.ndarray]:
    """The tokens of names, and which of them end a word such as "Min-seo", whose start never stands alone."""
    words, features = describe_words(prose)
    kept = is_proper(features) | (scorers("name-words")(features)[:, 0] > 0)
    kept &= ~(prose.among(forms_of("i")) & prose.tokens.with_pos("PRON"))[words]  # spelt like an initial
    if prose.document.is_play:
        kept &= ~prose.among(STAGE_WORDS)[words]
    compounds = np.roll(kept, 1) & (np.diff(words, prepend=words[:1]) == 2)
    compounds &= features["before: always hyphenated"] == 1
    return words[kept | compounds], compounds[kept | compounds]


def is_proper(words: Columns) -> np.ndarray:
    """A capitalised word is part of some name if it is a proper noun here, or mostly one and never small."""
    mostly = (words["elsewhere: taken for a name"] > 0.5) & (words["elsewhere: in lower case"] == 0)
    return (words["here: PROPN"] | mostly) & words["spelling: capitalised"]


def _with_couples(tokens: Tokens, mentions: list[NameMention]) -> Iterator[NameMention]:
    """The first of "Mr. and Mrs. Tovey" has the surname of the second."""
    for mention, following in zip(mentions, [*mentions[1:], None]):
        couple = following and not mention.name.parts and following.name.title and following.name.parts
        if following and couple and tokens.words[mention.end : following.start] == ["and"]:
            title = TITLES.get(mention.name.title)
            if title and title.kind != "kin" and tokens.lower[mention.start - 1] != "the":
                spelling = f"{mention.spelling} {following.spelling.split(' ', 1)[-1]}"
                mention = mention._replace(name=parse_name(spelling), spelling=spelling)
        if any(word[0].isalpha() for word in (mention.name.title, *mention.name.parts) if word):
            yield mention


@lru_cache(maxsize=1 << 16)
def in_dictionary(word: str) -> bool:
    return any(is_lemma(word, pos) for pos in ("noun", "verb", "adj", "adv"))


@lru_cache(maxsize=1 << 16)
def _spelling_of(word: str) -> tuple[bool, ...]:
    plain = word.lower().rstrip(".")
    listed = (plain in words for words in _LISTS.values())
    return *listed, *(bool(shape.match(word)) for shape in _SHAPES.values()), in_dictionary(plain)


def _spellings(tokens: Tokens, words: np.ndarray) -> Columns:
    strings, places = np.unique(tokens.word[words], return_inverse=True)
    table = np.array([_spelling_of(tokens.strings[string]) for string in strings.tolist()], bool)
    return dict(zip(_SPELLING, table.reshape(-1, len(_SPELLING))[places].T))


def _line_starts(prose: Prose) -> np.ndarray:
    starts = np.zeros(len(prose.tokens) + 1, bool)
    starts[
        np.searchsorted(prose.tokens.start, [m.start() for m in re.finditer("\n", prose.document.text)])
    ] = 1
    return starts[:-1]


def _openers(prose: Prose) -> np.ndarray:
    """Where any word would have a capital. In verse, that is each line."""
    opens = np.roll(prose.among(_OPENERS), 1)
    opens[prose.tokens.sentence_starts] = True
    return opens | _line_starts(prose) if prose.document.is_play else opens


def _word_types(tokens: Tokens) -> np.ndarray:
    """A number for each token that is the same for "Will" and "will"."""
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(s, len(numbers)) for s in tokens.lower_strings])[tokens.word]


def _proper_mentions(prose: Prose) -> np.ndarray:
    """For each token, the shortest of the reader's named mentions that holds it, or -1."""
    found, holder = prose.reading.mentions, np.full(len(prose.tokens), -1)
    for row in np.flatnonzero(found.form == MENTION_FORMS.index("PROP")).tolist():
        holder[found.start_token[row] : found.end_token[row]] = row
    return holder


def describe_words(prose: Prose) -> tuple[np.ndarray, Columns]:
    """The tokens that could be part of a name."""
    tokens, capital, opens = prose.tokens, prose.tokens.capitalised, _openers(prose)
    types, proper = _word_types(tokens), tokens.with_pos("PROPN")

    def elsewhere(marked: np.ndarray) -> np.ndarray:
        return np.bincount(types, marked)[types]

    speaks = np.zeros(len(tokens), bool)
    speaks[[u.tag for u in prose.utterances if u.tag is not None]] = True
    speaks |= prose.among({u.heading.lower() for u in prose.utterances}) & np.roll(prose.among({":"}), -1)
    argument = tokens.with_deprel("nsubj", "obj", "iobj", "nmod:poss", "vocative")
    determined = tokens.dependants("det", "nmod:poss", "nummod") >= 0
    bare = tokens.with_tag("NN", "JJ", "ADD", "FW") & ~determined & ~capital
    finite = tokens.with_tag("VBD", "VBZ")
    beside_verb = np.roll(finite, 1) | np.roll(finite, -1)
    coined = np.zeros(len(tokens.strings), bool)
    for string in np.unique(
        tokens.word[bare & (argument | beside_verb) | tokens.with_tag("CD", "ADD")]
    ).tolist():
        coined[string] = not tokens.strings[string].isdigit() and not in_dictionary(tokens.strings[string])
    acts = np.roll(tokens.with_tag("VBD", "VBZ", "POS"), -1)
    uses, small, within = elsewhere(types >= 0), elsewhere(~capital), elsewhere(capital & ~opens)
    named = elsewhere(proper | coined[tokens.word] | bare & speaks)
    closed = tokens.with_pos("PRON", "DET", "ADP", "CCONJ", "SCONJ", "PUNCT", "PART")
    offered = capital & (acts | (named + within > 0) | tokens.with_pos("NOUN", "ADJ", "X") & (small == 0))
    offered = (offered | (10 * named > uses)) & (~closed | capital & (small == 0) & (2 * named > uses))
    gaps = tokens.start - np.roll(tokens.end, 1)
    hyphen = prose.among({"-"}) & (gaps == 0) & np.roll(gaps == 0, -1)
    underscore = np.zeros(len(tokens) + 1, bool)
    underscore[
        np.searchsorted(tokens.start, [m.end() for m in re.finditer(r"\w_(?=\w)", prose.document.text)])
    ] = 1
    underscore = underscore[:-1] & (gaps == 1)
    tied = {
        "after a hyphen": np.roll(hyphen, 1) & np.roll(offered, 2),
        "before a hyphen": np.roll(hyphen, -1) & np.roll(offered, -2),
        "by an underscore": underscore | np.roll(underscore, -1),
        "as a particle": prose.among(PARTICLES.union(TITLES)) & np.roll(offered | prose.among(PARTICLES), -1),
        "as a number": tokens.with_tag("CD") & np.roll(offered & capital, 1),
    }
    words = np.flatnonzero(offered | np.any(list(tied.values()), 0))
    before, after = words - 1, np.minimum(words + 1, len(tokens) - 1)
    own = {
        "opens a sentence": opens,
        "an argument": argument,
        "has a determiner": determined,
        "before a verb": acts,
        "speaks": speaks,
        "in speech": prose.voices != NARRATION,
        "in the reader's name": _proper_mentions(prose) >= 0,
    } | {kind: tokens.with_pos(kind) for kind in ("PROPN", "NOUN", "VERB", "AUX", "ADJ", "ADV", "INTJ")}
    book = {
        "in lower case": small,
        "capitalised within a sentence": within,
        "taken for a name": named,
        "speaks": elsewhere(speaks),
        "has a determiner": elsewhere(determined),
        "an argument": elsewhere(argument),
        "beside a verb": elsewhere(beside_verb),
        "tied to a name": elsewhere(tied["after a hyphen"] | tied["before a hyphen"]),
    }
    features = {f"spelling: {name}": column for name, column in _spellings(tokens, words).items()}
    features |= {f"here: {name}": column[words] for name, column in (own | tied).items()}
    features |= {f"elsewhere: {name}": column[words] / uses[words] for name, column in book.items()}
    features["before: always hyphenated"] = (
        np.roll(elsewhere(np.roll(hyphen, -1)) / uses, 2)[words] * tied["after a hyphen"][words]
    )
    features["before: a word"] = np.roll(small / uses, 2)[words] * tied["after a hyphen"][words]
    features["elsewhere: uses"] = np.log(np.minimum(uses[words], 20))
    for side, tokens_there in ("before", before), ("after", after):
        features[f"{side}: capitalised"] = capital[tokens_there]
        features[f"{side}: a proper noun"] = proper[tokens_there]
        features[f"{side}: a title"] = prose.among(TITLES)[tokens_there]
        features[f"{side}: punctuation"] = tokens.with_pos("PUNCT")[tokens_there]
    return words, features


def describe_joins(prose: Prose, words: np.ndarray) -> tuple[np.ndarray, Columns]:
    """The places among the words at which the next one could go on with the same name."""
    tokens = prose.tokens
    paragraph = np.searchsorted(tokens.paragraph_starts, words, "right")
    close = np.flatnonzero((np.diff(words) <= 3) & (np.diff(paragraph) == 0))
    between = [
        " ".join(tokens.lower[a + 1 : b]) for a, b in zip(words[close].tolist(), words[close + 1].tolist())
    ]
    link = np.array([_LINKS.get(each, "") for each in between], str)
    pairs, link = close[link != ""], link[link != ""]
    left, right = words[pairs], words[pairs + 1]
    types, holder, head = _word_types(tokens), _proper_mentions(prose), tokens.head
    uses = np.bincount(types[words], minlength=types.max() + 1)
    _, same, repeats = np.unique(
        types[left] * len(uses) + types[right], return_inverse=True, return_counts=True
    )
    sentence = np.searchsorted(tokens.sentence_starts, [left, right], "right")
    gap = tokens.start[right] - tokens.end[left]
    alone = (
        np.bincount(
            types[np.setdiff1d(words, [left[link == "nothing"], right[link == "nothing"]])],
            minlength=len(uses),
        )
        > 0
    )
    features = {f"between: {name}": link == name for name in _LINKS.values()} | {
        "between: no space": (gap == right - left - 1) & (gap < 2),
        "between: an underscore": np.array([prose.document.text[at] == "_" for at in tokens.end[left]], bool),
        "between: a new line": _line_starts(prose)[right],
        "between: a new sentence": sentence[0] != sentence[1],
        "between: a new voice": prose.voices[left] != prose.voices[right],
        "the reader: one mention": (holder[left] == holder[right]) & (holder[left] >= 0),
        "the reader: two mentions": (holder[left] != holder[right])
        & (holder[left] >= 0)
        & (holder[right] >= 0),
        "the parse: one hangs on the other": (head[left] == right) | (head[right] == left),
        "the parse: both hang on one": head[left] == head[right],
        "elsewhere: the pair": np.log(np.minimum(repeats[same], 10)),
        "before: a verb of giving or telling": tokens.with_tag("VBD", "VBZ", "VB", "VBG")[left - 1],
        "before: a preposition": tokens.with_pos("ADP")[left - 1],
        "before: a name": np.isin(pairs - 1, pairs[link != "a comma"]),
        "after: a name": np.isin(pairs + 1, pairs[link != "a comma"]),
        "after: a possessive": np.roll(tokens.with_tag("POS"), -1)[right],
        "after: a verb": np.roll(tokens.with_tag("VBD", "VBZ", "MD"), -1)[right],
        "elsewhere: both stand alone": (repeats[same] < 3) & alone[types[left]] & alone[types[right]],
        "both: after a verb and before one": tokens.with_pos("VERB")[left - 1]
        & np.roll(tokens.with_tag("VBD", "VBZ", "MD", "POS"), -1)[right]
        & alone[types[left]],
        "after: a colon": np.roll(prose.among({":"}), -1)[right],
    }
    flags = {
        "opens a sentence": _openers(prose),
        "a proper noun": tokens.with_pos("PROPN"),
        "a verb": tokens.with_pos("VERB", "AUX"),
        "an adjective": tokens.with_pos("ADJ"),
        "inside a phrase": tokens.with_deprel("flat", "compound", "nmod:desc"),
        "a noble title": prose.among({word for word, title in TITLES.items() if title.kind == "noble"}),
    }
    for side, word in ("left", left), ("right", right):
        features |= {f"{side}: {name}": column for name, column in _spellings(tokens, word).items()}
        features |= {f"{side}: {name}": column[word] for name, column in flags.items()}
        features[f"{side}: share in this pair"] = repeats[same] / uses[types[word]]
        features[f"{side}: uses apart"] = np.log1p(np.minimum(uses[types[word]] - repeats[same], 30))
    return pairs, features
