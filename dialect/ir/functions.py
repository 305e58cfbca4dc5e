"""Functions in a module, and the attributes that carry what a graph has and MLIR lacks.

docs/reference/ir.md describes each attribute.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, ModuleOp, StringAttr, SymbolRefAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue

from tf_translate.dialect.ir.tf_type import FuncAttr
from tf_translate.dialect.ir.xdsl_compat import push_inner_ops

MAIN = "main"

# On the module.
VERSIONS = "tf.versions"
OP_DEFS = "tf.op_defs"
OPAQUE_FUNCTIONS = "tf.opaque_functions"
ABSENT_COLOCATIONS = "tf.absent_colocations"
LIBRARY_GRADIENTS = "tf.library_gradients"
SIGNATURES = "tf.signatures"
SAVER = "tf.saver"

# On a function.
ENTRY_FUNCTION = "tf.entry_function"
ORIGINAL_NAME = "tf._original_func_name"
IS_STATEFUL = "tf.signature.is_stateful"
GRADIENT = "tf.gradient"
INPUT_NAMES = "tf.input_names"
OUTPUT_NAMES = "tf.output_names"
CONTROL_OUTPUT_NAMES = "tf.control_output_names"
INSTANCE_OF = "tf.instance_of"

# On an op. OUTPUT_NAMES is also on an op whose signature is unknown.
FULL_TYPE = "tf.full_type"
ARGUMENT_CONTROLS = "tf.argument_controls"
NEEDED_BY = "tf.needed_by"
PACKED_STRINGS = "tf.packed_strings"
ORIGINAL_OP = "tf.op"
OWN_DEVICE = "tf.attr.device"

# On an argument or result.
DEVICE = "tf.device"

_MAY_NAME_FUNCTIONS = frozenset({SymbolRefAttr, FuncAttr, ArrayAttr, DictionaryAttr})


class EntryNames(NamedTuple):
    """The tensors that an entry function's arguments and results stand for, and its targets."""

    inputs: Sequence[str] = ()
    outputs: Sequence[str] = ()
    control_outputs: Sequence[str] = ()


def entry_names(function: FuncOp) -> EntryNames | None:
    names = function.attributes.get(ENTRY_FUNCTION)
    if not isinstance(names, DictionaryAttr):
        return None
    fields = (names.data.get(field) for field in EntryNames._fields)
    return EntryNames(
        *(
            text.data.split(",") if isinstance(text, StringAttr) and text.data else []
            for text in fields
        )
    )


def set_entry_names(function: FuncOp, names: EntryNames) -> None:
    function.attributes[ENTRY_FUNCTION] = DictionaryAttr(
        {field: StringAttr(",".join(value)) for field, value in names._asdict().items()}
    )


def functions_of(module: ModuleOp) -> dict[str, FuncOp]:
    """Functions by symbol name. Keep the result: xDSL's own look-up scans the module each time."""
    return {op.sym_name.data: op for op in module.body.block.ops if isinstance(op, FuncOp)}


def is_public(function: FuncOp) -> bool:
    return function.sym_visibility is None or function.sym_visibility.data == "public"


def original_name(function: FuncOp) -> str:
    """The function's name in the graph's library."""
    name = function.attributes.get(ORIGINAL_NAME)
    return name.data if isinstance(name, StringAttr) else function.sym_name.data


def returned_values(function: FuncOp) -> Sequence[SSAValue]:
    """The operands of its `return`. A declaration has none."""
    terminator = function.get_return_op()
    return terminator.operands if terminator else ()


def enclosing_function(op: Operation | None) -> FuncOp | None:
    while op is not None and not isinstance(op, FuncOp):
        op = op.parent_op()
    return op


def nested_ops(root: Operation) -> Iterator[Operation]:
    """An op and all that it holds, in the order of the text."""
    pending = [root]
    while pending:
        op = pending.pop()
        yield op
        if op.regions:
            push_inner_ops(op, pending)


def function_references(op: Operation) -> list[SymbolRefAttr | FuncAttr]:
    """Wherever the op's own attributes name a function, by symbol or by its name in the library."""
    found: list[SymbolRefAttr | FuncAttr] = []
    pending = [*op.attributes.values(), *op.properties.values()]
    for attribute in pending:
        if type(attribute) not in _MAY_NAME_FUNCTIONS:
            continue
        if isinstance(attribute, ArrayAttr):
            pending += attribute.data
        elif isinstance(attribute, SymbolRefAttr):
            found.append(attribute)
        elif isinstance(attribute, FuncAttr):
            found.append(attribute)
            pending.append(attribute.data[1])
        elif isinstance(attribute, DictionaryAttr):
            pending += attribute.data.values()
    return found


def referenced_symbols(op: Operation) -> Iterator[str]:
    """The symbols that an op's own attributes name."""
    references = function_references(op)
    return (each.root_reference.data for each in references if isinstance(each, SymbolRefAttr))
