"""Give a signature other inputs and outputs: some of its own, or tensors inside its functions."""

from collections.abc import Iterable, Mapping, Sequence

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import BlockArgument, SSAValue

from tf_translate.dialect.analysis.graph_view import members_of, sole_graph, unwrapped
from tf_translate.dialect.analysis.interface import named_inputs, named_outputs, output_names
from tf_translate.dialect.analysis.pruning import unneeded_nodes
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir import tf_saved_model as dialect
from tf_translate.dialect.ir.editing import erase_ops
from tf_translate.dialect.ir.functions import (
    EntryNames,
    entry_names,
    functions_of,
    nested_ops,
    set_entry_names,
)
from tf_translate.dialect.ir.locations import error_at, node_name
from tf_translate.dialect.ir.tensors import spec_of
from tf_translate.dialect.ir.tf_executor import ExecutorOp, GraphOp
from tf_translate.dialect.ir.xdsl_compat import replace_values
from tf_translate.dialect.pipeline.running import run_passes
from tf_translate.dialect.shapes import infer_module
from tf_translate.dialect.support.diagnostics import TranslateError, abridged, did_you_mean, plural
from tf_translate.dialect.support.names import TensorName, ends_in
from tf_translate.dialect.transforms.binding.reshaping import reshape_inputs
from tf_translate.dialect.transforms.declare_outputs import fetch_instead
from tf_translate.dialect.transforms.variables.handles import functions_in_use
from tf_translate.dialect.transforms.variables.values import READERS
from tf_translate.translate.importer.options import Feed, ImportOptions, feeds_of, new_shapes

_MOST_CANDIDATES = 10


def cut(module: ModuleOp, function: FuncOp, options: ImportOptions) -> None:
    """Each name is a key, or the end of a node's or a scope's name once the calls are inlined."""
    feeds = feeds_of(options)
    is_inside = (
        not named_inputs(function).keys() >= {feed.name for feed in feeds}
        or not set(output_names(function)) >= set(options.outputs)
        or bool(options.control_outputs)
    )
    if is_inside:
        run_passes(module, "tf-inline{force=true}")
    run_passes(module, "tf-executor-break-up-islands")
    if (graph := sole_graph(function)) is None:
        raise error_at(function, "only a function that is one graph or one block can be cut")
    finder = _Finder(module, function, graph)
    fed = {feed.name: finder.tensor("input", feed.name) for feed in feeds}
    old_names = entry_names(function) or EntryNames()
    fetched = {n: finder.tensor("output", n) for n in options.outputs}
    if not (options.outputs or options.control_outputs):
        fetched = dict(finder.ends["output"])
    targets: list[SSAValue] = [
        finder.node("control output", name).control for name in options.control_outputs
    ]
    if not is_inside or not (options.outputs or targets):
        targets = graph.terminator.control_operands
    attrs = dict(zip(function.args, dialect.argument_attrs(function), strict=True))
    results = dict(zip(output_names(function), dialect.result_attrs(function), strict=True))

    graph = fetch_instead(function, graph, [*fetched.values(), *targets])
    arguments = _add_arguments(function, fed)
    attrs = {argument: dialect.keyed(name) for name, argument in arguments.items()} | attrs
    dialect.set_result_attrs(function, [results.get(n) or dialect.keyed(n) for n in fetched])
    target_names = options.control_outputs or (old_names.control_outputs if targets else ())
    _prune(graph)
    for argument in reversed(function.args):
        is_optional = is_inside or dialect.BOUND_INPUT in attrs[argument]
        if is_optional and not argument.uses and argument not in arguments.values():
            function.body.block.erase_arg(argument)
    dialect.set_argument_attrs(function, [attrs[argument] for argument in function.args])
    set_entry_names(function, EntryNames(list(named_inputs(function)), list(fetched), target_names))
    drop_unused_state(module)
    _reshape(module, [(arguments[feed.name], feed) for feed in feeds])


def _prune(graph: GraphOp) -> None:
    """An inlined function waits for all its reads, but those that nothing uses go too."""
    erase_ops(unneeded_nodes(graph, [graph.terminator]))
    instead: dict[SSAValue, Sequence[SSAValue]] = {}
    for op in graph.body.ops:
        if not instead.keys().isdisjoint(op.operands):
            op.operands = [new for old in op.operands for new in instead.get(old, [old])]
        is_unused = not any(value.uses for value in op.results[:-1])
        if unwrapped(op).name in READERS and is_unused and len(op.operands) < 2:
            instead[op.results[-1]] = list(op.operands)
    erase_ops(unneeded_nodes(graph, [graph.terminator]))


def _add_arguments(function: FuncOp, fed: Mapping[str, SSAValue]) -> dict[str, BlockArgument]:
    """An argument for each tensor that is not one, after the inputs and before the bound ones."""
    position = len(named_inputs(function))
    arguments: dict[SSAValue, BlockArgument] = {}
    for name, value in fed.items():
        if value in arguments:
            raise TranslateError(f"'{name}' is fed twice")
        if isinstance(value, BlockArgument):
            arguments[value] = value
        else:
            arguments[value] = function.body.block.insert_arg(value.type, position)
            position += 1
    replace_values({value: new for value, new in arguments.items() if value is not new})
    return {name: arguments[value] for name, value in fed.items()}


