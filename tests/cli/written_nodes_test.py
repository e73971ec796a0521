"""What the nodes, subgraphs and metadata of a written model are, and which models are refused."""

import numpy as np
import onnx
import onnxruntime
import pytest
from onnx import helper, numpy_helper
from onnx.reference import ReferenceEvaluator


def parsed(source, opset=17):
    imports = f'["": {opset}, "com.microsoft": 1, "local": 1]'
    return onnx.parser.parse_model(f"<ir_version: 8, opset_import: {imports}> {source}")


@pytest.fixture
def write(strata, tmp_path):
    """The result of a verb and its options, and what it printed; with `fails`, only the latter."""

    def run(model, verb, *options, fails=0):
        onnx.save(model, tmp_path / "in.onnx")
        result = strata(verb, tmp_path / "in.onnx", "-o", tmp_path / "out.onnx", *options)
        assert result.returncode == fails, result.stderr
        run.printed = result.stdout + result.stderr
        return run.printed if fails else onnx.load(tmp_path / "out.onnx")

    return run


def attributes(node):
    return {each.name: helper.get_attribute_value(each) for each in node.attribute}


def run(model, **feeds):
    return onnxruntime.InferenceSession(model.SerializeToString()).run(None, feeds)[0]


GATE = "b = HardSigmoid <alpha = 0.25> (a)"


@pytest.mark.parametrize("options", [[], ["--opset", 22]])
def test_an_unchanged_node_gains_no_attribute(write, options):
    model = parsed(f"""g (float[2] a, bool c) => (float[2] b, float[2] y, float[2] z) {{ {GATE}
        y = If (c) <then_branch = t () => (float[2] r) {{ r = LeakyRelu (a) }},
                    else_branch = e () => (float[2] s) {{ s = Selu <gamma = 2.0> (a) }}>
        z = local.F <slope = 0.5> (a) }}
        <domain: "local", opset_import: ["": 17]> F <slope> (a) => (b) {{ b = HardSigmoid <alpha: float = @slope> (a) }}""")
    gate, branches, called = write(model, "convert", *options).graph.node
    assert attributes(gate) == {"alpha": 0.25}
    assert [attributes(each.g.node[0]) for each in branches.attribute] == [{}, {"gamma": 2.0}]
    assert attributes(called) == {"alpha": 0.5}


def test_an_unchanged_node_keeps_its_attributes_as_they_were(write):
    model = parsed("""g (float[1, 1, 4] x) => (float[1, 1, 4] y) { to = Constant <value_ints = [1, 1, 4]> ()
        p = MaxPool <strides = [1], auto_pad = "NOTSET", kernel_shape = [1], pads = [0, 0]> (x) y = Reshape (p, to) }""")
    written = write(model, "convert")
    assert [node.attribute for node in written.graph.node] == [node.attribute for node in model.graph.node]


def test_a_new_node_has_the_attributes_that_exporters_write(write):
    model = parsed("""g (float[2, n] x) => (float[1, n] y) <int64[1] i0 = {0}, int64[1] i1 = {1}, int64[1] i2 = {2}> {
        a = Slice (x, i0, i1, i0) b = Slice (x, i1, i2, i0) h = HardSwish (a) y = Mul (h, b) }""")
    nodes = {node.op_type: attributes(node) for node in write(model, "simplify", "--opset", 13).graph.node}
    assert nodes["Split"] == {"axis": 0}
    assert list(nodes["HardSigmoid"]) == ["alpha"]


@pytest.mark.parametrize("verb", ["convert", "simplify"])
def test_a_search_keeps_its_names_and_the_types_of_outer_values(write, verb):
    model = parsed("""g (int32[1, 2] input_ids) => (int32[1, 4] logits)
        <int32[1] longest = {4}, float[3, 3] next = {0, 0, 1, 1, 0, 0, 0, 1, 0}> {
        logits = com.microsoft.GreedySearch <eos_token_id = 7, pad_token_id = 7, model_type = 0,
          decoder = d (int32[b, s] input_ids, int32[b, s] position_ids, int32[b, t] attention_mask,
                       float[2, b, 1, p, 1] past_0) => (float[b, s, 3] logits, float[2, b, 1, t, 1] present_0)
            <float[3, 3] next> { logits = Gather (next, input_ids) present_0 = Identity (past_0) }> (input_ids, longest) }""")
    assert run(write(model, verb), input_ids=np.array([[1, 0]], np.int32)).tolist() == [[1, 0, 2, 1]]
    assert "needs the name 'past_0'" in write(model, verb, "--rename", "next=past_0", fails=1)


