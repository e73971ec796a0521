"""Random nodes that compute."""

from typing import Any

import numpy as np
from drawing import ANY, FLOATS, NUMBERS, Draw, Node, Operand, forms
from onnx.helper import np_dtype_to_tensor_dtype

# The two forms of Gelu differ most where it is small.
DOMAINS = {
    "Gelu": (-3, -1.5),
    "Log": (0.2, 3),
    "Sqrt": (0.2, 3),
    "Reciprocal": (0.2, 3),
    "Acosh": (1.2, 3),
} | dict.fromkeys(("Acos", "Asin", "Atanh", "Tan"), (-0.9, 0.9))
PARAMETERS: dict[str, dict[str, list[Any]]] = {
    "Celu": {"alpha": [1.0, 2.0]},
    "Elu": {"alpha": [1.0, 0.5]},
    "Gelu": {"approximate": ["none", "tanh"]},
    "HardSigmoid": {"alpha": [0.2, 1 / 6, 0.3], "beta": [0.5, 0.5, 0.25]},
    "LeakyRelu": {"alpha": [0.01, 0.2]},
    "Selu": {"alpha": [2.0], "gamma": [1.5]},
    "Shrink": {"bias": [0.0, 0.5], "lambd": [0.5, 1.0]},
    "ThresholdedRelu": {"alpha": [1.0, 0.5]},
}


def function(draw: Draw) -> Node:
    x = draw.data(draw.shape(), None, *DOMAINS.get(draw.operator, (-3, 3)))
    if draw.operator in ("IsNaN", "IsInf"):
        x.array.flat[0] = np.nan if draw.operator == "IsNaN" else np.inf
    node = Node([x], draw.some(**PARAMETERS.get(draw.operator, {})))
    if draw.operator in ("HardSigmoid", "Sigmoid", "Tanh") and x.array.ndim > 1:
        node.gated = draw.data(x.array.shape)
    return node


forms("""Acos Acosh Asin Asinh Atan Atanh Ceil Celu Cos Cosh Elu Erf Exp Floor Gelu HardSwish IsInf
    IsNaN LeakyRelu Log Mish Reciprocal Round Selu Shrink Sigmoid Sin Sinh Softplus Softsign Sqrt Tan Tanh
    ThresholdedRelu""")(function)
forms("HardSigmoid", variety=4)(function)
forms("Abs Neg Relu Sign", NUMBERS)(function)
forms("Not", "bool")(function)
forms("Identity Shape Size", ANY)(function)
forms("NonZero", f"bool {NUMBERS}")(function)
forms("Dropout")(function)


def broadcasting(draw: Draw, count: int) -> list[list[int]]:
    shape = draw.shape()
    shapes = [shape if draw.chance(0.8) else draw.narrower(shape)]
    shapes += [draw.narrower(shape) for _ in range(count - 1)]
    return shapes[::-1] if draw.chance(0.25) else shapes


def arithmetic(draw: Draw) -> Node:
    first, second = broadcasting(draw, 2)
    a = draw.data(first, None, 0.2 if draw.operator == "Pow" else -7, 7)
    b = draw.data(second, None, *((0.5, 3) if draw.operator in ("Div", "Mod", "Pow") else (-3, 3)))
    if draw.operator == "Equal":
        a.array, b.array = (np.array(each.array > 0, each.array.dtype) for each in (a, b))
    if draw.operator == "Pow" and draw.chance(0.3):
        a, b.array = draw.data(first), np.full_like(b.array, draw.pick([2, 3]))
    attributes = (
        {"fmod": 1} if draw.operator == "Mod" and (a.array.dtype.kind == "f" or draw.chance(0.2)) else {}
    )
    node = Node(draw.not_all_constant([a, b]), attributes)
    if draw.operator == "Add" and a.array.dtype.kind == "f" and draw.chance(0.3):
        rows = draw.shape(1, 3)
        bias = draw.weights([*[1] * draw.pick([0, len(rows)]), 4], constant=0.6)
        product = Node([draw.data([*rows, 3]), draw.weights([3, 4])])
        return Node([a, bias], neighbour=("MatMul", product), is_swapped=draw.chance(0.5))
    return node


