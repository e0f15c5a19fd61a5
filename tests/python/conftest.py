import os
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


@pytest.fixture
def examples():
    return EXAMPLES


@pytest.fixture
def command_line():
    """What the program prints."""

    def run(*words):
        program = os.environ.get("SADDLE_PROGRAM", "saddle")
        return subprocess.run([program, *map(str, words)], capture_output=True, text=True).stdout

    return run


@pytest.fixture
def python():
    """Runs a program in an interpreter of its own, which must end well, and gives its output."""

    def run(program):
        done = subprocess.run(
            [sys.executable, "-c", program], capture_output=True, text=True, timeout=300
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run
