import subprocess
import sys
from pathlib import Path

import pytest

import strata

PROBE = Path(__file__).parents[2] / "targets/probe"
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


@pytest.fixture
def probe(monkeypatch):
    pytest.importorskip("onnxruntime")
    monkeypatch.syspath_prepend(PROBE)


def test_the_probe_learns_a_fault_from_samples_and_strata_reads_it_back(probe):
    from learning import failing_forms
    from samples import sample_of

    samples = [each for number in range(120) if (each := sample_of("Conv", number, 17, False))]
    verdicts = [not (dict(each.facts)["X.rank"] == 3 and dict(each.facts)["groups"] > 1) for each in samples]
    forms, _ = failing_forms([each.facts for each in samples], verdicts)
    assert len(forms) == 1
    target = {"operators": {"Conv": {"avoid": forms}}}
    assert [strata.support(strata.parse(each.model), target=target).runs for each in samples] == verdicts


def test_the_probe_has_samples_of_each_of_its_operators(probe):
    from drawing import FAMILIES
    from samples import case_of

    assert [name for name in FAMILIES if not any(case_of(name, number) for number in range(8))] == []


def test_the_probe_measures_what_the_shipped_description_says(probe, tmp_path):
    """It installs the engine from PyPI."""
    operators = ["Relu", "HardSigmoid", "Flatten"]
    command = [sys.executable, PROBE / "probe.py", "opencv:4.14", "--to", tmp_path, "--only", ",".join(operators)]
    subprocess.run(command, check=True)
    measured, shipped = map(strata.target_description, (str(tmp_path / "opencv-4.14.json"), "opencv:4.14"))
    assert measured == shipped | {"operators": {name: shipped["operators"][name] for name in operators}}
