"""Which layers of a second model add the most error, and which overflow.

A layer's own error is what is left when its inputs are right. So the second model is cut at each tensor that the first
has too, and every part is given the first model's tensors. Errors then neither add up nor hide each other.
"""

import math
import pathlib
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

import numpy as np

from strata import _core
from strata._comparing import LayerError
from strata._differences import floats, is_float
from strata._running import Runner
from strata._saving import save

Feed = Mapping[str, Any]

_HALVES = frozenset({"float16", "bfloat16"})
_FLOATS = _HALVES | {"float", "double"}
# Anything lower is the fill of a mask, which may be any very low number.
_FILL = -6e4
_GIVEN = ":given"


def _roundings(graph: _core.Graph) -> set[str]:
    """The 16-bit floats that it has, and "quantized" if it is."""
    found = {value.dtype for value in graph.values if value.dtype and value.dtype in _HALVES}
    for layer in graph.layers:
        found.update(
            ["quantized"] if "quantize" in layer.kind.lower() else [], *map(_roundings, layer.subgraphs)
        )
    return found


def added_roundings(first: _core.Graph, second: _core.Graph) -> set[str]:
    """Those that only the second has, or has for a tensor that the first holds in more bits."""
    wide = {value.name for value in first.values if value.dtype in _FLOATS - _HALVES}
    narrowed = {value.dtype for value in second.values if value.name in wide and value.dtype}
    return (_roundings(second) - _roundings(first)) | (narrowed & _HALVES)


class Blame:
    def __init__(self, first: Runner, second: Runner, folder: pathlib.Path) -> None:
        self._first, self._second, self._folder = first, second, folder
        self._errors: dict[str, float] = {}

    def ranking(self) -> tuple[LayerError, ...]:
        """By the most that each added in any run."""
        makers = {name: self._first.graph.value(name).producer for name in self._errors}
        found = [
            LayerError(name, str(maker.location).replace("\n", "\\n"), self._errors[name])
            for name, maker in makers.items()
            if maker
        ]
        return tuple(sorted((each for each in found if each.error > 0), key=lambda each: -each.error))

    def overflow(self, feed: Feed) -> tuple[str, str] | None:
        """The first float16 tensor that overflows. A CPU computes on in float32, unless the tensor is an output."""
        halves = [each for each in self._second.graph.values if each.dtype == "float16" and each.producer]
        halves.sort(key=lambda each: self._order[each.name])
        arrays = self._second.probe([each.name for each in halves], feed)
        for value, array in zip(halves, arrays, strict=True):
            count = np.count_nonzero(~(array < np.inf)) if array is not None else 0
            # A model may make infinities on purpose, in any dtype.
            if count and value.producer and not self._is_infinite_in_first(value, feed):
                return value.name, (
                    f"{value.name!r}, from {value.producer.location}, overflows float16 in {count} of {array.size}"
                    " elements, which the kernels of a CPU may hide"
                )
        return None

    def measure(self, feed: Feed) -> None:
        """It learns nothing if the second model does not run in parts."""
        wanted = dict(zip(self._shared, self._first.probe(self._shared, feed), strict=True))
        if not wanted or any(array is None for array in wanted.values()):
            return
        try:
            given = {name + _GIVEN: array for name, array in wanted.items()}
            inputs = {each.name for each in self._parts.graph.inputs}
            parts_feed = {name: array for name, array in {**feed, **given}.items() if name in inputs}
            results = self._parts.run(self._shared, parts_feed)
        except (RuntimeError, _core.Fault):
            return
        overflown = {name for name, array in wanted.items() if self._passes_range(name, array)}
        for name, got in zip(self._shared, results, strict=True):
            # What reads an infinity is not to blame for it.
            if not overflown or overflown.isdisjoint(self._cuts_before(name)):
                self._errors[name] = max(self._errors.get(name, 0), _relative_error(wanted[name], got))

    @cached_property
    def _order(self) -> dict[str, int]:
        made = (value for layer in self._second.graph.layers for value in layer.outputs if value)
        return {value.name: place for place, value in enumerate(made)}

    @cached_property
    def _shared(self) -> list[str]:
        """The tensors that both models compute, in the first one's order."""
        made = (value for layer in self._first.graph.layers for value in layer.outputs if value)
        return [
            ours.name
            for ours in made
            if ours.name in self._order
            and self._first.is_in_file(ours.name)
            and _are_alike(ours, self._second.graph.value(ours.name))
        ]

    @cached_property
    def _parts(self) -> Runner:
        parts = _core._cut_at(self._second.graph, self._shared, _GIVEN)
        save(parts, self._folder / "parts.onnx")
        return Runner(self._folder / "parts.onnx", parts)

    def _passes_range(self, name: str, array: Any) -> bool:
        is_half = self._second.graph.value(name).dtype == "float16"
        return is_half and bool((np.isfinite(array) & (array > -_FILL)).any())

    def _cuts_before(self, name: str) -> Iterator[str]:
        """The shared tensors from which the second model computes this one."""
        shared, pending, seen = set(self._shared), [self._second.graph.value(name)], set()
        while pending:
            maker = pending.pop().producer
            for value in filter(None, maker.inputs if maker else ()):
                if value.name in shared:
                    yield value.name
                elif value.name not in seen:
                    seen.add(value.name)
                    pending.append(value)

    def _is_infinite_in_first(self, value: _core.Value, feed: Feed) -> bool:
        """Of the tensor or, if the first model lacks it, of those that it is computed from."""
        names = [value.name] if value.name in self._shared else list(self._cuts_before(value.name))
        arrays = [*self._first.probe(names, feed), *feed.values()]
        return any(
            isinstance(each, np.ndarray) and is_float(each) and not (each < np.inf).all() for each in arrays
        )


def _are_alike(a: _core.Value, b: _core.Value) -> bool:
    if a.shape is None or b.shape is None or len(a.shape) != len(b.shape) or a.dtype in (None, "string"):
        return False
    sizes = [(x.constant, y.constant) for x, y in zip(a.shape, b.shape, strict=True)]
    return all(None in pair or pair[0] == pair[1] for pair in sizes) and (
        a.dtype == b.dtype or {a.dtype, b.dtype} <= _FLOATS
    )


def _relative_error(wanted: Any, got: Any) -> float:
    """For floats, a share of their norm; for others, the share that differs."""
    if wanted.shape != got.shape:
        return math.inf
    if not is_float(wanted):
        return float(np.count_nonzero(wanted != got) / max(wanted.size, 1))
    a, b = floats(wanted), floats(got)
    ordinary = np.isfinite(a) & ~((a < _FILL) & (b < _FILL / 2))
    a, b = a[ordinary], b[ordinary]
    if not np.isfinite(b).all():
        return math.inf
    unit = max(np.abs(a).max(initial=0), np.abs(b).max(initial=0)) or 1  # Squares of doubles could overflow.
    a, b = a / unit, b / unit
    return float(np.linalg.norm(a - b) / (np.linalg.norm(a) or np.linalg.norm(b) or 1))
