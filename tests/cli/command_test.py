"""dump, check and ops, as a user runs them."""

import json
import os
import pty
import shutil
import subprocess
import time
import tempfile
from pathlib import Path

import onnx
import pytest

ROOT = Path(__file__).parent.parent.parent
CNN, BROKEN = "models/cnn.onnx", "models/broken.onnx"


def shape_of(done, name):
    return next(v["shape"] for v in json.loads(done.stdout)["graph"]["values"] if v["name"] == name)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], ["batch", 8, "(height + 3) // 4", "(width + 3) // 4"]),
        (["--dim", "batch=2", "--dim", "height=32"], [2, 8, 8, "(width + 3) // 4"]),
        (["--dim", "height=5..8"], ["batch", 8, 2, "(width + 3) // 4"]),
        (["--shape", "image=1,3,H,64"], [1, 8, "(H + 3) // 4", 16]),
        (["--shape", "image=[1, 3, H, 64]", "--dim", "H=8"], [1, 8, 2, 16]),
    ],
)
def test_options_change_the_shapes(strata, options, expected):
    assert shape_of(strata("dump", *options, CNN, "--format", "json"), "pooled") == expected


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        (["check", CNN], 0, "models/cnn.onnx: ok"),
        (["check", BROKEN], 1, "2 errors"),
        (["dump", BROKEN], 1, "error[shape-mismatch] stem (Conv)"),
        (["check", BROKEN, "--allow", "shape-mismatch", "--allow", "bad-axis"], 0, "note[bad-axis]"),
        (["check", CNN, "--static"], 1, "error[dynamic-dim]: 'image'"),
        (["check", CNN, "--static", "--shape", "image=1,3,32,32"], 0, "ok"),
        (["check", CNN, "--allow", "typo"], 2, "the codes are: not-onnx"),
        (["check", "absent.onnx", CNN], 2, "models/cnn.onnx: ok"),
        (["dump", "absent.onnx"], 2, "cannot read absent.onnx: No such file"),
        (["dump", CNN, "--dim", "heigth=3"], 2, "its dims are: batch, height, width"),
        (["dump", CNN, "--dim", "height"], 2, "NAME=N"),
        (["dump", CNN, "--dim", "height=-3"], 2, "must be a size"),
        (["dump", CNN, "--shape", "x=1"], 2, "its inputs are: image"),
        (["dump", CNN, "-o", "absent/out.txt"], 2, "cannot write absent/out.txt"),
        (["dump", CNN, "-v"], 0, "inferred all types"),
        (["dump", CNN, "-o", "folded.onnx"], 2, "`strata convert` writes a model"),
        (["dump", CNN, "-o", "cnn.pdf"], 2, "writes no pdf"),
        (["dump", CNN, "--shape", "image=1x3x32x32"], 0, "float[1, 3, 32, 32]"),
        (["dump", CNN, "--shape", "image=1X3X32X32"], 0, "float[1, 3, 32, 32]"),
        (["dump", CNN, "--shape", "image=Nx3x32x32"], 0, "float[N, 3, 32, 32]"),
        (["dump", CNN, "--shape", "image=max3,3,32,32"], 0, "float[max3, 3, 32, 32]"),
        (["dump", CNN, "--shape", "image=1,3,1..512,1..512"], 2, "'1..512' in the shape of 'image' must be"),
        (["dump", CNN, "--shape", "image=1,3,224.0,224"], 2, "'224.0' in the shape of 'image' must be"),
        (["dump", CNN, "--dim", "batch=1 height=32"], 0, "float[1, 3, 32, width]"),
        (["dump", CNN, "--dim", "batch=1,height=32"], 0, "float[1, 3, 32, width]"),
        (["dump", CNN, "--shape", "image=3,32,32"], 1, "the input is 'image' float[3, 32, 32]"),
        (["dump", BROKEN, "--around", "stem"], 1, "Convolution(image"),
        (["explain", BROKEN, "image"], 1, "axis 0"),
        (["explain", CNN, "stem"], 0, "'conv1' float[batch, 8"),
        (["check", CNN, "--dim", "batch=1"], 0, "note[size-requirement] down (SpaceToDepth)"),
        (["check", CNN, "--all-sizes", "--dim", "height=29..32,width=32"], 0, "ok"),
        (["check", CNN, "--all-sizes", "--dim", "height=29..33,width=32"], 1, "warning[size-requirement]"),
        (["chekc", CNN], 2, "'chekc' is none of: dump, check,"),
        (["chekc", CNN], 2, "did you mean 'check'?"),
        (["dump", CNN, "--formt=json"], 2, "dump has no option --formt; did you mean '--format'"),
        (["convert", CNN, "--outpt", "x"], 2, "did you mean '--output' or '--outputs'"),
        (["check", CNN, "-q"], 2, "check has no option -q; see `strata check --help`"),
        (["ops", "--kinds"], 0, "Softmax(data) -> result\n  form=soft (or log, hard)\n"),
        (["ops", "--kinds", "--format", "json"], 0, '{"name": "axis", "default": "-1", "words": []}'),
        ([CNN], 2, "a verb comes first"),
        (["dump"], 2, "model is required"),
        ([], 2, "Examples:"),
        (["check", "--help"], 0, "Examples:"),
        (["--version"], 0, "strata 1."),
    ],
)
def test_exit_code_and_message(strata, arguments, code, said):
    done = strata(*arguments)
    assert done.returncode == code
    assert said in done.stdout + done.stderr


