"""Match an op's operands, results and attributes against its signature."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar

from xdsl.ir import Attribute

from tf_translate.dialect.ir.attributes import has_kind, item_kind, python_value
from tf_translate.dialect.ir.dtypes import UNKNOWN, DType
from tf_translate.dialect.ir.schema import REQUIRED, ArgSchema, AttrSchema, OpSchema
from tf_translate.dialect.ir.tensors import dtypes_agree
from tf_translate.dialect.ir.tf_type import PlaceholderAttr
from tf_translate.dialect.support.diagnostics import plural

Item = TypeVar("Item")

OPERAND_SEGMENTS = "operandSegmentSizes"
RESULT_SEGMENTS = "resultSegmentSizes"
LEGACY_SEGMENTS = {
    OPERAND_SEGMENTS: "operand_segment_sizes",
    RESULT_SEGMENTS: "result_segment_sizes",
}
"""What older releases called them."""


class SignatureError(ValueError):
    """An op does not fit its signature."""


def list_lengths(
    schema: OpSchema, attrs: Mapping[str, Attribute], operand_count: int, result_count: int | None
) -> dict[str, int]:
    """The length that each size attribute stands for, whether or not the op spells it out."""
    lengths: dict[str, int] = {}
    fits = operand_count == len(schema.inputs) and result_count == len(schema.outputs)
    if fits and not schema.has_lists:  # As nearly every op does.
        return lengths
    sides = (
        (schema.inputs, operand_count, OPERAND_SEGMENTS, "operand"),
        (schema.outputs, result_count, RESULT_SEGMENTS, "result"),
    )
    for args, _, segments, _ in sides:
        sizes = python_value(attrs[segments]) if segments in attrs else ()
        if isinstance(sizes, tuple) and len(sizes) == len(args):
            lengths |= {a.size_attr: n for a, n in zip(args, sizes, strict=True) if a.size_attr}
        for name in {arg.size_attr for arg in args if arg.size_attr} & attrs.keys():
            if has_kind(attrs[name], schema.attr[name].kind):
                value = python_value(attrs[name])
                lengths[name] = value if isinstance(value, int) else len(value)
    for args, count, _, noun in sides:
        if count is None:
            continue
        open_lists = [a.size_attr for a in args if a.size_attr and a.size_attr not in lengths]
        fixed = sum(lengths.get(arg.size_attr, 0) if arg.size_attr else 1 for arg in args)
        if len(set(open_lists)) > 1 and count > fixed:
            names = " and ".join(f"'{name}'" for name in dict.fromkeys(open_lists))
            raise SignatureError(f"needs {names} to tell its lists of {noun}s apart")
        each = max(count - fixed, 0) // (len(open_lists) or 1)
        lengths |= dict.fromkeys(open_lists, each)
        if fixed + each * len(open_lists) != count:
            least = "at least " if open_lists and count < fixed else ""
            wanted = plural(fixed + each * len(open_lists), noun)
            raise SignatureError(f"needs {least}{wanted}, but has {count}")
    return lengths


def grouped(
    args: Sequence[ArgSchema], lengths: Mapping[str, int], items: Sequence[Item]
) -> Iterator[tuple[ArgSchema, Sequence[Item]]]:
    """Each input or output with the items that belong to it."""
    start = 0
    for arg in args:
        end = start + (lengths[arg.size_attr] if arg.size_attr else 1)
        yield arg, items[start:end]
        start = end


def typing_values(
    schema: OpSchema,
    attrs: Mapping[str, Attribute],
    operands: Sequence[DType],
    results: Sequence[DType],
) -> dict[str, Any]:
    """The values of `T`, `N` and their like that the operands and results imply.

    One that they leave open, such as the type of an empty list, is absent.
    """
    lengths = list_lengths(schema, attrs, len(operands), len(results))
    values: dict[str, Any] = {}
    sources: dict[str, str] = {}
    for noun, args, actual in (
        ("input", schema.inputs, operands),
        ("output", schema.outputs, results),
    ):
        for arg, group in grouped(args, lengths, actual):
            subject = f"{noun} '{arg.name}'"
            if arg.number_attr:
                values[arg.number_attr] = len(group)
            if arg.type_list_attr:
                earlier = values.setdefault(arg.type_list_attr, tuple(d.base for d in group))
                if not all(map(dtypes_agree, earlier, group)):
                    raise SignatureError(
                        f"{subject} has types {list(group)}, but "
                        f"{sources[arg.type_list_attr]} has {list(earlier)}"
                    )
                sources.setdefault(arg.type_list_attr, subject)
                continue
            for dtype in group:
                if dtype is UNKNOWN:
                    continue
                wanted = arg.dtype or values.setdefault(arg.type_attr, dtype.base)
                source = sources.setdefault(arg.type_attr, subject)
                if dtype.base is not wanted.base:
                    reason = "it must be" if arg.dtype else f"{source} is"
                    raise SignatureError(f"{subject} is {dtype}, but {reason} {wanted}")
    return values


def check_signature(
    schema: OpSchema,
    attrs: Mapping[str, Attribute],
    operands: Sequence[DType],
    results: Sequence[DType],
    *,
    strict: bool = True,
) -> None:
    """Without `strict`, check only what TensorFlow's MLIR verifier would."""
    if schema.is_opaque or not (strict or schema.in_mlir):
        return
    implied = typing_values(schema, attrs, operands, results)
    for declared in schema.attrs:
        name = declared.name
        if name in implied and not _mlir_allows(declared, implied[name]):
            _check_value(declared._replace(minimum=None), implied[name])
        if not strict and name not in schema.properties:
            continue
        attribute = attrs.get(name)
        if isinstance(attribute, PlaceholderAttr):
            continue
        if attribute is None:
            if name in implied:
                _check_value(declared, implied[name])
            elif declared.default is REQUIRED and not _may_be_absent(schema, declared):
                raise SignatureError(f"the required attribute '{name}' is missing")
            continue
        if not has_kind(attribute, declared.kind):
            raise SignatureError(f"attribute '{name}' must be of kind {declared.kind}")
        if declared.allowed or declared.minimum is not None or name in implied:
            value = python_value(attribute)
            if name in implied and not _same_typing(value, implied[name]):
                raise SignatureError(
                    f"attribute '{name}' is {_shown(value)}, but the operands and results "
                    f"make it {_shown(implied[name])}"
                )
            _check_value(declared, value)


