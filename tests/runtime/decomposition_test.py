"""What `convert` decomposes computes the same in ONNX Runtime.

A round trip would repeat a misreading, so each case runs at other opsets than its own.
A case is an opset, inputs, nodes in text syntax, and the opsets to write. Outputs are named y, y2, ...
"""

import re
import subprocess
from pathlib import Path

import numpy as np
import onnx
import onnxruntime as ort
import pytest

SIZES = [{"n": 1, "s": 4, "t": 3, "p": 2}, {"n": 3, "s": 7, "t": 6, "p": 5}]

X = "float[n, s, 6] x"
IMAGE = "float[n, 4, s, 6] x"
STATISTICS = "float[4] g, float[4] m, float[4] v"
HEADS = "float[n, 4, s, 8] q, float[n, 2, t, 8] k, float[n, 2, t, 6] v"
PAST = "float[n, 2, p, 8] pk, float[n, 2, p, 6] pv"
SAME = "float[n, 4, s, 8] q, float[n, 2, s, 8] k, float[n, 2, s, 6] v"


def ints(name, *entries):
    return f" {name} = Constant <value = int64[{len(entries)}] {{{', '.join(map(str, entries))}}}> () "


def floats(name, *entries):
    return f" {name} = Constant <value = float[{len(entries)}] {{{', '.join(map(str, entries))}}}> () "


def scalar(name, dtype, number):
    return f" {name} = Constant <value = {dtype} {{{number}}}> () "


