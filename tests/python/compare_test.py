"""`strata.compare`, and its command."""

import os
import re
import subprocess
import sys
from pathlib import Path

import ml_dtypes
import numpy as np
import onnx
import pytest

import strata

CNN = Path(__file__).parents[2] / "models/cnn.onnx"


def text(body, inputs="float[n, m] x", constants="", opset=18):
    constants = constants and f"<{constants}>"
    return f'<ir_version: 10, opset_import: ["" : {opset}]> g ({inputs}) => (y) {constants} {{ {body} }}'


def model(*arguments, **options):
    return onnx.parser.parse_model(text(*arguments, **options))


def giving(array):
    """A model whose output is this array."""
    made = model("y = Identity (c)")
    made.graph.initializer.append(onnx.numpy_helper.from_array(array, "c"))
    return made


def test_a_model_agrees_with_itself_at_several_accepted_sizes():
    result = strata.compare(CNN, CNN)
    assert result
    assert len({tuple(sizes.values()) for sizes in result.sizes}) == 3
    assert all(sizes["height"] % 8 in (5, 6, 7, 0) for sizes in result.sizes)


@pytest.mark.parametrize(("axis", "is_same"), [(1, True), (0, False)])
def test_a_free_batch_is_held_against_its_samples(axis, is_same):
    body = f"y = Softmax <axis = {axis}> (x)"
    result = strata.compare(model(body, "float[1, m] x"), model(body))
    assert (bool(result), result.sizes[-1]["n"]) == (is_same, 3)


def test_a_model_that_differs_from_itself_is_no_reference():
    noise = model("y = RandomNormalLike (x)")
    with pytest.raises(RuntimeError, match="other results each time"):
        strata.compare(noise, noise)


@pytest.mark.parametrize(
    ("last", "is_same"),
    [("Add (n, x)", True), ("Sub (x, n)", True), ("Sum (n, x, x)", False), ("Add (n, far)", False)],
)
def test_a_little_randomness_is_noise(last, is_same):
    def dithered(last):
        body = f"n = RandomNormalLike <scale = 0.01> (x) far = Add (x, k) y = {last}"
        return model(body, "float[n, 64] x", "float k = {0.2}")

    result = strata.compare(dithered("Add (x, n)"), dithered(last))
    assert (bool(result), result.noisy) == (is_same, ("y",) * is_same)


def test_an_output_beside_a_random_one_is_still_compared():
    def both(op):
        return text(f"y = RandomNormalLike (x) z = {op} (x)").replace("(y)", "(y, z)").encode()

    assert strata.compare(both("Abs"), both("Neg")).tensor == "z"


def test_the_first_tensor_that_differs_is_named():
    result = strata.compare(
        model("a = Abs (x) b = Neg (a) c = Exp (b) y = Sin (c)"),
        model("a = Abs (x) b = Sqrt (a) c = Exp (b) y = Sin (c)"),
    )
    assert (bool(result), result.tensor) == (False, "b")
    assert str(result).startswith("'b', from b (Neg), differs by")


def test_inner_tensors_may_differ_if_the_outputs_do_not():
    assert strata.compare(model("a = Neg (x) y = Abs (a)"), model("a = Identity (x) y = Abs (a)"))


@pytest.mark.parametrize(
    ("second", "said"),
    [
        (model("y = Transpose (x)"), "'y', from y (Relu), is float32["),
        (model("y = Log (x)"), "has other infinities or NaNs"),
        (model("y = Relu (z)", "float[n, m] z"), "only the first model has the input 'x'"),
        (model("s = Constant <value_ints = [1, 1]> () y = Reshape (x, s)"), "the second model does not run"),
    ],
)
def test_a_difference_is_described(second, said):
    assert said in str(strata.compare(model("y = Relu (x)"), second))


def test_the_tolerance_is_relative():
    scaled = model("k = Constant <value_float = 1.01> () y = Mul (x, k)")
    assert not strata.compare(model("y = Identity (x)"), scaled)
    assert strata.compare(model("y = Identity (x)"), scaled, tolerance=0.02)


NORMAL = np.random.default_rng(0).normal(size=1000)
LOWEST = float(np.finfo(np.float32).min)


