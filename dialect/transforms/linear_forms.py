"""Prove that two small integer tensors, computed at run time, differ by a constant.

Each element is followed as a sum of a number and of elements that are not known.
"""

from collections import Counter
from collections.abc import Hashable
from typing import TypeAlias

import numpy as np
from xdsl.ir import SSAValue

from tf_translate.dialect import ops
from tf_translate.dialect.ir.rules import Declined
from tf_translate.dialect.kernels import Array, KernelError, PreparedKernel
from tf_translate.dialect.rewriting.queries import computed_constant
from tf_translate.dialect.rewriting.rewriter import GraphRewriter
from tf_translate.dialect.rewriting.values import static_shape

_Form: TypeAlias = Counter[Hashable]
"""The coefficient of each unknown element. That of `_ONE` is the number."""
_ONE = 1
_Arithmetic: TypeAlias = ops.AddOp | ops.AddV2Op | ops.SubOp
_Movement: TypeAlias = ops.StridedSliceOp | ops.SliceOp | ops.ReshapeOp | ops.IdentityOp
_MAX_DEPTH = 16
_MAX_ELEMENTS = 64


def constant_difference(first: SSAValue, second: SSAValue, rewriter: GraphRewriter) -> Array | None:
    forms = _Forms(rewriter)
    difference = forms.combined(forms.of(first), forms.of(second), -1)
    if difference is None:
        return None
    found = [forms.table[index] for index in difference.flat]
    if any(count and term != _ONE for form in found for term, count in form.items()):
        return None
    return np.array([form[_ONE] for form in found]).reshape(difference.shape)


class _Forms:
    """A tensor is an array of indexes into `table`, so the kernels can move its elements."""

    def __init__(self, rewriter: GraphRewriter) -> None:
        self._rewriter = rewriter
        self._known: dict[SSAValue, Array | None] = {}
        self.table: list[_Form] = []

    def of(self, value: SSAValue, depth: int = 0) -> Array | None:
        if value not in self._known:
            shape = static_shape(value)
            if shape is None or np.prod(shape) > _MAX_ELEMENTS:
                return None
            found = self._computed(value, depth) if depth < _MAX_DEPTH else None
            if found is None:
                found = self._added([Counter({(value, i): 1}) for i in np.ndindex(shape)], shape)
            self._known[value] = found
        return self._known[value]

    def combined(self, first: Array | None, second: Array | None, sign: int) -> Array | None:
        if first is None or second is None:
            return None
        first, second = np.broadcast_arrays(first, second)
        forms = [self.table[index].copy() for index in first.flat]
        for form, index in zip(forms, second.flat, strict=True):
            form.update({term: sign * count for term, count in self.table[index].items()})
        return self._added(forms, first.shape)

    def _added(self, forms: list[_Form], shape: tuple[int, ...]) -> Array:
        self.table += forms
        return np.arange(len(self.table) - len(forms), len(self.table)).reshape(shape)

    def _computed(self, value: SSAValue, depth: int) -> Array | None:
        op = value.owner
        if (constant := computed_constant(value, self._rewriter)) is not None:
            numbers = constant.numpy()
            return self._added([Counter({_ONE: int(n)}) for n in numbers.flat], numbers.shape)
        if isinstance(op, _Arithmetic):
            sign = -1 if isinstance(op, ops.SubOp) else 1
            return self.combined(self.of(op.x, depth + 1), self.of(op.y, depth + 1), sign)
        if not isinstance(op, _Movement | ops.PackOp | ops.ConcatV2Op):
            return None
        moved = 1 if isinstance(op, _Movement) else len(op.values)
        data = [self.of(operand, depth + 1) for operand in op.operands[:moved]]
        settings = [computed_constant(each, self._rewriter) for each in op.operands[moved:]]
        arrays = [*data, *(None if each is None else each.numpy() for each in settings)]
        known = [array for array in arrays if array is not None]
        try:
            return PreparedKernel(op)(known)[0] if len(known) == len(arrays) else None
        except (KernelError, Declined):
            return None
