"""Replace each frame of Enter, Merge, Switch, NextIteration and Exit nodes by one WHILE node."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import IntFlag

from tf_translate.dialect.ir.locations import error_at
from tf_translate.dialect.ir.tf_executor import EnterOp
from tf_translate.dialect.ir.traits import Effect
from tf_translate.dialect.support.diagnostics import TranslateError
from tf_translate.dialect.support.reachability import reach
from tf_translate.dialect.transforms.functionalize.nodes import (
    Node,
    Port,
    Role,
    Subgraph,
    in_order,
    read_ref,
    value_type,
)


@dataclass(eq=False)
class _Frame:
    name: str = ""
    parent: _Frame | None = None
    nodes: list[Node] = field(default_factory=list)
    enters: list[Node] = field(default_factory=list)
    exits: list[Node] = field(default_factory=list)

    def __str__(self) -> str:
        return f"frame '{self.name}'" if self.parent else "no frame"


class _Phase(IntFlag):
    """Which side of the loop's Switches a node is on."""

    HEADER = 0
    BODY = 1
    LEAVING = 2


def gather_loops(subgraph: Subgraph) -> None:
    frames = _find_frames(subgraph)
    for frame in reversed(frames[1:]):
        _Loop(frame).gather()
    subgraph.nodes = in_order(frames[0].nodes) if len(frames) > 1 else frames[0].nodes


def _find_frames(subgraph: Subgraph) -> list[_Frame]:
    """The frames, each after the one around it. The first is the graph itself."""
    root = _Frame()
    frames: dict[tuple[_Frame, str], _Frame] = {}
    frame_of = {subgraph.arguments: root}
    for node in subgraph.nodes:
        if node.role is Role.NEXT_ITERATION:
            continue
        sources = node.sources()
        if node.role is Role.MERGE:
            ahead = [port.node for port in node.inputs if not _is_back_edge(port)]
            sources = [*ahead, *node.waits] if ahead else sources
        frame = _common_frame(node, sources, frame_of) or root
        if isinstance(node.origin, EnterOp) and node.role is Role.ENTER:
            name = node.origin.frame_name
            frame = frames.setdefault((frame, name), _Frame(name, frame))
            frame.enters.append(node)
        elif node.role in (Role.EXIT, Role.LOOP_COND) and frame is root:
            raise error_at(node.origin, "is in no loop: no Enter leads to it")
        if node.role is Role.EXIT and frame.parent:
            frame.exits.append(node)
            frame = frame.parent
        frame.nodes.append(node)
        frame_of[node] = frame
    for node in subgraph.nodes:
        if node.role is Role.MERGE:
            for port in filter(_is_back_edge, node.inputs):
                if _common_frame(port.node, [node, *port.node.sources()], frame_of) is root:
                    raise error_at(port.node.origin, "is in no loop: no Enter leads to it")
    for node in [*(port.node for port in subgraph.results), *subgraph.must_run]:
        if frame_of.get(node) is not root:
            where = frame_of.get(node, "a loop")
            raise error_at(node.origin, f"is fetched, but is in {where}", hint="fetch an Exit")
    return [root, *frames.values()]


def _common_frame(node: Node, sources: list[Node], frame_of: dict[Node, _Frame]) -> _Frame | None:
    frame = None
    for source in sources:
        if source not in frame_of:
            raise error_at(node.origin, f"uses {source.name}, which only a loop's Merge may do")
        if frame not in (None, frame_of[source]):
            raise error_at(
                node.origin,
                f"has inputs from different frames: {sources[0].name} is in {frame}, "
                f"and {source.name} is in {frame_of[source]}",
            )
        frame = frame_of[source]
    return frame


def _is_back_edge(port: Port) -> bool:
    return port.node.role is Role.NEXT_ITERATION


def _behind_identities(port: Port) -> Port:
    while port.node.is_op("tf.Identity") and not port.node.inputs[0].is_ref:
        port = port.node.inputs[0]
    return port


