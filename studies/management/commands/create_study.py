from typing import Any

from django.core.management.base import CommandParser
from django.db import transaction

from adjury import commands
from adjury.address import absolute_url
from adjury.jobs.foreground import jobs_in_foreground
from studies.designs import TEMPLATES
from studies.drafts import create_study
from studies.opening import queue_opening
from studies.planning.forecast import Forecast
from studies.planning.obstacles import outlook
from studies.recruiters import recruiting_link


class Command(commands.Command):
    help = "Make a study from a template, by default over all playable ads."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--template", choices=TEMPLATES, default="pairwise")
        parser.add_argument(
            "--set",
            type=commands.assignment,
            action="append",
            default=[],
            metavar="KEY=VALUE",
            help="a setting, such as listen=off or categories=Cars,Food",
        )
        parser.add_argument("--open", action="store_true", help="open it at once")

    def run(self, **options: Any) -> commands.Result:
        # A study that cannot open is not left behind to hold its name.
        with jobs_in_foreground(), transaction.atomic():
            study = create_study(
                options["slug"], options["template"], settings=dict(options["set"])
            )
            forecast = Forecast(study)
            if options["open"]:
                queue_opening(study)
        study.refresh_from_db()
        return {
            "slug": study.slug,
            "state": study.state,
            "chained": study.chained,
            "url": recruiting_link(study),
            "admin_url": absolute_url(study.get_absolute_url()),
            **outlook(forecast),
        }

    def describe(self, result: commands.Result) -> str:
        pairs = f"{result['pairs']:,} pairs of " if result["pairs"] else ""
        pairs = "chains of " if result["chained"] else pairs
        lines = [
            f"{result['slug']} is {'a draft' if result['state'] == 'draft' else 'open'}: "
            f"{pairs}{result['ads']:,} ads in {result['blocks']:,} blocks.",
            f"It takes about {result['people']:,} people, {result['minutes_each']} minutes each.",
            *result["blockers"],
            *result["warnings"],
            f"Participants: {result['url']}",
            f"Researchers:  {result['admin_url']}",
        ]
        return "\n".join(lines)
