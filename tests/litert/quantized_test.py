"""Quantized models stay on codes, and give ONNX Runtime's to within rounding."""

import os

import numpy as np
import onnx
import pytest
from drawing import FAMILIES
from litert_runtime import contents, run
from networks import NETWORK, SHAPES, assert_close, feed_for, float_operators, model_of, sound_case, written
from onnx import helper, numpy_helper
from onnxruntime.quantization import CalibrationDataReader, QuantFormat, QuantType, quantize_static
from samples import true_results

import strata

FORMS = int(os.environ.get("STRATA_FORMS", "1"))
PRODUCTS = ("Conv", "ConvTranspose", "Gemm", "MatMul")
ON_CODES = (
    *PRODUCTS,
    *"""Add AveragePool Clip Concat DepthToSpace Expand Flatten Gather Gelu GlobalAveragePool GlobalMaxPool HardSigmoid
    HardSwish LeakyRelu MaxPool Mul Pad ReduceMean ReduceSum Relu Reshape Resize Sigmoid Slice Softmax SpaceToDepth Split
    Sub Tanh Transpose""".split(),
)


def grid_of(array, dtype, is_symmetric, axis=None):
    others = None if axis is None else tuple(each for each in range(array.ndim) if each != axis)
    low, high = np.minimum(array.min(others), -1e-2), np.maximum(array.max(others), 1e-2)
    least = np.iinfo(dtype).min
    scale = np.maximum(-low, high) / 127 if is_symmetric else (high - low) / 255
    zero = np.full_like(scale, least + 128) if is_symmetric else np.round(least - low / scale)
    return np.asarray(scale, np.float32), np.asarray(zero, dtype)


def between_conversions(case, random):
    """The case with each float operand and result in 8 bits, and the step of each result."""
    model = onnx.ModelProto()
    model.CopyFrom(case.model)
    graph, before, after = model.graph, [], []
    node = graph.node[0]
    dtype = random.choice(["int8", "uint8"])
    constants = {each.name: numpy_helper.to_array(each) for each in graph.initializer}

    def convert(nodes, source, result, grid, axis=None):
        names = [f"{result}_{part}" for part in ("scale", "zero")]
        graph.initializer.extend(map(numpy_helper.from_array, grid, names))
        along = {} if axis is None else {"axis": axis}
        if source in constants:
            shape = [-1 if each == axis else 1 for each in range(constants[source].ndim)]
            codes = np.round(constants[source] / grid[0].reshape(shape)) + grid[1].reshape(shape)
            codes = np.clip(codes, np.iinfo(grid[1].dtype).min, np.iinfo(grid[1].dtype).max)
            graph.initializer.append(numpy_helper.from_array(np.asarray(codes, grid[1].dtype), f"{result}_q"))
        else:
            nodes.append(helper.make_node("QuantizeLinear", [source, *names], [f"{result}_q"]))
        nodes.append(helper.make_node("DequantizeLinear", [f"{result}_q", *names], [result], **along))

    count = {"Add": 2, "Mul": 2, "Sub": 2, "Concat": len(node.input)}.get(
        node.op_type, 1 + (node.op_type in PRODUCTS)
    )
    for slot, name in enumerate(node.input[:count]):
        array = (constants | case.feed)[name]
        if slot == 1 and node.op_type in PRODUCTS and name in constants:
            is_transposed = any(each.name == "transB" and each.i for each in node.attribute)
            channels = {"Conv": 0, "ConvTranspose": 1}.get(
                node.op_type, 0 if is_transposed else array.ndim - 1
            )
            axis = channels if array.ndim > 1 and random.random() < 0.5 else None
            is_symmetric = axis is not None or random.random() < 0.5
            grid = grid_of(array, "int8" if is_symmetric else dtype, is_symmetric, axis)
            convert(before, name, f"{name}_real", grid, axis)
        else:
            convert(before, name, f"{name}_real", grid_of(array, dtype, random.random() < 0.3))
        node.input[slot] = f"{name}_real"
    steps = []
    for slot, array in enumerate(case.results):
        grid = grid_of(array, dtype, False)
        convert(after, f"exact{slot}", node.output[slot], grid)
        node.output[slot] = f"exact{slot}"
        steps.append(grid[0])
    nodes = [*before, helper.make_node("Identity", [], []), *after]
    nodes[len(before)].CopyFrom(node)
    del graph.node[:]
    graph.node.extend(nodes)
    return model, steps


