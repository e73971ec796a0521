"""Where the weights of a written model go, and that no model loses its own. Each model multiplies by a number."""

import fcntl
import os
import shutil
import signal
import subprocess
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest
from onnx import helper, numpy_helper

SIZE = 512
WRITERS = ["convert", "simplify", "annotate"]
needs_strace = pytest.mark.skipif(not shutil.which("strace"), reason="strace acts at the right moment")


def parsed(source, *initializers, opset=17):
    model = onnx.parser.parse_model(f'<ir_version: 8, opset_import: ["": {opset}, "my": 1]> {source}')
    model.graph.initializer.extend(initializers)
    return model


def make(path, number, weights=None, **options):
    w = numpy_helper.from_array(np.full(SIZE, number, np.float32), "w")
    model = parsed(f"g (float[{SIZE}] x) => (float[{SIZE}] y) {{ y = Mul (x, w) }}", w)
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    if weights:
        (Path(path).parent / weights).parent.mkdir(exist_ok=True)
        (Path(path).parent / weights).unlink(missing_ok=True)
    onnx.save(model, path, save_as_external_data=bool(weights), location=weights, **options)


def factor(path):
    onnx.load(path)  # It is stricter on files than a runtime.
    (result,) = onnxruntime.InferenceSession(path).run(None, {"x": np.ones(SIZE, np.float32)})
    (number,) = set(result.tolist())
    return number


def locations(path):
    tensors = onnx.load(path, load_external_data=False).graph.initializer
    return [entry.value for t in tensors for entry in t.external_data if entry.key == "location"]


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def names(folder):
    return sorted(os.listdir(folder))


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("out").mkdir()


@pytest.fixture
def run(strata):
    """Runs a command line, and returns its messages. One that fails must change no file."""

    def run(line, fails=0, **options):
        before = contents()
        result = strata(*line.split(), cwd=None, **options)
        assert result.returncode == fails, result.stderr
        assert not fails or contents() == before
        return result.stderr

    return run


def test_weights_move_out_and_back(run):
    make("a.onnx", 3)
    run("convert a.onnx --external-data moved.bin -o out/m.onnx")
    assert (locations("out/m.onnx"), factor("out/m.onnx")) == (["moved.bin"], 3)
    run("convert out/m.onnx --inline-data -o out/m.onnx")
    assert (locations("out/m.onnx"), factor("out/m.onnx")) == ([], 3)


@pytest.mark.parametrize("verb", WRITERS)
@pytest.mark.parametrize("out", ["a/b.onnx", "b.onnx", "out/b.onnx"])
def test_a_written_model_owns_its_weights(run, verb, out):
    make("a/a.onnx", 3, "w.bin")
    assert f"its weights are in {out}.data" in run(f"{verb} a/a.onnx -o {out}")
    make("a/a.onnx", 5, "w.bin")
    assert (locations(out), factor(out)) == (["b.onnx.data"], 3)


@pytest.mark.parametrize("verb", WRITERS)
@pytest.mark.parametrize(
    ("out", "expected"),
    [("a/b.onnx", "w.bin"), ("a/a.onnx", "w.bin"), ("b.onnx", "a/w.bin"), ("out/b.onnx", "b.onnx.data")],
)
def test_weights_are_shared_on_request_where_they_can_be_reached(run, verb, out, expected):
    make("a/a.onnx", 3, "w.bin")
    run(f"{verb} a/a.onnx --share-weights -o {out}")
    assert (locations(out), factor(out)) == ([expected], 3)


@pytest.mark.parametrize("verb", WRITERS)
@pytest.mark.parametrize("weights", ["w.bin", "m.onnx.data", "sub/w.bin"])
def test_a_model_that_is_written_over_itself_keeps_its_files(run, verb, weights, is_posix):
    make("out/m.onnx", 3, weights)
    Path("out", weights).chmod(0o640)
    before = set(contents())
    run(f"{verb} out/m.onnx -o out/m.onnx")
    assert (set(contents()), locations("out/m.onnx"), factor("out/m.onnx")) == (before, [weights], 3)
    assert Path("out", weights).stat().st_mode & 0o777 == 0o640 or not is_posix


@pytest.mark.parametrize(("option", "file"), [("", "m.onnx.data"), ("--external-data w.bin", "w.bin")])
def test_saving_again_and_again_leaves_the_same_two_files(run, option, file):
    for number in (3, 5, 7):
        make("a.onnx", number, "a.data")
        run(f"convert a.onnx -o out/m.onnx {option}")
        assert (names("out"), factor("out/m.onnx")) == (["m.onnx", file], number)
    run("convert a.onnx -o out/m.onnx --inline-data")
    assert names("out") == ["m.onnx", *(["w.bin"] if option else [])]


