"""What a researcher can start on a label set. `queue` raises InputError for a bad combination."""

from typing import Any, ClassVar

from django import forms
from django.db.models import Exists, Model, OuterRef, QuerySet

from adjury.models import Job
from labels.models import LabelSet
from modeling.classes import class_names
from modeling.features.sets import FEATURE_SETS
from modeling.learning.catalogue import LEARNER_TITLES, TASKS
from modeling.models import TrainedModel
from modeling.queueing import queue_evaluation, queue_leaderboard, queue_training, queue_ttests
from modeling.sources import tested_set

FEATURES = [(name, name) for name in FEATURE_SETS]


def newest_versions[Versioned: Model](rows: QuerySet[Versioned]) -> QuerySet[Versioned]:
    newer = rows.filter(name=OuterRef("name"), version__gt=OuterRef("version"))
    return rows.exclude(Exists(newer)).order_by("name")


class StartForm(forms.Form):
    title: ClassVar[str]
    purpose: ClassVar[str]
    button: ClassVar[str]

    def __init__(self, label_set: LabelSet, data: Any = None) -> None:
        super().__init__(data)
        self.label_set = label_set
        self.offer_choices()

    def offer_choices(self) -> None:
        """Those that depend on the label set."""

    def queue(self) -> Job:
        raise NotImplementedError


class TrainingForm(StartForm):
    title, button = "Train a model", "Train"
    purpose = "A model learns to tell the good ads from the bad by their features."

    learner = forms.ChoiceField(choices=list(LEARNER_TITLES.items()), initial="auto")
    features = forms.ChoiceField(choices=[("auto", "Automatic"), *FEATURES], initial="auto")
    name = forms.CharField(
        max_length=TrainedModel.LONGEST_NAME,
        required=False,
        help_text="By default, that of the labels. A name in use gets a new version.",
    )
    also = forms.ModelMultipleChoiceField(
        LabelSet.objects.none(),
        label="Learn from these too",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="The model is still judged on this label set alone.",
    )

    def offer_choices(self) -> None:
        others = newest_versions(LabelSet.objects.defer("provenance"))
        others = others.filter(simulated=self.label_set.simulated).exclude(name=self.label_set.name)
        self.fields["also"].queryset = others  # type: ignore[attr-defined]

    def queue(self) -> Job:
        return queue_training(self.label_set, **self.cleaned_data)


class TTestsForm(StartForm):
    title, button = "Run t-tests", "Compare"
    purpose = "T-tests show which features differ between two classes of ads."

    features = forms.ChoiceField(
        choices=FEATURES, help_text="“plain” is the set in a producer's words."
    )
    first = forms.ChoiceField(label="Compare these ads", initial="good")
    second = forms.ChoiceField(label="With these", initial="bad")

    def offer_choices(self) -> None:
        self.fields["features"].initial = tested_set(self.label_set)
        classes = [(name, name) for name in class_names(self.label_set)]
        for name in ("first", "second"):
            self.fields[name].choices = classes  # type: ignore[attr-defined]

    def queue(self) -> Job:
        chosen = self.cleaned_data
        return queue_ttests(self.label_set, chosen["features"], (chosen["first"], chosen["second"]))


class LeaderboardForm(StartForm):
    title, button = "Make a leaderboard", "Make the leaderboard"
    purpose = "A leaderboard tries each learner on each feature set, with the same folds."

    task = forms.ChoiceField(
        choices=[("", "Good against bad"), *((name, name.capitalize()) for name in TASKS)],
        required=False,
        help_text="The other three predict a rating from 1 to 5, in balanced classes.",
    )
    learners = forms.MultipleChoiceField(
        choices=list(LEARNER_TITLES.items()),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Tick none for the usual ones.",
    )
    features = forms.MultipleChoiceField(
        choices=FEATURES,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Tick none for the usual ones.",
    )

    def queue(self) -> Job:
        return queue_leaderboard(self.label_set, **self.cleaned_data)


class EvaluationForm(StartForm):
    title, button = "Test a model", "Test"
    purpose = "A test shows how a model does on those of these ads that it has never met."

    model = forms.ModelChoiceField(
        newest_versions(TrainedModel.objects.only("name", "version")), empty_label="Choose a model"
    )

    def queue(self) -> Job:
        return queue_evaluation(self.cleaned_data["model"], self.label_set)
