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
    description = strata.target_description(strata.targets()[0])
    del description["operators"]["Sin"], description["operators"]["Cos"]
    with pytest.raises(strata.Fault, match="it has no Sin"):
        strata.simplify(graph, target=description)
    with pytest.warns(UserWarning, match="it has no Sin"):
        assert len(strata.simplify(graph, target=description, allow_unsupported=True).layers) == 1
