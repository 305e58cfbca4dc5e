"""The arguments and results of an entry function: feeds and fetches, or _Arg and _Retval nodes."""

from collections import Counter
from collections.abc import Callable, Sequence

from xdsl.ir import Attribute

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.attributes import python_value, string_attr, to_attribute
from tf_translate.dialect.ir.conventions import is_legacy_unknown
from tf_translate.dialect.ir.functions import DEVICE, EntryNames
from tf_translate.dialect.ir.tensors import TensorSpec, shape_admits
from tf_translate.dialect.ir.tf_type import Shape
from tf_translate.dialect.ir.traits import Placeholder, ops_with
from tf_translate.dialect.support.diagnostics import plural
from tf_translate.dialect.support.names import NameSupply
from tf_translate.dialect.support.reachability import reach
from tf_translate.translate.graphdef.typing_attrs import arg_dtypes, node_typing
from tf_translate.translate.graphdef.wiring import Edge, Node
from tf_translate.translate.importer.opaque import OpaqueResults
from tf_translate.translate.importer.options import Feed, ImportOptions, feeds_of, policy_of
from tf_translate.translate.importer.subgraphs import (
    Argument,
    Result,
    Subgraph,
    argument_spec,
    boundary_attrs,
)
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import listed_shapes
from tf_translate.translate.protos.tensor_protos import read_dtype, read_shape

_ARGUMENT_OPS = ("_Arg", "_DeviceArg")
_RESULT_OPS = ("_Retval", "_DeviceRetval")

InferSpecs = Callable[[Sequence[str]], Sequence[TensorSpec] | None]
"""The types that some tensors have in the graph as it is, if that can be imported."""


def cut_graph(body: Subgraph, options: ImportOptions, infer: InferSpecs) -> EntryNames:
    """Make the feeds arguments and the fetches results, and prune if asked to."""
    feeds, keeps_shapes = feeds_of(options), policy_of(options).feeds_keep_shapes
    edges = [body.find(feed.name, "input")[0] for feed in feeds]
    counts = Counter(edges)
    for feed, edge in zip(feeds, edges, strict=True):
        if counts[edge] > 1:
            raise body.error(None, f"'{feed.name}' is fed twice")
    fetches = [body.find(name, "output")[0] for name in options.outputs]
    _add_targets(body, options.control_outputs)
    opaque = OpaqueResults(body)
    outputs = [_output_dtypes(body, node, opaque, options) for node, _ in edges]
    own = [_own_spec(body, edge, found) for edge, found in zip(edges, outputs, strict=True)]
    inner = [i for i, (node, _) in enumerate(edges) if node.op not in ops_with(Placeholder)]
    if keeps_shapes and inner and (found := infer([feeds[i].name for i in inner])):
        for index, spec in zip(inner, found, strict=True):
            own[index] = spec._replace(dtype=spec.dtype.base)

    names = NameSupply(body.nodes, first=0)
    replaced: dict[Edge, Edge] = {}
    reshaped: list[Node] = []
    for feed, (node, index), spec, all_outputs in zip(feeds, edges, own, outputs, strict=True):
        fed = _fed_spec(body, node, feed, spec, spec.shape if keeps_shapes else ())
        argument = Argument(node, fed)
        if node.op in ops_with(Placeholder) or node.op == "_Arg":
            argument.attrs = _boundary_node_attrs(node)
        if len(all_outputs) > 1:
            argument.node = body.add(Node(names.fresh(f"{node.name}_{index}"), "Placeholder"))
            replaced[node, index] = argument.node, 0
        else:
            node.proto, node.op, node.inputs, node.controls = None, "Placeholder", (), ()
        body.arguments.append(argument)
        if not shape_admits(spec.shape, fed.shape) or (
            spec.shape is None and fed.shape is not None
        ):
            reshaped.append(argument.node)
    for node in body.nodes.values() if replaced else ():
        node.inputs = [replaced.get(edge, edge) for edge in node.inputs]
    body.results = [Result(replaced.get(edge, edge)) for edge in fetches]
    roots = [*(a.node for a in body.arguments), *(r.edge[0] for r in body.results), *body.targets]
    if options.prune_unused_nodes and roots:
        kept = set(reach(roots, Node.sources))
        body.nodes = {name: node for name, node in body.nodes.items() if node in kept}
    if keeps_shapes or options.infer_shapes:  # Upstream's own types never follow the feeds.
        body.stale = _downstream(body, reshaped)
    return EntryNames([feed.name for feed in feeds], options.outputs, options.control_outputs)


def _downstream(body: Subgraph, roots: Sequence[Node]) -> set[Node]:
    """The nodes that data from the roots reaches, and the roots."""
    users: dict[Node, list[Node]] = {}
    for node in body.nodes.values() if roots else ():
        for source, _ in node.inputs:
            users.setdefault(source, []).append(node)
    return set(reach(roots, lambda node: users.get(node, ())))


def _add_targets(body: Subgraph, names: Sequence[str]) -> None:
    for name in names:
        node = body.find_node(name.removeprefix("^"), "control output")
        if node in body.targets:
            raise body.error(None, f"control output '{name}' is given twice")
        body.targets.append(node)


