"""A warm check of one ad, with both timelines and advice: in this process, and through the server.

python benchmarks/ad_check.py RATED AD   # RATED has labels.csv: file, mos, condition

The models learn from a third of the rated clips, as their size has no bearing on the time. The
second model stands in for an empathy model. Without the `deep` extra, pass --sets acoustic.
"""

import argparse
import os
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import combinations_with_replacement
from pathlib import Path

import django
import httpx
import pandas as pd

from tests.support.installation import Installation, wait_for
lazy from adjury.models import Job
lazy from modeling.ad_check.checking import check_files
lazy from modeling.loose_files import found_as_given
lazy from modeling.models import TrainedModel

POLL_SECONDS = 0.2  # as the page does


def train_models(site: Installation, rated: Path, sets: list[str]) -> None:
    table = pd.read_csv(rated / "labels.csv")[::3]
    site.run("import_ads", *(rated / file for file in table.file))
    labels = {"ad": table.file, "value": table.mos, "group": table.condition}
    pd.DataFrame(labels).to_csv(site.folder / "mos.csv", index=False)
    site.run("import_labels", "mos.csv", "--name=mos")
    for name in sets:
        site.run("train", "mos", "--model=ridge", f"--features={name}", f"--name={name}")


def in_process(ad: Path, quality: TrainedModel, empathy: TrainedModel) -> None:
    [checked] = check_files(found_as_given([ad]), quality, empathy_model=empathy).ads.values()
    if not (checked["advice"] or checked["strengths"]):
        raise SystemExit(f"{quality} gives no advice, so this would time less than a whole check.")


def through_server(
    http: httpx.Client, ad: Path, quality: TrainedModel, empathy: TrainedModel
) -> None:
    """From the form's upload to the finished page."""
    form = {"model": quality.pk, "empathy_model": empathy.pk}
    form["csrfmiddlewaretoken"] = http.cookies["csrftoken"]
    page = http.post("/admin/ad-checks/", data=form, files={"ads": (ad.name, ad.read_bytes())})
    while "data-timeline" not in page.raise_for_status().text:
        if 'role="alert"' in page.text:
            raise SystemExit("The check failed.")
        time.sleep(POLL_SECONDS)
        page = http.get(page.url)


def timed(check: Callable[[], None], repeats: int) -> str:
    seconds = []
    for _ in range(1 + repeats):
        start = time.perf_counter()
        check()
        seconds.append(time.perf_counter() - start)
        wait_for(lambda: not Job.objects.unfinished().exists())  # Its transcript follows.
    first, *warm = seconds
    return f"{statistics.median(warm):.2f} s (slowest {max(warm):.2f}, first {first:.2f})"


def main(site: Installation, rated: Path, ad: Path, sets: list[str], repeats: int) -> None:
    train_models(site, rated, sets)
    os.environ.update(site.environment, DJANGO_SETTINGS_MODULE="adjury.settings")
    django.setup()
    url = site.serve()
    with httpx.Client(base_url=url, follow_redirects=True, timeout=60, trust_env=False) as http:
        http.get(site.sign_in_link)
        http.get("/admin/ad-checks/")
        print(f"{ad.name}, the median of {repeats} warm checks:")
        for pair in combinations_with_replacement(sets, 2):
            models = [TrainedModel.objects.named(name) for name in pair]
            here = timed(partial(in_process, ad, *models), repeats)
            served = timed(partial(through_server, http, ad, *models), repeats)
            print(f"{' + '.join(pair):22} in process {here}; served {served}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rated", type=lambda given: Path(given).resolve())
    parser.add_argument("ad", type=Path)
    parser.add_argument("--sets", nargs="+", default=["acoustic", "embedding"])
    parser.add_argument("--repeats", type=int, default=5)
    options = vars(parser.parse_args())
    with tempfile.TemporaryDirectory() as scratch:
        installation = Installation(Path(scratch))
        try:
            main(installation, **options)
        finally:
            installation.stop()
