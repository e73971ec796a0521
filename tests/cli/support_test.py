import json

import pytest

MODEL = """<ir_version: 10, opset_import: ["" : 21]>
m (float[n, 2, 3] x) => (y) { i = Identity (x)  a = Relu (i)  f = Flatten (a)  y = Relu (f) }"""


@pytest.fixture
def support(strata, tmp_path):
    def run(description, *flags, model=MODEL):
        path = tmp_path / "backend.json"
        path.write_text(description if isinstance(description, str) else json.dumps(description))
        return strata("support", "-", "--backend", path, *flags, input=model)

    return run


def test_lists_parts_and_unsupported_layers(support):
    run = support({"name": "npu", "layers": {"Unary": {}}})
    assert run.returncode == 1
    assert run.stdout.splitlines()[-6:] == [
        "part 3, supported: 1 layer, y",
        "  in  'f' float[n, 6]",
        "  out 'y' float[n, 6]",
        "unsupported: f (Flatten): Flatten is not supported",
        "by operator: 1 Flatten",
        "npu supports 2 of 3 layers",
    ]


def test_json_lists_the_tensors_that_cross(support):
    result = json.loads(support({"layers": {"Unary": {}}}, "--format", "json").stdout)
    assert result["parts"][1] == {"supported": False, "layers": ["f"], "inputs": ["a"], "outputs": ["f"]}
    assert result["crossing"] == ["a", "f"]
    assert [(each["node"], each["kind"]) for each in result["unsupported"]] == [("f", "Flatten")]


def test_passes_when_every_layer_is_supported(support):
    description = {"layers": {"Unary": {}, "Reshape": {}}}
    assert support(description).returncode == 1
    assert support(description, "--lower").returncode == 0


@pytest.mark.parametrize(
    ("description", "message"),
    [
        ("", "backend.json: line 1, column 1"),
        ({"layers": {"Unary": {"ranks": ["4"]}}}, "backend.json: layers.Unary.ranks[0]: found"),
        ({"layers": {"\x1b[2J": {}}}, r"layers.\x1b[2J"),
        pytest.param(
            '{"layers": ' + "[" * 100_000 + "]" * 100_000 + "}", "layers: found an array", id="deep"
        ),
    ],
)
def test_a_mistake_in_the_description_is_bad_usage(support, description, message):
    run = support(description)
    assert (run.returncode, run.stdout) == (2, "")
    assert message.lower() in run.stderr.lower()


@pytest.mark.parametrize("path", ["absent.json", "models"])
def test_a_description_that_cannot_be_read_is_bad_usage(strata, path):
    run = strata("support", "models/cnn.onnx", "--backend", path)
    assert run.returncode == 2
    assert f"cannot read '{path}'" in run.stderr


def test_a_broken_model_gets_no_partition(support):
    run = support({"layers": {}}, model=MODEL.replace("Relu (f)", "Relu (missing)"))
    assert (run.returncode, run.stdout) == (1, "")
    assert "missing" in run.stderr
