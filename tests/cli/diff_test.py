"""`strata diff` as a gate."""

import json
from pathlib import Path

import pytest

BASELINES = Path(__file__).parent / "baselines"


@pytest.fixture
def model(tmp_path):
    """Writes a model whose cost grows with `width`, and whose interface does not."""

    def write(width, dtype="float"):
        path = tmp_path / f"{dtype}{width}.onnxtxt"
        path.write_text(f"""<ir_version: 10, opset_import: ["": 17]>
            g ({dtype}[batch, 1, height] x) => (y) <{dtype}[{width}, 1, 3] w = {{{", ".join("1" * 3 * width)}}}> {{
              t = Conv <strides = [2]> (x, w)
              y = ReduceMax <axes = [1]> (t)
            }}""")
        return path

    return write


@pytest.fixture
def saved(strata, model, tmp_path):
    (tmp_path / "saved.json").write_text(strata("info", model(100), "--format", "json").stdout)
    return tmp_path / "saved.json"


@pytest.mark.parametrize(
    ("width", "tolerance", "code"),
    [(100, "0", 0), (104, "0", 1), (104, "3.9", 1), (104, "4", 0), (104, "5%", 0), (90, "5", 1)],
)
def test_the_tolerance_decides_for_models_and_saved_summaries_alike(
    strata, model, saved, width, tolerance, code
):
    results = [strata("diff", old, model(width), "--tolerance", tolerance) for old in (model(100), saved)]
    assert [result.returncode for result in results] == [code, code]
    assert results[0].stdout == results[1].stdout
    assert ("MACs" in results[0].stdout) == (width != 100)


def test_no_tolerance_covers_the_interface(strata, model):
    result = strata("diff", model(4), model(4, "double"), "--tolerance", 1000)
    assert result.returncode == 1
    assert "input 'x': float[batch, 1, height] -> double[batch, 1, height]" in result.stdout


def test_a_baseline_of_format_version_1_keeps_opening(strata, model):
    assert strata("diff", BASELINES / "info_version_1.json", model(100)).returncode == 0
    assert "(+10%)" in strata("diff", BASELINES / "info_version_1.json", model(110)).stdout


@pytest.mark.parametrize(
    ("formula", "percent"),
    [
        ("max(batch, 2 * batch) * 3", "+200%"),
        ("-(-batch) + height % 1 + min(batch, 3 * batch) // 1", None),
        ("batch * (3 - 2)", "-50%"),
    ],
)
def test_formulas_are_compared_by_value(strata, saved, tmp_path, formula, percent):
    for name, value in (("old", "2 * batch"), ("new", formula)):
        info = json.loads(saved.read_text())
        info["macs"]["value"] = value
        (tmp_path / name).write_text(json.dumps(info))
    result = strata("diff", tmp_path / "old", tmp_path / "new")
    assert result.returncode == (1 if percent else 0)
    assert (percent or "no changes") in result.stdout


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 2}, "format_version is 2"),
        ({"inputs": 3}, "array"),
        ({"macs": {}}, "'value' not found"),
        ({"macs": {"value": "2 * * x", "left_out": []}}, "not a formula"),
        ({"macs": {"value": "(" * 100000, "left_out": []}}, "not a formula"),
        ({"macs": {"value": 1e300, "left_out": []}}, "integer"),
    ],
)
def test_a_bad_baseline_is_explained(strata, model, saved, change, message):
    saved.write_text(json.dumps(json.loads(saved.read_text()) | change))
    result = strata("diff", saved, model(100))
    assert result.returncode == 2
    assert message in result.stderr


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["models/broken.onnx", "models/broken.onnx"], 1),
        (["models/cnn.onnx", "absent.json"], 2),
        (["models/cnn.onnx", "models/cnn.onnx", "--tolerance", "-1"], 2),
        (["models/cnn.onnx", "models/cnn.onnx", "--tolerance", "nan"], 2),
    ],
)
def test_failures(strata, arguments, code):
    assert strata("diff", *arguments).returncode == code


@pytest.mark.parametrize("pipe", ["-", pytest.param("/dev/stdin", marks=pytest.mark.posix)])
def test_either_kind_may_come_through_a_pipe(strata, model, saved, pipe):
    for path in (saved, model(100)):
        assert strata("diff", pipe, model(100), input=path.read_text()).stdout.startswith("no changes")


def test_totals_that_cannot_be_compared_fail(strata, saved):
    saved.write_text(json.dumps(json.loads(saved.read_text()) | {"macs": {"value": None, "left_out": []}}))
    done = strata("diff", saved, saved, "--tolerance", "50")
    assert (done.returncode, "fix sizes with --dim" in done.stdout) == (1, True)


def test_what_is_no_saved_summary_is_wrong_usage(strata, model, saved):
    saved.write_text(strata("info", model(100)).stdout)
    assert strata("diff", saved, model(100)).returncode == 2
