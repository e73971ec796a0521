"""What only Windows can get wrong. `packaging/check` runs this under Wine."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import onnx
import pytest

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.skipif(os.environ.get("STRATA_PLATFORM") != "windows", reason="it is not Windows")


@pytest.mark.parametrize(
    "location",
    [
        "C:w.bin",
        "Z:/etc/hosts",
        r"..\w.bin",
        r"\w.bin",
        r"\\?\Z:\w.bin",
        "NUL",
        "com1.bin",
        "w.bin:a",
        ".. /w.bin",
    ],
)
def test_weights_cannot_lie_outside_the_folder(strata, tmp_path, location):
    (tmp_path / "in").mkdir()
    model = onnx.load(ROOT / "models/cnn.onnx")
    onnx.save(model, tmp_path / "m.onnx", save_as_external_data=True, location="w.bin", size_threshold=0)
    shutil.copy(tmp_path / "w.bin", tmp_path / "in")
    for tensor in model.graph.initializer:
        next(entry for entry in tensor.external_data if entry.key == "location").value = location
    (tmp_path / "in/m.onnx").write_bytes(model.SerializeToString())
    result = strata("convert", "m.onnx", "--inline-data", "-o", "out.onnx", cwd=tmp_path / "in")
    assert result.returncode == 1
    assert "folder" in result.stderr
    assert not (tmp_path / "in/out.onnx").exists()


def test_a_picture_goes_through_the_dot_on_the_path(strata, tmp_path):
    echo = "#include <stdio.h>\nint main() { for (int c; (c = getchar()) != EOF;) putchar(c); }"
    compiler = Path(os.environ["STRATA_WINDOWS_TOOLS"], "bin/x86_64-w64-mingw32-gcc")
    subprocess.run([compiler, "-xc", "-", "-o", tmp_path / "dot.exe"], input=echo, text=True, check=True)
    line = ["dump", ROOT / "models/cnn.onnx", "--format", "svg"]
    assert strata(*line, env=os.environ | {"WINEPATH": f"Z:{tmp_path}"}).stdout.startswith("digraph")
    assert strata(*line, cwd=tmp_path).returncode == 2


def test_two_runs_at_once_leave_one_whole_model(tool, tmp_path):
    model = onnx.load(ROOT / "models/cnn.onnx")
    line = [tool, "convert", ROOT / "models/cnn.onnx", "--external-data", "w.bin", "-o", tmp_path / "m.onnx"]
    runs = [subprocess.Popen(line) for _ in range(4)]
    assert [run.wait() for run in runs] == [0] * 4
    assert sorted(os.listdir(tmp_path)) == ["m.onnx", "w.bin"]
    written = onnx.load(tmp_path / "m.onnx")
    assert {t.raw_data for t in written.graph.initializer} == {t.raw_data for t in model.graph.initializer}


def test_the_wheel_runs_the_example_of_the_readme(tmp_path):
    home = Path(os.environ["STRATA_WINDOWS_TOOLS"] + "-python")
    environment = os.environ | {"WINEPATH": f"Z:{home}/Library/bin", "PYTHONUTF8": "1"}

    def run(*arguments):
        # Wine's Python cannot start without all three streams.
        options = {"cwd": ROOT, "env": environment, "input": "", "text": True, "stdout": subprocess.PIPE}
        return subprocess.run(["wine", *arguments], check=True, stderr=subprocess.STDOUT, **options).stdout

    (wheel,) = ROOT.glob("dist/windows/*.whl")
    download = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:", "--dest", tmp_path]
    subprocess.run([*download, "--platform=win_amd64", "--python-version=3.12", wheel], check=True)
    run(home / "python.exe", "-m", "venv", f"Z:{tmp_path}/venv")
    python = tmp_path / "venv/Scripts/python.exe"
    run(
        python,
        "-m",
        "pip",
        "install",
        "--no-index",
        f"--find-links=Z:{tmp_path}",
        "strata-onnx",
    )
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    shutil.copytree(ROOT / "models", tmp_path / "models")
    (tmp_path / "example.py").write_text(f"import os; os.chdir({str(tmp_path)!r})\n" + "".join(examples))
    assert "Convolution" in run(python, tmp_path / "example.py")
    assert "ok" in run(python.with_name("strata.exe"), "check", "models/cnn.onnx")
