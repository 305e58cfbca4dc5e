"""The tf_saved_model dialect: the variables, assets and initializers of a SavedModel.

A signature is an exported function. Its arguments are the signature's inputs, each with an index
path, followed by the variables and assets that it uses, each bound to a symbol.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar

from xdsl.dialects.builtin import (
    ArrayAttr,
    DictionaryAttr,
    FunctionType,
    ModuleOp,
    StringAttr,
    SymbolRefAttr,
)
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, BlockArgument, Dialect, Operation, OpTraits
from xdsl.traits import HasParent, SymbolOpInterface

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.attributes import UNIT, has_kind, python_value
from tf_translate.dialect.ir.constants import ConstantAttr
from tf_translate.dialect.ir.functions import (
    functions_of,
    is_public,
    nested_ops,
    referenced_symbols,
)
from tf_translate.dialect.ir.locations import error_at
from tf_translate.dialect.ir.op_checks import CheckedOp
from tf_translate.dialect.ir.tensors import (
    TensorSpec,
    find_spec,
    shapes_agree,
    spec_of,
    tensor_type,
)
from tf_translate.dialect.ir.xdsl_compat import new_op
from tf_translate.dialect.support.diagnostics import did_you_mean

SEMANTICS = "tf_saved_model.semantics"
"""On the module."""
EXPORTED_NAMES = "tf_saved_model.exported_names"
"""On a function or a global tensor."""
INITIALIZER_TYPE = "tf_saved_model.initializer_type"
"""On an initializer: `init_op` or `restore_op`."""
INDEX_PATH = "tf_saved_model.index_path"
"""On an argument or result: the keys and positions that lead to it in a nested structure."""
BOUND_INPUT = "tf_saved_model.bound_input"
"""On an argument: the global tensor or asset that it stands for."""
_SYMBOL = {"sym_name": "string", "sym_visibility": "string"}


class SavedModelOp(CheckedOp):
    traits = OpTraits(lambda: (HasParent(ModuleOp),))

    def check(self) -> None:
        if self.operands or self.results or self.regions:
            raise ValueError("takes no operands, results or regions")
        super().check()


class BindableOp(SavedModelOp):
    """Something that an argument of an exported function can be bound to."""

    traits = OpTraits(lambda: (HasParent(ModuleOp), SymbolOpInterface()))

    @property
    def symbol(self) -> str:
        return str(python_value(self.properties["sym_name"]))

    @property
    def argument_type(self) -> Attribute:
        raise NotImplementedError


class GlobalTensorOp(BindableOp):
    """A variable. One that the checkpoint does not hold has no value.

    "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<f32>}> : () -> ()
    """

    name = "tf_saved_model.global_tensor"
    property_kinds: ClassVar = {**_SYMBOL, "is_mutable": "unit", "type": "type", "value": "tensor"}
    required_properties = ("sym_name", "type")

    @classmethod
    def of(cls, symbol: str, spec: TensorSpec, value: ConstantAttr[Any] | None) -> GlobalTensorOp:
        properties = {
            "is_mutable": UNIT,
            "sym_name": StringAttr(symbol),
            "type": tensor_type(*spec),
        }
        return new_op(cls, (), (), properties | ({"value": value} if value else {}), {})

    @property
    def spec(self) -> TensorSpec:
        return spec_of(self.properties["type"])

    @property
    def value(self) -> ConstantAttr[Any] | None:
        value = self.properties.get("value")
        return value if isinstance(value, ConstantAttr) else None

    @property
    def argument_type(self) -> Attribute:
        return tensor_type(dtypes.RESOURCE, (), (self.spec,))

    def check(self) -> None:
        super().check()
        if find_spec(self.properties["type"]) is None:
            raise ValueError("attribute 'type' must be a tensor type")
        spec, value = self.spec, self.value
        if value is not None and not (
            value.spec.dtype is spec.dtype and shapes_agree(value.spec.shape, spec.shape)
        ):
            raise ValueError(f"the value is a {value.spec}, but the type is {spec}")
        if "is_mutable" not in self.properties and not spec.is_static:
            raise ValueError(f"an immutable tensor needs a static shape, but this is a {spec}")


class AssetOp(BindableOp):
    """A file, named from the model's folder. An argument bound to it receives its path.

    "tf_saved_model.asset"() <{filename = "assets/words.txt", sym_name = "words"}> : () -> ()
    """

    name = "tf_saved_model.asset"
    property_kinds: ClassVar = {**_SYMBOL, "filename": "string"}
    required_properties = ("sym_name", "filename")

    @classmethod
    def of(cls, symbol: str, filename: str) -> AssetOp:
        properties: dict[str, Attribute] = {
            "filename": StringAttr(filename),
            "sym_name": StringAttr(symbol),
        }
        return new_op(cls, (), (), properties, {})

    @property
    def filename(self) -> str:
        return str(python_value(self.properties["filename"]))

    @property
    def argument_type(self) -> Attribute:
        return tensor_type(dtypes.STRING, ())


class SessionInitializerOp(SavedModelOp):
    """Lists the functions to run once, in order, before any signature.

    "tf_saved_model.session_initializer"() <{initializers = [@init]}> : () -> ()
    """

    name = "tf_saved_model.session_initializer"
    property_kinds: ClassVar = {"initializers": "list(func)"}
    required_properties = ("initializers",)

    @classmethod
    def of(cls, symbols: Sequence[str]) -> SessionInitializerOp:
        return new_op(cls, (), (), {"initializers": ArrayAttr(map(SymbolRefAttr, symbols))}, {})


TFSavedModel = Dialect("tf_saved_model", [GlobalTensorOp, AssetOp, SessionInitializerOp], [])

_INITIALIZER_TYPES = "init_op", "restore_op"
_ATTRIBUTES_OF: dict[type[Operation], tuple[str, ...]] = {
    ModuleOp: (SEMANTICS, "tf_saved_model.under_construction"),
    FuncOp: (EXPORTED_NAMES, INITIALIZER_TYPE),
    GlobalTensorOp: (EXPORTED_NAMES,),
}


def exported_names(op: Operation) -> tuple[str, ...]:
    names = op.attributes.get(EXPORTED_NAMES)
    return () if names is None else tuple(python_value(names))


def signature_names(function: FuncOp) -> tuple[str, ...]:
    """What a public function is asked for by: its exported names, or else its symbol."""
    return exported_names(function) or (function.sym_name.data,)


def bindables_of(module: ModuleOp) -> dict[str, BindableOp]:
    return {op.symbol: op for op in module.body.block.ops if isinstance(op, BindableOp)}


def global_tensors_of(module: ModuleOp) -> dict[str, GlobalTensorOp]:
    return {op.symbol: op for op in module.body.block.ops if isinstance(op, GlobalTensorOp)}


def assets_of(module: ModuleOp) -> dict[str, AssetOp]:
    return {op.symbol: op for op in module.body.block.ops if isinstance(op, AssetOp)}


def initializer_names(module: ModuleOp) -> list[str]:
    ops = (op for op in module.body.block.ops if isinstance(op, SessionInitializerOp))
    return [symbol for op in ops for symbol in referenced_symbols(op)]


def signatures_of(module: ModuleOp) -> dict[str, FuncOp]:
    """The public functions that are no initializers, by symbol."""
    initializers = initializer_names(module)
    functions = functions_of(module).items()
    return {name: f for name, f in functions if is_public(f) and name not in initializers}


def argument_attrs(function: FuncOp) -> list[Mapping[str, Attribute]]:
    return _dictionaries(function.arg_attrs, len(function.function_type.inputs))


def result_attrs(function: FuncOp) -> list[Mapping[str, Attribute]]:
    return _dictionaries(function.res_attrs, len(function.function_type.outputs))


def _dictionaries(
    written: ArrayAttr[DictionaryAttr] | None, count: int
) -> list[Mapping[str, Attribute]]:
    found = [attrs.data for attrs in written or ()]
    return [*found[:count], *[{}] * (count - len(found))]


def keyed(name: str) -> Mapping[str, Attribute]:
    """The attributes of an argument or result that a signature knows by this key."""
    return {INDEX_PATH: ArrayAttr([StringAttr(name)])}


def set_argument_attrs(function: FuncOp, attrs: Sequence[Mapping[str, Attribute]]) -> None:
    """Also brings the function's type into line with its arguments."""
    inputs = [argument.type for argument in function.body.block.args]
    function.function_type = FunctionType.from_lists(inputs, function.function_type.outputs.data)
    function.arg_attrs = ArrayAttr(map(DictionaryAttr, attrs)) if any(attrs) else None


