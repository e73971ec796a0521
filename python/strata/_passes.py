"""The pipelines that have a name. Other threads run meanwhile.

Each takes a graph, a path, bytes or an `onnx.ModelProto`, and the command's options as keywords. A `ModelProto`
gives a `ModelProto`, and the others give a graph. With an `output`, the result is also saved there.
"""

from collections.abc import Sequence
from typing import Any, Unpack

from strata._options import (
    ConvertOptions,
    FuseOptions,
    Layout,
    LayoutOptions,
    Options,
    QuantizeOptions,
    SimplifyOptions,
)
from strata._parsing import Path
from strata._patterns import Pattern
from strata._verbs import AnyModel, run, verb


@verb
def simplify(model: AnyModel, output: Path | None = None, **options: Unpack[SimplifyOptions]) -> Any:
    """A smaller model that computes the same, as `strata simplify` makes it. `log` gets what `--explain` lists.

    With a `target`, such as "opencv:4.14", it is made for that engine. If a layer is left that the engine cannot
    run, a `Fault` names it, or with `allow_unsupported` a warning. `io_dtype` gives inputs and outputs other types,
    by their names, and `io_layout` moves the channels of those that are images.
    """
    return run(model, output, simplify=True, **options)


@verb
def convert(model: AnyModel, output: Path | None = None, **options: Unpack[ConvertOptions]) -> Any:
    """The model with only the changes that the options ask for, as `strata convert` makes it."""
    return run(model, output, **options)


@verb
def quantize(model: AnyModel, output: Path | None = None, **options: Unpack[QuantizeOptions]) -> Any:
    """The model with its weights, and perhaps its activations, in integers, as `strata quantize` makes it.

    `ranges` is what `calibrate` returned, or its file. Large weights are quantized as they are saved, so a NaN or an
    infinity in one may raise its `Fault` only then.
    """
    how = options.pop("weights", "int8"), options.pop("block", 32), options.pop("activations", "float")
    return run(model, output, quantize=how, **options)


@verb
def fuse(model: AnyModel, output: Path | None = None, **options: Unpack[FuseOptions]) -> Any:
    """The model simplified, with one layer for each norm, attention, quantized operation and the like."""
    return run(model, output, fuse=True, **options)


@verb
def rewrite(
    model: AnyModel, patterns: Sequence[Pattern], output: Path | None = None, **options: Unpack[Options]
) -> Any:
    """The model with your patterns applied, in subgraphs too, and no rewrite of Strata's own."""
    return run(model, output, patterns=patterns, **options)


@verb
def with_layout(
    model: AnyModel, layout: Layout, output: Path | None = None, **options: Unpack[LayoutOptions]
) -> Any:
    """The same computation with convolutions, pooling and all between them in this layout."""
    return run(model, output, layout=layout, **options)


@verb
def free_batch(
    model: AnyModel, name: str = "batch", output: Path | None = None, **options: Unpack[Options]
) -> Any:
    """A model whose inputs have the dim `name` on axis 0 where that was 1. Raises `Fault` unless that is proven."""
    return run(model, output, free_batch=True, batch_name=name, **options)


@verb
def fold(model: AnyModel, output: Path | None = None, **options: Unpack[Options]) -> Any:
    """The model with constants and formulas in place of its shape arithmetic."""
    options["fold"] = True
    return run(model, output, **options)


@verb
def lower(model: AnyModel, output: Path | None = None, **options: Unpack[Options]) -> Any:
    """The model with `Reshape` in place of `ExpandDims`, `Squeeze` and `Flatten`."""
    options["lower"] = True
    return run(model, output, **options)
