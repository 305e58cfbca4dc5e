"""Functions with parameters, such as `T: type` or `N: int`, made concrete."""

from collections.abc import Iterable, Mapping
from typing import Any

from tf_translate.dialect.ir.dtypes import DType
from tf_translate.translate import protos
from tf_translate.translate.graphdef.typing_attrs import arg_dtypes, typing_of
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import read_attr
from tf_translate.translate.protos.op_defs import read_op_def


def is_template(function_def: Proto) -> bool:
    return bool(function_def.signature.attr)


def typing_proto(value: Any) -> Proto:
    """The AttrValue of a dtype, a count or a tuple of dtypes."""
    if isinstance(value, DType):
        return protos.AttrValue(type=value.number)
    if isinstance(value, int):
        return protos.AttrValue(i=value)
    return protos.AttrValue(list={"type": [dtype.number for dtype in value]})


def complete_bindings(function_def: Proto, given: Mapping[str, Proto]) -> dict[str, Proto]:
    """An AttrValue for each parameter, and no others."""
    bindings = {}
    for attr in function_def.signature.attr:
        if attr.name in given:
            bindings[attr.name] = given[attr.name]
        elif attr.HasField("default_value"):
            bindings[attr.name] = attr.default_value
        else:
            name = function_def.signature.name
            raise ValueError(f"function '{name}' needs a value for its parameter '{attr.name}'")
    return bindings


def instantiate(function_def: Proto, bindings: Mapping[str, Proto]) -> Proto:
    """A copy without parameters, given AttrValues for them. A list `x` becomes `x_0`, `x_1`..."""
    bindings = complete_bindings(function_def, bindings)
    schema = read_op_def(function_def.signature)
    typing = typing_of(schema, {name: read_attr(value) for name, value in bindings.items()}, None)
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
        if name in outputs and source.count(":") == 1 and source.split(":")[0] not in inputs:
            edges = [f"{source}:{index}" for index in range(len(names))]
        if len(edges) != len(names):
            raise ValueError(
                f"result '{name}' has {len(names)} tensors, but '{source}' gives {len(edges)}"
            )
        concrete.ret.update(dict(zip(names, edges, strict=True)))
    return concrete


def _edges(name: str, lists: Mapping[str, list[str]]) -> list[str]:
    if name.startswith("^"):
        return [f"^{item}" for item in lists.get(name[1:], [name[1:]])]
    base, _, index = name.partition(":")
    if base in lists and index.isdecimal() and int(index) < len(lists[base]):
        return [lists[base][int(index)]]
    return lists.get(name, [name])


def _substitute(attrs: Proto, bindings: Mapping[str, Proto]) -> None:
    for value in attrs.values():
        kind = value.WhichOneof("value")
        if kind == "placeholder":
            if value.placeholder not in bindings:
                raise ValueError(f"'${value.placeholder}' is not a parameter of the function")
            value.CopyFrom(bindings[value.placeholder])
        elif kind in ("func", "list"):
            for function in [value.func] if kind == "func" else value.list.func:
                _substitute(function.attr, bindings)
