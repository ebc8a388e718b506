"""The convolutional network of sections 6 and 7.2: 46.6 million weights, unless narrowed."""

import hashlib
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Self

import numpy as np
import torch
from torch import Tensor, nn

from modeling.learning.networks.network import Dropout, Network

# Each convolution runs along time alone: its filters, their length, and the pooling after it.
CONVOLUTIONS = [(1024, 4, 8), (1024, 4, 2), (2048, 4, 2), (2048, 3, 1)]
DENSE, DROPOUT = 2048, 0.5
PATCH_FRAMES, PATCHES = 431, 3  # ten seconds each
BATCH, EPOCHS = 64, 14


class GlobalPooling(nn.Module):
    """Four statistics over time. The L2 norm is per frame, so that a whole ad is like a patch."""

    def forward(self, maps: Tensor) -> Tensor:
        norm = (maps.square().mean(dim=2) + 1e-8).sqrt()
        deviation = (maps.var(dim=2, correction=0) + 1e-8).sqrt()
        return torch.cat([maps.mean(dim=2), maps.amax(dim=2), norm, deviation], dim=1)


class TwoClasses(nn.Linear):
    """A softmax over bad and good is a sigmoid of their difference."""

    def forward(self, values: Tensor) -> Tensor:
        return super().forward(values).diff(dim=1)


class Cnn(Network):
    """Each ad is a spectrogram of any length, shape (frames, bins)."""

    def __init__(self, narrowing: int, seed: int, checkpoints: str = "") -> None:
        self.narrowing, self.seed, self.checkpoints = narrowing, seed, checkpoints

    def fit(self, features: np.ndarray, good: np.ndarray, sample_weight: np.ndarray) -> Self:
        self.mean_ = np.mean([each.mean(axis=0) for each in features], axis=0)
        self.deviation_ = np.sqrt(np.mean([np.mean((each - self.mean_) ** 2) for each in features]))
        super().fit(features, good, sample_weight)
        self.checkpoints = ""  # A stored model names no folder.
        return self

    def modules(self) -> nn.Sequential:
        network, width = nn.Sequential(), self.inputs_
        for filters, length, pooling in CONVOLUTIONS:
            convolution = nn.Conv1d(width, width := filters // self.narrowing, length)
            network.extend([convolution, nn.MaxPool1d(pooling), nn.ReLU()])
        network.append(GlobalPooling())
        dense = DENSE // self.narrowing
        for inputs in (4 * width, dense):
            network.extend([nn.Linear(inputs, dense), nn.ReLU(), Dropout(DROPOUT)])
        return network.append(TwoClasses(dense, 2))

    def epochs(self, ads: int) -> int:
        return EPOCHS

    def batches(
        self, features: np.ndarray, random: np.random.Generator
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        def patch(spectrogram: np.ndarray) -> np.ndarray:
            spare = len(spectrogram) - PATCH_FRAMES
            start = random.integers(spare + 1 if spare >= 0 else len(spectrogram))
            return self._frames(spectrogram, int(start), PATCH_FRAMES)

        ads = random.permutation(np.repeat(np.arange(len(features)), PATCHES))
        for rows in np.array_split(ads, math.ceil(len(ads) / BATCH)):
            yield np.stack([patch(features[row]) for row in rows]), rows

    def whole(self, features: np.ndarray) -> Iterator[np.ndarray]:
        for spectrogram in features:
            yield self._frames(spectrogram, 0, max(len(spectrogram), PATCH_FRAMES))[None]

    def device(self) -> str:
        accelerator = torch.accelerator.current_accelerator(check_available=True)
        return accelerator.type if accelerator else "cpu"

    def checkpoint(self, *data: np.ndarray) -> Path | None:
        """Named by all that decides the weights, so that each fold finds its own."""
        if not self.checkpoints:
            return None
        spectrograms, *labels = data
        digest = hashlib.sha256(f"{self.narrowing} {self.seed}".encode())
        for array in (*spectrograms, *labels):
            digest.update(array.tobytes())
        return Path(self.checkpoints, f"{digest.hexdigest()}.safetensors")

    def _frames(self, spectrogram: np.ndarray, start: int, count: int) -> np.ndarray:
        """Standardised, shape (bins, count). An ad that is too short goes round again."""
        frames = spectrogram.take(np.arange(start, start + count), axis=0, mode="wrap")
        return ((frames - self.mean_) / (self.deviation_ or 1)).T
