"""Models of the planted hiss, and new ads to check with them."""

from pathlib import Path

import numpy as np

from modeling import demo
from tests.support.planted import write_labels
from tests.support.sounds import voice_like, write_sound

CLEAN, HISSY = 0.025, 0.4  # the ends of the planted range
SPOKEN_AD = Path(demo.__file__).with_name("ads") / "ladlewick-soup.opus"
QUICK_RECIPE = ("--model=ridge", "--features=timbre")


def new_ad(path, hiss=CLEAN, seconds=1):
    return write_sound(path, voice_like(500, seconds, hiss))


def spliced_ad(path, *hiss_by_second):
    """None stands for a silent second."""
    seconds = [voice_like(500, hiss=hiss or 0) * (hiss is not None) for hiss in hiss_by_second]
    return write_sound(path, np.concatenate(seconds))


def train_on(adjury, folder, name, values):
    adjury("import_labels", write_labels(folder / f"{name}.csv", values), "--name", name)
    return adjury("train", name, *QUICK_RECIPE)


def reversed_merits(planted):
    return {key: -merit for key, merit in planted.merits.items()}


def unrelated_merits(planted):
    """Each quarter of the ads, from the hissiest to the cleanest, gets the same ten values."""
    ranked = sorted(planted.merits, key=planted.merits.get)
    return {key: (place * 7) % 10 for place, key in enumerate(ranked)}
