"""`strata info`."""

import json

import pytest

MODEL = """<ir_version: 10, producer_name: "maker", producer_version: "1.2", opset_import: ["": 17, "custom": 1]>
g (float[n, 1, h] x) => (y, found) <float[2, 1, 3] w = {1, 2, 3, 4, 5, 6}> {
  [conv] y = Conv (x, w)
  [search] found = NonZero (y)
  %s
}"""


@pytest.fixture
def info(strata, tmp_path):
    def run(*options, more=""):
        (tmp_path / "model.onnxtxt").write_text(MODEL % more)
        result = strata("info", tmp_path / "model.onnxtxt", *options)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout) if "json" in options else result.stdout

    return run


def test_the_json(info):
    found = info("--format", "json")
    assert found["format_version"] == 1
    assert (found["producer"], found["producer_version"]) == ("maker", "1.2")
    assert {"domain": "", "version": 17} in found["opsets"]
    assert [output["shape"] for output in found["outputs"]] == [["n", 2, "h - 2"], [3, None]]
    assert found["accepted_sizes"]["conditions"] == ["h >= 3"]
    assert found["layers"] == [{"kind": "Convolution", "count": 1}, {"kind": "NonZero", "count": 1}]
    assert found["parameters"] == {"value": 6, "left_out": []}
    assert found["weight_bytes"] == {"value": 24, "left_out": []}
    assert [layer["node"] for layer in found["costliest"]] == ["conv"]
    assert [each["node"] for each in found["peak_activation_bytes"]["left_out"]] == ["search"]


@pytest.mark.parametrize("name", ["cnn", "attention", "pool3d"])
def test_a_formula_gives_the_number_that_fixed_dims_give(strata, name):
    def info(*options):
        return json.loads(strata("info", f"models/{name}.onnx", "--format", "json", *options).stdout)

    formulas = info()
    sizes = {dim["name"]: 32 + 8 * i for i, dim in enumerate(formulas["dims"])}
    numbers = info(*(f"--dim={dim}={size}" for dim, size in sizes.items()))
    for total in ("macs", "peak_activation_bytes"):
        assert eval(str(formulas[total]["value"]), dict(sizes)) == numbers[total]["value"]


def test_numbers_have_units(info):
    shown = info("--dim", "n=1000", "--dim", "h=1002")
    assert "6 M (6000000)" in shown
    assert "11.5 MiB (12008000)" in shown


def test_an_incomplete_total_says_what_it_lacks(info):
    assert "incomplete: leaves out mystery (Thing)\n" in info(more="[mystery] z = custom.Thing (y)")


def test_a_broken_model_fails(strata):
    result = strata("info", "models/broken.onnx")
    assert result.returncode == 1
    assert "error[" in result.stderr
