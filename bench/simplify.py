"""Times `simplify` beside other simplifiers, all in process, from file to file in memory.

Prints Markdown tables. docs/performance.md explains the method.
"""

import contextlib
import io
import logging
import math
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from statistics import geometric_mean

import onnx
import onnxruntime
from generated import with_random_weights
from measuring import Bench, common_arguments, print_table

Simplifier = Callable[[Path, Path], None]
RUNTIME = "ONNX Runtime, basic"
ROUNDS = 2
# As in library.cpp.
MOST_TURNS = 15
SECONDS = 0.2


def with_runtime(model: Path, result: Path) -> None:
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(result)
    options.log_severity_level = 4
    # The optimizer needs no pool of threads, whose spinning would count as its time.
    options.intra_op_num_threads = 1
    onnxruntime.InferenceSession(model, options)


def python_simplifiers() -> dict[str, Simplifier]:
    import onnxscript.optimizer
    import onnxsim
    import onnxslim

    return {
        "onnxsim": lambda model, result: onnx.save(onnxsim.simplify(onnx.load(model))[0], result),
        "onnxslim": lambda model, result: onnx.save(onnxslim.slim(onnx.load(model)), result),
        "onnxscript": lambda model, result: onnx.save(
            onnxscript.optimizer.optimize(onnx.load(model)), result
        ),
    }


def peer_seconds(simplify: Simplifier, model: Path, result: Path) -> float:
    """The CPU time of the best turn; infinite if the peer fails."""
    times: list[float] = []
    while len(times) < MOST_TURNS and sum(times) < SECONDS:
        result.unlink(missing_ok=True)
        start = time.process_time()
        try:
            with contextlib.redirect_stdout(io.StringIO()):
                simplify(model, result)
        except Exception:  # Each peer has exceptions of its own.
            return math.inf
        times.append(time.process_time() - start)
    return min(times)


def best_seconds(bench: Bench, peers: Mapping[str, Simplifier], original: Path) -> dict[str, float]:
    """Of Strata and of each peer, which take turns."""
    best = dict.fromkeys(["Strata", *peers], math.inf)
    # In memory, as only Strata waits for the disk.
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        model, result = Path(folder, "model.onnx"), Path(folder, "result.onnx")
        onnx.save(with_random_weights(original), model)
        for _ in range(ROUNDS):
            line = subprocess.check_output(
                [bench.programs / "strata_bench_library", "simplify", model, result]
            )
            best["Strata"] = min(best["Strata"], float(line.split()[1]))
            for peer, simplify in peers.items():
                best[peer] = min(best[peer], peer_seconds(simplify, model, result))
    return best


def summary(label: str, peers: list[str], times: Mapping[str, Mapping[str, float]]) -> list[str]:
    """Strata beside the fastest of the peers for each model."""
    ratios = {model: min(best[peer] for peer in peers) / best["Strata"] for model, best in times.items()}
    ratios = {model: ratio for model, ratio in ratios.items() if ratio < math.inf}
    if not ratios:
        return [label, "0", "", ""]
    least = min(ratios, key=ratios.__getitem__)
    return [
        label,
        str(len(ratios)),
        f"{geometric_mean(ratios.values()):.1f}x",
        f"{ratios[least]:.1f}x, {least}",
    ]


def main() -> None:
    parser = common_arguments(__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only-runtime", action="store_true", help="time no peer but ONNX Runtime")
    args = parser.parse_args()
    logging.disable()
    peers: dict[str, Simplifier] = {RUNTIME: with_runtime}
    if not args.only_runtime:
        peers |= python_simplifiers()
    models = sorted(args.folder.glob("*.onnx"))
    if not models:
        sys.exit(f"{args.folder} holds no model")
    times: dict[str, dict[str, float]] = {}

    def row(model: Path) -> list[str]:
        best = times[model.stem] = best_seconds(Bench(args), peers, model)
        return [model.stem, *(f"{each * 1e3:.1f}" if each < math.inf else "fails" for each in best.values())]

    print_table("Milliseconds of CPU time", ["Model", "Strata", *peers], map(row, models))
    rows = [summary(peer, [peer], times) for peer in peers]
    if len(peers) > 1:
        rows.append(summary("The fastest of those for each model", [*peers], times))
    print_table("Strata beside", ["Peer", "Models", "Speed-up", "Least speed-up"], rows)


if __name__ == "__main__":
    main()
