"""Decompositions with unknown sizes, and those of ops that TensorFlow's CPU cannot run.

with_tensorflow/op_cases/ compares the values for known sizes with TensorFlow's.
"""

import numpy as np
import pytest
from xdsl.builder import ImplicitBuilder
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Block, Region

from tf_translate.dialect import ops, run_passes, spec_of
from tf_translate.dialect.decompositions.expansion import is_composite
from tf_translate.dialect.decompositions.registry import DECOMPOSITIONS
from tf_translate.dialect.evaluator.interpreter import Interpreter
from tf_translate.dialect.ir.dtypes import as_dtype
from tf_translate.dialect.ir.tensors import tensor_type


class Program:
    """A function of the ops that `describe` builds. The methods here give it arguments."""

    def __init__(self, describe, *, hides_sizes=False):
        self._block, self._feeds, self._hides_sizes = Block(), [], hides_sizes
        with ImplicitBuilder(self._block):
            ReturnOp(*describe(self).results)
        types = self._block.arg_types, self._block.last_op.operand_types
        self.function = FuncOp("main", types, Region(self._block))
        self.module = ModuleOp([self.function])

    def __call__(self, *shape):
        """Seeded floats from 0 to 1."""
        rng = np.random.default_rng([sum(x.dtype.kind == "f" for x in self._feeds), *shape])
        return self._argument(rng.random(shape, np.float32), self._hides_sizes)

    def ints(self, values):
        return self._argument(np.array(values, np.int32), self._hides_sizes)

    def sizes(self, values):
        """Integers that are constant only if all sizes are known."""
        return self._argument(np.array(values, np.int32), False) if self._hides_sizes else values

    def _argument(self, array, is_hidden):
        self._feeds.append(array)
        shape = (None,) * array.ndim if is_hidden else array.shape
        argument_type = tensor_type(as_dtype(array.dtype.name), shape)
        return self._block.insert_arg(argument_type, len(self._block.args))

    def decomposed(self):
        run_passes(self.module, "tf-decompose")
        assert not [op.name for op in self.function.body.ops if is_composite(op)]
        return self

    def run(self):
        return Interpreter(self.module).call(self.function, self._feeds)


def assert_close(results, expected):
    for result, wanted in zip(results, expected, strict=False):
        np.testing.assert_allclose(result, wanted, rtol=1e-5, atol=1e-5, strict=True)