class _Loop:
    """One frame, whose inner frames are already WHILE nodes."""

    def __init__(self, frame: _Frame) -> None:
        self._frame = frame
        conditions = [node for node in frame.nodes if node.role is Role.LOOP_COND]
        if len(conditions) != 1:
            culprit = (conditions[1:] or frame.enters)[0]
            raise self._error(culprit, f"it has {len(conditions)} LoopCond nodes, not one")
        self._test = conditions[0]
        origin = self._test.origin
        self._cond, self._body = Subgraph(origin), Subgraph(origin)
        self._while = Node(Role.WHILE, frame.enters[0].origin, bodies=(self._cond, self._body))
        self._initial: list[Port] = []
        self._next: list[Port] = []
        self._back_edges: list[Node] = []
        self._phase: dict[Node, _Phase] = {}

    def _error(self, node: Node, cause: str) -> TranslateError:
        return error_at(node.origin, f"{self._frame} cannot become a While: {cause}")

    def gather(self) -> None:
        frame, loop = self._frame, self._while
        assert frame.parent is not None
        loop.after = [source for enter in frame.enters for source in enter.after]
        loop.after += [enter.inputs[0].node for enter in frame.enters if enter.variable]
        self._bind_variables()
        nodes = in_order(frame.nodes)
        for node in nodes:
            self._find_phase(node)
        self._bind_exits()
        header = [node for node in nodes if self._phase[node] is _Phase.HEADER]
        self._fill_condition(header)
        self._fill_body(header, [node for node in nodes if self._phase[node] is _Phase.BODY])
        loop.origin, loop.inputs = self._test.origin, self._initial
        loop.types = self._cond.argument_types
        loop.effect = max(node.effect for node in nodes)
        loop.parallel_iterations = _parallel_iterations(frame.enters[0])
        frame.parent.nodes.append(loop)

    def _bind_variables(self) -> None:
        """Make the loop's Merges and constant Enters forward the arguments of the condition."""
        initial = {enter: enter.inputs[0] for enter in self._frame.enters}
        once = {e for e in initial if isinstance(e.origin, EnterOp) and not e.origin.is_constant}
        for node in self._frame.nodes:
            if node.role is Role.MERGE and any(map(_is_back_edge, node.inputs)):
                entry, back_edge = self._merge_inputs(node, initial)
                self._back_edges.append(back_edge)
                if node.variable is None:
                    self._bind(node, self._add_argument(node, initial[entry], back_edge.inputs[0]))
                elif back_edge.inputs[0].node.variable is node.variable:
                    self._bind(node, Port(node.variable))
                else:
                    raise self._error(node, "it refers to different variables as the loop runs")
            elif node not in initial and not once.isdisjoint(node.sources()):
                raise self._error(node, "it uses an Enter that has a value in one iteration only")
        invariants: dict[Port, Port] = {}
        for enter, value in initial.items():
            if enter in once:
                enter.role, enter.inputs, enter.after = Role.NO_OP, (), ()
            elif enter.variable:
                self._bind(enter, Port(enter.variable))
            else:
                if value not in invariants:
                    invariants[value] = self._add_argument(enter, value, Port(enter))
                    self._cond.invariants[invariants[value].number] = value
                self._bind(enter, invariants[value])

    def _merge_inputs(self, merge: Node, enters: dict[Node, Port]) -> tuple[Node, Node]:
        entry, *others = (port.node for port in sorted(merge.inputs, key=_is_back_edge))
        if entry not in enters or len(others) != 1:
            raise self._error(merge, "a loop variable needs one Enter and one NextIteration")
        if merge.origin.results[1].first_use is not None:
            raise self._error(merge, "the value index of a loop variable is used")
        return entry, others[0]

    def _add_argument(self, node: Node, initial: Port, following: Port) -> Port:
        self._initial.append(initial)
        self._next.append(following)
        for subgraph in self._while.bodies:
            subgraph.argument_types.append(value_type(node.types[0]))
        return Port(self._cond.arguments, len(self._initial) - 1)

    @staticmethod
    def _bind(node: Node, value: Port) -> None:
        node.role, node.inputs, node.types = Role.FORWARD, (value,), node.types[:1]
        node.after = node.waits = ()

    def _find_phase(self, node: Node) -> None:
        phase = _Phase.HEADER
        if node.role is Role.GATE and _behind_identities(node.inputs[1]).node is self._test:
            node.role, node.inputs = Role.FORWARD, node.inputs[:1]
            phase = _Phase.BODY if node.branch else _Phase.LEAVING
        for source in node.sources():
            phase |= self._phase.get(source, _Phase.HEADER)
        if phase & _Phase.LEAVING and node.effect is Effect.WRITES:
            raise self._error(node, "it runs between the last iteration and an Exit")
        self._phase[node] = phase

    def _bind_exits(self) -> None:
        for node in self._frame.exits:
            port = node.inputs[0]
            if self._phase.get(port.node) is not _Phase.LEAVING:
                raise self._error(node, "it does not follow the false output of a loop's Switch")
            while (port := _behind_identities(port)).node.role is Role.FORWARD:
                port = port.node.inputs[0]
            if port.node is self._cond.arguments:
                self._bind(node, Port(self._while, port.number))
            elif port.node.variable is port.node:
                self._bind(node, port)
                node.after, node.keep = (self._while,), node.variable is None
            else:
                raise self._error(node, f"it takes {port.node.name}, which is no loop variable")

    def _fill_condition(self, header: list[Node]) -> None:
        test = self._test
        if self._phase[test] is not _Phase.HEADER:
            raise self._error(test, "its condition depends on its body")
        test.role = Role.FORWARD
        writers = [node for node in header if node.effect is Effect.WRITES]
        in_header = set(header)
        needed = set(reach([test, *writers], lambda node: in_header.intersection(node.sources())))
        # TensorFlow starts the body on the result alone, so that waits for the writes.
        result = Node(Role.FORWARD, test.origin, (Port(test),), test.types, waits=writers)
        self._cond.nodes = [*(node for node in header if node in needed), result]
        self._cond.results = [Port(result)]

    def _fill_body(self, header: list[Node], body: list[Node]) -> None:
        """The body has its own copy of what it uses of the header."""
        in_header, in_condition = set(header), set(self._cond.nodes)
        conditional: set[Node] = set()
        for node in header:
            if node.role is Role.GATE or not conditional.isdisjoint(node.sources()):
                conditional.add(node)
        copies = {self._cond.arguments: self._body.arguments}

        def ordering(nodes: Iterable[Node]) -> list[Node]:
            # The header is over when the body starts; only whether a node was dead still matters.
            return [node for node in nodes if node not in in_header or node in conditional]

        def used_by(node: Node) -> list[Node]:
            return [*(port.node for port in node.inputs), *ordering([*node.after, *node.waits])]

        def copied(port: Port, user: Node) -> Port:
            copy = copies.get(port.node, port.node)
            if copy.role is Role.NO_OP:
                cause = f"it takes {port.node.name} from the condition, which cannot run twice"
                raise self._error(user, cause)
            return Port(copy, port.number)

        def rewire(node: Node) -> Node:
            node.inputs = [copied(port, node) for port in node.inputs]
            node.after = [copies.get(source, source) for source in ordering(node.after)]
            node.waits = [copies.get(source, source) for source in ordering(node.waits)]
            return node

        pending = [port.node for port in self._next]
        pending += [source for node in body for source in used_by(node)]
        while pending:
            node = pending.pop()
            if node in in_header and node not in copies:
                copy = copies[node] = replace(node)
                if node in in_condition and (node.effect or node.role is Role.WHILE):
                    copy = copies[node] = Node(Role.NO_OP, node.origin, after=node.sources())
                pending += used_by(copy)
        nodes = [rewire(n) for n in (*(copies[n] for n in header if n in copies), *body)]
        for port in self._next:
            if self._phase[port.node] & _Phase.LEAVING:
                raise self._error(port.node, "it follows the loop's end, yet starts an iteration")
            port = copied(port, self._test)
            if port.is_ref:
                nodes.append(read_ref(port, port.node))
                port = Port(nodes[-1])
            self._body.results.append(port)
        self._body.nodes = nodes
        waited = (source for edge in self._back_edges for source in edge.after)
        self._body.must_run = [node for node in waited if self._phase[node] is _Phase.BODY]


def _parallel_iterations(enter: Node) -> int:
    assert isinstance(enter.origin, EnterOp)
    return enter.origin.parallel_iterations
