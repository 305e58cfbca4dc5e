"""Put a report together."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from tf_translate.dialect.ir.schema import builtin_names
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.support.diagnostics import Diagnostic, TranslateError, locating
from tf_translate.dialect.support.limits import fresh_budgets
from tf_translate.translate import protos
from tf_translate.translate.checkpoint import Checkpoint
from tf_translate.translate.checkpoint.files import (
    MODEL_FILES,
    find_model_file,
    index_path,
    variables_prefix,
)
from tf_translate.translate.exporter.graphs import needs_freezing
from tf_translate.translate.exporter.meta_graphs import export_meta_graph
from tf_translate.translate.graphdef.index import Body, GraphIndex
from tf_translate.translate.graphdef.wiring import CycleError
from tf_translate.translate.importer.files import parsed, read_op_defs
from tf_translate.translate.inspection import commands, report, weights
from tf_translate.translate.inspection.endpoints import find_endpoints, read_signatures
from tf_translate.translate.inspection.nodes import census, declared_spec
from tf_translate.translate.inspection.problems import find_problems
from tf_translate.translate.inspection.shapes import try_import
from tf_translate.translate.protos import Proto
from tf_translate.translate.reading import Model, Source, looks_like_ir, read_model, read_source

_TF1_FLOW = {"Switch", "_SwitchN", "Merge", "Enter", "Exit", "NextIteration", "LoopCond"}
_FUNCTIONAL_FLOW = {"If", "While", "Case", "For"}


def inspect(
    path: str, *, op_lists: Sequence[str] = (), allow_unknown_fields: bool = False
) -> report.Report:
    """Describe a graph, IR or a SavedModel folder. Only what cannot be parsed is an error."""
    file, folder = _find_files(path)
    source = read_source(file)
    if looks_like_ir(source):
        model = _exported(source)
    else:
        model = read_model(source, allow_unknown_fields=allow_unknown_fields)
    extra_ops = read_op_defs(op_lists)
    flags = [f"-tf-extra-opdefs={name}" for name in op_lists]
    flags += ["-allow-unknown-fields"] if allow_unknown_fields else []
    checkpoint, checkpoint_problems = _checkpoint(folder) if folder else (None, [])
    graphs = []
    for meta_graph in model.meta_graphs or [protos.MetaGraphDef()]:
        graph_def = meta_graph.graph_def if model.meta_graphs else model.graph_def
        with locating(source.locate):
            graph = _survey(graph_def, meta_graph, extra_ops, file, flags)
        if folder and model.format == "SavedModel":
            tags = graph.tags if len(model.meta_graphs) > 1 else None
            graph.command = commands.saved_model_command(folder, tags, flags)
        elif model.format == "IR":
            graph.command = commands.ir_command(file)
        if graph.variables.count:
            graph.problems += checkpoint_problems
        graphs.append(graph)
    encoding = "text" if model.is_text else "binary"
    return report.Report(source.name, model.format, encoding, checkpoint, graphs)


def _exported(source: Source) -> Model:
    """IR is described as the graph that it exports to."""
    with parsed(source) as module:
        if needs_freezing(module):
            from tf_translate.translate.saved_model.freezing import frozen
            from tf_translate.translate.saved_model.loading import Selection

            with frozen(module, Selection(), written="keep") as result:
                module = result
        meta_graph = export_meta_graph(module)
    return Model("IR", is_text=True, graph_def=meta_graph.graph_def, meta_graphs=[meta_graph])


def _find_files(path: str) -> tuple[str, Path | None]:
    """The file to read, and the SavedModel folder that it is part of."""
    given = Path(path)
    if given.name in MODEL_FILES:
        return path, given.parent
    found = None if path in ("", "-") else find_model_file(given)
    return (str(found), given) if found else (path, None)


def _checkpoint(folder: Path) -> tuple[report.Weights | None, list[report.Problem]]:
    prefix = variables_prefix(folder)
    if not os.path.lexists(index_path(prefix)):
        cause = "there is no variables/variables.index, so the variables have no values"
        return None, [report.Problem("warning", cause, None, None, None)]
    try:
        checkpoint = Checkpoint(prefix, folder)
        checkpoint.check_shards()
        return weights.saved(checkpoint), []
    except TranslateError as error:
        return None, [
            report.Problem("error", f"{error.place.file}: {error.cause}", None, None, None)
        ]


def _survey(
    graph_def: Proto,
    meta_graph: Proto,
    extra_ops: Sequence[Proto],
    file: str,
    flags: list[str],
) -> report.GraphReport:
    info = meta_graph.meta_info_def
    op_defs = [*info.stripped_op_list.op, *extra_ops]
    index = GraphIndex(graph_def, op_defs)
    ends = find_endpoints(index.main, meta_graph.saver_def)
    ops = census(index, (node for _, node in index.all_nodes()))
    signatures = list(read_signatures(meta_graph, index))
    constants = weights.constants(index)  # Before the trial takes their values out.
    trial = try_import(graph_def, index, op_defs)
    problems = _errors(index, trial.error) if trial.error else []
    problems += trial.diagnostics
    problems += _dangling_tensors(signatures)
    return report.GraphReport(
        tags=list(info.tags),
        tensorflow_version=info.tensorflow_version or None,
        producer=graph_def.versions.producer or graph_def.version,
        min_consumer=graph_def.versions.min_consumer,
        nodes=len(index.main.node_defs),
        functions=len(index.bodies) - 1,
        function_nodes=sum(len(body.node_defs) for body in index.bodies[1:]),
        signatures=signatures,
        inputs=_tensors(index.main, trial.results, ends.inputs),
        outputs=_tensors(index.main, trial.results, ends.outputs),
        ops=ops,
        unknown_ops=_unknown_ops(index),
        control_flow=report.ControlFlow(
            {op: count for op, count in ops.items() if op.removeprefix("Ref") in _TF1_FLOW},
            {op: n for op, n in ops.items() if op.removeprefix("Stateless") in _FUNCTIONAL_FLOW},
        ),
        constants=constants,
        variables=weights.variables(index),
        static_shapes=trial.static_shapes,
        collections=[_collection(*item) for item in sorted(meta_graph.collection_def.items())],
        problems=[
            report.Problem(p.severity, p.message, p.place.node, p.place.function, p.place.line)
            for p in problems
        ],
        command=commands.graph_command(file, index.main, ends, flags),
    )


def _errors(index: GraphIndex, first: TranslateError) -> list[Diagnostic]:
    """Every structural fault, and the importer's own error unless it is one of them."""
    with fresh_budgets():
        found: list[Diagnostic] = list(find_problems(index))
    subjects = {(error.place.node, error.place.function) for error in found}
    is_known = (first.place.node, first.place.function) in subjects or (
        isinstance(first, CycleError) and any(isinstance(error, CycleError) for error in found)
    )
    return found if is_known else [first, *found]


