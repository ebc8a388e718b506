"""Extraction by real workers and commands."""

import re
import subprocess

import pytest

from tests.support.installation import wait_for
from tests.support.planted import write_labels, write_planted_ads

FILES = 96
QUEUE = """
from modeling.queueing import queue_ttests
queue_ttests(LabelSet.objects.get(), "acoustic")
"""


@pytest.fixture
def worker_logs(production, tmp_path):
    logs = [tmp_path / f"worker-{number}.log" for number in range(2)]
    workers = []
    for log in logs:
        logging = {"CELERY_WORKER_LOGLEVEL": "info", "CELERY_WORKER_LOGFILE": log}
        command = production.command("worker", "--queue=slow")
        workers.append(subprocess.Popen(command, env=production.environment | logging))
        wait_for(lambda log=log: log.exists() and "ready" in log.read_text())
    yield logs
    for worker in workers:
        worker.kill()
        worker.wait()


def import_planted(site, count):
    planted = write_planted_ads(site.folder / "ads", count)
    site.run("import_ads", planted.folder)
    site.run("import_labels", write_labels(site.folder / "l.csv", planted.merits), "--name=hiss")


def test_two_workers_share_the_batches_and_each_file_is_extracted_once(production, worker_logs):
    import_planted(production, FILES)

    # Unlike Adjury's commands, the shell runs no jobs: it leaves them all to the workers.
    queued = production.call("shell", "-c", QUEUE)
    assert queued.returncode == 0, queued.stderr
    production.wait_for_jobs()

    batches = [re.findall(r"features of (\d+) files", log.read_text()) for log in worker_logs]
    shares = [sum(map(int, sizes)) for sizes in batches]
    assert min(shares) > 0
    stored = production.evaluate("StoredFeatures.objects.filter(set_name='acoustic').count()")
    assert sum(shares) == stored == FILES
    assert production.evaluate("Job.objects.count()") == 3  # with the import's
    assert len(production.evaluate("Job.objects.last().result['tests']")) == 2475


def test_without_the_encoder_the_job_that_needs_it_refuses_and_no_file_is_blamed(
    installation, tmp_path
):
    installation.environment |= {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "empty")}
    import_planted(installation, 4)

    refused = installation.call("ttest", "hiss", "--features=embedding")

    assert "Compare the good and bad ads of hiss v1: The embedding needs" in refused.stderr
    assert installation.evaluate("StoredFeatures.objects.filter(set_name='embedding').count()") == 0
