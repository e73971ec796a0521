"""A layer that an engine lacks only in some ranks, dtypes or forms stays, between layers that convert."""

import itertools

import numpy as np
import pytest
from small_models import build
from targeted import engine, legalized, simplified

SIX = "float[2, 3, 2, 4, 3, 5] x"
X = "float[2, 3, 4] x"
MASK = "bool[2, 5] mask"
COUNTS = "m = Cast <to = 7> (mask) "


def ranks(names, **limit):
    return engine(**{name: [{"rank": limit}] for name in names.split()})


def without(*dtypes):
    """Only casts take these."""
    names = set(engine()["operators"]) - {"Cast"}
    return engine(**{name: [{"dtype": list(dtypes)}] for name in names})


LAYERS_OF_RANK_SIX = [
    ("Sigmoid", SIX, "y = Sigmoid (x)"),
    ("Add", f"{SIX}, float[4, 1, 1] w", "y = Add (x, w)"),
    ("Mul", f"{SIX}, float[2, 1, 2, 1, 3, 1] z", "y = Mul (x, z)"),
    ("Where", f"{SIX}, bool[3, 5] mask", "y = Where (mask, x, #0.5)"),
    ("Clip", SIX, "y = Clip (x, #-0.5, #0.5)"),
    ("Softmax", SIX, "y = Softmax <axis = 2> (x)"),
    ("ReduceSum", SIX, "y = ReduceSum <keepdims = 0> (x, #[3])"),
    ("ReduceMean", SIX, "y = ReduceMean (x, #[0, 2, 4])"),
    ("ArgMax", SIX, "y = ArgMax <axis = -2, keepdims = 0> (x)"),
    ("TopK", SIX, "y, y1 = TopK <axis = 3> (x, #[2])"),
    ("CumSum", SIX, "a = Constant <value_int = 1> () y = CumSum (x, a)"),
    ("Concat", f"{SIX}, float[2, 3, 1, 4, 3, 5] z", "y = Concat <axis = 2> (x, z)"),
    ("Split", SIX, "y, y1 = Split <axis = 3> (x, #[1, 3])"),
    ("Slice", SIX, "y = Slice (x, #[1, 0, -1], #[3, 3, 0], #[1, 3, 5], #[1, 2, -1])"),
    ("Gather", SIX, "y = Gather <axis = 3> (x, #[[0, -1], [2, 2]])"),
    ("Pad", SIX, "y = Pad (x, #[0, 1, 0, 2, 0, 1, 0, 0, 0, 1, 0, 1], #2.0)"),
    ("Pad", SIX, 'y = Pad <mode = "reflect"> (x, #[1, 2], , #[-3])'),
    ("Expand", "float[2, 1, 2, 1, 3, 1] x", "y = Expand (x, #[3, 1, 4, 1, 2])"),
    ("Tile", SIX, "y = Tile (x, #[1, 2, 1, 2, 1, 3])"),
    ("Trilu", SIX, "y = Trilu (x)"),
    ("LayerNormalization", f"{SIX}, float[5] w", "y = LayerNormalization (x, w)"),
    ("InstanceNormalization", f"{SIX}, float[3] w", "y = InstanceNormalization (x, w, w)"),
    ("MatMul", f"{SIX}, float[5, 2] w", "y = MatMul (x, w)"),
    ("MatMul", f"{SIX}, float[3, 1, 4, 5, 2] z", "y = MatMul (x, z)"),
    ("MatMul", f"{SIX}, float[5] z", "y = MatMul (x, z)"),
    ("Softmax", "float[b, 3, s, 4, 3, 5] x", "y = Softmax (x)"),
]


@pytest.mark.parametrize(("name", "inputs", "body"), LAYERS_OF_RANK_SIX)
def test_a_rank_is_lowered(request, name, inputs, body):
    assert name in legalized(request, build(inputs, body, 18), ranks(f"{name} Expand", min=5))


@pytest.mark.parametrize("limit", [3, 4, 5])
def test_any_transpose_fits_in_three_axes_or_more(request, limit):
    orders = list(itertools.permutations(range(6)))[7::79]
    body = " ".join(f"y{i} = Transpose <perm = {list(order)}> (x)" for i, order in enumerate(orders))
    legalized(request, build(SIX, body, 18), ranks("Transpose", min=limit + 1))


