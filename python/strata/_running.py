"""ONNX Runtime and NumPy, for `compare`. It is imported on first use, since the runtime is optional."""

import os
import pathlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from strata import _core
from strata._arrays import numpy_dtype
from strata._parsing import Path

try:
    import onnxruntime
except ImportError as error:
    raise ImportError("comparing needs ONNX Runtime: pip install 'strata-onnx[compare]'") from error

_FATAL = 4
# Field numbers in onnx.proto.
_MODEL_GRAPH, _GRAPH_OUTPUT, _VALUE_NAME = 7, 12, 1


class Runner:
    """A model on the CPU, with optimizations off. Whatever the runtime raises becomes a `RuntimeError`."""

    def __init__(self, source: Path | bytes, graph: _core.Graph) -> None:
        self.graph = graph
        self._source = source if isinstance(source, bytes) else os.fspath(source)
        self._session: Any = None

    def run(self, names: Sequence[str], feed: Mapping[str, Any]) -> list[Any]:
        try:
            self._session = self._session or self._open(self._source)
            return list(self._session.run(list(names), dict(feed)))
        except Exception as error:
            raise RuntimeError(" ".join(str(error).split())) from error

    def probe(self, names: Sequence[str], feed: Mapping[str, Any]) -> list[Any]:
        """Inner tensors. One that the file does not name, as inside a function, is None."""
        model = self._source if isinstance(self._source, bytes) else pathlib.Path(self._source).read_bytes()
        outputs = {value.name for value in self.graph.outputs}
        found = [name for name in names if name in outputs or self._is_in_file(name)]
        # Protobuf merges a repeated message, so outputs can be added without decoding the model.
        added = b"".join(
            _field(_GRAPH_OUTPUT, _field(_VALUE_NAME, name.encode())) for name in found if name not in outputs
        )
        try:
            arrays = self._open(model + _field(_MODEL_GRAPH, added)).run(found, dict(feed)) if found else []
        except Exception:  # NumPy has no form for some dtypes. The output that differs is then named.
            return [None] * len(names)
        by_name = dict(zip(found, arrays, strict=True))
        return [by_name.get(name) for name in names]

    def _is_in_file(self, name: str) -> bool:
        maker = self.graph.value(name).producer
        return maker is not None and not maker.location.path

    def _open(self, model: str | bytes) -> Any:
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.log_severity_level = _FATAL
        if isinstance(model, bytes) and isinstance(self._source, str):
            folder = os.path.dirname(os.path.abspath(self._source))
            options.add_session_config_entry("session.model_external_initializers_file_folder_path", folder)
        return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def _field(number: int, payload: bytes) -> bytes:
    head = bytearray([number << 3 | 2])
    size = len(payload)
    while size > 127:
        head.append(size & 127 | 128)
        size >>= 7
    return bytes([*head, size]) + payload


def random_feed(
    inputs: Sequence[_core.Value], sizes: Mapping[str, int], given: Mapping[str, Any], seed: int
) -> dict[str, Any]:
    chance = np.random.default_rng(seed)
    feed = dict(given)
    for value in inputs:
        if value.name in given:
            continue
        if value.shape is None or value.dtype is None:
            raise ValueError(f"the input {value.name!r} is {value.type}, so it needs a shape or a value")
        shape = [dim.evaluate(sizes) or 0 for dim in value.shape]
        dtype = numpy_dtype(value.dtype)
        # 0 and 1 are valid as masks, and as indices into any table.
        numbers = np.asarray(
            chance.integers(0, 2, shape) if dtype.kind in "biuO" else chance.normal(size=shape)
        )
        feed[value.name] = (numbers.astype(str) if dtype.kind == "O" else numbers).astype(dtype)
    return feed


def batch_difference(
    single: Runner, batched: Runner, samples: Sequence[dict[str, Any]], batch: str, tolerance: float
) -> tuple[str | None, str | None]:
    """An output on which a batch differs from its samples, and how. Only outputs with a batch axis count."""

    def axis_of(value: _core.Value) -> int | None:
        axes = [axis for axis, dim in enumerate(value.shape or ()) if str(dim) == batch]
        return axes[0] if len(axes) == 1 else None

    feed = dict(samples[0])
    has_batch = [name for name in feed if axis_of(batched.graph.value(name)) == 0]
    axes = {value.name: axis for value in batched.graph.outputs if (axis := axis_of(value)) is not None}
    parts = [single.run(list(axes), feed | {name: each[name] for name in has_batch}) for each in samples]
    feed |= {name: np.concatenate([each[name] for each in samples]) for name in has_batch}
    try:
        results = batched.run(list(axes), feed)
    except RuntimeError as error:
        return None, f"the second model does not run: {error}"
    for place, (name, axis) in enumerate(axes.items()):
        if found := difference(
            np.concatenate([each[place] for each in parts], axis), results[place], tolerance
        ):
            return name, f"{name!r} of a batch, beside its samples, {found}"
    return None, None


def difference(wanted: Any, got: Any, tolerance: float) -> str | None:
    """How `got` differs, in words that follow the tensor's name."""
    if isinstance(wanted, dict) and isinstance(got, dict) and wanted.keys() == got.keys():
        return difference(np.array(list(wanted.values())), np.array([got[key] for key in wanted]), tolerance)
    if isinstance(wanted, list) and isinstance(got, list):
        if len(wanted) != len(got):
            return f"has {len(got)} items, not {len(wanted)}"
        return next(
            filter(None, (difference(a, b, tolerance) for a, b in zip(wanted, got, strict=True))), None
        )
    if not isinstance(wanted, np.ndarray) or not isinstance(got, np.ndarray):
        return None if type(wanted) is type(got) and wanted == got else "is another kind of value"
    if (wanted.dtype, wanted.shape) != (got.dtype, got.shape):
        return f"is {got.dtype}{list(got.shape)}, not {wanted.dtype}{list(wanted.shape)}"
    if wanted.dtype.kind != "f":
        count = np.count_nonzero(wanted != got)
        return f"differs in {count} of {wanted.size} elements" if count else None
    finite = np.isfinite(wanted) & np.isfinite(got)
    if not np.array_equal(wanted[~finite], got[~finite], equal_nan=True):
        return "has other infinities or NaNs"
    a, b = wanted[finite].astype(np.float64), got[finite].astype(np.float64)
    error = np.linalg.norm(a - b) / max(float(np.linalg.norm(a)), float(np.finfo(np.float32).eps))
    # No float16 result is exact to 1e-3.
    allowed = max(tolerance, 10 * float(np.finfo(wanted.dtype).eps)) if tolerance else 0
    return f"differs by {error:.2g} of its norm" if error > allowed else None
