"""The modes that convert a model for another runtime."""

from tf_translate.tools.flags import Args, Flag
from tf_translate.tools.formats import Format
from tf_translate.tools.modes import Mode
from tf_translate.tools.modes.saved_models import frozen_input
from tf_translate.tools.output import binary_output, files_output
from tf_translate.tools.printing import write_ir
from tf_translate.tools.values import given_feeds
from tf_translate.translate.onnx.options import DEFAULT_OPSET, checked_opset, require_packages

FLAGS = (
    Flag(
        "onnx-opset",
        f"The version of ONNX's operators to use, from {DEFAULT_OPSET}, the default, up.",
        "N",
        "ONNX",
        default=DEFAULT_OPSET,
        convert=lambda text: checked_opset(int(text)),
    ),
)
EXAMPLES = (
    "tf-translate -to-onnx saved_model/ -onnx-opset=20 -o model.onnx",
    "tf-translate -to-stablehlo saved_model/ -tf-input-arrays=x -tf-input-shapes=1,4 -o model.mlir",
)


def _to_onnx(args: Args) -> None:
    require_packages("onnx", *["onnxruntime"] if args.verify_values else [])
    from tf_translate.translate.onnx import files
    from tf_translate.translate.onnx.conversion import convert

    with frozen_input(args) as module:
        model = convert(module, args.onnx_opset)
        if args.verify_values:
            from tf_translate.translate.onnx.verification import verify

            verify(module, model, given_feeds(args), args.verify_values_tolerance)
    as_text = args.o == "-" or args.o.lower().endswith(".onnxtxt")
    if not as_text and files.needs_external_data(model):
        with files_output(args) as path:
            files.write_with_external_data(model, path)
    else:
        with binary_output(args.o) as stream:
            files.write_model(model, stream, as_text=as_text)


def _to_stablehlo(args: Args) -> None:
    from tf_translate.dialect.pipeline.lowering import prepare_for_lowering
    from tf_translate.dialect.stablehlo.lowering import ToStableHloPass

    with frozen_input(args) as module:
        prepare_for_lowering(module, ToStableHloPass())
    write_ir(module, args)


MODES = (
    Mode("to-onnx", "Convert a model to ONNX.", _to_onnx, Format.ONNX),
    Mode("to-stablehlo", "Lower a model to StableHLO.", _to_stablehlo, Format.STABLEHLO),
)
