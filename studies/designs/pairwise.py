from django.utils.translation import gettext_lazy as _

from studies.designs.template import Ask, Template
from studies.models import Question

WHICH_AND_WHY = [
    Ask(
        "preference",
        Question.Kind.GRADED,
        _("Which ad do you prefer?"),
        about=Question.About.PAIR,
    ),
    Ask(
        "reasons",
        Question.Kind.CHOICES,
        _("What made you prefer it?"),
        _(
            "Clarity of message | Easy to tell what it offers\n"
            "Clarity of sound | Well recorded, voice above the music, repeated just enough\n"
            "Trustworthiness | Voice and music suit each other and the product; no hard sell\n"
            "Audio aesthetic | The music, the effects, the voices or their conversation\n"
            "Brand | A name that you know"
        ),
        Question.About.PAIR,
        {"shuffle": True},
    ),
]

PAIRWISE = Template(
    summary="Which of two ads in one category people prefer, why, and the empathy they feel.",
    instructions=_(
        "You will get two ads at a time. Play both to the end, then tell us which you prefer and "
        "why.\n\n"
        "Judge the ad itself, not whether you need the product. We want your own opinion, and a "
        "few simple questions along the way confirm that you are following."
    ),
    questions=[
        *WHICH_AND_WHY,
        Ask(
            "empathy",
            Question.Kind.SCALE,
            _("How much empathy did you feel with this ad?"),
            _("None\nA little\nSome\nA lot\nVery much"),
        ),
    ],
)
