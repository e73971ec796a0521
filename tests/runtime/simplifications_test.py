"""Each rewrite of `simplify` leaves the operators that it should, and ONNX Runtime computes the same from them."""

import subprocess
from pathlib import Path

import numpy as np
import onnx
import pytest
from small_models import build, draw_inputs, run

X = "float[b, s, 6] x"
IMAGE = "float[b, 2, h, 6] x, float[4, 2, 3, 3] w"
NORM = "float[4] w_gain, float[4] w_bias, float[4] w_mean, float[4] w_positive"
BATCH_NORM = "y = BatchNormalization (c, w_gain, w_bias, w_mean, w_positive)"
MATRIX = "float[b, 6] x, float[6, 4] w, float[4] w_bias"
SIZE = "z = Shape (x)  n = Gather (z, #[0])  m = Gather (z, #[1])"
BRANCHES = "then_branch = a () => (u) { u = Relu (x) }, else_branch = c () => (v) { v = Neg (x) }"
PADDED = "p = Pad (x, #[0, 0, 1, 1, 0, 0, 1, 1])  y = Conv (p, w)"
SIBLINGS = "float[2, 6] x, float[6, 4] w, float[6, 4] w1, float[6, 4] w2"
THREE_PRODUCTS = "a = MatMul (x, w)  c = MatMul (x, w1)  d = MatMul (x, w2)  y = Sum (a, c, d)"
ROUND = "body = k (int64 i, bool go, float[b, s, 6] u) => (more, v) { more = Identity (go)  v = Exp (u) }"
MAGIC = "#12582912"  # 1.5 * 2^23: adding it rounds to integers.

