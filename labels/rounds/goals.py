"""When a study looks at its answers, and what would let it stop."""

from dataclasses import dataclass

from studies.models import Study

ROUNDS = 6
# Six looks at 95% intervals would mislead three times as often as one. At this level they all
# hold together 95% of the time: Pocock (1977), Biometrika 64(2).
LEVEL_FOR_EVERY_LOOK = 0.9858


@dataclass(frozen=True)
class Goal:
    precision: float | None = None
    top: int | None = None
    verdicts: bool = False

    @classmethod
    def of(cls, study: Study) -> Goal:
        verdicts = study.is_challenge and study.stop_at_verdict
        return cls(study.stop_at_precision, study.stop_at_top, verdicts)

    @property
    def stops_on_scores(self) -> bool:
        """Stopping at a precision looks only at the errors, and so biases no score."""
        return bool(self.top or self.verdicts)

    @property
    def level(self) -> float:
        return LEVEL_FOR_EVERY_LOOK if self.stops_on_scores else 0.95


def has_rounds(study: Study) -> bool:
    return study.chained and (study.adaptive or Goal.of(study) != Goal())


def rounds_over(verified: int, planned: int) -> int:
    """The last round is never over: the report follows it."""
    return min(verified * ROUNDS // planned, ROUNDS - 1)
