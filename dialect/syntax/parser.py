"""Read MLIR text into a module."""

import gc

from xdsl.dialects.builtin import ModuleOp, StringAttr
from xdsl.ir import Operation

from tf_translate.dialect.ir.xdsl_compat import file_location
from tf_translate.dialect.support.limits import fresh_budgets
from tf_translate.dialect.syntax.custom_forms import PARSERS
from tf_translate.dialect.syntax.op_parser import OpParser
from tf_translate.dialect.syntax.source import decoded, quoting

_BYTECODE_MAGIC = decoded(b"ML\xefR")


def parse_module(
    text: str | bytes, filename: str = "<stdin>", *, allow_unregistered: bool = False
) -> ModuleOp:
    """Parse IR in today's or the legacy spelling, without verifying it.

    Raises TranslateError, with the position and the source line.
    """
    text = decoded(text)
    parser = OpParser(text, filename, allow_unregistered, PARSERS)
    was_collecting = gc.isenabled()
    gc.disable()  # All that is made here stays alive, so looking for garbage only costs time.
    try:
        with quoting(text, filename), fresh_budgets():
            ops = _top_level_ops(parser)
    finally:
        if was_collecting:
            gc.enable()
    if len(ops) == 1 and isinstance(ops[0], ModuleOp):
        return ops[0]
    module = ModuleOp(ops)
    module.location = file_location(StringAttr(filename), 1, 1)
    return module


def _top_level_ops(parser: OpParser) -> list[Operation]:
    if parser.at(_BYTECODE_MAGIC):
        parser.fail("this is MLIR bytecode, and only text can be read")
    ops = []
    try:
        while parser.position < len(parser.text):
            if parser.at("{-#"):  # Resources, to which nothing that we read can refer.
                end = parser.text.find("#-}", parser.position)
                parser.skip_to(end + 3 if end >= 0 else parser.fail("this '{-#' is never closed"))
            elif not parser.accept_alias_definition():
                ops.append(parser.operation())
    except RecursionError:
        parser.fail("nested too deeply")
    return ops
