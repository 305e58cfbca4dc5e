"""No command loses a file: not one that it reads, and not by stopping halfway through a write."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tf_translate.dialect import TranslateError
from tf_translate.tools import tf_opgen, tf_opt, tf_translate
from tf_translate.tools.flags import Args, UsageError
from tf_translate.tools.formats import Format, other_format_promised
from tf_translate.tools.output import files_output, folder_output

EXAMPLES = Path(__file__).parents[1] / "examples"
COMMANDS = {"translate": tf_translate.main, "opt": tf_opt.main, "opgen": tf_opgen.main}
DATA = "variables.data-00000-of-00001"


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(EXAMPLES / "saved_model", "model")
    shutil.copytree(EXAMPLES / "saved_model" / "variables", "run")
    shutil.copy(EXAMPLES / "conditional.pbtxt", "g.pbtxt")
    shutil.copy(EXAMPLES / "acme_ops.pbtxt", "ops.pbtxt")
    shutil.copy(EXAMPLES / "div_to_mul.mlir", "f.mlir")
    shutil.copy(EXAMPLES / "div_to_mul.mlir", "patterns.mlir")
    Path("m.pbtxt").write_text('graph_def { node { name: "n" op: "NoOp" } }')
    Path("mine.py").write_text("import neighbour_of_mine")
    Path("neighbour_of_mine.py").write_text("")
    Path("link").symlink_to("g.pbtxt")
    Path("loop").symlink_to("loop")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(sys, "path", [*sys.path])
    yield
    sys.modules.pop("neighbour_of_mine", None)


def run(line):
    command, *words = line.split()
    return COMMANDS[command](words)


def snapshot():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def args(output, reading="-"):
    return Args(o=output, input=reading, other_inputs=[])


@pytest.mark.parametrize(
    "line",
    [
        "translate -graphdef-to-ir g.pbtxt -o g.pbtxt",
        "translate -graphdef-to-ir g.pbtxt -o link",
        "translate -graphdef-to-dot link -o model/../g.pbtxt",
        "translate -ir-to-graphdef f.mlir -o f.mlir",
        "translate -ir-to-graphdef m.pbtxt -o m.pbtxt",
        "translate -ir-to-metagraph g.pbtxt -o g.pbtxt",
        "translate -inspect model -o model/saved_model.pb",
        "translate -freeze model/saved_model.pb -o model/saved_model.pb",
        f"translate -freeze model -o model/variables/{DATA}",
        "translate -freeze model/saved_model.pb -o model/variables/variables.index",
        f"translate -freeze model -tf-checkpoint=run -o run/{DATA}",
        "translate -freeze model -tf-checkpoint=run/variables -o run/variables.index",
        "translate -ir-to-graphdef g.pbtxt -tf-extra-opdefs ops.pbtxt -o ops.pbtxt",
        "opt f.mlir --load mine.py -o mine.py",
        "opt f.mlir --load mine.py -o neighbour_of_mine.py",
        "opt f.mlir -p apply-pdl{pdl_file=patterns.mlir} -o patterns.mlir",
        "opgen ops.pbtxt -o ops.pbtxt",
    ],
)
def test_an_input_is_not_replaced(line, capsys):
    before = snapshot()
    assert run(line) == 2
    assert "-o would replace" in capsys.readouterr().err
    assert snapshot() == before


@pytest.mark.parametrize(
    "line",
    [
        "opt f.mlir -o f.mlir",
        "translate -ir-to-graphdef g.pbtxt -o link",
        "translate -ir-to-metagraph m.pbtxt -o m.pbtxt",
        "translate -freeze model -o model/frozen.pb",
    ],
)
def test_a_file_is_rewritten_in_its_own_format(line, capsys):
    assert (run(line), run(line), capsys.readouterr().err) == (0, 0, "")


@pytest.mark.parametrize(
    "line",
    [
        "opt f.mlir -o loop",
        "opt f.mlir -o loop/out.mlir",
        "opt f.mlir -o model",
        "opt f.mlir -o absent/out.mlir",
        f"opt f.mlir -o {'long' * 100}",
        "opt loop -o f.mlir",
        "opt f.mlir --load loop",
        "translate -freeze loop -o g.pbtxt",
        "translate -freeze model -tf-checkpoint=loop",
        "translate -inspect loop",
    ],
)
def test_an_impossible_path_is_bad_input(line):
    before = snapshot()
    assert run(line) == 1
    assert snapshot() == before


@pytest.mark.parametrize(
    ("name", "written", "promised"),
    [
        ("m.TFLite", Format.GRAPH_DEF, Format.TFLITE),
        ("m.pb.gz", Format.GRAPH_DEF, Format.ARCHIVE),
        ("m.meta", Format.GRAPH_DEF, Format.META_GRAPH),
        ("out/saved_model.pb", Format.GRAPH_DEF, Format.SAVED_MODEL_PROTO),
        ("not_a_saved_model.pb", Format.GRAPH_DEF, None),
        ("m.pb", Format.META_GRAPH, None),
        ("out.safetensors", Format.ARRAYS, Format.WEIGHTS),
        ("m.mlir", Format.STABLEHLO, None),
        ("m.txt", Format.IR, None),
    ],
)
def test_what_a_name_promises(name, written, promised):
    assert other_format_promised(name, written) is promised


def write_folder(path, text, then=lambda: None):
    with folder_output(args(path), ["a", "b"]) as folder:
        (folder / text).write_text(text)
        then()


def write_pair(path, text, then=lambda: None, reading="-"):
    with files_output(args(path, reading)) as file:
        file.write_text(text)
        file.with_name(f"{file.name}.data").write_text(text)
        then()


def test_a_folder_replaces_an_earlier_output_and_nothing_else():
    write_folder("out/", "a")
    write_folder("out", "b")
    assert [path.name for path in Path("out").iterdir()] == ["b"]
    before = snapshot()
    for path, cause in (("model", "would lose"), ("f.mlir", "not a directory"), ("loop", "links")):
        with pytest.raises(TranslateError, match=cause):
            write_folder(path, "a")
    with pytest.raises(UsageError, match="name one with -o"):
        write_folder("-", "a")
    assert snapshot() == before


def test_companions_go_with_their_file():
    write_pair("out", "a")
    write_pair("out", "b")
    assert Path("out").read_text() == Path("out.data").read_text() == "b"
    with pytest.raises(UsageError, match="would replace the input"):
        write_pair("out", "c", reading="out.data")
    with pytest.raises(TranslateError, match="not a file name"):
        write_pair("/dev/null", "c")


@pytest.mark.parametrize("write", [write_folder, write_pair])
def test_a_failure_at_any_step_leaves_the_earlier_output(write, monkeypatch):
    write("out", "a")
    before = snapshot()
    with pytest.raises(ZeroDivisionError):
        write("out", "b", then=lambda: 1 / 0)
    assert snapshot() == before
    rename = os.replace
    for failing_move in range(2 if write is write_folder else 3):
        moves = iter(range(10))

        def flaky(source, target, moves=moves, failing_move=failing_move):
            if next(moves) == failing_move:
                raise OSError(5, "Input/output error")
            rename(source, target)

        monkeypatch.setattr(os, "replace", flaky)
        with pytest.raises(TranslateError, match="input/output error"):
            write("out", "b")
        assert snapshot() == before


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_signal_leaves_no_temporary_file(number):
    script = f"""
import signal
from tf_translate.tools.output import binary_output
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
with binary_output("f.mlir") as stream:
    stream.write(b"half")
    signal.raise_signal({int(number)})
"""
    before = snapshot()
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert done.returncode == -number
    assert snapshot() == before
