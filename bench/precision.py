"""Sets `--dtype float16` beside other converters: the cost of each, and the size and run time of what they write.

Each folder has model.onnx, with real inputs in test/*.npz to be timed.
"""

import importlib
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import onnx
from generated import with_sparse_weights_file
from measuring import Bench, Command, Cost, common_arguments, print_table
from quantize import cost_of, feeds_in, run_times

PEERS = {
    "ONNX Runtime": "onnxruntime.transformers.float16",
    "onnxconverter-common": "onnxconverter_common.float16",
}
HALF = "--dtype", "float16"


def run_peer(name: str, model: Path, out: Path) -> None:
    converter = importlib.import_module(PEERS[name])
    onnx.save(converter.convert_float_to_float16(onnx.load(model), keep_io_types=True), out)


def rows(bench: Bench, home: Path, folder: Path) -> Iterator[list[str]]:
    model, plain, half = home / "model.onnx", folder / "plain.onnx", folder / "half.onnx"
    feed = next(feeds_in(home / "test"))

    def row(name: str, cost: Cost, result: Path) -> list[str]:
        try:
            before, after = run_times([model, result], feed)
            run_time = f"{after / before:.2f}"
        except Exception:  # The runtime's errors have no base class of their own.
            run_time = "does not load or run"
        size = f"{result.stat().st_size / 1e6:.0f}"
        return [name, f"{cost.seconds:.2f} s", f"{cost.mebibytes:.0f} MiB", size, run_time]

    convert: Command = [bench.command, "convert", model]
    plain_cost, half_cost = bench.processes([*convert, "-o", plain], [*convert, *HALF, "-o", half])
    yield row("Plain `convert`", plain_cost, plain)
    yield row("`convert --dtype float16`", half_cost, half)
    for name in PEERS:
        out = folder / "peer.onnx"
        yield row(name, cost_of(bench, [sys.executable, __file__, "--peer", name, model, out]), out)


def main() -> None:
    parser = common_arguments(__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument(
        "--generated", type=int, metavar="GIB", help="also convert a generated model of this size"
    )
    args = parser.parse_args()
    bench = Bench(args)
    with tempfile.TemporaryDirectory(dir=args.bin.parent) as name:
        folder = Path(name)
        for home in args.folders:
            header = ["Work", "Time", "Memory", "Megabytes", "Run time, as a share of the float model's"]
            print_table(home.name, header, rows(bench, home, folder))
        if args.generated:
            model = with_sparse_weights_file(folder, args.generated << 10)
            cost = cost_of(bench, [bench.command, "convert", model, *HALF, "-o", folder / "large.onnx"])
            size = f"{(folder / 'large.onnx.data').stat().st_size / 2**30:.1f} GiB"
            row = [f"{args.generated} GiB", f"{cost.seconds:.1f} s", f"{cost.mebibytes:.0f} MiB", size]
            print_table("A generated model", ["Weights", "Time", "Memory", "Written"], [row])


if __name__ == "__main__":
    if sys.argv[1:2] == ["--peer"]:
        run_peer(sys.argv[2], Path(sys.argv[3]), Path(sys.argv[4]))
    else:
        main()
