"""Models in text syntax, with random weights and inputs, and the comparison with ONNX Runtime."""

import numpy as np
import onnx
import onnxruntime
from litert_runtime import contents, run
from onnx import helper, numpy_helper
from samples import case_of

import strata

NETWORK = """(float[1, 3, 16, 16] image) => (float[1, 5] scores) {
  a = Conv <strides = [2, 2], pads = [1, 1, 1, 1]> (image, w1, b1)
  b = Relu (a)
  c = MaxPool <kernel_shape = [3, 3], strides = [2, 2], pads = [1, 1, 1, 1]> (b)
  d = Conv <group = 16, pads = [1, 1, 1, 1]> (c, w2, b2)
  e = Add (d, c)
  f = Relu (e)
  g = Sigmoid (f)
  h = Mul (f, g)
  i = Concat <axis = 1> (h, c)
  j = GlobalAveragePool (i)
  k = Flatten (j)
  scores = Gemm <transB = 1> (k, w3, b3)
}"""
SHAPES = {"w1": (16, 3, 3, 3), "b1": 16, "w2": (16, 1, 3, 3), "b2": 16, "w3": (5, 32), "b3": 5}


def sound_case(operator, number):
    """Both ONNX Runtime and onnx's reference get dilated windows with SAME pads wrong, so those have no truth."""
    case = case_of(operator, number)
    fields = {each.name: each for node in case.model.graph.node for each in node.attribute} if case else {}
    is_dilated = "dilations" in fields and max(fields["dilations"].ints) > 1
    return None if is_dilated and "auto_pad" in fields and b"SAME" in fields["auto_pad"].s else case


def model_of(text, **weights):
    """Each weight is an array, or the shape of a random one."""
    random = np.random.default_rng(0)
    model = onnx.parser.parse_model(f'<ir_version: 10, opset_import: ["" : 21]> model {text}')
    for name, given in weights.items():
        array = given if hasattr(given, "dtype") else random.normal(0, 0.3, given).astype(np.float32)
        model.graph.initializer.append(numpy_helper.from_array(np.asarray(array), name))
    return model


def feed_for(model, seed=0):
    random, feed = np.random.default_rng(seed), {}
    for each in model.graph.input:
        tensor = each.type.tensor_type
        dtype, shape = (
            helper.tensor_dtype_to_np_dtype(tensor.elem_type),
            [d.dim_value for d in tensor.shape.dim],
        )
        array = random.normal(size=shape) if dtype.kind == "f" else random.integers(-4, 4, shape)
        feed[each.name] = np.asarray(array).astype(dtype)
    return feed


def written(model, verb=strata.convert, **options):
    return strata.to_bytes(verb(model.SerializeToString(), target="litert", **options), format="tflite")


def onnx_results(model, feed):
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    results = onnxruntime.InferenceSession(model.SerializeToString(), options).run(None, feed)
    return {output.name: array for output, array in zip(model.graph.output, results, strict=True)}


def assert_close(file, model, tolerance=1e-5):
    feed = feed_for(model)
    wanted = onnx_results(model, feed)
    for results in run(file, feed):
        assert results.keys() == wanted.keys()
        for name, array in wanted.items():
            assert (results[name].dtype, results[name].shape) == (array.dtype, array.shape)
            error = np.linalg.norm(results[name].astype(float) - array)
            assert error <= tolerance * np.linalg.norm(array.astype(float)), name


def float_operators(file):
    """Those that compute in floats, between the conversions at the ends."""
    ends = ("QUANTIZE", "DEQUANTIZE", "TRANSPOSE", "RESHAPE")
    return [
        each["name"]
        for each in contents(file)["operators"]
        if each["name"] not in ends and any(operand["dtype"] == "float32" for operand in each["inputs"])
    ]
