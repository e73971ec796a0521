"""Pictures, and the options of `dump` that choose what is shown."""

import json
import os
import signal
from xml.etree import ElementTree

import onnx
import pytest
from onnx import TensorProto, helper

CHAIN = """<ir_version: 10, opset_import: ["": 17]>
chain (float[n, 4] x) => (y) {
  [first] a = Relu (x)  [second] b = Neg (a)  [third] c = Abs (b)  [fourth] y = Exp (c)
}"""


@pytest.fixture
def chain(tmp_path):
    (tmp_path / "chain.onnxtxt").write_text(CHAIN)
    return tmp_path / "chain.onnxtxt"


def texts(svg):
    elements = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    return [(element.text or "").strip() for element in elements]


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("g.dot", b"digraph"),
        ("g.gv", b"digraph"),
        ("g.svg", b"<?xml"),
        ("g.PNG", b"\x89PNG"),
        ("g.json", b"{"),
    ],
)
@pytest.mark.graphviz
def test_the_format_follows_the_extension(strata, chain, tmp_path, name, start):
    assert strata("dump", chain, "-o", tmp_path / name).returncode == 0
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_given_format_goes_before_the_extension(strata, chain, tmp_path):
    strata("dump", chain, "--format", "dot", "-o", tmp_path / "g.svg")
    assert (tmp_path / "g.svg").read_text().startswith("digraph")


@pytest.mark.parametrize("dot", [None, "#!/bin/sh\nexit 3\n"])
def test_without_a_working_graphviz_a_message_says_so(strata, chain, tmp_path, dot):
    if dot:
        (tmp_path / "dot").write_text(dot)
        (tmp_path / "dot").chmod(0o755)
    (tmp_path / "g.svg").write_text("kept")
    result = strata("dump", chain, "-o", tmp_path / "g.svg", env=os.environ | {"PATH": str(tmp_path)})
    assert result.returncode == 2
    assert "Graphviz" in result.stderr
    assert (tmp_path / "g.svg").read_text() == "kept"


@pytest.mark.graphviz
def test_graphviz_is_waited_for_even_if_the_parent_ignores_its_children(strata, chain, tmp_path):
    result = strata(
        "dump",
        chain,
        "-o",
        tmp_path / "g.svg",
        preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN),
    )
    assert result.returncode == 0


@pytest.mark.parametrize(("layers", "shrunk"), [(3, False), (500, True)])
@pytest.mark.graphviz
def test_a_bitmap_that_had_to_be_shrunk_says_so(strata, tmp_path, layers, shrunk):
    nodes = " ".join(f"v{i + 1} = Relu (v{i})" for i in range(layers))
    model = f'<ir_version: 10, opset_import: ["" : 21]> m (float[1] v0) => (v{layers}) {{ {nodes} }}'
    result = strata("dump", "-", "-o", tmp_path / "g.png", "--unfold", input=model)
    assert (result.returncode, "too small to read" in result.stderr) == (0, shrunk)


@pytest.mark.graphviz
def test_a_broken_model_is_drawn_with_its_fault(strata):
    result = strata("dump", "models/broken.onnx", "--format", "svg")
    assert result.returncode == 1
    assert any(line.startswith("error[") for line in texts(result.stdout))


@pytest.mark.graphviz
def test_names_stay_text(strata, tmp_path):
    names = ['a"b', "<b>x</b>", "&amp;", "\\N\\G", "end\\", "]]>", "]", "{}", "né\uffff", "a\nb", "x" * 40000]
    nodes = [helper.make_node("Relu", [f"v{i}"], [f"v{i + 1}"], name) for i, name in enumerate(names)]
    x, y = (helper.make_tensor_value_info(f"v{i}", TensorProto.FLOAT, [1]) for i in (0, len(names)))
    onnx.save(helper.make_model(helper.make_graph(nodes, "g", [x], [y])), tmp_path / "names.onnx")
    result = strata("dump", tmp_path / "names.onnx", "--format", "svg")
    assert (result.returncode, result.stderr) == (0, "")
    assert {*names[:-3], "né\ufffd", "a\\x0ab", "x" * 64 + "…"} <= set(texts(result.stdout))


@pytest.mark.parametrize("form", ["text", "json", "dot", "svg"])
@pytest.mark.graphviz
def test_around_limits_every_format(strata, chain, form):
    shown = strata("dump", chain, "--around", "first", "--depth", 1, "--format", form).stdout
    assert "relu" in shown
    assert "neg" in shown
    assert "third" not in shown
    assert "abs" not in shown


def test_around_a_tensor(strata, chain):
    shown = json.loads(strata("dump", chain, "--around", "b", "--depth", 1, "--format", "json").stdout)
    assert {value["name"] for value in shown["graph"]["values"]} == {"a", "b", "c"}


def test_a_mistyped_name_gets_suggestions(strata, chain):
    result = strata("dump", chain, "--around", "secnod")
    assert result.returncode == 2
    assert "second" in result.stderr


@pytest.mark.parametrize("options", [["--depth", "1"], ["--around", "b", "--depth", "-1"]])
def test_a_depth_needs_a_name_and_cannot_be_negative(strata, chain, options):
    assert strata("dump", chain, *options).returncode == 2


@pytest.mark.graphviz
def test_a_backend_frames_its_parts(strata, chain, tmp_path):
    (tmp_path / "all.json").write_text('{"format_version": 1, "name": "chip", "layers": {"Unary": {}}}')
    (tmp_path / "none.json").write_text('{"format_version": 1, "name": "chip", "layers": {}}')
    for name, title in (("all.json", "chip"), ("none.json", "not supported")):
        shown = texts(strata("dump", chain, "--backend", tmp_path / name, "--format", "svg").stdout)
        assert {"chip", "not supported"} & set(shown) == {title}
    assert strata("dump", chain, "--backend", tmp_path / "all.json").returncode == 2


@pytest.mark.parametrize(("option", "gone"), [("--fold", "ShapeOf"), ("--lower", "Flatten")])
def test_passes_run_before_the_dump(strata, chain, option, gone):
    chain.write_text(CHAIN.replace("y = Exp (c)", "s = Shape (c) f = Flatten (c) y = Expand (f, s)"))
    assert gone in strata("dump", chain).stdout
    result = strata("dump", chain, option)
    assert result.returncode == 0
    assert gone not in result.stdout
