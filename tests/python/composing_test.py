"""Merging and splitting, beyond their recipes."""

import subprocess

import numpy as np
import onnx
import pytest
from edited_models import assert_close, decoder, graph_of, inputs_for, model, names, run

import strata

SUM = "(float[n, 2] x, float[m, 2] z) => (float[n, 2] y) { t = ReduceSum (z)  y = Add (x, t) }"


def interface(graph):
    saved = strata.parse(strata.to_bytes(graph))
    return [str(each) for each in (*saved.inputs, *saved.outputs)]


@pytest.mark.parametrize(
    ("connect", "expected"),
    [
        ({}, ["x n", "z m", "x_2 n_2", "z_2 m_2", "y n", "y_2 n_2"]),
        ({"y": "x"}, ["x n", "z m", "z_2 m_2", "y n"]),
        ({"y": "z"}, ["x n", "z m", "x_2 n_2", "y n_2"]),
        ([("y", "x"), ("y", "z")], ["x n", "z m", "y n"]),
        ({"z": "z"}, ["x n", "z m", "x_2 n_2", "y n", "y_2 n_2"]),
    ],
)
def test_what_is_not_connected_stays_apart(connect, expected):
    graph = graph_of(SUM)
    merged = strata.merge(graph, graph, connect=connect)
    assert interface(merged) == ["'{}' float[{}, 2]".format(*each.split()) for each in expected]
    assert len(set(names(merged.layers))) == len(merged.layers) == 4
    run(merged, inputs_for(merged, n=1, m=2, n_2=4, m_2=5))


def test_values_connect_as_their_names_do():
    graph = graph_of(SUM)
    assert names(strata.merge(graph, graph, {graph.outputs[0]: graph.inputs[0]}).inputs) == ["x", "z", "z_2"]


def test_a_connected_dim_reaches_the_other_inputs_and_folded_sizes():
    first = graph_of("(float[batch, 2] a) => (x) { mask = Relu (a)  x = Neg (mask) }")
    text = "(float[n, 2] x, float[n, 2] mask) => (y) { s = Size (x)  p = Mul (x, mask)  f = Cast <to = 1> (s)  y = Div (p, f) }"
    merged = strata.merge(first, strata.fold(graph_of(text)))
    assert interface(merged) == [f"'{name}' float[batch, 2]" for name in ("a", "mask", "y")]
    feed = inputs_for(merged)
    assert_close(run(merged, feed)["y"], -np.maximum(feed["a"], 0) * feed["mask"] / 6)


@pytest.mark.parametrize(
    ("second", "connect", "error", "message"),
    [
        ("float[n, 3]", {"y": "x"}, strata.Fault, r"shape-mismatch.* cannot feed"),
        ("float[n]", {"y": "x"}, strata.Fault, "shape-mismatch"),
        ("int64[n, 2]", {"y": "x"}, strata.Fault, "dtype-mismatch"),
        ("float[n, 2]", {"q": "x"}, ValueError, "its outputs are: y"),
        ("float[n, 2]", {"y": "y"}, ValueError, "its inputs are: x"),
        ("float[n, 2]", {"y": "x", "z": "x"}, ValueError, "twice"),
    ],
)
def test_a_connection_must_fit(second, connect, error, message):
    with pytest.raises(error, match=message):
        strata.merge(graph_of(SUM), graph_of(f"({second} x) => (y) {{ y = Abs (x) }}"), connect)


def test_unknown_operators_of_two_versions_cannot_meet():
    first = model("(float[2] x) => (float[2] y) { y = acme.Own (x) }")
    second = onnx.ModelProto.FromString(first.SerializeToString())
    assert isinstance(strata.merge(first, second, {"y": "x"}), onnx.ModelProto)
    second.opset_import[1].version = 2
    with pytest.raises(strata.Fault, match="versions 1 and 2 of acme"):
        strata.merge(first, second, {"y": "x"})


def test_the_command_merges_models_with_their_weights_and_metadata(tool, tmp_path):
    feed = {"x": np.ones((2, 32), np.float32)}
    expected = feed["x"]
    for name, dim, opset in (("a", "n", 11), ("b", "m", 18)):
        part = model(
            f"(float[{dim}, 32] x) => (float[{dim}, 32] y) {{ y = MatMul (x, w) }}", opset, w=(32, 32)
        )
        expected = run(part, {"x": expected})["y"]
        onnx.helper.set_model_props(part, {"both": name, name: "1"})
        onnx.save(part, tmp_path / f"{name}.onnx", save_as_external_data=True, location=f"{name}.bin")

    def merge(*more):
        line = [tool, "merge", "a.onnx", "b.onnx", "--connect", "y=x", "-o", "c.onnx", *more]
        return subprocess.run(line, cwd=tmp_path, capture_output=True, text=True, check=False)

    assert "neither model has a dim 'k'" in merge("--dim", "k=1").stderr
    assert merge("--external-data", "b.bin").returncode == 2
    assert merge("--dim", "n=2", "--metadata", "sum=a=b, c").returncode == 0
    for name in "ab":
        (tmp_path / f"{name}.bin").unlink()
    merged = strata.parse(tmp_path / "c.onnx")
    assert merged.metadata == {"both": "a", "a": "1", "b": "1", "sum": "a=b, c"}
    assert merged.outputs[0].shape == (2, 32)
    assert_close(run(merged, feed)["y"], expected)


@pytest.mark.parametrize("prepare", [lambda graph: graph, strata.simplify, strata.fold])
@pytest.mark.parametrize("at", ["h0", "s1", ["h1", "h3"], ["h1", ["k2", "s2"], "h4"], "k?"])
def test_stages_compute_what_the_whole_does(prepare, at):
    graph = prepare(decoder())
    values = inputs_for(graph, past=2) | {"mask": np.ones((3, 5), np.float32)}
    expected = run(graph, values)
    stages = strata.split(graph, at)
    assert len(stages) == (2 if isinstance(at, str) else len(at) + 1)
    assert sum(len(stage.find(op="Softmax")) for stage in stages) == 4
    for stage in stages:
        values |= run(stage, values)
    for name in expected:
        assert_close(values[name], expected[name])


def test_sizes_and_random_numbers_that_a_stage_cannot_make_are_passed_on():
    nodes = "s = Shape (x)  r = RandomUniform <shape = [1]> ()  e = Expand (r, s)  t = ReduceSum (e)  a = Add (t, r)"
    graph = graph_of(f"(float[n] x) => (y) {{ {nodes}  b = Sub (a, r)  y = Expand (b, s) }}")
    assert names(strata.split(graph, graph.value("a"))[1].inputs) == ["s", "r", "a"]


@pytest.mark.parametrize(
    ("at", "message"), [("q", "no tensor"), ("ids", "stage 1"), (["h2", "h1"], "stage 2")]
)
def test_a_cut_must_leave_each_stage_something(at, message):
    with pytest.raises(ValueError, match=message):
        strata.split(decoder(), at)
