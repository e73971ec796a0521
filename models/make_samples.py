"""Writes the sample models beside this file: ./dev exec python models/make_samples.py"""

from pathlib import Path

import numpy as np
import onnx

HEADER = '<ir_version: 8, producer_name: "strata samples", opset_import: ["" : 18]>'

CNN = """
cnn (float[batch, 3, height, width] image) => (float[batch, 10] scores) {
  [stem] conv1 = Conv <kernel_shape = [3, 3], strides = [2, 2], pads = [1, 1, 1, 1]> (image, w1, b1)
  [stem_relu] relu1 = Relu (conv1)
  [pool] pooled = MaxPool <kernel_shape = [3, 3], strides = [2, 2], pads = [1, 1, 1, 1]> (relu1)
  [block] conv2 = Conv <kernel_shape = [3, 3], pads = [1, 1, 1, 1]> (pooled, w2)
  [skip] sum = Add (conv2, pooled)
  [down] packed = SpaceToDepth <blocksize = 2> (sum)
  [average] mean = GlobalAveragePool (packed)
  [flatten] features = Flatten (mean)
  [head] scores = Gemm <transB = 1> (features, w3, b3)
}"""

ATTENTION = """
attention (float[batch, seq, 32] x) => (float[batch, seq, 32] y)
  <int64 zero = {0}, int64 one = {1}, int64[1] first = {0}, int64[1] third = {2}, int64[2] heads = {4, 8},
   float scale = {0.35355338}> {
  shape = Shape (x)
  length = Gather (shape, one)
  positions = Range (zero, length, one)
  [embed] embedded = Gather (position_table, positions)
  placed = Add (x, embedded)
  normal = LayerNormalization (placed, gain)
  [project] qkv = MatMul (normal, w_qkv)
  q, k, v = Split <axis = -1, num_outputs = 3> (qkv)
  lead = Slice (shape, first, third)
  apart = Concat <axis = 0> (lead, heads)
  q4 = Reshape (q, apart)
  k4 = Reshape (k, apart)
  v4 = Reshape (v, apart)
  queries = Transpose <perm = [0, 2, 1, 3]> (q4)
  keys = Transpose <perm = [0, 2, 3, 1]> (k4)
  values = Transpose <perm = [0, 2, 1, 3]> (v4)
  products = MatMul (queries, keys)
  scores = Mul (products, scale)
  weights = Softmax (scores)
  mixed = MatMul (weights, values)
  together = Transpose <perm = [0, 2, 1, 3]> (mixed)
  merged = Reshape (together, shape)
  y = Add (placed, merged)
}"""

POOL3D = """
pool3d (float[batch, 2, depth, height, width] volume) => (float[batch, 2, ?, ?, ?] y) {
  [max] peaks = MaxPool <kernel_shape = [3, 3, 3], strides = [2, 2, 2], pads = [1, 1, 1, 1, 1, 1]> (volume)
  [average] smooth = AveragePool <kernel_shape = [1, 2, 2], strides = [1, 2, 2], auto_pad = "SAME_UPPER">
    (peaks)
  [norm] y = LpPool <kernel_shape = [3, 1, 1], pads = [1, 0, 0, 1, 0, 0]> (smooth)
}"""

BROKEN = """
broken (float[batch, 4, 32, 32] image, float[batch, 24] features)
  => (float[batch, 8, 30, 30] map, float[batch, 10] probabilities) {
  [stem] conv = Conv (image, w1)
  [stem_relu] map = Relu (conv)
  [head] scores = MatMul (features, w2)
  [normalize] probabilities = Softmax <axis = 2> (scores)
}"""

# Quantized in the QDQ form. Weights whose names end in `_q` are int8.
INT8 = """
int8_cnn (float[batch, 3, 8, 8] image) => (float[batch, 10] scores)
  <float step = {0.05}, float w_step = {0.01}, int8 zero = {0}> {
  image_q = QuantizeLinear (image, step, zero)
  image_r = DequantizeLinear (image_q, step, zero)
  w1 = DequantizeLinear (w1_q, w_step)
  [stem] conv1 = Conv <pads = [1, 1, 1, 1]> (image_r, w1)
  conv1_q = QuantizeLinear (conv1, step, zero)
  conv1_r = DequantizeLinear (conv1_q, step, zero)
  w2 = DequantizeLinear (w2_q, w_step)
  [block] conv2 = Conv <pads = [1, 1, 1, 1]> (conv1_r, w2)
  [skip] sum = Add (conv2, conv1_r)
  [block_relu] relu = Relu (sum)
  relu_q = QuantizeLinear (relu, step, zero)
  relu_r = DequantizeLinear (relu_q, step, zero)
  [average] mean = GlobalAveragePool (relu_r)
  mean_q = QuantizeLinear (mean, step, zero)
  features_q = Flatten (mean_q)
  features = DequantizeLinear (features_q, step, zero)
  w3 = DequantizeLinear (w3_q, w_step)
  [head] logits = Gemm <transB = 1> (features, w3)
  logits_q = QuantizeLinear (logits, step, zero)
  scores = DequantizeLinear (logits_q, step, zero)
}"""

SAMPLES: dict[str, tuple[str, dict[str, tuple[int, ...]]]] = {
    "cnn": (CNN, {"w1": (8, 3, 3, 3), "b1": (8,), "w2": (8, 8, 3, 3), "w3": (10, 32), "b3": (10,)}),
    "attention": (ATTENTION, {"position_table": (64, 32), "gain": (32,), "w_qkv": (32, 96)}),
    "pool3d": (POOL3D, {}),
    "broken": (BROKEN, {"w1": (8, 3, 3, 3), "w2": (24, 10)}),
    "int8": (INT8, {"w1_q": (8, 3, 3, 3), "w2_q": (8, 8, 3, 3), "w3_q": (10, 8)}),
}


def main() -> None:
    random = np.random.default_rng(0)
    for name, (source, weights) in SAMPLES.items():
        model = onnx.parser.parse_model(HEADER + source)
        for weight, shape in weights.items():
            values = random.normal(scale=0.1, size=shape).astype(np.float32)
            stored = np.round(values * 100).astype(np.int8) if weight.endswith("_q") else values
            model.graph.initializer.append(onnx.numpy_helper.from_array(stored, weight))
        onnx.save(model, Path(__file__).with_name(f"{name}.onnx"))


if __name__ == "__main__":
    main()
