"""A dataset to share: the tables, with splits, media, features and the papers that explain them."""

import json
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path, PurePosixPath

import pandas as pd
from django.utils.module_loading import import_string
from django.utils.text import slugify

from adjury.tables import write_table
from labels.exports import hooks
from labels.exports.card import dataset_card
from labels.exports.codebook import codebook
from labels.exports.croissant import croissant
from labels.exports.options import ExportOptions
from labels.exports.splits import splits_of
from labels.exports.subjects import Subject, label_sets_of
from labels.exports.tables import Tables, tables_of
from labels.models import LabelSet
from studies.models import Ad, Media, Study

Progress = Callable[[float, float], None]

# With a recruiter's records, the moment of a visit would name the visitor.
TELLING_TIMES = ["consented_at", "finished_at"]


def write_bundle(
    subject: Subject, folder: Path, options: ExportOptions, progress: Progress
) -> None:
    tables, ads = tables_of(subject), _ads_of(subject)
    tables["labels"] = _with_splits(tables["labels"], label_sets_of(subject))
    if "participants" in tables:
        tables["participants"] = tables["participants"].drop(columns=TELLING_TIMES)
    tables["ads"] = _described(ads)
    if options.media:
        tables["ads"]["file"] = [_copy_media(ad, folder) for ad in ads]
    if options.features:
        tables |= _features(label_sets_of(subject), progress)
    tables = {name: table for name, table in tables.items() if len(table)}

    paths = {name: folder / f"{name}.{options.format}" for name in tables}
    for name, table in tables.items():
        write_table(table, paths[name])
    columns = codebook(subject, tables)
    write_table(columns, folder / "codebook.csv")
    (folder / "README.md").write_text(dataset_card(subject, tables, options), "utf-8")
    metadata = json.dumps(croissant(subject, paths, columns, media=options.media), indent=2)
    (folder / "croissant.json").write_text(metadata, "utf-8")


def _with_splits(labels: pd.DataFrame, label_sets: Sequence[LabelSet]) -> pd.DataFrame:
    import_string(hooks.duplicate_marker)(Media.objects.all())
    splits = splits_of(label_sets).reindex(pd.MultiIndex.from_frame(labels[["label_set", "ad"]]))
    return labels.assign(group=splits["group"].to_numpy(), split=splits["split"].to_numpy())


def _ads_of(subject: Subject) -> list[Ad]:
    if isinstance(subject, Study):
        ads = Ad.objects.filter(entries__study=subject, entries__withdrawn=False)
    else:
        ads = Ad.objects.filter(labels__label_set=subject)
    return sorted(ads.select_related("media"), key=lambda ad: ad.key)


def _described(ads: Sequence[Ad]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "ad": ad.key,
            "title": ad.title,
            "category": ad.category,
            "advertiser": ad.advertiser,
            "gold": ad.is_gold,
            "duration": ad.media and ad.media.duration,
            "loudness": ad.media and ad.media.loudness,
            "sha256": ad.media and ad.media.sha256,
        }
        for ad in ads
    )


def _copy_media(ad: Ad, folder: Path) -> str | None:
    """A key may hold any character, so the file's name is a safe likeness of it."""
    if not ad.media:
        return None
    stem = "-".join(filter(None, [slugify(ad.key)[:80], ad.media.sha256[:10]]))
    name = f"media/{stem}{PurePosixPath(ad.media.original.name or '').suffix}"
    (folder / "media").mkdir(exist_ok=True)
    with ad.media.original.open("rb") as original, (folder / name).open("wb") as copy:
        shutil.copyfileobj(original, copy)
    return name


def _features(label_sets: Sequence[LabelSet], progress: Progress) -> Tables:
    features: Tables = {}
    for label_set in label_sets:
        for name, table in import_string(hooks.feature_source)(label_set, progress).items():
            features[name] = pd.concat([features.get(name), table])
    return {
        f"features-{name}": table[~table.index.duplicated()].sort_index().reset_index(names="ad")
        for name, table in features.items()
    }
