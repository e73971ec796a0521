"""Rewrites that are written as their formula."""

import dataclasses
import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from strata import _core, match
from strata._building import Builder
from strata._core import Layer, Value

Result: TypeAlias = Value | Sequence[Value | None] | None


class Rewriter(Builder):
    """What a pattern builds its result with. It expires when the pattern returns, as do its layers and values."""

    def __init__(self, session: _core._Rewriting, root: Layer) -> None:
        super().__init__(session)
        self._rewriting = session
        self.root = root
        """The layer that makes the formula's value."""

    def decline(self, reason: str) -> Value | None:
        """To be returned: the layers stay, and the log gets the reason."""
        self._rewriting.decline(reason)
        return None

    def assume(self, sentence: str) -> None:
        """Adds to the result's `assumptions`."""
        self._rewriting.assume(sentence)

    def readers(self, value: Value) -> int:
        """How many inputs of layers, and outputs of the graph, need it. `consumers` lacks those after the root."""
        return self._rewriting.readers(value)


@dataclasses.dataclass(frozen=True)
class Pattern:
    """What `@strata.pattern` makes, for the `patterns` of `rewrite`, `simplify` and `fuse`."""

    name: str
    inexact: bool
    _form: match.Form = dataclasses.field(repr=False)
    _function: Callable[..., Result] = dataclasses.field(repr=False)
    # For each argument of the function after the first, the number of its variable.
    _order: tuple[int, ...] = dataclasses.field(repr=False)

    def _call(
        self, session: _core._Rewriting, root: Layer, found: Mapping[int, Any]
    ) -> Sequence[Value | None]:
        result = self._function(Rewriter(session, root), *map(found.get, self._order))
        if result is None:
            return ()
        return result if isinstance(result, Sequence) else (result,)


def pattern(
    formula: Callable[..., match.Form], /, *, inexact: bool = False, **kinds: match.Form
) -> Callable[[Callable[..., Result]], Pattern]:
    """Makes a rewrite of a function, which is called with a `Rewriter` and the variables of each match.

    It returns the value that equals the formula's, or None to leave that. No match has a layer inside it that
    anything else reads.

    Args:
        formula: A function of the variables, written with `strata.match`. It is called once.
        inexact: The result may differ in the last places, so it is not put before a step such as `Floor`.
        kinds: For a variable that is not any value: `Constant`, `Scalar`, `Coefficient` or `Made(...)`.
    """
    names = list(inspect.signature(formula).parameters)
    for name, kind in kinds.items():
        if name not in names:
            raise TypeError(f"the formula has no variable {name!r}")
        if not isinstance(kind, match.Form) or kind._kind not in ("variable", "made"):
            raise TypeError(f"{name!r} must be Any, Constant, Scalar, Coefficient or Made(...), not {kind!r}")
    variables = [dataclasses.replace(kinds.get(name, match.Any), _variable=i) for i, name in enumerate(names)]
    form = match._form(formula(*variables))
    _core._check_form(form)

    def decorate(function: Callable[..., Result]) -> Pattern:
        signature = inspect.signature(function)
        taken = list(signature.parameters)[1:]
        order = tuple(map(names.index, taken)) if set(taken) <= set(names) else tuple(range(len(names)))
        signature.bind(None, *order)
        return Pattern(getattr(function, "__name__", "pattern"), inexact, form, function, order)

    return decorate
