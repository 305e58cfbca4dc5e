"""The ops that have a syntax of their own, each with its parser and its printer."""

from collections.abc import Callable
from functools import partial

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import CallOp, FuncOp, ReturnOp
from xdsl.ir import Operation

from tf_translate.dialect.ir import tf_executor as executor
from tf_translate.dialect.syntax import executor_forms as nodes
from tf_translate.dialect.syntax import func_forms as funcs

_FORMS: dict[type[Operation], tuple[Callable[..., Operation], Callable[..., None]]] = {
    ModuleOp: (funcs.parse_module, funcs.print_module),
    FuncOp: (funcs.parse_function, funcs.print_function),
    CallOp: (funcs.parse_call, funcs.print_call),
    **{
        cls: (partial(funcs.parse_terminator, cls), funcs.print_terminator)
        for cls in (ReturnOp, executor.FetchOp, executor.YieldOp)
    },
    **{cls: (partial(nodes.parse_node, cls), nodes.print_node) for cls in nodes.SHORT_FORMS},
    executor.GraphOp: (partial(nodes.parse_container, executor.GraphOp), nodes.print_container),
    executor.IslandOp: (nodes.parse_island, nodes.print_island),
    executor.EnterOp: (nodes.parse_enter, nodes.print_enter),
    executor.SwitchNOp: (nodes.parse_switch_n, nodes.print_switch_n),
    executor.NextIterationSinkOp: (nodes.parse_sink, nodes.print_sink),
    executor.ControlTriggerOp: (nodes.parse_control_trigger, nodes.print_control_trigger),
}

PARSERS = {cls.name: parse for cls, (parse, _) in _FORMS.items()}
PARSERS["arith.constant"] = funcs.parse_constant
PRINTERS = {cls: print_op for cls, (_, print_op) in _FORMS.items()}
