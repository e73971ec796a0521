"""Measuring the ranges of a model's values on real inputs."""

import json
import os
import pathlib
import tempfile
from collections.abc import Iterable
from typing import Any, Unpack

from strata import _core
from strata._comparing import Sample
from strata._options import CalibrateOptions, Reading
from strata._parsing import Path, parse
from strata._saving import save
from strata._verbs import AnyModel, graph_of, run, take


def calibrate(
    model: AnyModel,
    samples: Sample | Iterable[Sample],
    output: Path | None = None,
    **options: Unpack[CalibrateOptions],
) -> dict[str, Any]:
    """The ranges that `quantize` and `dtype` take, measured in ONNX Runtime. With an `output`, they are saved as JSON.

    Args:
        model: A graph, a path, bytes or an `onnx.ModelProto`.
        samples: Real inputs: dicts of arrays by the inputs' names, .npz files, or folders of those.
        output: The file to write.
        options: As for `quantize`.

    Raises:
        Fault: The model has errors.
        RuntimeError: It does not run.
        ValueError: There is no sample, or one does not fit the model.
    """
    # NumPy and the runtime are imported only by those who need them.
    from strata._measuring import measure

    rest: dict[str, Any] = dict(options)
    graph = graph_of(model, lazy=True, **take(rest, Reading))
    if (
        isinstance(model, str | os.PathLike)
        and output
        and os.path.exists(output)
        and os.path.samefile(model, output)
    ):
        raise ValueError(f"{os.fspath(output)} is the model, which the ranges would replace")
    with tempfile.TemporaryDirectory(prefix="strata-") as folder:
        whole = pathlib.Path(folder, "whole.onnx")
        simplified = run(graph, for_calibration=True, **rest)
        save(simplified, whole, external_data="weights.bin")
        count, values = measure(simplified, parse(whole, lazy=True), samples, whole.parent)
    weights = _core._weight_digests(graph)
    ranges = {
        "format_version": _core._ranges_format_version,
        "samples": count,
        "values": values,
        "weights": weights,
    }
    if output is not None:
        pathlib.Path(output).write_text(json.dumps(ranges, indent=1) + "\n", encoding="ascii", newline="\n")
    return ranges
