"""`strata quantize`. Each result must be valid, and near its source in ONNX Runtime, with the optimizer off and on."""

import json
import os

import numpy as np
import onnx
import pytest
from newest_runtime import run_optimized
from onnx import TensorProto, numpy_helper
from small_models import build, draw_inputs, run

# The options of each mode, and the error that it may make, relative to an output's norm.
MODES = {
    "int8": ("--weights int8", 0.02),
    "int4": ("--weights int4", 0.15),
    "dynamic": ("--activations dynamic", 0.03),
    "static": ("--activations static", 0.06),
}
RUNTIME = "--target onnxruntime:1.26"
CODES = TensorProto.INT8, TensorProto.UINT8, TensorProto.INT4
X = "float[b, 64] x, "
LINEAR = X + "float[64, 48] w", "y = MatMul (x, w)"
TABLE = "int64[b, s] ids, float[200, 64] w"
every_mode = pytest.mark.parametrize("mode", MODES)


def graphs_in(graph):
    yield graph
    for attribute in (attribute for node in graph.node for attribute in node.attribute):
        if attribute.HasField("g"):
            yield from graphs_in(attribute.g)


def stored(model, *dtypes):
    """The tensors of these dtypes that are large enough to be weights."""
    tensors = (tensor for graph in graphs_in(model.graph) for tensor in graph.initializer)
    return [each for each in tensors if each.data_type in dtypes and np.prod(each.dims) >= 1000]


def operators(model):
    return [node.op_type for node in model.graph.node]


def with_weights(model, **arrays):
    """Each is an array, or a function of the array that was drawn."""
    for tensor in model.graph.initializer:
        if (new := arrays.get(tensor.name)) is not None:
            old = numpy_helper.to_array(tensor)
            array = np.asarray(new(old) if callable(new) else new, old.dtype)
            tensor.CopyFrom(numpy_helper.from_array(array, tensor.name))
    return model


def measured_ranges(model, feed):
    """The extremes of every float value, as a user's own tool might write them."""
    probe = onnx.shape_inference.infer_shapes(model)
    probe.graph.output.extend(probe.graph.value_info)
    names = [value.name for value in probe.graph.output]
    arrays = feed | dict(zip(names, run(probe.SerializeToString(), feed), strict=True))
    finite = {name: each[np.isfinite(each)] for name, each in arrays.items() if each.dtype.kind == "f"}
    values = {name: {"min": float(each.min()), "max": float(each.max())} for name, each in finite.items()}
    return {"format_version": 1, "values": values}


@pytest.fixture
def quantize(strata, tmp_path):
    """Gives the model that was written, having held it against its source; or with a `code`, the complaint."""

    def quantized(model, mode, options="", feeds=(), tolerance=None, code=0, **environment):
        source, result = tmp_path / "source.onnx", tmp_path / "result.onnx"
        onnx.save(onnx.shape_inference.infer_shapes(model), source)
        feeds = [draw_inputs(model) | each for each in feeds or [{}]]
        arguments = f"{MODES[mode][0]} {options}".split()
        if mode == "static" and "--ranges" not in options:
            (tmp_path / "ranges.json").write_text(json.dumps(measured_ranges(model, feeds[0])))
            arguments += ["--ranges", tmp_path / "ranges.json"]
        done = strata("quantize", source, "-o", result, "--explain", *arguments, env=os.environ | environment)
        assert done.returncode == code, done.stderr
        quantized.said = done.stdout + done.stderr
        if code:
            assert not result.exists()
            return done.stderr
        onnx.checker.check_model(result, full_check=True)
        written = onnx.load(result)
        for feed, optimized in zip(feeds, run_optimized(written, feeds), strict=True):
            assert not isinstance(optimized, str), optimized
            for outputs in (run(result, feed), optimized.values()):
                for got, wanted in zip(outputs, run(source, feed), strict=True):
                    assert (got.dtype, got.shape) == (wanted.dtype, wanted.shape)
                    exact = wanted.astype(np.float64)
                    assert np.linalg.norm(got - exact) <= (tolerance or MODES[mode][1]) * np.linalg.norm(
                        exact
                    )
        return written

    return quantized


