"""No verb loses a file that it writes over, or leaves a part of one."""

import os
import resource
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent.parent
EXTERNAL = """<ir_version: 10, opset_import: ["" : 21]>
m (float[2] x) => (y) <float[2] w = ["location": "weights.bin"]> { y = Add (x, w) }"""


@pytest.fixture
def model(tmp_path):
    return Path(shutil.copyfile(ROOT / "models/cnn.onnx", tmp_path / "m.onnx"))


@pytest.mark.parametrize("verb", ["dump", "info", "annotate"])
@pytest.mark.parametrize("present", [True, False])
def test_the_weights_are_never_replaced(strata, tmp_path, verb, present):
    (tmp_path / "m.onnxtxt").write_text(EXTERNAL)
    weights = tmp_path / "weights.bin"
    if present:
        weights.write_bytes(bytes(8))
    assert strata(verb, tmp_path / "m.onnxtxt", "-o", weights).returncode == 2
    assert weights.read_bytes() == bytes(8) if present else not weights.exists()


def test_a_backend_description_is_never_replaced(strata, model, tmp_path):
    backend = Path(shutil.copyfile(ROOT / "examples/npu.json", tmp_path / "npu.json"))
    assert strata("dump", model, "--backend", backend, "--format", "dot", "-o", backend).returncode == 2
    assert backend.read_text() == (ROOT / "examples/npu.json").read_text()


def test_a_read_only_file_is_refused(strata, model):
    before = model.read_bytes()
    model.chmod(0o444)
    result = strata("annotate", model, "-o", model)
    assert (result.returncode, "read-only" in result.stderr, model.read_bytes()) == (2, True, before)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
@pytest.mark.posix
def test_the_owner_and_mode_are_kept(strata, model):
    os.chown(model, 1234, 5678)
    model.chmod(0o600)
    assert strata("annotate", model, "-o", model).returncode == 0
    status = model.stat()
    assert (status.st_uid, status.st_gid, status.st_mode & 0o777) == (1234, 5678, 0o600)


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"])
@pytest.mark.posix
def test_an_open_descriptor_is_written_where_it_stands(strata, model, tmp_path, name):
    log = tmp_path / "log"
    log.write_text("keep\n")
    with log.open("a") as out:
        assert strata("info", model, "-o", name, capture_output=False, stdout=out).returncode == 0
    assert log.read_text() == "keep\n" + strata("info", model).stdout


@pytest.mark.posix
def test_a_model_can_be_written_over_through_a_descriptor(strata, model, tmp_path):
    strata("annotate", model, "-o", tmp_path / "expected.onnx")
    with model.open("r+b") as out:
        result = strata("annotate", model, "-o", f"/dev/fd/{out.fileno()}", pass_fds=[out.fileno()])
    assert result.returncode == 0
    assert model.read_bytes() == (tmp_path / "expected.onnx").read_bytes()


@pytest.mark.posix
def test_a_size_limit_is_an_error_that_leaves_the_old_file(strata, model, tmp_path):
    before = model.read_bytes()
    result = strata(
        "annotate",
        model,
        "-o",
        model,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (512, 512)),
    )
    assert (result.returncode, "File too large" in result.stderr) == (2, True)
    assert (list(tmp_path.iterdir()), model.read_bytes()) == ([model], before)


@pytest.mark.skipif(not shutil.which("strace"), reason="strace sends the signal at the right moment")
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize("call", ["fchmod", "write", "fsync", "linkat"])
@pytest.mark.parametrize("nameless_files", [True, False])
@pytest.mark.posix
def test_a_signal_leaves_one_whole_file(strata, tool, model, tmp_path, ending, call, nameless_files):
    whole = [model.read_bytes(), strata("annotate", model, "-o", "-", text=False).stdout]
    command = ["strace", "-o", os.devnull, "-e", f"inject={call}:signal={ending.name}"]
    if not nameless_files:
        if call == "linkat":
            pytest.skip("a named draft is not linked")
        # The first call is the loader's, the second asks whether the model is writable.
        command += ["-e", "inject=access:error=ENOENT:when=3"]
    result = subprocess.run([*command, tool, "annotate", model, "-o", model], check=False)
    assert result.returncode == -ending
    assert list(tmp_path.iterdir()) == [model]
    assert model.read_bytes() in whole
