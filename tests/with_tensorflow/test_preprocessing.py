"""SavedModels with Keras's preprocessing layers run as they do in TensorFlow."""

from functools import partial

import keras
import numpy as np
import pytest
import tensorflow as tf
import tf_keras
from saved_model_checks import assert_same, save_module

from tf_translate.translate import run_model

pytestmark = pytest.mark.parametrize(
    "layers", [keras.layers, tf_keras.layers], ids=["keras_3", "keras_2"]
)

CORPUS = ["The cat sat on the mat.", "A dog, a cat!", "the naïve dog sat"]
TEXTS = np.array([["the CAT  sat; the cat\tran"], [""], ["Naïve 猫 dog!"], ["?!"]], object)
WORDS = np.array([["fig", "pear", ""], ["kiwi", "fig", "fig"], ["[UNK]", "päron", "plum"]], object)
INTEGERS = np.array([[12, 0, -1], [36, 36, 7], [-(2**40), 1138, 12]], np.int64)
CATEGORIES = np.array([[0, 3, 3], [1, 2, 0]], np.int32)
FLOATS = np.array([[-1.5, 0, 0.5], [1, 2.5, 1e9], [0.25, -3, 2]], np.float32)


@pytest.fixture
def check(tmp_path):
    """Saves layers side by side, since a model costs more than a layer."""

    def check(x, **layers):
        def serve(x):
            return {name: dense(layer(x)) for name, layer in layers.items()}

        runs = [(rows, serve(tf.constant(rows))) for rows in (x, x[1:2])]  # This builds the layers.
        spec = tf.TensorSpec([None, *x.shape[1:]], tf.as_dtype(x.dtype), "x")
        save_module(tmp_path / "model", serve, spec, layers=layers)
        for rows, expected in runs:
            actual = run_model(tmp_path / "model", {"x": rows})
            types = {name: (y.dtype.as_numpy_dtype, y.shape) for name, y in expected.items()}
            assert {name: (y.dtype, y.shape) for name, y in actual.items()} == types
            assert_same(actual, expected)

    return check


def dense(y):
    if isinstance(y, tf.RaggedTensor):
        return y.to_tensor(-1)
    return tf.sparse.to_dense(y) if isinstance(y, tf.SparseTensor) else y


def adapted(layer, data):
    layer.adapt(data)
    return layer


def test_text_vectorization_modes(layers, check):
    modes = "int", "multi_hot", "count", "tf_idf"
    made = {mode: adapted(layers.TextVectorization(output_mode=mode), CORPUS) for mode in modes}
    check(TEXTS, **made)


def test_text_vectorization_options(layers, check):
    make = partial(layers.TextVectorization, vocabulary=["the", "cat", "the cat", "a", "ï", "猫"])
    check(
        TEXTS,
        padded=make(output_sequence_length=4),
        ragged=make(ragged=True, standardize="lower"),
        bigrams=make(ngrams=2, output_mode="count", sparse=True),
        characters=make(split="character", standardize=None),
    )


def test_string_lookup_with_a_vocabulary_file(layers, check, tmp_path):
    path = tmp_path / "fruit.txt"
    path.write_text("pear\nfig\npäron\n", "utf-8")
    make = partial(layers.StringLookup, vocabulary=str(path))
    check(WORDS, index=make(), buckets=make(num_oov_indices=3, mask_token=""))
    assert (tmp_path / "model/assets/fruit.txt").exists()


def test_string_lookup(layers, check):
    make = partial(layers.StringLookup, vocabulary=["pear", "fig", "päron"])
    check(
        WORDS,
        multi_hot=make(output_mode="multi_hot", mask_token=""),
        padded=make(output_mode="count", max_tokens=7, pad_to_max_tokens=True),
        weighted=make(output_mode="tf_idf", idf_weights=[0.25, 0.5, 2.0]),
    )


def test_inverse_lookup(layers, check):
    check(
        CATEGORIES.astype(np.int64),
        words=layers.StringLookup(vocabulary=["pear", "päron"], invert=True),
        integers=layers.IntegerLookup(vocabulary=[12, 36], invert=True),
    )


def test_integer_lookup(layers, check):
    make = partial(layers.IntegerLookup, vocabulary=[12, 36, 1138])
    check(
        INTEGERS,
        index=make(),
        buckets=make(num_oov_indices=3, mask_token=0),
        count=make(output_mode="count"),
    )


@pytest.mark.parametrize(("x", "mask"), [(WORDS, ""), (INTEGERS, 0)], ids=["strings", "integers"])
def test_hashing(layers, check, x, mask):
    check(
        x,
        plain=layers.Hashing(1000),
        salted=layers.Hashing(1000, salt=[133, 137]),
        masked=layers.Hashing(5, mask_value=mask),
        multi_hot=layers.Hashing(5, output_mode="multi_hot"),
    )


def test_category_encoding(layers, check):
    modes = "multi_hot", "count"
    check(CATEGORIES, **{mode: layers.CategoryEncoding(5, mode) for mode in modes})


def test_one_hot_columns(layers, check):
    check(
        CATEGORIES[:, 1:2].astype(np.int64),
        category=layers.CategoryEncoding(5, "one_hot"),
        lookup=layers.IntegerLookup(vocabulary=[3, 8], output_mode="one_hot"),
        hashed=layers.Hashing(4, output_mode="one_hot"),
    )


def test_discretization_and_normalization(layers, check):
    make = partial(layers.Discretization, [0.0, 0.5, 2.0])
    check(
        FLOATS,
        bins=make(),
        count=make(output_mode="count"),
        normalized=adapted(layers.Normalization(), FLOATS[::2]),
        restored=layers.Normalization(mean=1.0, variance=4.0, axis=None, invert=True),
    )


@pytest.mark.parametrize("x", [WORDS, INTEGERS], ids=["strings", "integers"])
def test_hashed_crossing(layers, check, x):
    def crossed(layer):
        return lambda x: layer((x[:, :1], x[:, 1:2]))

    check(
        x,
        index=crossed(layers.HashedCrossing(1000)),
        one_hot=crossed(layers.HashedCrossing(5, output_mode="one_hot")),
    )
