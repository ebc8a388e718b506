"""Where there is a voice, by Silero's detector. Recognisers invent words where there is none."""

from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from typing import Self

import numpy as np
import soxr
lazy import torch
lazy from safetensors.torch import load_file

from modeling.features import spectra
from studies.media.sound import Sound

RATE = 16_000
FRAME, CONTEXT = 512, 64  # samples
PER_SECOND = RATE / FRAME
SURE, POSSIBLE = 0.5, 0.15  # chances of a voice
LEAST_SPEECH, MARGIN = 0.2, 0.5  # seconds
LONGEST_PAUSE = 5
LONGEST_PIECE = 30.2  # Whisper hears 30 s, and a 30 s ad often runs over by a hair.


@dataclass(frozen=True)
class Piece:
    """A stretch that holds speech, and is short enough for a recogniser."""

    wave: np.ndarray  # mono, at RATE
    voice: np.ndarray  # its chance in each frame
    start: float  # seconds into the sound

    @property
    def duration(self) -> float:
        return len(self.wave) / RATE

    @property
    def seconds_of_voice(self) -> float:
        return np.count_nonzero(self.voice > SURE) / PER_SECOND

    def part(self, first: int, end: int) -> Self:
        wave = self.wave[first * FRAME : end * FRAME]
        return type(self)(wave, self.voice[first:end], self.start + first / PER_SECOND)


def spoken_pieces(sound: Sound) -> list[Piece]:
    """None for silence, noise or instrumental music."""
    wave = soxr.resample(spectra.mono_wave(sound), spectra.RATE, RATE)
    if len(wave) < LEAST_SPEECH * RATE or not wave.any():
        return []
    wave *= 0.9 / np.abs(wave).max()  # A faint microphone is no reason to miss a voice.
    return _pieces(Piece(wave, voice_chances(wave), 0))


def voice_chances(wave: np.ndarray) -> np.ndarray:
    """Silero's own loader needs TorchScript or ONNX, and steps through a frame at a time."""
    weights, memory = _network()

    def convolved(state: torch.Tensor, layer: str, **options: int) -> torch.Tensor:
        bias = weights.get(f"{layer}.bias")
        return torch.nn.functional.conv1d(state, weights[f"{layer}.weight"], bias, **options)

    frames = spectra.framed(np.pad(wave, (CONTEXT, -len(wave) % FRAME)), CONTEXT + FRAME, FRAME)
    state = torch.from_numpy(np.pad(frames, [(0, 0), (0, CONTEXT)], "reflect"))[:, None]
    with torch.inference_mode():
        state = torch.hypot(*convolved(state, "stft_conv", stride=128).chunk(2, dim=1))
        for number, stride in enumerate((1, 2, 2, 1), 1):
            state = convolved(state, f"conv{number}", stride=stride, padding=1).relu()
        state, _ = memory(state[:, :, 0])
        return convolved(state.relu()[:, :, None], "final_conv").sigmoid().ravel().numpy()


def _pieces(piece: Piece) -> list[Piece]:
    """Trim to the voice. Cut at a long pause, or where too long a piece has least voice."""
    if piece.seconds_of_voice < LEAST_SPEECH:
        return []
    voiced, margin = np.flatnonzero(piece.voice > POSSIBLE), round(MARGIN * PER_SECOND)
    first = max(int(voiced[0]) - margin, 0)
    piece, voiced = piece.part(first, voiced[-1] + margin), voiced - first
    pauses = np.diff(voiced)
    if pauses.max() > LONGEST_PAUSE * PER_SECOND:
        cut = voiced[pauses.argmax()] + pauses.max() // 2
    elif piece.duration > LONGEST_PIECE:
        third = len(piece.voice) // 3
        cut = third + 2 + np.convolve(piece.voice[third:-third], np.ones(5), "valid").argmin()
    else:
        return [piece]
    return _pieces(piece.part(0, int(cut))) + _pieces(piece.part(int(cut), len(piece.voice)))


@cache
def _network() -> tuple[dict[str, torch.Tensor], torch.nn.LSTM]:
    # The package is not imported, because that would set torch to one thread for everybody.
    path = distribution("silero-vad").locate_file("silero_vad/data/silero_vad_16k.safetensors")
    weights, memory = load_file(str(path)), torch.nn.LSTM(128, 128)
    cell = {name: weights[f"lstm_cell.{name.removesuffix('_l0')}"] for name in memory.state_dict()}
    memory.load_state_dict(cell)
    return weights, memory
