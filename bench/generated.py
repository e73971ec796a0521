"""Models for the benchmarks: of a chosen size, or with the weights that they lack."""

import math
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import onnx

HEADER = '<ir_version: 8, opset_import: ["" : 18]>'

# One attention block. As in exports, it computes the targets of its Reshapes from its input's shape.
BLOCK = """
n@ = LayerNormalization (IN, gain)  s@ = Shape (n@)
b@ = Gather (s@, zero)  bb@ = Unsqueeze (b@, front)  l@ = Gather (s@, one)  ll@ = Unsqueeze (l@, front)
apart@ = Concat <axis = 0> (bb@, ll@, heads)  whole@ = Concat <axis = 0> (bb@, ll@, rest)
q@ = MatMul (n@, w)  qr@ = Reshape (q@, apart@)  qt@ = Transpose <perm = [0, 2, 1, 3]> (qr@)
k@ = MatMul (n@, w)  kr@ = Reshape (k@, apart@)  kt@ = Transpose <perm = [0, 2, 3, 1]> (kr@)
v@ = MatMul (n@, w)  vr@ = Reshape (v@, apart@)  vt@ = Transpose <perm = [0, 2, 1, 3]> (vr@)
p@ = MatMul (qt@, kt@)  a@ = Softmax (p@)  m@ = MatMul (a@, vt@)  mt@ = Transpose <perm = [0, 2, 1, 3]> (m@)
mr@ = Reshape (mt@, whole@)  o@ = MatMul (mr@, w)  r@ = Relu (o@)  x@ = Add (IN, r@)
"""


def parse(inputs: str, rank: int, body: str, last: str, constants: str = "") -> onnx.ModelProto:
    output = f"float[{', '.join('?' * rank)}] {last}"
    return onnx.parser.parse_model(f"{HEADER} generated ({inputs}) => ({output}) {constants} {{ {body} }}")


def add_weight(model: onnx.ModelProto, name: str, *shape: int) -> None:
    model.graph.initializer.append(onnx.numpy_helper.from_array(np.full(shape, 0.5, np.float32), name))


def blocks(nodes: int) -> onnx.ModelProto:
    count = nodes // BLOCK.count(" (")
    body = "".join(BLOCK.replace("@", str(i + 1)).replace("IN", f"x{i}") for i in range(count))
    constants = """<int64 zero = {0}, int64 one = {1}, int64[1] front = {0}, int64[2] heads = {4, 8},
                    int64[1] rest = {-1}>"""
    model = parse("float[batch, seq, 32] x0", 3, body, f"x{count}", constants)
    add_weight(model, "w", 32, 32)
    add_weight(model, "gain", 32)
    return model


def chain(nodes: int) -> onnx.ModelProto:
    steps = (f"x{i + 1} = Add (x{i}, x0)" if i % 2 else f"x{i + 1} = Tanh (x{i})" for i in range(nodes))
    return parse("float[batch, 64] x0", 2, " ".join(steps), f"x{nodes}")


def reversed_chain(nodes: int) -> onnx.ModelProto:
    model = chain(nodes)
    model.graph.node.reverse()
    return model


