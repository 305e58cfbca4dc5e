"""Products, convolutions, Fourier transforms and linear algebra."""

from collections.abc import Sequence

from tf_translate.dialect.stablehlo.attributes import (
    CONVOLUTION_AXES,
    DOT_AXES,
    FFT_TYPE,
    FLAG,
    INTEGER,
    INTEGERS,
    PAIRS,
    TRANSPOSITION,
    ConvolutionAxes,
    DotAxes,
)
from tf_translate.dialect.stablehlo.op_table import (
    Sizes,
    Type,
    define,
    one_dtype,
    require,
    require_axes,
    require_lengths,
    without,
)
from tf_translate.dialect.stablehlo.ops.elementwise import complex_, of_kind

Pairs = Sequence[Sequence[int]]


@define("dot_general", dot_dimension_numbers=DOT_AXES)
def dot_general(lhs: Type, rhs: Type, *, dot_dimension_numbers: DotAxes, result: Type) -> Type:
    """Only the element type of the result is free."""
    one_dtype(lhs, rhs)
    lhs_batch, rhs_batch, lhs_summed, rhs_summed = dot_dimension_numbers
    lhs_axes, rhs_axes = [*lhs_batch, *lhs_summed], [*rhs_batch, *rhs_summed]
    require_axes("the left batching and contracting axes", lhs_axes, lhs.rank)
    require_axes("the right batching and contracting axes", rhs_axes, rhs.rank)
    pairs_up = [lhs.shape[a] for a in lhs_axes] == [rhs.shape[a] for a in rhs_axes]
    require(pairs_up and len(lhs_batch) == len(rhs_batch), f"the axes of {lhs} and {rhs} differ")
    batch = [lhs.shape[axis] for axis in lhs_batch]
    return result.shaped([*batch, *without(lhs.shape, lhs_axes), *without(rhs.shape, rhs_axes)])


def window_counts(
    sizes: Sequence[int],
    windows: Sequence[int],
    strides: Sizes | None,
    padding: Pairs | None,
    base_dilations: Sizes | None,
    window_dilations: Sizes | None,
) -> list[int]:
    """How many positions a window takes along each axis. What is None has no effect."""
    strides, base_dilations, window_dilations = (
        (1,) * len(sizes) if each is None else each
        for each in (strides, base_dilations, window_dilations)
    )
    padding = [(0, 0)] * len(sizes) if padding is None else padding
    lists = windows, strides, padding, base_dilations, window_dilations
    fits = all(len(each) == len(sizes) for each in lists)
    require(fits, f"the window, strides, padding and dilations must have length {len(sizes)}")
    is_positive = all(n > 0 for n in (*windows, *strides, *base_dilations, *window_dilations))
    require(is_positive, "a window, stride or dilation is below 1")
    counts = []
    for axis, size in enumerate(sizes):
        padded = (size and (size - 1) * base_dilations[axis] + 1) + sum(padding[axis])
        extent = (windows[axis] - 1) * window_dilations[axis] + 1
        counts.append(max((padded - extent) // strides[axis] + 1, 0))
    return counts


@define(
    "convolution",
    dimension_numbers=CONVOLUTION_AXES,
    window_strides=INTEGERS,
    padding=PAIRS,
    lhs_dilation=INTEGERS,
    rhs_dilation=INTEGERS,
    feature_group_count=INTEGER,
    batch_group_count=INTEGER,
)
def convolution(
    lhs: Type,
    rhs: Type,
    *,
    dimension_numbers: ConvolutionAxes,
    feature_group_count: int,
    batch_group_count: int,
    result: Type,
    window_strides: Sizes | None = None,
    padding: Pairs | None = None,
    lhs_dilation: Sizes | None = None,
    rhs_dilation: Sizes | None = None,
) -> Type:
    """Only the element type of the result is free."""
    one_dtype(lhs, rhs)
    require(lhs.rank == rhs.rank, "the operands must have one rank")
    spatial = list(map(str, range(lhs.rank - 2)))
    for layout, letters in zip(dimension_numbers, ("bf", "io", "bf"), strict=True):
        names_each = sorted(layout) == [*spatial, *letters] and len(layout) == lhs.rank
        require(names_each, f"[{', '.join(layout)}] must name each of {lhs.rank} axes once")
    x = dict(zip(dimension_numbers.input, lhs.shape, strict=True))
    kernel = dict(zip(dimension_numbers.kernel, rhs.shape, strict=True))
    fewer, groups = sorted((feature_group_count, batch_group_count))
    require(fewer == 1, "one group count must be 1, and the other at least 1")
    cause = f"the input has {x['f']} features, but the kernel is for {kernel['i']} in each group"
    require(x["f"] == kernel["i"] * feature_group_count, cause)
    divides = x["b"] % batch_group_count == kernel["o"] % groups == 0
    require(divides, f"the batch or the output features do not make {groups} groups")
    sizes, windows = ([each[axis] for axis in spatial] for each in (x, kernel))
    counts = window_counts(sizes, windows, window_strides, padding, lhs_dilation, rhs_dilation)
    output = dict(zip(spatial, counts, strict=True), b=x["b"] // batch_group_count, f=kernel["o"])
    return result.shaped([output[axis] for axis in dimension_numbers.output])


@define("fft", fft_type=FFT_TYPE, fft_length=INTEGERS)
def fft(x: Type, *, fft_type: str, fft_length: Sizes) -> Type:
    count = len(fft_length)
    require(1 <= count <= min(x.rank, 3), "transforms from one to three axes of its operand")
    signal = (*x.shape[:-count], *fft_length)
    spectrum = (*signal[:-1], signal[-1] and signal[-1] // 2 + 1)
    wanted = spectrum if fft_type == "IRFFT" else signal
    require(x.shape == wanted, f"the operand must have shape {list(wanted)}")
    if fft_type == "RFFT":
        return complex_(x, x).shaped(spectrum)
    of_kind("complex", x)
    return Type(x.dtype.part, signal) if fft_type == "IRFFT" else x


@define("cholesky", lower=FLAG)
def cholesky(a: Type) -> Type:
    require(a.rank >= 2 and a.shape[-1] == a.shape[-2], f"{a} must hold square matrices")
    return of_kind("float complex", a)


@define(
    "triangular_solve", left_side=FLAG, lower=FLAG, unit_diagonal=FLAG, transpose_a=TRANSPOSITION
)
def triangular_solve(
    a: Type, b: Type, *, left_side: bool, lower: bool, unit_diagonal: bool, transpose_a: str
) -> Type:
    require_lengths(cholesky(a).rank, **{"the right side's shape": b.shape})
    fits = a.shape[:-1] == (*b.shape[:-2], b.shape[-2 if left_side else -1])
    require(fits, f"cannot solve {a} for {b}")
    return Type(one_dtype(a, b), b.shape)
