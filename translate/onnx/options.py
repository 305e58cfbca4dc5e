"""What must hold before a conversion starts. This module loads without the `onnx` package."""

from importlib.util import find_spec

from tf_translate.dialect.support.diagnostics import TranslateError

OPSETS = range(18, 25)
DEFAULT_OPSET = OPSETS[0]


def checked_opset(opset: int) -> int:
    if opset not in OPSETS:
        raise ValueError(f"the opset must be from {OPSETS[0]} to {OPSETS[-1]}, not {opset}")
    return opset


def require_packages(*names: str) -> None:
    for name in names:
        if find_spec(name) is None:
            hint = 'in the folder of tf-translate, run: pip install ".[onnx]"'
            raise TranslateError(
                f"this needs the package '{name}', which is not installed", hint=hint
            )
