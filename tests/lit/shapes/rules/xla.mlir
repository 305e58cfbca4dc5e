// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for ops that stand for XLA's.

// CHECK-LABEL: func.func @pad(%arg0: tensor<3x?xf32>) -> tensor<8x?xf32> {
func.func @pad(%arg0: tensor<3x?xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %cst_0 = "tf.Const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_1 = "tf.Const"() <{value = dense<[2, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_2 = "tf.Const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.XlaPad"(%arg0, %cst, %cst_0, %cst_1, %cst_2) : (tensor<3x?xf32>, tensor<f32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @dynamic_slice(%arg0: tensor<?x5xf32>, %arg1: tensor<2xi32>) -> tensor<2x3xf32> {
func.func @dynamic_slice(%arg0: tensor<?x5xf32>, %arg1: tensor<2xi32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.XlaDynamicSlice"(%arg0, %arg1, %cst) : (tensor<?x5xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @sort(%arg0: tensor<?x3xf32>) -> tensor<?x3xf32> {
func.func @sort(%arg0: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.XlaSort"(%arg0) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
