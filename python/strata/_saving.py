"""Writing a graph as an ONNX or a LiteRT model."""

import importlib
import pathlib
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from strata import _core
from strata._parsing import Path

Format = Literal["onnx", "tflite"]


class Saved(NamedTuple):
    """The file of weights that was written beside a model, if any, and what its rewrites take for granted."""

    weights_file: pathlib.Path | None
    assumptions: tuple[str, ...]


def format_of(path: Path) -> Format:
    return "tflite" if pathlib.Path(path).suffix.lower() == ".tflite" else "onnx"


def target_and_format(target: Any, path: Path) -> tuple[Any, Format]:
    """The name of an output may choose the target, and the target the format."""
    if target is None:
        return ("litert", "tflite") if format_of(path) == "tflite" else (None, "onnx")
    format: Format = "tflite" if _core.format_of_target(target) == "tflite" else "onnx"
    other = {"onnx": ".tflite", "tflite": ".onnx"}[format]
    if pathlib.Path(path).suffix.lower() == other:
        raise ValueError(f"the target reads no {other} file; name the output .{format}")
    return target, format


def _is_litert(format: str, *options_for_onnx: object) -> bool:
    if format not in ("onnx", "tflite"):
        raise ValueError(f"the format must be 'onnx' or 'tflite', not {format!r}")
    if format == "tflite" and any(options_for_onnx):
        raise ValueError("of the options for saving, only `rename` is for a LiteRT model")
    return format == "tflite"


def save(
    graph: _core.Graph,
    path: Path,
    *,
    format: Format | None = None,
    opset: int | None = None,
    ir_version: int | None = None,
    external_data: Path = "",
    inline_data: bool = False,
    share_weights: bool = False,
    rename: Mapping[str, str] | None = None,
    fold: bool = False,
    lower: bool = False,
) -> Saved:
    """Writes a graph as a model, as `strata convert` does. Other threads run meanwhile.

    It warns of weights that were absent at parsing, to which the model can only refer.

    Args:
        graph: A graph without errors.
        path: The file to write, which may be the one that the graph came from.
        format: By default "tflite" for a path that ends so. The graph is then made for LiteRT, unless it is.
        opset: Of ONNX's own domain, from 9 on. What it lacks is decomposed.
        ir_version: By default the model's own, or the least that a named opset and the contents need.
        external_data: Moves the weights to this file, in the model's folder.
        inline_data: Moves all weights into the model.
        share_weights: Refers to the source's files of weights, instead of copying them.
        rename: New names for tensors and dims.
        fold: Short for saving `strata.fold(graph)`.
        lower: The same for `strata.lower`.

    Raises:
        Fault: The graph has errors, or the opset cannot express one of its layers.
        OSError: The file cannot be written, or a file of weights has changed since it was parsed.
        ValueError: An option does not fit the graph.
    """
    names = dict(rename or {})
    if _is_litert(format or format_of(path), opset, ir_version, external_data, share_weights, fold, lower):
        return Saved(None, _core.save_litert(graph, path, names))
    return Saved(
        *_core.save(
            graph, path, external_data, inline_data, share_weights, opset, ir_version, names, fold, lower
        )
    )


def to_bytes(
    graph: _core.Graph,
    *,
    format: Format = "onnx",
    opset: int | None = None,
    ir_version: int | None = None,
    rename: Mapping[str, str] | None = None,
    fold: bool = False,
    lower: bool = False,
) -> bytes:
    """The model that `save` writes, with all its weights inside. A runtime takes these bytes as they are."""
    if _is_litert(format, opset, ir_version, fold, lower):
        return _core.litert_bytes(graph, dict(rename or {}))
    return _core.to_bytes(graph, opset, ir_version, dict(rename or {}), fold, lower)


def to_onnx(graph: _core.Graph, **options: Any) -> Any:
    """For `Graph.to_onnx`. Only this needs the onnx package."""
    return importlib.import_module("onnx").load_model_from_string(to_bytes(graph, **options))
