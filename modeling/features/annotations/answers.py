"""Sets whose values come from a study's answers. Their names are that study's, so none are here."""

from typing import NoReturn

from adjury.errors import InputError
from modeling.features.annotations import ANNOTATIONS, WITH_WORDS
from modeling.features.aspects import Aspect
from modeling.features.feature_set import FeatureSet


def annotation_aspect(name: str) -> Aspect:
    family, _, option = name.partition(".")
    title = family.replace("_", " ").replace("-", " ").capitalize()
    if name.endswith("_length.letters"):
        answers = f"answers to “{family.removesuffix('_length')}”"
        return Aspect(title, f"longer {answers}", f"shorter {answers}")
    if option == "Yes":
        return Aspect(title, f"more yeses to “{family}”", f"fewer yeses to “{family}”")
    return Aspect(title)


def _not_in_a_file(*_: object) -> NoReturn:
    raise InputError(
        "Annotations are what a study's people said of an ad, so they cannot be taken from a file."
    )


def _of_answers(name: str) -> FeatureSet:
    return FeatureSet(name, 1, (), _not_in_a_file, annotation_aspect, read=_not_in_a_file)


OPTIONS_AND_LENGTHS, AND_WORDS = _of_answers(ANNOTATIONS), _of_answers(WITH_WORDS)
