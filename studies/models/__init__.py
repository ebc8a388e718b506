from studies.models.ads import Ad, Media, Rendition, Tag
from studies.models.answers import Answer, Check, Trial
from studies.models.panels import Member, Panel
from studies.models.participants import Exit, Outcome, Participant, Participation
from studies.models.plans import Block, Decision, Entry
from studies.models.questions import Question, Quota
from studies.models.recordings import Recording
from studies.models.study import Study

__all__ = [
    "Ad",
    "Answer",
    "Block",
    "Check",
    "Decision",
    "Entry",
    "Exit",
    "Media",
    "Member",
    "Outcome",
    "Panel",
    "Participant",
    "Participation",
    "Question",
    "Quota",
    "Recording",
    "Rendition",
    "Study",
    "Tag",
    "Trial",
]
