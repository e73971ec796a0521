"""Adding layers and constants by ONNX's names, which edits and patterns do alike. Only arrays need NumPy."""

import numbers
import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, overload

from strata import _core
from strata._core import Dim, Tensor, Type, Value

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, DTypeLike

Data: TypeAlias = "Tensor | ArrayLike"
Operand: TypeAlias = "Value | Dim | Sequence[Dim | int] | Data"
DType: TypeAlias = "str | DTypeLike"
Shape = Sequence[Dim | int | str | None]
TypeLike: TypeAlias = "Type | tuple[DType, Shape | None]"


class Builder:
    """A mistake raises `Fault`, with what `strata check` would say of the node, and adds nothing."""

    def __init__(self, session: _core._Session) -> None:
        self._session = session

    @overload
    def op(
        self,
        op_type: str,
        /,
        *inputs: "Operand | None",
        outputs: None = None,
        domain: str = "",
        version: int | None = None,
        types: Sequence[TypeLike] = (),
        name: str = "",
        attributes: Mapping[str, Any] | None = None,
        **named: Any,
    ) -> Value: ...
    @overload
    def op(
        self,
        op_type: str,
        /,
        *inputs: "Operand | None",
        outputs: int,
        domain: str = "",
        version: int | None = None,
        types: Sequence[TypeLike] = (),
        name: str = "",
        attributes: Mapping[str, Any] | None = None,
        **named: Any,
    ) -> tuple[Value, ...]: ...
    def op(
        self,
        op_type: str,
        /,
        *inputs: "Operand | None",
        outputs: int | None = None,
        domain: str = "",
        version: int | None = None,
        types: Sequence[TypeLike] = (),
        name: str = "",
        attributes: Mapping[str, Any] | None = None,
        **named: Any,
    ) -> Value | tuple[Value, ...]:
        """The typed output of a new layer, or a tuple of them if `outputs` is given or it must have several.

        Args:
            op_type: An ONNX operator. One that is newer than the graph's opset is decomposed on saving.
            inputs: Values, None for an omitted one, and what becomes a constant. Numbers, lists, dims and float64
                arrays take the dtype that the operator wants.
            outputs: How many it has.
            domain: Any. An operator that Strata does not know takes the type of a value that it replaces.
            version: Of the domain; by default the model's, or 1.
            types: Those of the outputs of such an operator, each a `Type` or a pair of a dtype and a shape.
            name: Of the layer.
            attributes: Those that have the name of one of these keywords.
            named: The other attributes. A dtype may be given by its name.
        """
        made = self._session.op(
            op_type,
            [_argument(each) for each in inputs],
            attributes_of({**(attributes or {}), **named}),
            domain,
            version,
            name,
            outputs,
            [each if isinstance(each, Type) else type_of(*each) for each in types],
        )
        return made[0] if outputs is None and len(made) == 1 else made

    def constant(self, data: Data, dtype: "DType | None" = None) -> Value:
        """A copy of the data. Without a `dtype` an array keeps its own, and Python's floats have 32 bits."""
        if isinstance(data, Tensor) and dtype is None:
            return self._session.constant(data)
        tensor = _tensor(data.numpy() if isinstance(data, Tensor) else data, dtype)
        if dtype is None and tensor.dtype == "double" and not hasattr(data, "dtype"):
            tensor = _tensor(data, "float")
        return self._session.constant(tensor)


def dtype_name(dtype: DType) -> str:
    if isinstance(dtype, str):
        return {"float32": "float", "float64": "double"}.get(dtype, dtype)
    from strata._arrays import onnx_dtype

    return onnx_dtype(dtype)


def type_of(dtype: DType, shape: Shape | None) -> Type:
    if shape is None:
        return _core._type(dtype_name(dtype), None)
    if isinstance(shape, str) or not all(
        isinstance(each, str | None) or hasattr(each, "__index__") for each in shape
    ):
        raise TypeError(f"a shape is a sequence of integers, dims, names and None, not {shape!r}")
    entries = (each if isinstance(each, Dim | str | None) else int(each) for each in shape)
    return _core._type(dtype_name(dtype), tuple(None if each in (-1, "") else each for each in entries))


def attributes_of(given: Mapping[str, Any]) -> dict[str, Any]:
    return {name: _attribute(each) for name, each in given.items()}


def _attribute(value: Any) -> Any:
    if isinstance(value, Dim):
        return int(value)
    if isinstance(value, Sequence) and not isinstance(value, str | bytes):
        return [_attribute(each) for each in value]
    if isinstance(value, type) or (hasattr(value, "kind") and hasattr(value, "itemsize")):
        return dtype_name(value)
    if _is_array(value):
        return _tensor(value)
    return value.item() if hasattr(value, "item") else value


def _is_array(value: object) -> bool:
    return "numpy" in sys.modules and isinstance(value, sys.modules["numpy"].ndarray)


def _tensor(data: Any, dtype: "DType | None" = None) -> Tensor:
    from strata._arrays import to_tensor

    return to_tensor(data, None if dtype is None else dtype_name(dtype))


class Castable(NamedTuple):
    """An input that takes the dtype which its operator wants."""

    tensor: Tensor


def castable(given: Any) -> Any:
    return Castable(_tensor(given)) if _is_array(given) else given


def _is_size(given: object) -> bool:
    """Whether a `Dim` can hold it."""
    if isinstance(given, numbers.Integral) and not isinstance(given, bool):
        return -(2**63) <= int(given) < 2**63
    return isinstance(given, Dim)


def _argument(given: Any) -> Any:
    if isinstance(given, Value | Tensor | Dim | Castable | bool | float | None):
        return given
    if isinstance(given, int) and not 2**63 <= given < 2**64:
        return given if _is_size(given) else float(given)
    if isinstance(given, str):
        raise TypeError(f"an input is a value, not its name; use value({given!r})")
    if isinstance(given, list | tuple | range):
        if all(map(_is_size, given)):
            return [each if isinstance(each, Dim) else int(each) for each in given]
        if any(isinstance(each, Value) for each in given):
            raise TypeError("a list becomes a constant; pass values one by one, or join them with Concat")
    tensor = _tensor(given)
    return tensor if _is_array(given) and tensor.dtype != "double" else Castable(tensor)
