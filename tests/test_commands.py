"""The command line, run from a built wheel outside the checkout where it matters."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from llmeval_lite import cli
from llmeval_lite.paths import ROOT, lessons

FIRST = lessons()[1].name


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    return next(folder.glob("*py3-none-any.whl"))


@pytest.fixture
def site(wheel, tmp_path):
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    return tmp_path / "site"


def run(site, *args, python=(sys.executable,), **env):
    env = os.environ | {"PYTHONPATH": str(site)} | {k: str(v) for k, v in env.items()}
    command = [*python, "-m", "llmeval_lite", *args]
    return subprocess.run(command, cwd=site.parent, env=env, capture_output=True, text=True)


def test_an_upgrade_adds_lessons_names_changed_ones_and_overwrites_nothing(site):
    shipped, mine = site / "llmeval_lite/course/notebooks", site.parent / "my course"
    assert run(site, "start", mine, "--copy-only").returncode == 0
    assert len(list(mine.glob("*.ipynb"))) == len(list(mine.glob("solutions/*"))) == len(lessons())
    (mine / FIRST).write_text("my work")
    assert "changed" not in run(site, "start", mine, "--copy-only").stdout

    (shipped / FIRST).write_text("a new edition")
    for folder in (shipped, shipped / "solutions"):
        (folder / "10_more.ipynb").write_text("a new lesson")
    said = run(site, "start", mine, "--copy-only").stdout
    assert "Added 10_more.ipynb" in said and f"{FIRST} has changed" in said
    assert (mine / FIRST).read_text() == "my work"

    assert run(site, "reset", "1", mine).returncode == 0
    assert (mine / FIRST).read_text() == "a new edition"
    assert "changed" not in run(site, "start", mine, "--copy-only").stdout


def test_reset_keeps_every_earlier_copy(tmp_path, monkeypatch):
    cli.main(["start", str(tmp_path), "--copy-only"])
    monkeypatch.chdir(tmp_path)
    for work in ("first", "second"):
        Path(FIRST).write_text(work)
        cli.main(["reset", "confusion_matrix"])
    assert [path.read_text() for path in sorted(Path().glob("*mine*"))] == ["first", "second"]
    assert Path(FIRST).read_bytes() == lessons()[1].read_bytes()


def test_mistaken_commands_are_explained(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    for args, message in [
        (["reset", "77", str(tmp_path)], "00_start_here"),
        (["reset", "01", str(tmp_path)], "no course"),
        (["start", str(tmp_path / "index.html"), "--copy-only"], "index.html"),
        (["export", str(tmp_path)], "another folder"),
    ]:
        with pytest.raises(SystemExit, match=message):
            cli.main(args)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_unknown_options_go_to_jupyterlab(tmp_path, monkeypatch):
    launched = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", os.environ["PATH"])
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", launched.extend)
    cli.main(["start", "--port", "9000", "--no-browser", "here"])
    assert launched[-2:] == ["--port=9000", "--no-browser"]
    assert f"--ServerApp.root_dir={tmp_path.resolve() / 'here'}" in launched


def fails(result, name, mend):
    assert result.returncode == 1 and "Traceback" not in result.stderr, result.stderr
    assert f"FAIL  {name}" in result.stdout and mend in result.stdout, result.stdout


def test_check_passes_on_a_sound_install(site):
    result = run(site, "check")
    assert result.returncode == 0 and result.stdout.endswith("Ready.\n"), result.stdout


def test_check_finds_damaged_data_and_a_disabled_front_end(site):
    (site / "llmeval_lite/course/data/tickets.csv").write_text("oops")
    (config := site.parent / "config/labconfig").mkdir(parents=True)
    off = {"disabledExtensions": {"@jupyter-widgets/jupyterlab-manager": True}}
    (config / "page_config.json").write_text(json.dumps(off))
    result = run(site, "check", JUPYTER_CONFIG_PATH=config.parent)
    fails(result, "data and lessons", "tickets.csv")
    fails(result, "the widget front end", "labextension enable")


def test_check_finds_a_kernel_that_does_not_start(site):
    (spec := site.parent / "kernels/python3").mkdir(parents=True)
    gone = {"argv": [str(site / "gone/python")], "display_name": "old", "language": "python"}
    (spec / "kernel.json").write_text(json.dumps(gone))
    fails(run(site, "check", JUPYTER_PATH=site.parent), "the kernel", "ipykernel install")


def test_check_in_an_environment_with_no_dependencies(site):
    fails(run(site, "check", python=(sys.executable, "-S")), "package versions", "numpy is missing")


def test_check_with_no_front_end_and_a_kernel_that_lacks_the_course(site):
    """A second environment that borrows our packages, but not our share/ folder or the course."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", site.parent / "env"], check=True)
    packages = next((site.parent / "env").rglob("site-packages"))
    (packages / "borrowed.pth").write_text(str(Path(pytest.__file__).parents[1]))
    (spec := site.parent / "kernels/python3").mkdir(parents=True)
    python = shutil.which("python", path=site.parent / "env" / Path(sys.executable).parent.name)
    argv = [python, "-E", "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    (spec / "kernel.json").write_text(json.dumps({"argv": argv, "display_name": "other"}))
    result = run(site, "check", python=(python,), JUPYTER_PATH=site.parent)
    fails(result, "the kernel", "No module named 'llmeval_lite'")
    fails(result, "the widget front end", "jupyterlab_widgets")
