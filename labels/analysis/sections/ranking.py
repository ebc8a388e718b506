"""Which ads people prefer, and how far they agree on it."""

from adjury.charts import Axis
from labels import findings
from labels.analysis.evidence import Evidence
from labels.analysis.measures import Preference
from labels.analysis.sections.drawing import ad_charts, long_table, per_ad, tile
from labels.reports import Section, parts
from labels.rounds.goals import Goal
from labels.stats.ranking.consistency import pair_agreement, split_half
from labels.wording import count, listed, number, percent, sentences, span

RANKING_METHOD = (
    "Bradley-Terry scores with 95% intervals that allow for repeated answers by one person. Zero "
    "is the category's average, and an ad that leads another by 1 wins about 73% of the time. "
    "The top 30% of each category are labelled good and the bottom 30% bad."
)
WIDENED = "This study could stop at a clear lead, so its intervals are widened to hold at any look."
AGREEMENT_METHOD = (
    "The first two figures compare answers on the same pair, so close pairs lower them. "
    "Split-half reliability deals the people into two halves, correlates the halves' scores and "
    "steps that up to the whole crowd. Ranges are 95% intervals."
)


def ranking_section(evidence: Evidence, preference: Preference) -> Section:
    ranking, ads = preference.ranking, per_ad(preference)
    unranked = evidence.ads.index.difference(preference.ads.index)
    rows = (
        (
            evidence.playable(ad.ad),
            ad.category,
            ad.rank,
            findings.plausible_ranks(ad.best_rank, ad.worst_rank),
            number(ad.value),
            span(ad.low, ad.high),
            f"{ad.wins:,} of {ad.answers:,}",
        )
        for ad in ads.rename(columns={"count": "answers"}).itertuples()
    )
    columns = ["Ad", "Category", "Rank", "Plausible ranks", "Score", "95% interval", "Won"]
    return Section(
        "ranking",
        100,
        "Which ads people prefer",
        findings.ranking_finding(ranking, "ad"),
        [
            parts.paragraph(findings.connection_finding(ranking, "ad")),
            ad_charts(preference, "scope", "Preference", Axis("Preference score"), reference=0),
            parts.folded("Every ad's score and rank", long_table(columns, rows, len(ads))),
            parts.paragraph(
                f"No verified comparison has {listed(unranked)}." if len(unranked) else ""
            ),
            parts.method(
                sentences(
                    f"From {count(ranking.answers, 'comparison')}. {RANKING_METHOD}",
                    WIDENED if Goal.of(evidence.study).stops_on_scores else "",
                )
            ),
        ],
        {"ads": ads, "comparisons": ranking.answers, "unranked": unranked},
    )


def agreement_section(preference: Preference) -> Section:
    ranking, comparisons = preference.ranking, preference.comparisons
    (same, alpha), halves = pair_agreement(comparisons), split_half(comparisons)
    stability = findings.stability_finding(halves)
    agreeing = findings.alpha_finding(alpha, "a pair")
    return Section(
        "agreement",
        120,
        "How far people agree",
        stability or agreeing,
        [
            parts.figures(
                [
                    tile("Same choice on a pair", same, percent),
                    tile("Krippendorff's alpha", alpha),
                    tile("Split-half reliability", halves),
                ]
            ),
            parts.paragraph(agreeing if stability else ""),
            parts.paragraph(findings.triads_finding(ranking)),
            parts.paragraph(findings.weights_finding(ranking)),
            parts.method(AGREEMENT_METHOD),
        ],
        {
            "percent_agreement": same,
            "alpha": alpha,
            "split_half": halves,
            "triads": ranking.triads,
            "raters": ranking.raters,
        },
    )
