// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for ragged tensors.

// CHECK-LABEL: func.func @range(%arg0: tensor<3xi32>, %arg1: tensor<3xi32>) -> (tensor<4xi64>, tensor<?xi32>) {
func.func @range(%arg0: tensor<3xi32>, %arg1: tensor<3xi32>) -> (tensor<*xi64>, tensor<*xi32>) {
  %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %rt_nested_splits, %rt_dense_values = "tf.RaggedRange"(%arg0, %arg1, %cst) : (tensor<3xi32>, tensor<3xi32>, tensor<i32>) -> (tensor<*xi64>, tensor<*xi32>)
  return %rt_nested_splits, %rt_dense_values : tensor<*xi64>, tensor<*xi32>
}

// CHECK-LABEL: func.func @gather(%arg0: tensor<5x3xf32>, %arg1: tensor<4xi32>) -> (tensor<?xi64>, tensor<?x3xf32>) {
func.func @gather(%arg0: tensor<5x3xf32>, %arg1: tensor<4xi32>) -> (tensor<*xi64>, tensor<*xf32>) {
  %cst = "tf.Const"() <{value = dense<[0, 2, 5]> : tensor<3xi64>}> : () -> tensor<3xi64>
  %output_nested_splits, %output_dense_values = "tf.RaggedGather"(%cst, %arg0, %arg1) : (tensor<3xi64>, tensor<5x3xf32>, tensor<4xi32>) -> (tensor<*xi64>, tensor<*xf32>)
  return %output_nested_splits, %output_dense_values : tensor<*xi64>, tensor<*xf32>
}

// CHECK-LABEL: func.func @to_sparse(%arg0: tensor<5x3xf32>) -> (tensor<15x3xi64>, tensor<15xf32>, tensor<3xi64>) {
func.func @to_sparse(%arg0: tensor<5x3xf32>) -> (tensor<*xi64>, tensor<*xf32>, tensor<*xi64>) {
  %cst = "tf.Const"() <{value = dense<[0, 2, 5]> : tensor<3xi64>}> : () -> tensor<3xi64>
  %0:3 = "tf.RaggedTensorToSparse"(%cst, %arg0) {RAGGED_RANK = 1 : i64, T = f32, Tsplits = i64} : (tensor<3xi64>, tensor<5x3xf32>) -> (tensor<*xi64>, tensor<*xf32>, tensor<*xi64>)
  return %0#0, %0#1, %0#2 : tensor<*xi64>, tensor<*xf32>, tensor<*xi64>
}

// CHECK-LABEL: func.func @to_tensor(%arg0: tensor<?x3xf32>) -> tensor<2x4x3xf32> {
func.func @to_tensor(%arg0: tensor<?x3xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[2, 4, 3]> : tensor<3xi64>}> : () -> tensor<3xi64>
  %cst_0 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %cst_1 = "tf.Const"() <{value = dense<[0, 2, 5]> : tensor<3xi64>}> : () -> tensor<3xi64>
  %0 = "tf.RaggedTensorToTensor"(%cst, %arg0, %cst_0, %cst_1) {T = f32, Tindex = i64, Tshape = i64, num_row_partition_tensors = 1 : i64, row_partition_types = ["ROW_SPLITS"]} : (tensor<3xi64>, tensor<?x3xf32>, tensor<f32>, tensor<3xi64>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
