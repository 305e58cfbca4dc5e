"""Lookup tables and tensor maps. A table's subtypes are one key and one value."""

from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.shapes.algebra import Shape, Tensor, concat
from tf_translate.dialect.shapes.notation import pattern_rules
from tf_translate.dialect.shapes.registry import Results, shape_rule

pattern_rules(
    {
        "HashTable MutableHashTable MutableHashTableOfTensors MutableDenseHashTable": "-> [2]",
        """
        LookupTableSize LookupTableSizeV2
        EmptyTensorMap TensorMapInsert TensorMapErase TensorMapHasKey TensorMapSize
        """: "-> []",
        "LookupTableExport": "-> [?] _",
        "GenerateVocabRemapping": "-> [@num_new_vocab] []",
        "LoadAndRemapMatrix": "-> [@num_rows,@num_cols]",
    }
)


@shape_rule("HashTableV2", "MutableHashTableV2", "MutableHashTableOfTensorsV2")
@shape_rule("AnonymousHashTable", "AnonymousMutableHashTable", "AnonymousMutableHashTableOfTensors")
def table(*, key_dtype: DType, value_dtype: DType, value_shape: Shape = ()) -> Tensor:
    return Tensor((), subtypes=(TensorSpec(key_dtype, ()), TensorSpec(value_dtype, value_shape)))


@shape_rule("MutableDenseHashTableV2", "AnonymousMutableDenseHashTable")
def dense_table(key: Tensor, *, key_dtype: DType, value_dtype: DType, value_shape: Shape) -> Tensor:
    held = TensorSpec(key_dtype, key.shape), TensorSpec(value_dtype, value_shape)
    return Tensor((), subtypes=held)


@shape_rule("LookupTableFindV2")
def find(table: Tensor, keys: Tensor) -> Shape:
    if len(table.subtypes) != 2:
        return None
    key, value = (spec.shape for spec in table.subtypes)
    if key is None or keys.shape is None:
        return None
    return concat(keys.shape[: len(keys.shape) - len(key)], value)


@shape_rule("LookupTableExportV2")
def export(table: Tensor) -> Results:
    # A dense table exports a scalar as a vector of one, and its subtypes do not tell it apart.
    return [concat((None,), spec.shape or None) for spec in table.subtypes]
