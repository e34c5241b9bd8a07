"""What a run of the tests promises."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def python(*words, cwd):
    return subprocess.run([sys.executable, *words], cwd=cwd, capture_output=True, text=True)


@pytest.mark.parametrize(
    "skipping", ["def test_it(): pytest.skip()", "pytest.skip(allow_module_level=True)"]
)
def test_a_skip_on_any_worker_fails_the_run(tmp_path, skipping):
    shutil.copy(ROOT / "tests" / "conftest.py", tmp_path)
    (tmp_path / "test_good.py").write_text("def test_it(): pass")
    (tmp_path / "test_skipped.py").write_text(f"import pytest\n{skipping}")
    run = python(
        "-m", "pytest", "--disable-plugin-autoload", "-p", "xdist.plugin", "-n", "1", cwd=tmp_path
    )
    assert "1 passed, 1 skipped" in run.stdout
    assert "A skipped test fails the run: test_skipped.py" in run.stdout
    assert run.returncode == pytest.ExitCode.TESTS_FAILED


def test_the_quick_tests_import_no_browser():
    script = "import sys, pytest; sys.modules.update(playwright=None, selenium=None); "
    run = python("-c", script + "sys.exit(pytest.main(['--collect-only', '-q']))", cwd=ROOT)
    assert run.returncode == 0, run.stdout
    folders = {line.split("::")[0].rpartition("/")[0] for line in run.stdout.splitlines()}
    assert {"tests", "notebooks"} <= folders
    assert not {"tests/browser", "tests/slow"} & folders
