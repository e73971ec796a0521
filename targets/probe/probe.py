"""Measures what an engine runs rightly, and writes its description. docs/targets.md tells how."""

import argparse
import json
import os
import random
import sys
from pathlib import Path
from typing import Any

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnx
import registry
from drawing import FAMILIES
from installed import PRODUCTS, Installed
from learning import failing_forms
from samples import DRAWN_OPSET, Case, Sample, sample_of

import strata

LEAST_SHARE_THAT_RUNS = 0.8
ROOT = Path(__file__).resolve().parents[2]
Verdicts = list[tuple[Sample, bool]]
Row = dict[str, Any]


def runs_text(engine: Installed, body: str, opset: int, ir_version: int) -> bool:
    """Whether it runs a model that gives the sum of x and itself."""
    header = f'<ir_version: {ir_version}, opset_import: ["" : {opset}]>'
    model = onnx.parser.parse_model(f"{header} m (float[1, 2, 3, 4] x) => (float[1, 2, 3, 4] y) {{ {body} }}")
    x = np.arange(24, dtype=np.float32).reshape(1, 2, 3, 4)
    return engine.runs(model.SerializeToString(), Case(model, {"x": x}, [x + x]))


def gives_a_constant(engine: Installed) -> bool:
    model = onnx.parser.parse_model("""<ir_version: 7, opset_import: ["" : 13]>
        m (float[1, 2] x) => (float[1, 2] y, float[1, 2] k) <float[1, 2] k = {1, 2}> { y = Add (x, x) }""")
    x = np.array([[1, 2]], np.float32)
    return engine.runs(model.SerializeToString(), Case(model, {"x": x}, [x + x, x]))


def file_limits(engine: Installed) -> Row:
    newest = max(max(each.opsets) for each in strata.operators() if not each.domain)
    opsets = [opset for opset in range(7, newest + 1) if runs_text(engine, "y = Add (x, x)", opset, 7)]
    if not opsets:
        sys.exit(f"{engine.engine} runs no model at all")
    ir_versions = [version for version in range(7, 15) if runs_text(engine, "y = Add (x, x)", 11, version)]
    # Only a list of kernels tells of the operators of opsets that no sample is drawn in.
    greatest = opsets[-1] if engine.engine == "onnxruntime" else min(opsets[-1], DRAWN_OPSET)
    folded = """s = Shape (x)  n = Size (s)  f = Cast <to = 1> (n)  one = Constant <value_float = 1.0> ()
        r = Range (one, f, one)  p = ReduceProd (r)  three = Constant <value_float = 3.0> ()  k = Div (p, three)
        e = Expand (k, s)  y = Mul (x, e)"""
    return {
        "opset": {
            "min": opsets[0],
            "max": greatest,
            "preferred": min(greatest, engine.product.preferred_opset),
        },
        "ir_version": {"max": ir_versions[-1]},
        "fixed_sizes": engine.product.fixed_sizes,
        "constant_outputs": gives_a_constant(engine),
        "folds_constants": runs_text(engine, folded, 13, 7),
    } | ({"activation_codes": engine.product.activation_codes} if engine.product.activation_codes else {})


def tried(engine: Installed, operator: str, numbers: range, limits: Row, known: Row | None) -> Verdicts:
    """Most samples are in the preferred opset. One that is `known` not to run is left out."""
    verdicts = []
    for number in numbers:
        choose = random.Random(f"{operator} {number}")
        other = min(choose.randint(9, DRAWN_OPSET), limits["opset"]["max"])
        opset = limits["opset"]["preferred"] if choose.random() < 0.6 else other
        is_dynamic = choose.random() < 0.3 and not engine.product.fixed_sizes
        sample = sample_of(operator, number, opset, is_dynamic) or sample_of(
            operator, number, other, is_dynamic
        )
        if sample and not (known and has_no_kernel(sample, known)):
            verdicts.append((sample, engine.runs(sample.model, sample.case)))
    return verdicts


def has_no_kernel(sample: Sample, rows: Row) -> bool:
    facts = dict(sample.facts)
    return not any(
        facts["version"] in row["versions"]
        and all(
            facts.get(f"{slot}.dtype", dtypes[0]) in dtypes for slot, dtypes in row.get("dtypes", {}).items()
        )
        for row in rows.get(sample.operator, [])
    )


def all_verdicts(
    engine: Installed, operators: list[str], limits: Row, known: Row | None
) -> dict[str, Verdicts]:
    """By the operator that was written, which in an old opset may not be the one that was drawn."""
    found: dict[str, Verdicts] = {}
    for operator in operators:
        first, most = (count * FAMILIES[operator].variety for count in engine.product.samples)
        verdicts = tried(engine, operator, range(first), limits, known)
        if len({verdict for _, verdict in verdicts}) > 1:
            verdicts += tried(engine, operator, range(first, most), limits, known)
        print(
            f"{operator}: {sum(verdict for _, verdict in verdicts)} of {len(verdicts)} run", file=sys.stderr
        )
        for sample, verdict in verdicts:
            found.setdefault(sample.operator, []).append((sample, verdict))
    return found


