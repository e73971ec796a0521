"""A graph never changes, whatever happens to the files that it came from."""

import os
import resource
import shutil

import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper

import strata

COUNT = 100_000


def model_of(*weights):
    model = onnx.parser.parse_model(
        f'<ir_version: 8, opset_import: ["": 18]> g (float[{COUNT}] x) => (float[{COUNT}] y) {{ [mul] y = Mul (x, w) }}'
    )
    model.graph.initializer.extend(weights)
    return model


def make(path, number, weights=None):
    path.parent.mkdir(exist_ok=True)
    if weights:
        (path.parent / weights).unlink(missing_ok=True)
    model = model_of(numpy_helper.from_array(np.full(COUNT, number, np.float32), "w"))
    onnx.save(model, path, save_as_external_data=bool(weights), location=weights)
    return path


def factor(graph):
    (number,) = set(numpy_helper.to_array(graph.to_onnx().graph.initializer[0]).tolist())
    return number


def truncate(path):
    path.write_bytes(b"")


def overwrite(path):
    with path.open("r+b") as file:
        file.write(bytes(path.stat().st_size))


def overwrite_in_secret(path):
    before = path.stat()
    while path.stat().st_ctime_ns == before.st_ctime_ns:  # A file system's clock may be coarse.
        overwrite(path)
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def replace(path):
    path.with_name("new").write_bytes(bytes(path.stat().st_size))
    path.with_name("new").replace(path)


def remove(path):
    path.unlink()


IN_PLACE = [truncate, overwrite_in_secret]


@pytest.mark.parametrize("change", [*IN_PLACE, replace, remove])
def test_a_graph_owns_the_bytes_of_its_model(tmp_path, change):
    path = make(tmp_path / "m.onnx", 3)
    graph = strata.simplify(strata.parse(path))
    change(path)
    assert factor(graph) == 3


@pytest.mark.parametrize("change", IN_PLACE)
def test_a_lazy_graph_keeps_its_nodes_and_refuses_changed_weights(tmp_path, change):
    path = make(tmp_path / "m.onnx", 3)
    graph = strata.parse(path, lazy=True)
    assert factor(graph) == 3
    change(path)
    assert graph.layers[0].location.node == "mul"
    for use in (strata.to_bytes, lambda graph: graph.value("w").tensor.numpy()):
        with pytest.raises(OSError, match=r"m\.onnx has changed"):
            use(graph)


@pytest.mark.parametrize(
    "change",
    [replace, remove, lambda path: path.chmod(0o400), lambda path: path.rename(path.with_name("old"))],
)
def test_a_file_that_was_read_stays_readable_while_its_bytes_do(tmp_path, change):
    path = make(tmp_path / "m.onnx", 3)
    graph = strata.parse(path, lazy=True)
    change(path)
    assert factor(graph) == 3


@pytest.mark.parametrize("change", [*IN_PLACE, replace, remove])
@pytest.mark.parametrize("options", [{}, {"inline_data": True}, {"share_weights": True}])
def test_changed_external_data_is_an_error(tmp_path, change, options):
    graph = strata.parse(make(tmp_path / "a/m.onnx", 3, "w.bin"))
    change(tmp_path / "a/w.bin")
    with pytest.raises(OSError, match=r"w\.bin has changed or gone"):
        strata.save(graph, tmp_path / "out.onnx", **options)
    assert os.listdir(tmp_path) == ["a"]


@pytest.mark.parametrize("change", IN_PLACE)
def test_an_array_never_changes(tmp_path, change):
    array = strata.parse(make(tmp_path / "m.onnx", 3, "w.bin")).value("w").tensor.numpy()
    change(tmp_path / "w.bin")
    assert (array == 3).all()


def test_a_save_over_its_weights_does_not_change_another_graph(tmp_path):
    old = strata.parse(make(tmp_path / "a/m.onnx", 3, "m.onnx.data"))
    strata.save(strata.parse(make(tmp_path / "b/m.onnx", 5, "m.onnx.data")), tmp_path / "a/m.onnx")
    with pytest.raises(OSError, match="changed"):
        factor(old)


def test_a_graph_outlasts_being_saved_over_its_own_files(tmp_path):
    path = make(tmp_path / "m.onnx", 3, "m.onnx.data")
    graph = strata.parse(path)
    for _ in range(2):
        assert strata.save(graph, path).weights_file == tmp_path / "m.onnx.data"
    assert factor(graph) == factor(strata.parse(path)) == 3


