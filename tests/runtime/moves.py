"""The moves that grow a random graph. Each adds nodes that read the float tensor `x`, and returns their
float result, or None if it does not apply."""

from onnx import TensorProto
from random_graphs import LONGEST

FLOAT, INT32, INT64, DOUBLE = TensorProto.FLOAT, TensorProto.INT32, TensorProto.INT64, TensorProto.DOUBLE
SCALES = (0.25, 0.3, 0.5, 0.6, 0.7, 0.75, 1.0, 1.1, 1.3, 1.5, 2.0, 2.5, 0.33333334)
MOVES = []


def move(function):
    MOVES.append(function)
    return function


# Arithmetic on sizes. Each result is an int64 list of one.


def dim(g, x, axis):
    if g.opset >= 15 and g.chance(0.3):
        return g.op("Shape", x, start=axis, end=axis + 1 or LONGEST)
    return g.op("Gather", g.op("Shape", x), [axis])


def size(g, depth=2):
    if depth == 0 or g.chance(0.25):
        x = g.tensor()
        return dim(g, x, g.axis(x)) if g.rank(x) else g.op("Unsqueeze", g.op("Size", x), [0])
    left = size(g, depth - 1)
    return g.pick(by_integer, by_integer, by_integer, by_float, by_choice, by_list)(g, left, depth - 1)


def operand(g, depth):
    return size(g, depth) if g.chance(0.4) else [g.between(-2, 6)]


def by_integer(g, left, depth):
    op = g.pick("Add", "Sub", "Sub", "Mul", "Div", "Div", "Mod", "Min", "Max", "Neg", "Abs", "Sign", "Clip")
    if op in ("Neg", "Abs", "Sign"):
        return g.op(op, left)
    if op == "Clip":
        return g.op(op, left, g.between(-1, 4), g.between(2, 8))
    if op in ("Div", "Mod"):
        # ONNX Runtime does not survive every division by zero.
        right = g.op("Max", size(g, 0), [1]) if g.chance(0.25) else [g.pick(2, 2, 3, 4, 8, -2, -3)]
        return g.op(op, left, right, **({"fmod": g.pick(0, 1)} if op == "Mod" else {}))
    return g.op(op, *g.random.sample([left, operand(g, depth)], 2))


def by_float(g, left, _):
    value = g.op("Cast", left, to=FLOAT)
    for _ in range(g.between(1, 3)):
        op = g.pick("Mul", "Mul", "Div", "Div", "Add", "Sub", "Max", "Floor", "Ceil", "Round", "Neg", "Abs")
        if op in ("Floor", "Ceil", "Round", "Neg", "Abs"):
            value = g.op(op, value)
        elif g.chance(0.1):
            value = g.op("Sqrt", g.op("Mul", value, value))
        elif g.chance(0.2):
            value = g.op(op, value, g.op("Cast", g.op("Max", size(g, 0), [1]), to=FLOAT))
        else:
            value = g.op(op, value, [g.pick(*SCALES, 3.0, 4.0, 7.0)])
    if g.chance(0.3):
        value = g.op("Cast", value, to=g.pick(DOUBLE, INT32))
    return g.op("Cast", value, to=INT64)


def condition(g, depth=1):
    test = g.op(g.pick("Less", "Greater", "Equal", "LessOrEqual"), size(g, depth), operand(g, 0))
    if g.chance(0.2):
        return g.op(g.pick("And", "Or", "Xor"), test, condition(g, 0))
    return g.op("Not", test) if g.chance(0.2) else test


def by_choice(g, left, depth):
    if g.chance(0.3):
        return g.op("Add", left, g.op("Cast", condition(g, depth), to=INT64))
    return g.op("Where", condition(g, depth), left, operand(g, 0))


def by_list(g, left, _):
    items = g.op("Concat", left, g.op("Shape", g.tensor()), [2, 1], axis=0)
    items = g.pick(
        lambda: g.op(
            "Slice", items, [g.between(-3, 2)], [g.pick(-LONGEST, 0, 3, 9)], [0], [g.pick(1, 2, -1)]
        ),
        lambda: g.op("CumSum", items, 0, reverse=g.pick(0, 0, 1)),
        lambda: g.op("Pad", items, [g.between(-1, 2), 1]),
        lambda: g.op("ScatterND", items, [[g.between(-2, 2)]], [3]),
        lambda: g.op("Reshape", g.op("Transpose", g.op("Reshape", g.op("Tile", items, [2]), [2, -1])), [-1]),
        lambda: positions(g, left),
    )()
    if g.chance(0.5):
        return g.op("Gather", items, [g.between(-2, 2)])
    return g.op(g.pick("ReduceMax", "ReduceMin", "ReduceSum"), items)


