"""A model whose batch is freed gives for a batch what the original gives for its samples one by one.

The tests take a quick slice of random graphs. For more: python tests/runtime/free_batch_test.py TOOL COUNT
"""

import subprocess
import sys
from collections import Counter

import numpy as np
import onnx
import pytest
from moves import MOVES
from random_graphs import HEADER, RandomGraph, Refused, any_applies, load

BATCH = 3


def free(tool, source, *options):
    command = [tool, "simplify", "--free-batch", *options, "-", "-o", "-"]
    return subprocess.run(command, input=source.encode(), capture_output=True, check=False, timeout=300)


def assert_same_as_one_by_one(freed, samples, wanted):
    """Returns the axis of `y` that holds the batch."""
    is_freed = {name: array.shape[:1] == (1,) for name, array in samples[0].items()}
    feeds = {
        name: np.concatenate([sample[name] for sample in samples]) if is_freed[name] else array
        for name, array in samples[0].items()
    }
    got = load(onnx.load_from_string(freed))(feeds)["y"]
    axes = [axis for axis in range(got.ndim) if got.shape[axis] != wanted[0].shape[axis]]
    for expected in [np.concatenate(wanted, axes[0])] if axes else wanted:
        assert got.shape == expected.shape
        np.testing.assert_allclose(got, expected, rtol=1e-3, atol=1e-4)
    return axes[0] if axes else None


def model(inputs, body):
    constants, _, nodes = body.rpartition(";")
    return f"{HEADER.format(18)}g ({inputs}) => (y) {f'<{constants}>' if constants else ''} {{ {nodes} }}"


@pytest.mark.parametrize(
    ("inputs", "body", "axis"),
    [
        ("float[1, 2, 3] x", "int64[2] s = {1, 6}; y = Reshape (x, s)", 0),
        ("float[1, n, 4] x", "int64[3] s = {1, -1, 2}; r = Reshape (x, s) y = Softmax <axis = 1> (r)", 0),
        ("float[1, 1, 4] x", "r = Squeeze (x) y = Relu (r)", 0),
        # A class token, and a table of positions.
        ("float[1, 2, 2] x", "float[1, 1, 2] t = {1, 2}; y = Concat <axis = 1> (t, x)", 0),
        (
            "float[1, 3, 2] x",
            "int64[2] s = {3, 2}, float[3, 1] p = {1, 2, 3}; r = Reshape (x, s) y = Add (r, p)",
            0,
        ),
        ("float[1, 1, 2, 2] x", 'int64[4] s = {1, 1, 4, 3}; y = Resize (x, "", "", s)', 0),
        ("float[1, 1, 2] x", "int64[3] s = {1, 3, 2}; y = Expand (x, s)", 0),
        # Sizes stay those of one sample.
        ("float[1, n] x", "s = Size (x) f = Cast <to = 1> (s) y = Div (x, f)", 0),
        ("float[1, 2] x, float[2, 2] w", "y = MatMul (x, w)", 0),
        ("float[1, 2] x", "float[1, 2] c = {1, 2}; y = CastLike (c, x)", 0),
        # Heads share an axis with the batch, and a mask is broadcast over them.
        (
            "float[1, 3, 4] x, float[1, 1, 3] mask",
            "int64[3] s = {3, 2, 2}; r = Reshape (x, s) q = Transpose <perm = [1, 0, 2]> (r)"
            " k = Transpose <perm = [1, 2, 0]> (r) p = MatMul (q, k) y = Add (p, mask)",
            0,
        ),
        ("float[1, 3, 2] x", 'y = Einsum <equation = "...ij,...kj->...ik"> (x, x)', 0),
        ("float[1, 4] x", "int64[1, 2] i = {0, 3}; y = GatherND (x, i)", 0),
        (
            "float[1, 4] x",
            "int64[1] s = {4}; r = Reshape (x, s) i = ArgMax <axis = 1, keepdims = 0> (x) y = Gather (r, i)",
            0,
        ),
        (
            "float[1, 3, 1] x",
            "float[1, 1, 1] w = {0.5}; t = Transpose <perm = [1, 0, 2]> (x) all, y = RNN <hidden_size = 1> (t, w, w)",
            1,
        ),
    ],
)
def test_a_batch_gives_what_its_samples_give(tool, inputs, body, axis):
    source = model(inputs, body)
    done = free(tool, source)
    assert done.returncode == 0, done.stderr
    shapes = {
        value.name: [dim.dim_value or 5 for dim in value.type.tensor_type.shape.dim]
        for value in onnx.parser.parse_model(source).graph.input
    }

    def sample(seed):
        return {
            name: np.random.default_rng(seed if shape[0] == 1 else 0).normal(size=shape).astype(np.float32)
            for name, shape in shapes.items()
        }

    samples = [sample(seed) for seed in range(BATCH)]
    assert (
        assert_same_as_one_by_one(done.stdout, samples, [load(source)(each)["y"] for each in samples]) == axis
    )


