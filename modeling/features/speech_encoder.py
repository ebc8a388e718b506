"""The encoder of Whisper (Radford et al. 2022), fetched from the model hub on first use."""

import math
from collections.abc import Iterator

import numpy as np
lazy import torch
lazy import transformers

from modeling.features.hub import loaded_once, model_folder

REPOSITORY = "openai/whisper-tiny"
FILES = ["config.json", "preprocessor_config.json", "model.safetensors"]
RATE, FRAMES_PER_SECOND, LONGEST_SECONDS = 16_000, 50, 30
LAYERS, WIDTH = 5, 384  # the convolutions, and then four transformer layers


class SpeechEncoder:
    def __init__(self, folder: str) -> None:
        self.spectrogram = transformers.WhisperFeatureExtractor.from_pretrained(folder)
        self.network = transformers.WhisperModel.from_pretrained(folder).encoder

    def states(self, wave: np.ndarray) -> np.ndarray:
        """Mono sound at RATE to each layer's output, shape (frames, LAYERS, WIDTH)."""
        pieces = np.array_split(wave, math.ceil(len(wave) / (LONGEST_SECONDS * RATE)))
        with torch.inference_mode():
            return np.concatenate([np.stack(list(self._layers(each)), axis=1) for each in pieces])

    def _layers(self, piece: np.ndarray) -> Iterator[np.ndarray]:
        # The network's own forward pass insists on padding to 30 s, which a short ad would pay for.
        network, gelu = self.network, torch.nn.functional.gelu
        mel = self.spectrogram(piece, sampling_rate=RATE, padding="longest", return_tensors="pt")
        state = gelu(network.conv2(gelu(network.conv1(mel.input_features)))).permute(0, 2, 1)
        yield state[0].numpy()
        state = state + network.embed_positions.weight[: state.shape[1]]
        for layer in network.layers:
            state = layer(state, None)
            yield state[0].numpy()


@loaded_once
def speech_encoder() -> SpeechEncoder:
    return SpeechEncoder(encoder_folder())


def encoder_folder() -> str:
    return model_folder(REPOSITORY, FILES, what="The embedding", megabytes=150)
