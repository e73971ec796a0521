"""The recipes in docs/editing.md do what their titles say."""

import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import onnx
import pytest
from edited_models import assert_close, decoder, graph_of, inputs_for, names, operators, run

import strata

ROOT = Path(__file__).parents[2]
SECTION = (ROOT / "docs/editing.md").read_text().split("## Recipes")[1].split("\n## ")[0]
BLOCKS = re.findall(r"^```python\n(.*?)^```", SECTION, re.MULTILINE | re.DOTALL)


@pytest.fixture(scope="module")
def recipes():
    defined = {}
    exec("\n".join(BLOCKS), defined)
    return SimpleNamespace(**defined)


def encoder(opset):
    """Two blocks, each with a GELU as exporters write it."""
    nodes = "h0 = Gather (table, input_ids)"
    for i in range(2):
        nodes += f"""
            x{i} = MatMul (h{i}, w)  d{i} = Div (x{i}, root)  e{i} = Erf (d{i})  s{i} = Add (e{i}, one)
            p{i} = Mul (x{i}, s{i})  g{i} = Mul (p{i}, half)  h{i + 1} = Add (g{i}, h{i})"""
    numbers = {"root": np.float32(2**0.5), "one": np.float32(1), "half": np.float32(0.5)}
    inputs = "int64[batch, seq] input_ids, int64[batch, seq] attention_mask"
    return graph_of(
        f"({inputs}) => (float[batch, seq, 8] h2) {{ {nodes} }}", opset, table=(5, 8), w=(8, 8), **numbers
    )


def test_each_has_at_most_ten_lines():
    assert len(BLOCKS) == 8
    assert max(block.count("\n") for block in BLOCKS) <= 10


def test_mypy_passes_on_them(tmp_path):
    pytest.importorskip("mypy")
    (tmp_path / "recipes.py").write_text("\n".join(BLOCKS))
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", "recipes.py"]
    environment = os.environ | {"MYPYPATH": str(ROOT / "python"), "PYTHONPATH": ""}
    checked = subprocess.run(
        command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False
    )
    assert checked.returncode == 0, checked.stdout + checked.stderr


@pytest.mark.parametrize("opset", [11, 13, 18])
def test_mean_pooling(recipes, opset):
    graph = encoder(opset)
    feed = inputs_for(graph) | {"attention_mask": np.array([[1, 1, 1], [1, 1, 0], [1, 0, 0]])}
    hidden, mask = run(graph, feed)["h2"], feed["attention_mask"][..., None]
    pooled = recipes.with_mean_pooling(graph)
    assert pooled.to_onnx().opset_import[0].version == opset
    assert_close(run(pooled, feed)["embedding"], (hidden * mask).sum(1) / mask.sum(1))


def test_preprocessing(recipes):
    graph = strata.parse(ROOT / "models/cnn.onnx")
    edited = recipes.with_preprocessing(graph)
    assert [str(each) for each in edited.inputs] == ["'pixels' uint8[batch, height, width, 3]"]
    pixels = np.random.default_rng(0).integers(0, 256, (2, 16, 24, 3), np.uint8)
    image = ((pixels / 255 - [0.485, 0.456, 0.406]) / [0.229, 0.224, 0.225]).transpose(0, 3, 1, 2)
    expected = run(graph, {"image": image.astype(np.float32)})["scores"]
    assert_close(run(edited, {"pixels": pixels})["scores"], expected)


def test_swapping_a_weight(recipes):
    graph = graph_of("(float[n, 2] x) => (y) { y = MatMul (x, w) }", w=(2, 3))
    weight, feed = np.arange(8.0).reshape(2, 4), inputs_for(graph)
    edited = recipes.with_weight(graph, "w", weight)
    assert names(edited.values) == ["x", "y", "w"]
    assert_close(run(edited, feed)["y"], feed["x"] @ weight)


def test_plugins(recipes):
    graph = encoder(17)
    edited = recipes.with_plugins(graph)
    assert operators(edited) == "Gather MatMul GeluPlugin Add MatMul GeluPlugin Add"
    for later in (edited, strata.simplify(edited), strata.parse(strata.to_bytes(edited))):
        assert {str(layer.outputs[0].type) for layer in later.layers} == {"float[batch, seq, 8]"}

    saved, feed = edited.to_onnx(), inputs_for(graph)
    body = """<domain: "acme", opset_import: ["" : 17]> GeluPlugin (x) => (y) {
        k = Constant <value_float = 0.70710678> ()  h = Constant <value_float = 0.5> ()
        s = Mul (x, k)  e = Erf (s)  p = Mul (x, e)  t = Add (p, x)  y = Mul (t, h) }"""
    saved.functions.append(onnx.parser.parse_function(body))
    assert_close(run(saved, feed)["h2"], run(graph, feed)["h2"])


@pytest.mark.parametrize(("shape", "expected"), [((), "QuickGelu"), ((1, 1, 1), "Mul Sigmoid Mul")])
def test_fusing(recipes, shape, expected):
    text = "(float[n, 4] x) => (y) { a = Mul (x, alpha)  s = Sigmoid (a)  y = Mul (s, x) }"
    graph = graph_of(text, alpha=np.full(shape, 1.702, np.float32))
    fused, feed = recipes.with_quick_gelu(graph), inputs_for(graph)
    assert operators(fused) == expected
    assert_close(run(fused, feed)["y"], run(graph, feed)["y"])


@pytest.mark.parametrize("opsets", [(11, 18), (18, 11)])
def test_merging(recipes, opsets):
    first = encoder(opsets[0])
    # Softmax has another meaning before opset 13, and `w` and `x0` are names of the encoder too.
    text = "(float[n, m, 8] features) => (y) { x0 = MatMul (features, w)  y = Softmax <axis = 1> (x0) }"
    head = graph_of(text, opsets[1], w=(8, 2))
    whole, feed = recipes.with_head(first, head), inputs_for(first)
    assert [str(each) for each in whole.outputs] == ["'y' float[batch, seq, 2]"]
    assert whole.to_onnx().opset_import[0].version == 18
    assert_close(run(whole, feed)["y"], run(head, {"features": run(first, feed)["h2"]})["y"])


@pytest.mark.parametrize("past", [0, 2])
def test_splitting(recipes, past):
    graph = decoder()
    first, second = recipes.in_two_stages(graph, "h2")
    assert names(first.inputs) == ["ids", "mask", "past0", "past1"]
    assert names(first.outputs) == ["present0", "present1", "bias", "h2"]
    assert names(second.inputs) == ["past2", "past3", "bias", "h2"]
    values = inputs_for(graph, past=past) | {"mask": np.ones((3, 3 + past), np.float32)}
    expected = run(graph, values)
    for stage in (first, second):
        values |= run(stage, values)
    for name in expected:
        assert_close(values[name], expected[name])
