"""Joining models, and cutting one into parts."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, overload

from strata import _core
from strata._core import Graph, Layer, Value
from strata._parsing import Path
from strata._verbs import AnyModel, M, graph_of, in_form_of, listed

Connections = Mapping[str, str] | Mapping[Value, Value] | Iterable[tuple[str | Value, str | Value]]
Place = str | Value | Layer
Cuts = Place | Sequence[Place | Sequence[Place]]


@overload
def merge(first: Graph | Path | bytes, second: AnyModel, connect: Connections | None = None) -> Graph: ...
@overload
def merge(first: M, second: AnyModel, connect: Connections | None = None) -> M: ...
def merge(first: AnyModel, second: AnyModel, connect: Connections | None = None) -> Any:
    """Both models as one, in the newer of their opsets, with the inputs and outputs that are not connected.

    Tensors and dims that only share a name stay apart: those of `second` get a number after it.

    Args:
        first: If it is a `ModelProto`, so is the result.
        second: The model that runs after it.
        connect: Tensors of `first`, each with the input of `second` that it feeds. By default, outputs feed the
            inputs of their names.

    Raises:
        Fault: The types of a connection do not fit.
        ValueError: A model lacks a name.
    """
    if isinstance(connect, str):
        raise TypeError(f"`connect` maps tensors to inputs, as in {{{connect!r}: 'x'}}")
    given: Iterable[Any] = connect.items() if isinstance(connect, Mapping) else connect or ()
    pairs = None if connect is None else [(_name(tensor), _name(fed)) for tensor, fed in given]
    return in_form_of(first, _core._merge(graph_of(first), graph_of(second), pairs))


@overload
def split(model: Graph | Path | bytes, at: Cuts) -> list[Graph]: ...
@overload
def split(model: M, at: Cuts) -> list[M]: ...
def split(model: AnyModel, at: Cuts) -> list[Any]:
    """Stages that run one after the other. Each reads inputs of the model and outputs of earlier stages, by name.

    All that crosses a cut is passed on, and each output of the model comes from the stage that computes it.

    Args:
        model: If it is a `ModelProto`, so are the stages.
        at: A cut, or a list of them in the order in which they run. A cut is a value, its name or a glob, a
            layer, or a list of those: what its stage computes last.
    """
    cuts = [[name for place in _places(cut) for name in _names(place)] for cut in _places(at)]
    return [in_form_of(model, stage) for stage in _core._split(graph_of(model), cuts)]


@overload
def extract(
    model: Graph | Path | bytes, inputs: Sequence[str] = (), outputs: Sequence[str] = ()
) -> Graph: ...
@overload
def extract(model: M, inputs: Sequence[str] = (), outputs: Sequence[str] = ()) -> M: ...
def extract(model: AnyModel, inputs: Sequence[str] = (), outputs: Sequence[str] = ()) -> Any:
    """The part between these tensors, whose names may be globs. An empty list stands for the model's own."""
    return in_form_of(model, _core.extract(graph_of(model), listed(inputs), listed(outputs)))


def _places(given: Any) -> Sequence[Any]:
    return [given] if isinstance(given, Place) else list(given)


def _names(place: Place) -> list[str]:
    if isinstance(place, Layer):
        return [each.name for each in place.outputs if each]
    return [_name(place)]


def _name(tensor: str | Value) -> str:
    return tensor if isinstance(tensor, str) else tensor.name
