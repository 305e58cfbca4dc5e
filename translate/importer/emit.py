"""Turn a body into a function that holds one tf_executor.graph."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Attribute, Block, Operation, Region, SSAValue

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.attributes import UNIT, to_attribute
from tf_translate.dialect.ir.conventions import OUTPUT_SHAPES
from tf_translate.dialect.ir.functions import (
    ARGUMENT_CONTROLS,
    FULL_TYPE,
    OUTPUT_NAMES,
    PACKED_STRINGS,
)
from tf_translate.dialect.ir.tensors import dtypes_agree, spec_of, tensor_type
from tf_translate.dialect.ir.tf_executor import (
    TOKEN,
    ExecutorOp,
    GraphOp,
    IslandOp,
    MergeOp,
    NextIterationSinkOp,
    NextIterationSourceOp,
    create_node,
)
from tf_translate.dialect.ir.xdsl_compat import new_op, set_type, type_of
from tf_translate.dialect.support import limits
from tf_translate.dialect.support.diagnostics import warn
from tf_translate.translate.graphdef.wiring import NEXT_ITERATIONS, Edge, Node, no_such_output
from tf_translate.translate.importer.declared_shapes import set_declared_shapes
from tf_translate.translate.importer.opaque import OpaqueResults
from tf_translate.translate.importer.options import policy_of
from tf_translate.translate.importer.order import NodeOrder
from tf_translate.translate.importer.prototypes import Prototype, Prototypes
from tf_translate.translate.importer.stack_traces import NodeLocations
from tf_translate.translate.importer.subgraphs import Subgraph
from tf_translate.translate.protos.attr_values import read_full_type
from tf_translate.translate.protos.tensor_protos import read_dtype

_Attrs = dict[str, Attribute]


class Emitter:
    def __init__(self, body: Subgraph, prototypes: Prototypes, locations: NodeLocations) -> None:
        self._body = body
        self._prototypes = prototypes
        self._locations = locations
        self._options = prototypes.options
        self._order = NodeOrder(body)
        self._opaque = OpaqueResults(body)
        self._values: dict[Node, Sequence[SSAValue]] = {}
        self._control_of: dict[Node, SSAValue] = {}
        self._ops: list[Operation] = []
        self._back_edges: dict[Node, ExecutorOp] = {}
        self._sources: list[Operation] = []

    @cached_property
    def _ranks(self) -> dict[Node, int]:
        return self._order.creation_ranks()

    def function(self, symbol: str, visibility: str | None) -> FuncOp:
        body = self._body
        block = Block(arg_types=[tensor_type(*argument.spec) for argument in body.arguments])
        for argument, parameter in zip(body.arguments, block.args, strict=True):
            self._values[argument.node] = (parameter,)
        for node in self._order.emission_order():
            if node.proto is not None:
                try:
                    self._emit(node)
                except ValueError as error:
                    raise body.error(node, str(error)) from None
        results = [self._value(None, result.edge) for result in body.results]
        for index, (result, value) in enumerate(zip(body.results, results, strict=True)):
            actual = spec_of(value.type).dtype
            if not dtypes_agree(result.dtype, actual):
                cause = f"result {index} is declared {result.dtype}, but is given {actual}"
                raise body.error(None, f"{cause} by '{result.edge[0].name}'")
        targets = body.targets
        if body.function is not None and len(targets) > 1:
            targets = sorted(targets, key=self._ranks.__getitem__)
        controls = [self._control_of[node] for node in targets if node in self._control_of]
        graph = GraphOp.around([*reversed(self._sources), *self._ops], [*results, *controls])
        block.add_ops([graph, new_op(ReturnOp, graph.results, (), {}, {})])
        return FuncOp(
            symbol,
            (block.arg_types, graph.result_types),
            Region(block),
            visibility,
            arg_attrs=_each([argument.attrs for argument in body.arguments]),
            res_attrs=_each([result.attrs for result in body.results]),
        )

    def _value(self, user: Node | None, edge: Edge) -> SSAValue:
        source, index = edge
        if source.op in NEXT_ITERATIONS:
            self._open_back_edge(source)
        values = self._values.get(source, ())
        if index >= len(values):
            raise self._body.error(user, no_such_output(edge, len(values)))
        return values[index]

    def _open_back_edge(self, node: Node) -> ExecutorOp:
        """The Source is needed by its Merge before the NextIteration's own input exists."""
        if node not in self._back_edges:
            written = node.proto.attr
            dtype = read_dtype(written["T"].type) if "T" in written else dtypes.UNKNOWN
            data = tensor_type(dtype.ref if node.op.startswith("Ref") else dtype)
            source = create_node(NextIterationSourceOp, (), (data, TOKEN), {})
            self._back_edges[node] = source
            self._values[node], self._control_of[node] = source.results[:1], source.control
        return self._back_edges[node]

    def _emit(self, node: Node) -> None:
        operands = [self._value(node, edge) for edge in node.inputs]
        operand_dtypes = [spec_of(type_of(value)).dtype for value in operands]
        prototype = self._prototypes.of(self._body, node, operand_dtypes)
        if prototype.listed_tensors:
            limits.spend(limits.LISTED_TENSORS, prototype.listed_tensors)
        if prototype.mistyped or prototype.needs_refs:
            self._report_operands(node, prototype, operands)
        attrs = dict(prototype.attributes)
        controls = self._controls(node, attrs) if node.controls else ()
        proto = node.proto
        if proto.HasField("experimental_type"):
            attrs[FULL_TYPE] = read_full_type(proto.experimental_type)
        if prototype.is_executor_op:
            op = self._executor_op(node, prototype, [*operands, *controls], attrs)
        else:
            op = self._tf_op(node, prototype, operands, attrs)
        if not self._options.infer_shapes:
            set_declared_shapes(op, self._body.index.graph_def.versions.producer)
        if not prototype.is_executor_op:
            op = IslandOp.wrapping(op, controls)
        self._ops.append(op)
        if op.results:
            *self._values[node], self._control_of[node] = op.results

    def _tf_op(
        self, node: Node, prototype: Prototype, operands: list[SSAValue], attrs: _Attrs
    ) -> Operation:
        properties, result_types = dict(prototype.properties), prototype.result_types
        if node.op == "Const" and "value" in node.proto.attr:
            value = node.proto.attr["value"]
            properties["value"] = self._prototypes.constant(value)
            if prototype.result_dtypes[0] is dtypes.STRING and value.tensor.tensor_content:
                attrs[PACKED_STRINGS] = UNIT
        elif prototype.is_opaque:
            result_types = [tensor_type(dtype) for dtype in self._opaque.dtypes_of(node)]
            limits.spend(limits.LISTED_TENSORS, len(result_types))
            if node in self._body.output_names:
                attrs[OUTPUT_NAMES] = to_attribute(self._body.output_names[node])
        location = self._locations.location(node, self._body.function)
        return new_op(prototype.cls, operands, result_types, properties, attrs, location)

    def _executor_op(
        self, node: Node, prototype: Prototype, operands: list[SSAValue], attrs: _Attrs
    ) -> Operation:
        assert issubclass(prototype.cls, ExecutorOp)
        types = list(prototype.result_types)
        location = self._locations.location(node, self._body.function)
        if prototype.cls is NextIterationSinkOp:
            source = self._open_back_edge(node)
            shape = None if self._options.infer_shapes else spec_of(operands[0].type).shape
            set_type(source.results[0], tensor_type(prototype.result_dtypes[0], shape))
            attrs.pop(OUTPUT_SHAPES, None)
            source.attributes, source.location = dict(attrs), location
            self._sources.append(source)
            operands, types = [source.results[1], *operands], []
        elif prototype.cls is MergeOp:
            types[1] = tensor_type(dtypes.INT32, ())
        return create_node(prototype.cls, operands, types, attrs, location)

    def _controls(self, node: Node, attrs: dict[str, Attribute]) -> list[SSAValue]:
        sources = node.controls
        if len(sources) > 1:
            sources = sorted(sources, key=self._ranks.__getitem__)
        for source in sources:
            if source.op in NEXT_ITERATIONS:
                self._open_back_edge(source)
        arguments = [source.name for source in sources if source not in self._control_of]
        if arguments:
            attrs[ARGUMENT_CONTROLS] = to_attribute(arguments)
        return [self._control_of[source] for source in sources if source in self._control_of]

    def _report_operands(
        self, node: Node, prototype: Prototype, operands: Sequence[SSAValue]
    ) -> None:
        def described(position: int) -> str:
            source = node.inputs[position][0]
            dtype = spec_of(operands[position].type).dtype
            return f"input {position}, from '{source.name}' ({source.op}), is {dtype}"

        for position, wanted in prototype.mistyped.items():
            source = node.inputs[position][0]
            is_feed = source.proto is None and self._body.function is None
            if policy_of(self._options).checks_signatures or not is_feed:
                is_frozen = wanted is dtypes.RESOURCE and source.op == "Const"
                hint = (
                    "the graph was frozen badly: a variable became a Const, but its readers stayed"
                )
                cause = f"{described(position)}, but must be {wanted}"
                raise self._body.error(node, cause, hint if is_frozen else None)
        for position in prototype.needs_refs:
            warn(
                f"{described(position)}, but must be a variable; TensorFlow will refuse this node",
                self._body.place(node),
                hint="if it is left over from training, prune it with -tf-output-arrays "
                "and -tf-prune-unused-nodes",
            )


def _each(attrs: Sequence[Mapping[str, Attribute]]) -> ArrayAttr[DictionaryAttr] | None:
    return ArrayAttr(map(DictionaryAttr, attrs)) if any(attrs) else None
