"""`strata annotate`, against onnx's checker and ONNX Runtime."""

from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest
from onnx import TensorProto, helper, numpy_helper

MODELS = Path(__file__).parent.parent.parent / "models"
# Field 1000 as a varint with padding, which a rewrite through protobuf would shorten.
UNKNOWN_FIELD = b"\xc0\x3e\x81\x80\x00"


def from_text(tmp_path, source):
    header = '<ir_version: 10, opset_import: ["": 17, "local": 1]>\n'
    onnx.save(onnx.parser.parse_model(header + source), tmp_path / "in.onnx")
    return tmp_path / "in.onnx"


def annotated(strata, model, out, *options):
    result = strata("annotate", model, "-o", out, *options)
    assert result.returncode == 0, result.stderr
    return onnx.load(out, load_external_data=False)


def dims(value):
    return [
        dim.dim_param or (dim.dim_value if dim.HasField("dim_value") else None)
        for dim in value.type.tensor_type.shape.dim
    ]


def shapes(model):
    return {value.name: dims(value) for value in [*model.graph.value_info, *model.graph.output]}


def run(path):
    session = onnxruntime.InferenceSession(path)
    random = np.random.default_rng(0)
    inputs = {}
    for value in onnx.load(path).graph.input:
        shape = [size if isinstance(size, int) else 16 for size in dims(value)]
        inputs[value.name] = random.random(shape).astype(
            helper.tensor_dtype_to_np_dtype(value.type.tensor_type.elem_type)
        )
    return session.run(None, inputs)


def with_weights(folder, count=1024):
    weights = numpy_helper.from_array(np.arange(count, dtype=np.float32), "w")
    x, y = (helper.make_tensor_value_info(name, TensorProto.FLOAT, [count]) for name in "xy")
    nodes = [helper.make_node("Add", ["x", "w"], ["t"]), helper.make_node("Relu", ["t"], ["y"])]
    graph = helper.make_graph(nodes, "g", [x], [y], [weights])
    onnx.save(
        helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", 17)]),
        folder / "in.onnx",
    )
    return folder / "in.onnx"


@pytest.mark.parametrize("name", ["cnn", "attention", "pool3d"])
def test_a_sample_stays_valid_and_computes_the_same(strata, tmp_path, name):
    original = onnx.load(MODELS / f"{name}.onnx")
    model = annotated(strata, MODELS / f"{name}.onnx", tmp_path / "out.onnx")
    onnx.checker.check_model(model, full_check=True)
    assert set(shapes(model)) == {output for node in model.graph.node for output in node.output}
    for ours, theirs in zip(run(tmp_path / "out.onnx"), run(MODELS / f"{name}.onnx"), strict=True):
        np.testing.assert_allclose(ours, theirs, rtol=1e-5, atol=1e-6)
    for each in (model, original):
        each.graph.ClearField("value_info")
        each.graph.ClearField("output")
    assert model == original


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "g (float[n] x) => (float[m] y) { t = Concat <axis = 0> (x, x) y = Relu (t) }",
            {"t": ["2 * n"], "y": ["m"]},
        ),
        ('g (float["a.b"] x) => (float[?] y) { y = Relu (x) }', {"y": ["a.b"]}),
        (
            "g (float[n] x) => (int64[?, found] y) { t = NonZero (x) y = Neg (t) }",
            {"t": [1, None], "y": [1, "found"]},
        ),
        ("g (float[2] x) => (float[2] y) <float[3, 3] t> { t = Relu (x) y = Neg (t) }", {"t": [2], "y": [2]}),
        (
            'g (float[2] x) => (float[?] y) { y = local.f (x) }\n<domain: "local", opset_import: ["": 17]>'
            "f (a) => (b) { inner = Relu (a) b = Neg (inner) }",
            {"y": [2]},
        ),
    ],
)
def test_what_is_written(strata, tmp_path, source, expected):
    model = annotated(strata, from_text(tmp_path, source), tmp_path / "out.onnx")
    assert shapes(model) == expected
    onnx.checker.check_model(model, full_check=True)


def test_sequences_are_annotated(strata, tmp_path):
    source = "g (float[2] x, int64 i) => (float[?] y) { s = SequenceConstruct (x, x) y = SequenceAt (s, i) }"
    (sequence,) = annotated(strata, from_text(tmp_path, source), tmp_path / "out.onnx").graph.value_info
    assert sequence == helper.make_tensor_sequence_value_info("s", TensorProto.FLOAT, [2])


def test_a_fixed_dim_is_fixed_in_the_inputs_too(strata, tmp_path):
    source = from_text(tmp_path, "g (float[n, m] x) => (float[n, m] y) { y = Relu (x) }")
    model = annotated(strata, source, tmp_path / "out.onnx", "--dim", "n=3")
    assert dims(model.graph.input[0]) == dims(model.graph.output[0]) == [3, "m"]
    for option in (["--dim", "n=2..5"], ["--shape", "x=3,3"]):
        assert strata("annotate", source, "-o", tmp_path / "out.onnx", *option).returncode == 2


def test_unknown_fields_and_a_graph_in_two_parts_are_kept(strata, tmp_path):
    model = onnx.load(from_text(tmp_path, "g (float[2] x) => (float[?] y) { t = Relu (x) y = Neg (t) }"))
    output = model.graph.output.pop()
    output.doc_string = "the result"
    output.type.tensor_type.shape.dim[0].denotation = "DATA_FEATURE"
    output.MergeFromString(b"\xc8\x3e\x07")
    second = onnx.GraphProto(output=[output]).SerializeToString() + UNKNOWN_FIELD
    data = model.SerializeToString() + UNKNOWN_FIELD + b"\x3a" + bytes([len(second)]) + second
    (tmp_path / "in.onnx").write_bytes(data)

    result = annotated(strata, tmp_path / "in.onnx", tmp_path / "out.onnx")
    output.type.tensor_type.shape.dim[0].dim_value = 2
    assert list(result.graph.output) == [output]
    assert shapes(result) == {"t": [2], "y": [2]}
    assert (tmp_path / "out.onnx").read_bytes().count(UNKNOWN_FIELD) == 2


def test_in_place_and_a_second_time_changes_nothing(strata, tmp_path, is_posix):
    path = with_weights(tmp_path, count=1 << 20)
    path.chmod(0o640)
    weights = onnx.load(path).graph.initializer
    assert annotated(strata, path, path).graph.initializer == weights
    once = path.read_bytes()
    assert shapes(annotated(strata, path, path)) == {"t": [1 << 20], "y": [1 << 20]}
    assert path.read_bytes() == once
    assert path.stat().st_mode & 0o777 == 0o640 or not is_posix
    assert list(tmp_path.iterdir()) == [path]


def test_text_syntax_becomes_binary(strata, tmp_path):
    (tmp_path / "in.onnxtxt").write_text(
        '<ir_version: 10, opset_import: ["": 17]> g (float[n] x) => (y) { y = Relu (x) }'
    )
    assert shapes(annotated(strata, tmp_path / "in.onnxtxt", tmp_path / "out.onnx")) == {"y": ["n"]}


@pytest.mark.parametrize(
    ("model", "out", "code"), [("broken", "out", 1), ("absent", "out", 2), ("cnn", "no/out", 2)]
)
def test_a_failure_writes_nothing(strata, tmp_path, model, out, code):
    result = strata("annotate", MODELS / f"{model}.onnx", "-o", tmp_path / out)
    assert result.returncode == code
    assert result.stderr
    assert not list(tmp_path.iterdir())