@pytest.mark.parametrize(
    ("name", "inputs", "body"),
    [
        ("Add", "float x, float[3] z", "y = Add (x, z)"),
        ("Exp", "float[1] z", "x = Squeeze (z) y = Exp (x)"),
        ("Softmax", "float[5] x", "y = Softmax (x)"),
        ("Concat", "float[5] x, float[2] z", "y = Concat <axis = 0> (x, z)"),
        ("ReduceMax", "float[5] x", "y = ReduceMax <keepdims = 0> (x)"),
        ("MatMul", "float[5] x, float[5] z", "y = MatMul (x, z)"),
        ("Transpose", "float[2, 5] x", "y = Transpose (x)"),
        ("Gather", X, "i = Constant <value_int = 1> () y = Gather (x, i)"),
    ],
)
def test_a_rank_is_raised(request, name, inputs, body):
    only_four = engine(**{name: [{"least_rank": {"max": 3}}, {"rank": {"min": 5}}]})
    assert name in legalized(request, build(inputs, body, 18), only_four)


FORMS = [
    ("Softmax", {"along_last": False}, X, "y = Softmax <axis = 0> (x)"),
    ("Softmax", {"axis.written": False}, X, "y = Softmax (x)"),
    ("Softmax", {"axis": {"min": 0}}, X, "y = Softmax <axis = 1> (x)"),
    ("ReduceSum", {"along_last": False}, X, "y = ReduceSum <keepdims = 0> (x, #[0])"),
    ("ReduceSum", {"keep_dims": False}, X, "y = ReduceSum <keepdims = 0> (x, #[1])"),
    ("Concat", {"along.min": 0}, X, "y = Concat <axis = 0> (x, x)"),
    ("TopK", {"along_last": False}, X, "y, y1 = TopK <axis = 1> (x, #[2])"),
    ("Gather", {"along_last": False}, X, "y = Gather <axis = 1> (x, #[[2], [0]])"),
    ("Conv", {"kernel_shape.written": False}, f"{X}, float[2, 3, 2] w", "y = Conv (x, w)"),
    ("Conv", {"auto_pad.written": True}, f"{X}, float[2, 3, 2] w", 'y = Conv <auto_pad = "NOTSET"> (x, w)'),
    ("Sub", {"B.added_axes": {"min": 1}}, f"{X}, float[4] z", "y = Sub (x, z)"),
    ("Sub", {"B.broadcast": "inner"}, f"{X}, float[3, 1] z", "y = Sub (x, z)"),
    ("Sub", {"A.broadcast": "scalar"}, X, "y = Sub (#1.0, x)"),
    ("Mul", {"A.constant": True}, f"{X}, float[4] w", "y = Mul (w, x)"),
    ("Less", {"A.constant": True}, f"{X}, float[4] w", "y = Less (w, x) y1 = Less (x, #0.0)"),
    ("MatMul", {"B.broadcast": "inner"}, "float[2, 3, 4, 5] x, float[2, 1, 5, 2] z", "y = MatMul (x, z)"),
    ("Reshape", {"shape.min": {"max": 0}}, X, "y = Reshape (x, #[0, -1, 2])"),
    ("Gather", {"indices.dtype": "int64"}, "float[300, 2] w, int64[4] i", "y = Gather (w, i)"),
    ("Erf", {"dtype": "float16"}, "float16[3] x", "y = Erf (x)"),
    ("Cast", {"input.dtype": "bool", "output.dtype": "int64"}, MASK, "y = Cast <to = 7> (mask)"),
]


@pytest.mark.parametrize(("name", "form", "inputs", "body"), FORMS)
def test_a_form_is_avoided(request, name, form, inputs, body):
    assert name in legalized(request, build(inputs, body, 18), engine(**{name: [form]}))


@pytest.mark.parametrize(
    ("lacks", "body", "operators"),
    [
        ("Unsqueeze", "y = Unsqueeze (x, #[1])", ["Reshape"]),
        ("Reshape", "y = Reshape (x, #[2, 1, 3, 4])", ["Unsqueeze"]),
        ("Reshape", "y = Reshape (x, #[6, 4])", ["Flatten"]),
        ("Identity", "y = Identity (x)", ["Concat"]),
    ],
)
def test_a_view_becomes_another(request, lacks, body, operators):
    assert legalized(request, build(X, body, 18), engine(lacks=lacks)) == operators


INTEGERS = [
    (MASK, COUNTS + "a = Constant <value_int = 1> () c = CumSum (m, a) p = Mul (c, m) y = Add (p, #[1])"),
    (MASK, COUNTS + "s = ReduceSum (m, #[1]) d = Sub (s, #[7]) a = Abs (d) y = Max (a, #[4])"),
    (MASK, COUNTS + "t = Transpose (m) c = Concat <axis = 0> (t, t) y = Pad (c, #[1, 0, 0, 1])"),
    (MASK, COUNTS + "y = Where (mask, m, #[-3])"),
]


