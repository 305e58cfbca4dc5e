"""TensorFlow's own rules for what may be exported and for naming nodes."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from xdsl.dialects.builtin import CallSiteLoc, FusedLoc, NameLoc
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Operation

from tf_translate.dialect.ir.locations import error_at, parts_of
from tf_translate.dialect.ir.tf_executor import IslandOp
from tf_translate.dialect.ir.xdsl_compat import ops_of
from tf_translate.dialect.support.names import NameSupply
from tf_translate.translate.exporter.dataflow import Dataflow, sole_graph
from tf_translate.translate.exporter.names import checked_entry_names, legal_name, split_port
from tf_translate.translate.protos import Proto

# Upstream puts a fingerprint of its build's empty graph between the underscores.
_CLASH_INFIX = "_0_"


def require_single_op_islands(function: FuncOp) -> None:
    hint = "-ir-to-graphdef also takes plain functions and islands of several ops"
    graph = sole_graph(function) if len(function.body.blocks) == 1 else None
    if graph is None:
        raise error_at(function, "the body must be one tf_executor.graph and a return", hint=hint)
    for op in ops_of(graph.body):
        if type(op) is IslandOp and op.wrapped is None:
            raise error_at(op, "must wrap one op and yield exactly its results", hint=hint)


class _Numbering:
    """Clashing names share one count, however the number is joined to them."""

    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._clashes: Counter[str] = Counter()

    def fresh(self, wanted: str, infix: str = "") -> str:
        name = wanted
        while name in self._taken:
            self._clashes[wanted] += 1
            name = f"{wanted}{infix}{self._clashes[wanted]}"
        self._taken.add(name)
        return name


class BoundaryNames(NamedTuple):
    arguments: list[str]
    results: list[str]
    numbering: _Numbering

    def in_signature(self) -> tuple[list[str], list[str]]:
        supply = NameSupply(first=0)
        results = [supply.fresh(_signature_name(name)) for name in self.results]
        return [supply.fresh(_signature_name(name)) for name in self.arguments], results


def _signature_name(name: str) -> str:
    return re.sub("[^a-z0-9]", "_", name.lower()).lstrip("_0123456789") or "unknown"


def boundary_names(function: FuncOp) -> BoundaryNames:
    """The names of the `_Arg` and `_Retval` nodes. Those not given are named for the function."""
    names, numbering = checked_entry_names(function), _Numbering()
    results = [numbering.fresh(legal_name(split_port(name)[0])) for name in names.outputs]
    arguments = [numbering.fresh(split_port(name)[0]) for name in names.inputs]
    symbol, signature = function.sym_name.data, function.function_type
    arguments = arguments or [numbering.fresh(symbol) for _ in signature.inputs]
    results = results or [numbering.fresh(symbol) for _ in signature.outputs]
    return BoundaryNames(arguments, results, numbering)


def name_nodes(flow: Dataflow) -> BoundaryNames:
    names = boundary_names(flow.function)
    for node in flow.nodes:
        assert node.op is not None
        parts = list(_location_names(node.op.location))
        wanted = ";".join(parts) if any(parts) else node.op.name
        node.name = names.numbering.fresh(legal_name(wanted), _CLASH_INFIX)
    return names


def _location_names(location: Attribute) -> Iterator[str]:
    pending = [location]
    while pending:
        part = pending.pop()
        if type(part) is CallSiteLoc:
            pending.append(part.callee)
        elif type(part) is FusedLoc:
            pending += reversed(parts_of(part))
        elif type(part) is not NameLoc:
            yield ""
        elif not (name := part.desc.data.partition("@")[0]).endswith(":"):
            yield name


def write_debug_info(op: Operation, node_def: Proto) -> None:
    """The nodes that this one was made from, which are the call sites in its location."""
    info = node_def.experimental_debug_info
    info.SetInParent()
    pending: list[Attribute] = [op.location]
    while pending:
        part = pending.pop()
        if type(part) is FusedLoc:
            inner = [p for p in parts_of(part) if not _is_op_type(p)]
            pending += reversed(inner[:-1] or inner)  # The last of several is the node itself.
        elif type(part) is CallSiteLoc and type(part.callee) is NameLoc:
            node, _, function = part.callee.desc.data.partition("@")
            if function or node != node_def.name:
                info.original_node_names.append(node)
                info.original_func_names.extend([function] if function else [])


def _is_op_type(location: Attribute) -> bool:
    return type(location) is NameLoc and location.desc.data.endswith(":")
