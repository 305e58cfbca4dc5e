"""Import the graph of a file or proto, with the custom ops and metadata that come with it."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from xdsl.dialects.builtin import ModuleOp

from tf_translate.dialect.shapes.verification import verify_module
from tf_translate.dialect.support.diagnostics import locating
from tf_translate.translate import protos
from tf_translate.translate.graphdef.meta_graph import attach_meta_graph
from tf_translate.translate.importer.graphs import import_graph_def
from tf_translate.translate.importer.options import ImportOptions, policy_of
from tf_translate.translate.protos import Proto
from tf_translate.translate.reading import Source, read_message, read_model, read_source

Input: TypeAlias = str | os.PathLike[str] | bytes | Any
"""A path, the bytes of a file, or a protocol buffer message, TensorFlow's own included."""


def import_graph(
    graph: Input,
    options: ImportOptions | None = None,
    *,
    op_defs: Iterable[Input] = (),
    debug_info: Input | None = None,
    allow_unknown_fields: bool = False,
) -> ModuleOp:
    """Import a GraphDef, or the graph in a MetaGraphDef or SavedModel file, as a verified module.

    `op_defs` are OpLists that describe custom ops, and `debug_info` is a GraphDebugInfo.
    Raises TranslateError for bad input, and issues each warning as a TranslateWarning.
    """
    source, options = as_source(graph), options or ImportOptions()
    extra_ops = read_op_defs(op_defs)
    traces = debug_info and read_message(as_source(debug_info), protos.GraphDebugInfo)
    with locating(source.locate):
        model = read_model(source, allow_unknown_fields=allow_unknown_fields)
        meta_graph = model.meta_graphs[0] if model.meta_graphs else protos.MetaGraphDef()
        all_ops = [*meta_graph.meta_info_def.stripped_op_list.op, *extra_ops]
        module = import_graph_def(model.graph_def, options, op_defs=all_ops, debug_info=traces)
        if model.meta_graphs and policy_of(options).keeps_unused:
            attach_meta_graph(module, meta_graph)
    return module


@contextmanager
def parsed(source: Source) -> Iterator[ModuleOp]:
    """The module of IR text. Diagnostics made inside the block quote its lines."""
    from tf_translate.dialect.syntax.parser import parse_module
    from tf_translate.dialect.syntax.source import quoting

    module = parse_module(source.data, source.name)
    with quoting(source.data, source.name):
        verify_module(module, strict=False)
        yield module


def as_source(given: Input) -> Source:
    if isinstance(given, Source):
        return given
    if hasattr(given, "SerializeToString"):
        return read_source(given.SerializeToString())
    return read_source(given if isinstance(given, bytes) else os.fspath(given))


def read_op_defs(op_lists: Iterable[Input]) -> list[Proto]:
    if isinstance(op_lists, str | bytes | os.PathLike):
        raise TypeError("op_defs must be a list of files or messages, not one")
    return [op for given in op_lists for op in read_message(as_source(given), protos.OpList).op]
