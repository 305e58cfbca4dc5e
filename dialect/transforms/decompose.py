"""tf-decompose"""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import SSAValue
from xdsl.passes import ModulePass

from tf_translate.dialect.decompositions.expansion import expand
from tf_translate.dialect.decompositions.registry import DECOMPOSITIONS
from tf_translate.dialect.ir.locations import error_at
from tf_translate.dialect.ir.rules import Declined
from tf_translate.dialect.ir.tensors import spec_of
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.xdsl_compat import UNKNOWN_LOCATION
from tf_translate.dialect.rewriting.driver import apply_patterns, pattern
from tf_translate.dialect.rewriting.rewriter import GraphRewriter
from tf_translate.dialect.support.diagnostics import TranslateError, did_you_mean


@dataclass(frozen=True)
class DecomposePass(ModulePass):
    """Replace composite ops, such as Softmax, by core ops. One that would not be exact stays."""

    name = "tf-decompose"

    ops: tuple[str, ...] = ()
    """Decompose only these."""
    keep: tuple[str, ...] = ()
    """Leave these as they are."""

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        for name in self.ops:
            if name not in DECOMPOSITIONS.rules:
                hint = did_you_mean(name, DECOMPOSITIONS.rules)
                raise TranslateError(f"{self.name}: '{name}' has no decomposition", hint=hint)
        chosen = set(self.ops or DECOMPOSITIONS.rules).difference(self.keep)

        @pattern
        def decompose(op: TFOp, rewriter: GraphRewriter) -> None:
            if op.schema.name in chosen:
                _decompose(op, rewriter)

        apply_patterns(op, decompose)


def _decompose(op: TFOp, rewriter: GraphRewriter) -> None:
    known = [rewriter.constant(operand) or spec_of(operand.type) for operand in op.operands]
    try:
        expansion = expand(op, known, every_result=rewriter.is_output(op))
    except Declined:
        return
    except ValueError as error:
        raise error_at(op, str(error)) from None
    if not expansion.results:
        return
    values: dict[SSAValue, SSAValue] = dict(zip(expansion.arguments, op.operands, strict=True))
    parts = [part.clone(values) for part in expansion.ops]
    for part in parts:
        part.location = UNKNOWN_LOCATION  # The driver names each after the op.
    results = [expansion.results.get(index) for index in range(len(op.results))]
    rewriter.replace(op, parts, [None if value is None else values[value] for value in results])
