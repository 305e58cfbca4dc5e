"""Strings, regular expressions, Unicode, hashes, and decoding."""

import io
import wave

import numpy as np
import tensorflow as tf
from op_oracle import call, cases, edges, grid, named, sample

from tf_translate.dialect.ir import dtypes


def texts(*items):
    return np.array([x.encode() if isinstance(x, str) else x for x in items], object)


def text(item):
    return texts(item).reshape(())


WORDS = texts(
    "", " ", " a  b\tc ", "a,b;;c,", "Straße İ ΟΔΟΣ", "日本語 😀!", "A\0B\0", b"\xffx\xe6\x97"
)
GRID, EMPTY = WORDS.reshape(2, 2, 2), WORDS[:0]
STRINGS = {"dtypes": named("string")}


@cases("StringStrip")
def strip(_):
    yield from map(call, [GRID, EMPTY, text("\v\fa\0\n")])


@cases("StringLower StringUpper")
def change_case(_):
    for encoding in "", "utf-8", "latin-1":
        yield call(GRID, encoding=encoding)


@cases("StringLength")
def length(_):
    for unit in "BYTE", "UTF8_CHAR":
        yield call(GRID, unit=unit)


@cases("Substr")
def substring(dtype):
    number = dtype.numpy.type
    for attrs in grid(unit=["BYTE", "UTF8_CHAR"]):
        for start in 0, 2, 3, 4, -1, -3, -4, 99:
            for count in 0, 2, 99, -1:
                yield call(texts("abc", "日本語"), number(start), number(count), **attrs)
        yield call(WORDS[2:4], number([[0], [1], [-2]]), number([[1], [2], [3]]), **attrs)


@cases("StringJoin")
def join(_):
    for inputs in [GRID, text("x\0"), GRID], [text("")], [EMPTY, text("a")], [WORDS, WORDS[:1]]:
        yield call(inputs, separator="é")


@cases("ReduceJoin")
def reduce_join(_):
    for axes in 1, [-1], [0, 2], [2, 0, 1], np.int32([]), [3], [1, 1]:
        for x in GRID, GRID[:, :0]:
            yield call(x, axes, separator="-", keep_dims=x.size == 0)


@cases("UnsortedSegmentJoin")
def segment_join(dtype):
    for ids in [2, 2], [[0, 2], [2, 2]], [0, 3], [0]:
        yield call(GRID, np.array(ids, dtype.numpy), 3, separator="-")


@cases("StringSplit")
def split_at_any(_):
    for delimiter in "", " ", ",;", "]^\\":
        for attrs in grid(skip_empty=[True, False]):
            yield call(WORDS, text(delimiter), **attrs)
    yield call(EMPTY, text(""))


@cases("StringSplitV2")
def split(_):
    for separator in "", " ", ";;", "本":
        for attrs in grid(maxsplit=[-1, 0, 1, 3]):
            yield call(WORDS, text(separator), **attrs)
    yield call(GRID, text(""))


@cases("StringNGrams")
def ngrams(dtype):
    words = {"separator": "|", "left_pad": "<", "right_pad": ">"}
    for attrs in grid(
        ngram_widths=[[1, 2], [5], []], pad_width=[0, 1, -1], preserve_short_sequences=[True, False]
    ):
        yield call(WORDS, np.array([0, 1, 1, 3, 8], dtype.numpy), **words, **attrs)
        yield call(EMPTY, np.array([0, 0], dtype.numpy), **words, **attrs)


@cases("StringToNumber")
def to_number(dtype):
    numerals = "0|-0|+7| 12 |-3|4294967295|99999999999999999999|1.5|.5e1|5.|1e99|-inf|Infinity|NaN"
    for numeral in f"{numerals}||1_0|0x1F|-0x10|1 2|1e|- 1|\u0661|{'1' * 40}".split("|"):
        yield call(texts(numeral), out_type=dtype)


@cases("AsString")
def as_string(dtype):
    yield call(edges(dtype))
    for attrs in grid(width=[-1, 9], fill=["", "0", "-", "+", " ", "x"]):
        yield call(edges(dtype), **attrs)
    for attrs in grid(precision=[-1, 0, 3], scientific=[True, False], shortest=[True, False]):
        yield call(edges(dtype), **attrs)


@cases("StringFormat")
def string_format(dtype):
    if dtype.kind == "complex":  # We refuse these, and TensorFlow shows question marks.
        return
    for x in edges(dtype), sample(dtype), sample(dtype, 5, 2, 3):
        for attrs in grid(summarize=[-1, 1, 2]):
            yield call([x, text("'é\n")], template="{} and {}.", placeholder="{}", **attrs)


