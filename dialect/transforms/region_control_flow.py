"""Between tf.If, tf.Case and tf.While and their forms with regions. Both passes take any form."""

from collections.abc import Sequence
from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ArrayAttr, BoolAttr, ModuleOp, StringAttr, SymbolRefAttr
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Attribute, Block, Operation, Region, SSAValue
from xdsl.passes import ModulePass
from xdsl.traits import ConstantLike

from tf_translate.dialect.analysis.call_graph import CallGraph, function_names, function_stem
from tf_translate.dialect.analysis.graph_view import captured_values
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.editing import (
    copy_op,
    derived_location,
    erase_ops,
    is_ref,
    replace_operands,
    take_ops,
)
from tf_translate.dialect.ir.functions import NEEDED_BY, nested_ops
from tf_translate.dialect.ir.locations import copy_position, error_at, node_kind, node_name
from tf_translate.dialect.ir.tensors import tensor_type
from tf_translate.dialect.ir.tf import TFOp, create_op
from tf_translate.dialect.ir.tf_regions import (
    CaseRegionOp,
    IfRegionOp,
    RegionOp,
    RegionYieldOp,
    WhileRegionOp,
    yielded,
)
from tf_translate.dialect.ir.traits import trait_of
from tf_translate.dialect.ir.xdsl_compat import replace_values
from tf_translate.dialect.support.names import NameSupply

_REGION_FORMS: dict[str, type[RegionOp]] = {
    "If": IfRegionOp,
    "Case": CaseRegionOp,
    "While": WhileRegionOp,
}
_LOOP_PROPERTIES = ("parallel_iterations", "shape_invariant")
_CONDITION = tensor_type(dtypes.BOOL, ())


@dataclass(frozen=True)
class RegionsToFunctionalPass(ModulePass):
    """Turn tf.IfRegion, tf.CaseRegion and tf.WhileRegion into ops that call functions."""

    name = "tf-region-control-flow-to-functional"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        outline_regions(op)


@dataclass(frozen=True)
class FunctionalToRegionsPass(ModulePass):
    """Turn tf.If, tf.Case and tf.While into ops with regions, which call their functions."""

    name = "tf-functional-control-flow-to-regions"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        calls = CallGraph(op)
        for each in list(nested_ops(op)):
            form = _REGION_FORMS.get(node_kind(each).removeprefix("Stateless"))
            if form and isinstance(each, TFOp) and (callees := calls.callees(each)):
                _put_in_regions(each, form, callees)


def outline_regions(module: ModuleOp) -> None:
    ops = [op for op in nested_ops(module) if isinstance(op, RegionOp)]
    names = function_names(module)
    for op in reversed(ops):  # From the inside out, so that each op is moved once.
        _outline(op, module, names)


def _outline(op: RegionOp, module: ModuleOp, names: NameSupply) -> None:
    """What the regions capture is passed in, and in a loop also passed on. Constants are copied."""
    captured = captured_values(op)
    passed = [value for value in captured if not _is_constant(value)]
    if any(is_ref(value.type) for value in passed):
        hint = "run tf-ref-variables-to-resources first"
        raise error_at(op, "a region uses a ref, which cannot be passed to a function", hint=hint)
    attrs: dict[str, Attribute] = {**op.attributes, "is_stateless": op.properties["is_stateless"]}
    types = list(op.result_types)

    def function(block: Block, role: str, results: Sequence[SSAValue]) -> SymbolRefAttr:
        given = op.properties.get(f"_{role}_func_name")
        stem = function_stem(node_name(op) or "", kind.lower())
        name = names.fresh(given.data if isinstance(given, StringAttr) else f"{stem}_{role}")
        module.body.block.add_op(_as_function(name, block, passed, results))
        return SymbolRefAttr(name)

    kind = node_kind(op).removesuffix("Region")
    if isinstance(op, WhileRegionOp):
        attrs["cond"] = function(op.condition, "cond", yielded(op.condition)[:1])
        attrs["body"] = function(op.body, "body", [*yielded(op.body), *passed])
        attrs |= {key: op.properties[key] for key in _LOOP_PROPERTIES if key in op.properties}
        types += (value.type for value in passed)
    elif isinstance(op, IfRegionOp):
        for role, block in zip(("then", "else"), op.blocks, strict=True):
            attrs[f"{role}_branch"] = function(block, role, yielded(block))
    else:
        branches = [function(b, f"branch{i}", yielded(b)) for i, b in enumerate(op.blocks)]
        attrs["branches"] = ArrayAttr(branches)
    _replace(op, [create_op(kind, [*op.operands, *passed], types, attrs, op.location)])


