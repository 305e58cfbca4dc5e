// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for ops that reduce along axes.

// CHECK-LABEL: func.func @sum(%arg0: tensor<?x3x4xf32>) -> tensor<?x4xf32> {
func.func @sum(%arg0: tensor<?x3x4xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.Sum"(%arg0, %cst) : (tensor<?x3x4xf32>, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @keep_dims(%arg0: tensor<?x3x4xf32>) -> tensor<1x3x1xf32> {
func.func @keep_dims(%arg0: tensor<?x3x4xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[0, -1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %0 = "tf.Mean"(%arg0, %cst) <{keep_dims = true}> : (tensor<?x3x4xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @no_axes(%arg0: tensor<?x3xf32>) -> tensor<?x3xf32> {
func.func @no_axes(%arg0: tensor<?x3xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<> : tensor<0xi32>}> : () -> tensor<0xi32>
  %0 = "tf.Max"(%arg0, %cst) : (tensor<?x3xf32>, tensor<0xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @unknown_axes_keep_the_rank(%arg0: tensor<2x3xf32>, %arg1: tensor<1xi32>) -> tensor<?x?xf32> {
func.func @unknown_axes_keep_the_rank(%arg0: tensor<2x3xf32>, %arg1: tensor<1xi32>) -> tensor<*xf32> {
  %0 = "tf.Sum"(%arg0, %arg1) <{keep_dims = true}> : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @product_of_known_sizes(%arg0: tensor<2x3xf32>) -> tensor<6xi32> {
func.func @product_of_known_sizes(%arg0: tensor<2x3xf32>) -> tensor<*xi32> {
  %cst = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.Shape"(%arg0) : (tensor<2x3xf32>) -> tensor<*xi32>
  %cst_0 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %1 = "tf.Prod"(%0, %cst_0) : (tensor<*xi32>, tensor<i32>) -> tensor<*xi32>
  %cst_1 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %2 = "tf.Range"(%cst, %1, %cst_1) : (tensor<i32>, tensor<*xi32>, tensor<i32>) -> tensor<*xi32>
  return %2 : tensor<*xi32>
}

// CHECK-LABEL: func.func @arg_max(%arg0: tensor<?x3x4xf32>) -> tensor<?x3xi64> {
func.func @arg_max(%arg0: tensor<?x3x4xf32>) -> tensor<*xi64> {
  %cst = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.ArgMax"(%arg0, %cst) : (tensor<?x3x4xf32>, tensor<i32>) -> tensor<*xi64>
  return %0 : tensor<*xi64>
}

// CHECK-LABEL: func.func @arg_min_along_unknown_axis(%arg0: tensor<2x3x4xf32>, %arg1: tensor<i32>) -> tensor<?x?xi64> {
func.func @arg_min_along_unknown_axis(%arg0: tensor<2x3x4xf32>, %arg1: tensor<i32>) -> tensor<*xi64> {
  %0 = "tf.ArgMin"(%arg0, %arg1) : (tensor<2x3x4xf32>, tensor<i32>) -> tensor<*xi64>
  return %0 : tensor<*xi64>
}
