"""Runs models in an engine, in that engine's own environment: worker.py ENGINE.

Each request and each answer is an .npz archive after its length. It needs only NumPy and the engine.
"""

import importlib
import io
import json
import os
import signal
import sys
from collections.abc import Callable, Sequence
from typing import IO, Any

import numpy as np

SECONDS_FOR_A_SAMPLE = 20
Arrays = dict[str, Any]
Runner = Callable[[bytes, Arrays, list[str]], Sequence[Any]]


def send(stream: IO[bytes], arrays: Arrays) -> None:
    archive = io.BytesIO()
    np.savez(archive, **arrays)
    stream.write(archive.tell().to_bytes(8, "little") + archive.getvalue())
    stream.flush()


def receive(stream: IO[bytes]) -> Arrays | None:
    length = int.from_bytes(stream.read(8), "little")
    return dict(np.load(io.BytesIO(stream.read(length)))) if length else None


def session_runner(configure: Callable[[Any], dict[str, Any]]) -> Runner:
    runtime = importlib.import_module("onnxruntime")
    runtime.set_default_logger_severity(4)

    def run(model: bytes, feed: Arrays, names: list[str]) -> Any:
        options = runtime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 4
        return runtime.InferenceSession(model, options, **configure(options)).run(names, feed)

    return run


def onnxruntime() -> Runner:
    return session_runner(lambda _: {"providers": ["CPUExecutionProvider"]})


def qnn() -> Runner:
    """The HTP backend as it is simulated on x86, for a Snapdragon 8 Gen 3, with nothing left to the CPU."""
    runtime, plugin = map(importlib.import_module, ("onnxruntime", "onnxruntime_qnn"))
    runtime.register_execution_provider_library(plugin.get_ep_name(), plugin.get_library_path())
    devices = [each for each in runtime.get_ep_devices() if each.ep_name == plugin.get_ep_name()]

    def configure(options: Any) -> dict[str, Any]:
        options.add_provider_for_devices(
            devices, {"backend_path": plugin.get_qnn_htp_path(), "soc_model": "57", "htp_arch": "75"}
        )
        options.add_session_config_entry("session.disable_cpu_ep_fallback", "1")
        return {"enable_fallback": False}

    return session_runner(configure)


def opencv() -> Runner:
    cv2 = importlib.import_module("cv2")
    cv2.setNumThreads(0)

    def run(model: bytes, feed: Arrays, names: list[str]) -> Any:
        net = cv2.dnn.readNetFromONNX(buffer=np.frombuffer(model, np.uint8))
        for name, array in feed.items():
            net.setInput(array, name)
        return net.forward(names)

    return run


def openvino() -> Runner:
    sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
    core = importlib.import_module("openvino").Core()

    def run(model: bytes, feed: Arrays, _: list[str]) -> Any:
        settings = {"INFERENCE_NUM_THREADS": 1, "INFERENCE_PRECISION_HINT": "f32"}
        return core.compile_model(core.read_model(model), "CPU", settings)(feed).to_tuple()

    return run


def registry() -> Any:
    """ONNX Runtime's kernels for the CPU."""
    state = importlib.import_module("onnxruntime.capi._pybind_state")
    return [
        [each.domain, each.op_name, *each.version_range, each.type_constraints]
        for each in state.get_all_opkernel_def()
        if each.provider == "CPUExecutionProvider"
    ]


def answer_requests(run: Runner, answers: IO[bytes]) -> None:
    while request := receive(sys.stdin.buffer):
        model, names = request.pop("model").tobytes(), request.pop("names").tolist()
        signal.alarm(SECONDS_FOR_A_SAMPLE)
        try:
            answer = dict(zip(names, map(np.asarray, run(model, request, names)), strict=True))
        except Exception:
            answer = {"failed": np.array(True)}
        signal.alarm(0)
        send(answers, answer)


def serve(run: Runner) -> None:
    """A child does the work, since engines crash, and a fork is much faster than another start."""
    # An engine may print, and must not do so into the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    while os.fork():
        if os.wait()[1] == 0:
            return
        send(answers, {"crashed": True})
    answer_requests(run, answers)
    os._exit(0)


if __name__ == "__main__":
    if sys.argv[1] == "registry":
        json.dump(registry(), sys.stdout)
    else:
        serve({each.__name__: each for each in (onnxruntime, opencv, openvino, qnn)}[sys.argv[1]]())
