"""Participants' recordings, for whoever asks for them by name."""

from pathlib import Path

import pandas as pd

from adjury.errors import InputError
from adjury.tables import write_table
from labels.exports.subjects import Subject
from studies.models import Participation, Recording, Study
from studies.reportable import reportable_trials

SUFFIXES = {"audio/webm": "webm", "audio/mp4": "m4a", "audio/ogg": "ogg"}
COLUMNS = ["participant", "ad", "verified", "file", "seconds", "transcript", "positive"]
READ_TOGETHER = 50


def write_recordings(subject: Subject, folder: Path, table_format: str) -> list[str]:
    """The files' paths within the folder, and last that of the table which lists them."""
    if not isinstance(subject, Study):
        raise InputError("Recordings belong to a study, not to a label set.")
    recordings = Recording.objects.filter(answer__trial__in=reportable_trials(subject))
    related = ("answer__ad", "answer__trial__participation__participant")
    (folder / "recordings").mkdir()
    rows = []
    for each in recordings.select_related(*related).order_by("pk").iterator(READ_TOGETHER):
        name = f"recordings/{each.pk}.{SUFFIXES[each.content_type]}"
        (folder / name).write_bytes(each.sound)
        sitting, heard = each.answer.trial.participation, each.heard or {}
        whose = str(sitting.participant), str(each.answer.ad)
        verified = sitting.state == Participation.State.COUNTED
        what = round(each.seconds, 2), heard.get("transcript"), heard.get("positive")
        rows.append((*whose, verified, name, *what))
    table = pd.DataFrame(rows, columns=COLUMNS)
    write_table(table, folder / (listing := f"recordings.{table_format}"))
    return [*table["file"], listing]
