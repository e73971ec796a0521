"""What a file holds beside its operators, and the options that write one."""

import subprocess

import numpy as np
import onnx
import pytest
from litert_runtime import contents, operators, run
from networks import NETWORK, SHAPES, assert_close, feed_for, float_operators, model_of, onnx_results, written

import strata

RELU = "(float[2, 3] x) => (y) { y = Relu (x) }"


@pytest.fixture
def command(tool):
    return lambda *arguments: subprocess.run([tool, *arguments], capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    "text",
    [
        "(float[2] x, float[3] unused) => (y) { y = Neg (x) }",
        "(float[2] x) => (x, y, z) { y = Identity (x)  z = Identity (x) }",
        "(float[2] x) => (b, a) { a = Neg (x)  b = Neg (x) }",
        "(float[2] x) => (y, c, s) { y = Neg (x)  c = Constant <value_floats = [1.0, 2.0]> ()  s = Shape (x) }",
        "(float x) => (y) { y = Exp (x) }",
        "(float[2, 3] x) => (y) { s = ReduceSum <keepdims = 0> (x)  y = Mul (x, s) }",
        "(float[2, 0] past, float[2, 3] x) => (y) { y = Concat <axis = 1> (past, x) }",
        "(float[2, 6] x) => (y) { a, y, c = Split <axis = 1, num_outputs = 3> (x) }",
        "(float[2, 6] x) => (y) <int64[1] k = {2}> { v, y = TopK (x, k) }",
        "(float[2, 6] x) => (y) <int64[1] k = {2}> { y, i = TopK (x, k) }",
        "(float[6, 3] x) => (y, i) <int64[1] k = {2}> { y, i = TopK <axis = 0, largest = 0> (x, k) }",
        "(float[4, 3] x, int64[9] i) => (y) { y = Gather (x, i) }",
        "(bool[2, 3] m, float[3] x) => (y, n) <float z = {0}> { n = Not (m)  y = Where (m, x, z) }",
        "(float16[2, 3] x) => (y) { y = Abs (x) }",
    ],
)
def test_the_signature_is_that_of_the_model(text):
    model = model_of(text)
    file = written(model)
    assert_close(file, model)
    for side, ends in (("inputs", model.graph.input), ("outputs", model.graph.output)):
        assert [each["name"] for each in contents(file)[side]] == [each.name for each in ends]


def test_metadata_and_new_names_are_written():
    model = model_of(RELU)
    onnx.helper.set_model_props(model, {"labels": "cat,dög", "empty": ""})
    file = strata.to_bytes(strata.parse(model), format="tflite", rename={"x": "y", "y": "x"})
    assert contents(file)["metadata"] == {"labels": "cat,dög".encode(), "empty": b""}
    assert list(run(file, {"y": np.ones((2, 3), np.float32)})[0]) == ["x"]
    with pytest.raises(ValueError, match="empty or taken"):
        strata.to_bytes(strata.parse(model), format="tflite", rename={"x": "y"})


@pytest.mark.parametrize(
    ("text", "weights", "versions"),
    [
        ("(float[2, 3] x) => (y) { y = Transpose (x) }", {}, {"TRANSPOSE": 1}),
        ("(int8[2, 3] x) => (y) { y = Transpose (x) }", {}, {"TRANSPOSE": 2}),
        ("(float[2, 2, 2, 2, 2] x) => (y) { y = Transpose (x) }", {}, {"TRANSPOSE": 4}),
        ("(int64[2] x) => (y) { y = Add (x, x) }", {}, {"ADD": 4}),
        ("(float[2, 3] x) => (y) { y = MatMul (x, w) }", {"w": (3, 4)}, {"FULLY_CONNECTED": 1}),
        ("(float[2, 2, 3] x) => (y) { y = MatMul (x, w) }", {"w": (3, 4)}, {"FULLY_CONNECTED": 5}),
        ("(float[1, 4, 5, 5] x) => (y) { y = Conv (x, w) }", {"w": (4, 4, 3, 3)}, {"CONV_2D": 1}),
        ("(float[1, 4, 5, 5] x) => (y) { y = Conv <group = 2> (x, w) }", {"w": (4, 2, 3, 3)}, {"CONV_2D": 6}),
    ],
)
def test_an_operator_has_the_least_version_that_it_needs(text, weights, versions):
    found = {
        each["name"]: each["version"] for each in contents(written(model_of(text, **weights)))["operators"]
    }
    assert versions.items() <= found.items()


