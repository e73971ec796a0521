import pytest

import strata

GELU = '<ir_version: 10, opset_import: ["" : 21]> m (float[n] x) => (float[n] y) { y = Gelu (x) }'


def test_a_model_is_made_for_a_target():
    graph = strata.parse(GELU.encode())
    found = strata.support(graph, target="onnxruntime:1.16")
    assert (found.runs, found.runs_simplified, found.causes[-1].op_type) == (False, True, "Gelu")
    saved = strata.parse(strata.to_bytes(strata.simplify(graph, target="onnxruntime:1.16")))
    assert strata.support(saved, target="onnxruntime:1.16").runs


def test_a_changed_description_is_a_target():
    graph = strata.parse(GELU.replace("Gelu", "Sin").encode())
    description = strata.target_description("onnxruntime:1.16")
    del description["operators"]["Sin"], description["operators"]["Cos"]
    with pytest.raises(strata.Fault, match="it has no Sin"):
        strata.simplify(graph, target=description)
    with pytest.warns(UserWarning, match="it has no Sin"):
        assert len(strata.simplify(graph, target=description, allow_unsupported=True).layers) == 1


@pytest.mark.parametrize("pipeline", [strata.simplify, strata.fuse])
def test_inputs_and_outputs_change_their_types(pipeline):
    graph = strata.parse(GELU.replace("[n]", "[1, 3, 4, 5]").encode())
    result = pipeline(graph, io_dtype={"x": "float16"}, io_layout="channels_last")
    assert [repr(value) for value in (*result.inputs, *result.outputs)] == [
        "<Value 'x' float16[1, 4, 5, 3]>",
        "<Value 'y' float[1, 4, 5, 3]>",
    ]
    with pytest.raises(ValueError, match="no input or output is called 'z'"):
        pipeline(graph, io_dtype={"z": "int8"})