def _dangling_tensors(signatures: Iterable[report.Signature]) -> list[Diagnostic]:
    return [
        TranslateError(
            f"signature '{signature.name}': '{key}' is '{tensor.name}', which names no node"
        )
        for signature in signatures
        for key, tensor in (*signature.inputs.items(), *signature.outputs.items())
        if tensor.op is None
    ]


def _tensors(
    body: Body, results: dict[str, list[TensorSpec]], names: list[str]
) -> list[report.Tensor]:
    tensors = []
    for name in names:
        node = body.nodes[name]
        op = node.op
        specs = results.get(node.name, [declared_spec(node)])
        if op == "_Retval" and node.input:
            edge = body.tensor(node.input[0])
            specs = results[edge.node][edge.port :][:1] if edge.node in results else specs
        elif op in ("Merge", "RefMerge"):
            specs = specs[:1]  # The other output only says which input it was.
        tensors += [
            report.Tensor.of(f"{node.name}:{position}" if position else node.name, op, spec)
            for position, spec in enumerate(specs)
        ]
    return tensors


def _unknown_ops(index: GraphIndex) -> list[report.UnknownOp]:
    found: dict[str, report.UnknownOp] = {}
    for body, node in index.all_nodes():
        op = node.op
        if op and op not in builtin_names() and op not in index.functions:
            if op not in found:
                found[op] = report.UnknownOp(op, index.sound_schema(op) is not None, [])
            found[op].nodes.append(report.NodeName(node.name, body.name))
    return list(found.values())


def _collection(name: str, collection: Proto) -> report.Collection:
    kind = collection.WhichOneof("kind")
    return report.Collection(name, kind or "", len(getattr(collection, kind).value) if kind else 0)
