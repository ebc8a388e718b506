"""Where one shot gives way to the next: by a cut, a dissolve or a fade."""

from collections import deque

import numpy as np
lazy import cv2

from modeling.features.video.motion import Step, difference

# Changes are means over pixels and colours, from 0 to 255.
LEAST_CUT, LEAST_DISSOLVE = 14, 20
STANDS_OUT = 2  # times the change in the frames nearby
NEARBY_SECONDS, REACH_SECONDS = 0.2, 0.5
# Half way through a dissolve a frame lies this near its ends' mean, against their difference.
# Beside a cut it is 0.5, and in fast movement more.
BLEND_ERROR = 0.25
ALIKE = 0.5  # The ends' correlation, above which only the light has changed.


class ShotFinder:
    """Judges each frame once it has seen half a second on, and holds only that window."""

    def __init__(self, rate: float) -> None:
        self._near = max(2, round(NEARBY_SECONDS * rate))
        self._reach = max(self._near, round(REACH_SECONDS * rate))
        self._window: deque[Step] = deque(maxlen=2 * self._reach + 1)
        self._frame = 0
        self._cuts: list[int] = []
        self._blends: list[int] = []

    def add(self, step: Step) -> None:
        self._window.extend([step] * (1 if self._window else self._reach + 1))
        if len(self._window) < 2 * self._reach + 1:
            return
        if self._is_cut():
            self._cuts.append(self._frame)
        elif self._is_blend(self._near) or self._is_blend(self._reach):
            self._blends.append(self._frame)
        self._frame += 1

    def finish(self) -> list[int]:
        """The frames at which a new shot starts."""
        held = self._window[-1]._replace(surprise=0)
        for _ in range(self._reach):
            self.add(held)
        cuts = [int(run[0]) for run in _runs(self._cuts, self._near)]
        # A fade out and the fade in after it are one boundary, and the ad's own ends are none.
        second = 2 * self._reach
        dissolves = [int(run[0] + run[-1]) // 2 for run in _runs(self._blends, second + 1)]
        taken = np.array([0, *cuts, self._frame])
        return sorted(cuts + [at for at in dissolves if np.abs(taken - at).min() > second])

    def _at(self, offset: int) -> Step:
        return self._window[self._reach + offset]

    def _is_cut(self) -> bool:
        surprise, near = self._at(0).surprise, self._near
        if surprise < LEAST_CUT:
            return False
        # The largest change nearby may be another cut, so the next largest sets the bar.
        around = sorted(self._at(offset).surprise for offset in range(-near, near + 1) if offset)
        lasting = difference(self._at(-near).sketch, self._at(near).sketch)  # unlike a flash
        return surprise > STANDS_OUT * around[-2] and lasting > surprise / 2

    def _is_blend(self, reach: int) -> bool:
        before, now, after = (self._at(offset).sketch for offset in (-reach, 0, reach))
        change = difference(before, after)
        return (
            change > LEAST_DISSOLVE
            and difference(now, cv2.addWeighted(before, 0.5, after, 0.5, 0)) < BLEND_ERROR * change
            and _correlation(before, after) < ALIKE
        )


def _runs(frames: list[int], gap: int) -> list[np.ndarray]:
    """Groups of frames, each less than `gap` from the last."""
    return np.split(frames, np.flatnonzero(np.diff(frames) >= gap) + 1) if frames else []


def _correlation(one: np.ndarray, other: np.ndarray) -> float:
    """Of two pictures' patterns of light. A blank picture has none."""
    first, second = (each.mean(axis=2) - each.mean() for each in (one, other))
    return float((first * second).mean() / (max(first.std(), 1) * max(second.std(), 1)))
