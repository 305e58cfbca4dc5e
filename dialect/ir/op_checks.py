"""The base of hand-written ops, and what their checks are made of. Each raises ValueError."""

from abc import ABCMeta
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from xdsl.ir import Operation, OpResult, SSAValue
from xdsl.traits import HasParent, IsTerminator
from xdsl.utils.exceptions import VerifyException

from tf_translate.dialect.ir.attributes import has_kind
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.tensors import dtypes_agree, shapes_agree, spec_of
from tf_translate.dialect.ir.traits import trait_of
from tf_translate.dialect.support.diagnostics import plural


class _NoVirtualSubclasses(ABCMeta):
    """Passes call `isinstance` on every op, and that of an abstract class is three times slower."""

    __instancecheck__ = type.__instancecheck__
    __subclasscheck__ = type.__subclasscheck__


class CheckedOp(Operation, metaclass=_NoVirtualSubclasses):
    """An op whose one check serves both xDSL's verifier and `verify_module`.

    xDSL's declarative ops would be several times slower to build and to verify.
    """

    property_kinds: ClassVar[Mapping[str, str]] = {}
    """The attributes that are stored as properties, each with its kind as an OpDef spells it."""
    required_properties: ClassVar[Collection[str]] = ()

    # By identity, as xDSL's own, but without a call into Python for each look-up in a set.
    __eq__ = object.__eq__
    __hash__ = object.__hash__

    def check(self) -> None:
        """Raise ValueError if the op is malformed. This checks its place and its properties."""
        parents = trait_of(self, HasParent)
        if parents and not isinstance(self.parent_op(), parents.op_types):
            names = (parent.name.removeprefix("builtin.") for parent in parents.op_types)
            raise ValueError(f"must be directly inside a {' or '.join(names)}")
        if trait_of(self, IsTerminator) and self.next_op is not None:
            raise ValueError("must be the last op of its block")
        for name, kind in self.property_kinds.items():
            if name in self.properties and not has_kind(self.properties[name], kind):
                raise ValueError(f"attribute '{name}' must be of kind {kind}")
            if name in self.required_properties and name not in self.properties:
                raise ValueError(f"the required attribute '{name}' is missing")

    def verify_(self) -> None:
        try:
            self.check()
        except ValueError as error:
            raise VerifyException(str(error)) from None


@dataclass(frozen=True)
class OperandAt:
    """Gives an operand a name, as in `predicate = OperandAt(1)`."""

    index: int

    def __get__(self, op: Operation | None, owner: type) -> SSAValue:
        return self if op is None else op.operands[self.index]  # type: ignore[return-value]


@dataclass(frozen=True)
class ResultAt:
    index: int

    def __get__(self, op: Operation | None, owner: type) -> OpResult:
        return self if op is None else op.results[self.index]  # type: ignore[return-value]


def check_count(noun: str, wanted: int | None, count: int) -> None:
    """None allows any number."""
    if wanted is not None and wanted != count:
        raise ValueError(f"needs {plural(wanted, noun)}, but has {count}")


def check_dtype(value: SSAValue, role: str, dtype: DType) -> None:
    spec = spec_of(value.type)
    if not dtypes_agree(spec.dtype, dtype):
        raise ValueError(f"the {role} is a {spec}, but must be {dtype}")


def check_forwarding(operands: Sequence[SSAValue], results: Sequence[SSAValue]) -> None:
    """Any of the operands could be passed on as any of the results."""
    for result in dict.fromkeys(spec_of(value.type) for value in results):
        for given in (spec_of(value.type) for value in operands):
            if not (
                dtypes_agree(given.dtype, result.dtype) and shapes_agree(given.shape, result.shape)
            ):
                raise ValueError(f"cannot pass a {given} on as a {result}")


def check_body(op: Operation, terminator: type[Operation]) -> None:
    region = op.regions[0]
    if len(region.blocks) != 1 or region.block.args:
        raise ValueError("needs one block, without arguments")
    if not isinstance(region.block.last_op, terminator):
        raise ValueError(f"must end with {terminator.name}")


def check_results(given: Sequence[SSAValue], results: Sequence[SSAValue]) -> None:
    """An op's results have the very types that its body gives."""
    if len(given) != len(results):
        raise ValueError(f"has {plural(len(results), 'result')}, but its body gives {len(given)}")
    for index, (inner, outer) in enumerate(zip(given, results, strict=True)):
        if inner.type is not outer.type and inner.type != outer.type:
            raise ValueError(f"result {index} is {outer.type}, but its body gives {inner.type}")