# The inputs, the body, and the operators that are left. Near misses follow what they nearly are.
POOLED = "p = Pad (x, #[0, 0, 1, 0, 0, 1])  y = AveragePool <kernel_shape = [2]> (p)"
SCALED = "a = Mul (x, #3)  c = Div (a, #7)"
LOGISTIC = "a = Add (x, #-20)  n = Neg (a)  e = Exp (n)  d = Add (e, #1)  p = Reciprocal (d)"
CASES = [
    (X, f"{SIZE}  t = Concat <axis = 0> (n, m, #[2, 3])  y = Reshape (x, t)", "Reshape"),
    (X, f"{SIZE}  r = Mul (n, m)  t = Concat <axis = 0> (r, #[6])  y = Reshape (x, t)", "Flatten"),
    (X, f"z = Shape (x)  n = Gather (z, #[2])  c = Equal (n, #[6])  y = If <{BRANCHES}> (c)", "Relu"),
    (X, f"{SIZE}  c = Greater (m, #[0])  y = If <{BRANCHES}> (c)", "Shape Greater If"),
    ("float[6] x, float[6] w", "k = Mul (w, #2)  y = Add (x, k)", "Add"),
    ("float16[6] x, float16[6] w", "k = Neg (w)  y = Add (x, k)", "Add"),
    (X, "a = Exp (x)  c = Exp (x)  y = Add (a, c)  dead = Neg (x)", "Exp Add"),
    (X, "a = Elu (x)  c = Elu <alpha = 2.0> (x)  y = Add (a, c)", "Elu Elu Add"),
    (X, "a = Cast <to = 1> (x)  c = Dropout (a)  d = Pad (c, #[0, 0, 0, 0, 0, 0])  y = Relu (d)", "Relu"),
    (X, "a = Add (x, #0)  c = Mul (#1, a)  y = Relu (c)", "Relu"),
    (X, "a = Sub (#0, x)  y = Div (#1, a)", "Sub Div"),
    (X, "a = Cast <to = 11> (x)  c = Cast <to = 1> (a)  y = Relu (c)", "Relu"),
    (X, "a = Cast <to = 10> (x)  y = Cast <to = 1> (a)", "Cast Cast"),
    (X, "a = Transpose <perm = [1, 2, 0]> (x)  r = Relu (a)  y = Transpose <perm = [2, 0, 1]> (r)", "Relu"),
    (X, "a = Transpose <perm = [1, 2, 0]> (x)  y = Transpose <perm = [1, 2, 0]> (a)", "Transpose"),
    (
        X,
        "a = Transpose <perm = [1, 2, 0]> (x)  r = Softmax (a)  y = Transpose <perm = [2, 0, 1]> (r)",
        "Transpose Softmax Transpose",
    ),
    (X, "a = Unsqueeze (x, #[2])  y = Reshape (a, #[0, 0, 2, 3])", "Reshape"),
    (X, "a = ReduceSum (x, #[1])  y = Squeeze (a, #[1])", "ReduceSum"),
    (X, "a = ReduceSum <keepdims = 0> (x, #[1])  y = Unsqueeze (a, #[0])", "ReduceSum Unsqueeze"),
    (f"{X}, float[6] g", "z = Shape (x)  e = Expand (g, z)  y = Add (x, e)", "Add"),
    (f"{X}, float[6] g", "z = Shape (x)  e = Expand (g, z)  y = Add (g, e)", "Shape Expand Add"),
    (X, "a = Slice (x, #[1], #[5], #[2])  y = Slice (a, #[1], #[3], #[2])", "Slice"),
    (X, "a = Slice (x, #[0], #[3], #[2])  c = Slice (x, #[3], #[6], #[2])  y = Mul (a, c)", "Split Mul"),
    (
        X,
        "a = Slice (x, #[0], #[3], #[2])  c = Slice (x, #[2], #[5], #[2])  y = Mul (a, c)",
        "Slice Slice Mul",
    ),
    (X, "a = Slice (x, #[2], #[3], #[2])  y = Squeeze (a, #[2])", "Gather"),
    (X, "a = Concat <axis = 2> (x, x)  y = Concat <axis = -1> (a, x)", "Concat"),
    (X, "a = Concat <axis = 2> (x, x)  y = Concat <axis = 1> (a, a)", "Concat Concat"),
    (MATRIX, "p = MatMul (x, w)  y = Add (w_bias, p)", "Gemm"),
    (MATRIX, "p = MatMul (x, w)  y = Add (w_bias, p)  y1 = Relu (p)", "MatMul Add Relu"),
    (f"{MATRIX}, float[3, 1, 4] g", "p = MatMul (x, w)  y = Add (g, p)", "MatMul Add"),
    (X, "a = Exp (x)  i = Reciprocal (a)  y = Mul (x, i)", "Exp Div"),
    (X, "a = Exp (x)  i = Reciprocal (a)  y = Mul (x, i)  unread = Floor (y)", "Exp Div"),
    (
        X,
        "n = Size (x)  f = Cast <to = 1> (n)  i = Reciprocal (f)  k = Mul (i, #800)  y = Floor (k)",
        "Size Cast Reciprocal Mul Floor",
    ),
    (f"{IMAGE}, {NORM}", f"c = Conv (x, w)  {BATCH_NORM}", "Conv"),
    (f"{IMAGE}, {NORM}", f"c = Conv (x, w)  {BATCH_NORM}  y1 = Relu (c)", "Conv BatchNormalization Relu"),
    (f"{IMAGE}, float[4, 1, 1] w_gain", "c = Conv (x, w)  d = Mul (c, w_gain)  y = Add (d, #1)", "Conv"),
    (f"{IMAGE}, float[4] w_gain", "c = Conv (x, w)  y = Mul (c, w_gain)", "Conv Mul"),
    (IMAGE, "p = Pad (x, #[0, 0, 1, 2, 0, 0, 1, 0])  y = Conv (p, w)", "Conv"),
    (IMAGE, "p = Pad (x, #[0, 0, 1, 2, 0, 0, 1, 0], #1)  y = Conv (p, w)", "Pad Conv"),
    (IMAGE, "p = Pad (x, #[0, 0, 1, 1, 0, 0, 1, 1])  y = MaxPool <kernel_shape = [2, 2]> (p)", "Pad MaxPool"),
    (
        IMAGE.replace("h,", "5,"),
        f"{PADDED}  y1 = AveragePool <kernel_shape = [3, 3]> (p)",
        "Conv AveragePool",
    ),
    (IMAGE, f"{PADDED}  y1 = MaxPool <kernel_shape = [3, 3]> (p)", "Pad Conv MaxPool"),
    ("float[b, 2, 5] x", POOLED, "AveragePool"),
    ("float[b, 2, s] x", POOLED, "Pad AveragePool"),
    (X, "a = Mul (x, #3)  y = Div (a, #7)", "Mul"),
    (X, "a = Mul (x, #3)  y = Div (a, #7)  y1 = Neg (a)", "Mul Div Neg"),
    (X, "a = Mul (x, #1e30)  y = Mul (a, #1e-30)", "Mul Mul"),
    (X, "a = Mul (x, #3)  c = Div (a, #7)  y = Round (c)", "Mul Div Round"),
    (MATRIX, "p = MatMul (x, w)  y = Div (p, #41)", "MatMul"),
    (MATRIX, "p = MatMul (x, w)  q = Div (p, #41)  y = Floor (q)", "MatMul Div Floor"),
    (
        MATRIX,
        "p = MatMul (x, w)  q = Div (p, #41)  r = Abs (q)  y = Cast <to = 7> (r)",
        "MatMul Div Abs Cast",
    ),
    (MATRIX, f"p = MatMul (x, w)  q = Add (p, {MAGIC})  y = Sub (q, {MAGIC})", "MatMul Add Sub"),
    (X, f"{SCALED}  y = Sub (c, #1e5)", "Mul Div Sub"),
    (X, f"{SCALED}  y = Sub (c, #100)", "Mul Sub"),
    (X, f"{SCALED}  e = Elu (c)  y = Floor (e)", "Mul Div Elu Floor"),
    (X, f"{SCALED}  e = Softplus (c)  l = Log (e)  y = Floor (l)", "Mul Div Softplus Log Floor"),
    (X, f"{SCALED}  e = Exp (c)  y = Floor (e)", "Mul Div Exp Floor"),
    (X, f"{SCALED}  e = Sigmoid (c)  y = Floor (e)", "Mul Sigmoid Floor"),
    (X, f"{SCALED}  y = OneHot (c, #[3], #[0, 1])", "Mul Div OneHot"),
    (X, f"{SCALED}  d = Sub (c, x)  y = NonZero (d)", "Mul Div Sub NonZero"),
    (X, f"{SCALED}  y = Unique (c)", "Mul Div Unique"),
    (X, "l = Log (#8192)  q = Div (l, #0.6931472)  f = Floor (q)  y = Add (x, f)", "Log Div Floor Add"),
    (X, "l = Log (#8192)  y = Div (x, l)", "Div"),
    # A sum with 0 makes 0 of -0.
    (X, "z = Mul (x, #0)  a = Add (z, #0)  t = Transpose (a)  y = Div (#1, t)", "Mul Add Transpose Div"),
    (X, "z = Mul (x, #0)  a = Add (z, #0)  y = Pow (a, #-1)", "Mul Add Pow"),
    (X, "a = Add (x, #0)  y = Div (a, x)", "Div"),
    (X, "a = Add (x, #0)  e = Exp (a)  y = Reciprocal (e)", "Exp Reciprocal"),
    # A runtime's Sigmoid is 0 where the formula is only small.
    (X, f"{LOGISTIC}  y = Log (p)", "Add Neg Exp Add Reciprocal Log"),
    (X, f"{LOGISTIC}  y = Abs (p)", "Add Sigmoid Abs"),
    (f"{MATRIX}, float[4] g", "p = MatMul (x, w)  y = Add (p, g)", "MatMul Add"),
    (
        "float[b, 64] x, float[64, 32] w, float[32] w_bias",
        "p = MatMul (x, w)  y = Add (p, w_bias)",
        "MatMul Add",
    ),
    (SIBLINGS, THREE_PRODUCTS, "MatMul Split Sum"),
    (SIBLINGS.replace("[2,", "[b,"), THREE_PRODUCTS, "MatMul MatMul MatMul Sum"),
    (X, "a = Concat <axis = 2> (x, x)  y = Concat <axis = 2> (a, x, a)", "Concat"),
    (X, f'one = Constant <value_int = 1> ()  y = Loop <{ROUND}> (one, "", x)', "Exp"),
    (X, f'two = Constant <value_int = 2> ()  y = Loop <{ROUND}> (two, "", x)', "Loop"),
    # LogSoftmax would be finite where the softmax underflows.
    (X, "a = Mul (x, #100)  p = Softmax (a)  y = Log (p)", "Mul Softmax Log"),
]


