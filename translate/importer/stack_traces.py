"""A node's location: its name, the nodes that it was made from, and where Python created them."""

from xdsl.dialects.builtin import CallSiteLoc, FileLineColLoc, IntAttr, LocationAttr, StringAttr

from tf_translate.dialect.ir.locations import qualified_name
from tf_translate.dialect.ir.xdsl_compat import fused_location, name_location
from tf_translate.translate.graphdef.wiring import Node
from tf_translate.translate.protos import Proto

_MAX_FRAMES = 100


class NodeLocations:
    def __init__(self, debug_info: Proto, *, full: bool) -> None:
        self._debug_info = debug_info
        self._full = full or debug_info is not None
        self._op_labels: dict[str, LocationAttr] = {}

    def location(self, node: Node, function: str | None) -> LocationAttr:
        has_origins = node.proto.HasField("experimental_debug_info")
        if not (self._full or has_origins):
            return name_location(node.name)
        if node.op not in self._op_labels:
            self._op_labels[node.op] = name_location(f"{node.op}:")
        parts = [self._op_labels[node.op]]
        if has_origins and node.op != "NextIteration":
            origins = node.proto.experimental_debug_info
            functions = [*origins.original_func_names, *[""] * len(origins.original_node_names)]
            parts += map(self._traced, origins.original_node_names, functions)
        return fused_location([*parts, self._traced(node.name, function)])

    def _traced(self, name: str, function: str | None) -> LocationAttr:
        label = qualified_name(name, function)
        frames = (
            [] if self._debug_info is None else self._frames(label) or self._frames(f"{label}@")
        )
        if not frames:
            return name_location(label)
        named = name_location(label, frames[0])
        if len(frames) == 1:
            return named
        callers: LocationAttr = frames[-1]
        for frame in reversed(frames[1:-1]):
            callers = CallSiteLoc(frame, callers)
        return CallSiteLoc(named, callers)

    def _frames(self, key: str) -> list[FileLineColLoc]:
        info = self._debug_info
        if key in info.traces:
            trace = info.traces[key]
        elif key in info.name_to_trace_id and info.name_to_trace_id[key] in info.traces_by_id:
            trace = info.traces_by_id[info.name_to_trace_id[key]]
        else:
            return []
        by_id = [
            info.frames_by_id[number] for number in trace.frame_id if number in info.frames_by_id
        ]
        return [
            FileLineColLoc(
                StringAttr(info.files[frame.file_index]), IntAttr(max(frame.line, 0)), IntAttr(1)
            )
            for frame in (by_id or trace.file_line_cols)[:_MAX_FRAMES]
            if 0 <= frame.file_index < len(info.files)
        ]
