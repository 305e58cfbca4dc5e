// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for CSR matrices, whose shape shows in the op that reads them.

// CHECK-LABEL: func.func @to_dense(%arg0: tensor<3x4xf32>) -> tensor<3x4xf32> {
func.func @to_dense(%arg0: tensor<3x4xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[[0, 1], [2, 2]]> : tensor<2x2xi64>}> : () -> tensor<2x2xi64>
  %0 = "tf.DenseToCSRSparseMatrix"(%arg0, %cst) {T = f32} : (tensor<3x4xf32>, tensor<2x2xi64>) -> tensor<*x!tf_type.variant>
  %1 = "tf.CSRSparseMatrixToDense"(%0) {type = f32} : (tensor<*x!tf_type.variant>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: func.func @transpose(%arg0: tensor<3x4xf32>) -> tensor<4x3xf32> {
func.func @transpose(%arg0: tensor<3x4xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[[0, 1], [2, 2]]> : tensor<2x2xi64>}> : () -> tensor<2x2xi64>
  %0 = "tf.DenseToCSRSparseMatrix"(%arg0, %cst) {T = f32} : (tensor<3x4xf32>, tensor<2x2xi64>) -> tensor<*x!tf_type.variant>
  %1 = "tf.SparseMatrixTranspose"(%0) {type = f32} : (tensor<*x!tf_type.variant>) -> tensor<*x!tf_type.variant>
  %2 = "tf.CSRSparseMatrixToDense"(%1) {type = f32} : (tensor<*x!tf_type.variant>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}

// CHECK-LABEL: func.func @mat_mul(%arg0: tensor<3x4xf32>, %arg1: tensor<4x5xf32>) -> tensor<3x5xf32> {
func.func @mat_mul(%arg0: tensor<3x4xf32>, %arg1: tensor<4x5xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[[0, 1], [2, 2]]> : tensor<2x2xi64>}> : () -> tensor<2x2xi64>
  %0 = "tf.DenseToCSRSparseMatrix"(%arg0, %cst) {T = f32} : (tensor<3x4xf32>, tensor<2x2xi64>) -> tensor<*x!tf_type.variant>
  %1 = "tf.SparseMatrixMatMul"(%0, %arg1) {T = f32} : (tensor<*x!tf_type.variant>, tensor<4x5xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}
