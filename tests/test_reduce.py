"""The search of tf-reduce, with tests that run in this process."""

import random
import re
from pathlib import Path

import pytest

from tf_translate.dialect import module_text, parse_module, run_passes, verify_module
from tf_translate.tools.reducing.search import Search
from tf_translate.tools.reducing.shell_test import ShellTest
from tf_translate.translate import ImportOptions, import_graph, import_saved_model

ROOT = Path(__file__).parents[1]
FLOAT = 'attr { key: "T" value { type: DT_FLOAT } }'


def chain(ops):
    nodes = ['node { name: "n0" op: "Placeholder" attr { key: "dtype" value { type: DT_FLOAT } } }']
    nodes += (
        f'node {{ name: "n{i + 1}" op: "{op}" input: "n{i}" {FLOAT} }}' for i, op in enumerate(ops)
    )
    options = ImportOptions(inputs=["n0"], outputs=[f"n{len(ops)}"])
    return import_graph("\n".join(nodes).encode(), options)


def reduced(module, shows_problem):
    """The ops that are left, their module, and how many tests that took."""
    tried = []

    def test(content):
        tried.append(content)
        candidate = parse_module(content)
        verify_module(candidate)
        return shows_problem(candidate)

    search = Search(module, lambda module: module_text(module).encode(), test, lambda *_: None)
    search.run()
    return ops_in(search.best.module), search.best.module, len(tried)


def ops_in(module):
    return re.findall(r'(?:"tf\.|tf_executor\.)([A-Z]\w+)', module_text(module))


def test_tests_grow_with_the_logarithm_of_the_size():
    ops = ["Cos" if index == 177 else "Sin" for index in range(256)]
    left, _, tests = reduced(chain(ops), lambda module: "Cos" in ops_in(module))
    assert (left, tests < 40) == (["Cos"], True)


@pytest.mark.filterwarnings("ignore:.*no outputs were declared")
def test_distant_ops_stay_connected_and_alive():
    def exp_reaches_log(module):
        run_passes(module, "tf-standard-pipeline")
        ops = {op.name: op for op in module.walk()}
        value = ops["tf.Log"].x if "tf.Log" in ops else None
        while value is not None and hasattr(value.owner, "operands") and value.owner.operands:
            if value.owner.name == "tf.Exp":
                return True
            value = value.owner.operands[0]
        return False

    ops = ["Sin"] * 5 + ["Exp"] + ["Sin"] * 20 + ["Log"] + ["Sin"] * 5
    left, _, _ = reduced(chain(ops), exp_reaches_log)
    assert left == ["Exp", "Log"]


def test_a_long_operand_list_is_shortened():
    types = ", ".join(["tensor<f32>"] * 9)
    text = f"""func.func @main(%x: tensor<f32>) {{
      %0 = "tf.AddN"({", ".join(["%x"] * 9)}) : ({types}) -> tensor<f32>
      return
    }}"""
    _, module, _ = reduced(parse_module(text), lambda module: "AddN" in ops_in(module))
    assert '"tf.AddN"(%arg0) :' in module_text(module)


@pytest.mark.parametrize(
    "load",
    [
        lambda: import_saved_model(ROOT / "examples/saved_model"),
        lambda: import_graph(ROOT / "examples/conditional.pbtxt", ImportOptions(outputs=["y"])),
        lambda: import_graph(ROOT / "tests/lit/import/loop.pbtxt"),
    ],
)
def test_any_two_ops_are_all_that_is_left(load):
    kinds = sorted(set(ops_in(load())) - {"Placeholder", "NextIteration"})
    generator = random.Random(0)
    for wanted in (set(generator.sample(kinds, 2)) for _ in range(3)):
        left, _, _ = reduced(load(), lambda module, wanted=wanted: wanted <= set(ops_in(module)))
        assert sorted(op for op in left if op != "Placeholder") == sorted(wanted)


def test_a_test_that_hangs_counts_as_failed(tmp_path):
    test = ShellTest("grep -q quick {} || sleep 600", tmp_path / "a b.mlir", timeout=0.2)
    assert not test.succeeds(b"slow")
