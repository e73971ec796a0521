"""Each fusion and change of layout gives the layers that it should, and ONNX Runtime computes the same from them."""

import json
import re

import numpy as np
import onnx
import pytest
from newest_runtime import run_optimized
from small_models import build, draw_inputs, run

LOWEST = "#-3.4028235e38"


def title(layer):
    """The kind or its operation, and `+` before each step that is fused into it."""
    fields = layer["fields"]
    name = fields["op"] if layer["kind"] in ("Unary", "Binary") else layer["kind"]
    steps = []
    if layer["kind"].endswith(("Convolution", "MatMul", "Gemm")):
        operands = layer["inputs"][: fields.get("operands")]
        steps = [step for step, given in zip(("bias", "residual"), operands[2:], strict=False) if given]
    steps += [fields["activation"]] if fields.get("activation", "none") != "none" else []
    steps += [flag for flag in ("rms", "silu", "interleaved", "heads", "rotary_size") if fields.get(flag)]
    return "+".join([name, *steps])


@pytest.fixture
def check(strata, tmp_path):
    def layers_after(inputs, body, *flags, opset=18, also=()):
        """The layers under `dump` with the flags, once `convert` and the command `also` have kept the results."""
        model, before, after = build(inputs, body, opset), tmp_path / "in.onnx", tmp_path / "out.onnx"
        onnx.save(model, before)
        feed = draw_inputs(model)
        for command in filter(None, (("convert", *flags), also)):
            done = strata(*command, before, "-o", after)
            assert done.returncode == 0, done.stderr
            for got, wanted in zip(run(after, feed), run(before, feed), strict=True):
                step = {"f": 2e-2 if wanted.dtype == np.float16 else 1e-4}.get(wanted.dtype.kind, 1)
                np.testing.assert_allclose(
                    got.astype(float), wanted.astype(float), atol=step, rtol=1e-4, strict=True
                )
        done = strata("dump", before, "--fold", "--format", "json", *flags)
        assert done.returncode == 0, done.stderr
        return " ".join(map(title, json.loads(done.stdout)["graph"]["layers"]))

    return layers_after


AS_OPERATORS = ("simplify", "--opset", "23")
ERF = "d = Div (x, #1.4142135)  e = Erf (d)  g = Add (e, #1)"
TANH = "c = Pow (x, #3)  k = Mul (c, #0.044715)  u = Add (x, k)  v = Mul (u, #0.7978846)  t = Tanh (v)"
HALVED = "g = Add (t, #1)  h = Mul (x, #0.5)  y = Mul (h, g)"
RELU6 = "a = Add (x, #3)  c = Clip (a, #0, #6)"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f"{ERF}  m = Mul (x, g)  y = Mul (m, #0.5)", "gelu"),
        (f"{ERF}  m = Mul (#0.5, g)  y = Mul (m, x)", "gelu"),
        ("d = Mul (x, #0.70710677)  e = Erf (d)  m = Mul (x, e)  a = Add (x, m)  y = Div (a, #2)", "gelu"),
        (f"{TANH}  {HALVED}", "gelu_tanh"),
        (
            "k = Mul (x, #0.044715)  q = Mul (k, x)  u = Add (q, #1)  l = Mul (x, #0.7978846)  v = Mul (l, u)"
            f"  t = Tanh (v)  {HALVED}",
            "gelu_tanh",
        ),
        ("g = Sigmoid (x)  y = Mul (g, x)", "swish"),
        ("k = Mul (x, #1.702)  g = Sigmoid (k)  y = Mul (x, g)", "swish"),
        ("n = Neg (x)  e = Exp (n)  d = Add (e, #1)  y = Div (x, d)", "swish"),
        ("n = Neg (x)  e = Exp (n)  d = Add (e, #1)  y = Reciprocal (d)", "sigmoid"),
        (f"{RELU6}  m = Mul (x, c)  y = Div (m, #6)", "hard_swish"),
        (f"{RELU6}  m = Div (c, #6)  y = Mul (m, x)", "hard_swish"),
        (f"{RELU6}  y = Div (c, #6)", "hard_sigmoid"),
        ("g = HardSigmoid <alpha = 0.16666667> (x)  y = Mul (x, g)", "hard_swish"),
        ("p = Softplus (x)  t = Tanh (p)  y = Mul (x, t)", "mish"),
        ("k = Mul (x, #0.1)  y = Max (k, x)", "leaky_relu"),
        ("c = Greater (x, #0)  k = Mul (x, #0.1)  y = Where (c, x, k)", "leaky_relu"),
        # Near misses.
        (f"{ERF}  m = Mul (x, g)  y = Mul (m, #0.51)", None),
        (f"{ERF}  m = Mul (z, g)  y = Mul (m, #0.5)", None),
        (f"{ERF}  m = Mul (x, g)  y = Mul (m, #0.5)  y1 = Neg (g)", None),
        (f"{ERF.replace('1.4142135', '1.41')}  m = Mul (x, g)  y = Mul (m, #0.5)", None),
        (f"{TANH.replace('#3', '#2')}  {HALVED}", None),
        (f"{TANH.replace('0.044715', '0.04')}  {HALVED}", None),
        ("g = HardSigmoid (x)  y = Mul (x, g)", "hard_sigmoid mul"),
        ("k = Add (x, #1)  g = Sigmoid (k)  y = Mul (x, g)", None),
        (f"{RELU6}  m = Mul (x, c)  y = Div (m, #5)", None),
        ("a = Sub (x, #1.7e9)  d = Div (a, #1000)  y = Clip (d, #0, #1)", None),
        ("k = Mul (x, #1.5)  y = Max (k, x)", None),
    ],
)
def test_activations(check, body, expected):
    found = check("float[b, 8] x, float[b, 8] z", body, "--fuse", also=AS_OPERATORS)
    assert found == expected if expected else not re.search("gelu|swish|hard_|leaky", found)