PATTERNS = [
    "",
    r"\s+",
    "[[:punct:]]",
    r"\pL*",
    "(a)|(b)",
    "^.",
    r"\b",
    r"(?i)stra.e.*",
    "$",
    "(?=a)",
]


@cases("RegexFullMatch")
def full_match(_):
    for pattern in [*PATTERNS, ".*"]:
        yield call(GRID, text(pattern))


@cases("StaticRegexFullMatch")
def static_full_match(_):
    yield call(GRID, pattern=r"\p{Han}+ ..")


@cases("RegexReplace")
def replace(_):
    for pattern in PATTERNS:
        for rewrite in "", r"<\0\\>", r"\2\1":
            for attrs in grid(replace_global=[True, False]):
                yield call(GRID, text(pattern), text(rewrite), **attrs)


@cases("StaticRegexReplace")
def static_replace(_):
    yield call(GRID, pattern=r"""[!"#$%&()\*\+,-\./:;<=>?@\[\\\]^_`{|}~\']""", rewrite="")


ERRORS = grid(errors=["replace", "ignore", "strict"], replacement_char=[63])


def encoded_words():
    yield GRID, "UTF-8"
    yield texts(b"\xed\xa0\x80a\xf0\x9f\x98b\xc0\x80\xef\xbf\xbd"), "utf8"
    for encoding in "UTF-16-BE", "UTF-16LE", "UTF-32-BE":
        yield texts("a\n😀é".encode(encoding)), encoding
    yield texts(b"a\xe9"), "ISO-8859-1"
    yield texts(b"a\xe9"), "US-ASCII"


@cases("UnicodeDecode UnicodeDecodeWithOffsets", dtypes=named("int64"))
def decode(_):
    for x, encoding in encoded_words():
        for attrs in ERRORS:
            yield call(x, input_encoding=encoding, **attrs)
            yield call(x, input_encoding=encoding, replace_control_characters=True, **attrs)


@cases("UnicodeTranscode")
def transcode(_):
    for x, encoding in encoded_words():
        for attrs, output in zip(ERRORS, ["UTF-16-BE", "UTF-8", "UTF-32-BE"], strict=True):
            yield call(x, input_encoding=encoding, output_encoding=output, **attrs)


@cases("UnicodeEncode")
def encode(dtype):
    for point in 0, 0x1F600, 0xD800, 0xFFFE, 0xFDD0, 0x110000, -1:
        for attrs in ERRORS:
            for output in "UTF-8", "UTF-16-BE", "UTF-32-BE":
                splits = np.array([0, 0, 3], dtype.numpy)
                yield call([97, point, 233], splits, output_encoding=output, **attrs)


def of_every_length():
    rng = np.random.default_rng(0)
    return texts(*map(rng.bytes, [*range(140), 192, 193, 1000]))


@cases("StringToHashBucket StringToHashBucketFast")
def buckets(_):
    yield call(of_every_length(), num_buckets=2**63 - 1)
    yield call(GRID, num_buckets=7)


@cases("StringToHashBucketStrong")
def keyed_buckets(_):
    yield call(of_every_length(), num_buckets=2**62 + 1, key=[-5, 2**40])


@cases("Fingerprint", dtypes=named("float32 int8 string"))
def fingerprint(dtype):
    for shape in (3,), (3, 1), (2, 3, 2), (0, 2), ():
        yield call(sample(dtype, *shape), text("farmhash64"))


def features():
    """Two sparse columns and two dense ones."""
    indices = [np.int64([[0, 0], [0, 1], [2, 0]]), np.int64([[0, 0], [1, 0], [2, 0], [2, 1]])]
    values = [WORDS[:3], np.int64([5, -1, 2**40, 0])]
    return indices, values, [np.int64([3, 2])] * 2, [WORDS[2:].reshape(3, 2), np.int64([[1]] * 3)]


@cases("SparseCross", dtypes=named("int64 string"), typed_by="out_type")
def cross(dtype):
    types = {"hashed_output": dtype.is_integer, "out_type": dtype, "internal_type": dtypes.INT64}
    for attrs in grid(num_buckets=[0, 100], hash_key=[956888297470, -1]):
        yield call(*features(), **types, **attrs)


@cases("SparseCrossV2", **STRINGS)
def cross_with_separator(_):
    yield call(*features(), text("+"))


@cases("SparseCrossHashed", **STRINGS)
def cross_with_salt(_):
    *sparse, dense = features()
    yield call(*sparse, dense, 0, False, [1, 2])
    yield call(*sparse, dense[:1], 1000, True, [1, -2])


