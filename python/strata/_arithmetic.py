"""Python's operators on values. Each adds layers to the edit or the pattern that its operands belong to."""

from collections.abc import Callable
from typing import Any

from strata import _core
from strata._building import Builder, castable
from strata._core import Value
from strata._editing import latest_edit_of

_OPERATORS = {
    "add": "Add",
    "sub": "Sub",
    "mul": "Mul",
    "truediv": "Div",
    "pow": "Pow",
    "matmul": "MatMul",
    "neg": "Neg",
    "pos": "Identity",
    "abs": "Abs",
}


def apply(name: str, *operands: Any) -> Value:
    values = [each for each in operands if isinstance(each, Value)]
    op: Callable[..., Value] = _builder_of(values).op
    operands = tuple(map(castable, operands))
    on_integers = all("int" in str(each.dtype) for each in values)
    if name == "truediv" and on_integers:
        raise TypeError(f"{values[0]} holds integers, which `/` would round; use `//`, or a Cast first")
    if name in _OPERATORS:
        return op(_OPERATORS[name], *operands)
    # Python rounds a quotient down, where Div rounds integers toward zero.
    a, b = operands
    if on_integers:
        rest = op("Mod", a, b)
        return rest if name == "mod" else op("Div", op("Sub", a, rest), b)
    quotient = op("Floor", op("Div", a, b))
    return op("Sub", a, op("Mul", quotient, b)) if name == "mod" else quotient


def _builder_of(values: list[Value]) -> Builder:
    for value in values:
        if session := _core._session_of(value):
            return Builder(session)
    if edit := latest_edit_of(values[0]):
        return edit
    raise TypeError(f"arithmetic on {values[0]} adds a layer, so it needs an edit; call graph.edit() first")
