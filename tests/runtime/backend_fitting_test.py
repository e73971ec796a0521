"""What `--fuse --layout channels-last` leaves a backend, and that the saved result computes the same."""

import json

import numpy as np
import onnx
import pytest
from small_models import build, draw_inputs, run
from targeted import engine, legalized

MOVES = "Convolution Transpose Reshape Squeeze ExpandDims Binary Clip Split Concat Resize"
BASIC = {kind: {} for kind in MOVES.split()} | {
    "Reduce": {"fields": {"op": ["sum", "mean"]}},
    "Unary": {"fields": {"op": ["sqrt", "sigmoid", "relu"]}},
}
IMAGE = "float[1, 4, 4, 6] x, float[4, 4, 1, 1] w"


def zero(name, dtype, number):
    return f" {name} = Constant <value = {dtype} {{{number}}}> () "


@pytest.fixture
def fused(strata, tmp_path):
    """The layers of the result."""

    def fuse(inputs, body, layers=None, **limits):
        model, source, result = build(inputs, body, 21), tmp_path / "source.onnx", tmp_path / "result.onnx"
        onnx.save(onnx.shape_inference.infer_shapes(model), source)
        options = ["--fuse", "--layout", "channels-last"]
        if layers:
            (tmp_path / "backend.json").write_text(json.dumps({"name": "b", "layers": layers, **limits}))
            options += ["--backend", tmp_path / "backend.json"]
        done = strata("convert", source, "-o", result, *options)
        assert done.returncode == 0, done.stderr
        feed = draw_inputs(model)
        for found, wanted in zip(run(result, feed), run(source, feed), strict=True):
            np.testing.assert_allclose(found, wanted, rtol=1e-4, atol=1e-4)
        return json.loads(strata("dump", source, "--format", "json", *options).stdout)["graph"]["layers"]

    return fuse


def kinds(layers):
    return [layer["kind"] for layer in layers]


def layouts(layers):
    return {layer["fields"]["layout"] for layer in layers if "layout" in layer["fields"]}


@pytest.mark.parametrize(("scale", "is_on_integers"), [("0.05", True), ("0.06", False)])
def test_a_split_between_equal_scales_is_on_integers(fused, scale, is_on_integers):
    body = f"""{zero("z", "int8", 3)} r = DequantizeLinear (x, #0.05, z)
        p, q = Split <axis = 1, num_outputs = 2> (r)
        y = QuantizeLinear (p, #0.05, z) y1 = QuantizeLinear (q, #{scale}, z)"""
    assert (kinds(fused("int8[1, 4, 2, 2] x", body)) == ["Split"]) == is_on_integers


UNSIGNED = f"""{zero("z", "uint8", 131)} q = QuantizeLinear (x, #0.05, z) r = DequantizeLinear (q, #0.05, z)
    v = DequantizeLinear (w, #0.01) c = Conv (r, v) o = QuantizeLinear (c, #0.04)
    t = Transpose (o) y = DequantizeLinear (t, #0.04)"""


@pytest.mark.parametrize("weights", ["int8", "uint8"])
def test_unsigned_codes_are_shifted_for_a_backend_of_int8(fused, weights):
    inputs = f"float[1, 2, 4, 4] x, {weights}[2, 2, 1, 1] w"
    layers = fused(inputs, UNSIGNED, {"QuantizedConvolution": {}, "Transpose": {}}, dtypes=["int8"])
    assert [kind for kind in kinds(layers) if kind != "Transpose"] == [
        "Quantize",
        "QuantizedConvolution",
        "Dequantize",
    ]
    assert layers[-1]["kind"] == "Dequantize"


def test_unsigned_codes_are_shifted_for_an_engine_of_int8(request):
    model = build("float[1, 2, 4, 4] x, uint8[2, 2, 1, 1] w", UNSIGNED, 21)
    assert legalized(request, model, engine({"dtype": "uint8"})).count("QuantizeLinear") == 2


@pytest.mark.parametrize(
    "middle",
    [
        "m = GroupNormalization <num_groups = 2> (c, w1, w2)",
        "m = InstanceNormalization (c, w1, w2)",
        """r = Reshape (c, #[0, 2, -1]) one = Expand (#1.0, #[2]) nil = Expand (#0.0, #[2])
        n = InstanceNormalization (r, one, nil) u = Reshape (n, #[1, 4, 4, 6])
        g = Reshape (w1, #[4, 1, 1]) a = Reshape (w2, #[4, 1, 1]) p = Mul (u, g) m = Add (p, a)""",
        "s = Sigmoid (c) m = Mul (c, s)",
    ],
)
def test_decomposing_keeps_the_layout(fused, middle):
    layers = fused(f"{IMAGE}, float[4] w1, float[4] w2", f"c = Conv (x, w) {middle} y = Conv (m, w)", BASIC)
    assert set(kinds(layers)) <= set(BASIC)
    assert (kinds(layers).count("Transpose"), layouts(layers)) == (2, {"channels_last"})


def test_a_channel_shuffle_fits_in_four_axes(fused):
    body = """c = Conv (x, w) r = Reshape (c, #[1, 2, 2, 4, 6]) t = Transpose <perm = [0, 2, 1, 3, 4]> (r)
        u = Reshape (t, #[1, 4, 4, 6]) y = Conv (u, w)"""
    layers = fused(IMAGE, body, BASIC, ranks={"max": 4})
    assert kinds(layers)[1:-1] == ["Convolution", "Reshape", "Transpose", "Reshape", "Convolution"]


@pytest.mark.parametrize("mode", ["DCR", "CRD"])
def test_block_moves_have_a_layout(fused, mode):
    body = f"""c = Conv (x, w) d = DepthToSpace <blocksize = 2, mode = "{mode}"> (c)
        r = Resize <mode = "linear"> (d, , , #[1, 1, 16, 24]) s = SpaceToDepth <blocksize = 2> (r) y = Conv (s, w)"""
    layers = fused(IMAGE, body)
    assert (kinds(layers).count("Transpose"), layouts(layers)) == (2, {"channels_last"})


def test_normalized_weights_are_stored_in_the_layout(fused):
    layers = fused(IMAGE, "n = ReduceL2 (w, #[0, 1]) d = Div (w, n) y = Conv (x, d)")
    assert kinds(layers) == ["Transpose", "Convolution", "Transpose"]
    assert layers[1]["fields"]["weight_layout"] == "channels_last"


@pytest.mark.parametrize("has_it", [True, False])
def test_blocks_move_to_the_batch_in_one_layer_if_the_backend_has_it(fused, has_it):
    body = """r = Reshape (x, #[1, 3, 2, 2, 2, 2]) t = Transpose <perm = [3, 5, 0, 1, 2, 4]> (r)
        y = Reshape (t, #[4, 3, 2, 2])"""
    layers = fused("float[1, 3, 4, 4] x", body, BASIC | ({"SpaceToBatchNd": {}} if has_it else {}))
    assert ("SpaceToBatchNd" in kinds(layers)) == has_it
