"""`--dtype`. Results run in onnx's evaluator, which rounds after each layer as a GPU does."""

import json
import os

import numpy as np
import onnx
import pytest
from onnx.reference import ReferenceEvaluator
from small_models import build, draw_inputs, run
from targeted import engine

HALF = onnx.TensorProto.FLOAT16
X = "float[b, 16] x, float[16, 16] w, float[16, 16] w1, float[16, 16] w2"
NORM = "sq = Pow ({0}, #2) m = ReduceMean (sq, #[-1]) e = Add (m, #1e-6) r = Sqrt (e) n = Div ({0}, r) "
GATED = NORM.format("x") + "a = MatMul (n, w) c = MatMul (n, w1) g = Mul (a, c) y = MatMul (g, w2)"


@pytest.fixture
def convert(strata, tmp_path):
    """Gives the finished process, and the model that it wrote."""

    def converted(model, *options, dtype="float16", code=0, **environment):
        source, result = tmp_path / "source.onnx", tmp_path / "result.onnx"
        onnx.save(onnx.shape_inference.infer_shapes(model), source)
        arguments = "convert", source, "-o", result, "--dtype", dtype, "--explain", *options
        done = strata(*arguments, env=os.environ | environment)
        assert done.returncode == code, done.stderr
        if code:
            return done, None
        onnx.checker.check_model(result, full_check=True)
        return done, onnx.load(result)

    return converted


def scaled(model, **factors):
    for tensor in model.graph.initializer:
        if tensor.name in factors:
            array = onnx.numpy_helper.to_array(tensor) * np.float32(factors[tensor.name])
            tensor.CopyFrom(onnx.numpy_helper.from_array(array, tensor.name))
    return model


def operators_in(model, dtype=HALF):
    """Those that read the dtype, other than casts."""
    graph = onnx.shape_inference.infer_shapes(model).graph
    names = {each.name for each in (*graph.input, *graph.value_info, *graph.output)
             if each.type.tensor_type.elem_type == dtype}  # fmt: skip
    names |= {each.name for each in graph.initializer if each.data_type == dtype}
    return " ".join(node.op_type for node in graph.node if node.op_type != "Cast" and names & set(node.input))


def assert_agrees(source, result, feed=None, tolerance=5e-3):
    feed = draw_inputs(source) | (feed or {})
    with np.errstate(over="raise"):
        found = ReferenceEvaluator(result).run(None, feed)
    for got, wanted in zip(found, ReferenceEvaluator(source).run(None, feed), strict=True):
        assert (got.dtype, got.shape) == (wanted.dtype, wanted.shape)
        errors = got.astype(np.float64) - wanted
        assert np.linalg.norm(errors) <= tolerance * np.linalg.norm(wanted.astype(np.float64))


