"""Turn a body into a function that holds one tf_executor.graph."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, LocationAttr
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Attribute, Block, Operation, Region, SSAValue

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.attributes import UNIT, to_attribute
from tf_translate.dialect.ir.conventions import (
    OUTPUT_SHAPES,
)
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
from tf_translate.dialect.support.diagnostics import plural, warn
from tf_translate.translate.importer.forms import Form, Forms
from tf_translate.translate.importer.library import Library
from tf_translate.translate.importer.nodes import NEXT_ITERATIONS, Body, Edge, Node
from tf_translate.translate.importer.opaque import Demands
from tf_translate.translate.importer.options import ImportOptions
from tf_translate.translate.importer.order import Dependencies
from tf_translate.translate.importer.stack_traces import NodeLocations
from tf_translate.translate.importer.uninferred import type_without_inference
from tf_translate.translate.protos.attr_values import read_full_type
from tf_translate.translate.protos.tensor_protos import read_dtype


class Emitter:
    def __init__(
        self,
        body: Body,
        library: Library,
        forms: Forms,
        locations: NodeLocations,
        options: ImportOptions,
        producer: int,
    ) -> None:
        self._producer = producer
        self._body = body
        self._library = library
        self._forms = forms
        self._locations = locations
        self._options = options
        self._dependencies = Dependencies(body)
        self._demands = Demands(body, library)
        self._ops: list[Operation] = []
        self._back_edges: dict[Node, ExecutorOp] = {}
        self._sources: list[Operation] = []

    @cached_property
    def _ranks(self) -> dict[Node, int]:
        return self._dependencies.creation_ranks()

    def function(self, symbol: str, visibility: str | None) -> FuncOp:
        body = self._body
        block = Block(arg_types=[tensor_type(*argument.spec) for argument in body.arguments])
        for argument, parameter in zip(body.arguments, block.args, strict=True):
            argument.node.values = (parameter,)
        for node in self._dependencies.emission_order():
            if node.proto is not None:
                try:
                    self._emit(node)
                except ValueError as error:
                    raise body.error(node, str(error)) from None
        results = [self._value(None, result.edge) for result in body.results]
        for index, (result, value) in enumerate(zip(body.results, results, strict=True)):
            actual = spec_of(value.type).dtype
            if result.spec and not dtypes_agree(result.spec.dtype, actual):
                cause = f"result {index} is declared {result.spec.dtype}, but is given {actual}"
                raise body.error(None, f"{cause} by '{result.edge[0].name}'")
        targets = body.targets
        if body.function is not None and len(targets) > 1:
            targets = sorted(targets, key=self._ranks.__getitem__)
        controls = [node.control for node in targets if node.control is not None]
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
        if source.op in NEXT_ITERATIONS and not source.values:
            self._open_back_edge(source)
        if index >= len(source.values):
            raise self._body.error(
                user,
                f"'{source.name}:{index}' does not exist: "
                f"'{source.name}' ({source.op}) has {plural(len(source.values), 'output')}",
            )
        return source.values[index]

    def _open_back_edge(self, node: Node) -> ExecutorOp:
        """The Source is needed by its Merge before the NextIteration's own input exists."""
        if node not in self._back_edges:
            written = node.proto.attr
            dtype = read_dtype(written["T"].type) if "T" in written else dtypes.UNKNOWN
            data = tensor_type(dtype.ref if node.op.startswith("Ref") else dtype)
            source = self._back_edges[node] = create_node(
                NextIterationSourceOp, (), (data, TOKEN), {}
            )
            node.values, node.control = source.results[:1], source.control
        return self._back_edges[node]

    def _emit(self, node: Node) -> None:
        operands = [self._value(node, edge) for edge in node.inputs]
        form = self._forms.form(self._body, node, [spec_of(type_of(v)).dtype for v in operands])
        if form.mistyped or form.needs_refs:
            self._report_operands(node, form, operands)
        for function in form.functions:
            self._library.require(function)
        attrs = dict(form.attributes)
        controls = self._controls(node, attrs) if node.controls else ()
        proto = node.proto
        if self._options.lossless and proto.HasField("experimental_type"):
            attrs[FULL_TYPE] = read_full_type(proto.experimental_type)
        location = self._locations.location(node, self._body.function)
        if hasattr(form.cls, "schema"):
            op = self._tf_op(node, form, operands, attrs, location)
            outer: ExecutorOp = IslandOp.wrapping(op, controls)
        else:
            outer = self._executor_op(node, form, [*operands, *controls], attrs, location)
        self._ops.append(outer)
        if outer.results:
            *node.values, node.control = outer.results

    def _tf_op(
        self,
        node: Node,
        form: Form,
        operands: Sequence[SSAValue],
        attrs: dict[str, Attribute],
        location: LocationAttr,
    ) -> Operation:
        properties, result_types = dict(form.properties), form.result_types
        if node.op == "Const" and "value" in node.proto.attr:
            value = node.proto.attr["value"]
            properties["value"] = self._forms.constant(value)
            is_string = form.result_dtypes[0] is dtypes.STRING
            if is_string and self._options.lossless and value.tensor.tensor_content:
                attrs[PACKED_STRINGS] = UNIT
        elif form.is_opaque:
            result_types = [tensor_type(dtype) for dtype in self._demands.result_dtypes(node)]
            if node in self._body.output_names:
                attrs[OUTPUT_NAMES] = to_attribute(self._body.output_names[node])
        op = new_op(form.cls, operands, result_types, properties, attrs, location)
        if not self._options.infer_shapes:
            type_without_inference(op, self._producer)
        return op

    def _executor_op(
        self,
        node: Node,
        form: Form,
        operands: Sequence[SSAValue],
        attrs: dict[str, Attribute],
        location: LocationAttr,
    ) -> ExecutorOp:
        assert issubclass(form.cls, ExecutorOp)
        types = list(form.result_types)
        if form.cls is NextIterationSinkOp:
            source = self._open_back_edge(node)
            shape = None if self._options.infer_shapes else spec_of(operands[0].type).shape
            set_type(source.results[0], tensor_type(form.result_dtypes[0], shape))
            attrs.pop(OUTPUT_SHAPES, None)
            source.attributes, source.location = dict(attrs), location
            self._sources.append(source)
            operands, types = [source.results[1], *operands], []
        elif form.cls is MergeOp:
            types[1] = tensor_type(dtypes.INT32, ())
        op = create_node(form.cls, operands, types, attrs, location)
        if not self._options.infer_shapes:
            type_without_inference(op, self._producer)
        return op

    def _controls(self, node: Node, attrs: dict[str, Attribute]) -> list[SSAValue]:
        sources = node.controls
        if len(sources) > 1:
            sources = sorted(sources, key=self._ranks.__getitem__)
        for source in sources:
            if source.op in NEXT_ITERATIONS:
                self._open_back_edge(source)
        arguments = [source.name for source in sources if source.control is None]
        if arguments and self._options.lossless:
            attrs[ARGUMENT_CONTROLS] = to_attribute(arguments)
        return [source.control for source in sources if source.control is not None]

    def _report_operands(self, node: Node, form: Form, operands: Sequence[SSAValue]) -> None:
        def described(position: int) -> str:
            source = node.inputs[position][0]
            dtype = spec_of(operands[position].type).dtype
            return f"input {position}, from '{source.name}' ({source.op}), is {dtype}"

        for position, wanted in form.mistyped.items():
            source = node.inputs[position][0]
            is_feed = source.proto is None and self._body.function is None
            if self._options.lossless or not is_feed:
                is_frozen = wanted is dtypes.RESOURCE and source.op == "Const"
                hint = (
                    "the graph was frozen badly: a variable became a Const, but its readers stayed"
                )
                cause = f"{described(position)}, but must be {wanted}"
                raise self._body.error(node, cause, hint if is_frozen else None)
        for position in form.needs_refs:
            warn(
                f"{described(position)}, but must be a variable; TensorFlow will refuse this node",
                self._body.place(node),
                hint="if it is left over from training, prune it with -tf-output-arrays "
                "and -tf-prune-unused-nodes",
            )


def _each(attrs: Sequence[Mapping[str, Attribute]]) -> ArrayAttr[DictionaryAttr] | None:
    return ArrayAttr(map(DictionaryAttr, attrs)) if any(attrs) else None
