"""What the benchmarks share: generated models, timing of whole processes, and Markdown tables."""

import argparse
import subprocess
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from generated import KINDS

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Cost:
    seconds: float
    mebibytes: float


class Bench:
    def __init__(self, args: argparse.Namespace) -> None:
        self.programs: Path = args.bin
        self.command: Path = (args.command or args.bin / "strata").resolve()

    def generated(self, kind: str, size: int) -> Path:
        path = self.programs.parent / "bench-models" / f"{kind}-{size}.onnx"
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            partial = path.with_suffix(".partial")
            partial.write_bytes(KINDS[kind](size).SerializeToString())
            partial.rename(path)
        return path

    def processes(self, *commands: Command) -> list[Cost]:
        """The best time and the peak memory of each command; they take turns for about two seconds."""
        runs: list[list[Cost]] = [[] for _ in commands]
        deadline = time.monotonic() + 2
        while len(runs[0]) < 3 or (len(runs[0]) < 30 and time.monotonic() < deadline):
            for costs, (program, *arguments) in zip(runs, commands, strict=True):
                line = [self.programs / "strata_bench_process", self.programs / program, *arguments]
                seconds, peak, status = subprocess.check_output(line).split()
                if int(status) != 0:
                    raise SystemExit(f"{program} {arguments} failed")
                costs.append(Cost(float(seconds), int(peak) / 2**20))
        return [Cost(min(c.seconds for c in costs), max(c.mebibytes for c in costs)) for costs in runs]

    def growth(self, arguments: Command, kind: str, size: int) -> str:
        """The factors by which time and memory grow for a model with ten times the nodes."""
        small, large = self.processes(
            *([self.command, *arguments, self.generated(kind, nodes)] for nodes in (size, 10 * size))
        )
        return f"{large.seconds / small.seconds:.1f}x, {large.mebibytes / small.mebibytes:.1f}x"

    def beside(self, work: str, ours: Command, peer_name: str, peer: Command) -> list[str]:
        """A row with Strata's cost, the peer's time, and the ratio of the times."""
        cost, peers = self.processes([self.command, *ours], peer)
        return [
            work,
            f"{cost.seconds:.2f} s, {cost.mebibytes:.0f} MiB",
            f"{peer_name}: {peers.seconds:.2f} s",
            f"{cost.seconds / peers.seconds:.2f}",
        ]


def common_arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--bin", type=Path, required=True, help="the folder of the built programs")
    parser.add_argument("--command", type=Path, help="the strata to time as a process, such as dist/strata")
    return parser


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n{title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
