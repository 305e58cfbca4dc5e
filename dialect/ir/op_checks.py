"""What the checks of the dialects' ops are made of. Each raises ValueError."""

from collections.abc import Collection, Mapping, Sequence

from xdsl.ir import Operation, SSAValue
from xdsl.utils.exceptions import VerifyException

from tf_translate.dialect.ir.attributes import has_kind
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.tensors import dtypes_agree, shapes_agree, spec_of
from tf_translate.dialect.ir.xdsl_compat import body_of, type_of
from tf_translate.dialect.support.diagnostics import plural


class CheckedOp(Operation):
    """An op whose one check serves both xDSL's verifier and `verify_module`."""

    def check(self) -> None:
        """Raise ValueError if the op is malformed."""
        raise NotImplementedError

    def verify_(self) -> None:
        try:
            self.check()
        except ValueError as error:
            raise VerifyException(str(error)) from None


def check_count(noun: str, wanted: int | None, count: int) -> None:
    """None allows any number."""
    if wanted is not None and wanted != count:
        raise ValueError(f"needs {plural(wanted, noun)}, but has {count}")


def check_properties(op: Operation, kinds: Mapping[str, str], required: Collection[str]) -> None:
    for name, kind in kinds.items():
        if name not in op.properties:
            if name in required:
                raise ValueError(f"the required attribute '{name}' is missing")
        elif not has_kind(op.properties[name], kind):
            raise ValueError(f"attribute '{name}' must be of kind {kind}")


def check_dtype(value: SSAValue, role: str, dtype: DType) -> None:
    spec = spec_of(type_of(value))
    if not dtypes_agree(spec.dtype, dtype):
        raise ValueError(f"the {role} is a {spec}, but must be {dtype}")


def check_forwarding(operands: Sequence[SSAValue], results: Sequence[SSAValue]) -> None:
    """Any of the operands could be passed on as any of the results."""
    for result in map(spec_of, map(type_of, results)):
        for given in map(spec_of, map(type_of, operands)):
            if not (
                dtypes_agree(given.dtype, result.dtype) and shapes_agree(given.shape, result.shape)
            ):
                raise ValueError(f"cannot pass a {given} on as a {result}")


def check_body(op: Operation, terminator: type[Operation]) -> None:
    if len(op.regions[0].blocks) != 1 or body_of(op).args:
        raise ValueError("needs one block, without arguments")
    if type(body_of(op).last_op) is not terminator:
        raise ValueError(f"must end with {terminator.name}")


def check_results(given: Sequence[SSAValue], results: Sequence[SSAValue]) -> None:
    """An op's results have the very types that its body gives."""
    if len(given) != len(results):
        raise ValueError(f"has {plural(len(results), 'result')}, but its body gives {len(given)}")
    for index, (inner, outer) in enumerate(zip(given, results, strict=True)):
        if type_of(inner) is not type_of(outer) and type_of(inner) != type_of(outer):
            raise ValueError(f"result {index} is {outer.type}, but its body gives {inner.type}")