ONES, STEPS = [1, 1, 1, 1], [1, 2, 3, 1]
FAMILIES = {
    "activations": [
        lambda x: ops.log_softmax(x(2, 3)),
        lambda x: ops.sparse_softmax_cross_entropy_with_logits(x(2, 3), x.ints([2, 0])),
    ],
    "arithmetic": [
        lambda x: ops.bias_add(x(2, 3, 4, 5), x(3), "NCHW"),
        lambda x: ops.lin_space(x(), x(), x.sizes(5)),
        lambda x: ops.ones_like(x(2, 0)),
    ],
    "audio": [lambda x: ops.mfcc(ops.audio_spectrogram(x(200, 2), 60, 40), x.sizes(8000))],
    "blocks": [
        lambda x: ops.space_to_batch_nd(x(2, 5, 3), x.sizes([3]), x.sizes([[1, 3]])),
        lambda x: ops.batch_to_space_nd(x(6, 2, 3), x.sizes([3]), x.sizes([[1, 2]])),
        lambda x: ops.depth_to_space(x(2, 8, 3, 2), 2, "NCHW"),
    ],
    "colours": [lambda x: ops.adjust_hue(x(2, 2, 3), x())],
    "convolutions": [
        lambda x: ops.conv(x(2, 3, 5, 5, 2), x(2, 2, 2, 3), STEPS, "SAME", batch_dims=2),
        lambda x: ops.depthwise_conv2d_native_backprop_input(
            x.sizes([1, 4, 4, 2]), x(2, 2, 2, 3), x(1, 3, 3, 6), ONES, "VALID"
        ),
    ],
    "diagonals": [
        lambda x: ops.matrix_diag_v3(x(2, 2, 3), [-1, 0], x.sizes(-1), x.sizes(5), x()),
        lambda x: ops.matrix_diag_part_v3(x(2, 3, 4), x.sizes([2]), x()),
        lambda x: ops.matrix_set_diag_v3(x(3, 4), x(3, 3), x.sizes([0, 2])),
        lambda x: ops.matrix_band_part(x(3, 4), x.sizes(1), x.sizes(-1)),
    ],
    "einsum": [
        lambda x: ops.einsum([x(2, 1, 3, 4), x(5, 4, 2, 3)], "...ab,...bcd->...dac"),
        lambda x: ops.einsum([x(3, 2, 3)], "aba->bb"),
    ],
    "fused": [lambda x: ops._fused_mat_mul(x(2, 3), x(3, 4), [x(4)], fused_ops=["BiasAdd", "Elu"])],
    "gradients": [lambda x: ops.strided_slice_grad(x.sizes([4, 2]), [3], [0], [-2], x(2, 2))],
    "indexing": [
        lambda x: ops.one_hot(x.ints([[0, -1], [2, 5]]), x.sizes(3), x(), x(), axis=1),
        lambda x: ops.reverse_sequence(x(4, 2, 3), x.ints([3, 1]), seq_dim=0, batch_dim=1),
        lambda x: ops.roll(x(3, 4), x.sizes([-1, 9]), [0, -1]),
        lambda x: ops.broadcast_gradient_args(x.sizes([2, 1, 3]), x.sizes([4, 1])),
    ],
    "normalization": [
        lambda x: ops.fused_batch_norm_v3(x(2, 3, 2, 4), x(4), x(4), x(0), x(0)),
        lambda x: ops.lrn(x(1, 2, 2, 4), 5),
    ],
    "patches": [
        lambda x: ops.extract_image_patches(x(2, 6, 7, 2), STEPS, STEPS, STEPS, "SAME"),
        lambda x: ops.dilation2d(x(2, 6, 7, 2), x(2, 3, 2), STEPS, ONES, "SAME"),
        lambda x: ops.avg_pool_grad(x.sizes([1, 3, 4, 2]), x(1, 2, 2, 2), STEPS, STEPS, "SAME"),
    ],
    "quantization": [
        lambda x: ops.fake_quant_with_min_max_vars_per_channel(x(4, 2), [-1, 0.1], x(2)),
        lambda x: ops.quantize_and_dequantize_v2(x(4, 2), [0, 0], [0, 0], axis=1),
    ],
    "ranking": [
        lambda x: ops.nth_element(x(2, 5), x.sizes(1)),
        lambda x: ops.bucketize(x(2, 5), [0.2, 0.7]),
    ],
    "recurrent": [lambda x: ops.gru_block_cell(x(2, 3), x(2, 4), x(7, 8), x(7, 4), x(8), x(4))],
    "resize": [
        lambda x: ops.resize_bilinear(x(1, 3, 5, 2), x.sizes([7, 1]), align_corners=True),
        lambda x: ops.resize_bicubic(x(1, 3, 5, 2), x.sizes([7, 2]), half_pixel_centers=True),
        lambda x: ops.resize_area(x(1, 9, 5, 2), x.sizes([2, 7])),
        lambda x: ops.scale_and_translate(x(1, 30, 5, 2), x.sizes([9, 7]), [0.3, 1.4], x(2)),
    ],
    "sampling": [
        lambda x: ops.crop_and_resize(x(2, 4, 5, 3), x(2, 4), x.ints([1, 0]), x.sizes([3, 1])),
        lambda x: ops.image_projective_transform_v2(
            x(2, 4, 5, 3), x(1, 8), x.sizes([3, 6]), "BILINEAR", "REFLECT"
        ),
    ],
    "segments": [
        lambda x: ops.segment_max(x(4, 2), x.sizes([0, 0, 2, 3])),
        lambda x: ops.dense_bincount(x.ints([[0, 4], [1, 1]]), x.sizes(3), x(0)),
        lambda x: ops.bincount(x.ints([0, 4, 0]), x.sizes(3), x(3)),
    ],
}


def test_each_family_is_here():
    functions = (getattr(r.function, "func", r.function) for r in DECOMPOSITIONS.rules.values())
    modules = {f.__module__ for f in functions if f.__module__.startswith("tf_translate")}
    assert {module.rpartition(".")[2] for module in modules} == set(FAMILIES)


@pytest.mark.parametrize("family", FAMILIES)
def test_unknown_sizes_give_the_same_values(family):
    for describe in FAMILIES[family]:
        static = Program(describe).decomposed()
        types = [each for op in static.function.body.ops for each in op.result_types]
        assert all(spec_of(each).is_static for each in types)
        assert_close(Program(describe, hides_sizes=True).decomposed().run(), static.run())


def channels_first(x):
    return ops.transpose(x, [0, 3, 1, 2])


def global_norm(x, mean, variance, offset, scale):
    return ops.fused_batch_norm(x, scale, offset, mean, variance, 0.1, is_training=False)


