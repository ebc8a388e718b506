"""Import ads from files, folders and zips. Each file goes in, or is refused, by itself."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from django.db.models import Count

from adjury.errors import InputError
from studies.ads.editing import check_length, tags_named
from studies.ads.files import AdFile, Refusal, find_files
from studies.ads.library import Library
from studies.ads.originals import stored_original
from studies.ads.renditions import ensure_renditions
from studies.media.limits import MediaError
from studies.media.parallel import Progress, in_parallel, no_progress
from studies.models import Ad, Media
from studies.signals import ads_imported
lazy from studies.ads.manifest import Manifest  # Only a manifest needs pandas, which loads slowly.


@dataclass
class Imported:
    ads: list[Ad] = field(default_factory=list)  # those that were already there, too
    added: set[str] = field(default_factory=set)  # the keys that had no file before
    refused: list[Refusal] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        return {
            "ads": [
                {
                    "key": ad.key,
                    "duration": ad.media.duration if ad.media else None,
                    "category": ad.category,
                    "advertiser": ad.advertiser,
                    "new": ad.key in self.added,
                }
                for ad in self.ads
            ],
            "added": len(self.added),
            "refused": [refusal._asdict() for refusal in self.refused],
            "passed_over": self.passed_over,
            "notes": self.notes,
        }


def import_ads(
    paths: Iterable[Path | str],
    *,
    manifest: Path | str | None = None,
    columns: Mapping[str, str] | None = None,
    category: str = "",
    tags: Iterable[str] = (),
    gold: bool = False,
    simulated: bool = False,
    progress: Progress = no_progress,
) -> Imported:
    """`category` is for the files that the manifest gives none. A second import only updates."""
    check_length("category", category, Ad.longest("category"))
    found = find_files(paths)
    if not (found.files or found.refused):
        raise InputError("There are no audio or video files there.")
    result = Imported(refused=found.refused, passed_over=found.passed_over)
    described = _described(found.files, manifest, columns, result.notes) if manifest else {}
    library = Library(tags_named(tags), category.strip(), gold, simulated)
    known = Media.objects.in_bulk(field_name="sha256")

    def examine(file: AdFile) -> Media | MediaError:
        try:
            with file.on_disk() as path:
                return stored_original(path, known)
        except MediaError as error:
            return error

    ads = {}
    for file, media in in_parallel(examine, found.files, progress):
        try:
            if isinstance(media, MediaError):
                raise media
            ad, is_new = library.add(file, media, described.get(file, {}))
        except InputError as error:
            result.refused.append(Refusal(file.name, str(error)))
            continue
        ads[ad.key] = ad
        if is_new:
            result.added.add(ad.key)
    result.ads = list(ads.values())
    result.notes += _copies(result.added) + _make_audible(result.ads)
    if result.added:
        ads_imported.send(Ad)
    return result


def _copies(keys: set[str]) -> list[str]:
    shared = Media.objects.annotate(uses=Count("ads")).filter(uses__gt=1).prefetch_related("ads")
    twins = [[ad.key for ad in media.ads.all()] for media in shared]
    return [f"These are the same file: {_some(alike)}." for alike in twins if keys & set(alike)]


def _make_audible(ads: list[Ad]) -> list[str]:
    """Staff hear most originals as they are. The rest need a copy that a browser plays."""
    failures = []
    for ad in ads:
        if ad.media and not ad.media.browser_type:
            try:
                ensure_renditions([ad], matched=False)
            except InputError as error:
                failures.append(str(error))
    return failures


def _described(
    files: list[AdFile], path: Path | str, columns: Mapping[str, str] | None, notes: list[str]
) -> dict[AdFile, dict[str, str]]:
    manifest = Manifest.read(path, columns)
    described, unmatched = manifest.match(files)
    if unmatched:
        notes.append(f"{manifest.table.name} names files that were not given: {_some(unmatched)}.")
    if unlisted := [file.name for file in files if file not in described]:
        notes.append(f"{manifest.table.name} has no row for {_some(unlisted)}.")
    return described


def _some(names: list[str]) -> str:
    return ", ".join(names[:5]) + (f" and {len(names) - 5:,} more" if len(names) > 5 else "")