@pytest.mark.parametrize(
    ("body", "in_half", "reason"),
    [
        ("p = MatMul (x, w) y = Relu (p)", "MatMul Relu", "float16 without a bound at p"),
        ("p = MatMul (x, w) " + NORM.format("p") + "y = MatMul (n, w1)", "MatMul MatMul", "inside a norm"),
        (
            "p = MatMul (x, w) t = Mul (p, #4) e = Exp (t) s = Add (e, #1) y = Log (s)",
            "MatMul Mul",
            "too large",
        ),
        ("p = MatMul (x, w) t = Tanh (p) y = Exp (t)", "MatMul Tanh Exp", ""),
        ("p = MatMul (x, w) t = Tanh (p) y = Mul (t, #30000)", "MatMul", "needs its smallest numbers"),
        ("p = MatMul (x, w) t = Tanh (p) y = Mul (t, #3000)", "MatMul Tanh Mul", ""),
        ("p = MatMul (x, w) t = Tanh (p) y = Mul (t, #1e-7)", "MatMul Tanh", "would lose its digits"),
        ("p = MatMul (x, w) t = Relu (p) s = Add (t, #1e-10) y = Log (s)", "MatMul", "its smallest numbers"),
        ("p = MatMul (x, w) t = Relu (p) s = Add (t, #1) y = Log (s)", "MatMul Relu Add Log", ""),
        ("p = MatMul (x, w) s = Add (p, #-10000) y = Softmax (s)", "MatMul", "too large"),
        ("p = MatMul (x, w) s = Add (p, #-10) y = Softmax (s)", "MatMul Add Softmax", ""),
        ("p = MatMul (x, w) y = Clip (p, #-1, #3e38)", "MatMul", "may reach 2^128"),
        ("p = MatMul (x, w) y = Clip (p, #-1, #inf)", "MatMul Clip", ""),
        ("t = Mul (x, #100) f = Floor (t) y = MatMul (f, w)", "MatMul", "would magnify"),
        ("t = Mul (x, #100) f = Sin (t) y = MatMul (f, w)", "MatMul", "would magnify"),
        ("s = Size (x) f = Cast <to = 1> (s) d = Mul (x, f) y = MatMul (d, w)", "MatMul", "too large"),
        ("p = MatMul (x, w) y = LayerNormalization (p, w3)", "MatMul", "a norm sums squares"),
        ("p = MatMul (x, w) t = Tanh (p) c = Mul (t, #0.9999) y = Atanh (c)", "MatMul", "would magnify"),
        ("p = MatMul (x, w) r = Relu (p) y = Sqrt (r)", "MatMul Relu Sqrt", ""),
        (
            "p = MatMul (x, w) l = Mul (p, #1e5) s = Shrink (l) r = Relu (s) n = Neg (r) y = Abs (n)",
            "MatMul",
            "too large",
        ),
        (
            "p = MatMul (x, w) l = Mul (p, #1e5) z = Cast <to = 7> (x) i = Abs (z) "
            's = ScatterElements <axis = 1, reduction = "add"> (l, i, l) r = Relu (s) n = Neg (r) y = Abs (n)',
            "MatMul",
            "too large",
        ),
        (
            "p = MatMul (x, w) r = RandomUniformLike <low = 1e5, high = 100001.0> (p) "
            "s = Add (p, r) n = Neg (s) y = Abs (n)",
            "MatMul",
            "too large",
        ),
    ],
)
def test_what_would_not_survive_stays_in_float32(convert, body, in_half, reason):
    model = build(X + ", float[16] w3", body, 18)
    done, result = convert(model)
    assert operators_in(result) == in_half
    assert reason in done.stderr
    assert_agrees(model, result)


@pytest.mark.parametrize(("dtype", "tolerance"), [("float16", 5e-3), ("bfloat16", 3e-2)])
@pytest.mark.parametrize(
    "body",
    [
        "f = Cast <to = 1> (i) g = Cast <to = 1> (j) d = Sub (f, g) y = Add (p, d)",
        "f = Cast <to = 1> (i) c = Concat <axis = 1> (p, f) s = Slice (c, #[16], #[17], #[1]) y = Sub (s, #900)",
        "f = Cast <to = 1> (i) n = Neg (f) m = Max (n, #-2e4) g = Cast <to = 1> (j) d = Add (m, g) y = Add (p, d)",
        "s = Add (p, #-900) t = Mul (s, #0.5) y = Softmax (t)",
        "s = Sigmoid (p) c = Clip (s, #1e-6, #0.999999) d = Sub (#1, c) y = Log (d)",
        "t = Tanh (p) v = Add (t, #60) q = Mul (v, v) a = ReduceMean (q, #[1]) m = ReduceMean (v, #[1]) "
        "c = Mul (m, m) d = Sub (a, c) y = Sqrt (d)",
    ],
)
def test_terms_that_cancel_keep_their_digits(convert, body, dtype, tolerance):
    model = build(X + ", int16[b, 1] i, int16[b, 1] j", "p = MatMul (x, w) " + body, 21)
    _, result = convert(model, dtype=dtype)
    assert "MatMul" in operators_in(result, getattr(onnx.TensorProto, dtype.upper()))
    first = 9001 if "(j)" in body else 901
    feed = {"i": np.int16([[first], [first + 2]]), "j": np.int16([[first - 2], [first - 1]])}
    assert_agrees(model, result, feed, tolerance)


@pytest.mark.parametrize(("depth", "in_half"), [(2000, "Concat Concat"), (3000, "")])
def test_an_index_in_floats_stays_whole(convert, depth, in_half):
    body = "i = ArgMax <axis = 1> (z) f = Cast <to = 1> (i) c = Concat <axis = 1> (x, f) y = Concat <axis = 1> (c, f)"
    _, result = convert(build(f"float[b, 4] x, float[b, {depth}] z", body, 18))
    assert operators_in(result) == in_half


@pytest.mark.parametrize(
    ("body", "is_table_rounded"),
    [("y = Sin (g)", False), ("y = ArgMax <axis = 1> (g)", True), ("s = Add (g, x) y = Floor (s)", True)],
)
def test_a_large_table_is_rounded_unless_a_step_reads_it(convert, body, is_table_rounded):
    model = build("int64[b] i, float[b, 32] x, float[4096, 32] w", "g = Gather (w, i) " + body, 18)
    _, result = convert(scaled(model, w=500))
    assert operators_in(result) == ("Gather" if is_table_rounded else "")


