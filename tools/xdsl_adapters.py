"""Our readers and printer, in the shapes that stock xdsl-opt asks for."""

from dataclasses import dataclass
from typing import IO

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Dialect
from xdsl.utils.frontend import Frontend
from xdsl.utils.target import Target

from tf_translate.dialect.ir.tf_executor import GraphOp, TFExecutor
from tf_translate.dialect.syntax.embedding import parse_graph
from tf_translate.dialect.syntax.parser import parse_module
from tf_translate.dialect.syntax.printer import print_module


@dataclass(frozen=True)
class TFFrontend(Frontend):
    """`-f tf` reads IR with tf-opt's parser, or imports a graph."""

    name = "tf"

    def parse(self, ctx: Context, input: IO[bytes], input_name: str) -> ModuleOp:
        from tf_translate.translate.importer.files import import_graph
        from tf_translate.translate.reading import Source, looks_like_ir, read_source

        content = input.read()
        source = Source(input_name, content)
        if looks_like_ir(source):
            return parse_module(source.data, input_name, allow_unregistered=ctx.allow_unregistered)
        return import_graph(read_source(content, name=input_name))


# xdsl-opt refuses a file unless a front end has the name of its extension.
class BinaryGraphFrontend(TFFrontend):
    name = "pb"


class TextGraphFrontend(TFFrontend):
    name = "pbtxt"


@dataclass(frozen=True)
class TFTarget(Target):
    """`-t tf` prints as tf-opt does."""

    name = "tf"

    def emit(self, ctx: Context, module: ModuleOp, output: IO[str]) -> None:
        print_module(module, output)


def executor_dialect() -> Dialect:
    """The dialect, with a graph op that xDSL's parser can read in custom form."""
    GraphOp.parse = staticmethod(parse_graph)  # type: ignore[assignment]
    return TFExecutor
