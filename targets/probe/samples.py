"""Models of one node, with the results on which ONNX Runtime and onnx's reference agree."""

import functools
import warnings
import zlib
from dataclasses import dataclass
from typing import Any

import arithmetic_forms  # noqa: F401
import image_forms  # noqa: F401
import moving_forms  # noqa: F401
import numpy as np
import onnx
import onnxruntime
from drawing import FAMILIES, Array, Draw, Node
from onnx import helper, numpy_helper
from onnx.reference import ReferenceEvaluator

import strata

DRAWN_OPSET = 23
NEIGHBOUR = "neighbour"
Facts = list[tuple[str, Any]]


@dataclass(frozen=True)
class Case:
    model: onnx.ModelProto
    feed: dict[str, Array]
    results: list[Array]


@dataclass(frozen=True)
class Sample:
    """A case in some opset, as Strata writes it."""

    case: Case
    model: bytes
    operator: str
    facts: Facts


def agree(wanted: list[Array], got: list[Array], tolerance: float) -> bool:
    """Some engines drop or add axes of size 1, and hold integers in other dtypes."""
    for a, b in zip(wanted, got, strict=True):
        if [size for size in a.shape if size != 1] != [size for size in b.shape if size != 1]:
            return False
        limit = max(tolerance, 10 * float(np.finfo(a.dtype).eps)) if a.dtype.kind == "f" else 0
        a, b = a.astype(np.float64).ravel(), b.astype(np.float64).ravel()
        finite = np.isfinite(a)
        if not np.array_equal(a[~finite], b[~finite], equal_nan=True):
            return False
        if not np.linalg.norm(a[finite] - b[finite]) <= limit * max(float(np.linalg.norm(a[finite])), 0.1):
            return False
    return True


def tensor_info(name: str, array: Array) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(array.dtype), array.shape)


def model_of(operator: str, node: Node) -> tuple[onnx.ModelProto, dict[str, Array]]:
    given = {f"x{slot}": operand for slot, operand in enumerate(node.operands) if operand}
    before = []
    if node.neighbour:
        kind, maker = node.neighbour
        own = {f"n{slot}": operand for slot, operand in enumerate(maker.operands) if operand}
        before = [helper.make_node(kind, list(own), ["x0"], NEIGHBOUR, **maker.attributes)]
        given = own | {name: each for name, each in given.items() if name != "x0"}
    names = [f"x{slot}" if operand else "" for slot, operand in enumerate(node.operands)]
    while not names[-1]:
        names.pop()
    if node.is_swapped:
        names.reverse()
    outputs = [f"y{slot}" for slot in range(node.results)]
    feed = {name: each.array for name, each in given.items() if not each.is_constant}
    constants = {name: each.array for name, each in given.items() if each.is_constant}
    nodes = [helper.make_node(operator, names, outputs, **node.attributes)]
    if node.gated:
        feed["gated"], nodes[0].output[0] = node.gated.array, "gate"
        nodes.append(helper.make_node("Mul", ["gate", "gated"], outputs))
    if node.is_read_twice:
        nodes[0].output[0] = "result"
        nodes.append(helper.make_node("Mul", ["result", "result"], outputs))
    if node.is_after_convolution:
        image = feed["image"] = feed.pop("x0")
        channels = image.shape[1]
        constants["filters"] = np.eye(channels, dtype=image.dtype).reshape(
            channels, channels, *[1] * (image.ndim - 2)
        )
        nodes.insert(
            0, helper.make_node("Conv", ["image", "filters"], ["x0"], kernel_shape=[1] * (image.ndim - 2))
        )
    # Models make their bools themselves, and some engines take none from outside.
    for name in [name for name, array in feed.items() if array.dtype == bool]:
        feed[f"{name}_number"] = feed.pop(name).astype(np.float32)
        constants["half"] = np.array(0.5, np.float32)
        nodes.insert(0, helper.make_node("Greater", [f"{name}_number", "half"], [name]))
    graph = helper.make_graph(
        before + nodes,
        "probe",
        [tensor_info(name, array) for name, array in feed.items()],
        [onnx.ValueInfoProto(name=name) for name in outputs],
        [numpy_helper.from_array(array, name) for name, array in constants.items()],
    )
    return helper.make_model(graph, ir_version=11, opset_imports=[helper.make_opsetid("", DRAWN_OPSET)]), feed


def true_results(model: onnx.ModelProto, feed: dict[str, Array]) -> list[Array] | None:
    """Where only one of the two runs it, that one is believed."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    found = []
    for start in (
        lambda: onnxruntime.InferenceSession(model.SerializeToString(), options),
        lambda: ReferenceEvaluator(model),
    ):
        try:
            with warnings.catch_warnings(action="ignore"):
                found.append([np.asarray(each) for each in start().run(None, feed)])
        except Exception:
            continue
    return found[0] if found and agree(found[0], found[-1], 1e-3) else None


@functools.cache
def case_of(operator: str, number: int) -> Case | None:
    """Every other case has the usual dtype, and the rest take turns."""
    family = FAMILIES[operator]
    dtype = family.dtypes[(number // 2 + 1) % len(family.dtypes) if number % 2 else 0]
    model, feed = model_of(
        operator, family.draw(Draw([zlib.crc32(operator.encode()), number], operator, dtype))
    )
    results = true_results(model, feed) if strata.parse(model.SerializeToString()).ok else None
    if results is None:
        return None
    for output, array in zip(model.graph.output, results, strict=True):
        output.CopyFrom(tensor_info(output.name, array))
    return Case(model, feed, results)


def with_dynamic_dims(model: onnx.ModelProto) -> onnx.ModelProto:
    changed = onnx.ModelProto()
    changed.CopyFrom(model)
    has_channels = changed.graph.node[0].op_type != "ReverseSequence"
    # Models leave open neither the length of a shape nor the number of a box's coordinates.
    for value in sorted(changed.graph.input, key=lambda value: value.name)[
        : changed.graph.node[0].op_type not in ("ConstantOfShape", "NonMaxSuppression")
    ]:
        for axis, dim in enumerate(value.type.tensor_type.shape.dim):
            if (axis != 1 or not has_channels) and dim.dim_value > 1:
                dim.dim_param = f"n{axis}"
    for value in changed.graph.output:
        for dim in value.type.tensor_type.shape.dim:
            dim.Clear()
    return changed


@functools.cache
def sample_of(operator: str, number: int, opset: int, is_dynamic: bool) -> Sample | None:
    """Nothing if the opset needs more than one node for it."""
    case = case_of(operator, number)
    if not case:
        return None
    try:
        graph = strata.parse(
            (with_dynamic_dims(case.model) if is_dynamic else case.model).SerializeToString()
        )
        model = strata.to_bytes(graph, opset=opset)
    except strata.Fault:
        return None
    written = strata.parse(model)
    drawn = [node.op_type for node in case.model.graph.node]
    if len(written.layers) != len(drawn):
        return None
    index = max(place for place, name in enumerate(drawn) if name == operator)
    # What else comes before the node stands for any source, such as one that has a layout of its own.
    has_neighbour = case.model.graph.node[0].name == NEIGHBOUR
    facts = strata._core.node_facts(written, index)
    facts = [fact for fact in facts if has_neighbour or not fact[0].endswith(".made_by")]
    return Sample(case, model, written.layers[index].op_type, facts)