def floats_in(case):
    stored = map(numpy_helper.to_array, case.model.graph.initializer)
    return [each for each in [*case.feed.values(), *stored] if each.dtype.kind == "f"]


@pytest.mark.parametrize("operator", ON_CODES)
def test_a_layer_between_conversions_gives_the_same_codes(operator):
    stays = []
    for number in range(0, 8 * FORMS * max(2, FAMILIES[operator].variety), 2):
        case = sound_case(operator, number)
        is_plain = case and len(case.model.graph.node) == 1
        if not is_plain or not all(
            each.dtype == np.float32 and each.size and np.isfinite(each).all()
            for each in [*case.results, *floats_in(case)]
        ):
            continue
        model, steps = between_conversions(case, np.random.default_rng(number))
        shown = f"form {number}: {onnx.printer.to_text(model.graph)[:2500]}"
        try:
            file = strata.to_bytes(strata.parse(model.SerializeToString()), format="tflite")
        except strata.Fault:
            # Only what would be refused in floats too.
            assert not strata.support(strata.parse(case.model.SerializeToString()), target="litert").runs, (
                shown
            )
            continue
        if not (wanted := true_results(model, case.feed)):
            continue
        try:
            runs = run(file, case.feed)
        except RuntimeError as error:
            pytest.fail(f"{error}\n{shown}")
        for results in runs:
            for output, array, step in zip(model.graph.output, wanted, steps, strict=True):
                assert np.abs(results[output.name] - array).max() <= 2.01 * step, shown
        stays.append(not float_operators(file))
    # The parts of a `Split` get grids of their own here, so it has to compute in floats.
    assert sum(stays) >= (0 if operator == "Split" else 0.2) * len(stays)
    assert stays


GRIDS = {"s": np.float32(0.03), "t": np.float32(0.05), "z": np.int8(3), "u": np.uint8(120), "o": np.int8(0)}
CODES = np.arange(-60, 60, dtype=np.int8).reshape(4, 30)
SCALES = np.linspace(0.01, 0.02, 4, dtype=np.float32)
ROUNDED = "q = QuantizeLinear (x, s, z)  d = DequantizeLinear (q, s, z)"


def rounded(source, result, grid="t, z"):
    return f" {result}q = QuantizeLinear ({source}, {grid})  {result} = DequantizeLinear ({result}q, {grid}) "


