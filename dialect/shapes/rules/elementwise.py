"""Ops that work element by element, with the arithmetic that shape computations use."""

import math
import operator
from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.shapes.algebra import (
    MAX_COMPUTED,
    Shape,
    Tensor,
    broadcast,
    concat,
    merge,
    merge_dims,
    with_dim,
)
from tf_translate.dialect.shapes.registry import Results, shape_rule
from tf_translate.dialect.shapes.values import broadcast_values, filled, stored

_UNARY = """
    Acos Acosh Angle Asin Asinh Atan Atanh BesselI0 BesselI0e BesselI1 BesselI1e BesselJ0 BesselJ1
    BesselK0 BesselK0e BesselK1 BesselK1e BesselY0 BesselY1 ComplexAbs Conj Cos Cosh Dawsn Digamma
    Elu Erf Erfc Erfinv Exp Expint Expm1 FresnelCos FresnelSin Imag Inv Invert IsFinite IsInf IsNan
    LeakyRelu Lgamma Log Log1p Ndtri PopulationCount Real Reciprocal Relu Relu6 Rsqrt Selu Sigmoid
    Sin Sinh Softplus Softsign Spence Tan Tanh Cumsum Cumprod CumulativeLogsumexp
    _UnaryOpsComposition ClipByValue
"""
_SAME_SHAPE = """
    EluGrad LeakyReluGrad Relu6Grad ReluGrad SeluGrad SoftplusGrad SoftsignGrad ApproximateEqual
"""
# Their kernels ask only for as many elements in the gradient as in the value.
_LIKE_FIRST = "InvGrad ReciprocalGrad RsqrtGrad SigmoidGrad SqrtGrad TanhGrad"
_BROADCASTING = """
    Atan2 BitwiseAnd BitwiseOr BitwiseXor Complex DivNoNan Igamma IgammaGradA Igammac LeftShift
    MulNoNan NextAfter Polygamma RandomGammaGrad RightShift SquaredDifference Xdivy Xlog1py Xlogy
    Zeta
"""
_IDENTITIES = """
    Identity Snapshot StopGradient PreventGradient GuaranteeConst DeepCopy CheckNumerics
    CheckNumericsV2 Print DebugGradientIdentity DebugIdentity DebugIdentityV2 DebugIdentityV3 Copy
    CopyHost _EagerConst
"""


def _computed(function: Callable[..., Any], dtype: DType, *operands: Any) -> Any:
    try:
        result = None if None in operands else function(*operands)
    except (ArithmeticError, ValueError, TypeError):
        return None
    return result if isinstance(result, bool) else stored(result, dtype)


def _evaluate(function: Callable[..., Any], *inputs: Tensor) -> Tensor:
    shape = broadcast(*(tensor.shape for tensor in inputs))
    if any(tensor.values is None for tensor in inputs) or (Tensor(shape).size or 0) > MAX_COMPUTED:
        return Tensor(shape)
    columns = [broadcast_values(tensor, shape) or () for tensor in inputs]
    return Tensor(shape, tuple(map(partial(_computed, function, inputs[0].dtype), *columns)))


def _truncating_divide(a: Any, b: Any) -> Any:
    if isinstance(a, float):
        return a / b
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def _on_integers(function: Callable[[int, int], int | None]) -> Callable[[Any, Any], int | None]:
    """For ops whose float kernels round otherwise than Python does."""
    return lambda a, b: function(a, b) if isinstance(a, int) else None


_ARITHMETIC: dict[str, Callable[..., Any]] = {
    "Abs": abs,
    "Neg": operator.neg,
    "Sign": lambda x: (x > 0) - (x < 0),
    "Square": lambda x: x * x,
    "Sqrt": lambda x: math.sqrt(x) if math.sqrt(x).is_integer() else None,
    "Floor": math.floor,
    "Ceil": math.ceil,
    "Round Rint": round,
    "LogicalNot": operator.not_,
    "Add AddV2": operator.add,
    "Sub": operator.sub,
    "Mul": operator.mul,
    "Div RealDiv": _truncating_divide,
    "TruncateDiv": _on_integers(_truncating_divide),
    "FloorDiv": _on_integers(operator.floordiv),
    "FloorMod": _on_integers(operator.mod),
    "Mod TruncateMod": _on_integers(lambda a, b: a - b * _truncating_divide(a, b)),
    "Pow": _on_integers(lambda a, b: a**b if 0 <= b < 64 else None),
    "Maximum": lambda a, b: None if math.isnan(b) else max(a, b),
    "Minimum": lambda a, b: None if math.isnan(b) else min(a, b),
    "Less": operator.lt,
    "LessEqual": operator.le,
    "Greater": operator.gt,
    "GreaterEqual": operator.ge,
    "LogicalAnd": operator.and_,
    "LogicalOr": operator.or_,
}
for _names, _function in _ARITHMETIC.items():
    shape_rule(*_names.split())(partial(_evaluate, _function))


