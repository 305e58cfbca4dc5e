"""Which message a source holds, and that message."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

from google.protobuf.message import DecodeError

from tf_translate.dialect.support.diagnostics import Place, TranslateError, warn
from tf_translate.translate import protos
from tf_translate.translate.protos import Proto
from tf_translate.translate.reading import outline, wire
from tf_translate.translate.reading.foreign import foreign_error
from tf_translate.translate.reading.sources import Source
from tf_translate.translate.reading.text_protos import TOO_DEEP, parse_text

_MODELS = ("GraphDef", "SavedModel", "MetaGraphDef", "FunctionDefLibrary")
_OTHERS = ("OpList", "GraphDebugInfo")
_A_GRAPH = "a TensorFlow graph"


@dataclass(frozen=True)
class Model:
    """The graphs in one file."""

    format: str
    """`GraphDef`, `MetaGraphDef`, `SavedModel` or `FunctionDefLibrary`."""
    is_text: bool
    graph_def: Proto
    """That of the first meta graph, if there are any."""
    meta_graphs: list[Proto]


def read_model(source: Source, *, allow_unknown_fields: bool = False) -> Model:
    """Parse whichever message holds the graph. A binary source is released."""
    name = _recognise(source, _MODELS, _A_GRAPH)
    message = _parse(source, protos.message_class(name), allow_unknown_fields, _A_GRAPH)
    meta_graphs = []
    if name == "FunctionDefLibrary":
        message = protos.GraphDef(library=message)
    elif name != "GraphDef":
        meta_graphs = list(message.meta_graphs) if name == "SavedModel" else [message]
        if not meta_graphs:
            raise foreign_error(source, _A_GRAPH) or source.error(
                "the SavedModel holds no meta graph; it may be truncated"
            )
    elif source.is_text and not message.ListFields():
        warn("the graph is empty", Place(source.name))
    elif not source.is_text and message.node and not message.node[0].op:
        # Some other protos happen to parse as a graph of nodes without ops.
        error = foreign_error(source, _A_GRAPH)
        if error:
            raise error
    source.release()
    graph_def = meta_graphs[0].graph_def if meta_graphs else message
    return Model(name, source.is_text, graph_def, meta_graphs)


def read_message(
    source: Source, message_class: Any, *, allow_unknown_fields: bool = False
) -> Proto:
    """Parse a text or binary message of a known type. A binary source is released."""
    descriptor = message_class.DESCRIPTOR
    wanted = _with_article(descriptor.name)
    if descriptor.name in (*_MODELS, *_OTHERS):
        _recognise(source, (descriptor.name,), wanted)
    message = _parse(source, message_class, allow_unknown_fields, wanted)
    source.release()
    return message


def _with_article(name: str) -> str:
    return f"{'an' if name[0] in 'AEIOU' else 'a'} {name}"


def _recognise(source: Source, names: tuple[str, ...], wanted: str) -> str:
    """Which of the named message types the source holds."""
    types = {
        name: protos.POOL.FindMessageTypeByName(f"tensorflow.{name}")
        for name in (*names, *_MODELS, *_OTHERS)
    }
    name = _text_type(source.data, types) if source.is_text else _binary_type(source.data, types)
    if name is not None and name in names:
        return name
    if error := foreign_error(source, wanted):
        raise error
    if name is not None:
        hint = "op definitions go to -tf-extra-opdefs" if name == "OpList" else None
        raise source.error(f"this is {_with_article(name)}, not {wanted}", hint=hint)
    if source.is_text:
        return names[0]  # Parsing will say where it goes wrong.
    if error := source.stray_character_error():
        raise error
    raise source.error(
        f"this is not {wanted}, in text or binary form",
        hint=_text_mode_hint(source.data) or f"the file starts with {source.data[:16]!r}",
    )


def _text_type(text: bytes, types: dict[str, Any]) -> str | None:
    """The type that has the first top-level field that any has."""
    for field in islice(outline.fields(text), 10_000):
        if not field.parents:
            for name, descriptor in types.items():
                known = descriptor.fields_by_name.get(field.name.decode())
                if known and field.is_block == bool(known.message_type):
                    return name
    return None


def _binary_type(data: bytes, types: dict[str, Any]) -> str | None:
    scores = {name: wire.fit(data, descriptor) for name, descriptor in types.items()}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] > 0 else None


def _parse(source: Source, message_class: Any, allow_unknown_fields: bool, wanted: str) -> Proto:
    try:
        if source.is_text:
            return parse_text(source, message_class, allow_unknown_fields)
        return message_class.FromString(source.data)
    except DecodeError as error:
        raise _damage(source, message_class.DESCRIPTOR, str(error).lower(), wanted) from None
    except MemoryError:
        raise source.error("the file is too large for the memory at hand") from None


def _damage(source: Source, descriptor: Any, complaint: str, wanted: str) -> TranslateError:
    """Why a binary message does not parse."""
    data, name = source.data, descriptor.name
    if "depth" in complaint or wire.nests_too_deeply(data, descriptor):
        return source.error(TOO_DEEP)
    if "memory" in complaint or "alloc" in complaint:
        return source.error("the file is too large for the memory at hand")
    end, is_intact = 0, True
    for record in wire.top_records(data):
        end, is_intact = record.end, record.number in descriptor.fields_by_number
        if not is_intact:
            break
    if is_intact and end > len(data):
        return source.error(
            f"the binary {name} is truncated: it ends after {len(data):,} bytes, "
            f"in a field that runs to {end:,}",
            hint="download or copy it again",
        )
    if error := foreign_error(source, wanted):
        return error
    hint = _text_mode_hint(data)
    if "utf" in complaint:
        return source.error(f"the binary {name} is damaged: a name in it is not UTF-8", hint=hint)
    return source.error(f"the binary {name} is damaged or truncated", hint=hint)


def _text_mode_hint(data: bytes) -> str | None:
    head = data[: 1 << 16]
    if 1 < head.count(b"\n") == head.count(b"\r\n") or head.count("\ufffd".encode()) > 2:
        return "it seems to have been copied or saved as text; copy it again in binary mode"
    return None
