"""Give each node a name of its own."""

import re
from collections.abc import Iterable, Sequence

from xdsl.dialects.func import FuncOp

from tf_translate.dialect.analysis.dataflow import Node
from tf_translate.dialect.ir.functions import ENTRY_FUNCTION, EntryNames, entry_names
from tf_translate.dialect.ir.locations import error_at
from tf_translate.dialect.support.diagnostics import plural
from tf_translate.dialect.support.names import NameSupply

_EDGE_SYNTAX = re.compile(r"^\^|:")


def checked_entry_names(function: FuncOp) -> EntryNames:
    """Either list of tensors may be empty; otherwise it has a name for each."""
    names, signature = entry_names(function) or EntryNames(), function.function_type
    for noun, given, types in (
        ("input", names.inputs, signature.inputs),
        ("output", names.outputs, signature.outputs),
    ):
        if given and (len(given) != len(types) or "" in given):
            named = plural(sum(map(bool, given)), noun)
            raise error_at(function, f"{ENTRY_FUNCTION} names {named}, but there are {len(types)}")
    return names


def name_nodes(nodes: Sequence[Node], taken: Iterable[str]) -> None:
    """The first to want a free name gets it. The rest get a number, or are named for their op."""
    names = set(taken)
    unnamed = []
    for node in nodes:
        name = node.name
        if not name or name in names or ":" in name or name[0] == "^":
            unnamed.append(node)
        else:
            names.add(name)
    supply = NameSupply(names)
    for node in unnamed:
        node.name = supply.fresh(_EDGE_SYNTAX.sub("_", node.name) or _op_name(node))


def _op_name(node: Node) -> str:
    name = node.op.name.split(".")[1] if node.op else node.kind
    return name.lstrip("_") or "node"
