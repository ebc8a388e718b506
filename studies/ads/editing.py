"""Changing and deleting many ads at once."""

from collections.abc import Iterable
from functools import partial

from django.db import transaction
from django.db.models import QuerySet

from adjury.errors import InputError
from studies.models import Ad, Media, Tag
from studies.models.ads import LONGEST_TAG
from studies.signals import ads_imported


def check_length(what: str, text: str, longest: int) -> None:
    if len(text) > longest:
        raise InputError(f"The {what} “{text[:30]}…” is longer than {longest} characters.")


def tag_names(lists: Iterable[str]) -> list[str]:
    """Commas separate tags, as they do where a study chooses its ads."""
    names = [name.strip() for text in lists for name in text.split(",") if name.strip()]
    for name in names:
        check_length("tag", name, LONGEST_TAG)
    return list(dict.fromkeys(names))


def tags_named(lists: Iterable[str]) -> list[Tag]:
    return [Tag.objects.get_or_create(name=name)[0] for name in tag_names(lists)]


@transaction.atomic
def change_ads(
    ads: QuerySet[Ad],
    *,
    add_tags: str = "",
    remove_tags: str = "",
    category: str = "",
    advertiser: str = "",
) -> int:
    """What is left empty stays as it is."""
    ids = list(ads.values_list("pk", flat=True))  # `ads` may be filtered on what changes.
    for tag in tags_named([add_tags]):
        tag.ads.add(*ids)
    for tag in Tag.objects.filter(name__in=tag_names([remove_tags])):
        tag.ads.remove(*ids)
    changes = {"category": category, "advertiser": advertiser}
    Ad.objects.filter(pk__in=ids).update(**{name: text for name, text in changes.items() if text})
    return len(ids)


@transaction.atomic
def delete_ads(ads: QuerySet[Ad]) -> None:
    """With every file that no other ad uses, since an ad may be confidential."""
    media_ids = list(ads.values_list("media", flat=True))
    Ad.objects.filter(pk__in=ads.values("pk")).delete()
    for media in Media.objects.filter(pk__in=media_ids, ads=None):
        for file in [media.original, *(rendition.file for rendition in media.renditions.all())]:
            transaction.on_commit(partial(file.storage.delete, str(file.name)))
        joined = Media.objects.filter(duplicate_group=media.duplicate_group or 0)
        if joined.exclude(pk=media.pk).update(duplicate_group=None):
            ads_imported.send(Ad)  # It may have been all that joined them, so look again.
        media.delete()