STANDARD = [
    (20, X, 'y = Gelu (x) y2 = Gelu <approximate = "tanh"> (x)', [9, 19]),
    (18, X, "y = HardSwish (x) y2 = Mish (x) y3 = Celu <alpha = 2.0> (x)", [9, 13]),
    (24, X, "y = Swish <alpha = 1.5> (x) y2 = ThresholdedRelu <alpha = 0.2> (x)", [9]),
    (20, X, "z = Sub (x, x) d = Div (x, z) y = IsInf (d) y2 = IsInf <detect_positive = 0> (d)", [9]),
    (14, "int32[n, s] x", "y = Relu (x) y2 = Abs (x) y3 = Max (x, y2) y4 = LessOrEqual (x, y)", [9, 11]),
    (16, X, "r = Relu (x) y = LessOrEqual (r, x) y2 = GreaterOrEqual (x, r)", [11]),
    (15, X, scalar("e", "int64", 3) + "y = Pow (x, e) y2 = CastLike (e, x)", [9]),
    (13, f"{X}, float low", scalar("high", "float", 0.5) + "y = Clip (x, low, high)", [9]),
    (12, X, "y = Celu <alpha = -1.5> (x)", [11]),
    (14, "int8[n, s] x", "y = Relu (x) y2 = Max (x, y)", [11, 13]),
    (13, X, scalar("low", "float", 1) + scalar("high", "float", 0.5) + "y = Clip (x, low, high)", [10]),
    (18, f"{IMAGE}, float[2] g", "y = GroupNormalization <num_groups = 2> (x, g, g)", [17, 21]),
    (
        15,
        f"{IMAGE}, {STATISTICS}",
        "y, y2, y3 = BatchNormalization <training_mode = 1> (x, g, g, m, v)",
        [9, 13],
    ),
    (9, f"{IMAGE}, {STATISTICS}", "y, a, b, c, d = BatchNormalization (x, g, g, m, v)", [15]),
    (
        21,
        "int8[1, 4] x",
        """f = Constant <value = float[1, 1] {0.5}> () z = Constant <value = int8[1, 1] {3}> ()
        y = DequantizeLinear <block_size = 4> (x, f, z) y2 = QuantizeLinear <block_size = 4> (y, f, z)""",
        [10, 19],
    ),
    (
        11,
        "float[n] start, float[n, s] x",
        """y, y2 = Scan (start, x) <num_scan_inputs = 1, scan_input_axes = [-1], scan_output_axes = [-1],
        body = b (float[n] sum, float[n] next) => (float[n] more, float[n] each) { more = Add (sum, next) each = Neg (more) }>""",
        [9],
    ),
    (
        12,
        IMAGE,
        floats("none")
        + floats("f", 1, 1, 2.5, 0.75)
        + """y = Resize <coordinate_transformation_mode = "tf_half_pixel_for_nn", nearest_mode = "floor"> (x, none, f)
        y2 = Resize <coordinate_transformation_mode = "tf_half_pixel_for_nn"> (x, none, f)""",
        [13],
    ),
    (9, "float16[n, s] x", "y = Clip <min = -0.5, max = 0.25> (x)", [13]),
    (9, "double[n, s] x", "y = Pad <pads = [0, 1, 2, 0], value = 1.5> (x)", [13, 18]),
    (9, X, "y = Dropout <ratio = 0.3> (x)", [10, 13]),
    (13, X, "y, y2 = Dropout (x)", [12, 22]),
    (11, X, "y = Softmax (x) y2 = LogSoftmax <axis = 0> (x) y3 = Hardmax <axis = 2> (x)", [9, 13, 23]),
    (13, X, "y = Softmax (x) y2 = LogSoftmax <axis = 0> (x) y3 = Hardmax <axis = -2> (x)", [9, 12]),
    (18, X, ints("a", -1, 0) + "y = ReduceMean (x, a) y2 = ReduceL2 <keepdims = 0> (x, a)", [9, 13]),
    (18, X, "y = ReduceSum <noop_with_empty_axes = 1> (x) y2 = ReduceMax (x)", [11]),
    (11, X, "y = ReduceMin <axes = [1]> (x) y2 = Unsqueeze <axes = [-1, 0]> (x)", [9, 18]),
    (20, "bool[n, s] x", ints("a", 1) + "y = ReduceMax (x, a) y2 = ReduceMin (x, a)", [18]),
    (13, X, "r = Relu (x) y = ArgMin <axis = 1, select_last_index = 1> (r)", [11]),
    (15, X, "y = Shape <start = 1> (x) y2 = Shape <start = -3, end = -1> (x)", [9, 13]),
    (14, X, ints("to", -1, 3) + "y = Reshape <allowzero = 1> (x, to)", [13]),
    (14, "float[0, 6] x", ints("a", -1, 2, 3) + "b = Identity (a) y = Reshape <allowzero = 1> (x, b)", [13]),
    (18, X, "y, y2 = Split <axis = 1, num_outputs = 2> (x)", [11, 13]),
    (11, X, "y, y2 = Split <axis = 2> (x) y3, y4 = Split <axis = -1, split = [1, 5]> (x)", [9, 18]),
    (13, X, ints("a", 1) + ints("b", -1) + "y = Slice (x, a, b, b, a)", [9]),
    (19, X, ints("p", 1, 0, 2, 3) + ints("a", -1, 1) + 'y = Pad <mode = "edge"> (x, p, "", a)', [9, 13]),
    (19, X, ints("p", 0, 0, 2, 0, 0, 3) + 'y = Pad <mode = "wrap"> (x, p)', [13]),
    (18, X, ints("to", 5, 3) + "y = CenterCropPad <axes = [1, 2]> (x, to)", [13]),
    (14, X, scalar("k", "int64", -1) + "y = Trilu (x) y2 = Trilu <upper = 0> (x, k)", [13]),
    (13, "float[n, 8, s, t] x", 'y = DepthToSpace <blocksize = 2, mode = "CRD"> (x)', [9]),
    (13, "float[s, 6] a, float[4, 6] b", "y = Gemm <transB = 1, alpha = 2.0> (a, b)", [9]),
    (17, f"{X}, float[6] g, float[6] b", "y, y2, y3 = LayerNormalization (x, g, b)", [9, 16]),
    (23, f"{X}, float[s, 6] g", "y = RMSNormalization <axis = 1, epsilon = 0.01> (x, g)", [13]),
    (21, f"{IMAGE}, float[4] g, float[4] b", "y = GroupNormalization <num_groups = 2> (x, g, b)", [13, 18]),
    (
        7,
        "float[n, 4, 6] x, float[4, 6] g",
        "v = Abs (g) y = BatchNormalization <spatial = 0> (x, g, g, g, v)",
        [15],
    ),
    (
        9,
        IMAGE,
        floats("f", 1, 1, 2, 1.5) + 'y = Upsample (x, f) y2 = Upsample <mode = "linear"> (x, f)',
        [10, 11, 19],
    ),
    (10, IMAGE, floats("f", 1, 1, 0.6, 1.7) + "y = Resize (x, f)", [11, 13]),
    (18, IMAGE, floats("f", 2, 0.5) + 'y = Resize <axes = [3, 2], mode = "linear"> (x, "", f)', [11, 13]),
    (18, IMAGE, ints("to", 9) + 'y = Resize <axes = [2]> (x, "", "", to)', [11, 13]),
    (
        13,
        IMAGE,
        floats("f", 1, 1, 2, 2)
        + 'y = Resize <coordinate_transformation_mode = "asymmetric", nearest_mode = "floor"> (x, "", f)',
        [9, 10],
    ),
    (19, IMAGE, "y = AveragePool <kernel_shape = [2, 2], dilations = [1, 1]> (x)", [9, 13]),
    (
        12,
        "float[n, 2, 7, 6] x",
        "y = MaxPool <kernel_shape = [2, 3], strides = [2, 2], ceil_mode = 1> (x)",
        [9],
    ),
    (20, "float[n, s, 6, 1] x", "y = DFT (x)", [17]),
    (17, "float[n, s, 6, 1] x", "y = DFT (x)", [20]),
    (
        21,
        "float[n, 2] x",
        floats("f", 0.02, 0.03) + "y = QuantizeLinear <output_dtype = 3> (x, f) y2 = DequantizeLinear (y, f)",
        [11, 13],
    ),
    (
        21,
        "float[2, 4] x",
        """f = Constant <value = float[2, 2] {0.02, 0.03, 0.01, 0.1}> ()
        z = Constant <value = uint16[2, 2] {300, 400, 1000, 50}> ()
        y = QuantizeLinear <block_size = 2> (x, f, z) y2 = DequantizeLinear <block_size = 2> (y, f, z)""",
        [13],
    ),
    (23, HEADS, "y = Attention (q, k, v) y2 = Attention <scale = 0.2, softcap = 1.5> (q, k, v)", [13, 18]),
    (23, f"{HEADS}, float[s, t] m", "y = Attention (q, k, v, m)", [13]),
    (23, f"{SAME}, {PAST}", 'y, y2, y3 = Attention <is_causal = 1> (q, k, v, "", pk, pv)', [13]),
    (
        23,
        "float[n, s, 16] q, float[n, t, 8] k",
        "y = Attention <q_num_heads = 4, kv_num_heads = 2> (q, k, k)",
        [13],
    ),
    (
        23,
        "float[n, 2, s, 8] x, float[n, s, 4] c, float[n, s, 4] d",
        "y = RotaryEmbedding (x, c, d) y2 = RotaryEmbedding <interleaved = 1> (x, c, d)",
        [13],
    ),
    (
        23,
        "float[n, s, 16] x, float[9, 2] c, float[9, 2] d, int64[n, s] i",
        "at = Abs (i) y = RotaryEmbedding <num_heads = 2, rotary_embedding_dim = 4> (x, c, d, at)",
        [13],
    ),
    (
        18,
        f"{X}, bool c",
        ints("a", 1)
        + """y = If <then_branch = t () => (float[n, 1, 6] r) { r = ReduceMean (x, a) },
                     else_branch = e () => (float[n, 1, 6] r) { h = Mish (x) r = ReduceMax (h, a) }> (c)""",
        [11, 13],
    ),
]