def _mlir_allows(declared: AttrSchema, value: DType | tuple[DType, ...]) -> bool:
    return not declared.mlir_allowed or all(
        dtype.name in declared.mlir_allowed or dtype.kind in declared.mlir_allowed
        for dtype in (value if isinstance(value, tuple) else (value,))
    )


def _may_be_absent(schema: OpSchema, declared: AttrSchema) -> bool:
    # A GraphDef spells "no function" as an empty name, and MLIR by leaving the attribute out.
    optional_function = (schema.name, declared.name) == ("XlaHostCompute", "shape_inference_graph")
    return (
        declared.name in schema.derived or declared.name in schema.typing_attrs or optional_function
    )


def _same_typing(written: Any, implied: Any) -> bool:
    if isinstance(written, tuple):
        return len(written) == len(implied) and all(map(dtypes_agree, written, implied))
    return dtypes_agree(written, implied) if isinstance(written, DType) else written == implied


def _check_value(declared: AttrSchema, value: Any) -> None:
    is_list = item_kind(declared.kind) is not None
    if declared.minimum is not None and (len(value) if is_list else value) < declared.minimum:
        least = f"have at least {plural(declared.minimum, 'item')}"
        raise SignatureError(
            f"attribute '{declared.name}' is {_shown(value)}, but must "
            + (least if is_list else f"be at least {declared.minimum}")
        )
    for item in (value if is_list else (value,)) if declared.allowed else ():
        plain = item.base if isinstance(item, DType) else item
        if plain not in declared.allowed and plain is not UNKNOWN:
            raise SignatureError(
                f"attribute '{declared.name}' is {item!r}, but must be one of "
                + ", ".join(map(repr, declared.allowed))
            )


def _shown(value: Any) -> str:
    return repr(list(value) if isinstance(value, tuple) else value)
