"""Times `strata simplify` beside other simplifiers, on models that have their weights. Prints a Markdown table."""

import contextlib
import io
import logging
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean

import onnx
import onnxruntime
import onnxscript.optimizer
import onnxsim
import onnxslim
from measuring import Bench, common_arguments, print_table


def with_runtime(model: Path, result: Path) -> None:
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(result)
    options.log_severity_level = 4
    onnxruntime.InferenceSession(model, options)


PEERS: dict[str, Callable[[Path, Path], None]] = {
    "onnxsim": lambda model, result: onnx.save(onnxsim.simplify(onnx.load(model))[0], result),
    "onnxslim": lambda model, result: onnx.save(onnxslim.slim(onnx.load(model)), result),
    "onnxscript": lambda model, result: onnx.save(onnxscript.optimizer.optimize(onnx.load(model)), result),
    "ONNX Runtime, basic": with_runtime,
}


def seconds_of(work: Callable[[], object]) -> float | None:
    """The best of up to three runs, as far as a second allows; None if the work fails."""
    times: list[float] = []
    while len(times) < 3 and sum(times) < 1:
        start = time.perf_counter()
        try:
            with contextlib.redirect_stdout(io.StringIO()):
                work()
        except Exception:  # Each peer has exceptions of its own.
            return None
        times.append(time.perf_counter() - start)
    return min(times)


def speedups(bench: Bench, model: Path, result: Path) -> dict[str, float]:
    def process(*command: str | Path) -> float | None:
        return seconds_of(lambda: subprocess.run(command, check=True, capture_output=True))

    def in_process(peer: str) -> float | None:
        return seconds_of(lambda: PEERS[peer](model, result))

    ours = process(bench.command, "simplify", model, "-o", result)
    if not ours:
        raise SystemExit(f"Strata fails on {model}")
    times = {f"{peer}, in process": seconds for peer in PEERS if (seconds := in_process(peer))}
    times["The fastest of those for each model"] = min(times.values())
    if seconds := process(sys.executable, "-m", "onnxsim", model, result):
        times["onnxsim, as a whole process"] = seconds
    return {peer: seconds / ours for peer, seconds in times.items()}


def main() -> None:
    parser = common_arguments(__doc__)
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    logging.disable()
    # In memory, as only Strata waits for the disk.
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        results = [
            speedups(Bench(args), model, Path(folder, "out.onnx"))
            for model in sorted(args.folder.glob("*.onnx"))
        ]
    rows = []
    for peer in dict.fromkeys(peer for result in results for peer in result):
        ratios = [result[peer] for result in results if peer in result]
        rows.append([peer, str(len(ratios)), f"{geometric_mean(ratios):.1f}x", f"{min(ratios):.1f}x"])
    print_table("Strata's whole process beside", ["Peer", "Models", "Speed-up", "Least speed-up"], rows)


if __name__ == "__main__":
    main()
