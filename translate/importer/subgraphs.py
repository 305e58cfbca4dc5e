"""What becomes one function of the module: a library function, or a cut of the graph."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from xdsl.ir import Attribute

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.attributes import int_attr
from tf_translate.dialect.ir.conventions import (
    HANDLE_DTYPES,
    HANDLE_SHAPES,
    INPUT_SHAPES,
    RESOURCE_ID,
    TYPE_HINTS,
)
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.translate.graphdef.index import Body, GraphIndex
from tf_translate.translate.graphdef.wiring import Edge, Node, Wiring
from tf_translate.translate.importer.options import ImportOptions, policy_of
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import listed_shapes, read_attr
from tf_translate.translate.protos.tensor_protos import read_dtype, read_shape


@dataclass
class Argument:
    node: Node
    spec: TensorSpec
    attrs: dict[str, Attribute] = field(default_factory=dict)


@dataclass
class Result:
    edge: Edge
    dtype: DType = dtypes.UNKNOWN
    """What the function declares."""
    attrs: dict[str, Attribute] = field(default_factory=dict)


class Subgraph(Wiring):
    def __init__(self, index: GraphIndex, body: Body) -> None:
        super().__init__(index, body)
        self.arguments: list[Argument] = []
        self.results: list[Result] = []
        self.stale: set[Node] = set()
        """The nodes whose recorded shapes a feed has outdated."""


def boundary_attrs(attrs: Mapping[str, Proto]) -> dict[str, Attribute]:
    """The attributes of an argument or result that its type does not hold."""
    kept = (name for name in attrs if name.startswith("_") and name not in TYPE_HINTS)
    return {f"tf.{name}": read_attr(attrs[name]) for name in kept}


def argument_spec(dtype: DType, attrs: Mapping[str, Proto], *, infers: bool) -> TensorSpec:
    """An argument's type, from `_output_shapes` and handle data."""
    shapes = listed_shapes(attrs)
    is_shaped = len(shapes) == 1 and (infers or dtype is not dtypes.RESOURCE)
    numbers = attrs[HANDLE_DTYPES].list.type if HANDLE_DTYPES in attrs else ()
    held = zip(numbers, listed_shapes(attrs, HANDLE_SHAPES), strict=False)
    subtypes = tuple(TensorSpec(read_dtype(number), read_shape(shape)) for number, shape in held)
    return TensorSpec(dtype, read_shape(shapes[0]) if is_shaped else None, subtypes)


def function_subgraph(
    index: GraphIndex, definition: Proto, options: ImportOptions, *, is_stale: bool
) -> Subgraph:
    """If it `is_stale`, the shapes that the function records are not believed."""
    subgraph = Subgraph(index, Body(definition.node_def, definition))
    outputs = definition.signature.output_arg
    try:
        subgraph.arguments = _arguments(subgraph.nodes, definition, options)
        subgraph.results = list(map(Result, subgraph.returned, map(_arg_dtype, outputs)))
    except ValueError as error:
        raise subgraph.error(None, str(error)) from None
    if is_stale:
        subgraph.stale = set(subgraph.nodes.values())
        for argument in subgraph.arguments:
            dtype, _, held = argument.spec
            argument.spec = TensorSpec(dtype, None, held if dtype is dtypes.RESOURCE else ())
    # TensorFlow gives each result a node, which has its say in the order of the others.
    for arg, edge in zip(outputs, subgraph.returned, strict=True):
        name = f"{arg.name.lower()}_RetVal"
        if name not in subgraph.nodes:
            subgraph.add(Node(name, "_Retval")).inputs = [edge]
    return subgraph


def _arg_dtype(arg: Proto) -> DType:
    if not arg.type:
        raise ValueError(f"'{arg.name}' has no type")
    return read_dtype(arg.type).ref if arg.is_ref else read_dtype(arg.type)


def _arguments(
    nodes: Mapping[str, Node], definition: Proto, options: ImportOptions
) -> list[Argument]:
    args = definition.signature.input_arg
    overruled = INPUT_SHAPES in definition.attr and policy_of(options).input_shapes_overrule
    shapes: Sequence[Proto] = listed_shapes(definition.attr, INPUT_SHAPES)
    if shapes and len(shapes) != len(args):
        if overruled:
            raise ValueError(f"_input_shapes has {len(shapes)} shapes for {len(args)} arguments")
        shapes = ()
    arguments = []
    for index, arg in enumerate(args):
        attrs = definition.arg_attr[index].attr if index in definition.arg_attr else {}
        dtype, shape, held = argument_spec(_arg_dtype(arg), attrs, infers=options.infer_shapes)
        held = held or tuple(
            TensorSpec(read_dtype(handle.dtype), read_shape(handle.shape))
            for handle in arg.handle_data
        )
        declared = read_shape(shapes[index]) if shapes else None
        if overruled:
            shape, held = declared, ()
        elif declared is not None:
            shape = declared
        argument = Argument(nodes[arg.name], TensorSpec(dtype, shape, held), boundary_attrs(attrs))
        if index in definition.resource_arg_unique_id:
            argument.attrs[f"tf.{RESOURCE_ID}"] = int_attr(definition.resource_arg_unique_id[index])
        arguments.append(argument)
    return arguments
