"""Telling by their landmarks that one file is a copy or a cut of another."""

from collections.abc import Mapping

import numpy as np

from modeling.features.fingerprint import STEPS_A_SECOND

# Chance does not put so many landmarks at one offset, or so few where they are half of a file's.
ENOUGH_VOTES, LEAST_VOTES = 10, 5
LEAST_OVERLAP = 0.5  # of the shorter file, so that a shared jingle makes no copy
JINGLE_SECONDS = 5  # A file shorter than this would join every longer ad that carries it.
# The share of a second's landmarks that must be found. A poor codec leaves few, and so does a like
# voice in a short clip: a loose match counts only where it goes on for long.
CLOSE, LOOSE, LONG_SECONDS = 0.55, 0.2, 10
# These two bound a look-up's work, however large the library.
MOST_HITS, MOST_SUSPECTS = 32, 16
OFFSETS = 2**20  # more than the longest file can have


class LandmarkIndex:
    def __init__(self, files: Mapping[int, np.ndarray]) -> None:
        """Each file's landmarks, by its id."""
        self._files = files
        rows = [_rows(each) for each in files.values()]
        owners = np.repeat(np.fromiter(files, np.int32), list(map(len, rows)))
        hashes, times = np.concatenate([_rows(np.zeros(0)), *rows]).T
        order = hashes.argsort(kind="stable")
        self._hashes, self._times, self._owners = hashes[order], times[order], owners[order]

    def copies_of(self, landmarks: np.ndarray) -> list[int]:
        """The ids of the files that it overlaps enough, the likeliest first."""
        hashes, times = _rows(landmarks).T
        own, found = _hits(hashes, self._hashes)
        ballots = self._owners[found].astype(np.int64) * OFFSETS + OFFSETS // 2
        choices, votes = np.unique(ballots + self._times[found] - times[own], return_counts=True)
        # A cut between two steps splits its votes between two offsets.
        enough = votes >= LEAST_VOTES
        ranked = choices[enough][np.argsort(-votes[enough], kind="stable")] // OFFSETS
        suspects = list(dict.fromkeys(ranked.tolist()))[:MOST_SUSPECTS]
        return [pk for pk in suspects if is_copy(landmarks, self._files[pk])]


def is_copy(one: np.ndarray, other: np.ndarray) -> bool:
    """Whether the longer has most of the shorter, in any number of pieces."""
    shorter, longer = sorted(map(_rows, (one, other)), key=lambda rows: rows[:, 1].max(initial=0))
    short, long = (rows[:, 1].max(initial=0) for rows in (shorter, longer))
    if short < min(JINGLE_SECONDS * STEPS_A_SECOND, long / 3):
        return False
    hashes, times = shorter.T
    longer = longer[longer[:, 0].argsort(kind="stable")]
    own, found = _hits(hashes, longer[:, 0])
    if not len(own):
        return False
    offsets = longer[found, 1] - times[own]
    offsets -= offsets.min()
    votes = np.convolve(np.bincount(offsets), np.ones(3))[1:-1]
    needed = np.clip(len(times) // 2, LEAST_VOTES, ENOUGH_VOTES)
    is_shared = np.isin(np.arange(len(times)), own[votes[offsets] >= needed])
    _, seconds, counts = np.unique(times // STEPS_A_SECOND, return_inverse=True, return_counts=True)
    shares = np.bincount(seconds, is_shared) / counts
    matching = shares >= (LOOSE if (shares >= LOOSE).sum() >= LONG_SECONDS else CLOSE)
    return bool(np.average(matching, weights=counts) >= LEAST_OVERLAP)


def _rows(landmarks: np.ndarray) -> np.ndarray:
    return landmarks.reshape(-1, 2).astype(np.int32)


def _hits(wanted: np.ndarray, in_order: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Positions in each array, for every pair of equal hashes."""
    starts = in_order.searchsorted(wanted)
    counts = np.minimum(in_order.searchsorted(wanted, "right") - starts, MOST_HITS)
    own = np.repeat(np.arange(len(wanted)), counts)
    return own, (starts - counts.cumsum() + counts)[own] + np.arange(len(own))
