"""What a backend asks of layers and values."""

import pytest

import strata

MODEL = b"""<ir_version: 10, opset_import: ["" : 21]>
model (float[1, 1, 4, 6] x) => (y)
<float s = {0.5}, int8 z = {3}, int64[1] a = {-3}, int64[1] b = {99}, int64[1] c = {3}, float[4] f = {1, 1, 2, 3}> {
  q = QuantizeLinear (x, s, z)
  cut = Slice (q, a, b, c)
  d = DequantizeLinear (cut, s, z)
  big = Resize (d, "", f)
  y = MaxPool <kernel_shape = [3, 3], pads = [1, 1, 1, 1]> (big)
}"""


def test_parameters_are_resolved():
    _, cut, _, resize, pool = strata.parse(MODEL).layers
    assert [(each.first, each.step, each.count) for each in cut.slices[2:]] == [(0, 1, 4), (3, 1, 3)]
    assert (resize.scales, resize.slices) == ((1, 1, 2, 3), None)
    assert (pool.pads, pool.auto_pad) == ((1, 1, 1, 1), "same_upper")


def test_slots_have_names_and_codes_their_scale():
    graph = strata.parse(MODEL)
    dequantize = graph.layers[2]
    assert (dequantize.input("data").name, dequantize.output("result").name) == ("cut", "d")
    for found in (dequantize.quantization("data"), graph.value("cut").quantization):
        assert (found.scale.name, found.zero_point.name, found.axis) == ("s", "z", None)
    assert graph.value("d").quantization is None
    with pytest.raises(KeyError):
        dequantize.input("bias")
