"""The rules that docs/architecture.md states about imports, private names and the public API."""

import ast
import importlib
import re
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FORBIDDEN = {
    "dialect": ("tf_translate.translate", "tf_translate.tools", "google.protobuf", "tensorflow"),
    "translate": ("tf_translate.tools", "tensorflow"),
    "tools": ("tensorflow",),
}
NAMED_TUPLE_API = {"_asdict", "_field_defaults", "_fields", "_make", "_replace"}


@cache
def syntax_nodes(folder):
    return [
        (path.relative_to(ROOT).as_posix(), node)
        for path in sorted((ROOT / folder).rglob("*.py"))
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef | ast.Attribute)
    ]


def imports(folder):
    """Each file with the full name of each thing that it imports, inside functions too."""
    for path, node in syntax_nodes(folder):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from ((path, prefix + alias.name) for alias in node.names)


def documented_layers(package):
    """The folders in the order of the table in docs/architecture.md."""
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    return re.findall(rf"(?m)^\| `{package}/(\w+)/` \|", page)


@pytest.mark.parametrize("folder", FORBIDDEN)
def test_imports_run_one_way(folder):
    wrong = {path for path, name in imports(folder) if name.startswith(FORBIDDEN[folder])}
    assert wrong <= {"tools/generate_data.py"}


@pytest.mark.parametrize("package", ["dialect", "translate"])
def test_every_folder_is_a_documented_layer(package):
    folders = {path.parent.name for path in (ROOT / package).glob("*/__init__.py")}
    assert set(documented_layers(package)) == folders


@pytest.mark.parametrize("package", ["dialect", "translate"])
def test_a_folder_imports_only_from_those_above_it(package):
    layers = documented_layers(package)
    wrong = []
    for path, name in imports(package):
        folder = path.split("/")[1]
        if folder in layers and name.startswith(f"tf_translate.{package}."):
            imported = {"ops": "builders"}.get(name.split(".")[2], name.split(".")[2])
            if imported not in layers[: layers.index(folder) + 1]:
                wrong.append((path, name))
    assert wrong == []


def test_no_modules_import_each_other():
    needs = {}
    for path, name in (each for folder in FORBIDDEN for each in imports(folder)):
        parts = name.split(".")[1:] if name.startswith("tf_translate.") else []
        files = ("/".join(parts) + ".py", "/".join(parts[:-1]) + ".py")
        needs.setdefault(path, set()).update(file for file in files if (ROOT / file).is_file())
    assert len(list(TopologicalSorter(needs).static_order())) > 100  # It raises on a cycle.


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


@pytest.mark.parametrize("package", ["dialect", "translate", "tools"])
def test_public_names_exist_and_are_documented(package):
    module = importlib.import_module(f"tf_translate.{package}")
    documented = set(re.findall(r"`(\w+)", (ROOT / "docs/python.md").read_text(encoding="utf-8")))
    assert all(getattr(module, name) is not None for name in module.__all__)
    assert set(module.__all__) - documented == set()