@every_mode
@pytest.mark.parametrize("target", ["", RUNTIME])
@pytest.mark.parametrize(
    ("inputs", "body"),
    [
        (
            "float[b, s, 70] x, float[70, 33] w, float[33] w1",
            "p = MatMul (x, w) a = Add (p, w1) y = Relu (a)",
        ),
        ("float[64] x, float[64, 48] w", "y = MatMul (x, w)"),
        ("float[64, b] x, float[48, 64] w", "y = MatMul (w, x)"),
        ("float[b, 3, s, 65] x, float[3, 65, 20] w", "y = MatMul (x, w)"),
        (X + "float[48, 64] w, float[48] w1", "y = Gemm <transB = 1> (x, w, w1)"),
        (
            "float[64, b] x, float[64, 48] w, float[1, 48] w1",
            "y = Gemm <transA = 1, alpha = -0.5, beta = 9.0> (x, w, w1)",
        ),
        (X + "float[64, 48] w, float[48] w1", "y = Gemm <beta = 0.0> (x, w, w1)"),
        (X + "float[64, 48] w, float[b, 1] c", "y = Gemm <alpha = 2.0, beta = 3.0> (x, w, c)"),
        (X + "float[64, 48] w", "p = MatMul (x, w) t = Tanh (p) y = Gemm <transB = 1> (t, w) y1 = Neg (p)"),
        ("float[b, s, 64] x, float[4, 64, 12] w", 'y = Einsum <equation = "bsd,hdk->bshk"> (x, w)'),
        ("float[b, 66, 5, 5] x, float[18, 33, 3, 3] w, float[18] w1", "y = Conv <group = 2> (x, w, w1)"),
        ("float[b, 128, 5, 5] x, float[128, 1, 3, 3] w", "y = Conv <group = 128> (x, w)"),
        ("float[b, 64, 5] x, float[64, 6, 3] w, float[12] w1", "y = ConvTranspose <group = 2> (x, w, w1)"),
        (TABLE, "y = Gather (w, ids)"),
        ("int64 id, float[200, 70] w", "y = Gather (w, id)"),
    ],
)
def test_weights_become_codes(quantize, inputs, body, mode, target):
    # Tanh makes the most of each error before it.
    result = quantize(build(inputs, body, 17), mode, target, tolerance=0.4 if "Tanh" in body else None)
    assert stored(result, *CODES)
    assert not stored(result, TensorProto.FLOAT)


@pytest.mark.parametrize("mode", ["int8", "int4", "dynamic"])
@pytest.mark.parametrize("target", ["", RUNTIME])
class TestWeights:
    @pytest.mark.parametrize(
        "body",
        [
            "e = Gather (w, ids) t = Transpose (w) y = MatMul (e, t)",
            "y1 = Gemm <transB = 1> (x, w) y = Gather (w, ids)",
            "y = Gather (w, ids) y1 = MatMul (x, w1)",
        ],
    )
    @pytest.mark.parametrize("rows", [200, 3000])
    def test_a_tied_table_is_stored_once_in_8_bits(self, quantize, body, rows, mode, target):
        model = build(f"{X} int64[b, s] ids, float[{rows}, 64] w, float[64, {rows}] w1", body, 17)
        table = numpy_helper.to_array(model.graph.initializer[0])
        result = quantize(with_weights(model, w1=table.T), mode, target, tolerance=0.03)
        assert [len(each.raw_data) for each in stored(result, *CODES) if np.prod(each.dims) > 8 * rows] == [
            table.size
        ]

    def test_an_empty_input_runs(self, quantize, mode, target):
        model = build(TABLE + ", float[64, 48] w1", "e = Gather (w, ids) y = MatMul (e, w1)", 17)
        quantize(model, mode, target, [{"ids": np.zeros(shape, np.int64)} for shape in [(0, 3), (2, 0)]])

    def test_float16_stays_float16(self, quantize, mode, target):
        inputs = "int64[b, s] ids, float16[200, 64] w, float16[64, 48] w1"
        model = build(inputs, "e = Gather (w, ids) y = MatMul (e, w1)", 17)
        assert len(stored(quantize(with_weights(model, w1=lambda w: w / 500), mode, target), *CODES)) == 2

    def test_a_recurrent_layer_has_two_weights(self, quantize, mode, target):
        inputs = "float[s, b, 64] x, float[1, 128, 64] w, float[1, 128, 32] w1"
        model = build(inputs, "y = LSTM <hidden_size = 32> (x, w, w1)", 17)
        model = with_weights(model, w=lambda w: w / 16, w1=lambda w: w / 16)
        assert len(stored(quantize(model, mode, target), *CODES)) == 2


@every_mode
@pytest.mark.parametrize("target", ["", RUNTIME])
def test_subgraphs_share_the_codes_of_an_outer_weight(quantize, mode, target):
    body = """y = If (c) <then_branch = a () => (float[b, 48] p) { p = MatMul (x, w) },
                          else_branch = e () => (float[b, 48] q) { n = Neg (x) q = MatMul (n, w) }>"""
    feeds = [{"c": np.array(each)} for each in (True, False)]
    result = quantize(build("bool c, " + LINEAR[0], body, 17), mode, target, feeds)
    assert (len(stored(result, *CODES)), stored(result, TensorProto.FLOAT)) == (1, [])


