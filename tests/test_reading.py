import gzip
import io
import pickle
import tarfile
import zipfile

import pytest
from google.protobuf import text_format

from tf_translate.dialect.support.diagnostics import Place, TranslateError, TranslateWarning
from tf_translate.translate import protos
from tf_translate.translate.reading import (
    looks_like_ir,
    read_message,
    read_model,
    read_source,
    sources,
)

TEXT = """# é
node { name: "x" op: "Placeholder" attr { key: "dtype" value { type: DT_FLOAT } } }
  node {
    op: "f" input: "x" attr { key: "g" value { func { name: "x" } } }
    name: 'caf\\303\\251'
  }
library {
  function {
    node_def { name: "x" op: "Relu" input: "a" }
    signature { input_arg { name: "a" type: DT_FLOAT } name: "f" }
  }
}
versions { producer: 27 }
"""
GRAPH = text_format.Parse(TEXT, protos.GraphDef())
BINARY = GRAPH.SerializeToString()
INFO = {"tags": ["serve"], "tensorflow_version": "2.22.0"}
META_GRAPH = protos.MetaGraphDef(meta_info_def=INFO, graph_def=GRAPH)
OPS = protos.OpList(op=[{"name": "Warp", "input_arg": [{"name": "x", "type": 1}]}])


def read(content, **options):
    return read_model(read_source(content), **options)


def refusal(content):
    with pytest.raises(TranslateError) as caught:
        read(content)
    return str(caught.value)


def forms(message):
    return [message.SerializeToString(), text_format.MessageToString(message).encode()]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "latin-1"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \t\n"])
def test_text_however_it_was_saved(encoding, line_end):
    content = TEXT.replace("\n", line_end).encode(encoding)
    for packed in (content, gzip.compress(content)):
        source = read_source(packed)
        assert read_model(source).graph_def == GRAPH
        assert source.locate(Place(node="café"))[:3] == ("<bytes>", 3, 3)


@pytest.mark.parametrize(
    "message",
    [
        GRAPH,
        protos.GraphDef(library=GRAPH.library),
        protos.GraphDef(versions=GRAPH.versions),
        protos.GraphDef(node=[{"name": "TFL3", "op": "NoOp"}]),
        protos.GraphDef(node=[{"name": "\x1b[2J\n", "op": "Placeholder"}]),
        META_GRAPH,
        protos.MetaGraphDef(graph_def=GRAPH),
        protos.MetaGraphDef(meta_info_def={"meta_graph_version": "v1"}, graph_def=GRAPH),
        protos.MetaGraphDef(meta_info_def={"stripped_op_list": OPS}, graph_def=GRAPH),
        protos.SavedModel(saved_model_schema_version=1, meta_graphs=[META_GRAPH] * 2),
        protos.SavedModel(meta_graphs=[META_GRAPH]),
        protos.SavedModel(meta_graphs=[{"graph_def": GRAPH}]),
        GRAPH.library,
    ],
)
def test_format_follows_from_content(message):
    for is_text, content in enumerate(forms(message)):
        model = read(content)
        assert (model.format, model.is_text) == (message.DESCRIPTOR.name, is_text)
        held = {
            "GraphDef": model.graph_def,
            "FunctionDefLibrary": model.graph_def.library,
            "MetaGraphDef": next(iter(model.meta_graphs), None),
        }
        if model.format == "SavedModel":
            assert model.meta_graphs == list(message.meta_graphs)
        else:
            assert held[model.format] == message


def test_binary_from_a_newer_tensorflow():
    assert read(BINARY + b"\xfa\x01\x03new").graph_def.node == GRAPH.node


@pytest.mark.parametrize(
    "message", [GRAPH, META_GRAPH, protos.SavedModel(meta_graphs=[META_GRAPH])]
)
def test_binary_cut_anywhere(message):
    content = message.SerializeToString()
    for size in range(8, len(content)):
        try:
            type(message).FromString(content[:size])
        except Exception:
            assert "truncated" in refusal(content[:size]), size


