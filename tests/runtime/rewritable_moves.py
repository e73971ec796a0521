"""Moves that grow what `simplify` looks for, and as often what only looks like it.

Constants are small multiples of powers of two, so that most rewrites change no rounding.
"""

import math

import moves
import numpy as np
from moves import FLOAT, INT32, INT64, dim, is_empty
from onnx import TensorProto
from random_graphs import LONGEST

MOVES = []


def move(function):
    MOVES.append(function)
    return function


def numbers(g, shape, choices=(-2, -1, -0.5, 0.5, 1, 2)):
    return np.reshape([float(g.pick(*choices)) for _ in range(math.prod(shape))], shape)


def operand(g, shape, choices=(-2, -1, -0.5, 0.5, 1, 2)):
    """A constant for a tensor of this shape: one number, or one along any axis, perhaps with more axes."""
    dims = [1] * g.between(0, len(shape) + 1)
    if dims and shape and g.chance(0.7):
        back = g.between(1, min(len(dims), len(shape)))
        dims[-back] = shape[-back] if shape[-back] > 1 or g.chance(0.7) else 2
    return numbers(g, dims, choices)


def affine(g, x, shape):
    """Steps that could go into the weights of the layer that makes x."""
    for _ in range(g.between(1, 3)):
        if g.chance(0.25) and len(shape) > 1:
            statistics = [numbers(g, shape[1:2]) for _ in range(3)]
            x = g.op("BatchNormalization", x, *statistics, numbers(g, shape[1:2], (0.25, 1, 4)), epsilon=0.0)
        else:
            x = g.op(g.pick("Add", "Sub", "Mul", "Div"), *g.random.sample([x, operand(g, shape)], 2))
    return x


def maybe_shared(g, inner, outer):
    """Sometimes reads the inner value a second time."""
    return g.op("Add", outer, g.op("ReduceSum", inner, keepdims=0)) if g.chance(0.15) else outer


@move
def neutral(g, x):
    op = g.pick("Add", "Sub", "Mul", "Div", "Pow")
    constant = operand(g, g.shape(x), g.pick([0], [1], [1], [0, 1]))
    if g.chance(0.2):
        constant = g.op("ConstantOfShape", g.op("Shape", g.tensor()), value=f"float[1] {{{g.pick(0, 1)}}}")
    return g.op(op, *g.pick([x, constant], [x, constant], [constant, x]))


@move
def choose(g, x):
    condition = g.pick(
        lambda: g.op("Greater", x, 0.0), lambda: g.op("Greater", operand(g, g.shape(x)), 0.0)
    )()
    return g.op(
        "Where", g.op("Not", condition) if g.chance(0.5) else condition, x, g.pick(x, 0.5, g.tensor())
    )


@move
def casts(g, x):
    x = g.op("Mul", x, g.pick(1.0, 0.5, 1.001, 300.0))
    dtypes = (FLOAT, TensorProto.DOUBLE, TensorProto.FLOAT16, TensorProto.BOOL, INT32, INT64)
    x = g.op("Clip", x, -3000.0, 3000.0)
    for _ in range(g.between(1, 3)):
        x = g.op("Cast", x, to=g.pick(*dtypes))
    if g.chance(0.3):
        x = g.op("Cast", g.op("Cast", x, to=INT32), to=g.pick(TensorProto.INT8, TensorProto.UINT8))
    return g.op("Cast", x, to=FLOAT)


@move
def twice(g, x):
    ops = ("Neg", "Abs", "Relu", "Floor", "Sign", "Tanh", "Identity", "Dropout")
    first = g.pick(*ops)
    return g.op(g.pick(first, first, g.pick(*ops)), g.op(first, x))


@move
def common_subexpressions(g, x):
    op = g.pick("LeakyRelu", "Elu")
    return g.op("Sub", *(g.op(op, x, alpha=g.pick(0.5, 0.25)) for _ in range(2)))


