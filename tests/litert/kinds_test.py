"""Each operator in LiteRT beside ONNX Runtime, on seeded random forms. STRATA_FORMS=10 draws ten times as many."""

import os

import onnx
import pytest
from drawing import FAMILIES
from litert_runtime import run
from networks import sound_case
from samples import agree

import strata

FORMS = int(os.environ.get("STRATA_FORMS", "1"))
# Any other must be written in most of its usual forms.
REFUSED = set(
    """Acos Acosh Asin Asinh Atanh BitwiseAnd BitwiseOr BitwiseXor ConstantOfShape Cosh EyeLike GridSample Hardmax LRN LpPool Mod
    NonMaxSuppression NonZero Range ReverseSequence RoiAlign ScatterElements ScatterND Shrink Sinh TopK""".split()
)


@pytest.mark.parametrize("operator", sorted(FAMILIES))
def test_what_is_written_gives_the_same_numbers(operator):
    refusals, written = [], 0
    for number in range(4 * FORMS * FAMILIES[operator].variety):
        if not (case := sound_case(operator, number)):
            continue
        shown = f"form {number}: {onnx.printer.to_text(case.model.graph)[:1200]}"
        is_usual = number % 2 == 0
        try:
            model = strata.to_bytes(strata.parse(case.model.SerializeToString()), format="tflite")
        except strata.Fault as refusal:
            refusals += [f"{shown}: {refusal}"] * is_usual
            continue
        written += is_usual
        try:
            runs = run(model, case.feed)
        except RuntimeError as error:
            pytest.fail(f"{error}\n{shown}")
        for results in runs:
            found = [results[output.name] for output in case.model.graph.output]
            assert [(each.dtype, each.shape) for each in found] == [
                (each.dtype, each.shape) for each in case.results
            ], shown
            assert agree(case.results, found, 1e-4), shown
    assert operator in REFUSED or written >= len(refusals), refusals[0]
