"""A wheel carries the whole course, and the ways of installing it agree."""

import json
import os
import re
import shutil
import site
import subprocess
import sys
import tomllib
import venv
import zipfile
from importlib.metadata import version
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.servers import fetch, free_port, serve

ROOT = Path(__file__).resolve().parents[2]
LESSONS = sorted(path.name for path in (ROOT / "notebooks").glob("*.ipynb"))


def run(*command, **options):
    words = [str(word) for word in command]
    result = subprocess.run(words, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def applying(lines, **machine):
    wanted = map(Requirement, lines)
    return [each for each in wanted if not each.marker or each.marker.evaluate(machine)]


def pins(name, **machine):
    lines = re.findall(r"^\w\S+==.+$", (ROOT / name).read_text(encoding="utf-8"), re.MULTILINE)
    return {
        each.name: str(each.specifier).removeprefix("==") for each in applying(lines, **machine)
    }


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from the source archive, so that both are known to be complete."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    """The folder of commands in a new environment that has the wheel and no sight of the clone."""
    home = tmp_path_factory.mktemp("env")
    venv.create(home, symlinks=os.name == "posix")
    commands = home / ("bin" if os.name == "posix" else "Scripts")
    python = commands / "python"
    run(sys.executable, "-m", "pip", "--python", home, "install", "--no-deps", "--no-index", wheel)

    # Borrow the dependencies, but not the clone's nimlib or its template.
    packages = run(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))").strip()
    Path(packages, "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    theirs, ours = Path(sys.prefix, "share", "jupyter"), home / "share" / "jupyter"
    for folder in ("", "lab", "voila", "voila/templates"):
        for path in (theirs / folder).iterdir():
            if path.name != "nimlib" and not (ours / folder / path.name).exists():
                (ours / folder / path.name).symlink_to(path)

    where = run(python, "-c", "import nimlib; print(nimlib.__file__)", cwd=home)
    assert Path(where.strip()).is_relative_to(home)
    return commands


def test_the_wheel_carries_the_lessons_the_template_and_the_widgets_files(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = {re.sub(r"^nimlib-[^/]+\.data/data/", "", name) for name in archive.namelist()}
    assert "00_start_here.ipynb" in LESSONS
    assert {name for name in names if name.endswith(".ipynb")} == {
        f"nimlib/notebooks/{name}" for name in LESSONS
    }
    for source, target in [
        ("nimlib/launcher/template", "share/jupyter/voila/templates/nimlib"),
        ("nimlib", "nimlib"),
    ]:
        for path in (ROOT / source).rglob("*"):
            if path.suffix in (".py", ".js", ".css", ".j2", ".json"):
                assert f"{target}/{path.relative_to(ROOT / source).as_posix()}" in names


def test_present_works_from_the_wheel_in_any_folder(installed):
    port = free_port()
    with serve([installed / "nimlib", "present", "--port", port, "--no-browser"], port) as server:
        status, page = fetch(server.url)
        assert status == 200
        assert "widget-view" in page and "ExecutionError" not in page
        assert server.kernels()[0].cmdline()[0].startswith(str(installed))
        assets = re.findall(r'(?:src|href)="/(voila/templates/nimlib/[^"]+)', page)
        assert {fetch(server.url + asset)[0] for asset in assets} == {200}


def test_lab_works_from_the_wheel_and_keeps_a_students_work(installed, tmp_path):
    mine = tmp_path / "nim-course" / LESSONS[-1]
    mine.parent.mkdir()
    mine.write_text("my work")
    port = free_port()
    command = [installed / "nimlib", "lab", "--port", port, "--no-browser"]
    with serve(command, port, tmp_path) as server:
        token = server.wait_for_output(r"token=\w+")[0]
        listing = json.loads(fetch(f"{server.url}api/contents?{token}")[1])["content"]
        assert sorted(each["name"] for each in listing if each["type"] == "notebook") == LESSONS
        assert fetch(server.url + "api/contents")[0] == 403
    assert mine.read_text() == "my work"


def test_the_site_is_built_from_the_wheel(installed, tmp_path):
    for name in LESSONS[:2]:  # the whole course is built in the site's own tests
        shutil.copy(ROOT / "notebooks" / name, tmp_path)
    run(installed / "nimlib", "site", "out", cwd=tmp_path)
    page = (tmp_path / "out" / "01_how_to_play.html").read_text(encoding="utf-8")
    assert "Last one wins" in page.partition('"views":')[2]
    assert (tmp_path / "out" / "index.html").is_file()
    assert (tmp_path / "out" / "teacher-guide.html").is_file()


def test_what_is_pinned_is_what_is_tested():
    pinned = pins("requirements.txt") | pins("requirements-dev.txt")
    assert {name: version(name) for name in pinned} == pinned


@pytest.mark.parametrize(
    ("system", "processor", "nbconvert"),
    [("linux", "x86_64", "7.18"), ("darwin", "arm64", "7.18"), ("darwin", "x86_64", "7.17")],
)
def test_the_pins_are_within_the_stated_ranges_on_each_machine(system, processor, nbconvert):
    machine = {"sys_platform": system, "platform_machine": processor}
    pinned = pins("requirements.txt", **machine)
    assert pinned["nbconvert"].startswith(nbconvert)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for wanted in applying(project["dependencies"], **machine):
        assert pinned[wanted.name] in wanted.specifier


def test_binders_start_script_fills_an_empty_home_and_opens_at_the_start_page(installed, tmp_path):
    port = free_port()
    command = [
        *(ROOT / "binder" / "start", "python", "-m", "jupyterlab", "--no-browser", "--allow-root"),
        *("--ip=127.0.0.1", f"--port={port}", "--IdentityProvider.token="),
    ]
    env = {"HOME": str(tmp_path), "PATH": f"{installed}{os.pathsep}{os.defpath}"}
    with serve(command, port, env=env) as server:
        status, page = fetch(server.url)
        assert status == 200
        assert re.search(r'"treePath": "/?notebooks/00_start_here.ipynb"', page)
    assert sorted(path.name for path in (tmp_path / "notebooks").glob("*.ipynb")) == LESSONS
