"""What a person can do on the HTML page."""

import json
import re

import pytest
from playwright.sync_api import expect

HEADER = '<ir_version: 10, opset_import: ["" : 18]>'
BLOCK = """
["/layers.@/mix/MatMul"] a@ = MatMul (x$, w)  ["/layers.@/mix/Softmax"] b@ = Softmax (a@)
["/layers.@/mix/Mul"] c@ = Mul (b@, mask)  ["/layers.@/Relu"] d@ = Relu (c@)  ["/layers.@/Add"] x@ = Add (x$, d@)
"""


@pytest.fixture
def model(tmp_path):
    def write(graph, name="model"):
        (tmp_path / f"{name}.onnxtxt").write_text(f"{HEADER} {graph}")
        return tmp_path / f"{name}.onnxtxt"

    return write


def tower(blocks):
    body = "".join(BLOCK.replace("@", str(i + 1)).replace("$", str(i)) for i in range(blocks))
    return f"""tower (float[n, 2] x0, float[n, 2] mask) => (y) <float[2, 2] w = {{1, 2, 3, 4}}> {{
        {body} [head] y = Tanh (x{blocks}) }}"""


def box(page, name):
    return page.get_by_role("treeitem", name=name, exact=True)


def find(page, words):
    page.keyboard.press("/")
    page.keyboard.type(words)
    page.keyboard.press("Enter")


def test_it_opens_on_the_outline_and_groups_unfold_in_place(show, model):
    page = show("dump", model(tower(30)))
    expect(page.get_by_role("treeitem")).to_have_count(2)
    repeat = box(page, "layers.1 … layers.30")
    expect(repeat).to_contain_text("30 × layers.1 … layers.30")
    repeat.click()
    expect(page.get_by_role("treeitem")).to_have_count(32)
    block = box(page, "layers.1")
    top = block.bounding_box()["y"]
    block.click()
    expect(box(page, "/layers.1/Relu")).to_be_in_viewport()
    assert block.bounding_box()["y"] == pytest.approx(top, abs=2)
    block.locator(".bar").click()
    expect(box(page, "/layers.1/Relu")).to_have_count(0)


def test_it_opens_on_the_whole_width(show, model):
    operators = "Abs Neg Exp Log Sin Cos Tan Erf Relu Tanh Sqrt Ceil Floor Round Sign Sigmoid".split()
    branches = " ".join(f"{name}_of_the_input = {name} (x)" for name in operators)
    parts = ", ".join(f"{name}_of_the_input" for name in operators)
    page = show("dump", model(f"wide (float[n, 2] x) => (y) {{ {branches} y = Sum ({parts}) }}"))
    for name in operators:
        expect(box(page, f"{name}_of_the_input")).to_be_in_viewport(ratio=1)


def test_no_two_boxes_overlap_and_every_edge_is_drawn(show, model):
    page = show("dump", model(tower(3)))
    for number in (1, 2, 3):
        find(page, f"layers.{number}/mix/Softmax")
    places = page.locator(".box").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().toJSON())"
    )
    assert len(places) > 16
    for i, a in enumerate(places):
        for b in places[:i]:
            assert (
                a["right"] <= b["left"]
                or b["right"] <= a["left"]
                or a["bottom"] <= b["top"]
                or b["bottom"] <= a["top"]
            )
    assert "NaN" not in page.locator("#scene").inner_html()


def test_search_leads_to_a_layer_and_its_link_leads_back(show, model):
    page = show("dump", model(tower(50)))
    find(page, "layers.47 softmax")
    layer = box(page, "/layers.47/mix/Softmax")
    expect(layer).to_be_in_viewport()
    assert page.url.endswith("#layer=%2Flayers.47%2Fmix%2FSoftmax")
    page.reload()
    expect(layer).to_have_attribute("aria-selected", "true")
    expect(layer).to_be_in_viewport()


def test_a_layer_shows_its_fields_weights_cost_and_nodes(show):
    page = show("dump", "models/cnn.onnx", "--dim", "batch=1,height=32,width=32", fragment="#layer=stem")
    for shown in ("strides[2, 2]", "float[8, 3, 3, 3]", "MACs55.3 k", "ONNX nodesConvstem"):
        expect(page.locator("#details")).to_contain_text(shown)


