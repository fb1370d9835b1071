"""Untrained networks with their tokenizers, and how each is trained."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer, models, pre_tokenizers, trainers
from torch import Tensor

from grha.aspects import PAPER_NAMES
from grha.network import Config, GrHA
from grha.text import build_normalizer

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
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
    temperature: float = 1.0  # Above 1, a teacher's ranking of unlikely aspects counts too.
    seed: int = 0


PAPER_RECIPE = Recipe(epochs=6, batch_size=60, word_vector_rate=6e-4, rate=6e-4, decay_rate=False, vary_posts=False)


def pretrained_tokenizer() -> Tokenizer:
    tokenizer = Tokenizer.from_pretrained(ENCODER)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    # Without added tokens, a typed "[SEP]" is text like any other.
    plain = Tokenizer(tokenizer.model)
    plain.normalizer, plain.pre_tokenizer = build_normalizer(), tokenizer.pre_tokenizer
    return plain


def pretrained_weights(encoder: str) -> dict[str, Tensor]:
    return load_file(hf_hub_download(encoder, "model.safetensors"))


def network_on(source: dict[str, Tensor], config: Config, first_position: int = 0) -> GrHA:
    """A network whose word vectors come from an encoder of BERT's shape."""
    positions = source["embeddings.position_embeddings.weight"][first_position:][: config.positions]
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
    return network


def pretrained_network() -> GrHA:
    return network_on(pretrained_weights(ENCODER), Config())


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
