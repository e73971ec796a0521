"""`compare`: whether two models compute the same. NumPy and ONNX Runtime are imported on first use."""

import math
import os
import pathlib
import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from strata import _core
from strata._parsing import Model, Path, Shapes, Size, _source, parse

Sample = Path | Mapping[str, Any]


# What a model in 16 bits may differ by, if the other is not. The worst element of a sound transformer needs 0.02.
_TOLERANCES = {"float16": 0.03, "bfloat16": 0.2}


class LayerError(NamedTuple):
    """What a layer adds to the error, as a share of its result. It is infinite for an overflow."""

    tensor: str
    layer: str
    error: float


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
    layers: tuple[LayerError, ...] = ()
    """The first model's layers, worst first. They are ranked if the models differ, or the second rounds more."""
    graph: _core.Graph | None = field(default=None, repr=False, compare=False)
    """The first model."""

    def ranking(self, rows: int = 15) -> str:
        """The first of `layers`, as a table."""
        shown, rest = self.layers[:rows], self.layers[rows:]
        lines = [
            f"{'overflow' if math.isinf(each.error) else f'{each.error:.2g}':>11}  {each.layer}"
            for each in shown
        ]
        if rest:
            lines.append(f"{f'<= {rest[0].error:.2g}':>11}  each of {len(rest)} more")
        return "\n".join(["error added  layer", *lines]) if lines else ""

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
    tolerance: float | None = None,
    seed: int = 0,
) -> Comparison:
    """Runs both models on the same inputs in ONNX Runtime, with its optimizer off and on.

    If an output differs, the result names the first tensor on the way to it that both models have and
    that differs. If the second model is in 16 bits or quantized, it names the layer that adds the most error
    instead, or the first tensor that overflows. `draw` colours the layers by their errors.

    Args:
        a: The reference, in any form that `parse` takes.
        b: The model to hold against it.
        dims: A size or a range for named input dims of `a`.
        shapes: Shapes for inputs of `a`.
        inputs: Arrays that every run takes. Random integers are 0 or 1, and masks are padded.
        samples: Real inputs in place of random ones: .npz files, folders of them, or arrays by name.
        runs: How many runs on random inputs to compare, at sizes that `a` accepts.
        tolerance: By how much a float may differ, relative to itself and to the elements like it. By default 0.001;
            0.03 if one model is in float16, and 0.2 in bfloat16.
        seed: Decides the sizes and the random inputs.

    Raises:
        ImportError: ONNX Runtime is not installed.
        OSError: A file cannot be read.
        ValueError: An option or a sample is wrong, or an input needs a shape or a value.
        RuntimeError: A model has errors, or `a` does not run on a sample or at any size that was tried.
    """
    from strata._blaming import Blame, added_roundings
    from strata._comparison_runs import interface_difference, on_random_inputs, on_samples
    from strata._running import Runner
    from strata._trials import Trials

    if runs < 1 or not (tolerance or 0) >= 0:
        raise ValueError("there must be at least one run, and a tolerance of at least 0")
    sources = _source(a), _source(b)
    graphs = _sound(parse(sources[0], dims=dims, shapes=shapes), a), _sound(parse(sources[1]), b)
    if problem := interface_difference(*graphs):
        return Comparison((), *problem)
    added, removed = added_roundings(*graphs), added_roundings(*reversed(graphs))
    if tolerance is None:
        tolerance = max(_TOLERANCES.get(each, 1e-3) for each in {"float", *added, *removed})
    runners = Runner(sources[0], graphs[0]), Runner(sources[1], graphs[1])
    with tempfile.TemporaryDirectory() as folder:
        blame = Blame(*runners, pathlib.Path(folder))
        trials = Trials(*runners, tolerance, blame, added)
        if samples is None:
            sizes, found = on_random_inputs(trials, *graphs, inputs or {}, runs, seed)
        else:
            sizes, found = on_samples(trials, graphs[0], inputs or {}, samples)
    tensor, difference = found or (None, None)
    return Comparison(tuple(sizes), tensor, difference, tuple(trials.noisy), blame.ranking(), graphs[0])


def _sound(graph: _core.Graph, model: Model) -> _core.Graph:
    for diagnostic in graph.diagnostics:
        if diagnostic.severity == "error":
            name = f"{os.fspath(model)}: " if isinstance(model, str | os.PathLike) else ""
            raise RuntimeError(f"{name}{diagnostic}")
    return graph
