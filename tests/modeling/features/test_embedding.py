import numpy as np
import pytest
import torch

from modeling.features.embedding import EMBEDDING
from modeling.features.speech_encoder import RATE, speech_encoder
from studies.media.sound import Sound


def noise(seconds, rate=RATE, channels=1):
    samples = np.random.default_rng(0).normal(0, 0.1, (channels, round(seconds * rate)))
    return Sound(samples.astype(np.float32), rate)


def test_the_layers_are_those_of_whispers_own_forward_pass():
    encoder, wave = speech_encoder(), noise(30).samples[0]
    mel = encoder.spectrogram(wave, sampling_rate=RATE, return_tensors="pt").input_features
    with torch.inference_mode():
        expected = encoder.network(mel, output_hidden_states=True).hidden_states
    states = encoder.states(wave)

    assert states.shape == (1500, 5, 384)
    for layer in (1, 2, 3):  # Its first has the positions added, and its last is normalised.
        assert np.abs(states[:, layer] - expected[layer][0].numpy()).max() < 1e-2


@pytest.mark.parametrize(
    "sound",
    [noise(0.3), noise(2, rate=8000), noise(2, 48_000, 2), noise(31), noise(1).amplified(-400)],
)
def test_awkward_sounds_give_a_finite_value_for_every_name(sound):
    values = EMBEDDING.describe(sound)
    assert values.shape == (len(set(EMBEDDING.names)),) == (3840,)
    assert np.isfinite(values).all()


def test_a_span_describes_its_own_seconds_past_the_encoders_thirty():
    sound = noise(40)
    sound.samples[0, 34 * RATE : 37 * RATE] = 0.3 * np.sin(np.arange(3 * RATE) / 5)
    spans = EMBEDDING.describe_spans(sound, [(second, second + 1) for second in range(40)])
    oddness = np.linalg.norm((spans - np.median(spans, axis=0))[:, :768], axis=1)
    assert sorted(np.argsort(oddness)[-3:]) == [34, 35, 36]
