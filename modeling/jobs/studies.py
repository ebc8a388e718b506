"""What follows a study's analysis, on its own label sets and on those that it is compared with."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from adjury.jobs import Attempt
from labels.models import LabelSet
from labels.reports import Section, write_section
from modeling.jobs.outcomes import differences_or_why_not, saved, trained_or_why_not
from modeling.sections.differences import differences_section
from modeling.sections.models import models_section
from modeling.staleness import hold_erased_answers
from modeling.study_models import with_compared
from studies.media.parallel import Progress, step
from studies.models import Study


def compare(attempt: Attempt, study_id: int, label_set_ids: list[int]) -> None:
    found = {
        each: differences_or_why_not(each, progress=progress)
        for each, progress in _in_steps(attempt, study_id, _loaded(label_set_ids))
    }
    with attempt.publishing():
        _report(study_id, found, differences_section)


def fit(attempt: Attempt, study_id: int, label_set_ids: list[int]) -> None:
    own = _loaded(label_set_ids)
    trained = {
        each: trained_or_why_not(each, also=_help_for(each, own), progress=progress)
        for each, progress in _in_steps(attempt, study_id, own)
    }
    with attempt.publishing():
        if are_current(study_id, trained):
            _report(study_id, {each: saved(trained[each]) for each in trained}, models_section)


def _loaded(ids: Sequence[int]) -> list[LabelSet]:
    return list(filter(None, map(LabelSet.objects.in_bulk(ids).get, ids)))


def _in_steps(
    attempt: Attempt, study_id: int, own: Sequence[LabelSet]
) -> list[tuple[LabelSet, Progress]]:
    every = with_compared(study_id, own)
    return [(each, step(attempt.progress, at, len(every))) for at, each in enumerate(every)]


def _help_for(target: LabelSet, own: Sequence[LabelSet]) -> list[LabelSet]:
    """Other labels are learnt with the study's leading ones, to show what the study added."""
    leading = [each for each in own if each.labels.exists()][:1]
    return [each for each in leading if target not in own and each.simulated == target.simulated]


def are_current(study_id: int, label_sets: Iterable[LabelSet]) -> bool:
    """False where the study has moved on meanwhile. A later job then writes its report."""
    own = [each for each in label_sets if each.study_id == study_id]
    newest = [LabelSet.objects.filter(name=each.name).first() for each in own]
    return bool(own) and own == newest and not hold_erased_answers(own)


def _report(
    study_id: int, outcomes: Mapping[LabelSet, Any], section: Callable[[Any], Section]
) -> None:
    if are_current(study_id, outcomes):
        write_section(Study.objects.get(pk=study_id), section(outcomes))
        for label_set, outcome in outcomes.items():
            write_section(label_set, section({label_set: outcome}))
