"""Times edits of a decoder beside graphsurgeon and onnxscript, and many edits in one commit.

Prints Markdown tables. docs/performance.md explains the method.
"""

import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import cast

import onnx
from editors import TOOLS
from measuring import Bench, Command, Cost, common_arguments, print_table

import strata
from strata import Edit, Graph, Layer, Value

ROUNDS = 2
WORKS = {"append": "Append a layer", "pattern": "Fuse a pattern in each block"}
# Each gets a layer and its input.
Change = Callable[[Edit, Layer, Value], object]
EDITS: dict[str, Change] = {
    "Append a layer": lambda edit, *_: edit.set_outputs(y=edit.outputs["y"] + 1),
    "Insert a layer": lambda edit, _, x: edit.replace(x, edit.op("Neg", x)),
    "Replace a layer by a plugin": lambda edit, layer, x: edit.replace(
        edit.value(layer.name), edit.op("Plugin", x, domain="acme")
    ),
    "Set an attribute": lambda edit, layer, _: edit.set_attributes(layer, alpha=0.5),
    "Remove a layer": lambda edit, layer, _: edit.remove(layer),
}


def operators(model: Path) -> Counter[str]:
    """Other than `Constant`, which a tool may make an initializer."""
    nodes = onnx.load(model, load_external_data=False).graph.node
    return Counter(node.op_type for node in nodes if node.op_type != "Constant")


def costs(bench: Bench, work: str, model: Path) -> tuple[list[Cost], list[Cost]]:
    """Of each tool: the work alone, and its whole process."""
    results = [model.with_name(f"{tool}.onnx") for tool in TOOLS]
    script = Path(__file__).with_name("editors.py")
    lines: list[Command] = [
        [sys.executable, script, tool, work, model, to] for tool, to in zip(TOOLS, results, strict=True)
    ]
    turns: list[list[Cost]] = [[] for _ in lines]
    for _ in range(ROUNDS):
        for own, line in zip(turns, lines, strict=True):
            own.append(Cost(*map(float, subprocess.check_output([*line, "--measure"]).split())))
    if operators(results[0]) == operators(model) or any(
        operators(each) != operators(results[0]) for each in results
    ):
        sys.exit(f"for '{work}', the tools changed nothing, or not the same")
    return [min(own, key=lambda cost: cost.seconds) for own in turns], bench.processes(*lines)


def peer_rows(bench: Bench, model: Path) -> Iterator[list[str]]:
    for work, title in WORKS.items():
        for scope, (ours, *peers) in zip(("", ", whole process"), costs(bench, work, model), strict=True):
            yield [
                title + scope,
                *(f"{each.seconds * 1e3:.0f} ms, {each.mebibytes:.0f} MiB" for each in (ours, *peers)),
                f"{min(each.seconds for each in peers) / ours.seconds:.1f}x",
                f"{ours.mebibytes / peers[0].mebibytes:.2f}",
            ]


def chain(length: int) -> Graph:
    nodes = " ".join(f"v{i + 1} = LeakyRelu (v{i})" for i in range(length))
    text = f'<ir_version: 8, opset_import: ["" : 18]> g (float[n, 8] v0) => (y) {{ {nodes} y = Abs (v{length}) }}'
    return strata.parse(onnx.parser.parse_model(text))


def seconds_to_commit(graph: Graph, change: Change) -> float:
    start = time.process_time()
    edit = graph.edit()
    for layer in graph.layers[:-1]:
        change(edit, layer, cast(Value, layer.inputs[0]))
    edit.commit()
    return time.process_time() - start


def growth_rows(edits: int) -> Iterator[list[str]]:
    graphs = chain(edits), chain(10 * edits)
    for title, change in EDITS.items():
        few, many = (min(seconds_to_commit(graph, change) for _ in range(3)) for graph in graphs)
        yield [title, f"{many / edits * 1e5:.0f}", f"{many / few:.1f}x"]


def main() -> None:
    parser = common_arguments(__doc__)
    parser.add_argument("model", type=Path, help="a decoder whose blocks have `x * sigmoid(x)`")
    args = parser.parse_args()
    # In memory, as only Strata waits for the disk.
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        model = Path(folder, "model.onnx")
        strata.convert(args.model, model, external_data="weights.bin")
        header = ["Work", *TOOLS, "Speed-up over the faster", "Share of graphsurgeon's memory"]
        print_table("From file to file", header, peer_rows(Bench(args), model))
    header = ["Each edit", "Microseconds an edit", "Growth in time"]
    print_table("From 2,000 edits in one commit to 20,000", header, growth_rows(2000))


if __name__ == "__main__":
    main()
