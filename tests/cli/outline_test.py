"""Large models: outlines, scopes and folded pictures."""

import contextlib
import fcntl
import os
import pty
import re
import struct
import termios

import onnx
import pytest
from onnx import TensorProto, helper

STEPS = ["Relu", "Exp", "Neg", "Abs", "Sin"]


def save_tower(path, blocks, scopes):
    """`scopes` is where the nodes tell their modules: in "names", in "metadata", or nowhere."""
    nodes = []
    for i, op in enumerate(STEPS * blocks):
        module = f"layers.{i // len(STEPS)}"
        name = f"/model/{module}/{op}" if scopes == "names" else f"node_{i}"
        nodes.append(helper.make_node(op, [f"v{i}"], [f"v{i + 1}"], name))
        if scopes == "metadata":
            modules = str(["", "model", f"model.{module}", op])
            helper.set_metadata_props(nodes[-1], {"pkg.torch.onnx.name_scopes": modules})
    x, y = (helper.make_tensor_value_info(f"v{i}", TensorProto.FLOAT, ["n"]) for i in (0, len(nodes)))
    onnx.save(helper.make_model(helper.make_graph(nodes, "tower", [x], [y])), path)
    return path


@pytest.mark.parametrize(
    ("scopes", "block", "around"),
    [
        ("names", "30 × layers.0 … layers.29", "/model/layers.2"),
        ("metadata", "30 × layers.0 … layers.29", "layers.2"),
        (None, "30 × block1.0 … block1.29", "block1.2"),
    ],
)
def test_a_block_is_listed_once_and_can_be_asked_for(strata, tmp_path, scopes, block, around):
    model = save_tower(tmp_path / "m.onnx", 30, scopes)
    outline = strata("dump", model, "--outline").stdout
    assert block in outline
    assert outline.count("Unary.relu") == 1

    def made(*options):
        return re.findall(r"v(\d+) .*Unary", strata("dump", model, "--around", around, *options).stdout)

    assert made() == ["11", "12", "13", "14", "15"]
    assert made("--depth", 1) == ["10", *made(), "16"]


def test_a_mistyped_scope_gets_suggestions(strata, tmp_path):
    done = strata("dump", save_tower(tmp_path / "m.onnx", 3, None), "--around", "blok1.2")
    assert (done.returncode, "did you mean 'block1.2'" in done.stderr) == (2, True)


@pytest.mark.parametrize(("options", "boxes", "warns"), [([], 1, False), (["--unfold"], 30, True)])
@pytest.mark.graphviz
def test_a_large_picture_is_folded_or_says_that_it_is_hard_to_read(strata, tmp_path, options, boxes, warns):
    done = strata("dump", save_tower(tmp_path / "m.onnx", 30, None), "--format", "svg", *options)
    assert (done.stdout.count("Unary.relu"), "too small to read" in done.stderr) == (boxes, warns)


def test_a_page_needs_no_graphviz(strata, tmp_path):
    done = strata("dump", "models/cnn.onnx", "-o", tmp_path / "m.html", env={"PATH": ""})
    assert done.returncode == 0
    assert '"title": "cnn.onnx"' in (tmp_path / "m.html").read_text()


@pytest.mark.parametrize("options", [[], ["--outline"]])
@pytest.mark.posix
def test_text_fits_the_terminal(strata, options):
    screen, terminal = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 72, 0, 0))
    strata("dump", "models/cnn.onnx", "--around", "stem", *options, capture_output=False, stdout=terminal)
    os.close(terminal)
    shown = b""
    with contextlib.suppress(OSError):  # The end of a terminal is an error.
        while block := os.read(screen, 4096):
            shown += block
    widths = [len(line) for line in re.sub("\x1b.*?m", "", shown.decode()).splitlines()]
    assert 50 < max(widths) <= 72
