"""A model's record, and the card (Mitchell et al. 2019) that goes with it when it is shared."""

from django.template.loader import render_to_string

from labels.provenance import class_rule, origin
from labels.wording import count, listed, markdown_text, number, sentences, span
from modeling.learning.catalogue import AUTO, LEARNER_TITLES
from modeling.models import TrainedModel
from modeling.sections import comparisons, performance


def record(model: TrainedModel) -> dict[str, str]:
    findings, recipe = model.findings, model.recipe
    by_auto = {key: ", chosen by auto" * (recipe[key] == AUTO) for key in ("learner", "features")}
    left_out = f"; {count(findings['left_out'], 'more', 'more')} could not be described"
    libraries = listed(" ".join(pair) for pair in recipe["libraries"].items())
    return {
        "Ads": f"{model.n_good:,} good and {model.n_bad:,} bad of {findings['ads']:,}"
        + (left_out if findings["left_out"] else ""),
        "Features": f"{model.feature_set} v{recipe['feature_sets'][model.feature_set]}"
        + by_auto["features"],
        "Learner": LEARNER_TITLES[findings["learner"]] + by_auto["learner"],
        "Seed": str(recipe["seed"]),
        "Trained": f"{model.created_at:%Y-%m-%d}, with {libraries}",
    }


def model_card(model: TrainedModel) -> str:
    figures = {"AUC": f"{number(model.auc)} ({span(model.auc_low, model.auc_high)})"}
    texts = {
        "name": model,
        "finding": performance.finding(model),
        "ceiling": performance.ceiling_in_words(model),
        "comparison": sentences(*(each.finding for each in comparisons.comparison_sections(model))),
        "method": performance.method(model),
    }
    context = {key: markdown_text(text) for key, text in texts.items()} | {
        "source": model.source,
        "cautions": model.cautions,
        "figures": figures | performance.decision_figures(model.findings["decisions"]),
        "record": record(model),
        "labels": [
            markdown_text(sentences(f"{each}:", origin(each), class_rule(each)))
            for each in model.label_sets.all()
        ],
    }
    return render_to_string("modeling/model_card.md", context)