CUBE, IDS = [1] * 5, [0, 0, 2]
ALIASES = {
    "AccumulateNV2": (
        lambda x: ops.accumulate_nv2([x(2), x(2)], [2]),
        lambda x: ops.add_v2(x(2), x(2)),
    ),
    "AdjustContrast": (
        lambda x: ops.adjust_contrast(x(3, 3, 2), 4, 0, 1),
        lambda x: ops.clip_by_value(ops.adjust_contrastv2(x(3, 3, 2), 4), 0, 1),
    ),
    "BatchNormWithGlobalNormalization": (
        lambda x: ops.batch_norm_with_global_normalization(
            x(1, 2, 2, 3), x(3), x(3), x(3), x(3), 0.1, True
        ),
        lambda x: global_norm(x(1, 2, 2, 3), x(3), x(3), x(3), x(3)),
    ),
    "Conv2DBackpropInputV2": (
        lambda x: ops.conv2d_backprop_input_v2(
            np.zeros((1, 3, 3, 2), np.float32), x(2, 2, 2, 3), x(1, 2, 1, 3), STEPS, "SAME"
        ),
        lambda x: ops.conv2d_backprop_input(
            [1, 3, 3, 2], x(2, 2, 2, 3), x(1, 2, 1, 3), STEPS, "SAME"
        ),
    ),
    "Conv3DBackpropFilter": (
        lambda x: ops.conv3d_backprop_filter(
            x(1, 2, 2, 2, 1), np.zeros((2, 1, 1, 1, 3), np.float32), x(1, 2, 2, 2, 3), CUBE, "SAME"
        ),
        lambda x: ops.conv3d_backprop_filter_v2(
            x(1, 2, 2, 2, 1), [2, 1, 1, 1, 3], x(1, 2, 2, 2, 3), CUBE, "SAME"
        ),
    ),
    "QuantizeAndDequantize": (
        lambda x: ops.quantize_and_dequantize(x(9), False, 3, True, 0, 0.5),
        lambda x: ops.quantize_and_dequantize_v2(x(9), 0, 0.5, False, 3, True),
    ),
    "SegmentProdV2": (
        lambda x: ops.segment_prod_v2(x(3, 2), IDS, 4),
        lambda x: ops.unsorted_segment_prod(x(3, 2), IDS, 4),
    ),
    "SpaceToDepth, channels first": (
        lambda x: ops.space_to_depth(channels_first(x(1, 4, 6, 3)), 2, "NCHW"),
        lambda x: channels_first(ops.space_to_depth(x(1, 4, 6, 3), 2)),
    ),
    "AvgPoolGrad, channels first": (
        lambda x: ops.avg_pool_grad(
            [1, 2, 3, 4], channels_first(x(1, 2, 2, 2)), [1, 1, 2, 3], [1, 1, 2, 3], "SAME", "NCHW"
        ),
        lambda x: channels_first(
            ops.avg_pool_grad([1, 3, 4, 2], x(1, 2, 2, 2), STEPS, STEPS, "SAME")
        ),
    ),
    "TopK": (lambda x: ops.top_k(x(2, 5), 3), lambda x: ops.top_kv2(x(2, 5), 3)),
    "_FusedBatchNormEx": (
        lambda x: ops._fused_batch_norm_ex(
            x(1, 2, 2, 3), x(3), x(3), [], [], [x(1, 2, 2, 3)], activation_mode="Relu"
        ),
        lambda x: ops.relu(
            ops.add_v2(ops.fused_batch_norm(x(1, 2, 2, 3), x(3), x(3), [], []).y, x(1, 2, 2, 3))
        ),
    ),
    "_FusedDepthwiseConv2dNative": (
        lambda x: ops._fused_depthwise_conv2d_native(
            x(1, 3, 3, 2), x(2, 2, 2, 1), [x(2)], ONES, "SAME", fused_ops=["BiasAdd"]
        ),
        lambda x: ops.bias_add(
            ops.depthwise_conv2d_native(x(1, 3, 3, 2), x(2, 2, 2, 1), ONES, "SAME"), x(2)
        ),
    ),
}


@pytest.mark.parametrize("name", ALIASES)
def test_an_op_that_tensorflow_cannot_run_equals_one_that_it_can(name):
    op, equal = ALIASES[name]
    assert_close(Program(op).run()[:1], Program(equal).run())


@pytest.mark.parametrize("name", ["GeluExact", "GeluApproximate"])
def test_fused_gelu(name):
    fused = Program(lambda _: ops._fused_mat_mul([[-1.0], [2.0]], [[1.0]], [], fused_ops=[name]))
    expected = [-0.158655, 1.954500] if name == "GeluExact" else [-0.158808, 1.954598]
    assert_close(fused.run(), [np.array(expected, np.float32).reshape(2, 1)])
