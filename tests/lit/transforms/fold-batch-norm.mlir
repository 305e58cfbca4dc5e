// RUN: tf-opt -p tf-fold-batch-norm -verify-values %s | FileCheck %s

// The fused cases scale by [3, 4] / sqrt(3 + 1) = [1.5, 2], and add [3, 4] - 3 * scale = [-1.5, -2].

// CHECK-LABEL: func.func @conv(
// CHECK-NEXT{LITERAL}: %cst = "tf.Const"() <{value = dense<[[[[1.500000e+00, 4.000000e+00]]]]> : tensor<1x1x1x2xf32>}> : () -> tensor<1x1x1x2xf32> loc("conv/folded_weights")
// CHECK-NEXT: %0 = "tf.Conv2D"(%arg0, %cst) <{data_format = "NHWC", padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x2x2x1xf32>, tensor<1x1x1x2xf32>) -> tensor<*xf32> loc("conv")
// CHECK-NEXT: %cst_0 = "tf.Const"() <{value = dense<[-1.500000e+00, -2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("bn/bias")
// CHECK-NEXT: %1 = "tf.BiasAdd"(%0, %cst_0) <{data_format = "NHWC"}> : (tensor<*xf32>, tensor<2xf32>) -> tensor<*xf32> loc("bn")
// CHECK-NEXT: return %1 : tensor<*xf32>
func.func @conv(%x: tensor<1x2x2x1xf32>) -> tensor<*xf32> {
  %w = "tf.Const"() <{value = dense<[[[[1.0, 2.0]]]]> : tensor<1x1x1x2xf32>}> : () -> tensor<1x1x1x2xf32>
  %g = "tf.Const"() <{value = dense<[3.0, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %v = "tf.Const"() <{value = dense<3.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %conv = "tf.Conv2D"(%x, %w) <{data_format = "NHWC", padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x2x2x1xf32>, tensor<1x1x1x2xf32>) -> tensor<*xf32> loc("conv")
  %y, %mean, %variance, %r1, %r2, %r3 = "tf.FusedBatchNormV3"(%conv, %g, %g, %v, %v) <{data_format = "NHWC", epsilon = 1.0 : f32, is_training = false}> : (tensor<*xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) loc("bn")
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @conv_channels_first(
// CHECK-NEXT{LITERAL}: %cst = "tf.Const"() <{value = dense<[[[[1.500000e+00, 4.000000e+00]]]]> : tensor<1x1x1x2xf32>}> : () -> tensor<1x1x1x2xf32> loc("conv/folded_weights")
// CHECK-NEXT: %0 = "tf.Conv2D"(%arg0, %cst) <{data_format = "NCHW", padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x1x2x2xf32>, tensor<1x1x1x2xf32>) -> tensor<*xf32> loc("conv")
// CHECK-NEXT: %cst_0 = "tf.Const"() <{value = dense<[-1.500000e+00, -2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("bn/bias")
// CHECK-NEXT: %1 = "tf.BiasAdd"(%0, %cst_0) <{data_format = "NCHW"}> : (tensor<*xf32>, tensor<2xf32>) -> tensor<*xf32> loc("bn")
// CHECK-NEXT: return %1 : tensor<*xf32>
func.func @conv_channels_first(%x: tensor<1x1x2x2xf32>) -> tensor<*xf32> {
  %w = "tf.Const"() <{value = dense<[[[[1.0, 2.0]]]]> : tensor<1x1x1x2xf32>}> : () -> tensor<1x1x1x2xf32>
  %g = "tf.Const"() <{value = dense<[3.0, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %v = "tf.Const"() <{value = dense<3.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %conv = "tf.Conv2D"(%x, %w) <{data_format = "NCHW", padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x1x2x2xf32>, tensor<1x1x1x2xf32>) -> tensor<*xf32> loc("conv")
  %y, %mean, %variance, %r1, %r2 = "tf.FusedBatchNorm"(%conv, %g, %g, %v, %v) <{data_format = "NCHW", epsilon = 1.0 : f32, is_training = false}> : (tensor<*xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) loc("bn")
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @conv_with_a_bias(
// CHECK-NEXT{LITERAL}: %cst = "tf.Const"() <{value = dense<[[[[1.500000e+00, 4.000000e+00]]]]> : tensor<1x1x1x2xf32>}> : () -> tensor<1x1x1x2xf32> loc("conv/folded_weights")
// CHECK-NEXT: %0 = "tf.Conv2D"(%arg0, %cst) <{data_format = "NHWC", padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x2x2x1xf32>, tensor<1x1x1x2xf32>) -> tensor<*xf32> loc("conv")
// CHECK-NEXT: %cst_0 = "tf.Const"() <{value = dense<[1.350000e+01, 3.800000e+01]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("bn/bias")
// CHECK-NEXT: %1 = "tf.BiasAdd"(%0, %cst_0) <{data_format = "NHWC"}> : (tensor<*xf32>, tensor<2xf32>) -> tensor<*xf32> loc("bn")
// CHECK-NEXT: return %1 : tensor<*xf32>
func.func @conv_with_a_bias(%x: tensor<1x2x2x1xf32>) -> tensor<*xf32> {
  %w = "tf.Const"() <{value = dense<[[[[1.0, 2.0]]]]> : tensor<1x1x1x2xf32>}> : () -> tensor<1x1x1x2xf32>
  %g = "tf.Const"() <{value = dense<[3.0, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %v = "tf.Const"() <{value = dense<3.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %b = "tf.Const"() <{value = dense<[10.0, 20.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %conv = "tf.Conv2D"(%x, %w) <{data_format = "NHWC", padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x2x2x1xf32>, tensor<1x1x1x2xf32>) -> tensor<*xf32> loc("conv")
  %biased = "tf.BiasAdd"(%conv, %b) : (tensor<*xf32>, tensor<2xf32>) -> tensor<*xf32>
  %y, %mean, %variance, %r1, %r2 = "tf.FusedBatchNormV2"(%biased, %g, %g, %v, %v) <{data_format = "NHWC", epsilon = 1.0 : f32, is_training = false}> : (tensor<*xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) loc("bn")
  return %y : tensor<*xf32>
}

// The channels are the last two axes of the weights together.
// CHECK-LABEL: func.func @depthwise(
// CHECK-NEXT{LITERAL}: %cst = "tf.Const"() <{value = dense<[[[[1.500000e+00], [4.000000e+00]]]]> : tensor<1x1x2x1xf32>}> : () -> tensor<1x1x2x1xf32> loc("conv/folded_weights")
// CHECK-NEXT: %0 = "tf.DepthwiseConv2dNative"(%arg0, %cst) <{padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x2x2x2xf32>, tensor<1x1x2x1xf32>) -> tensor<*xf32> loc("conv")
// CHECK-NEXT: %cst_0 = "tf.Const"() <{value = dense<[-1.500000e+00, -2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("bn/bias")
// CHECK-NEXT: %1 = "tf.BiasAdd"(%0, %cst_0) <{data_format = "NHWC"}> : (tensor<*xf32>, tensor<2xf32>) -> tensor<*xf32> loc("bn")
// CHECK-NEXT: return %1 : tensor<*xf32>
func.func @depthwise(%x: tensor<1x2x2x2xf32>) -> tensor<*xf32> {
  %w = "tf.Const"() <{value = dense<[[[[1.0], [2.0]]]]> : tensor<1x1x2x1xf32>}> : () -> tensor<1x1x2x1xf32>
  %g = "tf.Const"() <{value = dense<[3.0, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %v = "tf.Const"() <{value = dense<3.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %conv = "tf.DepthwiseConv2dNative"(%x, %w) <{padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x2x2x2xf32>, tensor<1x1x2x1xf32>) -> tensor<*xf32> loc("conv")
  %y, %mean, %variance, %r1, %r2 = "tf.FusedBatchNorm"(%conv, %g, %g, %v, %v) <{data_format = "NHWC", epsilon = 1.0 : f32, is_training = false}> : (tensor<*xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) loc("bn")
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @conv_3d(
// CHECK-NEXT{LITERAL}: %cst = "tf.Const"() <{value = dense<[[[[[1.500000e+00, 4.000000e+00]]]]]> : tensor<1x1x1x1x2xf32>}> : () -> tensor<1x1x1x1x2xf32> loc("conv/folded_weights")
// CHECK-NEXT: %0 = "tf.Conv3D"(%arg0, %cst) <{padding = "SAME", strides = [1, 1, 1, 1, 1]}> : (tensor<1x2x2x2x1xf32>, tensor<1x1x1x1x2xf32>) -> tensor<*xf32> loc("conv")
// CHECK-NEXT: %cst_0 = "tf.Const"() <{value = dense<[-1.500000e+00, -2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("bn/bias")
// CHECK-NEXT: %1 = "tf.BiasAdd"(%0, %cst_0) <{data_format = "NHWC"}> : (tensor<*xf32>, tensor<2xf32>) -> tensor<*xf32> loc("bn")
// CHECK-NEXT: return %1 : tensor<*xf32>
func.func @conv_3d(%x: tensor<1x2x2x2x1xf32>) -> tensor<*xf32> {
  %w = "tf.Const"() <{value = dense<[[[[[1.0, 2.0]]]]]> : tensor<1x1x1x1x2xf32>}> : () -> tensor<1x1x1x1x2xf32>
  %g = "tf.Const"() <{value = dense<[3.0, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %v = "tf.Const"() <{value = dense<3.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %conv = "tf.Conv3D"(%x, %w) <{padding = "SAME", strides = [1, 1, 1, 1, 1]}> : (tensor<1x2x2x2x1xf32>, tensor<1x1x1x1x2xf32>) -> tensor<*xf32> loc("conv")
  %y, %mean, %variance, %r1, %r2, %r3 = "tf.FusedBatchNormV3"(%conv, %g, %g, %v, %v) <{data_format = "NDHWC", epsilon = 1.0 : f32, is_training = false}> : (tensor<*xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) loc("bn")
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @through_identities(
// CHECK-NEXT{LITERAL}: %cst = "tf.Const"() <{value = dense<[[[[1.500000e+00, 4.000000e+00]]]]> : tensor<1x1x1x2xf32>}> : () -> tensor<1x1x1x2xf32> loc("conv/folded_weights")
// CHECK-NEXT: %0 = "tf.Conv2D"(%arg0, %cst) <{data_format = "NHWC", padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x2x2x1xf32>, tensor<1x1x1x2xf32>) -> tensor<*xf32> loc("conv")
// CHECK-NEXT: %1 = "tf.Identity"(%0) : (tensor<*xf32>) -> tensor<*xf32>
// CHECK-NEXT: %cst_0 = "tf.Const"() <{value = dense<[-1.500000e+00, -2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("bn/bias")
// CHECK-NEXT: %2 = "tf.BiasAdd"(%1, %cst_0) <{data_format = "NHWC"}> : (tensor<*xf32>, tensor<2xf32>) -> tensor<*xf32> loc("bn")
// CHECK-NEXT: return %2 : tensor<*xf32>
func.func @through_identities(%x: tensor<1x2x2x1xf32>) -> tensor<*xf32> {
  %w = "tf.Const"() <{value = dense<[[[[1.0, 2.0]]]]> : tensor<1x1x1x2xf32>}> : () -> tensor<1x1x1x2xf32>
  %g = "tf.Const"() <{value = dense<[3.0, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %v = "tf.Const"() <{value = dense<3.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %read = "tf.Identity"(%w) : (tensor<1x1x1x2xf32>) -> tensor<1x1x1x2xf32>
  %conv = "tf.Conv2D"(%x, %read) <{data_format = "NHWC", padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x2x2x1xf32>, tensor<1x1x1x2xf32>) -> tensor<*xf32> loc("conv")
  %same = "tf.Identity"(%conv) : (tensor<*xf32>) -> tensor<*xf32>
  %y, %mean, %variance, %r1, %r2 = "tf.FusedBatchNorm"(%same, %g, %g, %v, %v) <{data_format = "NHWC", epsilon = 1.0 : f32, is_training = false}> : (tensor<*xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) loc("bn")
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @training(
// CHECK: %0 = "tf.Conv2D"(%arg0, %cst) <{data_format = "NHWC", padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x2x2x1xf32>, tensor<1x1x1x2xf32>) -> tensor<*xf32> loc("conv")
// CHECK-NEXT: %y, %batch_mean, %batch_variance, %reserve_space_1, %reserve_space_2 = "tf.FusedBatchNorm"(%0, %cst_0, %cst_0, %cst_1, %cst_1) <{data_format = "NHWC", epsilon = 1.000000e+00 : f32, is_training = true}> : (tensor<*xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) loc("bn")
// CHECK-NEXT: return %y : tensor<*xf32>
func.func @training(%x: tensor<1x2x2x1xf32>) -> tensor<*xf32> {
  %w = "tf.Const"() <{value = dense<[[[[1.0, 2.0]]]]> : tensor<1x1x1x2xf32>}> : () -> tensor<1x1x1x2xf32>
  %g = "tf.Const"() <{value = dense<[3.0, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %v = "tf.Const"() <{value = dense<3.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %conv = "tf.Conv2D"(%x, %w) <{data_format = "NHWC", padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x2x2x1xf32>, tensor<1x1x1x2xf32>) -> tensor<*xf32> loc("conv")
  %y, %mean, %variance, %r1, %r2 = "tf.FusedBatchNorm"(%conv, %g, %g, %v, %v) <{data_format = "NHWC", epsilon = 1.0 : f32, is_training = true}> : (tensor<*xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) loc("bn")
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @mean_is_used(
// CHECK: %0 = "tf.Conv2D"(%arg0, %cst) <{data_format = "NHWC", padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x2x2x1xf32>, tensor<1x1x1x2xf32>) -> tensor<*xf32> loc("conv")
// CHECK-NEXT: %y, %batch_mean, %batch_variance, %reserve_space_1, %reserve_space_2 = "tf.FusedBatchNorm"(%0, %cst_0, %cst_0, %cst_1, %cst_1) <{data_format = "NHWC", epsilon = 1.000000e+00 : f32, is_training = false}> : (tensor<*xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) loc("bn")
// CHECK-NEXT: return %y, %batch_mean : tensor<*xf32>, tensor<*xf32>
func.func @mean_is_used(%x: tensor<1x2x2x1xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %w = "tf.Const"() <{value = dense<[[[[1.0, 2.0]]]]> : tensor<1x1x1x2xf32>}> : () -> tensor<1x1x1x2xf32>
  %g = "tf.Const"() <{value = dense<[3.0, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %v = "tf.Const"() <{value = dense<3.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %conv = "tf.Conv2D"(%x, %w) <{data_format = "NHWC", padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x2x2x1xf32>, tensor<1x1x1x2xf32>) -> tensor<*xf32> loc("conv")
  %y, %mean, %variance, %r1, %r2 = "tf.FusedBatchNorm"(%conv, %g, %g, %v, %v) <{data_format = "NHWC", epsilon = 1.0 : f32, is_training = false}> : (tensor<*xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) loc("bn")
  return %y, %mean : tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: func.func @channel_axes_differ(
// CHECK: %0 = "tf.Conv2D"(%arg0, %cst) <{data_format = "NHWC", padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x2x2x1xf32>, tensor<1x1x1x2xf32>) -> tensor<*xf32> loc("conv")
// CHECK-NEXT: %y, %batch_mean, %batch_variance, %reserve_space_1, %reserve_space_2 = "tf.FusedBatchNorm"(%0, %cst_0, %cst_0, %cst_1, %cst_1) <{data_format = "NCHW", epsilon = 1.000000e+00 : f32, is_training = false}> : (tensor<*xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) loc("bn")
// CHECK-NEXT: return %y : tensor<*xf32>
func.func @channel_axes_differ(%x: tensor<1x2x2x1xf32>) -> tensor<*xf32> {
  %w = "tf.Const"() <{value = dense<[[[[1.0, 2.0]]]]> : tensor<1x1x1x2xf32>}> : () -> tensor<1x1x1x2xf32>
  %g = "tf.Const"() <{value = dense<[3.0, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %v = "tf.Const"() <{value = dense<3.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %conv = "tf.Conv2D"(%x, %w) <{data_format = "NHWC", padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x2x2x1xf32>, tensor<1x1x1x2xf32>) -> tensor<*xf32> loc("conv")
  %y, %mean, %variance, %r1, %r2 = "tf.FusedBatchNorm"(%conv, %g, %g, %v, %v) <{data_format = "NCHW", epsilon = 1.0 : f32, is_training = false}> : (tensor<*xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) loc("bn")
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @unknown_weights(
// CHECK: %0 = "tf.Conv2D"(%arg0, %arg1) <{data_format = "NHWC", padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x2x2x1xf32>, tensor<1x1x1x2xf32>) -> tensor<*xf32> loc("conv")
// CHECK-NEXT: %y, %batch_mean, %batch_variance, %reserve_space_1, %reserve_space_2 = "tf.FusedBatchNorm"(%0, %cst, %cst, %cst_0, %cst_0) <{data_format = "NHWC", epsilon = 1.000000e+00 : f32, is_training = false}> : (tensor<*xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) loc("bn")
// CHECK-NEXT: return %y : tensor<*xf32>
func.func @unknown_weights(%x: tensor<1x2x2x1xf32>, %w: tensor<1x1x1x2xf32>) -> tensor<*xf32> {
  %g = "tf.Const"() <{value = dense<[3.0, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %v = "tf.Const"() <{value = dense<3.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %conv = "tf.Conv2D"(%x, %w) <{data_format = "NHWC", padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x2x2x1xf32>, tensor<1x1x1x2xf32>) -> tensor<*xf32> loc("conv")
  %y, %mean, %variance, %r1, %r2 = "tf.FusedBatchNorm"(%conv, %g, %g, %v, %v) <{data_format = "NHWC", epsilon = 1.0 : f32, is_training = false}> : (tensor<*xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) loc("bn")
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @unknown_scale(
// CHECK: %0 = "tf.Conv2D"(%arg0, %cst) <{data_format = "NHWC", padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x2x2x1xf32>, tensor<1x1x1x2xf32>) -> tensor<*xf32> loc("conv")
// CHECK-NEXT: %y, %batch_mean, %batch_variance, %reserve_space_1, %reserve_space_2 = "tf.FusedBatchNorm"(%0, %arg1, %cst_0, %cst_1, %cst_1) <{data_format = "NHWC", epsilon = 1.000000e+00 : f32, is_training = false}> : (tensor<*xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) loc("bn")
// CHECK-NEXT: return %y : tensor<*xf32>
func.func @unknown_scale(%x: tensor<1x2x2x1xf32>, %gamma: tensor<2xf32>) -> tensor<*xf32> {
  %w = "tf.Const"() <{value = dense<[[[[1.0, 2.0]]]]> : tensor<1x1x1x2xf32>}> : () -> tensor<1x1x1x2xf32>
  %g = "tf.Const"() <{value = dense<[3.0, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %v = "tf.Const"() <{value = dense<3.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %conv = "tf.Conv2D"(%x, %w) <{data_format = "NHWC", padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x2x2x1xf32>, tensor<1x1x1x2xf32>) -> tensor<*xf32> loc("conv")
  %y, %mean, %variance, %r1, %r2 = "tf.FusedBatchNorm"(%conv, %gamma, %g, %v, %v) <{data_format = "NHWC", epsilon = 1.0 : f32, is_training = false}> : (tensor<*xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) loc("bn")
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @activation_in_between(
// CHECK: %0 = "tf.Conv2D"(%arg0, %cst) <{data_format = "NHWC", padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x2x2x1xf32>, tensor<1x1x1x2xf32>) -> tensor<*xf32> loc("conv")
// CHECK-NEXT: %1 = "tf.Relu"(%0) : (tensor<*xf32>) -> tensor<*xf32>
// CHECK-NEXT: %y, %batch_mean, %batch_variance, %reserve_space_1, %reserve_space_2 = "tf.FusedBatchNorm"(%1, %cst_0, %cst_0, %cst_1, %cst_1) <{data_format = "NHWC", epsilon = 1.000000e+00 : f32, is_training = false}> : (tensor<*xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) loc("bn")
// CHECK-NEXT: return %y : tensor<*xf32>
func.func @activation_in_between(%x: tensor<1x2x2x1xf32>) -> tensor<*xf32> {
  %w = "tf.Const"() <{value = dense<[[[[1.0, 2.0]]]]> : tensor<1x1x1x2xf32>}> : () -> tensor<1x1x1x2xf32>
  %g = "tf.Const"() <{value = dense<[3.0, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %v = "tf.Const"() <{value = dense<3.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %conv = "tf.Conv2D"(%x, %w) <{data_format = "NHWC", padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x2x2x1xf32>, tensor<1x1x1x2xf32>) -> tensor<*xf32> loc("conv")
  %relu = "tf.Relu"(%conv) : (tensor<*xf32>) -> tensor<*xf32>
  %y, %mean, %variance, %r1, %r2 = "tf.FusedBatchNorm"(%relu, %g, %g, %v, %v) <{data_format = "NHWC", epsilon = 1.0 : f32, is_training = false}> : (tensor<*xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) loc("bn")
  return %y : tensor<*xf32>
}

// CHECK-LABEL: func.func @mul(
// CHECK-NEXT{LITERAL}: %cst = "tf.Const"() <{value = dense<[[2.000000e+00, 6.000000e+00]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32> loc("dense/folded_weights")
// CHECK-NEXT: %0 = "tf.MatMul"(%arg0, %cst) : (tensor<?x1xf32>, tensor<1x2xf32>) -> tensor<?x2xf32> loc("dense")
// CHECK-NEXT: return %0 : tensor<?x2xf32>
func.func @mul(%x: tensor<?x1xf32>) -> tensor<?x2xf32> {
  %w = "tf.Const"() <{value = dense<[[1.0, 2.0]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
  %scale = "tf.Const"() <{value = dense<[2.0, 3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %dense = "tf.MatMul"(%x, %w) : (tensor<?x1xf32>, tensor<1x2xf32>) -> tensor<?x2xf32> loc("dense")
  %y = "tf.Mul"(%scale, %dense) : (tensor<2xf32>, tensor<?x2xf32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// CHECK-LABEL: func.func @mul_then_add(
// CHECK-NEXT{LITERAL}: %cst = "tf.Const"() <{value = dense<[[2.000000e+00, 6.000000e+00]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32> loc("dense/folded_weights")
// CHECK-NEXT: %0 = "tf.MatMul"(%arg0, %cst) : (tensor<?x1xf32>, tensor<1x2xf32>) -> tensor<?x2xf32> loc("dense")
// CHECK-NEXT: %cst_0 = "tf.Const"() <{value = dense<[4.000000e+00, 9.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("add/bias")
// CHECK-NEXT: %1 = "tf.BiasAdd"(%0, %cst_0) <{data_format = "NHWC"}> : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32> loc("add")
// CHECK-NEXT: return %1 : tensor<?x2xf32>
func.func @mul_then_add(%x: tensor<?x1xf32>) -> tensor<?x2xf32> {
  %w = "tf.Const"() <{value = dense<[[1.0, 2.0]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
  %scale = "tf.Const"() <{value = dense<[2.0, 3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %offset = "tf.Const"() <{value = dense<[4.0, 9.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %dense = "tf.MatMul"(%x, %w) : (tensor<?x1xf32>, tensor<1x2xf32>) -> tensor<?x2xf32> loc("dense")
  %scaled = "tf.Mul"(%dense, %scale) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %y = "tf.AddV2"(%offset, %scaled) : (tensor<2xf32>, tensor<?x2xf32>) -> tensor<?x2xf32> loc("add")
  return %y : tensor<?x2xf32>
}

// CHECK-LABEL: func.func @mul_after_a_bias(
// CHECK-NEXT{LITERAL}: %cst = "tf.Const"() <{value = dense<[[2.000000e+00, 6.000000e+00]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32> loc("dense/folded_weights")
// CHECK-NEXT: %0 = "tf.MatMul"(%arg0, %cst) : (tensor<?x1xf32>, tensor<1x2xf32>) -> tensor<?x2xf32> loc("dense")
// CHECK-NEXT: %cst_0 = "tf.Const"() <{value = dense<[8.000000e+00, 2.700000e+01]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("mul/bias")
// CHECK-NEXT: %1 = "tf.BiasAdd"(%0, %cst_0) <{data_format = "NHWC"}> : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32> loc("mul")
// CHECK-NEXT: return %1 : tensor<?x2xf32>
func.func @mul_after_a_bias(%x: tensor<?x1xf32>) -> tensor<?x2xf32> {
  %w = "tf.Const"() <{value = dense<[[1.0, 2.0]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
  %scale = "tf.Const"() <{value = dense<[2.0, 3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %b = "tf.Const"() <{value = dense<[4.0, 9.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %dense = "tf.MatMul"(%x, %w) : (tensor<?x1xf32>, tensor<1x2xf32>) -> tensor<?x2xf32> loc("dense")
  %biased = "tf.AddV2"(%dense, %b) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %y = "tf.Mul"(%biased, %scale) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32> loc("mul")
  return %y : tensor<?x2xf32>
}

// CHECK-LABEL: func.func @scale_that_is_an_expression(
// CHECK-NEXT{LITERAL}: %cst = "tf.Const"() <{value = dense<[[2.000000e+00, 6.000000e+00]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32> loc("dense/folded_weights")
// CHECK-NEXT: %0 = "tf.MatMul"(%arg0, %cst) : (tensor<?x1xf32>, tensor<1x2xf32>) -> tensor<?x2xf32> loc("dense")
// CHECK-NEXT: return %0 : tensor<?x2xf32>
func.func @scale_that_is_an_expression(%x: tensor<?x1xf32>) -> tensor<?x2xf32> {
  %w = "tf.Const"() <{value = dense<[[1.0, 2.0]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
  %squares = "tf.Const"() <{value = dense<[4.0, 9.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %dense = "tf.MatMul"(%x, %w) : (tensor<?x1xf32>, tensor<1x2xf32>) -> tensor<?x2xf32> loc("dense")
  %scale = "tf.Sqrt"(%squares) : (tensor<2xf32>) -> tensor<2xf32>
  %y = "tf.Mul"(%dense, %scale) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// CHECK-LABEL: func.func @transposed_weights(
// CHECK-NEXT{LITERAL}: %cst = "tf.Const"() <{value = dense<[[2.000000e+00], [6.000000e+00]]> : tensor<2x1xf32>}> : () -> tensor<2x1xf32>
// CHECK-NEXT: %0 = "tf.MatMul"(%arg0, %cst) <{transpose_b = true}> : (tensor<?x1xf32>, tensor<2x1xf32>) -> tensor<?x2xf32>
// CHECK-NEXT: return %0 : tensor<?x2xf32>
func.func @transposed_weights(%x: tensor<?x1xf32>) -> tensor<?x2xf32> {
  %w = "tf.Const"() <{value = dense<[[1.0], [2.0]]> : tensor<2x1xf32>}> : () -> tensor<2x1xf32>
  %scale = "tf.Const"() <{value = dense<[2.0, 3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %dense = "tf.MatMul"(%x, %w) <{transpose_b = true}> : (tensor<?x1xf32>, tensor<2x1xf32>) -> tensor<?x2xf32>
  %y = "tf.Mul"(%dense, %scale) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// CHECK-LABEL: func.func @shared_weights_are_copied(
// CHECK-NEXT{LITERAL}: %cst = "tf.Const"() <{value = dense<[[1.000000e+00, 2.000000e+00]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
// CHECK-NEXT{LITERAL}: %cst_0 = "tf.Const"() <{value = dense<[[2.000000e+00, 6.000000e+00]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32> loc("dense/folded_weights")
// CHECK-NEXT: %0 = "tf.MatMul"(%arg0, %cst_0) : (tensor<?x1xf32>, tensor<1x2xf32>) -> tensor<?x2xf32> loc("dense")
// CHECK-NEXT: return %0, %cst : tensor<?x2xf32>, tensor<1x2xf32>
func.func @shared_weights_are_copied(%x: tensor<?x1xf32>) -> (tensor<?x2xf32>, tensor<1x2xf32>) {
  %w = "tf.Const"() <{value = dense<[[1.0, 2.0]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
  %scale = "tf.Const"() <{value = dense<[2.0, 3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %dense = "tf.MatMul"(%x, %w) : (tensor<?x1xf32>, tensor<1x2xf32>) -> tensor<?x2xf32> loc("dense")
  %y = "tf.Mul"(%dense, %scale) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %y, %w : tensor<?x2xf32>, tensor<1x2xf32>
}

// CHECK-LABEL: func.func @as_in_the_textbook(
// CHECK-NEXT{LITERAL}: %cst = "tf.Const"() <{value = dense<[[5.000000e-01, 7.500000e-01]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
// CHECK-NEXT: %0 = "tf.MatMul"(%arg0, %cst) : (tensor<?x1xf32>, tensor<1x2xf32>) -> tensor<?x2xf32>
// CHECK-NEXT: %cst_0 = "tf.Const"() <{value = dense<[9.500000e+00, 9.250000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
// CHECK-NEXT: %1 = "tf.BiasAdd"(%0, %cst_0) <{data_format = "NHWC"}> : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
// CHECK-NEXT: return %1 : tensor<?x2xf32>
func.func @as_in_the_textbook(%x: tensor<?x1xf32>) -> tensor<?x2xf32> {
  %w = "tf.Const"() <{value = dense<[[1.0, 2.0]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
  %scale = "tf.Const"() <{value = dense<[2.0, 3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %mean = "tf.Const"() <{value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %deviation = "tf.Const"() <{value = dense<[4.0, 8.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %beta = "tf.Const"() <{value = dense<10.0> : tensor<f32>}> : () -> tensor<f32>
  %dense = "tf.MatMul"(%x, %w) : (tensor<?x1xf32>, tensor<1x2xf32>) -> tensor<?x2xf32>
  %centred = "tf.Sub"(%dense, %mean) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %normal = "tf.RealDiv"(%centred, %deviation) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %scaled = "tf.Mul"(%normal, %scale) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %y = "tf.AddV2"(%scaled, %beta) : (tensor<?x2xf32>, tensor<f32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// CHECK-LABEL: func.func @subtracted_from_a_constant(
// CHECK-NEXT{LITERAL}: %cst = "tf.Const"() <{value = dense<[[-1.000000e+00, -2.000000e+00]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
// CHECK-NEXT: %0 = "tf.MatMul"(%arg0, %cst) : (tensor<?x1xf32>, tensor<1x2xf32>) -> tensor<?x2xf32>
// CHECK-NEXT: %cst_0 = "tf.Const"() <{value = dense<[2.000000e+00, 3.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
// CHECK-NEXT: %1 = "tf.BiasAdd"(%0, %cst_0) <{data_format = "NHWC"}> : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
// CHECK-NEXT: return %1 : tensor<?x2xf32>
func.func @subtracted_from_a_constant(%x: tensor<?x1xf32>) -> tensor<?x2xf32> {
  %w = "tf.Const"() <{value = dense<[[1.0, 2.0]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
  %scale = "tf.Const"() <{value = dense<[2.0, 3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %dense = "tf.MatMul"(%x, %w) : (tensor<?x1xf32>, tensor<1x2xf32>) -> tensor<?x2xf32>
  %y = "tf.Sub"(%scale, %dense) : (tensor<2xf32>, tensor<?x2xf32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// CHECK-LABEL: func.func @global_normalization(
// CHECK-NEXT{LITERAL}: %cst = "tf.Const"() <{value = dense<[[[[1.500000e+00, 4.000000e+00]]]]> : tensor<1x1x1x2xf32>}> : () -> tensor<1x1x1x2xf32>
// CHECK-NEXT: %0 = "tf.Conv2D"(%arg0, %cst) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<1x2x2x1xf32>, tensor<1x1x1x2xf32>) -> tensor<1x2x2x2xf32>
// CHECK-NEXT: %cst_0 = "tf.Const"() <{value = dense<[-1.500000e+00, -2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
// CHECK-NEXT: %1 = "tf.BiasAdd"(%0, %cst_0) <{data_format = "NHWC"}> : (tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
// CHECK-NEXT: return %1 : tensor<1x2x2x2xf32>
func.func @global_normalization(%x: tensor<1x2x2x1xf32>) -> tensor<1x2x2x2xf32> {
  %w = "tf.Const"() <{value = dense<[[[[1.0, 2.0]]]]> : tensor<1x1x1x2xf32>}> : () -> tensor<1x1x1x2xf32>
  %g = "tf.Const"() <{value = dense<[3.0, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %v = "tf.Const"() <{value = dense<3.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %conv = "tf.Conv2D"(%x, %w) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<1x2x2x1xf32>, tensor<1x1x1x2xf32>) -> tensor<1x2x2x2xf32>
  %y = "tf.BatchNormWithGlobalNormalization"(%conv, %v, %v, %g, %g) <{scale_after_normalization = true, variance_epsilon = 1.0 : f32}> : (tensor<1x2x2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  return %y : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func.func @transposed_convolution(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<[1, 2, 2, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT{LITERAL}: %cst_0 = "tf.Const"() <{value = dense<[[[[2.000000e+00], [6.000000e+00]]]]> : tensor<1x1x2x1xf32>}> : () -> tensor<1x1x2x1xf32>
// CHECK-NEXT: %0 = "tf.Conv2DBackpropInput"(%cst, %cst_0, %arg0) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<4xi32>, tensor<1x1x2x1xf32>, tensor<1x2x2x1xf32>) -> tensor<1x2x2x2xf32>
// CHECK-NEXT: return %0 : tensor<1x2x2x2xf32>
func.func @transposed_convolution(%x: tensor<1x2x2x1xf32>) -> tensor<1x2x2x2xf32> {
  %w = "tf.Const"() <{value = dense<[[[[1.0], [2.0]]]]> : tensor<1x1x2x1xf32>}> : () -> tensor<1x1x2x1xf32>
  %scale = "tf.Const"() <{value = dense<[2.0, 3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %sizes = "tf.Const"() <{value = dense<[1, 2, 2, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %conv = "tf.Conv2DBackpropInput"(%sizes, %w, %x) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<4xi32>, tensor<1x1x2x1xf32>, tensor<1x2x2x1xf32>) -> tensor<1x2x2x2xf32>
  %y = "tf.Mul"(%conv, %scale) : (tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  return %y : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func.func @one_dimensional_convolution(
// CHECK-NEXT{LITERAL}: %cst = "tf.Const"() <{value = dense<[[[[2.000000e+00, 6.000000e+00]]]]> : tensor<1x1x1x2xf32>}> : () -> tensor<1x1x1x2xf32>
// CHECK-NEXT: %0 = "tf.Conv2D"(%arg0, %cst) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<1x1x3x1xf32>, tensor<1x1x1x2xf32>) -> tensor<1x1x3x2xf32>
// CHECK-NEXT: %1 = "tf.Squeeze"(%0) <{squeeze_dims = [-3]}> : (tensor<1x1x3x2xf32>) -> tensor<1x3x2xf32>
// CHECK-NEXT: %cst_0 = "tf.Const"() <{value = dense<[4.000000e+00, 9.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
// CHECK-NEXT: %2 = "tf.BiasAdd"(%1, %cst_0) <{data_format = "NHWC"}> : (tensor<1x3x2xf32>, tensor<2xf32>) -> tensor<1x3x2xf32>
// CHECK-NEXT: return %2 : tensor<1x3x2xf32>
func.func @one_dimensional_convolution(%x: tensor<1x1x3x1xf32>) -> tensor<1x3x2xf32> {
  %w = "tf.Const"() <{value = dense<[[[[1.0, 2.0]]]]> : tensor<1x1x1x2xf32>}> : () -> tensor<1x1x1x2xf32>
  %scale = "tf.Const"() <{value = dense<[2.0, 3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %conv = "tf.Conv2D"(%x, %w) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<1x1x3x1xf32>, tensor<1x1x1x2xf32>) -> tensor<1x1x3x2xf32>
  %row = "tf.Squeeze"(%conv) <{squeeze_dims = [-3]}> : (tensor<1x1x3x2xf32>) -> tensor<1x3x2xf32>
  %biased = "tf.BiasAdd"(%row, %scale) : (tensor<1x3x2xf32>, tensor<2xf32>) -> tensor<1x3x2xf32>
  %y = "tf.Mul"(%biased, %scale) : (tensor<1x3x2xf32>, tensor<2xf32>) -> tensor<1x3x2xf32>
  return %y : tensor<1x3x2xf32>
}

// CHECK-LABEL: func.func @dilated_convolution(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT: %cst_0 = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
// CHECK-NEXT{LITERAL}: %cst_1 = "tf.Const"() <{value = dense<[[[[2.000000e+00, 6.000000e+00]]]]> : tensor<1x1x1x2xf32>}> : () -> tensor<1x1x1x2xf32>
// CHECK-NEXT: %0 = "tf.Conv2D"(%arg0, %cst_1) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<4x1x1x1xf32>, tensor<1x1x1x2xf32>) -> tensor<4x1x1x2xf32>
// CHECK-NEXT: %1 = "tf.BatchToSpaceND"(%0, %cst, %cst_0) : (tensor<4x1x1x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<1x2x2x2xf32>
// CHECK-NEXT: return %1 : tensor<1x2x2x2xf32>
func.func @dilated_convolution(%x: tensor<4x1x1x1xf32>) -> tensor<1x2x2x2xf32> {
  %w = "tf.Const"() <{value = dense<[[[[1.0, 2.0]]]]> : tensor<1x1x1x2xf32>}> : () -> tensor<1x1x1x2xf32>
  %scale = "tf.Const"() <{value = dense<[2.0, 3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %block = "tf.Const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %crops = "tf.Const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %conv = "tf.Conv2D"(%x, %w) <{padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<4x1x1x1xf32>, tensor<1x1x1x2xf32>) -> tensor<4x1x1x2xf32>
  %image = "tf.BatchToSpaceND"(%conv, %block, %crops) : (tensor<4x1x1x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<1x2x2x2xf32>
  %y = "tf.Mul"(%image, %scale) : (tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  return %y : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func.func @dense_layer_on_a_sequence(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<[2, 3, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
// CHECK-NEXT{LITERAL}: %cst_0 = "tf.Const"() <{value = dense<[[2.000000e+00, 6.000000e+00]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
// CHECK-NEXT: %0 = "tf.MatMul"(%arg0, %cst_0) : (tensor<6x1xf32>, tensor<1x2xf32>) -> tensor<6x2xf32>
// CHECK-NEXT: %1 = "tf.Reshape"(%0, %cst) : (tensor<6x2xf32>, tensor<3xi32>) -> tensor<2x3x2xf32>
// CHECK-NEXT: return %1 : tensor<2x3x2xf32>
func.func @dense_layer_on_a_sequence(%x: tensor<6x1xf32>) -> tensor<2x3x2xf32> {
  %w = "tf.Const"() <{value = dense<[[1.0, 2.0]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
  %scale = "tf.Const"() <{value = dense<[2.0, 3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %shape = "tf.Const"() <{value = dense<[2, 3, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %dense = "tf.MatMul"(%x, %w) : (tensor<6x1xf32>, tensor<1x2xf32>) -> tensor<6x2xf32>
  %steps = "tf.Reshape"(%dense, %shape) : (tensor<6x2xf32>, tensor<3xi32>) -> tensor<2x3x2xf32>
  %y = "tf.Mul"(%steps, %scale) : (tensor<2x3x2xf32>, tensor<2xf32>) -> tensor<2x3x2xf32>
  return %y : tensor<2x3x2xf32>
}

// CHECK-LABEL: func.func @batch_mat_mul(
// CHECK-NEXT{LITERAL}: %cst = "tf.Const"() <{value = dense<[[2.000000e+00, 6.000000e+00]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
// CHECK-NEXT: %0 = "tf.BatchMatMulV2"(%arg0, %cst) : (tensor<2x3x1xf32>, tensor<1x2xf32>) -> tensor<2x3x2xf32>
// CHECK-NEXT: return %0 : tensor<2x3x2xf32>
func.func @batch_mat_mul(%x: tensor<2x3x1xf32>) -> tensor<2x3x2xf32> {
  %w = "tf.Const"() <{value = dense<[[1.0, 2.0]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
  %scale = "tf.Const"() <{value = dense<[2.0, 3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %dense = "tf.BatchMatMulV2"(%x, %w) : (tensor<2x3x1xf32>, tensor<1x2xf32>) -> tensor<2x3x2xf32>
  %y = "tf.Mul"(%dense, %scale) : (tensor<2x3x2xf32>, tensor<2xf32>) -> tensor<2x3x2xf32>
  return %y : tensor<2x3x2xf32>
}

// CHECK-LABEL: func.func @einsum(
// CHECK-NEXT{LITERAL}: %cst = "tf.Const"() <{value = dense<[[2.000000e+00], [6.000000e+00]]> : tensor<2x1xf32>}> : () -> tensor<2x1xf32>
// CHECK-NEXT: %0 = "tf.Einsum"(%arg0, %cst) <{equation = "abc,dc->abd"}> : (tensor<2x3x1xf32>, tensor<2x1xf32>) -> tensor<2x3x2xf32>
// CHECK-NEXT: return %0 : tensor<2x3x2xf32>
func.func @einsum(%x: tensor<2x3x1xf32>) -> tensor<2x3x2xf32> {
  %w = "tf.Const"() <{value = dense<[[1.0], [2.0]]> : tensor<2x1xf32>}> : () -> tensor<2x1xf32>
  %scale = "tf.Const"() <{value = dense<[2.0, 3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %dense = "tf.Einsum"(%x, %w) <{equation = "abc,dc->abd"}> : (tensor<2x3x1xf32>, tensor<2x1xf32>) -> tensor<2x3x2xf32>
  %y = "tf.Mul"(%dense, %scale) : (tensor<2x3x2xf32>, tensor<2xf32>) -> tensor<2x3x2xf32>
  return %y : tensor<2x3x2xf32>
}

// CHECK-LABEL: func.func @channels_first_after_a_transpose(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT{LITERAL}: %cst_0 = "tf.Const"() <{value = dense<[[2.000000e+00, 6.000000e+00]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
// CHECK-NEXT: %0 = "tf.MatMul"(%arg0, %cst_0) : (tensor<3x1xf32>, tensor<1x2xf32>) -> tensor<3x2xf32>
// CHECK-NEXT: %1 = "tf.Transpose"(%0, %cst) : (tensor<3x2xf32>, tensor<2xi32>) -> tensor<2x3xf32>
// CHECK-NEXT{LITERAL}: %cst_1 = "tf.Const"() <{value = dense<[[2.000000e+00], [3.000000e+00]]> : tensor<2x1xf32>}> : () -> tensor<2x1xf32>
// CHECK-NEXT: %2 = "tf.AddV2"(%1, %cst_1) : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
// CHECK-NEXT: return %2 : tensor<2x3xf32>
func.func @channels_first_after_a_transpose(%x: tensor<3x1xf32>) -> tensor<2x3xf32> {
  %w = "tf.Const"() <{value = dense<[[1.0, 2.0]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
  %column = "tf.Const"() <{value = dense<[[2.0], [3.0]]> : tensor<2x1xf32>}> : () -> tensor<2x1xf32>
  %swap = "tf.Const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %dense = "tf.MatMul"(%x, %w) : (tensor<3x1xf32>, tensor<1x2xf32>) -> tensor<3x2xf32>
  %t = "tf.Transpose"(%dense, %swap) : (tensor<3x2xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %scaled = "tf.Mul"(%t, %column) : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  %y = "tf.AddV2"(%scaled, %column) : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @shape_of_the_layer_is_used(
// CHECK-NEXT{LITERAL}: %cst = "tf.Const"() <{value = dense<[[2.000000e+00, 6.000000e+00]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
// CHECK-NEXT: %0 = "tf.MatMul"(%arg0, %cst) : (tensor<?x1xf32>, tensor<1x2xf32>) -> tensor<?x2xf32>
// CHECK-NEXT: %1 = "tf.Shape"(%0) : (tensor<?x2xf32>) -> tensor<2xi32>
// CHECK-NEXT: return %0, %1 : tensor<?x2xf32>, tensor<2xi32>
func.func @shape_of_the_layer_is_used(%x: tensor<?x1xf32>) -> (tensor<?x2xf32>, tensor<2xi32>) {
  %w = "tf.Const"() <{value = dense<[[1.0, 2.0]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
  %scale = "tf.Const"() <{value = dense<[2.0, 3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %dense = "tf.MatMul"(%x, %w) : (tensor<?x1xf32>, tensor<1x2xf32>) -> tensor<?x2xf32>
  %shape = "tf.Shape"(%dense) : (tensor<?x2xf32>) -> tensor<2xi32>
  %y = "tf.Mul"(%dense, %scale) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %y, %shape : tensor<?x2xf32>, tensor<2xi32>
}

// CHECK-LABEL: func.func @reshape_that_mixes_the_channels(
// CHECK: %0 = "tf.MatMul"(%arg0, %cst) : (tensor<3x1xf32>, tensor<1x2xf32>) -> tensor<3x2xf32>
// CHECK-NEXT: %1 = "tf.Reshape"(%0, %cst_1) : (tensor<3x2xf32>, tensor<2xi32>) -> tensor<2x3xf32>
// CHECK-NEXT: %2 = "tf.Mul"(%1, %cst_0) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
// CHECK-NEXT: return %2 : tensor<2x3xf32>
func.func @reshape_that_mixes_the_channels(%x: tensor<3x1xf32>) -> tensor<2x3xf32> {
  %w = "tf.Const"() <{value = dense<[[1.0, 2.0]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
  %scale = "tf.Const"() <{value = dense<[2.0, 3.0, 4.0]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %shape = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %dense = "tf.MatMul"(%x, %w) : (tensor<3x1xf32>, tensor<1x2xf32>) -> tensor<3x2xf32>
  %mixed = "tf.Reshape"(%dense, %shape) : (tensor<3x2xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %y = "tf.Mul"(%mixed, %scale) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @constant_divided_by_the_layer(
// CHECK: %0 = "tf.MatMul"(%arg0, %cst) : (tensor<?x1xf32>, tensor<1x2xf32>) -> tensor<?x2xf32>
// CHECK-NEXT: %1 = "tf.RealDiv"(%cst_0, %0) : (tensor<2xf32>, tensor<?x2xf32>) -> tensor<?x2xf32>
// CHECK-NEXT: return %1 : tensor<?x2xf32>
func.func @constant_divided_by_the_layer(%x: tensor<?x1xf32>) -> tensor<?x2xf32> {
  %w = "tf.Const"() <{value = dense<[[1.0, 2.0]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
  %scale = "tf.Const"() <{value = dense<[2.0, 3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %dense = "tf.MatMul"(%x, %w) : (tensor<?x1xf32>, tensor<1x2xf32>) -> tensor<?x2xf32>
  %y = "tf.RealDiv"(%scale, %dense) : (tensor<2xf32>, tensor<?x2xf32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// CHECK-LABEL: func.func @add_alone(
// CHECK: %0 = "tf.MatMul"(%arg0, %cst) : (tensor<?x1xf32>, tensor<1x2xf32>) -> tensor<?x2xf32> loc("dense")
// CHECK-NEXT: %1 = "tf.AddV2"(%0, %cst_0) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
// CHECK-NEXT: return %1 : tensor<?x2xf32>
func.func @add_alone(%x: tensor<?x1xf32>) -> tensor<?x2xf32> {
  %w = "tf.Const"() <{value = dense<[[1.0, 2.0]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
  %b = "tf.Const"() <{value = dense<[4.0, 9.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %dense = "tf.MatMul"(%x, %w) : (tensor<?x1xf32>, tensor<1x2xf32>) -> tensor<?x2xf32> loc("dense")
  %y = "tf.AddV2"(%dense, %b) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// CHECK-LABEL: func.func @layer_has_another_user(
// CHECK: %0 = "tf.MatMul"(%arg0, %cst) : (tensor<?x1xf32>, tensor<1x2xf32>) -> tensor<?x2xf32> loc("dense")
// CHECK-NEXT: %1 = "tf.Mul"(%0, %cst_0) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
// CHECK-NEXT: return %1, %0 : tensor<?x2xf32>, tensor<?x2xf32>
func.func @layer_has_another_user(%x: tensor<?x1xf32>) -> (tensor<?x2xf32>, tensor<?x2xf32>) {
  %w = "tf.Const"() <{value = dense<[[1.0, 2.0]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
  %scale = "tf.Const"() <{value = dense<[2.0, 3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %dense = "tf.MatMul"(%x, %w) : (tensor<?x1xf32>, tensor<1x2xf32>) -> tensor<?x2xf32> loc("dense")
  %y = "tf.Mul"(%dense, %scale) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %y, %dense : tensor<?x2xf32>, tensor<?x2xf32>
}

// CHECK-LABEL: func.func @scale_along_the_batch(
// CHECK: %0 = "tf.MatMul"(%arg0, %cst) : (tensor<2x1xf32>, tensor<1x2xf32>) -> tensor<2x2xf32>
// CHECK-NEXT: %1 = "tf.Mul"(%0, %cst_0) : (tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x2xf32>
// CHECK-NEXT: return %1 : tensor<2x2xf32>
func.func @scale_along_the_batch(%x: tensor<2x1xf32>) -> tensor<2x2xf32> {
  %w = "tf.Const"() <{value = dense<[[1.0, 2.0]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
  %scale = "tf.Const"() <{value = dense<[[2.0], [3.0]]> : tensor<2x1xf32>}> : () -> tensor<2x1xf32>
  %dense = "tf.MatMul"(%x, %w) : (tensor<2x1xf32>, tensor<1x2xf32>) -> tensor<2x2xf32>
  %y = "tf.Mul"(%dense, %scale) : (tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @infinite_scale(
// CHECK: %0 = "tf.MatMul"(%arg0, %cst) : (tensor<?x1xf32>, tensor<1x2xf32>) -> tensor<?x2xf32> loc("dense")
// CHECK-NEXT: %1 = "tf.Mul"(%0, %cst_0) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
// CHECK-NEXT: return %1 : tensor<?x2xf32>
func.func @infinite_scale(%x: tensor<?x1xf32>) -> tensor<?x2xf32> {
  %w = "tf.Const"() <{value = dense<[[1.0, 2.0]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
  %scale = "tf.Const"() <{value = dense<0x7F800000> : tensor<2xf32>}> : () -> tensor<2xf32>
  %dense = "tf.MatMul"(%x, %w) : (tensor<?x1xf32>, tensor<1x2xf32>) -> tensor<?x2xf32> loc("dense")
  %y = "tf.Mul"(%dense, %scale) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// CHECK-LABEL: func.func @integer_weights(
// CHECK: %0 = "tf.MatMul"(%arg0, %cst) : (tensor<?x1xi32>, tensor<1x2xi32>) -> tensor<?x2xi32>
// CHECK-NEXT: %1 = "tf.Mul"(%0, %cst_0) : (tensor<?x2xi32>, tensor<2xi32>) -> tensor<?x2xi32>
// CHECK-NEXT: return %1 : tensor<?x2xi32>
func.func @integer_weights(%x: tensor<?x1xi32>) -> tensor<?x2xi32> {
  %w = "tf.Const"() <{value = dense<[[1, 2]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %scale = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %dense = "tf.MatMul"(%x, %w) : (tensor<?x1xi32>, tensor<1x2xi32>) -> tensor<?x2xi32>
  %y = "tf.Mul"(%dense, %scale) : (tensor<?x2xi32>, tensor<2xi32>) -> tensor<?x2xi32>
  return %y : tensor<?x2xi32>
}

// CHECK-LABEL: func.func @control_edges_of_the_constants(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Const"() <{value = dense<true> : tensor<i1>}> : () -> tensor<i1> loc("yes")
// CHECK-NEXT: %control_0 = tf_executor.island wraps "tf.Assert"(%outputs, %outputs) : (tensor<i1>, tensor<i1>) -> () loc("load_w")
// CHECK-NEXT: %control_1 = tf_executor.island wraps "tf.Assert"(%outputs, %arg0) : (tensor<i1>, tensor<1x2x2x1xf32>) -> () loc("load_g")
// CHECK-NEXT{LITERAL}: %outputs_2, %control_3 = tf_executor.island wraps "tf.Const"() <{value = dense<[[[[1.500000e+00, 4.000000e+00]]]]> : tensor<1x1x1x2xf32>}> : () -> tensor<1x1x1x2xf32> loc("conv/folded_weights")
// CHECK-NEXT: %outputs_4, %control_5 = tf_executor.island(%control_0) wraps "tf.Conv2D"(%arg0, %outputs_2) <{data_format = "NHWC", padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x2x2x1xf32>, tensor<1x1x1x2xf32>) -> tensor<*xf32> loc("conv")
// CHECK-NEXT: %outputs_6, %control_7 = tf_executor.island wraps "tf.Const"() <{value = dense<[-1.500000e+00, -2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("bn/bias")
// CHECK-NEXT: %outputs_8, %control_9 = tf_executor.island(%control_1) wraps "tf.BiasAdd"(%outputs_4, %outputs_6) <{data_format = "NHWC"}> : (tensor<*xf32>, tensor<2xf32>) -> tensor<*xf32> loc("bn")
// CHECK-NEXT: tf_executor.fetch %outputs_8 : tensor<*xf32>
func.func @control_edges_of_the_constants(%x: tensor<1x2x2x1xf32>) -> tensor<*xf32> {
  %graph = tf_executor.graph {
    %yes, %yes_done = tf_executor.island wraps "tf.Const"() <{value = dense<true> : tensor<i1>}> : () -> tensor<i1> loc("yes")
    %load_w = tf_executor.island wraps "tf.Assert"(%yes, %yes) : (tensor<i1>, tensor<i1>) -> () loc("load_w")
    %load_g = tf_executor.island wraps "tf.Assert"(%yes, %x) : (tensor<i1>, tensor<1x2x2x1xf32>) -> () loc("load_g")
    %w, %w_done = tf_executor.island(%load_w) wraps "tf.Const"() <{value = dense<[[[[1.0, 2.0]]]]> : tensor<1x1x1x2xf32>}> : () -> tensor<1x1x1x2xf32> loc("w")
    %g, %g_done = tf_executor.island(%load_g) wraps "tf.Const"() <{value = dense<[3.0, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("g")
    %v, %v_done = tf_executor.island wraps "tf.Const"() <{value = dense<3.0> : tensor<2xf32>}> : () -> tensor<2xf32> loc("v")
    %conv, %conv_done = tf_executor.island wraps "tf.Conv2D"(%x, %w) <{data_format = "NHWC", padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x2x2x1xf32>, tensor<1x1x1x2xf32>) -> tensor<*xf32> loc("conv")
    %y, %mean, %variance, %r1, %r2, %y_done = tf_executor.island wraps "tf.FusedBatchNorm"(%conv, %g, %g, %v, %v) <{data_format = "NHWC", epsilon = 1.0 : f32, is_training = false}> : (tensor<*xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) loc("bn")
    tf_executor.fetch %y : tensor<*xf32>
  }
  return %graph : tensor<*xf32>
}

// CHECK-LABEL: func.func @layer_is_fetched(
// CHECK: %outputs_2, %control_3 = tf_executor.island wraps "tf.MatMul"(%arg0, %outputs) : (tensor<?x1xf32>, tensor<1x2xf32>) -> tensor<?x2xf32> loc("dense")
// CHECK-NEXT: %outputs_4, %control_5 = tf_executor.island wraps "tf.Mul"(%outputs_2, %outputs_0) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32> loc("y")
// CHECK-NEXT: tf_executor.fetch %outputs_4, %control_3 : tensor<?x2xf32>, !tf_executor.control
func.func @layer_is_fetched(%x: tensor<?x1xf32>) -> tensor<?x2xf32>
    attributes {tf.entry_function = {control_outputs = "dense", inputs = "x", outputs = "y"}} {
  %graph = tf_executor.graph {
    %w, %w_done = tf_executor.island wraps "tf.Const"() <{value = dense<[[1.0, 2.0]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32> loc("w")
    %scale, %scale_done = tf_executor.island wraps "tf.Const"() <{value = dense<[2.0, 3.0]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("scale")
    %dense, %dense_done = tf_executor.island wraps "tf.MatMul"(%x, %w) : (tensor<?x1xf32>, tensor<1x2xf32>) -> tensor<?x2xf32> loc("dense")
    %y, %y_done = tf_executor.island wraps "tf.Mul"(%dense, %scale) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32> loc("y")
    tf_executor.fetch %y, %dense_done : tensor<?x2xf32>, !tf_executor.control
  }
  return %graph : tensor<?x2xf32>
}
