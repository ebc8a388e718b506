"""How much faster two Celery workers extract `acoustic` than one, each held to a core of its own.

    python -m benchmarks.workers ../shared/data/ads-audio [--files 320]

The files are the folder's MP3s over and over, each copy with a tag that gives it its own hash.
The time runs from queueing to the job's end, on the embedded database and broker. Each figure
is that of a second run, as workers load their libraries in the first. It needs Linux and two idle
cores.
"""

import argparse
import io
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path

import django
from django.core.management import call_command

# These must wait until the data folder is chosen and Django is set up.
lazy from adjury.celery import create_embedded_queues
lazy from adjury.models import Job
lazy from adjury.server import worker_command
lazy from labels.models import LabelSet
lazy from modeling.measuring import as_heard, queue_measuring
lazy from modeling.models import StoredFeatures

ID3_BYTES = 128


def import_copies(ads: Path, count: int, folder: Path) -> LabelSet:
    folder.mkdir()
    for number, original in zip(range(count), cycle(sorted(ads.glob("*.mp3")))):
        tag = f"TAGcopy {number}".encode().ljust(ID3_BYTES, b"\0")
        (folder / f"ad-{number}.mp3").write_bytes(original.read_bytes() + tag)
    call_command("import_ads", folder, stdout=io.StringIO())
    table = folder / "labels.csv"
    table.write_text("ad,value\n" + "".join(f"ad-{n},{n}\n" for n in range(count)))
    call_command("import_labels", table, name="copies", stdout=io.StringIO())
    return LabelSet.objects.get()


@contextmanager
def worker_on(core: int) -> Iterator[None]:
    command = ["taskset", "--cpu-list", str(core), *worker_command([Job.Queue.SLOW])]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as worker:
        try:
            yield
        finally:
            worker.terminate()


def seconds_to_extract(label_set: LabelSet) -> float:
    StoredFeatures.objects.all().delete()
    job = queue_measuring(label_set, ["acoustic"], as_heard([label_set]))
    while job.is_unfinished:
        time.sleep(0.5)
        job.refresh_from_db()
    if (
        StoredFeatures.objects.filter(set_name="acoustic", problem="").count()
        != label_set.labels.count()
    ):
        raise SystemExit(f"Some files have no features. {job.error}")
    return (job.finished_at - job.created_at).total_seconds()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("ads", type=Path)
    parser.add_argument("--files", type=int, default=320)
    options = parser.parse_args()
    cores = sorted(os.sched_getaffinity(0))[:2]
    if len(cores) < 2 or not any(options.ads.glob("*.mp3")):
        parser.error("it takes two cores and a folder of MP3 files")

    with tempfile.TemporaryDirectory() as folder, ExitStack() as workers:
        os.environ.update(ADJURY_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="adjury.settings")
        os.environ.update(DATABASE_URL="", CELERY_BROKER_URL="")
        django.setup()
        label_set = import_copies(options.ads, options.files, Path(folder, "copies"))
        create_embedded_queues(Job.Queue.values)
        times = []
        for count, core in enumerate(cores, 1):
            workers.enter_context(worker_on(core))
            seconds_to_extract(label_set)
            times.append(seconds := seconds_to_extract(label_set))
            rate = options.files / seconds
            print(f"{count} at work: {seconds:.1f} s, {rate:.1f} files a second", flush=True)
    print(f"Two workers are {times[0] / times[1]:.2f} times as fast as one.")


if __name__ == "__main__":
    main()
