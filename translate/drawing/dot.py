"""Panels as DOT text. Whatever came from the graph goes through `_text` or `_identifier`."""

import html
import re
from collections.abc import Sequence

from tf_translate.dialect.ir.functions import MAIN
from tf_translate.dialect.support.diagnostics import plural, printable
from tf_translate.dialect.support.names import NameSupply
from tf_translate.translate.drawing.picture import Arrow, Box, Panel, Role, shortened

_GREY = "#57606a"
_HEADER = f"""digraph tf {{
  graph [fontname=Helvetica, fontsize=12, labeljust=l, compound=true, newrank=true, nodesep=0.25, ranksep=0.3]
  node [fontname=Helvetica, fontsize=11, shape=box, style="rounded,filled", color="{_GREY}", margin="0.08,0.03", height=0.3]
  edge [fontname=Helvetica, fontsize=9, color="{_GREY}", fontcolor="{_GREY}", arrowsize=0.7]"""  # noqa: E501
_FILLS: dict[Role, str] = {
    "op": "#ffffff",
    "input": "#cfe8ff",
    "output": "#d3f2d9",
    "constant": "#eaeef2",
    "variable": "#ffe3c2",
    "flow": "#fff4b8",
    "call": "#e9dcff",
    "scope": "#dde6f3",
}
_BRANCH_COLOURS = {"true": "#1a7f37", "false": "#cf222e"}
_CONTROL, _BACK, _CALL = "#bc4c00", "#0969da", "#8250df"
_WIDTH = 48
# Plain line breaks set lines so close that underscores vanish.
_TABLE = '<table border="0" cellspacing="0" cellpadding="1">'
_LEFT = '<br align="left"/>'


def _text(text: str, width: int = _WIDTH) -> str:
    """For an HTML-like label. Graphviz expands backslashes even there."""
    return html.escape(printable(shortened(text, width)), quote=False).replace("\\", "\\\\") or " "


def _identifier(name: str) -> str:
    return re.sub(r"[^\w./@]", "_", shortened(name, 200), flags=re.ASCII)


def _small(text: str) -> str:
    return f'<font point-size="9" color="{_GREY}">{_text(text)}</font>'


def dot_text(panels: Sequence[Panel], notes: Sequence[str]) -> str:
    writer = _Writer(panels)
    if notes:
        caption = "".join(_text(note, 200) + _LEFT for note in notes)
        writer.lines.append(f"  labelloc=t; label=<{caption}>")
    for panel in panels:
        writer.write_boxes(panel)
    for panel in panels:
        writer.write_arrows(panel)
    return "\n".join([*writer.lines, "}\n"])