forms("Add Sub Mul Div", f"{NUMBERS} uint8", 6)(arithmetic)
forms("Pow Mod Less LessOrEqual Greater GreaterOrEqual", NUMBERS, 3)(arithmetic)
forms("Equal", f"{NUMBERS} bool", 3)(arithmetic)
forms("And Or Xor", "bool", 2)(arithmetic)
forms("BitwiseAnd BitwiseOr BitwiseXor", "int32 int64 uint8")(arithmetic)


@forms("Min Max Sum Mean", NUMBERS, 3)
def variadic(draw: Draw) -> Node:
    return Node(
        draw.not_all_constant([draw.data(shape) for shape in broadcasting(draw, draw.pick([2, 2, 2, 3, 1]))])
    )


@forms("PRelu", variety=2)
def parametric_relu(draw: Draw) -> Node:
    shape = draw.shape(1)
    return Node([draw.data(shape), draw.weights(draw.narrower(shape))])


@forms("Where", ANY, 5)
def choice(draw: Draw) -> Node:
    first, second, third = broadcasting(draw, 3)
    return Node(draw.not_all_constant([draw.data(second, "bool"), draw.data(first), draw.data(third)]))


@forms("Clip", NUMBERS, 2)
def clip(draw: Draw) -> Node:
    bounds = [draw.weights([], low, low + 1) if draw.chance(0.8) else None for low in (-2, 1)]
    return Node([draw.data(draw.shape()), *bounds])


@forms("Cast", ANY, 16)
def cast(draw: Draw) -> Node:
    to = np.dtype(draw.word(f"float32 float32 int64 int32 bool {ANY}"))
    x = draw.data(draw.shape(), None, 0 if to.kind == "u" else -3)
    x.array.flat[1::3] = 0
    return Node([x], {"to": np_dtype_to_tensor_dtype(to)})


@forms("CastLike", NUMBERS)
def cast_like(draw: Draw) -> Node:
    return Node([draw.data(draw.shape()), draw.data(draw.shape(), draw.word(NUMBERS))])


def reduction(draw: Draw) -> Node:
    shape = draw.shape(1)
    limits = {"ReduceLogSum": (0.2, 3), "ReduceProd": (0.9, 1.1)}.get(draw.operator, (-3, 3))
    axes = draw.indices(draw.axes(len(shape)), 0.97) if draw.chance(0.9) else None
    return Node([draw.data(shape, None, *limits), axes], draw.some(keepdims=[0, 1]))


forms("ReduceSum ReduceMean ReduceMax ReduceMin", NUMBERS, 4)(reduction)
forms("ReduceProd ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceSumSquare", NUMBERS, 2)(reduction)


@forms("ArgMax ArgMin", NUMBERS, 2)
def position_of_extreme(draw: Draw) -> Node:
    shape = draw.shape(1, 5)
    return Node([draw.distinct(shape)], {"axis": draw.axis(len(shape))} | draw.some(keepdims=[0, 1]))


@forms("TopK", NUMBERS, 2)
def top(draw: Draw) -> Node:
    shape = draw.shape(1, 5)
    axis = draw.axis(len(shape))
    count = draw.indices([draw.between(1, shape[axis])], 0.8)
    return Node([draw.distinct(shape), count], {"axis": axis} | draw.some(largest=[1, 1, 0]), 2)


@forms("CumSum", NUMBERS, 3)
def running_sum(draw: Draw) -> Node:
    shape = draw.shape(1)
    axis = draw.indices(draw.axis(len(shape)), 0.97, 0.4)
    return Node([draw.data(shape), axis], draw.some(exclusive=[0, 0, 1], reverse=[0, 0, 1]))


@forms("Softmax LogSoftmax Hardmax LpNormalization", variety=2)
def along_one_axis(draw: Draw) -> Node:
    shape = draw.shape(1)
    x = draw.distinct(shape) if draw.operator == "Hardmax" else draw.data(shape)
    return Node([x], draw.some(axis=[draw.axis(len(shape)), -1]))


@forms("LayerNormalization RMSNormalization", variety=2)
def layer_norm(draw: Draw) -> Node:
    shape = draw.shape(1)
    shape[-1] += 3
    axis = draw.pick([-1, -1, len(shape) - 1, draw.axis(len(shape))])
    count = 2 if draw.operator == "LayerNormalization" and draw.chance(0.7) else 1
    return Node(
        [draw.data(shape), *(draw.weights(shape[axis:]) for _ in range(count))],
        {"axis": axis},
        is_read_twice=True,
    )