def test_an_input_is_taken_to_be_like_its_default(convert):
    model = build(X + ", float k", "p = MatMul (x, w) s = Add (p, k) n = Neg (s) y = Abs (n)", 18)
    model.graph.initializer.append(onnx.numpy_helper.from_array(np.float32(1e6), "k"))
    assert operators_in(convert(model)[1]) == "MatMul"


@pytest.mark.parametrize(
    ("body", "is_said"), [("t = Mul (x, #2)", True), (NORM.format("x") + "t = Neg (n)", False)]
)
def test_it_says_if_the_inputs_must_fit(convert, body, is_said):
    done, _ = convert(build(X, body + " y = MatMul (t, w)", 18))
    assert ("float16 holds the inputs" in done.stderr) == is_said


@pytest.mark.parametrize(
    "options", [["--fuse", "--layout", "channels-last"], ["--fold", "--lower"], ["--opset", 13]]
)
def test_later_passes_keep_what_was_assumed(convert, options):
    model = build("float[1, 2, 4, 4] x, float[2, 2, 3, 3] w", "c = Conv (x, w) y = Relu (c)", 18)
    assert convert(model, *options)[0].stderr.count("nothing bounds: c;") == 1


def test_what_a_cast_loses_is_still_found(convert):
    model = build(X, "h = Cast <to = 10> (x) f = Cast <to = 1> (h) y = Sub (x, f)", 18)
    assert_agrees(model, convert(model)[1], tolerance=0)


def test_the_exponent_of_integers_is_not_rounded(convert):
    model = build("int64[64] i", "y = Pow (i, #1.3)", 18)
    assert_agrees(model, convert(model)[1], tolerance=0)


def test_a_power_of_two_keeps_a_large_product_in_half(convert):
    model = scaled(build(X, GATED, 18), w=30, w1=30, w2=30)
    done, result = convert(model)
    assert operators_in(result).split().count("MatMul") == 3
    assert "float16 scaled by 2^-" in done.stderr
    assert "nothing bounds" not in done.stderr
    assert abs(ReferenceEvaluator(model).run(None, draw_inputs(model))[0]).max() > 65504
    assert_agrees(model, result)


STEPS = [
    "{y} = MatMul ({x}, {w})",
    "{y} = Gemm <transB = 1, alpha = 2.0> ({x}, {w}, {v})",
    "{y} = Mul ({x}, {v})",
    "{y} = Add ({x}, {z})",
    "{y} = Mul ({x}, {z})",
    "{y} = Relu ({x})",
    "{y}s = Sigmoid ({x}) {y} = Mul ({x}, {y}s)",
    "{y} = LayerNormalization ({x}, {v}, {v})",
    "{y}l = ReduceL2 ({x}, #[1]) {y}m = Max ({y}l, #1e-12) {y} = Div ({x}, {y}m)",
    "{y}t = Transpose ({z}) {y}p = MatMul ({x}, {y}t) {y}s = Softmax ({y}p) {y} = MatMul ({y}s, {z})",
]


@pytest.mark.parametrize("seed", range(30))
def test_nothing_overflows_where_every_product_has_a_bound(convert, seed):
    random = np.random.default_rng(seed)
    inputs, body, names, factors = ["float[64, 16] x"], NORM.format("x"), ["n"], {}
    for i, step in enumerate(random.choice(STEPS, 5)):
        body += step.format(y=f"t{i}", x=names[-1], z=random.choice(names), w=f"w{i}", v=f"wv{i}") + " "
        inputs += [f"float[16, 16] w{i}", f"float[16] wv{i}"]
        factors |= {f"w{i}": 10 ** random.uniform(-1, 3), f"wv{i}": 10 ** random.uniform(-1, 3)}
        names.append(f"t{i}")
    model = scaled(build(", ".join(inputs), body + f"y = Identity ({names[-1]})", 18), **factors)
    done, result = convert(model)
    # The worst inputs lie along the weights.
    weights = [onnx.numpy_helper.to_array(each) for each in model.graph.initializer if each.name == "w0"][0]
    x = np.concatenate([weights, weights.T, np.eye(16), np.sign(weights.T)]).astype(np.float32)
    with np.errstate(all="ignore"):
        values = ReferenceEvaluator(result).run(None, {"x": x}, intermediate=True)
    overflown = [name for name, value in values.items() if name and not np.isfinite(value).all()]
    assert not overflown or "nothing bounds" in done.stderr


