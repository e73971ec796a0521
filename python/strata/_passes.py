"""The pipelines that have a name. Each returns a new graph, while other threads run."""

from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal

from strata._core import Graph, Partition, Rewrite, partition, run_pipeline

Backend = dict[str, Any] | str | PathLike[str]
Layout = Literal["channels_first", "channels_last"]


def simplify(
    graph: Graph,
    *,
    opset: int | None = None,
    skip: Sequence[str] = (),
    freeze_defaults: bool = False,
    fold: bool = False,
    lower: bool = False,
    log: list[Rewrite] | None = None,
) -> Graph:
    """A smaller graph that computes the same, to be saved in `opset`. `log` gets what `--explain` lists."""
    return run_pipeline(
        graph,
        simplify=True,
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
    opset: int | None = None,
    skip: Sequence[str] = (),
    log: list[Rewrite] | None = None,
) -> Graph:
    """The graph simplified, with one layer for each norm, attention, quantized operation and the like."""
    return run_pipeline(graph, fuse=True, backend=backend, layout=layout, opset=opset, skip=skip, log=log)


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


def support(
    graph: Graph,
    backend: Backend,
    *,
    fuse: bool = False,
    layout: Layout | None = None,
    lower: bool = False,
    skip: Sequence[str] = (),
) -> Partition:
    """What `strata support` finds: the partition of the graph, once that is folded."""
    prepared = run_pipeline(
        graph, for_support=True, backend=backend, fuse=fuse, layout=layout, lower=lower, skip=skip
    )
    return partition(prepared, backend)
