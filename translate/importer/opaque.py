"""The results of an op without a signature, as far as their users tell."""

from functools import cached_property

from tf_translate.dialect.ir.dtypes import UNKNOWN, DType
from tf_translate.translate.graphdef.typing_attrs import MAX_LIST_LENGTH, arg_dtypes, node_typing
from tf_translate.translate.graphdef.wiring import Node
from tf_translate.translate.importer.subgraphs import Subgraph
from tf_translate.translate.protos.attr_values import listed_shapes


class OpaqueResults:
    def __init__(self, body: Subgraph) -> None:
        self._body = body
        self._wanted: dict[Node, list[DType]] = {}

    @cached_property
    def _uses(self) -> dict[Node, list[tuple[int, Node | DType, int]]]:
        """For each node: the output, its user or declared dtype, and the user's operand."""
        uses: dict[Node, list[tuple[int, Node | DType, int]]] = {}
        for node in self._body.nodes.values():
            for position, (source, index) in enumerate(node.inputs if node.proto else ()):
                uses.setdefault(source, []).append((index, node, position))
        for result in self._body.results:
            source, index = result.edge
            uses.setdefault(source, []).append((index, result.dtype, 0))
        return uses

    def dtypes_of(self, node: Node) -> list[DType]:
        """One for each output up to the last that is used or has a recorded shape."""
        uses = [use for use in self._uses.get(node, ()) if use[0] < MAX_LIST_LENGTH]
        hinted = len(listed_shapes(node.proto.attr))
        named = len(self._body.output_names.get(node, ()))
        dtypes = [UNKNOWN] * max(named or hinted, *(index + 1 for index, _, _ in uses), 0)
        for index, user, position in uses:
            wanted = user if isinstance(user, DType) else self._operand_dtypes(user)[position]
            if wanted is not UNKNOWN and (dtypes[index] is UNKNOWN or wanted.is_ref):
                dtypes[index] = wanted
        return dtypes

    def _operand_dtypes(self, user: Node) -> list[DType]:
        if user not in self._wanted:
            self._wanted[user] = [UNKNOWN] * len(user.inputs)
            try:
                if schema := self._body.index.schema(user.op):
                    typing = node_typing(schema, user.proto, len(user.inputs))
                    self._wanted[user] = arg_dtypes(schema.inputs, typing)
            except ValueError:
                pass  # Reported when the user itself is converted.
        return self._wanted[user]
