"""Tempo and beats, after Ellis (2007), "Beat Tracking by Dynamic Programming"."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

SLOWEST_BPM, USUAL_BPM, FASTEST_BPM = 30, 120, 300
TIGHTNESS = 100  # what a beat out of time costs, against accents of unit deviation


def pulse_periods(correlation: np.ndarray, frames_per_minute: float) -> np.ndarray:
    """In frames: up to two lags at which the accents repeat most, the likelier first.

    Whatever repeats at one lag repeats at twice that, so peaks count for less the further they
    lie from the tempo that listeners usually tap.
    """
    before, here, after = correlation[:-2], correlation[1:-1], correlation[2:]
    peaks = np.flatnonzero((here > before) & (here >= after) & (here > 0))
    before, here, after = before[peaks], here[peaks], after[peaks]
    # The top of a parabola through the three: whole frames are 3 BPM apart at 180.
    periods = peaks + 1 + (after - before) / (2 * ((here - before) + (here - after)))
    bpm = frames_per_minute / periods
    weights = here * np.exp(-0.5 * np.log2(bpm / USUAL_BPM) ** 2)
    tappable = (bpm >= SLOWEST_BPM) & (bpm <= FASTEST_BPM)
    return periods[tappable][np.argsort(-weights[tappable])[:2]]


def beat_frames(accent: np.ndarray, period: float) -> list[int]:
    """The frames that gather the most accent while staying about `period` apart."""
    shortest, longest = round(period / 2), round(period * 2)
    gaps = np.arange(longest, shortest - 1, -1)
    costs = TIGHTNESS * np.log(gaps / period) ** 2
    # The best total of any run of beats that ends at each frame, after a silent lead-in.
    totals = np.concatenate([np.zeros(longest), accent / accent.std()])
    earlier = sliding_window_view(totals, len(gaps))[: len(accent)]
    scores, previous = totals[longest:], np.arange(len(accent))
    # Frames closer than the shortest gap cannot follow each other, so they are settled together.
    for start in range(0, len(accent), shortest):
        together = slice(start, start + shortest)
        choices = earlier[together] - costs
        scores[together] += choices.max(axis=1)
        previous[together] -= gaps[choices.argmax(axis=1)]

    last_period = np.arange(len(accent))[-round(period) :]
    beats = [int(last_period[scores[last_period].argmax()])]
    while previous[beats[-1]] >= 0:
        beats.append(int(previous[beats[-1]]))
    return beats[::-1]
