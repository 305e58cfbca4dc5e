"""Read a graph in custom form on behalf of xDSL's own parser."""

from functools import lru_cache, partial
from typing import Any, cast

from xdsl.ir import Operation
from xdsl.parser import Parser

from tf_translate.dialect.ir.tf_executor import GraphOp
from tf_translate.dialect.ir.xdsl_compat import resume_at
from tf_translate.dialect.support.diagnostics import TranslateError
from tf_translate.dialect.syntax.custom_forms import PARSERS
from tf_translate.dialect.syntax.op_parser import OpParser

# One parser reads all the graphs of a text, so that it looks for the aliases once.
_parser_of = lru_cache(maxsize=1)(partial(OpParser, custom_forms=PARSERS))


def parse_graph(outer: Parser) -> Operation:
    """Read a graph from just after its name."""
    source = outer.lexer.input
    parser = _parser_of(source.content, source.name, outer.ctx.allow_unregistered)
    parser.position = outer.pos
    parser.values = cast(Any, outer.ssa_values)
    try:
        graph = parser.custom_op(GraphOp.name, outer.pos)
    except TranslateError as error:
        outer.raise_error(error.cause, min(parser.position, len(parser.text) - 1))
    resume_at(outer, parser.position)
    return graph
