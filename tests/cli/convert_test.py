"""`strata convert`: what it keeps, and its options."""

from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest
from onnx import numpy_helper

MODELS = Path(__file__).parent.parent.parent / "models"
CHAIN = """g (float[n, 4] x, float[n, 4] w) => (float[rows, 4] y) {
    a = Relu (x) b = Neg (w) both = Concat <axis = 0> (a, b) y = Abs (both) }"""


def parsed(source, opset=17, ir_version=8):
    return onnx.parser.parse_model(
        f'<ir_version: {ir_version}, opset_import: ["": {opset}, "my": 2]> {source}'
    )


@pytest.fixture
def convert(strata, tmp_path):
    """Converts a model, a path or text. Returns the result or, with `fails`, the message of that exit code."""

    def run(model, *options, out="out.onnx", fails=0):
        if not isinstance(model, Path):
            onnx.save(parsed(model) if isinstance(model, str) else model, tmp_path / "in.onnx")
            model = tmp_path / "in.onnx"
        result = strata("convert", model, "-o", tmp_path / out, *options)
        assert result.returncode == fails, result.stderr
        return result.stderr if fails else onnx.load(tmp_path / out, load_external_data=False)

    return run


def signature(values):
    return {
        v.name: [d.dim_param or d.dim_value or None for d in v.type.tensor_type.shape.dim] for v in values
    }


def test_without_options_it_is_the_same_model(convert):
    model = parsed("""g (float["the batch", 4] x) => (float["the batch", 4] y) <float["the batch", 4] u> {
        [relu] a = Relu (x)
        [two] k = Constant <value = float {2}> ()
        u = my.Custom <level = 3, words = ["a", "b"], body = b (float i) => (float o) { o = Mul (i, k) }> (a, "", k)
        [last] y = LeakyRelu <alpha = 0.5> (u) }""")
    model.graph.node[1].attribute[0].t.CopyFrom(numpy_helper.from_array(np.float32(2)))
    model.producer_name, model.model_version, model.domain = "maker", 7, "org.example"
    for part in (model, model.graph, *model.graph.node, model.graph.input[0], model.graph.value_info[0]):
        part.doc_string = "a note"
        part.metadata_props.add(key="key", value="value")
    model.graph.input[0].type.tensor_type.shape.dim[0].denotation = "DATA_BATCH"
    model.graph.quantization_annotation.add(tensor_name="a").quant_parameter_tensor_names.add(
        key="SCALE", value="k"
    )
    written = convert(model)
    assert onnx.printer.to_text(written) == onnx.printer.to_text(model)
    for each in (model, written):
        for node in [*each.graph.node, *each.graph.node[2].attribute[2].g.node]:
            node.domain = node.domain or ""
    assert written == model


@pytest.mark.parametrize("name", ["cnn", "attention", "pool3d"])
def test_converting_twice_changes_nothing(convert, tmp_path, name):
    once = convert(MODELS / f"{name}.onnx", out="once.onnx")
    onnx.checker.check_model(once, full_check=True)
    assert convert(tmp_path / "once.onnx") == once


def test_functions_are_inlined_with_names_of_their_own(convert):
    written = convert("""g (float[2] x) => (float[2] y) { t = my.f (x) y = my.f (t) }
        <domain: "my", opset_import: ["": 17]> f (a) => (b) { [n] inner = Relu (a) [m] b = Neg (inner) }""")
    onnx.checker.check_model(written, full_check=True)
    assert not written.functions
    assert len({node.name for node in written.graph.node}) == 4


@pytest.mark.parametrize(
    ("opset", "ir_version", "options", "expected"),
    [
        (8, 3, [], 3),
        (17, 10, [], 10),
        (13, 7, ["--opset", 23], 11),
        (21, 10, ["--opset", 11], 6),
        (21, 10, ["--opset", 29], 13),
    ],
)
def test_the_ir_version_follows_the_contents(convert, opset, ir_version, options, expected):
    assert convert(parsed(CHAIN, opset, ir_version), *options).ir_version == expected


def test_a_refusal_names_the_layer_and_the_least_opset(convert, tmp_path):
    source = "g (float[1, 1, 2, 2] x, float[1, 2, 2, 2] at) => (float[1, 1, 2, 2] y) { [warp] y = GridSample (x, at) }"
    message = convert(source, "--opset", 13, fails=1)
    assert "warp (GridSample)" in message
    assert "the least opset that works is 16" in message
    assert not (tmp_path / "out.onnx").exists()
    assert "from 9 to" in convert(source, "--opset", 8, fails=2)