@every_mode
@pytest.mark.parametrize("target", ["", RUNTIME])
@pytest.mark.parametrize(
    "factor", [0, 1e-20, 1e6, np.arange(48) % 2, np.geomspace(1e-30, 1, 48)], ids=range(5)
)
def test_weights_of_any_size_and_rows_of_zeros(quantize, factor, mode, target):
    model = build(LINEAR[0] + ", float[48] w1", "y = Gemm (x, w, w1)", 17)
    feed = {"x": draw_inputs(model)["x"] * np.float32([[0], [1]])}
    quantize(with_weights(model, w=lambda w: w * factor), mode, target, [feed])


@pytest.mark.parametrize(
    ("mode", "options", "wanted"),
    [
        ("int8", "", "DequantizeLinear MatMul"),
        ("int8", RUNTIME, "MatMulNBits"),
        ("int4", RUNTIME, "MatMulNBits"),
        ("int4", "--block 0 " + RUNTIME, "DequantizeLinear MatMul"),
        ("int4", "--block 7 " + RUNTIME, "DequantizeLinear MatMul"),
        ("int4", "--block 128 " + RUNTIME, "MatMulNBits"),
        ("int4", "--activations dynamic " + RUNTIME, "MatMulNBits"),
        ("dynamic", "", "MatMulInteger Cast Mul Mul"),
        ("dynamic", RUNTIME, "MatMulIntegerToFloat"),
        ("dynamic", "--opset 11", "MatMulInteger Cast Mul Mul"),
        ("int8", "--opset 13", "DequantizeLinear MatMul"),
        ("int8", "--opset 10", "DequantizeLinear MatMul"),
        ("int8", "--opset 9", "Mul MatMul"),
        ("int8", "--dtype float16", "MatMul Cast"),
        ("int4", "--fuse --layout channels-last --fold --lower", "DequantizeLinear MatMul"),
        ("static", "", "MatMul QuantizeLinear DequantizeLinear"),
        ("static", "--opset 11", "MatMul QuantizeLinear DequantizeLinear"),
    ],
)
def test_the_operators_are_those_of_the_target(quantize, mode, options, wanted):
    assert " ".join(operators(quantize(build(*LINEAR, 9), mode, options))).endswith(wanted)


@pytest.mark.parametrize("target", ["", RUNTIME])
def test_an_outlier_spoils_no_other_row(quantize, target):
    model = build(LINEAR[0], "p = MatMul (x, w) y = Slice (p, #[1], #[9])", 17)
    quantize(model, "dynamic", target, [{"x": draw_inputs(model)["x"] * np.float32([[1e6], [1]])}])


def test_an_outlier_does_not_spoil_its_row_before_a_tied_table(quantize):
    model = build(X + TABLE, "y = Gemm <transB = 1> (x, w) y1 = Gather (w, ids)", 17)
    model = with_weights(model, w=lambda w: w * (np.arange(64) > 0))
    x = draw_inputs(model)["x"] + 100 * (np.arange(64) == 0).astype(np.float32)
    quantize(model, "int4", RUNTIME, [{"x": x}, {"x": 0 * x}, {"x": x[:0]}], tolerance=0.02)


ANGLES = np.outer(np.arange(200), np.geomspace(1, 1e-3, 32))


