from labels.models.exports import Export
from labels.models.label_sets import Label, LabelSet
from labels.models.links import StudyLink
from labels.models.reports import ReportSection
from labels.models.rounds import Round
from labels.models.uploads import Upload

__all__ = ["Export", "Label", "LabelSet", "ReportSection", "Round", "StudyLink", "Upload"]
