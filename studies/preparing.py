"""The jobs that make a study's media ready, to open it or to preview it."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, cycle, islice, zip_longest
from random import Random

from adjury.errors import InputError
from adjury.jobs import Attempt
from studies.ads.gold import make_gold_ad
from studies.ads.renditions import ensure_renditions
from studies.blocks import begin
from studies.checks.layout import History, Layout
from studies.models import Ad, Entry, Participant, Study
from studies.opening import freeze, ready_forecast
from studies.planning.passes import opening_passes

# With several gold ads, voiding a bad one leaves the others.
FEWEST_GOLD_ADS = 2
MOST_GOLD_ADS = 40
GOLD_CATEGORIES = 8
PREVIEWS_KEPT = 10


def open_study(attempt: Attempt, study_id: int, user_id: int | None) -> None:
    study = Study.objects.get(pk=study_id)
    forecast = ready_forecast(study)
    fresh_each_time = study.check_counts(1).gold * forecast.sittings_each
    wanted = max(fresh_each_time, min(forecast.categories, GOLD_CATEGORIES), FEWEST_GOLD_ADS)
    gold = gold_entries(study, forecast.entries, min(wanted, MOST_GOLD_ADS))
    ads = [entry.ad for entry in [*forecast.entries, *gold]]
    ensure_renditions(ads, matched=study.match_loudness, progress=attempt.progress)
    with attempt.publishing():
        freeze(forecast, gold, user_id)


def make_preview(attempt: Attempt, study_id: int) -> None:
    """One sitting as a participant would get it. It holds no block, so it counts nowhere."""
    study, rng = Study.objects.get(pk=study_id), Random()
    if study.is_draft:
        forecast = ready_forecast(study)
        entries = [*forecast.entries, *gold_entries(study, forecast.entries, 1)]
        items = rng.choice(next(opening_passes(forecast.sized_study, forecast.entries)))
    elif block := study.blocks.filter(cancelled=False).order_by("?").first():
        entries, items = list(study.entries.filter(withdrawn=False)), block.items
    else:
        raise InputError("This study has no plan to preview.")
    trials = Layout(study, entries, History(), rng).trials(items)
    ads = Ad.objects.filter(pk__in={ad for trial in trials for ad in trial.ad_ids})
    ensure_renditions(list(ads), matched=study.match_loudness, progress=attempt.progress)
    with attempt.publishing():
        earlier = study.participants.filter(preview=True).order_by("-pk")[PREVIEWS_KEPT:]
        Participant.objects.filter(pk__in=earlier).delete()
        participant = Participant.objects.create(study=study, preview=True)
        begin(participant, None, trials)
        attempt.result["participant"] = participant.pk


def gold_entries(study: Study, entries: Sequence[Entry], count: int) -> list[Entry]:
    """The study's own gold ads, or else `count` spoilt copies of ads from each category in turn."""
    if not study.check_counts(1).gold:
        return []
    sources = enumerate(islice(cycle(by_turns(entries, Random(study.seed))), count))
    ads = list(study.gold_ads.all()) or [make_gold_ad(ad, study.seed + n) for n, ad in sources]
    return [
        Entry(study=study, ad=ad, category=ad.category, advertiser=ad.advertiser, is_gold=True)
        for ad in dict.fromkeys(ads)
    ]


def by_turns(entries: Sequence[Entry], rng: Random) -> list[Ad]:
    categories = defaultdict(list)
    for entry in rng.sample(entries, len(entries)):
        categories[entry.category].append(entry.ad)
    return [ad for ad in chain.from_iterable(zip_longest(*categories.values())) if ad]
