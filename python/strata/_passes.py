"""The pipelines that have a name. Each returns a new graph, while other threads run."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, Literal

from strata._core import Graph, Rewrite, run_pipeline

Backend = dict[str, Any] | str | PathLike[str]
Layout = Literal["channels_first", "channels_last"]


def simplify(
    graph: Graph,
    *,
    target: Backend | None = None,
    allow_unsupported: bool = False,
    io_dtype: Mapping[str, str] | None = None,
    io_layout: Literal["channels_last"] | None = None,
    opset: int | None = None,
    skip: Sequence[str] = (),
    freeze_defaults: bool = False,
    fold: bool = False,
    lower: bool = False,
    log: list[Rewrite] | None = None,
) -> Graph:
    """A smaller graph that computes the same, to be saved in `opset`. `log` gets what `--explain` lists.

    With a `target`, such as "opencv:4.14", it is made for that engine. If a layer is left that the engine cannot
    run, a `Fault` names it, or with `allow_unsupported` a warning. `io_dtype` gives inputs and outputs other types,
    by their names, and `io_layout` moves the channels of those that are images.
    """
    return run_pipeline(
        graph,
        simplify=True,
        target=target,
        allow_unsupported=allow_unsupported,
        io_dtype=io_dtype,
        io_layout=io_layout,
        opset=opset,
        skip=skip,
        freeze_defaults=freeze_defaults,
        fold=fold,
        lower=lower,
        log=log,
    )


def fuse(
    graph: Graph,
    *,
    backend: Backend | None = None,
    layout: Layout | None = None,
    io_dtype: Mapping[str, str] | None = None,
    io_layout: Literal["channels_last"] | None = None,
    opset: int | None = None,
    skip: Sequence[str] = (),
    log: list[Rewrite] | None = None,
) -> Graph:
    """The graph simplified, with one layer for each norm, attention, quantized operation and the like."""
    return run_pipeline(
        graph,
        fuse=True,
        backend=backend,
        layout=layout,
        io_dtype=io_dtype,
        io_layout=io_layout,
        opset=opset,
        skip=skip,
        log=log,
    )


def with_layout(
    graph: Graph,
    layout: Layout,
    *,
    backend: Backend | None = None,
    opset: int | None = None,
    log: list[Rewrite] | None = None,
) -> Graph:
    """The same computation with convolutions, pooling and all between them in this layout."""
    return run_pipeline(graph, layout=layout, backend=backend, opset=opset, log=log)


def free_batch(graph: Graph, name: str = "batch") -> Graph:
    """A graph whose inputs have the dim `name` on axis 0 where that was 1. Raises `Fault` unless that is proven."""
    return run_pipeline(graph, free_batch=name)


def fold(graph: Graph) -> Graph:
    """A new graph, in which shape arithmetic has become constants and formulas."""
    return run_pipeline(graph, fold=True)


def lower(graph: Graph) -> Graph:
    """A new graph, with `Reshape` in place of `ExpandDims`, `Squeeze` and `Flatten`."""
    return run_pipeline(graph, lower=True)
