"""What a file is, when it is not what was asked for."""

import re
from itertools import islice

from tf_translate.dialect.support.diagnostics import TranslateError
from tf_translate.translate.reading import wire
from tf_translate.translate.reading.sources import Source

_IR = re.compile(
    rb"""\s*(?://[^\n]*\n\s*)*"""
    rb"""(?:(?:builtin\.)?module\b|func(?:\.func)?\s|"\w+\.[\w.]+"\s*\(|%[\w:]+\s*[=,]"""
    rb"""|[#!][\w.]+\s*=\s*(?:loc\(|affine_|dense<|tensor<|[#!]\w)|//[^\n]*\Z|(?<=\n)\Z)"""
)
_TEXT_START = rb"\s*(?:#[^\n]*\n\s*)*"
_EXPORT = "export it as a SavedModel with Keras: `model.export(folder)`"
_ORIGINAL = "use the TensorFlow graph or SavedModel that it was converted from"
_WEIGHTS = "it holds no graph; that is in the .meta file or the saved_model.pb near it"
_UNPACK = "unpack it first"

# How the content starts, what that makes it, and what to do.
_BINARY_KINDS = (
    (rb"....TFL3", "a TFLite model", _ORIGINAL),
    (rb"\x89HDF\r\n", "a Keras HDF5 file", _EXPORT),
    (rb"PK\x03\x04.{26}(metadata\.json|config\.json|model\.weights)", "a Keras file", _EXPORT),
    (rb"PK\x03\x04.{26}[^/]{0,200}/data\.pkl", "a PyTorch model", None),
    (rb"PK\x03\x04.{26}[^\0]{0,200}\.npy", "a NumPy archive", None),
    (rb"PK\x03\x04", "a zip archive", _UNPACK),
    (rb".{257}ustar", "a tar archive", _UNPACK),
    (rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|\x1f\x8b", "a compressed file", _UNPACK),
    (
        rb"\n.{1,8}\x1a.root.{0,200}_tf_keras",
        "Keras metadata (keras_metadata.pb)",
        "the graph is in the saved_model.pb beside it",
    ),
    (
        rb"(\x08[\x80-\xff]{4,9}.)?\x10[\x80-\xff]{4,9}.\x18",
        "the fingerprint of a SavedModel",
        "the graph is in the saved_model.pb beside it",
    ),
    (rb".{12,40}brain\.Event:", "a TensorBoard event file", None),
    (rb"ML\xefR", "MLIR bytecode", "only MLIR text is read"),
    (rb"\x93NUMPY", "a NumPy array", None),
    (rb"\x80[\x02-\x05][\x95\x8a(c}\]]", "a Python pickle", None),
    (rb'.{4}\0{4}\{"', "a safetensors file", None),
    (rb"GGUF", "a GGUF model", None),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a", "an image", None),
    (rb"\0+\Z", "a run of zero bytes", "a download or a copy may have been cut short"),
)
_TEXT_KINDS = (
    (rb"item\s*:?\s*\{", "a label map, which lists class names", None),
    (rb"model\s*:?\s*\{", "an Object Detection pipeline configuration", None),
    (rb"(all_)?model_checkpoint_paths?\s*:", "the list of a folder's checkpoints", _WEIGHTS),
    (rb"ir_version\s*:", "an ONNX model as text", _ORIGINAL),
    (rb"(.*\n)?layers?\s*\{", "a Caffe network", None),
    (rb"(.*\n)?(platform|backend|model_config_list)\s*[:{]", "a model server's settings", None),
    (rb"\{.*\"(modelTopology|weightsManifest)\"", "a TensorFlow.js model in JSON", _ORIGINAL),
    (rb"\{.*\"class_name\"", "a Keras model in JSON", _EXPORT),
    (
        rb"\{\s*[\"}]|\[\s*[\[{\"\]]",
        "JSON",
        "if it is a GraphDef, convert it with google.protobuf.json_format.Parse",
    ),
    (rb"<\?xml|<net\b|<Error>", "XML", None),
    (rb"HloModule\b", "an XLA HLO module", None),
    (rb"(strict )?digraph\b", "a Graphviz drawing", None),
    (rb"(import \w|from [\w.]+ import )", "a Python program", None),
)
_TABLE_MAGIC = bytes.fromhex("57fb808b247547db")
_ONNX_VERSION_AND_GRAPH = {(1, wire.VARINT), (7, wire.SIZED)}


def looks_like_ir(source: Source) -> bool:
    """Whether the source is MLIR text."""
    return source.is_text and starts_as_ir(source)


def starts_as_ir(source: Source) -> bool:
    """Also if a stray control character follows, which the parser can point at."""
    return bool(_IR.match(source.data))


def foreign_error(source: Source, wanted: str) -> TranslateError | None:
    """The error that names the file's real format, if that is a known one."""
    kind = _text_kind(source) if source.is_text else _binary_kind(source)
    return source.error(f"this is {kind[0]}, not {wanted}", hint=kind[1]) if kind else None


def _text_kind(source: Source) -> tuple[str, str | None] | None:
    if looks_like_ir(source):
        return "MLIR text", "tf-opt reads it, and -ir-to-graphdef turns it into a GraphDef"
    head = source.data[: 1 << 16]
    start = re.match(_TEXT_START, head)
    head = head[start.end() :] if start else head
    return _first_match(_TEXT_KINDS, head)


def _binary_kind(source: Source) -> tuple[str, str | None] | None:
    data = source.data
    if data.endswith(_TABLE_MAGIC):
        return "a checkpoint's index", _WEIGHTS
    # Raw weights have no signature, so here alone the name has to tell.
    if re.search(r"\.data-\d{5}-of-\d{5}$", source.name):
        return "a checkpoint's data", _WEIGHTS
    if kind := _first_match(_BINARY_KINDS, data[:4096]):
        return kind
    if {record[:2] for record in islice(wire.top_records(data), 16)} >= _ONNX_VERSION_AND_GRAPH:
        return "an ONNX model", _ORIGINAL
    if b"/.ATTRIBUTES/VARIABLE_VALUE" in data[-(1 << 20) :]:
        return "a checkpoint's data", _WEIGHTS
    return None


def _first_match(
    kinds: tuple[tuple[bytes, str, str | None], ...], head: bytes
) -> tuple[str, str | None] | None:
    return next((kind[1:] for kind in kinds if re.match(kind[0], head, re.S)), None)
