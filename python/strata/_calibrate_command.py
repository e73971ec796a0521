"""`python -m strata calibrate MODEL --samples FOLDER -o ranges.json`."""

import argparse
import sys
from collections.abc import Sequence

from strata import _core
from strata._calibrating import calibrate
from strata._compare_command import _printable


def main(arguments: Sequence[str]) -> int:
    """Returns 0, or 1 if the model is at fault or does not run, or 2 for a wrong use."""
    parser = argparse.ArgumentParser(
        prog="python -m strata calibrate",
        description="Runs the simplified model in ONNX Runtime on real inputs, and writes the ranges of its values.",
    )
    add = parser.add_argument
    add("model", help="an ONNX file, binary or text")
    add(
        "--samples",
        action="extend",
        nargs="+",
        metavar="PATH",
        required=True,
        help=".npz files, or folders of them",
    )
    add("-o", "--output", required=True, help="the JSON file to write, for --ranges")
    add("--dim", action="append", default=[], help="NAME=N or NAME=LO..HI")
    add("--shape", action="append", default=[], help="INPUT=1,3,H,W")
    add("--skip", action="append", default=[], help="as for simplify")
    add("--freeze-defaults", action="store_true", help="as for simplify")
    add("--free-batch", action="store_true", help="as for simplify")
    add("--batch-name", default="batch", help="as for simplify")
    add(
        "--target",
        "--opset",
        metavar="ANY",
        help="changes nothing: the ranges hold for every target and opset",
    )
    options = parser.parse_args(arguments)
    try:
        dims, shapes = _core._read_size_arguments(options.dim, options.shape)
        ranges = calibrate(
            options.model,
            options.samples,
            options.output,
            dims=dims,
            shapes=shapes,
            skip=[name for names in options.skip for name in names.split(",")],
            freeze_defaults=options.freeze_defaults,
            free_batch=options.free_batch,
            batch_name=options.batch_name,
        )
    except (ImportError, OSError, ValueError, RuntimeError) as error:
        print(f"strata: {_printable(error)}", file=sys.stderr)
        return 1 if isinstance(error, RuntimeError) else 2
    print(f"measured {len(ranges['values'])} values on {ranges['samples']} samples")
    return 0
