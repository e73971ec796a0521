"""Tells the rounding noise of a model that magnifies it from a fault. docs/compare.md has the rules in words."""

import enum
import math
from typing import Any

import numpy as np

from strata._differences import Floats, absolute_errors, allowed_errors, floats, is_float, other_non_finite

# A difference is noise if it is at most this many times the reference's own, and this share of the result.
_NOISE_FACTOR = 4
_MOST_NOISE = 0.5
# A result with this share of noise cannot show a fault.
_CHAOS = 0.1
# No element may differ by more than this many times the most noise in a slice around it.
_LOCAL_FACTOR = 30
_LEAST_SLICE = 16


class Noise(enum.Enum):
    NONE = enum.auto()
    """It does not explain the difference."""
    EXPLAINS = enum.auto()
    DROWNS = enum.auto()
    """It is so large that the result tells nothing."""


def weigh_noise(wanted: Any, again: Any, got: Any, tolerance: float) -> Noise:
    """Holds `got` against `again`, which the model that gave `wanted` gave with other rounding."""
    arrays = wanted, again, got
    if not tolerance or not all(isinstance(each, np.ndarray) and is_float(each) for each in arrays):
        return Noise.NONE
    if len({(each.dtype, each.shape) for each in arrays}) > 1:
        return Noise.NONE
    a, a_again, b = map(floats, arrays)
    if other_non_finite(a, b).any() or other_non_finite(a, a_again).any():
        return Noise.NONE
    errors, noise = absolute_errors(a, b), absolute_errors(a, a_again)
    allowed = allowed_errors(a, b, wanted.dtype, tolerance)
    wrong = errors > allowed
    # A step from one whole number to another is a decision, as of a Floor, and no noise.
    if all(np.array_equal(each[wrong], np.rint(each[wrong])) for each in (a, b)):
        return Noise.NONE

    def size(amounts: Floats) -> float:
        """In units of what each element is allowed, so that large elements count no more than others."""
        differs = allowed > 0
        return float(np.linalg.norm(amounts[differs] / allowed[differs]))

    local = _local_noise(noise.reshape(wanted.shape))[wrong]
    is_near_noise = (errors[wrong] <= _LOCAL_FACTOR * local).all()
    if is_near_noise and size(errors) <= min(_NOISE_FACTOR * size(noise), _MOST_NOISE * size(a)):
        return Noise.EXPLAINS
    return Noise.DROWNS if local.all() and size(noise) >= _CHAOS * size(a) else Noise.NONE


def _local_noise(noise: Floats) -> Floats:
    """For each element, the most noise in the calmest slice that it lies in. One element is calm by chance."""
    local = np.full(noise.shape, noise.max())
    for axis, length in enumerate(noise.shape):
        others = tuple(each for each in range(noise.ndim) if each != axis)
        thickness = math.ceil(_LEAST_SLICE * length / noise.size)
        starts = np.arange(max(length // thickness, 1)) * thickness
        most = np.maximum.reduceat(noise.max(others), starts)
        local = np.minimum(local, np.expand_dims(np.repeat(most, np.diff(starts, append=length)), others))
    return np.ravel(local)
