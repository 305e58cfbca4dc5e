// RUN: tf-opt %s -p tf-decompose -verify-values | FileCheck %s

// CHECK-LABEL: func.func @mat_mul(
// CHECK-SAME:      %arg0: tensor<2x3xf32>, %arg1: tensor<4x3xf32>, %arg2: tensor<4xf32>) -> tensor<2x4xf32> {
// CHECK-NEXT:    %[[MAT_MUL:.*]] = "tf.MatMul"(%arg0, %arg1) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = true}> : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
// CHECK-NEXT:    %[[ADD_V2:.*]] = "tf.AddV2"(%[[MAT_MUL]], %arg2) : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[MAXIMUM:.*]] = "tf.Maximum"(%[[ADD_V2]], %[[CONST]]) : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
// CHECK-NEXT:    return %[[MAXIMUM]] : tensor<2x4xf32>
// CHECK-NEXT:  }
func.func @mat_mul(%arg0: tensor<2x3xf32>, %arg1: tensor<4x3xf32>, %arg2: tensor<4xf32>) -> tensor<2x4xf32> {
  %0 = "tf._FusedMatMul"(%arg0, %arg1, %arg2) <{epsilon = 9.99999974E-5 : f32, fused_ops = ["BiasAdd", "Relu"], leakyrelu_alpha = 2.000000e-01 : f32, transpose_a = false, transpose_b = true}> : (tensor<2x3xf32>, tensor<4x3xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

// Refused: nothing says what the fused op does.
// CHECK-LABEL: func.func @unknown_fusion(
// CHECK-SAME:      %arg0: tensor<2x3xf32>, %arg1: tensor<3x4xf32>) -> tensor<2x4xf32> {
// CHECK-NEXT:    %[[FUSED_MAT_MUL:.*]] = "tf._FusedMatMul"(%arg0, %arg1) <{epsilon = 9.99999974E-5 : f32, fused_ops = ["Mystery"], leakyrelu_alpha = 2.000000e-01 : f32, transpose_a = false, transpose_b = false}> : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
// CHECK-NEXT:    return %[[FUSED_MAT_MUL]] : tensor<2x4xf32>
// CHECK-NEXT:  }
func.func @unknown_fusion(%arg0: tensor<2x3xf32>, %arg1: tensor<3x4xf32>) -> tensor<2x4xf32> {
  %0 = "tf._FusedMatMul"(%arg0, %arg1) <{epsilon = 9.99999974E-5 : f32, fused_ops = ["Mystery"], leakyrelu_alpha = 2.000000e-01 : f32, transpose_a = false, transpose_b = false}> : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}
