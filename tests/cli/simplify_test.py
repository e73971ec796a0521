"""What `simplify` prints. Its rewrites are tested in tests/runtime."""

import onnx
import pytest

MODEL = """<ir_version: 10, opset_import: ["" : 18]>
g (float[n, 2] x) => (y) <float[2, 2] w = {1, 2, 3, 4}, float[2] b = {1, 2}> {
  [product] p = MatMul (x, w)  [sum] y = Add (p, b) }"""


def test_it_counts_the_operators_before_and_after(strata, tmp_path):
    done = strata("simplify", "-", "--explain", "-o", tmp_path / "out.onnx", input=MODEL)
    assert [line.split() for line in done.stdout.splitlines() if line] == [
        ["gemm", "at", "sum", "(Add)"],
        ["operator", "before", "after"],
        ["Add", "1", "0"],
        ["Gemm", "0", "1"],
        ["MatMul", "1", "0"],
        ["all", "2", "1"],
    ]


@pytest.mark.parametrize(
    ("options", "said"),
    [(["--skip", "gem"], "no rewrite is called 'gem'"), (["--batch-name", "n"], "needs --free-batch")],
)
def test_a_wrong_option_writes_nothing(strata, tmp_path, options, said):
    done = strata("simplify", "-", *options, "-o", tmp_path / "out.onnx", input=MODEL)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert said in done.stderr


def test_rewrites_that_need_absent_weights_are_left_out(strata, tmp_path):
    model = onnx.parser.parse_model(MODEL.replace("Add", "Mul"))
    weights = model.graph.initializer[0]
    weights.ClearField("float_data")
    weights.data_location = weights.EXTERNAL
    weights.external_data.add(key="location", value="absent.bin")
    (tmp_path / "in.onnx").write_bytes(model.SerializeToString())
    done = strata("simplify", tmp_path / "in.onnx", "-o", tmp_path / "out.onnx")
    assert "the data of 1 of the weights is absent" in done.stderr
    written = onnx.load(tmp_path / "out.onnx", load_external_data=False)
    assert [node.op_type for node in written.graph.node] == ["MatMul", "Mul"]
