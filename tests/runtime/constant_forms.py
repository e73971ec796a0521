"""Random layers on constants. Each function here draws an operator, its operands and its attributes."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

Array = np.ndarray[Any, Any]
Form = tuple[str, list[Array | None], dict[str, Any]]
FORMS: dict[str, Callable[[Generator], Form]] = {}

FUNCTIONS = """Abs Acos Acosh Asin Asinh Atan Atanh Ceil Cos Cosh Erf Exp Floor Gelu HardSwish IsInf IsNaN Log Mish Neg
    Reciprocal Relu Round Sigmoid Sign Sin Sinh Softplus Softsign Sqrt Tan Tanh"""
PARAMETERS = {
    "Celu": ["alpha"],
    "Elu": ["alpha"],
    "HardSigmoid": ["alpha", "beta"],
    "LeakyRelu": ["alpha"],
    "Selu": ["alpha", "gamma"],
    "Shrink": ["bias", "lambd"],
    "ThresholdedRelu": ["alpha"],
}


def form(draw: Callable[[Generator], Form]) -> Callable[[Generator], Form]:
    FORMS[draw.__name__] = draw
    return draw


def pick(random: Generator, choices: Any) -> Any:
    choices = choices.split() if isinstance(choices, str) else list(choices)
    return choices[random.integers(len(choices))]


def ints(random: Generator, count: int, least: int = 1, most: int = 4) -> list[int]:
    return [int(each) for each in random.integers(least, most + 1, count)]


def flags(random: Generator, names: str) -> dict[str, Any]:
    return {name: pick(random, [0, 1]) for name in names.split()}


def data(random: Generator, shape: list[int], dtype: str = "float32") -> Array:
    """Floats are sometimes halves, which tie."""
    if not dtype.startswith("float"):
        return np.array(random.integers(0 if dtype.startswith("u") else -5, 6, shape), dtype)
    numbers = random.standard_normal(shape) * 2
    return np.array(np.round(numbers * 2) / 2 if random.random() < 0.3 else numbers, dtype)


def any_data(random: Generator, dtypes: str = "float32 float64 int32 int64") -> tuple[Array, int]:
    """With one of its axes."""
    rank = pick(random, [1, 2, 3, 4])
    return data(random, ints(random, rank), pick(random, dtypes)), pick(random, range(-rank, rank))


def broadcasting(random: Generator, shape: Any) -> list[int]:
    return [pick(random, [size, size, 1]) for size in shape[pick(random, range(len(shape) + 1)) :]]


def window(random: Generator, rank: int) -> dict[str, Any]:
    kernel = ints(random, rank, 1, 3)
    pads = [pick(random, range(size)) for size in kernel * 2]
    padding = pick(random, [{"pads": pads}] * 4 + [{"auto_pad": pick(random, "SAME_UPPER SAME_LOWER VALID")}])
    return {"kernel_shape": kernel, "strides": ints(random, rank, 1, 3), **padding} | pick(
        random, [{}, {"dilations": ints(random, rank, 1, 2)}]
    )


@form
def function(random: Generator) -> Form:
    op = pick(random, FUNCTIONS.split() + list(PARAMETERS))
    given = {name: float(random.uniform(0.1, 2)) for name in PARAMETERS.get(op, []) if random.random() < 0.7}
    if op == "Gelu":
        given = {"approximate": pick(random, "none tanh")}
    x = data(random, [40])
    if random.random() < 0.2:
        x[:3] = np.inf, -np.inf, np.nan
    return op, [x], flags(random, "detect_negative detect_positive") if op == "IsInf" else given


@form
def arithmetic(random: Generator) -> Form:
    op = pick(random, "Add Sub Mul Div Pow Mod Min Max Mean Sum PRelu Less Equal GreaterOrEqual BitShift")
    dtypes = {"BitShift": "uint8 uint32 uint64", "Mean": "float32", "PRelu": "float32", "Sum": "float64"}
    a, _ = any_data(random, dtypes.get(op, "float32 int32 int64"))
    b = data(random, broadcasting(random, a.shape), a.dtype.name)
    b = np.where(b == 0, np.ones_like(b), abs(b) if op == "Pow" else b)
    given = {
        "BitShift": {"direction": pick(random, "LEFT RIGHT")},
        "Mod": {"fmod": 1 if a.dtype.kind == "f" else pick(random, [0, 1])},
    }
    return op, [a, b, a] if op in ("Mean", "Sum", "Min") else [a, b], given.get(op, {})


@form
def clip(random: Generator) -> Form:
    x = data(random, [6], pick(random, "float32 float64"))
    x[:2] = np.inf, -np.inf
    return "Clip", [x, *(pick(random, [None, data(random, [], x.dtype.name)]) for _ in range(2))], {}


@form
def reduction(random: Generator) -> Form:
    op = pick(random, "Sum Mean Min Max Prod L1 L2 LogSum LogSumExp SumSquare")
    x, _ = any_data(random)
    axes = np.array(ints(random, pick(random, [0, 1, 2, 3]), -x.ndim, x.ndim - 1), np.int64)
    x = abs(x) + 1 if op == "LogSum" else x
    return f"Reduce{op}", [x, axes], flags(random, "keepdims noop_with_empty_axes")


@form
def ranking(random: Generator) -> Form:
    x, axis = any_data(random, "float32 int32")
    if random.random() < 0.5:
        return (
            pick(random, "ArgMax ArgMin"),
            [x],
            {"axis": axis} | flags(random, "keepdims select_last_index"),
        )
    return "TopK", [x, np.array(ints(random, 1, 1, x.shape[axis]))], {"axis": axis} | flags(random, "largest")


@form
def running_sum(random: Generator) -> Form:
    x, axis = any_data(random)
    return "CumSum", [x, np.array(axis)], flags(random, "exclusive reverse")


@form
def softmax(random: Generator) -> Form:
    x, axis = any_data(random, "float32")
    x.flat[0] = pick(random, [1, 1, 80, -np.inf])
    return pick(random, "Softmax LogSoftmax Hardmax"), [x], {"axis": axis}


@form
def norm(random: Generator) -> Form:
    groups = pick(random, [1, 2, 3])
    x = data(random, [2, groups * 2, *ints(random, pick(random, [1, 2]), 3, 5)])
    scale, bias, mean, variance = (data(random, [groups * 2]) for _ in range(4))
    axis = pick(random, range(-x.ndim, x.ndim))
    wide = data(random, list(x.shape[axis:]))
    forms: list[Form] = [
        ("BatchNormalization", [x, scale, bias, mean, abs(variance)], {"epsilon": 0.1}),
        ("InstanceNormalization", [x, scale, bias], {"epsilon": 0.1}),
        ("GroupNormalization", [x, scale, bias], {"epsilon": 0.1, "num_groups": groups}),
        ("LayerNormalization", [x, wide, pick(random, [None, wide])], {"epsilon": 0.1, "axis": axis}),
        ("RMSNormalization", [x, wide], {"epsilon": 0.1, "axis": axis}),
        ("LpNormalization", [x], {"axis": axis, "p": pick(random, [1, 2])}),
    ]
    return forms[random.integers(len(forms))]


@form
def product(random: Generator) -> Form:
    m, k, n = ints(random, 3)
    if random.random() < 0.5:
        batch, dtype = ints(random, 2), pick(random, "float32 int64")
        shapes = [pick(random, [[k]] + [broadcasting(random, batch) + own] * 3) for own in ([m, k], [k, n])]
        return "MatMul", [data(random, shape, dtype) for shape in shapes], {}
    given = flags(random, "transA transB") | {
        "alpha": pick(random, [1.0, 0.3]),
        "beta": pick(random, [1.0, 2.0]),
    }
    a, b = (
        data(random, [k, m] if given["transA"] else [m, k]),
        data(random, [n, k] if given["transB"] else [k, n]),
    )
    return "Gemm", [a, b, pick(random, [None, data(random, broadcasting(random, [m, n]))])], given


@form
def einsum(random: Generator) -> Form:
    equation = pick(
        random, "i,j->ij ij,jk ii->i ii ...ij,...jk->...ik ij->ji i...j,j->...i ij,jk,kl->li bij,bj->b"
    )
    sizes = dict(zip("bijkl", ints(random, 5), strict=True)) | {".": 2}
    terms = equation.split("->")[0].replace("...", "..").split(",")
    return "Einsum", [data(random, [sizes[each] for each in term]) for term in terms], {"equation": equation}


@form
def convolution(random: Generator) -> Form:
    rank, groups, channels, filters = ints(random, 4, 1, 3)
    given = window(random, rank) | {"group": groups}
    x = data(random, [pick(random, [1, 2]), groups * channels, *ints(random, rank, 5, 6)])
    bias = pick(random, [None, data(random, [groups * filters])])
    if random.random() < 0.5:
        return "Conv", [x, data(random, [groups * filters, channels, *given["kernel_shape"]]), bias], given
    given["output_padding"] = [pick(random, range(stride)) for stride in given["strides"]]
    return (
        "ConvTranspose",
        [x, data(random, [groups * channels, filters, *given["kernel_shape"]]), bias],
        given,
    )


@form
def pooling(random: Generator) -> Form:
    rank = pick(random, [1, 2, 3])
    x = data(random, [*ints(random, 2, 1, 2), *ints(random, rank, 5, 7)])
    op = pick(random, "MaxPool MaxPool AveragePool AveragePool LpPool GlobalMaxPool GlobalAveragePool")
    own = {"AveragePool": flags(random, "count_include_pad"), "LpPool": {"p": pick(random, [1, 2, 3])}}
    given = window(random, rank) | flags(random, "ceil_mode") | own.get(op, {})
    return op, [x], {} if op.startswith("Global") else given


@form
def resize(random: Generator) -> Form:
    x = data(random, [1, 2, *ints(random, 2, 1, 9)])
    mode = pick(random, "nearest linear cubic")
    coordinates = "half_pixel half_pixel_symmetric pytorch_half_pixel align_corners asymmetric"
    given = {"mode": mode, "coordinate_transformation_mode": pick(random, coordinates)} | {
        "nearest": {"nearest_mode": pick(random, "round_prefer_floor round_prefer_ceil floor ceil")},
        "linear": flags(random, "antialias"),
        "cubic": flags(random, "antialias exclude_outside") | {"cubic_coeff_a": pick(random, [-0.75, -0.5])},
    }[mode]
    kept = pick(random, [2, 0])
    given |= {} if kept else {"axes": [3, 2]}
    if random.random() < 0.5:
        return "Resize", [x, None, None, np.array([1, 2][:kept] + ints(random, 2, 1, 14))], given
    scales = [pick(random, [0.5, 0.6, 1, 1.3, 1.5, 2, 3]) for _ in range(2)]
    return "Resize", [x, None, np.array([1, 1][:kept] + scales, np.float32)], given


@form
def scatter(random: Generator) -> Form:
    x, axis = any_data(random, "float32 int64")
    given = {"reduction": pick(random, "none add mul min max")}
    if random.random() < 0.5:
        indices = random.integers(
            -x.shape[axis], x.shape[axis], [pick(random, [1, size]) for size in x.shape]
        )
        updates = data(random, list(indices.shape), x.dtype.name)
        return "ScatterElements", [x, indices, updates], given | {"axis": axis}
    sizes = np.array(x.shape[: axis % x.ndim + 1])
    updates = data(random, [3, *x.shape[len(sizes) :]], x.dtype.name)
    return "ScatterND", [x, random.integers(-sizes, sizes, [3, len(sizes)]), updates], given


@form
def move(random: Generator) -> Form:
    x, block = data(random, [2, 36, 6, 6]), pick(random, [1, 2, 3])
    axis, time = pick(random, range(-4, 4)), pick(random, [0, 1])
    lengths = np.array(ints(random, x.shape[1 - time], pick(random, [0, 1, 1]), x.shape[time]))
    forms: list[Form] = [
        ("DepthToSpace", [x], {"blocksize": block, "mode": pick(random, "DCR CRD")}),
        ("SpaceToDepth", [x], {"blocksize": block}),
        ("ReverseSequence", [x, lengths], {"time_axis": time, "batch_axis": 1 - time}),
        ("Compress", [x, random.random(2) < 0.7], pick(random, [{}, {"axis": axis}])),
        ("GatherND", [x, random.integers(-6, 6, [2, 36, 3, 1])], {"batch_dims": pick(random, [1, 2])}),
        ("Gather", [x, random.integers(-2, 2, ints(random, block - 1))], {"axis": axis}),
        ("Slice", [x, *(np.array([each]) for each in (-1, -9, axis, -block))], {}),
        ("Pad", [x, np.array(ints(random, 8, 0, 1))], {"mode": pick(random, "constant edge reflect wrap")}),
    ]
    return forms[random.integers(len(forms))]


@form
def generator(random: Generator) -> Form:
    indices, axis = any_data(random, "int64")
    size, rank = np.array(pick(random, range(2, 20))), pick(random, [2, 3])
    ends = [
        np.array(each, np.float32) for each in (-1, random.uniform(0, 9), pick(random, [0.1, 0.25, 1 / 3]))
    ]
    grid = [data(random, [2, rank, rank + 1]), np.array([2, 1, *ints(random, rank, 2, 4)])]
    forms: list[Form] = [
        ("OneHot", [indices, np.array(4), data(random, [2])], {"axis": axis}),
        ("EyeLike", [data(random, ints(random, 2))], {"k": pick(random, range(-3, 4)), "dtype": 7}),
        ("Range", [*ends], {}),
        (pick(random, "HannWindow HammingWindow BlackmanWindow"), [size], flags(random, "periodic")),
        ("AffineGrid", [*grid], flags(random, "align_corners")),
    ]
    return forms[random.integers(len(forms))]