CENTERED = "m = ReduceMean (x, #[-1])  d = Sub (x, m)"
VARIANCE = "q = Pow (d, #2)  v = ReduceMean (q, #[-1])  e = Add (v, #1e-5)  r = Sqrt (e)"
AFFINE = "k = Mul (n, w_gain)  y = Add (k, w_bias)"
GROUPS = "g = Reshape (x, #[0, 2, -1])  i = InstanceNormalization (g, ones, zeros)  o = Shape (x)  n = Reshape (i, o)"
NEUTRAL = "ones = Constant <value_floats = [1.0, 1.0]> ()  zeros = Constant <value_floats = [0.0, 0.0]> ()"
BY_CHANNEL = "k = Mul (n, w_channels)  a = Add (k, w_channels)"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f"{CENTERED}  {VARIANCE}  n = Div (d, r)  {AFFINE}", "LayerNorm"),
        (f"{CENTERED}  {VARIANCE}  y = Div (d, r)", "LayerNorm"),
        (f"{CENTERED}  {VARIANCE}  k = Mul (w_gain, d)  y = Div (k, r)", "LayerNorm"),
        (f"{CENTERED}  {VARIANCE}  n = Div (d, r)  {AFFINE}".replace("[-1]", "[2, 3]"), "GroupNorm mul add"),
        (
            f"{CENTERED}  {VARIANCE}  i = Reciprocal (r)  f = Mul (i, w_gain)  a = Mul (x, f)  c = Mul (m, f)"
            "  o = Sub (w_bias, c)  y = Add (a, o)",
            "LayerNorm",
        ),
        (
            f"d = Identity (x)  {VARIANCE}  i = Div (#1, r)  n = Mul (x, i)  y = Mul (w_gain, n)",
            "LayerNorm+rms",
        ),
        (f"d = Identity (x)  {VARIANCE}  n = Div (x, r)  {AFFINE}", "LayerNorm+rms add"),
        (
            "q = Mul (x, x)  u = ReduceSum (q, #[3])  v = Div (u, #8)  i = Pow (v, #-0.5)  y = Mul (x, i)",
            "LayerNorm+rms",
        ),
        (f"{NEUTRAL}  {GROUPS}  {BY_CHANNEL}  y = Identity (a)", "GroupNorm"),
        (f"{NEUTRAL}  {GROUPS}  {BY_CHANNEL}  t = Sigmoid (a)  y = Mul (a, t)", "GroupNorm+silu"),
        # Near misses.
        (f"{CENTERED}  {VARIANCE}  n = Div (d, r)  y = Mul (n, w_channels)", "LayerNorm mul"),
        (
            f"{CENTERED}  {VARIANCE}  n = Div (d, r)  a = Add (n, w_bias)  y = Mul (a, w_channels)",
            "LayerNorm mul",
        ),
        (f"{CENTERED.replace('-1', '2')}  {VARIANCE}  y = Div (d, r)", "Reduce sub LayerNorm+rms"),
        (f"{CENTERED}  {VARIANCE}  y = Div (d, r)".replace("[-1]", "[1]"), None),
        (f"d = Transpose <perm = [0, 1, 3, 2]> (x)  {VARIANCE}  y = Div (d, r)", None),
        (f"{CENTERED}  {VARIANCE}  y = Div (x, r)", None),
        (f"{CENTERED}  {VARIANCE}  y = Mul (d, r)", None),
        (f"{CENTERED}  {VARIANCE.replace('#2', '#4')}  y = Div (d, r)", None),
        (f"{CENTERED}  {VARIANCE}  f = Add (r, #1e-5)  y = Div (d, f)", None),
        ("q = Mul (x, x)  u = ReduceSum (q, #[3])  v = Div (u, #7)  r = Sqrt (v)  y = Div (x, r)", None),
        (f"{NEUTRAL}  {GROUPS}  {AFFINE}", "GroupNorm mul add"),
        (f"{NEUTRAL.replace('1.0]', '2.0]')}  {GROUPS}  y = Identity (n)", "Reshape GroupNorm Reshape"),
    ],
)
def test_norms(check, body, expected):
    inputs = "float[b, 4, h, 8] x, float[8] w_gain, float[8] w_bias, float[4, 1, 1] w_channels"
    found = check(inputs, body, "--fuse", also=AS_OPERATORS)
    assert found == expected if expected else "Norm" not in found


