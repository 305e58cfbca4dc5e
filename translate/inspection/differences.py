"""How two modules differ: in ops, edges, attributes, types and weights."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from xdsl.dialects.builtin import ArrayAttr, FloatAttr, ModuleOp, SymbolRefAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute

from tf_translate.dialect.analysis.graph_view import sole_graph
from tf_translate.dialect.ir.attributes import FALSE, python_value, string_attr
from tf_translate.dialect.ir.constants import ElidedTensorAttr, TensorAttr, TensorProtoAttr
from tf_translate.dialect.ir.conventions import TYPE_HINTS
from tf_translate.dialect.ir.functions import MAIN, OP_DEFS, functions_of, is_public, original_name
from tf_translate.dialect.ir.schema import find_schema
from tf_translate.dialect.ir.tensors import TensorSpec, specs_agree
from tf_translate.dialect.ir.tf_saved_model import (
    SEMANTICS,
    bindables_of,
    signature_names,
)
from tf_translate.dialect.ir.traits import Placeholder, ops_with
from tf_translate.dialect.support.diagnostics import Place, TranslateError
from tf_translate.dialect.support.names import TensorName
from tf_translate.translate import protos
from tf_translate.translate.drawing.labels import constant_label
from tf_translate.translate.drawing.picture import shortened
from tf_translate.translate.exporter import export_graph_def
from tf_translate.translate.exporter.library import messages_in
from tf_translate.translate.graphdef.typing_attrs import default_attrs
from tf_translate.translate.importer.graphs import import_graph_def
from tf_translate.translate.inspection.matching import match
from tf_translate.translate.inspection.structure import ARGUMENT, Structure, Vertex
from tf_translate.translate.inspection.value_gaps import ValueGap, value_gap

# These record names, ids and shapes, and do not change what a node computes.
_NOTES = {*TYPE_HINTS, "_class", "_gradient_op_type", "debug_name", "shape_invariant"}
_UNSET = {"device": string_attr(""), "_disable_call_shape_inference": FALSE}
_LONGEST_VALUE = 80
_Change = tuple[str, str, str, ValueGap | None]
"""The last fields of a Difference."""


@dataclass
class Difference:
    change: Literal["removed", "added", "changed"]
    function: str | None
    """As the first model calls it; None for the main graph."""
    node: str | None
    op: str | None
    subject: str | None = None
    """What has changed: `op`, `name`, `input 0`, `attribute 'axis'` and so on."""
    old: str | None = None
    new: str | None = None
    values: ValueGap | None = None


@dataclass
class Comparison:
    nodes: int = 0
    """How many have a counterpart."""
    renamed: int = 0
    """How many inner nodes have another name there, which is no difference."""
    differences: list[Difference] = field(default_factory=list)


def compare(old: ModuleOp, new: ModuleOp) -> Comparison:
    """Only the functions that an entry point leads to are compared."""
    if _is_bare_graph(old) != _is_bare_graph(new):
        old, new = _as_bare_graph(old), _as_bare_graph(new)
    return _Comparer(old, new).comparison


def _is_bare_graph(module: ModuleOp) -> bool:
    """Whether it is as a GraphDef imports: with Placeholders, and without results."""
    main = functions_of(module).get(MAIN)
    if main is None or main.function_type.inputs or main.function_type.outputs:
        return False
    return sole_graph(main) is not None


def _as_bare_graph(module: ModuleOp) -> ModuleOp:
    """So that IR is the same as the graph that it exports to."""
    if _is_bare_graph(module) or SEMANTICS in module.attributes:
        return module
    op_defs = messages_in(module, OP_DEFS, protos.OpDef).values()
    return import_graph_def(export_graph_def(module), op_defs=op_defs)


def _entry_points(module: ModuleOp) -> dict[str, FuncOp]:
    public = filter(is_public, functions_of(module).values())
    return {name: function for function in public for name in signature_names(function)}


class _Comparer:
    def __init__(self, old: ModuleOp, new: ModuleOp) -> None:
        self.comparison = Comparison()
        self._functions = functions_of(old), functions_of(new)
        self._bindables = bindables_of(old), bindables_of(new)
        first, second = _entry_points(old), _entry_points(new)
        if len(first) == len(second) == 1 and MAIN in (*first, *second):
            second = dict(zip(first, second.values(), strict=True))
        differences = self.comparison.differences
        differences += (Difference("removed", n, None, None) for n in first if n not in second)
        differences += (Difference("added", n, None, None) for n in second if n not in first)
        self._pairs = [(first[name], second[name]) for name in first if name in second]
        self._known_pairs = set(self._pairs)
        for pair in self._pairs:  # The calls in each pair add more.
            self._compare_functions(*pair)

    def _compare_functions(self, first: FuncOp, second: FuncOp) -> None:
        old, new = Structure(first, self._bindables[0]), Structure(second, self._bindables[1])
        for vertex in (*old.vertices, *new.vertices):
            vertex.attrs = _significant_attrs(vertex)
        is_entry = is_public(first)
        known = [
            *_boundary_pairs(old.arguments, new.arguments, by_name=is_entry),
            *_boundary_pairs(old.results, new.results, by_name=is_entry),
        ]
        partners = match(old, new, known, _content)
        interface = _interface(old) if is_entry else set()
        function = None if original_name(first) == MAIN else original_name(first)
        found = self.comparison.differences
        for vertex in old.vertices:
            partner = partners.get(vertex)
            place = function, vertex.name, vertex.kind
            if partner is None:
                found.append(Difference("removed", *place))
                continue
            self.comparison.nodes += vertex.op is not None
            if TensorName.parse(vertex.name) != TensorName.parse(partner.name):
                if vertex in interface:
                    found.append(Difference("changed", *place, "name", vertex.name, partner.name))
                elif vertex.op is not None and vertex.name and partner.name:
                    self.comparison.renamed += 1
            for subject, before, after, gap in (
                *_edge_changes(vertex, partner, partners),
                *self._content_changes(vertex, partner, is_entry=is_entry),
            ):
                found.append(Difference("changed", *place, subject, before, after, gap))
        paired = set(partners.values())
        added = (vertex for vertex in new.vertices if vertex not in paired)
        found += (Difference("added", function, vertex.name, vertex.kind) for vertex in added)
        if set(map(partners.get, old.targets)) != set(new.targets):
            listed = _names(old.targets), _names(new.targets)
            found.append(Difference("changed", function, None, None, "control outputs", *listed))

    def _content_changes(self, old: Vertex, new: Vertex, *, is_entry: bool) -> Iterator[_Change]:
        if old.kind != new.kind:
            yield "op", old.kind, new.kind, None
            return
        # Elsewhere a vaguer shape only means that less was inferred.
        is_exact = old.kind in ops_with(Placeholder) or (is_entry and old.kind == ARGUMENT)
        types = [", ".join(map(str, vertex.specs)) for vertex in (old, new)]
        if types[0] != types[1] and (is_exact or not _types_agree(old.specs, new.specs)):
            yield "type", types[0], types[1], None
        for name in sorted(old.attrs.keys() | new.attrs.keys()):
            before, after = old.attrs.get(name), new.attrs.get(name)
            if isinstance(before, ElidedTensorAttr) or isinstance(after, ElidedTensorAttr):
                cause = "its values were elided when the IR was printed, so cannot be compared"
                raise TranslateError(cause, Place(node=old.name, op=old.kind))
            if self._follow_calls(before, after) or before == after:
                continue
            subject = "value" if name == "value" else f"attribute '{name}'"
            gap = None
            if isinstance(before, TensorAttr) and isinstance(after, TensorAttr):
                if before.spec == after.spec:
                    gap = value_gap(before, after)
                elif name == "value" and not _types_agree(old.specs, new.specs):
                    continue  # The types have told this.
            yield subject, _shown(before), _shown(after), gap

    def _follow_calls(self, before: Attribute | None, after: Attribute | None) -> bool:
        """If both name functions, those are compared in the place of their names."""
        old, new = _symbols(before), _symbols(after)
        if not old or len(old) != len(new):
            return False
        for first, second in zip(old, new, strict=True):
            if first not in self._functions[0] or second not in self._functions[1]:
                return False
            pair = self._functions[0][first], self._functions[1][second]
            if pair not in self._known_pairs:
                self._known_pairs.add(pair)
                self._pairs.append(pair)
        return True


def _boundary_pairs(
    old: Sequence[Vertex], new: Sequence[Vertex], *, by_name: bool
) -> Iterator[tuple[Vertex, Vertex]]:
    """A model's inputs and outputs go by name, and then, like a callee's, by position."""
    named = defaultdict(list)
    for vertex in reversed(new) if by_name else ():
        named[TensorName.parse(vertex.name)].append(vertex)
    pairs = {v: same.pop() for v in old if (same := named[TensorName.parse(v.name)])}
    yield from pairs.items()
    paired = {*pairs, *pairs.values()}
    rest = ([vertex for vertex in side if vertex not in paired] for side in (old, new))
    yield from zip(*rest, strict=False)


def _interface(structure: Structure) -> set[Vertex]:
    """The vertices whose names a user of the model relies on."""
    fed = (vertex for vertex in structure.vertices if vertex.kind in ops_with(Placeholder))
    return {*fed, *structure.arguments, *(structure.results or structure.likely_outputs())}


def _significant_attrs(vertex: Vertex) -> dict[str, Attribute]:
    """With defaults filled in, and without what the types say."""
    schema = getattr(vertex.op, "schema", None) or find_schema(vertex.kind)
    if vertex.op is None:
        return dict(vertex.attrs)
    attrs, typing = {**_UNSET, **vertex.attrs}, set()
    if schema is not None:
        attrs = default_attrs(schema) | attrs
        typing = {*schema.typing_attrs, *schema.derived}
    if vertex.kind in ops_with(Placeholder):
        typing.add("shape")
    ignored = _NOTES | typing
    return {k: v for k, v in attrs.items() if k not in ignored and not k.startswith("tf.")}


def _symbols(attribute: Attribute | None) -> list[str]:
    items = attribute.data if isinstance(attribute, ArrayAttr) else [attribute]
    symbols = [python_value(item) for item in items if isinstance(item, SymbolRefAttr)]
    return symbols if len(symbols) == len(items) else []


def _content(vertex: Vertex) -> Hashable:
    plain = frozenset(item for item in vertex.attrs.items() if not _symbols(item[1]))
    return vertex.kind, plain, *(spec.dtype for spec in vertex.specs)


def _types_agree(old: Sequence[TensorSpec], new: Sequence[TensorSpec]) -> bool:
    return len(old) == len(new) and all(
        specs_agree(a, b)
        and (len(a.subtypes) != len(b.subtypes) or _types_agree(a.subtypes, b.subtypes))
        for a, b in zip(old, new, strict=True)
    )


def _edge_changes(old: Vertex, new: Vertex, partners: Mapping[Vertex, Vertex]) -> Iterator[_Change]:
    expected = [(partners.get(source), port) for source, port in old.inputs]
    if len(old.inputs) != len(new.inputs):
        yield "inputs", _tensors(old.inputs), _tensors(new.inputs), None
    else:
        for position, edge in enumerate(new.inputs):
            if edge != expected[position]:
                yield f"input {position}", _tensors([old.inputs[position]]), _tensors([edge]), None
    if set(map(partners.get, old.controls)) != set(new.controls):
        yield "control inputs", _names(old.controls), _names(new.controls), None


def _tensors(edges: Sequence[tuple[Vertex, int]]) -> str:
    names = (TensorName(source.name or f"({source.kind})", port) for source, port in edges)
    return ", ".join(map(str, names)) or "none"


def _names(vertices: Sequence[Vertex]) -> str:
    return _tensors([(vertex, 0) for vertex in sorted(vertices, key=lambda vertex: vertex.name)])


def _shown(attribute: Attribute | None) -> str:
    if attribute is None:
        return "none"
    if isinstance(attribute, TensorAttr):
        return constant_label(attribute) or str(attribute.spec)
    if isinstance(attribute, TensorProtoAttr):
        return f"a {attribute.spec}"
    if isinstance(attribute, FloatAttr):
        return f"{attribute.value.data:.7g}"
    return shortened(str(attribute).replace(" : i64", ""), _LONGEST_VALUE)
