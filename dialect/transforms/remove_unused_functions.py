"""tf-remove-unused-functions: takes any form."""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import DictionaryAttr, ModuleOp
from xdsl.passes import ModulePass

from tf_translate.dialect.analysis.call_graph import CallGraph, module_table
from tf_translate.dialect.ir.editing import erase_ops
from tf_translate.dialect.ir.functions import (
    LIBRARY_GRADIENTS,
    OPAQUE_FUNCTIONS,
    functions_of,
    original_name,
)


@dataclass(frozen=True)
class RemoveUnusedFunctionsPass(ModulePass):
    """Remove the private functions that nothing public leads to."""

    name = "tf-remove-unused-functions"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        remove_functions(op, CallGraph(op).unused())


def remove_functions(module: ModuleOp, names: set[str]) -> None:
    """Remove functions, named as in `CallGraph`, with their entries in the module's tables."""
    gone = [function for name, function in functions_of(module).items() if name in names]
    opaque = names & module_table(module, OPAQUE_FUNCTIONS).keys()
    library_names = {*map(original_name, gone), *opaque}
    erase_ops(gone)
    for key in (OPAQUE_FUNCTIONS, LIBRARY_GRADIENTS):
        table = module_table(module, key)
        if kept := {name: value for name, value in table.items() if name not in library_names}:
            module.attributes[key] = DictionaryAttr(kept)
        else:
            module.attributes.pop(key, None)