@shape_rule(*_UNARY.split(), *_LIKE_FIRST.split())
def unary(x: Tensor) -> Shape:
    return x.shape


@shape_rule(*_SAME_SHAPE.split())
def same_shape(x: Tensor, y: Tensor) -> Shape:
    return merge(x.shape, y.shape)


@shape_rule(*_BROADCASTING.split())
def broadcasting(x: Tensor, y: Tensor) -> Shape:
    return broadcast(x.shape, y.shape)


@shape_rule(*_IDENTITIES.split())
def identity(x: Tensor) -> Tensor:
    return x


@shape_rule("IdentityN", "_ListToArray", "_ArrayToList")
def identity_n(inputs: Sequence[Tensor]) -> Results:
    return list(inputs)


@shape_rule("EnsureShape")
def ensure_shape(x: Tensor, *, shape: Shape) -> Tensor:
    return x._replace(shape=merge(x.shape, shape))


def _equality(
    function: Callable[[Any, Any], bool], x: Tensor, y: Tensor, *, incompatible_shape_error: bool
) -> Tensor:
    if not incompatible_shape_error:  # Shapes that do not broadcast give a scalar.
        pairs = zip(reversed(x.shape or ()), reversed(y.shape or ()), strict=False)
        open_pairs = [(a, b) for a, b in pairs if 1 not in (a, b) and (a != b or a is None)]
        if open_pairs:
            return Tensor(() if any(None not in pair for pair in open_pairs) else None)
    return _evaluate(function, x, y)


shape_rule("Equal")(partial(_equality, operator.eq))
shape_rule("NotEqual")(partial(_equality, operator.ne))


@shape_rule("Cast")
def cast(x: Tensor, *, DstT: DType, Truncate: bool) -> Tensor:
    if x.values is None or x.dtype is dtypes.STRING or (Truncate and DstT.kind == "float"):
        return Tensor(x.shape)
    return Tensor(x.shape, tuple(stored(value, DstT) for value in x.values))


@shape_rule("Bitcast")
def bitcast(x: Tensor, *, T: DType, type: DType) -> Shape:
    if x.shape is None or not T.itemsize or not type.itemsize:
        return None
    if T.itemsize >= type.itemsize:
        return x.shape if T.itemsize == type.itemsize else (*x.shape, T.itemsize // type.itemsize)
    merge_dims(x.dim(-1), type.itemsize // T.itemsize)
    return x.shape[:-1]


def _filled_like(value: int, x: Tensor) -> Tensor:
    if x.dtype is dtypes.VARIANT:  # A list of zeros keeps the shapes of its elements.
        return x
    return filled(x.shape, stored(value, x.dtype))


shape_rule("ZerosLike")(partial(_filled_like, 0))
shape_rule("OnesLike")(partial(_filled_like, 1))


@shape_rule("AddN")
def add_n(inputs: Sequence[Tensor]) -> Tensor:
    shape = merge(*(tensor.shape for tensor in inputs))
    if inputs[0].dtype is dtypes.VARIANT:
        return Tensor(shape, subtypes=next((t.subtypes for t in inputs if t.subtypes), ()))
    if inputs[0].dtype.is_integer and all(tensor.values for tensor in inputs):
        return reduce(lambda total, term: _evaluate(operator.add, term, total), inputs)
    return Tensor(shape)


@shape_rule("AccumulateNV2")
def accumulate_n(inputs: Sequence[Tensor], *, shape: Shape) -> Shape:
    return merge(shape, *(tensor.shape for tensor in inputs))


@shape_rule("Betainc")
def betainc(*inputs: Tensor) -> Shape:
    """Each input is a scalar or has the shape of the result."""
    shaped = [tensor.shape for tensor in inputs if tensor.shape]
    return merge(*shaped) if shaped else concat(*(tensor.shape for tensor in inputs))


def _selected(condition: Tensor, x: Tensor, y: Tensor, shape: Shape) -> Tensor:
    columns = [broadcast_values(tensor, shape) for tensor in (condition, x, y)]
    if columns[0] is None:
        return Tensor(shape)
    blanks = (None,) * len(columns[0])
    rows = zip(*(column or blanks for column in columns), strict=True)
    return Tensor(shape, tuple(None if c is None else a if c else b for c, a, b in rows))


@shape_rule("Select")
def select(condition: Tensor, x: Tensor, y: Tensor) -> Tensor:
    shape = merge(x.shape, y.shape)
    if condition.rank == 1 and (shape is None or len(shape) > 1):  # It picks whole rows.
        return Tensor(with_dim(shape, 0, merge_dims(condition.dim(0), Tensor(shape).dim(0))))
    return _selected(condition, x, y, merge(shape, condition.shape or None))


@shape_rule("SelectV2")
def select_v2(condition: Tensor, x: Tensor, y: Tensor) -> Tensor:
    return _selected(condition, x, y, broadcast(condition.shape, x.shape, y.shape))
