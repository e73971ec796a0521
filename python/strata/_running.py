"""ONNX Runtime, for `compare`. It is imported on first use, since the runtime is optional."""

import ctypes
import math
import os
import pathlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from strata import _core
from strata._arrays import bit_width, from_bytes, numpy_dtype, to_bytes
from strata._differences import are_comparable
from strata._parsing import Path

# The runtime reads this as it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
try:
    import onnxruntime
except ImportError as error:
    raise ImportError("comparing needs ONNX Runtime: pip install 'strata-onnx[compare]'") from error

_FATAL = 4
# Field numbers in onnx.proto.
_MODEL_GRAPH, _GRAPH_OUTPUT, _VALUE_NAME = 7, 12, 1
# The dtypes that the runtime takes and gives only as bytes, with their numbers in onnx.proto.
_RAW_DTYPES = {
    "bfloat16": 16,
    "float8e4m3fn": 17,
    "float8e4m3fnuz": 18,
    "float8e5m2": 19,
    "float8e5m2fnuz": 20,
    "uint4": 21,
    "int4": 22,
    "float4e2m1": 23,
    "float8e8m0": 24,
    "uint2": 25,
    "int2": 26,
}
_RAW_BY_NUMPY = {numpy_dtype(name): name for name in _RAW_DTYPES}
_RAW_BY_TYPE = {f"tensor({name})": name for name in _RAW_DTYPES}


class Runner:
    """A model on the CPU. Whatever the runtime raises becomes a `RuntimeError`."""

    def __init__(self, source: Path | bytes, graph: _core.Graph) -> None:
        self.graph = graph
        self._source = source if isinstance(source, bytes) else os.fspath(source)
        self._compiled = _core._compile_text(self._read())
        self._sessions: dict[bool, Any] = {}
        self._probing: tuple[list[str], Any] | None = None

    def run(self, names: Sequence[str], feed: Mapping[str, Any], *, optimized: bool = False) -> list[Any]:
        try:
            if optimized not in self._sessions:
                self._sessions[optimized] = self._open(self._compiled or self._source, optimized)
            return _run(self._sessions[optimized], names, self._fitted(feed))
        except Exception as error:
            raise RuntimeError(" ".join(str(error).split())) from error

    def probe(self, names: Sequence[str], feed: Mapping[str, Any]) -> list[Any]:
        """Inner tensors, with the optimizer off. One that the file does not name, as in a function, is None."""
        outputs = {value.name for value in self.graph.outputs}
        found = [name for name in names if name in outputs or self.is_in_file(name)]
        try:
            if found and (not self._probing or not set(found) <= set(self._probing[0])):
                self._probing = (
                    found,
                    self._open(self._with_outputs([n for n in found if n not in outputs]), False),
                )
            arrays = _run(self._probing[1], found, self._fitted(feed)) if found and self._probing else []
        except Exception:  # Not every value can be an output. The output that differs is then named.
            return [None] * len(names)
        by_name = dict(zip(found, arrays, strict=True))
        return [by_name.get(name) for name in names]

    def _with_outputs(self, names: Sequence[str]) -> bytes:
        """Protobuf merges a repeated message, so outputs can be added without decoding the model."""
        added = b"".join(_field(_GRAPH_OUTPUT, _field(_VALUE_NAME, name.encode())) for name in names)
        return (self._compiled or self._read()) + _field(_MODEL_GRAPH, added)

    def _fitted(self, feed: Mapping[str, Any]) -> dict[str, Any]:
        """Floats and integers in the width that this model takes."""
        fitted = dict(feed)
        for value in self.graph.inputs:
            array = feed.get(value.name)
            if (
                isinstance(array, np.ndarray)
                and value.dtype
                and are_comparable(array.dtype, numpy_dtype(value.dtype))
            ):
                with np.errstate(over="ignore"):
                    fitted[value.name] = array.astype(numpy_dtype(value.dtype), copy=False)
        return fitted

    def _read(self) -> bytes:
        return self._source if isinstance(self._source, bytes) else pathlib.Path(self._source).read_bytes()

    def is_in_file(self, name: str) -> bool:
        maker = self.graph.value(name).producer
        return maker is not None and not maker.location.path

    def _open(self, model: str | bytes, optimized: bool) -> Any:
        options = onnxruntime.SessionOptions()
        if not optimized:
            options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.log_severity_level = _FATAL
        if isinstance(model, bytes) and isinstance(self._source, str):
            folder = os.path.dirname(os.path.abspath(self._source))
            options.add_session_config_entry("session.model_external_initializers_file_folder_path", folder)
        return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def _run(session: Any, names: Sequence[str], feed: Mapping[str, Any]) -> list[Any]:
    given = {name: _to_runtime(value) for name, value in feed.items()}
    raw_dtypes = {each.name: _RAW_BY_TYPE.get(each.type) for each in session.get_outputs()}
    plain = [name for name in names if not raw_dtypes[name]]
    results = dict(zip(plain, session.run(plain, given) if plain else [], strict=True))
    if raw := {name: dtype for name in names if (dtype := raw_dtypes[name])}:
        wrap = onnxruntime.OrtValue.ortvalue_from_numpy
        values = {name: wrap(each) if isinstance(each, np.ndarray) else each for name, each in given.items()}
        for name, value in zip(raw, session.run_with_ort_values(list(raw), values), strict=True):
            results[name] = _from_runtime(value, raw[name])
    return [results[name] for name in names]


def _to_runtime(value: Any) -> Any:
    if not isinstance(value, np.ndarray) or not (dtype := _RAW_BY_NUMPY.get(value.dtype)):
        return value
    # The runtime takes the shape from the array, and reads packed elements from its start.
    buffer = np.zeros(value.shape, f"u{value.itemsize}")
    data = to_bytes(value, dtype)
    buffer.reshape(-1).view(np.uint8)[: data.size] = data
    return onnxruntime.OrtValue.ortvalue_from_numpy_with_onnx_type(buffer, _RAW_DTYPES[dtype])


def _from_runtime(value: Any, dtype: str) -> NDArray[Any]:
    shape = tuple(value.shape())
    size = (math.prod(shape) * bit_width(dtype) + 7) // 8
    data = ctypes.string_at(value.data_ptr(), size) if size else b""
    return from_bytes(np.frombuffer(data, np.uint8), dtype, shape)


def _field(number: int, payload: bytes) -> bytes:
    head = bytearray([number << 3 | 2])
    size = len(payload)
    while size > 127:
        head.append(size & 127 | 128)
        size >>= 7
    return bytes([*head, size]) + payload
