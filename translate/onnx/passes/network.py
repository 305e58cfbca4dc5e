"""The order in which the patterns of a network run."""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass

from tf_translate.dialect.pipeline.running import run_steps
from tf_translate.dialect.rewriting.driver import Driver, Pattern
from tf_translate.translate.onnx.passes import (
    activations,
    convolutions,
    dense,
    normalization,
    reshapes,
    resizing,
)
from tf_translate.translate.onnx.passes.sizes import Sizes


@dataclass(frozen=True)
class FuseLayersPass(ModulePass):
    """Make one op of each layer that ONNX has, with the channels of convolutions second."""

    name = "onnx-fuse-layers"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        sizes = Sizes()
        _sweep(
            op,
            sizes.bound(resizing.fuse_tiling),
            dense.unflatten_matmul,
            dense.unflatten_biased_matmul,
            sizes.bound(reshapes.skip_idle_reshape),
            normalization.fuse_layer_norm,
            normalization.fuse_batch_norm_of_rows,
            normalization.absorb_gamma_and_beta,
            activations.fuse_gelu,
            activations.fuse_approximate_gelu,
            activations.fuse_hard_sigmoid,
        )
        run_steps(ctx, op, "tf-fold-batch-norm")
        sizes = Sizes()
        _sweep(
            op,
            convolutions.make_convolution,
            sizes.bound(convolutions.make_transposed_convolution),
            convolutions.make_pool,
            convolutions.drop_unit_axis,
            convolutions.absorb_padding,
            convolutions.absorb_bias,
            sizes.bound(resizing.fuse_nearest),
            resizing.free_bilinear_layout,
        )
        _sweep(
            op,
            convolutions.put_layer_channels_first,
            convolutions.put_lrn_channels_first,
            convolutions.put_channels_first,
            dense.reorder_flattened,
        )
        run_steps(ctx, op, "tf-sink-transposes")
        _sweep(
            op,
            convolutions.absorb_padding,
            convolutions.absorb_bias,
            convolutions.fuse_global_pool,
            activations.fuse_prelu,
            activations.fuse_negated_prelu,
            dense.fuse_gemm,
        )
        _sweep(op, reshapes.transpose_by_reshaping)
        run_steps(ctx, op, "tf-canonicalize")
        sizes = Sizes()
        _sweep(op, sizes.bound(reshapes.skip_idle_reshape), sizes.bound(reshapes.fold_shape))


def _sweep(module: ModuleOp, *patterns: Pattern) -> None:
    """Each of these patterns looks only upstream, so one sweep finds every match."""
    Driver(patterns).sweep_module(module)