@pytest.mark.parametrize(
    ("dtype", "small", "large"),
    [
        (np.float32, NORMAL[:4], [-1e4]),
        (np.float32, NORMAL[:4], [300]),
        (np.float32, NORMAL[:1], [LOWEST] * 999),
        (np.float32, NORMAL[:100], NORMAL - 1e4),
        (np.float32, NORMAL[:4], [np.inf, -np.inf, np.nan]),
        (np.float32, 1e-30 * NORMAL[:4], []),
        (np.float16, NORMAL[:4], [-65504] * 9),
        (np.float64, NORMAL[:4], [1e200, -1e300]),
        (np.float64, 1e200 * NORMAL[:4], []),
    ],
)
def test_large_elements_hide_no_difference_in_the_others(dtype, small, large):
    wanted = np.concatenate([small, large]).astype(dtype)
    rounded = np.where(np.isfinite(wanted), np.nextafter(wanted, dtype(0)), wanted)
    assert strata.compare(giving(wanted), giving(rounded), runs=1)
    rounded[0] *= 1.2
    assert "1 of" in strata.compare(giving(wanted), giving(rounded), runs=1).difference


@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
def test_an_element_near_zero_may_have_the_rounding_error_of_the_others(scale):
    wanted, errors = scale * np.random.default_rng(0).normal(size=(2, 200_000)).astype(np.float32)
    assert strata.compare(giving(wanted), giving(wanted + errors * np.float32(1e-5)), runs=1)


@pytest.mark.parametrize(("wanted", "got"), [(np.inf, -np.inf), (np.nan, 0), (0, np.nan), (LOWEST, -np.inf)])
def test_infinities_and_nans_must_be_in_the_same_places(wanted, got):
    assert not strata.compare(giving(np.float32([1, wanted])), giving(np.float32([1, got])), runs=1)


@pytest.mark.parametrize(
    ("mask", "kept"),
    [
        ("int64[n, 64] attention_mask", "kept = Cast <to = 1> (attention_mask)"),
        ("int32[n, 64] valid", "kept = Cast <to = 1> (valid)"),
        ("bool[n, 64] keep", "kept = Cast <to = 1> (keep)"),
        ("float[n, 64] mask", "kept = Mul (mask, one)"),
        ("float[n, 64] mask", "scores = Add (zero, mask) kept = Exp (scores)"),
    ],
)
@pytest.mark.parametrize("rising", [None, "reverse = 0", "reverse = 1"], ids=["empty", "left", "right"])
def test_masks_are_padded(mask, kept, rising):
    """The second model differs only on a row that is wholly masked, or is padded on one side alone."""
    constants = "float zero = {0}, float one = {1}, float all = {64}, int64 axis = {1}, int64[1] axes = {1}"
    body = f"{kept} count = ReduceSum (kept, axes) empty = Equal (count, zero)"
    special = "special = Identity (empty)"
    if rising:
        special = f"""
            seen = CumSum <{rising}> (kept, axis) filled = Min (seen, one) span = ReduceSum (filled, axes)
            whole = Equal (span, count) short = Less (count, all) some = Not (empty)
            padded = And (whole, short) special = And (padded, some)"""
    first = model(f"{body} y = Identity (count)", mask, constants)
    assert not strata.compare(
        first, model(f"{body} {special} y = Where (special, all, count)", mask, constants)
    )


def test_a_fault_that_only_the_optimizer_shows_is_found():
    """It folds zeros into a MaxPool that is the only reader of its Pad."""
    if not pytest.importorskip("onnxruntime").__version__.startswith("1.26."):
        pytest.skip("it takes the fault of ONNX Runtime 1.26, which `./dev test` has")

    def pooled(between):
        body = f"p = Pad (x, pads) {between} y = MaxPool <kernel_shape = [2, 2]> ({between[:1] or 'p'})"
        return model(body, "float[1, 1, h, w] x", "int64[8] pads = {0, 0, 1, 1, 0, 0, 1, 1}")

    assert str(strata.compare(pooled("q = Min (p, p)"), pooled(""))).startswith("with the optimizer on, 'y'")
    assert strata.compare(pooled(""), pooled(""))


