"""The multilayer perceptron of sections 5.2 and 7.2."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from torch import nn

from modeling.learning.networks.network import Dropout, Network

BATCH, EPOCHS, DROPOUT = 50, 200, 0.4
# From 250 ads on, there are fewer epochs than the paper's, so that the time stays the same.
MOST_STEPS, FEWEST_EPOCHS = 1000, 10


class Mlp(Network):
    def __init__(self, layers: tuple[int, ...], seed: int) -> None:
        self.layers, self.seed = layers, seed

    def modules(self) -> nn.Sequential:
        network = nn.Sequential()
        for inputs, outputs in pairwise([self.inputs_, *self.layers]):
            network.extend([nn.Linear(inputs, outputs), nn.ReLU(), Dropout(DROPOUT)])
        return network.append(nn.Linear(self.layers[-1], 1))

    def epochs(self, ads: int) -> int:
        return max(FEWEST_EPOCHS, min(EPOCHS, MOST_STEPS // math.ceil(ads / BATCH)))

    def batches(
        self, features: np.ndarray, random: np.random.Generator
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        ads = random.permutation(len(features))
        for rows in np.array_split(ads, math.ceil(len(ads) / BATCH)):
            yield features[rows], rows
