"""Times `strata convert` beside a plain copy of its weights, and beside `check`. Prints a Markdown table."""

import argparse
import shutil
import tempfile
from pathlib import Path

import onnx
from generated import parse
from run import Bench, Command, print_table


def with_weights_file(folder: Path, mebibytes: int) -> Path:
    """A row of products with a matrix of 16 MiB each, which lie in `weights.bin`."""
    side, count = 2048, mebibytes // 16
    body = " ".join(f"x{i + 1} = MatMul (x{i}, w{i})" for i in range(count))
    model = parse(f"float[batch, {side}] x0", 2, body, f"x{count}")
    with (folder / "weights.bin").open("wb") as weights:
        for i in range(count):
            tensor = model.graph.initializer.add(
                name=f"w{i}", data_type=onnx.TensorProto.FLOAT, dims=[side, side]
            )
            tensor.data_location = onnx.TensorProto.EXTERNAL
            tensor.external_data.add(key="location", value="weights.bin")
            tensor.external_data.add(key="offset", value=str(weights.tell()))
            weights.write(bytes([i % 63]) * (4 * side * side))
    (folder / "model.onnx").write_bytes(model.SerializeToString())
    return folder / "model.onnx"


def compare(bench: Bench, work: str, ours: Command, peer_name: str, peer: Command) -> list[str]:
    cost, peers = bench.processes([bench.command, "convert", *ours], peer)
    return [
        work,
        f"{cost.seconds:.2f} s, {cost.mebibytes:.0f} MiB",
        f"{peer_name}: {peers.seconds:.2f} s",
        f"{cost.seconds / peers.seconds:.2f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, required=True, help="the folder of the built programs")
    parser.add_argument("--command", type=Path, help="the strata to time, such as dist/strata")
    args = parser.parse_args()
    bench = Bench(args.bin, (args.command or args.bin / "strata").resolve())
    weights, blocks = bench.generated("weights", 1024), bench.generated("blocks", 200_000)
    with tempfile.TemporaryDirectory(dir=weights.parent) as name:
        folder = Path(name)
        out: Command = ["-o", folder / "out.onnx"]

        def copy(file: Path) -> Command:
            return [
                shutil.which("dd") or "dd",
                f"if={file}",
                f"of={folder}/copy",
                "bs=4M",
                "conv=fsync",
                "status=none",
            ]

        moved: Command = [with_weights_file(folder, 3072), "--external-data", "moved.bin", *out]
        rows = [
            compare(bench, "1 GiB of inline weights", [weights, *out], "dd", copy(weights)),
            compare(
                bench, "3 GiB from one file of weights to another", moved, "dd", copy(folder / "weights.bin")
            ),
            compare(bench, "blocks-200000", [blocks, *out], "check", [bench.command, "check", blocks]),
        ]
    print_table("Converting", ["Work", "convert", "Peer", "Ratio of the times"], rows)


if __name__ == "__main__":
    main()