@pytest.mark.parametrize("opset", [18, 21])
def test_a_fused_group_norm_takes_an_empty_batch(strata, tmp_path, opset):
    body = f"{NEUTRAL}  {GROUPS.replace('-1', '16')}  {BY_CHANNEL}  y = Identity (a)"
    onnx.save(build("float[b, 4, 1, 8] x, float[4, 1, 1] w_channels", body, opset), tmp_path / "in.onnx")
    assert "GroupNorm" in strata("dump", tmp_path / "in.onnx", "--fuse").stdout
    assert strata("convert", tmp_path / "in.onnx", "--fuse", "-o", tmp_path / "out.onnx").returncode == 0
    assert run(tmp_path / "out.onnx", {"x": np.zeros((0, 4, 1, 8), np.float32)})[0].shape == (0, 4, 1, 8)


def test_a_norm_of_halves_needs_no_casts(check):
    body = f"d = Cast <to = 1> (x)  {VARIANCE}  n = Div (d, r)  c = Cast <to = 10> (n)  y = Mul (c, w)"
    assert check("float16[b, 8] x, float16[8] w", body, "--fuse", also=AS_OPERATORS) == "LayerNorm+rms"


HEADS = "float[b, 2, s, 4] q, float[b, 2, t, 4] k, float[b, 2, t, 6] v"
PRODUCT = "kt = Transpose <perm = [0, 1, 3, 2]> (k)  p = MatMul (q, kt)"
WEIGH = "a = Softmax (z)  y = MatMul (a, v)"
GUARDED = "a = Softmax (z)  n = IsNaN (a)  g = Where (n, #0, a)  y = MatMul (g, v)"
KEPT = "bool[b, 1, s, t] mask"


@pytest.mark.parametrize(
    ("more", "body", "expected"),
    [
        ("", f"z = Div (p, #2)  {WEIGH}", "Attention"),
        ("", f"z = Mul (p, #-0.5)  {WEIGH}", "mul Attention"),
        ("float[2, 1, 1] w", f"z = Mul (p, w)  {WEIGH}", "mul Attention"),
        # Near misses.
        (KEPT, f"z = Where (mask, p, #-10000)  {WEIGH}", None),
        ("", "a = Softmax <axis = 2> (p)  y = MatMul (a, v)", None),
        ("", "a = LogSoftmax (p)  y = MatMul (a, v)", None),
        ("", "y1 = Softmax (p)  y = MatMul (y1, v)", None),
        ("", f"z = Tanh (p)  {WEIGH}", None),
        ("", f"z = Div (#2, p)  {WEIGH}", None),
        ("float[t] u", f"z = Mul (p, u)  {WEIGH}", None),
        ("float[3, 1, 1, s, t] u", f"z = Add (p, u)  {WEIGH}", None),
        ("", "a = Softmax (p)  n = IsNaN (a)  g = Where (n, #1, a)  y = MatMul (g, v)", None),
    ],
)
def test_attention_scores(check, more, body, expected):
    found = check(", ".join(filter(None, (HEADS, more))), f"{PRODUCT}  {body}", "--fuse", also=AS_OPERATORS)
    assert found == expected if expected else "Attention" not in found


