"""Running a model for the histograms of its values, in bounded memory.

The runtime holds all outputs of a run at once. So the values are measured in groups, each by the part of the model
that computes it, and one sample at a time.
"""

import math
import pathlib
import pickle
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from strata import _core
from strata._comparing import Sample
from strata._random_inputs import Sizes
from strata._running import Runner
from strata._samples import read_samples
from strata._saving import save

GROUP_BYTES = 256 << 20
_FLOATS = {"float", "float16", "bfloat16", "double"}
# A float's bin is its sign, its exponent and 6 more bits, so bins need no range, and those of all samples add up.
_SHIFT = 17
_BINS = 1 << (32 - _SHIFT)
_BLOCK = 1 << 18


class Histogram:
    def __init__(self) -> None:
        self._counts = np.zeros(_BINS, np.int64)
        self._least, self._greatest = math.inf, -math.inf
        self._is_finite = True

    def add(self, array: Any) -> None:
        flat = np.ravel(array)
        for start in range(0, flat.size, _BLOCK):
            with np.errstate(over="ignore"):
                block = flat[start : start + _BLOCK].astype(np.float32, copy=False)
            if not (finite := np.isfinite(block)).all():
                block, self._is_finite = block[finite], False
            self._least = min(self._least, float(block.min(initial=math.inf)))
            self._greatest = max(self._greatest, float(block.max(initial=-math.inf)))
            self._counts += np.bincount(block.view(np.uint32) >> _SHIFT, minlength=_BINS)

    def summary(self) -> dict[str, Any]:
        """Its entry in the file."""
        least, greatest = (self._least, self._greatest) if self._least <= self._greatest else (0.0, 0.0)
        low, high = np.clip(self._best_ends(min(least, 0), max(greatest, 0)), least, greatest).tolist()
        entry = {"min": least, "max": greatest, "low": low, "high": high, "typical": self._median_size()}
        return entry if self._is_finite else entry | {"finite": False}

    def _median_size(self) -> float:
        """Of the elements that are not zero."""
        below = self._counts.reshape(2, -1).sum(axis=0)[1:].cumsum()
        return float(_middles(1 + below.searchsorted([below[-1] / 2]))[0]) if below[-1] else 0.0

    def _best_ends(self, least: float, greatest: float) -> tuple[float, float]:
        """Those for which 8 bits have the least squared error, of rounding and of clipping together."""
        bins = np.flatnonzero(self._counts)
        bins = bins[bins % (_BINS // 2) > 0]  # Zero always has a code.
        middles, counts = _middles(bins).clip(least, greatest), self._counts[bins]
        shares = np.geomspace(1, 1 / 16, 65)
        lows, highs = least * shares, greatest * shares
        below = np.square(np.maximum(lows[:, None] - middles, 0)) @ counts
        above = np.square(np.maximum(middles - highs[:, None], 0)) @ counts
        rounding = np.square((highs - lows[:, None]) / 255) / 12 * counts.sum()
        errors = below[:, None] + above + rounding
        low, high = np.unravel_index(errors.argmin(), errors.shape)
        return float(lows[low]), float(highs[high])


def _middles(bins: Any) -> Any:
    return ((bins << _SHIFT) + (1 << _SHIFT - 1)).astype(np.uint32).view(np.float32).astype(np.float64)


def measure(
    simplified: _core.Graph, saved: _core.Graph, samples: Sample | Iterable[Sample], folder: pathlib.Path
) -> tuple[int, dict[str, Any]]:
    """The number of samples, and the ranges by name. `saved` is the simplified graph, read back from the folder."""
    if isinstance(samples, Iterator):
        samples = _Spooled(samples, folder)
    sizes = [own for _, _, own in read_samples(samples, simplified, {})]
    if not sizes:
        raise ValueError("there is no sample to calibrate on")
    names = {value.name for value in simplified.values}
    wanted = [each for each in saved.values if each.name in names and each.dtype in _FLOATS and _varies(each)]
    ranges: dict[str, Any] = {}
    for group in _groups(wanted, sizes):
        histograms = {value.name: Histogram() for value in group}
        part = _core.extract(saved, (), list(histograms))
        save(part, folder / "part.onnx", share_weights=True)
        runner, inputs = Runner(folder / "part.onnx", part), {value.name for value in part.inputs}
        for name, feed, _ in read_samples(samples, simplified, {}):
            try:
                arrays = runner.run(list(histograms), {key: feed[key] for key in feed.keys() & inputs})
            except RuntimeError as error:
                raise RuntimeError(f"the model does not run on {name}: {error}") from error
            for histogram in reversed(histograms.values()):
                histogram.add(arrays.pop())
        ranges |= {name: histogram.summary() for name, histogram in histograms.items()}
    return len(sizes), ranges


def _varies(value: _core.Value) -> bool:
    return value.role in ("input", "computed") and value.type.kind == "tensor"


def _groups(values: list[_core.Value], sizes: list[Sizes]) -> Iterator[list[_core.Value]]:
    """A value whose size depends on data counts as the largest before it."""
    distinct = [dict(each) for each in {tuple(own.items()) for own in sizes}]
    group: list[_core.Value] = []
    held = largest = 0
    for value in values:
        shapes = [[dim.evaluate(own) for dim in value.shape or ()] for own in distinct]
        is_known = value.shape is not None and None not in shapes[0]
        size = 4 * max(math.prod(dim or 1 for dim in shape) for shape in shapes) if is_known else largest
        largest = max(largest, size)
        if group and held + size > GROUP_BYTES:
            yield group
            group, held = [], 0
        group.append(value)
        held += size + 8 * _BINS
    if group:
        yield group


class _Spooled:
    """Samples that can be read only once wait in the folder, which is this process's own."""

    def __init__(self, samples: Iterator[Sample], folder: pathlib.Path) -> None:
        self._files = []
        for number, sample in enumerate(samples):
            self._files.append(folder / f"sample-{number}")
            self._files[-1].write_bytes(pickle.dumps(sample))

    def __iter__(self) -> Iterator[Sample]:
        return (pickle.loads(file.read_bytes()) for file in self._files)
