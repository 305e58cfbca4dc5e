// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for decompositions, solvers and diagonals.

// CHECK-LABEL: func.func @inverse_is_square(%arg0: tensor<2x?x3xf32>) -> tensor<2x3x3xf32> {
func.func @inverse_is_square(%arg0: tensor<2x?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.MatrixInverse"(%arg0) : (tensor<2x?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @determinant(%arg0: tensor<?x4x3x3xf32>) -> tensor<?x4xf32> {
func.func @determinant(%arg0: tensor<?x4x3x3xf32>) -> tensor<*xf32> {
  %0 = "tf.MatrixDeterminant"(%arg0) {T = f32} : (tensor<?x4x3x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @solve(%arg0: tensor<?x?xf32>, %arg1: tensor<3x5xf32>) -> tensor<3x5xf32> {
func.func @solve(%arg0: tensor<?x?xf32>, %arg1: tensor<3x5xf32>) -> tensor<*xf32> {
  %0 = "tf.MatrixSolve"(%arg0, %arg1) : (tensor<?x?xf32>, tensor<3x5xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @triangular_solve_broadcasts(%arg0: tensor<3x3xf32>, %arg1: tensor<4x3x5xf32>) -> tensor<4x3x5xf32> {
func.func @triangular_solve_broadcasts(%arg0: tensor<3x3xf32>, %arg1: tensor<4x3x5xf32>) -> tensor<*xf32> {
  %0 = "tf.MatrixTriangularSolve"(%arg0, %arg1) : (tensor<3x3xf32>, tensor<4x3x5xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @qr(%arg0: tensor<?x5x3xf32>) -> (tensor<?x5x3xf32>, tensor<?x3x3xf32>) {
func.func @qr(%arg0: tensor<?x5x3xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %q, %r = "tf.Qr"(%arg0) : (tensor<?x5x3xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return %q, %r : tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: func.func @full_svd(%arg0: tensor<5x3xf32>) -> (tensor<3xf32>, tensor<5x5xf32>, tensor<3x3xf32>) {
func.func @full_svd(%arg0: tensor<5x3xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) {
  %s, %u, %v = "tf.Svd"(%arg0) <{full_matrices = true}> : (tensor<5x3xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>)
  return %s, %u, %v : tensor<*xf32>, tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: func.func @eigenvalues(%arg0: tensor<?x3x3xf32>) -> (tensor<?x3xf32>, tensor<?x3x3xf32>) {
func.func @eigenvalues(%arg0: tensor<?x3x3xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %e, %v = "tf.SelfAdjointEigV2"(%arg0) : (tensor<?x3x3xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return %e, %v : tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: func.func @diag(%arg0: tensor<2x?xf32>) -> tensor<2x?x2x?xf32> {
func.func @diag(%arg0: tensor<2x?xf32>) -> tensor<*xf32> {
  %0 = "tf.Diag"(%arg0) : (tensor<2x?xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @matrix_diag_part(%arg0: tensor<?x4x6xf32>) -> tensor<?x3x4xf32> {
func.func @matrix_diag_part(%arg0: tensor<?x4x6xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[1, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.MatrixDiagPartV3"(%arg0, %cst, %cst_0) : (tensor<?x4x6xf32>, tensor<2xi32>, tensor<f32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @matrix_diag_above_the_main_one(%arg0: tensor<?x3xf32>) -> tensor<?x4x4xf32> {
func.func @matrix_diag_above_the_main_one(%arg0: tensor<?x3xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %cst_1 = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %cst_2 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.MatrixDiagV3"(%arg0, %cst, %cst_0, %cst_1, %cst_2) : (tensor<?x3xf32>, tensor<i32>, tensor<i32>, tensor<i32>, tensor<f32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