@pytest.mark.parametrize(
    ("mask", "body", "for_a_backend"),
    [
        (
            KEPT,
            f"m = Where (mask, #0, {LOWEST})  u = Mul (p, #0.5)  z = Add (u, m)  {WEIGH}",
            "Where Attention",
        ),
        (KEPT, f"z = Where (mask, p, {LOWEST})  {WEIGH}", "Where Reduce abs less Where Where mul Attention"),
        (
            KEPT,
            f"z = Where (mask, p, {LOWEST})  {GUARDED}",
            "Where Reduce abs less Where Where mul Attention",
        ),
        (KEPT, f"z = Where (mask, p, #-inf)  {WEIGH}", "Where Reduce abs less Where mul Attention"),
        (KEPT, f"z = Where (mask, p, #-inf)  {GUARDED}", "Where Attention"),
        ("float[b, 2, s, t] mask", f"z = Add (p, mask)  {WEIGH}", "Reduce abs less Where mul Attention"),
        ("float[b, 1, 1, t] mask", f"z = Add (mask, p)  {GUARDED}", "Reduce abs less Expand Attention Where"),
        (
            "int64[b, 1, 1, t] mask",
            f"c = Cast <to = 1> (mask)  o = Sub (#1, c)  m = Mul (o, {LOWEST})  z = Add (p, m)  {WEIGH}",
            "Cast sub mul Reduce abs less Where mul Expand Attention",
        ),
    ],
)
def test_a_wholly_masked_row_gives_what_it_gave(check, tmp_path, mask, body, for_a_backend):
    """ONNX Runtime's operator differs from the definition on such a row, and from one version to the next."""
    inputs, body = f"{HEADS}, {mask}", f"{PRODUCT}  {body}"
    backend = tmp_path / "backend.json"
    kinds = "Attention Where Reduce Binary Unary Expand Cast ShapeOf".split()
    backend.write_text(json.dumps({"layers": {kind: {} for kind in kinds}}))
    assert check(inputs, body, "--fuse", "--backend", backend) == for_a_backend
    assert "Attention" in check(inputs, body, "--fuse", also=AS_OPERATORS)
    feed = draw_inputs(build(inputs, body, 18))
    [got] = run_optimized(onnx.load(tmp_path / "out.onnx"), [feed])
    np.testing.assert_allclose(got["y"], run(tmp_path / "in.onnx", feed)[0], atol=1e-4)


def split_heads(name, count):
    return f"{name}4 = Reshape ({name}3, #[0, 0, {count}, 4])  {name}h = Transpose <perm = [0, 2, 1, 3]> ({name}4)  "


def repeated(source, name, axis=2):
    return (
        f"{name}u = Unsqueeze ({source}, #[{axis}])  {name}e = Expand ({name}u, #[1, 2, 2, 1, 1])"
        f"  {name}s = Shape <start = 2> ({source})  {name}n = Shape <end = 1> ({source})"
        f"  {name}z = Concat <axis = 0> ({name}n, #[4], {name}s)  {name} = Reshape ({name}e, {name}z)  "
    )


def turned(source, name):
    return (
        f"{name}a = Slice ({source}, #[0], #[2], #[-1])  {name}b = Slice ({source}, #[2], #[4], #[-1])"
        f"  {name}m = Neg ({name}b)  {name}j = Concat <axis = -1> ({name}m, {name}a)"
        f"  {name}c = Mul ({source}, cos)  {name}d = Mul ({name}j, sin)  {name} = Add ({name}c, {name}d)  "
    )