def permutation(g, rank):
    return g.random.sample(range(rank), rank) or [0]


@move
def transposes(g, x):
    first = permutation(g, g.rank(x))
    between = g.op("Transpose", x, perm=first)
    shape = [g.shape(x)[axis] for axis in first] if g.rank(x) else []
    if g.chance(0.5):
        other = g.pick(lambda: operand(g, shape), lambda: g.op("Transpose", g.tensor(), perm=first))()
        between = g.op("Relu", g.op(g.pick("Add", "Mul"), between, other))
    second = np.argsort(first).tolist() if g.chance(0.6) else permutation(g, g.rank(x))
    return maybe_shared(g, between, g.op("Transpose", between, perm=second))


@move
def views(g, x):
    """An axis is split and moved, and the parts are joined again, or not quite."""
    if g.rank(x) == 0:
        return None
    axis = g.between(0, g.rank(x) - 1)
    kept = [dim(g, x, i) for i in range(g.rank(x))]
    parts = g.pick([[2], [-1]], [[-1], [2]], [[1], [-1]])
    y = g.op("Reshape", x, g.op("Concat", *kept[:axis], *parts, *kept[axis + 1 :], axis=0))
    for _ in range(g.between(0, 2)):
        y = g.pick(
            lambda y: g.op("Transpose", y, perm=permutation(g, g.rank(x) + 1)),
            lambda y: g.op("Add", y, g.pick(0.5, [1.0, 2.0])),
            lambda y: g.op("Squeeze", g.op("Unsqueeze", y, [1]), [1]),
        )(y)
    return g.op("Reshape", y, g.pick(g.op("Shape", x), g.op("Concat", kept[0], [-1], axis=0)))


@move
def kept_axes(g, x):
    g.exclude(is_empty, x)
    axis, keeps = g.axis(x), g.pick(0, 1)
    reduced = g.op("ReduceSum", x, [axis], keepdims=keeps)
    return g.op("Squeeze" if keeps else "Unsqueeze", reduced, [g.pick(axis, g.axis(x))])


@move
def expanded(g, x):
    source = g.pick(lambda: operand(g, g.shape(x)), lambda: g.op("ReduceSum", x, g.axes(x)), g.tensor)()
    shape = g.pick(g.op("Shape", x), g.op("Concat", [g.pick(1, 2)], g.op("Shape", x), axis=0))
    wide = g.op("Expand", source, shape)
    if g.chance(0.4):
        wide = g.op("Mul", wide, g.pick(2.0, [[[2.0]]]))
    return g.op(
        g.pick("Add", "Mul", "Max", "MatMul"), *g.random.sample([wide, g.pick(x, g.tensor(), 1.0)], 2)
    )


def piece(g, x, axis, start, end):
    return g.op("Slice", x, [start], [end], [axis], [g.pick(1, 1, 1, 1, 2, -1)])


@move
def slices(g, x):
    for _ in range(g.between(2, 3)):
        x_axis = g.between(-1, 1)
        x = piece(g, x, x_axis, g.pick(0, 0, 1, -2), g.pick(LONGEST, LONGEST, -1, 3, 8))
    return x


@move
def tiles(g, x):
    """Slices that tile an axis, or leave a gap, or overlap."""
    if g.rank(x) == 0:
        return None
    axis = g.axis(x)
    size = g.shape(x)[axis]
    edge = g.between(1, max(size - 1, 1))
    parts = [
        piece(g, x, axis, 0, edge),
        piece(g, x, axis, edge + g.pick(0, 0, 0, 1, -1), g.pick(size, LONGEST)),
    ]
    parts = [g.op("Neg", part) if g.chance(0.3) else part for part in g.random.sample(parts, 2)]
    return g.op("Concat", *parts, axis=axis)


@move
def one_place(g, x):
    axis, start = g.axis(x), g.between(-2, 1)
    return g.op("Squeeze", piece(g, x, axis, start, g.pick(start + 1, LONGEST)), [axis])


