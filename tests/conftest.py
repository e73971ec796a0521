"""Fixtures for the tests that run the strata command."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent

# ONNX Runtime reads this as it loads, also in the processes that tests start.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

IS_POSIX = os.environ.get("STRATA_PLATFORM") != "windows"
SKIPPED_UNDER_WINE = {
    "posix": "needs the signals, terminals, descriptors, links or permissions of POSIX",
    "graphviz": "needs a Graphviz for the command's own platform",
}


def pytest_configure(config):
    for marker, reason in SKIPPED_UNDER_WINE.items():
        config.addinivalue_line("markers", f"{marker}: {reason}")


def pytest_runtest_setup(item):
    for marker, reason in SKIPPED_UNDER_WINE.items():
        if not IS_POSIX and item.get_closest_marker(marker):
            pytest.skip(reason)


@pytest.fixture(scope="session")
def is_posix():
    return IS_POSIX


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
