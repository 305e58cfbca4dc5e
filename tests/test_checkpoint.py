import random
import re
from pathlib import Path

import numpy as np
import pytest
from checkpoint_writer import table, write_checkpoint

from tf_translate.dialect.support.diagnostics import TranslateError, TranslateWarning
from tf_translate.translate import protos
from tf_translate.translate.checkpoint import Checkpoint, checkpoint_prefix

GRID = np.arange(24, dtype=np.float32).reshape(4, 6)
TENSORS = {
    "layer/kernel": GRID,
    "layer/bias": np.array([1 + 2j, 3], np.complex64),
    "layer/empty": np.zeros((0, 3), np.int32),
    "step": np.array(1 << 40),
    "flags": np.array([True, False]),
    "words": np.array([[b"", b"a\0"], [b"\xff", b"long" * 100]], object),
}
ROWS = {"layer/kernel": [((0, 1), (0, -1)), ((1, 3), (0, 2)), ((1, 3), (2, 4))]}


@pytest.fixture
def prefix(tmp_path):
    return tmp_path / "model.ckpt-7"


@pytest.mark.parametrize(
    "layout", [{}, {"shards": 3}, {"compress": True}, {"order": ">"}, {"parts": ROWS, "shards": 2}]
)
def test_every_layout_gives_the_same_tensors(prefix, layout):
    write_checkpoint(prefix, TENSORS, **layout)
    checkpoint = Checkpoint(prefix)
    assert {n: s.shape for n, s in checkpoint.specs().items()} == {
        name: array.shape for name, array in TENSORS.items()
    }
    for name, array in TENSORS.items():
        np.testing.assert_array_equal(checkpoint.read(name).numpy(), array, strict=True)


@pytest.mark.parametrize("parts", [None, ROWS])
def test_a_slice_need_not_match_the_stored_ones(prefix, parts):
    write_checkpoint(prefix, TENSORS, parts=parts)
    read = Checkpoint(prefix).read
    np.testing.assert_array_equal(read("layer/kernel", "4 6 0,2:1,3").numpy(), GRID[:2, 1:4])
    np.testing.assert_array_equal(read("layer/kernel", "4 6 3,1:-").numpy(), GRID[3:])
    for part, cause in [("4 6 3,2:-", "not fit"), ("4 5 -:-", "expects"), ("4 x", "not describe")]:
        with pytest.raises(TranslateError, match=cause):
            read("layer/kernel", part)


def test_slices_with_a_gap_are_refused(prefix):
    overlapping = [((0, 3), (0, -1)), ((1, 2), (0, -1))]
    write_checkpoint(prefix, TENSORS, parts={"layer/kernel": overlapping})
    with pytest.raises(TranslateError, match="leave a gap"):
        Checkpoint(prefix).read("layer/kernel")


def test_only_the_shard_that_is_asked_for_is_opened(prefix):
    write_checkpoint(prefix, {"a": GRID, "b": GRID}, shards=2)
    lost = Path(f"{prefix}.data-00001-of-00002")
    lost.unlink()
    checkpoint = Checkpoint(prefix)
    assert list(checkpoint.specs()) == ["a", "b"]
    assert checkpoint.read("a").size == 24
    with pytest.raises(TranslateError, match=re.escape(f"{lost}: error: the file is missing")):
        checkpoint.read("b")


