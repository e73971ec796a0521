"""What earlier releases wrote or read keeps its meaning. diff_test.py has the baseline of 1.0."""

import json
from pathlib import Path

import pytest

STORED = Path(__file__).parent / "baselines"
CNN = "models/cnn.onnx"


def assert_holds(new, old):
    if isinstance(old, dict):
        for key, value in old.items():
            assert_holds(new[key], value)
    elif isinstance(old, list):
        for pair in zip(new, old, strict=True):
            assert_holds(*pair)
    else:
        assert new == old


@pytest.mark.parametrize(
    ("name", "model"), [("dump_version_1.json", "models/attention.onnx"), ("dump_by_1.1.json", CNN)]
)
def test_a_dump_is_still_part_of_the_dump(strata, name, model):
    """Keys may be added to format version 1, but none may change."""
    dump = json.loads(strata("dump", "--format", "json", model).stdout)
    assert_holds(dump, json.loads((STORED / name).read_text()))


@pytest.mark.parametrize(("model", "status"), [(CNN, 0), ("models/attention.onnx", 1)])
def test_a_baseline_passes_only_its_own_model(strata, model, status):
    assert strata("diff", STORED / "info_by_1.1.json", model).returncode == status


@pytest.mark.parametrize(
    ("name", "arguments", "verdict"),
    [
        ("backend_version_1.json", [CNN], "6 of 9"),
        ("backend_version_1.json", [CNN, "--fuse"], "7 of 9"),  # The Flatten becomes a Reshape.
        ("backend_for_1.1.json", ["models/int8.onnx", "--fuse"], "5 of 7"),
    ],
)
def test_a_description_supports_what_it_did(strata, name, arguments, verdict):
    done = strata("support", *arguments, "--backend", STORED / name)
    assert done.stdout.splitlines()[-1] == f"npu supports {verdict} layers"


@pytest.mark.parametrize("name", ["annotated_by_1.0.onnx", "saved_by_1.1.onnx"])
def test_a_model_opens_whole(strata, name):
    assert strata("check", STORED / name).stdout.endswith(": ok\n")
    assert strata("dump", STORED / name).stdout == strata("dump", CNN).stdout
    assert strata("diff", "--layers", CNN, STORED / name).returncode == 0
