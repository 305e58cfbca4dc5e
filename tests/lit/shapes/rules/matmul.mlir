// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for products of matrices.

// CHECK-LABEL: func.func @mat_mul(%arg0: tensor<?x3xf32>, %arg1: tensor<3x5xf32>) -> tensor<?x5xf32> {
func.func @mat_mul(%arg0: tensor<?x3xf32>, %arg1: tensor<3x5xf32>) -> tensor<*xf32> {
  %0 = "tf.MatMul"(%arg0, %arg1) : (tensor<?x3xf32>, tensor<3x5xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @transposed(%arg0: tensor<3x2xf32>, %arg1: tensor<5x3xf32>) -> tensor<2x5xf32> {
func.func @transposed(%arg0: tensor<3x2xf32>, %arg1: tensor<5x3xf32>) -> tensor<*xf32> {
  %0 = "tf.MatMul"(%arg0, %arg1) <{transpose_a = true, transpose_b = true}> : (tensor<3x2xf32>, tensor<5x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @unranked_operand(%arg0: tensor<*xf32>, %arg1: tensor<3x5xf32>) -> tensor<?x5xf32> {
func.func @unranked_operand(%arg0: tensor<*xf32>, %arg1: tensor<3x5xf32>) -> tensor<*xf32> {
  %0 = "tf.MatMul"(%arg0, %arg1) : (tensor<*xf32>, tensor<3x5xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @batch_broadcasts(%arg0: tensor<4x1x2x3xf32>, %arg1: tensor<6x3x5xf32>) -> tensor<4x6x2x5xf32> {
func.func @batch_broadcasts(%arg0: tensor<4x1x2x3xf32>, %arg1: tensor<6x3x5xf32>) -> tensor<*xf32> {
  %0 = "tf.BatchMatMulV2"(%arg0, %arg1) : (tensor<4x1x2x3xf32>, tensor<6x3x5xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @batch_adjoint(%arg0: tensor<?x2x3xf32>, %arg1: tensor<?x5x3xf32>) -> tensor<?x2x5xf32> {
func.func @batch_adjoint(%arg0: tensor<?x2x3xf32>, %arg1: tensor<?x5x3xf32>) -> tensor<*xf32> {
  %0 = "tf.BatchMatMulV2"(%arg0, %arg1) <{adj_y = true}> : (tensor<?x2x3xf32>, tensor<?x5x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @einsum(%arg0: tensor<?x3x4xf32>, %arg1: tensor<2x4x5xf32>) -> tensor<2x5x3xf32> {
func.func @einsum(%arg0: tensor<?x3x4xf32>, %arg1: tensor<2x4x5xf32>) -> tensor<*xf32> {
  %0 = "tf.Einsum"(%arg0, %arg1) <{equation = "bij,bjk->bki"}> : (tensor<?x3x4xf32>, tensor<2x4x5xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @einsum_with_ellipsis(%arg0: tensor<6x?x3xf32>, %arg1: tensor<3x5xf32>) -> tensor<6x?x5xf32> {
func.func @einsum_with_ellipsis(%arg0: tensor<6x?x3xf32>, %arg1: tensor<3x5xf32>) -> tensor<*xf32> {
  %0 = "tf.Einsum"(%arg0, %arg1) <{equation = "...j,jk->...k"}> : (tensor<6x?x3xf32>, tensor<3x5xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @cross(%arg0: tensor<?x3xf32>, %arg1: tensor<2x?xf32>) -> tensor<2x3xf32> {
func.func @cross(%arg0: tensor<?x3xf32>, %arg1: tensor<2x?xf32>) -> tensor<*xf32> {
  %0 = "tf.Cross"(%arg0, %arg1) : (tensor<?x3xf32>, tensor<2x?xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
