"""`strata explain`, and the advice on sizes that break a model."""

import re

import onnx.parser
import pytest

HEADER = '<ir_version: 10, opset_import: ["" : 18, "custom" : 1]> '


@pytest.fixture
def explain(strata):
    """The lines for a model in text syntax, with ` | ` between their columns."""

    def run(inputs, body, *arguments):
        done = strata("explain", "-", *arguments, input=f"{HEADER} g ({inputs}) => (y) {{ {body} }}")
        assert done.returncode == 0, done.stderr
        return [re.sub("  +", " | ", line.strip()) for line in done.stdout.splitlines()]

    return run


def test_lists_ranges_and_requirements_with_their_layers(explain):
    body = "a = SpaceToDepth <blocksize = 2> (x)  y = SpaceToDepth <blocksize = 4> (a)"
    assert explain("float[1, 1, h, 8] x", body, "--dim", "h=1..999") == [
        "inputs",
        "x | float[1, 1, h, 8]",
        "ranges",
        "h | 1 to 999",
        "requirements",
        "h % 8 == 0 | a (SpaceToDepth)",
    ]


def test_says_when_the_list_may_be_incomplete(explain):
    assert explain("float[n] x", "y = Relu (x)")[-1] == "none"
    assert explain("float[n] x", "y = custom.Mystery (x)")[-1] == "there may be more, from y (Mystery) on"


def test_shows_only_the_layers_that_changed_a_dim(explain):
    body = """a = Concat <axis = 0> (x, z)  b = Relu (a)  c = Transpose (b)  s = Shape (c)
              d = ConstantOfShape (s)  y = Concat <axis = 1> (d, d)"""
    assert explain("float[n, 3] x, float[m, 3] z", body, "y")[3:] == [
        "axis 1",
        "n | the input 'x'",
        "m | the input 'z'",
        "m + n | a (Concat)",
        "2 * m + 2 * n | y (Concat)",
    ]


def test_follows_a_number_to_the_layer_that_set_it(explain):
    body = "a = Concat <axis = 0> (x, x)  b = Transpose (a)  y = Relu (b)"
    assert explain("float[2, 3] x", body, "y")[1:] == [
        "axis 0",
        "3 | the input 'x'",
        "axis 1",
        "4 | a (Concat)",
    ]


def test_shortens_a_long_history(explain):
    body = " ".join(f"t{i + 1} = Concat <axis = 0> (t{i}, t0)" for i in range(50)) + " y = Relu (t50)"
    lines = explain("float[n] t0", body, "y")
    assert lines[8] == "... | 40 more layers"
    assert lines[-1] == "51 * n | t50 (Concat)"


@pytest.mark.parametrize(
    ("body", "last_line"),
    [
        ("a = NonZero (x)  y = Abs (a)", "u0 | depends on data at a (NonZero); at most 3 * n"),
        (
            "a = custom.Mystery (x)  b = Relu (a)  y = Relu (b)",
            "? | comes from the unknown operator a (Mystery)",
        ),
        ("a = Squeeze (x)  y = Relu (a)", "? | Strata gave up at a (Squeeze)"),
        ("y = Shape (x)", "[n, 3]"),
    ],
)
def test_says_what_is_known_and_why_not_more(explain, body, last_line):
    assert explain("float[n, 3] x", body, "y")[-1] == last_line


@pytest.mark.parametrize("tensor", [[], ["y"]])
def test_names_stay_inert(strata, tensor):
    model = onnx.parser.parse_model(HEADER + "g (float[n] x) => (y) { y = Relu (x) }")
    model.graph.input[0].name = model.graph.node[0].input[0] = "x\x1b[2J"
    shown = strata("explain", "-", *tensor, input=model.SerializeToString(), text=False).stdout
    assert b"\x1b" not in shown
    assert b"[2J" in shown


def test_suggests_names_for_a_mistyped_tensor(strata):
    done = strata("explain", "models/cnn.onnx", "poled")
    assert done.returncode == 2
    assert "did you mean 'pooled'" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "broken", "nearest"),
    [
        ("cnn --dim height=97", "height % 8 >= 5, but height is 97", "height=96, or height=101"),
        ("cnn --dim height=1 --dim width=3 --dim batch=2", "but width is 3", "height=5,width=5"),
        ("attention --dim seq=65", "embed (Gather): the model needs seq <= 64, but seq is 65", "seq=64"),
        ("attention --shape x=1,99,32", "but seq is 99", "seq=64"),
        ("attention --dim seq=70..80", "but seq is 70..80", None),
    ],
)
def test_names_the_broken_requirement_and_the_nearest_sizes(strata, arguments, broken, nearest):
    model, *options = arguments.split()
    done = strata("dump", f"models/{model}.onnx", *options)
    assert done.returncode == 1
    assert broken in done.stderr
    assert re.findall("the nearest sizes that work: (.*)", done.stderr) == ([nearest] if nearest else [])


@pytest.mark.parametrize("arguments", ["broken --dim batch=2", "attention --shape x=1,8,31"])
def test_gives_no_advice_where_sizes_are_not_the_cause(strata, arguments):
    model, *options = arguments.split()
    done = strata("dump", f"models/{model}.onnx", *options)
    assert done.returncode == 1
    assert "note" not in done.stderr
