"""Tensors as NumPy arrays. It is imported on first use, since NumPy takes longer to load than a parse."""

import math
from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

from strata._core import Tensor

# The dtypes whose ONNX names mean something else to NumPy, or nothing.
_DTYPES: dict[str, type] = {
    "float": np.float32,
    "string": object,
    "float8e4m3fn": ml_dtypes.float8_e4m3fn,
    "float8e4m3fnuz": ml_dtypes.float8_e4m3fnuz,
    "float8e5m2": ml_dtypes.float8_e5m2,
    "float8e5m2fnuz": ml_dtypes.float8_e5m2fnuz,
    "float8e8m0": ml_dtypes.float8_e8m0fnu,
    "float4e2m1": ml_dtypes.float4_e2m1fn,
    "float6e2m3": ml_dtypes.float6_e2m3fn,
    "float6e3m2": ml_dtypes.float6_e3m2fn,
}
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
    return np.dtype(_DTYPES.get(name, name))


def float_info(dtype: np.dtype[Any]) -> Any:
    """`numpy.finfo`, also of the dtypes that NumPy lacks."""
    return ml_dtypes.finfo(dtype)  # type: ignore[no-untyped-call]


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
