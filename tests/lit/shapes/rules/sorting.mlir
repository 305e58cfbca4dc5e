// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for selecting and searching.

// CHECK-LABEL: func.func @top_k(%arg0: tensor<?x7xf32>) -> (tensor<?x3xf32>, tensor<?x3xi32>) {
func.func @top_k(%arg0: tensor<?x7xf32>) -> (tensor<*xf32>, tensor<*xi32>) {
  %cst = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %values, %indices = "tf.TopKV2"(%arg0, %cst) : (tensor<?x7xf32>, tensor<i32>) -> (tensor<*xf32>, tensor<*xi32>)
  return %values, %indices : tensor<*xf32>, tensor<*xi32>
}

// CHECK-LABEL: func.func @top_unknown_k(%arg0: tensor<2x7xf32>, %arg1: tensor<i32>) -> (tensor<2x?xf32>, tensor<2x?xi32>) {
func.func @top_unknown_k(%arg0: tensor<2x7xf32>, %arg1: tensor<i32>) -> (tensor<*xf32>, tensor<*xi32>) {
  %values, %indices = "tf.TopKV2"(%arg0, %arg1) : (tensor<2x7xf32>, tensor<i32>) -> (tensor<*xf32>, tensor<*xi32>)
  return %values, %indices : tensor<*xf32>, tensor<*xi32>
}

// CHECK-LABEL: func.func @nth_element(%arg0: tensor<?x4x7xf32>) -> tensor<?x4xf32> {
func.func @nth_element(%arg0: tensor<?x4x7xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.NthElement"(%arg0, %cst) {T = f32} : (tensor<?x4x7xf32>, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @in_top_k(%arg0: tensor<?x7xf32>, %arg1: tensor<2xi32>) -> tensor<2xi1> {
func.func @in_top_k(%arg0: tensor<?x7xf32>, %arg1: tensor<2xi32>) -> tensor<*xi1> {
  %cst = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.InTopKV2"(%arg0, %arg1, %cst) : (tensor<?x7xf32>, tensor<2xi32>, tensor<i32>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: func.func @lower_bound(%arg0: tensor<2x7xf32>, %arg1: tensor<2x4xf32>) -> tensor<2x4xi32> {
func.func @lower_bound(%arg0: tensor<2x7xf32>, %arg1: tensor<2x4xf32>) -> tensor<*xi32> {
  %0 = "tf.LowerBound"(%arg0, %arg1) : (tensor<2x7xf32>, tensor<2x4xf32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: func.func @unravel_index(%arg0: tensor<5xi32>) -> tensor<2x5xi32> {
func.func @unravel_index(%arg0: tensor<5xi32>) -> tensor<*xi32> {
  %cst = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.UnravelIndex"(%arg0, %cst) {Tidx = i32} : (tensor<5xi32>, tensor<2xi32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}