def scalar(g, value):
    return g.op("Squeeze", value, [0])


def positions(g, limit):
    start = g.pick(0, 0, 1, -2) if g.chance(0.8) else scalar(g, size(g, 1))
    return g.op("Range", start, scalar(g, limit), g.pick(1, 1, 1, 2, 3, -1))


def sizes(g, count, low, high):
    parts = [size(g, 1) if g.chance(0.3) else [g.between(low, high)] for _ in range(count)]
    return g.op("Concat", *parts, axis=0) if parts else []


def ones(g, shape):
    return g.op("ConstantOfShape", shape, value="float[1] {1}")


# Tensors from sizes.


@move
def fill(g, _):
    return ones(g, g.op("Abs", size(g, 3)) if g.chance(0.5) else size(g, 3))


@move
def scale(g, _):
    return ones(g, g.op("Mod", g.pick(by_float, by_float, by_integer)(g, g.op("Shape", "long"), 1), [7]))


@move
def fit(g, _):
    """A scale that brings one size to a target, as detectors compute it, applied to another."""
    length = g.op("Cast", g.op("Max", g.op("Shape", "long"), [1]), to=FLOAT)
    target = [g.pick(16.0, 64.0, 100.0)]
    factor = g.op("Div", target, length) if g.chance(0.5) else g.op("Mul", g.op("Reciprocal", length), target)
    scaled = g.op("Mul", g.pick(length, g.op("Cast", size(g, 0), to=FLOAT)), factor)
    return ones(g, g.op("Cast", g.op("Floor", scaled), to=INT64))


@move
def count(g, _):
    if g.chance(0.5):
        return g.op("Cast", positions(g, size(g)), to=FLOAT)
    return g.op("Range", g.pick(0.0, 0.5), g.op("Cast", scalar(g, size(g)), to=FLOAT), g.pick(*SCALES))


@move
def one_hot(g, x):
    return g.op("OneHot", g.op("Cast", x, to=INT64), size(g, 1), [0.0, 1.0], axis=g.axis(x, 1))


# Elementwise, joining and reshaping.


@move
def combine(g, x):
    if g.chance(0.2):
        return g.op("Where", g.op("Greater", x, 0.0), g.tensor(), g.tensor())
    return g.op(g.pick("Add", "Mul", "Max", "Sum", "PRelu"), x, g.tensor())


@move
def same_shape(g, x):
    return g.pick(
        lambda: g.op(g.pick("Relu", "Trilu", "EyeLike", "Dropout"), x),
        lambda: g.op(g.pick("Softmax", "Hardmax", "LpNormalization"), x, axis=g.axis(x)),
        lambda: g.op("CumSum", x, g.axis(x)),
        lambda: g.op("InstanceNormalization", x, *[ones(g, dim(g, x, 1))] * 2),
        lambda: g.op("LayerNormalization", x, ones(g, dim(g, x, -1))),
    )()


def is_empty(array):
    return array.size == 0


def joins_empty_misfit(a, b, axis):
    differing = {i - a.ndim for i, (m, n) in enumerate(zip(a.shape, b.shape, strict=False)) if m != n}
    return (is_empty(a) or is_empty(b)) and bool(differing - {axis, axis - a.ndim})


@move
def concat(g, x):
    other, axis = g.pick(x, g.tensor(), g.tensor()), g.axis(x)
    g.exclude(lambda a, b: joins_empty_misfit(a, b, axis), x, other)
    if g.chance(0.15):
        g.exclude(is_empty, x)
        start = [0 if i == axis % max(g.rank(x), 1) else g.between(0, 2) for i in range(g.rank(x))]
        return g.op("Concat", ones(g, start), x, axis=axis)
    return g.op("Concat", x, other, axis=axis)


@move
def split(g, x):
    axis, parts = g.axis(x), g.between(2, 3)
    if g.chance(0.4):
        first = operand(g, 1)
        lengths = g.op("Concat", first, g.op("Sub", dim(g, x, axis), first), axis=0)
        return g.pick(*g.op("Split", x, lengths, axis=axis, outputs=2))
    counted = {"num_outputs": parts} if g.opset >= 18 else {}
    return g.pick(*g.op("Split", x, axis=axis, outputs=parts, **counted))


