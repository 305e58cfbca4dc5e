"""The dataflow of a graph with its calls opened, so that a tensor can be followed through them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.traits import ForwardsOperands, ops_with
from tf_translate.dialect.support import limits
from tf_translate.dialect.support.diagnostics import Place, TranslateError
from tf_translate.dialect.support.graph_order import sources_first
from tf_translate.dialect.support.names import TensorName
from tf_translate.dialect.support.reachability import reach
from tf_translate.translate.graphdef.index import Body
from tf_translate.translate.graphdef.typing_attrs import node_typing, output_names
from tf_translate.translate.protos import Proto
from tf_translate.translate.saved_model.graph import Graph, data_inputs, plain_attrs


class Untraceable(Exception):
    """Says what stands in the way of following a value."""


@dataclass(eq=False)
class Frame:
    """The top of the graph, or one call of a function."""

    body: Body
    arguments: dict[str, tuple[Frame, str]]
    """The caller's edge for each."""
    depth: int = 0


class Site(NamedTuple):
    """A node in one frame."""

    frame: Frame
    name: str

    @property
    def node(self) -> Proto:
        return self.frame.body.nodes[self.name]


class Origin(NamedTuple):
    """The result that a tensor is, before any Identity, argument or return passed it on."""

    site: Site
    port: int


_MOST_NESTED_CALLS = 100


class Frames:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.top = Frame(graph.main, {})
        self._entered: dict[Site, Frame | None] = {}
        self._origins: dict[tuple[Frame, str], Origin | None] = {}
        self._opened_nodes = 0

    def enter(self, site: Site) -> Frame | None:
        """The frame of the function that a node calls outright."""
        if site not in self._entered:
            self._entered[site] = self._open(site)
        return self._entered[site]

    def _open(self, site: Site) -> Frame | None:
        callee, caller = self.graph.callee(site.node), site.frame
        if callee is None or caller.depth == _MOST_NESTED_CALLS:
            return None
        names = [argument.name for argument in callee.function_def.signature.input_arg]
        edges = [(caller, edge) for edge in data_inputs(site.node)]
        if len(names) != len(edges):
            return None
        self._opened_nodes += len(callee.nodes)
        if self._opened_nodes > limits.INLINED_OPS.most:
            cause = f"its calls run more than {limits.INLINED_OPS.most:,} nodes, the limit"
            raise TranslateError(cause, Place(function=callee.name))
        return Frame(callee, dict(zip(names, edges, strict=True)), caller.depth + 1)

    def walk(self, names: Iterable[str]) -> Iterator[Site]:
        """These top-level nodes, with the nodes of its callee in the place of each call."""
        pending = [Site(self.top, name) for name in names]
        for site in pending:
            if frame := self.enter(site):
                pending += (Site(frame, name) for name in frame.body.nodes)
            else:
                yield site

    def inputs(self, site: Site) -> list[Origin | None]:
        return [self.origin(site.frame, edge) for edge in data_inputs(site.node)]

    def origin(self, frame: Frame, edge: str) -> Origin | None:
        """None if the edge leads nowhere, or in a circle."""
        chain: dict[tuple[Frame, str], None] = {}
        step: tuple[Frame, str] | Origin | None = frame, edge
        while step is not None and not isinstance(step, Origin):
            if step in self._origins or step in chain:
                step = self._origins.get(step)
            else:
                chain[step] = None
                step = self._step_back(*step)
        self._origins |= dict.fromkeys(chain, step)
        return step

    def _step_back(self, frame: Frame, edge: str) -> tuple[Frame, str] | Origin | None:
        if edge in frame.arguments:
            return frame.arguments[edge]
        tensor = frame.body.tensor(edge)
        if tensor.node not in frame.body.nodes:
            return None
        site = Site(frame, tensor.node)
        if (port := self._port(site.node, tensor)) is None:
            return None
        if site.node.op in ops_with(ForwardsOperands):
            edges = site.node.input[port : port + 1]
            return next(((frame, edge) for edge in edges if not edge.startswith("^")), None)
        # A handle goes by the top-level node that gives it, however that node makes it.
        if not (frame is self.top and self.gives_handle(site.node)) and (inner := self.enter(site)):
            return self.returned(inner, port)
        return Origin(site, port)

    def _port(self, node: Proto, tensor: TensorName) -> int | None:
        """Among all of a node's results. Inside a function an edge counts within one output."""
        try:
            schema = self.graph.schema(node.op) if tensor.output else None
            if schema is None or len(schema.outputs) == 1:
                return max(tensor.port, 0)
            names = output_names(schema, node_typing(schema, node, None))
            return names.index(f"{tensor.output}:{max(tensor.port, 0)}")
        except ValueError:
            return None

    def returned(self, frame: Frame, port: int) -> tuple[Frame, str] | None:
        function = frame.body.function_def
        for result in function.signature.output_arg[port : port + 1]:
            return frame, function.ret.get(result.name, "")
        return None

    def gives_handle(self, node: Proto) -> bool:
        """Whether this is a call whose only result is a resource."""
        callee = self.graph.callee(node)
        results = callee.function_def.signature.output_arg if callee else ()
        return [result.type for result in results] == [dtypes.RESOURCE.number]

    def upstream(self, site: Site, is_given: Callable[[Site], bool]) -> list[Site]:
        """The nodes that compute a node's inputs, sources first, back to those that are given."""

        def sources(user: Site) -> list[Site]:
            origins = [] if user != site and is_given(user) else self.inputs(user)
            if None in origins:
                raise Untraceable(f"an input of '{user.name}' comes from nowhere")
            return [origin.site for origin in origins if origin]

        ordered = sources_first(reach([site], sources), sources)
        return [each for each in ordered if each != site]

    def copy_inputs(
        self,
        site: Site,
        target: Graph,
        is_given: Callable[[Site], bool],
        given: Callable[[Origin], str],
    ) -> list[str]:
        """Compute a node's inputs at the top of a graph. `given` has the edges to start from."""
        copies: dict[Site, str] = {}

        def edges(user: Site) -> list[str]:
            origins = [origin for origin in self.inputs(user) if origin]
            if not all(origin.site in copies or is_given(origin.site) for origin in origins):
                raise Untraceable(f"'{user.name}' is in a loop")
            return [
                f"{copies[origin.site]}:{origin.port}" if origin.site in copies else given(origin)
                for origin in origins
            ]

        for each in self.upstream(site, is_given):
            if not is_given(each):
                node = each.node
                copies[each] = target.add(node.name, node.op, edges(each), **plain_attrs(node)).name
        return edges(site)