def test_text_cut_anywhere():
    content = TEXT.encode()
    for size in range(content.index(b"library {") + 9, content.index(b"}\nversions")):
        assert "truncated" in refusal(content[:size]), size


def zipped(name):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(zipfile.ZipInfo(name), "{}")
    return content.getvalue()


FOREIGN = {
    "empty": b" \r\n",
    "Git LFS": b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n",
    "HTML": b"\n\n<!DOCTYPE html>\n<html>",
    "label map": b'# classes\nitem {\n id: 1\n name: "cat"\n}',
    "pipeline configuration": b"model { ssd { num_classes: 90 } }",
    "folder's checkpoints": b'model_checkpoint_path: "ckpt-1"',
    "Caffe": b'name: "LeNet"\nlayer { name: "data" }',
    "TFLite": b"\x1c\0\0\0TFL3\x14\0 \0",
    "ONNX model": b"\x08\x07\x12\x07pytorch\x1a\x032.1:\x08\n\x06\n\x01x\x12\x01yB\x02\x10\x0b",
    "ONNX model as text": b'ir_version: 7\ngraph { node { input: "x" } }',
    "Keras HDF5": b"\x89HDF\r\n\x1a\n\0\0\0\0",
    "Keras file": zipped("metadata.json"),
    "Keras metadata": b'\n\x1c\x1a\x04root"\x14_tf_keras_sequential',
    "Keras model in JSON": b'{"class_name": "Sequential"}',
    "PyTorch": zipped("model/data.pkl"),
    "zip archive": zipped("saved_model.pb"),
    "tar archive": gzip.compress(tarfile.TarInfo("saved_model.pb").tobuf()),
    "pickle": pickle.dumps({"a": 1}),
    "checkpoint's index": b"\0\0\x06\x08\x01" + bytes(40) + bytes.fromhex("57fb808b247547db"),
    "MLIR text": b"// a note\nmodule {\n}\n",
    "JSON": b'{\n  "node": [{"name": "x"}]\n}',
    "zero bytes": bytes(100),
    "an OpList, not": OPS.SerializeToString(),
    "-tf-extra-opdefs": forms(OPS)[1],
    "gzip file is truncated": gzip.compress(BINARY)[:-20],
    "gzip file is damaged": gzip.compress(BINARY)[:-8] + bytes(8),
    "saved as UTF-16": BINARY.decode("latin-1").encode("utf-16"),
    "UTF-16 text, but is truncated": TEXT.encode("utf-16")[:-1],
    "binary mode": BINARY.replace(b"\n", b"\r\n"),
    ":1:1: error: the text holds the control character 0x1b": b'\x1b[1mnode { name: "x" }\x1b[0m',
    "no meta graph": b"saved_model_schema_version: 1",
    "not a TensorFlow graph, in text or binary": bytes(range(250, 0, -1)),
}


@pytest.mark.parametrize("kind", FOREIGN)
def test_says_what_the_file_is(kind):
    assert kind in refusal(FOREIGN[kind])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('node { name: "é" } node { nmae: "x" }', ":1:27: error: NodeDef has no field 'nmae'"),
        ('node { }\nnode { inputs: "x" }', "did you mean 'input'"),
        ("\nnode { attr { value { type: float } } }", ":2:29: error: DataType has no value"),
        ("node { attr { value { type: float32 } } }", "did you mean 'DT_FLOAT'"),
        ("node { name: “x” }", "U+201C LEFT DOUBLE QUOTATION MARK"),
        ("node { }\n// a note", "starts with '#'"),
        ("some words", ":1:1: error: cannot parse the text: expected a field of GraphDef"),
        ('node { name: "a" name: "b" }', "multiple"),
    ],
)
def test_syntax_errors(text, message):
    assert message in refusal(text.encode())


def test_errors_do_not_quote_long_lines():
    assert len(refusal(b'node { name: "%s" op: 1 }' % (b"x" * 10_000))) < 200


