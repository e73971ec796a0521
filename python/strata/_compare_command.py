"""`python -m strata compare A B`."""

import argparse
import re
import sys
from collections.abc import Sequence

from strata._comparing import compare
from strata._parsing import Size


def _dims(argument: str) -> dict[str, Size]:
    dims: dict[str, Size] = {}
    for part in argument.split(","):
        if not (found := re.fullmatch(r"(.+)=(\d+)(\.\.(\d*))?", part.strip())):
            raise argparse.ArgumentTypeError(f"{part!r} must have the form NAME=N or NAME=LO..HI")
        name, low, is_range, high = found.groups()
        dims[name] = (int(low), int(high) if high else None) if is_range else int(low)
    return dims


def _shape(argument: str) -> tuple[str, list[str]]:
    name, _, entries = argument.rpartition("=")
    if not name:
        raise argparse.ArgumentTypeError(f"{argument!r} must have the form INPUT=1,3,H,W")
    return name, [entry.strip() for entry in entries.split(",") if entry.strip()]


def main(arguments: Sequence[str]) -> int:
    """Returns 0 if the models agree, 1 if they do not or one is at fault, and 2 for a wrong use."""
    parser = argparse.ArgumentParser(
        prog="python -m strata compare",
        description="Runs two models in ONNX Runtime on random inputs, and names the first tensor that differs.",
    )
    parser.add_argument("a", help="the reference model")
    parser.add_argument("b", help="the model to hold against it")
    parser.add_argument("--dim", type=_dims, action="append", default=[], help="NAME=N or NAME=LO..HI")
    parser.add_argument("--shape", type=_shape, action="append", default=[], help="INPUT=1,3,H,W")
    parser.add_argument("--runs", type=int, default=3, help="how many runs to compare (default: 3)")
    parser.add_argument("--tolerance", type=float, default=1e-3, help="relative to a norm (default: 0.001)")
    parser.add_argument("--seed", type=int, default=0, help="decides the sizes and the inputs")
    options = parser.parse_args(arguments)
    try:
        result = compare(
            options.a,
            options.b,
            dims={name: size for dims in options.dim for name, size in dims.items()},
            shapes=dict(options.shape),
            runs=options.runs,
            tolerance=options.tolerance,
            seed=options.seed,
        )
    except (ImportError, OSError, ValueError, RuntimeError) as error:
        print(f"strata: {_printable(error)}", file=sys.stderr)
        return 1 if isinstance(error, RuntimeError) else 2
    print(_printable(result))
    return 0 if result else 1


def _printable(message: object) -> str:
    """ONNX Runtime's messages hold names from the model as they are."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(message))