@pytest.mark.parametrize("suffix", [".index", ".data-00000-of-00001"])
def test_damage_is_reported_with_the_file_or_changes_nothing(prefix, suffix):
    write_checkpoint(prefix, TENSORS, compress=True)
    path, rng, errors = Path(f"{prefix}{suffix}"), random.Random(0), 0
    sound = path.read_bytes()
    for attempt in range(150):
        data = bytearray(sound)
        data[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
        path.write_bytes(data if attempt % 5 else sound[: rng.randrange(len(sound))])
        try:
            checkpoint = Checkpoint(prefix)
            for name, array in TENSORS.items():
                np.testing.assert_array_equal(checkpoint.read(name).numpy(), array)
        except TranslateError as error:
            assert error.place.file == str(path)
            errors += 1
    assert errors > 120


def test_a_mapped_tensor_is_like_one_that_was_read(prefix):
    noise = np.random.default_rng(0).normal(size=2000).astype(np.float32)
    tensors = {"noise": noise, "zeros": noise * 0 + 1, "odd": np.array([True]), "shifted": noise}
    write_checkpoint(prefix, tensors)
    mapped, plain = Checkpoint(prefix, mapped=True), Checkpoint(prefix)
    for name in tensors:
        ours, theirs = mapped.read(name), plain.read(name)
        assert isinstance(ours.data.content, memoryview) == (name == "noise")
        assert (ours, hash(ours), str(ours)) == (theirs, hash(theirs), str(theirs))


def test_a_missing_name_gets_a_suggestion(prefix):
    write_checkpoint(prefix, TENSORS)
    with pytest.raises(TranslateError, match="did you mean 'layer/kernel'"):
        Checkpoint(prefix).read("kernel")


def test_a_link_out_of_the_folder_is_refused(tmp_path):
    folder = tmp_path / "model"
    write_checkpoint(folder / "v", {"a": GRID})
    shard = folder / "v.data-00000-of-00001"
    shard.symlink_to(shard.rename(tmp_path / "elsewhere"))
    assert Checkpoint(folder / "v").read("a").size == 24
    with pytest.raises(TranslateError, match="outside the model's folder"):
        Checkpoint(folder / "v", folder).read("a")


def test_the_prefix_is_found_from_a_file_or_the_folder(prefix):
    write_checkpoint(prefix, {"a": GRID})
    for given in ("", ".index", ".meta", ".data-00000-of-00001"):
        assert checkpoint_prefix(f"{prefix}{given}") == prefix
    assert checkpoint_prefix(prefix.parent) == prefix
    write_checkpoint(prefix.with_name("model.ckpt-9"), {"a": GRID})
    with pytest.raises(TranslateError, match=r"checkpoints there are .*ckpt-7, .*ckpt-9"):
        checkpoint_prefix(prefix.parent)
    prefix.with_name("checkpoint").write_text('model_checkpoint_path: "/old/place/model.ckpt-7"')
    with pytest.warns(TranslateWarning, match="'/old/place/model.ckpt-7', which is taken to be"):
        assert checkpoint_prefix(prefix.parent) == prefix


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ('"best/model"', "best/model"),
        ('"/elsewhere/run/best/model"', "best/model"),
        (r'"C:\\work\\run\\model"', "model"),
        (r'"it\'s"', "it's"),
        (r'"mod\303\250le"', "modèle"),
        ("'mod' \"el\" all_model_checkpoint_paths: 'best/model'", "model"),
    ],
)
def test_the_state_file_is_a_text_proto(tmp_path, written, meant):
    folder = tmp_path / "run"
    for name in ("model", "best/model", "it's", "modèle"):
        write_checkpoint(folder / name, {"a": GRID})
    (folder / "checkpoint").write_text(
        f"# model_checkpoint_path: 'x'\nmodel_checkpoint_path: {written}"
    )
    assert checkpoint_prefix(folder) == folder / meant


@pytest.mark.parametrize(
    ("written", "cause"), [('"gone"', "'gone', is not in this folder"), ("{", "checkpoint:1:")]
)
def test_a_state_file_that_leads_nowhere_is_an_error(prefix, written, cause):
    write_checkpoint(prefix, {"a": GRID})
    prefix.with_name("checkpoint").write_text(f"model_checkpoint_path: {written}")
    with pytest.raises(TranslateError, match=cause):
        checkpoint_prefix(prefix.parent)


@pytest.mark.parametrize("layout", [{}, {"parts": ROWS, "shards": 3}])
def test_each_shard_is_checked_for_its_length(prefix, layout):
    write_checkpoint(prefix, TENSORS, **layout)
    checkpoint = Checkpoint(prefix)
    checkpoint.check_shards()
    shards = list(prefix.parent.glob("*.data-*"))
    assert len(shards) == layout.get("shards", 1)
    for shard in shards:
        whole = shard.read_bytes()
        shard.write_bytes(whole[:-1])
        with pytest.raises(TranslateError, match=re.escape(f"{shard}: error: the shard is cut")):
            checkpoint.check_shards()
        shard.write_bytes(whole)


def test_a_one_file_checkpoint_is_named_as_such(prefix):
    prefix.write_bytes(table({b"": b"slices"}))
    with pytest.raises(TranslateError, match=r"not a checkpoint.*\n.*one-file format"):
        checkpoint_prefix(prefix)


def test_a_variant_is_listed_but_not_read(prefix):
    entries = {
        b"": protos.BundleHeaderProto(num_shards=1),
        b"iterator": protos.BundleEntryProto(dtype="DT_VARIANT", size=8),
    }
    index = table({key: entry.SerializeToString() for key, entry in entries.items()})
    Path(f"{prefix}.index").write_bytes(index)
    checkpoint = Checkpoint(prefix)
    assert checkpoint.specs()["iterator"].dtype.name == "variant"
    with pytest.raises(TranslateError, match=r"'iterator' is a .*only TensorFlow can decode"):
        checkpoint.read("iterator")