TABLES = "twice = Concat <axis = -1> (angles, angles)  cos = Cos (twice)  sin = Sin (twice)  "
SPLIT = split_heads("q", 4) + split_heads("k", 2) + split_heads("v", 2)
MERGED = (
    f"{PRODUCT}  a = Softmax (p)  o = MatMul (a, v)  ot = Transpose <perm = [0, 2, 1, 3]> (o)"
    "  y = Reshape (ot, #[0, 0, 16])"
)
CACHE = "y1 = Concat <axis = 2> (past_key, kr)  y2 = Concat <axis = 2> (past_value, vh)  "


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f"q = Identity (qh)  {repeated('kh', 'k')} {repeated('vh', 'v')}", "Attention+heads"),
        (
            f"q = Identity (qh)  kr = Identity (kh)  {CACHE} {repeated('y1', 'k')} {repeated('y2', 'v')}",
            "Attention+heads",
        ),
        (
            f"{TABLES} {turned('qh', 'q')} {turned('kh', 'kr')} {CACHE} {repeated('y1', 'k')} {repeated('y2', 'v')}",
            "RotaryEmbedding+heads RotaryEmbedding+heads Attention+heads",
        ),
        # The heads are repeated as a whole, not each by itself.
        (
            f"q = Identity (qh)  {repeated('kh', 'k', 1)} {repeated('vh', 'v', 1)}",
            "Attention Transpose Reshape",
        ),
    ],
)
def test_attention_takes_in_its_heads_and_cache(check, body, expected):
    inputs = (
        "float[b, s, 16] q3, float[b, s, 8] k3, float[b, s, 8] v3, float[s, 2] angles,"
        " float[b, 2, t, 4] past_key, float[b, 2, t, 4] past_value"
    )
    found = check(inputs, f"{SPLIT} {body} {MERGED}", "--fuse", also=AS_OPERATORS)
    assert found.endswith(expected)
    assert "Transpose" in expected or (
        "Transpose" not in found and found.count("Concat") == body.count(TABLES)
    )


def test_attention_with_batch_and_heads_on_one_axis(check):
    body = (
        "kt = Transpose <perm = [0, 2, 1]> (k)  p = MatMul (q, kt)  u = Reshape (p, #[2, 3, 4, 5])"
        f"  m = Where (mask, #0, {LOWEST})  l = Add (u, m)  z = Reshape (l, #[6, 4, 5])  {WEIGH}"
    )
    inputs = "float[6, 4, 8] q, float[6, 5, 8] k, float[6, 5, 8] v, bool[2, 1, 4, 5] mask"
    assert "Attention" in check(inputs, body, "--fuse", also=AS_OPERATORS)


EVEN_ODD = "a = Slice (x, #[0], #[4], #[3], #[2])  o = Slice (x, #[1], #[4], #[3], #[2])"
DIRECT = (
    "c = Cos (angles)  n = Sin (angles)  ac = Mul (a, c)  on = Mul (o, n)  an = Mul (a, n)  oc = Mul (o, c)"
)
IN_TURNS = (
    "fu = Unsqueeze (f, #[-1])  gu = Unsqueeze (g, #[-1])  j = Concat <axis = -1> (fu, gu)"
    "  y = Reshape (j, #[0, 0, 0, 4])"
)
TWO_HALVES = "a, o = Split <axis = -1, num_outputs = 2> (x)"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (TABLES + turned("x", "y"), "RotaryEmbedding"),
        (
            f"{TWO_HALVES}  {DIRECT}  f = Sub (ac, on)  g = Add (an, oc)  y = Concat <axis = 3> (f, g)",
            "RotaryEmbedding",
        ),
        (
            f"{EVEN_ODD}  {DIRECT}  f = Sub (ac, on)  g = Add (an, oc)  {IN_TURNS}",
            "RotaryEmbedding+interleaved",
        ),
        (
            "front = Slice (long, #[0], #[4], #[3])  rest = Slice (long, #[4], #[6], #[3])"
            f"  {TABLES} {turned('front', 'r')}  y = Concat <axis = 3> (r, rest)",
            "RotaryEmbedding+rotary_size",
        ),
        # Near misses.
        ("cos = Cos (free)  sin = Sin (free)  " + turned("x", "y"), None),
        (TABLES + turned("x", "y").replace("Neg (yb)", "Neg (ya)").replace("(ym, ya)", "(ym, yb)"), None),
        (f"{EVEN_ODD}  {DIRECT}  f = Sub (ac, on)  g = Add (an, oc)  y = Concat <axis = 3> (f, g)", None),
        (f"{TWO_HALVES}  {DIRECT}  f = Sub (on, ac)  g = Add (an, oc)  y = Concat <axis = 3> (f, g)", None),
    ],
)
def test_rotary_embeddings(check, body, expected):
    inputs = "float[b, 2, s, 4] x, float[b, 2, s, 6] long, float[s, 2] angles, float[s, 4] free"
    found = check(inputs, body, "--fuse", also=AS_OPERATORS)
    assert found.endswith(expected) if expected else "Rotary" not in found


