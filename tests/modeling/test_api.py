import pytest

from adjury.jobs.foreground import jobs_in_foreground
from adjury.models import Job
from labels.models import LabelSet
from tests.support.planted import write_labels, write_planted_ads

pytestmark = pytest.mark.usefixtures("hiss_labels")


def post(client, work, labels="hiss", **body):
    url = f"/api/label-sets/{LabelSet.objects.named(labels).pk}/{work}/"
    return client.post(url, body, content_type="application/json")


def result_of(client, work, labels="hiss", **body):
    with jobs_in_foreground():
        reply = post(client, work, labels, **body)
    assert (reply.status_code, reply.json()["state"]) == (202, "waiting"), reply.text
    return client.get(reply["Location"]).json()["result"]


def test_a_program_trains_reads_and_tests_a_model(researcher, analyst, adjury, tmp_path):
    trained = result_of(researcher, "train", learner="logistic", features="plain", name="mine")
    [listed] = analyst.get("/api/models/").json()["results"]
    assert (listed["name"], listed["auc"], listed["beats_chance"]) == ("mine", trained["auc"], True)
    assert analyst.get(listed["url"]).json()["findings"]["learner"] == "logistic"
    assert list(result_of(researcher, "evaluate", model="mine")) == ["why_not"]

    new = write_planted_ads(tmp_path / "new", 30, first=100)
    adjury("import_ads", new.folder)
    adjury("import_labels", write_labels(tmp_path / "new.csv", new.merits), "--name=new")
    evaluated = result_of(researcher, "evaluate", "new", model="mine")
    assert evaluated["auc_low"] > 0.5
    assert evaluated == adjury("evaluate", "mine", "new")


def test_a_program_runs_t_tests_and_makes_a_leaderboard(researcher, adjury):
    assert result_of(researcher, "ttests") == adjury("ttest", "hiss")
    middling = result_of(researcher, "ttests", between=["Middle", "bad"])
    assert middling["tests"][0]["n_good"] == 16
    ranked = result_of(researcher, "leaderboard", learners=["ridge"], features=["plain"])
    assert [(each["learner"], each["features"]) for each in ranked["entries"]] == [
        ("ridge", "plain")
    ]


def test_mistakes_are_a_400_and_queue_nothing(researcher, adjury, planted, tmp_path):
    adjury("import_labels", write_labels(tmp_path / "sim.csv", planted.merits), "--name=sim")
    LabelSet.objects.filter(name="sim").update(simulated=True)
    mistakes = [
        ("train", {"learner": "oracle"}, "no model “oracle”"),
        ("train", {"features": "spectrogram"}, "no feature set “spectrogram”"),
        ("train", {"also": ["nothing"]}, "no label set called “nothing”"),
        ("train", {"also": ["sim"]}, "Simulated labels cannot be mixed"),
        ("train", {"name": "x" * 201}, "up to 200 letters"),
        ("train", {"seed": -1}, "A seed is a whole number"),
        ("ttests", {"features": "auto"}, "no feature set “auto”"),
        ("ttests", {"between": ["good", "ugly"]}, "no class “ugly”"),
        ("ttests", {"between": ["good"]}, "two different classes"),
        ("leaderboard", {"learners": ["oracle"]}, "no model “oracle”"),
        ("leaderboard", {"features": "plain"}, "Expected a list"),
        ("leaderboard", {"seed": 2**32}, "A seed is a whole number"),
        ("evaluate", {"model": "nothing"}, "no model called “nothing”"),
        ("evaluate", {}, "required"),
    ]
    for work, body, cause in mistakes:
        reply = post(researcher, work, **body)
        assert reply.status_code == 400
        assert cause in reply.text
    assert researcher.post("/api/label-sets/999/train/").status_code == 404
    assert not Job.objects.unfinished().exists()


def test_analysts_start_nothing_and_strangers_read_nothing(analyst, client):
    for work in ("train", "ttests", "leaderboard", "evaluate"):
        assert post(analyst, work).status_code == 403
        assert post(client, work).status_code == 401
    assert client.get("/api/models/").status_code == 401
