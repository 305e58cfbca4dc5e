// RUN: tf-opt -tf-shape-inference %s | FileCheck %s --match-full-lines

// Shape rules for ops that join and split tensors.

// CHECK-LABEL: func.func @pack(%arg0: tensor<?x3xf32>, %arg1: tensor<2x?xf32>) -> tensor<2x2x3xf32> {
func.func @pack(%arg0: tensor<?x3xf32>, %arg1: tensor<2x?xf32>) -> tensor<*xf32> {
  %0 = "tf.Pack"(%arg0, %arg1) <{axis = 1 : i64}> : (tensor<?x3xf32>, tensor<2x?xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @unpack(%arg0: tensor<?x2x3xf32>) -> (tensor<?x3xf32>, tensor<?x3xf32>) {
func.func @unpack(%arg0: tensor<?x2x3xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %0:2 = "tf.Unpack"(%arg0) <{axis = -2 : i64}> : (tensor<?x2x3xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return %0#0, %0#1 : tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: func.func @concat_adds_sizes(%arg0: tensor<2x?xf32>, %arg1: tensor<4x3xf32>) -> tensor<6x3xf32> {
func.func @concat_adds_sizes(%arg0: tensor<2x?xf32>, %arg1: tensor<4x3xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.ConcatV2"(%arg0, %arg1, %cst) : (tensor<2x?xf32>, tensor<4x3xf32>, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @concat_with_unknown_size(%arg0: tensor<?x3xf32>, %arg1: tensor<?x?xf32>) -> tensor<?x?xf32> {
func.func @concat_with_unknown_size(%arg0: tensor<?x3xf32>, %arg1: tensor<?x?xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.ConcatV2"(%arg0, %arg1, %cst) : (tensor<?x3xf32>, tensor<?x?xf32>, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @concat_along_unknown_axis(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>, %arg2: tensor<i32>) -> tensor<?x?xf32> {
func.func @concat_along_unknown_axis(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>, %arg2: tensor<i32>) -> tensor<*xf32> {
  %0 = "tf.ConcatV2"(%arg0, %arg1, %arg2) : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func.func @concat_of_known_sizes(%arg0: tensor<?x3xf32>) -> tensor<?x3x7xf32> {
func.func @concat_of_known_sizes(%arg0: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Shape"(%arg0) : (tensor<?x3xf32>) -> tensor<*xi32>
  %cst = "tf.Const"() <{value = dense<7> : tensor<1xi32>}> : () -> tensor<1xi32>
  %cst_0 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %1 = "tf.ConcatV2"(%0, %cst, %cst_0) : (tensor<*xi32>, tensor<1xi32>, tensor<i32>) -> tensor<*xi32>
  %cst_1 = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %2 = "tf.Fill"(%1, %cst_1) : (tensor<*xi32>, tensor<f32>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}

// CHECK-LABEL: func.func @split(%arg0: tensor<?x6xf32>) -> (tensor<?x3xf32>, tensor<?x3xf32>) {
func.func @split(%arg0: tensor<?x6xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0:2 = "tf.Split"(%cst, %arg0) : (tensor<i32>, tensor<?x6xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return %0#0, %0#1 : tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: func.func @split_v_resolves_minus_one(%arg0: tensor<?x7xf32>) -> (tensor<?x2xf32>, tensor<?x5xf32>) {
func.func @split_v_resolves_minus_one(%arg0: tensor<?x7xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %cst = "tf.Const"() <{value = dense<[2, -1]> : tensor<2xi64>}> : () -> tensor<2xi64>
  %cst_0 = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %0:2 = "tf.SplitV"(%arg0, %cst, %cst_0) : (tensor<?x7xf32>, tensor<2xi64>, tensor<i32>) -> (tensor<*xf32>, tensor<*xf32>)
  return %0#0, %0#1 : tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: func.func @dynamic_partition(%arg0: tensor<5x3xf32>, %arg1: tensor<5xi32>) -> (tensor<?x3xf32>, tensor<?x3xf32>) {
func.func @dynamic_partition(%arg0: tensor<5x3xf32>, %arg1: tensor<5xi32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %0:2 = "tf.DynamicPartition"(%arg0, %arg1) : (tensor<5x3xf32>, tensor<5xi32>) -> (tensor<*xf32>, tensor<*xf32>)
  return %0#0, %0#1 : tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: func.func @dynamic_stitch(%arg0: tensor<2x3xf32>, %arg1: tensor<1x?xf32>) -> tensor<3x3xf32> {
func.func @dynamic_stitch(%arg0: tensor<2x3xf32>, %arg1: tensor<1x?xf32>) -> tensor<*xf32> {
  %cst = "tf.Const"() <{value = dense<[0, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %cst_0 = "tf.Const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = "tf.DynamicStitch"(%cst, %cst_0, %arg0, %arg1) : (tensor<2xi32>, tensor<1xi32>, tensor<2x3xf32>, tensor<1x?xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