def _output_dtypes(
    body: Subgraph, node: Node, opaque: OpaqueResults, options: ImportOptions
) -> list[dtypes.DType]:
    written = node.proto.attr
    try:
        if node.op == "LegacyFedInput" and options.convert_legacy_fed_inputs:
            listed = written["output_types"].list.type if "output_types" in written else ()
            return [read_dtype(listed[0]) if listed else dtypes.UNKNOWN]
        schema = body.index.schema(node.op)
        if schema is None:
            return opaque.dtypes_of(node) or [dtypes.UNKNOWN]
        count = None if schema.typing_attrs.issubset(written) else len(node.inputs)
        return arg_dtypes(schema.outputs, node_typing(schema, node.proto, count))
    except ValueError as error:
        raise body.error(node, str(error)) from None


def _own_spec(body: Subgraph, edge: Edge, outputs: Sequence[dtypes.DType]) -> TensorSpec:
    """A fed tensor's type, as far as its node alone tells."""
    node, index = edge
    if index >= len(outputs):
        count = plural(len(outputs), "output")
        raise body.error(node, f"'{node.name}:{index}' cannot be fed: the node has {count}")
    written, shape = node.proto.attr, None
    try:
        if node.op in ops_with(Placeholder):
            if "shape" in written and written["shape"].HasField("shape"):
                shape = read_shape(written["shape"].shape)
            producer = body.index.graph_def.versions.producer
            if node.op == "Placeholder" and is_legacy_unknown(shape, producer):
                shape = None
        elif len(recorded := listed_shapes(written)) > index:
            shape = read_shape(recorded[index])
    except ValueError as error:
        raise body.error(node, str(error)) from None
    return TensorSpec(outputs[index].base, shape)


def _fed_spec(
    body: Subgraph, node: Node, feed: Feed, own: TensorSpec, default: Shape
) -> TensorSpec:
    dtype = own.dtype if feed.dtype is None else dtypes.as_dtype(feed.dtype)
    if dtype is dtypes.UNKNOWN:
        cause = f"the dtype of the feed '{feed.name}' is not known"
        raise body.error(node, cause, "give it with -tf-input-data-types")
    if feed.subtypes and dtype.kind not in ("resource", "variant"):
        raise body.error(node, f"the feed '{feed.name}' is {dtype}, which takes no subtypes")
    shape = default if feed.shape is ... else python_value(to_attribute(feed.shape, "shape"))
    return TensorSpec(dtype, shape, tuple(feed.subtypes) or own.subtypes)


def _boundary_node_attrs(node: Node) -> dict[str, Attribute]:
    attrs = boundary_attrs(node.proto.attr) if node.op in _ARGUMENT_OPS + _RESULT_OPS else {}
    if node.proto.device:
        attrs[DEVICE] = string_attr(node.proto.device)
    return attrs


def read_as_function(body: Subgraph, options: ImportOptions) -> EntryNames:
    """Make the _Arg nodes arguments and the _Retval nodes results."""
    if options.inputs or options.outputs or options.prune_unused_nodes:
        raise body.error(None, "a graph read as a function takes no feeds, fetches or pruning")
    _add_targets(body, options.control_outputs)
    targets = list(options.control_outputs)
    arguments, results = _by_index(body, _ARGUMENT_OPS), _by_index(body, _RESULT_OPS)
    for node in (*arguments, *results):
        written: Proto = node.proto.attr
        try:
            dtype = read_dtype(written["T"].type) if "T" in written else dtypes.UNKNOWN
            attrs = _boundary_node_attrs(node)
            if node.op in _ARGUMENT_OPS:
                if dtype is dtypes.UNKNOWN:
                    raise ValueError("the required attribute 'T' is missing")
                spec = argument_spec(dtype, written, infers=options.infer_shapes)
                body.arguments.append(Argument(node, spec, attrs))
            elif len(node.inputs) != 1:
                raise ValueError(f"needs 1 input, but has {len(node.inputs)}")
            else:
                body.results.append(Result(node.inputs[0], dtype, attrs))
        except ValueError as error:
            raise body.error(node, str(error)) from None
        node.proto = None
    # A result cannot wait for a node, but the function as a whole can.
    keeps_waits = policy_of(options).keeps_unused
    awaited = (source for node in results for source in node.controls if keeps_waits)
    for source in dict.fromkeys(awaited):
        if source not in body.targets and source.proto is not None:
            body.targets.append(source)
            targets.append(source.name)
    return EntryNames([node.name for node in arguments], [node.name for node in results], targets)


def _by_index(body: Subgraph, ops: Sequence[str]) -> list[Node]:
    found: dict[int, Node] = {}
    for node in body.nodes.values():
        if node.op in ops:
            if "index" not in node.proto.attr:
                raise body.error(node, "the required attribute 'index' is missing")
            other = found.setdefault(node.proto.attr["index"].i, node)
            if other is not node:
                raise body.error(node, f"it has the same index as '{other.name}'")
    for index in range(len(found)):
        if index not in found:
            raise body.error(None, f"the graph has no {ops[0]} with index {index}")
    return [found[index] for index in range(len(found))]
