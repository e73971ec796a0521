"""`python -m strata`: the command, also where its folder is not on the PATH, and its verb `compare`."""

import importlib.metadata
import os
import shutil
import sys

from strata import _compare_command


def _command() -> str | None:
    """The program that came with this package or, for a package that was not installed, the PATH's."""
    try:
        files = importlib.metadata.files("strata-onnx") or []
    except importlib.metadata.PackageNotFoundError:
        files = []
    return next((str(file.locate()) for file in files if file.name == "strata"), None) or shutil.which(
        "strata"
    )


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["compare"]:
        return _compare_command.main(arguments[1:])
    if not (command := _command()):
        print("strata: the package's command is missing; install the package again", file=sys.stderr)
        return 2
    os.execv(command, ["strata", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
