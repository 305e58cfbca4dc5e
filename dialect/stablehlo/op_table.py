"""Ops as rows of a table. One function for each op both checks it and gives its result types."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from xdsl.ir import Attribute, Block, Operation
from xdsl.irdl import traits_def
from xdsl.traits import IsTerminator, Pure

from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.op_checks import CheckedOp, check_count
from tf_translate.dialect.ir.rules import FunctionT, Rule
from tf_translate.dialect.ir.schema import REQUIRED
from tf_translate.dialect.ir.tensors import TensorSpec, find_spec
from tf_translate.dialect.stablehlo.attributes import Kind

Sizes = tuple[int, ...]


class Type(NamedTuple):
    """A tensor type of static shape."""

    dtype: DType
    shape: Sizes = ()

    @property
    def rank(self) -> int:
        return len(self.shape)

    def shaped(self, shape: Sequence[int]) -> "Type":
        return Type(self.dtype, tuple(shape))

    def __str__(self) -> str:
        return str(TensorSpec(*self))


class Body(NamedTuple):
    """What a region takes and returns."""

    arguments: Sequence[Type]
    results: Sequence[Type]


class NotStatic(Exception):
    """A type is of a kind that the lowering never makes, so the op's constraints do not apply."""


def types_of(types: Sequence[Attribute]) -> list[Type]:
    found = []
    for spec in map(find_spec, types):
        if spec is None or spec.shape is None or not spec.is_static:
            raise NotStatic
        found.append(Type(spec.dtype, tuple(size or 0 for size in spec.shape)))
    return found


class ReturnOp(CheckedOp):
    """Ends each region: `"stablehlo.return"(%0) : (tensor<f32>) -> ()`"""

    name = "stablehlo.return"
    traits = traits_def(IsTerminator())


class StableHloOp(CheckedOp):
    traits = traits_def(Pure())
    kinds: ClassVar[Mapping[str, Kind]]
    region_count: ClassVar[int | None]
    """None for any number."""
    constraints: ClassVar[Rule]
    is_elementwise: ClassVar[bool]

    @classmethod
    def infer(
        cls,
        operands: Sequence[Type],
        properties: Mapping[str, Attribute],
        blocks: Sequence[Block],
        declared: Sequence[Type],
    ) -> list[Type]:
        """The result types. Raises ValueError if the op breaks a constraint."""

        def keyword(name: str, default: Any) -> Any:
            if name == "bodies":
                return list(map(body_of, blocks))
            if name == "result":
                check_count("result", 1, len(declared))
                return declared[0]
            if name not in properties and default is REQUIRED:
                raise ValueError(f"the required attribute '{name}' is missing")
            return cls.kinds[name].unwrap(properties[name]) if name in properties else default

        check_count("operand", cls.constraints.input_count, len(operands))
        check_count("region", cls.region_count, len(blocks))
        results = cls.constraints.call(operands, keyword)
        return results if isinstance(results, list) else [results]

    def check(self) -> None:
        for name, kind in self.kinds.items():
            if name in self.properties and not kind.admits(self.properties[name]):
                raise ValueError(f"attribute '{name}' must be {kind.description}")
        if any(len(region.blocks) != 1 for region in self.regions):
            raise ValueError("each region needs one block")
        blocks = [region.block for region in self.regions]
        try:
            declared = types_of(self.result_types)
            inferred = self.infer(types_of(self.operand_types), self.properties, blocks, declared)
        except NotStatic:
            return
        check_count("result", len(inferred), len(declared))
        for index, (wanted, written) in enumerate(zip(inferred, declared, strict=True)):
            if wanted != written:
                raise ValueError(f"result {index} is {written}, but must be {wanted}")


def body_of(block: Block) -> Body:
    if not isinstance(block.last_op, ReturnOp):
        raise ValueError(f"each region must end with {ReturnOp.name}")
    return Body(types_of(block.arg_types), types_of(block.last_op.operand_types))


OP_CLASSES: dict[str, type[StableHloOp]] = {}


def full_name(name: str) -> str:
    return name if "." in name else f"stablehlo.{name}"


def define(
    names: str, *, regions: int | None = 0, elementwise: bool = False, **kinds: Kind
) -> Callable[[FunctionT], FunctionT]:
    """Make ops whose constraints are a function, in the form of a rule.

    It gets the operands' types and the attributes. It may ask for `bodies`, and for `result`, the
    declared type, where nothing else tells it.
    """

    def add(function: FunctionT) -> FunctionT:
        for name in map(full_name, names.split()):
            members = {
                "name": name,
                "kinds": kinds,
                "property_kinds": {key: kind.description for key, kind in kinds.items()},
                "region_count": regions,
                "constraints": Rule(function),
                "is_elementwise": elementwise,
            }
            title = name.partition(".")[2].title().replace("_", "")
            OP_CLASSES[name] = type(f"{title}Op", (StableHloOp,), members)
        return function

    return add


def ops_of_dialect(dialect: str) -> list[type[Operation]]:
    classes: list[type[Operation]] = [*OP_CLASSES.values(), ReturnOp]
    return [cls for cls in classes if cls.name.startswith(f"{dialect}.")]


def require(condition: object, cause: str) -> None:
    if not condition:
        raise ValueError(cause)


def require_axes(role: str, axes: Sequence[int], rank: int) -> None:
    is_valid = len(set(axes)) == len(axes) and all(0 <= axis < rank for axis in axes)
    require(is_valid, f"{role} {list(axes)} must be distinct axes below {rank}")


def require_lengths(count: int, **lists: Sequence[object]) -> None:
    for name, items in lists.items():
        require(len(items) == count, f"{name} must have length {count}, not {len(items)}")


def one_dtype(*types: Type) -> DType:
    require(len({each.dtype for each in types}) == 1, "the operands must have one element type")
    return types[0].dtype


def one_shape(*types: Type) -> Sizes:
    require(len({each.shape for each in types}) == 1, "the operands must have one shape")
    return types[0].shape


def require_body(role: str, body: Body, arguments: Sequence[Type], results: Sequence[Type]) -> None:
    def text(types: Sequence[Type]) -> str:
        return f"({', '.join(map(str, types))})"

    fits = list(body.arguments) == list(arguments) and list(body.results) == list(results)
    require(fits, f"the {role} must take {text(arguments)} and return {text(results)}")


def without(items: Sequence[int], axes: Sequence[int]) -> list[int]:
    """The items at all other positions."""
    return [item for axis, item in enumerate(items) if axis not in axes]
