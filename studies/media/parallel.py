"""Work on several files at once. FFmpeg and NumPy let go of the GIL, so threads are enough."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from threadpoolctl import threadpool_limits
from tqdm import tqdm

Progress = Callable[[float, float], None]  # done, and total

# A ten-minute file takes several hundred megabytes while it is decoded.
THREADS = min(os.process_cpu_count() or 1, 4)


def no_progress(done: float, total: float) -> None:
    pass


def step(progress: Progress, number: int, steps: int) -> Progress:
    """The progress of one of several equal steps, counted from 0."""
    return lambda done, total: progress(number + done / total, steps)


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    """On stderr, where that is a terminal."""
    with tqdm(desc=title, total=1, bar_format="{l_bar}{bar}| {elapsed}", disable=None) as bar:
        yield lambda done, total: bar.update(done / total - bar.n)


def in_parallel[Item, Outcome](
    work: Callable[[Item], Outcome], items: Sequence[Item], progress: Progress = no_progress
) -> Iterator[tuple[Item, Outcome]]:
    """Each item with its outcome, in the order given."""
    pool = ThreadPoolExecutor(THREADS)
    try:
        with threadpool_limits(1):  # NumPy's own threads would only compete with these.
            for done, pair in enumerate(zip(items, pool.map(work, items), strict=True), 1):
                yield pair
                progress(done, len(items))
    finally:
        pool.shutdown(cancel_futures=True)
