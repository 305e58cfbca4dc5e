// RUN: tf-opt %s -p tf-decompose -verify-values | FileCheck %s

// CHECK-LABEL: func.func @dense(
// CHECK-SAME:      %arg0: tensor<2x3x4xf32>, %arg1: tensor<4x2x5xf32>) -> tensor<2x3x2x5xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<[6, 4]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:    %[[RESHAPE:.*]] = "tf.Reshape"(%arg0, %[[CONST]]) : (tensor<2x3x4xf32>, tensor<2xi32>) -> tensor<6x4xf32>
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<[4, 10]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT:    %[[RESHAPE_1:.*]] = "tf.Reshape"(%arg1, %[[CONST_1]]) : (tensor<4x2x5xf32>, tensor<2xi32>) -> tensor<4x10xf32>
// CHECK-NEXT:    %[[MAT_MUL:.*]] = "tf.MatMul"(%[[RESHAPE]], %[[RESHAPE_1]]) <{grad_a = false, grad_b = false, transpose_a = false, transpose_b = false}> : (tensor<6x4xf32>, tensor<4x10xf32>) -> tensor<6x10xf32>
// CHECK-NEXT:    %[[CONST_2:.*]] = "tf.Const"() <{value = dense<[2, 3, 2, 5]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT:    %[[RESHAPE_2:.*]] = "tf.Reshape"(%[[MAT_MUL]], %[[CONST_2]]) : (tensor<6x10xf32>, tensor<4xi32>) -> tensor<2x3x2x5xf32>
// CHECK-NEXT:    return %[[RESHAPE_2]] : tensor<2x3x2x5xf32>
// CHECK-NEXT:  }
func.func @dense(%arg0: tensor<2x3x4xf32>, %arg1: tensor<4x2x5xf32>) -> tensor<2x3x2x5xf32> {
  %0 = "tf.Einsum"(%arg0, %arg1) <{equation = "abc,cde->abde"}> : (tensor<2x3x4xf32>, tensor<4x2x5xf32>) -> tensor<2x3x2x5xf32>
  return %0 : tensor<2x3x2x5xf32>
}

// CHECK-LABEL: func.func @attention(
// CHECK-SAME:      %arg0: tensor<1x3x2x4xf32>, %arg1: tensor<1x5x2x4xf32>) -> tensor<1x2x5x3xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<[0, 2, 1, 3]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT:    %[[TRANSPOSE:.*]] = "tf.Transpose"(%arg0, %[[CONST]]) : (tensor<1x3x2x4xf32>, tensor<4xi32>) -> tensor<1x2x3x4xf32>
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT:    %[[TRANSPOSE_1:.*]] = "tf.Transpose"(%arg1, %[[CONST_1]]) : (tensor<1x5x2x4xf32>, tensor<4xi32>) -> tensor<1x2x4x5xf32>
// CHECK-NEXT:    %[[BATCH_MAT_MUL_V2:.*]] = "tf.BatchMatMulV2"(%[[TRANSPOSE]], %[[TRANSPOSE_1]]) <{adj_x = false, adj_y = false, grad_x = false, grad_y = false}> : (tensor<1x2x3x4xf32>, tensor<1x2x4x5xf32>) -> tensor<1x2x3x5xf32>
// CHECK-NEXT:    %[[CONST_2:.*]] = "tf.Const"() <{value = dense<[0, 1, 3, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT:    %[[TRANSPOSE_2:.*]] = "tf.Transpose"(%[[BATCH_MAT_MUL_V2]], %[[CONST_2]]) : (tensor<1x2x3x5xf32>, tensor<4xi32>) -> tensor<1x2x5x3xf32>
// CHECK-NEXT:    return %[[TRANSPOSE_2]] : tensor<1x2x5x3xf32>
// CHECK-NEXT:  }
func.func @attention(%arg0: tensor<1x3x2x4xf32>, %arg1: tensor<1x5x2x4xf32>) -> tensor<1x2x5x3xf32> {
  %0 = "tf.Einsum"(%arg0, %arg1) <{equation = "aecd,abcd->acbe"}> : (tensor<1x3x2x4xf32>, tensor<1x5x2x4xf32>) -> tensor<1x2x5x3xf32>
  return %0 : tensor<1x2x5x3xf32>
}

// Refused: the rank is unknown.
// CHECK-LABEL: func.func @unknown_rank(
// CHECK-SAME:      %arg0: tensor<*xf32>) -> tensor<*xf32> {
// CHECK-NEXT:    %[[EINSUM:.*]] = "tf.Einsum"(%arg0) <{equation = "...a->..."}> : (tensor<*xf32>) -> tensor<*xf32>
// CHECK-NEXT:    return %[[EINSUM]] : tensor<*xf32>
// CHECK-NEXT:  }
func.func @unknown_rank(%arg0: tensor<*xf32>) -> tensor<*xf32> {
  %0 = "tf.Einsum"(%arg0) <{equation = "...a->..."}> : (tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
