"""Checks that `dump --fold` and `dump --lower` keep the inputs and outputs of every valid model in some
folders, and that folding reaches its goals on the exports among them."""

import argparse
import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from os import cpu_count
from pathlib import Path
from typing import Any

Dump = dict[str, Any]

MOST_LAYERS = {"exports/shufflenet_v2_x0_5.script12": 190}
MUST_FIND = {"exports/space-to-batch.script13": "SpaceToBatchNd", "exports/crnn.script17": "Stack"}
TYPE_KEYS = ("dtype", "shape", "container", "key", "element")
MADE_UP_SYMBOL = re.compile(r"\bu\d+\b")


def dump(tool: str, model: Path, *flags: str) -> Dump | None:
    """The graph, or None if the command fails."""
    run = subprocess.run([tool, "dump", "--format", "json", *flags, model], capture_output=True, check=False)
    return json.loads(run.stdout)["graph"] if run.returncode == 0 else None


def interface(graph: Dump) -> list[str]:
    """Each input and output with its type. Made-up symbols are numbered anew, as dead layers made some."""
    values = {value["name"]: value for value in graph["values"]}
    numbers: dict[str, int] = {}

    def renumber(symbol: re.Match[str]) -> str:
        return f"u{numbers.setdefault(symbol[0], len(numbers))}"

    return [
        f"{side} {name}: "
        + MADE_UP_SYMBOL.sub(renumber, json.dumps([values[name].get(key) for key in TYPE_KEYS]))
        for side in ("inputs", "outputs")
        for name in graph[side]
    ]


def case_name(model: Path) -> str:
    return f"{model.resolve().parent.name}/{model.stem}"


def missed_goals(name: str, folded: Dump) -> list[str]:
    kinds = [layer["kind"] for layer in folded["layers"]]
    missed = []
    if name in MOST_LAYERS:
        print(f"{name} folds to {len(kinds)} layers")
        if len(kinds) > MOST_LAYERS[name]:
            missed.append(f"--fold leaves more than {MOST_LAYERS[name]} layers")
    if name in MUST_FIND and MUST_FIND[name] not in kinds:
        missed.append(f"--fold finds no {MUST_FIND[name]}")
    return missed


def faults(tool: str, model: Path) -> list[str]:
    plain = dump(tool, model)
    if plain is None:
        return ["dump fails"]
    found = []
    for flag in ("--fold", "--lower"):
        result = dump(tool, model, flag)
        if result is None:
            found.append(f"{flag} fails")
            continue
        before, after = interface(plain), interface(result)
        if before != after:
            lost = [each for each in before if each not in after]
            found.append(f"{flag} turns {lost} into {[each for each in after if each not in before]}")
        if flag == "--fold":
            found += missed_goals(case_name(model), result)
    return found


def is_valid(model: Path) -> bool:
    truth = model.with_suffix(".truth.json")
    return not truth.exists() or "refuse" not in json.loads(truth.read_text())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tool", required=True, help="the strata command")
    parser.add_argument("folders", nargs="+", type=Path)
    arguments = parser.parse_args()
    models = sorted(
        model for folder in arguments.folders for model in folder.rglob("*.onnx") if is_valid(model)
    )
    if not models:
        parser.error("the folders hold no valid model")

    with ThreadPoolExecutor(cpu_count()) as pool:
        results = zip(models, pool.map(partial(faults, arguments.tool), models), strict=True)
        failures = [f"{case_name(model)}: {fault}" for model, found in results for fault in found]
    names = {case_name(model) for model in models}
    folders = {name.split("/")[0] for name in names}
    failures += [
        f"{goal}: the model is missing"
        for goal in (*MOST_LAYERS, *MUST_FIND)
        if goal.split("/")[0] in folders and goal not in names
    ]
    print(*failures, f"{len(models)} models, {len(failures)} failures", sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
