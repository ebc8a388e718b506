from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from adjury.api.jobs import JobSerializer
from modeling.sequences.briefs import POOLS, Brief, queue_sequence
from modeling.sequences.models import Lineup


class BriefSerializer(serializers.Serializer):
    first = serializers.CharField(help_text="The key of the ad that opens it.")
    count = serializers.IntegerField(required=False)
    length = serializers.FloatField(required=False, help_text="Seconds, for an ad break.")
    slack = serializers.FloatField(default=Brief.slack)
    rivals = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField()), required=False
    )
    labels = serializers.CharField(required=False, help_text="A label set's name.")
    outcomes = serializers.CharField(required=False, help_text="A sequence set's name.")
    pools = serializers.DictField(
        child=serializers.FloatField(), required=False, help_text=f"Weights of {', '.join(POOLS)}."
    )
    candidates = serializers.IntegerField(default=Brief.candidates)
    smoothness = serializers.FloatField(default=Brief.smoothness)
    steps = serializers.IntegerField(default=Brief.steps)
    seed = serializers.IntegerField(default=Brief.seed)


class SequenceSerializer(serializers.ModelSerializer):
    url = serializers.HyperlinkedIdentityField("api-sequence")
    page = serializers.HyperlinkedIdentityField("sequence")
    job = JobSerializer(allow_null=True)

    class Meta:
        model = Lineup
        fields = ["url", "page", "title", "created_at", "brief", "job", "result"]


@extend_schema_view(get=extend_schema(summary="List ad breaks and playlists"))
class SequencesView(generics.ListAPIView):
    queryset = Lineup.objects.select_related("job")
    serializer_class = SequenceSerializer

    @extend_schema(
        summary="Build an ad break or a playlist",
        request=BriefSerializer,
        responses={202: SequenceSerializer},
    )
    def post(self, request: Request) -> Response:
        """Ask its `url` again until it has a `result`, or its job has failed."""
        form = BriefSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        data = self.get_serializer(queue_sequence(Brief(**form.validated_data))).data
        return Response(data, status.HTTP_202_ACCEPTED, headers={"Location": data["url"]})


@extend_schema_view(
    get=extend_schema(summary="An ad break or a playlist"),
    delete=extend_schema(summary="Delete an ad break or a playlist"),
)
class SequenceView(generics.RetrieveDestroyAPIView):
    queryset = Lineup.objects.select_related("job")
    serializer_class = SequenceSerializer
