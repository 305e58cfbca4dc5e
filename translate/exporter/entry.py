"""The nodes that let @main's arguments be fed and its results be fetched."""

from collections.abc import Mapping, Sequence

from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute

from tf_translate.dialect.analysis.dataflow import (
    Dataflow,
    Node,
    Port,
    identity,
    inputs_first,
    spec_at,
    still_awaited,
)
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.attributes import int_attr, to_attribute
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.conventions import HANDLE_DTYPES, HANDLE_SHAPES, OUTPUT_SHAPES
from tf_translate.dialect.ir.functions import DEVICE
from tf_translate.dialect.ir.locations import error_at, place_of
from tf_translate.dialect.ir.tensors import TensorSpec, element_type
from tf_translate.dialect.ir.tf_saved_model import argument_attrs, result_attrs
from tf_translate.dialect.ir.traits import Placeholder, trait_of
from tf_translate.dialect.support.diagnostics import warn
from tf_translate.dialect.support.names import NameSupply, TensorName
from tf_translate.dialect.support.reachability import reach
from tf_translate.translate.exporter.names import checked_entry_names
from tf_translate.translate.exporter.nodes import output_shapes

_LAST_PORT = 99_999


def boundary_attrs(attrs: Mapping[str, Attribute]) -> dict[str, Attribute]:
    """The attributes of an argument or result that its node takes over."""
    kept = (key for key in attrs if key.startswith("tf._") or key == DEVICE)
    return {key.removeprefix("tf."): attrs[key] for key in kept}


def type_attrs(spec: TensorSpec) -> dict[str, Attribute]:
    """How an `_Arg` or an `arg_attr` tells the shape, and what a handle holds."""
    attrs = {OUTPUT_SHAPES: output_shapes([spec])}
    if spec.subtypes:
        attrs[HANDLE_DTYPES] = to_attribute([held.dtype for held in spec.subtypes])
        attrs[HANDLE_SHAPES] = output_shapes(spec.subtypes)
    return attrs


def tensor_names(function: FuncOp) -> tuple[Sequence[str], Sequence[str]]:
    """The names of the arguments and of the results."""
    names, signature = checked_entry_names(function), function.function_type
    return (
        names.inputs or [f"input_{index}" for index in range(len(signature.inputs))],
        names.outputs or [f"output_{index}" for index in range(len(signature.outputs))],
    )


def arguments_by_name(flow: Dataflow) -> dict[str, Node]:
    """The arguments of @main, as `tf.argument_controls` names them."""
    names = (TensorName.parse(name).node for name in tensor_names(flow.function)[0])
    return dict(zip(names, flow.arguments, strict=True))


def add_args_and_retvals(flow: Dataflow, inputs: Sequence[str], outputs: Sequence[str]) -> None:
    function = flow.function
    for index, (node, attrs) in enumerate(
        zip(flow.arguments, argument_attrs(function), strict=True)
    ):
        node.name = inputs[index]
        node.attrs = _indexed(node.outputs[0], index) | type_attrs(node.outputs[0])
        node.attrs |= boundary_attrs(attrs)
    for index, (port, attrs) in enumerate(zip(flow.results, result_attrs(function), strict=True)):
        own = _indexed(spec_at(port), index) | boundary_attrs(attrs)
        flow.add(Node(None, [port], kind="_Retval", attrs=own)).name = outputs[index]


def _indexed(spec: TensorSpec, index: int) -> dict[str, Attribute]:
    return {"T": element_type(spec.dtype.base), "index": int_attr(index)}


