"""TensorFlow's own rules for naming nodes, and the nodes that each was made from."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from xdsl.dialects.builtin import CallSiteLoc, FusedLoc, NameLoc
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Operation

from tf_translate.dialect.analysis.dataflow import Dataflow
from tf_translate.dialect.ir.locations import parts_of
from tf_translate.dialect.support.names import NameSupply, TensorName
from tf_translate.translate.exporter.names import checked_entry_names
from tf_translate.translate.protos import Proto

# Upstream puts a fingerprint of its build's empty graph between the underscores.
_CLASH_INFIX = "_0_"
_ILLEGAL = re.compile(r"^[^A-Za-z0-9._]|[^A-Za-z0-9._/-]")


class BoundaryNames(NamedTuple):
    arguments: list[str]
    results: list[str]
    numbering: NameSupply

    def in_signature(self) -> tuple[list[str], list[str]]:
        supply = NameSupply(first=0)
        results = [supply.fresh(_signature_name(name)) for name in self.results]
        return [supply.fresh(_signature_name(name)) for name in self.arguments], results


def _signature_name(name: str) -> str:
    return re.sub("[^a-z0-9]", "_", name.lower()).lstrip("_0123456789") or "unknown"


def boundary_names(function: FuncOp) -> BoundaryNames:
    """The names of the `_Arg` and `_Retval` nodes. Those not given are named for the function."""
    names, numbering = checked_entry_names(function), NameSupply(separator="")
    fetched = (TensorName.parse(name).node for name in names.outputs)
    results = [numbering.fresh(_ILLEGAL.sub(".", name)) for name in fetched]
    arguments = [numbering.fresh(TensorName.parse(name).node) for name in names.inputs]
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
        node.name = names.numbering.fresh(_ILLEGAL.sub(".", wanted), _CLASH_INFIX)
    return names


def _location_names(location: Attribute) -> Iterator[str]:
    pending = [location]
    while pending:
        part = pending.pop()
        if isinstance(part, CallSiteLoc):
            pending.append(part.callee)
        elif isinstance(part, FusedLoc):
            pending += reversed(parts_of(part))
        elif not isinstance(part, NameLoc):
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
        if isinstance(part, FusedLoc):
            inner = [p for p in parts_of(part) if not _is_op_type(p)]
            pending += reversed(inner[:-1] or inner)  # The last of several is the node itself.
        elif isinstance(part, CallSiteLoc) and isinstance(part.callee, NameLoc):
            node, _, function = part.callee.desc.data.partition("@")
            if function or node != node_def.name:
                info.original_node_names.append(node)
                info.original_func_names.extend([function] if function else [])


def _is_op_type(location: Attribute) -> bool:
    return isinstance(location, NameLoc) and location.desc.data.endswith(":")
