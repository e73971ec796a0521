"""Forms, of which `@strata.pattern` takes a formula.

Arithmetic is compared once it is multiplied out, so order, grouping and the places of constants do not matter.
"""

import dataclasses
import typing
from collections.abc import Mapping, Sequence
from types import EllipsisType
from typing import TypeAlias

from strata._building import attributes_of

Term: TypeAlias = "Form | float"
Input: TypeAlias = "Form | float | Sequence[int] | EllipsisType"


@dataclasses.dataclass(frozen=True, eq=False)
class Form:
    """A tree that describes values. It has Python's arithmetic, and `a | b` matches either form."""

    _kind: str
    _name: str = ""
    _operands: tuple["Form", ...] = ()
    _constant: object = None
    _variable: int | None = None
    _attributes: Mapping[str, object] = dataclasses.field(default_factory=dict)
    _takes_more: bool = False
    _domain: str = ""

    def __call__(self, *inputs: Input) -> "Form":
        """For a `Made` variable: its layer, on these inputs. A last `...` allows further ones."""
        if self._kind != "made":
            raise TypeError("only a variable for a layer takes inputs; declare it with `Made`")
        takes_more = bool(inputs) and inputs[-1] is ...
        operands = tuple(map(_form, inputs[:-1] if takes_more else inputs))
        return dataclasses.replace(self, _kind="layer", _operands=operands, _takes_more=takes_more)

    def __add__(self, other: Term) -> "Form":
        return binary("add", self, other)

    def __radd__(self, other: float) -> "Form":
        return binary("add", other, self)

    def __sub__(self, other: Term) -> "Form":
        return binary("sub", self, other)

    def __rsub__(self, other: float) -> "Form":
        return binary("sub", other, self)

    def __mul__(self, other: Term) -> "Form":
        return binary("mul", self, other)

    def __rmul__(self, other: float) -> "Form":
        return binary("mul", other, self)

    def __truediv__(self, other: Term) -> "Form":
        return binary("div", self, other)

    def __rtruediv__(self, other: float) -> "Form":
        return binary("div", other, self)

    def __pow__(self, exponent: Term) -> "Form":
        # The matcher multiplies these powers out, so a form must have them as it then sees them.
        powers = {
            2: square(self),
            3: square(self) * self,
            0.5: sqrt(self),
            -0.5: 1 / sqrt(self),
            -1: 1 / self,
        }
        return (
            powers[exponent]
            if isinstance(exponent, int | float) and exponent in powers
            else binary("pow", self, exponent)
        )

    def __rpow__(self, base: float) -> "Form":
        return binary("pow", base, self)

    def __matmul__(self, other: "Form") -> "Form":
        return op("MatMul", self, other)

    def __neg__(self) -> "Form":
        return unary("neg", self)

    def __abs__(self) -> "Form":
        return unary("abs", self)

    def __or__(self, other: Term) -> "Form":
        return either(self, other)


def _form(term: object) -> Form:
    if isinstance(term, Form):
        if term._kind == "made":
            raise TypeError(f"the variable for {term._name} needs its inputs, as in `layer(x)`")
        return term
    if isinstance(term, typing.SupportsFloat):
        return Form("number", _constant=float(term))
    if isinstance(term, list | tuple) and all(isinstance(each, int) for each in term):
        return Form("integers", _constant=list(term))
    raise TypeError(f"a formula is made of its variables, numbers and lists of integers, not of {term!r}")


# What a variable stands for.

Any = Form("variable", "Any")
"""Any value; the same one wherever the variable occurs. This is the default."""
Constant = Form("variable", "Constant")
Scalar = Form("variable", "Scalar")
"""A constant that holds one number, which is its `number`. It may have axes of size 1."""
Coefficient = Form("variable", "Coefficient")
"""A number, whichever constants make it up. The pattern gets a `float`."""


def Made(op_type: str, /, *, domain: str = "", **attributes: typing.Any) -> Form:
    """A layer of this operator, with these attributes among its own. The formula calls it with its inputs."""
    return Form("made", op_type, _attributes=attributes_of(attributes), _domain=domain)


# Functions.


def op(op_type: str, /, *inputs: Input, domain: str = "", **attributes: typing.Any) -> Form:
    """The first output of such a layer. What any opset passes as an input, such as `axes`, is listed as one."""
    return Made(op_type, domain=domain, **attributes)(*inputs)


def unary(name: str, x: Term) -> Form:
    """Any function of each element, by the `op` of the kind `Unary`."""
    return Form("unary", name, (_form(x),))


def binary(name: str, a: Term, b: Term) -> Form:
    """The same for `Binary`, in either order if it commutes."""
    return Form("binary", name, (_form(a), _form(b)))


def either(first: Term, second: Term) -> Form:
    """A variable that only the other form has is None."""
    return Form("either", _operands=(_form(first), _form(second)))


def maybe_cast(x: Term) -> Form:
    return Form("maybe_cast", _operands=(_form(x),))


def about(number: float) -> Form:
    """A number that source code cuts short, such as the root of 2. Six digits must agree."""
    return Form("about", _constant=float(number))


def square(x: Term) -> Form:
    return Form("square", _operands=(_form(x),))


def erf(x: Term) -> Form:
    return unary("erf", x)


def exp(x: Term) -> Form:
    return unary("exp", x)


def log(x: Term) -> Form:
    return unary("log", x)


def relu(x: Term) -> Form:
    return unary("relu", x)


def sigmoid(x: Term) -> Form:
    return unary("sigmoid", x)


def softplus(x: Term) -> Form:
    return unary("softplus", x)


def sqrt(x: Term) -> Form:
    return unary("sqrt", x)


def tanh(x: Term) -> Form:
    return unary("tanh", x)
