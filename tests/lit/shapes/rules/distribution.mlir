// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for collectives, and ops that spread tensors over devices.

// CHECK-LABEL: func.func @collective_reduce(%arg0: tensor<?x3xf32>) -> tensor<?x3xf32> {
func.func @collective_reduce(%arg0: tensor<?x3xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %cst_0 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %cst_1 = "tf.Const"() <{value = dense<77> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.CollectiveReduceV2"(%arg0, %cst, %cst_0, %cst_1) <{final_op = "Id", merge_op = "Add"}> : (tensor<?x3xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @collective_gather(%arg0: tensor<2x?xf32>) -> tensor<8x?xf32> {
func.func @collective_gather(%arg0: tensor<2x?xf32>) -> tensor<*xf32> {
  %0 = "tf.CollectiveGather"(%arg0) <{group_key = 1 : i64, group_size = 4 : i64, instance_key = 1 : i64, shape = #tf_type.shape<*>}> : (tensor<2x?xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @all_to_all(%arg0: tensor<4x6xf32>) -> tensor<8x3xf32> {
func.func @all_to_all(%arg0: tensor<4x6xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[[0, 1]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %0 = "tf.AllToAll"(%arg0, %cst) <{concat_dimension = 0 : i64, split_count = 2 : i64, split_dimension = 1 : i64}> : (tensor<4x6xf32>, tensor<1x2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @replicated_inputs_merge(%arg0: tensor<?x3xf32>, %arg1: tensor<2x?xf32>) -> tensor<2x3xf32> {
func.func @replicated_inputs_merge(%arg0: tensor<?x3xf32>, %arg1: tensor<2x?xf32>) -> tensor<*xf32> {
  %0 = "tf.TPUReplicatedInput"(%arg0, %arg1) : (tensor<?x3xf32>, tensor<2x?xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @partitioned_input(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x6xf32> {
func.func @partitioned_input(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = "tf.TPUPartitionedInput"(%arg0, %arg1) <{partition_dim = 1 : i64}> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @partitioned_output(%arg0: tensor<4x?xf32>) -> (tensor<2x?xf32>, tensor<2x?xf32>) {
func.func @partitioned_output(%arg0: tensor<4x?xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %0:2 = "tf.TPUPartitionedOutput"(%arg0) : (tensor<4x?xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return %0#0, %0#1 : tensor<*xf32>, tensor<*xf32>
}
