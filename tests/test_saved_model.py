import io
import random
import shutil
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from checkpoint_writer import write_checkpoint
from google.protobuf import text_format
from xdsl.passes import ModulePass

from tf_translate.dialect import module_text, run_passes
from tf_translate.dialect.pipeline import progress
from tf_translate.dialect.shapes.verification import verify_module
from tf_translate.dialect.support import limits
from tf_translate.dialect.support.diagnostics import TranslateError
from tf_translate.translate import protos
from tf_translate.translate.saved_model import freeze, import_saved_model

TESTS = Path(__file__).parent
EXAMPLE = TESTS.parent / "examples" / "saved_model"


def tf2_model(folder):
    shutil.copytree(EXAMPLE / "variables", folder / "variables")
    return protos.SavedModel.FromString((EXAMPLE / "saved_model.pb").read_bytes())


def tf1_model(folder):
    write_checkpoint(folder / "variables/variables", {"stored": np.ones(4, np.float32)})
    text = (TESTS / "lit/import/saved_model_tf1.pbtxt").read_text()
    return text_format.Parse(text, protos.SavedModel())


def fields_in(message):
    """Each field that is set, except inside the library, which the graph importer answers for."""
    pending = [message]
    for owner in pending:
        for field, value in owner.ListFields():
            yield owner, field.name
            if field.message_type is None or field.name in ("library", "stripped_op_list"):
                continue
            if field.message_type.GetOptions().map_entry:
                pending += value.values()
            else:
                pending += [value] if hasattr(value, "ListFields") else value


def damage(model, rng):
    owner, name = rng.choice(list(fields_in(model)))
    value = getattr(owner, name)
    if type(value) is str and rng.random() < 0.7:
        setattr(owner, name, rng.choice(["x", "w", "table:7", "^w", "Assign", "..", "\0"]))
    elif type(value) is int and rng.random() < 0.7:
        setattr(owner, name, rng.choice([1, 3, 20, 9999]))
    elif hasattr(value, "pop") and hasattr(value, "sort"):
        value.pop()
    else:
        owner.ClearField(name)


@pytest.mark.filterwarnings("ignore::tf_translate.dialect.support.diagnostics.TranslateWarning")
@pytest.mark.parametrize("make", [tf1_model, tf2_model])
def test_a_damaged_model_imports_soundly_or_is_refused(tmp_path, make):
    sound, rng, refused = make(tmp_path).SerializeToString(), random.Random(0), 0
    names = ["label", "score", "count"] if make is tf2_model else []
    for _ in range(80):
        model = protos.SavedModel.FromString(sound)
        for _ in range(3):
            damage(model.meta_graphs[-1], rng)
        (tmp_path / "saved_model.pb").write_bytes(model.SerializeToString())
        try:
            verify_module(import_saved_model(tmp_path, exported_names=names))
        except TranslateError:
            refused += 1
    assert 0 < refused < 80


@pytest.mark.parametrize("is_terminal", [False, True])
def test_progress_is_for_terminals_and_gives_way_to_messages(monkeypatch, is_terminal):
    stream, shown = io.StringIO(), threading.Event()
    stream.isatty = lambda: is_terminal
    stream.flush = lambda: "freezing: pausing [" in stream.getvalue() and shown.set()
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(progress, "PATIENCE", 0)

    class Pause(ModulePass):
        name = "pausing"

        def apply(self, ctx, module):
            assert not is_terminal or shown.wait(60)
            print("a message", file=sys.stderr)

    freeze(EXAMPLE)
    assert not stream.getvalue()
    freeze(EXAMPLE, progress=True, transform=lambda module: run_passes(module, Pause()))
    first_line, rest = stream.getvalue().split("\n")
    assert first_line.rpartition("\r")[2] == "a message"
    assert shown.is_set() == is_terminal and not rest.rpartition("\r")[2].strip()


def test_a_chunked_model_is_named_as_such(tmp_path):
    (tmp_path / "saved_model.cpb").write_bytes(b"chunks")
    with pytest.raises(TranslateError, match=r"not a SavedModel.*\n.*chunked format"):
        import_saved_model(tmp_path)


@pytest.mark.parametrize("read", [import_saved_model, freeze])
def test_one_string_is_not_taken_for_a_list_of_tags(read):
    with pytest.raises(TypeError, match="list of names"):
        read(EXAMPLE, tags="serve")


def test_a_restore_op_whose_calls_double_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "INLINED_OPS", limits.INLINED_OPS._replace(most=1000))
    model = tf1_model(tmp_path)
    meta_graph = model.meta_graphs[-1]
    for level in range(40):
        function = meta_graph.graph_def.library.function.add(signature={"name": f"f{level}"})
        for name in ("a", "b"):
            function.node_def.add(name=name, op=f"f{level - 1}" if level else "NoOp")
    meta_graph.saver_def.restore_op_name = meta_graph.graph_def.node.add(name="r", op="f39").name
    (tmp_path / "saved_model.pb").write_bytes(model.SerializeToString())
    with pytest.raises(TranslateError, match="more than 1,000 nodes"):
        freeze(tmp_path)


def test_freezing_leaves_a_module_as_it_is():
    module = import_saved_model(EXAMPLE)
    before = module_text(module)
    nodes = {node.name: node.op for node in freeze(module).graph_def.node}
    assert (nodes["features"], nodes["bias"]) == ("Placeholder", "Const")
    assert module_text(module) == before
