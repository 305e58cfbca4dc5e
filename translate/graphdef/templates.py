"""Functions with parameters, such as `T: type` or `N: int`, made concrete."""

from collections.abc import Iterable, Mapping
from typing import Any

from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.support import limits
from tf_translate.dialect.support.names import WHOLE_LIST, TensorName
from tf_translate.translate import protos
from tf_translate.translate.graphdef.typing_attrs import arg_dtypes, arg_length, typing_of
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import functions_in, read_attr
from tf_translate.translate.protos.op_defs import read_op_def


def parameters_of(function_def: Proto) -> list[str]:
    """Those that the signature declares, and any other `$name`, which TensorFlow binds too."""
    names = [attr.name for attr in function_def.signature.attr]
    for node in function_def.node_def:
        for attrs in (node.attr, *(function.attr for function in functions_in(node.attr))):
            names += (value.placeholder for value in attrs.values() if value.placeholder)
    return list(dict.fromkeys(names))


def typing_proto(value: Any) -> Proto:
    """The AttrValue of a dtype, a count or a tuple of dtypes."""
    if isinstance(value, DType):
        return protos.AttrValue(type=value.number)
    if isinstance(value, int):
        return protos.AttrValue(i=value)
    return protos.AttrValue(list={"type": [dtype.number for dtype in value]})


def complete_bindings(
    function_def: Proto, parameters: Iterable[str], given: Mapping[str, Proto]
) -> dict[str, Proto]:
    """An AttrValue for each parameter, and no others."""
    declared = function_def.signature.attr
    bindings = {a.name: a.default_value for a in declared if a.HasField("default_value")}
    for parameter in parameters:
        if parameter in given:
            bindings[parameter] = given[parameter]
        elif parameter not in bindings:
            name = function_def.signature.name
            raise ValueError(f"function '{name}' needs a value for its parameter '{parameter}'")
    return bindings


def instantiate(function_def: Proto, bindings: Mapping[str, Proto]) -> Proto:
    """A copy without parameters, given AttrValues for them. A list `x` becomes `x_0`, `x_1`..."""
    bindings = complete_bindings(function_def, parameters_of(function_def), bindings)
    schema = read_op_def(function_def.signature)
    typing = typing_of(schema, {name: read_attr(value) for name, value in bindings.items()}, None)
    tensors = sum(arg_length(arg, typing) for arg in (*schema.inputs, *schema.outputs))
    limits.spend(limits.INSTANTIATED_NODES, tensors + len(function_def.node_def))
    limits.spend(limits.EXPANDED_BYTES, function_def.ByteSize())
    concrete = protos.FunctionDef()
    concrete.CopyFrom(function_def)
    signature = concrete.signature
    del signature.attr[:], signature.input_arg[:], signature.output_arg[:]
    taken = {arg.name for arg in (*schema.inputs, *schema.outputs)}
    taken |= {node.name for node in concrete.node_def}

    def expand(
        args: Iterable[Any], originals: Iterable[Proto], into: Proto
    ) -> dict[str, list[str]]:
        lists: dict[str, list[str]] = {}
        for arg, original in zip(args, originals, strict=True):
            if arg.size_attr:
                lists[arg.name] = []
            for index, dtype in enumerate(arg_dtypes([arg], typing)):
                made = into.add(name=arg.name, type=dtype.base.number, is_ref=arg.is_ref)
                made.handle_data.extend(original.handle_data)
                if arg.size_attr:
                    made.name = f"{arg.name}_{index}"
                    while made.name in taken:
                        made.name += "_"
                    lists[arg.name].append(made.name)
        return lists

    inputs = expand(schema.inputs, function_def.signature.input_arg, signature.input_arg)
    outputs = expand(schema.outputs, function_def.signature.output_arg, signature.output_arg)
    if inputs:  # These go by position, which has changed.
        concrete.ClearField("arg_attr")
        concrete.ClearField("resource_arg_unique_id")
    for node in concrete.node_def:
        node.input[:] = [edge for name in node.input for edge in _edges(name, inputs)]
        _substitute(node.attr, bindings)
    for name, source in function_def.ret.items():
        del concrete.ret[name]
        edges = _edges(source, inputs)
        names = outputs.get(name, [name])
        if name in outputs and TensorName.parse(source, in_function=True).port == WHOLE_LIST:
            edges = [f"{source}:{index}" for index in range(len(names))]
        if len(edges) != len(names):
            raise ValueError(
                f"result '{name}' has {len(names)} tensors, but '{source}' gives {len(edges)}"
            )
        concrete.ret.update(dict(zip(names, edges, strict=True)))
    return concrete


def _edges(text: str, lists: Mapping[str, list[str]]) -> list[str]:
    """What an edge becomes, now that each item of a list is an argument of its own."""
    tensor = TensorName.parse(text)
    items = lists.get(tensor.node)
    if items is None:
        return [text]
    if text.removeprefix("^") != tensor.node:
        return items[tensor.port : tensor.port + 1] or [text]
    limits.spend(limits.LISTED_TENSORS, len(items))
    return [f"^{item}" for item in items] if tensor.is_control else items


def _substitute(attrs: Proto, bindings: Mapping[str, Proto]) -> None:
    for owner in [attrs, *(function.attr for function in functions_in(attrs))]:
        for value in owner.values():
            if value.placeholder:
                bound = bindings[value.placeholder]
                limits.spend(limits.EXPANDED_BYTES, bound.ByteSize())
                value.CopyFrom(bound)
