from adjury.errors import InputError
from adjury.jobs import Attempt
from labels.models import LabelSet
from labels.reports import write_section
from modeling.evaluation import evaluate
from modeling.jobs.outcomes import or_why_not
from modeling.models import TrainedModel
from modeling.sections.evaluation import evaluation_section


def try_model(attempt: Attempt, label_set_id: int, model_id: int) -> None:
    label_set = LabelSet.objects.get(pk=label_set_id)
    if not (model := TrainedModel.objects.filter(pk=model_id).first()):
        raise InputError("The model has been deleted.")
    outcome = or_why_not(evaluate, model, label_set, attempt.progress)
    with attempt.publishing():
        attempt.result = write_section(label_set, evaluation_section(model, outcome)).data
