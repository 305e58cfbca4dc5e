"""A builder and a class for each of TensorFlow's ops: `ops.mat_mul(a, b)` is an `ops.MatMulOp`.

Each is made on first use, from the source that tf-opgen would write. Editors read ops.pyi.
"""

from functools import cache as _cache
from typing import Any as _Any


@_cache
def _names() -> dict[str, tuple[str, _Any]]:
    """For each name in this module, the op that it belongs to and all names of that op."""
    from tf_translate.dialect.builders.names import module_names
    from tf_translate.dialect.ir.schema import builtin_names

    ops = module_names(builtin_names())
    return {each: (op, names) for op, names in ops.items() for each in names}


def __getattr__(name: str) -> _Any:
    if name == "__all__":
        return [each for each in _names() if not each.startswith("_")]
    if name.endswith("__") or name not in _names():
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}", name=name)
    from tf_translate.dialect.builders import build
    from tf_translate.dialect.builders.docstrings import Prose
    from tf_translate.dialect.builders.source import builder_source
    from tf_translate.dialect.ir.tf import op_class

    op, names = _names()[name]
    scope: dict[str, _Any] = {"__name__": __name__, "build": build, names.op_class: op_class(op)}
    if name == names.builder:
        source = builder_source(op_class(op).schema, names, Prose())
        exec(f"from __future__ import annotations\n{source}", scope)
    globals()[name] = scope[name]
    return scope[name]


def __dir__() -> list[str]:
    return list(_names())
