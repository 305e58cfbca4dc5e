// RUN: tf-opt -p tf-sink-transposes -verify-values %s | FileCheck %s

// In each function, x is NCHW, and the ops between the Transposes work on NHWC.

// CHECK-LABEL: func.func @unary(
// CHECK-NEXT: %0 = "tf.Relu"(%arg0) : (tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32> loc("relu")
// CHECK-NEXT: return %0 : tensor<2x3x4x5xf32>
func.func @unary(%x: tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32> {
  %to = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32> loc("to")
  %back = "tf.Const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32> loc("back")
  %t = "tf.Transpose"(%x, %to) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32> loc("t")
  %relu = "tf.Relu"(%t) : (tensor<2x4x5x3xf32>) -> tensor<2x4x5x3xf32> loc("relu")
  %out = "tf.Transpose"(%relu, %back) : (tensor<2x4x5x3xf32>, tensor<4xi32>) -> tensor<2x3x4x5xf32> loc("out")
  return %out : tensor<2x3x4x5xf32>
}

// CHECK-LABEL: func.func @value_used_twice(
// CHECK-NEXT: %0 = "tf.Sigmoid"(%arg0) : (tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32>
// CHECK-NEXT: %1 = "tf.Mul"(%arg0, %0) : (tensor<2x3x4x5xf32>, tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32>
// CHECK-NEXT: return %1 : tensor<2x3x4x5xf32>
func.func @value_used_twice(%x: tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32> {
  %to = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %back = "tf.Const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %t = "tf.Transpose"(%x, %to) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32>
  %s = "tf.Sigmoid"(%t) : (tensor<2x4x5x3xf32>) -> tensor<2x4x5x3xf32>
  %y = "tf.Mul"(%t, %s) : (tensor<2x4x5x3xf32>, tensor<2x4x5x3xf32>) -> tensor<2x4x5x3xf32>
  %out = "tf.Transpose"(%y, %back) : (tensor<2x4x5x3xf32>, tensor<4xi32>) -> tensor<2x3x4x5xf32>
  return %out : tensor<2x3x4x5xf32>
}

// CHECK-LABEL: func.func @two_transposes_become_one(
// CHECK-NEXT: %0 = "tf.AddV2"(%arg0, %arg1) : (tensor<2x3x4x5xf32>, tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32>
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT: %1 = "tf.Transpose"(%0, %cst) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32>
// CHECK-NEXT: return %1 : tensor<2x4x5x3xf32>
func.func @two_transposes_become_one(%x: tensor<2x3x4x5xf32>, %z: tensor<2x3x4x5xf32>) -> tensor<2x4x5x3xf32> {
  %to = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %t = "tf.Transpose"(%x, %to) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32>
  %u = "tf.Transpose"(%z, %to) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32>
  %y = "tf.AddV2"(%t, %u) : (tensor<2x4x5x3xf32>, tensor<2x4x5x3xf32>) -> tensor<2x4x5x3xf32>
  return %y : tensor<2x4x5x3xf32>
}

// CHECK-LABEL: func.func @scalar_operand(
// CHECK-NEXT: %0 = "tf.Mul"(%arg0, %arg1) : (tensor<2x3x4x5xf32>, tensor<f32>) -> tensor<2x3x4x5xf32>
// CHECK-NEXT: return %0 : tensor<2x3x4x5xf32>
func.func @scalar_operand(%x: tensor<2x3x4x5xf32>, %s: tensor<f32>) -> tensor<2x3x4x5xf32> {
  %to = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %back = "tf.Const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %t = "tf.Transpose"(%x, %to) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32>
  %y = "tf.Mul"(%t, %s) : (tensor<2x4x5x3xf32>, tensor<f32>) -> tensor<2x4x5x3xf32>
  %out = "tf.Transpose"(%y, %back) : (tensor<2x4x5x3xf32>, tensor<4xi32>) -> tensor<2x3x4x5xf32>
  return %out : tensor<2x3x4x5xf32>
}

// CHECK-LABEL: func.func @constant_per_channel(
// CHECK-NEXT{LITERAL}: %cst = "tf.Const"() <{value = dense<[[[[1.000000e+00]], [[2.000000e+00]], [[3.000000e+00]]]]> : tensor<1x3x1x1xf32>}> : () -> tensor<1x3x1x1xf32> loc("scale/transposed")
// CHECK-NEXT: %0 = "tf.Mul"(%arg0, %cst) : (tensor<2x3x4x5xf32>, tensor<1x3x1x1xf32>) -> tensor<2x3x4x5xf32>
// CHECK-NEXT: return %0 : tensor<2x3x4x5xf32>
func.func @constant_per_channel(%x: tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32> {
  %to = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %back = "tf.Const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %t = "tf.Transpose"(%x, %to) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32>
  %c = "tf.Const"() <{value = dense<[1.0, 2.0, 3.0]> : tensor<3xf32>}> : () -> tensor<3xf32> loc("scale")
  %y = "tf.Mul"(%t, %c) : (tensor<2x4x5x3xf32>, tensor<3xf32>) -> tensor<2x4x5x3xf32>
  %out = "tf.Transpose"(%y, %back) : (tensor<2x4x5x3xf32>, tensor<4xi32>) -> tensor<2x3x4x5xf32>
  return %out : tensor<2x3x4x5xf32>
}

// CHECK-LABEL: func.func @vector_per_channel(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT: %0 = "tf.ExpandDims"(%arg1, %cst) : (tensor<3xf32>, tensor<i32>) -> tensor<1x3xf32>
// CHECK-NEXT: %cst_0 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT: %1 = "tf.ExpandDims"(%0, %cst_0) : (tensor<1x3xf32>, tensor<i32>) -> tensor<1x1x3xf32>
// CHECK-NEXT: %cst_1 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT: %2 = "tf.ExpandDims"(%1, %cst_1) : (tensor<1x1x3xf32>, tensor<i32>) -> tensor<1x1x1x3xf32>
// CHECK-NEXT: %cst_2 = "tf.Const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT: %3 = "tf.Transpose"(%2, %cst_2) : (tensor<1x1x1x3xf32>, tensor<4xi32>) -> tensor<1x3x1x1xf32>
// CHECK-NEXT: %4 = "tf.Sub"(%arg0, %3) : (tensor<2x3x4x5xf32>, tensor<1x3x1x1xf32>) -> tensor<2x3x4x5xf32>
// CHECK-NEXT: return %4 : tensor<2x3x4x5xf32>
func.func @vector_per_channel(%x: tensor<2x3x4x5xf32>, %v: tensor<3xf32>) -> tensor<2x3x4x5xf32> {
  %to = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %back = "tf.Const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %t = "tf.Transpose"(%x, %to) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32>
  %y = "tf.Sub"(%t, %v) : (tensor<2x4x5x3xf32>, tensor<3xf32>) -> tensor<2x4x5x3xf32>
  %out = "tf.Transpose"(%y, %back) : (tensor<2x4x5x3xf32>, tensor<4xi32>) -> tensor<2x3x4x5xf32>
  return %out : tensor<2x3x4x5xf32>
}

// CHECK-LABEL: func.func @other_operand_is_transposed_too(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT: %0 = "tf.Transpose"(%arg1, %cst) : (tensor<2x4x5x3xf32>, tensor<4xi32>) -> tensor<2x3x4x5xf32>
// CHECK-NEXT: %1 = "tf.AddV2"(%arg0, %0) : (tensor<2x3x4x5xf32>, tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32>
// CHECK-NEXT: return %1 : tensor<2x3x4x5xf32>
func.func @other_operand_is_transposed_too(%x: tensor<2x3x4x5xf32>, %z: tensor<2x4x5x3xf32>) -> tensor<2x3x4x5xf32> {
  %to = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %back = "tf.Const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %t = "tf.Transpose"(%x, %to) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32>
  %y = "tf.AddV2"(%t, %z) : (tensor<2x4x5x3xf32>, tensor<2x4x5x3xf32>) -> tensor<2x4x5x3xf32>
  %out = "tf.Transpose"(%y, %back) : (tensor<2x4x5x3xf32>, tensor<4xi32>) -> tensor<2x3x4x5xf32>
  return %out : tensor<2x3x4x5xf32>
}

// CHECK-LABEL: func.func @bias(
// CHECK-NEXT: %0 = "tf.BiasAdd"(%arg0, %arg1) <{data_format = "NCHW"}> : (tensor<2x3x4x5xf32>, tensor<3xf32>) -> tensor<2x3x4x5xf32>
// CHECK-NEXT: return %0 : tensor<2x3x4x5xf32>
func.func @bias(%x: tensor<2x3x4x5xf32>, %b: tensor<3xf32>) -> tensor<2x3x4x5xf32> {
  %to = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %back = "tf.Const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %t = "tf.Transpose"(%x, %to) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32>
  %y = "tf.BiasAdd"(%t, %b) : (tensor<2x4x5x3xf32>, tensor<3xf32>) -> tensor<2x4x5x3xf32>
  %out = "tf.Transpose"(%y, %back) : (tensor<2x4x5x3xf32>, tensor<4xi32>) -> tensor<2x3x4x5xf32>
  return %out : tensor<2x3x4x5xf32>
}

// CHECK-LABEL: func.func @pad(
// CHECK-NEXT{LITERAL}: %cst = "tf.Const"() <{value = dense<[[0, 0], [0, 0], [1, 2], [3, 4]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
// CHECK-NEXT: %0 = "tf.Pad"(%arg0, %cst) : (tensor<2x3x4x5xf32>, tensor<4x2xi32>) -> tensor<2x3x7x12xf32>
// CHECK-NEXT: return %0 : tensor<2x3x7x12xf32>
func.func @pad(%x: tensor<2x3x4x5xf32>) -> tensor<2x3x7x12xf32> {
  %to = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %back = "tf.Const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %t = "tf.Transpose"(%x, %to) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32>
  %p = "tf.Const"() <{value = dense<[[0, 0], [1, 2], [3, 4], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %y = "tf.Pad"(%t, %p) : (tensor<2x4x5x3xf32>, tensor<4x2xi32>) -> tensor<2x7x12x3xf32>
  %out = "tf.Transpose"(%y, %back) : (tensor<2x7x12x3xf32>, tensor<4xi32>) -> tensor<2x3x7x12xf32>
  return %out : tensor<2x3x7x12xf32>
}

// CHECK-LABEL: func.func @concat(
// CHECK-NEXT: %0 = "tf.Relu"(%arg0) : (tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32>
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT: %1 = "tf.ConcatV2"(%arg0, %0, %cst) : (tensor<2x3x4x5xf32>, tensor<2x3x4x5xf32>, tensor<i32>) -> tensor<2x6x4x5xf32>
// CHECK-NEXT: return %1 : tensor<2x6x4x5xf32>
func.func @concat(%x: tensor<2x3x4x5xf32>) -> tensor<2x6x4x5xf32> {
  %to = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %back = "tf.Const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %t = "tf.Transpose"(%x, %to) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32>
  %r = "tf.Relu"(%t) : (tensor<2x4x5x3xf32>) -> tensor<2x4x5x3xf32>
  %axis = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  %y = "tf.ConcatV2"(%t, %r, %axis) : (tensor<2x4x5x3xf32>, tensor<2x4x5x3xf32>, tensor<i32>) -> tensor<2x4x5x6xf32>
  %out = "tf.Transpose"(%y, %back) : (tensor<2x4x5x6xf32>, tensor<4xi32>) -> tensor<2x6x4x5xf32>
  return %out : tensor<2x6x4x5xf32>
}

// CHECK-LABEL: func.func @split(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT: %0:2 = "tf.Split"(%cst, %arg0) : (tensor<i32>, tensor<2x3x4x5xf32>) -> (tensor<2x3x2x5xf32>, tensor<2x3x2x5xf32>)
// CHECK-NEXT: %1 = "tf.Mul"(%0#0, %0#1) : (tensor<2x3x2x5xf32>, tensor<2x3x2x5xf32>) -> tensor<2x3x2x5xf32>
// CHECK-NEXT: return %1 : tensor<2x3x2x5xf32>
func.func @split(%x: tensor<2x3x4x5xf32>) -> tensor<2x3x2x5xf32> {
  %to = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %back = "tf.Const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %t = "tf.Transpose"(%x, %to) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32>
  %axis = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %a, %b = "tf.Split"(%axis, %t) : (tensor<i32>, tensor<2x4x5x3xf32>) -> (tensor<2x2x5x3xf32>, tensor<2x2x5x3xf32>)
  %y = "tf.Mul"(%a, %b) : (tensor<2x2x5x3xf32>, tensor<2x2x5x3xf32>) -> tensor<2x2x5x3xf32>
  %out = "tf.Transpose"(%y, %back) : (tensor<2x2x5x3xf32>, tensor<4xi32>) -> tensor<2x3x2x5xf32>
  return %out : tensor<2x3x2x5xf32>
}

// CHECK-LABEL: func.func @slice(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<[0, 0, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT: %cst_0 = "tf.Const"() <{value = dense<[-1, 1, 2, 3]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT: %0 = "tf.Slice"(%arg0, %cst, %cst_0) : (tensor<2x3x4x5xf32>, tensor<4xi32>, tensor<4xi32>) -> tensor<2x1x2x3xf32>
// CHECK-NEXT: return %0 : tensor<2x1x2x3xf32>
func.func @slice(%x: tensor<2x3x4x5xf32>) -> tensor<2x1x2x3xf32> {
  %to = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %back = "tf.Const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %t = "tf.Transpose"(%x, %to) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32>
  %begin = "tf.Const"() <{value = dense<[0, 1, 2, 0]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %size = "tf.Const"() <{value = dense<[-1, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %y = "tf.Slice"(%t, %begin, %size) : (tensor<2x4x5x3xf32>, tensor<4xi32>, tensor<4xi32>) -> tensor<2x2x3x1xf32>
  %out = "tf.Transpose"(%y, %back) : (tensor<2x2x3x1xf32>, tensor<4xi32>) -> tensor<2x1x2x3xf32>
  return %out : tensor<2x1x2x3xf32>
}

// CHECK-LABEL: func.func @strided_slice_with_an_ellipsis(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<[0, 1, 0, 0]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT: %cst_0 = "tf.Const"() <{value = dense<0> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT: %cst_1 = "tf.Const"() <{value = dense<1> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT: %0 = "tf.StridedSlice"(%arg0, %cst, %cst_0, %cst_1) <{begin_mask = 13 : i64, ellipsis_mask = 0 : i64, end_mask = 15 : i64, new_axis_mask = 0 : i64, shrink_axis_mask = 0 : i64}> : (tensor<2x3x4x5xf32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) -> tensor<2x2x4x5xf32>
// CHECK-NEXT: return %0 : tensor<2x2x4x5xf32>
func.func @strided_slice_with_an_ellipsis(%x: tensor<2x3x4x5xf32>) -> tensor<2x2x4x5xf32> {
  %to = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %back = "tf.Const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %t = "tf.Transpose"(%x, %to) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32>
  %begin = "tf.Const"() <{value = dense<[0, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %end = "tf.Const"() <{value = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %step = "tf.Const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %y = "tf.StridedSlice"(%t, %begin, %end, %step) <{ellipsis_mask = 1 : i64, end_mask = 2 : i64}> : (tensor<2x4x5x3xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x4x5x2xf32>
  %out = "tf.Transpose"(%y, %back) : (tensor<2x4x5x2xf32>, tensor<4xi32>) -> tensor<2x2x4x5xf32>
  return %out : tensor<2x2x4x5xf32>
}

// CHECK-LABEL: func.func @strided_slice_that_drops_the_channels(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<[0, 1, 0, 0]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT: %cst_0 = "tf.Const"() <{value = dense<[0, 2, 0, 0]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT: %cst_1 = "tf.Const"() <{value = dense<1> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT: %0 = "tf.StridedSlice"(%arg0, %cst, %cst_0, %cst_1) <{begin_mask = 13 : i64, ellipsis_mask = 0 : i64, end_mask = 13 : i64, new_axis_mask = 0 : i64, shrink_axis_mask = 2 : i64}> : (tensor<2x3x4x5xf32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) -> tensor<2x4x5xf32>
// CHECK-NEXT: return %0 : tensor<2x4x5xf32>
func.func @strided_slice_that_drops_the_channels(%x: tensor<2x3x4x5xf32>) -> tensor<2x4x5xf32> {
  %to = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %t = "tf.Transpose"(%x, %to) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32>
  %begin = "tf.Const"() <{value = dense<[0, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %end = "tf.Const"() <{value = dense<[0, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %step = "tf.Const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %y = "tf.StridedSlice"(%t, %begin, %end, %step) <{ellipsis_mask = 1 : i64, shrink_axis_mask = 2 : i64}> : (tensor<2x4x5x3xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x4x5xf32>
  return %y : tensor<2x4x5xf32>
}

// CHECK-LABEL: func.func @reverse(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<[2, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT: %0 = "tf.ReverseV2"(%arg0, %cst) : (tensor<2x3x4x5xf32>, tensor<2xi32>) -> tensor<2x3x4x5xf32>
// CHECK-NEXT: return %0 : tensor<2x3x4x5xf32>
func.func @reverse(%x: tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32> {
  %to = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %back = "tf.Const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %t = "tf.Transpose"(%x, %to) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32>
  %axes = "tf.Const"() <{value = dense<[1, -1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %y = "tf.ReverseV2"(%t, %axes) : (tensor<2x4x5x3xf32>, tensor<2xi32>) -> tensor<2x4x5x3xf32>
  %out = "tf.Transpose"(%y, %back) : (tensor<2x4x5x3xf32>, tensor<4xi32>) -> tensor<2x3x4x5xf32>
  return %out : tensor<2x3x4x5xf32>
}

// CHECK-LABEL: func.func @global_pooling_needs_no_transpose(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT: %0 = "tf.Mean"(%arg0, %cst) <{keep_dims = false}> : (tensor<2x3x4x5xf32>, tensor<2xi32>) -> tensor<2x3xf32>
// CHECK-NEXT: return %0 : tensor<2x3xf32>
func.func @global_pooling_needs_no_transpose(%x: tensor<2x3x4x5xf32>) -> tensor<2x3xf32> {
  %to = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %t = "tf.Transpose"(%x, %to) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32>
  %axes = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %y = "tf.Mean"(%t, %axes) : (tensor<2x4x5x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @reduction_that_keeps_its_axes(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
// CHECK-NEXT: %0 = "tf.Max"(%arg0, %cst) <{keep_dims = true}> : (tensor<2x3x4x5xf32>, tensor<2xi32>) -> tensor<2x3x1x1xf32>
// CHECK-NEXT: %1 = "tf.Sub"(%arg0, %0) : (tensor<2x3x4x5xf32>, tensor<2x3x1x1xf32>) -> tensor<2x3x4x5xf32>
// CHECK-NEXT: return %1 : tensor<2x3x4x5xf32>
func.func @reduction_that_keeps_its_axes(%x: tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32> {
  %to = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %back = "tf.Const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %t = "tf.Transpose"(%x, %to) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32>
  %axes = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %m = "tf.Max"(%t, %axes) <{keep_dims = true}> : (tensor<2x4x5x3xf32>, tensor<2xi32>) -> tensor<2x1x1x3xf32>
  %y = "tf.Sub"(%t, %m) : (tensor<2x4x5x3xf32>, tensor<2x1x1x3xf32>) -> tensor<2x4x5x3xf32>
  %out = "tf.Transpose"(%y, %back) : (tensor<2x4x5x3xf32>, tensor<4xi32>) -> tensor<2x3x4x5xf32>
  return %out : tensor<2x3x4x5xf32>
}

// CHECK-LABEL: func.func @arg_max_of_the_channels(
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT: %0 = "tf.ArgMax"(%arg0, %cst) : (tensor<2x3x4x5xf32>, tensor<i32>) -> tensor<2x4x5xi64>
// CHECK-NEXT: return %0 : tensor<2x4x5xi64>
func.func @arg_max_of_the_channels(%x: tensor<2x3x4x5xf32>) -> tensor<2x4x5xi64> {
  %to = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %t = "tf.Transpose"(%x, %to) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32>
  %axis = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %y = "tf.ArgMax"(%t, %axis) : (tensor<2x4x5x3xf32>, tensor<i32>) -> tensor<2x4x5xi64>
  return %y : tensor<2x4x5xi64>
}

// CHECK-LABEL: func.func @squeeze(
// CHECK-NEXT: %0 = "tf.Squeeze"(%arg0) <{squeeze_dims = [2]}> : (tensor<2x3x1x5xf32>) -> tensor<2x3x5xf32>
// CHECK-NEXT: return %0 : tensor<2x3x5xf32>
func.func @squeeze(%x: tensor<2x3x1x5xf32>) -> tensor<2x3x5xf32> {
  %to = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %t = "tf.Transpose"(%x, %to) : (tensor<2x3x1x5xf32>, tensor<4xi32>) -> tensor<2x1x5x3xf32>
  %s = "tf.Squeeze"(%t) <{squeeze_dims = [1]}> : (tensor<2x1x5x3xf32>) -> tensor<2x5x3xf32>
  %back = "tf.Const"() <{value = dense<[0, 2, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %out = "tf.Transpose"(%s, %back) : (tensor<2x5x3xf32>, tensor<3xi32>) -> tensor<2x3x5xf32>
  return %out : tensor<2x3x5xf32>
}

// CHECK-LABEL: func.func @shape(
// CHECK-NEXT: %0 = "tf.Shape"(%arg0) : (tensor<?x3x4x5xf32>) -> tensor<4xi32>
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT: %cst_0 = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT: %1 = "tf.GatherV2"(%0, %cst, %cst_0) <{batch_dims = 0 : i64}> : (tensor<4xi32>, tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
// CHECK-NEXT: return %1 : tensor<4xi32>
func.func @shape(%x: tensor<?x3x4x5xf32>) -> tensor<4xi32> {
  %to = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %t = "tf.Transpose"(%x, %to) : (tensor<?x3x4x5xf32>, tensor<4xi32>) -> tensor<?x4x5x3xf32>
  %y = "tf.Shape"(%t) : (tensor<?x4x5x3xf32>) -> tensor<4xi32>
  return %y : tensor<4xi32>
}

// CHECK-LABEL: func.func @ops_past_the_last_saving_stay(
// CHECK-NEXT: %0 = "tf.Relu"(%arg0) : (tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32>
// CHECK-NEXT: %cst = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT: %1 = "tf.Transpose"(%0, %cst) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32>
// CHECK-NEXT: %2 = "tf.Tanh"(%1) : (tensor<2x4x5x3xf32>) -> tensor<2x4x5x3xf32>
// CHECK-NEXT: return %0, %2 : tensor<2x3x4x5xf32>, tensor<2x4x5x3xf32>
func.func @ops_past_the_last_saving_stay(%x: tensor<2x3x4x5xf32>) -> (tensor<2x3x4x5xf32>, tensor<2x4x5x3xf32>) {
  %to = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %back = "tf.Const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %t = "tf.Transpose"(%x, %to) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32>
  %r = "tf.Relu"(%t) : (tensor<2x4x5x3xf32>) -> tensor<2x4x5x3xf32>
  %out = "tf.Transpose"(%r, %back) : (tensor<2x4x5x3xf32>, tensor<4xi32>) -> tensor<2x3x4x5xf32>
  %tail = "tf.Tanh"(%r) : (tensor<2x4x5x3xf32>) -> tensor<2x4x5x3xf32>
  return %out, %tail : tensor<2x3x4x5xf32>, tensor<2x4x5x3xf32>
}

// CHECK-LABEL: func.func @nothing_to_cancel_with(
// CHECK: %0 = "tf.Transpose"(%arg0, %cst) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32>
// CHECK-NEXT: %1 = "tf.Relu"(%0) : (tensor<2x4x5x3xf32>) -> tensor<2x4x5x3xf32>
// CHECK-NEXT: return %1 : tensor<2x4x5x3xf32>
func.func @nothing_to_cancel_with(%x: tensor<2x3x4x5xf32>) -> tensor<2x4x5x3xf32> {
  %to = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %t = "tf.Transpose"(%x, %to) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32>
  %y = "tf.Relu"(%t) : (tensor<2x4x5x3xf32>) -> tensor<2x4x5x3xf32>
  return %y : tensor<2x4x5x3xf32>
}

// CHECK-LABEL: func.func @more_transposes_than_before(
// CHECK: %0 = "tf.Transpose"(%arg0, %cst) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32>
// CHECK-NEXT: %1 = "tf.AddN"(%0, %arg1, %arg2, %arg3) : (tensor<2x4x5x3xf32>, tensor<2x4x5x3xf32>, tensor<2x4x5x3xf32>, tensor<2x4x5x3xf32>) -> tensor<2x4x5x3xf32>
// CHECK-NEXT: %2 = "tf.Transpose"(%1, %cst_0) : (tensor<2x4x5x3xf32>, tensor<4xi32>) -> tensor<2x3x4x5xf32>
// CHECK-NEXT: return %2 : tensor<2x3x4x5xf32>
func.func @more_transposes_than_before(%x: tensor<2x3x4x5xf32>, %a: tensor<2x4x5x3xf32>, %b: tensor<2x4x5x3xf32>, %c: tensor<2x4x5x3xf32>) -> tensor<2x3x4x5xf32> {
  %to = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %back = "tf.Const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %t = "tf.Transpose"(%x, %to) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32>
  %y = "tf.AddN"(%t, %a, %b, %c) : (tensor<2x4x5x3xf32>, tensor<2x4x5x3xf32>, tensor<2x4x5x3xf32>, tensor<2x4x5x3xf32>) -> tensor<2x4x5x3xf32>
  %out = "tf.Transpose"(%y, %back) : (tensor<2x4x5x3xf32>, tensor<4xi32>) -> tensor<2x3x4x5xf32>
  return %out : tensor<2x3x4x5xf32>
}

// CHECK-LABEL: func.func @op_that_needs_its_layout(
// CHECK: %0 = "tf.Transpose"(%arg0, %cst) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32>
// CHECK-NEXT: %1 = "tf.Softmax"(%0) : (tensor<2x4x5x3xf32>) -> tensor<2x4x5x3xf32>
// CHECK-NEXT: %2 = "tf.Transpose"(%1, %cst_0) : (tensor<2x4x5x3xf32>, tensor<4xi32>) -> tensor<2x3x4x5xf32>
// CHECK-NEXT: return %2 : tensor<2x3x4x5xf32>
func.func @op_that_needs_its_layout(%x: tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32> {
  %to = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %back = "tf.Const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %t = "tf.Transpose"(%x, %to) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32>
  %y = "tf.Softmax"(%t) : (tensor<2x4x5x3xf32>) -> tensor<2x4x5x3xf32>
  %out = "tf.Transpose"(%y, %back) : (tensor<2x4x5x3xf32>, tensor<4xi32>) -> tensor<2x3x4x5xf32>
  return %out : tensor<2x3x4x5xf32>
}

// CHECK-LABEL: func.func @unknown_axis(
// CHECK: %0 = "tf.Transpose"(%arg0, %cst) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32>
// CHECK-NEXT: %1 = "tf.Cast"(%arg1) : (tensor<i1>) -> tensor<i32>
// CHECK-NEXT: %2 = "tf.Cumsum"(%0, %1) : (tensor<2x4x5x3xf32>, tensor<i32>) -> tensor<2x4x5x3xf32>
// CHECK-NEXT: %3 = "tf.Transpose"(%2, %cst_0) : (tensor<2x4x5x3xf32>, tensor<4xi32>) -> tensor<2x3x4x5xf32>
// CHECK-NEXT: return %3 : tensor<2x3x4x5xf32>
func.func @unknown_axis(%x: tensor<2x3x4x5xf32>, %p: tensor<i1>) -> tensor<2x3x4x5xf32> {
  %to = "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %back = "tf.Const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %t = "tf.Transpose"(%x, %to) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32>
  %axis = "tf.Cast"(%p) : (tensor<i1>) -> tensor<i32>
  %y = "tf.Cumsum"(%t, %axis) : (tensor<2x4x5x3xf32>, tensor<i32>) -> tensor<2x4x5x3xf32>
  %out = "tf.Transpose"(%y, %back) : (tensor<2x4x5x3xf32>, tensor<4xi32>) -> tensor<2x3x4x5xf32>
  return %out : tensor<2x3x4x5xf32>
}

// CHECK-LABEL: func.func @operand_of_higher_rank(
// CHECK: %0 = "tf.Transpose"(%arg0, %cst) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
// CHECK-NEXT: %1 = "tf.Mul"(%0, %arg1) : (tensor<3x2xf32>, tensor<4x3x2xf32>) -> tensor<4x3x2xf32>
// CHECK: %2 = "tf.Transpose"(%1, %cst_0) : (tensor<4x3x2xf32>, tensor<3xi32>) -> tensor<4x2x3xf32>
// CHECK-NEXT: return %2 : tensor<4x2x3xf32>
func.func @operand_of_higher_rank(%x: tensor<2x3xf32>, %z: tensor<4x3x2xf32>) -> tensor<4x2x3xf32> {
  %swap = "tf.Const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %t = "tf.Transpose"(%x, %swap) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %y = "tf.Mul"(%t, %z) : (tensor<3x2xf32>, tensor<4x3x2xf32>) -> tensor<4x3x2xf32>
  %back = "tf.Const"() <{value = dense<[0, 2, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %out = "tf.Transpose"(%y, %back) : (tensor<4x3x2xf32>, tensor<3xi32>) -> tensor<4x2x3xf32>
  return %out : tensor<4x2x3xf32>
}

// CHECK-LABEL: func.func @fetched_op_keeps_its_name_and_layout(
// CHECK-NEXT: %0:2 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Relu"(%arg0) : (tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32> loc("relu/transposed")
// CHECK-NEXT: %outputs_0, %control_1 = tf_executor.island wraps "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
// CHECK-NEXT: %outputs_2, %control_3 = tf_executor.island wraps "tf.Transpose"(%outputs, %outputs_0) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32> loc("relu")
// CHECK-NEXT: %outputs_4, %control_5 = tf_executor.island wraps "tf.Identity"(%outputs) : (tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32> loc("out")
// CHECK-NEXT: tf_executor.fetch %outputs_2, %outputs_4 : tensor<2x4x5x3xf32>, tensor<2x3x4x5xf32>
func.func @fetched_op_keeps_its_name_and_layout(%x: tensor<2x3x4x5xf32>) -> (tensor<2x4x5x3xf32>, tensor<2x3x4x5xf32>)
    attributes {tf.entry_function = {control_outputs = "", inputs = "x", outputs = "relu,out"}} {
  %graph:2 = tf_executor.graph {
    %to, %to_done = tf_executor.island wraps "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32> loc("to")
    %back, %back_done = tf_executor.island wraps "tf.Const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32> loc("back")
    %t, %t_done = tf_executor.island wraps "tf.Transpose"(%x, %to) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32> loc("t")
    %relu, %relu_done = tf_executor.island wraps "tf.Relu"(%t) : (tensor<2x4x5x3xf32>) -> tensor<2x4x5x3xf32> loc("relu")
    %out, %out_done = tf_executor.island wraps "tf.Transpose"(%relu, %back) : (tensor<2x4x5x3xf32>, tensor<4xi32>) -> tensor<2x3x4x5xf32> loc("out")
    tf_executor.fetch %relu, %out : tensor<2x4x5x3xf32>, tensor<2x3x4x5xf32>
  }
  return %graph#0, %graph#1 : tensor<2x4x5x3xf32>, tensor<2x3x4x5xf32>
}

// CHECK-LABEL: func.func @control_edge(
// CHECK-NEXT: %0 = tf_executor.graph {
// CHECK-NEXT: %outputs, %control = tf_executor.island wraps "tf.Const"() <{value = dense<true> : tensor<i1>}> : () -> tensor<i1> loc("yes")
// CHECK-NEXT: %control_0 = tf_executor.island wraps "tf.Assert"(%outputs, %outputs) : (tensor<i1>, tensor<i1>) -> () loc("check")
// CHECK-NEXT: %outputs_1, %control_2 = tf_executor.island(%control_0) wraps "tf.Relu"(%arg0) : (tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32> loc("relu")
// CHECK-NEXT: tf_executor.fetch %outputs_1 : tensor<2x3x4x5xf32>
func.func @control_edge(%x: tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32> {
  %graph = tf_executor.graph {
    %yes, %yes_done = tf_executor.island wraps "tf.Const"() <{value = dense<true> : tensor<i1>}> : () -> tensor<i1> loc("yes")
    %check = tf_executor.island wraps "tf.Assert"(%yes, %yes) : (tensor<i1>, tensor<i1>) -> () loc("check")
    %to, %to_done = tf_executor.island wraps "tf.Const"() <{value = dense<[0, 2, 3, 1]> : tensor<4xi32>}> : () -> tensor<4xi32> loc("to")
    %back, %back_done = tf_executor.island wraps "tf.Const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32> loc("back")
    %t, %t_done = tf_executor.island(%check) wraps "tf.Transpose"(%x, %to) : (tensor<2x3x4x5xf32>, tensor<4xi32>) -> tensor<2x4x5x3xf32> loc("t")
    %relu, %relu_done = tf_executor.island wraps "tf.Relu"(%t) : (tensor<2x4x5x3xf32>) -> tensor<2x4x5x3xf32> loc("relu")
    %out, %out_done = tf_executor.island wraps "tf.Transpose"(%relu, %back) : (tensor<2x4x5x3xf32>, tensor<4xi32>) -> tensor<2x3x4x5xf32> loc("out")
    tf_executor.fetch %out : tensor<2x3x4x5xf32>
  }
  return %graph : tensor<2x3x4x5xf32>
}
