"""Runs two models on one input, with the optimizer off and on, and finds the first tensor that differs."""

import contextlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from strata import _core
from strata._blaming import Blame
from strata._differences import difference
from strata._noise import Noise, weigh_noise
from strata._running import Runner

Feed = Mapping[str, Any]
# The tensor, if there is one to name, and the whole message.
Finding = tuple[str | None, str]
# The first model's outputs, by whether the optimizer was on. They are absent if it fails then.
Reference = dict[bool, list[Any]]

# Rounding that grows from layer to layer first exceeds the tolerance by less than this factor; a fault, by more.
_GRADUAL = 10
# How often a model that draws random numbers is run, to learn how far they move its outputs.
_DRAWS = 9


class Trials:
    def __init__(
        self, first: Runner, second: Runner, tolerance: float, blame: Blame, roundings: set[str]
    ) -> None:
        """`roundings` are those that only the second model has."""
        self._first, self._second, self._tolerance = first, second, tolerance
        self._blame, self._roundings = blame, roundings
        self.noisy: dict[str, None] = {}
        """The outputs that agreed only within the first model's own noise, in order."""

    def run(self, feed: Feed) -> Finding | None:
        """Raises `RuntimeError` if the first model is no reference on this input."""
        names = [value.name for value in self._first.graph.outputs]
        reference = self._reference(names, feed)
        twice = zip(names, reference[False], self._first.run(names, feed), strict=True)
        if drawn := [name for name, once, again in twice if difference(once, again, self._tolerance)]:
            steady = [name for name in names if name not in drawn]
            found = self._hold(self._reference(steady, feed), steady, feed, can_probe=False)
            return found or self._hold_drawn(drawn, feed, modes=list(reference))
        # Where every layer rounds, the first that differs is not the one to blame.
        found = self._hold(reference, names, feed, can_probe=not self._roundings)
        if (found and not found[0]) or not (found or self._roundings):
            return found
        self._blame.measure(feed)
        if overflow := "float16" in self._roundings and self._blame.overflow(feed):
            return overflow
        if found and self._roundings and (ranking := self._blame.ranking()):
            return ranking[0].tensor, f"{self._title(ranking[0].tensor)} adds the most error; {found[1]}"
        return found

    def run_batch(self, samples: Sequence[Feed], batch: str) -> Finding | None:
        """Holds the second model on a batch against the first on its samples, in outputs with a batch axis."""

        def axis_of(value: _core.Value) -> int | None:
            axes = [axis for axis, dim in enumerate(value.shape or ()) if str(dim) == batch]
            return axes[0] if len(axes) == 1 else None

        graph, shared = self._second.graph, dict(samples[0])
        has_batch = [name for name in shared if axis_of(graph.value(name)) == 0]
        axes = {value.name: axis for value in graph.outputs if (axis := axis_of(value)) is not None}
        parts = [
            self._reference(list(axes), shared | {name: each[name] for name in has_batch}) for each in samples
        ]
        reference = {
            optimized: [
                np.concatenate([part[optimized][place] for part in parts], axis)
                for place, axis in enumerate(axes.values())
            ]
            for optimized in (False, True)
            if all(optimized in part for part in parts)
        }
        feed = shared | {name: np.concatenate([each[name] for each in samples]) for name in has_batch}
        found = self._hold(reference, list(axes), feed, can_probe=False)
        return found and (found[0], f"in a batch, beside its samples, {found[1]}")

    def _reference(self, names: Sequence[str], feed: Feed) -> Reference:
        reference = {False: self._first.run(names, feed)}
        with contextlib.suppress(RuntimeError):
            reference[True] = self._first.run(names, feed, optimized=True)
        return reference

    def _hold(
        self, reference: Reference, names: Sequence[str], feed: Feed, *, can_probe: bool
    ) -> Finding | None:
        for optimized in reference:
            mode = "with the optimizer on, " if optimized else ""
            try:
                results = self._second.run(names, feed, optimized=optimized)
            except RuntimeError as error:
                return None, f"{mode}the second model does not run: {error}"
            outputs = zip(
                names, reference[False], reference.get(True, reference[False]), results, strict=True
            )
            for name, wanted, again, got in outputs:
                if not difference(wanted, got, self._tolerance):
                    continue
                # What the optimizer does to both models alike is no fault of the second.
                if optimized and not difference(again, got, self._tolerance):
                    continue
                noise = weigh_noise(wanted, again, got, self._tolerance)
                # More outputs would keep the optimizer from what it does to the model as it is.
                probes = can_probe and not optimized and noise != Noise.EXPLAINS
                tensor, x, y = (probes and self._first_on_the_way(name, feed)) or (name, wanted, got)
                grew = optimized or not difference(x, y, _GRADUAL * self._tolerance)
                if noise == Noise.EXPLAINS or (noise == Noise.DROWNS and grew):
                    self.noisy[name] = None
                    continue
                message = f"{mode}{self._title(tensor)} {difference(x, y, self._tolerance)}"
                if own := difference(wanted, again, self._tolerance):
                    message += f" (the optimizer changes the first model too: {name!r} {own})"
                return tensor, message
        return None

    def _hold_drawn(self, names: Sequence[str], feed: Feed, modes: Sequence[bool]) -> Finding | None:
        """Holds outputs that depend on random numbers against other draws of the first model."""

        def explains(wanted: Any, again: Any, got: Any) -> bool:
            return weigh_noise(wanted, again, got, self._tolerance) == Noise.EXPLAINS

        runs = [self._first.run(names, feed) for _ in range(_DRAWS)]
        for optimized in modes:
            try:
                results = self._second.run(names, feed, optimized=optimized)
            except RuntimeError as error:
                return None, f"the second model does not run: {error}"
            for name, got, wanted, *draws in zip(names, results, *runs, strict=True):
                # Noise that is too large to explain even itself leaves nothing to compare.
                if not all(explains(wanted, draw, draw) for draw in draws):
                    raise RuntimeError("it gives other results each time")
                found = difference(wanted, got, self._tolerance)
                if found and not any(explains(wanted, again, got) for again in draws):
                    return name, f"{self._title(name)} {found}, which is more than its random numbers explain"
                self.noisy[name] = None
        return None

    def _title(self, tensor: str) -> str:
        maker = self._first.graph.value(tensor).producer
        return f"{tensor!r}, from {maker.location}," if maker else repr(tensor)

    def _first_on_the_way(self, output: str, feed: Feed) -> tuple[str, Any, Any] | None:
        theirs = {value.name for value in self._second.graph.values if value.producer}
        needed = {output}
        names = []
        for layer in reversed(self._first.graph.layers):
            made = [value.name for value in layer.outputs if value and value.name in needed]
            names += [name for name in reversed(made) if name in theirs and name != output]
            needed.update(value.name for value in layer.inputs if value and made)
        names.reverse()
        for name, x, y in zip(
            names, self._first.probe(names, feed), self._second.probe(names, feed), strict=True
        ):
            if x is not None and y is not None and difference(x, y, self._tolerance):
                return name, x, y
        return None