CONV = "c = Conv <pads = [1, 1, 1, 1]> (x, w, w_bias)"
IMAGES = (
    "float[b, 4, h, 4] x, float[4, 4, 3, 3] w, float[4] w_bias, float[4, 4] w_matrix, float[4, 1, 1] w_channels,"
    " float[4] w_positive, float[b, h, 4, 4] last"
)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f"{CONV}  a = Add (x, c)  y = Relu (a)", "Convolution+bias+residual+relu"),
        (f"{CONV}  y = Clip (c, #0, #6)", "Convolution+bias+clip"),
        (f"{CONV}  g = Sigmoid (c)  y = Mul (c, g)", "Convolution+bias+swish"),
        (
            "m = MatMul (x, w_matrix)  a = Add (w_bias, m)  r = Add (a, x)  y = Tanh (r)",
            "MatMul+bias+residual+tanh",
        ),
        # Near misses.
        (f"{CONV}  r = Relu (c)  y = Add (r, x)", "Convolution+bias+relu add"),
        (f"{CONV}  y = Relu (c)  y1 = Neg (c)", "Convolution+bias relu neg"),
        (f"{CONV}  m = ReduceMax (x, #[2])  y = Add (c, m)", "Convolution+bias Reduce add"),
        (f"{CONV}  m = ReduceMax <keepdims = 0> (x)  y = Clip (c, #0, m)", "Convolution+bias Reduce Clip"),
        ("m = MatMul (x, w_matrix)  y = Add (m, w_channels)", "MatMul add"),
    ],
)
def test_epilogues(check, body, expected):
    assert check(IMAGES, body, "--fuse") == expected


QUANTIZED = "uint8[b, 4, h, 4] x, int8[4, 4, 1, 1] w, float[4] w_positive, int32[4] w_bias, int8[4, 4] w_matrix, uint8 w_zero"
REAL = "d = DequantizeLinear (x, #0.02, w_zero)"
FILTERED = f"{REAL}  f = DequantizeLinear <axis = 0> (w, w_positive)"
BIASED = f"{FILTERED}  k = Mul (w_positive, #0.02)  o = DequantizeLinear <axis = 0> (w_bias, k)  c = Conv (d, f, o)"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f"{BIASED}  y = QuantizeLinear (c, #0.05, w_zero)", "QuantizedConvolution+bias"),
        (f"{BIASED.replace('#0.02)', '#0.03)')}  y = QuantizeLinear (c, #0.05)", "QuantizedConvolution+bias"),
        (
            f"{BIASED}  a = Add (c, d)  r = Tanh (a)  y = QuantizeLinear (r, #0.01, w_zero)",
            "QuantizedConvolution+bias+residual+tanh",
        ),
        (
            f"{REAL}  f = DequantizeLinear (w_matrix, w_positive)  m = MatMul (d, f)  y = QuantizeLinear (m, #0.05)",
            "QuantizedMatMul",
        ),
        (f"{REAL}  m = Mul (d, d)  y = QuantizeLinear (m, #0.05)", "QuantizedBinary"),
        (f"{REAL}  m = GlobalAveragePool (d)  y = QuantizeLinear (m, #0.05)", "QuantizedPooling"),
        (f"{REAL}  m = Transpose (d)  y = QuantizeLinear (m, #0.02, w_zero)", "Transpose"),
        # Near misses.
        (f"{REAL}  m = Transpose (d)  y = QuantizeLinear (m, #0.03, w_zero)", "QuantizedTranspose"),
        (f"{REAL}  y = QuantizeLinear (d, #0.03, w_zero)", None),
        (f"{FILTERED.replace('axis = 0', 'axis = 1')}  c = Conv (d, f)  y = QuantizeLinear (c, #0.05)", None),
        (f"{FILTERED}  y1 = Conv (d, f)  y = QuantizeLinear (y1, #0.05)", None),
        (f"{FILTERED}  c = Conv (d, f)  y = QuantizeLinear (c, w_positive)", None),
        (f"{REAL}  n = Neg (d)  m = Mul (d, n)  y = QuantizeLinear (m, #0.05)", None),
    ],
)
def test_quantized_layers(check, body, expected):
    found = check(QUANTIZED, body, "--fuse")
    assert found == expected if expected else "Quantized" not in found
    if "Conv" in body:
        assert check(QUANTIZED, body, "--fuse", "--layout", "channels-last").count("Quantized") == bool(
            expected
        )