@cases("RaggedCross", dtypes=named("int64 string"), typed_by="out_values_type")
def ragged_cross(dtype):
    types = {"out_values_type": dtype, "out_row_splits_type": dtypes.INT64}
    attrs = {"input_order": "DSRSD", "hashed_output": dtype.is_integer, "hash_key": 77}
    yield call([WORDS[:4]], [np.int64([0, 2, 3, 4])], *features(), num_buckets=0, **types, **attrs)


@cases("DecodeRaw", dtypes=named("uint8 int16 float16 int64 float32 complex64"))
def decode_raw(dtype):
    for x in texts("abcdefgh" * 2, "01234567" * 2), texts("", ""), EMPTY, texts("abc"), WORDS:
        for attrs in grid(little_endian=[True, False]):
            yield call(x, out_type=dtype, **attrs)


@cases("DecodePaddedRaw", dtypes=named("uint8 int16 int64"))
def decode_padded_raw(dtype):
    for size in 8, 3, 0:
        for attrs in grid(little_endian=[True, False]):
            yield call(GRID, size, out_type=dtype, **attrs)


@cases("EncodeBase64")
def encode_base64(_):
    for attrs in grid(pad=[True, False]):
        yield call(GRID, **attrs)


@cases("DecodeBase64")
def decode_base64(_):
    for item in "", "YQ", "YQ==", "YQ=", "YWI=", "-_-_YWI", "+/+/", "Y", "YQ==YQ==", "YR":
        yield call(texts(item))


@cases("DecodeWav")
def decode_wav(_):
    contents = io.BytesIO()
    with wave.open(contents, "wb") as file:
        file.setparams((2, 2, 8000, 0, "NONE", ""))
        file.writeframes(sample(dtypes.INT16, 5, 2).tobytes())
    for attrs in grid(desired_channels=[-1, 1, 3], desired_samples=[-1, 2, 9]):
        yield call(text(contents.getvalue()), **attrs)
    for size in 0, 20, 50:
        yield call(text(contents.getvalue()[:size]))


@cases("DecodeCSV", **STRINGS)
def decode_csv(_):
    defaults = [np.int32([7]), texts("?"), np.float32([])]
    for record in "1,a,2", ',"a,""b""",1e3', "NA, ,1", "1,,", '1,a"b,2', "1,a", "", '1,"a"b,2':
        yield call(texts(record, "0,0,0"), defaults, na_value="NA")
        yield call(text(record), defaults, use_quote_delim=False)
        yield call(texts(record), defaults[1:2], select_cols=[1])


def example(**lists):
    proto = tf.train.Example()
    for key, values in lists.items():
        kind = {"s": "bytes_list", "f": "float_list", "i": "int64_list"}[key[0]]
        getattr(proto.features.feature[key], kind).value.extend(values)
    return proto.SerializeToString()


EXAMPLES = texts(
    example(s=[b"a\0", b""], f=[1.5, -2], i=[-1, 2**40, 3, 4], i2=[1]),
    example(s=[], i=[5, 6]) + example(i=[7, 8], i2=[2]),
    example(i2=[3], f2=[1]),
)
PARSED = {"sparse_types": [dtypes.STRING], "dense_shapes": [(2,), (None, 2), ()]}
DEFAULTS = [np.float32([8, 9]), np.int64(-7), np.int64([])]
DENSE_KEYS = ["f", "i", "i2"]


@cases("ParseExampleV2", **STRINGS)
def parse_v2(_):
    ragged = {"ragged_value_types": [dtypes.FLOAT32], "ragged_split_types": [dtypes.INT32]}
    bad = example(), example(i2=[1, 2]), example(i2=[1], i=[1]), EXAMPLES[0][:-1]
    for x in EXAMPLES, EMPTY, text(EXAMPLES[0]), *map(texts, bad):
        for key in "s", "f3", "i3":
            keys = texts(key), texts(*DENSE_KEYS), texts("f2")
            yield call(x, EMPTY, *keys, DEFAULTS, num_sparse=1, **PARSED, **ragged)


@cases("ParseExample", **STRINGS)
def parse(_):
    for key in "s", "f2":
        yield call(EXAMPLES, EMPTY, [text(key)], list(map(text, DENSE_KEYS)), DEFAULTS, **PARSED)


@cases("ParseSingleExample", **STRINGS)
def parse_single(_):
    for x in map(text, EXAMPLES):
        yield call(x, DEFAULTS, num_sparse=1, sparse_keys=["s"], dense_keys=DENSE_KEYS, **PARSED)
