"""Random graphs compute the same after `simplify`, and a second `simplify` changes nothing.

They run in the tests' ONNX Runtime with its optimizer off, and in PyPI's newest with its optimizer on.
The tests take a quick slice. For more: python tests/runtime/random_simplify_test.py --graphs 20000
"""

import re
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass

import awkward_moves
import moves
import newest_runtime
import numpy as np
import onnx
import pytest
import rewritable_moves
from random_graphs import RandomGraph, Refused, any_applies, load
from seeds import disagreements, main

MOVES = moves.MOVES + 2 * rewritable_moves.MOVES + 4 * awkward_moves.MOVES
# The numbers of each run. None is a NaN, since a saved model may rest on that.
PLAIN = (-1, 1, 3)
AWKWARD = (
    (0.0, -0.0, 0.0, 1, -1),
    (-2.5, -1.5, -0.5, 0.5, 1.5, 2.5, 41, 82),
    (2.0**30, -(2.0**30), 3 * 2.0**29),
    (2.0**100, -(2.0**100), 1, 0.0),
    (2.0**-100, -(2.0**-100), 2.0**-20, 0.0),
    (np.inf, 1, 2, 3, -1, -2),
    (-np.inf, 1, 2, 3, -1, -2),
)


@dataclass
class Run:
    sizes: dict
    numbers: tuple
    feed: dict
    wanted: dict

    def fault(self, got):
        """`got` is the outputs by name, or why there are none."""
        if isinstance(got, str):
            return got
        wrong = (name for name, array in got.items() if not is_same(self.wanted[name], array, self.numbers))
        return next((f"{name} differs" for name in wrong), None)

    def __str__(self):
        return f"at {self.sizes}, on {self.numbers}"


def simplify(tool, model, *options):
    command = [tool, "simplify", *options, "-", "-o", "-"]
    return subprocess.run(command, input=model, capture_output=True, check=False, timeout=300)


def is_same(wanted, got, numbers):
    """Inputs that cancel leave their rounding errors behind, however a sum is ordered."""
    if (wanted.dtype, wanted.shape) != (got.dtype, got.shape):
        return False
    largest = abs(wanted[np.isfinite(wanted)]).max(initial=1)
    residue = 1e-6 * max(numbers) if min(numbers) == -max(numbers) else 0
    return np.allclose(got, wanted, rtol=1e-3, atol=max(1e-5 * float(largest), residue, 1e-4))


def operators(model):
    return Counter(node.op_type for node in model.graph.node if node.op_type != "Constant")


def outcomes(model, feeds):
    """As `run_optimized` gives them, but with the optimizer off."""
    try:
        run = load(model)
    except Refused as error:
        return [str(error)] * len(feeds)
    found = []
    for feed in feeds:
        try:
            found.append(run(feed))
        except Refused as error:
            found.append(str(error))
    return found


def draw_runs(graph):
    """The graph's own sizes, others, and an empty axis. Those on which the original makes a NaN are left out."""
    others = [
        {name: graph.pick(size, graph.between(1, 9)) for name, size in graph.sizes.items()} for _ in "ab"
    ]
    trials = [(graph.sizes, numbers) for numbers in (PLAIN, *graph.random.sample(AWKWARD, 2))]
    trials += [(others[0], graph.pick(PLAIN, *AWKWARD)), (others[1] | {graph.pick(*graph.dims): 0}, PLAIN)]
    feeds = [graph.feeds(*trial) for trial in trials]
    model = onnx.parser.parse_model(graph.source())
    divisors = [node.input[-1] for node in model.graph.node if node.op_type in ("Div", "Reciprocal")]
    for (sizes, numbers), feed, inner in zip(trials, feeds, outcomes(model, feeds), strict=True):
        if isinstance(inner, str) or any_applies(graph.exclusions, feed | inner):
            continue
        # The sign of a computed zero depends on the order of a sum, and so then does that of the infinity.
        if not all(inner[name].all() for name in divisors if name in inner):
            continue
        # Where huge numbers overflow, it depends on rounding what becomes of them.
        is_sound = np.isfinite if 2**20 < max(numbers) < np.inf else lambda array: ~np.isnan(array)
        if all(is_sound(each).all() for each in inner.values() if isinstance(each, np.ndarray)):
            yield Run(sizes, numbers, feed, inner)


