"""The public functions that take a model of any kind, and run or convert it."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Any

from xdsl.dialects.builtin import ModuleOp

from tf_translate.translate.importer.files import Input
from tf_translate.translate.importer.options import ImportOptions
from tf_translate.translate.onnx.options import DEFAULT_OPSET, checked_opset, require_packages
from tf_translate.translate.saved_model.freezing import Written, frozen
from tf_translate.translate.saved_model.loading import PathLike, Selection

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from onnx import ModelProto


def run_model(
    model: Input | ModuleOp,
    feeds: Mapping[str, Any],
    options: ImportOptions | None = None,
    *,
    signature: str | None = None,
    tags: Collection[str] | None = None,
    checkpoint: PathLike | None = None,
) -> dict[str, NDArray[Any]]:
    """Run a model once, without TensorFlow. Inputs and outputs go by name, or by signature key."""
    from tf_translate.dialect.evaluator.session import main_session

    with frozen(model, _selection(options, signature, tags, checkpoint), written="keep") as module:
        results = main_session(module).run(feeds)
    return {name: array.copy() for name, array in results.items()}  # Some are views of weights.


def to_onnx(
    model: Input | ModuleOp,
    options: ImportOptions | None = None,
    *,
    signature: str | None = None,
    tags: Collection[str] | None = None,
    checkpoint: PathLike | None = None,
    written: Written = "refuse",
    opset: int = DEFAULT_OPSET,
) -> ModelProto:
    """Convert a model to ONNX. Raises TranslateError, with a note for each op that is left."""
    require_packages("onnx")
    from tf_translate.translate.onnx.conversion import convert

    selection, opset = _selection(options, signature, tags, checkpoint), checked_opset(opset)
    with frozen(model, selection, written=written) as module:
        return convert(module, opset)


def to_stablehlo(
    model: Input | ModuleOp,
    options: ImportOptions | None = None,
    *,
    signature: str | None = None,
    tags: Collection[str] | None = None,
    checkpoint: PathLike | None = None,
    written: Written = "refuse",
) -> ModuleOp:
    """Lower a model to a new module of StableHLO, whose `module_text` XLA and IREE compile."""
    from tf_translate.dialect.pipeline.lowering import prepare_for_lowering
    from tf_translate.dialect.stablehlo.lowering import ToStableHloPass

    with frozen(model, _selection(options, signature, tags, checkpoint), written=written) as module:
        prepare_for_lowering(module, ToStableHloPass())
    return module


def _selection(
    options: ImportOptions | None,
    signature: str | None,
    tags: Collection[str] | None,
    checkpoint: PathLike | None,
) -> Selection:
    names = [] if signature is None else [signature]
    return Selection(
        options=options or ImportOptions(), tags=tags, names=names, checkpoint=checkpoint
    )
