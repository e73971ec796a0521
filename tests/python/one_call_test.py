"""A verb takes any form of a model, with the command's options as keywords."""

import re
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import onnx
import pytest
from edited_models import assert_close, graph_of, inputs_for, model, names, run

import strata

CNN = Path(__file__).parents[2] / "models/cnn.onnx"


VERBS = [strata.simplify, strata.convert, strata.quantize, strata.fuse, strata.fold, strata.lower]


@pytest.mark.parametrize("verb", [*VERBS, partial(strata.rewrite, patterns=[])])
def test_each_verb_can_save_its_result(verb, tmp_path):
    graph = verb(CNN, output=tmp_path / "out.onnx", metadata={"a": "b"})
    assert onnx.load(tmp_path / "out.onnx") == graph.to_onnx()
    assert graph.metadata == {"a": "b"}


@pytest.mark.parametrize("verb", [*VERBS, partial(strata.extract, outputs="pool*")])
def test_a_message_gives_a_message_and_all_else_a_graph(verb):
    given = onnx.load(CNN)
    result = verb(given)
    assert isinstance(result, onnx.ModelProto)
    assert given == onnx.load(CNN)
    for form in (CNN, str(CNN), CNN.read_bytes(), strata.parse(CNN)):
        assert verb(form).to_onnx() == result


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("simplify --dim batch=1 --opset 13", {"dims": {"batch": 1}, "opset": 13}),
        (
            "simplify --shape image=1,3,8,8 --free-batch --batch-name n",
            {"shapes": {"image": [1, 3, 8, 8]}, "free_batch": True, "batch_name": "n"},
        ),
        ("simplify --inputs relu? --outputs conv2,su*", {"inputs": "relu?", "outputs": ["conv2", "su*"]}),
        ("simplify --metadata a=b=c --ir-version 9", {"metadata": {"a": "b=c"}, "ir_version": 9}),
        ("convert --opset 11 --add-outputs conv?", {"opset": 11, "add_outputs": ["conv?"]}),
        (
            "convert --rename image=scores,scores=image,batch=n",
            {"rename": {"image": "scores", "scores": "image", "batch": "n"}},
        ),
        ("convert --fuse --layout channels-last", {"fuse": True, "layout": "channels_last"}),
    ],
)
def test_keywords_are_the_commands_options(tool, tmp_path, line, options):
    name, *flags = line.split()
    subprocess.run(
        [tool, name, CNN, "-o", tmp_path / "command.onnx", *flags], check=True, capture_output=True
    )
    expected = onnx.load(tmp_path / "command.onnx")
    graph = getattr(strata, name)(CNN, tmp_path / "python.onnx", **options)
    assert onnx.load(tmp_path / "python.onnx") == graph.to_onnx() == expected
    assert getattr(strata, name)(onnx.load(CNN), **options) == expected


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: strata.simplify(CNN.with_name("broken.onnx")), strata.Fault, r"shape-mismatch\] stem"),
        (
            lambda: strata.simplify(CNN, layout="channels_last"),
            TypeError,
            "unexpected keyword argument 'layout'",
        ),
        (lambda: strata.simplify(strata.parse(CNN), dims={"batch": 1}), ValueError, "a graph already"),
        (lambda: strata.simplify(CNN, external_data="w.bin"), ValueError, "needs an output"),
        (lambda: strata.simplify(CNN, outputs=["none*"]), ValueError, "no tensor is named"),
        (lambda: strata.simplify(CNN, rename={"none": "x"}), ValueError, "no tensor or dim"),
        (lambda: strata.simplify(CNN, rename={"image": "scores"}), ValueError, "another tensor's name"),
        (lambda: strata.simplify(CNN, patterns=[print]), TypeError, "no pattern"),
        (lambda: strata.simplify(3), TypeError, "a model is"),
    ],
)
def test_a_wrong_call_says_why(call, error, message):
    with pytest.raises(error, match=message):
        call()


SWITCHING = (CNN.parents[1] / "docs/switching.md").read_text()


