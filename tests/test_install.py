import json
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    shutil.copytree(
        ROOT, folder, ignore=shutil.ignore_patterns(".git", ".venv", ".peers", ".*_cache")
    )
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], [*author, "commit", "--message=Everything"]):
        run("git", *command, cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.install
@pytest.mark.parametrize("package", [wheel, git_url])
def test_a_fresh_install_runs_the_demo_from_an_empty_folder(package, tmp_path, monkeypatch):
    venv.create(tmp_path / "venv", with_pip=True)
    run(tmp_path / "venv/bin/pip", "install", "--no-compile", package(tmp_path / "package"))
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path / "empty")
    monkeypatch.setenv("ADJURY_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.delenv("ADJURY_AUTO_FEATURES")
    adjury = tmp_path / "venv/bin/adjury"

    demo = json.loads(run(adjury, "demo", "--no-serve", "--json"))
    assert sorted(study["state"] for study in demo["studies"]) == ["finished", "open"]
    assert all("“deep” extra" in model["unavailable"]["embedding"] for model in demo["models"])
    assert demo["models"][0]["auc_low"] > 0.5
    network = subprocess.run([adjury, "train", "demo-log-lcr", "--model=cnn"], capture_output=True)
    assert "pip install '.[deep]'" in network.stderr.decode()
    assert "page.js" in run(adjury, "findstatic", "participants/page.js")
