import json

import onnx
import pytest

NOISE = '<ir_version: 8, opset_import: ["" : 15]> m (float[n] x) => (float[n] y) { y = RandomNormalLike (x) }'
GELU = '<ir_version: 10, opset_import: ["" : 21]> m (float[n] x) => (float[n] y) { y = Gelu (x) }'
HARD = '<ir_version: 8, opset_import: ["" : 17]> m (float[2, 2] x) => (float y) { [hard] y = Det (x) }'


@pytest.fixture
def small(tmp_path):
    (tmp_path / "small.json").write_text('{"name": "small", "operators": {"Relu": {}}}')
    return tmp_path / "small.json"


@pytest.mark.parametrize(
    ("options", "opset", "ir_version"),
    [
        ("simplify --target onnxruntime:1.16", 19, 9),
        ("convert --target onnxruntime:1.16", 19, 9),
        ("simplify --target onnxruntime:1.16 --opset 13", 13, 7),
        ("simplify --target onnxruntime:1.16 --ir-version 8", 19, 8),
        ("convert --ir-version 8", 21, 8),
        ("convert --opset 17", 17, 8),
        ("convert", 21, 10),
    ],
)
def test_the_versions_that_are_written(strata, tmp_path, options, opset, ir_version):
    done = strata(*options.split(), "-", "-o", tmp_path / "out.onnx", input=GELU)
    assert done.returncode == 0, done.stderr
    model = onnx.load(tmp_path / "out.onnx")
    assert (model.opset_import[0].version, model.ir_version) == (opset, ir_version)


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("--target onnxruntime:1.16 --ir-version 10", 2, "the IR version must be from 3 to 9"),
        ("--target onnxruntime:1.16 --opset 21", 1, "it reads opsets up to 19, and the model has 21"),
        ("--target opencv", 1, "add --dim n=N"),
        ("--target opencv:3", 2, "there are opencv:4.14, opencv:5.1"),
        ("--target absent.json", 2, "cannot read 'absent.json'"),
        ("--allow-unsupported", 2, "--allow-unsupported needs --target"),
    ],
)
def test_what_cannot_be_had_is_refused(strata, tmp_path, options, status, message):
    done = strata("simplify", "-", "-o", tmp_path / "out.onnx", *options.split(), input=GELU)
    assert (done.returncode, message in done.stderr) == (status, True), done.stderr
    assert not (tmp_path / "out.onnx").exists()


def test_a_layer_that_is_left_is_written_only_on_request(strata, tmp_path, small):
    command = ("simplify", "-", "--target", small, "-o", tmp_path / "out.onnx")
    refused = strata(*command, input=HARD)
    assert (refused.returncode, (tmp_path / "out.onnx").exists()) == (1, False)
    allowed = strata(*command, "--allow-unsupported", input=HARD)
    assert (allowed.returncode, (tmp_path / "out.onnx").exists()) == (0, True)
    assert all("hard (Det): it has no Det" in done.stderr for done in (refused, allowed))


@pytest.mark.parametrize(("opset", "is_named"), [(21, False), (23, True)])
def test_an_opset_without_a_kernel_is_written_and_named(strata, tmp_path, opset, is_named):
    done = strata("convert", "-", "--opset", opset, "-o", tmp_path / "out.onnx", input=NOISE)
    assert done.returncode == 0
    assert ("y (RandomNormalLike): it has no kernel for RandomNormalLike 22" in done.stderr) == is_named


@pytest.mark.parametrize(
    ("target", "runs", "removable"), [("onnxruntime", True, []), ("onnxruntime:1.16", False, [True] * 3)]
)
def test_support_tells_of_the_file_as_it_is(strata, target, runs, removable):
    done = strata("support", "-", "--target", target, "--format", "json", input=GELU)
    found = json.loads(done.stdout)
    assert (done.returncode == 0, found["runs"], found["runs_simplified"]) == (runs, runs, True)
    assert [cause["removable"] for cause in found["causes"]] == removable


def test_an_untested_verdict_says_so(strata, tmp_path):
    assert "untested" in strata("support", "-", "--target", "tensorrt", input=GELU).stdout
    assert (
        "untested"
        in strata("simplify", "-", "--target", "tensorrt", "-o", tmp_path / "o.onnx", input=GELU).stderr
    )


@pytest.mark.parametrize("verb", ["dump", "info"])
def test_a_report_shows_the_result(strata, verb):
    assert "Binary" in strata(verb, "-", "--target", "onnxruntime:1.16", input=GELU).stdout
    assert "Binary" not in strata(verb, "-", input=GELU).stdout


def test_a_printed_description_is_the_start_of_ones_own(strata, tmp_path):
    description = json.loads(strata("targets", "onnxruntime:1.20").stdout)
    del description["operators"]["Gelu"]
    (tmp_path / "base.json").write_text(json.dumps(description))
    (tmp_path / "own.json").write_text('{"name": "own", "extends": "base.json"}')
    assert "it has no Gelu" in strata("support", "-", "--target", tmp_path / "own.json", input=GELU).stdout


def test_descriptions_that_extend_each_other_are_refused(strata, tmp_path):
    for name, other in ("ab", "ba"):
        (tmp_path / f"{name}.json").write_text(json.dumps({"extends": f"{other}.json"}))
    done = strata("support", "-", "--target", tmp_path / "a.json", input=GELU)
    assert (done.returncode, "in a circle" in done.stderr) == (2, True)
