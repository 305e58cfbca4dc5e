"""A model's layers, each with its output, its parameters and its FLOPs."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.traits import ConstantLike

from tf_translate.dialect.analysis.call_graph import CallGraph, callee_names
from tf_translate.dialect.ir.functions import MAIN
from tf_translate.dialect.ir.tensors import TensorSpec, element_count
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_saved_model import (
    bindables_of,
    signature_names,
    signatures_of,
)
from tf_translate.dialect.ir.traits import Placeholder, Variable, ops_with
from tf_translate.dialect.shapes import infer_module
from tf_translate.dialect.support.diagnostics import TranslateError
from tf_translate.dialect.support.graph_order import sources_first
from tf_translate.dialect.support.names import NameSupply, common_scope
from tf_translate.dialect.support.reachability import reach
from tf_translate.dialect.transforms.inline import InlinePass
from tf_translate.translate.inspection.flops import UnknownSize, flops_of
from tf_translate.translate.inspection.report import Layer, LayerReport, Tensor
from tf_translate.translate.inspection.structure import ARGUMENT, VARIABLE, Structure, Vertex
from tf_translate.translate.saved_model.signatures import DEFAULT_SIGNATURE

_INPUTS = {ARGUMENT, *ops_with(Placeholder())}
_PLUMBING = {*_INPUTS, "Identity", "IdentityN", "NoOp"}
_BRANCHING = {"Switch", "_SwitchN"}


@dataclass
class _Cost:
    parameters: int = 0
    flops: int = 0
    has_unknown_sizes: bool = False
    has_control_flow: bool = False
    uncounted: Counter[str] = field(default_factory=Counter)

    def add(self, other: "_Cost") -> None:
        self.parameters += other.parameters
        self.flops += other.flops
        self.has_unknown_sizes |= other.has_unknown_sizes
        self.has_control_flow |= other.has_control_flow
        self.uncounted += other.uncounted


def _total(costs: Iterable[_Cost]) -> _Cost:
    total = _Cost()
    for cost in costs:
        total.add(cost)
    return total


def list_layers(module: ModuleOp) -> LayerReport:
    """Changes the module: its calls are inlined and its shapes inferred."""
    InlinePass().apply(Context(), module)
    infer_module(module, refine_arguments=True)
    entry, calls, bindables = _entry_point(module), CallGraph(module), bindables_of(module)
    used = [name for name in calls.reachable([entry.sym_name.data]) if name in calls.functions]
    callee_costs: dict[str, _Cost] = {}
    for name in sources_first(used[1:], calls.used_by):
        vertices = Structure(calls.functions[name], bindables).vertices
        callee_costs[name] = _total(_costs(vertices, callee_costs).values())

    structure = Structure(entry, bindables)
    ends = [source for result in structure.results for source in result.sources()]
    needed = reach(ends or structure.likely_outputs(), _data_sources)
    vertices = sources_first(needed, _forward_sources)
    costs = _costs(vertices, callee_costs)
    total = _total(costs.values())
    return LayerReport(
        inputs=[Tensor.of(v.name, v.kind, v.specs[0]) for v in vertices if _is_input(v)],
        layers=[_layer(name, members, costs) for name, members in _by_scope(costs).items()],
        parameters=total.parameters,
        flops=total.flops,
        has_unknown_sizes=total.has_unknown_sizes,
        has_control_flow=total.has_control_flow,
        uncounted_ops=dict(total.uncounted.most_common()),
    )


def _entry_point(module: ModuleOp) -> FuncOp:
    entries = {
        name: function
        for function in signatures_of(module).values()
        if function.body.blocks
        for name in signature_names(function)
    }
    only = list(entries) if len(entries) == 1 else []
    for name in (*only, MAIN, DEFAULT_SIGNATURE):
        if name in entries:
            return entries[name]
    raise TranslateError(
        f"the model has no one entry point; it has: {', '.join(entries) or 'none'}",
        hint="choose a signature with -tf-savedmodel-exported-names",
    )


def _is_input(vertex: Vertex) -> bool:
    return vertex.kind in _INPUTS and bool(vertex.name)


def _data_sources(vertex: Vertex) -> list[Vertex]:
    return [source for source, _ in vertex.inputs]


def _forward_sources(vertex: Vertex) -> list[Vertex]:
    return [source for source in _data_sources(vertex) if source.kind != "NextIteration"]


def _costs(vertices: Sequence[Vertex], callees: Mapping[str, _Cost]) -> dict[Vertex, _Cost]:
    """For each vertex that depends on an input. A weight counts where it is first used."""
    costs: dict[Vertex, _Cost] = {}
    fixed: set[Vertex] = set()
    uncharged: set[Vertex] = set()
    for vertex in vertices:
        sources = _data_sources(vertex)
        names = callee_names(vertex.op) if vertex.op else None
        if not (vertex.kind in (*_INPUTS, "NextIteration") or names) and fixed.issuperset(sources):
            fixed.add(vertex)
            uncharged.add(vertex)
            continue
        cost = costs[vertex] = _total(callees[name] for name in names or () if name in callees)
        for weight in list(reach([vertex], lambda v: uncharged.intersection(_data_sources(v)))):
            cost.parameters += _parameters(weight)
            uncharged.discard(weight)
        has_regions = vertex.op is not None and bool(vertex.op.regions)
        cost.has_control_flow |= vertex.kind in _BRANCHING or len(names or ()) > 1 or has_regions
        if isinstance(vertex.op, TFOp) and not names:
            try:
                flops = flops_of(vertex.op)
            except UnknownSize:
                cost.has_unknown_sizes = True
                continue
            cost.flops += flops or 0
            cost.uncounted.update([vertex.kind] if flops is None else [])
    return costs


def _parameters(vertex: Vertex) -> int:
    """Among constants, scalars and wide integers are taken for settings, shapes and axes."""
    spec = vertex.specs[0] if vertex.specs else None
    if spec and (vertex.kind == VARIABLE or vertex.kind in ops_with(Variable)):
        return element_count(spec.subtypes[0].shape if spec.subtypes else spec.shape)
    if spec and vertex.kind in ops_with(ConstantLike) and spec.shape and _holds_weights(spec):
        return element_count(spec.shape)
    return 0


def _holds_weights(spec: TensorSpec) -> bool:
    dtype = spec.dtype
    return dtype.kind in ("float", "complex", "quantized") or (dtype.is_integer and dtype.bits <= 8)


def _by_scope(costs: Mapping[Vertex, _Cost]) -> dict[str, list[Vertex]]:
    """In the order in which they end, and named without the scopes that all of them share."""

    def matters(vertex: Vertex) -> bool:
        gives_values = any(_holds_weights(spec) for spec in vertex.specs)
        return gives_values or costs[vertex] != _Cost()

    shown = [v for v, cost in costs.items() if v.kind not in _PLUMBING or cost.parameters]
    shared = common_scope(vertex.name for vertex in shown if vertex.name and matters(vertex))
    supply = NameSupply([vertex.name.removeprefix(shared) for vertex in shown])
    scopes: dict[str, list[Vertex]] = {}
    for vertex in shown:
        name = vertex.name.removeprefix(shared) or supply.fresh(vertex.kind)
        key = name.rpartition("/")[0] or name
        scopes[key] = scopes.pop(key, [])
        scopes[key].append(vertex)
    # A scope that only works out shapes or handles lists is no layer.
    return {key: members for key, members in scopes.items() if any(map(matters, members))}


def _layer(name: str, members: Sequence[Vertex], costs: Mapping[Vertex, _Cost]) -> Layer:
    total = _total(costs[vertex] for vertex in members)
    working = [vertex for vertex in members if costs[vertex] != _Cost()] or members[-1:]
    last = next((vertex for vertex in reversed(members) if vertex.specs), members[-1])
    return Layer(
        name,
        list(dict.fromkeys(vertex.kind for vertex in working)),
        Tensor.of(last.name, last.kind, last.specs[0] if last.specs else None),
        total.parameters,
        None if total.has_unknown_sizes or total.uncounted else total.flops,
    )
