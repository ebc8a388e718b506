"""The API behind the participant's page. Every reply is the screen to show now."""

from dataclasses import asdict

from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils import translation
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import JSONParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from studies.erasure import withdraw
from studies.models import Participant, Study
from studies.visits.entrance import Arrival
from studies.visits.screens import Screen
from studies.visits.visit import Visit


class AnswersSerializer(serializers.Serializer):
    screen = serializers.CharField(help_text="The id of the screen that is being answered.")
    answers = serializers.DictField(
        help_text="By field: an option's value, a list of them, text, or {recording: base64}."
    )


class JoinSerializer(AnswersSerializer):
    token = serializers.RegexField(r"^[A-Za-z0-9_-]{32}$", help_text="Random, and kept secret.")


class ScreenSerializer(serializers.Serializer):
    screen = serializers.DictField(help_text="Its id, text, clips and fields; at the end, a code.")
    html = serializers.CharField(help_text="The same, ready for the page.")
    token = serializers.CharField(allow_null=True, help_text="The participant's, once they join.")


def reply(screen: Screen, participant: Participant | None = None) -> Response:
    context = {"screen": screen, "participant": participant}
    html = render_to_string("participants/screen.html", context)
    data = {"screen": asdict(screen), "html": html, "token": participant and participant.token}
    return Response(data, headers={"Cache-Control": "no-store"})


def valid(serializer: type[serializers.Serializer], request: Request) -> dict:
    checked = serializer(data=request.data)
    checked.is_valid(raise_exception=True)
    return checked.validated_data


class OpenView(APIView):
    authentication_classes = []
    permission_classes = []
    parser_classes = [JSONParser]


@extend_schema(tags=["participants"], responses=ScreenSerializer)
class JoinView(OpenView):
    @extend_schema(request=JoinSerializer, summary="Consent and join")
    def post(self, request: Request, link_key: str) -> Response:
        """Takes the same query as the study's link."""
        study = get_object_or_404(Study, link_key=link_key)
        data = valid(JoinSerializer, request)
        with translation.override(study.language):
            joined = Arrival(study, request.GET.dict()).join(data["token"], data["answers"])
            if isinstance(joined, Screen):
                return reply(joined)
        return respond(joined.token)


@extend_schema(tags=["participants"], responses=ScreenSerializer)
class VisitView(OpenView):
    @extend_schema(summary="The current screen")
    def get(self, request: Request, token: str) -> Response:
        return respond(token)

    @extend_schema(request=AnswersSerializer, summary="Answer the current screen")
    def post(self, request: Request, token: str) -> Response:
        """Answers to any other screen are ignored, so it is safe to send them twice."""
        return respond(token, **valid(AnswersSerializer, request))

    @extend_schema(summary="Withdraw, and delete every answer")
    def delete(self, request: Request, token: str) -> Response:
        withdraw(get_object_or_404(Participant, token=token))
        return respond(token)


def respond(token: str, screen: str = "", answers: dict | None = None) -> Response:
    with transaction.atomic():
        try:
            visit = Visit(token)
        except Participant.DoesNotExist:
            raise Http404 from None
        with translation.override(visit.study.language):
            current = visit.answer(screen, answers or {})
    # Outside the transaction, because on SQLite everybody else waits for it.
    with translation.override(visit.study.language):
        return reply(current, visit.participant)