@pytest.mark.parametrize(
    ("data", "nodes", "weights", "floats"),
    [
        # Codes that are read on another grid than they were made on, or on none.
        ("float[4, 30]", "q = QuantizeLinear (x, s, z)  y = DequantizeLinear (q, t, o)", {}, []),
        ("float[4, 30]", f"{ROUNDED}  c = Cast <to = 1> (q)  y = Sub (c, d)", {}, ["SUB"]),
        (
            "float[4, 30]",
            "a = QuantizeLinear (x, s, z)  b = QuantizeLinear (x, t, o)  c = Concat <axis = 0> (a, b)"
            " y = DequantizeLinear (c, t, z)",
            {},
            [],
        ),
        (
            "uint8[4, 30]",
            "d = DequantizeLinear (x, s, u)  e = Tanh (d)  y = QuantizeLinear (e, t, u)",
            {},
            [],
        ),
        # Weights that are quantized in the graph, as after training.
        (
            "float[2, 30]",
            ROUNDED + rounded("w", "v", "s, o") + "p = MatMul (d, v)" + rounded("p", "y"),
            {"w": (30, 4)},
            [],
        ),
        (
            "float[2, 30]",
            ROUNDED + rounded("w", "v") + "p = MatMul (d, v)" + rounded("p", "y"),
            {"w": (30, 4)},
            [],
        ),
        (
            "float[2, 30]",
            f"{ROUNDED}  v = DequantizeLinear <axis = 0> (w, ws)  k = Transpose (v)  p = MatMul (d, k)"
            + rounded("p", "y", "wide, z"),
            {"w": CODES, "ws": SCALES, "wide": np.float32(0.2)},
            [],
        ),
        # A zero point for each channel, which no integer kernel takes.
        *(
            (
                "float[2, 30]",
                "v = DequantizeLinear <axis = 0> (w, ws, wz)  y = Gemm <transB = 1> (x, v)",
                {"w": CODES.astype(dtype), "ws": SCALES, "wz": np.array([9, 0, 50, 3], dtype)},
                ["FULLY_CONNECTED"],
            )
            for dtype in (np.int8, np.uint8)
        ),
        ("int8[4, 30]", "y = DequantizeLinear <axis = 0> (x, ws, wz)", {"ws": SCALES, "wz": CODES[:, 0]}, []),
        ("float[1]", "y = DequantizeLinear (w, s, z)", {"w": CODES}, []),
        (
            "float[4, 30]",
            f"{ROUNDED}  m = ReduceSum (d)" + rounded("m", "y", "one, z"),
            {"one": np.float32(0.1)},
            [],
        ),
        (
            "float[1, 2, 4, 4]",
            'q = QuantizeLinear (x, e, u)  r = Resize <mode = "linear"> (q, "", f)  y = DequantizeLinear (r, e, u)',
            {"e": np.float32(0.01), "f": np.array([1, 2, 2, 1], np.float32)},
            [],
        ),
        (
            "float[1, 4, 3, 3]",
            "v = DequantizeLinear <axis = 0> (w, ws, wz)  y = ConvTranspose <group = 4> (x, v)",
            {"w": CODES.reshape(4, 1, 5, 6), "ws": SCALES, "wz": CODES[:, 0]},
            ["PAD", "PAD", "DEPTHWISE_CONV_2D"],
        ),
        # A gate of 8 bits is too coarse for so fine a result.
        ("float[4, 30]", f"{ROUNDED}  g = Sigmoid (d)  p = Mul (d, g)" + rounded("p", "y"), {}, []),
        (
            "float[4, 30]",
            f"{ROUNDED}  g = Sigmoid (d)  p = Mul (d, g)" + rounded("p", "y", "fine, z"),
            {"fine": np.float32(0.002)},
            ["LOGISTIC", "MUL"],
        ),
    ],
)
def test_codes_keep_their_meaning(data, nodes, weights, floats):
    model = model_of(f"({data} x) => (y) {{ {nodes} }}", **GRIDS, **weights)
    file = written(model)
    assert_close(file, model, 0.03)
    assert float_operators(file) == floats


@pytest.mark.parametrize(
    ("form", "activations", "weights", "per_channel", "options"),
    [
        (QuantFormat.QDQ, QuantType.QInt8, QuantType.QInt8, True, {}),
        (QuantFormat.QDQ, QuantType.QInt8, QuantType.QInt8, True, {"ActivationSymmetric": True}),
        (QuantFormat.QDQ, QuantType.QUInt8, QuantType.QInt8, True, {"QuantizeBias": False}),
        (QuantFormat.QOperator, QuantType.QUInt8, QuantType.QInt8, True, {}),
        (QuantFormat.QOperator, QuantType.QUInt8, QuantType.QUInt8, False, {}),
    ],
)
def test_a_network_of_another_quantizer_stays_on_codes(
    tmp_path, form, activations, weights, per_channel, options
):
    network = model_of(NETWORK, **SHAPES)
    left = (feed_for(network, seed) for seed in range(4))

    class Samples(CalibrationDataReader):
        def get_next(self):
            return next(left, None)

    quantized = tmp_path / "quantized.onnx"
    quantize_static(
        network,
        quantized,
        Samples(),
        form,
        None,
        per_channel,
        form == QuantFormat.QOperator,  # Without VNNI, ONNX Runtime's products of wider weights saturate.
        activations,
        weights,
        extra_options=options,
    )
    model = strata.to_bytes(strata.parse(quantized), format="tflite")
    assert_close(model, onnx.load(quantized), 0.04)
    assert float_operators(model) == []
    first = next(each for each in contents(model)["operators"] if each["name"] == "CONV_2D")
    _, filters, bias = first["inputs"]
    assert (bias["dtype"], len(filters["scales"])) == ("int32", 16 if per_channel else 1)
    assert filters["dtype"] == ("int8" if weights == QuantType.QInt8 else "uint8")
