from dataclasses import dataclass
from pathlib import Path

import safetensors.torch
import torch
from torch import nn

EPOCHS, ADAM = "epochs", "adam/"


@dataclass(frozen=True)
class Checkpoint:
    """A network in training, kept after each epoch. Without a path it keeps nothing."""

    path: Path | None
    network: nn.Module
    optimiser: torch.optim.Optimizer

    def restore(self) -> int:
        """The number of epochs already done."""
        if not (self.path and self.path.exists()):
            return 0
        saved = safetensors.torch.load_file(self.path)
        self.network.load_state_dict({name: saved[name] for name in self.network.state_dict()})
        adam = self.optimiser.state_dict()
        for key in (key for key in saved if key.startswith(ADAM)):
            _, parameter, name = key.split("/")
            adam["state"].setdefault(int(parameter), {})[name] = saved[key]
        self.optimiser.load_state_dict(adam)
        return int(saved[EPOCHS])

    def save(self, epochs: int, *, finished: bool) -> None:
        if not self.path:
            return
        adam = {} if finished else self.optimiser.state_dict()["state"]
        tensors = {EPOCHS: torch.tensor(epochs), **self.network.state_dict()}
        for parameter, state in adam.items():
            tensors |= {f"{ADAM}{parameter}/{name}": value for name, value in state.items()}
        # Whole or not at all, as this may be the moment at which the process is killed.
        self.path.parent.mkdir(parents=True, exist_ok=True)
        safetensors.torch.save_file(tensors, partial := self.path.with_suffix(".partial"))
        partial.replace(self.path)
