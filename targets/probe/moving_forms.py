"""Random nodes that move or make elements, or that hold subgraphs."""

import math

import numpy as np
import onnx
from drawing import ANY, NUMBERS, Draw, Node, Operand, forms


@forms("Reshape", ANY, 5)
def reshape(draw: Draw) -> Node:
    shape = draw.shape()
    target = draw.pick([[], [1], [1, 1]]) if math.prod(shape) == 1 else [math.prod(shape)]
    for _ in range(draw.between(0, 5) if target else 0):
        axis = draw.between(0, len(target) - 1)
        factor = draw.pick([each for each in range(1, 7) if target[axis] % each == 0])
        target[axis : axis + 1] = [factor, target[axis] // factor]
    if target and draw.chance(0.3):
        target[draw.axis(len(target))] = -1
    if target and target[:1] == shape[:1] and draw.chance(0.3):
        return Node([draw.data(shape), draw.indices([0, *target[1:]])])
    return Node(
        [draw.data(shape), draw.indices(target)], draw.some(allowzero=[0, 0, 1]) if draw.chance(0.4) else {}
    )


@forms("Flatten", ANY, 2)
def flatten(draw: Draw) -> Node:
    shape = draw.shape(1)
    return Node([draw.data(shape)], draw.some(axis=[1, draw.axis(len(shape)), len(shape)]))


@forms("Squeeze Unsqueeze", ANY, 3)
def ones(draw: Draw) -> Node:
    shape = draw.shape(1)
    axes = draw.axes(len(shape))
    is_one = [axis in axes or axis - len(shape) in axes for axis in range(len(shape))]
    if draw.operator == "Unsqueeze":
        return Node(
            [
                draw.data([size for size, one in zip(shape, is_one, strict=True) if not one]),
                draw.indices(axes, 0.97),
            ]
        )
    x = draw.data([1 if one else size for size, one in zip(shape, is_one, strict=True)])
    return Node([x, draw.indices(axes, 0.97) if draw.chance(0.9) else None])


@forms("Transpose", ANY, 3)
def transpose(draw: Draw) -> Node:
    shape = draw.shape(2)
    order = [int(axis) for axis in draw.random.permutation(len(shape))]
    return Node([draw.data(shape)], {"perm": order} if draw.chance(0.95) else {})


@forms("Concat", ANY, 4)
def concat(draw: Draw) -> Node:
    shape = draw.shape(1)
    axis = draw.axis(len(shape))
    parts = []
    for _ in range(draw.pick([2, 2, 3, 5])):
        parts.append(draw.data(shape))
        shape[axis] = draw.pick([1, 2, 3] * 6 + [0])
    return Node(draw.not_all_constant(parts) if draw.chance(0.5) else parts, {"axis": axis})


@forms("Split", ANY, 3)
def split(draw: Draw) -> Node:
    shape = draw.shape(1)
    axis, count = draw.axis(len(shape)), draw.pick([2, 3])
    sizes = [draw.between(1, 3) for _ in range(count)] if draw.chance(0.5) else [2] * count
    shape[axis] = sum(sizes)
    given = {} if axis == 0 and draw.chance(0.5) else {"axis": axis}
    if len(set(sizes)) == 1 and draw.chance(0.5):
        return Node([draw.data(shape)], given | {"num_outputs": count}, count)
    return Node([draw.data(shape), draw.indices(sizes, 0.95)], given, count)


@forms("Slice", ANY, 8)
def cut(draw: Draw) -> Node:
    shape = [size + 1 for size in draw.shape(1)]
    axes = draw.axes(len(shape))
    step = draw.pick([1, 1, 1, 1, 2, -1])
    if step > 0:
        starts = [draw.pick([0, 0, 1, -1]) for _ in axes]
        ends = [
            draw.pick([shape[axis], 2**63 - 1, *([-1, 1] if start == 0 else [])])
            for axis, start in zip(axes, starts, strict=True)
        ]
    else:
        starts, ends = [-1] * len(axes), [draw.pick([0, -(2**63) + 1]) for _ in axes]
    dtype = np.int32 if draw.chance(0.1) else np.int64
    lists = [
        np.clip(each, np.iinfo(dtype).min, np.iinfo(dtype).max).astype(dtype)
        for each in (starts, ends, axes, [step] * len(axes))
    ]
    operands = [Operand(each, True) for each in lists[: 3 if step == 1 and draw.chance(0.5) else 4]]
    operands[1].is_constant = draw.chance(0.93)
    return Node([draw.data(shape), *operands])


@forms("Pad", NUMBERS, 6)
def pad(draw: Draw) -> Node:
    shape = [size + 2 for size in draw.shape(1, 5)]
    padded = (
        [axis % len(shape) for axis in draw.axes(len(shape))] if draw.chance(0.6) else range(len(shape))[2:]
    )
    mode = draw.word("constant constant constant constant reflect edge wrap")
    least = -1 if mode == "constant" and draw.chance(0.15) else 0
    pads = [draw.between(least, 2) if axis in padded else 0 for axis in [*range(len(shape))] * 2]
    value = draw.weights([], 0, draw.pick([0, 2]), 0.95) if mode == "constant" and draw.chance(0.5) else None
    return Node([draw.data(shape), draw.indices(pads), value], {"mode": mode} if draw.chance(0.8) else {})


@forms("Expand", ANY, 4)
def expand(draw: Draw) -> Node:
    shape = draw.shape(1)
    target = [draw.pick([size, 1]) for size in shape] if draw.chance(0.2) else shape
    return Node([draw.data(draw.narrower(shape)), draw.indices(target)])


@forms("Tile", ANY, 2)
def tile(draw: Draw) -> Node:
    shape = draw.shape(1, 5)
    return Node([draw.data(shape), draw.indices([draw.pick([1, 1, 2, 3]) for _ in shape])])


def positions(draw: Draw, shape: list[int], limit: int | list[int], narrow: float = 0.2) -> Operand:
    chosen = draw.random.integers(0, limit, shape)
    return draw.indices(chosen - np.array(limit) if draw.chance(0.15) else chosen, 0.5, narrow)


@forms("Gather", ANY, 8)
def gather(draw: Draw) -> Node:
    shape = draw.shape(1, 5)
    axis = draw.pick([0, draw.axis(len(shape))])
    indices = positions(draw, draw.pick([[], [1], draw.shape(1, 3), draw.shape(1, 2)]), shape[axis])
    x = draw.data(shape)
    x.is_constant = not indices.is_constant and draw.chance(0.6)
    return Node([x, indices], {} if axis == 0 and draw.chance(0.5) else {"axis": axis})


@forms("GatherElements", ANY, 3)
def gather_elements(draw: Draw) -> Node:
    shape = draw.shape(1, 5)
    axis = draw.axis(len(shape))
    picked = list(shape)
    picked[axis] = draw.between(1, 4)
    indices, x = positions(draw, picked, shape[axis]), draw.data(shape)
    x.is_constant = not indices.is_constant and draw.chance(0.3)
    return Node([x, indices], {"axis": axis})


@forms("GatherND", ANY, 3)
def gather_tuples(draw: Draw) -> Node:
    shape = draw.shape(1, 4)
    batch = draw.pick([0, 0, 0, min(1, len(shape) - 1)])
    sizes = shape[batch : draw.between(batch + 1, len(shape))]
    indices = positions(draw, [*shape[:batch], *draw.shape(0, 4), len(sizes)], sizes, 0)
    return Node([draw.data(shape), indices], {"batch_dims": batch})


@forms("ScatterND ScatterElements", NUMBERS, 3)
def scatter(draw: Draw) -> Node:
    shape = draw.shape(1, 5)
    given = draw.some(reduction=["none", "none", "none", "add"])
    if draw.operator == "ScatterElements":
        axis = draw.axis(len(shape))
        indices = np.argsort(draw.random.random(shape), axis).take([0], axis)
        operands = [draw.data(shape), draw.indices(indices), draw.data(indices.shape)]
        return Node(draw.not_all_constant(operands), given | {"axis": axis})
    depth = draw.between(1, len(shape))
    indices = np.moveaxis(np.indices(shape[:depth]), 0, -1)[::2]
    operands = [draw.data(shape), draw.indices(indices), draw.data([*indices.shape[:-1], *shape[depth:]])]
    return Node(draw.not_all_constant(operands), given)


@forms("Trilu", ANY, 2)
def triangle(draw: Draw) -> Node:
    diagonal = draw.indices(draw.between(-1, 1)) if draw.chance(0.7) else None
    return Node([draw.data(draw.shape(2, 5)), diagonal], draw.some(upper=[0, 1]))


@forms("ReverseSequence", NUMBERS, 3)
def reverse_sequence(draw: Draw) -> Node:
    time = draw.pick([0, 1])
    return Node(
        [draw.data([3, 3, 2]), draw.indices([3, 1, 2], 0.5)], {"time_axis": time, "batch_axis": 1 - time}
    )


@forms("OneHot", "float32 int64")
def one_hot(draw: Draw) -> Node:
    return Node([draw.data(draw.shape(1, 3), "int64", 0, 3), draw.indices(4), draw.weights([2], constant=1)])


@forms("Range", NUMBERS)
def steps(draw: Draw) -> Node:
    return Node([draw.weights([], 0, 0), draw.data([], None, 3, 6), draw.weights([], 1, 1)])


@forms("ConstantOfShape", ANY)
def fill(draw: Draw) -> Node:
    return Node(
        [draw.indices(draw.shape(1), 0.3)], {"value": onnx.numpy_helper.from_array(draw.numbers([1]))}
    )


@forms("EyeLike", NUMBERS)
def eye(draw: Draw) -> Node:
    return Node([draw.data(draw.shape(2, 2))], draw.some(k=[0, 1]))


@forms("If Loop Scan", "float32", 2)
def control_flow(draw: Draw) -> Node:
    """The subgraphs read the first operand, which is called x0."""
    graph = onnx.parser.parse_graph
    if draw.operator == "If":
        branches = {"then_branch": "Relu", "else_branch": "Sigmoid"}
        bodies = {
            name: graph(
                f"{name} () => (float[1] {op}, float[1] d{op})"
                f" {{ c{op} = Cast <to = 1> (x0)  {op} = {op} (c{op})  d{op} = Add ({op}, c{op}) }}"
            )
            for name, op in branches.items()
        }
        if draw.chance(0.3):  # As in a decoder that is merged with its first step.
            bodies["else_branch"] = graph(
                "else_branch () => (float[1] c, float[0] d)"
                " { c = Cast <to = 1> (x0)  d = Constant <value = float[0] {}> () }"
            )
        return Node([draw.data([1], "bool")], bodies, 2)
    if draw.operator == "Scan":
        body = graph(
            "body (float[2] a, float[2] b) => (float[2] c, float[2] d) { c = Add (a, b)  d = Relu (c) }"
        )
        return Node([draw.data([2]), draw.data([3, 2])], {"body": body, "num_scan_inputs": 1}, 2)
    limits = [draw.indices(3, 0.5), Operand(np.array(True), draw.chance(0.7))]
    if draw.chance(0.3):  # As TensorFlow carries its weights.
        body = graph(
            "body (int64 i, bool go, float[2] a, float[2] b) => (bool more, float[2] c, float[2] b)"
            " { more = Identity (go)  c = Add (a, b) }"
        )
        return Node([*limits, draw.data([2]), draw.data([2])], {"body": body}, 2)
    stacks = draw.chance(0.5)
    body = graph(
        f"body (int64 i, bool go, float[2, 3] a) => (bool more, float[2, 3] c{', float[2, 3] d' * stacks})"
        f" {{ more = Identity (go)  c = Add (a, a)  {'d = Relu (c)' * stacks} }}"
    )
    return Node([*limits, draw.data([2, 3])], {"body": body}, 1 + stacks)
