"""The command and Python write the same bytes, and give the same verdicts."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import strata

ROOT = Path(__file__).parents[2]
NPU = ROOT / "examples/npu.json"

SOURCES = {
    # The test of a size must not become a constant.
    "size test": """["" : 18]> g (float[n, 3] x) => (y) <int64[2] empty = {0, 3}> {
        size = Shape (x)  y = Equal (size, empty) }""",
    # ONNX Runtime infers another size for this pool than it computes, so the result needs legalizing.
    "disputed size": """["" : 18]> g (float[1, 2, 7] x) => (float[?, ?, ?, ?] y) <int64[1] three = {3}> {
        p = MaxPool <kernel_shape = [2], strides = [2], pads = [1, 1], ceil_mode = 1> (x)
        size = Shape (p)  wider = Concat <axis = 0> (three, size)  y = Expand (p, wider) }""",
    "equal layers": """["" : 18]> g (float[1, 2, 5, 5] x) => (y) <float[1, 2, 1, 1] w = {3, 4}, float k = {5}> {
        c = Conv (x, w)  a = Tanh (c)  b = Tanh (c)  s = Mul (a, b)  r = Sqrt (k)  y = Add (s, r) }""",
    "two imports": """["" : 23, "" : 17]> g (float[n, 8] x) => (y) <float eps = {0.001}> {
        square = Mul (x, x)  mean = ReduceMean <axes = [1]> (square)  sum = Add (mean, eps)
        root = Sqrt (sum)  y = Div (x, root) }""",
}

LAST = "channels_last"
WRITERS = {
    "convert": strata.to_bytes,
    "convert --opset 21": lambda g: strata.to_bytes(g, opset=21),
    "convert --fold": lambda g: strata.to_bytes(strata.fold(g)),
    "convert --lower": lambda g: strata.to_bytes(strata.lower(g)),
    "convert --fuse": lambda g: strata.to_bytes(strata.fuse(g)),
    "convert --layout channels-last": lambda g: strata.to_bytes(strata.with_layout(g, LAST)),
    "convert --fuse --layout channels-last --skip equal-layers,constants": lambda g: strata.to_bytes(
        strata.fuse(g, layout=LAST, skip=["equal-layers", "constants"])
    ),
    "simplify": lambda g: strata.to_bytes(strata.simplify(g)),
    "simplify --skip no-ops": lambda g: strata.to_bytes(strata.simplify(g, skip=["no-ops"])),
    "simplify --opset 23": lambda g: strata.to_bytes(strata.simplify(g, opset=23)),
    "simplify --lower": lambda g: strata.to_bytes(strata.simplify(g, lower=True)),
}


@pytest.fixture(params=[*SOURCES, "attention.onnx", "cnn.onnx"])
def model(request, tmp_path):
    if request.param not in SOURCES:
        return ROOT / "models" / request.param
    path = tmp_path / "model.onnxtxt"
    path.write_text(f"<ir_version: 8, opset_import: {SOURCES[request.param]}")
    return path


@pytest.fixture
def command(tool):
    def run(line, *more, codes=(0,)):
        done = subprocess.run([tool, *line.split(), *more], capture_output=True, check=False)
        assert done.returncode in codes, done.stderr.decode()
        return done.stdout

    return run


def test_the_module_runs_as_the_command(tool, command):
    """A package that is not installed finds it on the PATH."""
    arguments = ["check", ROOT / "models/cnn.onnx"]
    environment = os.environ | {"PATH": str(Path(tool).parent)}
    printed = subprocess.check_output([sys.executable, "-m", "strata", *arguments], env=environment)
    assert printed == command(*arguments)


def test_both_give_the_same_summary(command, model):
    assert json.loads(command("info --format json", model)) == strata.info(strata.parse(model))


@pytest.mark.parametrize("line", WRITERS)
def test_both_write_the_same_model(command, model, line):
    assert command(line, model, "-o", "-") == WRITERS[line](strata.parse(model))


@pytest.mark.parametrize("name", ["fold", "lower"])
def test_an_option_of_save_is_short_for_its_pass(model, name):
    graph = strata.parse(model)
    assert strata.to_bytes(graph, **{name: True}) == strata.to_bytes(getattr(strata, name)(graph))


def test_both_list_the_same_layers(command, model):
    fused = strata.fuse(strata.parse(model), layout=LAST, skip=["equal-layers"])
    listed = command("dump --format json --fuse --layout channels-last --skip equal-layers", model)
    assert json.loads(listed) == json.loads(strata.dump(fused, "json"))


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("", {}),
        ("--lower", {"lower": True}),
        ("--fuse --layout channels-last", {"fuse": True, "layout": LAST}),
    ],
)
def test_both_find_the_same_support(command, model, flags, options):
    said = json.loads(command(f"support --format json {flags}", model, "--backend", NPU, codes=(0, 1)))
    found = strata.support(strata.parse(model), NPU, **options)
    assert [(part["supported"], part["layers"]) for part in said["parts"]] == [
        (part.supported, [layer.name for layer in part.layers]) for part in found.parts
    ]
    assert [each["reason"] for each in said["unsupported"]] == list(found.unsupported.values())
