"""A model that a tool misreads still loads, and computes the same, once its sizes have become numbers."""

import numpy as np
import onnx
import onnxruntime as ort
import pytest

# Each makes p of x, which is float[1, 2, 5, 4].
MISREAD = {
    "last window in the padding": "p = MaxPool <kernel_shape = [2, 3], strides = [2, 2], pads = [1, 1, 1, 1], ceil_mode = 1> (x)",
    "last window past the input": "p = MaxPool <kernel_shape = [2, 1], strides = [2, 2], ceil_mode = 1> (x)",
    "average with its padding": """p = AveragePool <kernel_shape = [2, 3], strides = [2, 2], pads = [1, 1, 1, 1],
        ceil_mode = 1, count_include_pad = 1> (x)""",
    "dilated upper": 'p = MaxPool <kernel_shape = [2, 2], dilations = [2, 1], auto_pad = "SAME_UPPER"> (x)',
    "dilated lower": 'p = MaxPool <kernel_shape = [2, 2], dilations = [2, 2], strides = [2, 1], auto_pad = "SAME_LOWER"> (x)',
    "output padding": """k = Constant <value = float[2, 1, 2, 3] {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}> ()
        p = ConvTranspose <strides = [2, 2], output_padding = [1, 1], auto_pad = "SAME_UPPER"> (x, k)""",
    "widening slope": "k = Constant <value = float[3, 1, 1, 1] {1, 2, 3}> () p = PRelu (x, k)",
    "unequal ellipses": 'k = Constant <value = float[4] {1, 2, 3, 4}> () p = Einsum <equation = "...i,...i->...i"> (k, x)',
    "empty axes": "k = Constant <value = int64[0] {}> () p = Squeeze (x, k)",
    "backward slice": """k = Constant <value = int64[1] {-1}> () e = Constant <value = int64[1] {9223372036854775807}> ()
        p = Slice (x, k, e, k, k)""",
    "backward slice to the largest int32": """k = Constant <value = int64[1] {-1}> ()
        e = Constant <value = int64[1] {2147483647}> () p = Slice (x, k, e, k, k)""",
    "one-sided transform": """to = Constant <value = int64[3] {1, 40, 1}> () signal = Reshape (x, to)
        k = Constant <value = int64 {8}> () p = STFT (signal, k, "", k)""",
}


def model_of(inputs, nodes, opset=18):
    return onnx.parser.parse_model(
        f'<ir_version: 8, opset_import: ["": {opset}]> g ({inputs}) => (y) {{ {nodes} }}'
    )


def run(model, feeds, level=ort.GraphOptimizationLevel.ORT_DISABLE_ALL):
    options = ort.SessionOptions()
    options.graph_optimization_level, options.intra_op_num_threads, options.log_severity_level = level, 1, 4
    return ort.InferenceSession(model.SerializeToString(), options).run(None, feeds)[0]


def rewritten(strata, tmp_path, model, *command):
    onnx.save(model, tmp_path / "in.onnx")
    result = strata(*command, tmp_path / "in.onnx", "-o", tmp_path / "out.onnx")
    assert result.returncode == 0, result.stderr
    written = onnx.load(tmp_path / "out.onnx")
    onnx.checker.check_model(written, full_check=True)
    return written


def numbers(*shape, dtype=np.float32):
    return (np.random.default_rng(0).uniform(-9, 9, shape)).astype(dtype)


@pytest.mark.parametrize(
    "command", [["simplify"], ["simplify", "--skip", "no-ops"], ["convert", "--opset", 17]], ids=str
)
@pytest.mark.parametrize("name", MISREAD)
def test_sizes_after_a_misread_layer_may_become_numbers(strata, tmp_path, name, command):
    x = numbers(1, 2, 5, 4)
    if name == "unequal ellipses":  # onnx's inference crashes on it, and ONNX Runtime with it.
        p = x * np.float32([1, 2, 3, 4])
    else:
        p = run(model_of("float[1, 2, 5, 4] x", MISREAD[name] + " y = Identity (p)"), {"x": x})
    feeds = {"x": x, "w": numbers(p.size)}
    model = model_of(
        f"float[1, 2, 5, 4] x, float[{feeds['w'].size}] w",
        MISREAD[name] + " s = Shape (p) q = Reshape (w, s) both = Concat <axis = 0> (p, q) y = Mish (both)",
    )
    written = rewritten(strata, tmp_path, model, *command)
    both = np.concatenate([p, feeds["w"].reshape(p.shape)])
    wanted = both * np.tanh(np.logaddexp(0, both))
    np.testing.assert_allclose(run(written, feeds), wanted, rtol=1e-4, atol=1e-4)
    assert [dim.dim_value for dim in written.graph.output[0].type.tensor_type.shape.dim] == list(wanted.shape)


def test_a_pool_with_a_dynamic_axis_keeps_rounding_it_up(strata, tmp_path):
    model = model_of(
        "float[1, 1, h, 4] x", "y = MaxPool <kernel_shape = [2, 1], strides = [2, 2], ceil_mode = 1> (x)"
    )
    written = rewritten(strata, tmp_path, model, "simplify")
    assert written.graph.output[0].type.tensor_type.shape.dim[3].dim_value == 2
    for height in (4, 5):
        feeds = {"x": numbers(1, 1, height, 4)}
        np.testing.assert_array_equal(run(written, feeds), run(model, feeds))