@forms("BatchNormalization InstanceNormalization GroupNormalization LRN", variety=2)
def channel_norm(draw: Draw) -> Node:
    shape = draw.shape(2 if draw.operator == "BatchNormalization" else 3, 5)
    shape[-1] += 3
    shape[1] *= 2
    is_constant = draw.chance(0.85)
    count = {"BatchNormalization": 4, "LRN": 0}.get(draw.operator, 2)
    parameters = [Operand(draw.numbers(shape[1:2], None, 0.5, 2), is_constant) for _ in range(count)]
    if count and draw.chance(0.15):
        draw.pick(parameters).is_constant = False
    attributes = {"GroupNormalization": {"num_groups": 2}, "LRN": {"size": 3}}.get(draw.operator, {})
    return Node([draw.data(shape), *parameters], attributes, is_after_convolution=len(shape) > 2)


@forms("MatMul", NUMBERS, 6)
def product(draw: Draw) -> Node:
    batch = draw.shape(0, 3)[: draw.pick([0, 1, 2, 2, 3])]
    m, k, n = draw.pick([1, 3, 4]), draw.pick([1, 2, 5, 5]), draw.pick([1, 3, 6, 6])
    a = draw.pick([[k], [*draw.narrower(batch), m, k], *[[*batch, m, k]] * 8])
    b = draw.pick([[k], *[[k, n], [*batch, k, n]] * 4, [*draw.narrower(batch), k, n]])
    return Node(draw.not_all_constant([draw.data(a), draw.data(b)]))


@forms("Gemm", variety=3)
def gemm(draw: Draw) -> Node:
    m, k, n = draw.pick([1, 3]), draw.pick([2, 5]), draw.pick([1, 4, 4])
    given = draw.some(transA=[0, 0, 0, 1], transB=[0, 1], alpha=[1.0, 1.0, 0.5], beta=[1.0, 1.0, 2.0])
    a, b = [k, m] if given.get("transA") else [m, k], [n, k] if given.get("transB") else [k, n]
    bias = draw.pick([None, draw.weights([n]), draw.weights([n]), draw.weights(draw.narrower([m, n]))])
    return Node([draw.data(a), draw.weights(b, constant=0.7), bias], given)


@forms("Einsum", variety=2)
def einsum(draw: Draw) -> Node:
    equation = draw.word(
        "ij,jk->ik bij,bjk->bik bhid,bhjd->bhij bihd,bjhd->bhij i,j->ij ij->ji bij->bi bcxd,bcyd->bcxy bcwd,bcdh->bcwh"
        " abc,cde->abde abcd,cde->abe"
    )
    sizes = {letter: draw.between(2, 4) for letter in sorted(set(equation))}
    terms = equation.split("->")[0].split(",")
    return Node(
        draw.not_all_constant([draw.data([sizes[each] for each in term]) for term in terms]),
        {"equation": equation},
    )


@forms("LSTM GRU RNN", "float32 float16", 3)
def recurrent(draw: Draw) -> Node:
    direction = draw.word("forward forward bidirectional bidirectional reverse")
    ways, steps, batch, width, size = 1 + (direction == "bidirectional"), 4, draw.pick([1, 2]), 3, 5
    rows = size * {"LSTM": 4, "GRU": 3, "RNN": 1}[draw.operator]
    states = 1 + (draw.operator == "LSTM")
    has_states, are_constant = draw.chance(0.6), draw.chance(0.5)
    operands = [
        draw.data([steps, batch, width]),
        *(draw.weights(shape, constant=0.97) for shape in ([ways, rows, width], [ways, rows, size])),
        draw.weights([ways, 2 * rows], constant=1) if draw.chance(0.85) else None,
        Operand(np.array([steps, 2][:batch], np.int32), False) if draw.chance(0.15) else None,
        *(
            Operand(draw.numbers([ways, batch, size]), are_constant) if has_states else None
            for _ in range(states)
        ),
    ]
    attributes = {"hidden_size": size} | (
        {} if direction == "forward" and draw.chance(0.5) else {"direction": direction}
    )
    reset = draw.some(linear_before_reset=[0, 1, 1]) if draw.operator == "GRU" else {}
    return Node(operands, attributes | reset, draw.pick([1, 1 + states, 1 + states]))


