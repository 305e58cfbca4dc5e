"""The transcoder must read whatever it takes exactly as text_format does."""

import random
import struct
import warnings

import pytest
from google.protobuf import text_encoding, text_format
from google.protobuf.descriptor import FieldDescriptor as Type

from tf_translate.dialect.support.diagnostics import TranslateError, TranslateWarning
from tf_translate.translate import protos
from tf_translate.translate.reading import read_message, read_model, read_source
from tf_translate.translate.reading.transcoder import transcode
from tf_translate.translate.reading.wire import is_repeated

WORDS = [
    "",
    "T",
    "a/b:0",
    "{",
    "}",
    "} }",
    "# x",
    'say "x"',
    "it's",
    "\\",
    "\\u00e9",
    "é中",
    "\n\x1b",
]
SPLINTERS = [
    *"{}<>[]:,;\"'\\#\n\t -+.0189aefxuU_é",
    *("\\x4", "\\777", "\\u00e9", "\\?", "\\\n", "0x", "inf", "nan", "true", '""', "1e99", "\x0b"),
    *('name: "n"', "i: 1", "list {}", "9223372036854775808", "\\N{DASH}"),
]


def random_value(rng, field):
    if field.type == Type.TYPE_ENUM:
        return rng.choice(field.enum_type.values).number
    if field.type == Type.TYPE_BYTES:
        return rng.randbytes(rng.randrange(12))
    if field.type == Type.TYPE_STRING:
        return rng.choice(WORDS)
    if field.type == Type.TYPE_BOOL:
        return rng.random() < 0.5
    if field.type in (Type.TYPE_FLOAT, Type.TYPE_DOUBLE):
        anything = struct.unpack("<f", rng.randbytes(4))[0]
        return rng.choice([anything, -0.0, 1.0, float("inf"), float("-inf"), float("nan")])
    bits = 32 if field.cpp_type in (Type.CPPTYPE_INT32, Type.CPPTYPE_UINT32) else 64
    low = 0 if field.cpp_type in (Type.CPPTYPE_UINT32, Type.CPPTYPE_UINT64) else -(2 ** (bits - 1))
    return rng.choice([0, 1, 128, low, low + 2**bits - 1])


def random_text(rng, descriptor, depth):
    """Valid text, spelled in the many ways that the format allows."""
    fields = descriptor.fields[:5] if rng.random() < 0.4 else descriptor.fields
    parts, oneofs = [], set()
    for field in rng.sample(list(fields), min(len(fields), rng.randrange(1, 5))):
        if field.containing_oneof in oneofs or (field.message_type and not depth):
            continue
        if field.containing_oneof:
            oneofs.add(field.containing_oneof)
        count = rng.randrange(4) if is_repeated(field) else 1
        if field.message_type:
            body = ""
            for _ in range(count):
                if not body or rng.random() < 0.5:
                    body = random_text(rng, field.message_type, depth - 1)
                form = rng.choice(["%s {%s}", "%s {%s}", "%s: {\n%s}", "%s<%s>"])
                parts.append(form % (field.name, body))
            continue
        values = [spelled(rng, field, random_value(rng, field)) for _ in range(count)]
        if is_repeated(field) and rng.random() < 0.3:
            parts.append(f"{field.name}: [{', '.join(values)}]")
        else:
            parts += [field.name + rng.choice([": ", ":", " :\n"]) + value for value in values]
    return "".join(part + rng.choice([" ", "\n", ", ", ";", ' # } "\n']) for part in parts)


def spelled(rng, field, value):
    if field.type == Type.TYPE_ENUM:
        return field.enum_type.values_by_number[value].name
    if isinstance(value, str | bytes):
        quote = rng.choice('""\'')
        escaped = text_encoding.CEscape(value, isinstance(value, str) and rng.random() < 0.5)
        return quote + escaped + quote + rng.choice(["", "", ' "more"', "\n'\\x41'"])
    if isinstance(value, bool):
        return rng.choice([str(value), str(value).lower()])
    return rng.choice([str, hex])(value) if isinstance(value, int) else repr(value)


def mutated(rng, text):
    for _ in range(rng.randrange(1, 3)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(["", *SPLINTERS]) + text[at + rng.choice([0, 0, 1, 3]) :]
    return text


def canonical(message):
    return message.SerializeToString(deterministic=True)


def reference(text, message_class):
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return canonical(text_format.Parse(text, message_class()))
    except (text_format.ParseError, ValueError):
        return None


def check_against_text_format(text, message_class):
    expected = reference(text, message_class)
    try:
        found = canonical(read_message(read_source(text.encode()), message_class))
    except TranslateError:
        found = None if text.strip() else b""
    assert found == expected, text


@pytest.mark.parametrize("name", ["GraphDef", "MetaGraphDef", "NodeDef", "TensorProto", "OpList"])
def test_valid_text_is_transcoded_whole(name):
    rng, message_class = random.Random(name), protos.message_class(name)
    for _ in range(150):
        text = random_text(rng, message_class.DESCRIPTOR, 6)
        wire, rest, _ = transcode(text.encode(), message_class.DESCRIPTOR)
        assert rest is None, text
        assert canonical(message_class.FromString(wire)) == reference(text, message_class), text


@pytest.mark.parametrize("name", ["NodeDef", "FunctionDef", "TensorProto"])
def test_damaged_text_is_read_or_refused_as_text_format_does(name):
    rng, message_class = random.Random(name), protos.message_class(name)
    for _ in range(700):
        text = mutated(rng, random_text(rng, message_class.DESCRIPTOR, 4))
        check_against_text_format(text, message_class)


@pytest.mark.parametrize(
    "text",
    [
        'attr { key: "}" value { i: 1 } } attr { key: "}" value { i: 2 } }',
        'attr { key: "a" } attr < key: "a" }',
        'attr { key: "a" # }\n value { i: 1 } } attr { key: "a" # }\n value { i: 2 } }',
        'attr { key: "a" value { i: 1 f: 2 } }',
        'attr { key: "a" value { f: 1e39 } } attr { key: "b" value { i: 010 } }',
        'attr { key: "a" value { shape { dim: [{ size: 1 }, { size: 2 }] } } }',
        'attr { key: "a" value { s: "\\x4g \\u00e9 \\\\u00e9" } }',
        'name: "a" name: "b"',
        'name: "\\377"',
        'input: ["a",]',
        'input: ["a", "b";]',
        'input: ["a" "b", "c"] op: "x",, device: "d"',
    ],
)
def test_awkward_text(text):
    check_against_text_format(text, protos.NodeDef)


@pytest.mark.parametrize("allow_unknown_fields", [False, True])
def test_damaged_models_never_crash(allow_unknown_fields):
    rng = random.Random(0)
    for _ in range(300):
        message_class = rng.choice([protos.GraphDef, protos.MetaGraphDef, protos.SavedModel])
        text = random_text(rng, message_class.DESCRIPTOR, 5)
        binary = bytearray(reference(text, message_class) + b"\0")
        binary[rng.randrange(len(binary))] = rng.randrange(256)
        for content in (mutated(rng, text).encode(), binary[:-1], binary[: len(binary) // 2]):
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", TranslateWarning)
                try:
                    model = read_model(
                        read_source(content), allow_unknown_fields=allow_unknown_fields
                    )
                    assert model.graph_def.DESCRIPTOR.name == "GraphDef"
                except TranslateError as error:
                    assert error.place.file == "<bytes>"
