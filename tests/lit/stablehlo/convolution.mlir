// RUN: tf-opt %s -p tf-to-stablehlo | tf-opt | FileCheck %s

// CHECK-LABEL: func.func @strided(
// CHECK-SAME:      %arg0: tensor<1x8x8x3xf32> {tf_saved_model.index_path = ["input_0"]}, %arg1: tensor<3x3x3x4xf32> {tf_saved_model.index_path = ["input_1"]}) -> (tensor<1x4x4x4xf32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[CONVOLUTION:.*]] = "stablehlo.convolution"(%arg0, %arg1) <{batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]>, feature_group_count = 1 : i64, padding = dense<{{\[\[}}0, 1], [0, 1]]> : tensor<2x2xi64>, window_strides = array<i64: 2, 2>}> : (tensor<1x8x8x3xf32>, tensor<3x3x3x4xf32>) -> tensor<1x4x4x4xf32>
// CHECK-NEXT:    return %[[CONVOLUTION]] : tensor<1x4x4x4xf32>
// CHECK-NEXT:  }
func.func @strided(%arg0: tensor<1x8x8x3xf32>, %arg1: tensor<3x3x3x4xf32>) -> tensor<1x4x4x4xf32> {
  %0 = "tf.Conv2D"(%arg0, %arg1) <{data_format = "NHWC", dilations = [1, 1, 1, 1], explicit_paddings = [], padding = "SAME", strides = [1, 2, 2, 1], use_cudnn_on_gpu = true}> : (tensor<1x8x8x3xf32>, tensor<3x3x3x4xf32>) -> tensor<1x4x4x4xf32>
  return %0 : tensor<1x4x4x4xf32>
}

// CHECK-LABEL: func.func @grouped_dilated(
// CHECK-SAME:      %arg0: tensor<1x8x8x4xf32> {tf_saved_model.index_path = ["input_0"]}, %arg1: tensor<3x3x2x6xf32> {tf_saved_model.index_path = ["input_1"]}) -> (tensor<1x4x4x6xf32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[CONVOLUTION:.*]] = "stablehlo.convolution"(%arg0, %arg1) <{batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]>, feature_group_count = 2 : i64, padding = dense<0> : tensor<2x2xi64>, rhs_dilation = array<i64: 2, 2>, window_strides = array<i64: 1, 1>}> : (tensor<1x8x8x4xf32>, tensor<3x3x2x6xf32>) -> tensor<1x4x4x6xf32>
// CHECK-NEXT:    return %[[CONVOLUTION]] : tensor<1x4x4x6xf32>
// CHECK-NEXT:  }
func.func @grouped_dilated(%arg0: tensor<1x8x8x4xf32>, %arg1: tensor<3x3x2x6xf32>) -> tensor<1x4x4x6xf32> {
  %0 = "tf.Conv2D"(%arg0, %arg1) <{data_format = "NHWC", dilations = [1, 2, 2, 1], explicit_paddings = [], padding = "VALID", strides = [1, 1, 1, 1], use_cudnn_on_gpu = true}> : (tensor<1x8x8x4xf32>, tensor<3x3x2x6xf32>) -> tensor<1x4x4x6xf32>
  return %0 : tensor<1x4x4x6xf32>
}

// CHECK-LABEL: func.func @depthwise(
// CHECK-SAME:      %arg0: tensor<1x8x8x3xf32> {tf_saved_model.index_path = ["input_0"]}, %arg1: tensor<3x3x3x2xf32> {tf_saved_model.index_path = ["input_1"]}) -> (tensor<1x8x8x6xf32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[RESHAPE:.*]] = "stablehlo.reshape"(%arg1) : (tensor<3x3x3x2xf32>) -> tensor<3x3x1x6xf32>
// CHECK-NEXT:    %[[CONVOLUTION:.*]] = "stablehlo.convolution"(%arg0, %[[RESHAPE]]) <{batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]>, feature_group_count = 3 : i64, padding = dense<1> : tensor<2x2xi64>, window_strides = array<i64: 1, 1>}> : (tensor<1x8x8x3xf32>, tensor<3x3x1x6xf32>) -> tensor<1x8x8x6xf32>
// CHECK-NEXT:    return %[[CONVOLUTION]] : tensor<1x8x8x6xf32>
// CHECK-NEXT:  }
func.func @depthwise(%arg0: tensor<1x8x8x3xf32>, %arg1: tensor<3x3x3x2xf32>) -> tensor<1x8x8x6xf32> {
  %0 = "tf.DepthwiseConv2dNative"(%arg0, %arg1) <{data_format = "NHWC", dilations = [1, 1, 1, 1], explicit_paddings = [], padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x8x8x3xf32>, tensor<3x3x3x2xf32>) -> tensor<1x8x8x6xf32>
  return %0 : tensor<1x8x8x6xf32>
}

// CHECK-LABEL: func.func @transposed(
// CHECK-SAME:      %arg0: tensor<1x4x4x2xf32> {tf_saved_model.index_path = ["input_0"]}, %arg1: tensor<3x3x5x2xf32> {tf_saved_model.index_path = ["input_1"]}) -> (tensor<1x8x8x5xf32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[REVERSE:.*]] = "stablehlo.reverse"(%arg1) <{dimensions = array<i64: 0, 1>}> : (tensor<3x3x5x2xf32>) -> tensor<3x3x5x2xf32>
// CHECK-NEXT:    %[[CONVOLUTION:.*]] = "stablehlo.convolution"(%arg0, %[[REVERSE]]) <{batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 0, 1, f]x[0, 1, o, i]->[b, 0, 1, f]>, feature_group_count = 1 : i64, lhs_dilation = array<i64: 2, 2>, padding = dense<{{\[\[}}2, 1], [2, 1]]> : tensor<2x2xi64>, window_strides = array<i64: 1, 1>}> : (tensor<1x4x4x2xf32>, tensor<3x3x5x2xf32>) -> tensor<1x8x8x5xf32>
// CHECK-NEXT:    return %[[CONVOLUTION]] : tensor<1x8x8x5xf32>
// CHECK-NEXT:  }
func.func @transposed(%arg0: tensor<1x4x4x2xf32>, %arg1: tensor<3x3x5x2xf32>) -> tensor<1x8x8x5xf32> {
  %cst = "tf.Const"() <{value = dense<[1, 8, 8, 5]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %0 = "tf.Conv2DBackpropInput"(%cst, %arg1, %arg0) <{data_format = "NHWC", dilations = [1, 1, 1, 1], explicit_paddings = [], padding = "SAME", strides = [1, 2, 2, 1], use_cudnn_on_gpu = true}> : (tensor<4xi32>, tensor<3x3x5x2xf32>, tensor<1x4x4x2xf32>) -> tensor<1x8x8x5xf32>
  return %0 : tensor<1x8x8x5xf32>
}
