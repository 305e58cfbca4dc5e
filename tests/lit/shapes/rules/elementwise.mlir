// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for ops that work element by element.

// CHECK-LABEL: func.func @unary(%arg0: tensor<?x3xf32>) -> tensor<?x3xf32> {
func.func @unary(%arg0: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Tanh"(%arg0) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @broadcast_adds_axes(%arg0: tensor<4x1x3xf32>, %arg1: tensor<5x1xf32>) -> tensor<4x5x3xf32> {
func.func @broadcast_adds_axes(%arg0: tensor<4x1x3xf32>, %arg1: tensor<5x1xf32>) -> tensor<*xf32> {
  %0 = "tf.AddV2"(%arg0, %arg1) : (tensor<4x1x3xf32>, tensor<5x1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @unknown_size_against_one(%arg0: tensor<?x3xf32>, %arg1: tensor<1x3xf32>) -> tensor<?x3xf32> {
func.func @unknown_size_against_one(%arg0: tensor<?x3xf32>, %arg1: tensor<1x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Mul"(%arg0, %arg1) : (tensor<?x3xf32>, tensor<1x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @unknown_size_against_many(%arg0: tensor<?x3xf32>, %arg1: tensor<2x1xf32>) -> tensor<2x3xf32> {
func.func @unknown_size_against_many(%arg0: tensor<?x3xf32>, %arg1: tensor<2x1xf32>) -> tensor<*xf32> {
  %0 = "tf.Mul"(%arg0, %arg1) : (tensor<?x3xf32>, tensor<2x1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @broadcast_with_unranked(%arg0: tensor<*xf32>, %arg1: tensor<2x3xf32>) -> tensor<*xf32> {
func.func @broadcast_with_unranked(%arg0: tensor<*xf32>, %arg1: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Sub"(%arg0, %arg1) : (tensor<*xf32>, tensor<2x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @comparison(%arg0: tensor<?x1xf32>, %arg1: tensor<3xf32>) -> tensor<?x3xi1> {
func.func @comparison(%arg0: tensor<?x1xf32>, %arg1: tensor<3xf32>) -> tensor<*xi1> {
  %0 = "tf.Less"(%arg0, %arg1) : (tensor<?x1xf32>, tensor<3xf32>) -> tensor<*xi1>
  return %0 : tensor<*xi1>
}

// CHECK-LABEL: func.func @cast(%arg0: tensor<?x3xf32>) -> tensor<?x3xi32> {
func.func @cast(%arg0: tensor<?x3xf32>) -> tensor<*xi32> {
  %0 = "tf.Cast"(%arg0) : (tensor<?x3xf32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// CHECK-LABEL: func.func @bitcast_to_narrower(%arg0: tensor<?x3xf32>) -> tensor<?x3x4xi8> {
func.func @bitcast_to_narrower(%arg0: tensor<?x3xf32>) -> tensor<*xi8> {
  %0 = "tf.Bitcast"(%arg0) : (tensor<?x3xf32>) -> tensor<*xi8>
  return %0 : tensor<*xi8>
}

// CHECK-LABEL: func.func @bitcast_to_wider(%arg0: tensor<?x2xi32>) -> tensor<?xi64> {
func.func @bitcast_to_wider(%arg0: tensor<?x2xi32>) -> tensor<*xi64> {
  %0 = "tf.Bitcast"(%arg0) : (tensor<?x2xi32>) -> tensor<*xi64>
  return %0 : tensor<*xi64>
}

// CHECK-LABEL: func.func @add_n_merges(%arg0: tensor<?x3xf32>, %arg1: tensor<2x?xf32>) -> tensor<2x3xf32> {
func.func @add_n_merges(%arg0: tensor<?x3xf32>, %arg1: tensor<2x?xf32>) -> tensor<*xf32> {
  %0 = "tf.AddN"(%arg0, %arg1) : (tensor<?x3xf32>, tensor<2x?xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @select_by_rows(%arg0: tensor<?x3xf32>, %arg1: tensor<2x?xf32>) -> tensor<2x3xf32> {
func.func @select_by_rows(%arg0: tensor<?x3xf32>, %arg1: tensor<2x?xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[true, false]> : tensor<2xi1>}> : () -> tensor<2xi1>
  %0 = "tf.Select"(%cst, %arg0, %arg1) : (tensor<2xi1>, tensor<?x3xf32>, tensor<2x?xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @select_v2_broadcasts(%arg0: tensor<3xf32>, %arg1: tensor<f32>) -> tensor<2x3xf32> {
func.func @select_v2_broadcasts(%arg0: tensor<3xf32>, %arg1: tensor<f32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[[true], [false]]> : tensor<2x1xi1>}> : () -> tensor<2x1xi1>
  %0 = "tf.SelectV2"(%cst, %arg0, %arg1) : (tensor<2x1xi1>, tensor<3xf32>, tensor<f32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @clip_by_value(%arg0: tensor<?x3xf32>) -> tensor<?x3xf32> {
func.func @clip_by_value(%arg0: tensor<?x3xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %cst_0 = "tf.Const"() <{value = dense<6.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %0 = "tf.ClipByValue"(%arg0, %cst, %cst_0) : (tensor<?x3xf32>, tensor<f32>, tensor<f32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @cumsum(%arg0: tensor<?x3xf32>) -> tensor<?x3xf32> {
func.func @cumsum(%arg0: tensor<?x3xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.Cumsum"(%arg0, %cst) : (tensor<?x3xf32>, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @arithmetic_on_known_sizes(%arg0: tensor<?x3xf32>) -> tensor<?x6xf32> {
func.func @arithmetic_on_known_sizes(%arg0: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Shape"(%arg0) : (tensor<?x3xf32>) -> tensor<*xi32>
  %cst = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  %1 = "tf.Mul"(%0, %cst) : (tensor<*xi32>, tensor<i32>) -> tensor<*xi32>
  %cst_0 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %2 = "tf.Fill"(%1, %cst_0) : (tensor<*xi32>, tensor<f32>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}

// CHECK-LABEL: func.func @floor_div_of_known_sizes(%arg0: tensor<7x?xf32>) -> tensor<3x?xf32> {
func.func @floor_div_of_known_sizes(%arg0: tensor<7x?xf32>) -> tensor<*xf32> {
  %0 = "tf.Shape"(%arg0) : (tensor<7x?xf32>) -> tensor<*xi32>
  %cst = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  %1 = "tf.FloorDiv"(%0, %cst) : (tensor<*xi32>, tensor<i32>) -> tensor<*xi32>
  %cst_0 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %2 = "tf.Fill"(%1, %cst_0) : (tensor<*xi32>, tensor<f32>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}
