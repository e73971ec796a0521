"""When two results count as the same. docs/compare.md gives the rules in words."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from strata._arrays import float_info

Floats = NDArray[np.float64]

# Elements are a group of their own if this many times more of them lie near 0 than chance would put there,
_CROWDING = 100
# and if chance does that to less than one tensor in this many.
_ODDS = 1e6
# The share of the tolerance that is left to any element: what stays of terms near 1 that cancel.
_RESIDUE = 2e-3


def difference(wanted: Any, got: Any, tolerance: float) -> str | None:
    """How `got` differs, in words that follow the tensor's name."""
    if isinstance(wanted, dict) and isinstance(got, dict) and wanted.keys() == got.keys():
        return difference(np.array(list(wanted.values())), np.array([got[key] for key in wanted]), tolerance)
    if isinstance(wanted, list) and isinstance(got, list):
        if len(wanted) != len(got):
            return f"has {len(got)} items, not {len(wanted)}"
        return next(
            filter(None, (difference(a, b, tolerance) for a, b in zip(wanted, got, strict=True))), None
        )
    if not isinstance(wanted, np.ndarray) or not isinstance(got, np.ndarray):
        return None if type(wanted) is type(got) and wanted == got else "is another kind of value"
    if wanted.shape != got.shape or not are_comparable(wanted.dtype, got.dtype):
        return f"is {got.dtype}{list(got.shape)}, not {wanted.dtype}{list(wanted.shape)}"

    def example(index: np.intp) -> str:
        place = [int(each) for each in np.unravel_index(index, wanted.shape)]
        return f"{place or 'it'} is {got.flat[index]!s}, not {wanted.flat[index]!s}"

    def count(wrong: NDArray[np.bool_]) -> str:
        return f"in {np.count_nonzero(wrong)} of {wanted.size} elements"

    if not is_float(wanted):
        wrong = np.ravel(wanted != got)
        return f"differs {count(wrong)}: {example(wrong.argmax())}" if wrong.any() else None
    a, b = floats(wanted), floats(got)
    coarser = min(wanted.dtype, got.dtype, key=lambda dtype: dtype.itemsize)
    if wanted.dtype != got.dtype:  # The fill of a mask is as low as each dtype goes.
        b = np.where(np.maximum(a, b) <= float(float_info(coarser).min), a, b)
    if (wrong := other_non_finite(a, b)).any():
        return f"has other infinities or NaNs {count(wrong)}: {example(wrong.argmax())}"
    errors = absolute_errors(a, b)
    if not (wrong := errors > allowed_errors(a, b, coarser, tolerance)).any():
        return None
    worst = np.where(wrong, errors, 0).argmax()
    return f"differs by up to {errors[worst]:.2g} {count(wrong)}: {example(worst)}"


def are_comparable(a: np.dtype[Any], b: np.dtype[Any]) -> bool:
    """The same dtype, or two that hold the same kind of number. Bytes of another sign are other codes."""
    are_floats = all("float" in each.name and each.itemsize > 1 for each in (a, b))
    return a == b or are_floats or all(each.kind == "i" and each.itemsize >= 4 for each in (a, b))


def is_float(array: NDArray[Any]) -> bool:
    return "float" in array.dtype.name


def floats(array: NDArray[Any]) -> Floats:
    return np.ravel(array).astype(np.float64)


def other_non_finite(a: Floats, b: Floats) -> NDArray[np.bool_]:
    wrong: NDArray[np.bool_] = ~(np.isfinite(a) & np.isfinite(b)) & (a != b) & ~(np.isnan(a) & np.isnan(b))
    return wrong


def absolute_errors(a: Floats, b: Floats) -> Floats:
    with np.errstate(over="ignore", invalid="ignore"):
        return np.where(np.isfinite(a), np.abs(a - b), 0)


def allowed_errors(a: Floats, b: Floats, dtype: np.dtype[Any], tolerance: float) -> Floats:
    """A share of each element, and of those like it: one that is near 0 by chance has their rounding errors."""
    allowed = np.zeros_like(a)
    differs = np.isfinite(a) & (a != b)
    if not tolerance or not differs.any():
        return allowed
    residue = tolerance * _RESIDUE
    if dtype.itemsize == 2:  # No result in 16 bits is exact to 1e-3.
        epsilon = float(float_info(dtype).eps)
        tolerance, residue = max(tolerance, min(10 * epsilon, 0.03)), max(residue, epsilon)
    # What agrees exactly, such as a mask's fill, tells nothing of the errors of the rest.
    magnitudes = np.maximum(np.abs(a[differs]), np.abs(b[differs]))
    distinct, places = np.unique(magnitudes, return_inverse=True)
    largest = np.abs(a[np.isfinite(a)]).max()
    allowed[differs] = np.maximum(
        tolerance * np.abs(a[differs]) + tolerance * _group_medians(distinct)[places],
        residue * min(largest, 1),
    )
    return allowed


def _group_medians(magnitudes: Floats) -> Floats:
    """For each of these ascending numbers, the median of its group. Far smaller numbers form their own."""
    medians = np.empty_like(magnitudes)
    end = magnitudes.size
    while end:
        median = magnitudes[(end - 1) // 2]
        medians[:end] = median
        # If they were spread evenly, a share `magnitude / median` of them would lie below each.
        counts = np.arange(1, end + 1)
        crowding = np.log(counts / end) + math.log(median) - np.log(magnitudes[:end])
        is_apart = (crowding >= math.log(_CROWDING)) & (counts * crowding >= math.log(_ODDS))
        end = int(counts[is_apart].max(initial=0))
    return medians
