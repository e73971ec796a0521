"""What `simplify` computes of layers on constants is what ONNX Runtime computes."""

import os

import numpy as np
import onnx
import pytest
from constant_forms import FORMS
from onnx import TensorProto, helper, numpy_helper
from small_models import build, draw_inputs, run

DRAWS = int(os.environ.get("STRATA_DRAWS", "80"))


def model_of(nodes, constants, outputs, inputs=()):
    values = [helper.make_empty_tensor_value_info(name) for name in outputs]
    graph = helper.make_graph(nodes, "constants", inputs, values, constants)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 23)], ir_version=11)


def runnable_forms(name):
    """Nodes, each with its constants and with what ONNX Runtime makes of them."""
    for seed in range(DRAWS):
        op, operands, attributes = FORMS[name](np.random.default_rng(seed))
        names = ["" if each is None else f"k{seed}_{slot}" for slot, each in enumerate(operands)]
        constants = [numpy_helper.from_array(*pair) for pair in zip(operands, names, strict=True) if pair[1]]
        outputs = [f"y{seed}_{slot}" for slot in range({"TopK": 2, "LayerNormalization": 3}.get(op, 1))]
        node = helper.make_node(op, names, outputs, **attributes)
        try:
            yield node, constants, run(model_of([node], constants, outputs).SerializeToString(), {})
        except Exception as error:
            if not type(error).__module__.startswith("onnxruntime"):
                raise


@pytest.fixture
def simplified(strata, tmp_path):
    def simplify(model, *options):
        onnx.save(model, tmp_path / "in.onnx")
        done = strata("simplify", tmp_path / "in.onnx", "-o", tmp_path / "out.onnx", *options)
        assert done.returncode == 0, done.stderr
        return onnx.load(tmp_path / "out.onnx")

    return simplify


def operators(model):
    return " ".join(node.op_type for node in model.graph.node if node.op_type != "Constant")


def assert_same_results(before, after):
    feed = draw_inputs(before)
    results = (run(model.SerializeToString(), feed) for model in (after, before))
    for got, wanted in zip(*results, strict=True):
        np.testing.assert_array_equal(got, wanted, strict=True)


@pytest.mark.parametrize("name", FORMS)
def test_random_layers_on_constants_are_computed_as_the_runtime_does(simplified, name):
    nodes, constants, results = zip(*runnable_forms(name), strict=True)
    outputs = [output for node in nodes for output in node.output]
    after = simplified(model_of(nodes, sum(constants, []), outputs), "--skip", "equal-layers")
    computed = {tensor.name: numpy_helper.to_array(tensor) for tensor in after.graph.initializer}
    wrong = []
    for node, own, wanted in zip(nodes, constants, results, strict=True):
        for output, array in zip(node.output, wanted, strict=True):
            got = computed.get(output, array)
            is_exact = array.dtype.kind != "f" or name in ("running_sum", "scatter", "move", "clip")
            tolerance = 0 if is_exact else 2e-5
            if (got.dtype, got.shape) != (array.dtype, array.shape) or not np.allclose(
                got, array, tolerance, tolerance, equal_nan=True
            ):
                wrong.append(f"{onnx.printer.to_text(node)} on {[list(each.dims) for each in own]}")
    assert wrong == []
    # The rest are forms on which runtimes disagree.
    assert len(computed.keys() & outputs) > 0.7 * len(outputs) > 0.4 * DRAWS


def constant(name, text):
    return f"{name} = Constant <value = {text}> ()  "


TABLE = constant("k", "float[2, 3] {1, 2, 3, 10, 20, 30}")
TENTHS = constant("k", "float[1, 10] {" + ", ".join(["0.7"] * 10) + "}")
MASK = constant("k", "float[3] {-inf, -1, inf}")


@pytest.mark.parametrize(
    ("body", "left"),
    [
        (TABLE + "y = ReduceSum (k, #[0, -2])", ""),
        (TABLE + "y = ReduceMax (k, #[1, 1, 0, -1])", ""),
        (MASK + 'c = Clip (k, "", #0)  y = Mul (x, c)', "Mul"),
        (MASK + "c = Clip (k, #0)  y = Mul (x, c)", "Mul"),
        (constant("k", "uint64[2] {1152921573326323713, 9223372586610589697}") + "y = Cast <to = 1> (k)", ""),
        (constant("k", "int64[2] {1152921573326323713, -1152921573326323713}") + "y = Cast <to = 1> (k)", ""),
        (TABLE + "y, y1, y2 = Split <axis = 1> (k, #[1, 0, 2])", ""),
        (TABLE + "y, y1 = Split <axis = -1, num_outputs = 2> (k)", ""),
        (TENTHS + "i = Constant <value_int = 1> ()  s = CumSum (k, i)  y = Floor (s)", ""),
        (TENTHS + "s = ReduceSum (k)  y = Floor (s)", "ReduceSum Floor"),
        (TABLE + "s = ReduceSum (k)  y = Floor (s)", ""),
        (TABLE + "t = Transpose (k)  p = MatMul (k, t)  y = Cast <to = 7> (p)", ""),
    ],
)
def test_awkward_constants_keep_every_bit(simplified, body, left):
    before = build("float[3] x", body, 18)
    after = simplified(before)
    assert operators(after) == left
    assert_same_results(before, after)