def test_references_without_a_folder_are_not_written_over(tmp_path):
    path = make(tmp_path / "m.onnx", 3, "w.bin")
    model = onnx.load(path, load_external_data=False)
    model.graph.initializer.append(numpy_helper.from_array(np.ones(1000, np.float32), "inside"))
    graph = strata.parse(model)
    path.unlink()
    with pytest.raises(ValueError, match="the result refers to"):
        strata.save(graph, path, external_data="w.bin")
    with pytest.warns(UserWarning, match=r"lacks the weights in 'w\.bin'"):
        strata.save(graph, path)
    assert factor(strata.parse(path)) == 3


def test_a_report_does_not_replace_its_model(tmp_path):
    path = shutil.move(make(tmp_path / "m.onnx", 3), tmp_path / "m.dot")
    with pytest.raises(OSError, match="replace the input"):
        strata.draw(strata.parse(path), path)


def test_a_model_may_have_more_files_than_a_process_has_descriptors(tmp_path):
    tensors = [numpy_helper.from_array(np.full(300, i, np.float32), f"w{i or ''}") for i in range(400)]
    model = model_of(*tensors)
    model.graph.input[0].CopyFrom(helper.make_tensor_value_info("x", onnx.TensorProto.FLOAT, [300]))
    model.graph.output[0].CopyFrom(helper.make_tensor_value_info("y", onnx.TensorProto.FLOAT, [300]))
    onnx.save(model, tmp_path / "m.onnx", save_as_external_data=True, all_tensors_to_one_file=False)
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, limits[1]))
    try:
        written = strata.parse(tmp_path / "m.onnx").to_onnx()
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert [each.raw_data for each in written.graph.initializer] == [each.raw_data for each in tensors]


def layouts():
    """Models whose large tensors lie in each place and form."""
    ramp = np.arange(COUNT, dtype=np.float32)
    raw = numpy_helper.from_array(ramp, "w")
    yield "raw", model_of(raw).SerializeToString()
    for name in ("FLOAT", "DOUBLE", "INT8", "INT64", "UINT32", "FLOAT16"):
        listed = helper.make_tensor("v", getattr(onnx.TensorProto, name), [COUNT], np.arange(COUNT) % 100)
        yield name, model_of(raw, listed).SerializeToString()
    for op_type, domain in (("Constant", ""), ("Other", "my")):
        model = model_of(raw)
        model.opset_import.add(domain="my", version=1)
        for name, values in (("a", ramp), ("b", -ramp)):
            value = numpy_helper.from_array(values)
            model.graph.node.append(helper.make_node(op_type, [], [name], domain=domain, value=value))
        yield op_type, model.SerializeToString()
    model = model_of(raw)
    indices = numpy_helper.from_array(np.arange(COUNT))
    sparse = helper.make_sparse_tensor(numpy_helper.from_array(ramp, "s"), indices, [2 * COUNT])
    model.graph.sparse_initializer.append(sparse)
    model.training_info.add().algorithm.initializer.append(raw)
    yield "sparse and training", model.SerializeToString()
    # Of two fields of data, the second counts. It is written as a field that no tensor has, and then renumbered.
    twice = numpy_helper.from_array(-ramp, "w")
    second = onnx.TensorProto(raw_data=ramp.tobytes()).SerializeToString()
    twice.MergeFromString(b"\x7a" + second[1:])
    yield "twice", model_of(twice).SerializeToString().replace(b"\x7a" + second[1:], second)


LAYOUTS = dict(layouts())


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_lazy_parse_reads_what_a_whole_one_does(tmp_path, layout):
    path = tmp_path / "m.onnx"
    path.write_bytes(LAYOUTS[layout])
    assert strata.to_bytes(strata.parse(path, lazy=True)) == strata.to_bytes(strata.parse(path))
    strata.annotate(path, tmp_path / "out.onnx")
    annotated = onnx.load(tmp_path / "out.onnx")
    annotated.graph.ClearField("value_info")
    assert annotated == onnx.load(path)


@pytest.mark.parametrize("place", [0, 2, 30, 400_000, -30, -8, -3])
def test_a_lazy_parse_names_a_fault_as_a_whole_one_does(tmp_path, place):
    data = LAYOUTS["Constant"]
    for broken in (data[:place], data[:place] + b"\xff\xff" + data[place + 2 :]):
        (tmp_path / "m.onnx").write_bytes(broken)
        lazy, whole = strata.parse(tmp_path / "m.onnx", lazy=True), strata.parse(broken)
        assert list(map(str, lazy.diagnostics)) == list(map(str, whole.diagnostics))
