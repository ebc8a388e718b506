"""Give earlier models' records today's keys. Their weights ask to be trained again."""

from django.db import migrations


def _decisions(held_out):
    rows = list(zip(held_out["class"], held_out["judged"], held_out["score"]))
    (hits, misses), (alarms, rejections) = confusion = [
        [
            sum(c == grade and judged and (score > 0) == called for c, judged, score in rows)
            for called in (True, False)
        ]
        for grade in (1, -1)
    ]
    return {
        "accuracy": (hits + rejections) / (hits + misses + alarms + rejections),
        "precision": hits / max(hits + alarms, 1),
        "recall": hits / (hits + misses),
        "f1": 2 * hits / (2 * hits + misses + alarms),
        "confusion": confusion,
    }


def fill_in(apps, schema_editor):
    for model in apps.get_model("modeling", "TrainedModel").objects.defer("weights").iterator():
        features = model.recipe["features"]
        if isinstance(features, str):
            continue
        model.recipe |= {
            "features": features["name"],
            "feature_sets": {features["name"]: features["version"]},
        }
        model.held_out["category"] = [""] * len(model.held_out["ad"])
        model.findings |= {
            "features": features["name"],
            "follows_plays": False,
            "ads": sum(model.held_out["judged"]),
            "decisions": _decisions(model.held_out),
            **dict.fromkeys(["seconds", "reliability", "ceiling"]),
            **dict.fromkeys(["calibration", "advice", "families", "clusters"], []),
            **dict.fromkeys(["comparisons", "unavailable", "ranges"], {}),
        }
        model.save(update_fields=["recipe", "held_out", "findings"])


class Migration(migrations.Migration):
    dependencies = [("modeling", "0002_ad_checks")]
    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
