import subprocess
import sys

import probe
from drawing import FAMILIES
from learning import failing_forms
from samples import case_of, sample_of

import strata


def test_the_probe_learns_a_fault_from_samples_and_strata_reads_it_back():

    samples = [each for number in range(120) if (each := sample_of("Conv", number, 17, False))]
    verdicts = [not (dict(each.facts)["X.rank"] == 3 and dict(each.facts)["groups"] > 1) for each in samples]
    forms, _ = failing_forms([each.facts for each in samples], verdicts)
    assert len(forms) == 1
    target = {"operators": {"Conv": {"avoid": forms}}}
    assert [strata.support(strata.parse(each.model), target=target).runs for each in samples] == verdicts


def test_the_probe_has_samples_of_each_of_its_operators():

    assert [name for name in FAMILIES if not any(case_of(name, number) for number in range(8))] == []


def test_the_probe_measures_what_the_shipped_description_says(tmp_path):
    """It installs the engine from PyPI."""
    operators = ["Relu", "HardSigmoid", "Flatten"]
    command = [sys.executable, probe.__file__, "opencv:4.14", "--to", tmp_path, "--only", ",".join(operators)]
    subprocess.run(command, check=True)
    measured, shipped = map(strata.target_description, (str(tmp_path / "opencv-4.14.json"), "opencv:4.14"))
    assert measured == shipped | {"operators": {name: shipped["operators"][name] for name in operators}}
