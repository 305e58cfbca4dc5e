"""What a rule writes ONNX nodes with: `node("Relu", x)`, or operators as in `x * y + 1`.

An input may also be a Python number or list. Where ONNX Runtime lacks a kernel for the inputs'
dtype, they are cast to one that gives the same values, or else the rule declines.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any, TypeAlias

import numpy as np

from tf_translate.dialect.decompositions.lowering import Lowered
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.rules import Declined
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.translate.onnx.graph import Graph, Node, Tensor
from tf_translate.translate.onnx.signatures import element_type, signature_of

_MOST_REPEATED = 1024
"""A larger splat stays one element, which a node expands."""


def _operator(op_type: str, *, reflected: bool = False) -> Callable[[Value, Operand], Value]:
    return lambda x, y: node(op_type, y, x) if reflected else node(op_type, x, y)


@dataclass(eq=False)
class Value(Lowered):
    """A tensor of the graph. The shape of one that a rule has just made is unknown."""

    handle: Any
    """Its Tensor. For a complex value, its two parts; for a resource, what that holds."""

    __add__, __radd__ = _operator("Add"), _operator("Add", reflected=True)
    __sub__, __rsub__ = _operator("Sub"), _operator("Sub", reflected=True)
    __mul__, __rmul__ = _operator("Mul"), _operator("Mul", reflected=True)
    __truediv__, __rtruediv__ = _operator("Div"), _operator("Div", reflected=True)
    __mod__ = _operator("Mod")
    __lt__, __le__ = _operator("Less"), _operator("LessOrEqual")
    __gt__, __ge__ = _operator("Greater"), _operator("GreaterOrEqual")
    __and__, __or__, __xor__ = _operator("And"), _operator("Or"), _operator("Xor")

    def __neg__(self) -> Value:
        return node("Neg", self)

    def __invert__(self) -> Value:
        return node("Not", self)

    def __abs__(self) -> Value:
        return node("Abs", self)

    @property
    def is_tensor(self) -> bool:
        return isinstance(self.handle, Tensor)

    @property
    def tensor(self) -> Tensor:
        if not isinstance(self.handle, Tensor):
            raise Declined(f"ONNX Runtime has no tensors of {self.dtype}")
        return self.handle

    def with_shape(self, shape: Sequence[int | None]) -> Value:
        """The same value, for a rule that knows its shape."""
        return replace(self, spec=self.spec._replace(shape=tuple(shape)))


Operand: TypeAlias = Any
"""A Value, or data for a constant."""


@dataclass(frozen=True)
class Destination:
    graph: Graph
    opset: int
    source: str = ""
    """The TensorFlow node that new nodes are named after."""


_destination: ContextVar[Destination] = ContextVar("destination")
destination = _destination.get


@contextmanager
def writing_to(wanted: Destination) -> Iterator[None]:
    token = _destination.set(wanted)
    try:
        yield
    finally:
        _destination.reset(token)


def new_value(spec: TensorSpec) -> Value:
    return Value(spec, None, Tensor(spec))


def constant(data: Any, dtype: DType | None = None, *, source: str = "") -> Value:
    """Without a dtype, Python's integers become int64, which ONNX wants for axes and sizes."""
    if not isinstance(data, TensorAttr):
        is_integer = not hasattr(data, "dtype") and np.asarray(data).dtype.kind == "i"
        is_empty = isinstance(data, Sequence) and not isinstance(data, str | bytes) and not data
        data = TensorAttr.from_numpy(
            data, dtype or (dtypes.INT64 if is_integer or is_empty else None)
        )
    return Value(data.spec, data, Tensor(data.spec, data, source))


def cast(x: Value, dtype: DType) -> Value:
    if x.dtype is dtype:
        return x
    if x.constant is not None and dtypes.STRING not in (x.dtype, dtype):
        return constant(TensorAttr.from_numpy(x.constant.numpy(), dtype), source=x.tensor.source)
    result = new_value(TensorSpec(dtype, x.spec.shape))
    append("Cast", [x], [result], {"to": element_type(dtype)})
    return result


def int64(x: Value) -> Value:
    return cast(x, dtypes.INT64)