@move
def reshape(g, x):
    entries = [g.pick(dim(g, x, axis), dim(g, x, axis), [0]) for axis in range(g.rank(x))]
    at = g.between(0, max(g.rank(x) - 1, 0))
    factor = [g.pick(2, 3, 4)]
    entries[at : at + g.pick(1, 1, 2)] = g.pick(
        lambda: [[-1]],
        lambda: [[-1], factor],
        lambda: [g.op("Div", dim(g, x, at), factor), factor],
        lambda: [size(g, 1), [-1]],
        lambda: [g.op("Mul", dim(g, x, at), dim(g, x, g.axis(x)))],
        lambda: [[n] for n in g.shape(x)[at : at + 1]] or [[1]],
    )()
    target = g.op("Concat", *entries, axis=0)
    if g.opset >= 14 and g.chance(0.3):
        return g.op("Reshape", x, target, allowzero=1)
    computed = [i for i, entry in enumerate(entries) if isinstance(entry, str)]
    g.assume_not(lambda entries: 0 in entries[computed], target)
    return g.op("Reshape", x, target)


@move
def rearrange(g, x):
    return g.pick(
        lambda: g.op("Flatten", x, axis=g.between(-g.rank(x), g.rank(x))),
        lambda: g.op("Unsqueeze", x, [g.axis(x, 1)]),
        lambda: g.op("Squeeze", x, *g.pick([], [g.axes(x, least=0)])),
        lambda: g.op("Transpose", x, perm=g.random.sample(range(g.rank(x)), g.rank(x)) or [0]),
        lambda: g.op(g.pick("SpaceToDepth", "DepthToSpace"), x, blocksize=2),
    )()


@move
def repeat(g, x):
    if g.chance(0.5):
        return g.op("Tile", x, sizes(g, g.rank(x), 1, 2))
    return g.op("Expand", x, g.op("Shape", g.tensor()) if g.chance(0.3) else sizes(g, g.between(1, 3), 1, 1))


# Slicing and indexing.


@move
def cut(g, x):
    def bound():
        far = g.pick(LONGEST, -LONGEST, 2**31 - 1, -(2**31), 1000)
        return size(g) if g.chance(0.3) else [far if g.chance(0.3) else g.between(-5, 5)]

    step = size(g, 1) if g.chance(0.1) else [g.pick(1, 1, 1, 2, 3, -1, -2)]
    return g.op("Slice", x, bound(), bound(), [g.axis(x)], step)


@move
def pad(g, x):
    mode = g.pick("constant", "constant", "edge", "reflect")
    if g.opset >= 18 and g.chance(0.5):
        return g.op("Pad", x, sizes(g, 2, -2, 3), "", [g.axis(x)], mode=mode)
    return g.op("Pad", x, [g.pick(0, 0, 0, 1, 2, -1) for _ in range(2 * g.rank(x))], mode=mode)


@move
def center(g, x):
    return g.op("CenterCropPad", x, g.op("Abs", operand(g, 1)), axes=[g.axis(x)]) if g.opset >= 18 else None


@move
def gather(g, x):
    indices = positions(g, size(g, 1))
    for _ in range(g.between(0, 2)):
        indices = g.pick(
            lambda i: g.op(g.pick("Add", "Sub", "Mul", "Min", "Max"), i, operand(g, 0)),
            lambda i: g.op(g.pick("Div", "Mod"), i, [g.pick(2, 3)]),
            lambda i: g.op(g.pick("Add", "Sub"), g.op("Unsqueeze", i, [-1]), positions(g, size(g, 0))),
            lambda i: g.op("Sub", i, i),
            lambda i: g.op("Concat", i, i, axis=0),
            lambda i: g.op("Slice", i, [g.between(-2, 2)], operand(g, 0), [0]),
            lambda i: g.op("Slice", list(range(8)), [0], dim(g, i, 0)),
            lambda i: g.op("CumSum", g.op("Expand", 1, g.op("Shape", i)), 0),
        )(indices)
    if g.chance(0.25):
        g.exclude(is_empty, x)
        return g.op("GatherND", x, g.op("Unsqueeze", indices, [-1]))
    return g.op("Gather", x, g.pick(indices, indices, g.between(-3, 3), [[0, 1]]), axis=g.axis(x))


@move
def scatter(g, x):
    other = g.tensor()
    indices = g.op("Expand", g.between(-2, 2), g.op("Shape", other))
    return g.pick(
        lambda: g.op("GatherElements", x, indices, axis=g.axis(x)),
        lambda: g.op("ScatterElements", x, indices, other, axis=g.axis(x)),
        lambda: g.op("ScatterND", x, g.op("Unsqueeze", positions(g, dim(g, other, 0)), [1]), other),
    )()