@pytest.mark.parametrize(
    ("opset", "source", "target", "message"),
    [
        (10, "(float[1, 4] x) => (y) <float[2] s = {1, 0.5}> { y = Resize (x, s) }", 9, "a scale below 1"),
        (
            18,
            '(float[2] x, int64[2] p, int64[1] a) => (y) { y = Pad (x, p, "", a) }',
            13,
            "axes are not constant",
        ),
        (
            13,
            """(float[2] x, bool c) => (y) { y = If (c) <then_branch = t () => (a) { a = Abs (x) },
            else_branch = e () => (b) { b = Concat <axis = 0> (x, x) }> }""",
            10,
            "different shapes); the least opset that works is 11",
        ),
        (
            9,
            "(float[2, 3] x, float[3] p) => (y) { z, a, b, y, d = BatchNormalization (x, p, p, p, p) }",
            20,
            "the greatest opset that works is 13",
        ),
        (
            23,
            """(float[1, 1, 2, 2] q) => (y) { z, , , y = Attention <is_causal = 1, qk_matmul_output_mode = 2> (q, q, q) }""",
            22,
            "the score of a hidden key",
        ),
    ],
)
def test_what_an_opset_would_misread_is_refused(write, opset, source, target, message):
    assert message in write(parsed(f"g {source}", opset), "convert", "--opset", target, fails=1)


def test_scales_that_may_shrink_are_an_assumption(write):
    write(parsed("g (float[1, 4] x, float[2] s) => (y) { y = Resize (x, s) }", 10), "convert", "--opset", 9)
    assert "scale below 1" in write.printed


def test_a_reshape_to_an_empty_shape_stays_empty(write):
    model = parsed("""g (float[n, 0] x, int64[1] k) => (y) <int64[1] zero = {0}> {
        to = Concat <axis = 0> (zero, k) y = Reshape <allowzero = 1> (x, to) }""")
    assert run(
        write(model, "convert", "--opset", 13), x=np.ones((3, 0), np.float32), k=np.array([2])
    ).shape == (0, 2)


@pytest.mark.parametrize(
    ("opset", "source", "target", "expected"),
    [
        (21, "(float16[4] x, float16 s) => (uint8[4] y) { y = QuantizeLinear (x, s) }", 23, {"precision": 1}),
        (21, "(float[4] x, float s) => (uint8[4] y) { y = QuantizeLinear (x, s) }", 23, {}),
        (
            23,
            "(float[1, 2, 3, 4] q) => (float[1, 2, 3, 4] y) { y = Attention <q_num_heads = 2, kv_num_heads = 2> (q, q, q) }",
            25,
            {},
        ),
        (
            14,
            "(float[2, 4] x, float[4] g) => (float[2, 4] y) { y = SimplifiedLayerNormalization <axis = 1> (x, g) }",
            23,
            {"axis": 1},
        ),
        (
            13,
            "(float[2, 4] x, float[4] g) => (float[2, 4] y) { y = LayerNormalization <stray = 1> (x, g) }",
            17,
            {},
        ),
    ],
)
def test_a_node_means_the_same_in_a_later_opset(write, opset, source, target, expected):
    model = parsed(f"g {source}", opset)
    (node,) = write(model, "convert", "--opset", target).graph.node
    assert (node.op_type, attributes(node)) == (model.graph.node[0].op_type, expected)


def test_a_quantized_convolution_stays_one_in_the_other_layout(write):
    model = parsed(
        """g (uint8[1, 2, 3] x) => (uint8[1, 1, 3] y) <float s = {0.5}, uint8 z = {1}, uint8[1, 2, 1] w = {2, 5}> {
        y = QLinearConv (x, s, z, w, s, z, s, z) }""",
        10,
    )
    written = write(model, "convert", "--fuse", "--layout", "channels-last")
    x = np.arange(6, dtype=np.uint8).reshape(1, 2, 3)
    (convolution,) = (node for node in written.graph.node if node.op_type == "QLinearConv")
    assert convolution.input[3] in [each.name for each in written.graph.initializer]
    np.testing.assert_array_equal(run(written, x=x), run(model, x=x))


def test_a_gelu_of_large_halves_stays_finite(write):
    written = write(
        parsed("g (float16[1] x) => (float16[1] y) { y = Gelu (x) }", 20), "convert", "--opset", 17
    )
    assert ReferenceEvaluator(written).run(None, {"x": np.array([40000], np.float16)})[0].tolist() == [40000]


def test_a_floored_remainder_has_the_sign_of_the_divisor(write):
    written = write(
        parsed("g (float[6] a, float[6] b) => (float[6] y) { y = Mod (a, b) }", 28), "convert", "--opset", 13
    )
    a, b = np.array([[5.5, -5.5, 5.5, -5.5, -4, -1], [2, 2, -2, -2, 2, np.inf]], np.float32)
    np.testing.assert_array_equal(run(written, a=a, b=b), np.mod(a, b))


def test_scores_are_capped_before_they_are_masked(write):
    model = parsed(
        "g (float[1, 1, 3, 4] q) => (float[1, 1, 3, 4] y) { y = Attention <softcap = 1.0, is_causal = 1> (q, q, q) }",
        23,
    )
    q = np.random.default_rng(0).normal(size=(3, 4)).astype(np.float32)
    weights = np.tril(np.exp(np.tanh(q @ q.T / 2)))
    result = run(write(model, "convert", "--opset", 18), q=q[None, None])
    np.testing.assert_allclose(result[0, 0], weights / weights.sum(1, keepdims=True) @ q, rtol=1e-4)


