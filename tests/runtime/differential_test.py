"""Compares what Strata says of random graphs with what ONNX Runtime does at several sizes.

The tests take a quick slice. For more: python tests/runtime/differential_test.py --graphs 5000
"""

import json
import subprocess
import sys
from collections import Counter
from functools import cache

import numpy as np
import pytest
from moves import MOVES
from random_graphs import RandomGraph, Refused, any_applies, dtype_name, load
from seeds import disagreements, main

TRIALS = 6
LARGEST = {"a": 13, "b": 13, "c": 13, "n": 3000}


def dump(tool, source, dims):
    flags = [word for name, size in dims.items() for word in ("--dim", f"{name}={size}")]
    command = [tool, "dump", "--format", "json", *flags, "-"]
    done = subprocess.run(command, input=source, capture_output=True, text=True, check=False, timeout=300)
    return (
        json.loads(done.stdout)["graph"] if done.returncode == 0 else f"exit {done.returncode}: {done.stderr}"
    )


@cache
def compiled(formula):
    return compile(str(formula), "<formula>", "eval")


def evaluate(formula, sizes):
    """None where a symbol has no size."""
    try:
        return eval(compiled(formula), {"__builtins__": {}, "min": min, "max": max}, sizes)
    except NameError:
        return None
    except ZeroDivisionError:
        return False


def broken_requirements(claims, sizes):
    conditions = (requirement["condition"] for requirement in claims["requirements"])
    return [condition for condition in conditions if evaluate(condition, sizes) is False]


def wrong_claims(claims, sizes, results, tally):
    """Yields each claim that a successful run contradicts."""
    if isinstance(claims, str):
        yield f"refused with {claims}"
        return
    yield from (f"requires {condition}" for condition in broken_requirements(claims, sizes))
    known = dict(sizes)
    values = {value["name"]: value for value in claims["values"]}
    for name, array in results.items():
        if not isinstance(array, np.ndarray):
            continue
        dtype, shape = values[name]["dtype"], values[name]["shape"]
        tally["dims"] += array.ndim
        right = dtype in (None, dtype_name(array.dtype)) and (shape is None or len(shape) == array.ndim)
        for claim, actual in zip(shape or [], array.shape, strict=False):
            tally["dims as formulas"] += evaluate(claim, sizes) is not None
            # A made-up symbol stands for the size at which it is first seen.
            if isinstance(claim, str) and claim.isidentifier():
                known.setdefault(claim, actual)
            right = right and evaluate(claim, known) in (None, actual)
        if not right:
            yield f"{name} is {dtype_name(array.dtype)}{list(array.shape)}, not {dtype}{shape}"
        elif contents := values[name].get("contents"):
            claimed = [evaluate(each, known) if isinstance(each, str) else each for each in contents]
            tally["elements"] += len(claimed) - claimed.count(None)
            if any(
                each is not None and each != actual for each, actual in zip(claimed, array.flat, strict=True)
            ):
                yield f"{name} holds {array.tolist()}, not {contents}"


def compare(tool, seed, tally):
    """Describes the first disagreement on this seed's graph, if there is one."""
    graph = RandomGraph(seed, MOVES)
    source = graph.source()
    try:
        run = load(source)
    except Refused:
        return None
    least = graph.pick(0, 1, 1, 1)
    claims = dump(tool, source, {name: "0..9999" for name in graph.dims if least == 0})
    trials = [{name: graph.sizes[name] for name in graph.dims}]
    for _ in range(TRIALS - 1):
        trials.append(
            {name: graph.pick(size, graph.between(least, LARGEST[name])) for name, size in trials[0].items()}
        )
    fixed = graph.pick(*trials) if graph.chance(0.5) else None
    ran = False
    for sizes in trials:
        feeds = graph.feeds(sizes)
        try:
            results = run(feeds)
        except Refused:
            tally["failing sizes"] += 1
            tally["failing sizes caught"] += isinstance(claims, str) or bool(
                broken_requirements(claims, sizes)
            )
            continue
        if any_applies(graph.exclusions, feeds | results):
            tally["runs left out"] += 1
            continue
        tally["runs"] += 1
        tally["graphs"] += not ran
        ran = True
        wrong = list(wrong_claims(claims, sizes, results, tally))
        if sizes is fixed and not wrong:
            static = wrong_claims(dump(tool, source, sizes), sizes, results, Counter())
            wrong = [f"with --dim, {claim}" for claim in static]
        if wrong:
            return f"seed {seed} at {sizes}: {wrong[0]}\n{source}"
    return None


def test_no_claim_on_a_random_graph_is_wrong(tool):
    tally = Counter()
    assert not list(disagreements(compare, tool, range(200), tally))
    # Saying nothing is never wrong, so it must not pass.
    assert tally["graphs"] > 180
    assert tally["dims as formulas"] > 0.9 * tally["dims"]
    assert tally["failing sizes caught"] > 0.6 * tally["failing sizes"]


@pytest.mark.parametrize(
    ("change", "condition"),
    [
        ({"dtype": "int64"}, "a >= 1"),
        ({"shape": ["a"]}, "a >= 1"),
        ({"shape": ["a + 1", 2]}, "a >= 1"),
        ({"shape": ["u0", "u0"]}, "a >= 1"),
        ({"contents": [0, None, 0, 0, "a - 2", 0]}, "a >= 1"),
        ({}, "a % 2 == 0"),
    ],
)
def test_a_wrong_claim_is_noticed(change, condition):
    value = {"name": "y", "dtype": "float", "shape": ["a", 2]} | change
    claims = {"values": [value], "requirements": [{"condition": condition}]}
    assert len(list(wrong_claims(claims, {"a": 3}, {"y": np.zeros((3, 2), np.float32)}, Counter()))) == 1


if __name__ == "__main__":
    sys.exit(main(compare, __doc__))
