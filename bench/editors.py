"""The edits that editing.py times, from file to file, in each tool. All refer to the source's file of weights.

    editors.py TOOL WORK MODEL RESULT [--measure]

Each tool is imported only by its own process, whose memory is measured.
"""

import gc
import sys
import time
from collections.abc import Callable
from typing import Any

Editor = Callable[[str, str], None]
TURNS = 5


def with_strata() -> dict[str, Editor]:
    import strata
    from strata.match import sigmoid

    def append(model: str, result: str) -> None:
        graph = strata.parse(model)
        edit = graph.edit()
        edit.add_outputs(odds=edit.op("Softmax", graph.outputs[0], axis=-1))
        strata.save(edit.commit(), result, share_weights=True)

    @strata.pattern(lambda x: x * sigmoid(x))
    def silu(r: strata.Rewriter, x: strata.Value) -> strata.Value:
        return r.op("QuickGelu", x, alpha=1.0, domain="com.microsoft")

    def fuse(model: str, result: str) -> None:
        strata.rewrite(model, [silu], result, share_weights=True)

    return {"append": append, "pattern": fuse}


def with_graphsurgeon() -> dict[str, Editor]:
    import onnx
    import onnx_graphsurgeon as gs

    def append(model: str, result: str) -> None:
        graph = gs.import_onnx(onnx.load(model, load_external_data=False))
        logits = graph.outputs[0]
        odds = gs.Variable("odds", logits.dtype, logits.shape)
        graph.nodes.append(gs.Node("Softmax", attrs={"axis": -1}, inputs=[logits], outputs=[odds]))
        graph.outputs.append(odds)
        onnx.save(gs.export_onnx(graph), result)

    def fuse(model: str, result: str) -> None:
        graph = gs.import_onnx(onnx.load(model, load_external_data=False))
        for gate in [node for node in graph.nodes if node.op == "Sigmoid"]:
            x, product = gate.inputs[0], gate.o()
            if len(gate.outputs[0].outputs) == 1 and product.op == "Mul" and x in product.inputs:
                product.op, product.domain, product.attrs = "QuickGelu", "com.microsoft", {"alpha": 1.0}
                product.inputs = [x]
        edited = gs.export_onnx(graph.cleanup())
        edited.opset_import.append(onnx.helper.make_opsetid("com.microsoft", 1))
        onnx.save(edited, result)

    return {"append": append, "pattern": fuse}


def with_onnxscript() -> dict[str, Editor]:
    from onnxscript import ir, rewriter

    def append(model: str, result: str) -> None:
        edited = ir.load(model)
        logits = edited.graph.outputs[0]
        odds = ir.Value(name="odds", type=logits.type, shape=logits.shape)
        edited.graph.append(ir.node("Softmax", [logits], {"axis": -1}, outputs=[odds]))
        edited.graph.outputs.append(odds)
        ir.save(edited, result)

    def formula(op: Any, x: Any) -> Any:
        return op.Mul(x, op.Sigmoid(x))

    def silu(op: Any, x: Any) -> Any:
        return op.QuickGelu(x, alpha=1.0, _domain="com.microsoft")

    rules = rewriter.pattern.RewriteRuleSet([rewriter.pattern.RewriteRule(formula, silu)])

    def fuse(model: str, result: str) -> None:
        edited = ir.load(model)
        rules.apply_to_model(edited)
        ir.save(edited, result)

    return {"append": append, "pattern": fuse}


TOOLS = {"Strata": with_strata, "graphsurgeon": with_graphsurgeon, "onnxscript": with_onnxscript}


def peak_mebibytes() -> float:
    # Unlike `ru_maxrss`, this does not start at the parent's.
    with open("/proc/self/status") as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024


def measure(work: Callable[[], None]) -> None:
    """Prints the seconds of the best turn, and how much the first has added to the peak memory."""
    before, times, peaks = peak_mebibytes(), [], []
    for _ in range(TURNS):
        gc.collect()
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
        peaks.append(peak_mebibytes())
    print(min(times), peaks[0] - before)


if __name__ == "__main__":
    tool, work, model, result, *measures = sys.argv[1:]
    editor = TOOLS[tool]()[work]
    measure(lambda: editor(model, result)) if measures else editor(model, result)
