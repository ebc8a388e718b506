"""What is kept beside a model's weights, so that its page has nothing to compute."""

from typing import Any

import numpy as np

from labels.lcr.rates import MEASURES
from modeling.advice import learn_advice, readings
from modeling.features import annotations
from modeling.labelled_ads import LabelledAds
from modeling.learning.auc import auc_with_interval
from modeling.learning.catalogue import NETWORKS
from modeling.learning.comparisons import baseline_scores, rivals
from modeling.learning.explanation import clusters, families, weight_shares
from modeling.learning.familiarity import familiar_ranges
from modeling.learning.fitting import Fit
from modeling.learning.performance import calibration_bins, decisions, roc_points
from modeling.recipes import ADVICE_SET


def held_out(ads: LabelledAds, fit: Fit) -> dict[str, list[Any]]:
    return {
        "ad": ads.keys,
        "sha256": ads.media_values("sha256"),
        "class": ads.targets.classes.tolist(),
        "judged": ads.targets.judged.tolist(),
        "group": ads.group_names,
        "category": ads.categories,
        "fold": fit.validation.folds.tolist(),
        "score": fit.chosen_scores.tolist(),
    }


def findings(ads: LabelledAds, fit: Fit) -> dict[str, Any]:
    targets, chosen = ads.targets, ads.sets[fit.chosen.features]
    baseline = baseline_scores(fit.validation, ads.categories, ads.media_values("duration"))
    return {
        **fit.chosen._asdict(),
        # Another study's annotations must be put in these columns.
        "names": chosen.names if chosen.name in annotations.SETS else [],
        "setting": fit.setting,
        "seconds": fit.seconds,
        "folds": fit.validation.count,
        "ads": int(targets.judged.sum()),
        "groups": len(np.unique(targets.groups[targets.tested])),
        "left_out": len(ads.left_out),
        "roc": roc_points(fit.scores, targets),
        "calibration": calibration_bins(fit.predictor.chances(fit.chosen_scores), targets),
        "decisions": decisions(fit.scores, targets),
        "reliability": ads.reliability,
        "ceiling": ads.ceiling,
        "comparisons": rivals(
            fit.validation, fit.scores, fit.single_sources | {"baseline": baseline}
        ),
        "follows_plays": _follows_plays(ads),
        "advice": learn_advice(ads),
        "ranges": familiar_ranges(readings(ads.features[ADVICE_SET])),
        **_coefficients(ads, fit),
        "clusters": _clusters(ads, fit) if fit.chosen.learner in NETWORKS else [],
    }


def _follows_plays(ads: LabelledAds) -> bool:
    """Ads without a long click differ only in their plays, and the most played come out worst."""
    tested = ads.targets[ads.targets.tested]
    details = [ads.labels[row].details for row in np.flatnonzero(ads.targets.tested)]
    unclicked = [any(each.get(measure.hits) == 0 for measure in MEASURES) for each in details]
    if np.mean(unclicked) < 1 / 3:
        return False
    plays = np.array([each["plays"] for each in details])
    return auc_with_interval(plays, tested.good, tested.groups).high < 0.5


def _coefficients(ads: LabelledAds, fit: Fit) -> dict[str, Any]:
    coefficients, features = fit.predictor.scorer.coefficients, ads.sets[fit.chosen.features]
    if coefficients is None:
        return {"families": [], "weight_shares": []}
    aspects = [features.aspect(name).name for name in features.names]
    return {
        "families": families(coefficients, features.names),
        "weight_shares": weight_shares(coefficients, aspects),
    }


def _clusters(ads: LabelledAds, fit: Fit) -> list[dict[str, Any]]:
    scaled = fit.predictor.scaler.transform(ads.features[fit.chosen.features])
    hidden = fit.predictor.scorer.model.last_hidden_layer(scaled)
    playable = [
        {"id": label.ad.media_id and label.ad_id, "key": label.ad.key, "video": is_video}
        for label, is_video in zip(ads.labels, ads.media_values("is_video"), strict=True)
    ]
    return [
        vars(cluster) | {"typical": [playable[row] for row in cluster.typical]}
        for cluster in clusters(hidden, ads.targets, fit.validation.seed)
    ]