@pytest.mark.parametrize(
    ("inputs", "body", "numbers", "reason"),
    [
        (TABLE + ", float[64] x", "m = Gather (w, ids) a = Add (x, m) y = Softmax (a)", None, "a mask"),
        (
            TABLE + ", float[64] x",
            "m = Gather (w, ids) n = Sub (#1, m) f = Mul (n, #-3e38) a = Add (x, f) y = Softmax (a)",
            np.tri(200, 64),
            "a mask",
        ),
        (TABLE, "m = Gather (w, ids) y = Cast <to = 7> (m)", np.arange(12800).reshape(200, 64), "digits"),
        (TABLE, "m = Gather (w, ids) y = Equal (m, #1)", np.tri(200, 64) * np.arange(64), "digits"),
        (TABLE, "m = Gather (w, ids) y = Cos (m)", np.hstack([ANGLES, ANGLES]), "digits"),
        (
            TABLE + ", float[64] x",
            "m = Gather (w, ids) r = Neg (x) y = Mul (m, r)",
            np.hstack([np.sin(ANGLES), np.cos(ANGLES)]),
            "rotations",
        ),
        ("float[b, 8] x, float[8, 128] w", "p = MatMul (x, w) y = Sin (p)", None, "digits"),
        (LINEAR[0], "p = MatMul (x, w) a = Abs (p) y = Log (a)", None, "logarithm"),
        (
            "float[b, 1, 99] x, float[32, 1, 64] w, float[36, 32] w_positive",
            "c = Conv (x, w) p = Mul (c, c) m = MatMul (p, w_positive) y = Log (m)",
            None,
            "logarithm",
        ),
        (LINEAR[0], "y = MatMul (x, w)", np.tri(64, 48), "only picks or sums"),
        ("float[b, 3] x, float[3, 400] w", "y = MatMul (x, w)", None, "too small"),
        (X + "float[20, 1, 64] w", "y = Add (x, w)", None, ""),
    ],
)
def test_a_constant_that_is_no_weight_stays(quantize, inputs, body, numbers, reason):
    result = quantize(with_weights(build(inputs, body, 19), w=numbers), "int4", tolerance=1e-5)
    assert not stored(result, *CODES)
    assert reason in quantize.said
    assert "hardly shrank" in quantize.said


@pytest.mark.parametrize(
    ("inputs", "body"),
    [
        (TABLE + ", float[64] w1", "e = Gather (w, ids) n = LayerNormalization (e, w1) y = Softmax (n)"),
        (TABLE + ", float[64] x", "m = Gather (w, ids) r = Neg (x) y = Mul (m, r)"),
        (TABLE, "e = Gather (w, ids) y = Cast <to = 10> (e)"),
        (LINEAR[0], "p = MatMul (x, w) s = Sigmoid (p) y = Log (s)"),
    ],
)
def test_a_weight_that_is_used_much_like_one_does_not(quantize, inputs, body):
    assert stored(quantize(with_weights(build(inputs, body, 19), w=lambda w: w / 8), "int8"), *CODES)
    assert "hardly shrank" not in quantize.said


@every_mode
def test_keep_leaves_a_layer(quantize, mode):
    model = build(LINEAR[0] + ", float[64, 40] w1", "[body] y = MatMul (x, w) [head] y1 = MatMul (x, w1)", 17)
    result = quantize(model, mode, "--keep h*")
    assert ([each.name for each in stored(result, TensorProto.FLOAT)], len(stored(result, *CODES))) == (
        ["w1"],
        1,
    )


@every_mode
def test_a_quantized_model_stays_as_it_is(quantize, mode):
    once = quantize(build(*LINEAR, 17), mode)
    assert operators(quantize(once, "int8", tolerance=0.02)) == operators(once)


def test_an_input_with_a_default_is_quantized_once_it_is_frozen(strata, tmp_path):
    model = build(*LINEAR, 17)
    model.graph.input.append(onnx.helper.make_tensor_value_info("w", TensorProto.FLOAT, [64, 48]))
    onnx.save(model, tmp_path / "m.onnx")
    command = "quantize", tmp_path / "m.onnx", "-o", tmp_path / "out.onnx"
    assert "--freeze-defaults" in strata(*command).stderr
    assert strata(*command, "--freeze-defaults").stdout == "weights: 12 KiB -> 3.47 KiB\n"


@every_mode
@pytest.mark.parametrize("number", [np.nan, -np.inf])
@pytest.mark.parametrize("columns", [48, 4800])
def test_a_weight_that_is_not_finite_is_named(quantize, tmp_path, mode, number, columns):
    model = build(X + f"float[64, {columns}] w_odd", "y = MatMul (x, w_odd)", 17)
    (tmp_path / "r.json").write_text(json.dumps(measured_ranges(model, draw_inputs(model))))
    model = with_weights(model, w_odd=lambda w: np.where(w == w[-1, -2], number, w))
    options = f"--ranges {tmp_path / 'r.json'}" if mode == "static" else ""
    assert "'w_odd' holds a NaN or an infinity" in quantize(model, mode, options, code=1)


@pytest.mark.parametrize(
    ("mode", "options", "code", "complaint"),
    [
        ("int4", "--opset 17", 1, "no operator for the weight 'w' in 4 bits"),
        ("int4", "--activations dynamic", 1, "no integer product on weights of 4 bits"),
        ("int8", "--block 1", 2, "a block has from 2"),
        ("int8", "--keep absent", 2, "no layer to keep"),
        ("int8", "--activations static", 2, "needs --ranges"),
        ("int8", "--ranges tests/cli/baselines/ranges_version_1.json", 2, "--ranges needs"),
        ("static", "--weights int4", 2, "weights of 8 bits"),
        ("static", "--ranges README.md", 2, "README.md: this is no JSON file of ranges"),
    ],
)
def test_what_cannot_be_done_is_refused(quantize, mode, options, code, complaint):
    assert complaint in quantize(build(*LINEAR, 17), mode, options, code=code)


