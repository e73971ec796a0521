"""Another platform's command writes what this machine's does. `packaging/check` runs this."""

import os
import subprocess
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx import numpy_helper

ROOT = Path(__file__).parents[2]
CORPUS = Path(os.environ.get("STRATA_SHARED", ROOT.parent / "shared"), "corpus")
NATIVE = os.environ.get("STRATA_NATIVE", ROOT / "build/bin/strata")

MODELS = """
exports/bert.script14 exports/crnn.script17 exports/diffusion-unet.dynamo exports/espcn.script11
exports/gpt2-cache.dynamo exports/hf-segformer.script13 exports/llama-cache.script17
exports/mobilenet_v3_small.script14 exports/shufflenet_v2_x0_5.dynamo exports/t5.dynamo exports/unet3d.script17
exports/whisper.dynamo published/basic-pitch published/keras-lstm.tf2onnx published/magika published/ppocr-v4-det
published/silero-vad published/t5-merged.optimum published/yolo11n.ultralytics deployed/bert.script14.int8
""".split()  # noqa: SIM905
JOBS = ["dump --format json", "simplify", "simplify --dtype float16", "quantize --weights int4"]


@pytest.fixture(scope="module", params=MODELS)
def model(request, tmp_path_factory):
    """With seeded weights in place of those that the corpus leaves out."""
    path = CORPUS / f"{request.param}.onnx"
    if not path.exists():
        pytest.skip(f"there is no {path}")
    model = onnx.load(path, load_external_data=False)
    random = np.random.default_rng(0)
    for tensor in tensors_of(model.graph):
        if tensor.data_location == onnx.TensorProto.EXTERNAL:
            numbers = random.normal(0, 0.1, tuple(tensor.dims))
            dtype = onnx.helper.tensor_dtype_to_np_dtype(tensor.data_type)
            tensor.CopyFrom(numpy_helper.from_array(numbers.astype(dtype), tensor.name))
    folder = tmp_path_factory.mktemp("model")
    onnx.save(model, folder / "in.onnx")
    yield folder / "in.onnx"
    for file in folder.iterdir():
        file.unlink()


def tensors_of(graph):
    yield from graph.initializer
    for node in graph.node:
        for attribute in node.attribute:
            if attribute.HasField("t"):
                yield attribute.t
            if attribute.HasField("g"):
                yield from tensors_of(attribute.g)


def assert_same_but_for_last_places(written, expected):
    """Each C library rounds functions such as `exp` in its own way."""
    models = [onnx.load_from_string(data) for data in (written, expected)]
    for ours, theirs in zip(*(tensors_of(model.graph) for model in models), strict=True):
        if ours != theirs:
            np.testing.assert_array_max_ulp(numpy_helper.to_array(ours), numpy_helper.to_array(theirs), 1)
            ours.CopyFrom(theirs)
    assert models[0].SerializeToString() == models[1].SerializeToString()


@pytest.mark.parametrize("job", JOBS)
def test_the_same_bytes_are_written(tool, model, job, record_property):
    results = []
    for number, command in enumerate([tool, NATIVE]):
        line = [command, *job.split(), model.name, "-o", f"{number}.out"]
        subprocess.run(line, cwd=model.parent, check=True, capture_output=True)
        results.append((model.parent / f"{number}.out").read_bytes())
    if results[0] != results[1]:
        assert not job.startswith("dump")
        assert_same_but_for_last_places(*results)
        print(f"differs in last places: {job}")
