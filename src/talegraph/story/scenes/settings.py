"""Where a scene is set: features of each place that it names or describes."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from talegraph.english.publishing.drama import SETTING
from talegraph.english.story.settings import (
    KINDS_OF_PLACE,
    PARTS_OF_A_SETTING,
    SHORT_FOR_A_NAME,
    VAGUE_SETTINGS,
)
from talegraph.models.scorers import Features
from talegraph.records.reading import Tokens
from talegraph.records.tagsets import MENTION_FORMS, MENTION_TYPES
from talegraph.story.groundwork import Groundwork
from talegraph.story.scenes.columns import Columns, log_count, may_be_places
from talegraph.story.scenes.places import PlaceName, kinds_of

_OPENING = 150  # tokens
_SLUG_LINE = re.compile(rf"(?i:{SETTING})[. :]+(?P<place>.+?)(?:\s+[-–—]+\s.*)?")


class Setting(NamedTuple):
    name: str
    aliases: tuple[str, ...]
    named: bool
    mentions: Sequence[int]  # into the reader's


class Whereabouts(NamedTuple):
    """A row for each scene and setting, by their numbers."""

    scene: np.ndarray
    setting: np.ndarray
    features: Features


def named_setting(group: Sequence[PlaceName]) -> Setting:
    """Each name in its commonest spelling. The commonest is shown, unless it is only "the Hall"."""
    ranked = sorted(group, key=lambda name: (name.key in SHORT_FOR_A_NAME, -len(name.mentions)))
    aliases = tuple(min(n.spellings, key=lambda each: (each.isupper(), -n.spellings[each])) for n in ranked)
    return Setting(aliases[0], aliases, True, [row for name in group for row in name.mentions])


def described_settings(book: Columns) -> list[Setting]:
    """ "The kitchen" and "Ada's room", wherever the narration has them."""
    certain = book.sure & book.alone & (book.who >= 0)
    owners = np.full(book.size + 1, -1, np.int32)
    owners[book.head[certain]] = book.who[certain]
    found: dict[str, list[tuple[str, int]]] = defaultdict(list)  # singular and plural together
    for row, head, noun, singular, possessor in book.groundwork.once(_nouns_of_place):
        if book.quoted[head]:
            continue
        if noun != book.tokens.lower[head] or singular not in VAGUE_SETTINGS:
            found[f"the {singular}"].append((f"the {noun}", row))
        elif (owner := owners[possessor]) >= 0:
            whose = f"{book.cast.characters[owner].name}'s"
            found[f"{whose} {singular}"].append((f"{whose} {noun}", row))
    spellings = (
        tuple(name for name, _ in Counter(sorted(n for n, _ in own)).most_common()) for own in found.values()
    )
    return [
        Setting(names[0], names, False, [row for _, row in own])
        for names, own in zip(spellings, found.values())
    ]


def _nouns_of_place(text: Groundwork) -> list[tuple[int, int, str, str, int]]:
    """Each one's mention and head, its words as they stand and in the singular, and its possessor or -1."""
    mentions, tokens, words, found = text.reading.mentions, text.tokens, text.tokens.lower, []
    is_noun = (mentions.form == MENTION_FORMS.index("NOM")) & tokens.with_pos("NOUN")[mentions.head_token]
    rows = np.flatnonzero(is_noun & may_be_places(mentions))
    heads = mentions.head_token[rows]
    columns = rows, heads, mentions.type[rows], tokens.dependants("nmod:poss")[heads]
    for row, head, kind, possessor in zip(*(column.tolist() for column in columns)):
        lemma, start = tokens.lemmas[head].lower(), head
        is_built = MENTION_TYPES[kind] in ("FAC", "VEH")  # "the study", "the flat"
        if lemma not in PARTS_OF_A_SETTING and (is_built or any(kinds_of(lemma))):
            while start and (words[start - 1] == "-" or _is_compound(tokens, start - 1, head)):
                start -= 1
            noun = " ".join(words[start : head + 1]).replace(" - ", "-").lstrip("- ")
            found.append((row, head, noun, noun.removesuffix(words[head]) + lemma, possessor))
    return found


def _is_compound(tokens: Tokens, token: int, head: int) -> bool:
    is_modifier = tokens.deprels[token] == "compound" and tokens.heads[token] == head
    return (is_modifier and tokens.pos[token] != "PROPN") or tokens.words[token + 1] == "-"


def slug_line_setting(heading: str) -> str | None:
    """The place that a screenplay's scene heading gives.

    >>> slug_line_setting("INT. NORA'S KITCHEN - NIGHT"), slug_line_setting("Interlude")
    ("Nora's Kitchen", None)
    """
    match = _SLUG_LINE.fullmatch(heading)
    return match and " ".join(word.capitalize() for word in match["place"].split())


