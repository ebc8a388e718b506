from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from adjury import commands
from adjury.errors import InputError
from labels.management.printing import blocks, paragraphs
from labels.wording import percent
from modeling.keyword_lists.models import TrainedList
from modeling.loose_files import examine_files, found_as_given
from modeling.sentiment import opinions
from studies.ads.files import Refusal, refusals_in_words
from studies.media.parallel import progress_bar
from studies.media.probe import check_whole
from studies.media.sound import read_sound


class Command(commands.Command):
    help = "Hear what audio or video files say, and how positive it is. Nothing is stored."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("paths", nargs="*", type=Path, metavar="FILE")
        add("--text", action="append", default=[], help="typed words to judge")
        add("--keywords", metavar="NAME", help="a trained list, in place of the published model")
        add(
            "--method",
            choices=[opinions.TRANSCRIPT, opinions.SPOTTING],
            default=opinions.TRANSCRIPT,
            help="read the best transcript (the default), or search a recogniser's alternatives",
        )

    def run(self, **options: Any) -> commands.Result:
        if not (options["paths"] or options["text"]):
            raise InputError("Name a file to hear, or give --text.")
        name, method = options["keywords"], options["method"]
        keywords = TrainedList.objects.named(name).keywords if name else None

        def hear(path: Path) -> opinions.Opinion:
            check_whole(path)
            return opinions.opinion_in_sound(read_sound(path), keywords, method=method)

        ads: list[commands.Result] = []
        refused: list[Refusal] = []
        if options["paths"]:
            found = found_as_given(options["paths"])
            if found.files:
                opinions.fetch_models(keywords, method=method)
            with progress_bar("Listen") as progress:
                heard, refused = examine_files(found, hear, progress)
            ads = [{"file": file.name, **opinion.as_json()} for file, opinion in heard.items()]
        return {
            "method": method,
            "keyword_list": name,
            "ads": ads,
            "texts": [
                opinions.opinion_in_text(text, keywords).as_json() for text in options["text"]
            ],
            "refused": [refusal._asdict() for refusal in refused],
        }

    def describe(self, result: commands.Result) -> str:
        return blocks(*map(_in_words, [*result["ads"], *result["texts"]]))

    def failure(self, result: commands.Result) -> str:
        return refusals_in_words(result["refused"])


def _in_words(opinion: commands.Result) -> str:
    name = opinion.get("file", "Text")
    if opinion["positive"] is None:
        return f"{name}: no {'speech' if 'file' in opinion else 'words'}"
    chance = min(max(opinion["positive"], 0.001), 0.999)  # No model is certain.
    heading = f"{name}: {percent(chance)} likely to be positive"
    if opinion["translated_from"]:
        heading += f", translated from “{opinion['translated_from']}”"
    hits = [_hit_in_words(hit) for hit in opinion["keywords"]]
    return "\n".join([heading, *paragraphs([f"“{opinion['transcript']}”"]), *hits])


def _hit_in_words(hit: commands.Result) -> str:
    marked = f"{'+' if hit['polarity'] == 'positive' else '−'} {hit['keyword']}"
    if hit["start"] is None:
        return f"  {marked}"
    return f"{hit['start']:7.1f} s  {marked} ({percent(hit['confidence'])} sure)"
