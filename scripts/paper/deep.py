"""The paper's three deep baselines, in GrHA's shape so that one training loop serves all."""

import torch
from torch import Tensor, nn

from grha.batching import PADDING
from grha.network import Config, GrHA, Output
from scripts.paper.shallow import LATENT_TASKS, group_penalty

GROUP_PENALTY = 1e-3


class FlatClassifier(GrHA):
    """One vector a post and a logistic layer. Of GrHA it uses the embeddings and the word GRU at most."""

    def __init__(self, config: Config, width: int) -> None:
        super().__init__(config)
        self.classify = nn.Linear(width, len(config.aspects))

    def summarise(self, x: Tensor, real: Tensor) -> Tensor:
        raise NotImplementedError

    def forward(self, ids: Tensor, sentence_ids: Tensor) -> Output:
        real = sentence_ids != PADDING
        with torch.autocast(ids.device.type, enabled=False):
            aspects = self.classify(self.dropout(self.summarise(self.dropout(self.word_vectors(ids, real)), real)))
        posts, count = aspects.shape
        return Output(aspects, torch.zeros(posts, count, 3), torch.zeros(*ids.shape, count), real, real)


class TextCNN(FlatClassifier):
    def __init__(self, config: Config) -> None:
        super().__init__(config, 300)
        self.filters = nn.ModuleList(nn.Conv1d(config.width, 100, size, padding=size // 2) for size in (3, 4, 5))

    def summarise(self, x: Tensor, real: Tensor) -> Tensor:
        channels = (x * real[..., None]).transpose(1, 2)
        return torch.cat([convolve(channels).relu().amax(2) for convolve in self.filters], 1)


class TextRNN(FlatClassifier):
    def __init__(self, config: Config) -> None:
        super().__init__(config, 2 * config.hidden)

    def summarise(self, x: Tensor, real: Tensor) -> Tensor:
        forward, backward = self.word_gru(x, real.sum(1)).chunk(2, -1)
        return torch.cat([forward[torch.arange(len(x)), real.sum(1) - 1], backward[:, 0]], 1)


class LatentGroups(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.mixing = nn.Parameter(0.2 * torch.randn(len(config.aspects), LATENT_TASKS))
        self.latent = nn.Linear(LATENT_TASKS, 2 * config.hidden, bias=False)
        self.mixing.register_hook(self._add_penalty)

    def _add_penalty(self, gradient: Tensor) -> Tensor:
        with torch.enable_grad():
            mixing = self.mixing.detach().requires_grad_()
            return gradient + GROUP_PENALTY * torch.autograd.grad(group_penalty(mixing), mixing)[0]

    def forward(self) -> Tensor:
        return self.latent(self.mixing)


class DToken(GrHA):
    """The hierarchical attention network with TOKEN's grouped aspect weights in place of the graph."""

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.aspect_vectors = LatentGroups(config)


DEEP: dict[str, type[GrHA]] = {"TextCNN": TextCNN, "TextRNN": TextRNN, "D-TOKEN": DToken}
