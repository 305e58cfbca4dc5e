"""The xDSL context in which passes run and ops of other dialects are looked up."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from xdsl.context import Context
from xdsl.dialects import get_all_dialects
from xdsl.ir import Dialect


def _member(module: str, name: str) -> Any:
    return getattr(import_module(f"tf_translate.dialect.ir.{module}"), name)


OWN_DIALECTS: dict[str, Callable[[], Dialect]] = {
    "tf": lambda: _member("tf_regions", "dialect")(),
    "tf_type": lambda: _member("tf_type", "TFType"),
    "tf_executor": lambda: _member("tf_executor", "TFExecutor"),
    "tf_saved_model": lambda: _member("tf_saved_model", "TFSavedModel"),
}
# These stay out of the xDSL plugin, where they would clash with another package's StableHLO.
_TARGET_DIALECTS: dict[str, Callable[[], Dialect]] = {
    "stablehlo": lambda: import_module("tf_translate.dialect.stablehlo.ops").STABLEHLO,
    "chlo": lambda: import_module("tf_translate.dialect.stablehlo.ops").CHLO,
}
_registered: dict[str, Callable[[], Dialect]] = {}


def register_dialect(dialect: Dialect) -> None:
    """Make a user's dialect known for the rest of the process."""
    _registered[dialect.name] = lambda: dialect


def new_context(*, allow_unregistered: bool = False, plugins: bool = False) -> Context:
    """A context that loads each dialect on first use. Looking for `plugins` takes some time."""
    dialects = get_all_dialects()
    if plugins:
        from xdsl.universe import Universe

        dialects = Universe.get_multiverse().all_dialects
    context = Context(allow_unregistered=allow_unregistered)
    for name, load in (dialects | _TARGET_DIALECTS | _registered | OWN_DIALECTS).items():
        context.register_dialect(name, load)
    context.get_dialect("builtin")
    return context
