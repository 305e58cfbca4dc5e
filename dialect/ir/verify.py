"""Verify all of a module but its shapes, in linear time, with errors that name the node."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from xdsl.dialects.builtin import FunctionType, ModuleOp, StringAttr, SymbolRefAttr
from xdsl.dialects.func import CallOp, FuncOp, ReturnOp
from xdsl.ir import Attribute, Block, Operation, Region
from xdsl.traits import IsTerminator
from xdsl.utils.exceptions import VerifyException

from tf_translate.dialect.ir.locations import error_at
from tf_translate.dialect.ir.op_checks import CheckedOp
from tf_translate.dialect.ir.tensors import dtypes_agree, find_spec
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_executor import CONTROL, ExecutorOp, GraphOp, IslandOp, YieldOp
from tf_translate.dialect.ir.tf_regions import REGION_OPS, RegionOp
from tf_translate.dialect.ir.tf_saved_model import verify_saved_model
from tf_translate.dialect.ir.traits import CallKind, CallLike, trait_of
from tf_translate.dialect.ir.xdsl_compat import body_of, operands_of, ops_of, successors_of, type_of
from tf_translate.dialect.support.diagnostics import plural

OpGroups: TypeAlias = Sequence[Sequence[Operation]]
"""A module's tf ops, in groups that have one name and the same types and attributes."""


def verify_structure(module: ModuleOp, *, strict: bool = True) -> dict[ModuleOp, OpGroups]:
    """Raise TranslateError at the first malformed op. Returns the ops of it and each inner module.

    Without `strict`, ops are held only to what TensorFlow's MLIR verifier checks of a signature.
    """
    verifier = _Verifier(strict)
    verifier.module(module)
    return verifier.groups


def passes_operands_on(op: Operation, *, strict: bool) -> CallLike | None:
    """The trait of a tf op that is checked against its callees."""
    call = trait_of(op, CallLike)
    if call is None or call.kind in (CallKind.FOR, CallKind.BATCH):  # These change the operands.
        return None
    return call if isinstance(op, TFOp) and (strict or op.schema.in_mlir) else None