@pytest.mark.parametrize(
    ("mode", "options"), [("int8", ""), ("int4", ""), ("int4", RUNTIME), ("dynamic", "")]
)
def test_the_bytes_do_not_depend_on_the_processor(quantize, mode, options):
    model = build("float[b, 300] x, float[300, 701] w", "y = MatMul (x, w)", 17)
    portable = quantize(model, mode, options, STRATA_THREADS="1", STRATA_PORTABLE="1")
    assert quantize(model, mode, options, STRATA_THREADS="3") == portable


def float_layers(model):
    """The operators that read or make floats which have not been through codes."""
    makers = {name: node.op_type for node in model.graph.node for name in node.output}
    readers = {name: node.op_type for node in model.graph.node for name in node.input}
    return [
        node.op_type
        for node in model.graph.node
        if "QuantizeLinear" not in node.op_type.replace("Deq", "Q")
        and (
            makers.get(node.input[0]) != "DequantizeLinear" or readers.get(node.output[0]) != "QuantizeLinear"
        )
    ]


def test_static_layers_are_whole(quantize):
    inputs = "float[b, 8, 6, 6] x, float[8, 8, 3, 3] w, float[8] w1, float[8] w_positive, float[144, 10] w2"
    body = """c = Conv <pads = [1, 1, 1, 1]> (x, w, w1) n = BatchNormalization (c, w_positive, w1, w1, w_positive)
              r = Relu (n) a = Add (r, x) k = Concat <axis = 1> (a, x)
              p = MaxPool <kernel_shape = [2, 2], strides = [2, 2]> (k) f = Flatten (p) y = MatMul (f, w2)"""
    result = quantize(build(inputs, body, 17), "static")
    # The clamp is a part of its convolution.
    assert float_layers(result) == ["Conv", "Relu"]
    assert "BatchNormalization" not in operators(result)
    assert any(each.data_type == TensorProto.INT32 and each.dims == [8] for each in result.graph.initializer)


@pytest.mark.parametrize(
    ("body", "in_floats"),
    [
        ("s = Softmax (p) y = Neg (s)", ["Neg"]),
        ("m = Mul (p, #0.01) y = Softmax (m)", ["Softmax"]),
        ("s = Sigmoid (p) a = Add (s, #1e-9) y = Log (a)", ["Sigmoid", "Add", "Log"]),
        (
            "m = Mul (p, p) s = ReduceSum (m, #[1]) r = Sqrt (s) d = Div (p, r) y = MatMul (d, w1)",
            ["Mul", "ReduceSum", "Sqrt"],
        ),
    ],
)
def test_small_numbers_that_matter_stay_floats(quantize, body, in_floats):
    model = build(LINEAR[0] + ", float[48, 48] w1", "p = MatMul (x, w) " + body, 17)
    assert float_layers(quantize(with_weights(model, w=lambda w: w / 4), "static")) == in_floats


@pytest.mark.parametrize("fill", ["-10000", "-3e38", "-inf"])
def test_a_mask_sets_no_range_even_if_the_samples_masked_nothing(quantize, fill):
    body = f"""p = MatMul (x, w) m = Where (keep, p, #{fill}) s = Softmax (m) y = MatMul (s, w1)"""
    model = build(LINEAR[0] + ", bool[48] keep, float[48, 48] w1", body, 17)
    feeds = [{"keep": np.ones(48, bool)}, {"keep": np.arange(48) > 2}]
    assert "Where" in float_layers(quantize(with_weights(model, w=lambda w: w / 4), "static", feeds=feeds))


def test_the_stored_file_of_ranges_sets_the_grids(quantize):
    feed = {"x": np.linspace(-1, 4, 128, dtype=np.float32).reshape(2, 64)}
    model = with_weights(build(*LINEAR, 17), w=lambda w: abs(w) / 12)
    result = quantize(model, "static", "--ranges tests/cli/baselines/ranges_version_1.json", [feed])
    numbers = {each.name: numpy_helper.to_array(each) for each in result.graph.initializer}
    quantizers = [node for node in result.graph.node if node.op_type == "QuantizeLinear"]
    grids = [numbers[name].item() for node in quantizers for name in node.input[1:]]
    assert grids == pytest.approx([0.02, -78, 0.1, -128])