def test_a_network_has_one_transpose_and_none_with_its_channels_last():
    model = model_of(NETWORK, **SHAPES)
    assert_close(written(model), model)
    assert operators(written(model)).count("TRANSPOSE") == 1
    moved = written(model, io_layout="channels_last")
    assert "TRANSPOSE" not in operators(moved)
    feed = feed_for(model)
    found = run(moved, {"image": feed["image"].transpose(0, 2, 3, 1).copy()})[0]
    np.testing.assert_allclose(found["scores"], onnx_results(model, feed)["scores"], atol=1e-5)


def shuffle(groups, order):
    return f"""g = Constant <value_ints = {groups}> ()  s = Constant <value_ints = [2, 8, 4, 6]> ()
    v = Reshape (c, g)  t = Transpose <perm = {order}> (v)  m = Reshape (t, s)"""


@pytest.mark.parametrize(
    ("nodes", "channels", "inner"),
    [
        (shuffle([2, 2, 4, 4, 6], [0, 2, 1, 3, 4]), 8, 1),
        (shuffle([2, 4, 2, 24], [0, 2, 1, 3]), 8, 1),
        ('m = DepthToSpace <blocksize = 2, mode = "CRD"> (c)', 2, 0),
        # These mix the channels with other axes.
        (shuffle([2, 2, 2, 8, 6], [0, 2, 1, 3, 4]), 8, None),
        (shuffle([2, 2, 4, 4, 6], [0, 2, 1, 4, 3]), 8, None),
    ],
)
def test_a_shuffle_keeps_the_channels_last(nodes, channels, inner):
    text = f"(float[2, 3, 4, 6] x) => (y) {{ c = Conv (x, w, b)  {nodes}  y = Conv (m, u) }}"
    model = model_of(text, w=(8, 3, 1, 1), b=8, u=(3, channels, 1, 1))
    file = written(model)
    assert_close(file, model)
    assert inner in (None, operators(file).count("TRANSPOSE") - 2)


def stored(file):
    """The dtypes of the weights that are widened."""
    found = contents(file)["operators"]
    return [each["inputs"][0]["dtype"] for each in found if each["name"] == "DEQUANTIZE"]


def test_float16_is_for_the_weights_alone():
    model = model_of(NETWORK, **SHAPES)
    half = written(model, dtype="float16")
    assert_close(half, model, 3e-3)
    assert stored(half) == ["float16"] * 3
    assert [each for each in operators(half) if each != "DEQUANTIZE"] == operators(written(model))
    assert stored(written(model, dtype="float16", keep="Conv")) == ["float16"]
    with pytest.raises(ValueError, match="has no bfloat16"):
        written(model, dtype="bfloat16")


@pytest.mark.parametrize(
    ("factor", "ending", "dtypes"),
    [(1, "Neg", ["float16"]), (1e6, "Neg", []), (1e-7, "Neg", []), (1, "Floor", [])],
)
def test_weights_stay_in_float32_where_they_need_it(factor, ending, dtypes):
    weights = np.linspace(-factor, factor, 256, dtype=np.float32).reshape(16, 16)
    nodes = f"a = MatMul (x, w)  b = MatMul (z, w)  c = Add (a, b)  y = {ending} (c)"
    model = model_of(f"(float[2, 16] x, float[2, 16] z) => (y) {{ {nodes} }}", w=weights)
    assert stored(written(model, dtype="float16")) == dtypes


def test_a_model_of_halves_computes_in_float32():
    half = strata.convert(model_of(NETWORK, **SHAPES), dtype="float16", io_dtype="float16")
    file = written(half, dtype="float16")
    assert operators(file).count("CAST") == 2
    assert_close(file, half, 1e-2)


@pytest.mark.parametrize(("weights", "tolerance"), [("int8", 0.01), ("int4", 0.2)])
def test_quantized_weights_have_a_scale_for_each_channel(weights, tolerance):
    model = model_of("(float[4, 64] x) => (y) { y = Gemm (x, w, b) }", w=(64, 7), b=7)
    file = written(model, strata.quantize, weights=weights)
    assert_close(file, model, tolerance)
    (codes,) = contents(file)["operators"][0]["inputs"]
    assert (codes["dtype"], len(codes["scales"])) == (weights, 7)


