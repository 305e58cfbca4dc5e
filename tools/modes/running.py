"""The mode that runs a model."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tf_translate.dialect.support.diagnostics import TranslateError, printable
from tf_translate.tools.flags import Args
from tf_translate.tools.formats import Format
from tf_translate.tools.modes import Mode
from tf_translate.tools.modes.saved_models import frozen_input
from tf_translate.tools.output import binary_output, note, text_output
from tf_translate.tools.values import given_feeds

if TYPE_CHECKING:
    from tf_translate.dialect.kernels import Array

FLAGS = ()
EXAMPLES = ("tf-translate -run saved_model/ -inputs feeds.npz -o results.npz",)
_SEEDED_HINT = "the seeded inputs may not suit it; give -inputs, or sizes with -tf-input-shapes"


def _run(args: Args) -> None:
    from tf_translate.dialect.evaluator.feeds import Sampling, seeded_feeds
    from tf_translate.dialect.evaluator.session import main_session
    from tf_translate.dialect.evaluator.summaries import summary
    from tf_translate.translate.checkpoint.npz import write_npz

    feeds = given_feeds(args)
    with frozen_input(args, written="keep") as module:
        session = main_session(module)
        if feeds is None:
            feeds = seeded_feeds(session.inputs, Sampling())
            _note_seeded(feeds)
        try:
            results = session.run(feeds)
        except TranslateError as error:
            if feeds and not args.inputs:
                error.hint = error.hint or _SEEDED_HINT
            raise
    if "o" in args.given:
        with binary_output(args.o) as stream:
            write_npz(results, stream)
    else:
        with text_output("-") as text:
            text.writelines(f"{printable(name)}: {summary(x)}\n" for name, x in results.items())


def _note_seeded(feeds: dict[str, Array]) -> None:
    from tf_translate.dialect.evaluator.summaries import type_text

    if feeds:
        made = ", ".join(f"{name} {type_text(x)}" for name, x in feeds.items())
        note(f"without -inputs, these are drawn from a seed: {made}")


MODES = (Mode("run", "Run a model, without TensorFlow.", _run, Format.ARRAYS),)
