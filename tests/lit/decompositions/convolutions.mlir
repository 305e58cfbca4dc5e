// RUN: tf-opt %s -p tf-decompose -verify-values | FileCheck %s

// CHECK-LABEL: func.func @two_batch_axes(
// CHECK-SAME:      %arg0: tensor<2x3x4x4x1xf32>, %arg1: tensor<2x2x1x2xf32>) -> tensor<2x3x3x3x2xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<[6, 4, 4, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT:    %[[RESHAPE:.*]] = "tf.Reshape"(%arg0, %[[CONST]]) : (tensor<2x3x4x4x1xf32>, tensor<4xi32>) -> tensor<6x4x4x1xf32>
// CHECK-NEXT:    %[[CONV2_D:.*]] = "tf.Conv2D"(%[[RESHAPE]], %arg1) <{data_format = "NHWC", dilations = [1, 1, 1, 1], explicit_paddings = [], padding = "VALID", strides = [1, 1, 1, 1], use_cudnn_on_gpu = true}> : (tensor<6x4x4x1xf32>, tensor<2x2x1x2xf32>) -> tensor<6x3x3x2xf32>
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<[2, 3, 3, 3, 2]> : tensor<5xi32>}> : () -> tensor<5xi32>
// CHECK-NEXT:    %[[RESHAPE_1:.*]] = "tf.Reshape"(%[[CONV2_D]], %[[CONST_1]]) : (tensor<6x3x3x2xf32>, tensor<5xi32>) -> tensor<2x3x3x3x2xf32>
// CHECK-NEXT:    return %[[RESHAPE_1]] : tensor<2x3x3x3x2xf32>
// CHECK-NEXT:  }
func.func @two_batch_axes(%arg0: tensor<2x3x4x4x1xf32>, %arg1: tensor<2x2x1x2xf32>) -> tensor<2x3x3x3x2xf32> {
  %0 = "tf.Conv"(%arg0, %arg1) <{batch_dims = 2 : i64, data_format = "CHANNELS_LAST", dilations = [], explicit_paddings = [], groups = 1 : i64, padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<2x3x4x4x1xf32>, tensor<2x2x1x2xf32>) -> tensor<2x3x3x3x2xf32>
  return %0 : tensor<2x3x3x3x2xf32>
}

// It has a group for each channel.
// CHECK-LABEL: func.func @depthwise_transposed(
// CHECK-SAME:      %arg0: tensor<2x2x2x3xf32>, %arg1: tensor<1x2x2x6xf32>) -> tensor<1x3x3x2xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<[1, 3, 3, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<[2, 2, 1, 6]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT:    %[[RESHAPE:.*]] = "tf.Reshape"(%arg0, %[[CONST_1]]) : (tensor<2x2x2x3xf32>, tensor<4xi32>) -> tensor<2x2x1x6xf32>
// CHECK-NEXT:    %[[CONV2_D_BACKPROP_INPUT:.*]] = "tf.Conv2DBackpropInput"(%[[CONST]], %[[RESHAPE]], %arg1) <{data_format = "NHWC", dilations = [1, 1, 1, 1], explicit_paddings = [], padding = "VALID", strides = [1, 1, 1, 1], use_cudnn_on_gpu = true}> : (tensor<4xi32>, tensor<2x2x1x6xf32>, tensor<1x2x2x6xf32>) -> tensor<1x3x3x2xf32>
// CHECK-NEXT:    return %[[CONV2_D_BACKPROP_INPUT]] : tensor<1x3x3x2xf32>
// CHECK-NEXT:  }
func.func @depthwise_transposed(%arg0: tensor<2x2x2x3xf32>, %arg1: tensor<1x2x2x6xf32>) -> tensor<1x3x3x2xf32> {
  %cst = "tf.Const"() <{value = dense<[1, 3, 3, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %0 = "tf.DepthwiseConv2dNativeBackpropInput"(%cst, %arg0, %arg1) <{data_format = "NHWC", dilations = [1, 1, 1, 1], explicit_paddings = [], padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<4xi32>, tensor<2x2x2x3xf32>, tensor<1x2x2x6xf32>) -> tensor<1x3x3x2xf32>
  return %0 : tensor<1x3x3x2xf32>
}

// Refused: the filter tells the number of spatial axes.
// CHECK-LABEL: func.func @unknown_rank(
// CHECK-SAME:      %arg0: tensor<1x4x4x1xf32>, %arg1: tensor<*xf32>) -> tensor<1x?x?x?xf32> {
// CHECK-NEXT:    %[[CONV:.*]] = "tf.Conv"(%arg0, %arg1) <{batch_dims = 1 : i64, data_format = "CHANNELS_LAST", dilations = [], explicit_paddings = [], groups = 1 : i64, padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<1x4x4x1xf32>, tensor<*xf32>) -> tensor<1x?x?x?xf32>
// CHECK-NEXT:    return %[[CONV]] : tensor<1x?x?x?xf32>
// CHECK-NEXT:  }
func.func @unknown_rank(%arg0: tensor<1x4x4x1xf32>, %arg1: tensor<*xf32>) -> tensor<1x?x?x?xf32> {
  %0 = "tf.Conv"(%arg0, %arg1) <{batch_dims = 1 : i64, data_format = "CHANNELS_LAST", dilations = [], explicit_paddings = [], groups = 1 : i64, padding = "VALID", strides = [1, 1, 1, 1]}> : (tensor<1x4x4x1xf32>, tensor<*xf32>) -> tensor<1x?x?x?xf32>
  return %0 : tensor<1x?x?x?xf32>
}