class Boundary:
    """Adds Placeholders, and whatever it takes for each fetch and target to have its name."""

    def __init__(self, flow: Dataflow) -> None:
        self._flow = flow
        self._named = {node.name: node for node in reversed(flow.nodes) if node.name}
        self.owners: dict[str, Node] = {}
        """The nodes whose names are promised to the caller."""
        self._owning: set[Node] = set()
        self._fed: dict[Node, Port] = {}

    def add(self) -> None:
        flow = self._flow
        inputs, outputs = tensor_names(flow.function)
        promised = (TensorName.parse(name).node for name in (*inputs, *outputs))
        self._supply = NameSupply([*self._named, *promised])
        fetches = _by_node(outputs, flow.results)
        for node, attrs in zip(flow.arguments, argument_attrs(flow.function), strict=True):
            _make_placeholder(flow.function, node, attrs)
        for name, ports in _by_node(inputs, [(node, 0) for node in flow.arguments]).items():
            self._add_feeds(name, ports, is_fetched=any(p for p, _ in fetches.get(name, ())))
        if self._fed:
            for node in flow.nodes:
                if node not in self._owning or node.op is not None:
                    node.inputs = [self._read(port) for port in node.inputs]
            flow.nodes = inputs_first(flow.nodes)
        targets = [n for n in checked_entry_names(flow.function).control_outputs if n]
        waits = self._untargeted(targets)
        if len(waits) > 1 and len(outputs) > 1:
            waits = [flow.add(Node(None, (), waits, kind="NoOp"))]
        for name, ports in fetches.items():
            self._add_fetches(name, [(index, self._read(port)) for index, port in ports], waits)
        self.add_targets(targets)

    def _read(self, port: Port) -> Port:
        return self._fed.get(port[0], port)

    def _claim(self, name: str, node: Node) -> None:
        node.name = name
        self.owners[name] = node
        self._owning.add(node)

    def _rename(self, role: str, name: str, index: int, node: Node) -> None:
        self._claim(self._supply.fresh(name), node)
        cause = f"{role} '{name}:{index}' is exported as '{node.name}:0', since its name is taken"
        warn(cause, place_of(self._flow.function)._replace(function=None))

    def _add_feeds(self, name: str, ports: list[tuple[int, Port]], *, is_fetched: bool) -> None:
        first: dict[int, Port] = {}
        for index, port in ports:
            if first.setdefault(index, port) is not port:
                self._rename("input", name, index, port[0])
        if (is_fetched or any(first)) and self._feed_survivor(name, first):
            return
        if not any(first):
            self._claim(name, first[0][0])
            return
        # Only a node with several outputs has a port above 0, so the feeds pass through one.
        bundle = self._bundle(name, first, ())
        for index, (placeholder, _) in first.items():
            self._claim(self._supply.fresh(f"{name}/input_{index}"), placeholder)
            self._fed[placeholder] = bundle, index

    def _feed_survivor(self, name: str, feeds: Mapping[int, Port]) -> bool:
        """A node that was fed only in part is still there, and can be fed as it used to be."""
        node = self._named.get(name)
        if node is None or node.op is None:
            return False
        specs = node.output_specs()
        placeholders = {port[0] for port in feeds.values()}
        if len(specs) < 2 or not placeholders.isdisjoint(reach([node], Node.sources)):
            return False
        if any(i >= len(specs) or specs[i].dtype is not spec_at(p).dtype for i, p in feeds.items()):
            return False
        self._claim(name, node)
        self._fed |= {port[0]: (node, index) for index, port in feeds.items()}
        self._flow.arguments = [n for n in self._flow.arguments if n not in placeholders]
        return True

    def _add_fetches(self, name: str, ports: list[tuple[int, Port]], waits: list[Node]) -> None:
        wanted: dict[int, Port] = {}
        owner = self.owners.get(name)
        for index, port in ports:
            if port == (owner, index):
                continue
            if owner is not None or wanted.setdefault(index, port) != port:
                self._rename("output", name, index, self._flow.add(identity(port, waits)))
        if not wanted:
            return
        some = next(iter(wanted.values()))
        source, waits = some[0], still_awaited(some, waits) if len(wanted) == 1 else waits
        is_whole = all(port == (source, index) for index, port in wanted.items())
        is_free = source.name in (name, "") and source not in self._owning
        is_fed = source.op is not None and trait_of(source.op, Placeholder) is not None
        if is_whole and is_free and (not waits or (is_fed and source.name == name)):
            self._claim(name, source)
        elif any(wanted):
            self._bundle(name, wanted, waits)
        else:
            self._claim(name, self._flow.add(identity(some, waits)))

    def _bundle(self, name: str, ports: Mapping[int, Port], waits: Sequence[Node]) -> Node:
        """An IdentityN with these tensors at these ports, and an empty one at the others."""
        if max(ports) > _LAST_PORT:
            cause = f"'{name}:{max(ports)}' has a port past the limit of {_LAST_PORT:,}"
            raise error_at(self._flow.function, cause)
        inputs = [ports.get(index) for index in range(max(ports) + 1)]
        filler = _empty_constant(f"{name}/unused")
        if None in inputs:
            self._flow.add(filler)
        filled = [port or (filler, 0) for port in inputs]
        specs = [spec._replace(dtype=spec.dtype.base) for spec in map(spec_at, filled)]
        attrs = {"T": to_attribute([spec.dtype for spec in specs])}
        node = Node(None, filled, waits, kind="IdentityN", attrs=attrs, outputs=specs)
        self._claim(name, self._flow.add(node))
        return node

    def _untargeted(self, targets: Sequence[str]) -> list[Node]:
        """What the results must wait for, since a session runs only what a fetch needs."""
        flow = self._flow
        named = {self._named.get(name) for name in targets}
        return [] if None in named else [node for node in flow.must_run if node not in named]

    def add_targets(self, targets: Sequence[str]) -> None:
        flow = self._flow
        named = {self._named.get(name) for name in targets}
        rest = [n for n in flow.must_run if n not in named]
        for name in targets:
            node = self._named.get(name)
            if name in self.owners:
                continue
            if node is None or node in self._owning:
                node = flow.add(Node(None, (), [*rest, *filter(None, [node])], kind="NoOp"))
            self._claim(name, node)


def _by_node(names: Sequence[str], ports: Sequence[Port]) -> dict[str, list[tuple[int, Port]]]:
    groups: dict[str, list[tuple[int, Port]]] = {}
    for name, port in zip(names, ports, strict=True):
        tensor = TensorName.parse(name)
        node = tensor.node.replace(":", "_").lstrip("^") or "_"
        groups.setdefault(node, []).append((tensor.port, port))
    return groups


def _make_placeholder(function: FuncOp, node: Node, attrs: Mapping[str, Attribute]) -> None:
    spec = node.outputs[0]
    if spec.dtype is dtypes.UNKNOWN:
        hint = "give it with -tf-input-data-types"
        raise error_at(function, "an argument of unknown dtype cannot be fed", hint=hint)
    node.kind = "Placeholder"
    own = {"dtype": element_type(spec.dtype.base), "shape": to_attribute(spec.shape, "shape")}
    node.attrs = own | boundary_attrs(attrs)


def _empty_constant(name: str) -> Node:
    value = TensorAttr.of(dtypes.FLOAT32, (0,), b"")
    attrs = {"dtype": element_type(dtypes.FLOAT32), "value": value}
    node = Node(None, kind="Const", attrs=attrs, outputs=[value.spec])
    node.name = name
    return node
