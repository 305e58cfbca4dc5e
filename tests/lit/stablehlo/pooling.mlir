// RUN: tf-opt %s -p tf-to-stablehlo | tf-opt | FileCheck %s

// CHECK-LABEL: func.func @max(
// CHECK-SAME:      %arg0: tensor<1x5x5x2xf32> {tf_saved_model.index_path = ["input_0"]}) -> (tensor<1x3x3x2xf32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[CONSTANT:.*]] = "stablehlo.constant"() <{value = dense<-3.40282347E+38> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[REDUCE_WINDOW:.*]] = "stablehlo.reduce_window"(%arg0, %[[CONSTANT]]) <{padding = dense<{{\[\[}}0, 0], [0, 1], [0, 1], [0, 0]]> : tensor<4x2xi64>, window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>}> ({
// CHECK-NEXT:    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
// CHECK-NEXT:      %[[MAXIMUM:.*]] = "stablehlo.maximum"(%arg1, %arg2) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      "stablehlo.return"(%[[MAXIMUM]]) : (tensor<f32>) -> ()
// CHECK-NEXT:    }) : (tensor<1x5x5x2xf32>, tensor<f32>) -> tensor<1x3x3x2xf32>
// CHECK-NEXT:    return %[[REDUCE_WINDOW]] : tensor<1x3x3x2xf32>
// CHECK-NEXT:  }
func.func @max(%arg0: tensor<1x5x5x2xf32>) -> tensor<1x3x3x2xf32> {
  %0 = "tf.MaxPool"(%arg0) <{data_format = "NHWC", explicit_paddings = [], ksize = [1, 2, 2, 1], padding = "SAME", strides = [1, 2, 2, 1]}> : (tensor<1x5x5x2xf32>) -> tensor<1x3x3x2xf32>
  return %0 : tensor<1x3x3x2xf32>
}

// The padding is not counted.
// CHECK-LABEL: func.func @average(
// CHECK-SAME:      %arg0: tensor<1x3x3x2xf32> {tf_saved_model.index_path = ["input_0"]}) -> (tensor<1x3x3x2xf32> {tf_saved_model.index_path = ["output_0"]}) {
// CHECK-NEXT:    %[[CONSTANT:.*]] = "stablehlo.constant"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[REDUCE_WINDOW:.*]] = "stablehlo.reduce_window"(%arg0, %[[CONSTANT]]) <{padding = dense<{{\[\[}}0, 0], [0, 1], [0, 1], [0, 0]]> : tensor<4x2xi64>, window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 1, 1, 1>}> ({
// CHECK-NEXT:    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
// CHECK-NEXT:      %[[ADD:.*]] = "stablehlo.add"(%arg1, %arg2) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      "stablehlo.return"(%[[ADD]]) : (tensor<f32>) -> ()
// CHECK-NEXT:    }) : (tensor<1x3x3x2xf32>, tensor<f32>) -> tensor<1x3x3x2xf32>
// CHECK-NEXT:    %[[CONSTANT_1:.*]] = "stablehlo.constant"() <{value = dense<{{\[\[}}4.000000e+00, 4.000000e+00, 2.000000e+00], [4.000000e+00, 4.000000e+00, 2.000000e+00], [2.000000e+00, 2.000000e+00, 1.000000e+00]]> : tensor<3x3xf32>}> : () -> tensor<3x3xf32>
// CHECK-NEXT:    %[[BROADCAST_IN_DIM:.*]] = "stablehlo.broadcast_in_dim"(%[[CONSTANT_1]]) <{broadcast_dimensions = array<i64: 1, 2>}> : (tensor<3x3xf32>) -> tensor<1x3x3x2xf32>
// CHECK-NEXT:    %[[DIVIDE:.*]] = "stablehlo.divide"(%[[REDUCE_WINDOW]], %[[BROADCAST_IN_DIM]]) : (tensor<1x3x3x2xf32>, tensor<1x3x3x2xf32>) -> tensor<1x3x3x2xf32>
// CHECK-NEXT:    return %[[DIVIDE]] : tensor<1x3x3x2xf32>
// CHECK-NEXT:  }
func.func @average(%arg0: tensor<1x3x3x2xf32>) -> tensor<1x3x3x2xf32> {
  %0 = "tf.AvgPool"(%arg0) <{data_format = "NHWC", ksize = [1, 2, 2, 1], padding = "SAME", strides = [1, 1, 1, 1]}> : (tensor<1x3x3x2xf32>) -> tensor<1x3x3x2xf32>
  return %0 : tensor<1x3x3x2xf32>
}
