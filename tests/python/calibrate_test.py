"""`calibrate`, and `quantize` on what it measured."""

import json
import subprocess
import sys

import numpy as np
import onnx
import onnxruntime
import pytest

import strata
from strata import _measuring

BODY = "p = MatMul (x, w) r = Relu (p) q = MatMul (r, w1) y = Add (q, mask)"


def model(body=BODY, seed=0):
    header = '<ir_version: 8, opset_import: ["" : 17]>'
    made = onnx.parser.parse_model(
        f"{header} m (float[b, 32] x, float[32] mask) => (float[b, 32] y) {{{body}}}"
    )
    for name, array in zip(
        ["w", "w1"], np.random.default_rng(seed).standard_normal((2, 32, 32)), strict=True
    ):
        made.graph.initializer.append(onnx.numpy_helper.from_array(array.astype(np.float32), name))
    return made


def samples(rows=50):
    arrays = np.random.default_rng(1).standard_normal((3, rows, 32), np.float32)
    return [{"x": x, "mask": np.zeros(32, np.float32)} for x in arrays]


def run(proto, feed):
    return onnxruntime.InferenceSession(proto.SerializeToString()).run(None, feed)[0]


def test_ranges_are_the_extremes_over_all_samples():
    ranges = strata.calibrate(model(), samples())
    results = np.stack([run(model(), each) for each in samples()])
    assert (ranges["format_version"], ranges["samples"]) == (1, 3)
    assert sorted(ranges["values"]) == ["mask", "p", "q", "r", "x", "y"]
    found = ranges["values"]["y"]
    assert (found["min"], found["max"]) == pytest.approx((results.min(), results.max()))
    assert found["typical"] == pytest.approx(np.median(abs(results)), rel=0.02)


def test_small_groups_and_an_iterator_give_the_same(monkeypatch):
    whole = strata.calibrate(model(), samples())
    monkeypatch.setattr(_measuring, "GROUP_BYTES", 1)
    assert strata.calibrate(model(), iter(samples())) == whole


def test_a_rare_outlier_is_clipped_and_infinity_is_left_out():
    feeds = samples(20_000)
    feeds[0]["x"][0, 0], feeds[1]["mask"][:2] = 40, (-np.inf, -3)
    values = strata.calibrate(model(), feeds)["values"]
    assert values["x"]["max"] == 40 > values["x"]["high"] > 4
    assert (values["mask"]["min"], values["mask"]["finite"], "finite" in values["x"]) == (-3, False, False)


def test_an_empty_sample_measures_nothing():
    ranges = strata.calibrate(model(), [*samples(0), *samples()])
    assert ranges["values"]["q"] == strata.calibrate(model(), samples())["values"]["q"]


@pytest.mark.parametrize("options", [{}, {"target": "onnxruntime:1.26"}, {"dims": {"b": 50}, "opset": 13}])
def test_one_file_serves_every_target(options):
    ranges = strata.calibrate(model(), samples())
    result = strata.quantize(model(), activations="static", ranges=ranges, **options)
    assert [node.op_type for node in result.graph.node].count("QuantizeLinear") >= 3
    got, wanted = (run(each, samples()[0]) for each in (result, model()))
    assert np.linalg.norm(got - wanted) < 0.04 * np.linalg.norm(wanted)


@pytest.mark.parametrize(
    ("other", "error", "complaint"),
    [
        (model(seed=1), ValueError, "another model, in which 'w' has other numbers"),
        (model("t = Abs (x) y = MatMul (t, w)"), strata.Fault, "has no range for 't'"),
    ],
)
def test_the_ranges_of_another_model_are_refused(other, error, complaint):
    with pytest.raises(error, match=complaint):
        strata.quantize(other, activations="static", ranges=strata.calibrate(model(), samples()))


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        ("--samples good -o r.json", 0, "measured 6 values on 1 samples"),
        ("--samples bad -o r.json", 2, "lacks the input 'mask'"),
        ("--samples . -o r.json", 2, "has no .npz file"),
        ("--samples good -o m.onnx", 2, "is the model"),
    ],
)
def test_the_command(tmp_path, arguments, code, said):
    onnx.save(model(), tmp_path / "m.onnx")
    for folder, feed in {"good": samples()[0], "bad": {"x": samples()[0]["x"]}}.items():
        (tmp_path / folder).mkdir()
        np.savez(tmp_path / folder / "0.npz", **feed)
    command = [sys.executable, "-m", "strata", "calibrate", "m.onnx", *arguments.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, said in done.stdout + done.stderr) == (code, True), done.stderr
    if code == 0:
        assert json.loads((tmp_path / "r.json").read_text()) == strata.calibrate(model(), samples()[0])
