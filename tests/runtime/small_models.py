"""Small models that run. In a body, `#0.5` is a float constant and `#[1, 2]` a list of int64s.

An input whose name starts with `w` is a weight. The outputs are `y`, `y1`, `y2` and so on.
"""

import json
import re

import numpy as np
import onnx
import onnxruntime as ort

SIZES = {"b": 2, "s": 3, "t": 5, "h": 6}


def build(inputs, body, opset):
    constants = {}

    def name_constant(found):
        text = found[1]
        is_list = text.startswith("[")
        array = np.array(json.loads(text), np.int64) if is_list else np.array(float(text), np.float32)
        constants[f"constant{len(constants)}"] = array
        return f"constant{len(constants) - 1}"

    body = re.sub(r"#(\[[-\d\s,[\]]*\]|[-\w.]+)", name_constant, body)
    outputs = ", ".join(sorted(set(re.findall(r"\by\d?\b", body))))
    header = f'<ir_version: 10, opset_import: ["" : {opset}]>'
    model = onnx.parser.parse_model(f"{header} m ({inputs}) => ({outputs}) {{ {body} }}")
    for name, data in draw_inputs(model).items():
        if name.startswith("w"):
            constants[name] = data
            model.graph.input.remove(next(each for each in model.graph.input if each.name == name))
    model.graph.initializer.extend(
        onnx.numpy_helper.from_array(data, name) for name, data in constants.items()
    )
    return model


def draw_inputs(model):
    """Each mask hides all keys from its first row, and weights named `w_positive` are."""
    random, feed = np.random.default_rng(0), {}
    for value in model.graph.input:
        shape = [SIZES.get(dim.dim_param, dim.dim_value) for dim in value.type.tensor_type.shape.dim]
        dtype = onnx.helper.tensor_dtype_to_np_dtype(value.type.tensor_type.elem_type)
        data = np.array(random.standard_normal(shape))
        if dtype.kind in "iu":
            data = abs(data) * 30
        if value.name.startswith("w_positive"):
            data = abs(data) / 50 + 0.01
        if value.name == "mask":
            data = data > -0.5 if dtype.kind != "f" else np.where(data > -0.5, 0, -np.inf)
            data.reshape(-1, shape[-1])[0] = -np.inf if dtype.kind == "f" else 0
        feed[value.name] = np.array(data).astype(dtype)
    return feed


def run(path, feed):
    options = ort.SessionOptions()
    options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level, options.intra_op_num_threads = 3, 1
    return ort.InferenceSession(path, options).run(None, feed)