def faults(original, smaller, runs, tally):
    feeds = [run.feed for run in runs]
    for run, got in zip(runs, outcomes(smaller, feeds), strict=True):
        tally["runs"] += 1
        tally["runs on awkward numbers"] += run.numbers != PLAIN
        tally["runs with an empty input"] += any(array.size == 0 for array in run.feed.values())
        if fault := run.fault(got):
            yield f"{run}: {fault}"
    # Where the optimizer gets the original wrong, the result counts for nothing.
    before = newest_runtime.run_optimized(original, feeds)
    runs = [run for run, got in zip(runs, before, strict=True) if not run.fault(got)]
    for run, got in zip(runs, newest_runtime.run_optimized(smaller, [run.feed for run in runs]), strict=True):
        tally["optimized runs"] += 1
        if fault := run.fault(got):
            yield f"{run}, with the newest optimizer: {fault}"


def compare(tool, seed, tally):
    """Describes the first disagreement on this seed's graph, if there is one."""
    graph = RandomGraph(seed, MOVES, with_assumptions=False)
    results = [name for name in graph.tensors if name not in graph.inputs]
    outputs = [name for name in results if name == results[-1] or graph.chance(0.3)]
    # Half of the dims are numbers, as the patterns on weights need.
    fixed = {name: graph.sizes[name] for name in graph.dims if graph.chance(0.5)}
    graph.inputs = {name: [fixed.get(dim, dim) for dim in shape] for name, shape in graph.inputs.items()}
    source = graph.source(outputs)
    if not outputs or not (runs := list(draw_runs(graph))):
        return None

    # Attention has an operator from opset 23 on.
    options = ["--opset", "23"] if "Softmax" in source and graph.chance(0.6) else []
    case = f"simplify {' '.join(options)}\n{source}"
    first = simplify(tool, source.encode(), "--verbose", *options)
    if first.returncode != 0:
        return f"seed {seed}: exit {first.returncode}: {first.stderr.decode()}\n{case}"
    original, smaller = onnx.parser.parse_model(source), onnx.load_from_string(first.stdout)
    tally["graphs"] += 1
    tally["nodes before"] += operators(original).total()
    tally["nodes after"] += operators(smaller).total()
    if fault := next(faults(original, smaller, runs, tally), None):
        return f"seed {seed} {fault}\n{case}"
    # Legalizing comes last, so the layers that it adds have not been simplified.
    if not re.search(rb"legalize: (\d+) -> \1 ", first.stderr):
        return None
    tally["simplified twice"] += 1
    second = simplify(tool, first.stdout)
    if second.returncode != 0 or operators(onnx.load_from_string(second.stdout)) != operators(smaller):
        return f"seed {seed}: a second simplify changes it: {second.stderr.decode()}\n{case}"
    return None


def test_random_graphs_compute_the_same(tool):
    newest_runtime.interpreter()
    tally = Counter()
    assert not list(disagreements(compare, tool, range(300), tally))
    # Changing nothing is never wrong, so it must not pass.
    assert tally["graphs"] > 250
    assert tally["simplified twice"] > 0.8 * tally["graphs"]
    assert tally["nodes after"] < 0.7 * tally["nodes before"]
    assert tally["runs on awkward numbers"] > 500
    assert tally["runs with an empty input"] > 30
    assert tally["optimized runs"] > 0.8 * tally["runs"]


@pytest.mark.parametrize(
    ("original", "changed", "said"),
    [
        (
            "h = Abs (m) d = Div (h, k) y = Floor (d)",
            "h = Abs (m) r = Reciprocal (k) d = Mul (h, r) y = Floor (d)",
            "(41,): y differs",
        ),
        # The optimizer makes the same change where it sees a product.
        (
            "p = MatMul (m, w) h = Abs (p) d = Div (h, k) y = Floor (d)",
            "p = MatMul (m, w) d = Div (p, k) y = Floor (d)",
            "newest optimizer: y differs",
        ),
    ],
)
def test_a_change_of_rounding_is_noticed(original, changed, said):
    header = '<ir_version: 10, opset_import: ["" : 18]> g (float[1, 1] m) => (y) <float k = {41}, float[1, 1] w = {1}>'
    models = [onnx.parser.parse_model(f"{header} {{ {body} }}") for body in (original, changed)]
    run = Run({}, (41,), {"m": np.float32([[41]])}, {"y": np.float32([[1]])})
    assert next(faults(*models, [run], Counter())).endswith(said)


if __name__ == "__main__":
    newest_runtime.interpreter()
    sys.exit(main(compare, __doc__))
