"""Kernels, where TensorFlow's CPU has nothing to compare with; and what they may not copy."""

import tracemalloc

import numpy as np
import pytest
from xdsl.ir import Block

from tf_translate.dialect.builders import build
from tf_translate.dialect.ir.constants import TensorProtoAttr
from tf_translate.dialect.ir.dtypes import as_dtype
from tf_translate.dialect.ir.tensors import TensorSpec, tensor_type
from tf_translate.dialect.ir.tf import op_class
from tf_translate.dialect.kernels import KernelError, PreparedKernel


def prepared(name, arrays, attrs):
    block = Block(arg_types=[tensor_type(as_dtype(array.dtype.name)) for array in arrays])
    return PreparedKernel(build(op_class(name), block.args, attrs))


def run(name, *operands, **attrs):
    arrays = [x if isinstance(x, np.ndarray) else np.array(x, np.int32) for x in operands]
    return prepared(name, arrays, attrs)(arrays)[0]


CONVOLUTIONS = {
    2: ("Conv2D", "Conv2DBackpropInput", "Conv2DBackpropFilter"),
    3: ("Conv3D", "Conv3DBackpropInputV2", "Conv3DBackpropFilterV2"),
}


def drawn(seed):
    """The rank, input, filter and attributes of a strided, dilated and grouped convolution."""
    rng, rank = np.random.default_rng(seed), 2 + seed % 2
    groups, depth, width = rng.integers(1, 4, 3)
    x = rng.normal(size=(2, *rng.integers(7, 10, rank), groups * depth))
    filters = rng.normal(size=(*rng.integers(1, 4, rank), depth, groups * width))
    strides, dilations = ([1, *rng.integers(1, 4, rank).tolist(), 1] for _ in range(2))
    padding = "SAME" if seed % 4 < 2 else "VALID"
    return rank, x, filters, {"strides": strides, "dilations": dilations, "padding": padding}


@pytest.mark.parametrize("seed", range(12))
def test_a_dilated_grouped_convolution_is_a_plain_one_with_zeros(seed):
    rank, x, filters, attrs = drawn(seed)
    rates, (*window, depth, outputs) = attrs["dilations"][1:-1], filters.shape
    extents = [(size - 1) * rate + 1 for size, rate in zip(window, rates, strict=True)]
    plain = np.zeros((*extents, x.shape[-1], outputs))
    taps, width = plain[tuple(slice(None, None, r) for r in rates)], outputs * depth // x.shape[-1]
    for output in range(outputs):
        first = output // width * depth
        taps[..., first : first + depth, output] = filters[..., output]
    name = CONVOLUTIONS[rank][0]
    expected = run(name, x, plain, strides=attrs["strides"], padding=attrs["padding"])
    np.testing.assert_allclose(run(name, x, filters, **attrs), expected, atol=1e-12)


@pytest.mark.parametrize("seed", range(12))
def test_the_gradients_of_a_convolution_are_its_adjoints(seed):
    rank, x, filters, attrs = drawn(seed)
    forward, of_input, of_filter = CONVOLUTIONS[rank]
    y = run(forward, x, filters, **attrs)
    gradient = np.random.default_rng(seed).normal(size=y.shape)
    expected = pytest.approx(np.vdot(y, gradient))
    assert np.vdot(x, run(of_input, x.shape, filters, gradient, **attrs)) == expected
    assert np.vdot(filters, run(of_filter, x, filters.shape, gradient, **attrs)) == expected


def first(item):
    """An array, or a list with an entry for each axis, with its channels first."""
    if isinstance(item, np.ndarray):
        return np.moveaxis(item, -1, 1)
    return item if isinstance(item, str) else [item[0], item[-1], *item[1:-1]]


@pytest.mark.parametrize("seed", range(4))
def test_channels_first_is_channels_last_transposed(seed):
    rank, x, filters, attrs = drawn(seed)
    forward, of_input, of_filter = CONVOLUTIONS[rank]
    moved = {key: first(value) for key, value in attrs.items()}
    moved["data_format"] = "NCHW" if rank == 2 else "NCDHW"
    y = run(forward, x, filters, **attrs)
    same = np.testing.assert_allclose
    same(run(forward, first(x), filters, **moved), first(y))
    same(
        run(of_input, first(x.shape), filters, first(y), **moved),
        first(run(of_input, x.shape, filters, y, **attrs)),
    )
    same(
        run(of_filter, first(x), filters.shape, first(y), **moved),
        run(of_filter, x, filters.shape, y, **attrs),
    )
    attrs["ksize"], moved["ksize"] = attrs.pop("dilations"), moved.pop("dilations")
    for pool in ("MaxPool", "AvgPool") if rank == 2 else ("MaxPool3D", "AvgPool3D"):
        same(run(pool, first(x.astype("f")), **moved), first(run(pool, x.astype("f"), **attrs)))


