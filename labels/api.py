"""Results, label sets and exports, for researchers' programs."""

from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from adjury.api.jobs import JobSerializer
from adjury.api.permissions import ByRole
from labels.exports.options import FORMATS, ExportOptions
from labels.exports.stored import download, queue_export
from labels.models import Export, Label, LabelSet
from labels.planner.options import summary
from labels.planner.plans import Planner
from labels.reports.results import study_results
from studies.models import Study
from studies.planning.forecast import Forecast


class LabelSetSerializer(serializers.ModelSerializer):
    labels = serializers.HyperlinkedIdentityField("api-labels")
    study = serializers.CharField(source="study.slug", allow_null=True)

    class Meta:
        model = LabelSet
        fields = ["name", "version", "source", "study", "simulated", "created_at", "labels"]


class LabelSerializer(serializers.ModelSerializer):
    ad = serializers.CharField()

    class Meta:
        model = Label
        fields = ["ad", "category", "value", "se", "low", "high", "count", "grade", "group"]


class ExportSerializer(serializers.ModelSerializer):
    url = serializers.HyperlinkedIdentityField("api-export")
    download = serializers.HyperlinkedIdentityField("api-export-file")
    format = serializers.ChoiceField(list(FORMATS), default="csv")
    is_ready = serializers.BooleanField(read_only=True)
    job = JobSerializer(read_only=True)

    class Meta:
        model = Export
        fields = ["url", "format", "bundle", "media", "features"]
        fields += ["is_ready", "download", "files", "job"]
        read_only_fields = ["files"]


@extend_schema(summary="A study's results", responses=OpenApiTypes.OBJECT)
class ResultsView(generics.GenericAPIView):
    queryset = Study.objects.all()
    lookup_field = "slug"

    def get(self, request: Request, slug: str) -> Response:
        return Response(study_results(self.get_object()))


@extend_schema(
    summary="A draft's accuracy and cost under other plans",
    request=None,
    responses=OpenApiTypes.OBJECT,
)
class PlansView(generics.GenericAPIView):
    """The first request starts a simulation. Ask again until `state` is `done`."""

    queryset = Study.objects.all()
    lookup_field = "slug"

    def post(self, request: Request, slug: str) -> Response:
        planner = Planner(Forecast(self.get_object()))
        return Response(summary(planner, planner.queue()))


@extend_schema(summary="List label sets")
class LabelSetsView(generics.ListAPIView):
    queryset = LabelSet.objects.select_related("study")
    serializer_class = LabelSetSerializer


@extend_schema(summary="A label set's labels")
class LabelsView(generics.ListAPIView):
    queryset = Label.objects.select_related("ad").order_by("ad__key")
    serializer_class = LabelSerializer

    def filter_queryset(self, queryset: QuerySet) -> QuerySet:
        return queryset.filter(label_set=get_object_or_404(LabelSet, pk=self.kwargs["pk"]))


class MayExport(ByRole):
    """Asking for an export changes nothing, so analysts may."""

    perms_map = {**ByRole.perms_map, "POST": ByRole.reading}


@extend_schema(summary="Export a study or a label set", responses={202: ExportSerializer})
class NewExportView(generics.GenericAPIView):
    queryset = Export.objects.all()
    serializer_class = ExportSerializer
    permission_classes = [MayExport]

    def post(self, request: Request, slug: str = "", pk: int = 0) -> Response:
        subject = (
            get_object_or_404(Study, slug=slug) if slug else get_object_or_404(LabelSet, pk=pk)
        )
        options = self.get_serializer(data=request.data)
        options.is_valid(raise_exception=True)
        export = queue_export(subject, ExportOptions(**options.validated_data))
        return Response(self.get_serializer(export).data, status.HTTP_202_ACCEPTED)


@extend_schema(summary="Whether an export is ready")
class ExportView(generics.RetrieveAPIView):
    queryset = Export.objects.all()
    serializer_class = ExportSerializer


@extend_schema(summary="Download it", responses={(200, "application/zip"): OpenApiTypes.BINARY})
class ExportFileView(generics.GenericAPIView):
    queryset = Export.objects.all()

    def get(self, request: Request, pk: int) -> HttpResponseBase:
        return download(self.get_object())


urlpatterns = [
    path("studies/<slug:slug>/results/", ResultsView.as_view(), name="api-results"),
    path("studies/<slug:slug>/plans/", PlansView.as_view()),
    path("studies/<slug:slug>/exports/", NewExportView.as_view()),
    path("label-sets/", LabelSetsView.as_view()),
    path("label-sets/<int:pk>/labels/", LabelsView.as_view(), name="api-labels"),
    path("label-sets/<int:pk>/exports/", NewExportView.as_view()),
    path("exports/<int:pk>/", ExportView.as_view(), name="api-export"),
    path("exports/<int:pk>/file/", ExportFileView.as_view(), name="api-export-file"),
]
