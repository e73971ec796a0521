"""What `parse` takes, and how it lives beside other threads and libraries."""

import itertools
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import onnx
import pytest

import strata

CNN = Path(__file__).parents[2] / "models/cnn.onnx"
RELU = b'<ir_version: 10, opset_import: ["" : 21]> model (float[n, 3] x) => (float[n, 3] y) { y = Relu (x) }'


@pytest.mark.parametrize("form", [str, Path.read_bytes, lambda path: bytearray(path.read_bytes()), onnx.load])
def test_every_form_of_a_model_gives_the_same_graph(form):
    graph = strata.parse(form(CNN))
    assert graph.ok and graph.layers
    assert str(graph) == str(strata.parse(CNN))


@pytest.mark.parametrize(
    ("options", "expected", "bounds"),
    [
        ({}, "float[n, 3]", (1, 2**31 - 1)),
        ({"dims": {"n": np.int64(8)}}, "float[8, 3]", (8, 8)),
        ({"dims": {"n": (0, 64)}}, "float[n, 3]", (0, 64)),
        ({"shapes": {"x": [2, "width"]}}, "float[2, width]", (2, 2)),
    ],
)
def test_options_set_the_inputs(options, expected, bounds):
    y = strata.parse(RELU, **options).value("y")
    assert (str(y.type), y.shape[0].bounds) == (expected, bounds)


@pytest.mark.parametrize(
    ("model", "options", "error", "message"),
    [
        ("absent.onnx", {}, FileNotFoundError, "absent.onnx"),
        (CNN.parent, {}, OSError, "models"),
        (42, {}, TypeError, "not int"),
        (RELU, {"dims": {"m": 1}}, ValueError, "'m'"),
        (RELU, {"dims": {"n": -1}}, ValueError, "-1"),
        (RELU, {"dims": {"n": 2**64}}, ValueError, "64 bits"),
        (RELU, {"dims": {"n": 1.5}}, TypeError, "integer or a pair"),
        (RELU, {"shapes": {"x": "2,3"}}, TypeError, "sequence of integers"),
    ],
)
def test_a_bad_call_names_its_cause(model, options, error, message):
    with pytest.raises(error, match=message):
        strata.parse(model, **options)


@pytest.mark.parametrize("data", [b"", b"\xff" * 9, CNN.read_bytes()[:99]], ids=["empty", "noise", "cut"])
def test_bytes_that_are_no_model_give_a_diagnostic(data):
    graph = strata.parse(data)
    assert not graph.ok and graph.diagnostics[0].severity == "error"


def test_a_name_may_be_any_bytes():
    model = onnx.parser.parse_model(RELU.decode().replace(" y", " NAME")).SerializeToString()
    graph = strata.parse(model.replace(b"NAME", b"\xff\x00\x1b!"))
    (output,) = graph.outputs
    assert output.name.encode(errors="surrogateescape") == b"\xff\x00\x1b!"
    assert graph.value(output.name) == output
    assert repr(output) == r"<Value '\xff\x00\x1b!' float[n, 3]>"


def test_other_threads_run_during_a_parse():
    steps = "".join(f"v{i + 1} = Relu (v{i}) " for i in range(100_000))
    model = f'<ir_version: 10, opset_import: ["" : 21]> m (float[n] v0) => (v1) {{ {steps} }}'.encode()
    graphs = []
    thread = threading.Thread(target=lambda: graphs.append(strata.parse(model)))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # The thread now keeps the GIL until it lets go by itself.
    try:
        thread.start()
        still_parsing = not graphs
    finally:
        sys.setswitchinterval(interval)
        thread.join()
    assert still_parsing and graphs[0].ok


@pytest.mark.parametrize("order", list(itertools.permutations(["strata", "onnx", "onnxruntime"])))
def test_onnx_and_its_runtime_work_in_the_same_process(order):
    script = f"""
import {", ".join(order)}, numpy
model = onnx.parser.parse_model({RELU.decode()!r})
onnx.checker.check_model(model, full_check=True)
(y,) = onnxruntime.InferenceSession(model.SerializeToString()).run(None, dict(x=numpy.ones((2, 3), "f")))
for source in model, {RELU!r}:
    kept_until_exit = strata.parse(source, dims=dict(n=2)).value("y")
    assert kept_until_exit.shape == y.shape
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert "nanobind" not in done.stderr  # It reports leaks there.
