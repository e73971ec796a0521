"""`diff --layers`, and the JSON of `diff`."""

import json

import numpy as np
import onnx
import pytest
from onnx import numpy_helper

MODEL = "models/attention.onnx"
NOTHING = "no differences in layers, fields, wiring or weights\n"


@pytest.fixture
def model(request):
    return onnx.load(request.config.rootpath / MODEL)


@pytest.fixture
def diff(strata, model, tmp_path):
    """Compares the sample with what the test has made of it."""

    def run(*options, **saving):
        onnx.save(model, tmp_path / "new.onnx", **saving)
        return strata("diff", MODEL, tmp_path / "new.onnx", *options)

    return run


def nudge_table(model):
    table = next(each for each in model.graph.initializer if each.name == "position_table")
    elements = numpy_helper.to_array(table).copy()
    elements.flat[70] = 0.5
    table.CopyFrom(numpy_helper.from_array(elements.astype(np.float32), table.name))


def test_names_and_order_do_not_count(model, diff):
    for number, node in enumerate(model.graph.node):
        node.name = f"n{number}"
        for names in (node.input, node.output):
            names[:] = [f"new_{name}" if name else "" for name in names]
    graph = model.graph
    for value in (*graph.input, *graph.output, *graph.initializer, *graph.value_info):
        value.name = f"new_{value.name}"
    graph.node.reverse()
    done = diff("--layers", save_as_external_data=True, size_threshold=200)
    assert (done.returncode, done.stdout) == (0, NOTHING)


@pytest.mark.parametrize("options", [[], ["--opset", "22"]])
def test_a_plain_conversion_changes_nothing(strata, tmp_path, options):
    strata("convert", MODEL, "-o", tmp_path / "new.onnx", *options)
    assert strata("diff", "--layers", MODEL, tmp_path / "new.onnx").stdout == NOTHING


def test_one_changed_weight_is_named(model, diff):
    nudge_table(model)
    assert diff().returncode == diff("--layers", "--ignore-weights").returncode == 0
    done = diff("--layers", "--format", "json")
    (layer,) = json.loads(done.stdout)["layers"]
    assert (done.returncode, layer["edit"], layer["after"]["node"]) == (1, "changed", "embed")
    assert [(each["subject"], each["after"]) for each in layer["weights"]] == [
        ("input 0 (data), element 70 (1 of 2048 differs)", "0.5")
    ]


def test_absent_weights_are_not_said_to_be_equal(strata, diff, tmp_path):
    diff(save_as_external_data=True, location="weights", size_threshold=8000)
    (tmp_path / "weights").unlink()
    done = strata("diff", "--layers", MODEL, tmp_path / "new.onnx")
    assert "in an absent file could not be compared" in done.stdout


def test_summaries_differ_as_json(strata):
    done = strata("diff", "models/cnn.onnx", MODEL, "--format", "json", "--tolerance", "5")
    found = json.loads(done.stdout)
    assert (done.returncode, found["ok"], found["tolerance"]) == (1, False, 5)
    added = {"subject": "input 'x'", "before": None, "after": "float[batch, seq, 32]", "percent": None}
    assert added | {"fails": True} in found["changes"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--ignore-weights"], "needs --layers"),
        (["--format", "html"], "needs --layers"),
        (["--layers", "--tolerance", "1"], "no tolerance"),
        (["--layers", "-o", "diff.svg"], "not as svg"),
    ],
)
def test_options_that_do_not_go_together(diff, options, said):
    done = diff(*options)
    assert (done.returncode, said in done.stderr) == (2, True)