def test_a_float_model_and_samples_become_an_int8_model(tmp_path):
    model = model_of(NETWORK, **SHAPES)
    feeds = [feed_for(model, seed) for seed in range(4)]
    ends = {"io_dtype": {"image": "int8", "scores": "int8"}, "io_layout": "channels_last"}
    ranges = strata.calibrate(model, feeds)
    strata.quantize(model, tmp_path / "m.tflite", activations="static", ranges=ranges, **ends)
    file = (tmp_path / "m.tflite").read_bytes()
    assert float_operators(file) == []
    assert not {"DEQUANTIZE", "TRANSPOSE"} & set(operators(file))
    found = contents(file)
    _, filters, bias = next(each for each in found["operators"] if each["name"] == "CONV_2D")["inputs"]
    assert (filters["dtype"], len(filters["scales"]), bias["dtype"]) == ("int8", 16, "int32")

    (image,), (scores,) = found["inputs"], found["outputs"]
    codes = np.round(feeds[0]["image"].transpose(0, 2, 3, 1) / image["scales"][0]) + image["zero_points"][0]
    wanted = onnx_results(model, feeds[0])["scores"]
    for results in run(file, {"image": np.ascontiguousarray(codes.clip(-128, 127), np.int8)}):
        real = (results["scores"].astype(float) - scores["zero_points"][0]) * scores["scales"][0]
        assert np.linalg.norm(real - wanted) < 0.04 * np.linalg.norm(wanted)


@pytest.mark.parametrize(
    ("text", "arguments", "code", "message"),
    [
        ("(float[n, 3] x) => (y) { y = Relu (x) }", [], 1, "add --dim n=N"),
        ("(float[3] x) => (y) { found = NonZero (x)  y = Neg (found) }", [], 1, "found (NonZero)"),
        ("(string[3] x, float[1] z) => (y) { y = Neg (z) }", [], 1, "no tensor for 'x'"),
        (RELU, ["--opset", "13"], 2, "--opset is only for writing ONNX"),
        (RELU, ["--target", "opencv"], 2, "reads no .tflite file"),
    ],
)
def test_a_refusal_names_its_cause_and_leaves_the_old_file(command, tmp_path, text, arguments, code, message):
    onnx.save(model_of(text), tmp_path / "m.onnx")
    (tmp_path / "m.tflite").write_text("old")
    done = command("convert", tmp_path / "m.onnx", *arguments, "-o", tmp_path / "m.tflite")
    assert (done.returncode, message in done.stderr) == (code, True), done.stderr
    assert sorted(each.name for each in tmp_path.iterdir()) == ["m.onnx", "m.tflite"]
    assert (tmp_path / "m.tflite").read_text() == "old"


def test_the_name_chooses_the_target_and_the_target_the_format(command, tmp_path):
    source, out = tmp_path / "m.onnx", tmp_path / "m.tflite"
    model = model_of(NETWORK, **SHAPES)
    onnx.save(model, source, save_as_external_data=True, size_threshold=0)
    wanted = written(model_of(NETWORK, **SHAPES), dtype="float16")
    for path, target in ((out, None), (tmp_path / "m.bin", "litert")):
        command("convert", source, "--dtype", "float16", *["--target", "litert"] * bool(target), "-o", path)
        assert path.read_bytes() == wanted
        path.unlink()
        strata.convert(source, path, dtype="float16", target=target)
        assert path.read_bytes() == wanted
    with pytest.raises(ValueError, match=r"reads no \.onnx file"):
        strata.convert(source, tmp_path / "other.onnx", target="litert")
    assert command("support", source, "--target", "litert").returncode == 0
    for verb in ("annotate", "dump"):
        assert command(verb, source, "-o", out).returncode == 2


def test_a_merged_model_is_written_for_litert(command, tmp_path):
    onnx.save(model_of(RELU), tmp_path / "a.onnx")
    onnx.save(model_of("(float[2, 3] y) => (z) { z = Neg (y) }"), tmp_path / "b.onnx")
    command("merge", tmp_path / "a.onnx", tmp_path / "b.onnx", "-o", tmp_path / "m.tflite")
    assert operators((tmp_path / "m.tflite").read_bytes()) == ["RELU", "NEG"]
