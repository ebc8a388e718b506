"""The sections of a study's report that come from its answers, one module each."""

from collections.abc import Sequence

from labels.analysis.evidence import Evidence
from labels.analysis.measures import Preference, Scale, linked_measures
from labels.analysis.sections.advantages import advantages_section
from labels.analysis.sections.behaviour import behaviour_section
from labels.analysis.sections.challenge import challenge_section
from labels.analysis.sections.demographics import demographics_section
from labels.analysis.sections.exclusions import exclusions_section
from labels.analysis.sections.methods import methods_section
from labels.analysis.sections.other_answers import other_answers_section
from labels.analysis.sections.ranking import agreement_section, ranking_section
from labels.analysis.sections.reasons import reasons_section
from labels.analysis.sections.scales import scale_section
from labels.analysis.sections.traits import traits_section
from labels.reports import Section


def report_sections(evidence: Evidence, measures: Sequence[Preference | Scale]) -> list[Section]:
    """A section that has nothing to say of this study is left out."""
    linked = linked_measures(evidence)
    sections: list[Section | None] = []
    for place, measure in enumerate(measures):
        if isinstance(measure, Preference):
            sections += [
                challenge_section(evidence, measure),
                ranking_section(evidence, measure),
                agreement_section(measure),
                reasons_section(evidence, measure),
            ]
        else:
            sections.append(scale_section(evidence, measure, place))
    sections += [
        traits_section(evidence, [*measures, *linked]),
        other_answers_section(evidence),
        behaviour_section(evidence, measures, linked),
        advantages_section(evidence, measures),
        demographics_section(evidence, measures),
        exclusions_section(evidence, measures),
        methods_section(evidence, measures),
    ]
    return [section for section in sections if section]
