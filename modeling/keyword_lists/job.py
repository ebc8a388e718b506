import tempfile

from django.utils import timezone

from adjury.jobs import Attempt
from adjury.uploads import fetched
from modeling.keyword_lists.models import TrainedList
from modeling.keyword_lists.queueing import delete_upload
from modeling.sentiment.labelled_texts import read_labelled_texts
from modeling.sentiment.pruning import train_keywords


def train(
    attempt: Attempt,
    list_id: int,
    columns: dict[str, str],
    negative: float | None,
    positive: float | None,
) -> None:
    undeleted = TrainedList.objects.filter(pk=list_id)
    if not (row := undeleted.first()):
        return
    with tempfile.TemporaryDirectory() as folder:
        path = fetched(str(row.upload), row.table, folder)
        labelled = read_labelled_texts(path, columns, negative=negative, positive=positive)
    training = train_keywords(labelled.texts, labelled.positive, attempt.progress)
    weights = sorted(training.keywords.weights.items(), key=lambda pair: -abs(pair[1]))
    with attempt.publishing():
        undeleted.update(
            terms=[[term, weight, training.counts[term]] for term, weight in weights],
            bias=training.keywords.bias,
            findings={
                "rounds": [vars(each) for each in training.rounds],
                "chosen": training.chosen,
                "texts": training.parts,
                "notes": labelled.notes,
            },
            upload="",
            trained_at=timezone.now(),
        )
        delete_upload(row)  # The texts may name people, and are no longer needed.
