"""All that is wrong with a graph, where the importer would stop at the first."""

from collections import Counter
from collections.abc import Iterator

from xdsl.ir import Attribute

from tf_translate.dialect.ir.constants import ElidedTensorAttr
from tf_translate.dialect.ir.dtypes import UNKNOWN, DType
from tf_translate.dialect.ir.schema import OpSchema
from tf_translate.dialect.ir.signatures import check_signature
from tf_translate.dialect.support import limits
from tf_translate.dialect.support.diagnostics import Place, TranslateError
from tf_translate.translate.graphdef.index import GraphIndex
from tf_translate.translate.graphdef.templates import parameters_of
from tf_translate.translate.graphdef.typing_attrs import (
    arg_dtypes,
    counted_results,
    require_output_types,
    typing_of,
)
from tf_translate.translate.graphdef.wiring import Wiring, no_such_output
from tf_translate.translate.inspection.weights import is_sound_weight
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import read_attr
from tf_translate.translate.protos.tensor_protos import read_tensor, spec_from


def find_problems(index: GraphIndex) -> Iterator[TranslateError]:
    for name, count in Counter(body.name for body in index.bodies).items():
        if count > 1:
            yield TranslateError(f"it is defined {count} times", Place(function=name))
    for body in index.bodies:
        if body.function_def is None or not parameters_of(body.function_def):
            faults: list[TranslateError] = []
            wiring = Wiring(index, body, faults)
            faults += [*wiring.cycles(), *_signature_faults(wiring)]
            positions: dict[str | None, int] = {name: i for i, name in enumerate(wiring.nodes)}
            yield from sorted(faults, key=lambda f: positions.get(f.place.node, len(positions)))


def _signature_faults(wiring: Wiring) -> Iterator[TranslateError]:
    index = wiring.index
    nodes = [node for node in wiring.nodes.values() if node.proto is not None]
    read = {node: _read_attrs(node.proto) for node in nodes}
    results = {node: _result_dtypes(index.sound_schema(node.op), read[node][0]) for node in nodes}
    for node, (attrs, causes) in read.items():
        is_readable, operands = not causes, []
        for source, port in node.inputs:
            dtypes = results.get(source)
            if dtypes is not None and port >= len(dtypes):
                causes.append(no_such_output((source, port), len(dtypes)))
            operands.append(dtypes[port] if dtypes and port < len(dtypes) else UNKNOWN)
        schema, own = index.sound_schema(node.op), results[node]
        for key in schema.function_attrs if schema else ():
            for name in _named_functions(node.proto, key):
                if name not in index.functions and not index.sound_schema(name):
                    causes.append(f"attribute '{key}' names '{name}', which is not in the library")
        if schema and is_readable and own is not None:
            try:
                require_output_types(schema, typing_of(schema, attrs, operands))
                check_signature(schema, attrs, operands, own)
            except ValueError as error:
                causes.append(str(error).replace("operand", "input"))
        yield from (wiring.error(node, cause) for cause in causes)


def _named_functions(node: Proto, key: str) -> list[str]:
    if key not in node.attr:
        return []
    return [func.name for func in (node.attr[key].func, *node.attr[key].list.func) if func.name]


def _read_attrs(node: Proto) -> tuple[dict[str, Attribute], list[str]]:
    """The attributes that can be read, with tensors left alone, and the faults of the others."""
    attrs: dict[str, Attribute] = {}
    faults = []
    for name, value in sorted(node.attr.items()):
        try:
            attrs[name] = _measured(value.tensor) if value.HasField("tensor") else read_attr(value)
        except ValueError as error:
            faults.append(f"attribute '{name}': {error}")
    return attrs, faults


def _measured(tensor: Proto) -> Attribute:
    spec = spec_from(tensor.dtype, tensor.tensor_shape)
    return ElidedTensorAttr(spec) if is_sound_weight(tensor, spec) else read_tensor(tensor)


def _result_dtypes(schema: OpSchema | None, attrs: dict[str, Attribute]) -> list[DType] | None:
    """None if not even their number is known."""
    if schema is None:
        return None
    try:
        typing = typing_of(schema, attrs, None)
        limits.spend(limits.LISTED_TENSORS, counted_results(schema, typing))
        return arg_dtypes(schema.outputs, typing)
    except ValueError:
        return None
