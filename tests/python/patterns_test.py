"""Patterns that are written in Python."""

import threading

import numpy as np
import pytest
from edited_models import assert_close, graph_of, inputs_for, operators, run

import strata
from strata.match import Coefficient, Constant, Made, Scalar, maybe_cast, op, relu, sigmoid, sqrt, unary

SWISH = "(float[n, 4] x) => (y) { a = Mul (x, k)  s = Sigmoid (a)  y = Mul (s, x) }"
RELU = "(float[n] x) => (y) { r = Relu (x)  y = Neg (r) }"


@strata.pattern(lambda x, alpha: x * sigmoid(alpha * x), alpha=Scalar)
def swish(r, x, alpha):
    return r.op("Swish", x, alpha=alpha.number)


def matches(formula, nodes, opset=18, **kinds):
    """What the variables stand for in each match."""
    found = []

    def note(_, *variables):
        found.append([getattr(each, "name", each) for each in variables])

    numbers = {"two": np.float32(2), "half": np.float32(0.5), "last": [-1], "w": (2, 2)}
    graph = graph_of(f"(float[2, 2] x, float[2, 2] z) => (y) {{ {nodes} }}", opset, **numbers)
    strata.rewrite(graph, [strata.pattern(formula, **kinds)(note)])
    return found


@pytest.mark.parametrize(
    ("formula", "kinds", "nodes", "expected"),
    [
        (lambda a, b: a + 2 * b, {}, "d = Div (z, half)  y = Add (d, x)", [["x", "z"]]),
        (lambda a, b: a + 2 * b, {}, "d = Mul (z, half)  y = Add (d, x)", []),
        (lambda a: a * relu(a), {}, "r = Relu (z)  y = Mul (x, r)", []),
        (lambda a: -relu(a), {}, "r = Relu (x)  m = Neg (r)  y = Add (m, r)", []),
        (lambda a: relu(a**2), {}, "p = Pow (x, two)  y = Relu (p)", [["x"]]),
        (lambda a: relu(a**-0.5), {}, "s = Sqrt (x)  p = Reciprocal (s)  y = Relu (p)", [["x"]]),
        (lambda a, k: sqrt(k * a), {"k": Coefficient}, "p = Div (x, two)  y = Sqrt (p)", [["x", 0.5]]),
        (lambda a, b: a @ b, {"b": Constant}, "p = MatMul (x, z)  y = MatMul (p, w)", [["p", "w"]]),
        (lambda a, b: relu(a) | sqrt(b), {}, "y = Sqrt (x)", [[None, "x"]]),
        (
            lambda a: relu(maybe_cast(sqrt(a))),
            {},
            "s = Sqrt (x)  c = Cast <to = 11> (s)  y = Relu (c)",
            [["x"]],
        ),
        (lambda a: op("Softmax", a, axis=-1), {}, "s = Softmax (x)  y = Softmax <axis = 0> (s)", [["x"]]),
        (lambda a: op("ReduceMean", a, [-1]), {}, "y = ReduceMean (x, last)", [["x"]]),
        (lambda a: op("ReduceMean", a, [-1]), {"opset": 13}, "y = ReduceMean <axes = [-1]> (x)", [["x"]]),
        (lambda a: op("ReduceMean", a, [0]), {}, "y = ReduceMean (x, last)", []),
        (lambda a, b: op("Gemm", a, b), {}, "y = Gemm (x, w, z)", []),
        (lambda a, g: g(a, ...), {"g": Made("Gemm", alpha=1)}, "[fc] y = Gemm (x, w, z)", [["x", "fc"]]),
        (lambda a: op("Relu", a), {}, "o = acme.Relu (x)  y = Relu (o)", [["o"]]),
        (lambda a: op("Own", a, domain="other"), {}, "y = acme.Own (x)", []),
        (
            lambda a: op("Own", a, n=2, domain="acme"),
            {},
            "o = acme.Own <n = 2> (x)  y = acme.Own <n = 3> (o)",
            [["x"]],
        ),
    ],
)
def test_a_formula_matches_just_what_it_says(formula, kinds, nodes, expected):
    assert matches(formula, nodes, **kinds) == expected


