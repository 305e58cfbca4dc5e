// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for ops that move blocks between the batch, space and depth.

// CHECK-LABEL: func.func @space_to_depth(%arg0: tensor<?x4x6x3xf32>) -> tensor<?x2x3x12xf32> {
func.func @space_to_depth(%arg0: tensor<?x4x6x3xf32>) -> tensor<*xf32> {
  %0 = "tf.SpaceToDepth"(%arg0) <{block_size = 2 : i64}> : (tensor<?x4x6x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @space_to_depth_channels_first(%arg0: tensor<?x3x4x6xf32>) -> tensor<?x12x2x3xf32> {
func.func @space_to_depth_channels_first(%arg0: tensor<?x3x4x6xf32>) -> tensor<*xf32> {
  %0 = "tf.SpaceToDepth"(%arg0) <{block_size = 2 : i64, data_format = "NCHW"}> : (tensor<?x3x4x6xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @depth_to_space(%arg0: tensor<2x?x5x12xf32>) -> tensor<2x?x10x3xf32> {
func.func @depth_to_space(%arg0: tensor<2x?x5x12xf32>) -> tensor<*xf32> {
  %0 = "tf.DepthToSpace"(%arg0) <{block_size = 2 : i64}> : (tensor<2x?x5x12xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @space_to_batch_pads_first(%arg0: tensor<2x5x4x?xf32>) -> tensor<12x3x2x?xf32> {
func.func @space_to_batch_pads_first(%arg0: tensor<2x5x4x?xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<[[0, 1], [1, 1]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %0 = "tf.SpaceToBatchND"(%arg0, %cst, %cst_0) : (tensor<2x5x4x?xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @batch_to_space_crops_last(%arg0: tensor<12x3x2x3xf32>) -> tensor<2x5x4x3xf32> {
func.func @batch_to_space_crops_last(%arg0: tensor<12x3x2x3xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<[[0, 1], [1, 1]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %0 = "tf.BatchToSpaceND"(%arg0, %cst, %cst_0) : (tensor<12x3x2x3xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @space_to_batch_of_squares(%arg0: tensor<?x4x6x3xf32>) -> tensor<?x2x4x3xf32> {
func.func @space_to_batch_of_squares(%arg0: tensor<?x4x6x3xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[[0, 0], [1, 1]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %0 = "tf.SpaceToBatch"(%arg0, %cst) <{block_size = 2 : i64}> : (tensor<?x4x6x3xf32>, tensor<2x2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
