"""The commands. docs/python.md describes the public names."""

from typing import TYPE_CHECKING

from tf_translate.dialect.support.lazy import lazy_names

if TYPE_CHECKING:
    from tf_translate.tools.checks.lit_config import configure_lit
else:
    __getattr__ = lazy_names(__name__, {"checks.lit_config": "configure_lit"})

__all__ = ["configure_lit"]
