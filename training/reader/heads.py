"""The light networks on top of the word vectors. Each becomes one ONNX graph, named as in `Heads`."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from talegraph.reader.candidates import FEATURE_ROWS, KINDS
from talegraph.records.tagsets import DEPRELS, MENTION_FORMS, MENTION_TYPES, PENN_TAGS, UPOS
from training.reader.corpora import SENSE_TAGS

EDGE, ARC, LABEL, SPAN, ENTITY, PAIR, PRODUCT = 16, 160, 96, 112, 256, 96, 64  # widths of vectors
REACH = 40  # distances beyond this share a bias
IMPOSSIBLE = -1e4


class TokenHead(nn.Module):
    """Word vectors (words, width) to tags' scores, and to the ends of arcs, labels and spans."""

    SIZES = (len(UPOS), len(PENN_TAGS), len(SENSE_TAGS), 1, 2 * EDGE, 2 * ARC, 2 * SPAN, 2 * LABEL)

    def __init__(self, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, sum(self.SIZES))
        self.sentence = nn.Linear(EDGE, 1)

    def forward(self, vectors: Tensor) -> tuple[Tensor, ...]:
        upos, tag, sense, event, edges, arcs, spans, labels = self.project(vectors).split(self.SIZES, -1)
        before = torch.cat([edges[:1, EDGE:], edges[:-1, EDGE:]])
        starts = self.sentence(F.relu(edges[:, :EDGE] + before))
        return (
            upos,
            tag,
            sense,
            event[:, 0],
            starts[:, 0],
            F.leaky_relu(arcs, 0.1),
            F.leaky_relu(spans, 0.1),
            labels,
        )


class Biaffine(nn.Module):
    """Scores (sentences, words, words) for all pairs in a sentence, with a bias for their distance."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = width
        self.mix = nn.Linear(width, width)
        self.distance = nn.Embedding(2 * REACH + 1, 1)
        nn.init.zeros_(self.distance.weight)

    def forward(self, ends: Tensor, tokens: Tensor, offsets: Tensor) -> Tensor:
        left, right = F.embedding(tokens, ends).split(self.width, -1)
        bias = self.distance(offsets.clamp(-REACH, REACH) + REACH)[..., 0]
        return self.mix(left) @ right.transpose(1, 2) * self.width**-0.5 + 5 * bias


class SentenceHead(nn.Module):
    """For padded rows of token numbers: each word's head (itself for the root), and mentions' spans."""

    def __init__(self) -> None:
        super().__init__()
        self.arcs, self.spans = Biaffine(ARC), Biaffine(SPAN)

    def forward(self, arcs: Tensor, spans: Tensor, tokens: Tensor) -> tuple[Tensor, Tensor]:
        places = torch.arange(tokens.shape[1], device=tokens.device)
        offsets = places[None, :] - places[:, None]
        padding = (tokens < 0).float()[:, None, :] * IMPOSSIBLE
        tokens = tokens.clamp(min=0)
        span_odds = self.spans(spans, tokens, offsets) + padding + ((offsets < 0).float() * IMPOSSIBLE - 5)
        return (self.arcs(arcs, tokens, offsets) + padding).log_softmax(-1), span_odds


class LabelHead(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.label = nn.Linear(2 * LABEL, len(DEPRELS))
        self.direction = nn.Embedding(9, LABEL)

    def forward(self, labels: Tensor, heads: Tensor) -> Tensor:
        dependant, head = labels[:, :LABEL], F.embedding(heads, labels[:, LABEL:])
        offsets = (heads - torch.arange(heads.shape[0], device=heads.device)).clamp(-4, 4) + 4
        joined = F.relu(dependant + head + self.direction(offsets))
        return self.label(torch.cat([joined, dependant * torch.tanh(head)], -1))


class MentionHead(nn.Module):
    """A mention's vector, type and form, from its ends and from attention over its first six words."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.attention = nn.Linear(width, 1)
        self.join = nn.Linear(3 * width, ENTITY)
        self.length, self.kind = nn.Embedding(12, ENTITY), nn.Embedding(2 * KINDS, ENTITY)
        self.classify = nn.Linear(ENTITY, len(MENTION_TYPES) + len(MENTION_FORMS))
        for table in self.length, self.kind:
            nn.init.normal_(table.weight, std=0.1)

    def forward(
        self, vectors: Tensor, start: Tensor, end: Tensor, kind: Tensor, quoted: Tensor
    ) -> tuple[Tensor, ...]:
        places = start[:, None] + torch.arange(6, device=start.device)
        words = F.embedding(torch.minimum(places, end[:, None] - 1), vectors)
        weights = (self.attention(words)[..., 0] + (places >= end[:, None]).float() * IMPOSSIBLE).softmax(-1)
        pooled = (weights[:, None] @ words)[:, 0]
        joined = self.join(
            torch.cat([F.embedding(start, vectors), F.embedding(end - 1, vectors), pooled], -1)
        )
        mention = F.gelu(joined + self.length((end - start).clamp(max=11)) + self.kind(2 * kind + quoted))
        types, forms = self.classify(mention).split([len(MENTION_TYPES), len(MENTION_FORMS)], -1)
        return mention, types, forms


class QuotationHead(nn.Module):
    """A quotation's vector, from the words on both sides of its two edges."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.join = nn.Linear(6 * width, ENTITY)

    def forward(self, vectors: Tensor, start: Tensor, end: Tensor) -> Tensor:
        places = torch.stack([start - 1, start, start + 1, end - 2, end - 1, end], 1)
        return F.gelu(
            self.join(F.embedding(places.clamp(min=0).clamp(max=vectors.shape[0] - 1), vectors).flatten(1))
        )


class PairHead(nn.Module):
    """Scores (rows, candidates) for pairs of a row of `left` and the rows of `right` that it is offered."""

    def __init__(self, groups: int) -> None:
        super().__init__()
        self.groups = groups
        self.left, self.right = nn.Linear(ENTITY, PAIR + PRODUCT), nn.Linear(ENTITY, PAIR + PRODUCT)
        self.product = nn.Linear(PRODUCT, PAIR, bias=False)
        self.features = nn.Embedding(FEATURE_ROWS, PAIR)
        self.score = nn.Sequential(nn.ReLU(), nn.Linear(PAIR, 32), nn.ReLU(), nn.Linear(32, 1))
        nn.init.normal_(self.features.weight, std=0.03)

    def forward(self, left: Tensor, right: Tensor, candidates: Tensor, features: Tensor) -> Tensor:
        mine, my_factor = self.left(left)[:, None].split([PAIR, PRODUCT], -1)
        theirs, their_factor = self.right(right).split([PAIR, PRODUCT], -1)
        rows = candidates.clamp(min=0)
        hidden = mine + F.embedding(rows, theirs) + self.product(my_factor * F.embedding(rows, their_factor))
        table = 3 * self.features.weight  # sparse rows learn slowly without the factor
        for group in range(self.groups):
            hidden = hidden + F.embedding(features[..., group], table)
        return self.score(hidden)[..., 0] + (candidates < 0).float() * IMPOSSIBLE


class Heads(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.tokens, self.sentences, self.labels = TokenHead(width), SentenceHead(), LabelHead()
        self.mentions, self.quotations = MentionHead(width), QuotationHead(width)
        self.speakers, self.antecedents = PairHead(3), PairHead(5)
