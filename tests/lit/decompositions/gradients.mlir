// RUN: tf-opt %s -p tf-decompose,tf-constant-fold -verify-values | FileCheck %s

// CHECK-LABEL: func.func @tanh(
// CHECK-SAME:      %arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
// CHECK-NEXT:    %[[MUL:.*]] = "tf.Mul"(%arg0, %arg0) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    %[[SUB:.*]] = "tf.Sub"(%[[CONST]], %[[MUL]]) : (tensor<f32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    %[[MUL_1:.*]] = "tf.Mul"(%arg1, %[[SUB]]) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT:    return %[[MUL_1]] : tensor<2xf32>
// CHECK-NEXT:  }
func.func @tanh(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.TanhGrad"(%arg0, %arg1) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func.func @strided_slice(
// CHECK-SAME:      %arg0: tensor<2xf32>) -> tensor<4xf32> {
// CHECK-NEXT:    %[[CONST:.*]] = "tf.Const"() <{value = dense<{{\[\[}}3], [1]]> : tensor<2x1xi32>}> : () -> tensor<2x1xi32>
// CHECK-NEXT:    %[[CONST_1:.*]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<4xf32>}> : () -> tensor<4xf32>
// CHECK-NEXT:    %[[TENSOR_SCATTER_UPDATE:.*]] = "tf.TensorScatterUpdate"(%[[CONST_1]], %[[CONST]], %arg0) <{bad_indices_policy = ""}> : (tensor<4xf32>, tensor<2x1xi32>, tensor<2xf32>) -> tensor<4xf32>
// CHECK-NEXT:    return %[[TENSOR_SCATTER_UPDATE]] : tensor<4xf32>
// CHECK-NEXT:  }
func.func @strided_slice(%arg0: tensor<2xf32>) -> tensor<4xf32> {
  %cst = "tf.Const"() <{value = dense<4> : tensor<1xi32>}> : () -> tensor<1xi32>
  %cst_0 = "tf.Const"() <{value = dense<3> : tensor<1xi32>}> : () -> tensor<1xi32>
  %cst_1 = "tf.Const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %cst_2 = "tf.Const"() <{value = dense<-2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = "tf.StridedSliceGrad"(%cst, %cst_0, %cst_1, %cst_2, %arg0) <{begin_mask = 0 : i64, ellipsis_mask = 0 : i64, end_mask = 0 : i64, new_axis_mask = 0 : i64, shrink_axis_mask = 0 : i64}> : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<2xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// Refused: the rank is unknown.
// CHECK-LABEL: func.func @unknown_rank(
// CHECK-SAME:      %arg0: tensor<*xf32>) -> tensor<?xf32> {
// CHECK-NEXT:    %[[BIAS_ADD_GRAD:.*]] = "tf.BiasAddGrad"(%arg0) <{data_format = "NHWC"}> : (tensor<*xf32>) -> tensor<?xf32>
// CHECK-NEXT:    return %[[BIAS_ADD_GRAD]] : tensor<?xf32>
// CHECK-NEXT:  }
func.func @unknown_rank(%arg0: tensor<*xf32>) -> tensor<?xf32> {
  %0 = "tf.BiasAddGrad"(%arg0) <{data_format = "NHWC"}> : (tensor<*xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
