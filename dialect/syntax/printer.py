"""Print a module as TensorFlow's MLIR does."""

from io import StringIO
from typing import IO

from xdsl.ir import Operation

from tf_translate.dialect.syntax.custom_forms import PRINTERS
from tf_translate.dialect.syntax.op_printer import OpPrinter
from tf_translate.dialect.syntax.op_printer import PrintOptions as PrintOptions


def print_module(module: Operation, stream: IO[str], options: PrintOptions | None = None) -> int:
    """Write the text of a module, or of any op. Returns how many constants were elided."""
    return OpPrinter(module, stream, options or PrintOptions(), PRINTERS).run()


def module_text(module: Operation, options: PrintOptions | None = None) -> str:
    stream = StringIO()
    print_module(module, stream, options)
    return stream.getvalue()
