// RUN: tf-opt %s -p tf-decompose -verify-values | FileCheck %s

// An index out of range matches no class.
// CHECK-LABEL: func.func @one_hot(
// CHECK-SAME:      %arg0: tensor<?xi32>, %arg1: tensor<f32>, %arg2: tensor<f32>) -> tensor<?x3xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[CONST_2:.*]] = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[RANGE:.*]] = "tf.Range"(%[[CONST_1]], %[[CONST]], %[[CONST_2]]) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<3xi32>
// CHECK-NEXT:    %[[CONST_3:.*]] = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[EXPAND_DIMS:.*]] = "tf.ExpandDims"(%arg0, %[[CONST_3]]) : (tensor<?xi32>, tensor<i32>) -> tensor<?x1xi32>
// CHECK-NEXT:    %[[EQUAL:.*]] = "tf.Equal"(%[[EXPAND_DIMS]], %[[RANGE]]) <{incompatible_shape_error = true}> : (tensor<?x1xi32>, tensor<3xi32>) -> tensor<?x3xi1>
// CHECK-NEXT:    %[[SELECT_V2:.*]] = "tf.SelectV2"(%[[EQUAL]], %arg1, %arg2) : (tensor<?x3xi1>, tensor<f32>, tensor<f32>) -> tensor<?x3xf32>
// CHECK-NEXT:    return %[[SELECT_V2]] : tensor<?x3xf32>
// CHECK-NEXT:  }
func.func @one_hot(%arg0: tensor<?xi32>, %arg1: tensor<f32>, %arg2: tensor<f32>) -> tensor<?x3xf32> {
  %cst = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %0 = "tf.OneHot"(%arg0, %cst, %arg1, %arg2) <{axis = -1 : i64}> : (tensor<?xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<?x3xf32>
  return %0 : tensor<?x3xf32>
}

// The check that it is a permutation is for runs alone.
// CHECK-LABEL: func.func @invert_permutation(
// CHECK-SAME:      %arg0: tensor<3xf32>) -> tensor<3xi32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[TOP_KV2:.*]], %[[TOP_KV2_1:.*]] = "tf.TopKV2"(%arg0, %[[CONST]]) <{sorted = true}> : (tensor<3xf32>, tensor<i32>) -> (tensor<3xf32>, tensor<3xi32>)
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[CONST_2:.*]] = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[CONST_3:.*]] = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[RANGE:.*]] = "tf.Range"(%[[CONST_2]], %[[CONST_1]], %[[CONST_3]]) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<3xi32>
// CHECK-NEXT:    %[[CONST_4:.*]] = "tf.Const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
// CHECK-NEXT:    %[[EXPAND_DIMS:.*]] = "tf.ExpandDims"(%[[TOP_KV2_1]], %[[CONST_4]]) : (tensor<3xi32>, tensor<i32>) -> tensor<3x1xi32>
// CHECK-NEXT:    %[[TENSOR_SCATTER_UPDATE:.*]] = "tf.TensorScatterUpdate"(%[[RANGE]], %[[EXPAND_DIMS]], %[[RANGE]]) <{bad_indices_policy = ""}> : (tensor<3xi32>, tensor<3x1xi32>, tensor<3xi32>) -> tensor<3xi32>
// CHECK-NEXT:    return %[[TENSOR_SCATTER_UPDATE]] : tensor<3xi32>
// CHECK-NEXT:  }
func.func @invert_permutation(%arg0: tensor<3xf32>) -> tensor<3xi32> {
  %cst = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %values, %indices = "tf.TopKV2"(%arg0, %cst) <{sorted = true}> : (tensor<3xf32>, tensor<i32>) -> (tensor<3xf32>, tensor<3xi32>)
  %0 = "tf.InvertPermutation"(%indices) : (tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// Refused: the axes are not constant.
// CHECK-LABEL: func.func @unknown_axes(
// CHECK-SAME:      %arg0: tensor<2x3xf32>, %arg1: tensor<2xi1>) -> tensor<2x3xf32> {
// CHECK-NEXT:    %[[REVERSE:.*]] = "tf.Reverse"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<2xi1>) -> tensor<2x3xf32>
// CHECK-NEXT:    return %[[REVERSE]] : tensor<2x3xf32>
// CHECK-NEXT:  }
func.func @unknown_axes(%arg0: tensor<2x3xf32>, %arg1: tensor<2xi1>) -> tensor<2x3xf32> {
  %0 = "tf.Reverse"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<2xi1>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