@pytest.mark.parametrize(
    ("inputs", "body", "said"),
    [
        ("float[1, 3] x", "[soft] y = Softmax <axis = 0> (x)", "soft (Softmax): it works across the axis"),
        ("float[1, 3] x", "[all] y = ReduceSum <keepdims = 0> (x)", "all (ReduceSum)"),
        ("float[1, 3] x", "int64 i = {0}; [first] y = Gather (x, i)", "first (Gather): it chooses along"),
        ("float[1, 3] x", "[found] y = NonZero (x)", "found (NonZero): the shape of 'y'"),
        ("float[1, 3] x", "[range] y, s, z = DynamicQuantizeLinear (x)", "range (DynamicQuantizeLinear)"),
        (
            "float[1, 3] x",
            "[noise] n = RandomNormal <shape = [1, 3]> () y = Add (x, n)",
            "noise (RandomNormal)",
        ),
        ("float[1, 1, 4] x", "[pool] m, y = MaxPool <kernel_shape = [2]> (x)", "pool (MaxPool)"),
        ("float[1, 1, 4] x", 'float[3] s = {1.5, 1, 1}; [up] y = Resize (x, "", s)', "up (Resize)"),
        ("float[2, 3] x", "y = Relu (x)", "no input has size 1 on axis 0"),
    ],
)
def test_what_cannot_be_proven_is_named_and_not_written(tool, inputs, body, said):
    done = free(tool, model(inputs, body))
    assert (done.returncode, done.stdout) == (1, b"")
    assert said in done.stderr.decode()


def test_the_batch_takes_a_name_that_is_free(tool):
    source = model("float[1, batch] x", "y = Relu (x)")
    assert free(tool, source).returncode == 2
    freed = onnx.load_from_string(free(tool, source, "--batch-name", "N").stdout)
    assert [dim.dim_param for dim in freed.graph.output[0].type.tensor_type.shape.dim] == ["N", "batch"]


def try_random_graph(tool, seed):
    graph = RandomGraph(seed, MOVES, batch=[1])
    inputs = [f"float[{', '.join(map(str, shape))}] {name}" for name, shape in graph.inputs.items()]
    source = graph.model(inputs, [*graph.lines, f"y = Identity ({graph.tensors[-1]})"], ["y"])
    data = np.random.default_rng(seed)
    feeds = graph.feeds(graph.sizes)
    samples = [
        feeds | {name: data.integers(0, 3, feeds[name].shape).astype(np.float32) for name in ("x0", "x1")}
        for _ in range(BATCH)
    ]
    try:
        inner = load(graph.source())(feeds)
        wanted = [load(source)(sample)["y"] for sample in samples]
    except Refused:
        return "left out"
    # ONNX Runtime has ways of its own with empty tensors.
    if any_applies(graph.exclusions, feeds | inner) or any(
        np.size(array) == 0 for array in inner.values() if not isinstance(array, list)
    ):
        return "left out"
    done = free(tool, source)
    if done.returncode == 1 and b"cannot free" in done.stderr:
        return "refused"
    try:
        assert done.returncode == 0, done.stderr
        assert_same_as_one_by_one(done.stdout, samples, wanted)
    except (AssertionError, Refused) as error:
        return f"seed {seed}: {error}\n{source}"
    return "the same"


def test_no_random_graph_is_freed_wrongly(tool):
    tally = Counter(try_random_graph(tool, seed) for seed in range(100))
    assert tally.keys() == {"the same", "refused", "left out"}
    assert tally["the same"] > 30


if __name__ == "__main__":
    for verdict, count in Counter(
        try_random_graph(sys.argv[1], seed) for seed in range(int(sys.argv[2]))
    ).items():
        print(count, verdict)
