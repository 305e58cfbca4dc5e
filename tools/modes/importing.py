"""The modes that print a graph as IR, and the loading that other modes share."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from xdsl.dialects.builtin import ModuleOp

from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.support.diagnostics import locating, warn
from tf_translate.tools import pipeline
from tf_translate.tools.feed_flags import shape_list, type_list
from tf_translate.tools.flags import Args, Flag, UsageError, name_list
from tf_translate.tools.modes import Mode
from tf_translate.tools.modes.options import import_options
from tf_translate.tools.modes.saved_models import model_input, selection_of
from tf_translate.tools.printing import write_ir
from tf_translate.translate.importer.files import import_graph, parsed
from tf_translate.translate.importer.options import ImportOptions, names_endpoints
from tf_translate.translate.reading import looks_like_ir, read_source

_cut = partial(Flag, group="Feeds and fetches")
_how = partial(Flag, group="Importing")

FLAGS = (
    _cut(
        "tf-input-arrays", "Tensors that become arguments.", "X,Y:1", convert=name_list, default=()
    ),
    _cut(
        "tf-input-data-types",
        "Their types, such as DT_FLOAT, int32 or DT_RESOURCE(2,3:DT_FLOAT).",
        "T,T",
        convert=type_list,
        default=(),
    ),
    _cut(
        "tf-input-shapes",
        "Their shapes. ? is an unknown size, * an unknown rank, and nothing a scalar.",
        "1,?:*",
        convert=shape_list,
    ),
    _cut(
        "tf-output-arrays", "Tensors that become results.", "X,Y:1", convert=name_list, default=()
    ),
    _cut("tf-control-output-arrays", "Nodes that must run.", "A,B", convert=name_list, default=()),
    _cut("tf-prune-unused-nodes", "Drop the nodes that none of these need."),
    _cut("tf-graph-as-function", "Take arguments and results from _Arg and _Retval nodes."),
    _cut("tf-convert-legacy-fed-inputs", "Treat a fed LegacyFedInput as a Placeholder."),
    _how(
        "tf-extra-opdefs", "Read the signatures of custom ops from an OpList.", "FILE", repeats=True
    ),
    _how("allow-unknown-fields", "Skip unknown fields of a text proto, with a warning."),
    _how("tf-upgrade-legacy", "Turn TF1 control flow into tf.If and tf.While."),
    _how("tf-debug-info", "Read Python stack traces from a GraphDebugInfo.", "FILE"),
    _how("tf-enable-shape-inference-on-import", "Infer shapes. On, except in the drop-in modes."),
    _how(
        "tf-enable-unconditionally-use-set-output-shapes-on-import",
        "Type results by _output_shapes even without inference.",
    ),
    _how("tf-set-original-tf-func-name-on-import", "Record each function's name in the library."),
    _how("tf-enable-soft-placement-on-import", "With -tf-graph-as-function: allow soft placement."),
    _how("tf-xla-compile-device-type", "With -tf-graph-as-function: the XLA device type.", "TYPE"),
)
EXAMPLES = (
    "tf-translate -graphdef-to-ir model.pbtxt",
    "tf-translate -graphdef-to-ir model.pb -tf-input-arrays=x -tf-input-shapes=1,224,224,3 \\",
    "    -tf-output-arrays=logits -p tf-standard-pipeline -o model.mlir",
)


@contextmanager
def loaded(
    args: Args, preset: ImportOptions | None = None, *, cuts_ir: bool = False
) -> Iterator[ModuleOp]:
    """The input as a module, after the passes. It may be IR text, a graph or a SavedModel folder.

    Diagnostics made inside the block point into the input. Only with `cuts_ir` do feeds and
    fetches apply to IR.
    """
    options = import_options(args, preset)
    has_weights = args.tf_checkpoint or args.tf_savedmodel_tags or args.tf_savedmodel_exported_names
    if has_weights or (args.input != "-" and Path(args.input).is_dir()):
        if not options.lossless:
            raise UsageError("the drop-in modes read graphs; use -savedmodel-to-ir for a model")
        with model_input(args) as module:
            yield module
        return
    source = read_source(args.input)
    with ExitStack() as stack:
        if looks_like_ir(source) and cuts_ir and names_endpoints(options):
            from tf_translate.translate.saved_model.opening import opened

            module = stack.enter_context(parsed(source))
            module = stack.enter_context(opened(module, selection_of(args), single=False))
        elif looks_like_ir(source):
            _object_to_import_flags(args)
            module = stack.enter_context(parsed(source))
        else:
            stack.enter_context(locating(source.locate))
            module = import_graph(
                source,
                options,
                op_defs=args.tf_extra_opdefs,
                debug_info=args.tf_debug_info or None,
                allow_unknown_fields=bool(args.allow_unknown_fields),
            )
        pipeline.run(module, args)
        yield module


def _object_to_import_flags(args: Args) -> None:
    for flag in FLAGS:
        if flag.name in args.given:
            cause = f"-{flag.name} applies to a graph, but the input is IR"
            if flag.group == _cut.keywords["group"]:
                raise UsageError(cause)
            warn(f"{cause}, so it has no effect")


def _print_ir(args: Args) -> None:
    with loaded(args) as module:
        write_ir(module, args)


def _print_as_upstream(args: Args, *, splat: bool = False) -> None:
    with loaded(args, ImportOptions.upstream()) as module:
        if splat:
            _splat_weights(module)
        write_ir(module, args, names=False)


def _splat_weights(module: ModuleOp) -> None:
    """Small constants stay, since many are shapes and axes that the graph needs to be valid."""
    for op in module.walk():
        value = op.properties.get("value")
        if isinstance(value, TensorAttr) and value.prints_as_hex:
            dtype, shape, content = value.data
            op.properties["value"] = TensorAttr.of(dtype, shape, content[: dtype.itemsize])


MODES = (
    Mode(
        "graphdef-to-ir",
        "Print any model as IR, with shapes and node names.",
        _print_ir,
        aliases=("to-ir",),
    ),
    Mode("graphdef-to-mlir", "The same as tf-mlir-translate does it.", _print_as_upstream),
    Mode(
        "graphdef-to-splatted-mlir",
        "Like -graphdef-to-mlir, with each large constant reduced to its first value.",
        partial(_print_as_upstream, splat=True),
    ),
)
