"""Sets `convert --target litert` beside onnx2tf: the cost of each, and the transposes and run time of what they write.

The models must have their weights, and fixed sizes. Both give images their channels last.
"""

import math
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.interpreter import Interpreter
from measuring import Bench, common_arguments, print_table

ROUNDS = 10


def inner_transposes(file: Path) -> int:
    """Those that neither read an input nor give an output."""
    model = schema.ModelT.InitFromPackedBuf(file.read_bytes())
    graph = model.subgraphs[0]
    return sum(
        model.operatorCodes[each.opcodeIndex].builtinCode == schema.BuiltinOperator.TRANSPOSE
        and each.inputs[0] not in graph.inputs
        and each.outputs[0] not in graph.outputs
        for each in graph.operators
    )


def run_times(files: list[Path]) -> list[float]:
    """The best of each. They take turns, on one thread, for some rounds and at least a second."""
    interpreters = [Interpreter(str(file), num_threads=1) for file in files]
    for interpreter in interpreters:
        interpreter.allocate_tensors()
        for given in interpreter.get_input_details():
            numbers = np.random.default_rng(0).uniform(1, 2, given["shape"])
            interpreter.set_tensor(given["index"], numbers.astype(given["dtype"]))
    best = [math.inf] * len(files)
    rounds, deadline = 0, time.monotonic() + 1
    while (rounds := rounds + 1) <= ROUNDS or time.monotonic() < deadline:
        for i, interpreter in enumerate(interpreters):
            start = time.thread_time()
            interpreter.invoke()
            best[i] = min(best[i], time.thread_time() - start)
    return best


def row(bench: Bench, model: Path, folder: Path) -> list[str]:
    ours, theirs = folder / "ours.tflite", folder / "model_float32.tflite"
    (own,) = bench.processes([bench.command, "convert", model, "--io-layout", "channels-last", "-o", ours])
    # onnx2tf overwrites its input, and calls the tools beside it.
    shutil.copy(model, folder / "model.onnx")
    tools = Path(sys.executable).parent
    start = time.monotonic()
    done = subprocess.run(
        [tools / "onnx2tf", "-i", "model.onnx", "-o", "."],
        cwd=folder,
        env=os.environ | {"PATH": f"{tools}{os.pathsep}{os.environ['PATH']}", "ORT_DISABLE_TELEMETRY": "1"},
        capture_output=True,
        check=False,
    )
    seconds = time.monotonic() - start
    cells = [model.stem, f"{own.seconds * 1000:.0f} ms"]
    if done.returncode:
        return [*cells, "fails", "", str(inner_transposes(ours)), ""]
    cells += [f"{seconds:.1f} s", f"{seconds / own.seconds:.0f}x"]
    cells.append(f"{inner_transposes(ours)} ({inner_transposes(theirs)})")
    time_of_ours, time_of_theirs = run_times([ours, theirs])
    return [*cells, f"{time_of_ours / time_of_theirs:.2f}"]


def main() -> None:
    parser = common_arguments(__doc__)
    parser.add_argument("models", nargs="+", type=Path)
    args = parser.parse_args()
    bench = Bench(args)
    with tempfile.TemporaryDirectory() as name:
        print_table(
            "Beside onnx2tf",
            [
                "Model",
                "Strata",
                "onnx2tf",
                "As fast",
                "Transposes inside (onnx2tf's)",
                "Run time, as a share of its",
            ],
            (row(bench, model, Path(name)) for model in args.models),
        )


if __name__ == "__main__":
    main()
