"""A torch network as a scikit-learn classifier whose weights are safetensors."""

import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Self

import numpy as np
import safetensors.torch
import torch
from sklearn.base import BaseEstimator
from torch import Tensor, nn

from modeling.learning.networks.checkpoints import Checkpoint

# Folds train side by side, and torch draws first weights from one generator for the whole process.
_drawing = threading.Lock()


class Dropout(nn.Module):
    """From a generator of its own, for the same reason."""

    def __init__(self, share: float) -> None:
        super().__init__()
        self.kept, self.generator = 1 - share, torch.Generator()

    def forward(self, values: Tensor) -> Tensor:
        if not self.training:
            return values
        kept = torch.rand(values.shape, generator=self.generator) < self.kept
        return values * (kept.to(values.device) / self.kept)


class Network(BaseEstimator):
    """A subclass gives the layers and the batches. The last layer gives the log-odds of "good"."""

    seed: int

    def modules(self) -> nn.Sequential:
        raise NotImplementedError

    def epochs(self, ads: int) -> int:
        raise NotImplementedError

    def batches(
        self, features: np.ndarray, random: np.random.Generator
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """One epoch's inputs, each with the rows of the ads that they came from."""
        raise NotImplementedError

    def whole(self, features: np.ndarray) -> Iterator[np.ndarray]:
        """Inputs to score every ad by, in order."""
        yield features

    def device(self) -> str:
        return "cpu"

    def checkpoint(self, *data: np.ndarray) -> Path | None:
        return None

    def fit(self, features: np.ndarray, good: np.ndarray, sample_weight: np.ndarray) -> Self:
        self.inputs_, device = features[0].shape[-1], self.device()
        with _drawing, torch.random.fork_rng(devices=[]):
            torch.manual_seed(self.seed)
            network = self.modules().to(device)
        optimiser = torch.optim.Adam(network.parameters(), fused=True)
        saved = Checkpoint(self.checkpoint(features, good, sample_weight), network, optimiser)
        truth, weights = torch.tensor(np.array([good, sample_weight], np.float32), device=device)

        epochs = self.epochs(len(good))
        for epoch in range(saved.restore(), epochs):
            # Seeded by the epoch, so that a resumed run is the run that it would have been.
            random = np.random.default_rng([self.seed, epoch])
            for layer in network:
                if isinstance(layer, Dropout):
                    layer.generator.manual_seed(int(random.integers(2**63)))
            for inputs, rows in self.batches(features, random):
                log_odds = network(torch.as_tensor(inputs, dtype=torch.float32, device=device))
                optimiser.zero_grad()
                nn.functional.binary_cross_entropy_with_logits(
                    log_odds[:, 0], truth[rows], weights[rows]
                ).backward()
                optimiser.step()
            saved.save(epoch + 1, finished=epoch + 1 == epochs)
        self.weights_ = safetensors.torch.save(network.cpu().state_dict())
        return self

    def decision_function(self, features: np.ndarray) -> np.ndarray:
        return self._outputs(features, lambda network: network)[:, 0]

    def last_hidden_layer(self, features: np.ndarray) -> np.ndarray:
        return self._outputs(features, lambda network: network[:-1])

    def _outputs(
        self, features: np.ndarray, part: Callable[[nn.Sequential], nn.Module]
    ) -> np.ndarray:
        with torch.device("meta"):
            network = self.modules()
        network.load_state_dict(safetensors.torch.load(self.weights_), assign=True)
        layers, device = part(network.to(self.device()).eval()), self.device()
        with torch.inference_mode():
            inputs = (torch.tensor(each, dtype=torch.float32) for each in self.whole(features))
            return torch.cat([layers(each.to(device)) for each in inputs]).cpu().numpy()
