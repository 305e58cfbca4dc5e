"""Any model as one simplified @main without variables, and as a GraphDef."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias, get_args

from xdsl.dialects.builtin import ModuleOp, StringAttr
from xdsl.dialects.func import FuncOp

from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.analysis.graph_view import inner_value
from tf_translate.dialect.analysis.interface import named_inputs, output_names
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir import tf_saved_model as dialect
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.context import new_context
from tf_translate.dialect.ir.editing import erase_ops
from tf_translate.dialect.ir.functions import (
    MAIN,
    EntryNames,
    entry_names,
    functions_of,
    returned_values,
    set_entry_names,
)
from tf_translate.dialect.ir.traits import Effect
from tf_translate.dialect.pipeline.progress import showing_progress, step
from tf_translate.dialect.pipeline.running import PassRefusal, run_passes, run_steps
from tf_translate.dialect.support.diagnostics import TranslateError, warn
from tf_translate.dialect.support.names import NameSupply
from tf_translate.dialect.transforms.freeze_variables import NO_VALUE_HINT, FreezeVariablesPass
from tf_translate.dialect.transforms.functionalize import FunctionalizeControlFlowPass
from tf_translate.dialect.transforms.variables.binding import (
    bind_constants,
    declare_variables,
    refuse_second_handles,
)
from tf_translate.dialect.transforms.variables.unobserved import unobserved_writes
from tf_translate.dialect.transforms.variables.values import written_variables
from tf_translate.translate.importer.files import Input
from tf_translate.translate.importer.options import ImportOptions
from tf_translate.translate.protos import Proto
from tf_translate.translate.saved_model.cutting import drop_initializers
from tf_translate.translate.saved_model.graph import node_of, valid_name
from tf_translate.translate.saved_model.initializers import INITIALIZER
from tf_translate.translate.saved_model.loading import PathLike, Selection, asset_file
from tf_translate.translate.saved_model.opening import opened

if TYPE_CHECKING:
    from tf_translate.translate.exporter import ExportOptions

Written: TypeAlias = Literal["refuse", "keep", "io"]
"""What becomes of a variable that the model writes."""
Transform: TypeAlias = Callable[[ModuleOp], object]

_KERAS_SEED = "seed_generator_state"
_IN_GRAPH_FORM = (
    "tf-inline,tf-shape-inference,tf-canonicalize,tf-constant-fold,tf-cse,tf-dce,"
    "tf-executor-graph-pruning,tf-remove-unused-functions"
)


class FrozenGraph(NamedTuple):
    graph_def: Proto
    initializer: str | None
    """The node to run once before the outputs, if the graph has tables or variables to fill."""


def freeze(
    path: Input | ModuleOp,
    options: ImportOptions | None = None,
    *,
    tags: Collection[str] | None = None,
    signature: str | None = None,
    checkpoint: PathLike | None = None,
    written: Written = "refuse",
    transform: Transform | None = None,
    export_options: "ExportOptions | None" = None,
    op_defs: Iterable[Input] = (),
    allow_unknown_fields: bool = False,
    progress: bool = False,
) -> FrozenGraph:
    """Freeze one signature of a SavedModel or its IR, or the outputs in `options` of a graph.

    The inputs and outputs are named by the signature's keys. `transform` may change the module
    after the standard pipeline. A variable that is written is a TranslateError, unless `written`
    is "keep" or "io". So is one without a value.
    """
    selection = Selection(
        options=options or ImportOptions(),
        tags=tags,
        names=[] if signature is None else [signature],
        checkpoint=checkpoint,
        op_defs=op_defs,
        allow_unknown_fields=allow_unknown_fields,
        maps_weights=transform is None,  # A transform could keep the module.
    )
    with (
        showing_progress("freezing", wanted=progress),
        frozen(path, selection, written=written, after=transform) as module,
    ):
        return export_frozen(module, export_options)


def export_frozen(module: ModuleOp, options: "ExportOptions | None") -> FrozenGraph:
    from tf_translate.translate.exporter import export_graph_def

    with step("exporting"):
        return FrozenGraph(export_graph_def(module, options), initializer_target(module))


def initializer_target(module: ModuleOp) -> str | None:
    """The node of the exported graph that must run once, before any output."""
    functions = functions_of(module)
    initializers = (entry_names(functions[name]) for name in dialect.initializer_names(module))
    return next((names.control_outputs[0] for names in initializers if names), None)


@contextmanager
def frozen(
    given: Input | ModuleOp,
    selection: Selection,
    *,
    written: Written = "refuse",
    before: Transform | None = None,
    after: Transform | None = None,
) -> Iterator[ModuleOp]:
    """One signature as an @main that takes only its inputs, after the standard pipeline.

    A session initializer, if there is one, fills the tables and the variables that are kept.
    `before` and `after` may change the module on either side of the pipeline. Diagnostics made
    inside the block point into the input.
    """
    if written not in get_args(Written):
        raise ValueError(f"written must be 'refuse', 'keep' or 'io', not {written!r}")
    with opened(given, selection, single=True) as module:
        _bind_assets(module)
        (function,) = dialect.signatures_of(module).values()
        function.sym_name = StringAttr(MAIN)
        _name_ends(function)
        if before:
            before(module)
        variables = set(dialect.bindables_of(module))
        _freeze_unwritten(module, is_simplified=False)
        if written == "refuse":
            _drop_seed_updates(module)
        else:
            refuse_second_handles(module, variables)
            _keep_state(module, written)
        if after:
            after(module)
        if written != "keep":
            _refuse_variables(module)
        _settle_initializer(module)
        yield module


def _bind_assets(module: ModuleOp) -> None:
    """A frozen model has no folder of its own, so an asset becomes its absolute path."""
    assets = dialect.assets_of(module)
    paths = {
        symbol: TensorAttr.of(dtypes.STRING, (), (os.fsencode(asset_file(module, op)),))
        for symbol, op in assets.items()
    }
    for function in functions_of(module).values():
        bound = dialect.bound_arguments(function)
        if constants := [(argument, s, paths[s]) for argument, s in bound if s in paths]:
            bind_constants(function, constants)
    erase_ops(assets.values())


def _freeze_unwritten(module: ModuleOp, *, is_simplified: bool) -> None:
    """A frozen flag can rule out the branch with a write, which frees more variables."""
    while True:
        count = len(dialect.bindables_of(module))
        FreezeVariablesPass(partial=True).apply(new_context(), module)
        if is_simplified and len(dialect.bindables_of(module)) == count:
            return
        _simplify(module)
        is_simplified = True


def _simplify(module: ModuleOp) -> None:
    """The standard pipeline, or what is possible of it if Switch and Merge make no If or While."""
    try:
        run_steps(new_context(), module, "tf-standard-pipeline")
    except PassRefusal as error:
        if error.pass_name != FunctionalizeControlFlowPass.name:
            raise
        warn(f"{error.cause}; the graph keeps its TF1 control flow", error.place)
        run_passes(module, _IN_GRAPH_FORM)


def _drop_seed_updates(module: ModuleOp) -> None:
    """A Keras 3 RNN with dropout advances its seed even at inference, and uses it for nothing."""
    if not dialect.bindables_of(module):
        return
    unobserved = unobserved_writes(functions_of(module)[MAIN], Effects(module))
    seeds = [writes for symbol, writes in unobserved.items() if _KERAS_SEED in symbol]
    if seeds:
        erase_ops(chain.from_iterable(seeds))
        _freeze_unwritten(module, is_simplified=False)


def _keep_state(module: ModuleOp, written: Written) -> None:
    if not dialect.bindables_of(module):
        return
    state = written_variables(module, functions_of(module))
    for symbol, op in dialect.global_tensors_of(module).items():
        if op.value is None and symbol not in state:
            cause = f"cannot freeze the variable '{symbol}': it has no value"
            raise TranslateError(cause, hint=NO_VALUE_HINT)
    if written == "keep":
        declare_variables(module, INITIALIZER)
    else:
        run_passes(module, "tf-variables-to-io")
        _name_ends(functions_of(module)[MAIN])
    _freeze_unwritten(module, is_simplified=False)


def _refuse_variables(module: ModuleOp) -> None:
    if dialect.bindables_of(module):  # The user's passes may have ruled a write out.
        _freeze_unwritten(module, is_simplified=False)
    FreezeVariablesPass().apply(new_context(), module)
    for symbol in dialect.bindables_of(module):
        cause = "the initializer needs it, and it has no constant value"
        raise TranslateError(f"cannot freeze the variable '{symbol}': {cause}")


def _name_ends(function: FuncOp) -> None:
    """By the keys, changed only where they cannot name a node or name two different tensors."""
    declared = entry_names(function) or EntryNames()
    inputs, outputs = named_inputs(function), output_names(function)
    values = [*inputs.values(), *map(inner_value, returned_values(function))]
    tensors = {*declared.inputs, *declared.outputs}
    supply = NameSupply([*inputs, *outputs])
    owners: dict[str, object] = {}
    names = []
    for index, (key, value) in enumerate(zip([*inputs, *outputs], values, strict=True)):
        name = key if key in tensors and ":" in key else valid_name(key)
        is_taken = name == key and owners.setdefault(name, value) is not value
        if is_taken or name != key:
            name = supply.fresh(name)
            role = "input" if index < len(inputs) else "output"
            reason = "another tensor has that name" if is_taken else "a node cannot have that name"
            warn(f"the {role} '{key}' is called '{name}' in the frozen graph: {reason}")
        names.append(name)
    ends = EntryNames(names[: len(inputs)], names[len(inputs) :], declared.control_outputs)
    set_entry_names(function, ends)


def _settle_initializer(module: ModuleOp) -> None:
    """Name the node that runs each initializer. They are dropped if they only set variables."""
    functions, symbols = functions_of(module), dialect.initializer_names(module)
    if not symbols:
        return
    effects = Effects(module)
    if all(effects.of_function(symbol) is not Effect.WRITES for symbol in symbols):
        drop_initializers(module)
        run_passes(module, "tf-remove-unused-functions")
        return
    taken = chain.from_iterable(entry_names(functions[MAIN]) or ())
    supply = NameSupply(list(map(node_of, taken)))
    for symbol in symbols:
        # The NoOp that was its target would stay beside the new one.
        erase_ops([op for op in functions[symbol].body.ops if op.name == "tf.NoOp"])
        set_entry_names(functions[symbol], EntryNames(control_outputs=[supply.fresh(INITIALIZER)]))
