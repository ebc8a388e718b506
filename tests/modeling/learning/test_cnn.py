import numpy as np
import pytest
import torch

from modeling.learning.candidates import pairings
from modeling.learning.cross_validation import CrossValidation
from modeling.learning.networks.cnn import EPOCHS, Cnn
from modeling.learning.predictor import Predictor
from tests.support.arrays import shuffled, targets_of

NARROW = pairings(["spectrogram"], ["cnn-narrow"])


def spectrograms(ads, seed=0):
    """Of 1 to 14 s, in which the better ads have more in the low bins."""
    random = np.random.default_rng(seed)
    merits = random.standard_normal(ads)
    made = [random.standard_normal((random.integers(40, 600), 16), np.float32) for _ in merits]
    for spectrogram, merit in zip(made, merits, strict=True):
        spectrogram[:, :4] += merit
    return np.fromiter(made, object), targets_of(merits)


def test_the_exact_network_has_the_papers_shape():
    cnn = Cnn(narrowing=1, seed=0)
    cnn.inputs_ = 100
    with torch.device("meta"):
        network = cnn.modules().eval()
        assert network(torch.empty(1, 100, 1292)).shape == (1, 1)
    convolutions = [each.weight.shape for each in network if isinstance(each, torch.nn.Conv1d)]
    assert convolutions == [(1024, 100, 4), (1024, 1024, 4), (2048, 1024, 4), (2048, 2048, 3)]
    assert round(sum(each.numel() for each in network.parameters()) / 1e6, 1) == 46.6


def test_it_learns_from_patches_scores_whole_ads_and_reads_back():
    features, targets = spectrograms(40)
    final = CrossValidation(targets).final({"spectrogram": features}, NARROW)
    predictor = Predictor.from_bytes(Predictor(final.scaler, final.scorer, 1, 0).to_bytes())

    new, truth = spectrograms(40, seed=1)
    assert np.corrcoef(predictor.scores(new), truth.values)[0, 1] > 0.8
    # What comes after the first ten seconds counts.
    longer = [np.vstack([new[0], np.full((900, 16), end, np.float32)]) for end in (0, 1)]
    for each in longer:
        each[:-300], each[:, 4:] = 0, 0
    plain, ending_well = predictor.scores(np.fromiter(longer, object))
    assert ending_well > plain


def test_shuffled_labels_give_chance():
    features, targets = spectrograms(20)
    validation = CrossValidation(shuffled(targets))
    auc = validation.auc(validation.scores(validation.trials({"spectrogram": features}, NARROW)))
    assert auc.low < 0.5 < auc.high


def test_an_interrupted_run_resumes_to_the_very_same_weights(tmp_path):
    class Counting(Cnn):
        epochs_run, stop_after = 0, None

        def batches(self, *arguments):
            if self.epochs_run == self.stop_after:
                raise KeyboardInterrupt
            self.epochs_run += 1
            return super().batches(*arguments)

    features, targets = spectrograms(12)
    lesson = features, targets.good, np.ones(12)
    interrupted, resumed, other = (Counting(32, 0, str(tmp_path)) for _ in range(3))
    interrupted.stop_after = 5
    with pytest.raises(KeyboardInterrupt):
        interrupted.fit(*lesson)

    assert resumed.fit(*lesson).epochs_run == EPOCHS - 5
    assert resumed.weights_ == Cnn(32, 0).fit(*lesson).weights_
    assert other.fit(features, targets.bad, np.ones(12)).epochs_run == EPOCHS