class _Writer:
    def __init__(self, panels: Sequence[Panel]) -> None:
        self.lines = [_HEADER]
        self._panels = {panel.symbol: panel for panel in panels}
        self._names = NameSupply()
        self._ids: dict[Box, str] = {}
        self._clusters: dict[str, str] = {}

    def _fresh(self, name: str) -> str:
        return f'"{self._names.fresh(_identifier(name))}"'

    def _open_cluster(self, name: str, indent: str, style: str) -> str:
        cluster = self._fresh(f"cluster_{name}")
        self.lines += [f"{indent}subgraph {cluster} {{", f"{indent}  graph [{style}]"]
        return cluster

    def write_boxes(self, panel: Panel) -> None:
        members = list(panel.scopes().items())
        if panel.symbol == MAIN:
            self._write_scope(panel, members, 0, "  ")
            return
        style = f'label=<<b>{_text(f"@{panel.title}", 80)}</b>>, style=rounded, color="{_CALL}"'
        self._clusters[panel.symbol] = self._open_cluster(f"@{panel.symbol}", "  ", style)
        self._write_scope(panel, members, 0, "    ")
        self.lines.append("  }")

    def _write_scope(
        self, panel: Panel, members: list[tuple[Box, tuple[str, ...]]], depth: int, indent: str
    ) -> None:
        """Write boxes whose first `depth` scopes are open already."""
        groups: dict[object, list[tuple[Box, tuple[str, ...]]]] = {}
        for box, scope in members:
            groups.setdefault(scope[depth] if len(scope) > depth else box, []).append((box, scope))
        for group in groups.values():
            box, scope = group[0]
            if len(group) == 1:
                self._write_box(panel, box, depth, indent)
                continue
            shared = depth + 1
            while shared < len(scope) and all(
                s[: shared + 1] == scope[: shared + 1] for _, s in group
            ):
                shared += 1
            label = _text("/".join(scope[depth:shared]))
            style = (
                f'label=<{label}>, style="rounded,filled", color="#afb8c1", fillcolor="#8c959f14"'
            )
            self._open_cluster("/".join(scope[:shared]), indent, style)
            self._write_scope(panel, group, shared, indent + "  ")
            self.lines.append(f"{indent}}}")

    def _write_box(self, panel: Panel, box: Box, depth: int, indent: str) -> None:
        suffix = "" if panel.symbol == MAIN else f"@{panel.title}"
        self._ids[box] = self._fresh((box.name or box.op) + suffix)
        absent = [f"@{symbol}" for _, symbol in box.calls if symbol not in self._panels]
        lines = [*_box_lines(box, depth), *map(_small, [*absent[:3], *box.remarks])]
        style = f'fillcolor="{_FILLS[box.role]}"'
        if box.role == "scope":
            style += ", shape=box3d, style=filled"
        if box.is_focus:
            style += ", penwidth=3"
        cell = '<td align="left">' if box.steps else "<td>"
        rows = "".join(f"<tr>{cell}{line}</td></tr>" for line in lines)
        self.lines.append(f"{indent}{self._ids[box]} [label=<{_TABLE}{rows}</table>>, {style}]")

    def write_arrows(self, panel: Panel) -> None:
        for arrow in panel.arrows:
            self._write_edge(arrow.tail, arrow.head, _arrow_style(arrow))
        for box in panel.boxes:
            for attribute, symbol in box.calls:
                if callee := self._panels.get(symbol):
                    style = f'style=dotted, color="{_CALL}", fontcolor="{_CALL}", arrowhead=empty'
                    if callee is not panel and symbol in self._clusters:
                        style += f", lhead={self._clusters[symbol]}, minlen=2"
                    self._write_edge(box, callee.boxes[0], f"label=< {_text(attribute)}>, {style}")

    def _write_edge(self, tail: Box, head: Box, style: str) -> None:
        self.lines.append(f"  {self._ids[tail]} -> {self._ids[head]} [{style}]")


def _box_lines(box: Box, depth: int) -> list[str]:
    """What a box says of itself, inside `depth` scopes."""
    if box.steps:
        names = (_text(_short_name(step, depth)) for step in box.steps)
        ops = (_text(step.op) for step in box.steps)
        return [f"<b>{op}</b>  {name}" for op, name in zip(ops, names, strict=True)]
    name = _short_name(box, depth)
    title, subtitle = box.op, "" if name == box.op else name
    if name and (box.role == "scope" or box.op in ("argument", "result")):
        title, subtitle = name, box.op
    details = box.details
    if box.role == "constant" and details:
        subtitle, details = f"{shortened(subtitle, 24)} {details[0]}".lstrip(), details[1:]
    return [
        f"<b>{_text(title)}</b>",
        *([_text(subtitle, 64)] if subtitle else []),
        *map(_small, details),
    ]


def _short_name(box: Box, depth: int) -> str:
    parts = box.name.split("/")
    return "/".join(parts[depth:]) or parts[-1]


def _arrow_style(arrow: Arrow) -> str:
    lines = [f"<b>{arrow.branch}</b>"] if arrow.branch else []
    if arrow.tensor:
        lines.append(_text(arrow.tensor))
    if arrow.times > 1:
        lines.append(plural(arrow.times, "edge"))
    label = "".join(f" {line}{_LEFT if len(lines) > 1 else ''}" for line in lines)
    styles = [f"label=<{label}>"] if lines else []
    colour = _BRANCH_COLOURS.get(arrow.branch)
    if arrow.tensor is None:
        styles.append("style=dashed")
        colour = _CONTROL
    if arrow.is_back:
        styles.append("penwidth=2, constraint=false")
        colour = _BACK
    if colour:
        styles.append(f'color="{colour}", fontcolor="{colour}"')
    return ", ".join(styles)