def test_measured_ranges_bound_what_nothing_else_does(convert, tmp_path):
    model = scaled(build(X, "p = MatMul (x, w) y = Relu (p)", 18), w=4)
    ranges = {"x": {"min": -4e4, "max": 4e4}, "p": {"min": -9e5, "max": 9e5}}
    (tmp_path / "ranges.json").write_text(json.dumps({"format_version": 1, "values": ranges}))
    done, result = convert(model, "--ranges", tmp_path / "ranges.json")
    assert "nothing bounds" not in done.stderr
    assert "MatMul" in operators_in(result)
    assert_agrees(model, result, {"x": draw_inputs(model)["x"] * 2e4})


@pytest.mark.parametrize(("glob", "in_half"), [("p", "MatMul"), ("?", ""), ("Mat*", "")])
def test_a_kept_layer_is_left_as_it_is(convert, glob, in_half):
    _, result = convert(build(X, "p = MatMul (x, w) y = MatMul (p, w1)", 18), "--keep", glob)
    assert operators_in(result) == in_half


def test_a_kept_layer_keeps_its_weights(convert):
    model = build("float[b, 80] x, float[80, 80] w", "t = Transpose (w) y = MatMul (x, t)", 18)
    assert operators_in(convert(model, "--keep", "y")[1]) == ""


@pytest.mark.parametrize(
    ("body", "factor", "code"),
    [
        ("t = Transpose (w) y = MatMul (x, t)", np.nan, 1),
        ("y = Add (x, w_positive)", np.nan, 1),
        ("y = Add (x, w_positive)", -np.inf, 0),
        ("u = Unsqueeze (w_positive, #[0]) y = Mul (x, u)", -np.inf, 1),
        ("y = Min (x, w_positive)", np.inf, 0),
    ],
)
def test_weights_must_be_finite_unless_they_are_kept(convert, body, factor, code):
    model = scaled(build(X + ", float[16] w_positive", body, 18), w=factor, w_positive=factor)
    done, _ = convert(model, code=code)
    assert ("holds a NaN or an infinity" in done.stderr) == bool(code)
    convert(model, "--keep", "y")


@pytest.mark.parametrize(
    ("factor", "options", "code", "said"),
    [
        (np.nan, [], 1, "the weight 'w' of y (MatMul) holds a NaN or an infinity"),
        (np.inf, [], 1, "the weight 'w'"),
        (1, ["--keep", "head/*"], 2, "no layer to keep matches 'head/*'"),
        (1, ["--io-dtype", "past*=float16"], 2, "no input or output is called 'past*'"),
    ],
)
def test_a_mistake_is_named(convert, factor, options, code, said):
    done, _ = convert(scaled(build(X, "y = MatMul (x, w)", 18), w=factor), *options, code=code)
    assert said in done.stderr


def test_inputs_and_outputs_change_only_if_asked(convert):
    model = build(X + ", int64[2] i", "p = MatMul (x, w) y = Gather <axis = 1> (p, i)", 18)
    _, result = convert(model, "--io-dtype", "float16")
    assert [node.op_type for node in result.graph.node] == ["MatMul", "Gather"]
    assert [each.type.tensor_type.elem_type for each in result.graph.input] == [HALF, onnx.TensorProto.INT64]
    assert [each.name for each in result.graph.initializer] == ["w"]


def test_branches_share_one_copy_of_a_weight(convert):
    branch = "{0}_branch = {0} () => (float[b, 80] {0}d) {{ {0}p = MatMul (x, w) {0}d = {1} ({0}p) }}"
    body = f"y = If (c) <{branch.format('then', 'Relu')}, {branch.format('else', 'Tanh')}>"
    model = build("float[b, 80] x, float[80, 80] w, bool c", body, 18)
    _, result = convert(model)
    assert result.ByteSize() < 0.6 * model.ByteSize()
    for condition in (True, False):
        assert_agrees(model, result, {"c": np.array(condition)})


def test_a_loop_goes_on_counting(convert):
    body = """y = Loop (n, , x) <body = step (int64 i, bool go, float[b, 16] sum) => (bool on, float[b, 16] next) {
        on = Identity (go) p = MatMul (x, w) t = Sigmoid (p) next = Add (sum, t) }>"""
    model = build(X + ", int64 n", body, 18)
    _, result = convert(model)
    feed = draw_inputs(model) | {"n": np.array(3000)}
    assert any(each.data_type == HALF for each in result.graph.node[0].attribute[0].g.initializer)
    wanted, found = (run(each.SerializeToString(), feed)[0] for each in (model, result))
    np.testing.assert_allclose(found, wanted, rtol=0.02, atol=0.05)


