"""Edits: what they make, and how they refuse a mistake."""

import contextlib
import copy
import gc
import json
import operator
import pickle

import numpy as np
import onnx
import pytest
from edited_models import assert_close, graph_of, inputs_for, model, names, operators, run

import strata

LAYERS = """(float[n, 4] x) => (float[n, 3] y) {
    [first] a = LeakyRelu <alpha = 0.5> (x)  [drop] b, kept = Dropout (a)  [fc] c = Gemm (b, w, bias)
    [last] y = Softmax (c) }"""


@pytest.fixture
def graph():
    return graph_of(LAYERS, w=(4, 3), bias=(3,))


def test_a_graph_refuses_writes_and_hands_out_plain_data():
    graph = graph_of("(float[2, 3] x) => (y) { [t] y = Transpose <perm = [1, 0]> (x) }")
    fields = graph.layer("t").fields
    for write in (
        lambda: operator.setitem(fields, "permutation", [0, 1]),
        lambda: operator.setitem(fields["permutation"], 0, 0),
        lambda: graph.layer("t").attributes.update(perm=[0, 1]),
        lambda: operator.setitem(graph.metadata, "key", "value"),
    ):
        with pytest.raises(TypeError, match=r"graph\.edit\(\)"):
            write()
    for copied in (json.loads(json.dumps(fields)), pickle.loads(pickle.dumps(fields)), copy.deepcopy(fields)):
        assert copied == fields
        copied["permutation"].append(2)


@pytest.mark.parametrize(
    "formula",
    [
        lambda x: -(2 * x + 1) / 4 - abs(x),
        lambda x: 1 - 2 / (x**2 + [1, 2, 3, 4]),
        lambda x: 2**+x,
        lambda x: x / 10**20 + x / 2**63 - np.arange(4),
        lambda x: np.arange(4.0) * x + np.float32(2) * x,
        lambda x: x @ np.ones((4, 2), np.float32),
        lambda x: np.ones((2, 3)) @ x,
        lambda x: x // 0.25 + x % -0.25,
        lambda x: x / x.shape[0] + x.shape[1] * x,
    ],
)
def test_arithmetic_is_numpys(formula):
    graph = graph_of("(float[n, 4] x) => (y) { y = Identity (x) }")
    edit, feed = graph.edit(), inputs_for(graph)
    edit.set_outputs(y=formula(graph.value("x")))
    assert_close(run(edit.commit(), feed)["y"], formula(feed["x"]))


