"""Which runs a comparison makes: on real samples, or on random inputs at several sizes."""

from collections.abc import Iterable, Mapping
from typing import Any

from strata import _core
from strata._comparing import Sample
from strata._random_inputs import Sizes, choices_of_sizes, needed_inputs, random_feed
from strata._samples import checked_feed, read_samples
from strata._trials import Finding, Trials

# How many choices of sizes are tried for each run that is asked for.
_TRIES = 5
_BATCH = 3


def on_samples(
    trials: Trials, graph: _core.Graph, given: Mapping[str, Any], samples: Sample | Iterable[Sample]
) -> tuple[list[Sizes], Finding | None]:
    done = []
    for name, feed, sizes in read_samples(samples, graph, given):
        done.append(sizes)
        try:
            if found := trials.run(feed):
                return done, (found[0], f"{name}: {found[1]}")
        except RuntimeError as error:
            raise RuntimeError(f"{name}: the first model does not run: {error}") from error
    if not done:
        raise ValueError("there must be at least one sample")
    return done, None


def on_random_inputs(
    trials: Trials, a: _core.Graph, b: _core.Graph, inputs: Mapping[str, Any], runs: int, seed: int
) -> tuple[list[Sizes], Finding | None]:
    given, given_sizes = checked_feed(inputs, a)
    done: list[Sizes] = []
    turn = failures = 0
    failure = "Strata finds no sizes that it accepts"
    for sizes in choices_of_sizes(a, _sizes_fixed_by(b, a) | given_sizes, runs * _TRIES, seed):
        try:
            found = trials.run(random_feed(a, sizes, given, seed + failures, turn))
        except RuntimeError as error:
            # The sizes may be at fault; after a second failure, the kind of padding may be.
            failure, failures = str(error), failures + 1
            turn += failures % 2 == 0
            continue
        done.append(sizes)
        turn += 1
        if found:
            return done, found
        if len(done) == runs:
            break
    if not done:
        raise RuntimeError(f"the first model does not run: {failure}")
    if (batch := _freed_batch(a, b)) and not given:
        samples = [random_feed(a, done[-1], {}, seed + each, turn=0) for each in range(_BATCH)]
        return [*done, done[-1] | {batch: _BATCH}], trials.run_batch(samples, batch)
    return done, None


def interface_difference(a: _core.Graph, b: _core.Graph) -> tuple[str, str] | None:
    for side, ours, theirs in (
        ("input", needed_inputs(a), needed_inputs(b)),
        ("output", a.outputs, b.outputs),
    ):
        for which, these, those in (("first", ours, theirs), ("second", theirs, ours)):
            names = {value.name for value in those}
            for value in these:
                if value.name not in names:
                    return value.name, f"only the {which} model has the {side} {value.name!r}"
    return None


def _sizes_fixed_by(b: _core.Graph, a: _core.Graph) -> Sizes:
    """The dims of `a` for which `b` has a number."""
    return {
        str(ours): theirs.constant
        for value in needed_inputs(a)
        for ours, theirs in zip(value.shape or (), b.value(value.name).shape or (), strict=False)
        if ours.symbols and theirs.constant is not None
    }


def _freed_batch(a: _core.Graph, b: _core.Graph) -> str | None:
    """The dim that `b` has wherever an input of `a` has 1 on axis 0, as after `free_batch`."""
    shapes = [(value.shape, b.value(value.name).shape) for value in needed_inputs(a)]
    dims = [theirs[0] for ours, theirs in shapes if ours and theirs and ours[0].constant == 1]
    names = {str(dim) for dim in dims}
    is_new = names.isdisjoint(symbol.name for symbol in a.symbols)
    return names.pop() if len(names) == 1 and is_new and dims[0].symbols else None
