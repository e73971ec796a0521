"""These tests run on the package in a build folder, and on an installed one."""

import os
import shutil
import sysconfig
from pathlib import Path

import pytest

import strata


@pytest.fixture(scope="session")
def tool():
    """The command that was built or installed with the package."""
    package = Path(strata.__file__).parent
    folders = [package.parents[0] / "bin", package.parents[1] / "bin", sysconfig.get_path("scripts")]
    return os.environ.get("STRATA") or shutil.which("strata", path=os.pathsep.join(map(str, folders)))
