"""The loss of each task that an example has labels for."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from talegraph.reader.candidates import (
    AntecedentPairs,
    Layout,
    describe_spans,
    likeliest_speakers,
    speaker_pairs,
)
from talegraph.reader.decoding import sentence_batches
from talegraph.records.tagsets import MENTION_TYPES, VERB_SUPERSENSES
from training.reader.corpora import NOT_A_VERB, UNKNOWN, Example
from training.reader.heads import IMPOSSIBLE, Heads

WEIGHTS = {
    "upos": 0.5,
    "tag": 0.5,
    "arcs": 1.5,
    "labels": 1,
    "sense": 1.5,
    "event": 4,
    "sentences": 3,
    "spans": 1,
    "types": 0.5,
    "antecedents": 1.5,
    "speakers": 0.5,
}
_USUAL_QUOTATIONS = 28  # in a passage


def word_losses(heads: Heads, example: Example, vectors: Tensor) -> dict[str, Tensor]:
    gold = {name: torch.as_tensor(column, device=vectors.device) for name, column in example.tokens.items()}
    upos, tag, sense, event, starts, arcs, spans, labels = heads.tokens(vectors)
    losses = {}
    if "head" in gold:
        losses["upos"], losses["tag"] = F.cross_entropy(upos, gold["upos"]), F.cross_entropy(tag, gold["tag"])
        losses["labels"] = F.cross_entropy(heads.labels(labels, gold["head"]), gold["deprel"])
    if "sense" in gold:
        losses["sense"] = _sense_loss(sense, gold["sense"])
    if "event" in gold:
        losses["event"] = F.binary_cross_entropy_with_logits(event, gold["event"])
        starting = torch.zeros_like(starts)
        starting[example.sentence_starts] = 1
        losses["sentences"] = F.binary_cross_entropy_with_logits(starts, starting)
    if "head" in gold or example.mentions is not None:
        losses |= _sentence_losses(heads, example, arcs, spans)
    return losses


def _sense_loss(scores: Tensor, gold: Tensor) -> Tensor:
    logs = scores.log_softmax(-1)
    not_verb = torch.cat([logs[:, :1], logs[:, 1 + 2 * len(VERB_SUPERSENSES) :]], 1).logsumexp(1)
    known = logs.gather(1, gold.clamp(min=0)[:, None])[:, 0]
    return -torch.where(gold == NOT_A_VERB, not_verb, known)[gold != UNKNOWN].mean()


def _sentence_losses(heads: Heads, example: Example, arcs: Tensor, spans: Tensor) -> dict[str, Tensor]:
    size, losses = len(arcs), {}
    for batch in sentence_batches(example.sentence_starts, size):
        tokens = torch.as_tensor(batch, device=arcs.device)
        arc_logs, span_odds = heads.sentences(arcs, spans, tokens)
        if "head" in example.tokens:
            gold = np.where(batch >= 0, example.tokens["head"][batch] - batch[:, :1], UNKNOWN)
            loss = F.nll_loss(arc_logs.flatten(0, 1), tokens.new_tensor(gold).flatten(), reduction="sum")
            losses["arcs"] = losses.get("arcs", 0) + loss / size
        if example.mentions is not None:
            keys = example.mentions[:, 0] * size + example.mentions[:, 1] - 1
            gold = np.isin(batch[:, :, None] * size + batch[:, None, :], keys) & (batch >= 0)[:, None, :]
            loss = F.binary_cross_entropy_with_logits(span_odds, span_odds.new_tensor(gold), reduction="sum")
            losses["spans"] = losses.get("spans", 0) + 7 * loss / size
    return losses


def link_losses(heads: Heads, example: Example, vectors: Tensor) -> dict[str, Tensor]:
    """Types, speakers and antecedents, the last two by marginal likelihood over the right candidates."""
    if example.mentions is None or not len(example.mentions):
        return {}

    def tensors(*arrays: np.ndarray) -> list[Tensor]:
        return [torch.as_tensor(array, dtype=torch.long, device=vectors.device) for array in arrays]

    vectors = _thinned(vectors, 0.15)
    start, end, kind, form, cluster = example.mentions.T
    quoted = example.quoted
    spans = describe_spans(example.words, start, end, quoted)
    layout = Layout(example.sentence_starts, example.words.paragraph_starts, quoted)
    mentions, types, forms = heads.mentions(vectors, *tensors(start, end, spans.kind, spans.quotation >= 0))
    mentions = F.dropout(mentions, 0.2)
    losses = {"types": F.cross_entropy(types, *tensors(kind)) + F.cross_entropy(forms, *tensors(form))}
    speakers = np.zeros(0, dtype=np.int64)
    if len(quoted.start):
        quotations = F.dropout(
            heads.quotations(_thinned(vectors, 0.3), *tensors(quoted.start, quoted.end)), 0.4
        )
        candidates, features = speaker_pairs(spans, kind == MENTION_TYPES.index("PER"), layout)
        scores = heads.speakers(quotations, torch.cat([mentions, quotations]), *tensors(candidates, features))
        right = np.append(cluster, example.speakers)[candidates] == example.speakers[:, None]
        right &= (candidates >= 0) & (example.speakers[:, None] >= 0)
        losses["speakers"] = _marginal_loss(scores, right).sum() / _USUAL_QUOTATIONS
        speakers = likeliest_speakers(candidates, scores.detach().cpu().numpy(), len(start))
    candidates, features = AntecedentPairs(spans, layout, speakers)(np.arange(len(start)))
    scores = F.pad(heads.antecedents(mentions, mentions, *tensors(candidates, features)), (1, 0))
    right = (cluster[candidates] == cluster[:, None]) & (candidates >= 0)
    right = np.hstack([~right.any(1, keepdims=True), right]) & (cluster != UNKNOWN)[:, None]
    if right.any():
        losses["antecedents"] = _marginal_loss(scores, right).mean()
    return losses


def _thinned(vectors: Tensor, share: float) -> Tensor:
    """Drop the same dimensions from every word. The link heads otherwise learn their passages by heart."""
    return vectors * F.dropout(torch.ones_like(vectors[0]), share)


def _marginal_loss(scores: Tensor, right: np.ndarray) -> Tensor:
    mask = torch.as_tensor(right, device=scores.device)
    return (scores.logsumexp(1) - scores.masked_fill(~mask, IMPOSSIBLE).logsumexp(1))[mask.any(1)]
