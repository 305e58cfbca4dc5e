"""Put a module together: entry functions, then the library's functions as they are reached."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from xdsl.dialects.builtin import (
    ArrayAttr,
    DictionaryAttr,
    IntegerAttr,
    ModuleOp,
    SymbolRefAttr,
    i32,
)
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute

from tf_translate.dialect.ir import functions
from tf_translate.dialect.ir.attributes import UNIT, to_attribute
from tf_translate.dialect.ir.conventions import INPUT_SHAPES
from tf_translate.translate.graphdef.index import GraphIndex
from tf_translate.translate.importer.boundary import InferSpecs, cut_graph, read_as_function
from tf_translate.translate.importer.emit import Emitter
from tf_translate.translate.importer.functions import Function, FunctionQueue
from tf_translate.translate.importer.options import ImportOptions
from tf_translate.translate.importer.prototypes import Prototypes
from tf_translate.translate.importer.stack_traces import NodeLocations
from tf_translate.translate.importer.subgraphs import Subgraph, function_subgraph
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import read_attr


class ModuleBuilder:
    def __init__(
        self, index: GraphIndex, entries: Iterable[str], options: ImportOptions, debug_info: Proto
    ) -> None:
        self._index = index
        self._options = options
        self._queue = FunctionQueue(index, entries)
        self._prototypes = Prototypes(self._queue, options)
        self._locations = NodeLocations(debug_info, full=options.full_locations)
        self._functions: list[FuncOp] = []
        self._stale_functions: set[str] = set()
        self._linked_gradients: set[str] = set()
        self._absent_colocations: list[str] = []
        self.library_names: dict[str, str] = {}
        """The name in the library of each symbol imported from it."""

    def _emit(self, subgraph: Subgraph, symbol: str, visibility: str | None) -> FuncOp:
        emitter = Emitter(subgraph, self._prototypes, self._locations)
        self._functions.append(emitter.function(symbol, visibility))
        return self._functions[-1]

    def add_entry(self, symbol: str, options: ImportOptions, infer: InferSpecs) -> None:
        body = Subgraph(self._index, self._index.main)
        if options.graph_as_function:
            names = read_as_function(body, options)
        else:
            names = cut_graph(body, options, infer)
        self._stale_functions |= self._index.reachable(n.proto for n in body.stale if n.proto)
        function = self._emit(body, symbol, None)
        if any(names) or options.graph_as_function:
            functions.set_entry_names(function, names)
        else:
            self._absent_colocations = sorted(self._prototypes.colocations - body.nodes.keys())
        if options.graph_as_function:
            function.attributes["allow_soft_placement"] = to_attribute(options.soft_placement)
            if device_type := options.xla_compile_device_type:
                function.attributes["_xla_compile_device_type"] = to_attribute(device_type)

    def add_reached_functions(self) -> None:
        while self._queue.waiting:
            self._add_function(self._queue.waiting.popleft())

    def add_unused_functions(self, skipped: Collection[str]) -> None:
        for name in self._queue.definitions:
            if name not in skipped and not self._queue.is_template(name):
                self._queue.require(self._queue.function(name, {}))
        self.add_reached_functions()

    def _add_function(self, function: Function) -> None:
        definition = function.definition
        name = self.library_names[function.symbol] = definition.signature.name
        is_stale = name in self._stale_functions
        body = function_subgraph(self._index, definition, self._options, is_stale=is_stale)
        attrs = self._emit(body, function.symbol, "private").attributes
        for key in definition.attr:
            if not (is_stale and key == INPUT_SHAPES):
                try:
                    attrs[f"tf.{key}"] = read_attr(definition.attr[key])
                except ValueError as error:
                    raise body.error(None, f"attribute '{key}': {error}") from None
        if definition.signature.is_stateful:
            attrs[functions.IS_STATEFUL] = UNIT
        if gradient := self._queue.gradient_of(function):
            attrs[functions.GRADIENT] = SymbolRefAttr(gradient.symbol)
            self._linked_gradients.add(name)
        if function.instance_of:
            attrs[functions.INSTANCE_OF] = function.instance_of
        else:
            attrs[functions.ORIGINAL_NAME] = to_attribute(name)
        attrs |= _signature_names(definition)

    def module(self, *, whole_library: bool) -> ModuleOp:
        imported, gradients = set(self.library_names.values()), self._index.gradients
        opaque = {
            name: definition
            for name, definition in self._queue.definitions.items()
            if (self._queue.is_template(name) if name in imported else whole_library)
        }
        unlinked = sorted(gradients.keys() - self._linked_gradients) if whole_library else ()
        kept = {
            functions.ABSENT_COLOCATIONS: self._absent_colocations,
            functions.OP_DEFS: _serialized(self._index.used_op_defs),
            functions.OPAQUE_FUNCTIONS: _serialized(opaque),
            functions.LIBRARY_GRADIENTS: {name: gradients[name] for name in unlinked},
        }
        attrs = {key: to_attribute(value) for key, value in kept.items() if value}
        attrs[functions.VERSIONS] = _versions(self._index.graph_def.versions)
        return ModuleOp([*self._functions], attrs)


def _serialized(messages: Mapping[str, Proto]) -> dict[str, bytes]:
    return {name: proto.SerializeToString(deterministic=True) for name, proto in messages.items()}


def _signature_names(definition: Proto) -> dict[str, Attribute]:
    names: dict[str, Sequence[str] | Mapping[str, str]] = {
        functions.INPUT_NAMES: [arg.name for arg in definition.signature.input_arg],
        functions.OUTPUT_NAMES: [arg.name for arg in definition.signature.output_arg],
        functions.CONTROL_OUTPUT_NAMES: {
            node: key for key, node in sorted(definition.control_ret.items()) if key != node
        },
    }
    return {key: to_attribute(value) for key, value in names.items() if value}


def _versions(versions: Proto) -> Attribute:
    return DictionaryAttr(
        {
            "bad_consumers": ArrayAttr(IntegerAttr(n, i32) for n in versions.bad_consumers),
            "min_consumer": IntegerAttr(versions.min_consumer, i32),
            "producer": IntegerAttr(versions.producer, i32),
        }
    )
