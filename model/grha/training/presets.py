"""Untrained networks with their tokenizers, and how each is trained."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import torch
from tokenizers import Tokenizer, models, pre_tokenizers, trainers
from torch import Tensor, nn

from grha.aspects import PAPER_NAMES
from grha.network import Config, GrHA
from grha.text import build_normalizer

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
TEACHER_ENCODER = "sentence-transformers/all-mpnet-base-v2"
TEACHER_FROZEN_LAYERS = 3
PAPER = Config(
    aspects=PAPER_NAMES, width=300, encoder_layers=0, hidden=75, gru_per_sentence=True, aspect_attention=False
)
LAYER_PARTS = {
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "expand": "intermediate.dense",
    "shrink": "output.dense",
    "norm": "output.LayerNorm",
}


@dataclass(frozen=True)
class Recipe:
    epochs: int = 3
    batch_size: int = 32
    word_vector_rate: float = 1.5e-4
    rate: float = 1e-3
    weight_decay: float = 0.01
    decay_rate: bool = True
    vary_posts: bool = True
    seed: int = 0


PAPER_RECIPE = Recipe(epochs=6, batch_size=60, word_vector_rate=6e-4, rate=6e-4, decay_rate=False, vary_posts=False)
TEACHER_RECIPE = Recipe(epochs=2, word_vector_rate=6e-5, vary_posts=False)


def pretrained_tokenizer() -> Tokenizer:
    tokenizer = Tokenizer.from_pretrained(ENCODER)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    # Without added tokens, a typed "[SEP]" is text like any other.
    plain = Tokenizer(tokenizer.model)
    plain.normalizer, plain.pre_tokenizer = build_normalizer(), tokenizer.pre_tokenizer
    return plain


def pretrained_network() -> GrHA:
    from transformers import AutoModel

    config = Config()
    source = AutoModel.from_pretrained(ENCODER).state_dict()
    positions = source["embeddings.position_embeddings.weight"][: config.positions]
    weights = {
        "words.weight": source["embeddings.word_embeddings.weight"],
        "positions": positions + source["embeddings.token_type_embeddings.weight"][0],
    }
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = source[f"embeddings.LayerNorm.{kind}"]
        for layer in range(config.encoder_layers):
            prefix = f"encoder.layer.{layer}"
            projections = [source[f"{prefix}.attention.self.{part}.{kind}"] for part in ("query", "key", "value")]
            weights[f"layers.{layer}.query_key_value.{kind}"] = torch.cat(projections)
            weights |= {f"layers.{layer}.{a}.{kind}": source[f"{prefix}.{b}.{kind}"] for a, b in LAYER_PARTS.items()}
    network = GrHA(config)
    network.word_vectors.load_state_dict(weights)
    # Frozen, the words that training never saw stay comparable with those that it did.
    network.word_vectors.get_submodule("words").requires_grad_(False)
    return network


def word_tokenizer(texts: Iterable[str]) -> Tokenizer:
    tokenizer = Tokenizer(models.WordLevel(unk_token="[UNK]"))
    tokenizer.normalizer, tokenizer.pre_tokenizer = build_normalizer(), pre_tokenizers.BertPreTokenizer()
    trainer = trainers.WordLevelTrainer(
        min_frequency=2, special_tokens=["[PAD]", "[UNK]", "[CLS]", "[SEP]"], show_progress=False
    )
    tokenizer.train_from_iterator(texts, trainer)
    return tokenizer


def paper_network(tokenizer: Tokenizer, config: Config = PAPER) -> GrHA:
    return GrHA(replace(config, vocabulary=tokenizer.get_vocab_size()))


class TeacherVectors(nn.Module):
    """A larger encoder that reads the student's tokens, so that their evidence lines up."""

    teacher_ids: Tensor

    def __init__(self, tokenizer: Tokenizer) -> None:
        from transformers import AutoModel

        super().__init__()
        self.encoder = AutoModel.from_pretrained(TEACHER_ENCODER, attention_probs_dropout_prob=0, hidden_dropout_prob=0)
        for frozen in (self.encoder.embeddings, self.encoder.encoder.layer[:TEACHER_FROZEN_LAYERS]):
            frozen.requires_grad_(False)
        self.encoder.encoder.relative_attention_bias.requires_grad_(False)
        theirs = Tokenizer.from_pretrained(TEACHER_ENCODER).get_vocab()
        renamed = {"[PAD]": "<pad>", "[CLS]": "<s>", "[SEP]": "</s>"}
        ours = tokenizer.get_vocab()
        tokens = sorted(ours, key=ours.__getitem__)
        self.register_buffer("teacher_ids", torch.tensor([theirs[renamed.get(token, token)] for token in tokens]))

    def forward(self, ids: Tensor, real: Tensor) -> Tensor:
        # Its states are about a quarter the size of the student's.
        return 4 * self.encoder(self.teacher_ids[ids], attention_mask=real.long()).last_hidden_state


def teacher_network(tokenizer: Tokenizer) -> GrHA:
    network = GrHA(Config(width=768, encoder_layers=0, hidden=128))
    network.word_vectors = TeacherVectors(tokenizer)
    return network
