"""Put a module together: entry functions, then the library's functions as they are reached."""

from collections.abc import Collection, Mapping, Sequence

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
from tf_translate.dialect.ir.conventions import (
    INPUT_SHAPES,
)
from tf_translate.dialect.support.diagnostics import Place, TranslateError
from tf_translate.translate.graphdef.templates import is_template
from tf_translate.translate.importer.boundary import InferSpecs, cut_graph, read_as_function
from tf_translate.translate.importer.emit import Emitter
from tf_translate.translate.importer.forms import Forms
from tf_translate.translate.importer.function_bodies import function_body
from tf_translate.translate.importer.library import Function, Library
from tf_translate.translate.importer.nodes import Body, graph_body
from tf_translate.translate.importer.options import ImportOptions
from tf_translate.translate.importer.stack_traces import NodeLocations
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import read_attr


class ModuleBuilder:
    def __init__(
        self, graph_def: Proto, library: Library, options: ImportOptions, debug_info: Proto
    ) -> None:
        self._graph_def = graph_def
        self._library = library
        self._options = options
        self._forms = Forms(library, options)
        self._locations = NodeLocations(debug_info, full=options.full_locations)
        self._functions: list[FuncOp] = []
        self._unhinted: set[str] = set()
        self._linked_gradients: set[str] = set()
        self._absent_colocations: list[str] = []
        self.library_names: dict[str, str] = {}
        """The name in the library of each symbol imported from it."""

    def _emit(self, body: Body, symbol: str, visibility: str | None) -> FuncOp:
        producer = self._graph_def.versions.producer
        emitter = Emitter(
            body, self._library, self._forms, self._locations, self._options, producer
        )
        self._functions.append(emitter.function(symbol, visibility))
        return self._functions[-1]

    def add_entry(self, symbol: str, options: ImportOptions, infer: InferSpecs) -> None:
        body = graph_body(self._graph_def)
        if options.graph_as_function:
            names = read_as_function(body, options)
        else:
            names = cut_graph(
                body, self._library, options, self._graph_def.versions.producer, infer
            )
        self._unhinted |= self._library.reachable(n.proto for n in body.unhinted if n.proto)
        function = self._emit(body, symbol, None)
        if any(names) or options.graph_as_function:
            functions.set_entry_names(function, names)
        else:
            self._absent_colocations = sorted(self._forms.colocations - body.nodes.keys())
        if options.graph_as_function:
            function.attributes["allow_soft_placement"] = to_attribute(options.soft_placement)
            if device_type := options.xla_compile_device_type:
                function.attributes["_xla_compile_device_type"] = to_attribute(device_type)

    def add_reached_functions(self) -> None:
        while self._library.queue:
            self._add_function(self._library.queue.popleft())

    def add_unused_functions(self, skipped: Collection[str]) -> None:
        for name, definition in self._library.definitions.items():
            if name not in skipped and not is_template(definition):
                self._library.require(self._library.function(name, {}))
        self.add_reached_functions()

    def _add_function(self, function: Function) -> None:
        definition, options = function.definition, self._options
        name = self.library_names[function.symbol] = definition.signature.name
        hinted = name not in self._unhinted
        body = function_body(
            definition,
            self._library,
            lossless=options.lossless,
            infers=options.infer_shapes,
            hinted=hinted,
        )
        attrs = self._emit(body, function.symbol, "private").attributes
        for key in definition.attr:
            if hinted or key != INPUT_SHAPES:
                try:
                    attrs[f"tf.{key}"] = read_attr(definition.attr[key])
                except ValueError as error:
                    raise body.error(None, f"attribute '{key}': {error}") from None
        if definition.signature.is_stateful:
            attrs[functions.IS_STATEFUL] = UNIT
        if gradient := self._library.gradient_of(function):
            attrs[functions.GRADIENT] = SymbolRefAttr(gradient.symbol)
            self._linked_gradients.add(name)
        elif not options.lossless and name in self._library.gradients:
            cause = f"its gradient '{self._library.gradients[name]}' is not in the library"
            raise TranslateError(cause, Place(function=name))
        if function.instance_of:
            attrs[functions.INSTANCE_OF] = function.instance_of
        elif options.lossless or options.original_function_names:
            attrs[functions.ORIGINAL_NAME] = to_attribute(name)
        if options.lossless:
            attrs |= _signature_names(definition)

    def module(self, *, whole_library: bool) -> ModuleOp:
        attrs = {functions.VERSIONS: _versions(self._graph_def.versions)}
        if self._options.lossless:
            library = self._library
            kept: dict[str, object] = {
                functions.ABSENT_COLOCATIONS: self._absent_colocations,
                functions.OP_DEFS: _serialized(library.used_op_defs),
            }
            imported = set(self.library_names.values())
            kept[functions.OPAQUE_FUNCTIONS] = _serialized(
                {
                    name: definition
                    for name, definition in library.definitions.items()
                    if (is_template(definition) if name in imported else whole_library)
                }
            )
            if whole_library:
                unlinked = library.gradients.keys() - self._linked_gradients
                kept[functions.LIBRARY_GRADIENTS] = {
                    n: library.gradients[n] for n in sorted(unlinked)
                }
            attrs |= {key: to_attribute(value) for key, value in kept.items() if value}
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
