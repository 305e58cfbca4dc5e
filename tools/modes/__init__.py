"""What tf-translate can do. Each file here lists its `MODES`, `FLAGS` and `EXAMPLES`.

All of them are imported at every start, so each imports what it works with only when it runs.
"""

from collections.abc import Callable
from typing import NamedTuple

from tf_translate.tools.flags import Args
from tf_translate.tools.formats import Format


class Mode(NamedTuple):
    name: str
    """The flag that chooses it."""
    help: str
    run: Callable[[Args], int | None]
    writes: Format = Format.IR
    inputs: int = 1
    """How many files it takes. They are `args.files`."""
    aliases: tuple[str, ...] = ()