def _reshape(module: ModuleOp, fed: Sequence[tuple[SSAValue, Feed]]) -> None:
    for argument, feed in fed:
        dtype = spec_of(argument.type).dtype
        if feed.dtype is not None and dtypes.as_dtype(feed.dtype) is not dtype:
            raise TranslateError(f"the input '{feed.name}' is {dtype}, not {feed.dtype}")
    if shapes := new_shapes(fed):
        reshape_inputs(module, shapes)
        infer_module(module, refine_arguments=True)


class _Finder:
    def __init__(self, module: ModuleOp, function: FuncOp, graph: GraphOp) -> None:
        self._module = module
        fetches: dict[SSAValue, SSAValue] = dict(
            zip(graph.results, graph.terminator.operands, strict=False)
        )
        self.ends: dict[str, Mapping[str, SSAValue]] = {
            "input": named_inputs(function),
            "output": {key: fetches.get(v, v) for key, v in named_outputs(function).items()},
        }
        self._nodes = {
            name: member
            for member in members_of(graph)
            if isinstance(member, ExecutorOp) and member.results
            if (name := node_name(unwrapped(member)))
        }

    def tensor(self, role: str, name: str) -> SSAValue:
        for keys in (self.ends[role], *self.ends.values()):
            if name in keys:
                return keys[name]
        tensor = TensorName.parse(name)
        results = self.node(role, tensor.node).data_results
        if tensor.port >= len(results):
            count = plural(len(results), "output")
            raise TranslateError(f"'{name}' does not exist: '{tensor.node}' has {count}")
        return results[tensor.port]

    def node(self, role: str, suffix: str) -> ExecutorOp:
        found = [suffix] if suffix in self._nodes else self._named(suffix)
        if len(found) == 1:
            return self._nodes[found[0]]
        if found:
            notes = abridged(found, _MOST_CANDIDATES)
            cause = f"the {role} '{suffix}' could be any of {len(found)} nodes"
            raise TranslateError(cause, notes=notes, hint="give more of its name")
        for op in map(unwrapped, nested_ops(self._module)):
            if ends_in(node_name(op) or "", suffix) or _is_in_scope(node_name(op), suffix):
                cause = f"the {role} '{suffix}' is in a loop, a branch or another signature"
                raise error_at(op, cause, hint="cut before or after it")
        depth = suffix.count("/") + 1
        suffixes = {"/".join(name.split("/")[-depth:]) for name in self._nodes}
        keys = list(self.ends.get(role, ()))
        hint = did_you_mean(suffix, [*keys, *sorted(suffixes)])
        hint = hint or (f"its {role}s are: {', '.join(keys)}" if keys else None)
        raise TranslateError(f"the signature has no {role} '{suffix}'", hint=hint)

    def _named(self, suffix: str) -> list[str]:
        """The nodes whose names end so, or else those whose results leave a layer of that name."""
        nodes = [name for name in self._nodes if ends_in(name, suffix)]
        if not all(_is_in_scope(name, suffix) for name in nodes):
            return nodes
        # With a node `dense/dense`, the name `dense` could mean either.
        return [
            name
            for name, node in self._nodes.items()
            if name in nodes or (_is_in_scope(name, suffix) and _leaves(node, suffix))
        ]


def _leaves(node: ExecutorOp, scope: str) -> bool:
    users = (unwrapped(use.operation) for value in node.data_results for use in value.uses)
    # An Identity without a name is there only for a control edge to wait for the value.
    names = (node_name(user) for user in users if node_name(user) or user.name != "tf.Identity")
    return not all(_is_in_scope(name, scope) for name in names)


def _is_in_scope(name: str | None, scope: str) -> bool:
    return name is not None and f"/{scope}/" in f"/{name}"


def drop_unused_state(module: ModuleOp) -> None:
    """Drop the initializers if they set up nothing that a signature has, and what is not bound."""
    if initializers := dialect.initializer_names(module):
        used = _state_of(module, dialect.signatures_of(module))
        if used.isdisjoint(_state_of(module, initializers)):
            drop_initializers(module)
    bound = dialect.bound_symbols(functions_of(module).values())
    erase_ops(op for symbol, op in dialect.bindables_of(module).items() if symbol not in bound)
    run_passes(module, "tf-remove-unused-functions")


def drop_initializers(module: ModuleOp) -> None:
    functions = functions_of(module)
    erase_ops(functions[name] for name in dialect.initializer_names(module))
    erase_ops([op for op in module.body.ops if isinstance(op, dialect.SessionInitializerOp)])


def _state_of(module: ModuleOp, roots: Iterable[str]) -> set[object]:
    """The symbols that some functions bind, and the shared names that their ops use."""
    state: set[object] = set()
    for function in functions_in_use(module, roots).values():
        state.update(symbol for _, symbol in dialect.bound_arguments(function))
        names = (op.get_attr_or_prop("shared_name") for op in nested_ops(function))
        state.update(name for name in names if name is not None)
    return state
