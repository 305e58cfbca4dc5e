"""The passes that can be asked for by name. Each is imported only when it is wanted."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, TypeAlias

from tf_translate.dialect.support.diagnostics import did_you_mean

if TYPE_CHECKING:
    from xdsl.passes import ModulePass

Catalog: TypeAlias = dict[str, Callable[[], "type[ModulePass]"]]

_PASS_MODULES = {
    "tf-apply-pdl": "transforms.apply_pdl",
    "tf-bind-inputs": "transforms.bind_inputs",
    "tf-canonicalize": "transforms.canonicalize",
    "tf-clear-devices": "transforms.clear_devices",
    "tf-constant-fold": "transforms.constant_fold",
    "tf-convert-precision": "transforms.convert_precision",
    "tf-cse": "transforms.cse",
    "tf-dce": "transforms.dce",
    "tf-decompose": "transforms.decompose",
    "tf-executor-break-up-islands": "transforms.executor_break_up_islands",
    "tf-executor-graph-pruning": "transforms.executor_graph_pruning",
    "tf-executor-island-coarsening": "transforms.executor_island_coarsening",
    "tf-executor-to-functional-conversion": "transforms.executor_to_functional_conversion",
    "tf-fold-batch-norm": "transforms.fold_batch_norm",
    "tf-freeze-variables": "transforms.freeze_variables",
    "tf-functional-control-flow-to-regions": "transforms.region_control_flow",
    "tf-functionalize-control-flow": "transforms.functionalize",
    "tf-fuse-dilated-convolutions": "transforms.fuse_dilated_convolutions",
    "tf-inline": "transforms.inline",
    "tf-lower-tensor-lists": "transforms.tensor_lists",
    "tf-ref-variables-to-resources": "transforms.ref_variables_to_resources",
    "tf-region-control-flow-to-functional": "transforms.region_control_flow",
    "tf-remove-unused-functions": "transforms.remove_unused_functions",
    "tf-rename": "transforms.rename",
    "tf-shape-inference": "transforms.shape_inference",
    "tf-sink-transposes": "transforms.sink_transposes",
    "tf-standard-pipeline": "pipeline.standard",
    "tf-strip-training": "transforms.strip_training",
    "tf-to-stablehlo": "stablehlo.lowering",
    "tf-variables-to-io": "transforms.variables_to_io",
}

_registered: Catalog = {}
# xDSL has some of these too, but its passes know neither control edges nor TensorFlow's state.
_MLIR_NAMES = {
    "apply-pdl": "tf-apply-pdl",
    "canonicalize": "tf-canonicalize",
    "cse": "tf-cse",
    "dce": "tf-dce",
    "inline": "tf-inline",
    "symbol-dce": "tf-remove-unused-functions",
}


def passes_defined_in(module: ModuleType) -> list[type[ModulePass]]:
    from xdsl.passes import ModulePass

    return [
        member
        for member in vars(module).values()
        if isinstance(member, type)
        and issubclass(member, ModulePass)
        and member.__module__ == module.__name__
        and hasattr(member, "name")
    ]


def _load(module_name: str, name: str) -> type[ModulePass]:
    module = import_module(f"tf_translate.dialect.{module_name}")
    (found,) = {cls for cls in passes_defined_in(module) if cls.name == name}
    return found


OWN_PASSES: Catalog = {name: partial(_load, module, name) for name, module in _PASS_MODULES.items()}


@cache
def _installed_passes() -> Catalog:
    """The passes of xDSL and of the packages with an `xdsl.universe` entry point."""
    from xdsl.universe import Universe

    return Universe.get_multiverse().all_passes


def register_pass(cls: type[ModulePass]) -> None:
    """Make a user's pass known for the rest of the process."""
    if cls.name in OWN_PASSES:
        raise ValueError(f"'{cls.name}' is the name of a built-in pass")
    _registered[cls.name] = lambda: cls


def find_pass(name: str) -> type[ModulePass] | None:
    load = _registered.get(name) or OWN_PASSES.get(_MLIR_NAMES.get(name, name))
    load = load or _installed_passes().get(name)
    return load() if load else None


def unknown_pass_hint(name: str) -> str:
    if name.endswith(".py"):
        return "give the file to --load, and the name of its pass to -p"
    if hint := did_you_mean(name, tf_passes()):
        return hint
    loaded = f"those loaded are {', '.join(_registered)}, and " if _registered else ""
    return f"{loaded}-list-passes shows all passes"


def tf_passes() -> Catalog:
    """Our passes and those of users and their packages, without xDSL's for other dialects."""
    from xdsl.transforms import get_all_passes

    stock = get_all_passes()
    plugins = {name: load for name, load in _installed_passes().items() if name not in stock}
    return OWN_PASSES | plugins | _registered