def avoided_forms(verdicts: Verdicts) -> tuple[Row, Verdicts]:
    """And the samples that are left."""
    forms, avoided = failing_forms([each.facts for each, _ in verdicts], [verdict for _, verdict in verdicts])
    return {"avoid": forms} if forms else {}, [
        each for each, is_out in zip(verdicts, avoided, strict=True) if not is_out
    ]


def first_dtype(sample: Sample) -> tuple[str, str]:
    name, dtype = next(fact for fact in sample.facts if fact[0].endswith(".dtype"))
    return name.removesuffix(".dtype"), dtype


def measured_row(verdicts: Verdicts) -> Row | None:
    """It names the dtypes of the first operand that ran, unless too many of their failures have no form."""

    def dtypes_that_ran(among: Verdicts, least_share: float) -> list[str]:
        by_dtype: dict[str, list[bool]] = {}
        for sample, verdict in among:
            by_dtype.setdefault(first_dtype(sample)[1], []).append(verdict)
        return sorted(dtype for dtype, own in by_dtype.items() if sum(own) > least_share * len(own))

    dtypes = dtypes_that_ran(verdicts, 0)
    avoided, left = avoided_forms([each for each in verdicts if first_dtype(each[0])[1] in dtypes])
    dtypes = dtypes_that_ran(left, LEAST_SHARE_THAT_RUNS)
    if unexplained := sum(not verdict for _, verdict in left):
        print(f"{left[0][0].operator}: no form for {unexplained} failures in {len(left)}", file=sys.stderr)
    slots = sorted({first_dtype(sample)[0] for sample, _ in left})
    return {"dtypes": dict.fromkeys(slots, dtypes)} | avoided if dtypes else None


def measure(engine: Installed, operators: list[str]) -> Row:
    limits = file_limits(engine)
    if engine.engine != "onnxruntime":
        verdicts = all_verdicts(engine, operators, limits, None)
        rows = {name: row for name, own in sorted(verdicts.items()) if (row := measured_row(own))}
        return {"source": "Measured by targets/probe."} | limits | {"operators": rows}
    kernels = registry.operator_rows(engine.registry(), limits["opset"]["max"])
    for name, own in all_verdicts(engine, operators, limits, kernels).items():
        avoided, _ = avoided_forms(own)
        kernels[name] = [row | avoided for row in kernels[name]]
    kernels = {name: [registry.without_bfloat16(name, row) for row in rows] for name, rows in kernels.items()}
    return {"source": "Its list of kernels for the CPU, and targets/probe."} | limits | {"operators": kernels}


def extending(description: Row, base_file: Path) -> Row:
    """Only what differs from another description."""

    def whole(path: Path) -> Row:
        own: Row = json.loads(path.read_text())
        base = whole(file_of(own["extends"], path.parent)) if "extends" in own else {}
        return {name: row for name, row in (base | own["operators"]).items() if row is not None}

    base, own = whole(base_file), description["operators"]
    changes = {name: own.get(name) for name in sorted({*base, *own}) if own.get(name) != base.get(name)}
    return description | {"extends": json.loads(base_file.read_text())["name"], "operators": changes}


def file_of(name: str, folder: Path) -> Path:
    return folder / f"{name.replace(':', '-')}.json"


def text_of(description: Row) -> str:
    """A line for each key, and for each operator."""
    rows = ",\n".join(
        f"    {json.dumps(name)}: {json.dumps(row)}" for name, row in description["operators"].items()
    )
    keys = [
        f"  {json.dumps(key)}: {json.dumps(value)}"
        for key, value in description.items()
        if key != "operators"
    ]
    return (
        "{\n"
        + ",\n".join([*keys, f'  "operators": {{\n{rows}\n  }}' if rows else '  "operators": {}'])
        + "\n}\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="+", metavar="ENGINE:VERSION", help=f"of {', '.join(PRODUCTS)}")
    parser.add_argument(
        "--to", type=Path, default=ROOT / "targets/engines", help="the folder of descriptions"
    )
    parser.add_argument(
        "--engines", type=Path, default=ROOT / "build-engines", help="where they are installed"
    )
    parser.add_argument(
        "--only", type=lambda names: names.split(","), default=list(FAMILIES), help="these operators"
    )
    parser.add_argument("--chain", action="store_true", help="let each description extend the one before it")
    arguments = parser.parse_args()
    previous = None
    for target in arguments.targets:
        name, _, version = target.partition(":")
        if name not in PRODUCTS or not version:
            parser.error(f"'{target}' is not one of {', '.join(PRODUCTS)} with a version")
        engine = Installed(name, version, arguments.engines)
        description = {"format_version": 2, "name": target} | measure(engine, arguments.only)
        engine.stop()
        path = file_of(target, arguments.to)
        path.write_text(text_of(extending(description, previous) if previous else description))
        previous = path if arguments.chain else None


if __name__ == "__main__":
    main()
