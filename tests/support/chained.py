"""Simulated studies of ads whose true order is known, with their jobs run as they come."""

from adjury.jobs.foreground import jobs_in_foreground
from studies.simulation import simulate


def played_out(study, quality, seed=0):
    """`quality` is by ad. The simulator rescales it to its usual spread."""
    with jobs_in_foreground():
        simulate(study, quality={ad.key: value for ad, value in quality.items()}, seed=seed)
    study.refresh_from_db()
    return study


def section(study, key):
    return study.sections.get(key=key)
