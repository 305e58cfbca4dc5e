// RUN: tf-opt %s -p tf-decompose,tf-constant-fold -verify-values | FileCheck %s

// CHECK-LABEL: func.func @same_padding(
// CHECK-SAME:      %arg0: tensor<1x3x4x1xf32>) -> tensor<1x2x2x4xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<{{\[\[}}0, 0], [0, 1], [0, 0], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[PAD_V2:.*]] = "tf.PadV2"(%arg0, %[[CONST]], %[[CONST_1]]) : (tensor<1x3x4x1xf32>, tensor<4x2xi32>, tensor<f32>) -> tensor<1x4x4x1xf32>
// CHECK-NEXT:    %[[CONST_2:.*]] = "tf.Const"() <{value = dense<{{\[\[}}0, 1], [2, 3]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
// CHECK-NEXT:    %[[CONST_3:.*]] = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[GATHER_V2:.*]] = "tf.GatherV2"(%[[PAD_V2]], %[[CONST_2]], %[[CONST_3]]) <{batch_dims = 0 : i64}> : (tensor<1x4x4x1xf32>, tensor<2x2xi32>, tensor<i32>) -> tensor<1x2x2x4x1xf32>
// CHECK-NEXT:    %[[CONST_4:.*]] = "tf.Const"() <{value = dense<{{\[\[}}0, 1], [2, 3]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
// CHECK-NEXT:    %[[CONST_5:.*]] = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[GATHER_V2_1:.*]] = "tf.GatherV2"(%[[GATHER_V2]], %[[CONST_4]], %[[CONST_5]]) <{batch_dims = 0 : i64}> : (tensor<1x2x2x4x1xf32>, tensor<2x2xi32>, tensor<i32>) -> tensor<1x2x2x2x2x1xf32>
// CHECK-NEXT:    %[[CONST_6:.*]] = "tf.Const"() <{value = dense<[0, 1, 3, 2, 4, 5]> : tensor<6xi32>}> : () -> tensor<6xi32>
// CHECK-NEXT:    %[[TRANSPOSE:.*]] = "tf.Transpose"(%[[GATHER_V2_1]], %[[CONST_6]]) : (tensor<1x2x2x2x2x1xf32>, tensor<6xi32>) -> tensor<1x2x2x2x2x1xf32>
// CHECK-NEXT:    %[[CONST_7:.*]] = "tf.Const"() <{value = dense<[1, 2, 2, 4, 1]> : tensor<5xi32>}> : () -> tensor<5xi32>
// CHECK-NEXT:    %[[RESHAPE:.*]] = "tf.Reshape"(%[[TRANSPOSE]], %[[CONST_7]]) : (tensor<1x2x2x2x2x1xf32>, tensor<5xi32>) -> tensor<1x2x2x4x1xf32>
// CHECK-NEXT:    %[[CONST_8:.*]] = "tf.Const"() <{value = dense<[1, 2, 2, 4]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT:    %[[RESHAPE_1:.*]] = "tf.Reshape"(%[[RESHAPE]], %[[CONST_8]]) : (tensor<1x2x2x4x1xf32>, tensor<4xi32>) -> tensor<1x2x2x4xf32>
// CHECK-NEXT:    return %[[RESHAPE_1]] : tensor<1x2x2x4xf32>
// CHECK-NEXT:  }
func.func @same_padding(%arg0: tensor<1x3x4x1xf32>) -> tensor<1x2x2x4xf32> {
  %0 = "tf.ExtractImagePatches"(%arg0) <{ksizes = [1, 2, 2, 1], padding = "SAME", rates = [1, 1, 1, 1], strides = [1, 2, 2, 1]}> : (tensor<1x3x4x1xf32>) -> tensor<1x2x2x4xf32>
  return %0 : tensor<1x2x2x4xf32>
}

// Refused: the window is not constant.
// CHECK-LABEL: func.func @unknown_window(
// CHECK-SAME:      %arg0: tensor<1x4x4x1xf32>, %arg1: tensor<4xi32>) -> tensor<1x4x4x1xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<1> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT:    %[[MAX_POOL_V2:.*]] = "tf.MaxPoolV2"(%arg0, %arg1, %[[CONST]]) <{data_format = "NHWC", padding = "SAME"}> : (tensor<1x4x4x1xf32>, tensor<4xi32>, tensor<4xi32>) -> tensor<1x4x4x1xf32>
// CHECK-NEXT:    return %[[MAX_POOL_V2]] : tensor<1x4x4x1xf32>
// CHECK-NEXT:  }
func.func @unknown_window(%arg0: tensor<1x4x4x1xf32>, %arg1: tensor<4xi32>) -> tensor<1x4x4x1xf32> {
  %cst = "tf.Const"() <{value = dense<1> : tensor<4xi32>}> : () -> tensor<4xi32>
  %0 = "tf.MaxPoolV2"(%arg0, %arg1, %cst) <{data_format = "NHWC", padding = "SAME"}> : (tensor<1x4x4x1xf32>, tensor<4xi32>, tensor<4xi32>) -> tensor<1x4x4x1xf32>
  return %0 : tensor<1x4x4x1xf32>
}
