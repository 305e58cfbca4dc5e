"""DOT text to an image, through Graphviz."""

import shutil
import subprocess

from tf_translate.dialect.support.diagnostics import TranslateError

IMAGE_FORMATS = ("svg", "png", "pdf")


def render(dot: str, image_format: str) -> bytes:
    program = shutil.which("dot")
    if program is None:
        raise TranslateError(
            f"writing {image_format.upper()} needs Graphviz, and its `dot` is not on the PATH",
            hint="install it (`apt install graphviz`, `brew install graphviz`), "
            "or write the DOT text with -o graph.dot",
        )
    try:
        done = subprocess.run(
            [program, f"-T{image_format}"], input=dot.encode(), capture_output=True
        )
    except OSError as error:
        raise TranslateError(f"cannot run Graphviz ({program}): {error.strerror}") from None
    if done.returncode or not done.stdout:
        raise TranslateError(
            f"Graphviz could not draw the graph (status {done.returncode})",
            notes=done.stderr.decode(errors="replace").splitlines()[-3:],
            hint="draw less of it, with -dot-depth, -dot-around or -dot-function",
        )
    return done.stdout