@pytest.mark.parametrize(("inputs", "body", "expected"), CASES)
def test_a_rewrite_is_made_only_where_it_holds(strata, tmp_path, inputs, body, expected):
    model, before, after = build(inputs, body, 18), tmp_path / "in.onnx", tmp_path / "out.onnx"
    onnx.save(model, before)
    done = strata("simplify", before, "-o", after)
    assert done.returncode == 0, done.stderr
    assert " ".join(node.op_type for node in onnx.load(after).graph.node) == expected
    feed = draw_inputs(model)
    for got, wanted in zip(run(after, feed), run(before, feed), strict=True):
        np.testing.assert_allclose(got, wanted, atol=1e-4, rtol=1e-4, strict=True)


@pytest.mark.parametrize(("second", "expected"), [(0.5, "Conv"), (1e-5, "Conv Mul"), (6e4, "Conv Mul")])
def test_a_scale_stays_if_one_channel_of_halves_would_vanish_or_overflow(strata, tmp_path, second, expected):
    model = build("float16[1, 2, 4] x, float16[2, 2, 1] w", "c = Conv (x, w)  y = Mul (c, gain)", 18)
    model.graph.initializer.append(onnx.numpy_helper.from_array(np.float16([[2], [second]]), "gain"))
    model.graph.initializer[0].CopyFrom(onnx.numpy_helper.from_array(np.ones((2, 2, 1), np.float16), "w"))
    onnx.save(model, tmp_path / "in.onnx")
    assert strata("simplify", tmp_path / "in.onnx", "-o", tmp_path / "out.onnx").returncode == 0
    assert " ".join(node.op_type for node in onnx.load(tmp_path / "out.onnx").graph.node) == expected


