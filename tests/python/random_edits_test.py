"""Seeded random edits keep a graph valid, or raise and change nothing."""

import os
import random

import numpy as np
import onnx
import pytest
from edited_models import decoder, graph_of

import strata

MIXED = """(float[n, 2, 4, 4] x, bool c) => (float[n, 2, ?, ?] y, z) {
    a = Conv <pads = [1, 1, 1, 1]> (x, w)  p, where = MaxPool <kernel_shape = [2, 2]> (a)  q = Sigmoid (p)
    left, right = Split <axis = 1, num_outputs = 2> (q)  found = NonZero (left)  z = Cast <to = 1> (found)
    y = If (c) <then_branch = t () => (u) { u = Add (p, right) }, else_branch = e () => (v) { v = Neg (q) }> }"""
GRAPHS = [decoder(2), strata.simplify(decoder(2)), graph_of(MIXED, w=(2, 2, 3, 3))]


def random_step(seed, edit, values, layers):
    """Makes one call, which may well be a mistake. It takes from a seed, so that it can be made again."""
    choose = random.Random(seed).choice
    a, b, layer, axis = choose(values), choose(values), choose(layers), choose([-1, 0, 1, 2])
    name = choose(["x", "y", "h1", "logits", "new", "other", "Relu"])
    new_values = [
        lambda: edit.op(choose(["Relu", "Mish", "Transpose", "Shape", "Identity", "Flatten"]), a),
        lambda: edit.op(choose(["Add", "Mul", "MatMul", "Max"]), a, b),
        lambda: edit.op("Concat", a, b, axis=axis),
        lambda: edit.op("Softmax", a, axis=axis),
        lambda: edit.op("Cast", a, to=choose(["float", "float16", "int64"])),
        lambda: edit.op("Mul", a, 2),
        lambda: edit.op("Own", a, domain="acme", types=[b.type]),
        lambda: edit.constant(np.ones(choose([(), (8,), (8, 8), (8, 4), (2, 2, 1, 1)]), np.float32)),
        lambda: edit.add_input(name, a.type),
        lambda: edit.value(name),
    ]
    steps = [
        lambda: values.append(choose(new_values)()),
        lambda: edit.replace(a, choose(new_values)()),
        lambda: edit.replace(a, choose(new_values)()),
        lambda: edit.replace({a: b, choose(values): choose(values)}),
        lambda: edit.set_input(layer, choose([0, 1, 2]), choose([a, b, None])),
        lambda: edit.set_attributes(
            layer, **choose([{"axis": axis}, {"perm": [1, 0, 2]}, {"pads": None}, {}])
        ),
        lambda: edit.remove(layer),
        lambda: edit.remove_input(a),
        lambda: edit.rename(a, name),
        lambda: edit.add_outputs(**{name: a}),
        lambda: edit.set_outputs(a, *list(edit.outputs.values())[:2]),
    ]
    choose(steps)()


def types_of(edit):
    def numbers(value):
        return value.shape and [dim.constant for dim in value.shape]

    return {name: (value.dtype, numbers(value)) for name, value in edit.outputs.items()}


@pytest.mark.parametrize("seed", range(int(os.environ.get("STRATA_RANDOM_EDITS", "150"))))
def test_random_edits(seed):
    graph = GRAPHS[seed % len(GRAPHS)]
    edit, values, layers, made = graph.edit(), list(graph.values), list(graph.layers), 0
    for step in range(40):
        before = types_of(edit)
        try:
            random_step(seed * 100 + step, edit, values, layers)
        except (strata.Fault, ValueError, KeyError):
            assert types_of(edit) == before
        else:
            made += 1
            layers += [each.producer for each in values[-1:] if each.producer]
    assert made > 0
    promised = types_of(edit)
    edited = edit.commit()
    assert edited.ok
    assert len({each.name for each in edited.values}) == len(edited.values)
    assert types_of(edited.edit()) == promised

    saved = edited.to_onnx()
    assert [each for each in strata.parse(saved).diagnostics if each.severity == "error"] == []
    onnx.shape_inference.infer_shapes(saved, check_type=True, strict_mode=True)
    # onnx's checker wants a rank for each input and output, which a model need not have.
    if all(each.type.tensor_type.HasField("shape") for each in (*saved.graph.input, *saved.graph.output)):
        onnx.checker.check_model(saved)