@forms("Attention", "float32 float16", 3)
def attention(draw: Draw) -> Node:
    batch, heads, shared, length, keys = draw.pick([1, 2]), 4, draw.pick([4, 4, 2]), 3, draw.pick([3, 5])
    is_packed, past = draw.chance(0.5), draw.pick([0, 0, 2])
    shapes = [(heads, length), (shared, keys), (shared, keys)]
    operands: list[Operand | None] = [
        draw.data([batch, n, h * 4] if is_packed else [batch, h, n, 4]) for h, n in shapes
    ]
    mask = [*draw.pick([[], [batch, 1], [1, 1], [batch, heads], [1, heads]]), length, keys + past]
    operands.append(draw.weights(mask, constant=0.3) if draw.chance(0.7) else None)
    operands += [draw.data([batch, shared, past, 4]) for _ in range(2 if past else 0)]
    attributes = {"q_num_heads": heads, "kv_num_heads": shared} if is_packed else {}
    return Node(operands, attributes | draw.some(scale=[0.25], is_causal=[0, 0, 0, 1]), 3 if past else 1)


@forms("RotaryEmbedding", "float32 float16", 2)
def rotary(draw: Draw) -> Node:
    batch, turned = draw.pick([1, 2]), draw.pick([8, 8, 4])
    is_packed, has_positions = draw.chance(0.5), draw.chance(0.4)
    tables = [
        draw.weights([5, turned // 2] if has_positions else [batch, 3, turned // 2], constant=0.5)
        for _ in range(2)
    ]
    positions = draw.indices(draw.numbers([batch, 3], "int64", 0, 4), 0.3) if has_positions else None
    attributes = {"num_heads": 2} if is_packed else {}
    attributes |= draw.some(interleaved=[0, 1]) | ({"rotary_embedding_dim": 4} if turned == 4 else {})
    return Node(
        [draw.data([batch, 3, 16] if is_packed else [batch, 2, 3, 8]), *tables, positions], attributes
    )


def scale_and_zero(draw: Draw, dtype: str, shape: list[int]) -> list[Operand]:
    is_constant = draw.chance(0.85)
    return [
        Operand(np.full(shape, 0.25, np.float32), is_constant),
        Operand(draw.numbers(shape, dtype), is_constant),
    ]


@forms("QuantizeLinear DequantizeLinear", "uint8 int8", 2)
def quantization(draw: Draw) -> Node:
    shape = draw.shape(2, 4)
    codes = draw.data(shape)
    x = Operand(codes.array.astype(np.float32), False) if draw.operator == "QuantizeLinear" else codes
    x.is_constant = x is codes and draw.chance(0.4)
    return Node([x, *scale_and_zero(draw, draw.dtype, draw.pick([[], [], shape[1:2]]))])


@forms("DynamicQuantizeLinear", "float32")
def dynamic_quantization(draw: Draw) -> Node:
    return Node([draw.data(draw.shape(1, 4))], results=3)


@forms("MatMulInteger ConvInteger", "uint8 int8")
def integer_product(draw: Draw) -> Node:
    a, b = (
        ([1, 2, 5, 5], [3, 2, 3, 3]) if draw.operator == "ConvInteger" else ([*draw.shape(1, 2), 4], [4, 3])
    )
    other = draw.word("uint8 int8")
    return Node(
        [
            draw.data(a),
            Operand(draw.numbers(b, other), True),
            draw.data([]),
            Operand(draw.numbers([], other), True),
        ]
    )


@forms("DFT STFT", FLOATS, 3)
def fourier(draw: Draw) -> Node:
    signal = draw.data([draw.pick([1, 2]), 16, 1])
    attributes = {"onesided": draw.pick([0, 1])}
    if draw.operator == "DFT":
        signal = draw.data([*draw.shape(1, 2), 16, 1])
        length = draw.indices(draw.pick([16, 32]), 1) if draw.chance(0.7) else None
        return Node([signal, length, draw.indices(draw.pick([-2, signal.array.ndim - 2]), 1)], attributes)
    return Node([signal, draw.indices(4, 1), draw.weights([8]), draw.indices(8, 1)], attributes)