@pytest.mark.parametrize(
    ("options", "inputs", "outputs"),
    [
        ([], {"x": ["n", 4], "w": ["n", 4]}, {"y": ["rows", 4]}),
        (["--dim", "n=3"], {"x": [3, 4], "w": [3, 4]}, {"y": [6, 4]}),
        (["--shape", "x=m,5", "--shape", "w=1,5"], {"x": ["m", 5], "w": [1, 5]}, {"y": ["m + 1", 5]}),
        (["--outputs", "a"], {"x": ["n", 4]}, {"a": ["n", 4]}),
        (["--inputs", "a,b", "--outputs", "both"], {"a": ["n", 4], "b": ["n", 4]}, {"both": ["2 * n", 4]}),
        (["--inputs", "both"], {"both": ["2 * n", 4]}, {"y": ["rows", 4]}),
        (["--add-outputs", "b,y"], {"x": ["n", 4], "w": ["n", 4]}, {"y": ["rows", 4], "b": ["n", 4]}),
        (
            ["--rename", "x=w,w=x", "--rename", "n=batch", "--add-outputs", "both"],
            {"w": ["batch", 4], "x": ["batch", 4]},
            {"y": ["rows", 4], "both": ["2 * batch", 4]},
        ),
    ],
)
def test_the_interface_follows_the_options(convert, options, inputs, outputs):
    written = convert(CHAIN, *options)
    onnx.checker.check_model(written, full_check=True)
    assert list(signature(written.graph.input).items()) == list(inputs.items())
    assert signature(written.graph.output) == outputs


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--inputs", "a"], "also needs 'b'"),
        (["--outputs", "bothh"], "did you mean 'both'"),
        (["--rename", "a=b"], "another tensor's name"),
        (["--rename", "c=d"], "no tensor or dim is named 'c'"),
        (["--inline-data", "--external-data", "w.bin"], "both inside"),
        (["--external-data", "../w.bin"], "must lie in the folder"),
    ],
)
def test_mistaken_options_are_named(convert, options, message):
    assert message in convert(CHAIN, *options, fails=2)


def test_a_folded_model_takes_an_empty_cache(convert, tmp_path):
    convert(
        """g (float[past] cache, float[n] x) => (float[?] y) <int64 zero = {0}> {
        length = Size (cache) is_first = Equal (length, zero) all = Concat <axis = 0> (cache, x)
        flipped = Neg (all) y = Where (is_first, flipped, all) }""",
        "--fold",
        "--lower",
    )
    feeds = {"cache": np.zeros(0, np.float32), "x": np.ones(1, np.float32)}
    assert onnxruntime.InferenceSession(tmp_path / "out.onnx").run(None, feeds)[0].tolist() == [-1]


@pytest.mark.parametrize("verb", ["convert", "annotate"])
@pytest.mark.parametrize(
    "body",
    [
        "t = PRelu (one, x) y = Relu (t)",
        "t = MaxPool <kernel_shape = [1], strides = [2], ceil_mode = 1> (x) y = Relu (t)",
        't = STFT (signal, step, "", size) y = ReduceSum <keepdims = 0> (t, last)',
    ],
)
def test_types_that_onnx_disputes_are_left_out(strata, tmp_path, verb, body):
    model = parsed(f"""g (float[1, 2, 4] x, float[1, 1, 1] one, float[1, 16, 1] signal) => (float[?, ?, ?] y)
        <int64 step = {{4}}, int64 size = {{8}}, int64[1] last = {{3}}> {{ {body} }}""")
    onnx.checker.check_model(model, full_check=True)
    onnx.save(model, tmp_path / "in.onnx")
    assert strata(verb, tmp_path / "in.onnx", "-o", tmp_path / "out.onnx").returncode == 0
    onnx.checker.check_model(tmp_path / "out.onnx", full_check=True)


def test_a_loop_that_unwraps_an_optional_stays_valid_in_another_opset(convert):
    model = """g (int64 count, bool go, optional(seq(float)) items) => (seq(float[]) y) {
        y = Loop <body = b (int64 i, bool c, optional(seq(float)) before) => (bool d, seq(float) after) {
            d = Identity (c)  after = OptionalGetElement (before) }> (count, go, items) }"""
    onnx.checker.check_model(convert(model, "--opset", "18"), full_check=True)
