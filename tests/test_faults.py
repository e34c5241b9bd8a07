"""The checks bite: with any one of these faults in the engine, the engine's tests must fail."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
POSITION, FORMULAS = "engine/position.py", "engine/formulas.py"
SEARCH, VALUES = "engine/lookahead.py", "engine/values.py"
FAULTS = {
    "no misère endgame": (FORMULAS, "(1 if is_misere_endgame(position) else 0)", "0"),
    "endgame moves ignore misère": (
        FORMULAS,
        "others ^ 1 if others_are_single else others",
        "others",
    ),
    "1 + 1 always wins": (FORMULAS, "others_are_single and left == right == 1", "False"),
    "addition for ⊕ in a move": (FORMULAS, "others = total ^ size", "others = total + size"),
    "addition for ⊕ in nim_sum": (
        FORMULAS,
        'reduce(xor, whole_numbers(heaps, "pile"), 0)',
        "sum(heaps)",
    ),
    "one pile ignores misère": (FORMULAS, "== (1 if position.misere else 0)", "== 0"),
    "an allowance is not spent": (POSITION, "-= bool(left)", "-= 0"),
    "the wrong player pays": (POSITION, "splits[self.to_move] -=", "splits[0] -="),
    "a split at the edge is allowed": (
        POSITION,
        "0 < left < size - take",
        "0 < left <= size - take",
    ),
    "a split at the edge is offered": (
        POSITION,
        "range(1, size - take)",
        "range(1, size - take + 1)",
    ),
    "the misère winner": (
        POSITION,
        "self.to_move if self.misere else 1 - self.to_move",
        "1 - self.to_move",
    ),
    "search spends no allowance": (SEARCH, "mine - 1", "mine"),
    "search misses even splits": (SEARCH, "range(1, rest // 2 + 1)", "range(1, (rest + 1) // 2)"),
    "addition for ⊕ in values": (
        VALUES,
        "from operator import xor",
        "from operator import add as xor",
    ),
}


@pytest.mark.parametrize(("file", "right", "wrong"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_caught(tmp_path, file, right, wrong):
    for folder in ("nimlib", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    target = tmp_path / "nimlib" / file
    source = target.read_text(encoding="utf-8")
    assert right in source
    target.write_text(source.replace(right, wrong), encoding="utf-8")
    tests = ["tests/test_rules.py", "tests/test_strategy.py"]
    command = [sys.executable, "-m", "pytest", "-x", "-q", "-p", "no:nbval", *tests]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == pytest.ExitCode.TESTS_FAILED and "1 failed" in result.stdout