AGAIN = "y = Conv (m, w)"
TWO = "Transpose Convolution+bias {} Convolution Transpose"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f"{CONV}  m = PRelu (c, w_channels)  {AGAIN}", TWO.format("prelu")),
        (f"{CONV}  m = Add (c, x)  {AGAIN}", TWO.format("add")),
        (f"{CONV}  m = Mul (c, w_bias)  {AGAIN}", TWO.format("mul")),
        (f"{CONV}  m = MaxPool <kernel_shape = [2, 1]> (c)  {AGAIN}", TWO.format("Pooling")),
        (f"{CONV}  m = Softmax <axis = 1> (c)  {AGAIN}", TWO.format("Softmax")),
        (f'{CONV}  m = Pad <mode = "reflect"> (c, #[0, 0, 1, 2, 0, 0, 3, 0])  {AGAIN}', TWO.format("Pad")),
        (f"{CONV}  m = Slice (c, #[0, 0, 1], #[9, 9, 5])  {AGAIN}", TWO.format("Slice")),
        (
            f"{CONV}  p, q = Split <axis = 1> (c, #[1, 3])  m = Concat <axis = 1> (q, p)  {AGAIN}",
            TWO.format("Split Concat"),
        ),
        (
            f'{CONV}  k = Constant <value_floats = [1.0, 1.0, 2.0, 3.0]> ()  m = Resize <mode = "linear"> (c, , k)  {AGAIN}',
            TWO.format("Resize"),
        ),
        (f"{CONV}  m = InstanceNormalization (c, w_bias, w_bias)  {AGAIN}", TWO.format("GroupNorm")),
        (
            f"{CONV}  m = BatchNormalization (c, w_bias, w_bias, w_bias, w_positive)  {AGAIN}",
            TWO.format("mul add"),
        ),
        (f"{CONV}  y = ReduceMean <keepdims = 0> (c, #[2, 3])", "Transpose Convolution+bias Reduce"),
        (f"{CONV}  y = ReduceMax <keepdims = 0> (c, #[2])", "Transpose Convolution+bias Reduce Transpose"),
        (f"{CONV}  y = ArgMax <axis = 1, keepdims = 0> (c)", "Transpose Convolution+bias ArgReduce"),
        (f"{CONV}  p = GlobalAveragePool (c)  y = Flatten (p)", "Transpose Convolution+bias Pooling Squeeze"),
        (
            "f = Transpose <perm = [0, 3, 1, 2]> (last)  m = Relu (f)  c = Conv (m, w)"
            "  y = Transpose <perm = [0, 2, 3, 1]> (c)",
            "relu Convolution",
        ),
        # These depend on the order of the axes.
        (f"{CONV}  m = LayerNormalization (c, w_bias)  {AGAIN}", TWO.format("Transpose LayerNorm Transpose")),
        (f"{CONV}  m = LRN <size = 3> (c)  {AGAIN}", TWO.format("Transpose LocalResponseNorm Transpose")),
        ("y, y1 = MaxPool <kernel_shape = [2, 2]> (x)", "Pooling"),
        (
            f"{CONV}  m = ReduceMean (c, #[2, 3])  y = Sub (c, m)",
            "Transpose Convolution+bias Reduce sub Transpose",
        ),
        (
            "q = QuantizeLinear (x, #0.5)  k = Constant <value = uint8[1, 4, 1, 2] {1, 2, 3, 4, 5, 6, 7, 8}> ()"
            "  y = ConvInteger (q, k)",
            "Quantize Transpose QuantizedConvolution Transpose",
        ),
    ],
)
def test_channels_last(check, body, expected):
    assert check(IMAGES, body, "--layout", "channels-last") == expected


def test_a_mean_of_long_rows_keeps_its_layout(check):
    body = "c = Conv (x, w)  m = ReduceMean (c, #[2])  y = Sub (c, m)"
    found = check("float[b, 2, h] x, float[4, 2, 1] w", body, "--layout", "channels-last")
    assert "Convolution Transpose Reduce" in found