@move
def joins(g, x):
    g.exclude(is_empty, x)
    axis = g.axis(x)
    inner = g.op("Concat", x, g.op("Neg", x), axis=axis)
    return g.pick(
        lambda: g.op("Concat", *[inner] * g.between(1, 2), axis=g.pick(axis, g.axis(x))),
        lambda: g.op("Concat", x, inner, axis=axis),
        lambda: g.op(
            "Slice", inner, g.pick(dim(g, x, axis), [0], [1]), g.pick([LONGEST], dim(g, x, axis)), [axis]
        ),
        lambda: g.op("Gather", inner, g.between(-2, 1), axis=axis),
    )()


@move
def linear(g, x):
    if g.rank(x) < 2 or is_empty(g.arrays[x]):
        return None
    depth, columns = g.shape(x)[-1], g.between(1, 3)
    weights = numbers(g, [depth, columns])
    if g.chance(0.3):
        weights = g.op("Transpose", weights.T)
    shape = [*g.shape(x)[:-1], columns]
    if g.chance(0.6):
        product = g.op("MatMul", g.op("Mul", x, 0.5) if g.chance(0.2) else x, weights)
    else:
        rows = g.op("Reshape", x, [-1, depth])
        factors = {"alpha": g.pick(1.0, 1.0, 2.0), "beta": g.pick(1.0, 1.0, 0.5)}
        product = g.op("Gemm", rows, weights, *g.pick([], [operand(g, [1, columns])]), **factors)
        front = g.op("Slice", g.op("Shape", x), [0], [-1])
        product = g.op("Reshape", product, g.op("Concat", front, [columns], axis=0))
    if g.chance(0.3):
        order = permutation(g, len(shape))
        product, shape = g.op("Transpose", product, perm=order), [shape[axis] for axis in order]
    return maybe_shared(g, product, affine(g, product, shape))


def padded(g, x):
    batch = [g.pick(0, 0, 0, 0, 0, 1), 0]
    starts, ends = ([g.pick(0, 1, 1, 2, -1) for _ in g.shape(x)[2:]] for _ in range(2))
    mode = g.pick("constant", "constant", "constant", "edge")
    return g.op("Pad", x, [*batch, *starts, 0, 0, *ends], g.pick("", 0.0, 1.0), mode=mode)


