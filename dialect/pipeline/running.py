"""Run passes, verify what each leaves, and name the one that fails."""

import os
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from contextvars import ContextVar
from typing import TypeAlias

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass

from tf_translate.dialect.ir.context import new_context
from tf_translate.dialect.pipeline.attribute_check import AttributeCheck
from tf_translate.dialect.pipeline.spec import parse_pipeline
from tf_translate.dialect.rewriting.fixups import apply_fixups
from tf_translate.dialect.shapes.engine import refresh_stale_types
from tf_translate.dialect.shapes.verification import verify_module
from tf_translate.dialect.support.diagnostics import TRACEBACK_VARIABLE, TranslateError

Observer: TypeAlias = Callable[[ModulePass, ModuleOp], AbstractContextManager[object]]

_observers: ContextVar[tuple[Observer, ...]] = ContextVar("observers", default=())
_LIBRARY_MODULES = (
    "xdsl.",
    "importlib",
    "contextlib",
    "tf_translate.tools.",
    __name__,
    "tf_translate.dialect.rewriting",
    "tf_translate.dialect.builders",
    "tf_translate.dialect.ops",
)
_MOST_FRAMES = 4


class PassRefusal(TranslateError):
    """A pass cannot do its work on this module. Within a pipeline, it names the step."""

    pass_name: str


@contextmanager
def observing(observer: Observer) -> Iterator[None]:
    """Enter `observer(a_pass, module)` around each pass, also those that a pass runs itself.

    Observers add up. The first is the outermost, and each sees the module after its verification.
    """
    token = _observers.set((*_observers.get(), observer))
    try:
        yield
    finally:
        _observers.reset(token)


def run_passes(module: ModuleOp, pipeline: str | ModulePass | Iterable[str | ModulePass]) -> None:
    """Change a module by passes, given as objects or as text such as `a,b{option=1}`.

    The module is verified first and after each pass. Raises TranslateError, naming the pass.
    """
    passes: list[ModulePass] = []
    for part in [pipeline] if isinstance(pipeline, str | ModulePass) else pipeline:
        passes += parse_pipeline(part) if isinstance(part, str) else [part]
    if not passes:
        return
    strict = strict_verification_error(module) is None
    context, attributes = new_context(), AttributeCheck(module)
    for each in passes:
        with _observed(each, module):
            with _blaming(each, f"in the pass '{each.name}'"):
                if getattr(each, "trusts_types", False):
                    refresh_stale_types(module)
                each.apply(context, module)
                apply_fixups(module)
            attributes.after(each.name)
            with _blaming(each, f"the pass '{each.name}' left the module invalid"):
                verify_module(module, strict=strict)


def run_steps(ctx: Context, module: ModuleOp, pipeline: str | Iterable[ModulePass]) -> None:
    """Run our own passes as parts of a larger job, on a verified module, and verify nothing."""
    for each in parse_pipeline(pipeline) if isinstance(pipeline, str) else pipeline:
        with _observed(each, module), _blaming(each, f"in the pass '{each.name}'"):
            each.apply(ctx, module)


def strict_verification_error(module: ModuleOp) -> TranslateError | None:
    """Raise what TensorFlow's MLIR would refuse. Return what only signatures and shape rules do."""
    try:
        verify_module(module)
    except TranslateError as error:
        verify_module(module, strict=False)
        return error
    return None


@contextmanager
def _observed(running: ModulePass, module: ModuleOp) -> Iterator[None]:
    with ExitStack() as stack:
        for observer in _observers.get():
            stack.enter_context(observer(running, module))
        yield


@contextmanager
def _blaming(running: ModulePass, note: str) -> Iterator[None]:
    """Add the note to an error, and turn any other exception into an error that names the pass."""
    try:
        yield
    except TranslateError as error:
        error.notes.append(note)
        if type(error) is not TranslateError or error.__cause__:  # It is more specific already.
            raise
        refusal = PassRefusal(error.cause, error.place, hint=error.hint, notes=error.notes)
        refusal.pass_name = running.name
        raise refusal.with_traceback(error.__traceback__) from None
    except (MemoryError, BrokenPipeError):
        raise
    except (Exception, SystemExit) as error:
        raise crash_report(f"the pass '{running.name}' failed", error) from error


def crash_report(subject: str, error: BaseException) -> TranslateError:
    """An exception in a few lines, with the innermost calls that are not in library code."""
    if os.environ.get(TRACEBACK_VARIABLE):
        raise error
    calls = [
        (frame, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not frame.f_globals.get("__name__", "").startswith(_LIBRARY_MODULES)
    ]
    frames = traceback.StackSummary.extract(iter(calls))
    notes = [f"at {f.filename}:{f.lineno}: {f.line}" for f in frames[-_MOST_FRAMES:]]
    # xDSL adds the whole module as a note.
    notes += [note for note in getattr(error, "__notes__", ()) if "\n" not in note]
    message = str(error).strip().partition("\n")[0][:500]
    cause = f"{type(error).__name__}: {message}" if message else type(error).__name__
    return TranslateError(f"{subject}: {cause}", notes=notes)