def test_a_typed_size_gives_shapes_and_costs_and_lights_up_what_it_breaks(show, strata):
    page = show("dump", "models/cnn.onnx")
    scene = page.locator("#scene")
    expect(scene).to_contain_text("float[batch, 8, (height + 1) // 2, (width + 1) // 2]")
    page.get_by_label("height").fill("224")
    expect(scene).to_contain_text("float[batch, 8, 112, (width + 1) // 2]")
    page.get_by_label("batch").fill("2")
    page.get_by_label("width").fill("160")
    info = json.loads(
        strata("info", "models/cnn.onnx", "--dim", "batch=2,height=224,width=160", "--format", "json").stdout
    )
    expect(page.locator("#details")).to_contain_text(f"MACs{info['macs']['value'] / 1e6:.3g} M")
    expect(page.locator(".broken")).to_have_count(0)

    page.get_by_label("width").fill("100")
    expect(box(page, "down")).to_have_class(re.compile("broken"))
    expect(page.locator("#sizes .broken")).to_contain_text("width")
    page.get_by_label("width").fill("0")
    expect(page.locator("#sizes")).to_contain_text("The formulas hold for width from 1")
    expect(scene).to_contain_text("float[2, 8, 112, (width + 1) // 2]")


def test_the_keyboard_walks_unfolds_and_zooms(show, model):
    page = show("dump", model(tower(8)))
    for key in ("ArrowDown", "ArrowRight", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(box(page, "layers.2")).to_have_attribute("aria-expanded", "true")
    width = box(page, "layers.2").bounding_box()["width"]
    page.keyboard.press("+")
    assert box(page, "layers.2").bounding_box()["width"] == pytest.approx(1.25 * width, rel=0.02)
    page.keyboard.press("o")
    expect(page.get_by_role("treeitem")).to_have_count(2)


def test_dragging_pans_and_is_no_click(show, model):
    page = show("dump", model(tower(8)))
    repeat = box(page, "layers.1 … layers.8")
    before = repeat.bounding_box()
    page.mouse.move(before["x"] + 20, before["y"] + 20)
    page.mouse.down()
    page.mouse.move(before["x"] + 120, before["y"] + 20, steps=4)
    page.mouse.up()
    assert repeat.bounding_box()["x"] == pytest.approx(before["x"] + 100, abs=1)
    expect(repeat).to_have_attribute("aria-expanded", "false")


def test_light_and_dark(show):
    page = show("dump", "models/cnn.onnx")
    expect(page.locator("body")).to_have_css("background-color", "rgb(246, 248, 250)")
    page.get_by_role("button", name="Light or dark").click()
    expect(page.locator("body")).to_have_css("background-color", "rgb(13, 17, 23)")


@pytest.mark.parametrize(
    "name", ["<img src=x onerror=alert(1)>", "</script><!--<script>", "{{data}} &amp; __proto__"]
)
def test_a_name_that_is_markup_stays_text(show, model, name):
    page = show(
        "dump", model(f'"{name}" (float[2] "in {name}") => (y) {{ ["{name}"] y = Relu ("in {name}") }}')
    )
    find(page, name)
    expect(box(page, name)).to_have_attribute("aria-selected", "true")
    expect(page.locator("#details")).to_contain_text(f"in {name}")
    expect(page.locator("img")).to_have_count(0)


def test_faults_partitions_and_cost_colour_the_graph(show):
    page = show("dump", "models/broken.onnx", code=1)
    expect(box(page, "stem")).to_have_class(re.compile("error"))
    page = show("dump", "models/cnn.onnx", "--backend", "examples/npu.json")
    expect(box(page, "stem")).to_have_class(re.compile("supported"))
    expect(box(page, "down")).to_have_class(re.compile("refused"))
    page.get_by_label("Colour by").select_option("cost")
    expect(box(page, "stem")).to_have_class(re.compile("costly"))
    expect(box(page, "down")).to_have_class("box")


def test_subgraphs_unfold_and_shape_arithmetic_can_be_reached(show, model):
    page = show(
        "dump",
        model("""m (bool c, float[n] x) => (y, x) { [sizes] s = Shape (x)  [flat] r = Reshape (x, s)
        [choice] y = If (c) <then_branch = yes () => (p) { [inner] p = Relu (r) }, else_branch = no () => (r) {}> }"""),
    )
    find(page, "inner")
    expect(box(page, "inner")).to_be_in_viewport()
    find(page, "sizes")
    expect(page.locator("#details")).to_contain_text("It computes a constant or a shape for flat")


def test_a_difference_is_drawn_on_both_models(show, model):
    new = (
        tower(9)
        .replace("b4 = Softmax", "b4 = Softmax <axis = 0>")
        .replace("[head] y = Tanh (x9)", "y = Identity (x9)")
    )
    page = show("diff", "--layers", model(tower(9), "old"), model(new, "new"), code=1)
    expect(box(page, "/layers.4/mix/Softmax")).to_have_class(re.compile("changed"))
    expect(page.locator("#details")).to_contain_text("axis: 1 -> 0")
    page.get_by_role("link", name="head").click()
    expect(box(page, "head")).to_have_class(re.compile("removed"))
    expect(page.get_by_label("Model", exact=True)).to_have_value("0")