@pytest.mark.parametrize(
    "line", sorted(set(re.findall(r"\| `([^`]*strata\.[^`]*)` \|$", SWITCHING, re.MULTILINE)))
)
def test_each_line_that_replaces_another_tool_gives_a_model_that_runs(line, tmp_path):
    given, out = onnx.load(CNN), tmp_path / "out.onnx"
    feed = inputs_for(strata.parse(CNN), batch=1, height=224, width=224)
    known = {"strata": strata, "model": given, "path": CNN, "out": out, "samples": [feed]}
    exec(line, known)
    assert out.exists() or known["model"] is not given
    result = onnx.load(out) if out.exists() else known["model"]
    for each in strata.parse(result).inputs:
        data = feed.get(each.name, np.ones((1, 8, 4, 4)))
        feed[each.name] = data.astype(np.float16 if each.dtype == "float16" else np.float32)
    assert all(np.isfinite(each).all() for each in run(result, feed).values())


def test_float32_needs_no_ml_dtypes_and_an_edit_no_numpy():
    script = f"""if True:
        import strata, sys
        graph = strata.parse({str(CNN)!r})
        edit = graph.edit()
        edit.set_outputs(y=edit.op("Softmax", graph.outputs[0] * 0.5 + 1, axis=-1))
        assert edit.commit().ok and "numpy" not in sys.modules
        assert graph.layers[0].inputs[1].tensor.numpy().dtype == "float32" and "ml_dtypes" not in sys.modules"""
    subprocess.run([sys.executable, "-c", script], check=True)


def inner_types(saved):
    def dims(info):
        return [
            dim.dim_param or (dim.dim_value if dim.HasField("dim_value") else None) for dim in info.shape.dim
        ]

    tensors = {each.name: each.type.tensor_type for each in saved.graph.value_info}
    return {name: dims(info) if info.HasField("shape") else None for name, info in tensors.items()}


def test_simplify_writes_the_type_of_each_inner_tensor(tmp_path):
    small = strata.simplify(onnx.load(CNN))
    assert list(inner_types(small)) == [node.output[0] for node in small.graph.node[:-1]]
    assert inner_types(small)["pooled"] == ["batch", 8, "(height + 3) // 4", "(width + 3) // 4"]
    onnx.save(small, tmp_path / "small.onnx")
    part = onnx.utils.Extractor(small).extract_model(["pooled"], ["features"])
    assert names(part.graph.output) == ["features"]
    assert not strata.simplify(onnx.load(CNN), skip="inner-types").graph.value_info
    assert not strata.convert(onnx.load(CNN)).graph.value_info


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # A declared size that depends on data may be stale.
        ("(float[n] x) => (y) <int64[1, n] t> { t = NonZero (x)  y = Neg (t) }", [1, None]),
        # Past an unknown operator, only the dtype is sure.
        ("(float[n] x) => (y) <float[n] o> { o = acme.Own (x)  t = Relu (o)  y = Neg (t) }", None),
        # An input's name need not be the formula that it looks like.
        ('(float[n] x, float["n + 1"] z) => (y) { t = Concat <axis = 0> (x, k)  y = Neg (t) }', [None]),
        ("(float[n] x, float[m] z) => (y) { t = Concat <axis = 0> (x, k)  y = Neg (t) }", ["n + 1"]),
        # Nothing else rests on these axes being equal.
        ("(float[n] x, float[n] z) => (y) { t = Concat <axis = 0> (x, k)  y = Neg (t) }", [None]),
        ("(float[n] x, float[n] z) => (y) { t = Relu (x)  y = Neg (t) }", ["n"]),
    ],
)
def test_an_inner_type_holds_only_what_is_proven(text, expected):
    assert inner_types(strata.simplify(model(text, k=(1,))))["t"] == expected


def test_no_buffer_is_shared_between_axes_that_only_share_a_name():
    nodes = """a = Concat <axis = 0> (x, k)  b = Sin (a)  c = ReduceSum (b)  d = Concat <axis = 0> (z, c)
        e = Cos (d)  y = ReduceMax (e)"""
    graph = graph_of(f"(float[n] x, float[n] z) => (y) {{ {nodes} }}", k=(1,))
    feed = inputs_for(graph) | {"z": np.ones(50, np.float32)}
    assert_close(run(strata.simplify(graph), feed)["y"], run(graph, feed)["y"])
