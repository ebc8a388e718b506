"""Everything that an analysis reads from the database. The rest is arithmetic."""

from dataclasses import dataclass, replace
from functools import cached_property

import pandas as pd

from labels.imports.answer_store import UNKNOWN_RATER
from labels.models import LabelSet, StudyLink
from labels.reports import parts
from studies import frames
from studies.models import Participation, Question, Study, Trial

State = Participation.State


@dataclass(frozen=True)
class Evidence:
    """The frames are those of `studies.frames`, without the checks' trials.

    Answers gain a `rater`, which is None where an import did not say who gave them.
    """

    study: Study
    planned: bool  # False where the answers were imported.
    questions: list[Question]
    ads: pd.DataFrame  # By key.
    participants: pd.DataFrame
    all_comparisons: pd.DataFrame
    all_ratings: pd.DataFrame
    videos: set[int]
    linked: dict[LabelSet, pd.DataFrame]
    missing_links: list[str]
    counted: tuple[str, ...] = (State.COUNTED,)

    @classmethod
    def read(cls, study: Study) -> Evidence:
        link = StudyLink.objects.filter(study=study).first()
        names = link.compare_with if link else []
        newest = {name: LabelSet.objects.filter(name=name).first() for name in names}
        return cls(
            study,
            study.blocks.exists(),
            list(study.questions.all()),
            frames.ads(study).set_index("ad"),
            frames.participants(study),
            rated_tests(frames.comparisons(study)),
            rated_tests(frames.ratings(study)),
            set(study.entries.filter(ad__media__is_video=True).values_list("ad", flat=True)),
            {each: _labels(each, study) for each in newest.values() if each},
            [name for name, each in newest.items() if not each],
        )

    def with_the_excluded(self) -> Evidence:
        return replace(self, counted=(State.COUNTED, State.EXCLUDED))

    @cached_property
    def comparisons(self) -> pd.DataFrame:
        return self.all_comparisons[self.all_comparisons["state"].isin(self.counted)]

    @cached_property
    def ratings(self) -> pd.DataFrame:
        return self.all_ratings[self.all_ratings["state"].isin(self.counted)]

    @cached_property
    def people(self) -> int | None:
        """How many gave these answers, if that is known."""
        raters = pd.concat([self.comparisons["rater"], self.ratings["rater"]])
        return None if raters.hasnans else raters.nunique()

    def asked(self, about: str, *kinds: str) -> list[Question]:
        return [each for each in self.questions if each.about == about and each.kind in kinds]

    def answers_to(self, question: Question) -> pd.DataFrame:
        return self.ratings[self.ratings["question"] == question.key]

    def playable(self, key: str) -> str:
        """An ad's name, with a button that plays it as people heard it, if it has a file."""
        if (ad_id := self._with_files.get(key)) is None:
            return key
        matched = self.study.match_loudness
        return parts.player(ad_id, key, video=ad_id in self.videos, matched=matched)

    @cached_property
    def _with_files(self) -> dict[str, int]:
        return self.ads["ad_id"][self.ads["duration"].notna()].to_dict()


def rated_tests(answers: pd.DataFrame) -> pd.DataFrame:
    answers = answers[answers["kind"] == Trial.Kind.TEST]
    names = answers["participant"].astype("str")
    return answers.assign(rater=names.mask(names.str.startswith(UNKNOWN_RATER)))


def _labels(label_set: LabelSet, study: Study) -> pd.DataFrame:
    """Those of the study's ads."""
    entries = study.entries.filter(is_gold=False, withdrawn=False)
    columns = {"ad": "ad__key"} | {name: name for name in ("category", "value", "low", "high")}
    labels = frames.frame(label_set.labels.filter(ad__in=entries.values("ad")), columns)
    return labels.set_index("ad").astype({"value": float, "low": float, "high": float})
