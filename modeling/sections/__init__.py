"""The two sections that this app adds to a study's report and to a label set's page."""

from dataclasses import replace

from labels.models import LabelSet
from labels.reports import Section

DIFFERENCES = Section("sound", 500, "What the better ads sound like")
DESCRIPTIONS = replace(DIFFERENCES, title="What people say of the better ads")
MODELS = Section("models", 600, "Predicting a new ad")
NO_FILES = replace(
    DIFFERENCES,
    finding="These ads have no files, so their sound cannot be compared or modelled. Import the "
    "files, and then start the t-tests and the training from a label set's page.",
)


def name_of(label_set: LabelSet) -> str:
    return label_set.name + (" (simulated)" if label_set.simulated else "")
