"""Constants as NumPy arrays."""

import gc

import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper

import strata

NUMERIC = [name for name in onnx.TensorProto.DataType.keys() if name not in ("UNDEFINED", "STRING")]
WEIGHTS = np.arange(4096, dtype=np.float32).reshape(64, 64)


def model_of(dense=(), sparse=(), name="model"):
    output = helper.make_empty_tensor_value_info("w")
    return helper.make_model(helper.make_graph([], name, [], [output], dense, sparse_initializer=sparse))


def array_in(model, **options):
    return strata.parse(model, **options).value("w").tensor.numpy()


@pytest.mark.parametrize("shape", [(), (0, 2), (3, 3)])
@pytest.mark.parametrize("name", NUMERIC)
def test_every_dtype_reads_as_in_onnx(name, shape):
    dtype = helper.tensor_dtype_to_np_dtype(onnx.TensorProto.DataType.Value(name))
    tensor = numpy_helper.from_array(np.resize([1, -2, 0, 3], shape).astype(np.int8).astype(dtype), "w")
    found, expected = array_in(model_of([tensor])), numpy_helper.to_array(tensor)
    assert (found.dtype, found.shape, found.tobytes()) == (expected.dtype, shape, expected.tobytes())
    assert not found.flags.writeable


def test_strings_are_objects():
    tensor = helper.make_tensor("w", onnx.TensorProto.STRING, [1, 2], [b"a", "ö".encode()])
    assert array_in(model_of([tensor])).tolist() == [["a", "ö"]]


@pytest.mark.parametrize("indices", [[1, 2], [[0, 1], [1, 0]]])
def test_a_sparse_tensor_is_made_dense(indices):
    values = numpy_helper.from_array(np.float32([5, 7]), "w")
    sparse = helper.make_sparse_tensor(values, numpy_helper.from_array(np.int64(indices)), [2, 2])
    assert array_in(model_of(sparse=[sparse])).tolist() == [[0, 5], [7, 0]]


@pytest.mark.parametrize("padding", range(1, 5))
def test_weights_are_not_copied_at_any_alignment(padding):
    data = model_of([numpy_helper.from_array(WEIGHTS, "w")], name="m" * padding).SerializeToString()
    array = array_in(data)
    assert np.shares_memory(array, np.frombuffer(data, np.uint8))
    assert np.array_equal(array, WEIGHTS)
    with pytest.raises(ValueError, match="WRITEABLE"):
        array.flags.writeable = True


def test_an_array_outlives_its_graph_and_file(tmp_path):
    onnx.save(model_of([numpy_helper.from_array(WEIGHTS, "w")]), tmp_path / "model.onnx")
    array = array_in(tmp_path / "model.onnx")
    (tmp_path / "model.onnx").unlink()
    gc.collect()
    assert np.array_equal(array, WEIGHTS)


def test_external_data_is_needed_only_when_it_is_read(tmp_path):
    path = tmp_path / "model.onnx"
    onnx.save(
        model_of([numpy_helper.from_array(WEIGHTS, "w")]), path, save_as_external_data=True, location="data"
    )
    assert np.array_equal(array_in(path.read_bytes(), data_folder=tmp_path), WEIGHTS)
    (tmp_path / "data").unlink()
    tensor = strata.parse(path).value("w").tensor
    assert tensor.shape == (64, 64)
    with pytest.raises(strata.Fault, match="data"):
        tensor.numpy()
