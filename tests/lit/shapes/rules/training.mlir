// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for optimizers.

// CHECK-LABEL: func.func @gradient_descent(%arg0: tensor<?x3x!tf_type.f32ref>, %arg1: tensor<2x?xf32>) -> tensor<2x3x!tf_type.f32ref> {
func.func @gradient_descent(%arg0: tensor<?x3x!tf_type.f32ref>, %arg1: tensor<2x?xf32>) -> tensor<*x!tf_type.f32ref> {
  %cst = "tf.Const"() <{value = dense<1.000000e-01> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.ApplyGradientDescent"(%arg0, %cst, %arg1) {T = f32} : (tensor<?x3x!tf_type.f32ref>, tensor<f32>, tensor<2x?xf32>) -> tensor<*x!tf_type.f32ref>
  return %0 : tensor<*x!tf_type.f32ref>
}

// CHECK-LABEL: func.func @momentum(%arg0: tensor<?x3x!tf_type.f32ref>, %arg1: tensor<2x?x!tf_type.f32ref>, %arg2: tensor<2x3xf32>) -> tensor<2x3x!tf_type.f32ref> {
func.func @momentum(%arg0: tensor<?x3x!tf_type.f32ref>, %arg1: tensor<2x?x!tf_type.f32ref>, %arg2: tensor<2x3xf32>) -> tensor<*x!tf_type.f32ref> {
  %cst = "tf.Const"() <{value = dense<1.000000e-01> : tensor<f32>}> : () -> tensor<f32>
  %cst_0 = "tf.Const"() <{value = dense<0.899999976> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.ApplyMomentum"(%arg0, %arg1, %cst, %arg2, %cst_0) {T = f32} : (tensor<?x3x!tf_type.f32ref>, tensor<2x?x!tf_type.f32ref>, tensor<f32>, tensor<2x3xf32>, tensor<f32>) -> tensor<*x!tf_type.f32ref>
  return %0 : tensor<*x!tf_type.f32ref>
}

// CHECK-LABEL: func.func @sparse_adagrad(%arg0: tensor<4x3x!tf_type.f32ref>, %arg1: tensor<4x3x!tf_type.f32ref>, %arg2: tensor<?x3xf32>, %arg3: tensor<?xi32>) -> tensor<4x3x!tf_type.f32ref> {
func.func @sparse_adagrad(%arg0: tensor<4x3x!tf_type.f32ref>, %arg1: tensor<4x3x!tf_type.f32ref>, %arg2: tensor<?x3xf32>, %arg3: tensor<?xi32>) -> tensor<*x!tf_type.f32ref> {
  %cst = "tf.Const"() <{value = dense<1.000000e-01> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.SparseApplyAdagrad"(%arg0, %arg1, %cst, %arg2, %arg3) {T = f32, Tindices = i32} : (tensor<4x3x!tf_type.f32ref>, tensor<4x3x!tf_type.f32ref>, tensor<f32>, tensor<?x3xf32>, tensor<?xi32>) -> tensor<*x!tf_type.f32ref>
  return %0 : tensor<*x!tf_type.f32ref>
}
