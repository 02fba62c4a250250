"""Who is there in a scene and who is only spoken of: features of each character whom a scene mentions."""

from typing import NamedTuple

import numpy as np

from talegraph.models.scorers import Features
from talegraph.records.cast import SURE
from talegraph.story.scenes.columns import Columns, log_count


class Attendance(NamedTuple):
    """A row for each scene and character, by their numbers."""

    scene: np.ndarray
    character: np.ndarray
    sure: np.ndarray  # how many references and speeches are surely theirs
    as_narrator: np.ndarray  # how often they are "I" in the narration
    features: Features


def appearances(book: Columns) -> dict[str, list[int]]:
    """For each character, the positions at which they surely speak or do something before the reader."""
    tokens, head = book.tokens, book.head
    verb = tokens.head[head]
    in_main_clause = tokens.with_deprel("root") | (
        tokens.with_deprel("conj") & tokens.with_deprel("root")[tokens.head]
    )
    happens = (book.happens > 0.5) & in_main_clause & ~book.earlier & book.narrated
    is_certain = book.sure & book.alone & (book.by_name | book.cues["I"][head])
    acts = is_certain & tokens.with_deprel("nsubj")[head] & happens[verb]
    speaks = book.speech_chance >= SURE
    who = np.append(book.who[acts], book.speaker[speaks])
    positions = tokens.start[np.append(head[acts], book.speech[speaks])]
    return {id_: np.sort(positions[who == number]).tolist() for id_, number in book.numbers.items()}


def attendance(book: Columns, starts: np.ndarray) -> Attendance:
    """`starts` has the first token of each scene."""
    everyone, tokens = max(len(book.numbers), 1), book.tokens
    where = np.concatenate([book.head, book.speech, book.speech])
    who = np.concatenate([book.who, book.speaker, book.addressee])
    cells, cell_of = np.unique(
        np.where(who < 0, -1, (starts.searchsorted(where, "right") - 1) * everyone + who), return_inverse=True
    )
    references, speeches, addresses = np.split(cell_of, np.cumsum([len(book.head), len(book.speech)]))
    known = cells >= 0
    cells = cells[known]
    scene, character = np.divmod(cells, everyone)

    def count(rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return np.bincount(rows, weights, len(known))[known]

    head = book.head
    role = np.where(
        tokens.with_deprel("conj", "flat", "appos")[head], tokens.head[head], head
    )  # "Ann and Tom"
    verb, told = tokens.head[role], book.narrated[head]
    subject, owner = tokens.with_deprel("nsubj")[role], tokens.with_deprel("nmod:poss")[role]
    now = (book.happens[verb] * ~book.earlier[verb]).astype(float)
    reported = tokens.with_deprel("ccomp", "xcomp", "acl:relcl", "acl")[verb]
    named, first_person = book.by_name, book.cues["I"][head] & told
    narration = {
        "at all": told,
        "by name": named,
        "by pronoun": book.by_pronoun,
        "in a group": ~book.alone,
        "as I": first_person,
        "acts": subject * now,
        "acts by name": subject * now * named,
        "acts in a main clause": subject * now * ~reported,
        "moves": subject
        * now
        * (tokens.with_supersense("verb.motion", "verb.contact") | book.cues["posture"])[verb],
        "says": subject * now * book.cues["speech"][verb],
        "is the subject": subject & ~reported & ~book.earlier[verb],
        "is acted on": tokens.with_deprel("obj", "iobj", "obl", "nsubj:pass")[role] * now,
        "is seen or met": ~subject * now * (book.cues["seeing"] | book.cues["arriving"])[verb],
        "shows a body": owner & tokens.with_supersense("noun.body")[verb],
        "owns": owner,
        "earlier": book.earlier[verb],
        "might": book.modal[verb],
        "reported": reported,
        "thought of": ~subject & (book.cues["knowing"][verb] | book.cues["knowing"][tokens.head[verb]]),
    }
    counts = {
        f"narration: {name}": count(references, told * book.sure * each) for name, each in narration.items()
    }
    called = tokens.with_deprel("vocative")[head]
    surely_said = book.speech_chance >= SURE
    counts |= {
        "narration: doubtfully": count(references, told & ~book.sure),
        "speech: speaks": count(speeches, surely_said),
        "speech: may speak": count(speeches, book.speech_chance * ~surely_said),
        "speech: spoken to": count(addresses, book.speech_chance),
        "speech: called": count(references, ~told & called),
        "speech: spoken of": count(references, ~told & named & ~called),
    }
    features = {name: log_count(each) for name, each in counts.items()}

    active = counts["narration: acts"] + counts["speech: speaks"]
    for name, each in ("acts", active), ("narration", counts["narration: at all"]):
        features[f"scene: share of {name}"] = each / (np.bincount(scene, each)[scene] + 1)
    for name, step in ("before", -everyone), ("after", everyone):
        rows = np.minimum(cells.searchsorted(cells + step), len(cells) - 1)
        features[f"scene: acts {name}"] = log_count(active[rows] * (cells[rows] == cells + step))
    lengths = np.diff(starts, append=book.size)
    sure = count(references, book.sure) + counts["speech: speaks"]
    features |= {
        "scene: length": log_count(lengths[scene]),
        "scene: speech": (np.add.reduceat(book.quoted, starts, dtype=np.int64) / lengths)[scene],
        "scene: acts at all": active >= 0.5,
        "book: acts": (np.bincount(character, active) / (np.bincount(character, sure) + 1))[character],
    }
    return Attendance(scene, character, sure, counts["narration: as I"], features)