def test_check_gives_json_for_each_model(strata):
    models = json.loads(strata("check", "--format", "json", BROKEN, "absent.onnx", CNN).stdout)["models"]
    assert [model["ok"] for model in models] == [False, False, True]
    assert [(d["code"], d["node"]) for d in models[0]["diagnostics"]] == [
        ("shape-mismatch", "stem"),
        ("bad-axis", "normalize"),
    ]


def test_static_is_checked_after_an_allowed_error(strata):
    done = strata("check", BROKEN, "--static", "--allow", "shape-mismatch", "--allow", "bad-axis")
    assert (done.returncode, "error[dynamic-dim]" in done.stdout) == (1, True)


def test_json_keeps_doubles_and_foreign_attributes(strata):
    model = """<ir_version: 10, opset_import: ["": 17, "acme": 1]> m () => (y) {
      d = Constant <value = double {0.100000001490116119384765625}> ()  y = acme.Thing <domain = "mine"> (d) }"""
    graph = json.loads(strata("dump", "-", "--format", "json", input=model).stdout)["graph"]
    assert graph["values"][0]["contents"] == [0.10000000149011612]
    assert graph["layers"][0]["fields"].items() >= {"domain": "acme", "attributes.domain": "mine"}.items()


def test_a_file_in_shared_memory_is_replaced_like_any_other(strata):
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        model = shutil.copy(ROOT / CNN, folder)
        assert strata("annotate", model, "-o", model).returncode == 0
        assert strata("check", model).returncode == 0


@pytest.mark.parametrize("verb", ["dump", "info"])
def test_a_report_never_replaces_its_model(strata, tmp_path, verb):
    model = shutil.copy(ROOT / CNN, tmp_path / "model.bin")
    assert strata(verb, model, "-o", model).returncode == 2
    assert model.read_bytes() == (ROOT / CNN).read_bytes()


def test_stdin_and_odd_paths_give_the_same_dump(strata, tmp_path, is_posix):
    expected = strata("dump", CNN).stdout
    odd = shutil.copy(ROOT / CNN, tmp_path / "mödel (1) 模型.onnx")
    assert strata("dump", odd).stdout == expected
    for name in ("-", "/dev/stdin") if is_posix else ("-",):
        assert strata("dump", name, input=(ROOT / CNN).read_bytes(), text=False).stdout.decode() == expected


def test_output_file_is_replaced_only_on_success(strata, tmp_path):
    out = tmp_path / "out.json"
    out.write_text("before")
    assert strata("dump", BROKEN, "-o", out).returncode == 1
    assert out.read_text() == "before"
    assert strata("dump", CNN, "--format", "json", "-o", out).returncode == 0
    assert json.loads(out.read_text())["format_version"] == 1
    assert os.listdir(tmp_path) == ["out.json"]