def test_explicit_paddings_follow_the_format():
    x, filters = np.arange(6.0).reshape(1, 1, 2, 3), np.ones((1, 1, 1, 1))
    pads = [0, 0, 0, 0, 1, 0, 0, 2]
    attrs = {"padding": "EXPLICIT", "explicit_paddings": pads, "data_format": "NCHW"}
    result = run("Conv2D", x, filters, strides=[1] * 4, **attrs)
    np.testing.assert_array_equal(result, np.pad(x, np.reshape(pads, (4, 2))))


def test_same_padding_is_never_negative():
    x = np.arange(4, dtype=np.float32).reshape(1, 1, 1, 4, 1)
    assert run("MaxPool3D", x, ksize=[1] * 5, strides=[1, 1, 1, 4, 1], padding="SAME").item() == 0


def test_a_huge_window_costs_only_what_it_covers():
    x, window = np.arange(9, dtype=np.float32).reshape(1, 3, 3, 1), [1, 2**30, 2**30, 1]
    assert (run("AvgPool", x, ksize=window, strides=[1] * 4, padding="SAME") == 4).all()


WEIGHTS = np.ones((1024, 1024), np.float32)


@pytest.mark.parametrize(
    ("name", "operands", "attrs"),
    [
        ("MatMul", [WEIGHTS[:2], WEIGHTS], {"transpose_b": True}),
        ("BatchMatMulV2", [WEIGHTS[:4].reshape(2, 2, -1), WEIGHTS], {"adj_y": True}),
        ("GatherV2", [WEIGHTS.T, np.array([1, 5]), np.array(0)], {}),
        ("GatherNd", [WEIGHTS.T, np.array([[1], [5]])], {}),
        (
            "Conv2D",
            [WEIGHTS[:1].reshape(1, 2, 2, 256), WEIGHTS.reshape(2, 2, 256, 1024)],
            {"strides": [1] * 4, "padding": "SAME"},
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_weights_are_not_copied(name, operands, attrs):
    kernel = prepared(name, operands, attrs)
    tracemalloc.start()
    kernel(operands)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < WEIGHTS.nbytes / 10


@pytest.mark.parametrize(
    ("name", "operands", "message"),
    [
        ("GatherV2", [[1, 2], [0, -1], 0], r"index -1 is not in \[0, 2\)"),
        ("GatherNd", [[[1, 2]], [[0, 2]]], r"index \[0, 2\] is not in shape \[1, 2\]"),
        ("FloorDiv", [[1, 2], [1, 0]], "integer division by zero"),
        ("MatMul", [[[1, 2]], [[1, 2]]], "inner sizes 2 and 1 must be equal"),
        ("Reshape", [[1, 2, 3], [2, -1]], "cannot reshape array of size 3"),
        ("MatrixInverse", [np.zeros((2, 2))], "Singular matrix"),
    ],
)
def test_a_failure_says_why(name, operands, message):
    with pytest.raises(KernelError, match=message):
        run(name, *operands)


@pytest.mark.parametrize(
    ("dtype", "fields", "expected"),
    [
        ("quint8", rb'tensor_content: "\000\"\377"', [0, 34, 255]),
        ("qint8", b"int_val: -3 int_val: 7", [-3, 7, 7]),
        ("qint32", b"int_val: [-70000]", [-70000] * 3),
        ("quint16", b"", [0, 0, 0]),
    ],
)
def test_a_quantized_constant_gives_its_integers(dtype, fields, expected):
    text = b"tftensor$tensor_shape { dim { size: 3 } } " + fields
    value = TensorProtoAttr((TensorSpec(as_dtype(dtype), (3,)), text))
    assert prepared("Const", [], {"value": value})([])[0].tolist() == expected
