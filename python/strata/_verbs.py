"""What makes a verb one call: reading the model, running the pipeline, and giving the result its form."""

import functools
import inspect
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, cast, get_args, overload

from strata import _core
from strata._core import Fault, Graph
from strata._editing import Metadata
from strata._options import Reading, Writing
from strata._parsing import Message, Model, Path, parse
from strata._patterns import Pattern
from strata._saving import save, target_and_format, to_bytes

P = ParamSpec("P")
M = TypeVar("M", bound=Message)
AnyModel = Graph | Model


class Verb(Protocol[P]):
    """A `ModelProto` gives a `ModelProto`. A graph, a path or bytes give a graph."""

    @overload
    def __call__(self, model: Graph | Path | bytes, /, *args: P.args, **options: P.kwargs) -> Graph: ...
    @overload
    def __call__(self, model: M, /, *args: P.args, **options: P.kwargs) -> M: ...


def verb(function: Callable[Concatenate[AnyModel, P], Any]) -> Verb[P]:
    """For a function with `**options: Unpack[...]`. It refuses other keywords, and `help` lists these."""
    *named, rest = inspect.signature(function).parameters.values()
    named += [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=..., annotation=kind)
        for name, kind in get_args(rest.annotation)[0].__annotations__.items()
    ]
    known = {each.name for each in named}

    @functools.wraps(function)
    def checked(*arguments: Any, **options: Any) -> Any:
        if unknown := sorted(options.keys() - known):
            raise TypeError(f"{function.__name__}() got an unexpected keyword argument {unknown[0]!r}")
        return function(*arguments, **options)

    checked.__dict__["__signature__"] = inspect.Signature(named)
    return cast(Verb[P], checked)


def take(options: dict[str, Any], group: type) -> dict[str, Any]:
    """Removes the keys of a `TypedDict` from the options, and returns them."""
    return {key: options.pop(key) for key in group.__annotations__ if key in options}


def graph_of(model: AnyModel, **reading: Any) -> Graph:
    """A graph as it is. Any other model is parsed, and raises its errors."""
    if isinstance(model, Graph):
        if given := [key for key, value in reading.items() if value and key != "lazy"]:
            raise ValueError(f"`{given[0]}` applies to parsing, but the model is a graph already")
        return model
    graph = parse(model, **reading)
    if not graph.ok:
        raise Fault("\n".join(str(each) for each in graph.diagnostics if each.severity == "error"))
    return graph


def in_form_of(model: AnyModel, graph: Graph, rename: Mapping[str, str] | None = None) -> Any:
    if isinstance(model, Message):
        return cast(Any, type(model)).FromString(to_bytes(graph, rename=rename))
    return _core._renamed(graph, list(rename.items())) if rename else graph


def run(model: AnyModel, output: Path | None = None, **options: Any) -> Any:
    """The steps of the command, in its order."""
    writing, rename = take(options, Writing), options.pop("rename", None)
    if output is None and any(writing.values()):
        raise ValueError(f"`{max(writing, key=lambda key: bool(writing[key]))}` needs an output")
    name = options.pop("batch_name", "batch")
    options["free_batch"] = name if options.get("free_batch") else None
    if isinstance(options.get("io_dtype"), str):
        options["io_dtype"] = {"*": options["io_dtype"]}
    options |= {key: listed(options[key]) for key in ("keep", "skip") if key in options}
    if output is not None:
        options["target"], writing["format"] = target_and_format(options.get("target"), output)
    graph = graph_of(model, lazy=_stays(model, output), **take(options, Reading))
    graph = _selected(graph, options)
    graph = _core.run_pipeline(graph, patterns=_patterns(options.pop("patterns", ())), **options)
    if output is not None:
        save(graph, output, rename=rename, **writing)
    return in_form_of(model, graph, rename)


def _stays(model: AnyModel, output: Path | None) -> bool:
    """Whether the weights can stream from the model's file to another."""
    if output is None or not isinstance(model, str | os.PathLike):
        return False
    return not (os.path.exists(output) and os.path.samefile(model, output))


def _selected(graph: Graph, options: dict[str, Any]) -> Graph:
    """The graph with the options that act before any pass, which it takes out, other than the opset."""
    inputs, outputs, added = (listed(options.pop(key, ())) for key in ("inputs", "outputs", "add_outputs"))
    metadata = list(Metadata(options.pop("metadata", None)).items())
    opset, ir_version = options.get("opset"), options.pop("ir_version", None)
    if not (inputs or outputs or added or metadata) and (opset, ir_version) == (None, None):
        return graph
    return _core._select(graph, inputs, outputs, added, metadata, opset, ir_version)


def listed(names: Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _patterns(given: Any) -> tuple[Pattern, ...]:
    patterns = tuple(given) if isinstance(given, Iterable) else (given,)
    if wrong := [each for each in patterns if not isinstance(each, Pattern)]:
        raise TypeError(f"{wrong[0]!r} is no pattern; make one with @strata.pattern")
    return patterns