@pytest.mark.parametrize(("verb", "model", "code"), [("dump", CNN, 0), ("check", BROKEN, 1)])
def test_a_closed_pipe_is_quiet_and_keeps_the_verdict(strata, verb, model, code):
    reader, writer = os.pipe()
    os.close(reader)
    done = strata(verb, model, capture_output=False, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (code, "")


def test_a_full_disk_is_an_error(strata):
    with open("/dev/full", "w") as full:
        done = strata("dump", CNN, capture_output=False, stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2
    assert "No space left" in done.stderr


@pytest.mark.posix
def test_colour_and_progress_show_only_on_a_terminal(strata):
    arguments = ("check", CNN, BROKEN)
    piped = strata(*arguments)
    assert "\x1b" not in piped.stdout and not piped.stderr
    screen, terminal = pty.openpty()
    strata(
        *arguments, capture_output=False, stdout=terminal, stderr=terminal, env=os.environ | {"NO_COLOR": ""}
    )
    shown = b""
    while b"2 errors" not in shown:
        shown += os.read(screen, 4096)
    assert b"checking 2 of 2" in shown and b"\x1b[1;31merror" in shown


@pytest.mark.posix
def test_a_long_write_shows_its_progress_on_a_terminal(tool, tmp_path):
    """The reader of a pipe holds the write up."""
    nodes = " ".join(f"v{i + 1} = Relu (v{i})" for i in range(3000))
    model = tmp_path / "long.onnxtxt"
    model.write_text(f'<ir_version: 10, opset_import: ["" : 21]> m (float[1] v0) => (v3000) {{ {nodes} }}')
    os.mkfifo(tmp_path / "slow.json")
    screen, terminal = pty.openpty()
    with subprocess.Popen([tool, "dump", model, "-o", tmp_path / "slow.json"], stderr=terminal):
        with open(tmp_path / "slow.json", "rb", buffering=0) as pipe:
            while pipe.read(1 << 16):
                time.sleep(0.2)
    os.set_blocking(screen, False)
    assert os.read(screen, 4096).endswith(b"\r\x1b[Kwriting slow.json: 0 MiB\r\x1b[K")


@pytest.mark.parametrize("model", [CNN, BROKEN])
def test_names_stay_inert(strata, tmp_path, model):
    path = tmp_path / "names.onnx"
    data = (ROOT / model).read_bytes().replace(b"image", b'"\x1b\xff\n\\').replace(b"stem", b"\xc2\x9b2J")
    path.write_bytes(data)
    for arguments in (
        ["dump"],
        ["check", "--static"],
        ["check", "--format", "json"],
        ["dump", "--format", "json"],
    ):
        done = strata(*arguments, path, text=False)
        shown = (done.stdout + done.stderr).decode()
        assert shown.replace("\n", "").isprintable()
        if "json" in arguments and done.stdout:
            json.loads(done.stdout)


def test_weights_are_not_read(tool, tmp_path):
    """Memory does not follow the weights. The file is sparse, so it takes no room."""

    def header(number, length):
        varint = [length >> shift & 0x7F | 0x80 for shift in range(0, 28, 7)] + [length >> 28]
        return bytes([number << 3 | 2, *varint])

    model = onnx.parser.parse_model('<ir_version: 8, opset_import: ["" : 18]> m () => (y) { y = Neg (w) }')
    size = 2**30
    tensor = onnx.TensorProto(name="w", data_type=1, dims=[size // 4]).SerializeToString() + header(9, size)
    graph = header(5, len(tensor) + size) + tensor
    start = model.SerializeToString() + header(7, len(graph) + size) + graph
    path = tmp_path / "large.onnx"
    path.write_bytes(start)
    os.truncate(path, len(start) + size)
    check = subprocess.Popen([tool, "check", path], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(check.pid, 0)
    assert status == 0
    assert usage.ru_maxrss * 1024 < size / 3


HEADER = '<ir_version: 10, opset_import: ["" : 18, "custom" : 1]>'


def test_what_rests_on_a_declaration_is_marked(strata):
    model = (
        HEADER
        + """g (float[n] x, float[m] w) => (z) <float[13] r> {
      r = custom.Op (x) y = Relu (r) z = MatMul (y, w) }"""
    )
    graph = json.loads(strata("dump", "--format", "json", "-", input=model).stdout)["graph"]
    assert {value["name"] for value in graph["values"] if value.get("declared")} == {"r", "y", "z"}
    assert [(each["condition"], each["declared"]) for each in graph["requirements"]] == [("m == 13", True)]
    assert "--ignore-declared" in strata("check", "--dim", "m=26", "-", input=model).stdout


@pytest.mark.parametrize(("op", "complete"), [("Relu", True), ("custom.Op", False)])
def test_all_sizes_says_whether_the_requirements_are_complete(strata, op, complete):
    model = f"{HEADER} g (float[n] x) => (y) {{ y = {op} (x) }}"
    verdict = strata("check", "--all-sizes", "-", input=model).stdout.splitlines()[-1]
    assert verdict.endswith("may be incomplete") != complete
    as_json = json.loads(strata("check", "--all-sizes", "--format", "json", "-", input=model).stdout)
    assert as_json["models"][0]["requirements_complete"] == complete


def test_many_broadcast_inputs_give_a_requirement_each(strata):
    names = [f"x{i}" for i in range(60)]
    inputs = ", ".join(f"float[?, 16] {name}" for name in names)
    model = f"{HEADER} g ({inputs}) => (y) {{ y = Sum ({', '.join(names)}) }}"
    assert (
        len(json.loads(strata("dump", "--format", "json", "-", input=model).stdout)["graph"]["requirements"])
        == 59
    )


@pytest.mark.parametrize("arguments", [["diff", CNN], ["support", CNN, "--backend"]])
def test_json_in_utf16_is_named_as_such(strata, tmp_path, arguments):
    (tmp_path / "saved.json").write_text("{}", encoding="utf-16")
    done = strata(*arguments, tmp_path / "saved.json")
    assert (done.returncode, "save it as UTF-8" in done.stderr) == (2, True)
