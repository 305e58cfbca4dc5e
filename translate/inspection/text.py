"""A report as about one screen of text. Long lists are cut; the JSON form has them whole."""

import textwrap
from collections.abc import Iterator, Sequence

from tf_translate.dialect.support.diagnostics import plural, printable
from tf_translate.translate.inspection.report import (
    GraphReport,
    NodeName,
    Problem,
    Report,
    Signature,
    Tensor,
    Weights,
)

_MOST_ROWS = 8
_MOST_OPS = 12
_MARGIN = 14
_WIDTH = 100
_Section = tuple[str, list[str]]


def report_text(report: Report) -> str:
    sections = [("File", [report.file]), ("Format", [f"{report.format}, {report.encoding}"])]
    if report.checkpoint:
        sections.append(("Checkpoint", _weights(report.checkpoint, "tensor")[:1]))
    for graph in report.graphs:
        if len(report.graphs) > 1:
            sections.append(("", [""]))
        sections += _sections(graph)
    return "".join(
        f"{'' if row else heading:{_MARGIN}}{printable(line)}".rstrip() + "\n"
        for heading, lines in sections
        for row, line in enumerate(lines)
    )


def _sections(graph: GraphReport) -> Iterator[_Section]:
    yield "Tags", [", ".join(graph.tags)] if graph.tags else []
    versions = [f"producer {graph.producer}" if graph.producer else "no producer version"]
    versions += [f"min_consumer {graph.min_consumer}"] if graph.min_consumer else []
    versions += [f"TensorFlow {graph.tensorflow_version}"] if graph.tensorflow_version else []
    yield "Version", [", ".join(versions)]
    size = _count(graph.nodes, "node")
    if graph.functions:
        size += f", and {graph.function_nodes:,} in {_count(graph.functions, 'function')}"
    yield "Size", [size]
    for signature in graph.signatures:
        yield "Signature", _signature(signature)
    if not graph.signatures:
        for heading, tensors in (("Inputs", graph.inputs), ("Outputs", graph.outputs)):
            yield heading, _table([(t.name, _type(t), t.op or "") for t in tensors]) or ["none"]
    yield "Ops", _wrapped(_cut(_counted(graph.ops), _MOST_OPS))
    unknown = [
        (op.op, "signature known" if op.has_signature else "no signature", _places(op.nodes))
        for op in graph.unknown_ops
    ]
    yield "Unknown ops", _table(unknown)
    kinds = (("TF1", graph.control_flow.tf1), ("functional", graph.control_flow.functional))
    flow = [f"{kind}: {', '.join(_counted(ops))}" for kind, ops in kinds if ops]
    yield "Control flow", flow or ["none"]
    yield "Constants", _weights(graph.constants, "constant")
    yield "Variables", _weights(graph.variables, "variable")
    shapes = graph.static_shapes
    if shapes.tensors:
        share = f"{100 * shapes.static // shapes.tensors}% static"
        basis = "after inference" if shapes.is_inferred else "as recorded in the file"
        yield (
            "Shapes",
            [f"{share}: {shapes.static:,} of {_count(shapes.tensors, 'tensor')}, {basis}"],
        )
    yield "Collections", _wrapped(_cut([f"{c.name} ({c.count})" for c in graph.collections], 12))
    yield "Problems", list(map(_problem, graph.problems))
    yield "Translate", [graph.command]


def _signature(signature: Signature) -> list[str]:
    sides = (("in", signature.inputs), ("out", signature.outputs))
    tables = [[(side, key, _type(t), t.name) for key, t in group.items()] for side, group in sides]
    lines = [line for rows in tables for line in _table(rows, [*tables[0], *tables[1]])]
    ops = ", ".join(_cut(_counted(signature.ops), _MOST_OPS // 3))
    return [signature.name, *(f"  {line}" for line in lines), f"  ops  {ops or 'none'}"]


def _type(tensor: Tensor) -> str:
    dtype = tensor.dtype or "unknown dtype"
    if tensor.shape is None:
        return f"{dtype}, any shape" if tensor.dtype else dtype
    return f"{dtype} [{', '.join('?' if size is None else str(size) for size in tensor.shape)}]"


def _weights(weights: Weights, noun: str) -> list[str]:
    if not weights.count:
        return ["none"]
    total = f"{_count(weights.count, noun)}, {_count(weights.parameters, 'parameter')}"
    largest = [weight for weight in weights.largest[:3] if weight.parameters > 1]
    rows = _table([(weight.name, _type(weight), _bytes(weight.bytes)) for weight in largest])
    return [f"{total}, {_bytes(weights.bytes)}", *(f"  {row}" for row in rows)]


def _bytes(size: int) -> str:
    for unit, name in ((10**12, "TB"), (10**9, "GB"), (10**6, "MB"), (10**3, "kB")):
        if size >= unit:
            tenths = (size * 10 + unit // 2) // unit
            return f"{tenths // 10:,}.{tenths % 10} {name}"
    return plural(size, "byte")


def _problem(problem: Problem) -> str:
    line = f"line {problem.line}: " if problem.line else ""
    return f"{line}{problem.severity}: {problem.message}"


def _places(nodes: list[NodeName]) -> str:
    names = [name.node + (f" in {name.function}" if name.function else "") for name in nodes]
    return f"at {', '.join(_cut(names, 2))}"


def _count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _counted(ops: dict[str, int]) -> list[str]:
    return [f"{count:,} {op}" for op, count in ops.items()]


def _cut(items: list[str], most: int) -> list[str]:
    return items if len(items) <= most + 1 else [*items[:most], f"and {len(items) - most:,} more"]


def _wrapped(items: list[str]) -> list[str]:
    """Comma-separated lines that break only between items."""
    text = ", ".join(printable(item).replace(" ", "\0") for item in items)
    width = _WIDTH - _MARGIN
    lines = textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
    return [line.replace("\0", " ") for line in lines]


def _table(rows: Sequence[Sequence[str]], aligned_with: Sequence[Sequence[str]] = ()) -> list[str]:
    columns = zip(*(aligned_with or rows[: _MOST_ROWS + 1]), strict=True)
    widths = [min(max(len(printable(cell)) for cell in column), _WIDTH // 2) for column in columns]
    return _cut(
        ["  ".join(map(str.ljust, map(printable, row), widths)) for row in rows], _MOST_ROWS
    )
