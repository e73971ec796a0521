"""Holds fusion, memory plans, outlines and `diff --layers` at their figures on the corpus's models.

usage: check_figures.py TOOL SHARED
"""

import itertools
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import numpy as np
import onnx
from give_weights import give_weights

TOOL, SHARED = sys.argv[1], Path(sys.argv[2])
# What is measured, its value, and the most that it may be.
Figure = tuple[str, float, float]

MOST_LAYERS = {
    "minilm": 100,
    "llama-cache.script17": 800,
    "mobilenet_v3_small.script14.qdq": 120,
    "resnet50.dynamo": 60,
}
MOST_PARTS = {"mobilenet_v3_small.script14.qdq": ("int8", 1), "minilm": ("transformer", 2)}


def case(name: str) -> Path:
    return next(SHARED.glob(f"corpus/*/{name}.onnx"))


def first_sizes(name: str) -> list[str]:
    sizes = json.loads(case(name).with_suffix(".truth.json").read_text())["runs"][0]
    return [f"--dim={dim}={size}" for dim, size in sizes.items()]


def report(*arguments: str | Path) -> Any:
    return json.loads(
        subprocess.run([TOOL, *arguments, "--format", "json"], capture_output=True, check=False).stdout
    )


def fusion_figures(folder: Path) -> Iterator[Figure]:
    def fused(verb: str, name: str, *flags: str | Path) -> Any:
        return report(verb, give_weights(SHARED, case(name), folder), "--fuse", *first_sizes(name), *flags)

    for name, most in MOST_LAYERS.items():
        yield f"layers of {name}", len(fused("dump", name)["graph"]["layers"]), most
    layers = fused("dump", "keras-mobilenetv2.tf2onnx", "--layout", "channels-last")["graph"]["layers"]
    yield "transposes of keras-mobilenetv2", sum(layer["kind"] == "Transpose" for layer in layers), 0
    for name, (backend, most) in MOST_PARTS.items():
        parts = fused("support", name, "--backend", SHARED / f"corpus/backends/{backend}.json")["parts"]
        yield f"supported parts of {name}", sum(part["supported"] for part in parts) or np.inf, most


def overlaps(dump: Any) -> int:
    """The pairs of neighbours in the arena that share a byte while a layer runs."""
    graph, offsets = dump["graph"], dump["plan"]["offsets"]
    ends = {
        value["name"]: offsets[value["name"]]
        + np.prod(value["shape"], dtype=int) * element_bytes(value["dtype"])
        for value in graph["values"]
        if value["name"] in offsets and value["shape"] is not None
    }
    last = {name: i for i, layer in enumerate(graph["layers"]) for name in layer["outputs"] + layer["inputs"]}
    last |= dict.fromkeys(graph["outputs"], len(graph["layers"]))
    live: list[str] = []
    count = 0
    for i, layer in enumerate(graph["layers"]):
        live += [name for name in layer["outputs"] if name in ends and ends[name] > offsets[name]]
        live = sorted((name for name in live if last[name] >= i), key=offsets.__getitem__)
        count += sum(ends[a] > offsets[b] for a, b in itertools.pairwise(live))
    return count


def element_bytes(dtype: str) -> int:
    return onnx.helper.tensor_dtype_to_np_dtype(onnx.TensorProto.DataType.Value(dtype.upper())).itemsize


def plan_figures() -> Iterator[Figure]:
    ratios, shared = [], 0
    for model in sorted(SHARED.glob("corpus/exports/*.onnx")):
        dump = report("dump", model, "--plan", *first_sizes(model.stem))
        peak = report("info", model, *first_sizes(model.stem))["peak_activation_bytes"]["value"]
        ratios.append(dump["plan"]["arena_bytes"] / peak)
        shared += overlaps(dump)
    yield "live tensors that overlap", shared, 0
    yield "arena over peak activations", geometric_mean(ratios), 1.1


def view_figures(folder: Path) -> Iterator[Figure]:
    for name in ("llama-cache.script17", "llama-cache.dynamo"):
        outline = subprocess.check_output([TOOL, "dump", case(name), "--outline"], stderr=subprocess.DEVNULL)
        yield f"lines in the outline of {name}", outline.count(b"\n"), 150
        subprocess.check_call(
            [TOOL, "dump", case(name), "-o", folder / "page.html"], stderr=subprocess.DEVNULL
        )
        yield f"MB in the page of {name}", (folder / "page.html").stat().st_size / 1e6, 5


def change_axis(graph: onnx.GraphProto) -> str:
    node = [node for node in graph.node if node.op_type == "Softmax"][2]
    del node.attribute[:]
    node.attribute.append(onnx.helper.make_attribute("axis", 2))
    return str(node.name)


def swap_operands(graph: onnx.GraphProto) -> str:
    node = [node for node in graph.node if node.op_type == "Sub"][3]
    node.input.reverse()
    return str(node.name)


def change_bias(graph: onnx.GraphProto) -> str:
    bias = [tensor for tensor in graph.initializer if tensor.name.endswith("bias")][20]
    bias.CopyFrom(onnx.numpy_helper.from_array(onnx.numpy_helper.to_array(bias) + 1, bias.name))
    return str(next(node.name for node in graph.node if bias.name in node.input))


def rename_and_reorder(graph: onnx.GraphProto) -> None:
    """Sorts the nodes by their depth, which is another valid order."""
    kept = {"", *(value.name for value in (*graph.input, *graph.output))}
    depths: dict[str, int] = {}
    for i, node in enumerate(graph.node):
        node.name = f"n{i}"
        for names in (node.input, node.output):
            names[:] = [name if name in kept else f"other {name[::-1]}" for name in names]
        depths |= dict.fromkeys(node.output, 1 + max((depths.get(name, 0) for name in node.input), default=0))
    for tensor in graph.initializer:
        tensor.name = f"other {tensor.name[::-1]}"
    graph.node.sort(key=lambda node: depths[node.output[0]])
    del graph.value_info[:]


def diff_figures(folder: Path) -> Iterator[Figure]:
    original, other = give_weights(SHARED, case("minilm"), folder), folder / "other.onnx"

    def mistakes(changed: str | None) -> int:
        found = report("diff", "--layers", original, other)
        named = [(layer["after"] or layer["before"])["node"] for layer in found["layers"]]
        return int(named != ([changed] if changed else []) or found["ok"] == bool(changed))

    for edit in (change_axis, swap_operands, change_bias, rename_and_reorder):
        model = onnx.load(original)
        changed = edit(model.graph)
        onnx.save(model, other)
        yield f"mistakes of diff after {edit.__name__}", mistakes(changed), 0
    subprocess.check_call([TOOL, "convert", original, "-o", other])
    yield "mistakes of diff after convert", mistakes(None), 0


def main() -> int:
    missed = 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        figures = fusion_figures(folder), plan_figures(), view_figures(folder), diff_figures(folder)
        for what, value, most in itertools.chain(*figures):
            print(f"{what}: {value:.4g}" + (f", but may be at most {most}" if value > most else ""))
            missed += value > most
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
