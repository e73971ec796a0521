"""Asking whether a model runs in an engine, or on a backend."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple, overload

from strata import _core
from strata._core import Graph, Partition
from strata._options import Backend, Layout


class Cause(NamedTuple):
    """Why a model does not run. `node` is None if it concerns the file as a whole."""

    reason: str
    removable: bool
    node: str | None = None
    op_type: str | None = None
    path: str | None = None


class Fitness(NamedTuple):
    """What `strata support --target` says. `remaining` is what `simplify` for that target would leave."""

    target: str
    tested: bool
    runs: bool
    runs_simplified: bool
    causes: tuple[Cause, ...]
    remaining: tuple[Cause, ...]


@overload
def support(graph: Graph, *, target: Backend) -> Fitness: ...
@overload
def support(
    graph: Graph,
    backend: Backend,
    *,
    fuse: bool = False,
    layout: Layout | None = None,
    lower: bool = False,
    skip: Sequence[str] = (),
) -> Partition: ...
def support(
    graph: Graph,
    backend: Backend | None = None,
    *,
    target: Backend | None = None,
    fuse: bool = False,
    layout: Layout | None = None,
    lower: bool = False,
    skip: Sequence[str] = (),
) -> Fitness | Partition:
    """What `strata support` finds: whether the model runs in a target, or its partition for a backend."""
    if backend is not None and target is None:
        options: dict[str, Any] = {"fuse": fuse, "layout": layout, "lower": lower, "skip": skip}
        return _core.partition(
            _core.run_pipeline(graph, for_support=True, backend=backend, **options), backend
        )
    if backend is not None or target is None:
        raise ValueError("it takes either a backend or a target")
    found = json.loads(_core.fitness_json(graph, target))
    causes = {key: tuple(Cause(**each) for each in found[key]) for key in ("causes", "remaining")}
    return Fitness(found["target"], found["tested"], found["runs"], found["runs_simplified"], **causes)


def targets() -> list[str]:
    """The engines that come with Strata, such as "opencv:4.14"."""
    return _core.targets()


def target_description(name: str) -> dict[str, Any]:
    """The description of one, to change and pass as a `target`."""
    description: dict[str, Any] = json.loads(_core.description_of(name))
    return description
