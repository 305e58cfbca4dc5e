"""A builder and a class for each of TensorFlow's ops: `ops.mat_mul(a, b)` is an `ops.MatMulOp`.

Each is made on first use, from the source that tf-opgen would write. Editors read ops.pyi.
"""

from typing import Any as _Any


def __getattr__(name: str) -> _Any:
    from tf_translate.dialect.builders.names import builtin_op_named

    if name == "__all__":
        return [each for each in __dir__() if not each.startswith("_")]
    found = None if name.endswith("__") else builtin_op_named(name)
    if found is None:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}", name=name)
    from tf_translate.dialect.builders import build
    from tf_translate.dialect.builders.docstrings import Prose
    from tf_translate.dialect.builders.source import builder_source
    from tf_translate.dialect.ir.tf import op_class

    op, names = found
    scope: dict[str, _Any] = {"__name__": __name__, "build": build, names.op_class: op_class(op)}
    if name == names.builder:
        source = builder_source(op_class(op).schema, names, Prose())
        exec(f"from __future__ import annotations\n{source}", scope)
    globals()[name] = scope[name]
    return scope[name]


def __dir__() -> list[str]:
    from tf_translate.dialect.builders.names import module_names
    from tf_translate.dialect.ir.schema import builtin_names

    return [each for names in module_names(builtin_names()).values() for each in names]