class _Verifier:
    def __init__(self, strict: bool) -> None:
        self._strict = strict
        self._functions: dict[str, FuncOp] = {}
        self._visible: set[int] = set()
        self._passed: dict[object, list[Operation]] = {}
        self.groups: dict[ModuleOp, OpGroups] = {}

    def module(self, module: ModuleOp) -> None:
        outer = self._functions, self._passed  # The same call may be wrong in another module.
        self._functions, self._passed = {}, {}
        for op in module.body.ops:
            if (
                isinstance(op, FuncOp)
                and self._functions.setdefault(op.sym_name.data, op) is not op
            ):
                raise error_at(op, f"@{op.sym_name.data} is defined twice")
        self._isolated(module.body)
        verify_saved_model(module)
        self.groups[module] = list(self._passed.values())
        self._functions, self._passed = outer

    def _isolated(self, region: Region) -> None:
        outer, self._visible = self._visible, set()
        self._region(region)
        self._visible = outer

    def _region(self, region: Region) -> None:
        blocks = list(region.blocks)
        defined = [id(argument) for block in blocks for argument in block.args]
        if len(blocks) > 1:  # No order is checked between blocks; TensorFlow graphs have one.
            defined += (id(value) for block in blocks for op in block.ops for value in op.results)
        self._visible.update(defined)
        in_graph = type(region.parent) is GraphOp
        for block in blocks:
            for op in ops_of(block):
                if not (in_graph and type(op) is IslandOp and self._is_plain_island(op)):
                    if in_graph and not isinstance(op, ExecutorOp):
                        raise error_at(op, "must be in an island to be in a tf_executor.graph")
                    self._op(op)
                results = list(map(id, op.results))
                self._visible.update(results)
                defined += results
        self._visible.difference_update(defined)

    def _is_plain_island(self, island: IslandOp) -> bool:
        """Verify the usual island, around one tf op, without the general machinery."""
        if len(island.regions) != 1 or island.regions[0].first_block is None:
            return False
        block = body_of(island)
        ops = ops_of(block)
        if len(ops) != 2 or block.next_block or block.args or type(ops[1]) is not YieldOp:
            return False
        inner, controls = ops[0], operands_of(island)
        if (
            inner.regions
            or not hasattr(inner, "schema")
            or ops[1].results
            or operands_of(ops[1]) != inner.results
            or [*map(type_of, inner.results), CONTROL] != list(map(type_of, island.results))
            or any(type_of(control) is not CONTROL for control in controls)
            or not self._visible.issuperset(map(id, controls))
        ):
            return False
        self._op(inner)
        return True

    def _op(self, op: Operation) -> None:
        operands = operands_of(op)
        if not self._visible.issuperset(map(id, operands)):
            index = next(i for i, value in enumerate(operands) if id(value) not in self._visible)
            raise error_at(op, f"operand {index} is used where it is not defined")
        try:
            self._check(op)
        except (ValueError, VerifyException) as error:
            raise error_at(op, str(error).strip()) from None
        if successors_of(op) and any(block.prev_block is None for block in op.successors):
            raise error_at(op, "cannot branch to the first block of a region")
        if not op.regions:
            return
        if type(op) is ModuleOp:
            self.module(op)
            return
        for region in op.regions:
            (self._isolated if type(op) is FuncOp else self._region)(region)

    def _check(self, op: Operation) -> None:
        if isinstance(op, TFOp):
            self._check_tf_op(op)
        elif isinstance(op, CheckedOp):
            op.check()
            if isinstance(op, RegionOp):
                self._passed[op] = [op]
        elif isinstance(op, CallOp):
            self._check_call(op, op.callee, op.operand_types, op.result_types)
        elif isinstance(op, ReturnOp):
            _check_return(op)
        elif isinstance(op, FuncOp):
            _check_function(op)
        elif not isinstance(op, ModuleOp):
            # xDSL's own checks of a function or a module would walk all that it holds.
            op.verify_()

    def _check_tf_op(self, op: TFOp) -> None:
        properties, attrs = op.properties, op.attributes
        key = (
            type(op),
            len(op.results),
            *map(id, map(type_of, operands_of(op) + op.results)),
            *properties,
            *map(id, properties.values()),
            *attrs,
            *map(id, attrs.values()),
        )
        if alike := self._passed.get(key):
            alike.append(op)
            return
        if op.regions and not op.schema.is_opaque:
            raise ValueError("takes no regions")
        if any(op.name == reserved.name for reserved in REGION_OPS):
            raise ValueError("the tf dialect keeps this name for an op with regions")
        op.check(strict=self._strict)
        if call := passes_operands_on(op, strict=self._strict):
            self._check_callees(op, call)
        self._passed[key] = [op]

    def _check_callees(self, op: TFOp, call: CallLike) -> None:
        for name in call.callees:
            written = op.get_attr_or_prop(name)
            results = None if name == "cond" else op.result_types
            for callee in written if isinstance(written, Iterable) else (written,):
                if isinstance(callee, SymbolRefAttr):
                    self._check_call(op, callee, op.operand_types[call.own_operands :], results)

    def _check_call(
        self,
        op: Operation,
        callee: SymbolRefAttr,
        operands: Sequence[Attribute],
        results: Sequence[Attribute] | None,
    ) -> None:
        name = callee.root_reference.data
        if name not in self._functions:
            raise ValueError(f"calls @{name}, which is not a function of the module")
        signature = self._functions[name].function_type
        if results is None and len(signature.outputs) != 1:
            raise ValueError(f"the loop condition @{name} must have one result")
        sides = [("argument", signature.inputs.data, operands)]
        # Of a tf op that merely calls, MLIR checks only the number of arguments.
        call = trait_of(op, CallLike)
        is_loose = not self._strict and isinstance(op, TFOp) and call and call.kind is CallKind.CALL
        if results is not None and not is_loose:
            sides.append(("result", signature.outputs.data, results))
        for noun, declared, given in sides:
            if len(declared) != len(given):
                raise ValueError(
                    f"@{name} has {plural(len(declared), noun)}, but the call has {len(given)}"
                )
            for index, (wanted, actual) in enumerate(zip(declared, given, strict=True)):
                fits = wanted == actual if isinstance(op, CallOp) else _same_dtype(wanted, actual)
                if not fits and not is_loose:
                    raise ValueError(f"{noun} {index} of @{name} is {wanted}, not {actual}")


def _same_dtype(first: Attribute, second: Attribute) -> bool:
    a, b = find_spec(first), find_spec(second)
    return a is not None and b is not None and dtypes_agree(a.dtype, b.dtype)


def _check_function(function: FuncOp) -> None:
    signature = function.function_type
    if not isinstance(signature, FunctionType) or not isinstance(function.sym_name, StringAttr):
        raise ValueError("needs a name and a function type")
    if not function.is_declaration and signature.inputs.data != function.body.blocks[0].arg_types:
        raise ValueError("its arguments do not have the types that its function type says")
    for noun, attrs, types in (
        ("argument", function.arg_attrs, signature.inputs),
        ("result", function.res_attrs, signature.outputs),
    ):
        if attrs is not None and len(attrs) != len(types):
            raise ValueError(f"has {plural(len(types), noun)}, but attributes for {len(attrs)}")
    if not all(map(_is_terminated, function.body.blocks)):
        raise ValueError("must end with a return")


def _is_terminated(block: Block) -> bool:
    return block.last_op is not None and block.last_op.has_trait(IsTerminator)


def _check_return(op: ReturnOp) -> None:
    function = op.parent_op()
    if not isinstance(function, FuncOp) or op.next_op is not None:
        raise ValueError("must be the last op of a function")
    declared = function.function_type.outputs.data
    if declared != tuple(op.operand_types):
        wanted, given = (", ".join(map(str, types)) for types in (declared, op.operand_types))
        raise ValueError(f"returns ({given}), but the function's type says ({wanted})")
