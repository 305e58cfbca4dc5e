"""MLIR's Pattern Description Language, run by xDSL's interpreter on our rewrite driver."""

from dataclasses import dataclass
from pathlib import Path

from xdsl.context import Context
from xdsl.dialects import pdl
from xdsl.dialects.builtin import ModuleOp
from xdsl.interpreters.pdl import PDLRewritePattern
from xdsl.ir import Operation
from xdsl.passes import ModulePass
from xdsl.pattern_rewriter import PatternRewriter

from tf_translate.dialect.rewriting.driver import Pattern, apply_patterns
from tf_translate.dialect.support.diagnostics import Place, TranslateError
from tf_translate.dialect.syntax.parser import parse_module


@dataclass(frozen=True)
class ApplyPDLPass(ModulePass):
    """Apply the PDL patterns of a file, or those in the module itself."""

    name = "tf-apply-pdl"

    pdl_file: str | None = None

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        holder = op if self.pdl_file is None else _read(self.pdl_file)
        found = [each for each in holder.walk() if isinstance(each, pdl.PatternOp)]
        if not found:
            raise TranslateError(f"{self.name}: {self.pdl_file or 'the module'} has no pdl.pattern")
        found.sort(key=lambda each: -each.benefit.value.data)
        apply_patterns(op, *(_PDLPattern(each, ctx) for each in found))


def _read(path: str) -> ModuleOp:
    try:
        text = Path(path).read_text(encoding="utf-8")
    except (OSError, UnicodeDecodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is not text"
        raise TranslateError(f"cannot read the patterns: {cause}", Place(path)) from None
    return parse_module(text, path)


class _PDLPattern(Pattern):
    def __init__(self, definition: pdl.PatternOp, ctx: Context) -> None:
        self.name = f"@{definition.sym_name.data}" if definition.sym_name else "a pdl.pattern"
        rewrite = definition.body.block.last_op
        root = rewrite.root.owner if isinstance(rewrite, pdl.RewriteOp) and rewrite.root else None
        if not isinstance(rewrite, pdl.RewriteOp) or not isinstance(root, pdl.OperationOp):
            raise TranslateError(f"{self.name} must end in a pdl.rewrite that names its root op")
        self._root_name = root.opName.data if root.opName else None
        self._interpreted = PDLRewritePattern(rewrite, ctx)

    def has_root(self, op_class: type[Operation]) -> bool:
        return self._root_name in (None, op_class.name)

    def match_and_rewrite(self, op: Operation, rewriter: PatternRewriter, /) -> None:
        self._interpreted.match_and_rewrite(op, rewriter)