def set_result_attrs(function: FuncOp, attrs: Sequence[Mapping[str, Attribute]]) -> None:
    function.res_attrs = ArrayAttr(map(DictionaryAttr, attrs)) if any(attrs) else None


def bound_arguments(function: FuncOp) -> Iterator[tuple[BlockArgument, str]]:
    """Each argument that is bound, with the symbol that it is bound to."""
    if function.arg_attrs is not None and function.body.blocks:
        for argument, attrs in zip(function.args, argument_attrs(function), strict=True):
            if BOUND_INPUT in attrs:
                yield argument, python_value(attrs[BOUND_INPUT])


def bound_symbols(functions: Iterable[FuncOp]) -> set[str]:
    """The variables and assets that these functions take."""
    return {symbol for function in functions for _, symbol in bound_arguments(function)}


def verify_saved_model(module: ModuleOp) -> None:
    """Check what ties the ops of a SavedModel together, once each op is known to be sound."""
    ops = list(module.body.block.ops)
    for op in (module, *ops):
        _verify_attribute_names(op)
    exporters: dict[str, Operation] = {}
    for op in (op for op in ops if EXPORTED_NAMES in op.attributes):
        if SEMANTICS not in module.attributes:
            raise error_at(op, f"exported names need '{SEMANTICS}' on the module")
        if not has_kind(op.attributes[EXPORTED_NAMES], "list(string)"):
            raise error_at(op, f"'{EXPORTED_NAMES}' must be an array of strings")
        for name in exported_names(op):
            if exporters.setdefault(name, op) is not op:
                raise error_at(op, f"the name '{name}' is exported twice")
    functions, bindables = functions_of(module), bindables_of(module)
    _verify_initializers([op for op in ops if isinstance(op, SessionInitializerOp)], functions)
    if SEMANTICS not in module.attributes:
        return
    exported = {name for name, function in functions.items() if exported_names(function)}
    for name, function in functions.items():
        if is_public(function) != (name in exported):
            raise error_at(function, "a function must be public if, and only if, it is exported")
        if name in exported:
            _verify_signature(function, bindables)
        elif any(INDEX_PATH in attrs or BOUND_INPUT in attrs for attrs in argument_attrs(function)):
            raise error_at(function, "only an exported function has index paths or bound inputs")
        for op in nested_ops(function):
            for callee in exported.intersection(referenced_symbols(op)):
                raise error_at(op, f"the exported function @{callee} cannot be called")


