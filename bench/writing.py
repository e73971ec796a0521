"""Times the verbs that write, on large generated models, beside a plain copy or `check`. Prints Markdown tables."""

import shutil
import tempfile
from pathlib import Path

from generated import with_weights_file
from measuring import Bench, Command, common_arguments, print_table


def main() -> None:
    bench = Bench(common_arguments(__doc__).parse_args())
    weights, blocks = bench.generated("weights", 1024), bench.generated("blocks", 200_000)
    with tempfile.TemporaryDirectory(dir=weights.parent) as name:
        folder = Path(name)
        out: Command = ["-o", folder / "out.onnx"]

        def beside_copy(work: str, ours: Command, file: Path) -> list[str]:
            copy = [shutil.which("dd") or "dd", f"if={file}", f"of={folder}/copy", "bs=4M", "conv=fsync"]
            return bench.beside(work, [*ours, *out], "dd", copy)

        def beside_check(work: str, ours: Command) -> list[str]:
            return bench.beside(
                f"{work} of blocks-200000", [*ours, blocks], "check", [bench.command, "check", blocks]
            )

        data = folder / "weights.bin"
        rows = [beside_copy("convert 1 GiB of inline weights", ["convert", weights], weights)]
        moved: Command = ["convert", with_weights_file(folder, 3072), "--external-data", "moved.bin"]
        rows.append(beside_copy("convert 3 GiB from one file of weights to another", moved, data))
        folded: Command = ["simplify", with_weights_file(folder, 2048)]
        rows.append(beside_copy("simplify BatchNorm into 2 GiB of weights", folded, data))
        rows.append(beside_check("convert", ["convert", *out]))
        rows.append(beside_check("simplify", ["simplify", *out]))
        rows.append(beside_check("info --fuse", ["info", "--fuse"]))
        print_table("Large models", ["Work", "Strata", "Peer", "Ratio of the times"], rows)

        growing: list[tuple[str, Command, str]] = [
            ("simplify", ["simplify", *out], "blocks"),
            ("simplify --free-batch", ["simplify", "--free-batch", *out], "convolutions"),
            ("info --fuse", ["info", "--fuse"], "blocks"),
            ("info --layout channels-last", ["info", "--layout", "channels-last"], "convolutions"),
            ("dump -o page.html", ["dump", "-o", folder / "page.html"], "blocks"),
        ]
        print_table(
            "From 20,000 nodes to 200,000",
            ["Work", "Model", "Growth in time, and in memory"],
            ([work, kind, bench.growth(arguments, kind, 20_000)] for work, arguments, kind in growing),
        )


if __name__ == "__main__":
    main()
