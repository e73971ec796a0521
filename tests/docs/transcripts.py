"""Runs the `console` blocks of the docs."""

import os
import re
import subprocess
import sys
from pathlib import Path

SHOW_STATUS = "echo $?"


def check_transcript(block: str, tool: str, folder: Path) -> None:
    """Each command prints what is shown, where a line `...` skips any lines. It exits with 0, unless the next
    one shows its status."""
    programs = [Path(tool).absolute().parent, Path(sys.executable).parent, os.environ["PATH"]]
    environment = os.environ | {"PATH": os.pathsep.join(map(str, programs))}
    steps = [step.splitlines() for step in re.split(r"^\$ ", block, flags=re.M)[1:]]
    assert steps, "the block has no command"
    for (command, *shown), (following, *status) in zip(steps, [*steps[1:], [""]], strict=True):
        if command == SHOW_STATUS:
            continue
        assert {line.strip() for line in shown} != {"..."}, f"a lone ... matches any output of: {command}"
        done = subprocess.run(
            command,
            shell=True,
            cwd=folder,
            env=environment,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        pattern = "".join(
            r"(?:.*\n)*" if line.strip() == "..." else re.escape(line) + " *\n" for line in shown
        )
        assert re.fullmatch(pattern, done.stdout), f"$ {command}\n{done.stdout}"
        expected = int(status[0]) if following == SHOW_STATUS else 0
        assert done.returncode == expected, f"exit code {done.returncode} of: {command}"
