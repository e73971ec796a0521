"""Runs two models in ONNX Runtime, and finds the first tensor on which they differ."""

import math
import os
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from strata import _core
from strata._parsing import Message, Path, Size, _source, parse

if TYPE_CHECKING:
    from strata._running import Runner

Model = Path | bytes | bytearray | memoryview | Message
Sizes = dict[str, int]

# How many choices of sizes are tried for each run that is asked for.
_TRIES = 5
_BATCH = 3


@dataclass(frozen=True)
class Comparison:
    """It is true if the models agree."""

    sizes: tuple[Sizes, ...]
    """The input dims of each run. A difference is in the last."""
    tensor: str | None = None
    """The first tensor that differs, if there is one to name."""
    difference: str | None = None

    def __bool__(self) -> bool:
        return self.difference is None

    def __str__(self) -> str:
        runs = [",".join(f"{name}={size}" for name, size in sizes.items()) for sizes in self.sizes]
        if self.difference is not None:
            return self.difference + (f", at {runs[-1]}" if runs and runs[-1] else "")
        return f"the same in {len(runs)} run{'s' * (len(runs) != 1)}" + (
            f", at {'; '.join(runs)}" * any(runs)
        )


def compare(
    a: Model,
    b: Model,
    *,
    dims: Mapping[str, Size] | None = None,
    shapes: Mapping[str, Sequence[int | str]] | None = None,
    inputs: Mapping[str, Any] | None = None,
    runs: int = 3,
    tolerance: float = 1e-3,
    seed: int = 0,
) -> Comparison:
    """Runs both models on the same random inputs, at several sizes that `a` accepts.

    If an output differs, the result names the first tensor on the way to it that both models have and
    that differs.

    Args:
        a: The reference, in any form that `parse` takes.
        b: The model to hold against it.
        dims: A size or a range for named input dims of `a`.
        shapes: Shapes for inputs of `a`.
        inputs: Arrays for the inputs that must not be random. Random integers are 0 or 1.
        runs: How many runs to compare.
        tolerance: By how much floats may differ, relative to the whole tensor's norm.
        seed: Decides the sizes and the inputs.

    Raises:
        ImportError: ONNX Runtime is not installed.
        OSError: A file cannot be read.
        ValueError: An option is wrong, or an input needs a shape or a value.
        RuntimeError: A model has errors, or `a` runs at none of the sizes that were tried.
    """
    from strata._running import Runner, batch_difference, difference, random_feed

    if runs < 1 or not tolerance >= 0:
        raise ValueError("there must be at least one run, and a tolerance of at least 0")
    sources = _source(a), _source(b)
    graphs = _sound(parse(sources[0], dims=dims, shapes=shapes), a), _sound(parse(sources[1]), b)
    if problem := _interface_difference(*graphs):
        return Comparison((), *problem)
    given = dict(inputs or {})
    fixed = _fixed_sizes(*graphs, given)
    first, second = (Runner(source, graph) for source, graph in zip(sources, graphs, strict=True))
    outputs = [value.name for value in graphs[0].outputs]
    done: list[Sizes] = []
    failure = "Strata finds no sizes that it accepts"
    for number, sizes in enumerate(_choices_of_sizes(graphs[0], fixed, runs * _TRIES, seed)):
        feed = random_feed(_needed(graphs[0]), sizes, given, seed + number)
        try:
            wanted = first.run(outputs, feed)
            if difference(wanted, first.run(outputs, feed), tolerance):
                raise RuntimeError("it gives other results each time")
        except RuntimeError as error:
            failure = str(error)
            continue
        done.append(sizes)
        try:
            results = second.run(outputs, feed)
        except RuntimeError as error:
            return Comparison(tuple(done), None, f"the second model does not run: {error}")
        for name, x, y in zip(outputs, wanted, results, strict=True):
            if found := difference(x, y, tolerance):
                tensor, how = _first_on_the_way(name, first, second, feed, tolerance) or (name, found)
                maker = graphs[0].value(tensor).producer
                origin = f", from {maker.location}," if maker else ""
                return Comparison(tuple(done), tensor, f"{tensor!r}{origin} {how}")
        if len(done) == runs:
            break
    if not done:
        raise RuntimeError(f"the first model does not run: {failure}")
    if (batch := _freed_batch(*graphs)) and not given:
        samples = [random_feed(_needed(graphs[0]), done[-1], {}, seed + each) for each in range(_BATCH)]
        done.append(done[-1] | {batch: _BATCH})
        return Comparison(tuple(done), *batch_difference(first, second, samples, batch, tolerance))
    return Comparison(tuple(done))