def magnifying(product, gain=3e4, last="y = Sin (big)"):
    """The optimizer folds a scale into the weights, which rounds otherwise, and `gain` magnifies that."""
    made = model(f"{product} big = Mul (p, gain) {last}", "float[1, 8, 16, 16] x", f"float gain = {{{gain}}}")
    weights = NORMAL[:64].reshape(8, 8, 1, 1).astype(np.float32)
    for name, array in (("w", weights), ("k", np.float32(0.3)), ("j", np.float32(0.30003))):
        made.graph.initializer.append(onnx.numpy_helper.from_array(array, name))
    return made


SCALED_AFTER, SCALED_BEFORE = "c = Conv (x, w) p = Mul (c, k)", "s = Mul (x, k) p = Conv (s, w)"


GROWING = "s0 = Sin (big) " + " ".join(
    f"d{i} = Sum (s{i}, s{i}, s{i}) s{i + 1} = Sin (d{i})" for i in range(30)
)
GROWING += " y = Identity (s30)"


@pytest.mark.parametrize("options", [{}, {"gain": 1e3, "last": GROWING}], ids=["some", "drowned"])
def test_a_difference_is_held_against_the_noise_of_the_first_model(options):
    result = strata.compare(magnifying(SCALED_AFTER, **options), magnifying(SCALED_BEFORE, **options))
    assert (bool(result), result.noisy) == (True, ("y",))
    assert "only as far as the first model agrees with itself" in str(result)


STEPS = "wave = Sin (big) tall = Mul (wave, gain) y = Floor (tall)"
BESIDE = "noisy = Sin (big) calm = {} (x) y = Concat <axis = 1> (noisy, calm)"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (magnifying(SCALED_AFTER), magnifying("c = Conv (x, w) p = Mul (c, j)")),
        (
            magnifying(SCALED_AFTER, last=BESIDE.format("Abs")),
            magnifying(SCALED_BEFORE, last=BESIDE.format("LeakyRelu <alpha = -1.004>")),
        ),
        (magnifying(SCALED_AFTER, 1e9), magnifying(SCALED_BEFORE, 1e9)),
        (magnifying(SCALED_AFTER, last=STEPS), magnifying(SCALED_BEFORE, last=STEPS)),
        (magnifying(SCALED_AFTER, 1e3, GROWING), magnifying("c = Conv (x, w) p = Div (c, k)", 1e3, GROWING)),
    ],
    ids=["larger", "elsewhere", "all noise", "whole steps", "before the noise"],
)
def test_noise_excuses_no_fault(first, second):
    assert "the optimizer changes the first model too" in strata.compare(first, second, runs=9).difference


@pytest.mark.parametrize("dtype", ["bfloat16", "float8e4m3fn", "float8e5m2", "int4", "uint4"])
def test_dtypes_that_numpy_lacks_go_in_and_out(dtype):
    number = onnx.TensorProto.DataType.Value(dtype.upper())
    read, write = "f = Cast <to = 1> (x)", f"y = Cast <to = {number}> (g)"
    if "int" in dtype:
        read, write = (
            "f = DequantizeLinear (x, one)",
            f"y = QuantizeLinear <output_dtype = {number}> (g, one)",
        )

    def through(step):
        return model(f"{read} g = {step} {write}", f"{dtype}[3] x", "float one = {1}", opset=21)

    assert strata.compare(through("Identity (f)"), through("Mul (f, one)"))
    x = np.array([1, 0, 3], onnx.helper.tensor_dtype_to_np_dtype(number))
    result = strata.compare(through("Identity (f)"), through("Min (f, one)"), inputs={"x": x})
    assert (result.tensor, "[2] is 1.0, not 3.0" in str(result)) == ("g", True)
    other = model(
        f"{read} h = Min (f, one) {write.replace('(g', '(h')}", f"{dtype}[3] x", "float one = {1}", opset=21
    )
    assert "[2] is 1, not 3" in str(strata.compare(through("Identity (f)"), other, inputs={"x": x}))


def in_half(body, constants=""):
    return model(f"h = Cast <to = 10> (x) {body} y = Cast <to = 1> (r)", constants=constants)


