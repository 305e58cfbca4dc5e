"""A report as about one screen of text. Long lists are cut; the JSON form has them whole."""

import shlex
import textwrap
from collections.abc import Iterator, Sequence

from tf_translate.dialect.shapes.algebra import show
from tf_translate.dialect.support.diagnostics import abridged, plural, printable
from tf_translate.translate.inspection.report import (
    GraphReport,
    LayerReport,
    NodeName,
    Problem,
    Report,
    Signature,
    Tensor,
    Weights,
)

_MOST_ROWS = 8
_MOST_OPS = 12
_MOST_COLLECTIONS = 12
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


def layers_text(report: LayerReport) -> str:
    """Every layer, the totals, and what those leave out."""
    rows = [("Layer", "Output", "Parameters", "FLOPs", "Ops")]
    for layer in report.layers:
        flops = "?" if layer.flops is None else f"{layer.flops:,}"
        name, ops = printable(layer.name), printable(", ".join(layer.ops))
        rows.append((name, _type(layer.output), f"{layer.parameters:,}", flops, ops))
    is_partial = report.has_unknown_sizes or report.uncounted_ops
    total = f"{'at least ' if is_partial else ''}{report.flops:,}"
    rows.append(("Total", "", f"{report.parameters:,}", total, ""))
    widths = [min(max(map(len, column)), _WIDTH) for column in zip(*rows, strict=True)]
    lines = [
        f"{name:<{widths[0]}}  {output:<{widths[1]}}  "
        f"{parameters:>{widths[2]}}  {flops:>{widths[3]}}  {ops}".rstrip()
        for name, output, parameters, flops, ops in rows
    ]
    if report.has_unknown_sizes:
        lines.append(f"Some sizes are unknown{printable(_shape_flags(report.inputs))}")
    if report.has_control_flow:
        lines.append("Each branch and each loop body is counted once.")
    if report.uncounted_ops:
        lines.append(f"Not counted: {printable(', '.join(_counted(report.uncounted_ops)))}.")
    return "".join(f"{line}\n" for line in lines)


def _shape_flags(inputs: Sequence[Tensor]) -> str:
    """The end of a sentence, with flags that give each input of open sizes a size of 1."""
    vague = [tensor for tensor in inputs if tensor.shape is None or None in tensor.shape]
    if not vague:
        return ", since they depend on values."
    if any(tensor.shape is None for tensor in vague):
        return "; give the shapes of the inputs with -tf-input-arrays and -tf-input-shapes."
    names = ",".join(tensor.name for tensor in vague)
    shapes = ":".join(",".join(str(size or 1) for size in t.shape or ()) for t in vague)
    return f"; try {shlex.join([f'-tf-input-arrays={names}', f'-tf-input-shapes={shapes}'])}"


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
    yield "Ops", _wrapped(abridged(_counted(graph.ops), _MOST_OPS))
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
    collections = [f"{each.name} ({each.count})" for each in graph.collections]
    yield "Collections", _wrapped(abridged(collections, _MOST_COLLECTIONS))
    yield "Problems", list(map(_problem, graph.problems))
    yield "Translate", [graph.command]


def _signature(signature: Signature) -> list[str]:
    sides = (("in", signature.inputs), ("out", signature.outputs))
    tables = [[(side, key, _type(t), t.name) for key, t in group.items()] for side, group in sides]
    lines = [line for rows in tables for line in _table(rows, [*tables[0], *tables[1]])]
    ops = ", ".join(abridged(_counted(signature.ops), _MOST_OPS // 3))
    return [signature.name, *(f"  {line}" for line in lines), f"  ops  {ops or 'none'}"]


def _type(tensor: Tensor) -> str:
    dtype = tensor.dtype or "unknown dtype"
    if tensor.shape is None:
        return f"{dtype}, any shape" if tensor.dtype else dtype
    return f"{dtype} {show(tensor.shape)}"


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
    return f"at {', '.join(abridged(names, 2))}"


def _count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _counted(ops: dict[str, int]) -> list[str]:
    return [f"{count:,} {op}" for op, count in ops.items()]


def _wrapped(items: list[str]) -> list[str]:
    """Comma-separated lines that break only between items."""
    text = ", ".join(printable(item).replace(" ", "\0") for item in items)
    width = _WIDTH - _MARGIN
    lines = textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
    return [line.replace("\0", " ") for line in lines]


def _table(rows: Sequence[Sequence[str]], aligned_with: Sequence[Sequence[str]] = ()) -> list[str]:
    columns = zip(*(aligned_with or rows[: _MOST_ROWS + 1]), strict=True)
    widths = [min(max(len(printable(cell)) for cell in column), _WIDTH // 2) for column in columns]
    return abridged(
        ["  ".join(map(str.ljust, map(printable, row), widths)) for row in rows], _MOST_ROWS
    )
