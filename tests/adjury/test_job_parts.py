import pytest
from django.contrib.auth.models import Group

from adjury.errors import InputError
from adjury.jobs import enqueue
from adjury.jobs.foreground import jobs_in_foreground
from adjury.jobs.parts import parts_of, without_parts
from adjury.jobs.queueing import retry
from adjury.jobs.running import run
from adjury.models import Job

NAMES = ["part a", "part b", "part c", "part d"]


def share_out(attempt, names):
    attempt.split(f"{__name__}.make_group", [{"name": name} for name in names])


def make_group(attempt, name):
    if not Group.objects.get_or_create(name=name)[1]:
        raise InputError(f"There is already a {name}.")


def count_groups(attempt):
    attempt.result = {"groups": Group.objects.filter(name__in=NAMES).count()}


def queue_chain(names=NAMES):
    whole = enqueue(f"{__name__}.share_out", title="Make groups", names=names)
    return whole, enqueue(f"{__name__}.count_groups", title="Count", after=[whole])


def fresh(job):
    return Job.objects.get(pk=job.pk)


def test_a_split_job_shows_its_parts_progress_and_ends_after_the_last(db):
    whole, counting = queue_chain()
    run(whole.pk)
    first, *others = parts_of(whole)
    run(first.pk), run(whole.pk), run(counting.pk)

    assert (fresh(whole).state, fresh(whole).progress) == ("waiting", 0.25)
    assert set(without_parts(Job.objects.unfinished())) == {whole, counting}

    for job in [*others, whole, counting]:
        run(job.pk)
    assert fresh(counting).result == {"groups": 4}
    assert set(Job.objects.all()) == {whole, counting}


def test_a_job_with_nothing_to_share_out_is_done_at_once(db):
    whole, _ = queue_chain([])
    run(whole.pk)

    assert fresh(whole).state == "done"


def test_a_failed_part_stops_the_rest_gives_its_cause_and_is_retried_with_the_job(transactional_db):
    obstacle = Group.objects.create(name="part b")
    with pytest.raises(InputError, match="Make groups: There is already a part b"):  # noqa: SIM117
        with jobs_in_foreground():
            _, counting = queue_chain()
    assert not Group.objects.filter(name="part c").exists()

    obstacle.delete()
    with jobs_in_foreground():
        retry(counting)  # Part a would fail if it ran again.
    assert fresh(counting).result == {"groups": 4}


def test_a_command_finishes_the_parts_that_an_interrupted_one_left(transactional_db):
    whole = Job.objects.create(function=f"{__name__}.share_out", arguments={"names": NAMES})
    run(whole.pk)

    with jobs_in_foreground():
        counting = enqueue(f"{__name__}.count_groups", title="Count", after=[whole])
    assert fresh(counting).result == {"groups": 4}