@pytest.mark.parametrize("lacked", [["int64"], ["int64", "int32"]])
@pytest.mark.parametrize(("inputs", "body"), INTEGERS)
def test_integers_that_fit_are_cast_only_at_the_ends(request, inputs, body, lacked):
    assert legalized(request, build(inputs, body, 18), without(*lacked)).count("Cast") == 2


@pytest.mark.parametrize(
    "body",
    [
        "t = Transpose (mask) s = Slice (t, #[1], #[4]) y = Tile (s, #[2, 1])",
        "u = Unsqueeze (mask, #[1]) y = Expand (u, #[3, 1])",
    ],
)
def test_booleans_are_moved_as_numbers(request, body):
    assert legalized(request, build(MASK, body, 18), without("bool")).count("Cast") == 2


@pytest.mark.parametrize(
    "body",
    [
        "u = Unsqueeze (i, #[1]) t = Transpose (u) y = Cast <to = 1> (t)",
        "a = Sub (i, j) y = Gather (w, a)",
        "y = Equal (i, #[16777215])",
    ],
)
def test_integers_of_any_size_need_no_proof_here(request, body):
    large = np.array([2**40, 2**32 + 16777215, 16777216, 16777215])
    model = build("float[9, 2] w, int64[4] i, int64[4] j", body, 18)
    legalized(request, model, without("int64"), {"i": large, "j": large - 3})


def test_an_index_is_bounded_by_its_table(request):
    model = build("float[300, 2] w, int64[4] i", "y = Add (i, #[1]) y1 = Gather (w, i)", 18)
    legalized(request, model, without("int64"))


def test_the_premise_on_sizes_is_printed(request):
    model = build("bool[b, s] mask", COUNTS + "y = ReduceSum (m)", 18)
    done, _, _ = simplified(request, model, without("int64"))
    assert done.returncode == 0
    assert "int32 fit" in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("lacked", "inputs", "body"),
    [
        ("int64", "int64[4] i", "y = Add (i, #[1])"),
        ("int64", "int64[2, 4] i", "y = Transpose (i)"),
        ("int64", "int64[4] i", "y = Equal (i, #[16777216])"),
        ("int64", "int32[4] i", "l = Cast <to = 7> (i) y = Add (l, #[1])"),
        ("int64", MASK, COUNTS + "p = Mul (m, #[65536]) y = Mul (p, p)"),
        ("int64", "bool[b, s] mask", COUNTS + "y = ReduceMax (m)"),
        ("int64 int32", MASK, COUNTS + "y = Add (m, #[16777216])"),
        ("int64 int32", MASK, COUNTS + "a = Add (m, #[6]) y = Div (a, #[2])"),
        ("int64 int32 int8", "int8[4] i", "y = Mul (i, i)"),
        ("double", "double[4] x", "y = Sqrt (x)"),
    ],
)
def test_numbers_that_may_not_fit_are_refused(request, lacked, inputs, body):
    done, _, result = simplified(request, build(inputs, body, 18), without(*lacked.split()))
    assert (done.returncode, result.exists()) == (1, False), done.stderr


def test_views_between_neighbours_cancel(request):
    body = "x = Reshape (z, #[2, 3, 2, 4, 5]) s = Sigmoid (x) m = Mul (s, w) p = Softmax (m) y = Flatten (p)"
    model = build("float[240] z, float[4, 5] w", body, 18)
    operators = legalized(request, model, engine({"rank": {"min": 5}}))
    assert operators == ["Reshape", "Sigmoid", "Mul", "Softmax", "Reshape"]


def test_a_layer_can_need_several_adapters(request):
    model = build("bool[2, 3, 2, 4, 3] mask", "y = Concat <axis = 0> (mask, mask)", 18)
    legalized(request, model, engine(Concat=[{"rank": {"min": 5}}, {"dtype": "bool"}, {"along_last": False}]))


def test_a_decomposed_layer_is_not_adapted_first(request):
    operators = legalized(request, build(X, "y = Mish (x)", 18), engine(lacks="Mish"))
    assert operators == ["Softplus", "Tanh", "Mul"]


@pytest.mark.parametrize("description", [engine(lacks="Trilu"), engine(Add={"constant": ["B"]})])
def test_constants_are_computed_past_the_budget(request, description):
    body = "e = Expand (#1.0, #[600, 600]) t = Trilu (e) y = Add (x, t)"
    assert legalized(request, build("float[b, 1, 600] x", body, 18), description) == ["Add"]
