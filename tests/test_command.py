"""The command's dealings with its surroundings: terminals, pipes, locales and files."""

import io
import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest
from xdsl.context import Context

from tf_translate.dialect.ir.shape_syntax import parse_shape
from tf_translate.dialect.support.diagnostics import TranslateError
from tf_translate.tools.tf_translate import main
from tf_translate.tools.xdsl_adapters import TFFrontend

ROOT = Path(__file__).parents[1]
EXAMPLE = str(ROOT / "examples" / "conditional.pbtxt")
CONSTANTS = str(ROOT / "tests/lit/import/constants.pbtxt")
START = "import sys; from tf_translate.tools.tf_translate import main; status = main()"


def run(*words, then="", **options):
    script = f"{START}\n{then}\nsys.exit(status)"
    command = [sys.executable, "-c", script, "-graphdef-to-ir", *words]
    return subprocess.run(command, stderr=subprocess.PIPE, text=True, **options)


def test_terminal_gets_large_constants_elided_with_a_note():
    screen, terminal = pty.openpty()
    command = [sys.executable, "-c", START, "-graphdef-to-ir", CONSTANTS]
    with subprocess.Popen(command, stdout=terminal, stderr=subprocess.PIPE) as process:
        shown = b""
        while b"return" not in shown:
            shown += os.read(screen, 1 << 16)
        note = process.stderr.read()
    os.close(terminal)
    os.close(screen)
    assert b"dense_resource<__elided__> : tensor<101xi8>" in shown
    assert b"1 large constant elided" in note


def test_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = run(EXAMPLE, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, "")


def test_small_graph_needs_no_heavy_module():
    heavy = "numpy", "ml_dtypes", "tensorflow", "xdsl.passes", "tf_translate.dialect.syntax.parser"
    done = run(EXAMPLE, then=f"assert not sys.modules.keys() & {heavy}", stdout=subprocess.DEVNULL)
    assert (done.returncode, done.stderr) == (0, "")


def test_odd_path_in_a_locale_without_utf8(tmp_path):
    path = tmp_path / "mon modèle.pbtxt"
    path.write_text('node { name: "é" op: "Neg" input: "ü" }', encoding="utf-8")
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = run(str(path), env=os.environ | locale)
    assert done.returncode == 1
    assert "is not in the graph" in done.stderr


def test_exit_status_tells_bad_usage_from_bad_input(tmp_path):
    assert main(["-graphdef-to-ir", "-nonsense"]) == 2
    assert main(["-graphdef-to-ir", str(tmp_path / "absent.pb")]) == 1


def test_output_goes_through_a_link_and_keeps_its_mode(tmp_path):
    target, link = tmp_path / "real.mlir", tmp_path / "link.mlir"
    target.write_text("old")
    target.chmod(0o600)
    link.symlink_to(target)
    assert main(["-graphdef-to-ir", EXAMPLE, "-o", str(link)]) == 0
    assert link.is_symlink()
    assert target.read_text().startswith("module")
    assert target.stat().st_mode & 0o777 == 0o600
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("text", ["?,3", "-1, 3", "None,3", "[None, 3]", "(-1,3)", "?x3", " ?,3, "])
def test_shape_as_people_type_it(text):
    assert parse_shape(text) == (None, 3)


def test_a_flag_that_cannot_act_on_the_input_is_not_passed_over(tmp_path, capsys):
    ir, out = str(tmp_path / "graph.mlir"), str(tmp_path / "out")
    assert main(["-graphdef-to-ir", EXAMPLE, "-o", ir]) == 0
    assert main(["-ir-to-graphdef", ir, "-tf-output-arrays=x", "-o", out]) == 2
    assert "error: -tf-output-arrays applies to a graph" in capsys.readouterr().err
    assert main(["-ir-to-graphdef", ir, "-tf-upgrade-legacy", "-o", out]) == 0
    assert "warning: -tf-upgrade-legacy applies to a graph" in capsys.readouterr().err
    model = str(ROOT / "examples" / "saved_model")
    assert main(["-savedmodel-to-ir", model, "-tf-debug-info=traces.pb", "-o", out]) == 0
    assert "warning: -tf-debug-info has no effect" in capsys.readouterr().err


def test_an_error_under_xdsl_opt_names_the_file():
    text = io.BytesIO(b'\nnode { name: "y" op: "Relu" input: "x" }')
    with pytest.raises(TranslateError, match=r"^graph\.pbtxt:2:1: error: node 'y'"):
        TFFrontend().parse(Context(), text, "graph.pbtxt")
