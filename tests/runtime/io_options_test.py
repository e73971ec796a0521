"""`--io-dtype` and `--io-layout`."""

import numpy as np
import onnx
import pytest
from small_models import build, draw_inputs, run
from targeted import simplified

IMAGE = "float[b, 3, 4, 5] x, float[2, 3, 1, 1] w"
TO_LAST = (0, 2, 3, 1)


def operators(path):
    return [node.op_type for node in onnx.load(path).graph.node]


def converted(request, model, *options):
    done, source, result = simplified(request, model, None, *options)
    assert done.returncode == 0, done.stderr
    onnx.checker.check_model(result, full_check=True)
    return done, source, result


def test_a_new_dtype_is_a_cast(request):
    model = build("float[300, 2] w, int64[4] i", "y = Gather (w, i) y1 = Relu (y)", 18)
    _, source, result = converted(request, model, "--io-dtype", "i=int32", "--io-dtype", "y=float16")
    indices = np.array([3, -1, 0, 299])
    found, wanted = run(result, {"i": indices.astype(np.int32)}), run(source, {"i": indices})
    np.testing.assert_array_equal(found[0], wanted[0].astype(np.float16), strict=True)
    np.testing.assert_array_equal(found[1], wanted[1], strict=True)
    assert operators(result).count("Cast") == 1


def test_an_output_keeps_a_shape_that_only_the_model_declares(request):
    model = build("float[3, 4] x, int64[n] axes", "y = ReduceSum <keepdims = 0> (x, axes)", 18)
    model.graph.output[0].CopyFrom(onnx.helper.make_tensor_value_info("y", onnx.TensorProto.FLOAT, ["rest"]))
    _, _, result = converted(request, model, "--io-dtype", "float16")
    assert onnx.printer.to_text(onnx.load(result).graph).count("(float16[rest] y)") == 1


def test_bytes_are_cast_where_the_model_does_not_quantize(request):
    _, _, result = converted(request, build("float[3] x", "y = Neg (x)", 18), "--io-dtype", "x=uint8")
    np.testing.assert_array_equal(run(result, {"x": np.array([0, 7, 255], np.uint8)})[0], [0, -7, -255])


@pytest.mark.parametrize("is_real", [True, False])
@pytest.mark.parametrize(("dtype", "zero"), [("uint8", 131), ("int8", 3)])
def test_bytes_take_the_scale_of_a_quantized_boundary(request, dtype, zero, is_real):
    inner = "r = DequantizeLinear ({}, #0.25, z) s = Sin (r) {} = QuantizeLinear (s, #0.125, z)"
    outer = f"q = QuantizeLinear (x, #0.25, z) {inner.format('q', 'o')} y = DequantizeLinear (o, #0.125, z)"
    body = "z = Constant <value = uint8 {131}> () " + (outer if is_real else inner.format("x", "y"))
    model = build(f"{'float' if is_real else 'uint8'}[256] x", body, 18)
    done, source, result = converted(request, model, "--io-dtype", f"x={dtype}", "--io-dtype", f"y={dtype}")
    assert f"the input 'x' holds {dtype} codes with scale 0.25 and zero point {zero}" in done.stderr
    assert f"the output 'y' holds {dtype} codes with scale 0.125 and zero point {zero}" in done.stderr
    assert operators(result) == ["DequantizeLinear", "Sin", "QuantizeLinear"]

    steps = np.arange(256) - 131
    given = (steps * 0.25).astype(np.float32) if is_real else (steps + 131).astype(np.uint8)
    (found,), (wanted,) = run(result, {"x": (steps + zero).astype(dtype)}), run(source, {"x": given})
    assert found.dtype == dtype
    np.testing.assert_array_equal(
        found.astype(int) - zero, wanted * 8 if is_real else wanted.astype(int) - 131
    )


def test_images_get_their_channels_last(request):
    model = build(IMAGE, "y = Conv (x, w) y1 = Flatten (y)", 18)
    _, source, result = converted(request, model, "--io-layout", "channels-last")
    image = draw_inputs(model)["x"]
    found, wanted = run(result, {"x": image.transpose(TO_LAST)}), run(source, {"x": image})
    np.testing.assert_array_equal(found[0], wanted[0].transpose(TO_LAST))
    np.testing.assert_array_equal(found[1], wanted[1])


def test_an_image_that_has_its_channels_last_stays(request):
    body = "t = Transpose <perm = [0, 3, 1, 2]> (x) c = Conv (t, w) y = Transpose <perm = [0, 2, 3, 1]> (c)"
    model = build("float[1, 4, 5, 3] x, float[2, 3, 1, 1] w", body, 18)
    _, source, result = converted(request, model, "--io-layout", "channels-last")
    feed = draw_inputs(model)
    np.testing.assert_array_equal(run(result, feed)[0], run(source, feed)[0])


@pytest.mark.parametrize("verb", ["dump", "info"])
def test_the_transposes_cancel_against_the_layout(strata, tmp_path, verb):
    onnx.save(build(IMAGE, "y = Conv (x, w)", 18), tmp_path / "model.onnx")
    shown = strata(verb, tmp_path / "model.onnx", "--layout", "channels-last", "--io-layout", "channels-last")
    assert "float[b, 4, 5, 3]" in shown.stdout
    assert "Transpose" not in shown.stdout


@pytest.mark.parametrize(
    ("assignment", "complaint"),
    [
        ("z=int8", "no input or output is called 'z'; there are x"),
        ("q=int8", "no input or output is called 'q'"),
        ("x=int7", "cannot have the type 'int7'; it can have float"),
        ("x=string", "cannot have the type 'string'"),
        ("int8", "NAME=TYPE"),
        ("x=int8", "not to 8 bits with one constant scale"),
    ],
)
def test_a_mistake_is_named(request, assignment, complaint):
    model = build("float[2, 3] x, float[3] w", "q = QuantizeLinear (x, w) y = DequantizeLinear (q, w)", 18)
    done, _, result = simplified(request, model, None, "--io-dtype", assignment)
    assert (done.returncode, result.exists()) == (2, False)
    assert complaint in done.stderr
