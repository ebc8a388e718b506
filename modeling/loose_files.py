"""Features of files that have not been imported."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from adjury.errors import InputError
from modeling.features.feature_set import FeatureSet, heard
from studies.ads.files import AdFile, Refusal, find_files, sha256_of
from studies.media.limits import MediaError
from studies.media.parallel import Progress, in_parallel, no_progress
from studies.media.probe import check_whole


@dataclass(frozen=True)
class DescribedFile:
    name: str
    sha256: str
    features: np.ndarray


def describe_files(
    paths: Iterable[Path], features: FeatureSet, *, matched: bool, progress: Progress = no_progress
) -> tuple[list[DescribedFile], list[Refusal]]:
    """Files, folders and zips, by the rules of an import. Files are named as they were given."""
    names: dict[AdFile, str] = {}
    refused: list[Refusal] = []
    for path in paths:
        found = find_files([path])
        names |= {file: str(path.parent / file.name) for file in found.files}
        refused += found.refused
    if not (names or refused):
        raise InputError("There are no audio or video files there.")

    def describe(file: AdFile) -> DescribedFile | Refusal:
        try:
            with file.on_disk() as path:
                sha256 = sha256_of(path)
                check_whole(path)
                values = features.describe(heard(path, matched=matched))
                return DescribedFile(names[file], sha256, values)
        except MediaError as error:
            return Refusal(names[file], str(error))

    outcomes = [outcome for _, outcome in in_parallel(describe, list(names), progress)]
    refused += [outcome for outcome in outcomes if isinstance(outcome, Refusal)]
    return [outcome for outcome in outcomes if isinstance(outcome, DescribedFile)], refused
