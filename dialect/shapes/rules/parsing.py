"""Parsers of Examples, CSV and protocol buffers."""

from collections.abc import Sequence

from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.shapes.algebra import Shape, Tensor, add, concat, with_rank
from tf_translate.dialect.shapes.notation import pattern_rules
from tf_translate.dialect.shapes.registry import Results, shape_rule

Types = Sequence[DType]
Shapes = Sequence[Shape]

pattern_rules(
    {
        "DecodeCSV DecodeJSONExample": "[*s] -> [*s]",
        "EncodeProto": "[*b,?] [*b,?] -> [*b]",
        "SerializeTensor": "-> []",
    }
)


def _sparse(types: Types, batch: Shape, rank: int = 1) -> Results:
    """All indices, then values, then dense shapes, of features of `rank` axes per example."""
    sizes = concat(batch, (None,) * rank)
    total = None if sizes is None else len(sizes)
    parts: Results = [(None, total), (None,), Tensor((total,), sizes)]
    return [part for part in parts for _ in types]


def _dense(shapes: Shapes, batch: Shape) -> Results:
    return [concat(batch, shape) for shape in shapes]


def _ragged(types: Types, batch: Shape, unbatched: Shape = (None,)) -> Results:
    """All values, then row splits, whose shape without a known batch axis is `unbatched`."""
    splits = (add(*batch, 1),) if batch else unbatched
    return [part for part in ((None,), splits) for _ in types]


@shape_rule("ParseExample")
def parse_examples(examples: Tensor, *, sparse_types: Types, dense_shapes: Shapes) -> Results:
    batch = with_rank(examples.shape, 1)
    return _sparse(sparse_types, batch) + _dense(dense_shapes, batch)


@shape_rule("ParseSingleExample")
def parse_example(*, sparse_types: Types, dense_shapes: Shapes) -> Results:
    return _sparse(sparse_types, ()) + _dense(dense_shapes, ())


@shape_rule("ParseExampleV2")
def parse_any_examples(
    examples: Tensor, *, sparse_types: Types, dense_shapes: Shapes, ragged_value_types: Types
) -> Results:
    batch = examples.shape
    return (
        _sparse(sparse_types, batch)
        + _dense(dense_shapes, batch)
        + _ragged(ragged_value_types, batch)
    )


def _sequence_rule(op_name: str, rank: int | None) -> None:
    """`rank` is that of the serialized input, if the op fixes it."""

    @shape_rule(op_name)
    def parse_sequences(
        examples: Tensor,
        *,
        context_sparse_types: Types,
        context_dense_shapes: Shapes,
        feature_list_sparse_types: Types,
        feature_list_dense_shapes: Shapes,
        context_ragged_value_types: Types = (),
        feature_list_ragged_value_types: Types = (),
    ) -> Results:
        batch = examples.shape if rank is None else with_rank(examples.shape, rank)
        return [
            *_sparse(context_sparse_types, batch),
            *_dense(context_dense_shapes, batch),
            *_ragged(context_ragged_value_types, batch, unbatched=None),
            *_sparse(feature_list_sparse_types, batch, rank=2),
            *_dense(feature_list_dense_shapes, concat(batch, (None,))),
            *(batch for _ in feature_list_dense_shapes),
            *_ragged(feature_list_ragged_value_types, batch, unbatched=None),
            *((None,) for _ in feature_list_ragged_value_types),
        ]


_sequence_rule("ParseSingleSequenceExample", rank=0)
_sequence_rule("ParseSequenceExample", rank=1)
_sequence_rule("ParseSequenceExampleV2", rank=None)


@shape_rule("DecodeProtoV2")
def decode_proto(messages: Tensor, *, output_types: Types) -> Results:
    values = (concat(messages.shape, (None,)) for _ in output_types)
    return [concat(messages.shape, (len(output_types),)), *values]