@pytest.mark.parametrize(
    "body",
    [
        f"{SIZE}  t = Concat <axis = 0> (m, n, #[2, 3])  y = Reshape <allowzero = 1> (x, t)",
        "a = Unsqueeze (x, #[0])  t = Transpose <perm = [1, 0, 2, 3]> (a)  y = Flatten <axis = 3> (t)",
        "k = Transpose <perm = [0, 2, 1]> (x)  p = MatMul (x, k)  a = Softmax (p)  y = MatMul (a, x)",
    ],
)
@pytest.mark.parametrize("shape", [(0, 3, 6), (2, 0, 6), (2, 3, 6)])
def test_an_empty_input_still_runs(strata, tmp_path, body, shape):
    onnx.save(build(X, body, 23), tmp_path / "in.onnx")
    assert strata("simplify", tmp_path / "in.onnx", "-o", tmp_path / "out.onnx").returncode == 0
    feed = {"x": np.random.default_rng(0).standard_normal(shape, np.float32)}
    got, wanted = (run(tmp_path / name, feed)[0] for name in ("out.onnx", "in.onnx"))
    np.testing.assert_allclose(got, wanted, atol=1e-5, strict=True)


def test_new_sizes_stay_within_32_bits(strata, tmp_path):
    """TensorFlow crops by an end that is the largest int32 where there is nothing to crop."""
    body = """p = Slice (x, #[0], #[9223372036854775807], #[0], #[2])  wide = Shape (p)  n = Cast <to = 6> (wide)
        two = Cast <to = 6> (#[2])  zero = Sub (two, two)  most = Cast <to = 6> (#[2147483647])
        q = Div (n, two)  even = Mul (q, two)  rest = Sub (n, even)  more = Sub (two, rest)  k = Div (more, two)
        whole = Mul (k, two)  crop = Sub (more, whole)  none = Equal (crop, zero)  some = Not (none)
        s = Cast <to = 6> (some)  m = Neg (s)  back = Mul (crop, m)  z = Cast <to = 6> (none)  far = Mul (most, z)
        e = Add (back, far)  end = Cast <to = 7> (e)  y = Slice (p, #[0], end)"""
    onnx.save(build("float[b] x", body, 18), tmp_path / "in.onnx")
    assert strata("simplify", tmp_path / "in.onnx", "-o", tmp_path / "out.onnx").returncode == 0
    model = onnx.load(tmp_path / "out.onnx")
    model.graph.output.extend(onnx.ValueInfoProto(name=node.output[0]) for node in model.graph.node[:-1])
    results = run(model.SerializeToString(), {"x": np.zeros(7, np.float32)})
    assert max(abs(each.astype(np.int64)).max() for each in results) < 2**31


@pytest.mark.parametrize(
    ("dtype", "body"),
    [
        ("FLOAT8E4M3FN", "t = Reshape (c, #[0, 0, 2, 3])  u = Reshape (t, #[0, 0, 1, 6])"),
        ("FLOAT8E5M2", "t = Reshape (c, #[0, 0, 2, 3])  u = Reshape (t, #[-1, 6])"),
        (
            "BFLOAT16",
            "f = Cast <to = 1> (c)  one = ConstantOfShape <value = float[1] {1}> (#[6])"
            "  n = LayerNormalization (f, one)  u = Cast <to = 16> (n)",
        ),
    ],
)
def test_a_narrow_float_gets_no_operator_that_the_runtime_lacks(strata, tmp_path, dtype, body):
    body = f"c = Cast <to = {getattr(onnx.TensorProto, dtype)}> (x)  {body}  y = Cast <to = 1> (u)"
    model = build(X, body, 21)
    onnx.save(model, tmp_path / "in.onnx")
    assert strata("simplify", tmp_path / "in.onnx", "-o", tmp_path / "out.onnx").returncode == 0
    got, wanted = (run(tmp_path / name, draw_inputs(model))[0] for name in ("out.onnx", "in.onnx"))
    np.testing.assert_array_equal(got, wanted, strict=True)


