"""One fit to all of a series' answers.

Carrying the anchors' old scores over would lift the scale a little with each challenge, as the ad
that leads is partly the lucky one. A joint fit lets new answers correct them.
"""

from dataclasses import dataclass

import pandas as pd

from labels.analysis.evidence import rated_tests
from labels.series.standings import series_from
from labels.stats.ranking import rank
from studies import frames
from studies.models import Study


@dataclass(frozen=True)
class Series:
    """`ads` is by key: the ranking's columns, and the `study` and `date` where each was new."""

    studies: list[Study]
    ads: pd.DataFrame
    people: int

    @property
    def origin(self) -> Study:
        return self.studies[0]


def fit_series(study: Study) -> Series | None:
    """Zero is the mean of the first study's ads, in each category."""
    studies = series_from(study.against or study)
    if len(studies) < 2 or study not in studies:
        return None
    answers = pd.concat(map(_answers, studies), ignore_index=True)
    ads = pd.concat(
        frames.ads(each).assign(study=each.slug, date=(each.opened_at or each.created_at).date())
        for each in studies
    )
    ads = ads.drop_duplicates("ad").set_index("ad")[["ad_id", "advertiser", "study", "date"]]
    if answers.empty:
        return None
    founders = ads.index[ads["study"] == studies[0].slug]
    items = rank(answers, reference=founders).items
    # An ad that no chain of comparisons joins to the first study's is not on their scale.
    items = items[items["group"].isin(items["group"][items["item"].isin(founders)])]
    whole = items.groupby("category")["group"].transform("nunique") == 1
    items = items.assign(category=items["category"].where(whole, items["group"]))
    items = items.dropna(subset="score").drop_duplicates("item").set_index("item")
    return Series(studies, items.join(ads), answers["rater"].nunique())


def _answers(study: Study) -> pd.DataFrame:
    """A panel member is one person from week to week."""
    answers = rated_tests(frames.comparisons(study))
    members = dict(study.participants.exclude(member=None).values_list("pseudonym", "member"))
    people = [
        f"member {members[name]}" if name in members else f"{study.pk} {name}"
        for name in answers["participant"]
    ]
    rater = pd.Series(people, answers.index, dtype="str").where(answers["rater"].notna())
    return answers.assign(rater=rater, ordered=study.sides_known)[answers["verified"]]
