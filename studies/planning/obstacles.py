"""What would stop a draft from finishing, and what a researcher should know before opening it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

from studies.ads.duplicates import duplicate_sets
from studies.checks.layout import QUICK_OPTIONS
from studies.models import Outcome, Question, Study
from studies.planning.forecast import Forecast

MAX_JUDGMENTS = 300_000
LONG_MINUTES = 30
WEAK_CHECKS = 0.2


def outlook(forecast: Forecast) -> dict[str, Any]:
    obstacles = {"blockers": blockers(forecast), "warnings": list(warnings(forecast))}
    return {**forecast.summary(), **obstacles}


def blockers(forecast: Forecast) -> list[str]:
    """Each says what to change. A study opens only when there are none."""
    kinds = (of_ads, of_plan, of_questions, of_people, of_quotas)
    return [cause for kind in kinds for cause in kind(forecast)]


def of_ads(forecast: Forecast) -> Iterator[str]:
    study = forecast.study
    if study.against and not forecast.entries:
        yield (
            f"None of these ads is new to a category that “{study.against}” has ranked. "
            "Choose other ads, or another study to challenge."
        )
    elif not forecast.ads:
        yield "No playable ad matches this study. Import some, or choose others in its settings."
    elif not forecast.entries:
        yield "Pairs are made within a category, and no category has two of these ads."
    for gold in study.gold_ads.filter(media=None):
        yield f"The gold ad “{gold}” has no file."
    if unknown := set(study.categories) - {ad.category for ad in forecast.ads}:
        yield f"None of the chosen ads is in: {', '.join(sorted(unknown))}. Untick it, or add ads."


def of_plan(forecast: Forecast) -> Iterator[str]:
    study = forecast.study
    if forecast.judgments > MAX_JUDGMENTS:
        less = "fewer people per ad" if study.chained else "set the opponents per ad"
        yield (
            f"The plan has {forecast.judgments:,} judgments, and the limit is {MAX_JUDGMENTS:,}. "
            f"Choose fewer ads, or {less}."
        )
    if study.chained and not study.paired:
        yield "Chains are made of comparisons, and this study rates one ad at a time."
    if not study.chained and (study.against or study.stop_at_precision or study.stop_at_top):
        yield "Only a study in chains can challenge another or stop early. Turn chains on."
    if study.is_challenge and not study.against:
        yield "Choose the earlier study whose ads are to be challenged."


def of_questions(forecast: Forecast) -> Iterator[str]:
    study, questions = forecast.study, forecast.questions
    for question in questions:
        for error in question.errors_by_field().values():
            yield f"Question “{question.key}”: {error}"
    if not study.consent.strip():
        yield "Write a consent text."
    voices = sum(question.kind == Question.Kind.VOICE for question in questions)
    if voices > 1:
        yield "A study can have one voice question. Make the others text."
    if voices and not study.voice_consent.strip():
        yield "Write a consent to recording."
    for name in {q.score for q in questions} & {q.key for q in questions}:
        yield f"“{name}” names both a score and a question. Rename one."

    subjects = {question.about for question in questions}
    if study.paired:
        preferences = [q for q in questions if q.kind in Question.PREFERENCES]
        if len(preferences) != 1 or not preferences[0].required:
            yield "A pairwise study needs exactly one preference question, and it must be required."
    elif Question.About.PAIR in subjects:
        yield "This study plays one ad at a time, so it cannot ask about a pair."
    elif Question.About.AD not in subjects:
        yield "Add a question about each ad."
    elif study.check_counts(1).gold and not any(
        question.is_ad_scale and question.expected and question.required for question in questions
    ):
        yield "Gold checks need a required scale with a right answer. Add one, or set them to 0."


def of_people(forecast: Forecast) -> Iterator[str]:
    study, size = forecast.study, forecast.size
    if study.paid_cap and study.paid_cap < forecast.blocks:
        yield f"Raise the cap on paid participations: the plan needs {forecast.blocks} at least."
    if study.panel and forecast.members < size.judgments:
        yield (
            f"Each {study.item_name} needs {size.judgments} different people, "
            f"and the panel has {forecast.members}."
        )
    elif study.panel and forecast.members * forecast.sittings_each < forecast.blocks:
        yield "Even the smallest plan is too much for this panel. Give it more minutes or people."
    needs_redirect = study.recruiter == Study.Recruiter.SONA and not study.panel
    if needs_redirect and study.exits.filter(outcome=Outcome.COMPLETED, redirect="").exists():
        yield "SONA grants credit through its completion URL. Paste it under Exits, at Completed."


def of_quotas(forecast: Forecast) -> Iterator[str]:
    for quota in forecast.study.quotas.select_related("question"):
        if quota.answer not in quota.question.labels:
            yield f"A quota names “{quota.answer}”, which “{quota.question}” does not offer."
    yield from (words for words, room, others in tight_quotas(forecast) if not others)


def tight_quotas(forecast: Forecast) -> Iterator[tuple[str, int, list[str]]]:
    """Where quotas admit too few: that in words, how many, and the answers that have no quota."""
    limits: dict[Question, dict[str, int]] = defaultdict(dict)
    for quota in forecast.study.quotas.select_related("question"):
        limits[quota.question][quota.answer] = quota.limit
    for question, by_answer in limits.items():
        if (room := sum(by_answer.values())) < (needed := forecast.verified_people):
            words = f"The quotas on “{question}” admit {room} people, and the plan needs {needed}."
            yield words, room, [label for label in question.labels if label not in by_answer]


def warnings(forecast: Forecast) -> Iterator[str]:
    study = forecast.study
    is_local = urlsplit(study.url).hostname in ("127.0.0.1", "localhost", "::1")
    if is_local and (study.panel or study.recruiter != Study.Recruiter.LINK):
        yield "Its link works on this computer only. Set ADJURY_URL to an address others can reach."
    has_voice = any(question.kind == Question.Kind.VOICE for question in forecast.questions)
    if has_voice and not (is_local or study.url.startswith("https:")):
        yield "Browsers give a microphone only to an https address, so everybody will type."
    is_paid = study.recruiter in (Study.Recruiter.PROLIFIC, Study.Recruiter.CONNECT)
    if is_paid and not (study.fee or study.panel):
        yield "The cost leaves out the recruiter's fee. Enter it in the settings, under Pay."
    if forecast.entries and (alone := set(forecast.ads) - {e.ad for e in forecast.entries}):
        keys = ", ".join(sorted(ad.key for ad in alone)[:5]) + (" and more" * (len(alone) > 5))
        wanted = "a ranked" if study.against else "another"
        yield f"Left out, for want of {wanted} ad in the same category: {keys}."
    if study.against and study.against.simulated:
        yield f"“{study.against}” was simulated, so people's answers will not share its scale."
    if study.against and study.against.match_loudness != study.match_loudness:
        yield f"“{study.against}” played its ads at other levels, which will bend the shared scale."
    if study.paired and (twins := paired_duplicates(forecast)):
        named = "; ".join(" and ".join(keys) for keys in twins[:5]) + "; and more" * (
            len(twins) > 5
        )
        yield f"These are near-duplicates, and people may be asked to compare them: {named}."
    kinds = Counter(category for category, _ in media_kinds(forecast))
    if study.paired and max(kinds.values(), default=0) > 1:
        yield "Some pairs will set a video against an audio ad."
    if forecast.minutes_each > LONG_MINUTES * forecast.sittings_each:
        yield f"A sitting takes over {LONG_MINUTES} minutes. Smaller blocks keep people fresh."
    if forecast.entries and forecast.pass_chance > WEAK_CHECKS:
        yield f"These checks let {forecast.pass_chance:.0%} of random clickers through."
    advertisers = {entry.advertiser for entry in forecast.entries} - {""}
    if forecast.entries and study.check_counts(1).quick and len(advertisers) < QUICK_OPTIONS:
        yield "With under four advertisers named, quick questions become instructed responses."
    for words, room, others in tight_quotas(forecast):
        if room and others:
            yield f"{words} The rest must answer: {', '.join(others)}."
    if study.panel and forecast.members and not forecast.has_spare_members:
        yield "One absence or exclusion would leave it unfinished. Add members, or ask for less."
    is_anonymous = study.recruiter == Study.Recruiter.LINK and not study.panel
    if is_anonymous and study.exclude_studies.exists():
        yield "A plain link carries no id, so people from earlier studies cannot be turned away."


def paired_duplicates(forecast: Forecast) -> list[list[str]]:
    """Only ads of one category meet."""
    categories = defaultdict(list)
    for entry in forecast.entries:
        categories[entry.category].append(entry.ad)
    return [keys for ads in categories.values() for keys in duplicate_sets(ads)]


def media_kinds(forecast: Forecast) -> set[tuple[str, bool]]:
    return {(e.category, e.ad.media.is_video) for e in forecast.entries if e.ad.media}
