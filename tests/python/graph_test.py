"""Walking a graph: layers, values, dims and findings."""

import gc
import math

import pytest

import strata


def parse(graph, **options):
    return strata.parse(f'<ir_version: 10, opset_import: ["" : 21]> model {graph}'.encode(), **options)


POOL = """(float[n, 4, h, 8] x) => (y) {
    pooled = MaxPool <kernel_shape = [2, 2], strides = [2, 2]> (x)
    y = SpaceToDepth <blocksize = 2> (pooled)
}"""


def test_layers_have_their_descriptor_fields_and_neighbours():
    graph = parse(POOL)
    pool, blocks = graph.layers
    assert (pool.name, pool.kind, pool.op_type) == ("pooled", "Pooling", "MaxPool")
    assert pool.fields.items() >= {"kernel": [2, 2], "auto_pad": "notset", "ceil_mode": False}.items()
    assert pool.inputs == graph.inputs
    assert graph.value("pooled").producer == pool != blocks
    assert set(graph.value("pooled").consumers) == {blocks}
    assert graph.inputs[0].producer is None
    assert graph.layers is graph.layers
    assert "Pooling" in str(graph)
    with pytest.raises(KeyError, match="absent"):
        graph.value("absent")


def test_an_omitted_slot_is_none():
    (clip,) = parse('(float[2] x, float top) => (y) { y = Clip (x, "", top) }').layers
    assert [value and value.name for value in clip.inputs] == ["x", None, "top"]


def test_dims_print_compare_and_evaluate():
    batch, channels, height, width = shape = parse(POOL).value("y").shape
    assert str(shape) == "(n, 16, h // 4, 2)"
    assert (channels, width) == (16, 2) and {channels: "found"}[16] and range(width) == range(2)
    assert (height.constant, height.bounds) == (None, (0, 2**29 - 1))
    assert [(symbol.name, symbol.cause) for symbol in batch.symbols] == [("n", "input")]
    assert height.evaluate(h=20) == height.evaluate({"h": 20}) == 5
    assert height.evaluate(n=1) is None
    assert str(math.prod(shape)) == "32 * n * (h // 4)"
    assert (100 - batch * 3 // 2 % 5).evaluate(n=6) == 96
    assert not (batch // 0).is_known
    with pytest.raises(TypeError, match="h // 4 is not a number"):
        int(height)
    with pytest.raises(TypeError, match="integers"):
        height.evaluate(h=1.5)


def test_containers_and_elements():
    graph = parse("(float[n, 3] x) => (y) { y = SequenceConstruct (x)  size = Shape (x) }")
    sequence = graph.value("y")
    assert (sequence.type.kind, sequence.dtype, sequence.shape) == ("sequence", None, None)
    assert sequence.type.element == graph.value("x").type
    assert graph.value("size").elements == graph.value("x").shape
    assert graph.value("x").elements is None


def test_requirements_can_be_evaluated():
    graph = parse("(float[1, 4, h, 8] x) => (y) { y = SpaceToDepth <blocksize = 2> (x) }")
    accepted = strata.accepted_sizes(graph)
    assert accepted.incomplete_from is None
    for (requirement,) in graph.requirements, accepted.requirements:
        assert (str(requirement.condition), requirement.location.op_type) == ("h % 2 == 0", "SpaceToDepth")
        assert [requirement.condition.evaluate(h=h) for h in (4, 5)] == [True, False]


def test_a_fault_is_a_diagnostic():
    graph = parse("(float[2, 3] a, float[4, 5] b) => (y) { y = MatMul (a, b) }")
    (fault,) = graph.diagnostics
    assert (graph.ok, fault.severity, fault.code, fault.location.node) == (
        False,
        "error",
        "shape-mismatch",
        "y",
    )
    assert str(fault) == f"error[shape-mismatch] y (MatMul): {fault.message}"


def test_any_part_keeps_its_graph_alive():
    branches = "then_branch = yes () => (a) { a = Relu (x) }, else_branch = no () => (b) { b = Neg (x) }"
    value = (
        parse(f"(bool c, float[n] x) => (y) {{ y = If <{branches}> (c) }}").layers[0].subgraphs[0].outputs[0]
    )
    gc.collect()
    parse(POOL)
    assert (value.producer.op_type, str(value.type)) == ("Relu", "float[n]")


def test_a_long_walk_is_freed_without_recursion():
    steps = "".join(f"v{i + 1} = Relu (v{i}) " for i in range(100_000))
    value = parse(f"(float[n] v0) => (v100000) {{ {steps} }}").outputs[0]
    while value.producer:
        value = value.producer.inputs[0]
    assert value.name == "v0"


def test_passes_make_new_graphs():
    graph = parse("(float[n, 2, 4] x) => (y) { f = Flatten (x)  size = Shape (f)  y = Expand (f, size) }")
    assert [layer.op_type for layer in graph.layers] == ["Flatten", "Shape", "Expand"]
    assert "Shape" not in [layer.op_type for layer in strata.fold(graph).layers]
    assert (graph.layers[0].kind, strata.lower(graph).layers[0].kind) == ("Flatten", "Reshape")


def test_a_partition_gives_parts_and_reasons():
    split = strata.partition(parse(POOL), {"format_version": 1, "name": "npu", "layers": {"Pooling": {}}})
    on, off = split.parts
    assert (on.supported, off.supported) == (True, False)
    assert on.outputs == split.crossing == off.inputs
    assert "SpaceToDepth" in split.unsupported[off.layers[0]]
    with pytest.raises(ValueError, match="Poling"):
        strata.partition(parse(POOL), {"format_version": 1, "name": "npu", "layers": {"Poling": {}}})


def test_a_backend_may_be_a_file(tmp_path):
    (tmp_path / "npu.json").write_text('{"layers": {"Pooling": {}}}')
    assert len(strata.partition(parse(POOL), tmp_path / "npu.json").parts) == 2


def test_a_range_may_be_open_at_its_end():
    assert parse(POOL, dims={"n": (0, None)}).inputs[0].shape[0].bounds == (0, 2**31 - 1)


def test_dims_are_ordered_only_where_the_sizes_do_not_matter():
    n, four = parse(POOL).inputs[0].shape[:2]
    assert all([four, not four - 4, four < 5, n >= 1, n + 1 > n, -four == -4])
    with pytest.raises(TypeError, match="whether n <= 3 depends on the sizes"):
        assert n < 4


def test_findings_compare_by_value():
    graph, again = parse(POOL), parse(POOL)
    assert graph.inputs[0].shape[0].symbols[0] in set(again.symbols)
    assert graph.requirements and set(graph.requirements) == set(again.requirements)
    assert graph.requirements[0].location in [layer.location for layer in graph.layers]
