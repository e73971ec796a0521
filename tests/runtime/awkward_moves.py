"""Moves on which a change of rounding shows: steps at exact multiples, offsets that cancel, and masks."""

import numpy as np
from moves import FLOAT, INT32, is_empty
from rewritable_moves import numbers

LOWEST = float(np.finfo(np.float32).min)
MOVES = []


def move(function):
    MOVES.append(function)
    return function


def whole_numbers(g, x):
    return g.op("Round", g.op("Clip", x, -100.0, 100.0))


def maybe_weighted(g, x, shape):
    """A layer whose weights could take in the steps that follow. It keeps whole numbers whole."""
    if len(shape) >= 3 and g.chance(0.3):
        return g.op("Conv", x, numbers(g, [2, shape[1], *[1] * (len(shape) - 2)], (1, 2, -1)))
    return g.op("MatMul", x, numbers(g, [shape[-1], 2], (1, 2, -1))) if shape and g.chance(0.6) else x


@move
def stepped(g, x):
    """Exact multiples of a number whose reciprocal rounds, or ties between them, before a step."""
    if is_empty(g.arrays[x]):
        return None
    cell = g.pick(41.0, 47.0, 55.0)
    multiples = maybe_weighted(g, g.op("Abs", g.op("Mul", whole_numbers(g, x), cell)), g.shape(x))
    divisor = cell * g.pick(1, 1, 2)
    quotient = g.pick(
        lambda: g.op("Div", multiples, divisor),
        lambda: g.op("Mul", g.op("Div", multiples, divisor), g.pick(2.0, 3.0)),
        lambda: g.op("Mul", g.op("Mul", multiples, 0.1), 10 / divisor),
        lambda: g.op("Mul", multiples, g.op("Reciprocal", g.op("Max", multiples, 1.0))),
    )()
    if g.chance(0.3):
        quotient = g.op(g.pick("Neg", "Relu", "Transpose"), quotient)
    if g.chance(0.3):
        return g.op("Cast", g.op("Cast", quotient, to=INT32), to=FLOAT)
    return g.op(g.pick("Floor", "Ceil", "Round"), quotient)


@move
def cancelling(g, x):
    """Adding and subtracting a large number rounds, and a timestamp less its start is exact."""
    if is_empty(g.arrays[x]):
        return None
    if g.chance(0.5):
        large = g.pick(12582912.0, 1048576.0)
        fractions = maybe_weighted(g, g.op("Tanh", x), g.shape(x))
        return g.op("Sub", g.op("Add", fractions, large), large)
    stamps = g.op("Abs", g.op("Add", g.op("Mul", whole_numbers(g, x), 128.0), 1.7e9))
    elapsed = g.op("Div", g.op("Sub", stamps, 1.7e9), 1000.0)
    return g.op("Clip", elapsed, 0.0, 1.0) if g.chance(0.6) else maybe_weighted(g, elapsed, g.shape(x))


@move
def masked_attention(g, x):
    """Some rows are wholly masked."""
    if g.rank(x) not in (3, 4):
        return None
    heads = g.op("Clip", x if g.rank(x) == 4 else g.op("Unsqueeze", x, [1]), -2.0, 2.0)
    swap = {"perm": [0, 1, 3, 2]}
    scores = g.op("Mul", g.op("MatMul", heads, g.op("Transpose", heads, **swap)), 0.25)
    rows = g.op("Greater", g.op("Slice", heads, [0], [1], [3]), 0.0)
    keep, fill = g.op("And", rows, g.op("Transpose", rows, **swap)), g.pick(LOWEST, LOWEST, -1e30)
    masked = g.pick(
        lambda: g.op("Add", scores, g.op("Where", keep, 0.0, fill)),
        lambda: g.op("Add", scores, g.op("Mul", g.op("Sub", 1.0, g.op("Cast", keep, to=FLOAT)), fill)),
        lambda: g.op("Where", keep, scores, fill),
    )()
    return g.op("MatMul", g.op("Softmax", masked, axis=-1), heads)
