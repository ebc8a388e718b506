"""Whether each new ad beats the best so far."""

from dataclasses import replace

import pandas as pd
from scipy.special import expit

from adjury.charts import Axis, Row, Tone, dots
from labels.analysis.evidence import Evidence
from labels.analysis.measures import Preference
from labels.analysis.sections.drawing import MOST_CHART_ROWS, long_table
from labels.reports import Section, parts
from labels.rounds.goals import Goal
from labels.stats.ranking import rank
from labels.wording import listed, percent, sentences, span
from studies.planning.passes import pools_of

CHALLENGE = Section("challenge", 50, "Is the new ad better?")
TONES: dict[str, Tone] = {"better": "good", "undecided": "muted", "worse": "bad"}
METHOD = (
    "The share is that of people who would choose the new ad. It comes from this study's answers "
    "alone, because the ad to beat may owe its lead in earlier ones to luck. Each verdict has its "
    "own one in twenty chance of error, so among many new ads some will be wrong."
)


def challenge_section(evidence: Evidence, preference: Preference) -> Section | None:
    verdicts = judge_challengers(evidence, preference)
    lost = evidence.study.entries.filter(anchor=0, withdrawn=True).values_list("ad__key", flat=True)
    no_verdict = f"There is no verdict against {listed(lost)}, which was withdrawn." if lost else ""
    if verdicts.empty:
        return replace(CHALLENGE, finding=no_verdict) if lost else None
    chart = dots(
        [
            Row(ad.Index, ad.share, ad.low, ad.high, TONES[ad.verdict])
            for ad in verdicts.head(MOST_CHART_ROWS).itertuples()
        ],
        title="New ads against the ad to beat",
        x=Axis("Share who prefer the new ad", percent=True, limits=(0, 1)),
        reference=0.5,
        legend={tone: verdict.capitalize() for verdict, tone in TONES.items()},
    )
    rows = (
        (
            evidence.playable(ad.Index),
            evidence.playable(ad.against),
            ad.verdict.capitalize(),
            percent(ad.share),
            span(ad.low, ad.high, percent),
        )
        for ad in verdicts.itertuples()
    )
    columns = ["New ad", "Against", "Verdict", "Preferred by", "95% interval"]
    return replace(
        CHALLENGE,
        finding=sentences(_finding(verdicts), no_verdict),
        parts=[
            parts.chart(chart, "Against the ad to beat"),
            long_table(columns, rows, len(verdicts)),
            parts.method(METHOD),
        ],
        data={"ads": verdicts.rename_axis("ad").reset_index()},
    )


def judge_challengers(evidence: Evidence, preference: Preference) -> pd.DataFrame:
    """By key and best first: against, share, low, high and verdict."""
    keys = dict(zip(evidence.ads["ad_id"], evidence.ads.index, strict=True))
    pools = pools_of(evidence.study.entries.filter(ad__in=keys), 0).values()
    against = {
        keys[ad]: keys[pool.to_beat]
        for pool in pools
        for ad in pool.ads
        if pool.to_beat and ad not in pool.anchors
    }
    if not against:
        return pd.DataFrame()
    level = Goal.of(evidence.study).level
    items = rank(preference.answers, reference=set(against.values()), level=level).items
    ads = items.set_index("item").assign(against=pd.Series(against))
    # One that no comparisons join to the ad to beat has no verdict.
    ads = ads[ads["group"] == ads["against"].map(ads["group"])]
    shares = expit(ads[["score", "low", "high"]]).rename(columns={"score": "share"})
    verdict = pd.Series("undecided", ads.index)
    verdict = verdict.mask(ads["low"] > 0, "better").mask(ads["high"] < 0, "worse")
    return shares.assign(against=ads["against"], verdict=verdict).sort_values("share")[::-1]


def _finding(verdicts: pd.DataFrame) -> str:
    if len(verdicts) == 1:
        [ad] = verdicts.itertuples()
        said = {"better": "is better than", "worse": "is worse than"}
        return (
            f"{ad.Index} {said.get(ad.verdict, 'cannot be told from')} {ad.against}: "
            f"{percent(ad.share)} would choose it ({span(ad.low, ad.high, percent)})."
        )
    rivals = verdicts["against"].unique()
    rival = rivals[0] if len(rivals) == 1 else "the ad to beat"
    words = {"better": f"Better than {rival}", "undecided": "Too close to call", "worse": "Worse"}
    found = {verdict: verdicts.index[verdicts["verdict"] == verdict] for verdict in words}
    return sentences(
        "" if len(found["better"]) else f"No new ad is clearly better than {rival}.",
        *(f"{words[verdict]}: {listed(ads)}." for verdict, ads in found.items() if len(ads)),
    )
