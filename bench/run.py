"""Times Strata beside libonnx, a bare protobuf decode and ONNX Runtime's symbolic inference.

Prints Markdown tables. docs/performance.md explains the method.
"""

import argparse
import contextlib
import io
import logging
import math
import subprocess
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

import onnx
from chart import bar_chart
from measuring import Bench, common_arguments, print_table
from onnxruntime.tools.symbolic_shape_infer import SymbolicShapeInference

VERBS = {
    "check": ["check", "--allow", "node-order"],
    "dump --format json": ["dump", "--format", "json"],
    "dump --fold": ["dump", "--fold"],
}


@dataclass(frozen=True)
class LibraryTimes:
    nodes: int
    strata: float
    libonnx: float
    decode: float


class ParseBench(Bench):
    def __init__(self, args: argparse.Namespace) -> None:
        super().__init__(args)
        self.speedups: dict[str, float] = {}

    def library_times(self, model: Path) -> LibraryTimes:
        """The best of each contender, which take turns for three rounds."""
        best = dict.fromkeys(("strata", "libonnx", "decode"), math.inf)
        for contender in [*best] * 3:
            line = subprocess.check_output([self.programs / "strata_bench_library", contender, model])
            nodes, seconds = line.split()
            best[contender] = min(best[contender], float(seconds))
        return LibraryTimes(int(nodes), **best)

    def library(self, label: str, models: Sequence[Path]) -> list[str]:
        times = [self.library_times(model) for model in models]
        strata = geometric_mean(each.strata / each.nodes for each in times)
        libonnx = geometric_mean(each.libonnx / each.nodes for each in times)
        decode = geometric_mean(each.decode / each.nodes for each in times)
        symbolic = [
            seconds / each.strata
            for model, each in zip(models, times, strict=True)
            if (seconds := symbolic_seconds(model))
        ]
        self.speedups[f"library, {label}"] = libonnx / strata
        python = (
            f"{geometric_mean(symbolic):.0f}x ({len(symbolic)} of {len(models)})" if symbolic else "fails"
        )
        return [
            label,
            *(f"{each * 1e6:.2f}" for each in (strata, libonnx, decode)),
            f"{libonnx / strata:.1f}x",
            python,
        ]

    def whole_process(self, verb: str, model: Path) -> list[str]:
        ours, peer = self.processes([self.command, verb, model], ["strata_bench_libonnx", model])
        label = f"{verb} {model.stem}"
        self.speedups[f"process, {label}"] = peer.seconds / ours.seconds
        cells = [f"{cost.seconds * 1e3:.1f} ms, {cost.mebibytes:.0f} MiB" for cost in (ours, peer)]
        return [
            label,
            *cells,
            f"{peer.seconds / ours.seconds:.1f}x",
            f"{ours.mebibytes / peer.mebibytes:.2f}",
        ]

    def growth_row(self, kind: str, size: int) -> list[str]:
        return [f"{kind} {size} to {10 * size}", *(self.growth(verb, kind, size) for verb in VERBS.values())]


def symbolic_seconds(model: Path) -> float | None:
    """One run of ONNX Runtime's symbolic inference, or None if it gives up on the model."""
    logging.disable()
    start = time.process_time()
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            inference = SymbolicShapeInference(2**31 - 1, True, False, 0)
            inference._preprocess(onnx.load(model, load_external_data=False))
            while inference.run_:
                complete = inference._infer_impl()
    except Exception:
        return None
    return time.process_time() - start if complete else None


def print_whole_processes(bench: ParseBench, work: Iterable[tuple[str, Path]]) -> None:
    print_table(
        "Whole process",
        ["Work", "Strata", "libonnx", "Speed-up", "Share of its memory"],
        (bench.whole_process(verb, model) for verb, model in work),
    )


def main() -> None:
    parser = common_arguments(__doc__)
    parser.add_argument("models", nargs="*", type=Path, help="models, or folders to average over")
    parser.add_argument("--chart", type=Path, help="write the speed-ups to this SVG file")
    parser.add_argument("--only-dump", action="store_true", help="time nothing but `dump` of the models")
    args = parser.parse_args()
    bench = ParseBench(args)
    dumps = [("dump", path) for path in args.models if path.is_file()]
    if args.only_dump:
        return print_whole_processes(bench, dumps)

    groups = {p.stem + "/" * p.is_dir(): sorted(p.glob("*.onnx")) if p.is_dir() else [p] for p in args.models}
    groups["blocks-2000"] = [bench.generated("blocks", 2000)]
    print_table(
        "Library time, in microseconds a node",
        [
            "Models",
            "Strata",
            "libonnx",
            "Bare decode",
            "Speed-up over libonnx",
            "Over ONNX Runtime's symbolic inference",
        ],
        (bench.library(label, models) for label, models in groups.items()),
    )
    checks = [("check", bench.generated("blocks", 200_000)), ("check", bench.generated("weights", 1024))]
    print_whole_processes(bench, dumps + checks)
    print_table(
        "Ten times the nodes: growth in time, and in memory",
        ["Model", *VERBS],
        (bench.growth_row(kind, 20_000) for kind in ("blocks", "chain", "reversed", "fan")),
    )
    if args.chart:
        args.chart.write_text(bar_chart("Speed-up over libonnx (logarithmic scale)", bench.speedups))


if __name__ == "__main__":
    main()