def _freed_batch(a: _core.Graph, b: _core.Graph) -> str | None:
    """The dim that `b` has wherever an input of `a` has 1 on axis 0, as after `free_batch`."""
    shapes = [(value.shape, b.value(value.name).shape) for value in _needed(a)]
    dims = [theirs[0] for ours, theirs in shapes if ours and theirs and ours[0].constant == 1]
    names = {str(dim) for dim in dims}
    is_new = names.isdisjoint(symbol.name for symbol in a.symbols)
    return names.pop() if len(names) == 1 and is_new and dims[0].symbols else None


def _sound(graph: _core.Graph, model: Model) -> _core.Graph:
    for diagnostic in graph.diagnostics:
        if diagnostic.severity == "error":
            name = f"{os.fspath(model)}: " if isinstance(model, str | os.PathLike) else ""
            raise RuntimeError(f"{name}{diagnostic}")
    return graph


def _needed(graph: _core.Graph) -> list[_core.Value]:
    return [value for value in graph.inputs if value.tensor is None]


def _interface_difference(a: _core.Graph, b: _core.Graph) -> tuple[str, str] | None:
    for side, ours, theirs in (("input", _needed(a), _needed(b)), ("output", a.outputs, b.outputs)):
        for which, these, those in (("first", ours, theirs), ("second", theirs, ours)):
            names = {value.name for value in those}
            for value in these:
                if value.name not in names:
                    return value.name, f"only the {which} model has the {side} {value.name!r}"
    return None


def _fixed_sizes(a: _core.Graph, b: _core.Graph, given: Mapping[str, Any]) -> Sizes:
    """The dims of `a` for which `b` or a given array has a number."""
    if unknown := given.keys() - {value.name for value in a.inputs}:
        raise ValueError(f"the model has no input {min(unknown)!r}")
    fixed = {}
    for value in _needed(a):
        numbers = [dim.constant for dim in b.value(value.name).shape or ()]
        for dim, number in zip(
            value.shape or (), getattr(given.get(value.name), "shape", numbers), strict=False
        ):
            if dim.symbols and number is not None:
                fixed[dim.symbols[0].name] = number
    return fixed


def _choices_of_sizes(graph: _core.Graph, fixed: Sizes, count: int, seed: int) -> Iterator[Sizes]:
    """Small sizes first. Different dims get different sizes, so that a mix-up of two shows."""
    chance = random.Random(seed)
    symbols = [symbol for symbol in graph.symbols if symbol.cause == "input"]
    leading = {symbol.name for value in _needed(graph) if value.shape for symbol in value.shape[0].symbols}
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


def _first_on_the_way(
    output: str, first: "Runner", second: "Runner", feed: Mapping[str, Any], tolerance: float
) -> tuple[str, str] | None:
    from strata._running import difference

    theirs = {value.name for value in second.graph.values if value.producer}
    needed = {output}
    names = []
    for layer in reversed(first.graph.layers):
        made = [value.name for value in layer.outputs if value and value.name in needed]
        names += [name for name in reversed(made) if name in theirs and name != output]
        needed.update(value.name for value in layer.inputs if value and made)
    names.reverse()
    pairs = zip(names, first.probe(names, feed), second.probe(names, feed), strict=True)
    for name, x, y in pairs:
        if x is not None and y is not None and (found := difference(x, y, tolerance)):
            return name, found
    return None
