"""What the forms of a node are drawn with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

Array = np.ndarray[Any, Any]
T = TypeVar("T")

FLOATS = "float32 float16 float64"
NUMBERS = f"{FLOATS} int64 int32"
ANY = f"{NUMBERS} bool uint8 int8"


@dataclass
class Operand:
    array: Array
    is_constant: bool


@dataclass
class Node:
    """In the forms of opset 23."""

    operands: Sequence[Operand | None]
    attributes: dict[str, Any] = field(default_factory=dict)
    results: int = 1
    # The result is multiplied by this, as in a gate. An engine may take the two for a function that it knows.
    gated: Operand | None = None
    # The result is squared, so that it has two readers, as before a residual.
    is_read_twice: bool = False
    # The data comes from a convolution, after which an engine may hold it in a layout of its own.
    is_after_convolution: bool = False
    # A node that makes the first operand, and that an engine may fuse with this one.
    neighbour: "tuple[str, Node] | None" = None
    # The operands are written in the other order.
    is_swapped: bool = False


class Draw:
    """Favours the forms that exporters write, since a rare one is told apart by what a usual one does."""

    def __init__(self, seed: Sequence[int], operator: str, dtype: str) -> None:
        self.random = np.random.default_rng(seed)
        self.operator = operator
        self.dtype = dtype

    def chance(self, probability: float) -> bool:
        return bool(self.random.random() < probability)

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self.random.integers(len(choices)))]

    def word(self, words: str) -> str:
        return self.pick(words.split())

    def between(self, least: int, most: int) -> int:
        return int(self.random.integers(least, most + 1))

    def some(self, **choices: Sequence[Any]) -> dict[str, Any]:
        """Each attribute is left out at times."""
        return {name: self.pick(values) for name, values in choices.items() if self.chance(0.7)}

    def shape(self, least_rank: int = 0, most_rank: int = 6) -> list[int]:
        rank = self.pick(
            [rank for rank in (0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 4, 5, 6) if least_rank <= rank <= most_rank]
        )
        # With an axis of size 1 a wrong result may look right, so few have one.
        sizes = [1 if self.chance(0.05) else self.between(2, 6 if rank < 5 else 3) for _ in range(rank)]
        return [1, *sizes[1:]] if rank > 1 and self.chance(0.4) else sizes

    def axis(self, rank: int) -> int:
        axis: int = self.pick([*range(rank), rank - 1])
        return axis - rank if self.chance(0.3) else axis

    def axes(self, rank: int) -> list[int]:
        chosen = sorted(self.random.permutation(rank)[: self.pick([1, 1, 2, self.between(1, rank)])])
        back = rank if self.chance(0.3) else 0
        return [int(axis) - back for axis in chosen]

    def narrower(self, shape: Sequence[int]) -> list[int]:
        """A shape that broadcasts to this one."""
        if self.chance(0.3):
            return list(shape)
        kept = shape[self.pick([0, 0, len(shape), *range(len(shape))]) :]
        return [self.pick([size, 1]) for size in kept] if self.chance(0.6) else list(kept)

    def numbers(
        self, shape: Sequence[int], dtype: str | None = None, low: float = -3, high: float = 3
    ) -> Array:
        """Floats are exact in 16 bits, so that no engine rounds them into a tie."""
        kind = np.dtype(dtype or self.dtype)
        if kind.kind == "b":
            return np.array(self.random.random(shape) < 0.5)
        if kind.kind == "f":
            return np.array(
                self.random.integers(int(low * 64), int(high * 64), shape, endpoint=True) / 64, kind
            )
        least = max(int(np.ceil(low)), 0 if kind.kind == "u" else -9)
        return np.array(self.random.integers(least, int(high), shape, endpoint=True), kind)

    def data(
        self, shape: Sequence[int], dtype: str | None = None, low: float = -3, high: float = 3
    ) -> Operand:
        return Operand(self.numbers(shape, dtype, low, high), False)

    def weights(
        self, shape: Sequence[int], low: float = -1, high: float = 1, constant: float = 0.85
    ) -> Operand:
        return Operand(self.numbers(shape, None, low, high), self.chance(constant))

    def distinct(self, shape: Sequence[int]) -> Operand:
        return Operand(self.random.permutation(int(np.prod(shape))).reshape(shape).astype(self.dtype), False)

    def indices(self, values: Any, constant: float = 0.92, narrow: float = 0) -> Operand:
        return Operand(np.array(values, np.int32 if self.chance(narrow) else np.int64), self.chance(constant))

    def not_all_constant(self, operands: Sequence[Operand]) -> Sequence[Operand]:
        for operand in operands:
            operand.is_constant = self.chance(0.4)
        self.pick(operands).is_constant = False
        return operands


@dataclass(frozen=True)
class Family:
    draw: Callable[[Draw], Node]
    # The first is the usual one.
    dtypes: list[str]
    # How many times as many samples it takes as a function of one element.
    variety: int


FAMILIES: dict[str, Family] = {}


def forms(operators: str, dtypes: str = FLOATS, variety: int = 1) -> Callable[[Callable[[Draw], Node]], None]:
    def register(draw: Callable[[Draw], Node]) -> None:
        FAMILIES.update(dict.fromkeys(operators.split(), Family(draw, dtypes.split(), variety)))

    return register
