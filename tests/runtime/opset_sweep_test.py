"""Every operator, written in every opset, is valid or refused.

The nodes are those of onnx's own backend tests, one for each operator and set of attributes.
"""

from pathlib import Path

import onnx
import pytest
from onnx import numpy_helper

import strata

NODE_TESTS = Path(onnx.__file__).parent / "backend/test/data/node"
OPSETS = range(9, 30)


# For the operators that no backend test has. Each makes y.
OWN_CASES = [
    "y = GlobalLpPool (x)",
    "rois = Constant <value = float[1, 5] {0, 0, 0, 1, 1}> () y = MaxRoiPool <pooled_shape = [1, 1]> (x, rois)",
    "rows = Flatten (x) y = Multinomial <sample_size = 2> (rows)",
    "y = RandomNormal <shape = [2]> ()",
    "y = RandomUniform <shape = [2]> ()",
    "y = RandomNormalLike (x)",
    "y = RandomUniformLike (x)",
    "some = Optional (x) y = OptionalGetElement (some)",
    "none = SequenceEmpty () y = SequenceLength (none)",
    "two = SequenceConstruct (x, x) one = SequenceErase (two) y = ConcatFromSequence <axis = 0> (one)",
    "two = SequenceConstruct (x, x) at = Constant <value_int = 1> () y = SequenceAt (two, at)",
]


def own_model(nodes):
    source = f'<ir_version: 10, opset_import: ["": 22]> g (float[1, 2, 3, 3] x) => (y) {{ {nodes} }}'
    return onnx.shape_inference.infer_shapes(onnx.parser.parse_model(source))


def cases_by_operator():
    cases = {}
    for path in sorted(NODE_TESTS.glob("*/model.onnx")):
        if "_expanded" in path.parent.name:
            continue
        for node in onnx.load(path).graph.node:
            form = (len(node.input), len(node.output), *(each.name for each in node.attribute))
            cases.setdefault(node.op_type, {}).setdefault(form, path)
    return {operator: list(forms.values()) for operator, forms in cases.items()}


CASES = cases_by_operator()


def with_constant_parameters(path):
    """Older opsets take as attributes what newer ones take as inputs, so short ones become constants."""
    model = onnx.load(path)
    model.ir_version = max(model.ir_version, 4)
    for slot, value in reversed(list(enumerate(model.graph.input))):
        if slot == 0 or not value.type.HasField("tensor_type"):
            continue
        tensor = onnx.load_tensor(path.parent / f"test_data_set_0/input_{slot}.pb")
        if len(tensor.dims) <= 1 and numpy_helper.to_array(tensor).size <= 10:
            tensor.name = value.name
            model.graph.initializer.append(tensor)
            del model.graph.input[slot]
    return model


def is_valid(model):
    try:
        onnx.checker.check_model(model, full_check=True)
    except (onnx.checker.ValidationError, onnx.shape_inference.InferenceError):
        return False
    return True


def output_types(graph):
    return [
        (each.dtype, [d if isinstance(d, int) else None for d in each.shape or ()]) for each in graph.outputs
    ]


def plain_attributes(model):
    return [
        [each for each in node.attribute if not each.HasField("g") and not each.HasField("t")]
        for node in model.graph.node
    ]


def test_each_operator_has_a_case():
    current = {
        schema.name for schema in onnx.defs.get_all_schemas() if not schema.domain and not schema.deprecated
    }
    own = {node.op_type for nodes in OWN_CASES for node in own_model(nodes).graph.node}
    assert current - set(CASES) - own == set()


def assert_valid_or_refused(model):
    name = model.graph.name
    graph = strata.parse(model)
    assert plain_attributes(graph.to_onnx()) == plain_attributes(model), name
    was_valid = is_valid(model)
    written = []
    for opset in OPSETS:
        try:
            data = strata.to_bytes(graph, opset=opset)
        except strata.Fault as refusal:
            assert "cannot express" in str(refusal), (name, opset)  # noqa: PT017
            continue
        written.append(opset)
        read = strata.parse(data)
        assert output_types(read) == output_types(graph), (name, opset)
        if was_valid and opset <= onnx.defs.onnx_opset_version():
            onnx.checker.check_model(data, full_check=True)
    # The Scan of opset 8 has a batch axis, which no later one has.
    is_batched_scan = model.graph.node[0].op_type == "Scan" and model.opset_import[0].version == 8
    assert (OPSETS[-1] in written) != is_batched_scan, name


@pytest.mark.parametrize("operator", sorted(CASES))
def test_an_operator_is_valid_in_each_opset_that_takes_it(operator):
    for path in CASES[operator]:
        assert_valid_or_refused(with_constant_parameters(path))


@pytest.mark.parametrize("nodes", OWN_CASES)
def test_so_is_one_without_a_backend_test(nodes):
    model = own_model(nodes)
    assert is_valid(model)
    assert_valid_or_refused(model)
