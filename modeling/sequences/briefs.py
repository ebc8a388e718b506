"""What a sequence should be, and the one function by which it is asked for."""

from dataclasses import asdict, dataclass, field, replace

from django.db import transaction

from adjury.errors import InputError
from adjury.jobs import enqueue
from adjury.tables.values import folded
from labels.models import LabelSet
from modeling.learning.sequences.annealing import STEPS
from modeling.learning.sequences.rules import MOST_ITEMS
from modeling.sequences.models import Lineup, SequenceSet
from studies.models import Ad

POOLS = {"best": "Best-labelled", "category": "Same category", "similar": "Similar in sound"}
USUAL_COUNT = 10
LIMITS = {
    "count": (2, MOST_ITEMS),
    "length": (1, 36_000),
    "slack": (0, 36_000),
    "candidates": (2, 500),
    "smoothness": (0, 1),
    "steps": (50, 20_000),
    "seed": (0, 2**32 - 1),
}


@dataclass(frozen=True)
class Brief:
    first: str  # the key of the seed item
    count: int | None = None
    length: float | None = None  # in seconds; it makes the sequence an ad break
    slack: float = 5
    rivals: list[list[str]] = field(default_factory=list)  # advertisers; by default, by category
    labels: str = ""
    outcomes: str = ""
    pools: dict[str, float] = field(default_factory=dict)
    candidates: int = 200
    smoothness: float = 0.3
    steps: int = STEPS
    seed: int = 0

    @property
    def is_break(self) -> bool:
        return self.length is not None

    def first_ad(self) -> Ad:
        if not (ad := Ad.objects.select_related("media").filter(key=self.first).first()):
            raise InputError(f"There is no ad with the key “{self.first}”.")
        if self.length is not None and not ad.media:
            raise InputError(f"“{ad}” has no file, so its length in an ad break is unknown.")
        if self.length is not None and ad.media and ad.media.duration >= self.length:
            raise InputError(f"“{ad}” alone takes {ad.media.duration:.1f} s of {self.length:g}.")
        return ad

    def label_set(self) -> LabelSet | None:
        return LabelSet.objects.named(self.labels) if self.labels else None

    def sequence_set(self) -> SequenceSet | None:
        if not self.outcomes:
            return None
        if not (found := SequenceSet.objects.light().named(self.outcomes)).can_order:
            raise InputError(
                f"{found} cannot order items: that takes a table of sequences with their items, "
                "and enough of them to have been learnt from."
            )
        return found


def queue_sequence(brief: Brief) -> Lineup:
    for name, (least, most) in LIMITS.items():
        if (value := getattr(brief, name)) is not None and not least <= value <= most:
            raise InputError(f"“{name}” runs from {least} to {most:,}, so it cannot be {value}.")
    brief = replace(brief, pools=_pools(brief))
    first, _, _ = brief.first_ad(), brief.label_set(), brief.sequence_set()
    _check_rivals(brief)
    kind = f"{brief.length:g} s ad break" if brief.is_break else "Playlist"
    with transaction.atomic():
        lineup = Lineup.objects.create(title=f"{kind} from {first}", brief=asdict(brief))
        lineup.job = enqueue(
            "modeling.sequences.building.build",
            title=f"Order the sequence “{lineup}”",
            subject=lineup,
            slow=True,
            lineup_id=lineup.pk,
        )
        lineup.save(update_fields=["job"])
    return lineup


def _pools(brief: Brief) -> dict[str, float]:
    weights = brief.pools or {name: 1 for name in POOLS if name != "best" or brief.labels}
    if unknown := [name for name in weights if name not in POOLS]:
        raise InputError(f"There is no pool “{unknown[0]}”. Choose from: {', '.join(POOLS)}.")
    if not (all(0 <= weight <= 1e6 for weight in weights.values()) and any(weights.values())):
        raise InputError("Pools' weights run from 0 to a million, and one must be over 0.")
    if weights.get("best") and not brief.labels:
        raise InputError("The pool of the best-labelled needs a label set.")
    return {name: weight for name, weight in weights.items() if weight}


def _check_rivals(brief: Brief) -> None:
    """A misspelt rival would otherwise be no rival."""
    if brief.rivals and not brief.is_break:
        raise InputError("Rivals are kept apart in an ad break: give it a length.")
    known = set(map(folded, Ad.objects.order_by().values_list("advertiser", flat=True).distinct()))
    for names in brief.rivals:
        if len(names) < 2:
            raise InputError("Each list of rivals needs two advertisers or more.")
        if unknown := [name for name in names if not name or folded(name) not in known]:
            raise InputError(f"No ad has the advertiser “{unknown[0]}”.")