@move
def select(g, x):
    mask = g.op("Greater", g.op("Reshape", g.tensor(), [-1]), 0.0)
    return g.pick(
        lambda: g.op("Cast", g.op("NonZero", x), to=FLOAT),
        lambda: g.op("Compress", x, mask, **g.pick({}, {"axis": g.axis(x)})),
        lambda: g.op("Unique", x, outputs=4)[0],
        lambda: g.op("TopK", x, operand(g, 1), axis=g.axis(x), outputs=2)[0],
    )()


@move
def select_twice(g, x):
    def selected():
        mask = g.op("Greater", x, g.pick(0.0, 0.0, 1.0))
        mask = g.pick(
            lambda: mask,
            lambda: g.op("Not", mask),
            lambda: g.op("Transpose", mask),
            lambda: g.op("Expand", mask, g.op("Concat", [2], g.op("Shape", x), axis=0)),
        )()
        return g.op("NonZero", g.op("Reshape", mask, [-1]))

    return g.op("Cast", g.op("Concat", selected(), selected(), axis=1), to=FLOAT)


# Reductions and products.


@move
def reduce(g, x):
    op = g.pick("ReduceSum", "ReduceMax", "ReduceMean", "ReduceL2", "ArgMax")
    keep = g.pick(0, 1)
    g.exclude(is_empty, x)
    if op == "ArgMax":
        g.exclude(lambda data: data.ndim == 0, x)
        return g.op("Cast", g.op(op, x, axis=g.axis(x), keepdims=keep), to=FLOAT)
    if op == "ReduceSum" or g.opset >= 18:
        return g.op(op, x, g.axes(x, least=0), keepdims=keep, noop_with_empty_axes=g.pick(0, 1))
    return g.op(op, x, axes=g.axes(x) or [0], keepdims=keep)


@move
def multiply(g, x):
    other = g.pick(g.tensor, lambda: ones(g, g.op("Concat", dim(g, x, -1), sizes(g, 1, 1, 3), axis=0)))()
    return g.pick(
        lambda: g.op("MatMul", x, other),
        lambda: g.op("Gemm", g.op("Flatten", x), other, transA=g.pick(0, 0, 1), transB=g.pick(0, 0, 1)),
        lambda: g.op("Einsum", x, other, equation=g.pick("...i,ij->...j", "...ij,...jk", "...i,...i->...")),
    )()


@move
def recur(g, x):
    op, gates = g.pick(("RNN", 1), ("GRU", 3), ("LSTM", 4))
    if g.rank(x) != 3 or 0 in g.shape(x):
        return None
    weights = ones(g, g.op("Concat", [1, 2 * gates], dim(g, x, 2), axis=0)), ones(g, [1, 2 * gates, 2])
    # ONNX Runtime does not survive an empty batch.
    padded = g.op("Pad", x, [1, 1, 0, 0, 0, 0])
    return g.pick(*g.op(op, padded, *weights, hidden_size=2, outputs=2))


# Windows.


def window(g, x, dilated=True):
    def each(*choices):
        return [g.pick(*choices) for _ in g.shape(x)[2:]]

    found = {"kernel_shape": each(1, 2, 3, 3, 4), "strides": each(1, 1, 2, 2, 3)}
    if dilated and g.chance(0.3):
        found["dilations"] = each(1, 2)
    if g.chance(0.3):
        return found | {"auto_pad": g.pick("SAME_UPPER", "SAME_LOWER", "VALID")}
    return found | {"pads": [g.between(0, kernel - 1) for kernel in found["kernel_shape"] * 2]}


@move
def convolve(g, x):
    if not 3 <= g.rank(x) <= 5:
        return None
    found, filters = window(g, x), [g.between(1, 4)]
    channels = g.pick([g.shape(x)[1]], dim(g, x, 1))
    if g.chance(0.6):
        return g.op(
            "Conv", x, ones(g, g.op("Concat", filters, channels, found["kernel_shape"], axis=0)), **found
        )
    weights = ones(g, g.op("Concat", channels, filters, found["kernel_shape"], axis=0))
    extra = [g.between(0, stride - 1) for stride in found["strides"]]
    return g.op("ConvTranspose", x, weights, output_padding=extra, **found)


