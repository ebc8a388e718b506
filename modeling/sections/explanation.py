"""What a stored model goes by: a linear one's coefficients, or a network's clusters."""

from adjury.charts import Axis, Row, bars
from labels.reports import Section, parts
from labels.wording import count, percent, signed
from modeling.models import TrainedModel

ASPECTS_SHOWN, FAMILIES_SHOWN = 7, 8
COEFFICIENTS = (
    "Coefficients are per standard deviation of each feature. Features that move together share or "
    "trade their weight, so these show what the model uses, and not what would improve an ad."
)
CLUSTERS = (
    "K-means on the last hidden layer, with the three ads nearest to each centre. The network "
    "learnt from these very ads, so its clusters sort them better than they would sort new ones."
)


def explanation_sections(model: TrainedModel) -> list[Section]:
    """None where it has learnt nothing to explain."""
    if not model.beats_chance:
        return []
    if model.findings["clusters"]:
        return [_clusters(model)]
    return [_coefficients(model)] if model.findings["families"] else []


def aspects_chart(model: TrainedModel) -> str:
    if not (model.beats_chance and model.findings["weight_shares"]):
        return ""
    heaviest = model.findings["weight_shares"][:ASPECTS_SHOWN]
    svg = bars(
        [Row(aspect, round(share, 2)) for aspect, share in heaviest],
        title=f"What {model} goes by",
        x=Axis("Share of the model's weights", percent=True),
    )
    return parts.chart(svg, "What it goes by")


def _coefficients(model: TrainedModel) -> Section:
    families = model.findings["families"]
    rows = [
        Row(each["name"], pull, tone="good" if pull > 0 else "bad")
        for each in families[:FAMILIES_SHOWN]
        for pull in (each["towards_good"], each["towards_bad"])
        if round(pull, 2)
    ]
    svg = bars(
        rows,
        title=f"Coefficients of {model} by feature family",
        x=Axis("Sum of coefficients"),
        legend={"good": "Towards good", "bad": "Towards bad"},
    )
    table = parts.table(
        ["Family", "Features", "Used", "Towards good", "Towards bad"],
        [
            [
                each["name"],
                *(f"{each[key]:,}" for key in ("features", "used")),
                *(signed(each[key]) for key in ("towards_good", "towards_bad")),
            ]
            for each in families
        ],
    )
    used, all_ = (sum(each[key] for each in families) for key in ("used", "features"))
    aspect, share = model.findings["weight_shares"][0]
    finding = (
        f"It uses {used:,} of {all_:,} {model.feature_set} features. The heaviest aspect is "
        f"“{aspect}”, with {percent(share)} of the weight."
    )
    charts = parts.side_by_side([aspects_chart(model), parts.chart(svg, "Coefficients by family")])
    body = [charts, parts.folded("Every family", table), parts.method(COEFFICIENTS)]
    return Section("coefficients", 3, "What it goes by", finding, body)


def _clusters(model: TrainedModel) -> Section:
    clusters, matched = model.findings["clusters"], model.recipe["loudness_matched"]
    rows = [
        [
            f"Cluster {number}",
            f"{each['ads']:,}",
            *(percent(each[grade] / each["ads"]) for grade in ("good", "bad")),
            parts.joined(
                parts.player(ad["id"], ad["key"], video=ad["video"], matched=matched)
                if ad["id"]
                else f"{ad['key']} "
                for ad in each["typical"]
            ),
        ]
        for number, each in enumerate(clusters, 1)
    ]
    finding = (
        f"The network sorts the ads into {count(len(clusters), 'cluster')}. Listen to the first "
        "and the last to hear what it takes for good and for bad."
    )
    table = parts.table(["Cluster", "Ads", "Good", "Bad", "Typical ads"], rows)
    return Section("clusters", 3, "What it goes by", finding, [table, parts.method(CLUSTERS)])
