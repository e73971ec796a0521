"""Times models in ONNX Runtime before and after `simplify`. Each has its inputs beside it, in NAME.npz."""

import math
import subprocess
import time
from pathlib import Path

import numpy as np
import onnxruntime
from measuring import Bench, common_arguments, print_table

LEVELS = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_ALL, onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
SETTINGS: list[list[str]] = [[], ["--opset", "23"]]
SECONDS = 2


def shares_of_time(bench: Bench, model: Path) -> list[str]:
    """The best time of each result as a share of the original's. They take turns, on one thread."""
    results = [
        subprocess.run(
            [bench.command, "simplify", model, *flags, "-o", "-"], check=True, capture_output=True
        ).stdout
        for flags in SETTINGS
    ]
    feed = dict(np.load(model.with_suffix(".npz")))
    cells = [model.stem]
    for level in LEVELS:
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level, options.intra_op_num_threads, options.log_severity_level = (
            level,
            1,
            4,
        )
        sessions = [onnxruntime.InferenceSession(each, options) for each in (model, *results)]
        best = [math.inf] * len(sessions)
        deadline = time.monotonic() + SECONDS
        while time.monotonic() < deadline:
            for i, session in enumerate(sessions):
                start = time.perf_counter()
                session.run(None, feed)
                best[i] = min(best[i], time.perf_counter() - start)
        cells += [f"{seconds / best[0]:.2f}" for seconds in best[1:]]
    return cells


def main() -> None:
    parser = common_arguments(__doc__)
    parser.add_argument("models", nargs="+", type=Path)
    args = parser.parse_args()
    print_table(
        "Run time after simplify, as a share of that before",
        ["Model", "Optimizer on", "On, opset 23", "Optimizer off", "Off, opset 23"],
        (shares_of_time(Bench(args), model) for model in args.models),
    )


if __name__ == "__main__":
    main()
