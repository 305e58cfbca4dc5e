"""A FunctionDef as a body: its arguments, results and `node:output:index` edges."""

from collections.abc import Mapping, Sequence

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
from tf_translate.dialect.support.diagnostics import did_you_mean, plural
from tf_translate.translate.graphdef.typing_attrs import MAX_LIST_LENGTH, arg_length, node_typing
from tf_translate.translate.importer.library import Library
from tf_translate.translate.importer.nodes import (
    Argument,
    Body,
    Edge,
    Node,
    Result,
    control_source,
)
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import listed_shapes, read_attr
from tf_translate.translate.protos.tensor_protos import read_dtype, read_shape


def boundary_attrs(attrs: Mapping[str, Proto]) -> dict[str, Attribute]:
    """The attributes of an argument or result that its type does not hold."""
    kept = (name for name in attrs if name.startswith("_") and name not in TYPE_HINTS)
    return {f"tf.{name}": read_attr(attrs[name]) for name in kept}


def argument_spec(dtype: DType, attrs: Mapping[str, Proto], *, infers: bool) -> TensorSpec:
    """An argument's type, from `_output_shapes` and handle data."""
    shapes = listed_shapes(attrs)
    is_shaped = len(shapes) == 1 and (infers or dtype is not dtypes.RESOURCE)
    subtypes: tuple[TensorSpec, ...] = ()
    if HANDLE_DTYPES in attrs:
        held = zip(
            attrs[HANDLE_DTYPES].list.type, listed_shapes(attrs, HANDLE_SHAPES), strict=False
        )
        subtypes = tuple(TensorSpec(read_dtype(number), read_shape(s)) for number, s in held)
    return TensorSpec(dtype, read_shape(shapes[0]) if is_shaped else None, subtypes)


def function_body(
    definition: Proto, library: Library, *, lossless: bool, infers: bool, hinted: bool
) -> Body:
    """Without `hinted`, the shapes that the function records are not believed."""
    signature = definition.signature
    body = Body(signature.name)
    try:
        _add_arguments(body, definition, lossless=lossless, infers=infers, hinted=hinted)
        result_specs = [TensorSpec(_arg_dtype(arg)) for arg in signature.output_arg]
    except ValueError as error:
        raise body.error(None, str(error)) from None
    nodes = body.add_node_defs(definition.node_def)
    if not hinted:
        body.unhinted = set(nodes)
    edges = _Edges(
        body, library, [*(e for n in nodes for e in n.proto.input), *definition.ret.values()]
    )
    for node in nodes:
        names = list(node.proto.input)
        node.inputs = [e for name in names if name[:1] != "^" for e in edges.resolve(node, name)]
        sources = (control_source(body, node, name[1:]) for name in names if name[:1] == "^")
        node.controls = list(dict.fromkeys(sources))
    for arg, spec in zip(signature.output_arg, result_specs, strict=True):
        if arg.name not in definition.ret:
            raise body.error(None, f"result '{arg.name}' has no entry in 'ret'")
        found = edges.resolve(None, definition.ret[arg.name])
        if len(found) != 1:
            raise body.error(None, f"result '{arg.name}' is given {plural(len(found), 'tensor')}")
        body.results.append(Result(found[0], spec=spec))
        # TensorFlow gives each result a node, which has its say in the order of the others.
        name = f"{arg.name.lower()}_RetVal"
        if name not in body.nodes:
            body.add(Node(name, "_Retval")).inputs = found
    for name in dict.fromkeys(definition.control_ret.values()):
        if name not in body.nodes:
            raise body.missing(None, "control output", name)
        body.targets.append(body.nodes[name])
    return body


def _arg_dtype(arg: Proto) -> DType:
    if not arg.type:
        raise ValueError(f"'{arg.name}' has no type")
    return read_dtype(arg.type).ref if arg.is_ref else read_dtype(arg.type)


