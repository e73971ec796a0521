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
    # No backend test has these, as their results are random or need other nodes. tests/layers has them.
    assert current - set(CASES) == set()


@pytest.mark.parametrize("operator", sorted(CASES))
def test_an_operator_is_valid_in_each_opset_that_takes_it(operator):
    for path in CASES[operator]:
        model = with_constant_parameters(path)
        graph = strata.parse(model)
        assert plain_attributes(graph.to_onnx()) == plain_attributes(model), path
        was_valid = is_valid(model)
        written = []
        for opset in OPSETS:
            try:
                data = strata.to_bytes(graph, opset=opset)
            except strata.Fault as refusal:
                assert "cannot express" in str(refusal), (path, opset)  # noqa: PT017
                continue
            written.append(opset)
            read = strata.parse(data)
            assert output_types(read) == output_types(graph), (path, opset)
            if was_valid and opset <= onnx.defs.onnx_opset_version():
                onnx.checker.check_model(data, full_check=True)
        assert OPSETS[-1] in written, path
