"""For passes that put the same op, on other layouts or dtypes, in the place of an op."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from xdsl.ir import Operation, SSAValue

from tf_translate.dialect.ir.conventions import TYPE_HINTS
from tf_translate.dialect.ir.functions import FULL_TYPE
from tf_translate.dialect.ir.tensors import TensorSpec, tensor_type
from tf_translate.dialect.ir.tf import TFOp, create_op
from tf_translate.dialect.rewriting.rewriter import GraphRewriter


def variant_of(
    op: TFOp, operands: Sequence[SSAValue], results: Sequence[TensorSpec], **attrs: Any
) -> TFOp:
    """The op on other operands, without the attributes that described its old types."""
    declared = op.schema.attr
    dtypes = [name for name in op.schema.typing_attrs if declared[name].kind == "type"]
    stale = {*dtypes, *TYPE_HINTS, FULL_TYPE}
    kept = {name: value for name, value in op.written_attrs().items() if name not in stale}
    types = [tensor_type(*spec) for spec in results]
    return create_op(op.schema.name, operands, types, kept | attrs)


def replace_by_variant(
    op: TFOp, variant: Operation, results: Sequence[SSAValue], suffix: str, rewriter: GraphRewriter
) -> None:
    """`results` are the variant's, converted back.

    The conversions are likely to cancel, so the variant takes the name unless that is fetched.
    """
    conversions = [value.owner for value in results if value.owner is not variant]
    if conversions and rewriter.is_output(op):
        rewriter.name_after(variant, op, suffix)
    else:
        variant.location = op.location
        for conversion in conversions:
            assert isinstance(conversion, Operation)
            rewriter.name_after(conversion, op, "/restored")
    rewriter.replace(op, [variant], results)
    rewriter.editor.erase_unused(results)


class Conversions:
    """Converted values, so that the users of one value can share its conversion."""

    def __init__(self) -> None:
        self._made: dict[Hashable, tuple[SSAValue, Operation]] = {}
        """Each value, and the user that it was made for."""

    def get(
        self, key: Hashable, user: Operation, rewriter: GraphRewriter, make: Callable[[], SSAValue]
    ) -> SSAValue:
        """Users must ask in the order of their block."""
        if key in self._made:
            made, first_user = self._made[key]
            if first_user is user or _can_share(made, user, rewriter):
                return made
        self._made[key] = make(), user
        return self._made[key][0]


def _can_share(value: SSAValue, user: Operation, rewriter: GraphRewriter) -> bool:
    """Control edges would tie a value to the user that it was made for."""
    op = value.owner
    if not isinstance(op, Operation) or op.parent is not user.parent:
        return False
    return not rewriter.editor.islands.controls(op)