def test_integers_round_as_pythons():
    graph = graph_of("(int32[4] x) => (y) { y = Identity (x) }")
    edit, x, data = graph.edit(), graph.value("x"), np.array([-7, 7, -1, 5], np.int32)
    edit.set_outputs(a=x // 2, b=x % -3, c=9 // x)
    with pytest.raises(TypeError, match="holds integers"):
        x / 2
    results = run(edit.commit(), {"x": data})
    assert [each.tolist() for each in results.values()] == [[-4, 3, -1, 2], [-1, -2, -1, -1], [-2, 1, -9, 1]]
    with pytest.raises(TypeError, match="needs an edit"):
        x + 1


@pytest.mark.parametrize(
    ("opset", "build", "expected"),
    [
        (13, lambda e, x: e.op("Mish", x), "Softplus Tanh Mul"),
        (13, lambda e, x: e.op("Gelu", x), None),
        (13, lambda e, x: e.op("LayerNormalization", x, [1, 2, 3, 4]), None),
        (11, lambda e, x: e.op("ReduceMean", x, [1]), "ReduceMean"),
        (11, lambda e, x: e.op("ReduceMean", x, axes=[1]), "ReduceMean"),
        (13, lambda e, x: e.op("Upsample", x, [1, 2]), "Resize"),
        (18, lambda e, x: e.op("Clip", x, None, 1), "Clip"),
        (18, lambda e, x: e.op("LeakyRelu", x, alpha=1), "LeakyRelu"),
        (18, lambda e, x: e.op("Where", e.op("Less", x, 0), 0, 0.5), "Less Where"),
        (18, lambda e, x: e.op("Cast", x, to=np.float16), "Cast"),
        (18, lambda e, x: e.op("TopK", x, [2])[1], "TopK"),
        (18, lambda e, x: e.op("Split", x, [1, 3], axis=1, outputs=2)[1], "Split"),
        (18, lambda e, x: e.op("Split", x, axis=1, outputs=2)[1], "Split"),
        (18, lambda e, x: e.op("Reshape", x, [2 * x.shape[0], np.int64(2)]), None),
        (18, lambda e, x: e.op("ConstantOfShape", [2], value=np.array([7], np.int8)), "ConstantOfShape"),
        (18, lambda e, x: e.op("Constant", value_floats=[1, 2]) + 1, "Add"),
        (18, lambda e, x: e.op("FastGelu", x, domain="com.microsoft"), "FastGelu"),
    ],
)
def test_an_operator_is_typed_at_once_and_saved_in_the_graphs_opset(opset, build, expected):
    graph = graph_of("(float[n, 4] x) => (y) { y = Identity (x) }", opset)
    edit = graph.edit()
    made = build(edit, graph.value("x"))
    edit.set_outputs(y=made)
    edited = edit.commit()
    result = run(edited, inputs_for(graph))["y"]
    assert result.shape == tuple(dim.evaluate(n=3) for dim in made.shape)
    assert edited.to_onnx().opset_import[0].version == opset
    assert expected in (None, operators(edited))


@pytest.mark.parametrize(
    ("node", "build"),
    [
        ("MatMul (x, x)", lambda e, x: e.op("MatMul", x, x, name="bad")),
        ("Softmax <axis = 2> (x)", lambda e, x: e.op("Softmax", x, axis=2, name="bad")),
        ("Softmax <axes = [1]> (x)", lambda e, x: e.op("Softmax", x, axes=[1], name="bad")),
        ("Softmax <axis = 0.5> (x)", lambda e, x: e.op("Softmax", x, axis=0.5, name="bad")),
        ("Softmin (x)", lambda e, x: e.op("Softmin", x, name="bad")),
        ("Add (x)", lambda e, x: e.op("Add", x, name="bad")),
        ("Not (x)", lambda e, x: e.op("Not", x, name="bad")),
        ("Concat (x, x)", lambda e, x: e.op("Concat", x, x, name="bad")),
    ],
)
def test_a_faulty_node_gets_the_message_of_check(node, build):
    graph = graph_of("(float[2, 4] x) => (y) { y = Relu (x) }")
    verdict = strata.check(model(f"(float[2, 4] x) => (y) {{ [bad] y = {node} }}"))
    with pytest.raises(strata.Fault) as raised:
        build(graph.edit(), graph.value("x"))
    assert str(raised.value) == str(verdict.diagnostics[0])


MISTAKES = [
    (lambda e, g: e.replace(g.value("w"), np.ones((5, 3))), strata.Fault, r"shape-mismatch\] fc"),
    (lambda e, g: e.replace(g.value("w"), np.ones((4, 3), np.int32)), strata.Fault, "dtype-mismatch"),
    (lambda e, g: e.replace(g.value("x"), e.constant(np.ones((2, 5)), "float")), strata.Fault, "fc"),
    (lambda e, g: e.replace(g.value("a"), g.value("b") + 1), strata.Fault, "cycle"),
    (lambda e, g: e.set_input(g.layer("first"), 0, g.value("b")), strata.Fault, "cycle"),
    (lambda e, g: e.set_input(g.layer("last"), 1, g.value("b")), strata.Fault, "arity"),
    (lambda e, g: e.set_input(g.layer("fc"), 1, None), strata.Fault, "arity"),
    (lambda e, g: e.set_attributes(g.layer("fc"), transB=1), strata.Fault, "shape-mismatch"),
    (lambda e, g: e.set_attributes(g.layer("fc"), trans_b=1), strata.Fault, "bad-attribute"),
    (lambda e, g: e.remove_input(g.value("x")), strata.Fault, r"undefined-value\] first"),
    (lambda e, g: e.remove_input(g.value("a")), ValueError, "not an input"),
    (lambda e, g: e.op("Cast", g.value("x"), to="uint8") * 300, strata.Fault, "cannot hold 300"),
    (lambda e, g: e.op("Cast", g.value("x"), to="int64") * 0.5, strata.Fault, "cannot hold 0.5"),
    (lambda e, g: e.op("Cast", g.value("x"), to="float16") * 1e9, strata.Fault, "cannot hold"),
    (lambda e, g: e.add_input("x", "float", [1]), ValueError, "another tensor is named"),
    (lambda e, g: e.add_input("z", "real", [1]), ValueError, "no dtype"),
    (lambda e, g: e.add_input("z", "float", [-2]), ValueError, "cannot have the shape"),
    (lambda e, g: e.rename(g.value("a"), "y"), ValueError, "another tensor is named"),
    (lambda e, g: e.set_outputs(x=g.value("a")), ValueError, "an input is named"),
    (lambda e, g: e.add_outputs(y=g.value("a")), ValueError, "two outputs"),
    (lambda e, g: e.set_outputs(), ValueError, "needs an output"),
    (lambda e, g: e.set_outputs(z=e.op("Own", g.value("x"), domain="acme")), ValueError, "needs a dtype"),
    (lambda e, g: e.op("Own", g.value("x"), domain="acme", version=2), ValueError, "imports version 1"),
    (lambda e, g: e.op("Own", domain="new", version=0), ValueError, "no version 0"),
    (lambda e, g: e.op("Own", domain="new", types=[("float", [-2])]), ValueError, "cannot have the shape"),
    (lambda e, g: e.op("Concat", [g.value("x")] * 2, axis=0), TypeError, "one by one"),
    (lambda e, g: e.replace("w", [1.0]), TypeError, "a value is needed"),
    (lambda e, g: e.set_input(g.layer("fc"), -1, None), ValueError, "count from 0"),
    (lambda e, g: e.op("Relu", "x"), TypeError, "not its name"),
    (lambda e, g: e.op("Relu", object()), TypeError, "numbers or strings"),
    (lambda e, g: e.op("Relu", g.value("x"), alpha={}), TypeError, "cannot hold"),
    (lambda e, g: e.op("Relu", strata.simplify(g).value("x")), ValueError, "another graph"),
    (lambda e, g: e.op("Relu", g.edit().value("x")), ValueError, "another graph"),
    (lambda e, g: e.remove(strata.simplify(g).layers[0]), ValueError, "another graph"),
    (lambda e, g: e.replace(None, g.value("x")), ValueError, "a value is needed"),
    (lambda e, g: e.value("z"), KeyError, "z"),
    (lambda e, g: e.metadata.update(stride=32), TypeError, "strings"),
]


@pytest.mark.parametrize(("mistake", "error", "message"), MISTAKES)
def test_a_mistake_raises_and_changes_nothing(graph, mistake, error, message):
    edit, untouched = graph.edit(), graph.edit()
    untouched.rename(graph.value("c"), "logits")
    expected = strata.to_bytes(untouched.commit())
    with pytest.raises(error, match=message):
        mistake(edit, graph)
    assert [edit.value(each.name).type for each in graph.values] == [each.type for each in graph.values]
    edit.rename(graph.value("c"), "logits")
    assert strata.to_bytes(edit.commit()) == expected


def test_types_follow_values_that_only_fit_together(graph):
    edit = graph.edit()
    edit.replace({graph.value("w"): np.ones((4, 7)), graph.value("bias"): np.zeros(7)})
    assert str(edit.value("y").type) == "float[n, 7]"
    edited = edit.commit()
    assert edited.diagnostics == ()
    assert run(edited, inputs_for(graph))["y"].shape == (3, 7)
    assert str(graph.value("y").type) == "float[n, 3]"


def test_replacements_may_form_a_chain_but_no_circle():
    graph = graph_of(
        "(float[2] a, float[2] b) => (y) { p = Neg (a)  q = Abs (p)  r = Exp (b)  y = Sub (q, r) }"
    )
    edit, (a, p, q, r) = graph.edit(), map(graph.value, "apqr")
    for circle in ({q: r, r: q}, {q: q + r, r: q - r}):
        with pytest.raises(ValueError, match="read each other"):
            edit.replace(circle)
    edit.replace({q: p, p: a})
    assert operators(edit.commit()) == "Exp Sub"


def test_types_follow_the_contents_of_a_constant():
    graph = graph_of("(float[6] x) => (float[2, 3] y) { y = Reshape (x, sizes) }", sizes=[2, 3])
    edit = graph.edit()
    edit.replace(graph.value("sizes"), [3, 2])
    edited = edit.commit()
    assert (edited.outputs[0].shape, edited.diagnostics) == ((3, 2), ())


def test_a_layer_that_no_output_needs_may_break_but_cannot_be_used(graph):
    edit = graph.edit()
    edit.set_outputs(graph.value("b"))
    edit.replace(graph.value("x"), edit.add_input("wide", "float", ["n", 9]))
    with pytest.raises(strata.Fault, match="fc"):
        edit.add_outputs(graph.value("y"))
    edited = edit.commit()
    assert (names(edited.inputs), operators(edited)) == (["wide"], "LeakyRelu Dropout")


def test_attributes_change_by_onnx_names_and_the_rest_stays(graph):
    edit, feed = graph.edit(), inputs_for(graph)
    edit.set_attributes(graph.layer("fc"), alpha=2)
    edit.set_attributes(graph.layer("fc"), beta=0.0)
    edit.set_attributes(graph.layer("first"), alpha=None)
    edit.remove(graph.layer("last"))
    edited = edit.commit()
    assert edited.layer("fc").attributes == {"alpha": 2, "beta": 0, "transA": 0, "transB": 0}
    x = np.where(feed["x"] > 0, feed["x"], 0.01 * feed["x"])
    assert_close(run(edited, feed)["y"], 2 * x @ graph.value("w").tensor.numpy())


@pytest.mark.parametrize("prepare", [lambda graph: graph, strata.simplify])
def test_an_attribute_that_became_an_input_can_be_set(prepare):
    text = "(float[2, 3] x) => (y) { r = ReduceSum <axes = [0]> (x)  y = Squeeze <axes = [0]> (r) }"
    graph = prepare(graph_of(text, 11))
    edit = graph.edit()
    edit.set_outputs(y=graph.find(op="ReduceSum")[0].outputs[0])
    edit.set_attributes(graph.find(op="ReduceSum")[0], axes=[1], keepdims=0)
    assert run(edit.commit(), {"x": np.ones((2, 3), np.float32)})["y"].tolist() == [3, 3]


def test_a_slot_is_omitted_filled_or_changed(graph):
    edit, feed = graph.edit(), inputs_for(graph)
    edit.set_outputs(graph.value("c"))
    edit.set_input(graph.layer("fc"), 2, None)
    edit.set_input(graph.layer("fc"), 0, graph.value("x"))
    edit.set_input(graph.layer("fc"), 2, 1.0)
    assert_close(run(edit.commit(), feed)["c"], feed["x"] @ graph.value("w").tensor.numpy() + 1)


def test_a_layer_is_removed_unless_another_of_its_outputs_is_needed(graph):
    edit = graph.edit()
    edit.add_outputs(graph.value("kept"))
    with pytest.raises(strata.Fault, match="'kept' is needed"):
        edit.remove(graph.layer("drop"))
    edit.set_outputs(graph.value("y"))
    edit.remove(graph.layer("drop"))
    edit.remove(graph.layer("first"))
    with pytest.raises(ValueError, match="removed or replaced"):
        edit.remove(graph.layer("first"))
    assert operators(edit.commit()) == "Gemm Softmax"


def test_insertions_stack_and_can_be_taken_back(graph):
    edit, a = graph.edit(), graph.value("a")
    inserted = []
    for name in ("Abs", "Neg", "Exp"):
        inserted.append(edit.op(name, a))
        edit.replace(a, inserted[-1])
    edit.remove(inserted[2].producer)
    edit.remove(inserted[0].producer)
    edit.set_attributes(graph.layer("first"), alpha=0.25)
    assert edit.value("a") == inserted[1]
    assert operators(edit.commit()) == "LeakyRelu Neg Dropout Gemm Softmax"


def test_outputs_keep_or_take_their_names(graph):
    edit, feed = graph.edit(), inputs_for(graph)
    y = graph.value("y")
    edit.set_outputs(y=y * 2, same=y * 2, raw=y, again=y, given=graph.value("x"), w=edit.constant([1.0]))
    results, expected = run(edit.commit(), feed), run(graph, feed)["y"]
    assert list(results) == ["y", "same", "raw", "again", "given", "w"]
    for name, value in {"y": 2 * expected, "raw": expected, "again": expected, "given": feed["x"]}.items():
        assert_close(results[name], value)


def test_inputs_are_added_renamed_and_removed():
    graph = graph_of("(float[n] x, float[n] idle, float[m] other) => (y) { y = Relu (x) }")
    edit = graph.edit()
    edit.remove_input(graph.value("idle"))
    edit.rename(graph.value("x"), "old")
    edit.replace(
        graph.value("x"), edit.op("Cast", edit.add_input("x", np.int8, ["n", None, "a b"]), to="float")
    )
    saved = edit.commit().to_onnx()
    assert names(saved.graph.input) == ["other", "x"]
    assert [dim.dim_param for dim in saved.graph.input[1].type.tensor_type.shape.dim] == ["n", "", "a b"]


def test_a_size_cannot_outlive_its_input():
    graph = graph_of("(float[n] x, float[m] other) => (y) { y = Relu (x) }")
    edit = graph.edit()
    edit.set_outputs(y=graph.value("x") * graph.value("other").shape[0])
    edit.remove_input(graph.value("other"))
    with pytest.raises(strata.Fault, match="no longer give"):
        edit.commit()


def test_a_folded_size_cannot_follow_its_input_to_another():
    graph = strata.fold(
        graph_of("(float[n] x) => (y) { s = Size (x)  f = Cast <to = 1> (s)  y = Mul (x, f) }")
    )
    edit = graph.edit()
    half = edit.add_input("half", "float", ["n"])
    with pytest.raises(strata.Fault, match="edit before you fold"):
        edit.replace(graph.value("x"), edit.op("Concat", half, half, axis=0))
    edit.replace(graph.value("x"), 2 * half)
    assert run(edit.commit(), {"half": np.ones(2, np.float32)})["y"].tolist() == [4, 4]


BRANCHES = """(float[n] x, bool c) => (y) { a = Relu (x)  y = If (c) <
    then_branch = t () => (float[n] u) <float[n] m> { m = Neg (a)  u = Add (m, a) },
    else_branch = e () => (float[n] v) { v = %s (a) }> }"""


@pytest.mark.parametrize("operator", ["Neg", "acme.Own"])
def test_a_subgraph_forgets_the_declared_types_that_an_edit_makes_untrue(operator):
    graph = graph_of(BRANCHES % operator)
    edit, a = graph.edit(), graph.value("a")
    with pytest.raises(strata.Fault, match="dtype-mismatch"):
        edit.replace(a, edit.op("Cast", edit.op("Tile", a, [2]), to="bool"))
    assert edit.value("y").shape == graph.value("y").shape
    edit.replace(a, edit.op("Tile", a, [2]))
    edited = edit.commit()
    assert "declared-type" not in [each.code for each in edited.diagnostics]
    assert "[n]" not in onnx.printer.to_text(edited.to_onnx().graph.node[-1])


@pytest.mark.parametrize(("condition", "raises"), [("c", True), ("never", False)])
def test_an_edit_may_not_break_a_branch_that_can_run(condition, raises):
    branches = "then_branch = t () => (u) { u = Add (x, w) }, else_branch = e () => (v) { v = Neg (x) }"
    graph = graph_of(
        f"(float[2] x, bool c) => (y) {{ y = If ({condition}) <{branches}> }}", w=(2,), never=False
    )
    edit = graph.edit()
    with (
        pytest.raises(strata.Fault, match="u .Add. in y.then_branch") if raises else contextlib.nullcontext()
    ):
        edit.replace(graph.value("w"), np.ones(3))
    assert edit.commit().diagnostics == ()


def test_a_new_name_may_be_one_that_a_subgraph_has():
    graph = graph_of(BRANCHES % "Neg")
    edit = graph.edit()
    edit.rename(graph.value("a"), "m")
    edit.add_outputs(v=graph.value("a") + 1)
    results = run(edit.commit(), {"x": np.ones(1, np.float32), "c": np.array(False)})
    assert [each.tolist() for each in results.values()] == [[-1], [2]]


def test_tensors_whose_sizes_an_edit_parts_no_longer_share_a_name():
    nodes = """t = Compress <axis = 0> (x, keep)  a = Sin (t)  s = ReduceSum (a)  b = Cos (t)
        c = Add (b, s)  d = Exp (c)  y = ReduceMax (d)"""
    declared = ", ".join(f"float[found] {name}" for name in "tabcd")
    graph = graph_of(f"(float[n] x, bool[n] keep) => (y) <{declared}> {{ {nodes} }}")
    edit = graph.edit()
    edit.replace(graph.value("b"), edit.op("Tile", graph.value("b"), [50]))
    edited, feed = edit.commit(), {"x": np.ones(3, np.float32), "keep": np.ones(3, bool)}
    assert "found" not in onnx.printer.to_text(edited.to_onnx())
    assert_close(run(edited, feed)["y"], run(graph, feed)["y"])


@pytest.mark.parametrize(("name", "data", "shape"), [("k", [7], None), ("w", np.ones((99, 99)), (5,))])
def test_an_unknown_operator_loses_its_shape_with_its_small_constants(name, data, shape):
    graph = graph_of(
        "(float[n] x) => (y) <float[5] o> { o = acme.Own (x, k, w)  y = Neg (o) }", k=[5], w=(99, 99)
    )
    edit = graph.edit()
    edit.replace(graph.value(name), data)
    assert edit.commit().outputs[0].shape == shape


def test_a_value_that_a_subgraph_reads_is_replaced_there_too():
    branch = "{0}_branch = {0} () => (float[n] {0}_y) {{ {0}_y = {1} (a) }}"
    text = f"a = Relu (x)  y = If (c) <{branch.format('then', 'Neg')}, {branch.format('else', 'Abs')}>"
    graph = graph_of(f"(float[n] x, bool c) => (y) {{ {text} }}")
    edit = graph.edit()
    edit.replace(graph.value("a"), edit.op("Concat", graph.value("a"), [5], axis=0))
    assert str(edit.value("y").type) == "float[n + 1]"
    with pytest.raises(ValueError, match="subgraph"):
        graph.layers[1].subgraphs[0].edit()
    assert run(edit.commit(), {"x": np.ones(1, np.float32), "c": np.array(True)})["y"].tolist() == [-1, -5]


def test_an_unknown_operator_takes_the_types_that_it_replaces_until_its_inputs_change(graph):
    edit = graph.edit()
    edit.replace(graph.value("c"), edit.op("Head", graph.value("x"), domain="other", version=3, sizes=[4, 3]))
    edit.add_outputs(z=edit.op("Own", graph.value("x"), domain="acme", types=[("int64", ["n", None])]))
    edited = strata.simplify(edit.commit())
    saved = edited.to_onnx()
    assert (operators(edited), ("other", 3)) == ("Head Softmax Own", (saved.opset_import[-1].domain, 3))
    for later in (edited, strata.parse(saved)):
        assert [str(each.shape[0]) for each in (later.value("c"), *later.outputs)] == ["n", "n", "n"]

    edit = edited.edit()
    edit.replace(edited.value("x"), edit.op("Transpose", edited.value("x")))
    assert (edit.value("c").dtype, edit.value("c").shape) == ("float", None)


def test_a_committed_edit_raises_and_its_values_outlive_it(graph):
    edit = graph.edit()
    value = edit.op("Relu", graph.value("x"))
    edit.commit()
    for late in (edit.commit, lambda: edit.op("Relu", value), lambda: value + 1, lambda: edit.metadata):
        with pytest.raises(RuntimeError, match="committed"):
            late()
    edit = graph = None
    gc.collect()
    assert value.producer.inputs[0].name == "x"


def test_metadata_keeps_its_order_and_needs_no_other_change():
    source = model("(float[1] x) => (y) { k = Constant <value_float = 1.0> ()  y = Add (x, k) }")
    onnx.helper.set_model_props(source, {"z": "1", "gone": "2", "a": "3"})
    edit = strata.parse(source).edit()
    del edit.metadata["gone"]
    edit.metadata |= {"new": "é=", "z": "4"}
    saved = edit.commit().to_onnx()
    assert [(each.key, each.value) for each in saved.metadata_props] == [
        ("z", "4"),
        ("a", "3"),
        ("new", "é="),
    ]
    assert saved.graph.node[0].op_type == "Constant"


@pytest.mark.parametrize("dtype", ["bool", "float16", "bfloat16", "int4", "uint64", "float8e4m3fn"])
def test_a_constant_has_any_dtype(graph, dtype):
    tensor = graph.edit().constant(np.array([[1, 0, 1], [0, 0, 1]], ">i4").T, dtype).tensor
    assert (tensor.dtype, tensor.numpy().astype(int).tolist()) == (dtype, [[1, 0], [0, 0], [1, 1]])
    assert graph.edit().constant(tensor.numpy()).tensor.bytes().tolist() == tensor.bytes().tolist()


def test_layers_are_found_by_kind_operator_and_name(graph):
    assert (
        names(graph.find(kind="Unary"))
        == names(graph.find(op="*Relu"))
        == names(graph.find("f?r*"))
        == ["first"]
    )
    assert graph.find("f*", op="Softmax") == ()
    fused = strata.simplify(
        graph_of("(float[2, 4] x) => (y) { p = MatMul (x, w)  y = Add (p, b) }", w=(4, 3), b=(3,))
    )
    assert fused.find(op="Gemm") == fused.layers
