"""`python -m strata`: the command, also where its folder is not on the PATH, and the verbs that run a model."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from strata import _calibrate_command, _compare_command


def _command() -> str | None:
    """The program that came with this package or, for a package that was not installed, the PATH's."""
    package = Path(__file__).parent
    # `pip install --target` puts it beside the package; a venv, --user and --prefix, beside `lib`.
    folders = [parent / "bin" for parent in (package.parent, *package.parents[3:4])]
    folders += [parent / "Scripts" for parent in package.parents[1:3] if sys.platform == "win32"]
    return shutil.which("strata", path=os.pathsep.join([*map(str, folders), *os.get_exec_path()]))


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["compare"]:
        return _compare_command.main(arguments[1:])
    if arguments[:1] == ["calibrate"]:
        return _calibrate_command.main(arguments[1:])
    if not (command := _command()):
        print("strata: the package's command is missing; install the package again", file=sys.stderr)
        return 2
    if arguments in (["-h"], ["--help"]):
        print(
            "`python -m strata compare A B` runs two models in ONNX Runtime, and `calibrate` measures one there.\n"
            "The rest is the command:\n",
            flush=True,
        )
    if sys.platform == "win32":  # There, `execv` returns to the caller before the command ends.
        return subprocess.call([command, *arguments])
    os.execv(command, ["strata", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