def test_the_layer_that_adds_the_most_error_is_blamed(tmp_path):
    body = "a = Tanh ({}) b = Div (a, d) c = Neg (b) {} = Relu (c)"
    second = in_half(f"k = Constant <value_float = 1e4> () d = Cast <to = 10> (k) {body.format('h', 'r')}")
    result = strata.compare(model(body.format("x", "y"), constants="float d = {1e5}"), second)
    assert (bool(result), result.tensor) == (False, "b")
    errors = {each.tensor: each.error for each in result.layers}
    assert errors.pop("b") == pytest.approx(9, rel=0.01)
    assert 0 < errors["a"] < 1e-3
    assert errors["c"] < 0.02
    assert result.ranking(1).split()[3:6] == ["9", "b", "(Div)"]
    strata.draw(result, tmp_path / "page.html")
    assert re.search(r'"errors":\s*\[\s*\[\s*1,', (tmp_path / "page.html").read_text())


def test_an_overflow_that_the_cpu_hides_is_found():
    body = "a = Mul ({0}, {0}) b = Sqrt (a) {1} = Neg (b)"
    pair = model(body.format("x", "y")), in_half(body.format("h", "r"))
    assert strata.compare(*pair, inputs={"x": np.float32([[3, 200]])})
    result = strata.compare(*pair, inputs={"x": np.float32([[3, 300]])})
    assert str(result).startswith("'a', from a (Mul), overflows float16 in 1 of 2 elements")
    assert [each.tensor for each in result.layers if np.isinf(each.error)] == ["a"]


def test_an_overflow_is_found_beside_a_model_that_is_in_half_in_part():
    body = "a = Mul ({0}, {0}) b = Sqrt (a) {1} = Neg (b)"
    first = model("h = Cast <to = 10> (x) f = Cast <to = 1> (h) " + body.format("f", "y"))
    result = strata.compare(first, in_half(body.format("h", "r")), inputs={"x": np.float32([[3, 300]])})
    assert str(result).startswith("'a', from a (Mul), overflows float16")


def test_an_infinity_of_both_models_is_no_overflow():
    body = "a = Reciprocal ({}) {} = Tanh (a)"
    pair = model(body.format("x", "y")), in_half(body.format("h", "r"))
    assert strata.compare(*pair, inputs={"x": np.float32([[0, 1]])})


@pytest.mark.parametrize("io_dtype", [None, "float16"])
def test_a_model_agrees_with_its_float16_form(io_dtype):
    result = strata.compare(CNN, strata.to_bytes(strata.convert(CNN, dtype="float16", io_dtype=io_dtype)))
    assert result
    assert 0 < result.layers[0].error < 0.01


def test_each_sample_is_a_run(tmp_path):
    pair = model("y = Relu (x)"), model("y = Abs (x)")
    np.savez(tmp_path / "a.npz", x=np.ones((2, 3), np.float32))
    np.savez(tmp_path / "b.npz", x=np.ones((0, 1), np.float32))
    result = strata.compare(*pair, samples=tmp_path)
    assert (bool(result), result.sizes) == (True, ({"n": 2, "m": 3}, {"n": 0, "m": 1}))
    result = strata.compare(*pair, samples=[tmp_path / "a.npz", {"x": np.float32([[1, -2]])}])
    assert str(result).startswith("sample 1: 'y'")


def test_a_sample_may_hold_strings_and_bfloat16(tmp_path):
    np.savez(tmp_path / "a.npz", x=np.ones(2, ml_dtypes.bfloat16), words=np.array(["a", "bc"]))
    both = model("y = Cast <to = 1> (x)", "bfloat16[n] x, string[n] words")
    assert strata.compare(both, both, samples=tmp_path)


ROW = np.ones((1, 4), np.float32)


@pytest.mark.parametrize(
    ("arrays", "said"),
    [
        ({"x": ROW, "z": ROW, "w": ROW}, "the model has no input 'w'; its inputs are: x, z"),
        ({"x": ROW}, "it lacks the input 'z', float[n, 4]"),
        ({"x": ROW, "z": np.ones((1, 4))}, "'z' is float64[1, 4], but the model takes float[n, 4]"),
        ({"x": ROW, "z": ROW[0]}, "'z' is float32[4], but the model takes float[n, 4]"),
        ({"x": ROW, "z": ROW.T}, "'z' is float32[4, 1], but the model takes float[n, 4], and n is 1"),
        ({"x": ROW[:, :3], "z": ROW}, "'x' is float32[1, 3], but the model takes float[n, 4]"),
        ({"x": np.array([{}])}, "its arrays cannot be read: Object arrays"),
    ],
)
def test_a_sample_that_does_not_fit_is_named(tmp_path, arrays, said):
    np.savez(tmp_path / "bad.npz", **arrays)
    both = model("y = Add (x, z)", "float[n, 4] x, float[n, 4] z")
    with pytest.raises(ValueError, match=re.escape(f"bad.npz: {said}")):
        strata.compare(both, both, samples=tmp_path)


