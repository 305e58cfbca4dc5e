"""Slips on the command line and in Python, which must not pass in silence."""

import shutil
from pathlib import Path

import pytest
from xdsl.pattern_rewriter import RewritePattern

from tf_translate.dialect import PrintOptions, TranslateError, apply_patterns, ops
from tf_translate.tools import tf_opt
from tf_translate.tools.tf_translate import main
from tf_translate.translate import Feed, ImportOptions, import_graph

EXAMPLE = str(Path(__file__).parents[1] / "examples" / "conditional.pbtxt")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(EXAMPLE, "g.pbtxt")


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("-graphdef-to-ir -json", 0, "-json has no effect"),
        ("-graphdef-to-ir -tf-strip-default-attrs", 0, "has no effect"),
        ("-ir-to-graphdef -tf-legacy-syntax", 0, "has no effect"),
        ("-graphdef-to-ir -tf-input-arrays=x -tf-input-arrays=positive", 0, "only the last"),
        ("-graphdef-to-ir -o -tf-prune-unused-nodes", 2, "-o needs a value"),
        ("-graphdef-to-ir -tf-input-shapes -1,3", 2, "needs -tf-input-arrays"),
        ("-graphdef-to-ir -o new/", 1, "not a file name"),
        ("-graphdef-to-ir -o out.pb", 0, "is IR, but the name 'out.pb' suggests a GraphDef"),
        ("-ir-to-graphdef -o out.mlir", 0, "suggests IR"),
        ("-graphdef-to-dot -o out.jpg", 0, "suggests another kind of picture"),
        ("-graphdef-to-ir -mlir-print-local-scope", 0, "no effect without -mlir-print-debuginfo"),
        ("-graphdef-to-ir -tf-input-arrays=x, positive", 2, "quote a list"),
        ("-graphdef-to-ir -tf-savedmodel-tags=serve", 1, "the file has no tags"),
        ("-graphdef-to-mlir -tf-savedmodel-tags=serve", 2, "use -savedmodel-to-ir"),
    ],
)
def test_slip_is_reported(line, status, message, capsys):
    assert main(["g.pbtxt", *line.split()]) == status
    assert message in capsys.readouterr().err


def test_ir_redirected_by_powershell():
    assert main(["-graphdef-to-ir", EXAMPLE, "-o", "a.mlir"]) == 0
    text = Path("a.mlir").read_text()
    Path("wide.mlir").write_text(text, encoding="utf-16", newline="\r\n")
    assert tf_opt.main(["wide.mlir", "-o", "b.mlir"]) == 0
    assert Path("b.mlir").read_text() == text


def test_loaded_file_that_exits_is_no_success():
    Path("quits.py").write_text("raise SystemExit")
    assert main(["-graphdef-to-ir", EXAMPLE, "-load", "quits.py"]) == 1


def test_python_arguments_that_would_be_misread():
    with pytest.raises(TypeError, match="list of names or feeds"):
        ImportOptions(inputs={"x": [1, 3]})
    with pytest.raises(TypeError, match="op_defs must be a list"):
        import_graph(EXAMPLE, op_defs="ops.pbtxt")
    for shape in ([1.5, 3], [-2], "1,3"):
        with pytest.raises(ValueError, match="for a size"):
            Feed("x", shape=shape)
    with pytest.raises(ValueError, match="locations is one of"):
        PrintOptions(locations="name")


def test_pattern_that_matches_its_own_output():
    class Again(RewritePattern):
        def match_and_rewrite(self, op, rewriter):
            if isinstance(op, ops.NegOp):
                rewriter.replace(op, ops.neg(op.x))

    with pytest.raises(TranslateError, match="Again never stops matching"):
        apply_patterns(import_graph(EXAMPLE), Again())
