// RUN: tf-opt %s -p tf-decompose,tf-constant-fold -verify-values | FileCheck %s

// CHECK-LABEL: func.func @band_part(
// CHECK-SAME:      %arg0: tensor<2x3x3xf32>) -> tensor<2x3x3xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<{{\[\[}}true, false, false], [true, true, false], [true, true, true]]> : tensor<3x3xi1>}> : () -> tensor<3x3xi1>
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[SELECT_V2:.*]] = "tf.SelectV2"(%[[CONST]], %arg0, %[[CONST_1]]) : (tensor<3x3xi1>, tensor<2x3x3xf32>, tensor<f32>) -> tensor<2x3x3xf32>
// CHECK-NEXT:    return %[[SELECT_V2]] : tensor<2x3x3xf32>
// CHECK-NEXT:  }
func.func @band_part(%arg0: tensor<2x3x3xf32>) -> tensor<2x3x3xf32> {
  %cst = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.MatrixBandPart"(%arg0, %cst, %cst_0) : (tensor<2x3x3xf32>, tensor<i32>, tensor<i32>) -> tensor<2x3x3xf32>
  return %0 : tensor<2x3x3xf32>
}

// The padding is gathered from one more element at the end.
// CHECK-LABEL: func.func @padded_diagonals(
// CHECK-SAME:      %arg0: tensor<3x3xf32>, %arg1: tensor<f32>) -> tensor<2x3xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<9> : tensor<1xi32>}> : () -> tensor<1xi32>
// CHECK-NEXT:    %[[RESHAPE:.*]] = "tf.Reshape"(%arg0, %[[CONST]]) : (tensor<3x3xf32>, tensor<1xi32>) -> tensor<9xf32>
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<{{\[\[}}9, 1, 5], [0, 4, 8]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
// CHECK-NEXT:    %[[CONST_2:.*]] = "tf.Const"() <{value = dense<{{\[\[}}0, 1]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
// CHECK-NEXT:    %[[PAD_V2:.*]] = "tf.PadV2"(%[[RESHAPE]], %[[CONST_2]], %arg1) : (tensor<9xf32>, tensor<1x2xi32>, tensor<f32>) -> tensor<10xf32>
// CHECK-NEXT:    %[[CONST_3:.*]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[GATHER_V2:.*]] = "tf.GatherV2"(%[[PAD_V2]], %[[CONST_1]], %[[CONST_3]]) <{batch_dims = 0 : i64}> : (tensor<10xf32>, tensor<2x3xi32>, tensor<i32>) -> tensor<2x3xf32>
// CHECK-NEXT:    return %[[GATHER_V2]] : tensor<2x3xf32>
// CHECK-NEXT:  }
func.func @padded_diagonals(%arg0: tensor<3x3xf32>, %arg1: tensor<f32>) -> tensor<2x3xf32> {
  %cst = "tf.Const"() <{value = dense<[0, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.MatrixDiagPartV3"(%arg0, %cst, %arg1) <{align = "RIGHT_LEFT"}> : (tensor<3x3xf32>, tensor<2xi32>, tensor<f32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// Refused: whether the two bounds are equal decides the rank.
// CHECK-LABEL: func.func @unknown_band(
// CHECK-SAME:      %arg0: tensor<3x3xf32>, %arg1: tensor<2xi32>) -> tensor<*xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[MATRIX_DIAG_PART_V3:.*]] = "tf.MatrixDiagPartV3"(%arg0, %arg1, %[[CONST]]) <{align = "RIGHT_LEFT"}> : (tensor<3x3xf32>, tensor<2xi32>, tensor<f32>) -> tensor<*xf32>
// CHECK-NEXT:    return %[[MATRIX_DIAG_PART_V3]] : tensor<*xf32>
// CHECK-NEXT:  }
func.func @unknown_band(%arg0: tensor<3x3xf32>, %arg1: tensor<2xi32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.MatrixDiagPartV3"(%arg0, %arg1, %cst) <{align = "RIGHT_LEFT"}> : (tensor<3x3xf32>, tensor<2xi32>, tensor<f32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