def _is_constant(value: SSAValue) -> bool:
    return isinstance(value.owner, Operation) and trait_of(value.owner, ConstantLike) is not None


def _as_function(
    name: str, block: Block, passed: Sequence[SSAValue], results: Sequence[SSAValue]
) -> FuncOp:
    """Move a region's ops into a function, which takes `passed` after the block's arguments."""
    arguments = [*block.args, *passed]
    body = Block(arg_types=[value.type for value in arguments])
    inner: dict[SSAValue, SSAValue] = dict(zip(arguments, body.args, strict=True))
    *ops, end = take_ops(block)
    ops.append(ReturnOp(*results))
    erase_ops([end])
    body.add_ops(ops)
    signature = body.arg_types, [value.type for value in results]
    function = FuncOp(name, signature, Region(body), "private")
    for value in captured_values(function):
        if value not in inner and isinstance(value.owner, Operation):
            constant = copy_op(value.owner, ())
            body.insert_op_before(constant, ops[0])
            inner[value] = constant.results[0]
    replace_operands(ops, inner)
    return function


def _replace(old: Operation, new_ops: Sequence[Operation]) -> None:
    assert old.parent is not None
    old.parent.insert_ops_before(new_ops, old)
    copy_position(old, new_ops[-1])
    replace_values(dict(zip(old.results, new_ops[-1].results, strict=False)))
    erase_ops([old])


def _put_in_regions(op: TFOp, form: type[RegionOp], callees: Sequence[FuncOp]) -> None:
    if any("." in key and not key.startswith("tf.") for key in op.attributes):
        return  # A region has no place for the attributes of a function, such as `body._hint`.
    is_stateless = op.schema.name.startswith("Stateless") or op.attr("is_stateless", False)
    attrs = {
        key: value
        for key, value in op.written_attrs().items()
        if key.startswith("_") or key in ("device", NEEDED_BY, *_LOOP_PROPERTIES)
    }
    attrs["is_stateless"] = BoolAttr.from_bool(is_stateless)
    operands = list(op.operands if form is WhileRegionOp else op.operands[:1])
    blocks: list[Block] = []
    for callee in callees:
        block = Block(arg_types=callee.function_type.inputs if form is WhileRegionOp else ())
        call = create_op(
            "PartitionedCall" if is_stateless else "StatefulPartitionedCall",
            block.args if form is WhileRegionOp else op.operands[1:],
            callee.function_type.outputs.data,
            {"f": SymbolRefAttr(callee.sym_name)},
        )
        is_condition = form is WhileRegionOp and not blocks
        ops = [call, *(_as_condition(call.results[0], op) if is_condition else ())]
        block.add_ops([*ops, RegionYieldOp.create(operands=ops[-1].results)])
        blocks.append(block)
    before = _as_condition(operands[0], op) if form is IfRegionOp else []
    operands = list(before[0].results) if before else operands
    _replace(op, [*before, form.around(operands, op.result_types, blocks, attrs, op.location)])


def _as_condition(value: SSAValue, user: Operation) -> list[Operation]:
    """A ToBool, unless the value is the boolean scalar that a region form needs."""
    if value.type == _CONDITION:
        return []
    return [create_op("ToBool", [value], [_CONDITION], location=derived_location(user, "ToBool"))]
