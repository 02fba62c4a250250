"""The chance that a speech tag's edge joins the right two: that this speaker is speaking to that hearer.

The cast gives no confidence in an addressee, so training/edges fits one on the talk around the speech.
"""

from bisect import bisect_right
from math import log, log1p
from operator import attrgetter
from pathlib import Path

from talegraph.english.people.pronouns import forms_of
from talegraph.english.verbs.addressing import ADDRESSING, ANSWERING
from talegraph.labels.triples import Triple
from talegraph.labels.triples.referents import Referents
from talegraph.labels.triples.speech_tags import speech_around, turns_around
from talegraph.labels.weighing import SparseFeatures
from talegraph.records.cast import Cast, Quote
from talegraph.records.reading import Tokens

SCORER = Path(__file__).with_name("hearers.scorer.json")

_YOU = forms_of("you")
NEAR_QUOTATIONS, NEAR_TOKENS = 6, 125  # on each side


def hearing_features(
    tokens: Tokens, cast: Cast, referents: Referents, triple: Triple, number: int
) -> SparseFeatures:
    """`number` is that of the quotation that the triple's verb tags."""
    speaker, hearer, quote = triple.source, triple.target, cast.quotes[number]
    near = cast.quotes[max(number - NEAR_QUOTATIONS, 0) : number + NEAR_QUOTATIONS + 1]
    asides = [turn for turn in near if turn.speaker == speaker and turn.addressees != (hearer,)]
    features = {
        f"construction: {triple.use.construction}": 1.0,
        "verb: answers": triple.use.event.verb in ANSWERING,
        "verb: is done to somebody": triple.use.event.verb in ADDRESSING,
        "speech: asks": "?" in tokens.words[quote.start_token : quote.end_token],
        "speaker: confidence": _log_odds(triple.agent.confidence),
        "speaker: confidence in the quotation's": _log_odds(quote.confidence),
        "speaker: not the quotation's": quote.speaker != speaker,
        "hearer: confidence": _log_odds(triple.patient.confidence),
        "conversation: doubt": 4 * sum(1 - turn.confidence for turn in near) / len(near),
        "conversation: speeches to others": log1p(len(asides)),
        "conversation: other voices": log1p(len({turn.speaker for turn in near} - {speaker, hearer})),
        "conversation: bystanders": log1p(len(_narrated(cast, referents, quote) - {speaker, hearer})),
    }
    for side, turns in zip(("before", "after"), turns_around(tokens, cast, number)):
        for turn in turns[:1]:
            name = f"turn {side}: {'the hearer' if turn.speaker == hearer else 'another'}"
            features[name] = 1.0
            features[f"{name}, confidence"] = _log_odds(turn.confidence)
            features[f"{name}, asking"] = "?" in tokens.words[turn.start_token : turn.end_token]
    for token in speech_around(tokens, cast, number):
        reference = referents.get(token)
        if reference and hearer in reference.characters and tokens.lower[token] in _YOU:
            features["speech: confidence in you"] = _log_odds(reference.confidence)
        elif not reference and tokens.deprels[token] == "vocative":
            features["speech: calls a stranger"] = 1.0
    return features


def _narrated(cast: Cast, referents: Referents, quote: Quote) -> set[str]:
    """Those whom the narration mentions near a quotation."""
    start, end = quote.start_token - NEAR_TOKENS, quote.start_token + NEAR_TOKENS
    near = referents.keys() & range(start, end)
    first, last = (bisect_right(cast.quotes, at, key=attrgetter("start_token")) for at in (start, end))
    near.difference_update(
        *(range(q.start_token, q.end_token) for q in cast.quotes[max(first - 1, 0) : last])
    )
    return {who for token in near for who in referents[token].characters}


def _log_odds(chance: float) -> float:
    """Scaled to about the size of the other features."""
    return log((chance + 0.01) / (1.01 - chance)) / 2
