"""Quantized models stay on codes, and give ONNX Runtime's to within rounding."""

import os

import numpy as np
import onnx
import onnxruntime
import pytest
from drawing import FAMILIES
from litert_runtime import contents, run
from onnx import helper, numpy_helper
from onnxruntime.quantization import CalibrationDataReader, QuantFormat, QuantType, quantize_static
from samples import case_of, true_results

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


def float_operators(model):
    """Those that compute in floats, between the conversions at the ends."""
    ends = ("QUANTIZE", "DEQUANTIZE", "TRANSPOSE", "RESHAPE")
    operators = [each for each in contents(model)["operators"] if each["name"] not in ends]
    return [
        each["name"] for each in operators if any(operand["dtype"] == "float32" for operand in each["inputs"])
    ]


@pytest.mark.parametrize("operator", ON_CODES)
def test_a_layer_between_conversions_gives_the_same_codes(operator):
    stays = []
    for number in range(0, 4 * FORMS * max(2, FAMILIES[operator].variety), 2):
        case = case_of(operator, number)
        is_plain = case and len(case.model.graph.node) == 1
        if not is_plain or not all(
            each.dtype == np.float32 and each.size and np.isfinite(each).all()
            for each in [*case.results, case.feed.get("x0", case.results[0])]
        ):
            continue
        model, steps = between_conversions(case, np.random.default_rng(number))
        shown = f"form {number}: {onnx.printer.to_text(model.graph)[:2500]}"
        try:
            written = strata.to_bytes(strata.parse(model.SerializeToString()), format="tflite")
        except strata.Fault:
            # Only what would be refused in floats too.
            assert not strata.support(strata.parse(case.model.SerializeToString()), target="litert").runs, (
                shown
            )
            continue
        if not (wanted := true_results(model, case.feed)):
            continue
        try:
            runs = run(written, case.feed)
        except RuntimeError as error:
            pytest.fail(f"{error}\n{shown}")
        for results in runs:
            for output, array, step in zip(model.graph.output, wanted, steps, strict=True):
                assert np.abs(results[output.name] - array).max() <= 2.01 * step, shown
        stays.append(not float_operators(written))
    assert sum(stays) >= 0.3 * len(stays) > 0


NETWORK = """
<ir_version: 8, opset_import: ["" : 17]>
network (float[1, 3, 16, 16] image) => (float[1, 5] scores) {
  a = Conv <strides = [2, 2], pads = [1, 1, 1, 1]> (image, w1, b1)
  b = Relu (a)
  c = MaxPool <kernel_shape = [3, 3], strides = [2, 2], pads = [1, 1, 1, 1]> (b)
  d = Conv <group = 8, pads = [1, 1, 1, 1]> (c, w2, b2)
  e = Add (d, c)
  f = Relu (e)
  g = Sigmoid (f)
  h = Mul (f, g)
  i = Concat <axis = 1> (h, c)
  j = GlobalAveragePool (i)
  k = Flatten (j)
  scores = Gemm <transB = 1> (k, w3, b3)
}"""
SHAPES = {"w1": (8, 3, 3, 3), "b1": 8, "w2": (8, 1, 3, 3), "b2": 8, "w3": (5, 16), "b3": 5}


@pytest.fixture
def network(tmp_path):
    """Its path, and some inputs."""
    random = np.random.default_rng(0)
    model = onnx.parser.parse_model(NETWORK)
    for name, shape in SHAPES.items():
        model.graph.initializer.append(
            numpy_helper.from_array(random.normal(0, 0.3, shape).astype(np.float32), name)
        )
    onnx.save(model, tmp_path / "network.onnx")
    return tmp_path / "network.onnx", [
        {"image": random.normal(size=(1, 3, 16, 16)).astype(np.float32)} for _ in range(4)
    ]


def assert_close(model, path, feeds):
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    session = onnxruntime.InferenceSession(path, options)
    for feed in feeds:
        (wanted,) = session.run(None, feed)
        for results in run(model, feed):
            assert np.linalg.norm(results["scores"] - wanted) < 0.04 * np.linalg.norm(wanted)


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
    network, form, activations, weights, per_channel, options
):
    path, feeds = network
    left = iter(feeds)

    class Samples(CalibrationDataReader):
        def get_next(self):
            return next(left, None)

    quantized = path.with_name("quantized.onnx")
    quantize_static(
        path,
        quantized,
        Samples(),
        form,
        None,
        per_channel,
        False,
        activations,
        weights,
        extra_options=options,
    )
    model = strata.to_bytes(strata.parse(quantized), format="tflite")
    assert_close(model, quantized, feeds)
    assert float_operators(model) == []
    first = next(each for each in contents(model)["operators"] if each["name"] == "CONV_2D")
    _, filters, bias = first["inputs"]
    assert (bias["dtype"], len(filters["scales"])) == ("int32", 8 if per_channel else 1)
    assert filters["dtype"] == ("int8" if weights == QuantType.QInt8 else "uint8")