def test_float32_undoes_float16(convert):
    model = build(X, GATED, 18)
    _, half = convert(model, "--io-dtype", "float16")
    _, result = convert(half, "--io-dtype", "float32", dtype="float32")
    assert operators_in(result) == ""
    assert all(each.data_type != HALF for each in result.graph.initializer)
    assert_agrees(model, result)


@pytest.mark.parametrize("operator", ["SequenceConstruct", "custom.Step"])
def test_float32_leaves_the_types_that_others_rely_on(convert, operator):
    model = build("float16[b, 16] x, float16[16, 16] w", f"p = MatMul (x, w) y = {operator} (p)", 18)
    model.opset_import.add(domain="custom", version=1)
    if "." in operator:
        model.graph.output[0].type.CopyFrom(model.graph.input[0].type)
    _, result = convert(model, dtype="float32")
    assert operators_in(result) == operator.removeprefix("custom.")


def test_no_layer_is_left_alone_between_those_that_are_refused(convert):
    model = build("float[1, 2, 8] x, float[2, 2, 3] w", "c = Conv (x, w) r = Relu (c) y = Conv (r, w)", 18)
    _, result = convert(model, dtype="bfloat16")
    assert [node.op_type for node in result.graph.node] == ["Conv", "Relu", "Conv"]


@pytest.mark.parametrize("operator", ["Relu", "Gelu", "Softmax"])
def test_the_runtime_gets_bfloat16_only_to_move_it(convert, operator):
    model = build("int64[b] i, float[200, 64] w", f"g = Gather (w, i) y = {operator} (g)", 22)
    _, result = convert(model, "--target", "onnxruntime:1.26", dtype="bfloat16")
    assert operators_in(result, onnx.TensorProto.BFLOAT16) == "Gather"
    assert run(result.SerializeToString(), draw_inputs(model))[0].shape == (2, 64)


@pytest.mark.parametrize(("options", "in_half"), [([], "MatMul"), (["--opset", 22], "Conv MatMul")])
def test_bfloat16_goes_where_the_opset_has_it(convert, options, in_half):
    model = build(
        "float[1, 2, 8] x, float[2, 2, 3] w, float[6, 6] w1", "c = Conv (x, w) y = MatMul (c, w1)", 17
    )
    done, result = convert(model, *options, dtype="bfloat16")
    assert operators_in(result, onnx.TensorProto.BFLOAT16) == in_half
    assert ("declined bfloat16 at c" in done.stderr) == (not options)


@pytest.mark.parametrize(
    ("description", "in_half"),
    [
        (engine(Sigmoid=[{"dtype": "float16"}]), "MatMul MatMul"),
        (engine(lacks="Sigmoid"), "MatMul MatMul"),
        (engine(Cast={"dtypes": {"input": ["float"]}}), ""),
    ],
)
def test_a_target_gets_only_the_dtypes_that_it_has(convert, tmp_path, description, in_half):
    (tmp_path / "engine.json").write_text(json.dumps(description))
    model = build(X, "p = MatMul (x, w) t = Sigmoid (p) y = MatMul (t, w1)", 18)
    _, result = convert(model, "--target", tmp_path / "engine.json")
    assert operators_in(result) == in_half
    assert_agrees(model, result)


@pytest.mark.parametrize(("data", "in_half"), [("x", "DequantizeLinear MatMul"), ("d", "")])
def test_quantized_weights_follow_and_quantized_activations_stay(convert, data, in_half):
    body = f"""q = QuantizeLinear (x, #0.05) d = DequantizeLinear (q, #0.05)
        v = DequantizeLinear (w, #0.01) y = MatMul ({data}, v)"""
    model = build("float[b, 16] x, int8[16, 16] w", body, 21)
    _, result = convert(model)
    assert operators_in(result) == in_half
    assert_agrees(model, result)


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_threads_and_instructions_change_no_byte(convert, dtype):
    inputs = "float[b, 301] x, float[301, 701] w, float[301, 701] w1, float[701, 299] w2"
    model = scaled(build(inputs, GATED, 18), w2=10)
    settings = [{"STRATA_THREADS": "1"}, {"STRATA_THREADS": "5"}, {"STRATA_PORTABLE": "1"}]
    assert len({convert(model, dtype=dtype, **each)[1].SerializeToString() for each in settings}) == 1
