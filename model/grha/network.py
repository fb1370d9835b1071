"""GrHA: hierarchical attention over a post, scored against aspect vectors from a graph network.

Equation numbers are those of the paper. Shapes: B posts, T tokens, S sentences, Q aspects, D = 2 * hidden.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from grha.aspects import NAMES
from grha.batching import PADDING

MASKED = -1e4  # Fits half precision.


@dataclass(frozen=True)
class Config:
    vocabulary: int = 30522
    aspects: tuple[str, ...] = NAMES
    width: int = 384
    encoder_layers: int = 6  # 0 gives the paper's plain embeddings.
    encoder_heads: int = 12
    head_width: int = 32
    feed_forward: int = 1536
    positions: int = 128
    hidden: int = 64
    gru_per_sentence: bool = False  # As published. An encoder has mixed the sentences already.
    word_attention: bool = True
    sentence_attention: bool = True
    aspect_attention: bool = True  # Ours: each aspect looks for its own words.
    gcn_widths: tuple[int, ...] = (512, 300)  # Each layer's input; none gives free aspect vectors.
    tau: float = 0.004
    phi: float = 0.2
    dropout: float = 0.1


class Output(NamedTuple):
    aspects: Tensor  # (B, Q) logits
    grades: Tensor  # (B, Q, 3) each aspect's share of the odds of risk >= 1, 2 and 3, as logs
    evidence: Tensor  # (B, T, Q) logits that a token gives an aspect away
    word_attention: Tensor  # (B, T) alpha, summing to 1 in each sentence
    sentence_attention: Tensor  # (B, S) beta


def aspect_graph(labels: Tensor, tau: float, phi: float) -> Tensor:
    """Equations 8 and 9 from (posts, Q) labels. Only neighbours share phi, which equation 9 leaves unsaid."""
    together = labels.T @ labels
    conditional = together / together.diagonal().clamp(min=1)[:, None]
    neighbours = (conditional >= tau).float().fill_diagonal_(0)
    return phi * F.normalize(neighbours, p=1, dim=1) + (1 - phi) * torch.eye(len(together))


class SelfAttention(nn.Module):
    def __init__(self, heads: int) -> None:
        super().__init__()
        self.heads = heads

    def forward(self, projected: Tensor, real: Tensor) -> Tensor:
        query, key, value = projected.unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        return F.scaled_dot_product_attention(query, key, value, real[:, None, None]).transpose(1, 2).flatten(2)


class EncoderLayer(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        width, all_heads = config.width, config.encoder_heads * config.head_width
        self.query_key_value = nn.Linear(width, 3 * all_heads)
        self.attention = SelfAttention(config.encoder_heads)
        self.mix = nn.Linear(all_heads, width)
        self.mix_norm = nn.LayerNorm(width, eps=1e-12)
        self.expand = nn.Linear(width, config.feed_forward)
        self.shrink = nn.Linear(config.feed_forward, width)
        self.norm = nn.LayerNorm(width, eps=1e-12)
        self.dropout = nn.Dropout(config.dropout)

    def forward(self, x: Tensor, real: Tensor) -> Tensor:
        x = self.mix_norm(x + self.dropout(self.mix(self.attention(self.query_key_value(x), real))))
        return self.norm(x + self.dropout(self.shrink(F.gelu(self.expand(x)))))


class WordVectors(nn.Module):
    """Plain embeddings, or a BERT encoder over them."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.words = nn.Embedding(config.vocabulary, config.width)
        nn.init.normal_(self.words.weight, std=0.1)
        self.layers = nn.ModuleList(EncoderLayer(config) for _ in range(config.encoder_layers))
        if self.layers:
            self.positions = nn.Parameter(torch.zeros(config.positions, config.width))
            self.norm = nn.LayerNorm(config.width, eps=1e-12)
            self.dropout = nn.Dropout(config.dropout)

    def forward(self, ids: Tensor, real: Tensor) -> Tensor:
        x = self.words(ids)
        if self.layers:
            x = self.dropout(self.norm(x + self.positions[: ids.shape[1]]))
        for layer in self.layers:
            x = layer(x, real)
        return x


class BiGRU(nn.Module):
    """Equations 1, 2 and 5, with torch's GRU: it applies the reset gate after the matrix product, not before."""

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.gru = nn.GRU(width, hidden, batch_first=True, bidirectional=True)

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        packed = pack_padded_sequence(x, lengths.cpu(), batch_first=True, enforce_sorted=False)
        return pad_packed_sequence(self.gru(packed)[0], batch_first=True, total_length=x.shape[1])[0]


class Attention(nn.Module):
    """Equations 3 and 6, for G groups of the N states. Switched off, it gives the mean."""

    def __init__(self, width: int, enabled: bool) -> None:
        super().__init__()
        self.enabled = enabled
        self.score = nn.Sequential(nn.Linear(width, width), nn.Tanh(), nn.Linear(width, 1, bias=False))

    def forward(self, states: Tensor, members: Tensor) -> Tensor:  # (B, N, D), (B, G, N) -> (B, G, N)
        scores = self.score(states).transpose(1, 2)
        return torch.where(members, scores if self.enabled else scores * 0, MASKED).softmax(-1) * members


