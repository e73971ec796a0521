"""Tensors as NumPy arrays. It is imported on first use, since NumPy takes longer to load than a parse."""

import importlib
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from strata import _core
from strata._core import Tensor

# The dtypes that NumPy and ml_dtypes call otherwise than ONNX does.
_NUMPY_NAMES = {
    "float": "float32",
    "double": "float64",
    "string": "object",
    "float8e4m3fn": "float8_e4m3fn",
    "float8e4m3fnuz": "float8_e4m3fnuz",
    "float8e5m2": "float8_e5m2",
    "float8e5m2fnuz": "float8_e5m2fnuz",
    "float8e8m0": "float8_e8m0fnu",
    "float4e2m1": "float4_e2m1fn",
    "float6e2m3": "float6_e2m3fn",
    "float6e3m2": "float6_e3m2fn",
}
_ONNX_NAMES = {theirs: ours for ours, theirs in _NUMPY_NAMES.items()}
_PACKED_BITS = {
    "float6e2m3": 6,
    "float6e3m2": 6,
    "int4": 4,
    "uint4": 4,
    "float4e2m1": 4,
    "int2": 2,
    "uint2": 2,
}


def numpy_dtype(name: str) -> np.dtype[Any]:
    # ml_dtypes takes long to load, and teaches NumPy its names as it does.
    if name in _PACKED_BITS or name.startswith(("bfloat", "float8")):
        importlib.import_module("ml_dtypes")
    return np.dtype(_NUMPY_NAMES.get(name, name))


def onnx_dtype(dtype: Any) -> str:
    """ONNX's name for what NumPy takes as a dtype."""
    known = np.dtype(dtype)
    return "string" if known.kind in "SU" else _ONNX_NAMES.get(known.name, known.name)


def float_info(dtype: np.dtype[Any]) -> Any:
    """`numpy.finfo`, also of the dtypes that NumPy lacks."""
    return importlib.import_module("ml_dtypes").finfo(dtype)


def bit_width(dtype: str) -> int:
    return _PACKED_BITS.get(dtype, 8 * numpy_dtype(dtype).itemsize)


def to_numpy(tensor: Tensor) -> NDArray[Any]:
    if tensor.sparse:
        elements = _scatter(*map(to_numpy, tensor.sparse), shape=tensor.shape)
    elif tensor.dtype == "string":
        elements = np.array(tensor._strings(), object)
    else:
        elements = from_bytes(tensor.bytes(), tensor.dtype, tensor.shape)
    elements.flags.writeable = False
    return elements.reshape(tensor.shape)


def to_tensor(data: Any, dtype: str | None = None) -> Tensor:
    """A copy of whatever NumPy can make an array of."""
    array = np.asarray(data, numpy_dtype(dtype) if dtype else None)
    name = onnx_dtype(array.dtype)
    if name != "string":
        return _core._tensor(name, array.shape, to_bytes(array.astype(numpy_dtype(name), copy=False), name))
    words = [
        each.decode(errors="surrogateescape") if isinstance(each, bytes) else each for each in array.flat
    ]
    if not all(isinstance(each, str) for each in words):
        raise TypeError(f"a constant is made of numbers or strings, not of {data!r}")
    return _core._string_tensor(array.shape, [str(each) for each in words])


def from_bytes(data: NDArray[np.uint8], dtype: str, shape: tuple[int, ...]) -> NDArray[Any]:
    """The elements that ONNX stores as this raw data."""
    if bits := _PACKED_BITS.get(dtype):
        data = _unpack(data, bits)[: math.prod(shape)]
    return data.view(numpy_dtype(dtype)).reshape(shape)


def to_bytes(array: NDArray[Any], dtype: str) -> NDArray[np.uint8]:
    data = np.ravel(array).view(np.uint8)
    if bits := _PACKED_BITS.get(dtype):
        return np.packbits(
            np.unpackbits(data[:, None], axis=1, count=bits, bitorder="little"), bitorder="little"
        )
    return data


def _unpack(packed: NDArray[np.uint8], bits: int) -> NDArray[Any]:
    if bits == 6:  # These cross the borders of bytes.
        stream = np.unpackbits(packed, count=packed.size * 8 // bits * bits, bitorder="little")
        return np.ravel(np.packbits(stream.reshape(-1, bits), axis=1, bitorder="little"))
    shifts = np.arange(0, 8, bits, dtype=np.uint8)
    return np.ravel((packed[:, None] >> shifts) & (2**bits - 1))


def _scatter(values: NDArray[Any], indices: NDArray[Any], *, shape: tuple[int, ...]) -> NDArray[Any]:
    dense = np.full(math.prod(shape), "" if values.dtype == object else 0, values.dtype)
    coordinates, extents = (tuple(indices.T), shape) if indices.ndim == 2 else ((indices,), dense.shape)
    dense[np.ravel_multi_index(coordinates, extents)] = values  # This refuses an index out of range.
    return dense
