"""The simulated plans, each with what it would cost this draft."""

from dataclasses import dataclass
from typing import Any

from adjury.charts import Axis, Series, Tone, scatter
from adjury.models import Job
from labels.planner.plans import Planner, Settings
from labels.wording import people, percent
from studies.planning.forecast import Forecast

SPREADS = {"alike": "If the ads are much alike", "apart": "If they differ clearly"}
KINDS: dict[bool, tuple[str, Tone]] = {False: ("Separate pairs", "muted"), True: ("Chains", "main")}


@dataclass(frozen=True)
class Option:
    number: int  # Its place among the planner's plans.
    settings: Settings
    forecast: Forecast
    accuracy: dict[str, dict[str, float]]  # By spread: value, low and high.
    is_current: bool

    @property
    def name(self) -> str:
        each, opponents = people(self.settings["judgments"]), self.settings["opponents"]
        if self.settings["chained"]:
            return f"Chains, {each} an ad"
        return f"{f'{opponents} opponents an ad' if opponents else 'All pairs'}, {each} a pair"

    def summary(self) -> dict[str, Any]:
        facts = {"name": self.name, "settings": self.settings, "current": self.is_current}
        return facts | {"accuracy": self.accuracy} | self.forecast.summary()


def options_of(planner: Planner, result: dict[str, Any]) -> list[Option]:
    """Costs are worked out afresh, so another hourly rate needs no new simulation."""
    options = [
        Option(
            number,
            each["settings"],
            planner.forecast.changed(**each["settings"]),
            {spread: each[spread] for spread in SPREADS},
            each["settings"] == planner.current,
        )
        for number, each in enumerate(result["plans"])
    ]
    return sorted(options, key=lambda each: (each.settings["chained"], each.forecast.plays))


def summary(planner: Planner, job: Job) -> dict[str, Any]:
    """Without plans until the job is done."""
    options = options_of(planner, job.result) if job.state == Job.State.DONE else []
    plans = [each.summary() for each in options]
    return {"state": job.state, "simulated": True, "finding": finding(options), "plans": plans}


def current_of(options: list[Option]) -> Option | None:
    return next((each for each in options if each.is_current), None)


def finding(options: list[Option]) -> str:
    if not (current := current_of(options)):
        return ""
    alike, apart = (percent(current.accuracy[spread]["value"]) for spread in SPREADS)
    return (
        f"At a cost of {current.forecast.cost:,.0f}, this plan should put {alike} of pairs of ads "
        f"in their true order if the ads are much alike, and {apart} if they differ clearly."
    )


def charts(options: list[Option]) -> dict[str, str]:
    least = min(each.accuracy[spread]["low"] for each in options for spread in SPREADS)
    y = Axis("Pairs in the true order", percent=True, limits=(min(least - 0.01, 0.9), 1))
    x = Axis("Cost", limits=(0, 1.04 * float(max(each.forecast.cost for each in options)) or 1))
    current = current_of(options)
    marks = {"This plan": float(current.forecast.cost)} if current else {}
    return {
        title: scatter(
            [series(options, chained, spread) for chained in KINDS],
            title=title,
            x=x,
            y=y,
            marks=marks,
        )
        for spread, title in SPREADS.items()
    }


def series(options: list[Option], chained: bool, spread: str) -> Series:
    shown = [each for each in options if each.settings["chained"] == chained]
    shares = [each.accuracy[spread] for each in shown]
    return Series(
        [float(each.forecast.cost) for each in shown],
        [share["value"] for share in shares],
        *KINDS[chained],
        labels=[each.name for each in shown],
        intervals=[(share["low"], share["high"]) for share in shares],
        joined=True,
    )
