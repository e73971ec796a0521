"""Sizes that a model accepts, and random inputs of those sizes."""

import math
import random
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from strata import _core
from strata._arrays import float_info, numpy_dtype

Sizes = dict[str, int]

_VIEWS = {"Expand", "Identity", "Reshape", "Slice", "Squeeze", "Unsqueeze"}
_READERS_OF_MASKS = {"Cast", "Equal", "Greater", "Mul", "Sub"}
_READERS_OF_ADDED_MASKS = {"Add", "Attention", "MultiHeadAttention"}


def needed_inputs(graph: _core.Graph) -> list[_core.Value]:
    return [value for value in graph.inputs if value.tensor is None]


def choices_of_sizes(graph: _core.Graph, fixed: Sizes, count: int, seed: int) -> Iterator[Sizes]:
    """Small sizes first. Different dims get different sizes, so that a mix-up of two shows."""
    chance = random.Random(seed)
    symbols = [symbol for symbol in graph.symbols if symbol.cause == "input"]
    shapes = [value.shape for value in needed_inputs(graph)]
    leading = {symbol.name for shape in shapes if shape for symbol in shape[0].symbols}
    conditions = [requirement.condition for requirement in _core.accepted_sizes(graph).requirements]
    for attempt in range(count):
        wanted = {}
        for symbol in symbols:
            size = (attempt + 1) % 3 + 1 if symbol.name in leading else chance.randint(4, 12 + 16 * attempt)
            low, high = symbol.bounds
            wanted[symbol.name] = int(min(max(size, low or 0), math.inf if high is None else high))
        wanted |= fixed
        if all(condition.evaluate(wanted) is not False for condition in conditions):
            yield wanted
        elif offers := [offer for offer in _core.nearest_sizes(graph, wanted) if offer | fixed == offer]:
            yield wanted | offers[-1]


def random_feed(
    graph: _core.Graph, sizes: Sizes, given: Mapping[str, Any], seed: int, turn: int
) -> dict[str, Any]:
    """Three turns in a row have each kind of padding, and one of them has zeros and ties among its floats."""
    chance = np.random.default_rng([abs(seed), turn])
    feed = dict(given)
    for value in needed_inputs(graph):
        if value.name in given:
            continue
        if value.shape is None or value.dtype is None:
            raise ValueError(f"the input {value.name!r} is {value.type}, so it needs a shape or a value")
        shape = [dim.evaluate(sizes) or 0 for dim in value.shape]
        dtype = numpy_dtype(value.dtype)
        is_float = "float" in dtype.name
        numbers: Any
        if math.prod(shape) > 1 and _is_mask(value):
            numbers = _padded_mask(shape, turn, chance)
            if is_float and _readers(value) <= _READERS_OF_ADDED_MASKS:
                numbers = np.where(numbers, 0, float(float_info(dtype).min))
        elif not is_float:
            numbers = chance.integers(0, 2, shape)  # These are indices into any table.
        elif turn % 3 == 2 and math.prod(shape) > 1:
            numbers = np.rint(2 * chance.normal(size=shape)) / 2
        else:
            numbers = chance.normal(size=shape)
        feed[value.name] = np.asarray(numbers, str if dtype.kind == "O" else None).astype(dtype)
    return feed


def _is_mask(value: _core.Value) -> bool:
    if value.dtype == "bool" or "mask" in value.name.lower():
        return True
    return value.dtype in ("int32", "int64") and _readers(value) <= _READERS_OF_MASKS


def _readers(value: _core.Value) -> set[str]:
    """The operators that compute with a value's elements."""
    found, left, seen = set(), [value], {value.name}
    while left:
        for layer in left.pop().consumers:
            if layer.op_type not in _VIEWS:
                found.add(layer.op_type)
            elif (view := layer.outputs[0]) and view.name not in seen:
                seen.add(view.name)
                left.append(view)
    return found - {"Shape"}


def _padded_mask(shape: list[int], turn: int, chance: np.random.Generator) -> NDArray[np.bool_]:
    """Padded on the left; or with a wholly masked row and holes; or on the right. The second row is full."""
    length = shape[-1]
    rows = math.prod(shape[:-1])
    if turn % 3 == 1:
        kept = chance.random((rows, length)) < 0.5
        kept[0] = False
    else:
        kept = np.arange(length) >= chance.integers(min(1, length - 1), length, (rows, 1))
        kept[0] = np.arange(length) >= (length // 2 if turn % 3 else length - 1)
    kept[1:2] = True
    return (kept[:, ::-1] if turn % 3 == 2 else kept).reshape(shape)
