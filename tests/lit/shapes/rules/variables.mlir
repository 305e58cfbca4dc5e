// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for ref and resource variables.

// CHECK-LABEL: func.func @read(%arg0: tensor<!tf_type.resource<tensor<?x3xf32>>>) -> tensor<?x3xf32> {
func.func @read(%arg0: tensor<!tf_type.resource<tensor<?x3xf32>>>) -> tensor<*xf32> {
  %0 = "tf.ReadVariableOp"(%arg0) : (tensor<!tf_type.resource<tensor<?x3xf32>>>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @variable_shape(%arg0: tensor<!tf_type.resource<tensor<?x3xf32>>>) -> tensor<?x3xf32> {
func.func @variable_shape(%arg0: tensor<!tf_type.resource<tensor<?x3xf32>>>) -> tensor<*xf32> {
  %0 = "tf.VariableShape"(%arg0) : (tensor<!tf_type.resource<tensor<?x3xf32>>>) -> tensor<*xi32>
  %cst = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %1 = "tf.Fill"(%0, %cst) : (tensor<*xi32>, tensor<f32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: func.func @gather(%arg0: tensor<!tf_type.resource<tensor<6x3xf32>>>, %arg1: tensor<?x4xi32>) -> tensor<?x4x3xf32> {
func.func @gather(%arg0: tensor<!tf_type.resource<tensor<6x3xf32>>>, %arg1: tensor<?x4xi32>) -> tensor<*xf32> {
  %0 = "tf.ResourceGather"(%arg0, %arg1) : (tensor<!tf_type.resource<tensor<6x3xf32>>>, tensor<?x4xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @gather_nd(%arg0: tensor<!tf_type.resource<tensor<6x5x3xf32>>>, %arg1: tensor<4x2xi32>) -> tensor<4x3xf32> {
func.func @gather_nd(%arg0: tensor<!tf_type.resource<tensor<6x5x3xf32>>>, %arg1: tensor<4x2xi32>) -> tensor<*xf32> {
  %0 = "tf.ResourceGatherNd"(%arg0, %arg1) : (tensor<!tf_type.resource<tensor<6x5x3xf32>>>, tensor<4x2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @assign_merges(%arg0: tensor<?x3x!tf_type.f32ref>, %arg1: tensor<2x?xf32>) -> tensor<2x3x!tf_type.f32ref> {
func.func @assign_merges(%arg0: tensor<?x3x!tf_type.f32ref>, %arg1: tensor<2x?xf32>) -> tensor<*x!tf_type.f32ref> {
  %0 = "tf.Assign"(%arg0, %arg1) : (tensor<?x3x!tf_type.f32ref>, tensor<2x?xf32>) -> tensor<*x!tf_type.f32ref>
  return %0 : tensor<*x!tf_type.f32ref>
}

// CHECK-LABEL: func.func @is_initialized(%arg0: tensor<!tf_type.resource<tensor<2x3xf32>>>) -> tensor<i1> {
func.func @is_initialized(%arg0: tensor<!tf_type.resource<tensor<2x3xf32>>>) -> tensor<*xi1> {
  %0 = "tf.VarIsInitializedOp"(%arg0) : (tensor<!tf_type.resource<tensor<2x3xf32>>>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}
