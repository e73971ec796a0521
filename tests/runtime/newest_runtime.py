"""PyPI's newest ONNX Runtime with its optimizer on, as users run it.

It lives in a venv of its own, which is made in build/ unless STRATA_NEWEST_RUNTIME names a Python that has it.
One process, which runs this file, serves all models.
"""

import fcntl
import os
import pickle
import signal
import subprocess
import sys
import venv
from functools import cache
from pathlib import Path

CPU_SECONDS = 2


def python_with(requirements, variable):
    """That of a venv in build/, unless the environment's variable names one that has the requirements."""
    if given := os.environ.get(variable):
        return given
    folder = Path(__file__).parents[2] / "build" / requirements.stem.replace("_", "-")
    python, installed = folder / "bin/python", folder / requirements.name
    folder.parent.mkdir(exist_ok=True)
    with open(folder.with_suffix(".lock"), "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Several files of tests run at once.
        if not installed.exists() or installed.read_text() != requirements.read_text():
            venv.create(folder, clear=True, symlinks=True, with_pip=True)
            subprocess.run(
                [python, "-m", "pip", "install", "--quiet", "--requirement", requirements], check=True
            )
            installed.write_text(requirements.read_text())
    return python


@cache
def interpreter():
    return python_with(Path(__file__).with_suffix(".txt"), "STRATA_NEWEST_RUNTIME")


@cache
def worker():
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "1"}
    return subprocess.Popen(
        [interpreter(), __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
    )


def run_optimized(model, feeds):
    """For each feed, the outputs by name, or a string that says why there are none."""
    pickle.dump((model.SerializeToString(), feeds), worker().stdin)
    worker().stdin.flush()
    try:
        return pickle.load(worker().stdout)
    except EOFError:
        worker().communicate()
        status = worker().returncode
        worker.cache_clear()
        if status >= 0:
            raise RuntimeError(f"{interpreter()} cannot run ONNX Runtime") from None
        return [f"the runtime ended with {signal.Signals(-status).name}"] * len(feeds)


def serve():
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    # The runtime prints some of its errors.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    open_session = cache(lambda model: onnxruntime.InferenceSession(model, options, enable_fallback=False))

    def outcome(model, feed):
        try:
            session = open_session(model)
            names = [output.name for output in session.get_outputs()]
            return dict(zip(names, session.run(names, feed), strict=True))
        except Exception as error:  # Its exceptions share no narrower base.
            return str(error)

    while sys.stdin.buffer.peek(1):
        model, feeds = pickle.load(sys.stdin.buffer)
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
        pickle.dump([outcome(model, feed) for feed in feeds], replies)
        replies.flush()
        open_session.cache_clear()


if __name__ == "__main__":
    serve()
