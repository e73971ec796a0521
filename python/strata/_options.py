"""The keywords of the verbs that rewrite a model. Each is the command's option of that name."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypedDict

from strata._core import Rewrite
from strata._parsing import Path, Shapes, Size
from strata._patterns import Pattern

Backend = dict[str, Any] | str | PathLike[str]
Layout = Literal["channels_first", "channels_last"]


class Reading(TypedDict, total=False):
    """As for `parse`, if the model is not a graph yet."""

    dims: Mapping[str, Size] | None
    shapes: Shapes | None
    ignore_declared: bool
    data_folder: Path


class Writing(TypedDict, total=False):
    """As for `save`, if there is an output."""

    external_data: Path
    inline_data: bool
    share_weights: bool


class Options(Reading, Writing, total=False):
    """What every verb takes. A key that `_verbs.run` does not name goes to `_core.run_pipeline`."""

    inputs: Sequence[str]
    outputs: Sequence[str]
    add_outputs: Sequence[str]
    rename: Mapping[str, str] | None
    metadata: Mapping[str, str] | None
    opset: int | None
    ir_version: int | None
    target: Backend | None
    allow_unsupported: bool
    dtype: Literal["float16", "bfloat16", "float32"] | None
    keep: Sequence[str]
    ranges: dict[str, Any] | Path | None
    io_dtype: Mapping[str, str] | str | None
    io_layout: Literal["channels_last"] | None
    skip: Sequence[str]
    fold: bool
    lower: bool
    log: list[Rewrite] | None


class InputOptions(TypedDict, total=False):
    """Those that change the model's inputs before it is simplified."""

    freeze_defaults: bool
    free_batch: bool
    batch_name: str


class SimplifyOptions(Options, InputOptions, total=False):
    patterns: Sequence[Pattern]


class LayoutOptions(Options, total=False):
    backend: Backend | None


class FuseOptions(LayoutOptions, total=False):
    patterns: Sequence[Pattern]
    layout: Layout | None


class ConvertOptions(FuseOptions, total=False):
    fuse: bool


class QuantizeOptions(ConvertOptions, InputOptions, total=False):
    weights: Literal["int8", "int4"]
    block: int
    activations: Literal["float", "dynamic", "static"]


class CalibrateOptions(Reading, InputOptions, total=False):
    """Those of `quantize` that change which values there are."""

    skip: Sequence[str]
