"""The check lines that tf-update-checks writes match their output, and only that."""

import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tf_translate.dialect import TranslateError
from tf_translate.tools.checks.recorder import Call
from tf_translate.tools.checks.updating import with_new_checks
from tf_translate.tools.tf_update_checks import main

RUN = "// RUN: true\n"
AWKWARD = r"""module attributes {a = {b = [[1], [2]]}} {
  func.func @"a b"(%arg0: tensor<f32>) {
    %0:2 = "tf.X"() {s = "%0 {{x}} RUN: rm CHECK: // expected-error {{", t = {[[[3]]]}} loc("run")
    %1 = "tf.Complex"(%0#1) {u = "COM CHECK é END."} loc("3/check")
    "tf.Y"(%1, %0#0) {v = "// -----"}
  }
}
"""


def updated(text, *outputs, test=Path("/suite/a.mlir")):
    calls = [Call(["CHECK", f"P{index}"], [], output) for index, output in enumerate(outputs)]
    return with_new_checks(text, test, calls)


def matches(checks, output, folder):
    (folder / "checks").write_text(checks, encoding="utf-8")
    command = [sys.executable, "-m", "filecheck", str(folder / "checks")]
    return subprocess.run(command, input=output.encode(), capture_output=True).returncode == 0


def test_text_that_looks_like_syntax_stays_text(tmp_path):
    text = updated(RUN, AWKWARD)
    assert matches(text, AWKWARD, tmp_path)
    assert not matches(text, AWKWARD.replace("(%1, %0#0)", "(%0, %1#0)"), tmp_path)
    assert text.count("RUN:") == 1
    assert not any(word in text for word in ("expected-", "END.", "// -----"))
    assert updated(text, AWKWARD) == text


def test_checks_keep_the_order_of_the_output(tmp_path):
    def functions(*names):
        return "".join(f"func.func @{name}() {{\n  return\n}}\n" for name in names)

    source = RUN + functions("a", "b") + "// -----\n" + functions("a")
    output = functions("new", "b", "a") + "// -----\n" + functions("a")
    text = updated(source, output)
    assert matches(text, output, tmp_path)
    assert [part.count("-LABEL") for part in text.split("// -----")] == [3, 1]


def test_paths_and_positions_are_left_open():
    text = updated(RUN, "/suite/a.mlir:12:3: error: no\n")
    assert "{{.*}}a.mlir:{{[0-9]+}}:{{[0-9]+}}: error: no" in text


def test_an_expectation_stays_beside_its_line():
    pair = "// expected-warning @+1 {{odd}}\nfunc.func @f()\n"
    assert updated(RUN + pair, "func.func @f()\n").endswith(pair)


def test_runs_that_differ_need_prefixes_of_their_own():
    with pytest.raises(TranslateError, match="share the prefix CHECK"):
        with_new_checks(RUN, Path("a.mlir"), [Call(["CHECK"], [], text) for text in "ab"])


def test_a_file_in_no_suite_keeps_its_line_ends_and_other_prefixes(tmp_path):
    test = tmp_path / "graph.pbtxt"
    runs = [f"# RUN: echo {name.lower()} | FileCheck %s --check-prefix={name}" for name in "AB"]
    test.write_bytes("\r\n".join([*runs, "# B: {{.}}", ""]).encode())
    assert main([str(test), "-prefixes=A"]) == 0
    assert test.read_bytes().split(b"\r\n")[2:] == [b"# B: {{.}}", b"# A:       a", b""]
    assert list(tmp_path.iterdir()) == [test]


def test_output_that_changes_by_itself_is_not_written(tmp_path, capsys):
    test, log = tmp_path / "a.test", shlex.quote(str(tmp_path / "log"))
    text = f"RUN: echo x >> {log} && grep -c x {log} | FileCheck %s\nCHECK: {{{{[0-9]}}}}\n"
    test.write_text(text)
    assert main([str(test)]) == 1
    assert "fails with the new checks" in capsys.readouterr().err
    assert test.read_text() == text
