"""The forms in which a model and its options can be given."""

import os
from collections.abc import Mapping, Sequence
from typing import Protocol, SupportsIndex, runtime_checkable

from strata import _core

Path = str | os.PathLike[str]
Size = SupportsIndex | tuple[SupportsIndex, SupportsIndex | None]


@runtime_checkable
class Message(Protocol):
    """An `onnx.ModelProto`, recognized without importing onnx."""

    def SerializeToString(self) -> bytes: ...


def parse(
    model: Path | bytes | bytearray | memoryview | Message,
    *,
    dims: Mapping[str, Size] | None = None,
    shapes: Mapping[str, Sequence[int | str]] | None = None,
    ignore_declared: bool = False,
    data_folder: Path = "",
) -> _core.Graph:
    """Reads a model, in binary or text syntax, and infers its types. Other threads run meanwhile.

    The model's faults are not raised: they are the graph's `diagnostics`, so check `ok`.

    Args:
        model: A path, the bytes of a file, or an `onnx.ModelProto`.
        dims: A size, or an inclusive range `(low, high)`, for named input dims. `high` may be None.
        shapes: New shapes for inputs; each entry is a number or a name.
        ignore_declared: Use the declared types of the inputs only.
        data_folder: Where the external data of a model that is not a file lies.

    Raises:
        OSError: The file cannot be read.
        ValueError: An option names what the model lacks, or gives an impossible size.
    """
    return _core.parse(
        _source(model),
        [(name, _range(name, size)) for name, size in (dims or {}).items()],
        [(name, _entries(name, shape)) for name, shape in (shapes or {}).items()],
        ignore_declared,
        data_folder,
    )


def _source(model: object) -> Path | bytes:
    if isinstance(model, str | os.PathLike):
        os.stat(model)  # For the precise error, such as FileNotFoundError.
        return model
    if isinstance(model, bytes | bytearray | memoryview):
        return bytes(model)  # Copies only what could change under the graph.
    if isinstance(model, Message):
        return model.SerializeToString()
    raise TypeError(f"a model is a path, bytes or an onnx.ModelProto, not {type(model).__name__}")


def _range(name: str, size: object) -> tuple[int, int]:
    match size if isinstance(size, tuple | list) else (size, size):
        case (SupportsIndex() as low, None):
            return _range(name, (low, _core._largest_dim))
        case (SupportsIndex() as low, SupportsIndex() as high):
            if max(abs(int(low)), abs(int(high))) >= 2**63:
                raise ValueError(f"the size of {name!r} does not fit 64 bits")
            return int(low), int(high)
    raise TypeError(f"the size of {name!r} is an integer or a pair (low, high), not {size!r}")


def _entries(name: str, shape: Sequence[object]) -> list[str]:
    if isinstance(shape, str) or not all(isinstance(entry, str | SupportsIndex) for entry in shape):
        raise TypeError(f"the shape of {name!r} is a sequence of integers and names, not {shape!r}")
    return [str(entry) for entry in shape]
