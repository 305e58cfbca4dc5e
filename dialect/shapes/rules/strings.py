"""Strings and their encodings."""

from collections.abc import Sequence

from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.shapes.algebra import (
    Shape,
    Tensor,
    add,
    broadcast,
    concat,
    divide,
    merge,
    with_rank,
)
from tf_translate.dialect.shapes.notation import pattern_rules
from tf_translate.dialect.shapes.registry import Results, shape_rule
from tf_translate.dialect.shapes.rules.reductions import reduced_shape

pattern_rules(
    {
        """
        AsString StringToNumber StringLength StringLower StringUpper StringStrip
        StringToHashBucket StringToHashBucketFast StringToHashBucketStrong _TensorToHashBucketFast
        RegexFullMatch RegexReplace StaticRegexFullMatch StaticRegexReplace
        DecodeBase64 EncodeBase64 DecodeCompressed UnicodeScript UnicodeTranscode
        """: "[*s] -> [*s]",
        "StringFormat": "-> []",
        "StringNGrams": "_ [n] -> [?] [n]",
        "DecodeRaw": "[*s] -> [*s,?]",
        "SdcaFprint": "[n] -> [n,2]",
        "Fingerprint": "[n,*s] -> [n,8]",
    }
)


@shape_rule("StringJoin")
def join_strings(inputs: Sequence[Tensor]) -> Shape:
    shapes = [x.shape for x in inputs if x.shape != ()]  # A scalar joins every element.
    return merge(*shapes) if shapes else ()


@shape_rule("ReduceJoin")
def reduce_join(x: Tensor, axes: Tensor, *, keep_dims: bool) -> Shape:
    return reduced_shape(x.shape, axes, keep_dims)


@shape_rule("Substr")
def substring(x: Tensor, position: Tensor, length: Tensor) -> Shape:
    return broadcast(x.shape, merge(position.shape, length.shape))


@shape_rule("StringSplit", "StringSplitV2")
def split_strings(x: Tensor) -> Results:
    return [(None, 2), (None,), Tensor((2,), (x.size, None))]


@shape_rule("UnicodeDecode", "UnicodeDecodeWithOffsets")
def decode_unicode(x: Tensor) -> Results:
    return [(add(x.size, 1),), (None,), (None,)]


@shape_rule("UnicodeEncode")
def encode_unicode(values: Tensor, splits: Tensor) -> Shape:
    return (add(with_rank(splits.shape, 1)[0], -1),)


@shape_rule("DecodePaddedRaw")
def decode_padded(x: Tensor, length: Tensor, *, out_type: DType) -> Shape:
    return concat(x.shape, (divide(length.scalar, out_type.itemsize or None),))
