from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from adjury import commands
from modeling.ad_check import wording
from modeling.ad_check.checking import check_files
from modeling.ad_check.choices import light_models
from modeling.loose_files import found_as_given
from studies.ads.files import refusals_in_words
from studies.media.parallel import progress_bar

INDENT = " " * 10


class Command(commands.Command):
    help = "Check new ads: each one's chance of being a top ad, its place, and advice."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--model", required=True, metavar="NAME")
        parser.add_argument("--empathy-model", metavar="NAME", help="by default, the newest")
        parser.add_argument("--category", default="", help="the ads to place each one among")

    def run(self, **options: Any) -> commands.Result:
        named, empathy = light_models().named, options["empathy_model"]
        with progress_bar("Score") as progress:
            return check_files(
                found_as_given(options["paths"]),
                named(options["model"]),
                empathy_model=named(empathy) if empathy else None,
                category=options["category"],
                progress=progress,
            ).as_json()

    def describe(self, result: commands.Result) -> str:
        model = result["model"]
        lines = [f"The chance of being in {wording.top(result)}, by {wording.model_name(model)}:"]
        for ad in sorted(result["ads"], key=lambda ad: -ad["probability"]):
            lines += _about_ad(ad, result)
        notes = [result["no_advice"], *model["cautions"], *_about_empathy(result)]
        if any(ad["advice"] for ad in result["ads"]):
            notes.insert(0, "The advice is what goes with good ads, which may not be the cause.")
        return "\n".join([*lines, *filter(None, notes)])

    def failure(self, result: commands.Result) -> str:
        return refusals_in_words(result["refused"])


def _about_ad(ad: wording.Document, result: commands.Result) -> list[str]:
    details = [f"{wording.rank(ad)} {wording.rivals(ad)}"]
    if ad["trained_on"]:
        details.append(f"trained on, and {wording.chance(ad['held_out_probability'])} held out")
    if ad["empathy_probability"] is not None:
        details.append(f"empathy {wording.chance(ad['empathy_probability'])}")
    notes = [wording.unfamiliarity(ad), *(remark["words"] for remark in ad["advice"])]
    return [
        f"{wording.chance(ad['probability']):>8}  {ad['file']} ({'; '.join(details)})",
        *(INDENT + words for words in notes if words),
    ]


def _about_empathy(result: commands.Result) -> list[str]:
    if not (model := result["empathy_model"]):
        return []
    return [" ".join([f"Empathy is by {wording.model_name(model)}.", *model["cautions"]])]
