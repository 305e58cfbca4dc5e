"""Calls to compare with TensorFlow, in a file for each family of ops."""

import pkgutil
from importlib import import_module

from op_oracle import CASES

__all__ = ["CASES"]

for module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{module.name}")
