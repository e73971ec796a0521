"""Sets `quantize` beside ONNX Runtime's tools: the cost of each, and the size and run time of what they write.

Each folder has model.onnx, with real inputs in samples/*.npz to calibrate on, and in test/*.npz to be timed.
"""

import logging
import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from generated import with_sparse_weights_file
from measuring import Bench, Command, Cost, common_arguments, print_table

MODES = {
    "int8": ["--weights", "int8"],
    "int4": ["--weights", "int4"],
    "dynamic": ["--activations", "dynamic"],
    "static": ["--activations", "static"],
}
ROUNDS = 4


def feeds_in(folder: Path) -> Iterator[dict[str, Any]]:
    return (dict(np.load(file)) for file in sorted(folder.glob("*.npz")))


def run_peer(mode: str, home: Path, out: Path) -> None:
    """Its fastest settings that are right on a processor without VNNI."""
    from onnxruntime import quantization

    logging.disable(logging.WARNING)
    model = home / "model.onnx"
    if mode == "dynamic":
        quantization.quantize_dynamic(model, out, per_channel=True, reduce_range=True)
    elif mode == "static":

        class Samples(quantization.CalibrationDataReader):  # type: ignore[misc]
            feeds = feeds_in(home / "samples")

            def get_next(self) -> dict[str, Any] | None:
                return next(self.feeds, None)

        # In an earlier opset it has no scale for each channel.
        import onnx

        raised = onnx.load(model)
        if raised.opset_import[0].version < 13:
            raised = onnx.version_converter.convert_version(raised, 13)
        unsigned = quantization.QuantType.QUInt8
        quantization.quantize_static(
            raised, out, Samples(), per_channel=True, reduce_range=True, activation_type=unsigned
        )
    else:
        from onnxruntime.quantization.matmul_nbits_quantizer import (
            DefaultWeightOnlyQuantConfig,
            MatMulNBitsQuantizer,
        )

        config = DefaultWeightOnlyQuantConfig(block_size=32, bits=int(mode[-1]))
        quantizer = MatMulNBitsQuantizer(str(model), algo_config=config)
        quantizer.process()
        quantizer.model.save_model_to_file(str(out))


def cost_of(bench: Bench, command: Command) -> Cost:
    output = subprocess.check_output([bench.programs / "strata_bench_process", *command])
    seconds, peak, status = output.split()
    if int(status) != 0:
        raise SystemExit(f"{command} failed")
    return Cost(float(seconds), int(peak) / 2**20)


def run_times(models: list[Path], feed: dict[str, Any]) -> list[float]:
    """The best of each. They take turns, on one thread, for some rounds and at least a second."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    sessions = [onnxruntime.InferenceSession(model, options) for model in models]
    best = [math.inf] * len(sessions)
    rounds, deadline = 0, time.monotonic() + 1
    while (rounds := rounds + 1) <= ROUNDS or time.monotonic() < deadline:
        for i, session in enumerate(sessions):
            start = time.thread_time()
            session.run([session.get_outputs()[0].name], feed)
            best[i] = min(best[i], time.thread_time() - start)
    return best


def row(bench: Bench, home: Path, mode: str, folder: Path) -> list[str]:
    model = home / "model.onnx"
    ours, theirs, ranges = folder / "ours.onnx", folder / "theirs.onnx", folder / "ranges.json"
    flags: Command = MODES[mode]
    costs = []
    if mode == "static":
        calibrate: Command = ["calibrate", model, "--samples", home / "samples", "-o", ranges]
        costs.append(cost_of(bench, [sys.executable, "-m", "strata", *calibrate]))
        flags = [*flags, "--ranges", ranges]
    target = "onnxruntime:" + ".".join(onnxruntime.__version__.split(".")[:2])
    costs.append(cost_of(bench, [bench.command, "quantize", model, *flags, "--target", target, "-o", ours]))
    own = Cost(sum(each.seconds for each in costs), max(each.mebibytes for each in costs))
    peer = cost_of(bench, [sys.executable, __file__, "--peer", mode, home, theirs])
    before, after, peers = run_times([model, ours, theirs], next(feeds_in(home / "test")))
    return [
        f"{home.name}, {mode}",
        f"{own.seconds:.2f} s, {own.mebibytes:.0f} MiB",
        f"{peer.seconds:.2f} s, {peer.mebibytes:.0f} MiB",
        f"{ours.stat().st_size / 1e6:.1f} ({theirs.stat().st_size / 1e6:.1f})",
        f"{after / before:.2f} ({peers / before:.2f})",
    ]


def generated_row(bench: Bench, gibibytes: int, mode: str, folder: Path) -> list[str]:
    flags: Command = [*MODES[mode], "--target", "onnxruntime", "-o", folder / "out.onnx"]
    cost = cost_of(
        bench, [bench.command, "quantize", with_sparse_weights_file(folder, gibibytes << 10), *flags]
    )
    return [f"{gibibytes} GiB, {mode}", f"{cost.seconds:.1f} s", f"{cost.mebibytes:.0f} MiB"]


def main() -> None:
    parser = common_arguments(__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--modes", type=lambda names: names.split(","), default=list(MODES))
    parser.add_argument(
        "--generated", type=int, metavar="GIB", help="also quantize a generated model of this size"
    )
    args = parser.parse_args()
    bench = Bench(args)
    os.environ["PYTHONPATH"] = os.pathsep.join(
        [str(args.bin.parent / "python"), os.environ.get("PYTHONPATH", "")]
    )
    with tempfile.TemporaryDirectory(dir=args.bin.parent) as name:
        print_table(
            "Beside ONNX Runtime's tools, whose results are in brackets",
            ["Work", "Strata", "Peer", "Megabytes", "Run time, as a share of the float model's"],
            (row(bench, home, mode, Path(name)) for home in args.folders for mode in args.modes),
        )
        if args.generated:
            modes = [mode for mode in args.modes if mode != "static"]
            rows = (generated_row(bench, args.generated, mode, Path(name)) for mode in modes)
            print_table("A generated model", ["Work", "Time", "Memory"], rows)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--peer"]:
        run_peer(sys.argv[2], Path(sys.argv[3]), Path(sys.argv[4]))
    else:
        main()
