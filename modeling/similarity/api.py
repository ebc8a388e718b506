from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from adjury.api.jobs import JobSerializer
from modeling.similarity.lists import matches_in, neighbours_of
from studies.models import Ad


class SimilarSerializer(serializers.Serializer):
    distance = serializers.CharField(allow_null=True, help_text="`embedding` or `signature`.")
    matches = serializers.ListField(
        child=serializers.DictField(), help_text="As `similar --json`, the nearest first."
    )
    job = JobSerializer(allow_null=True, help_text="It brings the list up to date.")


class SimilarView(generics.GenericAPIView):
    queryset = Ad.objects.select_related("media")
    lookup_field = "key"

    @extend_schema(
        summary="The ads that sound like one",
        responses={200: SimilarSerializer, 202: SimilarSerializer},
    )
    def get(self, request: Request, key: str) -> Response:
        """After the library changes, this answers 202 with a `job`. Ask again when that is done."""
        ad = self.get_object()
        found, job = neighbours_of(ad)
        matches = [match.as_json() for match in matches_in(found, but=ad)]
        listed = {"distance": found and found["distance"], "matches": matches, "job": job}
        data = SimilarSerializer(listed, context={"request": request}).data
        return Response(data, status.HTTP_202_ACCEPTED if job else status.HTTP_200_OK)
