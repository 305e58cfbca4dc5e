"""Upgrade a TF1 graph: functional control flow, and names for the resources it shares."""

from collections.abc import Mapping

from xdsl.dialects.builtin import ModuleOp

from tf_translate.dialect.ir.functions import functions_of
from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.traits import Variable, ops_with

_SHARED_BY_NODE_NAME = (*ops_with(Variable(is_ref=True)), "BatchFunction")


def upgrade_legacy(module: ModuleOp, library_names: Mapping[str, str]) -> None:
    """`library_names` gives the name in the library for each symbol that came from it."""
    from tf_translate.dialect.transforms.functionalize import functionalize

    _name_shared_resources(module, library_names)
    functionalize(module)


def _name_shared_resources(module: ModuleOp, library_names: Mapping[str, str]) -> None:
    """An empty `shared_name` means the node's name, which passes are free to change."""
    for symbol, function in functions_of(module).items():
        for op in function.walk():
            if not isinstance(op, TFOp) or "shared_name" not in op.schema.attr:
                continue
            by_node_name = op.schema.name in _SHARED_BY_NODE_NAME
            if op.attr("shared_name", "") or not (
                by_node_name or "use_node_name_sharing" in op.schema.attr
            ):
                continue
            name = node_name(op) or ""
            if symbol in library_names and not (by_node_name or op.attr("use_node_name_sharing")):
                name += f"@{library_names[symbol]}"
            op.set_attr("shared_name", name)
