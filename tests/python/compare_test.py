"""`strata.compare`, and its command."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
import pytest

import strata

CNN = Path(__file__).parents[2] / "models/cnn.onnx"


def model(body, inputs="float[n, m] x"):
    return onnx.parser.parse_model(
        f'<ir_version: 10, opset_import: ["" : 18]> g ({inputs}) => (y) {{ {body} }}'
    )


def test_a_model_agrees_with_itself_at_several_accepted_sizes():
    result = strata.compare(CNN, CNN)
    assert result
    assert len({tuple(sizes.values()) for sizes in result.sizes}) == 3
    assert all(sizes["height"] % 8 in (5, 6, 7, 0) for sizes in result.sizes)


@pytest.mark.parametrize(("axis", "is_same"), [(1, True), (0, False)])
def test_a_free_batch_is_held_against_its_samples(axis, is_same):
    body = f"y = Softmax <axis = {axis}> (x)"
    result = strata.compare(model(body, "float[1, m] x"), model(body))
    assert (bool(result), result.sizes[-1]["n"]) == (is_same, 3)


def test_a_model_that_differs_from_itself_is_no_reference():
    noise = model("y = RandomNormalLike (x)")
    with pytest.raises(RuntimeError, match="other results each time"):
        strata.compare(noise, noise)


def test_the_first_tensor_that_differs_is_named():
    result = strata.compare(
        model("a = Abs (x) b = Neg (a) c = Exp (b) y = Sin (c)"),
        model("a = Abs (x) b = Sqrt (a) c = Exp (b) y = Sin (c)"),
    )
    assert (bool(result), result.tensor) == (False, "b")
    assert str(result).startswith("'b', from b (Neg), differs by")


def test_inner_tensors_may_differ_if_the_outputs_do_not():
    assert strata.compare(model("a = Neg (x) y = Abs (a)"), model("a = Identity (x) y = Abs (a)"))


@pytest.mark.parametrize(
    ("second", "said"),
    [
        (model("y = Transpose (x)"), "'y', from y (Relu), is float32["),
        (model("y = Log (x)"), "has other infinities or NaNs"),
        (model("y = Relu (z)", "float[n, m] z"), "only the first model has the input 'x'"),
        (model("s = Constant <value_ints = [1, 1]> () y = Reshape (x, s)"), "the second model does not run"),
    ],
)
def test_a_difference_is_described(second, said):
    assert said in str(strata.compare(model("y = Relu (x)"), second))


def test_the_tolerance_is_relative():
    scaled = model("k = Constant <value_float = 1.01> () y = Mul (x, k)")
    assert not strata.compare(model("y = Identity (x)"), scaled)
    assert strata.compare(model("y = Identity (x)"), scaled, tolerance=0.02)


def test_sizes_that_either_model_or_the_caller_fixes_are_kept():
    dynamic = model("y = Relu (x)")
    assert {
        sizes["n"] for sizes in strata.compare(dynamic, model("y = Relu (x)", "float[7, m] x")).sizes
    } == {7}
    assert {sizes["m"] for sizes in strata.compare(dynamic, dynamic, dims={"m": (100, None)}).sizes} == {100}
    assert strata.compare(dynamic, model("y = Abs (x)"), inputs={"x": np.ones((2, 3), np.float32)})


def test_an_input_without_a_rank_needs_a_shape():
    unranked = model("y = Relu (x)", "float[] x")
    with pytest.raises(ValueError, match="needs a shape"):
        strata.compare(unranked, unranked)
    assert strata.compare(unranked, unranked, shapes={"x": [2, "k"]})


def test_inner_tensors_are_found_beside_external_weights(tmp_path):
    for name, op in (("a", "Add"), ("b", "Sub")):
        saved = model(f"t = {op} (x, w) y = Exp (t)", "float[n, 400] x")
        saved.graph.initializer.append(onnx.numpy_helper.from_array(np.ones(400, np.float32), "w"))
        onnx.save(saved, tmp_path / f"{name}.onnx", save_as_external_data=True, location=f"{name}.bin")
    assert strata.compare(tmp_path / "a.onnx", tmp_path / "b.onnx").tensor == "t"


@pytest.mark.parametrize(
    ("second", "options", "code", "said"),
    [
        ("a.onnx", ["--dim", "n=2,m=5", "--runs", "1"], 0, "the same in 1 run"),
        ("b.onnx", [], 1, "'y', from y (Relu), differs by"),
        (CNN.with_name("broken.onnx"), [], 1, "error[shape-mismatch]"),
        ("absent.onnx", [], 2, "No such file"),
        ("a.onnx", ["--dim", "k=2"], 2, "no dim 'k'"),
    ],
)
def test_the_command(tmp_path, second, options, code, said):
    onnx.save(model("y = Relu (x)"), tmp_path / "a.onnx")
    onnx.save(model("y = Abs (x)"), tmp_path / "b.onnx")
    command = [sys.executable, "-m", "strata", "compare", tmp_path / "a.onnx", tmp_path / second, *options]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == code
    assert said in done.stdout + done.stderr
