from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field, extend_schema_view
from rest_framework import generics, serializers, status
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from adjury.api.jobs import JobSerializer
from modeling.ad_check.choices import light_models
from modeling.ad_check.queueing import queue_check
from modeling.ad_check.wording import Document, without_thumbnails
from modeling.models import AdCheck
from modeling.similarity.lists import matches_in


class NewCheckSerializer(serializers.Serializer):
    files = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True),
        allow_empty=False,
        help_text="Audio, video or zips.",
    )
    model = serializers.CharField(help_text="A name, which means its newest version.")
    empathy_model = serializers.CharField(default="", allow_blank=True)
    category = serializers.CharField(default="", allow_blank=True)


class CheckSerializer(serializers.ModelSerializer):
    url = serializers.HyperlinkedIdentityField("api-ad-check")
    page = serializers.HyperlinkedIdentityField("ad-check-result")
    model = serializers.CharField(source="model_name")
    job = JobSerializer()

    class Meta:
        model = AdCheck
        fields = ["url", "page", "title", "model", "created_at", "job"]


class CheckResultSerializer(CheckSerializer):
    speech_job = JobSerializer(allow_null=True, help_text="It gives each ad its `speech`.")
    similar_job = JobSerializer(allow_null=True, help_text="It gives each ad its `similar`.")
    result = serializers.SerializerMethodField(help_text="As `score --json`, the best ad first.")

    class Meta(CheckSerializer.Meta):
        fields = [*CheckSerializer.Meta.fields, "speech_job", "similar_job", "result"]

    @extend_schema_field(OpenApiTypes.OBJECT)
    def get_result(self, check: AdCheck) -> Document | None:
        ads = [
            without_thumbnails(ad.result)
            | {
                "speech": ad.speech,
                "similar": ad.similar and [match.as_json() for match in matches_in(ad.similar)],
            }
            for ad in check.ads.all()
        ]
        return check.result and check.result | {"ads": ads}


@extend_schema_view(get=extend_schema(summary="List ad checks"))
class ChecksView(generics.ListAPIView):
    queryset = AdCheck.objects.select_related("job")
    serializer_class = CheckSerializer
    parser_classes = [MultiPartParser]

    @extend_schema(
        summary="Check new ads", request=NewCheckSerializer, responses={202: CheckResultSerializer}
    )
    def post(self, request: Request) -> Response:
        """Ask its `url` again until it has a `result`, or its job has failed."""
        form = NewCheckSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        given, named = form.validated_data, light_models().named
        check = queue_check(
            given["files"],
            named(given["model"]),
            empathy_model=named(given["empathy_model"]) if given["empathy_model"] else None,
            category=given["category"],
        )
        data = CheckResultSerializer(check, context={"request": request}).data
        return Response(data, status.HTTP_202_ACCEPTED, headers={"Location": data["url"]})


@extend_schema_view(
    get=extend_schema(summary="An ad check's result"),
    delete=extend_schema(summary="Delete an ad check and its files"),
)
class CheckView(generics.RetrieveDestroyAPIView):
    queryset = AdCheck.objects.select_related("job")
    serializer_class = CheckResultSerializer
