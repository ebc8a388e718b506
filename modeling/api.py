"""Models, and the work that makes and tests them, for researchers' programs."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from adjury.api.jobs import JobSerializer, accepted
from adjury.models import Job
from labels.models import LabelSet
from modeling.features.sets import FEATURE_SETS
from modeling.learning.catalogue import LEARNER_TITLES, TASKS
from modeling.models import TrainedModel
from modeling.queueing import queue_evaluation, queue_leaderboard, queue_training, queue_ttests

LEARNERS, FEATURES = ", ".join(LEARNER_TITLES), ", ".join(FEATURE_SETS)


class TrainedModelSerializer(serializers.ModelSerializer):
    url = serializers.HyperlinkedIdentityField("api-model")

    class Meta:
        model = TrainedModel
        fields = ["url", "name", "version", "auc", "auc_low", "auc_high", "n_good", "n_bad"]
        fields += ["beats_chance", "simulated", "stale", "cautions", "recipe", "created_at"]


class TrainedModelDetailSerializer(TrainedModelSerializer):
    class Meta(TrainedModelSerializer.Meta):
        fields = [*TrainedModelSerializer.Meta.fields, "findings"]


@extend_schema(summary="List models, newest first")
class ModelsView(generics.ListAPIView):
    queryset = TrainedModel.objects.defer("weights", "held_out")
    serializer_class = TrainedModelSerializer


@extend_schema(summary="A model, with its findings")
class ModelView(generics.RetrieveAPIView):
    queryset = TrainedModel.objects.defer("weights", "held_out")
    serializer_class = TrainedModelDetailSerializer


def names(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), required=False, help_text=help_text)


class TrainingSerializer(serializers.Serializer):
    also = names("The names of label sets to learn from too.")
    name = serializers.CharField(required=False, allow_blank=True)
    learner = serializers.CharField(default="auto", help_text=f"One of {LEARNERS}.")
    features = serializers.CharField(default="auto", help_text=f"One of auto, {FEATURES}.")
    seed = serializers.IntegerField(default=0)

    def queue(self, label_set: LabelSet, also: Any = (), **recipe: Any) -> Job:
        return queue_training(label_set, list(map(LabelSet.objects.named, also)), **recipe)


class TTestsSerializer(serializers.Serializer):
    features = serializers.CharField(
        required=False, help_text=f"One of {FEATURES}; plain, or annotations for ads without files."
    )
    between = names("Two classes; by default, good and bad.")

    queue = staticmethod(queue_ttests)


class LeaderboardSerializer(serializers.Serializer):
    learners = names(f"Any of {LEARNERS}.")
    features = names(f"Any of {FEATURES}.")
    task = serializers.CharField(
        required=False, help_text=f"One of {', '.join(TASKS)}; by default, good against bad."
    )
    seed = serializers.IntegerField(default=0)

    queue = staticmethod(queue_leaderboard)


class EvaluationSerializer(serializers.Serializer):
    model = serializers.CharField(help_text="A model's name, which means its newest version.")

    def queue(self, label_set: LabelSet, model: str) -> Job:
        return queue_evaluation(TrainedModel.objects.named(model), label_set)


def starting(options: type[serializers.Serializer], summary: str) -> Any:
    """A view that hands a label set, and what `options` reads, to the `queue` of `options`."""

    @extend_schema(summary=summary, responses={202: JobSerializer})
    class StartView(generics.GenericAPIView):
        queryset = TrainedModel.objects.none()  # For the permission: whoever may add a model.
        serializer_class = options

        def post(self, request: Request, pk: int) -> Response:
            label_set = get_object_or_404(LabelSet, pk=pk)
            chosen: Any = self.get_serializer(data=request.data)
            chosen.is_valid(raise_exception=True)
            return accepted(request, chosen.queue(label_set, **chosen.validated_data))

    return StartView.as_view()


urlpatterns = [
    path("models/", ModelsView.as_view()),
    path("models/<int:pk>/", ModelView.as_view(), name="api-model"),
    path("label-sets/<int:pk>/train/", starting(TrainingSerializer, "Train a model")),
    path("label-sets/<int:pk>/ttests/", starting(TTestsSerializer, "Run t-tests")),
    path("label-sets/<int:pk>/leaderboard/", starting(LeaderboardSerializer, "Make a leaderboard")),
    path("label-sets/<int:pk>/evaluate/", starting(EvaluationSerializer, "Test a model")),
]