def test_telemetry_is_off_before_the_runtime_loads(tmp_path):
    (tmp_path / "onnxruntime.py").write_text(
        "import os; raise SystemExit(os.environ['ORT_DISABLE_TELEMETRY'])"
    )
    command = [sys.executable, "-m", "strata", "compare", CNN, CNN]
    paths = [tmp_path, Path(strata.__file__).parents[1]]
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "0", "PYTHONPATH": os.pathsep.join(map(str, paths))}
    assert (
        subprocess.run(command, capture_output=True, text=True, env=environment, check=False).stderr == "1\n"
    )


def test_sizes_that_either_model_or_the_caller_fixes_are_kept():
    dynamic = model("y = Relu (x)")
    assert {
        sizes["n"] for sizes in strata.compare(dynamic, model("y = Relu (x)", "float[7, m] x")).sizes
    } == {7}
    assert {sizes["m"] for sizes in strata.compare(dynamic, dynamic, dims={"m": (100, None)}).sizes} == {100}
    assert strata.compare(dynamic, model("y = Abs (x)"), inputs={"x": np.ones((2, 3), np.float32)})


def test_an_input_without_a_rank_needs_a_shape():
    unranked = model("y = Relu (x)", "float[] x")
    with pytest.raises(ValueError, match="needs a shape"):
        strata.compare(unranked, unranked)
    assert strata.compare(unranked, unranked, shapes={"x": [2, "k"]})


def test_inner_tensors_are_found_beside_external_weights(tmp_path):
    for name, op in (("a", "Add"), ("b", "Sub")):
        saved = model(f"t = {op} (x, w) y = Exp (t)", "float[n, 400] x")
        saved.graph.initializer.append(onnx.numpy_helper.from_array(np.ones(400, np.float32), "w"))
        onnx.save(saved, tmp_path / f"{name}.onnx", save_as_external_data=True, location=f"{name}.bin")
    assert strata.compare(tmp_path / "a.onnx", tmp_path / "b.onnx").tensor == "t"


@pytest.mark.parametrize(
    ("second", "options", "code", "said"),
    [
        ("a.onnx", ["--dim", "n=2,m=5", "--runs", "1"], 0, "the same in 1 run"),
        ("a.onnx", ["--shape", "x=2x5", "--samples", "s.npz"], 2, "the model takes float[2, 5]"),
        ("a.onnx", ["--dim", "n=two"], 2, "'two' must be a size"),
        ("a.onnx", ["--samples", "a.onnx"], 2, "not an .npz file"),
        ("a.onnx", ["--samples", CNN.parent], 2, "has no .npz file"),
        ("b.onnx", ["--samples", "s.npz", "."], 0, "the same in 2 runs, at n=1,m=4"),
        ("c.onnxtxt", [], 1, "'y', from y (Relu), differs by"),
        ("b.onnx", [], 1, "'y', from y (Relu), differs by"),
        (CNN.with_name("broken.onnx"), [], 1, "error[shape-mismatch]"),
        ("absent.onnx", [], 2, "No such file"),
        ("a.onnx", ["--dim", "k=2"], 2, "no dim 'k'"),
    ],
)
def test_the_command(tmp_path, second, options, code, said):
    onnx.save(model("y = Relu (x)"), tmp_path / "a.onnx")
    onnx.save(model("y = Abs (x)"), tmp_path / "b.onnx")
    (tmp_path / "c.onnxtxt").write_text(text("y = Abs (x)"))
    np.savez(tmp_path / "s.npz", x=ROW)
    command = [sys.executable, "-m", "strata", "compare", tmp_path / "a.onnx", tmp_path / second, *options]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, check=False)
    assert done.returncode == code
    assert said in done.stdout + done.stderr