Q = scalar("f", "float", 0.02) + scalar("z", "uint8", 120) + "a = QuantizeLinear (x, f, z) "
RUNTIME = [
    (f"{X}, float[6] b", "y = rt.BiasGelu (x, b) y2 = rt.FastGelu (x, b) y3 = rt.QuickGelu (x)"),
    (f"{X}, float[n, t, 6] w", "y = rt.FusedMatMul <alpha = 0.5, transB = 1> (x, w)"),
    (f"{X}, float[s, 6, t] w", "y = rt.FusedMatMul <transBatchA = 1> (x, w)"),
    (
        "float[s, 6] a, float[6, 4] b",
        'y = rt.FusedGemm <activation = "LeakyRelu", activation_alpha = 0.3> (a, b)',
    ),
    (
        f"{IMAGE}, float[4, 4, 1, 1] w, float[4] b",
        """y = rt.FusedConv <activation = "Relu"> (x, w, b, x)
        y2 = rt.FusedConv <activation = "Clip", activation_params = [-0.5, 0.5]> (x, w)""",
    ),
    (
        f"{X}, float[6] g, float[6] b",
        """y, "", "", y2 = rt.SkipLayerNormalization (x, x, g, b, g)
        y3 = rt.SkipSimplifiedLayerNormalization (x, x, g)""",
    ),
    (
        "float[n, s, 8] q, float[n, t, 8] k, float[24] b",
        "y = rt.MultiHeadAttention <num_heads = 2> (q, k, k, b)",
    ),
    (X, Q + "y = rt.QLinearAdd (a, f, z, a, f, z, f, z) y2 = rt.QLinearSigmoid (a, f, z, f, z)"),
    (IMAGE, Q + "y = rt.QLinearAveragePool <kernel_shape = [2, 2], channels_last = 1> (a, f, z, f, z)"),
    (IMAGE, Q + "y = rt.NhwcMaxPool <kernel_shape = [2, 2]> (a)"),
    (
        "float[s, 6] x",
        Q
        + f"""b = Constant <value = int32[{2}] {{900, -2000}}> () {floats("g", 0.001, 0.002)}
        w = Constant <value = uint8[6, 2] {{1, 250, 3, 140, 5, 6, 200, 8, 9, 100, 11, 12}}> ()
        u = Constant <value = uint8[2] {{128, 100}}> () y = rt.QGemm <alpha = 2.0> (a, f, z, w, g, u, b)""",
    ),
    (
        "float[n, s, 6, 2] x, float[3, 2, 2, 2] v",
        Q + "w = QuantizeLinear (v, f, z) y = rt.QLinearConv <channels_last = 1> (a, f, z, w, f, z, f, z)",
    ),
]