def test_unknown_fields_are_skipped_with_one_warning_each():
    text = b'new: 1\nnode { name: "a" x { y: 1 } }\nnode { x { } name: "b" }'
    with pytest.warns(TranslateWarning) as caught:
        model = read(text, allow_unknown_fields=True)
    assert [node.name for node in model.graph_def.node] == ["a", "b"]
    assert [str(warning.message) for warning in caught] == [
        "<bytes>:1:1: warning: skipped the unknown field 'new' of GraphDef",
        "<bytes>:2:18: warning: skipped the unknown field 'x' of NodeDef",
    ]


def nested(depth):
    """A graph whose messages nest `depth` deep, as text and as binary."""
    levels = [("node", b"\x0a"), ("experimental_type", b"\x3a"), *[("args", b"\x12")] * (depth - 2)]
    binary = b""
    for _, tag in reversed(levels):
        size = len(binary)
        binary = tag + bytes([size] if size < 128 else [size & 127 | 128, size >> 7]) + binary
    return "".join(f"{name} {{ " for name, _ in levels).encode() + b"}" * depth, binary


def test_nesting_limit():
    text, binary = nested(100)
    assert read(text).graph_def == read(binary).graph_def
    for content in (*nested(101), *nested(3000)):
        assert "nested too deeply" in refusal(content)


def test_size_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "MAX_BINARY_SIZE", len(BINARY))
    (tmp_path / "big.pb").write_bytes(BINARY)
    assert "size limit for a binary" in refusal(tmp_path / "big.pb")
    assert "too large after gunzip" in refusal(gzip.compress(BINARY[:20] * 20))
    assert read(TEXT.encode()).graph_def == GRAPH
    monkeypatch.setattr(sources, "MAX_TEXT_SIZE", len(TEXT))
    assert "size limit for text" in refusal(TEXT.encode())


def test_gzip_bomb(monkeypatch):
    monkeypatch.setattr(sources, "FREE_EXPANSION", 1 << 20)
    assert "100 times the packed size" in refusal(gzip.compress(b" " * (4 << 20)))


def test_paths(tmp_path):
    (tmp_path / "mon modèle.pb").write_bytes(BINARY)
    assert read(tmp_path / "mon modèle.pb").graph_def == GRAPH
    assert "did you mean 'mon modèle.pb'" in refusal(tmp_path / "mon modele.pb")
    assert "is a folder" in refusal(tmp_path)
    assert "not a directory" in refusal(tmp_path / "mon modèle.pb" / "x")
    assert "not a file name" in refusal("")


def test_binary_content_is_released():
    source = read_source(BINARY)
    read_model(source)
    assert source.locate(Place(node="x")) == Place("<bytes>", node="x")
    with pytest.raises(ValueError, match="parsed already"):
        _ = source.data


@pytest.mark.parametrize(
    ("place", "position"),
    [
        (Place(node="x"), (2, 1)),
        (Place(node="x", function="f"), (9, 5)),
        (Place(function="f"), (8, 3)),
        (Place(node="a", function="f"), (8, 3)),
        (Place(node="absent"), (None, None)),
        (Place(), (None, None)),
        (Place("other.py", 7, 1, "x"), (7, 1)),
    ],
)
def test_locate(place, position):
    assert read_source(TEXT.encode()).locate(place)[1:3] == position


def test_read_message():
    for content in forms(OPS):
        assert read_message(read_source(content), protos.OpList) == OPS
    for content in forms(GRAPH):
        with pytest.raises(TranslateError, match="this is a GraphDef, not an OpList"):
            read_message(read_source(content), protos.OpList)


@pytest.mark.parametrize(
    "text",
    ["module {}", "// x\n\nfunc.func @f()", '"builtin.module"() ({', '#loc = loc("x")\nmodule {}'],
)
def test_looks_like_ir(text):
    assert looks_like_ir(read_source(text.encode()))


@pytest.mark.parametrize("content", [TEXT.encode(), BINARY, b"#a = b\nnode {}", b"function {}"])
def test_protos_do_not_look_like_ir(content):
    assert not looks_like_ir(read_source(content))


def test_ordinary_text_takes_the_fast_path(monkeypatch):
    monkeypatch.delattr(text_format, "Parse")
    assert read(TEXT.encode()).graph_def == GRAPH
