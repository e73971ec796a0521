"""Saving from Python."""

from pathlib import Path

import onnx
import pytest

import strata

CNN = Path(__file__).parent.parent.parent / "models/cnn.onnx"


def test_every_form_holds_the_same_model(tmp_path):
    graph = strata.parse(CNN)
    assert strata.save(graph, tmp_path / "out.onnx", opset=21) == strata.Saved(None, ())
    assert (tmp_path / "out.onnx").read_bytes() == strata.to_bytes(graph, opset=21)
    assert graph.to_onnx(opset=21) == onnx.load(tmp_path / "out.onnx")
    assert graph.to_onnx(opset=21).opset_import[0].version == 21


def test_options_reach_the_file(tmp_path):
    graph = strata.parse(CNN)
    rename = {graph.inputs[0].name: "pixels"}
    saved = strata.save(
        graph, tmp_path / "out.onnx", external_data="w.bin", rename=rename, fold=True, lower=True
    )
    assert saved.weights_file == tmp_path / "w.bin"
    assert strata.parse(tmp_path / "out.onnx").inputs[0].name == "pixels"


def test_a_part_is_cut_out():
    graph = strata.parse(CNN)
    first, second = (layer.outputs[0].name for layer in graph.layers[:2])
    part = strata.extract(graph, inputs=[first], outputs=[second])
    assert [layer.kind for layer in part.layers] == [graph.layers[1].kind]
    onnx.checker.check_model(part.to_onnx(), full_check=True)


def test_errors_have_pythons_types(tmp_path):
    graph = strata.parse(CNN)
    with pytest.raises(ValueError, match="no tensor is named"):
        strata.extract(graph, outputs=["nothing"])
    with pytest.raises(ValueError, match="opset"):
        strata.to_bytes(graph, opset=3)
    with pytest.raises(OSError, match="absent"):
        strata.save(graph, tmp_path / "absent/out.onnx")
    with pytest.raises(strata.Fault, match="errors"):
        strata.to_bytes(strata.parse(b"no model"))
