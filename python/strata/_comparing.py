"""`compare`: whether two models compute the same. NumPy and ONNX Runtime are imported on first use."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from strata import _core
from strata._parsing import Model, Path, Shapes, Size, _source, parse

Sample = Path | Mapping[str, Any]


@dataclass(frozen=True)
class Comparison:
    """It is true if the models agree."""

    sizes: tuple[dict[str, int], ...]
    """The input dims of each run. A difference is in the last."""
    tensor: str | None = None
    """The first tensor that differs, if there is one to name."""
    difference: str | None = None
    noisy: tuple[str, ...] = ()
    """The outputs that exceed the tolerance, but agree as well as the first model does with itself."""

    def __bool__(self) -> bool:
        return self.difference is None

    def __str__(self) -> str:
        runs = [",".join(f"{name}={size}" for name, size in sizes.items()) for sizes in self.sizes]
        if self.difference is not None:
            return self.difference + (f", at {runs[-1]}" if runs and runs[-1] else "")
        said = f"the same in {len(runs)} run{'s' * (len(runs) != 1)}"
        if any(runs):
            said += f", at {'; '.join(dict.fromkeys(runs))}"
        if self.noisy:
            said += (
                f"; in {', '.join(map(repr, self.noisy))}, only as far as the first model agrees with itself"
            )
        return said


def compare(
    a: Model,
    b: Model,
    *,
    dims: Mapping[str, Size] | None = None,
    shapes: Shapes | None = None,
    inputs: Mapping[str, Any] | None = None,
    samples: Sample | Iterable[Sample] | None = None,
    runs: int = 3,
    tolerance: float = 1e-3,
    seed: int = 0,
) -> Comparison:
    """Runs both models on the same inputs in ONNX Runtime, with its optimizer off and on.

    If an output differs, the result names the first tensor on the way to it that both models have and
    that differs.

    Args:
        a: The reference, in any form that `parse` takes.
        b: The model to hold against it.
        dims: A size or a range for named input dims of `a`.
        shapes: Shapes for inputs of `a`.
        inputs: Arrays that every run takes. Random integers are 0 or 1, and masks are padded.
        samples: Real inputs in place of random ones: .npz files, folders of them, or arrays by name.
        runs: How many runs on random inputs to compare, at sizes that `a` accepts.
        tolerance: By how much a float may differ, relative to itself and to the elements like it.
        seed: Decides the sizes and the random inputs.

    Raises:
        ImportError: ONNX Runtime is not installed.
        OSError: A file cannot be read.
        ValueError: An option or a sample is wrong, or an input needs a shape or a value.
        RuntimeError: A model has errors, or `a` does not run on a sample or at any size that was tried.
    """
    from strata._comparison_runs import interface_difference, on_random_inputs, on_samples
    from strata._running import Runner
    from strata._trials import Trials

    if runs < 1 or not tolerance >= 0:
        raise ValueError("there must be at least one run, and a tolerance of at least 0")
    sources = _source(a), _source(b)
    graphs = _sound(parse(sources[0], dims=dims, shapes=shapes), a), _sound(parse(sources[1]), b)
    if problem := interface_difference(*graphs):
        return Comparison((), *problem)
    trials = Trials(Runner(sources[0], graphs[0]), Runner(sources[1], graphs[1]), tolerance)
    if samples is None:
        sizes, found = on_random_inputs(trials, *graphs, inputs or {}, runs, seed)
    else:
        sizes, found = on_samples(trials, graphs[0], inputs or {}, samples)
    tensor, difference = found or (None, None)
    return Comparison(tuple(sizes), tensor, difference, tuple(trials.noisy))


def _sound(graph: _core.Graph, model: Model) -> _core.Graph:
    for diagnostic in graph.diagnostics:
        if diagnostic.severity == "error":
            name = f"{os.fspath(model)}: " if isinstance(model, str | os.PathLike) else ""
            raise RuntimeError(f"{name}{diagnostic}")
    return graph