class AspectVectors(nn.Module):
    """Equation 10."""

    graph: Tensor

    def __init__(self, config: Config) -> None:
        super().__init__()
        widths = [*config.gcn_widths, 2 * config.hidden]
        self.register_buffer("graph", torch.eye(len(config.aspects)))
        self.initial = nn.Parameter(torch.randn(len(config.aspects), widths[0]) * (1 if config.gcn_widths else 0.1))
        self.layers = nn.ModuleList(nn.Linear(a, b, bias=False) for a, b in pairwise(widths))

    def forward(self) -> Tensor:  # (Q, D)
        z: Tensor = self.initial
        for layer in self.layers:
            z = F.leaky_relu(layer(self.graph @ z), 0.2)
        return z


class RiskGrades(nn.Module):
    """Ours. A post's odds of a grade are a sum over aspects, so every warning has an aspect to blame."""

    def __init__(self, width: int, aspect_count: int, hidden: int = 64) -> None:
        super().__init__()
        self.from_post, self.from_words = nn.Linear(width, hidden), nn.Linear(width, hidden)
        self.from_aspect = nn.Parameter(torch.randn(aspect_count, hidden) * 0.5)
        self.grade = nn.Linear(hidden, 3)
        self.prior = nn.Parameter(torch.zeros(aspect_count, 3))

    def forward(self, post: Tensor, words: Tensor, aspects: Tensor) -> Tensor:
        features = F.gelu(self.from_post(post) + self.from_words(words) + self.from_aspect)
        return self.grade(features) + self.prior - F.softplus(-aspects)[..., None]


class GrHA(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.config = config
        width, aspect_count = 2 * config.hidden, len(config.aspects)
        self.word_vectors = WordVectors(config)
        self.dropout = nn.Dropout(config.dropout)
        self.word_gru = BiGRU(config.width, config.hidden)
        self.word_attention = Attention(width, config.word_attention)
        self.sentence_gru = BiGRU(width, config.hidden)
        self.sentence_attention = Attention(width, config.sentence_attention)
        self.aspect_vectors: nn.Module = AspectVectors(config)
        self.risk = RiskGrades(width, aspect_count)
        if config.aspect_attention:
            self.shortcut = nn.Linear(config.width, width)
            self.aspect_query, self.aspect_value = nn.Linear(width, width), nn.Linear(width, width)
            self.evidence_bias = nn.Parameter(torch.full((aspect_count,), -5.0))
            self.aspect_bias = nn.Parameter(torch.full((aspect_count,), -3.0))

    def forward(self, ids: Tensor, sentence_ids: Tensor) -> Output:  # (B, T) each
        real = sentence_ids != PADDING
        sentence_numbers = torch.arange(sentence_ids.max() + 1, device=ids.device)  # type: ignore[call-overload]
        members = sentence_ids[:, None] == sentence_numbers[None, :, None]  # (B, S, T)
        sentence_counts = sentence_ids.amax(1) + 1

        x = self.dropout(self.word_vectors(ids, real))
        # Mixed precision slows the small recurrent part down.
        with torch.autocast(ids.device.type, enabled=False):
            x = x.to(self.risk.prior.dtype)
            h = (
                self._read_sentences_apart(x, members)
                if self.config.gru_per_sentence
                else self.word_gru(x, real.sum(1))
            )
            if self.config.aspect_attention:
                h = h + self.shortcut(x)
            alpha = self.word_attention(h, members)  # (B, S, T)
            sentences = self.sentence_gru(alpha @ h, sentence_counts)  # (B, S, D), equation 4
            beta = self.sentence_attention(sentences, sentence_numbers[None, None] < sentence_counts[:, None, None])
            post = beta @ sentences  # (B, 1, D), equation 7
            z = self.aspect_vectors()
            aspects = post[:, 0] @ z.T  # Equation 11

            if self.config.aspect_attention:
                evidence = h @ self.aspect_query(z).T + self.evidence_bias
                words = torch.where(real[..., None], evidence, MASKED).transpose(1, 2).softmax(-1) @ h  # (B, Q, D)
                aspects = aspects + (words * self.aspect_value(z)).sum(-1) + self.aspect_bias
                grades = self.risk(post, words, aspects)
            else:
                # The published network has neither output: both are read off it, and leave its training alone.
                above_average = (beta @ alpha).transpose(1, 2) * real.sum(1)[:, None, None]
                evidence = (above_average + 1e-4).log().detach().expand(-1, -1, len(self.config.aspects))
                grades = self.risk(post.detach(), post.detach(), aspects.detach())
        return Output(aspects, grades, evidence, alpha.sum(1), beta[:, 0])

    def _read_sentences_apart(self, x: Tensor, members: Tensor) -> Tensor:
        by_sentence = members.flatten(0, 1).to(x.dtype)  # (B * S, T)
        places = torch.arange(x.shape[1], device=x.device)[None, :, None]
        # (B * S, T, T): moves each sentence's tokens to the front of a row of its own, and back.
        move = (by_sentence.cumsum(1)[:, None] - 1 == places) * by_sentence[:, None]
        move_in_post = move.reshape(x.shape[0], -1, x.shape[1])
        rows = (move_in_post @ x).reshape(-1, x.shape[1], x.shape[2])
        states = self.word_gru(rows, by_sentence.sum(1).long().clamp(min=1))
        return move_in_post.transpose(1, 2) @ states.reshape(x.shape[0], -1, states.shape[2])
