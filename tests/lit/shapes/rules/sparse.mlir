// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for sparse tensors and sets.

// CHECK-LABEL: func.func @to_dense(%arg0: tensor<2x2xi32>, %arg1: tensor<2xf32>) -> tensor<3x4xf32> {
func.func @to_dense(%arg0: tensor<2x2xi32>, %arg1: tensor<2xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[3, 4]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.SparseToDense"(%arg0, %cst, %arg1, %cst_0) : (tensor<2x2xi32>, tensor<2xi32>, tensor<2xf32>, tensor<f32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @dense_mat_mul(%arg0: tensor<2x2xi64>, %arg1: tensor<2xf32>, %arg2: tensor<4x5xf32>) -> tensor<3x5xf32> {
func.func @dense_mat_mul(%arg0: tensor<2x2xi64>, %arg1: tensor<2xf32>, %arg2: tensor<4x5xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[3, 4]> : tensor<2xi64>}> : () -> tensor<2xi64>
  %0 = "tf.SparseTensorDenseMatMul"(%arg0, %arg1, %cst, %arg2) : (tensor<2x2xi64>, tensor<2xf32>, tensor<2xi64>, tensor<4x5xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @reshape(%arg0: tensor<2x2xi64>) -> (tensor<2x3xi64>, tensor<3xi64>) {
func.func @reshape(%arg0: tensor<2x2xi64>) -> (tensor<*xi64>, tensor<*xi64>) {
  %cst = "tf.Const"() <{value = dense<[3, 4]> : tensor<2xi64>}> : () -> tensor<2xi64>
  %cst_0 = "tf.Const"() <{value = dense<[2, 2, 3]> : tensor<3xi64>}> : () -> tensor<3xi64>
  %output_indices, %output_shape = "tf.SparseReshape"(%arg0, %cst, %cst_0) : (tensor<2x2xi64>, tensor<2xi64>, tensor<3xi64>) -> (tensor<*xi64>, tensor<*xi64>)
  return %output_indices, %output_shape : tensor<*xi64>, tensor<*xi64>
}

// CHECK-LABEL: func.func @reorder(%arg0: tensor<2x2xi64>, %arg1: tensor<2xf32>) -> (tensor<2x2xi64>, tensor<2xf32>) {
func.func @reorder(%arg0: tensor<2x2xi64>, %arg1: tensor<2xf32>) -> (tensor<*xi64>, tensor<*xf32>) {
  %cst = "tf.Const"() <{value = dense<[3, 4]> : tensor<2xi64>}> : () -> tensor<2xi64>
  %0:2 = "tf.SparseReorder"(%arg0, %arg1, %cst) {T = f32} : (tensor<2x2xi64>, tensor<2xf32>, tensor<2xi64>) -> (tensor<*xi64>, tensor<*xf32>)
  return %0#0, %0#1 : tensor<*xi64>, tensor<*xf32>
}

// CHECK-LABEL: func.func @fill_empty_rows(%arg0: tensor<2x2xi64>, %arg1: tensor<2xf32>) -> (tensor<?x2xi64>, tensor<?xf32>, tensor<3xi1>, tensor<2xi64>) {
func.func @fill_empty_rows(%arg0: tensor<2x2xi64>, %arg1: tensor<2xf32>) -> (tensor<*xi64>, tensor<*xf32>, tensor<*xi1>, tensor<*xi64>) {
  %cst = "tf.Const"() <{value = dense<[3, 4]> : tensor<2xi64>}> : () -> tensor<2xi64>
  %cst_0 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %output_indices, %output_values, %empty_row_indicator, %reverse_index_map = "tf.SparseFillEmptyRows"(%arg0, %arg1, %cst, %cst_0) : (tensor<2x2xi64>, tensor<2xf32>, tensor<2xi64>, tensor<f32>) -> (tensor<*xi64>, tensor<*xf32>, tensor<*xi1>, tensor<*xi64>)
  return %output_indices, %output_values, %empty_row_indicator, %reverse_index_map : tensor<*xi64>, tensor<*xf32>, tensor<*xi1>, tensor<*xi64>
}

// CHECK-LABEL: func.func @set_operation(%arg0: tensor<2x3xi32>, %arg1: tensor<2x4xi32>) -> (tensor<?x2xi64>, tensor<?xi32>, tensor<2xi64>) {
func.func @set_operation(%arg0: tensor<2x3xi32>, %arg1: tensor<2x4xi32>) -> (tensor<*xi64>, tensor<*xi32>, tensor<*xi64>) {
  %0:3 = "tf.DenseToDenseSetOperation"(%arg0, %arg1) {T = i32, set_operation = "union"} : (tensor<2x3xi32>, tensor<2x4xi32>) -> (tensor<*xi64>, tensor<*xi32>, tensor<*xi64>)
  return %0#0, %0#1, %0#2 : tensor<*xi64>, tensor<*xi32>, tensor<*xi64>
}
