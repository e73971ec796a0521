"""The passes that rewrite and plan, from Python."""

from pathlib import Path

import pytest

import strata

HEADER = '<ir_version: 10, opset_import: ["" : 18]>'
BLOCK = f"""{HEADER} g (float[1, 2, 4, 4] x) => (y) <float[2, 2, 1, 1] w = {{1, 2, 3, 4}}> {{
  [conv] c = Conv (x, w)  [idle] i = Identity (c)  [relu] r = Relu (i)  y = Softmax (r) }}""".encode()


def kinds(graph):
    return " ".join(layer.kind for layer in graph.layers)


def test_simplify_logs_and_skips():
    log = []
    assert kinds(strata.simplify(strata.parse(BLOCK), log=log)) == "Convolution Unary Softmax"
    assert [(each.pattern, each.location.node, each.reason) for each in log] == [("no-ops", "idle", "")]
    assert "Identity" in kinds(strata.simplify(strata.parse(BLOCK), skip=["no-ops"]))
    with pytest.raises(ValueError, match="no rewrite is called"):
        strata.simplify(strata.parse(BLOCK), skip=["none"])


def test_a_fused_layer_lists_its_nodes_unless_the_backend_lacks_it():
    graph = strata.parse(BLOCK)
    assert {each.node for each in strata.fuse(graph).layers[0].sources} >= {"conv", "relu"}
    backend = {"layers": {"Convolution": {}, "Unary": {}, "Softmax": {}}}
    assert kinds(strata.fuse(graph, backend=backend)) == "Convolution Unary Softmax"


def test_a_layout_is_named_as_fields_name_it():
    moved = strata.with_layout(strata.parse(BLOCK), "channels_last")
    assert moved.layer("conv").fields["layout"] == "channels_last"
    assert kinds(strata.fuse(strata.parse(BLOCK), layout="channels_last")).count("Transpose") == 2
    with pytest.raises(ValueError, match="channels_first or channels_last"):
        strata.with_layout(moved, "NHWC")


def test_the_batch_is_freed_or_the_layer_named():
    assert str(strata.free_batch(strata.parse(BLOCK), "n").outputs[0].type) == "float[n, 2, 4, 4]"
    with pytest.raises(strata.Fault, match="Softmax"):
        strata.free_batch(strata.parse(BLOCK.replace(b"Softmax", b"Softmax <axis = 0>")))


def test_a_plan_reuses_what_is_no_longer_alive():
    graph = strata.parse(BLOCK)
    spans = {value.name: span for value, span in strata.lifetimes(graph).items()}
    assert spans == {"c": (0, 1), "i": (1, 2), "r": (2, 3), "y": (3, 4)}
    plan = strata.plan_memory(graph)
    assert (plan.arena_bytes, plan.unplanned) == (256, ())
    assert plan.offsets[graph.value("c")] == plan.offsets[graph.value("r")] != plan.offsets[graph.value("i")]
    dynamic = strata.free_batch(graph)
    assert strata.plan_memory(dynamic).unplanned
    assert strata.plan_memory(dynamic, sizes={"batch": 2}).arena_bytes == 512


def test_a_graph_is_saved_in_the_opset_that_it_was_simplified_for():
    graph = strata.simplify(strata.parse(Path(__file__).parents[2] / "models/attention.onnx"), opset=23)
    saved = strata.parse(strata.to_bytes(strata.simplify(graph)))
    assert "Attention(" in strata.dump(saved)


def test_a_plan_refuses_a_size_for_no_dim():
    graph = strata.parse(Path(__file__).parents[2] / "models/cnn.onnx")
    with pytest.raises(ValueError, match="no dim 'bach'"):
        strata.plan_memory(graph, sizes={"bach": 1})