@pytest.mark.parametrize(
    ("other", "form"),
    [
        *[(name, "protobuf") for name in ("b.onnx", "m.onnx.bak", "B.ONNX", "b.pb", ".b")],
        ("b.onnxtxt", "onnxtxt"),
        ("b.json", "json"),
        ("b.textproto", "textproto"),
    ],
)
@pytest.mark.filterwarnings("ignore:The onnxtxt format")
def test_weights_that_another_model_reads_stay(run, other, form):
    make("out/m.onnx", 3, "m.onnx.data")
    onnx.save(onnx.load("out/m.onnx", load_external_data=False), f"out/{other}", format=form)
    before = Path("out/m.onnx.data").read_bytes()
    make("a.onnx", 5, "a.data")
    for line in (
        "convert a.onnx -o out/m.onnx --external-data m.onnx.data",
        "dump a.onnx -o out/m.onnx.data",
    ):
        assert "holds the weights of" in run(line, fails=2)
    for _ in range(2):
        run("convert a.onnx -o out/m.onnx")
        assert names("out") == sorted([other, "m.onnx", "m.onnx.data", "m.onnx.2.data"])
    assert (factor("out/m.onnx"), Path("out/m.onnx.data").read_bytes()) == (5, before)


@pytest.mark.parametrize("verb", [*WRITERS, "dump", "info"])
@pytest.mark.parametrize("weights", ["b.data", "sub/b.data"])
def test_no_output_replaces_the_weights_of_a_model(run, verb, weights):
    make("a.onnx", 5)
    make("b.onnx", 3, weights)
    assert "holds the weights of" in run(f"{verb} a.onnx -o {weights}", fails=2)


@pytest.mark.parametrize("number", [3, np.float32(0.1), np.frombuffer(b"AAAA", np.float32)[0]])
def test_a_model_in_a_folder_above_keeps_what_it_shares(run, number):
    """Some weights look like text."""
    make("out/full/m.onnx", number, "m.onnx.data")
    make("a.onnx", 5, "a.data")
    run("convert out/full/m.onnx --share-weights -o out/old.onnx")
    run("convert a.onnx -o out/full/m.onnx")
    assert (factor("out/old.onnx"), factor("out/full/m.onnx")) == (number, 5)


def test_a_file_that_nobody_named_stays(run):
    make("a.onnx", 5, "a.data")
    Path("out/m.onnx.data").write_text("mine")
    run("convert a.onnx -o out/m.onnx")
    assert (Path("out/m.onnx.data").read_text(), factor("out/m.onnx")) == ("mine", 5)
    run("convert a.onnx -o out/m.onnx --external-data m.onnx.data")
    assert (names("out"), factor("out/m.onnx")) == (["m.onnx", "m.onnx.data"], 5)


def test_a_model_whose_weights_are_absent_gets_no_others(run):
    make("out/b.onnx", 3, "m.onnx.data")
    os.remove("out/m.onnx.data")
    make("a.onnx", 5, "a.data")
    run("convert a.onnx -o out/m.onnx --external-data m.onnx.data", fails=2)
    run("convert a.onnx -o out/m.onnx")
    assert locations("out/m.onnx") == ["m.onnx.2.data"]


@pytest.mark.posix
def test_a_link_to_a_model_is_not_another_model(run):
    make("out/m.onnx", 3, "m.onnx.data")
    os.symlink("m.onnx", "out/latest.onnx")
    make("a.onnx", 5, "a.data")
    run("convert a.onnx -o out/m.onnx")
    assert (locations("out/m.onnx"), factor("out/latest.onnx")) == (["m.onnx.data"], 5)
    make("a.onnx", 7, "a.data")
    run("convert a.onnx -o out/latest.onnx")
    assert (factor("out/m.onnx"), factor("out/latest.onnx")) == (5, 7)


@pytest.mark.parametrize("verb", WRITERS)
def test_a_model_in_a_download_cache_stays_readable(run, verb):
    make("blobs/m.onnx", 3, "w.bin")
    for name in ("m.onnx", "w.bin"):
        os.symlink(f"../blobs/{name}", f"out/{name}")
    run(f"{verb} out/m.onnx -o out/m.onnx")
    assert (factor("out/m.onnx"), factor("blobs/m.onnx")) == (3, 3)


