"""Python does what the command does."""

import copy
import json
import pickle
from pathlib import Path

import onnx
import pytest

import strata

MODELS = Path(__file__).parents[2] / "models"
CNN, ATTENTION = MODELS / "cnn.onnx", MODELS / "attention.onnx"


@pytest.mark.parametrize(
    ("options", "codes"),
    [
        ({}, []),
        ({"static": True}, ["dynamic-dim"]),
        ({"all_sizes": True}, ["size-requirement"]),
        ({"all_sizes": True, "dims": {"seq": (1, 64)}}, []),
        ({"all_sizes": True, "allow": ["size-requirement"]}, []),
    ],
)
def test_check_has_the_commands_gates(options, codes):
    verdict = strata.check(ATTENTION, **options)
    assert [each.code for each in verdict.diagnostics if each.severity != "note"] == codes
    assert bool(verdict) == (not codes)


def test_annotate_writes_the_types_of_a_sound_model(tmp_path):
    strata.annotate(CNN, tmp_path / "typed.onnx", dims={"batch": 2})
    first = onnx.load(tmp_path / "typed.onnx").graph.value_info[0].type.tensor_type.shape.dim
    assert [dim.dim_param or dim.dim_value for dim in first[:3]] == [2, 8, "(height + 1) // 2"]
    with pytest.raises(strata.Fault, match="stem"):
        strata.annotate(MODELS / "broken.onnx", tmp_path / "not.onnx")
    assert not (tmp_path / "not.onnx").exists()


def test_summaries_miss_what_layers_show(tmp_path):
    model = onnx.load(ATTENTION)
    softmax = next(node for node in model.graph.node if node.op_type == "Softmax")
    softmax.attribute.append(onnx.helper.make_attribute("axis", 1))
    before, after = strata.parse(ATTENTION), strata.parse(model)
    assert strata.diff(strata.info(before), after) == []
    assert strata.diff(before, strata.parse(ATTENTION, dims={"batch": 1}))[0].exceeds(100)

    difference = strata.diff_layers(before, after)
    [change] = difference.layers
    assert (change.edit, change.after.kind, change.fields[0].subject) == ("changed", "Softmax", "axis")
    assert not strata.diff_layers(before, before)
    strata.draw(difference, tmp_path / "diff.html")
    assert "Softmax" in (tmp_path / "diff.html").read_text()


def test_a_graph_is_explained_listed_and_drawn(tmp_path):
    graph = strata.parse(ATTENTION)
    assert "seq <= 64" in strata.explain(graph)
    assert "batch" in strata.explain(graph, "queries")
    assert json.loads(strata.dump(graph, "json"))["graph"]["name"] == "attention"
    assert "MACs" in strata.dump(graph, outline=True)
    strata.draw(graph, tmp_path / "part.dot", around="project", depth=1)
    assert "Softmax" not in (tmp_path / "part.dot").read_text()
    assert graph._repr_html_().startswith('<iframe sandbox="allow-scripts"')
    with pytest.raises(ValueError, match="must end in"):
        strata.draw(graph, tmp_path / "graph.onnx")


def test_a_layer_is_found_by_name_and_has_its_window():
    graph = strata.parse(CNN)
    window = graph.layer("block").window
    assert (window.kernel, window.strides, window.pads) == ((3, 3), (1, 1), (1, 1, 1, 1))
    assert graph.layer("skip").window is None
    with pytest.raises(KeyError):
        graph.layer("conv2")


@pytest.mark.parametrize("again", [copy.copy, copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_shapes_can_be_copied_and_pickled(again):
    shape = strata.parse(CNN, dims={"height": (8, 64)}).value("pooled").shape
    assert again(shape) == shape
    assert again(shape[2]).bounds == (2, 16)


def test_none_and_minus_one_are_dims_of_their_own():
    shape = strata.parse(CNN, shapes={"image": [None, 3, -1, None]}).inputs[0].shape
    assert len({str(dim) for dim in shape}) == 4


def test_a_message_that_is_too_large_asks_for_the_path():
    class Huge:
        def SerializeToString(self):
            raise ValueError("Message exceeds maximum protobuf size of 2GB")

    with pytest.raises(ValueError, match="pass the path"):
        strata.parse(Huge())


def test_messages_name_pythons_options():
    with pytest.raises(ValueError, match="`depth` needs `around`"):
        strata.dump(strata.parse(CNN), depth=2)
    assert "`dims` or `shapes` can fix it" in strata.check(CNN, static=True).diagnostics[0].message