def _verify_attribute_names(op: Operation) -> None:
    """Each attribute of this dialect is one that it has, and stands where it means something."""
    places: list[tuple[Mapping[str, Attribute], Sequence[str]]]
    places = [(op.attributes, _ATTRIBUTES_OF.get(type(op), ()))]
    if isinstance(op, FuncOp):
        places += [(attrs.data, (INDEX_PATH, BOUND_INPUT)) for attrs in op.arg_attrs or ()]
        places += [(attrs.data, (INDEX_PATH,)) for attrs in op.res_attrs or ()]
    for attrs, allowed in places:
        for name in attrs:
            if name.startswith("tf_saved_model.") and name not in allowed:
                raise error_at(
                    op, f"'{name}' has no meaning here", hint=did_you_mean(name, allowed)
                )
    if op.attributes.get(INITIALIZER_TYPE) not in (None, *map(StringAttr, _INITIALIZER_TYPES)):
        raise error_at(op, f"'{INITIALIZER_TYPE}' must be {' or '.join(_INITIALIZER_TYPES)}")


def _verify_initializers(ops: Sequence[Operation], functions: Mapping[str, FuncOp]) -> None:
    if len(ops) > 1:
        raise error_at(ops[1], "a module has at most one session initializer")
    for symbol in referenced_symbols(ops[0]) if ops else ():
        if symbol not in functions:
            raise error_at(ops[0], f"there is no function @{symbol}")
        if functions[symbol].function_type.outputs or len(exported_names(functions[symbol])) != 1:
            raise error_at(ops[0], f"@{symbol} must have no results and one exported name")


def _verify_signature(function: FuncOp, bindables: Mapping[str, BindableOp]) -> None:
    bound: set[str] = set()
    for index, attrs in enumerate(argument_attrs(function)):
        if BOUND_INPUT in attrs:
            symbol = python_value(attrs[BOUND_INPUT])
            if not isinstance(attrs[BOUND_INPUT], SymbolRefAttr) or symbol not in bindables:
                raise error_at(function, f"argument {index} is bound to no global tensor or asset")
            if symbol in bound:
                raise error_at(function, f"@{symbol} is bound twice")
            bound.add(symbol)
            given, wanted = function.function_type.inputs.data[index], bindables[symbol]
            if given != wanted.argument_type:
                cause = f"argument {index} is a {given}, but @{symbol} makes it a"
                raise error_at(function, f"{cause} {wanted.argument_type}")
        elif "tf.resource_name" not in attrs:
            _verify_index_path(function, f"argument {index}", attrs)
            if bound:
                raise error_at(function, f"argument {index} must come before the bound inputs")
    for index, attrs in enumerate(result_attrs(function)):
        _verify_index_path(function, f"result {index}", attrs)


def _verify_index_path(function: FuncOp, subject: str, attrs: Mapping[str, Attribute]) -> None:
    path = attrs.get(INDEX_PATH)
    if not isinstance(path, ArrayAttr) or not all(
        has_kind(step, "string") or has_kind(step, "int") for step in path.data
    ):
        raise error_at(function, f"{subject} needs '{INDEX_PATH}', of strings and integers")
