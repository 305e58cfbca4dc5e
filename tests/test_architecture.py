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
NAMED_TUPLE_API = {"_asdict", "_field_defaults", "_fields", "_make", "_replace"}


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
def test_private_names_of_other_modules_are_used_in_one_file(folder):
    own, used = set(), set()
    for path, node in syntax_nodes(folder):
        if isinstance(node, ast.FunctionDef):
            own.add((path, node.name))
        elif isinstance(node, ast.Attribute) and re.match("_[a-z]", node.attr):
            is_own = getattr(node.value, "id", "") in ("self", "cls")
            (own if is_own else used).add((path, node.attr))
    wrong = {path for path, name in used - own if name not in NAMED_TUPLE_API}
    assert wrong <= {"dialect/ir/xdsl_compat.py"}


@pytest.mark.parametrize("package", ["tf_translate.dialect", "tf_translate.translate"])
def test_public_names_exist_and_are_documented(package):
    module = importlib.import_module(package)
    documented = set(re.findall(r"`(\w+)", (ROOT / "docs/python.md").read_text(encoding="utf-8")))
    assert all(getattr(module, name) is not None for name in module.__all__)
    assert set(module.__all__) - documented == set()
