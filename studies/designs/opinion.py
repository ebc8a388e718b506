from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from studies.designs.common import QUALITY, RATING
from studies.designs.template import Ask, Template
from studies.models import Question

VOICE = Ask("opinion", Question.Kind.VOICE, _("What did you think of this ad?"))
# Every voice question is followed by one of these, to test the sentiment found against.
SELF_RATING = Ask(
    "opinion-rating",
    Question.Kind.SCALE,
    _("How positive is your opinion, all in all?"),
    _("Very negative\nNegative\nNeutral\nPositive\nVery positive"),
)

# "The recording" could be taken for their own.
SOUND_QUALITY = replace(QUALITY, text=_("How was the technical quality of the ad?"))

OPINION = Template(
    summary="What people say of each ad, spoken or typed, with its sentiment and top terms.",
    instructions=_(
        "You will get one ad at a time. Play it to the end, then tell us in a sentence or two what "
        "you thought of it."
    ),
    questions=[VOICE, SELF_RATING, SOUND_QUALITY],
    # Nobody wants to give the same opinion twice.
    settings={**RATING, "block_size": 8, "repeats": 0},
)
