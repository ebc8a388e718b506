"""Each ad's mean on a scale, such as empathy or effectiveness, and how far it can be trusted."""

from adjury.charts import Axis
from labels import agreement_tables as tables
from labels import findings
from labels.analysis.evidence import Evidence
from labels.analysis.measures import Scale
from labels.analysis.sections.drawing import ad_charts, long_table, per_ad, tile, titled
from labels.reports import Section, parts
from labels.stats.agreement.measure import Agreement
from labels.wording import count, listed, number, sentences, signed

METHOD = (
    "An ad's interval rests on its own ratings' spread, steadied by the other ads'. Reliability is "
    "ICC(1,k). The coefficient of variation is the population deviation over the mean; it falls "
    "as the mean rises, so disliked ads look disputed."
)


def scale_section(evidence: Evidence, scale: Scale, place: int) -> Section:
    agreement, title = scale.agreement, titled(scale.key)
    tiles = [tile("Krippendorff's alpha", scale.alpha)]
    tiles += [tile("Reliability of a mean", agreement.icc["1,k"])]
    tiles += [tile("Split-half reliability", agreement.split_half)]
    if len(scale.questions) > 1:
        tiles += [tile("Cronbach's alpha", scale.cronbach)]
    return Section(
        f"scale-{scale.key}",
        # A scale with a right answer is there as a check, so it follows what the study is about.
        (310 if scale.questions[0].expected else 200) + min(place, 30),
        title,
        _finding(scale),
        [
            parts.paragraph(_what_was_asked(scale)),
            ad_charts(scale, "category", title, Axis(f"Mean {scale.key}", limits=_ends(scale))),
            parts.figures(tiles),
            parts.paragraph(
                sentences(
                    findings.alpha_finding(scale.alpha, "an ad"),
                    findings.cronbach_finding(scale.cronbach),
                    findings.raters_finding(agreement),
                )
            ),
            parts.paragraph(findings.cv_finding(agreement, "ad")),
            parts.folded("Every ad's mean and spread", _ad_table(evidence, scale)),
            parts.folded("More on agreement", *_agreement_tables(agreement)),
            parts.method(f"From {count(agreement.ratings, 'rating')}. {METHOD}"),
        ],
        {
            **{name: value for name, value in vars(agreement).items() if name != "items"},
            "ads": per_ad(scale),
            "raters_needed": agreement.raters_needed,
            "cronbach_alpha": scale.cronbach,
        },
    )


def _finding(scale: Scale) -> str:
    agreement, means = scale.agreement, scale.ads["value"]
    if agreement.icc["1,k"] is None:
        return "The ratings are too few, or too alike, to show whether the ads differ."
    best, worst = (means.index[means == end] for end in (means.max(), means.min()))
    extremes = (
        f"{listed(best, 2)} {'is' if len(best) == 1 else 'are'} rated highest "
        f"({number(means.max())}) and {listed(worst, 2)} lowest ({number(means.min())})."
    )
    reliability = findings.reliability_finding(agreement, "ad")
    return sentences(extremes if agreement.raters_needed else "", reliability)


def _what_was_asked(scale: Scale) -> str:
    first, *others = scale.questions
    turned = [f"“{each.text}”" for each in scale.questions if each.reversed]
    if others:
        asked = f"The score is the mean of {len(scale.questions)} statements."
    elif first.labels and first.labels != first.points:
        ends = f"1 ({first.labels[0]}) to {len(first.labels)} ({first.labels[-1]})"
        asked = f"People answered “{first.text}” from {ends}."
    else:
        asked = ""
    return sentences(asked, f"Counted in reverse: {listed(turned)}." if turned else "")


def _ends(scale: Scale) -> tuple[float, float] | None:
    points = max(len(question.labels) for question in scale.questions)
    return (1, points) if points else None


def _ad_table(evidence: Evidence, scale: Scale) -> str:
    items = scale.agreement.items.set_index("item").loc[scale.ads.index]
    rows = (
        (evidence.playable(ad.Index), category, *tables.spread_cells(ad))
        for ad, category in zip(items.itertuples(), scale.ads["category"], strict=True)
    )
    return long_table(["Ad", "Category", *tables.SPREAD_COLUMNS], rows, len(items))


def _agreement_tables(agreement: Agreement) -> list[str]:
    flagged = agreement.raters[agreement.raters["flagged"]]
    erratic = [
        (each.rater, f"{each.n:,}", signed(each.bias), number(each.inconsistency))
        for each in flagged.itertuples()
    ]
    return [
        long_table(columns, rows, len(rows))
        for columns, rows in (
            (tables.COEFFICIENT_COLUMNS, tables.coefficient_rows(agreement)),
            (tables.CV_COLUMNS, tables.cv_rows(agreement)),
            (["Erratic rater", "Ratings", "Bias", "Inconsistency"], erratic),
        )
        if rows
    ]