def build(opset, inputs, nodes):
    outputs = ", ".join(sorted(set(re.findall(r"\by\d?\b", nodes))))
    header = f'<ir_version: 10, opset_import: ["": {opset}, "com.microsoft": 1]>'
    return onnx.parser.parse_model(
        f"{header} g ({inputs}) => ({outputs}) {{{nodes.replace('rt.', 'com.microsoft.')}}}"
    )


def feeds_for(model, sizes):
    random = np.random.default_rng(0)
    feeds = {}
    for value in model.graph.input:
        tensor = value.type.tensor_type
        dtype = onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type)
        numbers = np.asarray(
            random.uniform(-2, 2, [sizes.get(d.dim_param, d.dim_value) for d in tensor.shape.dim])
        )
        feeds[value.name] = np.asarray(
            numbers > 0 if dtype == np.bool_ else numbers * (1 if dtype.kind == "f" else 4), dtype
        )
    return feeds


def assert_same_results(original, path):
    written = onnx.load(path)
    onnx.checker.check_model(written, full_check=True)
    options = ort.SessionOptions()
    options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    before, after = (ort.InferenceSession(each.SerializeToString(), options) for each in (original, written))
    for sizes in SIZES:
        # Each gets its own, since a BatchNormalization in training changes its inputs.
        results = (session.run(None, feeds_for(original, sizes)) for session in (before, after))
        for wanted, got in zip(*results, strict=True):
            assert (got.dtype, got.shape) == (wanted.dtype, wanted.shape)
            one_step = 1 if wanted.dtype == np.uint8 else 0
            np.testing.assert_allclose(
                got.astype(float), wanted.astype(float), rtol=1e-3, atol=1e-4 + one_step
            )
    return written


@pytest.mark.parametrize(
    ("model", "opset"),
    [(build(*case), opset) for *case, opsets in STANDARD for opset in opsets],
    ids=lambda each: each if isinstance(each, int) else each.graph.node[-1].op_type,
)
def test_another_opset_computes_the_same(strata, tmp_path, model, opset):
    onnx.save(model, tmp_path / "in.onnx")
    result = strata("convert", tmp_path / "in.onnx", "--opset", opset, "-o", tmp_path / "out.onnx")
    assert result.returncode == 0, result.stderr
    written = assert_same_results(model, tmp_path / "out.onnx")
    assert written.opset_import[0].version == opset
    assert {node.domain for node in written.graph.node} == {""}


@pytest.mark.parametrize(
    "model", [build(18, *case) for case in RUNTIME], ids=lambda each: each.graph.node[-1].op_type
)
def test_fused_layers_have_standard_decompositions(tool, tmp_path, model):
    onnx.save(model, tmp_path / "in.onnx")
    subprocess.run(
        [Path(tool).with_name("strata_rebuild"), tmp_path / "in.onnx", tmp_path / "out.onnx"], check=True
    )
    written = assert_same_results(model, tmp_path / "out.onnx")
    assert {node.domain for node in written.graph.node} == {""}