@move
def pool(g, x):
    op = g.pick("MaxPool", "MaxPool", "AveragePool", "LpPool", "GlobalAveragePool")
    if not 3 <= g.rank(x) <= 5:
        return None
    if op == "GlobalAveragePool":
        return g.op(op, x)
    rounding = {"ceil_mode": g.pick(0, 1)} if op != "LpPool" or g.opset >= 18 else {}
    return g.op(op, x, **window(g, x, dilated=op == "MaxPool" or g.opset >= 19), **rounding)


@move
def resize(g, x):
    if g.chance(0.6):
        return g.op("Resize", x, "", [g.pick(1.0, g.pick(*SCALES)) for _ in g.shape(x)] or [1.0])
    if g.opset < 18 or g.chance(0.5):
        return g.op("Resize", x, "", "", sizes(g, g.rank(x), 1, 5))
    # ONNX Runtime does not survive negative axes.
    axes = [axis % g.rank(x) for axis in g.axes(x)] or [0]
    policy = g.pick("stretch", "not_larger", "not_smaller")
    return g.op("Resize", x, "", "", sizes(g, len(axes), 1, 7), axes=axes, keep_aspect_ratio_policy=policy)


# Control flow and sequences.


def step(g, x):
    return g.pick(cut, cut, pad, concat, combine, repeat, split, gather, same_shape)(g, x)


@move
def branch(g, x):
    test = condition(g) if g.chance(0.8) else g.op("Greater", g.op("ReduceSum", x), 9.0)
    then, otherwise = (g.subgraph("", lambda: [g.pick(step, step, rearrange)(g, x)]) for _ in range(2))
    return g.op("If", test, then_branch=then, else_branch=otherwise)


@move
def loop(g, x):
    trip, going, state = g.name(), g.name(), g.name()
    g.arrays[state] = g.arrays[x]
    body = g.subgraph(
        f"int64 {trip}, bool {going}, {state}",
        lambda: [going, g.pick(cut, pad, combine, same_shape)(g, state), step(g, x)],
    )
    trips = scalar(g, g.op("Min", size(g, g.pick(0, 1)) if g.pick(0, 1) else [g.pick(1, 2, 3)], [3]))
    g.exclude(lambda count: count <= 0, trips)
    return g.pick(*g.op("Loop", trips, g.op("Cast", 1, to=TensorProto.BOOL), x, body=body, outputs=2))


@move
def counted_loop(g, x):
    """A `while` on a counter of its own, around a tensor that grows."""
    trip, going, counter, state = (g.name() for _ in range(4))
    first, stride = g.between(-1, 2), g.pick(1, 1, 2, 3)
    limit = scalar(g, g.op("Min", size(g, 1), [9]))
    test, axis = g.pick("Less", "LessOrEqual"), g.axis(x)

    def body():
        advanced = g.op("Add", counter, stride)
        again = g.op(test, g.pick(advanced, advanced, counter, trip), limit)
        return [again, advanced, g.op("Concat", state, g.pick(x, x, state), axis=axis), counter]

    starts = g.op(test, first, limit) if g.chance(0.7) else g.op("Cast", 1, to=TensorProto.BOOL)
    inputs = f"int64 {trip}, bool {going}, int64 {counter}, {state}"
    last, grown, counters = g.op(
        "Loop", g.pick("", 4), starts, first, x, body=g.subgraph(inputs, body), outputs=3
    )
    return g.pick(grown, g.op("Cast", counters, to=FLOAT), ones(g, g.op("Unsqueeze", g.op("Abs", last), [0])))


@move
def sequence(g, x):
    axis = g.axis(x)
    other = g.pick(x, g.tensor())
    g.exclude(lambda a, b: is_empty(a) or is_empty(b), x, other)
    items = g.pick(
        lambda: g.op("SplitToSequence", x, axis=axis, keepdims=g.pick(0, 1)),
        lambda: g.op("SplitToSequence", x, g.between(1, 3), axis=axis),
        lambda: g.op("SequenceConstruct", x, other),
    )()
    if g.chance(0.3):
        items = g.op("SequenceInsert", items, other, *g.pick([], [g.between(-2, 2)]))
    if g.chance(0.3):
        items = g.op("SequenceErase", items, *g.pick([], [g.between(-2, 2)]))
    return g.pick(
        lambda: g.op("SequenceAt", items, g.between(-3, 2)),
        lambda: g.op("ConcatFromSequence", items, axis=g.pick(axis, g.axis(x)), new_axis=g.pick(0, 0, 1)),
        lambda: ones(g, g.op("Unsqueeze", g.op("SequenceLength", items), [0])),
    )()


# These have the most parameters, and are refused most often.
MOVES += [convolve, convolve, pool, pool, pool, reshape, cut, rearrange, gather]
