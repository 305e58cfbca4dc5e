"""The rules that docs/architecture.md states about imports, private names and the public API."""

import ast
import importlib
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FORBIDDEN = {
    "dialect": ("tf_translate.translate", "tf_translate.tools", "google.protobuf", "tensorflow"),
    "translate": ("tf_translate.tools", "tensorflow"),
    "tools": ("tensorflow",),
}
XDSL_PRIVATE = {
    "_type",
    "_operands",
    "_operand_uses",
    "_next_op",
    "_prev_op",
    "_first_op",
    "_last_op",
}


def syntax_nodes(folder):
    for path in sorted((ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            yield path.relative_to(ROOT).as_posix(), node


@pytest.mark.parametrize("folder", FORBIDDEN)
def test_imports_run_one_way(folder):
    wrong = []
    for path, node in syntax_nodes(folder):
        if isinstance(node, ast.Import | ast.ImportFrom) and path != "tools/generate_data.py":
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names = [prefix + alias.name for alias in node.names]
            wrong += [(path, name) for name in names if name.startswith(FORBIDDEN[folder])]
    assert wrong == []


@pytest.mark.parametrize("folder", FORBIDDEN)
def test_xdsls_private_names_stay_in_one_file(folder):
    wrong = [
        (path, node.attr)
        for path, node in syntax_nodes(folder)
        if isinstance(node, ast.Attribute)
        and node.attr in XDSL_PRIVATE
        and path != "dialect/ir/xdsl_compat.py"
        and getattr(node.value, "id", "") != "self"
    ]
    assert wrong == []


@pytest.mark.parametrize("package", ["tf_translate.dialect", "tf_translate.translate"])
def test_public_names_exist_and_are_documented(package):
    module = importlib.import_module(package)
    documented = set(re.findall(r"`(\w+)", (ROOT / "docs/python.md").read_text(encoding="utf-8")))
    assert all(getattr(module, name) is not None for name in module.__all__)
    assert set(module.__all__) - documented == set()
