"""Changes to a graph, which itself stays as it is. docs/editing.md has recipes."""

import threading
import weakref
from collections import UserDict
from collections.abc import Mapping, MutableMapping
from typing import Any, overload

from strata import _core
from strata._building import Builder, Data, DType, Shape, attributes_of, type_of
from strata._core import Graph, Layer, Tensor, Type, Value


class Metadata(UserDict[str, str]):
    def __setitem__(self, key: str, value: str) -> None:
        if not isinstance(key, str) or not isinstance(value, str):
            raise TypeError(f"metadata maps strings to strings, not {key!r} to {value!r}")
        super().__setitem__(key, value)


class _Edits(threading.local):
    """The edits that this thread has begun, the latest last."""

    def __init__(self) -> None:
        self.begun: list[weakref.ref[Edit]] = []


_edits = _Edits()


def latest_edit_of(value: Value) -> "Edit | None":
    alive = (edit for each in reversed(_edits.begun) if (edit := each()))
    return next((edit for edit in alive if edit._edit.is_open_for(value)), None)


class Edit(Builder):
    """What `graph.edit()` gives. It takes the graph's layers and values, and the values that it has returned.

    Types follow each call at once. One that would leave an output without a valid computation raises `Fault`, and
    changes nothing. A part of another graph, or a name that is taken, raises `ValueError`.
    """

    def __init__(self, graph: Graph) -> None:
        self._edit = _core._edit(graph)
        self._metadata = Metadata(graph.metadata)
        super().__init__(self._edit)
        _edits.begun = [*(each for each in _edits.begun if each()), weakref.ref(self)]

    @property
    def metadata(self) -> MutableMapping[str, str]:
        """The model's `metadata_props`, to read and change."""
        self._edit.check_open()
        return self._metadata

    @metadata.setter
    def metadata(self, entries: Mapping[str, str]) -> None:
        self._edit.check_open()
        self._metadata = Metadata(entries)

    @property
    def inputs(self) -> tuple[Value, ...]:
        return self._edit.inputs()

    @property
    def outputs(self) -> dict[str, Value]:
        return dict(self._edit.outputs())

    def value(self, name: str) -> Value:
        """What now stands for this name, with the type that it now has. Raises `KeyError` if nothing does."""
        try:
            return self._edit.value(name)
        except IndexError:
            raise KeyError(name) from None

    def add_input(self, name: str, dtype: "Type | DType", shape: Shape | None = None) -> Value:
        """In the shape, a name that another input has is that dim, and None is a dim of its own."""
        if isinstance(dtype, Type) != (shape is None):
            raise TypeError("an input takes a dtype and a shape, or a `Type` alone")
        return self._edit.add_input(name, dtype if isinstance(dtype, Type) else type_of(dtype, shape))

    def remove_input(self, value: Value) -> None:
        """No output may still need it. An input that was replaced goes without this."""
        self._edit.remove_input(value)

    def set_outputs(self, /, *values: Value, **named: Value) -> None:
        """These, and no others. An inner value that has the name of an output gives it up."""
        self._edit.set_outputs([*(("", each) for each in values), *named.items()])

    def add_outputs(self, /, *values: Value, **named: Value) -> None:
        self._edit.add_outputs([*(("", each) for each in values), *named.items()])

    def rename(self, value: Value, name: str) -> None:
        self._edit.rename(value, name)

    @overload
    def replace(self, before: Value, after: "Value | Data", /) -> None: ...
    @overload
    def replace(self, together: "Mapping[Value, Value | Data]", /) -> None: ...
    def replace(self, before: Any, after: Any = None, /) -> None:
        """From now on `after` is read in place of `before`, except by the new layers that compute `after`.

        Outputs keep their names. A mapping replaces values that only fit together, such as a weight and its bias.
        """
        pairs = before.items() if isinstance(before, Mapping) else [(before, after)]
        self._edit.replace([(old, self._value_for(old, new)) for old, new in pairs])

    def _value_for(self, old: Value, new: "Value | Data") -> Value:
        if isinstance(new, Value):
            return new
        if not isinstance(old, Value):
            raise TypeError(f"a value is needed, not {old!r}")
        if new is None or isinstance(new, str):
            raise TypeError(f"a value or an array is needed, not {new!r}")
        is_loose = not isinstance(new, Tensor) and getattr(new, "dtype", "float64") == "float64"
        return self.constant(new, old.dtype if is_loose and "float" in str(old.dtype) else None)

    def set_input(self, layer: Layer, slot: int, value: "Value | Data | None") -> None:
        """Makes one layer read another value in this place of `layer.inputs`. None omits it."""
        if slot < 0:
            raise ValueError(f"slots count from 0, so there is no slot {slot}")
        if value is not None and not isinstance(value, Value):
            old = layer.inputs[slot] if slot < len(layer.inputs) else None
            value = self._value_for(old, value) if old else self.constant(value)
        self._edit.set_input(layer, slot, value)

    def set_attributes(self, layer: Layer, /, **attributes: Any) -> None:
        """By ONNX's names, as `layer.attributes` has them. The others stay, and None brings the default back."""
        self._edit.set_attributes(layer, attributes_of(attributes))

    def remove(self, layer: Layer) -> None:
        """What read its first output then reads its first input."""
        self._edit.remove(layer)

    def add_graph(self, graph: Graph, /, *inputs: Value) -> tuple[Value, ...]:
        """All layers of another graph, of any opset, on these inputs. Returns what stands for its outputs."""
        return self._edit.add_graph(graph, inputs)

    def commit(self) -> Graph:
        """The new graph, without the layers and constants that no output needs. This ends the edit."""
        return self._edit.commit(list(self._metadata.items()))
