"""Removal of placement."""

from collections.abc import Mapping
from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute
from xdsl.passes import ModulePass

from tf_translate.dialect.ir.attributes import string_attr
from tf_translate.dialect.ir.functions import nested_ops
from tf_translate.dialect.ir.tf_saved_model import (
    argument_attrs,
    result_attrs,
    set_argument_attrs,
    set_result_attrs,
)

_PLACEMENT = ("tf.device", "tf._class")


@dataclass(frozen=True)
class ClearDevicesPass(ModulePass):
    """Remove devices and colocation constraints, so that the graph runs on any machine."""

    name = "tf-clear-devices"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        for inner in nested_ops(op):
            inner.attributes.pop("_class", None)
            if "device" in inner.attributes:
                inner.attributes["device"] = string_attr("")
            if isinstance(inner, FuncOp) and inner.arg_attrs and not inner.is_declaration:
                set_argument_attrs(inner, list(map(_unplaced, argument_attrs(inner))))
            if isinstance(inner, FuncOp) and inner.res_attrs:
                set_result_attrs(inner, list(map(_unplaced, result_attrs(inner))))


def _unplaced(attrs: Mapping[str, Attribute]) -> dict[str, Attribute]:
    return {key: value for key, value in attrs.items() if key not in _PLACEMENT}
