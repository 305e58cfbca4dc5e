"""`-load`: run a user's Python file, and take the passes and dialects that it defines."""

import os
import sys
from functools import cache
from pathlib import Path
from types import ModuleType

from xdsl.ir import Dialect

from tf_translate.dialect.ir.context import register_dialect
from tf_translate.dialect.pipeline.catalog import passes_defined_in, register_pass
from tf_translate.dialect.support.diagnostics import Place, TranslateError


def load_file(file: str) -> list[str]:
    """Gives the files of the modules that it imported.

    It runs as the flag is read, so that the passes of the file can follow as flags.
    """
    before = set(sys.modules)
    _run_file(Path(os.path.realpath(file)), file)
    files = (getattr(sys.modules[name], "__file__", None) for name in sys.modules.keys() - before)
    return [each for each in files if each]


@cache
def _run_file(path: Path, shown: str) -> None:
    from tf_translate.dialect.pipeline.running import crash_report

    try:
        code = compile(path.read_bytes(), shown, "exec", dont_inherit=True)
    except OSError as error:
        raise TranslateError(f"cannot load the file: {error.strerror}", Place(shown)) from None
    except (SyntaxError, ValueError) as error:
        place = Place(shown, getattr(error, "lineno", None), getattr(error, "offset", None))
        raise TranslateError(f"this is not valid Python: {error.args[0]}", place) from None
    # The file may import its neighbours. Its folder comes last, to hide no installed module.
    sys.path.append(str(path.parent))
    module = ModuleType(f"loaded_{len(sys.modules)}_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    try:
        exec(code, vars(module))
        for cls in passes_defined_in(module):
            register_pass(cls)
    except TranslateError:
        raise
    except (Exception, SystemExit) as error:
        raise crash_report(f"cannot load {shown}", error) from None
    for member in vars(module).values():
        if isinstance(member, Dialect):
            register_dialect(member)
