"""What every template, or every rating template, shares."""

from django.utils.translation import gettext_lazy as _

from studies.designs.template import Ask
from studies.models import Question

CONSENT = _(
    "We are studying what people make of ads. You will play some short ads and answer questions "
    "about them.\n\n"
    "We store your answers, when you gave them, and any id that came with your link. We store no "
    "IP address. Answers are analysed, and may be shared, under a random pseudonym.\n\n"
    "Taking part is up to you. You can stop and have your answers deleted at any time, with the "
    "link at the foot of each page. You must be 18 or older."
)

VOICE_CONSENT = _(
    "Some questions can be answered by voice. If you agree, we store what you record, and software "
    "on our own server turns it into text. Only the research team can listen to it.\n\n"
    "Your recordings are deleted with your other answers if you withdraw. You can type instead, "
    "and that changes nothing about your pay."
)

DEMOGRAPHICS = [
    Ask(
        "gender",
        Question.Kind.CHOICE,
        _("What is your gender?"),
        _("Woman\nMan\nAnother gender\nPrefer not to say"),
        Question.About.PARTICIPANT,
    ),
    Ask(
        "age",
        Question.Kind.CHOICE,
        _("How old are you?"),
        _("18–24\n25–34\n35–44\n45–54\n55–64\n65 or older\nPrefer not to say"),
        Question.About.PARTICIPANT,
    ),
    Ask(
        "income",
        Question.Kind.CHOICE,
        _("What is your yearly income?"),
        _("Under $50,000\n$50,000–$100,000\nOver $100,000\nPrefer not to say"),
        Question.About.PARTICIPANT,
    ),
]

NO_OR_YES = _("No\nYes")

# Taste has no right answer, but a gold ad's quality does: this is a rating study's gold check.
QUALITY = Ask(
    "quality",
    Question.Kind.SCALE,
    _("How was the technical quality of the recording?"),
    _("Bad\nPoor\nFair\nGood\nExcellent"),
    more={"expected": "1"},
)

# One ad at a time is judged as it would be broadcast, at its own level.
RATING = {"paired": False, "match_loudness": False, "judgments": 5}