def convolutions(nodes: int) -> onnx.ModelProto:
    """Residual blocks, with the batch fixed at 1."""
    block = (
        "c{0} = Conv <pads = [1, 1, 1, 1]> (x{0}, w)  r{0} = Relu (c{0})  "
        "p{0} = MaxPool <kernel_shape = [3, 3], pads = [1, 1, 1, 1]> (r{0})  x{1} = Add (x{0}, p{0})"
    )
    body = " ".join(block.format(i, i + 1) for i in range(nodes // 4))
    model = parse("float[1, 8, height, width] x0", 4, body, f"x{nodes // 4}")
    add_weight(model, "w", 8, 8, 3, 3)
    return model


def fan(inputs: int) -> onnx.ModelProto:
    declared = ", ".join(f"float[batch, length{i}] x{i}" for i in range(inputs))
    return parse(declared, 2, f"y = Concat <axis = 1> ({', '.join(f'x{i}' for i in range(inputs))})", "y")


def weights(mebibytes: int) -> onnx.ModelProto:
    layers = 200
    width = math.isqrt(mebibytes * 2**20 // (4 * layers))
    body = " ".join(f"x{i + 1} = MatMul (x{i}, w{i})" for i in range(layers))
    model = parse(f"float[batch, {width}] x0", 2, body, f"x{layers}")
    for i in range(layers):
        add_weight(model, f"w{i}", width, width)
    return model


def add_stored_matrix(model: onnx.ModelProto, name: str, side: int, offset: int) -> None:
    tensor = model.graph.initializer.add(name=name, data_type=onnx.TensorProto.FLOAT, dims=[side, side])
    tensor.data_location = onnx.TensorProto.EXTERNAL
    for key, value in {"location": "weights.bin", "offset": offset, "length": 4 * side**2}.items():
        tensor.external_data.add(key=key, value=str(value))


def with_weights_file(folder: Path, mebibytes: int) -> Path:
    """A row of products and batch norms. The matrices have 16 MiB each, and lie in `weights.bin`."""
    side, count = 2048, mebibytes // 16
    step = "p{0} = MatMul (x{0}, w{0})  x{1} = BatchNormalization (p{0}, half, half, half, half)"
    model = parse(
        f"float[batch, {side}] x0", 2, " ".join(step.format(i, i + 1) for i in range(count)), f"x{count}"
    )
    add_weight(model, "half", side)
    with (folder / "weights.bin").open("wb") as file:
        for i in range(count):
            add_stored_matrix(model, f"w{i}", side, file.tell())
            file.write(np.full(side**2, i + 1, np.float32).tobytes())
    (folder / "model.onnx").write_bytes(model.SerializeToString())
    return folder / "model.onnx"


def with_sparse_weights_file(folder: Path, mebibytes: int) -> Path:
    """A row of products. The matrices have 64 MiB each; all but their first rows is a hole in `weights.bin`."""
    side, count = 4096, mebibytes // 64
    body = " ".join(f"p{i} = MatMul (x{i}, w{i})  x{i + 1} = Tanh (p{i})" for i in range(count))
    model, random = parse(f"float[batch, {side}] x0", 2, body, f"x{count}"), np.random.default_rng(0)
    with (folder / "weights.bin").open("wb") as file:
        for i in range(count):
            add_stored_matrix(model, f"w{i}", side, file.seek(i * 4 * side**2))
            file.write(random.standard_normal(side, np.float32).tobytes())
        file.truncate(count * 4 * side**2)
    (folder / "model.onnx").write_bytes(model.SerializeToString())
    return folder / "model.onnx"


def stored_tensors(graph: onnx.GraphProto) -> Iterator[onnx.TensorProto]:
    yield from graph.initializer
    for attribute in (attribute for node in graph.node for attribute in node.attribute):
        if attribute.HasField("t"):
            yield attribute.t
        if attribute.HasField("g"):
            yield from stored_tensors(attribute.g)


def with_random_weights(path: Path) -> onnx.ModelProto:
    """The model with all weights inside. Those that are absent are drawn: integers as 0, floats as positive."""
    model, random = onnx.load(path, load_external_data=False), np.random.default_rng(0)
    for tensor in stored_tensors(model.graph):
        keys = {entry.key: entry.value for entry in tensor.external_data}
        if keys and not (path.parent / keys["location"]).exists():
            dtype = onnx.helper.tensor_dtype_to_np_dtype(tensor.data_type)
            values = (random.random(tuple(tensor.dims), np.float32) / 10).astype(dtype)
            tensor.CopyFrom(onnx.numpy_helper.from_array(values, tensor.name))
    onnx.load_external_data_for_model(model, str(path.parent))
    return model


KINDS: dict[str, Callable[[int], onnx.ModelProto]] = {
    "blocks": blocks,
    "chain": chain,
    "reversed": reversed_chain,
    "convolutions": convolutions,
    "fan": fan,
    "weights": weights,
}