def whereabouts(book: Columns, starts: np.ndarray, settings: Sequence[Setting]) -> Whereabouts:
    """`starts` has the first token of each scene."""
    tokens, size = book.tokens, max(len(settings), 1)
    rows = np.array([row for setting in settings for row in setting.mentions], np.int64)
    which = np.repeat(np.arange(len(settings)), [len(setting.mentions) for setting in settings])
    head = book.mentions.head_token[rows].astype(np.int64)
    scene_of = starts.searchsorted(head, "right") - 1
    cells, one, cell_of = np.unique(scene_of * size + which, return_index=True, return_inverse=True)
    scene, setting = np.divmod(cells, size)
    lengths = np.diff(starts, append=book.size)

    verb, told, into = tokens.head[head], book.narrated[head], head - starts[scene_of]
    there = book.prepositions["in"][head] | book.prepositions["into"][head]
    subjects = book.head[tokens.with_deprel("nsubj")[book.head]]
    by_someone = book.has_child(subjects)[verb]
    uses = {f"after {name}": found[head] for name, found in book.prepositions.items()} | {
        "at all": told,
        "in the opening": into < _OPENING,
        "there in the opening": there & (into < _OPENING),
        "in the first lines": into < _OPENING // 4,
        "near the end": lengths[scene_of] - into < _OPENING // 2,
        "of a happening": book.happens[verb] > 0.5,
        "someone is there": there & by_someone & ~book.earlier[verb] & ~book.modal[verb],
        "reached": book.cues["arriving"][verb] & ~book.earlier[verb],
        "left": book.cues["leaving"][verb],
        "gone to": tokens.with_supersense("verb.motion")[verb] & ~book.earlier[verb],
        "in a main clause": tokens.with_deprel("root", "conj")[verb],
        "in another clause": tokens.with_deprel("advcl", "ccomp", "acl", "acl:relcl", "xcomp")[verb]
        & (book.happens[verb] < 0.5),
        "earlier or unreal": book.earlier[verb] | book.modal[verb],
        "subject": tokens.with_deprel("nsubj", "nsubj:pass")[head],
        "plural": tokens.with_tag("NNS")[head],
        "entered": (book.cues["arriving"] | book.cues["going"])[verb]
        & ~book.earlier[verb]
        & (into < _OPENING)
        & (book.prepositions["into"][head] | tokens.with_deprel("obj")[head]),
        "someone stays": there & book.cues["posture"][verb] & ~book.earlier[verb],
        "before its verb": (head < verb) & tokens.with_deprel("obl")[head],
        "indefinite": book.has_child(book.cues["a"])[head],
        "in the first half": 2 * into < lengths[scene_of],
        "of a noun": tokens.with_deprel("nmod", "compound")[head],
    }
    counts = {name: np.bincount(cell_of, each & told, len(cells)) for name, each in uses.items()}
    features = {f"narration: {name}": log_count(each) for name, each in counts.items()}
    features["speech: at all"] = log_count(np.bincount(cell_of, ~told, len(cells)))

    first = np.full(len(cells), book.size)
    np.minimum.at(first, cell_of[told], into[told])
    earliest = np.full(len(starts), book.size)
    np.minimum.at(earliest, scene, first)
    narrated = counts["at all"]
    last = np.zeros(len(cells), np.int64)
    np.maximum.at(last, cell_of[told], into[told])
    stays = there & told & ~book.earlier[verb] & ~book.modal[verb]
    stays_in_all = np.bincount(which, stays, size) / (np.bincount(which, minlength=size) + 1)
    features |= {
        "scene: first mention": log_count(np.minimum(first, 2000)),
        "scene: the first place": (first == earliest[scene]) & (narrated > 0),
        "scene: share": narrated / (np.bincount(scene, narrated)[scene] + 1),
        "scene: places": log_count(np.bincount(scene)[scene]),
        "scene: length": log_count(lengths[scene]),
        "scene: in the one before": cells.take(cells.searchsorted(cells - size), mode="clip") == cells - size,
        "scene: in the one after": cells.take(cells.searchsorted(cells + size), mode="clip") == cells + size,
        "book: scenes": log_count(np.bincount(setting)[setting]),
        "scene: spread": np.maximum(last - first, 0) / lengths[scene],
        "scene: part before it": np.minimum(first / lengths[scene], 1),
        "book: someone is there": stays_in_all[setting],
        "book: mentions": log_count(np.bincount(which)[setting]),
        "kind: named": np.array([each.named for each in settings], bool)[setting],
        "kind: somebody's": np.array(["'s " in each.name for each in settings], bool)[setting],
    }
    features |= {
        f"kind: {k}": book.mentions.type[rows[one]] == MENTION_TYPES.index(k) for k in ("FAC", "GPE", "VEH")
    }
    lemmas = (tokens.strings[lemma].lower() for lemma in tokens.lemma[head[one]].tolist())
    kinds = np.array([kinds_of(lemma) for lemma in lemmas], bool).reshape(-1, len(KINDS_OF_PLACE))
    features |= {f"kind: {name}": column for name, column in zip(KINDS_OF_PLACE, kinds.T)}
    return Whereabouts(scene, setting, features)
