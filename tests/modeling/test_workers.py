"""Extraction shared by real workers, over PostgreSQL and Redis."""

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


def test_two_workers_share_the_batches_and_each_file_is_extracted_once(
    production, worker_logs, tmp_path
):
    planted = write_planted_ads(tmp_path / "ads", FILES)
    production.run("import_ads", planted.folder)
    production.run("import_labels", write_labels(tmp_path / "l.csv", planted.merits), "--name=l")

    # Unlike Adjury's commands, the shell runs no jobs: it leaves them all to the workers.
    queued = production.call("shell", "-c", QUEUE)
    assert queued.returncode == 0, queued.stderr
    production.wait_for_jobs()

    batches = [re.findall(r"features of (\d+) files", log.read_text()) for log in worker_logs]
    shares = [sum(map(int, sizes)) for sizes in batches]
    assert min(shares) > 0
    assert sum(shares) == production.evaluate("StoredFeatures.objects.count()") == FILES
    assert production.evaluate("Job.objects.count()") == 2
    assert len(production.evaluate("Job.objects.last().result['tests']")) == 2475