def test_a_pool_that_all_count_alike_stays(strata, tmp_path):
    model = model_of(
        "float[1, 1, 5, 4] x", "y = MaxPool <kernel_shape = [2, 2], strides = [2, 2], ceil_mode = 1> (x)"
    )
    assert (
        rewritten(strata, tmp_path, model, "simplify").graph.node[0].attribute
        == model.graph.node[0].attribute
    )


def test_a_pad_between_transposes_has_amounts_for_all_axes(strata, tmp_path):
    model = model_of(
        "float[n, 2, h, 4] x",
        """k = Constant <value = float[2, 2, 1, 1] {1, 2, 3, 4}> () amounts = Constant <value = int64[4] {1, 2, 2, 1}> ()
        axes = Constant <value = int64[2] {2, 3}> () a = Conv (x, k) b = Pad (a, amounts, "", axes) y = Conv (b, k)""",
    )
    written = rewritten(strata, tmp_path, model, "convert", "--fuse", "--layout", "channels-last")
    feeds = {"x": numbers(1, 2, 5, 4)}
    optimized = run(written, feeds, ort.GraphOptimizationLevel.ORT_ENABLE_ALL)
    np.testing.assert_allclose(optimized, run(model, feeds), rtol=1e-5, atol=1e-4)


@pytest.mark.parametrize(("name", "dtype"), [("int8", np.int8), ("uint32", np.uint32), ("uint64", np.uint64)])
def test_a_new_where_has_a_kernel(strata, tmp_path, name, dtype):
    model = model_of(f"{name}[3, 3] x", "y = Trilu (x)")
    x = np.full((3, 3), np.iinfo(dtype).max, dtype)
    written = rewritten(strata, tmp_path, model, "convert", "--opset", 13)
    np.testing.assert_array_equal(run(written, {"x": x}), np.triu(x))


def test_an_attention_gets_the_width_of_its_value(strata, tmp_path):
    # onnx cannot tell the width through the sum of sizes.
    model = model_of(
        "float[b, s, 4] x, float[8, 8] w",
        """lead = Shape <end = 2> (x) last = Shape <start = 2> (x) twice = Add (last, last)
        to = Concat <axis = 0> (lead, twice) both = Concat <axis = 0> (x, x) v = Reshape (both, to)
        heads = Constant <value = int64[4] {0, 0, 2, 4}> () joined = Constant <value = int64[3] {0, 0, 8}> ()
        split = Reshape (v, heads) q = Transpose <perm = [0, 2, 1, 3]> (split) k = Transpose <perm = [0, 2, 3, 1]> (split)
        scores = MatMul (q, k) p = Softmax (scores) mixed = MatMul (p, q) back = Transpose <perm = [0, 2, 1, 3]> (mixed)
        merged = Reshape (back, joined) y = MatMul (merged, w)""",
    )
    written = rewritten(strata, tmp_path, model, "simplify", "--opset", 23, "--dim", "b=1..9,s=1..9")
    (attention,) = (node for node in written.graph.node if node.op_type == "Attention")
    (value,) = (each for each in written.graph.value_info if each.name == attention.input[2])
    assert value.type.tensor_type.shape.dim[2].dim_value == 8
    feeds = {"x": numbers(2, 3, 4) / 9, "w": numbers(8, 8)}
    np.testing.assert_allclose(run(written, feeds), run(model, feeds), rtol=1e-4, atol=1e-4)


@pytest.mark.parametrize(
    "resize",
    [
        'y = Resize (data, "", "", sizes)',
        """y = If (c) <then_branch = t () => (float[] a) { a = Resize (data, "", "", sizes) },
        else_branch = e () => (float[] b) { b = Neg (x) }>""",
    ],
    ids=["beside it", "in a branch"],
)
def test_a_resize_gets_the_number_of_its_sizes(strata, tmp_path, resize):
    # onnx cannot tell how long the slice is. It knows the rank of `data` once that is `x`.
    model = model_of(
        "float[1, 1, 2, 2] x, int64[n] given, bool c",
        """zero = Constant <value = int64[1] {0}> () four = Constant <value = int64[1] {4}> ()
        padded = Concat <axis = 0> (given, four, four, four, four) sizes = Slice (padded, zero, four)
        whole = Shape (x) rank = Shape (whole) to = Slice (whole, zero, rank) data = Reshape (x, to) """
        + resize,
    )
    written = rewritten(strata, tmp_path, model, "simplify")
    (info,) = (each for each in written.graph.value_info if each.name == "sizes")
    assert [dim.dim_value for dim in info.type.tensor_type.shape.dim] == [4]


@pytest.mark.parametrize("verb", ["convert", "simplify"])
def test_halves_are_rounded_before_a_norm_in_float(strata, tmp_path, verb):
    model = model_of(
        "float16[50, 4] a, float16[50, 4] b, float[4] g", "x = Add (a, b) y = LayerNormalization (x, g)", 13
    )
    a, b = numbers(2, 50, 4, dtype=np.float16)
    feeds = {"a": a + 100, "b": b, "g": numbers(4)}
    written = rewritten(strata, tmp_path, model, verb, "--opset", 17)
    for level in (ort.GraphOptimizationLevel.ORT_DISABLE_ALL, ort.GraphOptimizationLevel.ORT_ENABLE_ALL):
        np.testing.assert_allclose(run(written, feeds, level), run(model, feeds), atol=1e-3)