@pytest.mark.parametrize("verb", [strata.rewrite, strata.simplify, strata.fuse])
def test_a_newer_operator_is_kept_and_decomposed_on_saving(verb):
    graph, log = graph_of(SWISH, k=np.float32(1.5)), []
    result = verb(graph, patterns=[swish], log=log)
    assert [layer.op_type for layer in result.layers] == ["Swish"]
    assert (log[0].pattern, {each.node for each in result.layers[0].sources}) == (
        "swish",
        {"Swish", "a", "s", "y"},
    )
    feed = inputs_for(graph)
    assert_close(run(result, feed)["y"], run(graph, feed)["y"])


def test_a_pattern_has_arithmetic_reaches_subgraphs_and_may_decline():
    @strata.pattern(lambda x: relu(x))
    def by_abs(r, x):
        return r.decline("it is the input") if x.name == "x" else (x + abs(x)) / 2

    branch = "{0}_branch = {0} () => (float[n] {0}_y) {{ {0}_y = Relu (a) }}"
    text = f"r = Relu (x)  a = Sub (x, r)  y = If (c) <{branch.format('then')}, {branch.format('else')}>"
    log = []
    result = strata.rewrite(graph_of(f"(float[n] x, bool c) => (y) {{ {text} }}"), [by_abs], log=log)
    assert [layer.op_type for layer in result.layers[2].subgraphs[0].layers] == ["Abs", "Add", "Div"]
    assert [each.reason for each in log] == ["", "", "it is the input"]


def test_an_inexact_pattern_stops_before_a_floor():
    rough = strata.pattern(lambda x: relu(x), inexact=True)(lambda r, x: r.op("Softplus", x))
    assert operators(strata.rewrite(graph_of(RELU), [rough])) == "Softplus Neg"
    assert operators(strata.rewrite(graph_of(RELU.replace("Neg", "Floor")), [rough])) == "Relu Floor"


@pytest.mark.parametrize(
    ("function", "error", "message"),
    [
        (lambda r, x: 1 / 0, ZeroDivisionError, "zero"),
        (lambda r, x: r.op("Softmax", x, axis=3), strata.Fault, "axis"),
        (lambda r, x: r.op("Cast", x, to="int8"), RuntimeError, "would become a int8"),
        (lambda r, x: r.op("Relu", x), RuntimeError, "without end"),
        (lambda r, x: r.root.outputs[0] * 2, RuntimeError, "do not settle"),
        (lambda r, x: graph_of(RELU).value("x"), ValueError, "another graph"),
        (lambda r, x: (x, x), ValueError, "2 values for the 1 outputs"),
        (lambda r, x: "x", TypeError, "a value is needed"),
    ],
)
def test_a_mistake_in_a_pattern_raises(function, error, message):
    with pytest.raises(error, match=message):
        strata.rewrite(graph_of(RELU), [strata.pattern(lambda x: relu(x))(function)])


@pytest.mark.parametrize(
    ("formula", "kinds", "message"),
    [
        (lambda x: unary("rellu", x), {}, "no function is called"),
        (lambda x: op("Rellu", x), {}, "give its domain"),
        (lambda x: op("Softmax", x, axes=[1]), {}, "has no attribute"),
        (lambda x: op("ReduceSum", x, axes=[1]), {}, "is an input"),
        (lambda x: relu(x), {"y": Scalar}, "no variable"),
        (lambda x: relu(x), {"x": Made("Relu")}, "needs its inputs"),
        (lambda x: x(x), {}, "Made"),
        (lambda x: "x", {}, "a formula is made of"),
    ],
)
def test_a_mistake_in_a_formula_raises_at_once(formula, kinds, message):
    with pytest.raises((TypeError, ValueError), match=message):
        strata.pattern(formula, **kinds)


def test_handles_expire_with_the_call():
    kept, errors = [], []

    @strata.pattern(lambda x: relu(x))
    def keep(r, x):
        kept.extend([r, x, x.consumers[0], r.op("Abs", x)])
        elsewhere = threading.Thread(
            target=lambda: errors.append(pytest.raises(RuntimeError, lambda: x.name))
        )
        elsewhere.start()
        elsewhere.join()

    graph = graph_of(RELU)
    strata.rewrite(graph, [keep])
    r, x, layer, made = kept
    assert len(errors) == 1
    for use in (
        lambda: x.shape,
        lambda: repr(made),
        lambda: layer.inputs,
        lambda: layer.fields,
        lambda: r.root.name,
        lambda: r.constant(1),
        lambda: r.decline("late"),
        lambda: x + 1,
        lambda: graph.edit().op("Relu", x),
        lambda: graph.edit().remove(layer),
    ):
        with pytest.raises(RuntimeError, match="expired"):
            use()
