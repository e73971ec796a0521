"""Listings, pictures and comparisons, as the command makes them."""

import html
import json
import os
import pathlib
from collections.abc import Mapping
from typing import Any, Literal

from strata import _core
from strata._comparing import Comparison
from strata._options import Backend
from strata._parsing import Path, parse

Summary = _core.Graph | Mapping[str, Any] | Path


def dump(
    graph: _core.Graph,
    format: Literal["text", "json", "dot", "svg", "html"] = "text",
    *,
    outline: bool | None = None,
    around: str = "",
    depth: int | None = None,
    backend: Backend | None = None,
) -> str:
    """What `strata dump` prints. Other threads run meanwhile.

    Args:
        graph: It may have errors, which pictures mark.
        format: Only "svg" needs Graphviz.
        outline: Whether to show each repeated block once. By default, only an SVG or PNG of a large model does.
        around: Shows only this scope, or the neighbours of this layer or tensor.
        depth: How many data edges `around` reaches; by default 2, or 0 from a scope.
        backend: A backend's description, or its file. A picture marks what that supports.

    Raises:
        OSError: Graphviz cannot be run.
        ValueError: Nothing is called `around`, or the options do not go together.
    """
    return _core._show(graph, None, format, outline, around, depth, backend).decode()


def draw(
    what: _core.Graph | _core.LayerDiff | Comparison,
    path: Path,
    *,
    outline: bool | None = None,
    around: str = "",
    depth: int | None = None,
    backend: Backend | None = None,
) -> None:
    """Writes a graph as .html, .svg, .png or .dot, with the options of `dump`; or what differs as .html."""
    if isinstance(what, _core.Graph):
        _core._show(what, path, None, outline, around, depth, backend)
    elif not os.fspath(path).lower().endswith(".html"):
        raise ValueError("the name of the picture must end in .html")
    elif around or (outline, depth, backend) != (None, None, None):
        raise ValueError("a difference is always drawn whole")
    elif not isinstance(what, Comparison):
        what._page(path)
    elif what.graph is None:
        raise ValueError("models whose inputs or outputs differ have no errors to draw")
    else:
        _core._draw_errors(what.graph, path, [(each.tensor, each.error) for each in what.layers])


def diff(before: Summary, after: Summary) -> list[_core.Change]:
    """The changes in interface, accepted sizes, opsets, layer counts and costs, as `strata diff` finds them.

    Each side is a graph, what `info` gave for one, or the path of a model or of a .json baseline.
    `diff_layers` compares fields, wiring and weights.
    """
    return _core._diff(_summary(before), _summary(after))


def _summary(side: Summary) -> str:
    if isinstance(side, str | os.PathLike):
        is_baseline = os.fspath(side).endswith(".json")
        return pathlib.Path(side).read_text("utf-8-sig") if is_baseline else _summary(parse(side))
    if isinstance(side, _core.Graph) and not side.ok:
        raise ValueError("a graph with errors cannot be compared")
    return json.dumps(_core.info(side) if isinstance(side, _core.Graph) else dict(side))


def in_notebook(page: str) -> str:
    """For `_repr_html_`. The frame keeps the page's script and style apart from the notebook's."""
    style = "width: 100%; height: 640px; border: 1px solid #8884"
    return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{html.escape(page)}"></iframe>'
