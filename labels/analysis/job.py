from adjury.jobs import Attempt
from adjury.models import Job
from labels.analysis.evidence import Evidence
from labels.analysis.label_sets import publish_measures
from labels.analysis.measures import crowd_measures
from labels.analysis.sections import report_sections
from labels.analysis.sections.series import series_section
from labels.reports import write_section
from labels.series.label_set import publish_series
from labels.series.scale import fit_series
from labels.signals import study_analysed
from studies.blocks import locked
from studies.models import Study


def analyse(attempt: Attempt, study_id: int) -> None:
    """Make the study's label sets and its report, from its verified answers as they now stand."""
    if not (study := Study.objects.filter(pk=study_id).first()):
        return
    evidence = Evidence.read(study)
    attempt.progress(1, 4)
    measures = crowd_measures(evidence)
    attempt.progress(2, 4)
    sections = report_sections(evidence, measures)
    if series := fit_series(study):
        sections.append(series_section(series))
    attempt.progress(3, 4)
    with attempt.publishing():
        locked(study)
        # A later job means that the answers have changed, and some read here may be erased.
        later = Job.objects.about(study).filter(pk__gt=attempt.job.pk)
        if later.filter(function=attempt.job.function).exists():
            return
        label_sets = publish_measures(evidence, measures)
        if series:
            publish_series(series)
        study.sections.all().delete()
        for section in sections:
            write_section(study, section)
        attempt.result = {"label_sets": [each.name for each in label_sets]}
        study_analysed.send(Study, study=study, label_sets=label_sets)
