"""Warn of attributes that a pass gives to ops which have none of that name."""

from xdsl.dialects.builtin import ModuleOp

from tf_translate.dialect.ir.functions import nested_ops
from tf_translate.dialect.ir.locations import place_of
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.support.diagnostics import did_you_mean, warn


class AttributeCheck:
    """Those that the input came with are no pass's doing."""

    def __init__(self, module: ModuleOp) -> None:
        self._module = module
        self._known = set(self._undeclared())

    def after(self, pass_name: str) -> None:
        for name, op in self._undeclared().items():
            if name not in self._known:
                self._known.add(name)
                cause = f"the pass '{pass_name}' set '{name}', which is no attribute of this op"
                hint = did_you_mean(name, op.schema.attr)
                warn(cause, place_of(op), hint=hint or "a name of your own must start with '_'")

    def _undeclared(self) -> dict[str, TFOp]:
        """Each name, and the first op that has it."""
        found: dict[str, TFOp] = {}
        for op in nested_ops(self._module):
            if op.attributes and isinstance(op, TFOp) and not op.schema.is_opaque:
                for name in op.attributes:
                    is_free = name == "device" or name.startswith("_") or "." in name
                    if not (is_free or name in op.schema.attr or name in op.schema.derived):
                        found.setdefault(name, op)
        return found
