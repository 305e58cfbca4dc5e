// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for Examples, CSV and protocol buffers.

// CHECK-LABEL: func.func @dense_feature(%arg0: tensor<?x!tf_type.string>, %arg1: tensor<3xf32>) -> tensor<?x3xf32> {
func.func @dense_feature(%arg0: tensor<?x!tf_type.string>, %arg1: tensor<3xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<> : tensor<0x!tf_type.string>}> : () -> tensor<0x!tf_type.string>
  %cst_0 = "tf.Const"() <{value = dense<"x"> : tensor<!tf_type.string>}> : () -> tensor<!tf_type.string>
  %0 = "tf.ParseExample"(%arg0, %cst, %cst_0, %arg1) <{dense_shapes = [#tf_type.shape<3>], operandSegmentSizes = array<i32: 1, 1, 0, 1, 1>, resultSegmentSizes = array<i32: 0, 0, 0, 1>}> : (tensor<?x!tf_type.string>, tensor<0x!tf_type.string>, tensor<!tf_type.string>, tensor<3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @sparse_feature(%arg0: tensor<2x!tf_type.string>) -> (tensor<?x2xi64>, tensor<?xi64>, tensor<2xi64>) {
func.func @sparse_feature(%arg0: tensor<2x!tf_type.string>) -> (tensor<*xi64>, tensor<*xi64>, tensor<*xi64>) {
  %cst = "tf.Const"() <{value = dense<> : tensor<0x!tf_type.string>}> : () -> tensor<0x!tf_type.string>
  %cst_0 = "tf.Const"() <{value = dense<"x"> : tensor<!tf_type.string>}> : () -> tensor<!tf_type.string>
  %0:3 = "tf.ParseExample"(%arg0, %cst, %cst_0) <{dense_shapes = [], operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>, resultSegmentSizes = array<i32: 1, 1, 1, 0>}> : (tensor<2x!tf_type.string>, tensor<0x!tf_type.string>, tensor<!tf_type.string>) -> (tensor<*xi64>, tensor<*xi64>, tensor<*xi64>)
  return %0#0, %0#1, %0#2 : tensor<*xi64>, tensor<*xi64>, tensor<*xi64>
}

// CHECK-LABEL: func.func @csv(%arg0: tensor<4x!tf_type.string>) -> (tensor<4xf32>, tensor<4xi32>) {
func.func @csv(%arg0: tensor<4x!tf_type.string>) -> (tensor<*xf32>, tensor<*xi32>) {
  %cst = "tf.Const"() <{value = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
  %cst_0 = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0:2 = "tf.DecodeCSV"(%arg0, %cst, %cst_0) {OUT_TYPE = [f32, i32]} : (tensor<4x!tf_type.string>, tensor<1xf32>, tensor<1xi32>) -> (tensor<*xf32>, tensor<*xi32>)
  return %0#0, %0#1 : tensor<*xf32>, tensor<*xi32>
}

// CHECK-LABEL: func.func @serialize_tensor(%arg0: tensor<?x3xf32>) -> tensor<!tf_type.string> {
func.func @serialize_tensor(%arg0: tensor<?x3xf32>) -> tensor<*x!tf_type.string> {
  %0 = "tf.SerializeTensor"(%arg0) {T = f32} : (tensor<?x3xf32>) -> tensor<*x!tf_type.string>
  return %0 : tensor<*x!tf_type.string>
}