@pytest.mark.parametrize(
    "options",
    [
        "-o w.bin",
        "-o b.json",
        "-o b.onnx --external-data w.bin",
        "-o b.onnx --external-data a.onnx",
        "-o b.pb --external-data b.pb",
        "-o b.onnx --external-data out",
        "-o b.onnx --share-weights --inline-data",
        "-o - --share-weights",
    ],
)
def test_what_would_lose_weights_is_refused(run, options):
    make("a.onnx", 3, "w.bin")
    run(f"convert a.onnx {options}", fails=2)


@pytest.mark.parametrize("command", [*WRITERS, "convert --inline-data", "convert --external-data new.bin"])
def test_absent_weights_stay_references_with_a_warning(run, command):
    make("a.onnx", 3, "w.bin")
    os.remove("w.bin")
    assert "out/m.onnx: warning[missing-weights]" in run(f"{command} a.onnx -o out/m.onnx")
    assert (names("out"), locations("out/m.onnx")) == (["m.onnx"], ["w.bin"])


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ("-o out/n.onnx --inline-data", 1),
        ("-o n.onnx --inline-data", 1),
        ("-o out/n.onnx", 1),
        ("-o out/m.onnx", 1),
        ("-o a/m.onnx --external-data w.bin", 1),
        ("-o a/n.onnx --share-weights", 0),
    ],
)
def test_a_reference_without_a_folder_meets_no_file_unasked(run, options, code):
    make("a/m.onnx", 3, "w.bin")
    make("out/m.onnx", 5, "w.bin")
    with open("a/m.onnx", "rb") as model:
        run(f"convert - {options}", fails=code, stdin=model)
    assert code or factor("a/n.onnx") == 3


@pytest.mark.parametrize("verb", WRITERS)
def test_a_pipe_gets_the_weights_too(strata, verb):
    make("a.onnx", 3, "w.bin")
    Path("out/m.onnx").write_bytes(strata(verb, "a.onnx", "-o", "-", text=False, cwd=None).stdout)
    assert factor("out/m.onnx") == 3


@pytest.mark.parametrize("verb", WRITERS)
def test_weights_in_subgraphs_and_attributes_are_copied_too(run, verb):
    model = parsed(f"""g (float[{SIZE}] x) => (float[{SIZE}] y) <bool c = {{1}}> {{ y = If (c) <
        then_branch = a () => (float[{SIZE}] t) {{ k = Constant <value = float {{0}}> () t = Mul (x, k) }},
        else_branch = b () => (float[{SIZE}] e) {{ e = Neg (x) }}> }}""")
    constant = model.graph.node[0].attribute[0].g.node[0].attribute[0].t
    constant.CopyFrom(numpy_helper.from_array(np.full(SIZE, 3, np.float32), "k"))
    onnx.save(model, "a.onnx", save_as_external_data=True, location="w.bin", convert_attribute=True)
    run(f"{verb} a.onnx -o out/m.onnx")
    assert (names("out"), factor("out/m.onnx")) == (["m.onnx", "m.onnx.data"], 3)


@pytest.mark.parametrize(
    ("opset", "source", "constant"),
    [
        (
            18,
            f"g (float[200] x) => (float[1] p0) {{ {', '.join(f'p{i}' for i in range(200))} = Split (x, k) }}",
            np.ones(200, np.int64),
        ),
        (
            18,
            "g (float[5000] x) => (seq(float[1]) y) { y = SplitToSequence (x, k) }",
            np.ones(5000, np.int32),
        ),
        (
            9,
            "g (float[2] x) => (float[20, 20, 3] y) <float d = {3}> { y = OneHot (k, d, x) }",
            np.ones((20, 20), np.float32),
        ),
        (
            9,
            """g (float[2] x, bool c) => (float[20, 20, 3] y) <float d = {3}> { y = If (c) <
               then_branch = a () => (float[20, 20, 3] t) { t = OneHot (k, d, x) },
               else_branch = b () => (float[20, 20, 3] e) { e = OneHot (k, d, x) }> }""",
            np.ones((20, 20), np.float32),
        ),
    ],
    ids=["Split", "SplitToSequence", "OneHot", "captured"],
)
def test_what_inference_reads_stays_inside(run, opset, source, constant):
    onnx.save(parsed(source, numpy_helper.from_array(constant, "k"), opset=opset), "a.onnx")
    run("convert a.onnx --external-data w.bin -o out/m.onnx")
    assert locations("out/m.onnx") == []
    onnx.checker.check_model("out/m.onnx", full_check=True)
    onnxruntime.InferenceSession("out/m.onnx")


