"""`python -m strata compare A B`."""

import argparse
import sys
from collections.abc import Sequence

from strata import _core
from strata._comparing import compare
from strata._reports import draw


def main(arguments: Sequence[str]) -> int:
    """Returns 0 if the models agree, 1 if they do not or one is at fault, and 2 for a wrong use."""
    parser = argparse.ArgumentParser(
        prog="python -m strata compare",
        description="Runs two models in ONNX Runtime on the same inputs, and names the layer to blame.",
    )
    parser.add_argument("a", help="the reference model")
    parser.add_argument("b", help="the model to hold against it")
    parser.add_argument("--dim", action="append", default=[], help="NAME=N or NAME=LO..HI")
    parser.add_argument("--shape", action="append", default=[], help="INPUT=1,3,H,W")
    parser.add_argument(
        "--samples", action="extend", nargs="+", metavar="PATH", help="real inputs: .npz files, or folders"
    )
    parser.add_argument("--runs", type=int, default=3, help="how many random runs (default: 3)")
    parser.add_argument(
        "--tolerance", type=float, help="for each element (default: 0.001; with float16 0.03)"
    )
    parser.add_argument(
        "--top", type=int, default=15, metavar="N", help="how many layers to list (default: 15)"
    )
    parser.add_argument(
        "-o", "--output", metavar="PAGE.html", help="draws the first model, coloured by error"
    )
    parser.add_argument("--seed", type=int, default=0, help="decides the sizes and the inputs")
    options = parser.parse_args(arguments)
    if options.output and not options.output.lower().endswith(".html"):
        parser.error("the name of the page must end in .html")
    try:
        dims, shapes = _core._read_size_arguments(options.dim, options.shape)
        result = compare(
            options.a,
            options.b,
            dims=dims,
            shapes=shapes,
            samples=options.samples,
            runs=options.runs,
            tolerance=options.tolerance,
            seed=options.seed,
        )
        if options.output and result.graph:
            draw(result, options.output)
    except (ImportError, OSError, ValueError, RuntimeError) as error:
        print(f"strata: {_printable(error)}", file=sys.stderr)
        return 1 if isinstance(error, RuntimeError) else 2
    print(_printable(result))
    for line in result.ranking(max(options.top, 0)).split("\n") if result.layers else ():
        print(_printable(line))
    return 0 if result else 1


def _printable(message: object) -> str:
    """ONNX Runtime's messages hold names from the model as they are."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(message))
