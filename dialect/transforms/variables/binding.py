"""Trade the arguments of an entry function for ops inside it, and back."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from xdsl.dialects.builtin import ModuleOp, StringAttr, SymbolRefAttr
from xdsl.dialects.func import CallOp, FuncOp, ReturnOp
from xdsl.ir import Block, BlockArgument, Operation, Region, SSAValue

from tf_translate.dialect.analysis.graph_view import graphs_of, members_of, sole_graph, unwrapped
from tf_translate.dialect.ir.attributes import to_attribute
from tf_translate.dialect.ir.constants import ConstantAttr
from tf_translate.dialect.ir.editing import erase_ops, identity
from tf_translate.dialect.ir.functions import ENTRY_FUNCTION, functions_of, nested_ops
from tf_translate.dialect.ir.locations import error_at
from tf_translate.dialect.ir.tensors import tensor_type
from tf_translate.dialect.ir.tf import TFOp, create_op
from tf_translate.dialect.ir.tf_executor import IslandOp
from tf_translate.dialect.ir.tf_saved_model import (
    BOUND_INPUT,
    EXPORTED_NAMES,
    INITIALIZER_TYPE,
    GlobalTensorOp,
    SessionInitializerOp,
    argument_attrs,
    bound_arguments,
    global_tensors_of,
    initializer_names,
    set_argument_attrs,
)
from tf_translate.dialect.ir.traits import Variable, trait_of
from tf_translate.dialect.ir.xdsl_compat import name_location, replace_values
from tf_translate.dialect.support.names import NameSupply


def bind_constants(
    function: FuncOp, constants: Iterable[tuple[BlockArgument, str, ConstantAttr[Any]]]
) -> None:
    """Replace arguments of a function that nothing calls with named constants."""
    made: dict[SSAValue, Operation] = {
        argument: create_op("Const", (), [argument.type], {"value": value}, name_location(name))
        for argument, name, value in constants
    }
    replace_arguments(function, made)


def replace_arguments(function: FuncOp, made: Mapping[SSAValue, Operation]) -> None:
    """Replace arguments with the results of new ops without operands."""
    graph = sole_graph(function)
    if graph:
        made = {argument: IslandOp.wrapping(op) for argument, op in made.items()}
    block = graph.body if graph else function.body.block
    assert block.first_op is not None
    block.insert_ops_before(list(made.values()), block.first_op)
    replace_values({argument: op.results[0] for argument, op in made.items()})
    attrs = dict(zip(function.args, argument_attrs(function), strict=True))
    for argument in reversed(function.args):
        if argument in made:
            function.body.block.erase_arg(argument)
    set_argument_attrs(function, [attrs[argument] for argument in function.args])


def bind_handles(function: FuncOp, variables: Sequence[GlobalTensorOp]) -> None:
    """Replace each VarHandleOp of a graph with an argument that is bound to its shared name."""
    islands: dict[str, list[Operation]] = {}
    for member in (member for graph in graphs_of(function) for member in members_of(graph)):
        if isinstance(op := unwrapped(member), TFOp) and op.name == "tf.VarHandleOp":
            islands.setdefault(op.attr("shared_name"), []).append(member)
    attrs, block = argument_attrs(function), function.body.block
    replacements: dict[SSAValue, SSAValue] = {}
    for variable in (variable for variable in variables if variable.symbol in islands):
        argument = block.insert_arg(variable.argument_type, len(attrs))
        attrs.append({BOUND_INPUT: SymbolRefAttr(variable.symbol)})
        for island in islands[variable.symbol]:
            replacements[island.results[0]] = argument
            if island.results[-1].uses and island.parent:  # An argument has no control result.
                pivot = IslandOp.wrapping(identity(argument, island.location))
                island.parent.insert_op_before(pivot, island)
                replacements[island.results[-1]] = pivot.control
    replace_values(replacements)
    erase_ops(island for group in islands.values() for island in group)
    set_argument_attrs(function, attrs)


def refuse_second_handles(module: ModuleOp, symbols: Collection[str]) -> None:
    """A function that names one of these variables itself would get another, separate one."""
    for op in nested_ops(module) if symbols else ():
        if (
            isinstance(op, TFOp)
            and trait_of(op, Variable)
            and op.attr("shared_name", "") in symbols
        ):
            cause = f"the variable '{op.attr('shared_name')}' is not passed to this function"
            hint = "run tf-ref-variables-to-resources before tf-standard-pipeline"
            raise error_at(op, f"{cause}, which opens it by its name", hint=hint)


def declare_variables(module: ModuleOp, initializer_name: str) -> None:
    """Replace the global tensors with VarHandleOps, and an initializer that gives them values."""
    variables = global_tensors_of(module)
    functions = functions_of(module)

    def handle(symbol: str) -> Operation:
        types, location = [variables[symbol].argument_type], name_location(symbol)
        return create_op("VarHandleOp", (), types, {"shared_name": symbol}, location)

    for function in functions.values():
        if bound := [(a, s) for a, s in bound_arguments(function) if s in variables]:
            replace_arguments(function, {argument: handle(symbol) for argument, symbol in bound})
    steps: list[Operation] = []
    for symbol, variable in variables.items():
        if variable.value is not None:
            types, location = (
                [tensor_type(*variable.value.spec)],
                name_location(f"{symbol}/initial"),
            )
            operands = (
                handle(symbol),
                create_op("Const", (), types, {"value": variable.value}, location),
            )
            results = [operand.results[0] for operand in operands]
            steps += [*operands, create_op("AssignVariableOp", results, ())]
    erase_ops(variables.values())
    if steps:
        _initialize_first(module, NameSupply(functions).fresh(initializer_name), steps)


def _initialize_first(module: ModuleOp, symbol: str, steps: list[Operation]) -> None:
    """Make one initializer, which takes these steps and then calls those that there were."""
    functions = functions_of(module)
    for name in initializer_names(module):
        earlier = functions[name]
        earlier.sym_visibility = StringAttr("private")
        for key in (EXPORTED_NAMES, INITIALIZER_TYPE, ENTRY_FUNCTION):
            earlier.attributes.pop(key, None)
        steps.append(CallOp(name, (), ()))
    erase_ops([op for op in module.body.ops if isinstance(op, SessionInitializerOp)])
    function = FuncOp(symbol, ((), ()), Region(Block([*steps, ReturnOp()])))
    function.attributes[EXPORTED_NAMES] = to_attribute([symbol])
    function.attributes[INITIALIZER_TYPE] = to_attribute("init_op")
    module.body.block.add_ops([function, SessionInitializerOp.of([symbol])])
