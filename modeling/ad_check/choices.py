"""The models and the category that a check goes by."""

from adjury.errors import InputError
from labels.models import Label, LabelSet
from labels.wording import listed
from modeling.models import TrainedModel
from modeling.models.trained import TrainedModelQuerySet
from studies.models import Ad


def light_models() -> TrainedModelQuerySet:
    """Newest first, without the fields that can run to megabytes."""
    return TrainedModel.objects.defer("weights", "held_out", "findings")


def predicted_labels(model: TrainedModel) -> LabelSet | None:
    """None once they have been deleted."""
    target = model.recipe["labels"][0]
    return LabelSet.objects.filter(name=target["name"], version=target["version"]).first()


def measures_empathy(model: TrainedModel) -> bool:
    labels = predicted_labels(model)
    # A study called "empathy" names its quality labels so too, so the question comes first.
    question = labels and labels.provenance.get("question")
    # A model's usual name also holds those of the labels that it does not predict.
    own_name = model.name.partition("+")[0]
    return "empathy" in (question or f"{own_name} {model.recipe['labels'][0]['name']}").casefold()


def usual_model() -> TrainedModel | None:
    """The newest of those best suited to judge quality."""
    return min(
        light_models().reading_files(),
        key=lambda model: (model.simulated, measures_empathy(model), not model.beats_chance),
        default=None,
    )


def usual_empathy_model(beside: TrainedModel) -> TrainedModel | None:
    alike = light_models().reading_files().filter(simulated=beside.simulated)
    return next(filter(measures_empathy, alike), None)


def require_suitable(model: TrainedModel, empathy_model: TrainedModel | None) -> None:
    for each in filter(None, (model, empathy_model)):
        if not each.reads_files:
            raise InputError(f"{each} reads what people said of an ad, so it cannot check a file.")
    if empathy_model and empathy_model.simulated != model.simulated:
        simulated, real = (model, empathy_model) if model.simulated else (empathy_model, model)
        raise InputError(
            f"{simulated} learnt from simulated labels and {real} from people's, "
            "so they cannot share a check."
        )


def known_categories() -> list[str]:
    of_ads, of_labels = (
        kind.objects.exclude(category="").order_by().values_list("category", flat=True).distinct()
        for kind in (Ad, Label)
    )
    return sorted({*of_ads, *of_labels}, key=str.casefold)


def known_category(typed: str) -> str:
    """As the ad library spells it, or empty for none."""
    if not (typed := typed.strip()):
        return ""
    known = known_categories()
    for category in known:
        if category.casefold() == typed.casefold():
            return category
    others = f"There are {listed(known, 12)}." if known else "No ad has a category yet."
    raise InputError(f"There is no category “{typed}”. {others}")