def test_a_declared_size_never_becomes_a_constant(strata, tmp_path):
    model = build("float[b, 4] x", "a = custom.SomethingNew (x)  y = Shape (a)", 18)
    model.opset_import.append(onnx.helper.make_opsetid("custom", 1))
    model.graph.value_info.append(onnx.helper.make_tensor_value_info("a", onnx.TensorProto.FLOAT, [1, 3, 2]))
    onnx.save(model, tmp_path / "in.onnx")
    assert strata("simplify", tmp_path / "in.onnx", "-o", tmp_path / "out.onnx").returncode == 0
    assert [node.op_type for node in onnx.load(tmp_path / "out.onnx").graph.node] == ["SomethingNew", "Shape"]


@pytest.mark.parametrize(("other", "is_printed"), [("b", True), ("t", False)])
def test_the_premise_that_one_name_is_one_size_is_printed(strata, tmp_path, other, is_printed):
    body = "m = Shape (x)  n = Shape (g)  d = Sub (m, n)  y = Cast <to = 1> (d)"
    onnx.save(build(f"float[b] x, float[{other}] g", body, 18), tmp_path / "in.onnx")
    done = strata("simplify", tmp_path / "in.onnx", "-o", tmp_path / "out.onnx")
    assert ("assumed: axes that the file gives one name are equal" in done.stderr) == is_printed


def test_a_moved_layer_drops_the_type_that_was_declared_for_it(strata, tmp_path):
    body = "a = Transpose (x)  r = Relu (a)  e = Exp (r)  y = Transpose (e)"
    onnx.save(onnx.shape_inference.infer_shapes(build("float[2, 3] x", body, 18)), tmp_path / "in.onnx")
    strata("simplify", tmp_path / "in.onnx", "-o", tmp_path / "out.onnx")
    assert strata("check", tmp_path / "out.onnx").returncode == 0


def test_pads_that_depend_on_the_size_become_automatic(strata, tmp_path):
    """They are TensorFlow's SAME, as PyTorch's exports compute it."""
    body = """z = Shape <start = 2> (x)  up = Add (z, #[1])  steps = Div (up, #[2])  even = Mul (steps, #[2])
        reach = Add (even, #[1])  total = Sub (reach, z)  front = Div (total, #[2])  back = Sub (total, front)
        p = Concat <axis = 0> (#[0, 0], front, #[0, 0], back)
        padded = Pad (x, p)  y = Conv <strides = [2], pads = [0, 0]> (padded, w)"""
    onnx.save(build("float[1, 1, h] x, float[1, 1, 3] w", body, 18), tmp_path / "in.onnx")
    strata("simplify", tmp_path / "in.onnx", "-o", tmp_path / "out.onnx")
    [node] = onnx.load(tmp_path / "out.onnx").graph.node
    assert {attribute.name for attribute in node.attribute} == {"strides", "auto_pad", "group"}


@pytest.mark.parametrize("verb", ["simplify", "annotate"])
def test_a_transform_stays_valid_once_its_sizes_are_numbers(strata, tmp_path, verb):
    body = """z = Shape (x)  p = Mul (z, #[0, 1, 0])  both = Concat <axis = 0> (p, p)  a = Pad (x, both)
        hop = Constant <value_int = 4> ()  size = Constant <value_int = 8> ()  t = STFT (a, hop, "", size)
        s = ReduceSum <keepdims = 0> (t, #[3])  y = MatMul (s, w)"""
    onnx.save(build("float[1, 8, 1] x, float[5, 2] w", body, 18), tmp_path / "in.onnx")
    strata(verb, tmp_path / "in.onnx", "-o", tmp_path / "out.onnx")
    onnx.shape_inference.infer_shapes(onnx.load(tmp_path / "out.onnx"), strict_mode=True)


def test_the_example_of_a_users_pattern_saves_a_model_that_runs(tool, tmp_path):
    subprocess.run([Path(tool).with_name("fuse_custom"), tmp_path / "out.onnx"], check=True)
    assert [node.op_type for node in onnx.load(tmp_path / "out.onnx").graph.node] == ["QuickGelu"]
    x = np.linspace(-3, 3, 8, dtype=np.float32).reshape(2, 4)
    np.testing.assert_allclose(run(tmp_path / "out.onnx", {"x": x})[0], x / (1 + np.exp(-1.5 * x)), atol=1e-5)