@pytest.mark.parametrize(
    "body",
    [
        "r = ReduceSum <keepdims = 0> (x, #[1, -2])  y = Unsqueeze (r, #[1])",
        "r = ReduceMax (x, #[1, 1])  y = Squeeze (r, #[1])",
        "t = Transpose <perm = [1, 0, 2]> (x)  y = ReduceMax <keepdims = 0> (t, #[0, -3])",
        "r = ReduceMax (x, #[1, -2])  y = ReduceMax <keepdims = 0> (r, #[2, 2])",
        "r = ReduceMax <keepdims = 0> (x, #[1, -2])  y = Shape (r)",
        "r = ReduceMax <keepdims = 0> (w, #[1, -2])  y = Add (r, x)",
    ],
)
def test_an_axis_that_a_reduction_names_twice_counts_once(simplified, body):
    before = build("float[3, 3, 4] x, float[3, 2, 4] w", body, 18)
    assert_same_results(before, simplified(before))


@pytest.mark.parametrize(
    ("dtype", "back", "left"),
    [
        (TensorProto.FLOAT16, "Cast <to = 1> (c)", "Cast Cast Expand"),
        (TensorProto.BFLOAT16, "Cast <to = 1> (c)", "Expand Cast Cast"),
        (TensorProto.FLOAT8E4M3FN, "DequantizeLinear (c, #2)", "Expand Cast DequantizeLinear"),
        (TensorProto.INT4, "DequantizeLinear (c, #2)", "Expand Cast DequantizeLinear"),
    ],
)
def test_only_dtypes_that_runtimes_can_repeat_are_expanded(simplified, dtype, back, left):
    before = build("float[1, 4] x", f"e = Expand (x, #[3, 4])  c = Cast <to = {dtype}> (e)  y = {back}", 21)
    after = simplified(before)
    assert operators(after) == left
    assert_same_results(before, after)


def test_a_product_that_is_too_much_work_stays(simplified):
    before = build("float[600, 600] w, float[600, 600] w2", "y = MatMul (w, w2)", 18)
    assert operators(simplified(before)) == "MatMul"


def test_a_table_that_is_filled_and_read_piece_by_piece_is_computed(simplified):
    body = "k0 = Neg (w)  s0 = Identity (#0)"
    for step in range(200):
        body += f'  k{step + 1} = ScatterND <reduction = "add"> (k{step}, #[{step * 7}], w_row)'
    for step in range(20):
        body += f"  r{step} = Gather <axis = 1> (k200, #[{step}])  s{step + 1} = Add (s{step}, r{step})"
    before = build("float[1400, 32] w, float[32] w_row", f"{body}  y = Identity (s20)", 18)
    after = simplified(before)
    assert operators(after) == ""
    assert_same_results(before, after)


def tied(body, rows=2100, change=None):
    model = build(f"float[{rows}, 32] w, float[32, {rows}] w_turned, int64[b, s] i, float[b, 32] x", body, 18)
    table, turned = model.graph.initializer[-2:]
    array = numpy_helper.to_array(table).T.copy()
    if change:
        array[change] += 1
    turned.CopyFrom(numpy_helper.from_array(array, turned.name))
    return model


HEAD = "e = Gather (w, i)  y = MatMul (e, w_turned)"
BRANCHES = """z = ReduceSum <keepdims = 0> (x)  c = Less (z, #0)  e = Gather (w, i)
    y = If <then_branch = a () => (u) { u = MatMul (e, w_turned) },
            else_branch = d () => (v) { n = Neg (e)  v = MatMul (n, w_turned) }> (c)"""


@pytest.mark.parametrize(
    ("before", "left", "tables"),
    [
        (tied(HEAD), "Gather Transpose MatMul", 1),
        (tied(HEAD, rows=40000), "Gather Transpose MatMul", 1),
        (tied("y = Gather (w, i)  y1 = Gemm (x, w_turned)"), "Gather Gemm", 1),
        (tied(BRANCHES), "ReduceSum Less Gather Transpose If", 1),
        (tied(HEAD, change=(0, 1)), "Gather MatMul", 2),
        (tied(HEAD, rows=40000, change=(-1, -1)), "Gather MatMul", 2),
        (tied(HEAD, rows=500), "Gather MatMul", 2),
        (tied("t = Transpose (w)  y = MatMul (x, t)"), "MatMul", 1),
    ],
    ids=["head", "bands", "gemm", "branches", "other corner", "other end", "small", "alone"],
)
def test_a_weight_beside_its_transpose_is_stored_once(simplified, before, left, tables):
    after = simplified(before)
    assert operators(after) == left
    assert sum(len(tensor.dims) == 2 for tensor in after.graph.initializer) == tables
    assert operators(simplified(after)) == left
    feed = draw_inputs(before)
    results = (run(model.SerializeToString(), feed) for model in (after, before))
    for got, wanted in zip(*results, strict=True):
        np.testing.assert_allclose(got, wanted, atol=1e-4)
