"""How well a label set's ratings can be predicted, by the protocol of the video paper."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from labels.models import LabelSet
from modeling.labelled_ads import LabelledAds, labelled_ads
from modeling.learning.catalogue import TASKS
from modeling.learning.tasks.contest import Contest, Standing
from modeling.learning.tasks.splits import RATINGS, are_ratings, fifths
from modeling.recipes import required, sets_for_task
from studies.media.parallel import Progress, no_progress

KINDS = ("topic", "sentiment")


@dataclass(frozen=True)
class TaskBoard:
    labels: str
    simulated: bool
    task: str
    rated_by: str  # mode, value or fifth
    ratings: list[int]  # the ads with each, from 1 to 5
    left_out: int
    splits: int
    train: int  # the ads in a split, on average
    test: int
    chance: float
    sets: list[str]
    kinds: list[str]  # what the ensemble picks by
    entries: list[Standing]  # the best first
    unavailable: dict[str, str]


def make_task_board(
    label_set: LabelSet,
    task: str,
    learners: Sequence[str] = (),
    features: Sequence[str] = (),
    seed: int = 0,
    progress: Progress = no_progress,
) -> TaskBoard:
    sets, unavailable = required(sets_for_task(label_set, task, learners, features))
    ads = labelled_ads(label_set, sets)
    (rated_by, ratings), kinds = ratings_of(ads), kinds_of(ads)
    contest = Contest(
        task,
        ads.targets,
        ratings,
        kinds=np.column_stack(list(kinds.values())),
        features={each.name: ads.features[each.name] for each in sets},
        names={name: each.names for name, each in ads.sets.items()},
        learners=learners,
        seed=seed,
    )
    return TaskBoard(
        labels=str(label_set),
        simulated=label_set.simulated,
        task=task,
        rated_by=rated_by,
        ratings=[int(np.sum(ratings == rating)) for rating in RATINGS],
        left_out=len(ads.left_out),
        splits=len(contest.splits),
        train=round(np.mean([len(split.train) for split in contest.splits])),
        test=round(np.mean([len(split.test) for split in contest.splits])),
        chance=1 / len(TASKS[task]),
        sets=list(contest.features),
        kinds=list(kinds),
        entries=contest.standings(progress),
        unavailable=unavailable,
    )


def ratings_of(ads: LabelledAds) -> tuple[str, np.ndarray]:
    """The paper's rating is the mode. Labels that have none from 1 to 5 are cut into fifths."""
    modes = np.array([label.details.get("mode") for label in ads.labels], float)
    values = np.array([label.value for label in ads.labels], float)
    for name, ratings in {"mode": modes, "value": values}.items():
        if are_ratings(ratings):
            return name, ratings.astype(int)
    return "fifth", fifths(ads.targets.values)


def kinds_of(ads: LabelledAds) -> dict[str, list[str]]:
    """Where a study asked for neither, the category stands in."""
    answers = {question: ads.annotations.commonest(question) for question in KINDS}
    asked = {
        question: given.reindex(ads.keys, fill_value="").tolist()
        for question, given in answers.items()
        if len(given)
    }
    return asked or {"category": ads.categories}
