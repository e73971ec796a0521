"""Random graphs compute the same after `simplify`, and a second `simplify` changes nothing.

The tests take a quick slice. For more: python tests/runtime/random_simplify_test.py --graphs 20000
"""

import subprocess
import sys
from collections import Counter

import moves
import numpy as np
import onnx
import rewritable_moves
from random_graphs import RandomGraph, Refused, any_applies, load
from seeds import disagreements, main

MOVES = moves.MOVES + 2 * rewritable_moves.MOVES
TRIALS = 3


def simplify(tool, model, *options):
    command = [tool, "simplify", *options, "-", "-o", "-"]
    return subprocess.run(command, input=model, capture_output=True, check=False, timeout=300)


def is_same(wanted, got):
    if (wanted.dtype, wanted.shape) != (got.dtype, got.shape):
        return False
    return np.allclose(got, wanted, rtol=1e-3, atol=1e-4 * max(abs(wanted).max(initial=0), 1))


def operators(model):
    return Counter(node.op_type for node in model.graph.node if node.op_type != "Constant")


def compare(tool, seed, tally):
    """Describes the first disagreement on this seed's graph, if there is one."""
    graph = RandomGraph(seed, MOVES)
    results = [name for name in graph.tensors if name not in graph.inputs]
    outputs = [name for name in results if name == results[-1] or graph.chance(0.3)]
    # Half of the dims are numbers, as the patterns on weights need.
    fixed = {name: graph.sizes[name] for name in graph.dims if graph.chance(0.5)}
    graph.inputs = {name: [fixed.get(dim, dim) for dim in shape] for name, shape in graph.inputs.items()}
    source = graph.source(outputs)
    try:
        run_original = load(graph.source())
    except Refused:
        return None

    runs = []
    for trial in range(TRIALS):
        sizes = {
            name: graph.pick(size, graph.between(0, 9)) if trial else size
            for name, size in graph.sizes.items()
        }
        feeds = {name: 2 * array - 1 for name, array in graph.feeds(sizes).items()}
        try:
            inner = run_original(feeds)
        except Refused:
            continue
        arrays = [array for array in (feeds | inner).values() if isinstance(array, np.ndarray)]
        if not any_applies(graph.exclusions, feeds | inner) and all(
            np.isfinite(each).all() for each in arrays
        ):
            runs.append((sizes, feeds, inner, any(array.size == 0 for array in arrays)))
    if not runs or not outputs:
        return None

    first = simplify(tool, source.encode())
    if first.returncode != 0:
        return f"seed {seed}: exit {first.returncode}: {first.stderr.decode()}\n{source}"
    smaller = onnx.load_from_string(first.stdout)
    tally["graphs"] += 1
    tally["nodes before"] += operators(onnx.parser.parse_model(source)).total()
    tally["nodes after"] += operators(smaller).total()
    second = simplify(tool, first.stdout)
    if second.returncode != 0 or operators(onnx.load_from_string(second.stdout)) != operators(smaller):
        return f"seed {seed}: a second simplify changes it: {second.stderr.decode()}\n{source}"
    for sizes, feeds, wanted, has_empty_tensor in runs:
        try:
            got = load(smaller)(feeds)
        except Refused as error:
            # docs/converting.md allows this.
            if has_empty_tensor:
                continue
            return f"seed {seed} at {sizes}: {error}\n{source}"
        tally["runs"] += 1
        for name in outputs:
            if not is_same(wanted[name], got[name]):
                return f"seed {seed} at {sizes}: {name} differs\n{source}"
    return None


def test_random_graphs_compute_the_same(tool):
    tally = Counter()
    assert not list(disagreements(compare, tool, range(300), tally))
    # Changing nothing is never wrong, so it must not pass.
    assert tally["graphs"] > 200
    assert tally["nodes after"] < 0.6 * tally["nodes before"]


if __name__ == "__main__":
    sys.exit(main(compare, __doc__))