def in_float32(rule: Callable[..., Value]) -> Callable[..., Value]:
    """Have a rule compute on 16-bit floats as TensorFlow does: in float32, rounding once."""

    def widened(x: Any) -> Any:
        is_narrow = isinstance(x, Value) and x.dtype in (dtypes.FLOAT16, dtypes.BFLOAT16)
        return cast(x, dtypes.FLOAT32) if is_narrow else x

    @wraps(rule)
    def on_widened(*operands: Any, **attrs: Any) -> Value:
        return cast(rule(*map(widened, operands), **attrs), operands[0].dtype)

    return on_widened


def append(
    op_type: str, inputs: Sequence[Value | None], outputs: Sequence[Value], attrs: dict[str, Any]
) -> None:
    """Add a node just as it is given."""
    for value in filter(None, (*inputs, *outputs)):
        element_type(value.dtype)
    tensors = [None if value is None else _stored(value).tensor for value in inputs]
    made = [value.tensor for value in outputs]
    destination().graph.nodes.append(Node(op_type, tensors, made, attrs, destination().source))


def _stored(x: Value) -> Value:
    if x.constant is None or not x.constant.is_splat or x.constant.size <= _MOST_REPEATED:
        return x
    element = constant(TensorAttr.of(x.dtype, (), x.constant.data.content))
    return node("Expand", element, x.shape)


def node(op_type: str, *inputs: Operand, **attrs: Any) -> Value:
    """Add an ONNX node, and give its first output. None leaves an input or attribute out."""
    return nodes(op_type, *inputs, count=1, **attrs)[0]


def nodes(
    op_type: str, *inputs: Operand, count: int, result_dtype: DType | None = None, **attrs: Any
) -> list[Value]:
    """As `node`, with `count` outputs. `result_dtype` is for an op whose inputs do not tell it."""
    signature = signature_of(op_type, destination().opset)
    variables = _repeating_last(signature.inputs, len(inputs))
    wanted: dict[str, DType] = {}
    for variable, given in zip(variables, inputs, strict=True):
        if isinstance(given, Value):
            wanted.setdefault(variable, given.dtype)
    operands: list[Value | None] = []
    for variable, given in zip(variables, inputs, strict=True):
        if given is not None:
            allowed = signature.allowed[variable]
            only = next(iter(allowed)) if len(allowed) == 1 else None
            value = (
                given if isinstance(given, Value) else constant(given, wanted.get(variable, only))
            )
            given = cast(
                value, signature.working_dtype(variable, wanted.setdefault(variable, value.dtype))
            )
        operands.append(given)
    results, final_dtypes = [], []
    for variable in _repeating_last(signature.outputs, count):
        if variable not in wanted:
            (wanted[variable],) = {result_dtype} if result_dtype else signature.allowed[variable]
        final_dtypes.append(wanted[variable])
        results.append(new_value(TensorSpec(signature.working_dtype(variable, wanted[variable]))))
    while operands and operands[-1] is None:
        operands.pop()
    append(op_type, operands, results, {k: v for k, v in attrs.items() if v is not None})
    return list(map(cast, results, final_dtypes))


def _repeating_last(variables: Sequence[str], count: int) -> list[str]:
    return [variables[min(index, len(variables) - 1)] for index in range(count)]


def subgraph(specs: Sequence[TensorSpec], build: Callable[..., Sequence[Value]]) -> Graph:
    """The graph that `build` writes, from a Value for each input. It may use outer values."""
    inputs = list(map(new_value, specs))
    graph = Graph([value.tensor for value in inputs])
    with writing_to(replace(destination(), graph=graph)):
        set_outputs(graph, build(*inputs))
    return graph


def set_outputs(graph: Graph, values: Sequence[Value]) -> None:
    """Each output must be a tensor of its own, which a node of this graph gives."""
    unclaimed = {tensor for each in graph.nodes for tensor in each.outputs}
    for value in values:
        output = value if value.tensor in unclaimed else node("Identity", value)
        unclaimed.discard(output.tensor)
        output.tensor.spec = value.spec
        graph.outputs.append(output.tensor)
