"""Fixtures for the tests that run the strata command."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent

# ONNX Runtime reads this as it loads, also in the processes that tests start.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


@pytest.fixture(scope="session")
def tool():
    return os.environ.get("STRATA", str(ROOT / "build/bin/strata"))


@pytest.fixture(scope="session")
def strata(tool):
    """Runs the command in the project's root, and returns the finished process."""

    def run(*arguments, **options):
        options = {"capture_output": True, "text": True, "cwd": ROOT, "timeout": 300} | options
        return subprocess.run([tool, *map(str, arguments)], check=False, **options)

    return run
