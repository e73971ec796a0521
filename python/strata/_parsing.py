"""The forms in which a model and its options can be given."""

import os
import pathlib
import re
import warnings
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol, SupportsIndex, runtime_checkable

from strata import _core

Path = str | os.PathLike[str]
Size = SupportsIndex | tuple[SupportsIndex, SupportsIndex | None]
Shapes = Mapping[str, Sequence[int | str | None]]

_LARGEST_MESSAGE = 2**31 - 1


@runtime_checkable
class Message(Protocol):
    """An `onnx.ModelProto`, recognized without importing onnx."""

    def SerializeToString(self) -> bytes: ...


Model = Path | bytes | bytearray | memoryview | Message


class Operator(NamedTuple):
    """An ONNX operator, the kind of layer that it becomes, and the opsets that brought a new form of it."""

    domain: str
    name: str
    kind: str
    opsets: tuple[int, ...]


def parse(
    model: Model,
    *,
    dims: Mapping[str, Size] | None = None,
    shapes: Shapes | None = None,
    ignore_declared: bool = False,
    data_folder: Path = "",
    lazy: bool = False,
) -> _core.Graph:
    """Reads a model, in binary or text syntax, and infers its types. Other threads run meanwhile.

    The model's faults are not raised: they are the graph's `diagnostics`, so check `ok`.

    Args:
        model: A path, the bytes of a file, or an `onnx.ModelProto`.
        dims: A size, or an inclusive range `(low, high)`, for named input dims. `high` may be None.
        shapes: New shapes for inputs; each entry is a number, a name, or None or -1 to leave it open.
        ignore_declared: Use the declared types of the inputs only.
        data_folder: Where the external data of a model that is not a file lies.
        lazy: Leave large tensors in the model's file, as external data always is. Using them then raises
            `OSError` if the file has changed.

    Raises:
        OSError: The file cannot be read.
        ValueError: An option names what the model lacks, or gives an impossible size.
    """
    return _request(model, dims, shapes, ignore_declared, data_folder, lazy).parse()


def check(
    model: Model,
    *,
    allow: Sequence[str] = (),
    static: bool = False,
    all_sizes: bool = False,
    dims: Mapping[str, Size] | None = None,
    shapes: Shapes | None = None,
    ignore_declared: bool = False,
    data_folder: Path = "",
) -> _core.Verdict:
    """Judges a model as `strata check` does: it passes without errors and warnings.

    Args:
        model: This, `dims` and the later arguments are as for `parse`.
        allow: The codes of diagnostics that pass, as notes.
        static: Fail on any dim that is not a number.
        all_sizes: Fail on a requirement that some size in the dims' ranges may break.
    """
    return _request(model, dims, shapes, ignore_declared, data_folder, True).check(allow, static, all_sizes)


def annotate(
    model: Path,
    output: Path,
    *,
    dims: Mapping[str, int] | None = None,
    ignore_declared: bool = False,
    share_weights: bool = False,
) -> None:
    """Copies a model's file with its inferred types, as `strata annotate` does. `output` may be `model`.

    Weights go where `save` puts them. It warns of those that are absent, and raises `Fault` if the model has errors.
    """
    request = _request(pathlib.Path(model), dims, None, ignore_declared, "", True)
    for message in request.annotate(output, share_weights):
        warnings.warn(message, stacklevel=2)


def operators() -> list[Operator]:
    """Every operator that Strata knows, as `strata ops` lists them."""
    return [Operator(*row) for row in _core._operators()]


def _request(
    model: Model,
    dims: Mapping[str, Size] | None,
    shapes: Shapes | None,
    ignore_declared: bool,
    data_folder: Path,
    lazy: bool,
) -> _core._Request:
    return _core._Request(
        _source(model),
        [(name, _range(name, size)) for name, size in (dims or {}).items()],
        [(name, _entries(name, shape)) for name, shape in (shapes or {}).items()],
        ignore_declared,
        data_folder,
        lazy,
    )


def _source(model: object) -> Path | bytes:
    if isinstance(model, str | os.PathLike):
        os.stat(model)  # For the precise error, such as FileNotFoundError.
        return model
    if isinstance(model, bytes | bytearray | memoryview):
        return bytes(model)  # Copies only what could change under the graph.
    if isinstance(model, Message):
        return _serialized(model)
    raise TypeError(f"a model is a path, bytes or an onnx.ModelProto, not {type(model).__name__}")


def _serialized(model: Message) -> bytes:
    advice = "a ModelProto over 2 GiB cannot be serialized; save it with external data, and pass the path"
    try:
        data = model.SerializeToString()
    except Exception as error:  # Its class depends on protobuf's implementation.
        raise ValueError(f"{advice} ({error})") from error
    if len(data) > _LARGEST_MESSAGE:
        raise ValueError(advice)
    return data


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
    if isinstance(shape, str) or not all(isinstance(entry, str | SupportsIndex | None) for entry in shape):
        raise TypeError(f"the shape of {name!r} is a sequence of integers and names, not {shape!r}")
    # An open dim is called as one that the model gives no name.
    stem = re.sub(r"\W|^(?=\d)", "_", name, flags=re.ASCII)
    return [f"{stem}_{axis}" if entry in (None, -1) else str(entry) for axis, entry in enumerate(shape)]
