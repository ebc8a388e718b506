"""Files that have not been imported, taken by the rules of an import."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from adjury.errors import InputError
from modeling.features.feature_set import FeatureSet, Recording
from studies.ads.files import AdFile, Found, Refusal, legible
from studies.media.limits import MediaError
from studies.media.parallel import Progress, in_parallel, no_progress
from studies.media.probe import check_whole


@dataclass(frozen=True)
class DescribedFile:
    name: str
    features: np.ndarray
    details: dict[str, Any]


def found_as_given(paths: Iterable[Path]) -> Found:
    """Files, folders and zips, under the names that were typed."""
    found = Found()
    for path in dict.fromkeys(paths):
        found.add_path(Path(os.path.abspath(path)), legible(str(path)))  # noqa: PTH100
    return found


def examine_files[Outcome](
    found: Found, examine: Callable[[Path], Outcome], progress: Progress = no_progress
) -> tuple[dict[AdFile, Outcome], list[Refusal]]:
    """`examine` runs in threads, and refuses a file by raising MediaError."""
    if not (found.files or found.refused):
        raise InputError("There are no audio or video files there.")

    def attempt(file: AdFile) -> Outcome | MediaError:
        try:
            with file.on_disk() as path:
                return examine(path)
        except MediaError as error:
            return error

    outcomes, refused = {}, list(found.refused)
    for file, outcome in in_parallel(attempt, found.files, progress):
        if isinstance(outcome, MediaError):
            refused.append(Refusal(file.name, str(outcome)))
        else:
            outcomes[file] = outcome
    return outcomes, refused


def describe_files(
    paths: Iterable[Path], features: FeatureSet, *, matched: bool, progress: Progress = no_progress
) -> tuple[list[DescribedFile], list[Refusal]]:
    features.load()

    def describe(path: Path) -> tuple[np.ndarray, dict[str, Any]]:
        check_whole(path)
        content = features.read(Recording(path), matched)
        return features.describe(content), features.details(content)

    described, refused = examine_files(found_as_given(paths), describe, progress)
    return [DescribedFile(file.name, *found) for file, found in described.items()], refused
