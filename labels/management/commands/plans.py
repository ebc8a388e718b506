from typing import Any

from django.core.management.base import CommandParser

from adjury import commands
from adjury.errors import InputError
from adjury.jobs.foreground import jobs_in_foreground, run_all
from adjury.jobs.queueing import retry
from labels.planner.options import SPREADS, summary
from labels.planner.plans import Planner
from labels.wording import percent
from studies.models import Study
from studies.planning.forecast import Forecast


class Command(commands.Command):
    help = "Simulate a draft under other plans, and show each one's accuracy and cost."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")

    def run(self, **options: Any) -> commands.Result:
        if not (study := Study.objects.filter(slug=options["slug"]).first()):
            raise InputError(f"There is no study called “{options['slug']}”.")
        planner = Planner(Forecast(study))
        with jobs_in_foreground():
            job = planner.queue()
            retry(job)
            run_all([job.pk])
        job.refresh_from_db()
        return summary(planner, job)

    def describe(self, result: commands.Result) -> str:
        lines = [result["finding"], f"{'':40}{'people':>8}{'cost':>9}{'alike':>7}{'apart':>7}"]
        for plan in result["plans"]:
            shares = "".join(f"{percent(plan['accuracy'][each]['value']):>7}" for each in SPREADS)
            name = f"{'*' if plan['current'] else ' '} {plan['name']}"
            lines.append(f"{name:40}{plan['people']:8,}{plan['cost']:9,.0f}{shares}")
        return "\n".join([*lines, "The accuracies are simulated, not measured on people."])
