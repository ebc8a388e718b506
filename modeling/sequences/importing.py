"""Store a table of sequences and queue the learning, so that the web process loads no learner."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from django.db import transaction
from django.db.models import Max

from adjury.errors import InputError
from adjury.jobs import enqueue
from adjury.models import Job
from adjury.tables import read_table
from labels.imports.ads import Catalogue
from modeling.learning.catalogue import CNNS
from modeling.recipes import learners_to_train
from modeling.sequences.models import LONGEST_NAME, SequenceSet
from modeling.sequences.reading import ROLES, read_sequences
from studies.ads.files import legible


def import_sequences(
    path: Path, name: str = "", columns: Mapping[str, str] | None = None, ignore: Sequence[str] = ()
) -> SequenceSet:
    """The name is by default the file's, and one in use gets a new version."""
    name = (name or path.stem[:LONGEST_NAME]).strip()
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
        raise InputError(f"A sequence set's name is 1 to {LONGEST_NAME} characters, on one line.")
    table, catalogue = read_table(path, ROLES, columns), Catalogue()
    named = table.text("item")
    contents, notes = read_sequences(table, catalogue.keys_of(named[named != ""]), ignore)
    with transaction.atomic():
        catalogue.add(dict.fromkeys(contents.items, ""), simulated=False)
        newest = SequenceSet.objects.filter(name=name).aggregate(it=Max("version", default=0))
        return SequenceSet.objects.create(
            name=name,
            version=newest["it"] + 1,
            table=legible(table.name),
            outcome=table.layout.mapping["outcome"],
            size=len(contents.names),
            contents=vars(contents),
            notes=notes,
        )


def queue_learning(sequences: SequenceSet, learners: Sequence[str] = (), seed: int = 0) -> Job:
    if seed not in range(2**32):
        raise InputError(f"The seed is a whole number from 0 to {2**32 - 1:,}.")
    for learner in learners:
        if learner in CNNS:
            raise InputError(f"“{learner}” reads spectrograms, which a sequence does not have.")
        learners_to_train(learner)
    return enqueue(
        "modeling.sequences.learning.learn",
        title=f"Learn from the sequences {sequences}",
        subject=sequences,
        slow=True,
        set_id=sequences.pk,
        learners=list(learners),
        seed=seed,
    )
