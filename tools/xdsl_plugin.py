"""The `xdsl.universe` entry point, which gives stock xdsl-opt the dialects, passes and syntax.

Every xDSL tool in the environment imports this module, so it loads nothing until asked.
"""

from importlib import import_module
from typing import Any

from xdsl.universe import Universe

from tf_translate.dialect.ir.context import OWN_DIALECTS
from tf_translate.dialect.pipeline.catalog import OWN_PASSES


def _adapter(name: str) -> Any:
    return getattr(import_module("tf_translate.tools.xdsl_adapters"), name)


UNIVERSE = Universe(
    all_dialects={
        **OWN_DIALECTS,
        "tf_executor": lambda: _adapter("executor_dialect")(),
    },
    all_passes=dict(OWN_PASSES),
    all_frontends={
        "tf": lambda: _adapter("TFFrontend"),
        "pb": lambda: _adapter("BinaryGraphFrontend"),
        "pbtxt": lambda: _adapter("TextGraphFrontend"),
    },
    all_targets={"tf": lambda: _adapter("TFTarget")},
)
