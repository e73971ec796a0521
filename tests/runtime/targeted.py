"""Simplifying for a made-up engine: ONNX's operators, but for some that it lacks or gets wrong."""

import json

import numpy as np
import onnx
from small_models import draw_inputs, run

OPERATORS = {schema.name for schema in onnx.defs.get_all_schemas() if schema.domain == ""}


def engine(*avoid, lacks="", **operators):
    """`avoid` are forms of any operator; each keyword gives an operator's forms, or its whole kernel."""
    table = {name: {} for name in OPERATORS - set(lacks.split())}
    for name, limits in operators.items():
        table[name] = {"avoid": limits} if isinstance(limits, list) else limits
    return {"format_version": 2, "name": "made-up", "operators": table, "avoid": list(avoid)}


def strata(request, *arguments):
    return request.getfixturevalue("strata")(*arguments)


def simplified(request, model, description, *options):
    """The command's result, and the two files."""
    folder = request.getfixturevalue("tmp_path")
    source, result = folder / "source.onnx", folder / "result.onnx"
    onnx.save(onnx.shape_inference.infer_shapes(model), source)
    if description:
        (folder / "engine.json").write_text(json.dumps(description))
        options = (*options, "--target", folder / "engine.json")
    return strata(request, "simplify", source, "-o", result, *options), source, result


def legalized(request, model, description, feed=None):
    """The operators of the result, which must compute the same. The model itself must not run there."""
    done, source, result = simplified(request, model, description)
    assert done.returncode == 0, done.stderr
    assert strata(request, "support", source, "--target", source.with_name("engine.json")).returncode == 1
    feed = {**draw_inputs(model), **(feed or {})}
    for found, wanted in zip(run(result, feed), run(source, feed), strict=True):
        assert (found.dtype, found.shape) == (wanted.dtype, wanted.shape)
        tolerance = {"float16": 2e-3, "float32": 1e-5}.get(wanted.dtype.name)
        if tolerance:
            np.testing.assert_allclose(found, wanted, rtol=tolerance, atol=tolerance)
        else:
            np.testing.assert_array_equal(found, wanted)
    return [node.op_type for node in onnx.load(result).graph.node]