@pytest.mark.parametrize("options", ["--opset 13", "--external-data w.bin"])
def test_a_sparse_constant_stays_one_and_inside(run, options):
    model = parsed(f"g (float[{SIZE}] x) => (float[{SIZE}] y) {{ k = Constant () y = Mul (x, k) }}")
    parts = map(numpy_helper.from_array, (np.full(SIZE, 3, np.float32), np.arange(SIZE)))
    attribute = helper.make_attribute("sparse_value", helper.make_sparse_tensor(*parts, [SIZE]))
    model.graph.node[0].attribute.append(attribute)
    onnx.save(model, "a.onnx")
    run(f"convert a.onnx {options} -o out/m.onnx")
    assert list(onnx.load("out/m.onnx").graph.node[0].attribute) == [attribute]
    assert names("out") == ["m.onnx"]


def waits_for_a_lock(process):
    return any(
        "->" in line and f" {process.pid} " in line for line in Path("/proc/locks").read_text().split("\n")
    )


@pytest.mark.skipif(not Path("/proc/locks").exists(), reason="it shows when both runs are ready to commit")
@pytest.mark.parametrize(
    ("outputs", "codes"),
    [
        (["a.onnx --external-data w.bin", "b.onnx --external-data w.bin"], [0, 2]),
        (["m.onnx", "m.onnx"], [0, 0]),
    ],
)
@pytest.mark.posix
def test_of_two_runs_at_once_one_comes_second(tool, outputs, codes):
    lock = os.open("out", os.O_RDONLY)
    fcntl.flock(lock, fcntl.LOCK_EX)
    runs = {}
    for number, output in zip((3, 5), outputs, strict=True):
        make(f"{number}.onnx", number, f"{number}.data")
        runs[number] = subprocess.Popen([tool, *f"convert {number}.onnx -o out/{output}".split()])
        while not waits_for_a_lock(runs[number]):
            assert runs[number].poll() is None
    os.close(lock)
    assert sorted(each.wait() for each in runs.values()) == codes
    (model,) = Path("out").glob("*.onnx")
    assert len(names("out")) == 2
    assert runs[factor(model)].returncode == 0


@needs_strace
@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
@pytest.mark.parametrize("has_old", [True, False])
@pytest.mark.parametrize(("option", "file"), [("", "m.onnx.data"), ("--external-data w.bin", "w.bin")])
@pytest.mark.posix
def test_a_kill_at_any_moment_leaves_the_old_model_or_the_new(tool, run, ending, has_old, option, file):
    make("a.onnx", 5, "a.data")
    line = f"convert a.onnx --opset 13 -o out/m.onnx {option}"
    seen = set()
    for calls in ("?rename,?renameat,?renameat2", "linkat", "?unlink,?unlinkat", "fsync"):
        for moment in range(1, 20):
            shutil.rmtree("out")
            Path("out").mkdir()
            if has_old:
                make("out/m.onnx", 3, file)
            inject = f"inject={calls}:signal={ending.name}:when={moment}"
            if subprocess.call(["strace", "-o", os.devnull, "-e", inject, tool, *line.split()]) == 0:
                break
            if has_old or Path("out/m.onnx").exists():
                opset = onnx.load("out/m.onnx").opset_import[0].version
                seen.add((opset, factor("out/m.onnx")))
            if ending == signal.SIGTERM:
                assert names("out") in ([], ["m.onnx", file])
            run(line)
            assert (names("out"), factor("out/m.onnx")) == (["m.onnx", file], 5)
    assert seen == ({(17, 3), (13, 5)} if has_old else {(13, 5)})


@pytest.mark.parametrize("weights", [None, "权重.bin"])
def test_a_model_with_any_name_converts_in_place(strata, weights):
    path = "模型 目录/模型.onnx"
    make(path, 3, weights)
    # So large that it is still open when it is replaced.
    model = onnx.load(path, load_external_data=False)
    model.doc_string = "." * 2**19
    Path(path).write_bytes(model.SerializeToString())
    before = names("模型 目录")
    result = strata("convert", path, "--opset", "18", "-o", path, cwd=None)
    assert result.returncode == 0, result.stderr
    assert onnx.load(path).opset_import[0].version == 18
    assert factor(path) == 3
    assert names("模型 目录") == before
