"""Long work. Queue a function by its dotted name, so that the caller need not import it:

    enqueue("labels.analysis.analyse", title="Analyse radio", subject=study, study_id=study.pk)

The function takes its attempt first, computes outside any transaction, and then publishes:

    def analyse(attempt: Attempt, study_id: int) -> None:
        ...
        with attempt.publishing():
            ...

Or it calls `attempt.split`, and any number of workers share its parts.
"""

from adjury.jobs.queueing import enqueue
from adjury.jobs.running import Attempt

__all__ = ["Attempt", "enqueue"]