@move
def convolution(g, x):
    if not 3 <= g.rank(x) <= 4 or is_empty(g.arrays[x]):
        return None
    g.exclude(is_empty, x)
    channels, window = g.shape(x)[1], moves.window(g, x)
    groups = g.pick(1, 1, 2) if channels % 2 == 0 else 1
    filters = groups * g.between(1, 2)
    op = g.pick("Conv", "Conv", "ConvTranspose")
    front = [filters, channels // groups] if op == "Conv" else [channels, filters // groups]
    inputs = [padded(g, x) if g.chance(0.5) else x, numbers(g, [*front, *window["kernel_shape"]])]
    result = g.op(op, *inputs, *g.pick([], [numbers(g, [filters])]), group=groups, **window)
    return maybe_shared(g, result, affine(g, result, [1, filters, *[1] * (g.rank(x) - 2)]))


@move
def padded_pool(g, x):
    if not 3 <= g.rank(x) <= 4:
        return None
    op = g.pick("AveragePool", "AveragePool", "MaxPool")
    counting = {"count_include_pad": g.pick(0, 1)} if op == "AveragePool" else {}
    return g.op(op, padded(g, x), **moves.window(g, x, dilated=False), ceil_mode=g.pick(0, 0, 1), **counting)


@move
def normalized(g, x):
    if g.rank(x) == 0 or is_empty(g.arrays[x]) or g.opset < 17:
        return None
    return affine(g, g.op("LayerNormalization", x, numbers(g, g.shape(x)[-1:])), g.shape(x))


@move
def reciprocal(g, x):
    divisor = g.op("Add", g.op("Abs", g.pick(x, g.tensor())), 1.0)
    return g.op(
        "Mul", x, g.pick(g.op("Reciprocal", divisor), g.op("Div", operand(g, [], (1, 1, 2)), divisor))
    )


@move
def doubled(g, x):
    factors = [g.pick(1, 1, 2, 3) for _ in g.shape(x)] or [1]
    sizes = g.op("Add", g.op("Mul", g.op("Shape", x), factors), g.pick(0, 0, 0, 1))
    g.exclude(is_empty, x)
    return g.op("Resize", x, "", "", sizes, mode=g.pick("nearest", "linear"))


@move
def log_of_softmax(g, x):
    """Its input is bounded, or else may make the probabilities vanish."""
    logits = g.op("Tanh", x) if g.chance(0.5) else x
    probabilities = g.op(g.pick("Softmax", "Softmax", "Softmax", "Sigmoid"), logits)
    if g.chance(0.2):
        probabilities = g.op("Add", probabilities, g.pick(0.0, 0.125))
    return maybe_shared(g, probabilities, g.op("Log", probabilities))


@move
def two_scales(g, x):
    """The product of the factors may overflow or vanish where the steps do not."""
    first, second = g.pick((3, 0.1), (2, -0.5), (0.25, 7), (2.0**70, 2.0**70), (2.0**-80, 2.0**-80))
    inner = g.op("Mul", *g.random.sample([x, operand(g, g.shape(x), [first])], 2))
    outer = g.op(g.pick("Mul", "Mul", "Div"), inner, operand(g, g.shape(x), [second]))
    return maybe_shared(g, inner, outer)


@move
def shared_join(g, x):
    g.exclude(is_empty, x)
    axis = g.axis(x)
    inner = g.op("Concat", x, g.op("Abs", x), axis=axis)
    parts = [inner, *(g.pick(inner, inner, x) for _ in range(g.between(1, 3)))]
    return maybe_shared(g, inner, g.op("Concat", *parts, axis=g.pick(axis, axis, g.axis(x))))


@move
def single_trip(g, x):
    """A Loop that runs once, by its count or by its condition; or not at all, or twice."""
    trip, going, state = g.name(), g.name(), g.name()

    def body():
        advanced = g.op("Add", g.op("Mul", state, x), g.op("Cast", trip, to=FLOAT))
        return [g.pick(going, going, g.op("Less", trip, 0)), advanced, g.op("Neg", state)]

    starts = g.pick(
        lambda: g.op("Cast", 1, to=TensorProto.BOOL),
        lambda: g.op("Greater", g.op("ReduceSum", x, keepdims=0), 0.0),
    )()
    carried, stacked = g.op(
        "Loop",
        g.pick(1, 1, 1, 2),
        starts,
        x,
        body=g.subgraph(f"int64 {trip}, bool {going}, {state}", body),
        outputs=2,
    )
    if g.chance(0.5):
        return carried
    # Without a trip, runtimes disagree on the shape of what is stacked.
    g.exclude(lambda condition: not condition, starts)
    return g.pick(stacked, g.op("Add", carried, stacked))


@move
def sibling_products(g, x):
    if g.rank(x) == 0 or is_empty(g.arrays[x]):
        return None
    columns, has_bias = g.between(1, 3), g.chance(0.5)

    def product():
        width = g.pick(columns, columns, 1)
        batch = [1] if g.chance(0.1) else []
        made = g.op("MatMul", x, numbers(g, [*batch, g.shape(x)[-1], width]))
        return g.op("Tanh", g.op("Add", made, numbers(g, [width])) if has_bias and g.chance(0.9) else made)

    return g.op("Sum", *(product() for _ in range(g.between(2, 3))))


MOVES += [linear, linear, convolution, convolution, transposes, views]