def _add_arguments(
    body: Body, definition: Proto, *, lossless: bool, infers: bool, hinted: bool
) -> None:
    args = definition.signature.input_arg
    has_shapes = INPUT_SHAPES in definition.attr
    shapes = listed_shapes(definition.attr, INPUT_SHAPES)
    if shapes and len(shapes) != len(args):
        if not lossless:
            raise ValueError(f"_input_shapes has {len(shapes)} shapes for {len(args)} arguments")
        shapes = ()
    for index, arg in enumerate(args):
        attrs = definition.arg_attr[index].attr if index in definition.arg_attr else {}
        dtype, shape, subtypes = argument_spec(_arg_dtype(arg), attrs, infers=infers)
        held = (TensorSpec(read_dtype(h.dtype), read_shape(h.shape)) for h in arg.handle_data)
        subtypes = subtypes or tuple(held)
        declared = read_shape(shapes[index]) if shapes else None
        if has_shapes and not lossless:
            shape, subtypes = declared, ()
        elif declared is not None:
            shape = declared
        if not hinted:
            shape, subtypes = None, subtypes if dtype is dtypes.RESOURCE else ()
        spec = TensorSpec(dtype, shape, subtypes)
        argument = Argument(body.add(Node(arg.name, "_Arg")), spec, boundary_attrs(attrs))
        if index in definition.resource_arg_unique_id:
            unique_id = int_attr(definition.resource_arg_unique_id[index])
            argument.attrs[f"tf.{RESOURCE_ID}"] = unique_id
        body.arguments.append(argument)


class _Edges:
    def __init__(self, body: Body, library: Library, all_edges: Sequence[str]) -> None:
        self._body = body
        self._library = library
        self._all_edges = all_edges
        self._ranges: dict[Node, dict[str, range]] = {}
        self._used_lengths: dict[Node, dict[str, int]] | None = None

    def resolve(self, user: Node | None, name: str) -> list[Edge]:
        """`argument`, `node:output:index`, or `node:output` for all of a list."""
        parts = self._split(name)
        if parts is None:
            edge = self._body.find_edge(name)
            if edge is None:
                raise self._body.missing(user, "input", name.split(":")[0])
            return [edge]
        node, output, index = parts
        ranges = self._ranges.get(node) or self._ranges.setdefault(node, self._output_ranges(node))
        if output not in ranges:
            cause = f"input '{name}': {node.op} has no output '{output}'"
            raise self._body.error(user, cause, did_you_mean(output, ranges))
        if index is None:
            return [(node, position) for position in ranges[output]]
        if index >= len(ranges[output]):
            cause = f"input '{name}': '{output}' has only {plural(len(ranges[output]), 'tensor')}"
            raise self._body.error(user, cause)
        return [(node, ranges[output][index])]

    def _split(self, name: str) -> tuple[Node, str, int | None] | None:
        nodes = self._body.nodes
        head, _, last = name.rpartition(":")
        index = int(last) if last.isascii() and last.isdigit() and len(last) < 7 else None
        if index is not None:
            head, _, last = head.rpartition(":")
        is_op = head in nodes and nodes[head].proto is not None and name not in nodes
        return (nodes[head], last, index) if is_op else None

    def _output_ranges(self, node: Node) -> dict[str, range]:
        try:
            lengths = self._output_lengths(node)
        except ValueError as error:
            raise self._body.error(node, str(error)) from None
        ranges, start = {}, 0
        for name, length in lengths.items():
            ranges[name] = range(start, start + length)
            start += length
        return ranges

    def _output_lengths(self, node: Node) -> dict[str, int]:
        schema = self._library.schema(node.op)
        if schema is None:
            lengths = dict(sorted(self._lengths_in_use().get(node, {}).items()))
            names = [f"{name}:{index}" for name, n in lengths.items() for index in range(n)]
            self._body.output_names[node] = names
            return lengths
        sizes = {arg.size_attr for arg in schema.outputs} - {""}
        if not sizes:
            return {arg.name: 1 for arg in schema.outputs}
        count = sum(not name.startswith("^") for name in node.proto.input)
        typing = node_typing(schema, node.proto, None if sizes.issubset(node.proto.attr) else count)
        return {arg.name: arg_length(arg, typing) for arg in schema.outputs}

    def _lengths_in_use(self) -> dict[Node, dict[str, int]]:
        """All that can be known of the outputs of an op without a signature."""
        if self._used_lengths is None:
            self._used_lengths = {}
            for node, output, index in filter(None, map(self._split, self._all_edges)):
                lengths = self._used_lengths.setdefault(node, {})
                length = min((index or 0) + 1, MAX_LIST_LENGTH)
                lengths[output] = max(lengths.get(output, 0), length)
        return self._used_lengths