def test_a_sparse_constant_is_dense_where_it_must_be(write):
    model = parsed("g (float[4] x) => (float[4] y) { y = Add (x, w) }")
    parts = numpy_helper.from_array(np.float32([7]), "w"), numpy_helper.from_array(np.int64([2]))
    model.graph.node.insert(
        0, helper.make_node("Constant", [], ["w"], sparse_value=helper.make_sparse_tensor(*parts, [4]))
    )
    written = write(model, "convert", "--opset", 10)
    onnx.checker.check_model(written, full_check=True)
    assert run(written, x=np.ones(4, np.float32)).tolist() == [1, 1, 8, 1]


@pytest.mark.parametrize(("depth", "status"), [(31, 0), (35, 1)])
def test_inlining_nests_no_deeper_than_protobuf_reads(write, depth, status):
    header = '<domain: "local", opset_import: ["": 17, "local": 1]>'
    functions = "".join(
        f"""{header} F{level} (a, c) => (b) {{ b = If (c) <else_branch = e () => (float[2] s) {{ s = Neg (a) }},
        then_branch = t () => (float[2] r) {{ r = {f"local.F{level - 1} (a, c)" if level > 1 else "Abs (a)"} }}> }}"""
        for level in range(1, depth + 1)
    )
    model = parsed(f"g (float[2] x, bool c) => (float[2] y) {{ y = local.F{depth} (x, c) }} {functions}")
    result = write(model, "convert", fails=status)
    assert "protobuf cannot read" in result if status else not result.functions


def test_only_a_function_imports_the_opset(write):
    model = onnx.parser.parse_model("""<ir_version: 8, opset_import: ["local": 1]>
        g (float[2] x) => (float[2] y) { y = local.F (x) } <domain: "local", opset_import: ["": 12]> F (a) => (b) { b = Abs (a) }""")
    assert {each.domain: each.version for each in write(model, "convert").opset_import}[""] == 12


@pytest.mark.parametrize("command", [["simplify"], ["convert", "--outputs", "a"]])
def test_an_annotation_keeps_its_parameters(write, command):
    model = parsed("g (float[2] x) => (float[2] y) <float step = {0.25}> { a = Abs (x) y = Exp (a) }")
    model.graph.quantization_annotation.add(tensor_name="a").quant_parameter_tensor_names.add(
        key="SCALE_TENSOR", value="step"
    )
    graph = write(model, *command).graph
    assert graph.quantization_annotation == model.graph.quantization_annotation
    assert [(each.name, numpy_helper.to_array(each)) for each in graph.initializer] == [("step", 0.25)]


@pytest.mark.parametrize("options", [["--rename", "x=z"], ["--opset", 13]])
def test_a_node_shards_only_its_own_tensors(write, options):
    model = parsed("g (float[2] x) => (float[2] y) { y = Mish (x) }", 18)
    model.ir_version = 11
    model.configuration.add(name="pair", num_devices=2)
    model.graph.node[0].device_configurations.add(configuration_id="pair").sharding_spec.add(tensor_name="x")
    written = write(model, "convert", *options)
    assert written.ir_version == 11
    name = written.graph.input[0].name
    for node in written.graph.node:
        sharded = [spec.tensor_name for spec in node.device_configurations[0].sharding_spec]
        assert sharded == [name] * (name in node.input)


def dims_of(info):
    return [dim.dim_param or dim.dim_value or None for dim in info.type.tensor_type.shape.dim]


UNKNOWN = "{0} = com.microsoft.MurmurHash3 (x)"


@pytest.mark.parametrize("command", [["convert"], ["convert", "--opset", 13], ["simplify"]], ids=str)
@pytest.mark.parametrize(
    "nodes",
    [
        UNKNOWN.format("stale"),
        f"""stale = If (c) <then_branch = t () => (uint32[1, 4] a) {{ {UNKNOWN.format("a")} }},
        else_branch = e () => (uint32[1, 4] b) {{ {UNKNOWN.format("b")} }}>""",
    ],
    ids=["in the graph", "in a branch"],
)
def test_a_stale_declaration_reaches_no_other_type(write, nodes, command):
    model = parsed(f"""g (float[n, 4] x, bool c) => (float[rows, ?] y) <uint32[1, 4] stale> {{
        {nodes} y = Cast <to = 1> (stale) }}""")
    assert dims_of(write(model, *command).graph.output[0]) == ["rows", None]


def test_a_size_that_onnx_miscounts_is_not_taken_from_the_model(write):
    model = parsed("""g (float[1, 1, 4] x) => (float[1, 1, 3] y) <float[1, 1, 3] p> {
        p = MaxPool <kernel_shape = [1], strides = [2], ceil_mode = 1> (x) y = Relu (p) }""")
    graph = write(model, "convert").graph
    assert [dims_of(each) for each in (*graph.value_info, *graph.output)] == [[1, 1, None]] * 2
